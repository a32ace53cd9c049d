// The worklist search, many steps at a time. It follows search.c, line for line where it can.
//
// Each instruction set includes this after defining TARGET, SEARCH, LANE_BITS and these:
//
//     Lanes                       a vector of 32-bit lanes; operators such as & work on each
//     count_bits(lanes)           the number of bits that are set, in each lane
//     nonzero(lanes)              a bit for each lane that is not 0
//     permute(table, index)       table[index % LANES], in each lane
//     look_up(table, index)       the same in a table of 32, where each index is in range
//     compress(lanes, wanted)     the wanted lanes first, and arbitrary values after them
//     fetch_nodes(nodes, index, &head, &first_child)
#include <string.h>

enum { LANES = 1 << LANE_BITS, PIECES = (ALPHABET + LANE_BITS - 1) / LANE_BITS };

TARGET static inline Lanes load(const uint32_t *from) {
    Lanes lanes;
    memcpy(&lanes, from, sizeof lanes);
    return lanes;
}

TARGET static inline void store_wanted(uint32_t *to, unsigned wanted, Lanes lanes) {
    lanes = compress(lanes, wanted);
    memcpy(to, &lanes, sizeof lanes);
}

TARGET static inline Lanes lane_numbers(void) {
    return load((const uint32_t[MOST_LANES]){0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15});
}

TARGET static inline void tabulate(Lanes table[PIECES], const Layout *layout) {
    memset(table, 0, PIECES * sizeof(Lanes));
#pragma GCC unroll 26
    for (int letter = 0; letter < ALPHABET; letter++) {
        Lanes has_letter = -(lane_numbers() >> letter % LANE_BITS & 1);
        table[letter / LANE_BITS] |= has_letter & layout->with_letter[letter];
    }
}

TARGET static inline Lanes spots_with(const Lanes table[PIECES], Lanes letters) {
    Lanes spots = {0};
    for (int piece = 0; piece < PIECES; piece++) {
        spots |= permute(table[piece], letters >> piece * LANE_BITS);
    }
    return spots;
}

TARGET static inline size_t append_paths(Worklist *list, size_t end, unsigned wanted, Lanes head,
                                         Lanes first_child, Lanes used, Lanes untried) {
    store_wanted(list->head + end, wanted, head);
    store_wanted(list->first_child + end, wanted, first_child);
    store_wanted(list->used + end, wanted, used);
    store_wanted(list->untried + end, wanted, untried);
    return end + (size_t)__builtin_popcount(wanted);
}

TARGET void SEARCH(Worklist *restrict list, const Layout *restrict layout, const Node *nodes) {
    Lanes table[PIECES];
    tabulate(table, layout);

    size_t oldest = list->oldest, end = list->end, word_count = list->word_count;
    while (oldest < end && end < WORKLIST_FULL) {
        Lanes head = load(list->head + oldest), first_child = load(list->first_child + oldest);
        Lanes used = load(list->used + oldest), untried = load(list->untried + oldest);
        unsigned live = (1u << LANES) - 1;
        if (end - oldest < LANES) {
            // Idle lanes hold stale data. This points them at the root, which is safe to read.
            Lanes keep = (Lanes)(lane_numbers() < (uint32_t)(end - oldest));
            head &= keep, first_child &= keep, live = nonzero(keep);
        }
        oldest += (size_t)__builtin_popcount(live);
        Lanes here = untried & -untried;
        Lanes spot = count_bits(here - 1);
        untried ^= here;
        end = append_paths(list, end, live & nonzero(untried), head, first_child, used, untried);

        Lanes index = first_child + count_bits(head & look_up(layout->letters_before, spot));
        fetch_nodes(nodes, index, &head, &first_child);
        Lanes onward = spots_with(table, head) & look_up(layout->next, spot) & ~used;
        used |= here;
        end = append_paths(list, end, live & nonzero(onward), head, first_child, used, onward);

        Lanes length = head & ~(uint32_t)LETTER_BITS;
        unsigned spelled = live & nonzero(length) & nonzero(here & layout->tile_ends);
        store_wanted(list->words + word_count, spelled, length | index);
        word_count += (size_t)__builtin_popcount(spelled);
    }
    list->oldest = oldest, list->end = end, list->word_count = word_count;
}
