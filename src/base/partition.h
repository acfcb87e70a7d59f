// Union-find over 0 to count - 1, as an array of parents. A class's root is its least member.
#ifndef LOSHU_BASE_PARTITION_H
#define LOSHU_BASE_PARTITION_H

#include "base/pool.h"

// Returns NULL if the pool fails.
static inline int32_t *partition_new(Pool *pool, int32_t count) {
    int32_t *parents = pool_take(pool, count, sizeof *parents);
    for (int32_t member = 0; parents && member < count; member++)
        parents[member] = member;
    return parents;
}

static inline int32_t partition_find(int32_t *parents, int32_t member) {
    for (; parents[member] != member; member = parents[member])
        parents[member] = parents[parents[member]];
    return member;
}

static inline void partition_join(int32_t *parents, int32_t a, int32_t b) {
    a = partition_find(parents, a);
    b = partition_find(parents, b);
    parents[a < b ? b : a] = a < b ? a : b;
}

#endif
