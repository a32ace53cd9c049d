// Reads boards and writes scores as text, so that a stream of them never needs the GIL.
#pragma once

#include "scorer.h"

// A line holds two numbers of up to twenty digits, a space and a newline.
enum { LONGEST_SCORE_LINE = 42 };

// How a language's boards are written, in UTF-8.
typedef struct {
    const Alphabet *small_letters;
    Alphabet capitals;  // In the same order. A letter that has no capital stands for itself.
    uint32_t pairs[MOST_LETTERS];  // By a capital, the small letters that join it, as in Qu.
    Letter q, u;                   // Both are NO_LETTER unless every Q is the Qu tile.
} Notation;

// Scores the board on each line from `*text` up to `end`, and writes "POINTS WORDS\n" for it at
// `*out`, as long as there is room before `out_end`. Both pointers advance. It stops before a line
// that the scorer cannot take, or that is not a board in the simplest form. Python reads those.
void score_lines(Scorer *scorer, const Notation *notation, const char **text, const char *end,
                 char **out, const char *out_end);
