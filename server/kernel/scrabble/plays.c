// Walks the trie along each row and column, from each square that can start a connected word.
#include "plays.h"

#include <string.h>

// The running totals of the play that is being built.
typedef struct {
    int total, factor, crossing;
    int placed;
    unsigned choice;
    bool is_connected, crosses;
} Tally;

typedef struct {
    const Grid *grid;
    PlayCallback on_play;
    void *context;
    bool is_stopped;
    Move *best;  // The best play for each choice of tiles, or NULL if every play is wanted.

    unsigned of_kind[KINDS];  // The rack's tiles of each kind, as a choice.
    uint32_t kinds_left;      // A bit for each kind that has a tile which is not yet placed.

    int line, start;
    char word[SIDE];
} Search;

static void record_play(Search *search, int end, Tally tally) {
    // A single tile that also makes a word across has been reported as a play across.
    if (search->line >= SIDE && tally.crosses && tally.placed == 1) return;
    int score = tally.total * tally.factor + tally.crossing;
    if (tally.placed == RACK_SIZE) score += BINGO_POINTS;
    Move *best = search->best ? &search->best[tally.choice] : NULL;
    if (best && best->word[0] && best->score >= score) return;

    Move play = {
        .line = search->line, .start = search->start, .score = score, .choice = tally.choice};
    memcpy(play.word, search->word + search->start, (size_t)(end - search->start));
    if (best) {
        *best = play;
    } else if (!search->is_stopped) {
        search->is_stopped = !search->on_play(search->context, &play);
    }
}

static void extend(Search *search, Node node, int at, Tally tally);

// Places a rack tile of this kind as `tile`, if one is left, and extends the word.
static void put_tile(Search *search, Node node, int at, Tally tally, int kind, char tile) {
    unsigned left = search->of_kind[kind] & ~tally.choice;
    if (!left) return;
    const Square *square = &search->grid->lines[search->line][at];
    int value = search->grid->values[kind] * square->letter_factor;
    tally.total += value;
    tally.factor *= square->word_factor;
    tally.placed++;
    tally.choice |= 1u << lowest_bit(left);
    tally.is_connected |= square->connects;
    if (square->cross_value != NO_CROSS) {
        tally.crossing += (square->cross_value + value) * square->word_factor;
        tally.crosses = true;
    }
    uint32_t kinds_left = search->kinds_left;
    if (!(left & ~tally.choice)) search->kinds_left &= ~(1u << kind);
    search->word[at] = tile;
    extend(search, node, at + 1, tally);
    search->kinds_left = kinds_left;
}

static void extend(Search *search, Node node, int at, Tally tally) {
    const Trie *trie = search->grid->trie;
    const Square *squares = search->grid->lines[search->line];
    for (; at < SIDE && squares[at].tile != EMPTY; at++) {
        search->word[at] = squares[at].tile;
        if (!descend(trie, &node, letter_of(squares[at].tile))) return;
        tally.total += squares[at].value;
        tally.is_connected = true;
    }
    if (node_word_length(node) > 1 && tally.is_connected && tally.placed) {
        record_play(search, at, tally);
    }
    if (at == SIDE) return;

    uint32_t letters = node.letters & squares[at].letters;
    if (!(search->kinds_left >> BLANK)) letters &= search->kinds_left;
    for (; letters; letters &= letters - 1) {
        int letter = lowest_bit(letters);
        Node child = trie->nodes[node_child(node, letters_before(letter))];
        put_tile(search, child, at, tally, letter, (char)('A' + letter));
        put_tile(search, child, at, tally, BLANK, (char)('a' + letter));
    }
}

static bool can_start(const Square *squares, int start, int tiles) {
    if (start > 0 && squares[start - 1].tile != EMPTY) return false;
    for (int at = start; at < SIDE && at <= start + tiles; at++) {
        if (squares[at].connects) return true;
    }
    return false;
}

bool find_plays(const Grid *grid, const Rack *rack, bool best_only, PlayCallback on_play,
                void *context) {
    Move best[CHOICES] = {0};
    Search search = {
        .grid = grid, .on_play = on_play, .context = context, .best = best_only ? best : NULL};
    for (int i = 0; i < rack->size; i++) {
        search.of_kind[rack->kinds[i]] |= 1u << i;
        search.kinds_left |= 1u << rack->kinds[i];
    }
    for (search.line = 0; search.line < LINES; search.line++) {
        for (search.start = 0; search.start < SIDE; search.start++) {
            if (can_start(grid->lines[search.line], search.start, rack->size)) {
                extend(&search, grid->trie->nodes[ROOT], search.start, (Tally){.factor = 1});
            }
        }
    }
    for (int choice = 0; choice < CHOICES && !search.is_stopped; choice++) {
        if (best[choice].word[0]) search.is_stopped = !on_play(context, &best[choice]);
    }
    return !search.is_stopped;
}
