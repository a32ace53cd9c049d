// Generates Scrabble plays, one row or column at a time.
//
// It first works out which letters can go on each empty square, given the tiles on either side of
// the line, and which squares are anchors. A word must cover an anchor. Then it walks the trie
// along the line from each square that can start a word and reach an anchor.
#include "plays.h"

#include <string.h>

enum { EMPTY = '.', BLANK = ALPHABET, CENTRE = SQUARES / 2, BINGO_POINTS = 50, NO_CROSS = -1 };

typedef struct {
    char tile;
    bool is_anchor;
    uint32_t letters;  // A bit for each letter that may go here.
    int cross_value;   // The value of the tiles on either side of the line, or NO_CROSS.
    int letter_factor, word_factor;
} Square;

// The running totals of the play that is being built.
typedef struct {
    int total, factor, crossing;
    int placed;
    int choice;  // Identifies the rack tiles that are used: the sum of their weights.
    bool is_anchored, crosses;
} Tally;

typedef struct {
    const Node *nodes;
    const Position *position;
    PlayCallback on_play;
    void *context;
    bool is_stopped;
    Play *best;  // The best play for each choice of tiles, or NULL if every play is wanted.

    int rack_size, left[ALPHABET + 1], weights[ALPHABET + 1];
    uint32_t letters_left;

    Square line[SIDE];
    int first_square, step, start;  // `start` counts along the line.
    char word[SIDE];
} Search;

static int letter_of(char tile) { return (tile | ' ') - 'a'; }

static int value_of(const Search *search, char tile) {
    return tile <= 'Z' ? search->position->letter_values[tile - 'A'] : 0;
}

static bool descend(const Search *search, Node *node, int letter) {
    if (!(node_letters(*node) >> letter & 1)) return false;
    *node = search->nodes[node_child(*node, letters_before(letter))];
    return true;
}

// Returns whether `square` has a neighbour with a tile, one `step` away in its row or column.
static bool has_tile_beside(const char *tiles, int square, int step) {
    int next = square + step;
    bool is_on_board = next >= 0 && next < SQUARES &&
                       (next / SIDE == square / SIDE || next % SIDE == square % SIDE);
    return is_on_board && tiles[next] != EMPTY;
}

// Limits an empty square to the letters that make a word with the tiles across the line.
static void cross_check(const Search *search, Square *square, int at, int step) {
    const char *tiles = search->position->tiles;
    int first = at, last = at;
    while (has_tile_beside(tiles, first, -step)) first -= step;
    while (has_tile_beside(tiles, last, step)) last += step;
    if (first == last) return;

    square->is_anchor = true;
    square->letters = 0;
    square->cross_value = 0;
    for (int i = first; i <= last; i += step) {
        if (i != at) square->cross_value += value_of(search, tiles[i]);
    }
    Node before = search->nodes[ROOT];
    for (int i = first; i < at; i += step) {
        if (!descend(search, &before, letter_of(tiles[i]))) return;
    }
    for (int letter = 0; letter < ALPHABET; letter++) {
        Node node = before;
        bool fits = descend(search, &node, letter);
        for (int i = at + step; fits && i <= last; i += step) {
            fits = descend(search, &node, letter_of(tiles[i]));
        }
        if (fits && node_word_length(node)) square->letters |= 1u << letter;
    }
}

static void prepare_line(Search *search, bool is_first_move) {
    const Position *position = search->position;
    for (int i = 0, step = search->step; i < SIDE; i++) {
        int at = search->first_square + i * step;
        bool touches = has_tile_beside(position->tiles, at, -step) ||
                       has_tile_beside(position->tiles, at, step);
        search->line[i] = (Square){
            .tile = position->tiles[at],
            .is_anchor = touches || (is_first_move && at == CENTRE),
            .letters = LETTER_BITS,
            .cross_value = NO_CROSS,
            .letter_factor = position->letter_factors[at],
            .word_factor = position->word_factors[at],
        };
        if (position->tiles[at] == EMPTY) cross_check(search, &search->line[i], at, SIDE / step);
    }
}

static void record_play(Search *search, int end, Tally tally) {
    bool down = search->step == SIDE;
    // A single tile that also makes a word across has been reported as a play across.
    if (down && tally.crosses && tally.placed == 1) return;
    int score = tally.total * tally.factor + tally.crossing;
    if (tally.placed == RACK_SIZE) score += BINGO_POINTS;
    Play *best = search->best ? &search->best[tally.choice] : NULL;
    if (best && best->word[0] && best->score >= score) return;

    Play play = {.start = search->first_square + search->start * search->step, score, down};
    int used = 0;
    for (int i = search->start; i < end; i++) {
        char tile = play.word[i - search->start] = search->word[i];
        if (search->line[i].tile != EMPTY) continue;
        if (tile > 'Z') tile = '?';
        int place = used++;
        for (; place > 0 && play.used[place - 1] > tile; place--) {
            play.used[place] = play.used[place - 1];
        }
        play.used[place] = tile;
    }
    if (best) {
        *best = play;
    } else if (!search->is_stopped) {
        search->is_stopped = !search->on_play(search->context, &play);
    }
}

static void extend(Search *search, Node node, int at, Tally tally);

// Places a rack tile of `kind`, which is a letter or BLANK, as `tile`, and extends the word.
static void put_tile(Search *search, Node node, int at, Tally tally, int kind, char tile) {
    const Square *square = &search->line[at];
    int value = value_of(search, tile) * square->letter_factor;
    tally.total += value;
    tally.factor *= square->word_factor;
    tally.placed++;
    tally.choice += search->weights[kind];
    tally.is_anchored |= square->is_anchor;
    if (square->cross_value != NO_CROSS) {
        tally.crossing += (square->cross_value + value) * square->word_factor;
        tally.crosses = true;
    }
    uint32_t letters_left = search->letters_left;
    if (--search->left[kind] == 0) search->letters_left &= ~(1u << kind);
    search->word[at] = tile;
    extend(search, node, at + 1, tally);
    search->left[kind]++;
    search->letters_left = letters_left;
}

static void extend(Search *search, Node node, int at, Tally tally) {
    for (; at < SIDE && search->line[at].tile != EMPTY; at++) {
        char tile = search->word[at] = search->line[at].tile;
        if (!descend(search, &node, letter_of(tile))) return;
        tally.total += value_of(search, tile);
    }
    if (node_word_length(node) > 1 && tally.is_anchored) record_play(search, at, tally);
    if (at == SIDE) return;

    uint32_t letters = node_letters(node) & search->line[at].letters;
    if (!search->left[BLANK]) letters &= search->letters_left;
    for (; letters; letters &= letters - 1) {
        int letter = __builtin_ctz(letters);
        Node child = search->nodes[node_child(node, letters_before(letter))];
        if (search->left[letter]) put_tile(search, child, at, tally, letter, (char)('A' + letter));
        if (search->left[BLANK]) put_tile(search, child, at, tally, BLANK, (char)('a' + letter));
    }
}

static bool can_start(const Search *search, int start) {
    if (start > 0 && search->line[start - 1].tile != EMPTY) return false;
    for (int at = start, tiles = search->rack_size; at < SIDE && tiles > 0; at++) {
        if (search->line[at].tile != EMPTY) continue;
        if (search->line[at].is_anchor) return true;
        tiles--;
    }
    return false;
}

// The weights are the place values of a mixed radix, so each choice of tiles has its own sum.
static void load_rack(Search *search) {
    for (const char *tile = search->position->rack; *tile; tile++, search->rack_size++) {
        search->left[*tile == '?' ? BLANK : *tile - 'A']++;
    }
    for (int kind = 0, weight = 1; kind <= BLANK; kind++) {
        search->weights[kind] = weight;
        weight *= search->left[kind] + 1;
        if (search->left[kind]) search->letters_left |= 1u << kind;
    }
}

bool find_plays(const Trie *trie, const Position *position, bool best_only, PlayCallback on_play,
                void *context) {
    Play best[CHOICES] = {0};
    Search search = {.nodes = trie->nodes, position, on_play, context,
                     .best = best_only ? best : NULL};
    load_rack(&search);
    bool is_first_move = strspn(position->tiles, ".") == SQUARES;
    for (int line = 0; line < 2 * SIDE; line++) {
        search.first_square = line < SIDE ? line * SIDE : line - SIDE;
        search.step = line < SIDE ? 1 : SIDE;
        prepare_line(&search, is_first_move);
        for (search.start = 0; search.start < SIDE; search.start++) {
            if (can_start(&search, search.start)) {
                extend(&search, trie->nodes[ROOT], search.start, (Tally){.factor = 1});
            }
        }
    }
    for (int choice = 0; choice < CHOICES && !search.is_stopped; choice++) {
        if (best[choice].word[0]) search.is_stopped = !on_play(context, &best[choice]);
    }
    return !search.is_stopped;
}
