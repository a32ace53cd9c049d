// Plays out one deal, as playout.h describes.
#include "playout.h"

#include <string.h>

#include "ending.h"

enum {
    LEAST_TURNS = 2,
    MOST_TURNS = 16,  // It ends a playout in which both players swap or pass for ever.
    NEARLY_EMPTY = 7,
};

// A queue. Tiles that are swapped go to its end.
typedef struct {
    int first, end;
    uint8_t kinds[MOST_UNSEEN + (MOST_TURNS + 1) * RACK_SIZE];
} Bag;

static int bag_size(const Bag *bag) { return bag->end - bag->first; }

static void draw(Rack *rack, Bag *bag) {
    while (rack->size < RACK_SIZE && bag_size(bag)) rack_add(rack, bag->kinds[bag->first++]);
}

static void replace_tiles(Rack *rack, Bag *bag, const Move *move) {
    for (int i = 0; !move->word[0] && i < rack->size; i++) {
        if (move->choice >> i & 1) bag->kinds[bag->end++] = rack->kinds[i];
    }
    *rack = rack_without(rack, move->choice);
    draw(rack, bag);
}

Playout play_out(const Grid *start, const Anagrams *anagrams, const Leaves *leaves,
                 const Rack *rack, const Move *move, const Deal *deal) {
    Grid grid = *start;
    Bag bag = {.end = deal->size};
    memcpy(bag.kinds, deal->kinds, (size_t)deal->size);
    // Player 0 is the mover.
    Rack racks[2] = {*rack, {0}};
    int points[2] = {move->score * POINT, 0}, kept[2] = {0, 0};
    draw(&racks[1], &bag);
    replace_tiles(&racks[0], &bag, move);
    if (!racks[0].size) {
        return (Playout){.gain = points[0] + 2 * rack_value(&grid, &racks[1]) * POINT};
    }

    int turns = 0, player = 1;
    for (; bag_size(&bag); player = 1 - player) {
        int values[CHOICES];
        leaves_look_up(leaves, &racks[player], values);
        Wanted wanted = {
            .grid = &grid,
            .anagrams = anagrams,
            .rack = &racks[player],
            .leave_values = values,
            .count = 1,
            .may_swap = bag_size(&bag) >= MIN_BAG_TO_SWAP,
        };
        RankedMove best = {0};  // It stays a pass if there is no move.
        best_moves(&wanted, &best);
        points[player] += best.move.score * POINT;
        kept[player] = best.worth - best.move.score * POINT;
        replace_tiles(&racks[player], &bag, &best.move);
        turns++;
        bool can_stop = turns == LEAST_TURNS && bag_size(&bag) >= NEARLY_EMPTY;
        if (can_stop || turns == MOST_TURNS) {
            return (Playout){points[0] + kept[0] - points[1] - kept[1], bag_size(&bag), turns};
        }
        grid_place(&grid, &best.move);
    }
    Ending ending = estimate_ending(&grid, anagrams, &racks[player], &racks[1 - player]);
    points[player] += ending.gain * POINT;
    return (Playout){points[0] - points[1], 0, turns + ending.searches};
}
