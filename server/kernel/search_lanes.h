// The worklist search, many steps at a time. It follows search.c, line for line where it can.
//
// Each instruction set includes this after defining TARGET, SEARCH, LANE_BITS and these:
//
//     Lanes                       a vector of 32-bit lanes
//     load(from), store(to, a)    these need no alignment
//     repeat(value)               the value in every lane
//     add, subtract, bit_and, bit_or, shift_right
//     without(a, b)               a & ~b, in each lane
//     least(a, b)                 the smaller, without signs, in each lane
//     count_bits(lanes)           the number of bits that are set, in each lane
//     nonzero(lanes)              a bit for each lane that is not 0
//     permute(table, index)       table[index % LANES], in each lane
//     look_up(table, index)       the same in a table of 32, where each index is in range
//     compress(lanes, wanted)     the wanted lanes first, and arbitrary values after them
//     fetch_nodes(nodes, index, &letters, &link)

enum {
    LANES = 1 << LANE_BITS,
    // A piece has LANE_BITS letters, so that its table is one vector.
    PIECES = (MOST_LETTERS + LANE_BITS - 1) / LANE_BITS,
    SMALL_ALPHABET = 26,
};

TARGET static inline size_t count_lanes(unsigned set) { return (size_t)_mm_popcnt_u32(set); }

TARGET static inline void store_wanted(uint32_t *to, unsigned wanted, Lanes lanes) {
    store(to, compress(lanes, wanted));
}

TARGET static inline Lanes lane_numbers(void) {
    return load((const uint32_t[MOST_LANES]){0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15});
}

// Sets every bit in the lanes that hold 1. The others must hold 0.
TARGET static inline Lanes mask_of(Lanes flags) { return subtract(repeat(0), flags); }

// Sets every bit in the first `count` lanes. Only there is the difference negative.
TARGET static inline Lanes first_lanes(size_t count) {
    return mask_of(shift_right(subtract(lane_numbers(), repeat((uint32_t)count)), 31));
}

TARGET static ALWAYS_INLINE void tabulate(Lanes table[PIECES], const Layout *layout,
                                          int alphabet_size) {
    UNROLL
    for (int piece = 0; piece < PIECES; piece++) table[piece] = repeat(0);
    UNROLL
    for (uint8_t letter = 0; letter < alphabet_size; letter++) {
        Lanes has_letter = bit_and(shift_right(lane_numbers(), letter % LANE_BITS), repeat(1));
        Lanes spots = bit_and(mask_of(has_letter), repeat(layout->with_letter[letter]));
        table[letter / LANE_BITS] = bit_or(table[letter / LANE_BITS], spots);
    }
}

TARGET static ALWAYS_INLINE Lanes spots_with(const Lanes table[PIECES], Lanes letters,
                                             int alphabet_size) {
    Lanes spots = repeat(0);
    UNROLL
    for (uint8_t piece = 0; piece * LANE_BITS < alphabet_size; piece++) {
        spots = bit_or(spots, permute(table[piece], shift_right(letters, piece * LANE_BITS)));
    }
    return spots;
}

TARGET static inline size_t append_paths(Worklist *list, size_t end, unsigned wanted, Lanes letters,
                                         Lanes link, Lanes used, Lanes untried) {
    store_wanted(list->letters + end, wanted, letters);
    store_wanted(list->link + end, wanted, link);
    store_wanted(list->used + end, wanted, used);
    store_wanted(list->untried + end, wanted, untried);
    return end + count_lanes(wanted);
}

TARGET static ALWAYS_INLINE void search(Worklist *RESTRICT list, const Layout *RESTRICT layout,
                                        const Node *nodes, int alphabet_size) {
    Lanes table[PIECES];
    tabulate(table, layout, alphabet_size);

    size_t oldest = list->oldest, end = list->end, word_count = list->word_count;
    while (oldest < end && end < WORKLIST_FULL) {
        Lanes letters = load(list->letters + oldest), link = load(list->link + oldest);
        Lanes used = load(list->used + oldest), untried = load(list->untried + oldest);
        unsigned live = (1u << LANES) - 1;
        if (end - oldest < LANES) {
            // Idle lanes hold stale data. This points them at the root, which is safe to read.
            Lanes keep = first_lanes(end - oldest);
            letters = bit_and(letters, keep), link = bit_and(link, keep);
            live = nonzero(keep);
        }
        oldest += count_lanes(live);
        Lanes here = bit_and(untried, subtract(repeat(0), untried));
        Lanes spot = count_bits(subtract(here, repeat(1)));
        untried = without(untried, here);
        end = append_paths(list, end, live & nonzero(untried), letters, link, used, untried);

        Lanes earlier_letters = bit_and(letters, look_up(layout->letters_before, spot));
        Lanes index = add(bit_and(link, repeat(INDEX_BITS)), count_bits(earlier_letters));
        fetch_nodes(nodes, index, &letters, &link);
        Lanes wanted = spots_with(table, letters, alphabet_size);
        Lanes onward = without(bit_and(wanted, look_up(layout->next, spot)), used);
        used = bit_or(used, here);
        end = append_paths(list, end, live & nonzero(onward), letters, link, used, onward);

        Lanes length = without(link, repeat(INDEX_BITS));
        Lanes ends_tile = bit_and(here, repeat(layout->tile_ends));
        unsigned spelled = live & nonzero(least(length, ends_tile));
        store_wanted(list->words + word_count, spelled, bit_or(length, index));
        word_count += count_lanes(spelled);
    }
    list->oldest = oldest, list->end = end, list->word_count = word_count;
}

// The search is compiled twice, so that a small alphabet pays nothing for letters that it lacks.
TARGET void SEARCH(Worklist *RESTRICT list, const Layout *RESTRICT layout, const Node *nodes) {
    if (layout->alphabet_size <= SMALL_ALPHABET) {
        search(list, layout, nodes, SMALL_ALPHABET);
    } else {
        search(list, layout, nodes, MOST_LETTERS);
    }
}
