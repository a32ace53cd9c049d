// The vector operations that search_lanes.h needs, for the eight lanes of AVX2.
#include "worklist.h"

#if defined(HAS_VECTOR_SEARCH)
#include <immintrin.h>
#include <string.h>

#define TARGET TARGET_AVX2
#define SEARCH search_avx2
#define LANE_BITS 3

typedef __m256i Lanes;

TARGET static inline Lanes load(const uint32_t *from) {
    return _mm256_loadu_si256((const Lanes *)from);
}
TARGET static inline void store(uint32_t *to, Lanes a) { _mm256_storeu_si256((Lanes *)to, a); }
TARGET static inline Lanes repeat(uint32_t value) { return _mm256_set1_epi32((int)value); }
TARGET static inline Lanes add(Lanes a, Lanes b) { return _mm256_add_epi32(a, b); }
TARGET static inline Lanes subtract(Lanes a, Lanes b) { return _mm256_sub_epi32(a, b); }
TARGET static inline Lanes bit_and(Lanes a, Lanes b) { return _mm256_and_si256(a, b); }
TARGET static inline Lanes bit_or(Lanes a, Lanes b) { return _mm256_or_si256(a, b); }
TARGET static inline Lanes without(Lanes a, Lanes b) { return _mm256_andnot_si256(b, a); }
TARGET static inline Lanes least(Lanes a, Lanes b) { return _mm256_min_epu32(a, b); }
TARGET static inline Lanes shift_right(Lanes a, uint8_t bits) { return _mm256_srli_epi32(a, bits); }

// Looks up each half of each byte, and adds up a lane's four bytes.
TARGET static inline Lanes count_bits(Lanes lanes) {
    const Lanes counts = _mm256_broadcastsi128_si256(
        _mm_setr_epi8(0, 1, 1, 2, 1, 2, 2, 3, 1, 2, 2, 3, 2, 3, 3, 4));
    Lanes low = _mm256_shuffle_epi8(counts, bit_and(lanes, repeat(0x0f0f0f0f)));
    Lanes high = _mm256_shuffle_epi8(counts, bit_and(shift_right(lanes, 4), repeat(0x0f0f0f0f)));
    Lanes pairs = _mm256_maddubs_epi16(add(low, high), _mm256_set1_epi8(1));
    return _mm256_madd_epi16(pairs, _mm256_set1_epi16(1));
}

TARGET static inline unsigned nonzero(Lanes lanes) {
    Lanes is_zero = _mm256_cmpeq_epi32(lanes, repeat(0));
    return (unsigned)_mm256_movemask_ps(_mm256_castsi256_ps(is_zero)) ^ 0xff;
}

TARGET static inline Lanes permute(Lanes table, Lanes index) {
    return _mm256_permutevar8x32_epi32(table, index);
}

TARGET static inline Lanes choose(Lanes index, int bit, Lanes if_clear, Lanes if_set) {
    __m256 signs = _mm256_castsi256_ps(_mm256_slli_epi32(index, 31 - bit));
    return _mm256_castps_si256(
        _mm256_blendv_ps(_mm256_castsi256_ps(if_clear), _mm256_castsi256_ps(if_set), signs));
}

TARGET static inline Lanes look_up(const uint32_t table[32], Lanes index) {
    Lanes parts[4];
    UNROLL
    for (int i = 0; i < 4; i++) parts[i] = permute(load(table + 8 * i), index);
    return choose(index, 4, choose(index, 3, parts[0], parts[1]),
                  choose(index, 3, parts[2], parts[3]));
}

// For each set of lanes, this lists its members in order. The union aligns each list.
static union {
    Lanes lanes;
    uint32_t numbers[8];
} members[256];

void search_avx2_init(void) {
    for (unsigned set = 0; set < 256; set++) {
        for (unsigned lane = 0, count = 0; lane < 8; lane++) {
            if (set >> lane & 1) members[set].numbers[count++] = lane;
        }
    }
}

TARGET static inline Lanes compress(Lanes lanes, unsigned wanted) {
    return permute(lanes, members[wanted].lanes);
}

// Loads the nodes one by one, because gathering is slow on most processors that lack AVX-512.
TARGET static inline void fetch_nodes(const Node *nodes, Lanes index, Lanes *letters, Lanes *link) {
    uint32_t indexes[8];
    store(indexes, index);
    int64_t node[8];
    UNROLL
    for (int lane = 0; lane < 8; lane++) memcpy(&node[lane], &nodes[indexes[lane]], sizeof(Node));
    __m256 one = _mm256_castsi256_ps(_mm256_setr_epi64x(node[0], node[1], node[4], node[5]));
    __m256 other = _mm256_castsi256_ps(_mm256_setr_epi64x(node[2], node[3], node[6], node[7]));
    *letters = _mm256_castps_si256(_mm256_shuffle_ps(one, other, _MM_SHUFFLE(2, 0, 2, 0)));
    *link = _mm256_castps_si256(_mm256_shuffle_ps(one, other, _MM_SHUFFLE(3, 1, 3, 1)));
}

#include "search_lanes.h"
#endif
