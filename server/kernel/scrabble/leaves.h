// The value of every leave, which is the tiles that a move keeps on the rack.
#pragma once

#include "grid.h"

enum {
    POINT = 100,  // A value is in hundredths of a point, so that every machine adds alike.
    LONGEST_LEAVE = RACK_SIZE - 1,
    LEAVES = 1107568,  // This many sets of up to six tiles can be made from 27 kinds.
    CORRECTION_STEP = POINT / 4,
};

// These are the features of server/scrabble/strategy/leaves.py.
typedef struct {
    int16_t tiles[KINDS];
    int16_t pairs[KINDS][KINDS];
    int16_t vowels[LONGEST_LEAVE + 1][LONGEST_LEAVE + 1];  // By the leave's size, then its vowels.
} Weights;

// The leaves are in order of size, then of last tile, then of the tile before that, and so on.
typedef struct {
    // A leave's index is the sum of steps[i][kind] for the kind of its tile number i.
    int32_t steps[LONGEST_LEAVE][KINDS];
    int16_t values[LEAVES];
} Leaves;

// Values each leave as the sum of its weights, plus its correction if `corrections` is not NULL.
void leaves_fill(Leaves *leaves, const Weights *weights, const int8_t *corrections);

// Sets values[choice] to the value of the tiles that remain after each choice of one or more.
void leaves_look_up(const Leaves *leaves, const Rack *rack, int values[CHOICES]);
