// Scores small boards without wildcards, as fast as possible. It gives totals, not words.
#pragma once

#include "board.h"
#include "trie.h"

enum { SCORER_SPOTS = 32 };  // A set of spots is one 32-bit word.

typedef struct {
    uint64_t points;
    uint64_t words;
} Tally;

// Working memory for one thread.
typedef struct Scorer Scorer;

// Finds the variants that this processor can run. Call it once, before the other functions.
void scorer_init(void);

// Returns the name of a variant of the search that this processor can run, or NULL past the last.
// The variants are numbered from the slowest.
const char *scorer_variant_name(int variant);

// `points` is indexed by a word's length, and a word that earns none is not counted.
// Returns NULL if memory has run out.
Scorer *scorer_new(const Trie *trie, const uint32_t points[SCORER_SPOTS + 1], int variant);

void scorer_free(Scorer *scorer);

// Returns false for a board that needs the tracer: one with a wildcard, with too many spots, or
// with so many paths that the worklist overflows.
bool scorer_score(Scorer *scorer, const Board *board, Tally *tally);
