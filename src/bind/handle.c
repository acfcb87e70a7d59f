// Userdata that own an engine's object.
#include "bind/bind.h"

#include <limits.h>

static void **slot_of(lua_State *L, int index, const HandleType *type) {
    void **slot = luaL_testudata(L, index, type->name);
    if (!slot)
        bind_raise_wrong(L, index, "the handle", type->name);
    return slot;
}

static int release(lua_State *L) {
    const HandleType *type = lua_touserdata(L, lua_upvalueindex(1));
    void **slot = slot_of(L, 1, type);
    if (*slot)
        type->release(*slot);
    *slot = NULL;
    return 0;
}

// The search that called a progress function may be using this very handle; the collector frees it later.
static int close_handle(lua_State *L) {
    return bind_in_progress_function(L) ? 0 : release(L);
}

static void fill_metatable(lua_State *L, const HandleType *type) {
    static const luaL_Reg closers[] = {{"close", close_handle}, {"__close", close_handle}, {"__gc", release}, {0}};
    lua_pushlightuserdata(L, (void *)type);
    luaL_setfuncs(L, closers, 1);
    if (type->methods)
        luaL_setfuncs(L, type->methods, 0);
    lua_pushvalue(L, -1);
    lua_setfield(L, -2, "__index");
}

void **bind_new_handle(lua_State *L, const HandleType *type) {
    void **slot = lua_newuserdatauv(L, sizeof *slot, 1);
    *slot = NULL;
    if (luaL_newmetatable(L, type->name))
        fill_metatable(L, type);
    lua_setmetatable(L, -2);
    return slot;
}

void *bind_resource(lua_State *L, int index, const HandleType *type) {
    void *resource = *slot_of(L, index, type);
    if (!resource)
        bind_raise(L, "input", "this %s is closed", type->name);
    return resource;
}

static void free_pool(void *pool) {
    pool_free(pool);
}

Pool *bind_pool(lua_State *L, size_t limit) {
    static const HandleType type = {"loshu.pool", free_pool, NULL};
    void **slot = bind_new_handle(L, &type);
    Pool *pool = *slot = bind_scratch(L, 1, sizeof *pool);
    *pool = pool_new(limit);
    lua_setiuservalue(L, -2, 1);
    lua_toclose(L, -1);
    return pool;
}

void bind_report_size(lua_State *L, size_t bytes) {
    size_t kilobytes = bytes / 1024;
    if (kilobytes > 0 && lua_gc(L, LUA_GCISRUNNING) == 1)
        lua_gc(L, LUA_GCSTEP, kilobytes < INT_MAX ? (int)kilobytes : INT_MAX);
}
