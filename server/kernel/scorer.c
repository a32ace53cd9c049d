// Lays a board out for the worklist search, and adds up the words that it finds.
#include <stdlib.h>
#include <string.h>

#include "worklist.h"

struct Scorer {
    const Trie *trie;
    Search *search;
    uint32_t points[SCORER_SPOTS + 1];

    // Boards of one size tend to come together, so the last size's geometry is cached.
    int height, width;
    Spots around[SCORER_SPOTS];

    Worklist list;
    // Boards are numbered, so that nothing needs clearing between them until the numbers run out.
    uint8_t board_number;
    uint8_t last_found_on[];  // By node, the number of the last board that had its word.
};

static const struct {
    const char *name;
    Search *search;
} VARIANTS[] = {
    {"portable", search_portable},
#if defined(HAS_VECTOR_SEARCH)
    {"avx2", search_avx2},
    {"avx512", search_avx512},
#endif
};

static int usable_variants = 1;

void scorer_init(void) {
#if defined(HAS_VECTOR_SEARCH)
    search_avx2_init();
    if (cpu_has_avx2()) usable_variants = 2;
    if (cpu_has_avx512()) usable_variants = 3;
#endif
}

const char *scorer_variant_name(int variant) {
    return variant >= 0 && variant < usable_variants ? VARIANTS[variant].name : NULL;
}

Scorer *scorer_new(const Trie *trie, const uint32_t points[SCORER_SPOTS + 1], int variant) {
    Scorer *scorer = malloc(sizeof(Scorer) + trie->node_count);
    if (!scorer) return NULL;
    scorer->trie = trie;
    scorer->search = VARIANTS[variant].search;
    memcpy(scorer->points, points, sizeof scorer->points);
    scorer->height = scorer->width = 0;
    scorer->board_number = UINT8_MAX;
    return scorer;
}

void scorer_free(Scorer *scorer) { free(scorer); }

static void cache_geometry(Scorer *scorer, const Board *board) {
    scorer->height = board->height, scorer->width = board->width;
    for (int cell = 0; cell < board->height * board->width; cell++) {
        int around[MOST_NEIGHBOURS], count = cells_around(board, cell, around);
        scorer->around[cell] = 0;
        while (count--) scorer->around[cell] |= 1u << around[count];
    }
}

static void place_letter(Layout *layout, int spot, Letter letter, Spots next) {
    layout->with_letter[letter] |= 1u << spot;
    layout->letters_before[spot] = letters_before(letter);
    layout->next[spot] = next;
}

// A tile's first spot has the number of its cell. Second spots come after all the cells.
static bool lay_out(Scorer *scorer, const Board *board, Layout *layout) {
    int cells = board->height * board->width, spots = cells;
    if (cells > SCORER_SPOTS) return false;
    if (board->height != scorer->height || board->width != scorer->width) {
        cache_geometry(scorer, board);
    }
    *layout = (Layout){.tile_ends = ~0u, .alphabet_size = scorer->trie->alphabet.size};
    for (int cell = 0; cell < cells; cell++) {
        Tile tile = board->tiles[cell];
        Spots next = scorer->around[cell];
        if (tile.first == WILDCARD) return false;
        if (tile.second != NO_LETTER) {
            if (spots == SCORER_SPOTS) return false;
            place_letter(layout, spots, tile.second, next);
            next = 1u << spots++;
            layout->tile_ends ^= 1u << cell;
        }
        if (tile.first != HOLE) place_letter(layout, cell, tile.first, next);
    }
    return true;
}

static void start_paths(Worklist *list, const Board *board, Node root) {
    list->oldest = list->end = list->word_count = 0;
    for (int cell = 0; cell < board->height * board->width; cell++) {
        Letter letter = board->tiles[cell].first;
        if (letter == HOLE || !(root.letters >> letter & 1)) continue;
        list->letters[list->end] = root.letters;
        list->link[list->end] = root.link;
        list->used[list->end] = 0;
        list->untried[list->end++] = 1u << cell;
    }
}

// Adds the worklist's words to `tally`, except for those already found on this board.
static void add_words(Scorer *scorer, Tally *tally) {
    Tally sum = *tally;
    uint8_t number = scorer->board_number;
    for (size_t i = 0, count = scorer->list.word_count; i < count; i++) {
        uint32_t word = scorer->list.words[i];
        uint8_t *last_found_on = &scorer->last_found_on[word & INDEX_BITS];
        // Multiplying avoids a branch that the processor could not predict.
        uint32_t points = scorer->points[word >> INDEX_WIDTH] * (*last_found_on != number);
        *last_found_on = number;
        sum.points += points;
        sum.words += points != 0;
    }
    scorer->list.word_count = 0;
    *tally = sum;
}

// Moves the waiting paths to the front of the list. Returns false if that would free too little.
static bool make_room(Worklist *list) {
    size_t waiting = list->end - list->oldest;
    if (waiting > WORKLIST_SIZE / 2) return false;
    uint32_t *columns[] = {list->letters, list->link, list->used, list->untried};
    for (size_t i = 0; i < sizeof columns / sizeof *columns; i++) {
        memmove(columns[i], columns[i] + list->oldest, waiting * sizeof(uint32_t));
    }
    list->oldest = 0, list->end = waiting;
    return true;
}

bool scorer_score(Scorer *scorer, const Board *board, Tally *tally) {
    Layout layout;
    if (!lay_out(scorer, board, &layout)) return false;
    Worklist *list = &scorer->list;
    start_paths(list, board, scorer->trie->nodes[ROOT]);
    if (++scorer->board_number == 0) {
        memset(scorer->last_found_on, 0, scorer->trie->node_count);
        scorer->board_number = 1;
    }
    *tally = (Tally){0};
    while (list->oldest < list->end) {
        scorer->search(list, &layout, scorer->trie->nodes);
        add_words(scorer, tally);
        if (!make_room(list)) return false;
    }
    return true;
}
