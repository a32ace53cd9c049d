// Finds the words on any board, with a path for each.
// The board may have wildcards, and sides of up to MAX_SIDE.
#pragma once

#include "board.h"
#include "trie.h"

typedef struct {
    int shortest;
    // Search from each tile in turn, so that a word is found once for every tile it can start on.
    bool from_each_tile;
    int64_t budget;  // The most steps allowed. A step examines one spot.
} Request;

// The words, end to end, each followed by NO_LETTER. Each search's are in the trie's order.
typedef struct {
    Letter *letters;
    uint16_t *cells;  // The cell that gave each letter.
    size_t size, capacity;
} FoundWords;

typedef enum { TRACED, OVER_BUDGET, OUT_OF_MEMORY } Outcome;

// `found` must start zeroed. Whatever the outcome, the caller passes it to found_words_free.
Outcome trace_words(const Trie *trie, const Board *board, Request request, FoundWords *found);

void found_words_free(FoundWords *found);
