// The worklist search, one step at a time.
#include "worklist.h"

// The spots that hold any of a set of letters are looked up in pieces of this many letters.
enum { PIECE = 9, PIECES = (ALPHABET + PIECE - 1) / PIECE, PIECE_SETS = 1 << PIECE };

static void tabulate(Spots table[PIECES][PIECE_SETS], const Layout *layout) {
    for (int piece = 0; piece < PIECES; piece++) {
        table[piece][0] = 0;
#pragma GCC unroll 9
        for (int bit = 0; bit < PIECE; bit++) {
            int letter = piece * PIECE + bit;
            Spots spots = letter < ALPHABET ? layout->with_letter[letter] : 0;
            for (int set = 0; set < 1 << bit; set++) {
                table[piece][(1 << bit) + set] = table[piece][set] | spots;
            }
        }
    }
}

static Spots spots_with(Spots table[PIECES][PIECE_SETS], uint32_t letters) {
    Spots spots = 0;
    for (int piece = 0; piece < PIECES; piece++) {
        spots |= table[piece][(letters >> piece * PIECE) % PIECE_SETS];
    }
    return spots;
}

static size_t append_path(Worklist *list, size_t end, Node node, Spots used, Spots untried) {
    list->head[end] = node.head;
    list->first_child[end] = node.first_child;
    list->used[end] = used;
    list->untried[end] = untried;
    return end + (untried != 0);
}

void search_portable(Worklist *restrict list, const Layout *restrict layout, const Node *nodes) {
    Spots table[PIECES][PIECE_SETS];
    tabulate(table, layout);

    size_t oldest = list->oldest, end = list->end, word_count = list->word_count;
    for (; oldest < end && end < WORKLIST_FULL; oldest++) {
        Node node = {list->head[oldest], list->first_child[oldest]};
        Spots used = list->used[oldest], untried = list->untried[oldest];
        int spot = __builtin_ctz(untried);
        Spots here = untried & -untried;
        end = append_path(list, end, node, used, untried ^ here);

        uint32_t index = node_child(node, layout->letters_before[spot]);
        Node child = nodes[index];
        Spots onward = spots_with(table, child.head) & layout->next[spot] & ~used;
        end = append_path(list, end, child, used | here, onward);

        list->words[word_count] = (child.head & ~(uint32_t)LETTER_BITS) | index;
        word_count += (node_word_length(child) != 0) & ((here & layout->tile_ends) != 0);
    }
    list->oldest = oldest, list->end = end, list->word_count = word_count;
}
