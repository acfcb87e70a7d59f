// loshu.core.faults, which only `make fuzz` links in: makes one of the engines' allocations fail.
#include "bind/bind.h"

static atomic_long countdown;

static bool fails(void) {
    return atomic_fetch_sub(&countdown, 1) == 1;
}

// NOLINTBEGIN(bugprone-reserved-identifier): the linker's --wrap fixes these names
void *__real_malloc(size_t bytes), *__real_calloc(size_t count, size_t size), *__real_realloc(void *old, size_t bytes);

void *__wrap_malloc(size_t bytes) {
    return fails() ? NULL : __real_malloc(bytes);
}

void *__wrap_calloc(size_t count, size_t size) {
    return fails() ? NULL : __real_calloc(count, size);
}

void *__wrap_realloc(void *old, size_t bytes) {
    return fails() ? NULL : __real_realloc(old, bytes);
}
// NOLINTEND(bugprone-reserved-identifier)

// Makes the allocation of this number fail, or with 0 none. Returns whether the one asked for last did.
static int fail_at(lua_State *L) {
    lua_pushboolean(L, atomic_exchange(&countdown, luaL_checkinteger(L, 1)) <= 0);
    return 1;
}

BIND_MODULE(faults) {
    lua_pushcfunction(L, fail_at);
    return 1;
}
