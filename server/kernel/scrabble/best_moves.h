// Finds the moves of highest worth, which is a move's score plus the value of the tiles it keeps.
#pragma once

#include "anagrams.h"
#include "leaves.h"

enum { MOST_MOVES = 64 };

typedef struct {
    const Grid *grid;
    const Anagrams *anagrams;
    const Rack *rack;
    const int *leave_values;  // By the choice of tiles that a move uses.
    int count;                // The number of moves wanted, up to MOST_MOVES.
    bool may_swap;
    bool is_one_per_choice;  // Whether to keep only the best move with each choice of tiles.
} Wanted;

typedef struct {
    Move move;
    int worth;  // In hundredths of a point.
} RankedMove;

// Fills `best`, the best first, and returns how many there are. A pass is never among them.
// A word is tried with its blanks only where they cost least. It needs 160 KB of stack.
int best_moves(const Wanted *wanted, RankedMove *best);
