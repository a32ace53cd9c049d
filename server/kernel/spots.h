// A board as the tracer wants it: spots, linked to those before and after them.
#pragma once

#include "board.h"
#include "trie.h"

enum { WILD = ALPHABET };  // The letter of a wildcard's spot.

// A tile's first spot has the number of its cell. Second spots come after all the cells.
typedef uint16_t SpotId;

typedef struct {
    uint8_t count;
    SpotId ids[MOST_NEIGHBOURS];
} Links;

typedef struct {
    uint8_t letter;
    bool ends_tile, taken;
    // The pool is the largest group of touching wildcards. Paths wander there, so it is what a
    // search has to ration. Wildcards elsewhere are often out of reach, and would flatter it.
    bool in_pool;
    uint16_t cell;
    uint64_t key;  // Random. A set of spots is known by the exclusive or of their keys.
    Links next, previous;
} Spot;

typedef struct {
    int with_letter[WILD + 1];
    int in_pool;
} SpotCounts;

// `spots` is zeroed, and has room for two for each cell. `scratch` has room for one for each.
SpotCounts lay_out_spots(const Board *board, Spot *spots, SpotId *scratch);

// SplitMix64's finaliser: distinct numbers give distinct keys that look random.
static inline uint64_t scramble(uint64_t x) {
    x += 0x9e3779b97f4a7c15;
    x = (x ^ x >> 30) * 0xbf58476d1ce4e5b9;
    x = (x ^ x >> 27) * 0x94d049bb133111eb;
    return x ^ x >> 31;
}
