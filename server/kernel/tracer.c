// A board with many wildcards has billions of paths, but the trie has only so many prefixes. So
// this walks the trie, once, in two stages:
//
//   1. For each prefix, it keeps the spots that the prefix could end on if a path were allowed to
//      cross itself. That is cheap, and a prefix that has none, or needs more of some letters than
//      the board can give, is dropped.
//   2. For each word that survives, it searches backward from those spots for a real path. Stage
//      one has marked the way, and dead ends are remembered for the other words with that prefix.
#include "tracer.h"

#include <stdlib.h>
#include <string.h>

#include "spots.h"

enum {
    NO_SPOT = UINT16_MAX,
    UNREACHED = UINT8_MAX,
    DEAD_END_BITS = 12,
    // Each letter of a found word is charged to the budget, so that it bounds the memory as well.
    STEPS_PER_LETTER_FOUND = 60,
};

// One position in the prefix, with the spots that the letters before it could lead to.
typedef struct {
    Letter letter;
    uint64_t key;  // A random number that identifies the prefix that ends here.

    uint64_t letters_reached;  // WILDCARD's bit comes after those of all the letters.
    SpotId first_reached[WILDCARD + 1];  // By letter, heads of lists that `next_reached` links.
    SpotId *next_reached;
    uint8_t *pool_needed;  // By spot, the fewest pool wildcards needed to get there, or UNREACHED.
} Layer;

typedef struct {
    const Node *nodes;
    Request request;
    Outcome outcome;
    FoundWords *found;

    Spot *spots;
    int pool_size;
    // The free spots with each letter, less what the prefix needs. Wildcards make up a shortage.
    int surplus[MOST_LETTERS];
    int spare_wildcards;

    SpotId only_start;  // The spot that all paths start on, or NO_SPOT. No later letter can use it.
    Layer layers[LONGEST_WORD + 1];
    uint64_t prefixes_seen;
    SpotId path[LONGEST_WORD];
    uint64_t *dead_ends;  // Fingerprints of searches that failed. A new one overwrites an old one.
} Tracer;

static bool reserve(FoundWords *found, size_t more) {
    if (found->size + more <= found->capacity) return true;
    size_t capacity = 2 * found->capacity + 4096;
    Letter *letters = realloc(found->letters, capacity);
    if (letters) found->letters = letters;
    uint16_t *cells = realloc(found->cells, capacity * sizeof *cells);
    if (cells) found->cells = cells;
    if (letters && cells) found->capacity = capacity;
    return letters && cells;
}

void found_words_free(FoundWords *found) {
    free(found->letters);
    free(found->cells);
}

static void record_word(Tracer *t, int length) {
    FoundWords *found = t->found;
    if (!reserve(found, (size_t)length + 1)) {
        t->outcome = OUT_OF_MEMORY;
        return;
    }
    for (int i = 0; i < length; i++) {
        found->letters[found->size] = t->layers[i].letter;
        found->cells[found->size++] = t->spots[t->path[i]].cell;
    }
    found->letters[found->size++] = NO_LETTER;
    t->request.budget -= length * STEPS_PER_LETTER_FOUND;
}

// Adds a spot to `layer`, or lowers the number of pool wildcards that are needed to get there.
static void reach(Tracer *t, Layer *layer, SpotId id, int pool_spent) {
    int letter = t->spots[id].letter, needed = pool_spent + t->spots[id].in_pool;
    if (needed >= layer->pool_needed[id] || needed > t->pool_size) return;
    if (layer->pool_needed[id] == UNREACHED) {
        bool is_first = !(layer->letters_reached >> letter & 1);
        layer->next_reached[id] = is_first ? NO_SPOT : layer->first_reached[letter];
        layer->first_reached[letter] = id;
        layer->letters_reached |= UINT64_C(1) << letter;
    }
    layer->pool_needed[id] = (uint8_t)needed;
}

static SpotId first_reached(const Layer *layer, int letter) {
    return layer->letters_reached >> letter & 1 ? layer->first_reached[letter] : NO_SPOT;
}

// Fills the layer after `layer` with the spots that hold one of `wanted` letters.
static void fill_next_layer(Tracer *t, Layer *layer, uint32_t wanted) {
    const uint64_t wanted_or_wild = wanted | UINT64_C(1) << WILDCARD;
    const int letter_or_wild[] = {layer->letter, WILDCARD};
    for (int k = 0; k < 2; k++) {
        SpotId id = first_reached(layer, letter_or_wild[k]);
        for (; id != NO_SPOT; id = layer->next_reached[id]) {
            const Links *next = &t->spots[id].next;
            t->request.budget -= next->count;
            for (int i = 0; i < next->count; i++) {
                SpotId to = next->ids[i];
                if (wanted_or_wild >> t->spots[to].letter & 1 && to != t->only_start) {
                    reach(t, layer + 1, to, layer->pool_needed[id]);
                }
            }
        }
    }
}

static void clear(Layer *layer) {
    for (; layer->letters_reached; layer->letters_reached &= layer->letters_reached - 1) {
        SpotId id = layer->first_reached[lowest_bit64(layer->letters_reached)];
        for (; id != NO_SPOT; id = layer->next_reached[id]) layer->pool_needed[id] = UNREACHED;
    }
}

// The state of a backward search.
typedef struct {
    uint64_t taken;  // The key of the set of spots that it has used.
    int pool_left;
} Progress;

static uint64_t fingerprint(const Layer *layer, const Spot *spot, Progress progress) {
    return progress.taken + spot->key * layer->key;
}

static uint64_t *dead_end_slot(const Tracer *t, uint64_t hash) {
    return &t->dead_ends[hash >> (64 - DEAD_END_BITS)];
}

// This uses & and |, because the processor could not predict any of these as branches.
static inline bool may_play(const Tracer *t, const Layer *layer, SpotId id, Progress progress) {
    const Spot *spot = &t->spots[id];
    uint64_t hash = fingerprint(layer, spot, progress);
    bool can_spare = (t->surplus[layer->letter] < 0) | (t->spare_wildcards > 0);
    bool fits = (spot->letter == layer->letter) | ((spot->letter == WILDCARD) & can_spare);
    bool in_reach = layer->pool_needed[id] <= progress.pool_left;
    return fits & in_reach & !spot->taken & (*dead_end_slot(t, hash) != hash);
}

static bool play_backward(Tracer *t, int depth, SpotId id, Progress progress);

// Tries the letter at `depth` on each of `links`. Those that need few wildcards come first, and
// then those near an edge, which are the easiest to cut off.
static inline bool try_each(Tracer *t, int depth, const Links *links, Progress progress) {
    const Layer *layer = &t->layers[depth];
    uint32_t ranked[MOST_NEIGHBOURS];
    int count = 0;
    for (int i = 0; i < links->count; i++) {
        SpotId id = links->ids[i];
        const Spot *spot = &t->spots[id];
        int wildcards = layer->pool_needed[id] + (spot->letter == WILDCARD && !spot->in_pool);
        // The sort key is in the high bits, and the spot's id is in the low 16.
        ranked[count] = (uint32_t)(wildcards << 20 | spot->previous.count << 16 | id);
        count += may_play(t, layer, id, progress);
    }
    while (count) {
        int best = 0;
        for (int i = 1; i < count; i++) best = ranked[i] < ranked[best] ? i : best;
        if (play_backward(t, depth, (SpotId)ranked[best], progress)) return true;
        ranked[best] = ranked[--count];
    }
    return false;
}

// Plays the letter at `depth` on spot `id`, and tries to play all the letters before it.
static bool play_backward(Tracer *t, int depth, SpotId id, Progress progress) {
    const Layer *layer = &t->layers[depth];
    Spot *spot = &t->spots[id];
    t->path[depth] = id;
    if (depth == 0) return true;
    if ((t->request.budget -= 2 * spot->previous.count) < 0) return false;

    // A wildcard where a letter tile could serve is one less for the letters that lack a tile.
    bool wild = spot->letter == WILDCARD, spare = wild & (t->surplus[layer->letter] >= 0);
    spot->taken = true, t->surplus[layer->letter] += wild, t->spare_wildcards -= spare;
    Progress further = {progress.taken ^ spot->key, progress.pool_left - spot->in_pool};
    bool has_path = try_each(t, depth - 1, &spot->previous, further);
    spot->taken = false, t->surplus[layer->letter] -= wild, t->spare_wildcards += spare;

    uint64_t hash = fingerprint(layer, spot, progress);
    if (!has_path) *dead_end_slot(t, hash) = hash;
    return has_path;
}

// Finds a path for the word that ends at `depth`.
static bool find_path(Tracer *t, int depth) {
    const Layer *layer = &t->layers[depth];
    const Progress start = {.pool_left = t->pool_size};
    const int letter_or_wild[] = {layer->letter, WILDCARD};
    for (int k = 0; k < 2; k++) {
        SpotId id = first_reached(layer, letter_or_wild[k]);
        for (; id != NO_SPOT; id = layer->next_reached[id]) {
            t->request.budget--;
            bool may_end = t->spots[id].ends_tile && may_play(t, layer, id, start);
            if (may_end && play_backward(t, depth, id, start)) return true;
        }
    }
    return false;
}

// Visits each child of `parent` that the board may have. The layer at `depth` has been filled.
static void walk(Tracer *t, Node parent, int depth) {
    Layer *layer = &t->layers[depth];
    uint32_t letters = parent.letters;
    if (first_reached(layer, WILDCARD) == NO_SPOT) letters &= (uint32_t)layer->letters_reached;

    for (; letters && t->outcome == TRACED; letters &= letters - 1) {
        int letter = lowest_bit(letters);
        bool needs_wildcard = t->surplus[letter] <= 0;
        if (needs_wildcard && t->spare_wildcards == 0) continue;
        t->surplus[letter]--, t->spare_wildcards -= needs_wildcard;
        layer->letter = (Letter)letter;
        layer->key = scramble(++t->prefixes_seen << 16) | 1;

        Node node = t->nodes[node_child(parent, letters_before(letter))];
        bool is_word = node_word_length(node) && depth + 1 >= t->request.shortest;
        if (is_word && find_path(t, depth)) record_word(t, depth + 1);
        if (node.letters) {
            fill_next_layer(t, layer, node.letters);
            walk(t, node, depth + 1);
            clear(layer + 1);
        }
        t->surplus[letter]++, t->spare_wildcards += needs_wildcard;
        if (t->request.budget < 0 && t->outcome == TRACED) t->outcome = OVER_BUDGET;
    }
}

static void search_from(Tracer *t, const Board *board, int first_cell, int end_cell) {
    for (int cell = end_cell - 1; cell >= first_cell; cell--) {
        if (board->tiles[cell].first != HOLE) reach(t, t->layers, (SpotId)cell, 0);
    }
    t->only_start = end_cell - first_cell == 1 ? (SpotId)first_cell : NO_SPOT;
    walk(t, t->nodes[ROOT], 0);
    clear(t->layers);
}

Outcome trace_words(const Trie *trie, const Board *board, Request request, FoundWords *found) {
    int cells = board->height * board->width;
    size_t most_spots = 2 * (size_t)cells, depths = (size_t)trie->longest_word + 1;
    Tracer t = {
        .nodes = trie->nodes,
        .request = request,
        .found = found,
        .spots = calloc(most_spots, sizeof(Spot)),
        .dead_ends = calloc(1 << DEAD_END_BITS, sizeof(uint64_t)),
    };
    SpotId *next_reached = malloc(depths * most_spots * sizeof(SpotId));
    uint8_t *pool_needed = malloc(depths * most_spots);

    if (t.spots && t.dead_ends && next_reached && pool_needed) {
        memset(pool_needed, UNREACHED, depths * most_spots);
        for (size_t depth = 0; depth < depths; depth++) {
            t.layers[depth].next_reached = next_reached + depth * most_spots;
            t.layers[depth].pool_needed = pool_needed + depth * most_spots;
        }
        SpotCounts counts = lay_out_spots(board, t.spots, next_reached);
        memcpy(t.surplus, counts.with_letter, sizeof t.surplus);
        t.spare_wildcards = counts.with_letter[WILDCARD];
        // No word needs more than LONGEST_WORD, and this cap keeps every count below UNREACHED.
        t.pool_size = counts.in_pool < LONGEST_WORD ? counts.in_pool : LONGEST_WORD;
        int stride = request.from_each_tile ? 1 : cells;
        for (int cell = 0; cell < cells; cell += stride) {
            search_from(&t, board, cell, cell + stride);
        }
    } else {
        t.outcome = OUT_OF_MEMORY;
    }
    free(t.spots), free(t.dead_ends), free(next_reached), free(pool_needed);
    return t.outcome;
}
