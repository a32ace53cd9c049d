// Implements spots.h.
#include "spots.h"

static void link_spots(Spot *spots, int from, int to) {
    spots[from].next.ids[spots[from].next.count++] = (SpotId)to;
    spots[to].previous.ids[spots[to].previous.count++] = (SpotId)from;
}

static void place_letter(Spot *spots, int id, int cell, Letter letter, SpotCounts *counts) {
    spots[id].key = scramble((uint64_t)id);
    spots[id].cell = (uint16_t)cell;
    spots[id].letter = letter;
    counts->with_letter[letter]++;
}

// Marks the group of touching wildcards that has `first`, unless it is marked. Returns its size.
static int mark_group(Spot *spots, int first, SpotId *queue) {
    if (spots[first].letter != WILDCARD || spots[first].in_pool) return 0;
    int size = 0;
    spots[queue[size++] = (SpotId)first].in_pool = true;
    for (int done = 0; done < size; done++) {
        const Links *next = &spots[queue[done]].next;
        for (int i = 0; i < next->count; i++) {
            Spot *spot = &spots[next->ids[i]];
            if (spot->letter != WILDCARD || spot->in_pool) continue;
            spot->in_pool = true;
            queue[size++] = next->ids[i];
        }
    }
    return size;
}

// Marks only the largest group of touching wildcards, and returns its size.
static int mark_pool(Spot *spots, int cells, SpotId *queue) {
    int largest = 0, first_of_largest = 0;
    for (int cell = 0; cell < cells; cell++) {
        int size = mark_group(spots, cell, queue);
        if (size > largest) largest = size, first_of_largest = cell;
    }
    for (int cell = 0; cell < cells; cell++) spots[cell].in_pool = false;
    return mark_group(spots, first_of_largest, queue);
}

SpotCounts lay_out_spots(const Board *board, Spot *spots, SpotId *scratch) {
    SpotCounts counts = {0};
    int cells = board->height * board->width, spot_count = cells;
    for (int cell = 0; cell < cells; cell++) {
        Tile tile = board->tiles[cell];
        if (tile.first == HOLE) continue;
        int last = cell;
        place_letter(spots, cell, cell, tile.first, &counts);
        if (tile.second != NO_LETTER) {
            last = spot_count++;
            place_letter(spots, last, cell, tile.second, &counts);
            link_spots(spots, cell, last);
        }
        spots[last].ends_tile = true;
        int around[MOST_NEIGHBOURS], count = cells_around(board, cell, around);
        for (int i = 0; i < count; i++) {
            if (board->tiles[around[i]].first != HOLE) link_spots(spots, last, around[i]);
        }
    }
    counts.in_pool = mark_pool(spots, cells, scratch);
    return counts;
}
