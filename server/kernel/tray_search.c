// Implements tray_search.h.
#include "tray_search.h"

#include <stdlib.h>
#include <string.h>

#include "portability.h"

enum {
    DIRECTIONS = 4,
    NOWHERE = -1,
    MOST_WORDS = 7,  // The most 64-bit words that a state takes.
    FIRST_CAPACITY = 1024,
    SITUATION_BITS = 18,
};

static const uint64_t HASH_FACTOR = 0x9e3779b97f4a7c15u;  // 2^64 over the golden ratio.

typedef uint64_t Cells;

// A shape with its corner on some cell.
typedef struct {
    Cells cover, rim;         // The cells under it, and the cells that it could step onto.
    int8_t next[DIRECTIONS];  // Its corner after a step in each direction.
} Placement;

struct TraySearch {
    Metric metric;
    Progress progress;
    int cells, digit_bits;
    size_t words;
    uint8_t word_of[MOST_CELLS], shift_of[MOST_CELLS];
    uint64_t goal[MOST_WORDS], goal_mask[MOST_WORDS];

    uint64_t *states;  // In the order found, which is layer by layer.
    uint32_t *parents;
    uint32_t count, capacity, expanded, current;  // `current` is the state that is being expanded.
    uint32_t previous_layer, this_layer, next_layer;  // The number of each layer's first state.

    uint32_t *table;  // A hash table of state numbers plus 1, so that 0 marks an empty slot.
    size_t table_size, table_count;

    // These are for exploring. A situation is where the guide blocks are, and what has just moved.
    int guide;
    uint32_t *times_seen;  // By the hash of a situation.
    uint64_t *waiting;     // A heap of state numbers, keyed by how often the situation was seen.
    uint32_t waiting_count;

    Placement placements[][MOST_CELLS];  // By shape and corner.
};

static const uint64_t *state_at(const TraySearch *search, uint32_t number) {
    return search->states + number * search->words;
}

static int digit(const TraySearch *search, const uint64_t *state, int cell) {
    return (int)(state[search->word_of[cell]] >> search->shift_of[cell]) &
           ((1 << search->digit_bits) - 1);
}

static void xor_digit(const TraySearch *search, uint64_t *state, int cell, int shape) {
    state[search->word_of[cell]] ^= (uint64_t)shape << search->shift_of[cell];
}

// Returns the slot that has this state, or else the empty one where it belongs.
static uint32_t *slot_for(const TraySearch *search, const uint64_t *state) {
    uint64_t hash = 0;
    for (size_t i = 0; i < search->words; i++) {
        hash = (hash ^ state[i]) * HASH_FACTOR;
        hash ^= hash >> 32;
    }
    for (hash = hash * HASH_FACTOR >> 24;; hash++) {
        uint32_t *slot = &search->table[hash & (search->table_size - 1)];
        if (!*slot) return slot;
        const uint64_t *other = state_at(search, *slot - 1);
        uint64_t difference = 0;
        for (size_t i = 0; i < search->words; i++) difference |= state[i] ^ other[i];
        if (!difference) return slot;
    }
}

// Forgets the layers that can have no more neighbours, and leaves room to grow.
static bool rebuild_table(TraySearch *search) {
    search->table_count = search->count - search->previous_layer;
    for (search->table_size = FIRST_CAPACITY; search->table_size < 3 * search->table_count;) {
        search->table_size *= 2;
    }
    free(search->table);
    if (!(search->table = calloc(search->table_size, sizeof *search->table))) return false;
    for (uint32_t number = search->previous_layer; number < search->count; number++) {
        *slot_for(search, state_at(search, number)) = number + 1;
    }
    return true;
}

static bool grow(TraySearch *search) {
    size_t capacity = (size_t)search->capacity + search->capacity / 4 + FIRST_CAPACITY;
    if (capacity >= UINT32_MAX || capacity > SIZE_MAX / sizeof search->goal) return false;
    uint64_t *states = realloc(search->states, capacity * search->words * sizeof *states);
    if (states) search->states = states;
    uint32_t *parents = realloc(search->parents, capacity * sizeof *parents);
    if (parents) search->parents = parents;
    uint64_t *waiting = realloc(search->waiting, (search->guide ? capacity : 1) * sizeof *waiting);
    if (waiting) search->waiting = waiting;
    if (states && parents && waiting) search->capacity = (uint32_t)capacity;
    return search->capacity == capacity;
}

static void push(TraySearch *search, uint64_t item) {
    size_t at = search->waiting_count++;
    for (; at > 0 && search->waiting[(at - 1) / 2] > item; at = (at - 1) / 2) {
        search->waiting[at] = search->waiting[(at - 1) / 2];
    }
    search->waiting[at] = item;
}

static uint64_t pop(TraySearch *search) {
    uint64_t *heap = search->waiting, least = heap[0], item = heap[--search->waiting_count];
    size_t at = 0;
    for (size_t child = 1; child < search->waiting_count; at = child, child = 2 * at + 1) {
        if (child + 1 < search->waiting_count && heap[child + 1] < heap[child]) child++;
        if (heap[child] >= item) break;
        heap[at] = heap[child];
    }
    heap[at] = item;
    return least;
}

static void add(TraySearch *search, const uint64_t *state, uint64_t situation) {
    if (search->progress != SEARCHING) return;
    if ((search->count == search->capacity && !grow(search)) ||
        (2 * search->table_count >= search->table_size && !rebuild_table(search))) {
        search->progress = OUT_OF_MEMORY;
        return;
    }
    uint32_t *slot = slot_for(search, state);
    if (*slot) return;
    uint64_t goal_mismatch = 0;
    for (size_t i = 0; i < search->words; i++) {
        search->states[search->count * search->words + i] = state[i];
        goal_mismatch |= (state[i] & search->goal_mask[i]) ^ search->goal[i];
    }
    search->parents[search->count] = search->current;
    if (search->guide) {
        uint64_t times = search->times_seen[situation * HASH_FACTOR >> (64 - SITUATION_BITS)]++;
        push(search, times << 32 | search->count);
    }
    *slot = ++search->count;
    search->table_count++;
    if (!goal_mismatch) search->progress = SOLVED;
}

// Returns the corners that a block can get to in one move, as the metric counts moves.
static Cells reach(const Placement *placements, int corner, Cells others, Metric metric) {
    Cells reached = (Cells)1 << corner;
    for (Cells waiting = reached; waiting;) {
        int from = lowest_bit64(waiting);
        waiting &= waiting - 1;
        for (int dir = 0; dir < DIRECTIONS; dir++) {
            int to = placements[from].next[dir];
            for (; to != NOWHERE && !(placements[to].cover & others);
                 to = placements[to].next[dir]) {
                if (metric == MOVES) waiting |= (Cells)1 << to & ~reached;
                reached |= (Cells)1 << to;
                if (metric != SLIDES) break;
            }
        }
    }
    return reached ^ (Cells)1 << corner;
}

static void expand(TraySearch *search) {
    uint64_t state[MOST_WORDS];
    memcpy(state, state_at(search, search->current), search->words * sizeof *state);
    uint8_t shapes[MOST_CELLS];
    Cells occupied = 0, corners = 0, guides = 0;
    for (int cell = 0; cell < search->cells; cell++) {
        shapes[cell] = (uint8_t)digit(search, state, cell);
        occupied |= search->placements[shapes[cell]][cell].cover;
        corners |= (Cells)(shapes[cell] != 0) << cell;
        guides |= (Cells)(shapes[cell] == search->guide) << cell;
    }
    for (; corners; corners &= corners - 1) {
        int corner = lowest_bit64(corners), shape = shapes[corner];
        const Placement *placements = search->placements[shape];
        if (!(placements[corner].rim & ~occupied)) continue;
        Cells ends = reach(placements, corner, occupied ^ placements[corner].cover, search->metric);
        xor_digit(search, state, corner, shape);
        for (; ends; ends &= ends - 1) {
            int end = lowest_bit64(ends);
            Cells moved = shape == search->guide ? (Cells)1 << corner | (Cells)1 << end : 0;
            xor_digit(search, state, end, shape);
            add(search, state,
                (guides ^ moved) * HASH_FACTOR + (uint64_t)(shape * MOST_CELLS + end));
            xor_digit(search, state, end, shape);
        }
        xor_digit(search, state, corner, shape);
    }
}

// Sets `current` to the next state to expand. Returns false if none is left.
static bool select_next(TraySearch *search) {
    if (search->guide) {
        if (!search->waiting_count) return false;
        search->current = (uint32_t)pop(search);
        return true;
    }
    search->current = search->expanded++;
    if (search->current == search->next_layer) {
        search->previous_layer = search->this_layer;
        search->this_layer = search->next_layer;
        search->next_layer = search->count;
    }
    return search->current < search->count;
}

Progress tray_search_advance(TraySearch *search, uint32_t count) {
    for (; count > 0 && search->progress == SEARCHING; count--) {
        if (!select_next(search)) return search->progress = IMPOSSIBLE;
        expand(search);
    }
    return search->progress;
}

// Returns the cells under a shape with its corner at this row and column, or 0 if it does not fit.
static Cells cover_of(const TrayPuzzle *puzzle, int shape, int row, int column) {
    int bottom = row + puzzle->sides[2 * shape - 2], right = column + puzzle->sides[2 * shape - 1];
    if (row < 0 || column < 0 || bottom > puzzle->cells / puzzle->width || right > puzzle->width) {
        return 0;
    }
    Cells cover = 0;
    for (int r = row; r < bottom; r++) {
        for (int c = column; c < right; c++) cover |= (Cells)1 << (r * puzzle->width + c);
    }
    return cover;
}

static Placement placement_of(const TrayPuzzle *puzzle, int shape, int corner) {
    static const int steps[DIRECTIONS][2] = {{-1, 0}, {1, 0}, {0, -1}, {0, 1}};
    int row = corner / puzzle->width, column = corner % puzzle->width;
    Placement placement = {.cover = cover_of(puzzle, shape, row, column)};
    for (int dir = 0; dir < DIRECTIONS; dir++) {
        int next_row = row + steps[dir][0], next_column = column + steps[dir][1];
        Cells next = cover_of(puzzle, shape, next_row, next_column);
        placement.next[dir] = (int8_t)(next ? next_row * puzzle->width + next_column : NOWHERE);
        placement.rim |= next & ~placement.cover;
    }
    return placement;
}

bool tray_is_valid(const TrayPuzzle *puzzle) {
    if (puzzle->cells < 1 || puzzle->cells > MOST_CELLS || puzzle->width < 1) return false;
    if (puzzle->cells % puzzle->width || puzzle->shape_count > MOST_SHAPES) return false;
    Cells occupied = 0;
    for (int cell = 0; cell < puzzle->cells; cell++) {
        int shape = puzzle->start[cell];
        if (shape > puzzle->shape_count || puzzle->goal[cell] > puzzle->shape_count) return false;
        Cells cover = shape ? placement_of(puzzle, shape, cell).cover : 0;
        if (shape && (!cover || cover & occupied)) return false;
        occupied |= cover;
    }
    return true;
}

TraySearch *tray_search_new(const TrayPuzzle *puzzle) {
    size_t shapes = (size_t)puzzle->shape_count + 1;
    TraySearch *search = calloc(1, sizeof *search + shapes * sizeof *search->placements);
    if (!search) return NULL;
    search->metric = puzzle->metric;
    search->cells = puzzle->cells;
    search->digit_bits = 1;
    while (puzzle->shape_count >> search->digit_bits) search->digit_bits++;

    uint64_t start[MOST_WORDS] = {0};
    for (int cell = 0, per_word = 64 / search->digit_bits; cell < puzzle->cells; cell++) {
        search->word_of[cell] = (uint8_t)(cell / per_word);
        search->shift_of[cell] = (uint8_t)(cell % per_word * search->digit_bits);
        search->words = search->word_of[cell] + 1u;
        xor_digit(search, start, cell, puzzle->start[cell]);
        xor_digit(search, search->goal, cell, puzzle->goal[cell]);
        if (puzzle->goal[cell]) {
            xor_digit(search, search->goal_mask, cell, (1 << search->digit_bits) - 1);
        }
        for (int shape = 1; shape <= puzzle->shape_count; shape++) {
            search->placements[shape][cell] = placement_of(puzzle, shape, cell);
        }
    }
    if ((search->guide = puzzle->guide)) {
        search->times_seen = calloc(1u << SITUATION_BITS, sizeof *search->times_seen);
        if (!search->times_seen) search->progress = OUT_OF_MEMORY;
    }
    add(search, start, 0);
    return search;
}

void tray_search_free(TraySearch *search) {
    if (!search) return;
    free(search->states);
    free(search->parents);
    free(search->table);
    free(search->times_seen);
    free(search->waiting);
    free(search);
}

uint32_t tray_search_states(const TraySearch *search) { return search->count; }

size_t tray_search_bytes(const TraySearch *search) {
    size_t each = search->words * sizeof *search->states + sizeof *search->parents;
    if (search->guide) each += sizeof *search->waiting;
    return search->capacity * each + search->table_size * sizeof *search->table;
}

uint32_t tray_search_step_back(const TraySearch *search, uint32_t state, int *from, int *to) {
    uint32_t parent = search->parents[state];
    for (int cell = 0; cell < search->cells; cell++) {
        int before = digit(search, state_at(search, parent), cell);
        int after = digit(search, state_at(search, state), cell);
        if (before != after) *(before ? from : to) = cell;
    }
    return parent;
}
