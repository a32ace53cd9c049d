// The vector operations that search_lanes.h needs, for the sixteen lanes of AVX-512.
#include "worklist.h"

#if defined(HAS_VECTOR_SEARCH)
#include <immintrin.h>

#define TARGET TARGET_AVX512
#define SEARCH search_avx512
#define LANE_BITS 4

typedef __m512i Lanes;

TARGET static inline Lanes load(const uint32_t *from) {
    return _mm512_loadu_si512((const Lanes *)from);
}
TARGET static inline void store(uint32_t *to, Lanes a) { _mm512_storeu_si512((Lanes *)to, a); }
TARGET static inline Lanes repeat(uint32_t value) { return _mm512_set1_epi32((int)value); }
TARGET static inline Lanes add(Lanes a, Lanes b) { return _mm512_add_epi32(a, b); }
TARGET static inline Lanes subtract(Lanes a, Lanes b) { return _mm512_sub_epi32(a, b); }
TARGET static inline Lanes bit_and(Lanes a, Lanes b) { return _mm512_and_si512(a, b); }
TARGET static inline Lanes bit_or(Lanes a, Lanes b) { return _mm512_or_si512(a, b); }
TARGET static inline Lanes without(Lanes a, Lanes b) { return _mm512_andnot_si512(b, a); }
TARGET static inline Lanes least(Lanes a, Lanes b) { return _mm512_min_epu32(a, b); }
TARGET static inline Lanes shift_right(Lanes a, uint8_t bits) { return _mm512_srli_epi32(a, bits); }

TARGET static inline Lanes count_bits(Lanes lanes) {
    return _mm512_popcnt_epi32(lanes);
}

TARGET static inline unsigned nonzero(Lanes lanes) {
    return _mm512_test_epi32_mask(lanes, lanes);
}

TARGET static inline Lanes permute(Lanes table, Lanes index) {
    return _mm512_permutexvar_epi32(index, table);
}

TARGET static inline Lanes look_up(const uint32_t table[32], Lanes index) {
    return _mm512_permutex2var_epi32(load(table), index, load(table + 16));
}

TARGET static inline Lanes compress(Lanes lanes, unsigned wanted) {
    return _mm512_maskz_compress_epi32((__mmask16)wanted, lanes);
}

// Fetching whole nodes and then separating their halves takes half as many reads as two gathers.
TARGET static inline void fetch_nodes(const Node *nodes, Lanes index, Lanes *letters, Lanes *link) {
    const Lanes even = _mm512_setr_epi32(0, 2, 4, 6, 8, 10, 12, 14, 16, 18, 20, 22, 24, 26, 28, 30);
    Lanes low = _mm512_i32gather_epi64(_mm512_extracti64x4_epi64(index, 0), nodes, 8);
    Lanes high = _mm512_i32gather_epi64(_mm512_extracti64x4_epi64(index, 1), nodes, 8);
    *letters = _mm512_permutex2var_epi32(low, even, high);
    *link = _mm512_permutex2var_epi32(low, add(even, repeat(1)), high);
}

#include "search_lanes.h"
#endif
