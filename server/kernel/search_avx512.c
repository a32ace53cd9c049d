// The worklist search, sixteen steps at a time. It follows search.c, line for line where it can.
#include "worklist.h"

#if defined(__x86_64__)
#include <immintrin.h>

#define AVX512 __attribute__((target("popcnt,bmi,bmi2,avx512f,avx512vpopcntdq")))

// Operators such as & and + work on each lane.
typedef uint32_t Lanes __attribute__((vector_size(LANES * sizeof(uint32_t))));
typedef __mmask16 LaneMask;

// A table of 32 entries fits in two registers, and one instruction looks up every lane.
typedef struct {
    Lanes low, high;
} Table;

enum { PIECE = 5, PIECES = (ALPHABET + PIECE - 1) / PIECE };

AVX512 static inline Lanes load(const uint32_t *from) { return (Lanes)_mm512_loadu_si512(from); }

AVX512 static inline Lanes count_bits(Lanes lanes) {
    return (Lanes)_mm512_popcnt_epi32((__m512i)lanes);
}

// Those of the lanes `among` in which `one` and `other` share a bit.
AVX512 static inline LaneMask overlap(LaneMask among, Lanes one, Lanes other) {
    return _mm512_mask_test_epi32_mask(among, (__m512i)one, (__m512i)other);
}

// Only the low five bits of an index count.
AVX512 static inline Lanes look_up(Table table, Lanes index) {
    return (Lanes)_mm512_permutex2var_epi32((__m512i)table.low, (__m512i)index,
                                            (__m512i)table.high);
}

// Writes the wanted lanes side by side, and rubbish after them.
AVX512 static inline void store_wanted(uint32_t *to, LaneMask wanted, Lanes lanes) {
    _mm512_storeu_si512(to, _mm512_maskz_compress_epi32(wanted, (__m512i)lanes));
}

// Fetching whole nodes and then parting their halves takes half as many reads as two gathers.
AVX512 static inline void fetch_nodes(const Node *nodes, Lanes index, Lanes *head,
                                      Lanes *first_child) {
    const Lanes even = {0, 2, 4, 6, 8, 10, 12, 14, 16, 18, 20, 22, 24, 26, 28, 30};
    __m256i low = _mm512_castsi512_si256((__m512i)index);
    __m256i high = _mm512_extracti64x4_epi64((__m512i)index, 1);
    Table halves = {(Lanes)_mm512_i32gather_epi64(low, nodes, sizeof(Node)),
                    (Lanes)_mm512_i32gather_epi64(high, nodes, sizeof(Node))};
    *head = look_up(halves, even);
    *first_child = look_up(halves, even + 1);
}

AVX512 static inline void tabulate(Table table[PIECES], const Layout *layout) {
    const Lanes sets = {0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15};
    for (int piece = 0; piece < PIECES; piece++) {
        table[piece] = (Table){0};
        for (int bit = 0; bit < PIECE && piece * PIECE + bit < ALPHABET; bit++) {
            Spots spots = layout->with_letter[piece * PIECE + bit];
            table[piece].low |= -(sets >> bit & 1) & spots;
            table[piece].high |= -((sets + LANES) >> bit & 1) & spots;
        }
    }
}

AVX512 static inline Lanes spots_with(const Table table[PIECES], Lanes letters) {
    Lanes spots = {0};
    for (int piece = 0; piece < PIECES; piece++) {
        spots |= look_up(table[piece], letters >> piece * PIECE);
    }
    return spots;
}

AVX512 static inline size_t append_paths(Worklist *list, size_t end, LaneMask live, Lanes head,
                                         Lanes first_child, Lanes used, Lanes untried) {
    LaneMask wanted = overlap(live, untried, untried);
    store_wanted(list->head + end, wanted, head);
    store_wanted(list->first_child + end, wanted, first_child);
    store_wanted(list->used + end, wanted, used);
    store_wanted(list->untried + end, wanted, untried);
    return end + (size_t)__builtin_popcount(wanted);
}

AVX512 void search_avx512(Worklist *restrict list, const Layout *restrict layout,
                          const Node *nodes) {
    Table table[PIECES];
    tabulate(table, layout);
    const Table next = {load(layout->next), load(layout->next + LANES)};
    const Table before = {load(layout->letters_before), load(layout->letters_before + LANES)};
    const Lanes tile_ends = (Lanes){0} + layout->tile_ends;

    size_t oldest = list->oldest, end = list->end, word_count = list->word_count;
    while (oldest < end && end < WORKLIST_FULL) {
        size_t count = end - oldest < LANES ? end - oldest : LANES;
        LaneMask live = (LaneMask)((1u << count) - 1);
        Lanes head = load(list->head + oldest), first_child = load(list->first_child + oldest);
        Lanes used = load(list->used + oldest), untried = load(list->untried + oldest);
        oldest += count;
        Lanes here = untried & -untried;
        Lanes spot = count_bits(here - 1);
        end = append_paths(list, end, live, head, first_child, used, untried ^ here);

        Lanes index = first_child + count_bits(head & look_up(before, spot));
        index = (Lanes)_mm512_maskz_mov_epi32(live, (__m512i)index);  // Idle lanes read the root.
        fetch_nodes(nodes, index, &head, &first_child);
        Lanes onward = spots_with(table, head) & look_up(next, spot) & ~used;
        end = append_paths(list, end, live, head, first_child, used | here, onward);

        Lanes length = head & ~(uint32_t)LETTER_BITS;
        LaneMask spelled = overlap(overlap(live, here, tile_ends), length, length);
        store_wanted(list->words + word_count, spelled, length | index);
        word_count += (size_t)__builtin_popcount(spelled);
    }
    list->oldest = oldest, list->end = end, list->word_count = word_count;
}
#endif
