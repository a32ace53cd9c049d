// Plays a game of two players on from a move, to see where it leads with one order of the tiles.
#pragma once

#include "best_moves.h"

enum { MOST_UNSEEN = 100 };

// The tiles that the mover cannot see: first the other player's rack, and then the bag.
typedef struct {
    int size;
    uint8_t kinds[MOST_UNSEEN];
} Deal;

typedef struct {
    int gain;      // What the mover gained on the other, in hundredths, with the tiles both kept.
    int bag_size;  // It is 0 if the game was played to its end. Otherwise the other is to move.
    int searches;  // The positions that were searched for plays.
} Playout;

// Both players take the move of highest worth, for one turn each. If the bag is then nearly empty,
// they play to the end. `grid` must already have the tiles of `move` on it.
Playout play_out(const Grid *grid, const Anagrams *anagrams, const Leaves *leaves,
                 const Rack *rack, const Move *move, const Deal *deal);
