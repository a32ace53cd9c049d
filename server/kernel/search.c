// The worklist search, one step at a time.
#include "worklist.h"

// The spots that hold any of a set of letters are looked up in pieces of this many letters.
enum { PIECE = 8, PIECES = MOST_LETTERS / PIECE, PIECE_SETS = 1 << PIECE };

static void tabulate(Spots table[PIECES][PIECE_SETS], const Layout *layout) {
    for (int piece = 0; piece < PIECES; piece++) {
        table[piece][0] = 0;
        UNROLL
        for (int bit = 0; bit < PIECE; bit++) {
            Spots spots = layout->with_letter[piece * PIECE + bit];
            for (int set = 0; set < 1 << bit; set++) {
                table[piece][(1 << bit) + set] = table[piece][set] | spots;
            }
        }
    }
}

static Spots spots_with(Spots table[PIECES][PIECE_SETS], uint32_t letters) {
    Spots spots = 0;
    UNROLL
    for (int piece = 0; piece < PIECES; piece++) {
        spots |= table[piece][(letters >> piece * PIECE) % PIECE_SETS];
    }
    return spots;
}

static size_t append_path(Worklist *list, size_t end, Node node, Spots used, Spots untried) {
    list->letters[end] = node.letters;
    list->link[end] = node.link;
    list->used[end] = used;
    list->untried[end] = untried;
    return end + (untried != 0);
}

void search_portable(Worklist *RESTRICT list, const Layout *RESTRICT layout, const Node *nodes) {
    Spots table[PIECES][PIECE_SETS];
    tabulate(table, layout);

    size_t oldest = list->oldest, end = list->end, word_count = list->word_count;
    for (; oldest < end && end < WORKLIST_FULL; oldest++) {
        Node node = {list->letters[oldest], list->link[oldest]};
        Spots used = list->used[oldest], untried = list->untried[oldest];
        int spot = lowest_bit(untried);
        Spots here = untried & (0 - untried);
        end = append_path(list, end, node, used, untried ^ here);

        uint32_t index = node_child(node, layout->letters_before[spot]);
        Node child = nodes[index];
        Spots onward = spots_with(table, child.letters) & layout->next[spot] & ~used;
        end = append_path(list, end, child, used | here, onward);

        list->words[word_count] = (child.link & ~(uint32_t)INDEX_BITS) | index;
        word_count += (node_word_length(child) != 0) & ((here & layout->tile_ends) != 0);
    }
    list->oldest = oldest, list->end = end, list->word_count = word_count;
}
