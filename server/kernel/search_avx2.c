// The vector operations that search_lanes.h needs, for the eight lanes of AVX2.
#include "worklist.h"

#if defined(__x86_64__)
#include <immintrin.h>
#include <string.h>

#define TARGET __attribute__((target("popcnt,avx2")))
#define SEARCH search_avx2
#define LANE_BITS 3

typedef uint32_t Lanes __attribute__((vector_size(sizeof(__m256i))));

// Looks up each half of each byte, and adds up a lane's four bytes.
TARGET static inline Lanes count_bits(Lanes lanes) {
    const __m256i counts = _mm256_broadcastsi128_si256(
        _mm_setr_epi8(0, 1, 1, 2, 1, 2, 2, 3, 1, 2, 2, 3, 2, 3, 3, 4));
    Lanes low = (Lanes)_mm256_shuffle_epi8(counts, (__m256i)(lanes & 0x0f0f0f0f));
    Lanes high = (Lanes)_mm256_shuffle_epi8(counts, (__m256i)(lanes >> 4 & 0x0f0f0f0f));
    __m256i pairs = _mm256_maddubs_epi16((__m256i)(low + high), _mm256_set1_epi8(1));
    return (Lanes)_mm256_madd_epi16(pairs, _mm256_set1_epi16(1));
}

TARGET static inline unsigned nonzero(Lanes lanes) {
    return (unsigned)_mm256_movemask_ps((__m256)(lanes == 0)) ^ 0xff;
}

TARGET static inline Lanes permute(Lanes table, Lanes index) {
    return (Lanes)_mm256_permutevar8x32_epi32((__m256i)table, (__m256i)index);
}

TARGET static inline Lanes choose(Lanes index, int bit, Lanes if_clear, Lanes if_set) {
    return (Lanes)_mm256_blendv_ps((__m256)if_clear, (__m256)if_set, (__m256)(index << (31 - bit)));
}

TARGET static inline Lanes look_up(const uint32_t table[32], Lanes index) {
    Lanes parts[4];
    for (int i = 0; i < 4; i++) {
        parts[i] = permute((Lanes)_mm256_loadu_si256((const __m256i *)table + i), index);
    }
    return choose(index, 4, choose(index, 3, parts[0], parts[1]),
                  choose(index, 3, parts[2], parts[3]));
}

// For each set of lanes, this lists its members in order.
static Lanes members[256];

__attribute__((constructor)) static void list_members(void) {
    for (unsigned set = 0; set < 256; set++) {
        for (unsigned lane = 0, count = 0; lane < 8; lane++) {
            if (set >> lane & 1) members[set][count++] = lane;
        }
    }
}

TARGET static inline Lanes compress(Lanes lanes, unsigned wanted) {
    return permute(lanes, members[wanted]);
}

// Loads the nodes one by one, because gathering is slow on most processors that lack AVX-512.
TARGET static inline void fetch_nodes(const Node *nodes, Lanes index, Lanes *head,
                                      Lanes *first_child) {
    long long node[8];
    for (int lane = 0; lane < 8; lane++) memcpy(&node[lane], &nodes[index[lane]], sizeof(Node));
    __m256 one = (__m256)_mm256_setr_epi64x(node[0], node[1], node[4], node[5]);
    __m256 other = (__m256)_mm256_setr_epi64x(node[2], node[3], node[6], node[7]);
    *head = (Lanes)_mm256_shuffle_ps(one, other, _MM_SHUFFLE(2, 0, 2, 0));
    *first_child = (Lanes)_mm256_shuffle_ps(one, other, _MM_SHUFFLE(3, 1, 3, 1));
}

#include "search_lanes.h"
#endif
