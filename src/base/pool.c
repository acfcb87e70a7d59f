#include "base/pool.h"

#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>

#define HUGE_PAGE ((size_t)2 << 20)

struct PoolBlock {
    _Alignas(max_align_t) PoolBlock *next;
    PoolBlock *previous;
    size_t bytes;
};

static PoolBlock *block_of(void *memory) {
    return memory ? (PoolBlock *)memory - 1 : NULL;
}

void pool_prefer_huge_pages(void *memory, size_t bytes) {
    size_t before = (uintptr_t)memory % 4096; // the whole mapping, or it would be split and could no longer be moved
    if (bytes >= 2 * HUGE_PAGE)
        madvise((char *)memory - before, before + bytes, MADV_HUGEPAGE);
}

static void *link_block(Pool *pool, PoolBlock *block, size_t bytes) {
    pool_prefer_huge_pages(block, sizeof *block + bytes);
    *block = (PoolBlock){.next = pool->blocks, .bytes = bytes};
    if (block->next)
        block->next->previous = block;
    pool->blocks = block;
    pool->used += bytes;
    return block + 1;
}

static void unlink_block(Pool *pool, const PoolBlock *block) {
    *(block->previous ? &block->previous->next : &pool->blocks) = block->next;
    if (block->next)
        block->next->previous = block->previous;
    pool->used -= block->bytes;
}

// Whether an allocation of `held` bytes may grow to `count` elements.
static bool may_hold(Pool *pool, size_t held, size_t count, size_t size) {
    size_t bytes;
    if (pool->status == STATUS_OK && (__builtin_mul_overflow(count, size, &bytes) || bytes > PTRDIFF_MAX / 4 ||
                                      bytes - held > pool->limit - pool->used))
        pool->status = STATUS_MEMORY_LIMIT;
    return pool->status == STATUS_OK;
}

void *pool_take(Pool *pool, size_t count, size_t size) {
    if (!may_hold(pool, 0, count, size))
        return NULL;
    PoolBlock *block = calloc(1, sizeof *block + count * size);
    if (block)
        return link_block(pool, block, count * size);
    pool->status = STATUS_NO_MEMORY;
    return NULL;
}

bool pool_reserve(Pool *pool, void *array, size_t count, size_t size) {
    void *memory;
    memcpy(&memory, array, sizeof memory);
    PoolBlock *old = block_of(memory);
    size_t held = old ? old->bytes : 0;
    if (old && count <= held / size)
        return true;
    if (!may_hold(pool, held, count, size))
        return false;
    // Near the limit it takes only half of what is left, so that other arrays can still grow.
    size_t spare = (pool->limit - pool->used) / 2, bytes = held + (held < spare ? held : spare);
    bytes = bytes > count * size ? bytes : count * size;
    if (old)
        unlink_block(pool, old);
    PoolBlock *grown = realloc(old, sizeof *grown + bytes);
    if (!grown) {
        if (old)
            link_block(pool, old, held);
        pool->status = STATUS_NO_MEMORY;
        return false;
    }
    memory = link_block(pool, grown, bytes);
    memcpy(array, &memory, sizeof memory);
    return true;
}

void pool_return(Pool *pool, void *memory) {
    if (memory)
        unlink_block(pool, block_of(memory));
    free(block_of(memory));
}

void pool_free(Pool *pool) {
    PoolBlock *block = pool->blocks;
    *pool = pool_new(pool->limit);
    while (block) {
        PoolBlock *next = block->next;
        free(block);
        block = next;
    }
}
