// Looks ahead in a game of two players once the bag is empty, when both racks are known.
#pragma once

#include "best_moves.h"

typedef struct {
    int depth;   // The most turns in which there is a choice. Later turns take the obvious move.
    int first_width, width;  // The plays that are tried in the first of those, and in the rest.
    int budget;  // The most positions to search for plays. It always finishes a depth of one.
} Effort;

typedef struct {
    Move move;
    int gain;      // What the player to move gains on the other by the end of the game.
    int searches;  // The positions that were searched for plays.
} Ending;

// Returns the best move that the effort allows it to find.
Ending best_ending(const Grid *grid, const Anagrams *anagrams, const Rack *rack, const Rack *other,
                   Effort effort);

// Returns a quick estimate of the gain, which tries a few plays and then only obvious moves.
Ending estimate_ending(const Grid *grid, const Anagrams *anagrams, const Rack *rack,
                       const Rack *other);
