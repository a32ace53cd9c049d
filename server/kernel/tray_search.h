// Searches a sliding-block tray of up to 64 cells.
//
// A state has a digit for each cell: the number of the shape whose top-left corner is there, or 0.
// So blocks of one shape are interchangeable, and a move changes two digits.
//
// In breadth-first mode it finds a shortest solution. Every move can be undone, so a state's
// neighbours lie in its own layer, the one before or the one after. Only those three layers need to
// be in the hash table.
//
// In exploring mode it next expands the state that is least like those it has seen.
// server/blocks/solver/best_first.py explains that search.
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

enum { MOST_CELLS = 64, MOST_SHAPES = 63 };

typedef enum { STEPS, SLIDES, MOVES } Metric;
typedef enum { SEARCHING, SOLVED, IMPOSSIBLE, OUT_OF_MEMORY } Progress;

typedef struct {
    int width, cells, shape_count;
    const uint8_t *sides;         // A height and a width for each shape, from shape 1.
    const uint8_t *start, *goal;  // A shape's number, or 0, for each cell.
    Metric metric;
    int guide;  // When exploring, the shape whose positions tell states apart. Otherwise 0.
} TrayPuzzle;

typedef struct TraySearch TraySearch;

// Returns whether every block lies inside the tray and overlaps no other block.
bool tray_is_valid(const TrayPuzzle *puzzle);

// Returns NULL if memory runs out.
TraySearch *tray_search_new(const TrayPuzzle *puzzle);
void tray_search_free(TraySearch *search);

// Expands up to `count` more states.
Progress tray_search_advance(TraySearch *search, uint32_t count);

uint32_t tray_search_states(const TraySearch *search);
size_t tray_search_bytes(const TraySearch *search);

// Sets `from` and `to` to the move that led to `state`, and returns the state before it. `state`
// must not be 0, which is the start. Once the search is solved, its last state is the goal.
uint32_t tray_search_step_back(const TraySearch *search, uint32_t state, int *from, int *to);
