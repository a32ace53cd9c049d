// Keeps the board that grid.h describes up to date.
#include "grid.h"

#include <string.h>

// Returns the same square as it is kept in the line that crosses this one.
static Square *crossing(Grid *grid, int line, int at) {
    return line < SIDE ? &grid->lines[SIDE + at][line] : &grid->lines[at][line - SIDE];
}

static uint32_t letters_that_fit(const Trie *trie, const Square *squares, int first, int at,
                                 int end) {
    Node before = trie->nodes[ROOT];
    for (int i = first; i < at; i++) {
        if (!descend(trie, &before, letter_of(squares[i].tile))) return 0;
    }
    uint32_t letters = 0, child = node_first_child(before);
    for (uint32_t untried = before.letters; untried; untried &= untried - 1) {
        Node node = trie->nodes[child++];
        bool fits = true;
        for (int i = at + 1; fits && i < end; i++) {
            fits = descend(trie, &node, letter_of(squares[i].tile));
        }
        if (fits && node_word_length(node)) letters |= 1u << lowest_bit(untried);
    }
    return letters;
}

// Works out what an empty square's neighbours in this line mean for a play that crosses the line.
static void cross_check(Grid *grid, int line, int at) {
    const Square *squares = grid->lines[line];
    int first = at, end = at + 1, value = 0;
    while (first > 0 && squares[first - 1].tile != EMPTY) value += squares[--first].value;
    while (end < SIDE && squares[end].tile != EMPTY) value += squares[end++].value;
    if (end - first == 1) return;

    Square *square = crossing(grid, line, at);
    square->connects = true;
    square->cross_value = (int16_t)value;
    square->letters = letters_that_fit(grid->trie, squares, first, at, end);
}

// Checks the empty squares at both ends of the run of tiles that includes this square.
static void check_ends(Grid *grid, int line, int at) {
    const Square *squares = grid->lines[line];
    int before = at, after = at;
    while (before >= 0 && squares[before].tile != EMPTY) before--;
    while (after < SIDE && squares[after].tile != EMPTY) after++;
    if (before >= 0) cross_check(grid, line, before);
    if (after < SIDE) cross_check(grid, line, after);
}

static void put_tile(Grid *grid, int line, int at, char tile) {
    grid->lines[line][at] = *crossing(grid, line, at) = (Square){
        .letters = 1u << letter_of(tile),
        .cross_value = NO_CROSS,
        .tile = tile,
        .value = grid->values[kind_of(tile)],
        .connects = true,
    };
}

void grid_load(Grid *grid, const Trie *trie, const char *tiles, const uint8_t *letter_factors,
               const uint8_t *word_factors, const uint8_t *letter_values) {
    grid->trie = trie;
    memcpy(grid->values, letter_values, A_TO_Z);
    grid->values[BLANK] = 0;
    bool is_first_move = strspn(tiles, ".") == SQUARES;
    for (int i = 0; i < SQUARES; i++) {
        int row = i / SIDE, column = i % SIDE;
        grid->lines[row][column] = *crossing(grid, row, column) = (Square){
            .letters = letters_before(A_TO_Z),
            .cross_value = NO_CROSS,
            .tile = EMPTY,
            .letter_factor = letter_factors[i],
            .word_factor = word_factors[i],
            .connects = is_first_move && i == SQUARES / 2,
        };
        if (tiles[i] != EMPTY) put_tile(grid, row, column, tiles[i]);
    }
    for (int line = 0; line < LINES; line++) {
        for (int at = 0; at < SIDE; at++) {
            if (grid->lines[line][at].tile == EMPTY) cross_check(grid, line, at);
        }
    }
}

void grid_place(Grid *grid, const Move *move) {
    if (!move->word[0]) return;
    int first_crossing_line = move->line < SIDE ? SIDE : 0;
    for (int at = move->start; move->word[at - move->start]; at++) {
        if (grid->lines[move->line][at].tile != EMPTY) continue;
        put_tile(grid, move->line, at, move->word[at - move->start]);
        check_ends(grid, first_crossing_line + at, move->line % SIDE);
    }
    check_ends(grid, move->line, move->start);
}
