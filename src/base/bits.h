// Sets as bits.
#ifndef LOSHU_BASE_BITS_H
#define LOSHU_BASE_BITS_H

#include "base/cpu.h"
#include "base/wide.h"

#include <stddef.h>
#include <stdint.h>

#define MIN(a, b) ((a) < (b) ? (a) : (b))
#define MAX(a, b) ((a) > (b) ? (a) : (b))

CPU_INLINE int bits_count(uint64_t set) {
    return __builtin_popcountll(set);
}

// The least member of a set that is not empty.
CPU_INLINE int bits_first(uint64_t set) {
    return __builtin_ctzll(set);
}

CPU_INLINE int wide_count(Wide set) {
    return bits_count((uint64_t)set) + bits_count((uint64_t)(set >> 64));
}

CPU_INLINE int wide_first(Wide set) {
    return (uint64_t)set ? bits_first((uint64_t)set) : 64 + bits_first((uint64_t)(set >> 64));
}

// The bits that a number needs.
CPU_INLINE int bits_width(uint64_t number) {
    return number ? 64 - __builtin_clzll(number) : 0;
}

// The set 0 to count - 1, for count <= 64.
CPU_INLINE uint64_t bits_below(int count) {
    return count >= 64 ? UINT64_MAX : (UINT64_C(1) << count) - 1;
}

// The member with `rank` members below it.
CPU_INLINE int bits_select(uint64_t set, int rank) {
    for (; rank > 0; rank--)
        set &= set - 1;
    return bits_first(set);
}

CPU_INLINE size_t bits_words(size_t count) {
    return (count + 63) / 64;
}

CPU_INLINE bool bits_has(const uint64_t *set, size_t member) {
    return set[member / 64] >> member % 64 & 1;
}

CPU_INLINE void bits_add(uint64_t *set, size_t member) {
    set[member / 64] |= UINT64_C(1) << member % 64;
}

CPU_INLINE void bits_remove(uint64_t *set, size_t member) {
    set[member / 64] &= ~(UINT64_C(1) << member % 64);
}

// The bits of `set` at the places in `mask`, packed together. `native` is true only within a CPU_AVX2 function.
CPU_INLINE uint64_t bits_gather(uint64_t set, uint64_t mask, bool native) {
    uint64_t packed = 0;
#if CPU_X86
    if (native) {
        __asm__("pext %2, %1, %0" : "=r"(packed) : "r"(set), "r"(mask));
        return packed;
    }
#endif
    (void)native;
    for (set &= mask; set; set &= set - 1)
        packed |= UINT64_C(1) << bits_count(mask & ((set & -set) - 1));
    return packed;
}

#endif
