// The tracer's form of a board: spots, each linked to the spots that can precede and follow it.
#pragma once

#include "board.h"
#include "trie.h"

// A tile's first spot has the number of its cell. Second spots come after all the cells.
typedef uint16_t SpotId;

typedef struct {
    uint8_t count;
    SpotId ids[MOST_NEIGHBOURS];
} Links;

typedef struct {
    Letter letter;  // It may be WILDCARD.
    bool ends_tile, taken;
    // The pool is the largest group of touching wildcards. Paths multiply there, so a search counts
    // how many of them a path needs. Other wildcards are often out of reach, and counting them too
    // would make that bound too loose.
    bool in_pool;
    uint16_t cell;
    uint64_t key;  // A random number. The XOR of their keys identifies a set of spots.
    Links next, previous;
} Spot;

typedef struct {
    int with_letter[WILDCARD + 1];
    int in_pool;
} SpotCounts;

// Fills and links `spots`, and returns their counts. `spots` must be zeroed, with room for two
// spots a cell. `scratch` must have room for one id a cell.
SpotCounts lay_out_spots(const Board *board, Spot *spots, SpotId *scratch);

// SplitMix64's finaliser: distinct numbers give distinct keys that look random.
static inline uint64_t scramble(uint64_t x) {
    x += 0x9e3779b97f4a7c15;
    x = (x ^ x >> 30) * 0xbf58476d1ce4e5b9;
    x = (x ^ x >> 27) * 0x94d049bb133111eb;
    return x ^ x >> 31;
}
