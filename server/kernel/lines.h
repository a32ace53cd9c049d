// Boards in and scores out, as text, so that a stream of them never needs the GIL.
#pragma once

#include "scorer.h"

// Two numbers of up to twenty digits, a space and a newline.
enum { LONGEST_SCORE_LINE = 42 };

// Scores the board on each line from `*text` up to `end`, and writes "POINTS WORDS\n" for it at
// `*out`, as long as there is room before `out_end`. Both pointers move on. It stops before a line
// that the scorer cannot take, or that is not plainly a board: that is for Python to read.
void score_lines(Scorer *scorer, bool q_is_qu, const char **text, const char *end, char **out,
                 const char *out_end);
