// Finds every legal Scrabble play. It must agree with server/scrabble/generator.py.
#pragma once

#include "trie.h"

enum {
    SIDE = 15,
    SQUARES = SIDE * SIDE,
    RACK_SIZE = 7,
    // A rack's tiles can be chosen in this many ways at most.
    CHOICES = 1 << RACK_SIZE,
};

typedef struct {
    const char *tiles;  // Row by row: '.' for none, a capital, or a small letter for a blank.
    const uint8_t *letter_factors, *word_factors;  // By square.
    const uint8_t *letter_values;                  // From A to Z.
    const char *rack;                              // Capitals, and '?' for a blank.
} Position;

typedef struct {
    int start, score;
    bool down;
    char word[SIDE + 1], used[RACK_SIZE + 1];
} Play;

// Returns false to stop the search.
typedef bool (*PlayCallback)(void *context, const Play *play);

// Calls `on_play` for every play. With `best_only`, calls it only for the best play of each choice
// of tiles, where the first found wins a tie. Returns false if `on_play` stopped the search.
bool find_plays(const Trie *trie, const Position *position, bool best_only, PlayCallback on_play,
                void *context);
