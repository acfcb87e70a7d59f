// Allocations that are freed together and count against one limit. A failure is sticky, so that an engine can take
// all that it needs and then look at `status` once.
#ifndef LOSHU_BASE_POOL_H
#define LOSHU_BASE_POOL_H

#include "base/control.h"

typedef struct PoolBlock PoolBlock;

typedef struct {
    size_t limit, used;
    Status status;
    PoolBlock *blocks;
} Pool;

static inline Pool pool_new(size_t limit) {
    return (Pool){.limit = limit};
}

// Zeroed memory for `count` elements, aligned as by malloc, or NULL.
void *pool_take(Pool *pool, size_t count, size_t size);

// Makes room for `count` elements in the array whose pointer is at `array` (NULL at first), at least doubling it when
// it must grow. New memory is not zeroed. On failure the array stays as it was.
bool pool_reserve(Pool *pool, void *array, size_t count, size_t size);

// Asks the system to back a large block with huge pages, which makes scattered access to it much cheaper.
void pool_prefer_huge_pages(void *memory, size_t bytes);

// Frees one allocation early; NULL is allowed.
void pool_return(Pool *pool, void *memory);

// Frees everything. The pool may itself lie in one of its allocations.
void pool_free(Pool *pool);

#endif
