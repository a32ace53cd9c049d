// A Scrabble board, kept as 15 rows and then 15 columns so that one search serves both directions.
// Each empty square knows which letters fit the tiles on either side of its line.
#pragma once

#include "../trie.h"

enum {
    A_TO_Z = 26,  // The trie's alphabet must be these letters.
    BLANK = A_TO_Z,
    KINDS = A_TO_Z + 1,  // A tile's kind is its letter, or BLANK.
    SIDE = 15,
    SQUARES = SIDE * SIDE,
    LINES = 2 * SIDE,
    RACK_SIZE = 7,
    CHOICES = 1 << RACK_SIZE,
    BINGO_POINTS = 50,
    MIN_BAG_TO_SWAP = 7,
    EMPTY = '.',
    NO_CROSS = -1,
};

typedef struct {
    uint32_t letters;     // A bit for each letter that may be here: only its own, under a tile.
    int16_t cross_value;  // The value of the tiles on either side of the line, or NO_CROSS.
    char tile;            // EMPTY, a capital, or a small letter for a blank.
    uint8_t value;        // The tile's value.
    uint8_t letter_factor, word_factor;
    bool connects;  // Whether a word that covers this square is joined to the game.
} Square;

typedef struct {
    const Trie *trie;
    uint8_t values[KINDS];
    Square lines[LINES][SIDE];
} Grid;

// The kinds are in order. A choice of tiles from a rack has a bit for each index.
typedef struct {
    int size;
    uint8_t kinds[RACK_SIZE];
} Rack;

// A play, or with no word, a swap of the chosen tiles. Swapping no tiles is a pass.
typedef struct {
    int line, start;  // `start` counts along the line.
    int score;
    unsigned choice;
    char word[SIDE + 1];  // It includes the tiles that were on the board.
} Move;

// The tiles and factors are row by row, and the values are from A to Z.
void grid_load(Grid *grid, const Trie *trie, const char *tiles, const uint8_t *letter_factors,
               const uint8_t *word_factors, const uint8_t *letter_values);

void grid_place(Grid *grid, const Move *move);

static inline int letter_of(char tile) { return (tile | ' ') - 'a'; }

static inline int kind_of(char tile) { return tile >= 'A' && tile <= 'Z' ? tile - 'A' : BLANK; }

// Moves `node` to its child for the letter. Returns false if it has none.
static inline bool descend(const Trie *trie, Node *node, int letter) {
    if (!(node->letters >> letter & 1)) return false;
    *node = trie->nodes[node_child(*node, letters_before(letter))];
    return true;
}

static inline unsigned whole_rack(const Rack *rack) { return (1u << rack->size) - 1; }

static inline void rack_add(Rack *rack, int kind) {
    int at = rack->size++;
    for (; at > 0 && rack->kinds[at - 1] > kind; at--) rack->kinds[at] = rack->kinds[at - 1];
    rack->kinds[at] = (uint8_t)kind;
}

static inline Rack rack_without(const Rack *rack, unsigned choice) {
    Rack leave = {0};
    for (int i = 0; i < rack->size; i++) {
        if (!(choice >> i & 1)) leave.kinds[leave.size++] = rack->kinds[i];
    }
    return leave;
}

// Returns `choice` with the first tile of this kind that it lacks, or unchanged if there is none.
static inline unsigned rack_choose(const Rack *rack, unsigned choice, int kind) {
    for (int i = 0; i < rack->size; i++) {
        if (rack->kinds[i] == kind && !(choice >> i & 1)) return choice | 1u << i;
    }
    return choice;
}

static inline int rack_value(const Grid *grid, const Rack *rack) {
    int value = 0;
    for (int i = 0; i < rack->size; i++) value += grid->values[rack->kinds[i]];
    return value;
}
