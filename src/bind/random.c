// The seeded generator as a Lua value.
#include "base/random.h"
#include "bind/bind.h"

#define RANDOM_TYPE "loshu.random"

static lua_Integer any_integer(lua_State *L, int index, const char *name) {
    return bind_integer(L, index, name, LUA_MININTEGER, LUA_MAXINTEGER);
}

static Random *check_random(lua_State *L) {
    Random *random = luaL_testudata(L, 1, RANDOM_TYPE);
    if (!random)
        bind_raise_wrong(L, 1, "the generator", "a loshu.random (call its methods with a colon)");
    return random;
}

static int new_random(lua_State *L) {
    uint64_t seed = (uint64_t)any_integer(L, 1, "the seed");
    *(Random *)lua_newuserdatauv(L, sizeof(Random), 0) = random_from_seed(seed);
    luaL_setmetatable(L, RANDOM_TYPE);
    return 1;
}

static int item_seed(lua_State *L) {
    uint64_t seed = (uint64_t)any_integer(L, 1, "the seed");
    lua_pushinteger(L, (lua_Integer)random_item_seed(seed, (uint64_t)any_integer(L, 2, "the index")));
    return 1;
}

static int draw_integer(lua_State *L) {
    Random *random = check_random(L);
    bool has_low = !lua_isnoneornil(L, 3);
    lua_Integer low = has_low ? any_integer(L, 2, "the lower bound") : 1;
    lua_Integer high = bind_integer(L, has_low ? 3 : 2, "the upper bound", low, LUA_MAXINTEGER);
    uint64_t span = (uint64_t)high - (uint64_t)low + 1; // 0 when it is all 2^64 integers
    uint64_t drawn = (uint64_t)low + (span ? random_below(random, span) : random_next(random));
    lua_pushinteger(L, (lua_Integer)drawn);
    return 1;
}

static int draw_number(lua_State *L) {
    lua_pushnumber(L, random_fraction(check_random(L)));
    return 1;
}

static int shuffle(lua_State *L) {
    Random *random = check_random(L);
    for (lua_Integer last = (lua_Integer)bind_list(L, 2, "the list"); last > 1; last--) {
        lua_Integer chosen = (lua_Integer)random_below(random, (uint64_t)last) + 1;
        lua_rawgeti(L, 2, last);
        lua_rawgeti(L, 2, chosen);
        lua_rawseti(L, 2, last);
        lua_rawseti(L, 2, chosen);
    }
    lua_settop(L, 2);
    return 1;
}

BIND_MODULE(random) {
    static const luaL_Reg methods[] = {{"integer", draw_integer}, {"number", draw_number}, {"shuffle", shuffle}, {0}};
    static const luaL_Reg functions[] = {{"new", new_random}, {"item_seed", item_seed}, {NULL, NULL}};
    luaL_newmetatable(L, RANDOM_TYPE);
    luaL_newlib(L, methods);
    lua_setfield(L, -2, "__index");
    luaL_newlib(L, functions);
    return 1;
}
