// The vector operations that search_lanes.h needs, for the sixteen lanes of AVX-512.
#include "worklist.h"

#if defined(__x86_64__)
#include <immintrin.h>

#define TARGET __attribute__((target("popcnt,avx512f,avx512vpopcntdq")))
#define SEARCH search_avx512
#define LANE_BITS 4

typedef uint32_t Lanes __attribute__((vector_size(sizeof(__m512i))));

TARGET static inline Lanes count_bits(Lanes lanes) {
    return (Lanes)_mm512_popcnt_epi32((__m512i)lanes);
}

TARGET static inline unsigned nonzero(Lanes lanes) {
    return _mm512_test_epi32_mask((__m512i)lanes, (__m512i)lanes);
}

TARGET static inline Lanes permute(Lanes table, Lanes index) {
    return (Lanes)_mm512_permutexvar_epi32((__m512i)index, (__m512i)table);
}

TARGET static inline Lanes look_up(const uint32_t table[32], Lanes index) {
    __m512i low = _mm512_loadu_si512(table), high = _mm512_loadu_si512(table + 16);
    return (Lanes)_mm512_permutex2var_epi32(low, (__m512i)index, high);
}

TARGET static inline Lanes compress(Lanes lanes, unsigned wanted) {
    return (Lanes)_mm512_maskz_compress_epi32((__mmask16)wanted, (__m512i)lanes);
}

// Fetching whole nodes and then separating their halves takes half as many reads as two gathers.
TARGET static inline void fetch_nodes(const Node *nodes, Lanes index, Lanes *head,
                                      Lanes *first_child) {
    const Lanes even = {0, 2, 4, 6, 8, 10, 12, 14, 16, 18, 20, 22, 24, 26, 28, 30};
    __m512i low = _mm512_i32gather_epi64(_mm512_extracti64x4_epi64((__m512i)index, 0), nodes, 8);
    __m512i high = _mm512_i32gather_epi64(_mm512_extracti64x4_epi64((__m512i)index, 1), nodes, 8);
    *head = (Lanes)_mm512_permutex2var_epi32(low, (__m512i)even, high);
    *first_child = (Lanes)_mm512_permutex2var_epi32(low, (__m512i)(even + 1), high);
}

#include "search_lanes.h"
#endif
