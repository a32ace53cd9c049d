// The Boggle board that both solvers, the scorer and the tracer, take as input.
//
// They work on spots, each the place for one letter. A tile like Qu is two spots: the first leads
// only to the second, and no word ends on the first. So neither search has a case for such tiles.
#pragma once

#include <stdbool.h>

#include "alphabet.h"

enum { MAX_SIDE = 100, MOST_NEIGHBOURS = 8 };

enum { WILDCARD = MOST_LETTERS, HOLE };

typedef struct {
    Letter first;   // It may be WILDCARD or HOLE.
    Letter second;  // It may be NO_LETTER.
} Tile;

typedef struct {
    int height, width;
    const Tile *tiles;  // Row by row. A cell is an index into this.
} Board;

// Lists the cells around `cell`, holes included, and returns how many there are.
static inline int cells_around(const Board *board, int cell, int around[MOST_NEIGHBOURS]) {
    int row = cell / board->width, column = cell % board->width, count = 0;
    for (int r = row - 1; r <= row + 1; r++) {
        for (int c = column - 1; c <= column + 1; c++) {
            bool on_board = r >= 0 && r < board->height && c >= 0 && c < board->width;
            if (on_board && (r != row || c != column)) around[count++] = r * board->width + c;
        }
    }
    return count;
}
