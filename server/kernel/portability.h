// Everything that differs between compilers. The rest of the kernel is standard C, with Intel's
// intrinsics in the vector searches. .ci/check-portability keeps it so.
//
//     RESTRICT               C99's restrict, which MSVC lacks unless it is given a flag
//     ALWAYS_INLINE          inline, however large the function is
//     UNROLL                 asks for the next loop to be unrolled in full
//     lowest_bit(bits)       the index of the lowest set bit; `bits` must not be 0
//     lowest_bit64(bits)     the same in 64 bits
//     HAS_VECTOR_SEARCH      defined on x86-64, along with the following
//     TARGET_AVX2            lets a function use AVX2, whatever the build's flags
//     TARGET_AVX512          the same for AVX-512
//     cpu_has_avx2()         whether the processor and the system can run such a function
//     cpu_has_avx512()       the same for AVX-512
#pragma once

#include <stdbool.h>
#include <stdint.h>

#if defined(_MSC_VER)
#include <intrin.h>

#define RESTRICT __restrict
#define ALWAYS_INLINE __forceinline
#define UNROLL

static inline int lowest_bit(uint32_t bits) {
    unsigned long index;
    _BitScanForward(&index, bits);
    return (int)index;
}

// This scans each half, because 32-bit Windows has no _BitScanForward64.
static inline int lowest_bit64(uint64_t bits) {
    return (uint32_t)bits ? lowest_bit((uint32_t)bits) : 32 + lowest_bit((uint32_t)(bits >> 32));
}

// ARM64EC is ARM code that also defines _M_X64. It has no AVX.
#if defined(_M_X64) && !defined(_M_ARM64EC)
#define HAS_VECTOR_SEARCH
// MSVC allows any intrinsic in any function.
#define TARGET_AVX2
#define TARGET_AVX512

enum { CPUID_EAX, CPUID_EBX, CPUID_ECX, CPUID_EDX };

static inline bool cpuid_bit(int leaf, int output, int bit) {
    int outputs[4];
    __cpuidex(outputs, 0, 0);
    if (leaf > outputs[CPUID_EAX]) return false;
    __cpuidex(outputs, leaf, 0);
    return (unsigned)outputs[output] >> bit & 1;
}

// Returns whether the system saves these groups of registers when it switches threads.
static inline bool system_saves(unsigned groups) {
    bool osxsave = cpuid_bit(1, CPUID_ECX, 27);
    return osxsave && (_xgetbv(0) & groups) == groups;
}

static inline bool cpu_has_avx2(void) {
    bool popcnt = cpuid_bit(1, CPUID_ECX, 23), avx2 = cpuid_bit(7, CPUID_EBX, 5);
    return popcnt && avx2 && system_saves(0x06);  // XMM and YMM.
}

static inline bool cpu_has_avx512(void) {
    bool avx512f = cpuid_bit(7, CPUID_EBX, 16), vpopcntdq = cpuid_bit(7, CPUID_ECX, 14);
    return cpu_has_avx2() && avx512f && vpopcntdq && system_saves(0xe0);  // The masks and ZMM.
}
#endif

#else  // GCC and clang.

#define RESTRICT restrict
#define ALWAYS_INLINE inline __attribute__((always_inline))
#define UNROLL _Pragma("GCC unroll 32")

static inline int lowest_bit(uint32_t bits) { return __builtin_ctz(bits); }

static inline int lowest_bit64(uint64_t bits) { return __builtin_ctzll(bits); }

#if defined(__x86_64__)
#define HAS_VECTOR_SEARCH
#define TARGET_AVX2 __attribute__((target("popcnt,avx2")))
#define TARGET_AVX512 __attribute__((target("popcnt,avx512f,avx512vpopcntdq")))

static inline bool cpu_has_avx2(void) {
    return __builtin_cpu_supports("popcnt") && __builtin_cpu_supports("avx2");
}

static inline bool cpu_has_avx512(void) {
    return cpu_has_avx2() && __builtin_cpu_supports("avx512f") &&
           __builtin_cpu_supports("avx512vpopcntdq");
}
#endif

#endif

// Not every x86 processor has an instruction for this. It adds the bits in pairs, fours and bytes.
static inline uint32_t bit_count(uint32_t bits) {
    bits -= bits >> 1 & 0x55555555;
    bits = (bits & 0x33333333) + (bits >> 2 & 0x33333333);
    return ((bits + (bits >> 4)) & 0x0f0f0f0f) * 0x01010101 >> 24;
}
