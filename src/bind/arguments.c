// Checks of plain arguments, with errors in the user's terms.
#include "bind/bind.h"

#include <string.h>

void bind_raise_wrong(lua_State *L, int index, const char *name, const char *expected) {
    switch (lua_type(L, index)) {
    case LUA_TNONE:
    case LUA_TNIL:
        bind_raise(L, "input", "%s must be %s, not nil", name, expected);
    case LUA_TSTRING:
        bind_raise(L, "input", "%s must be %s, not \"%.40s\"", name, expected, lua_tostring(L, index));
    case LUA_TNUMBER:
    case LUA_TBOOLEAN:
        bind_raise(L, "input", "%s must be %s, not %s", name, expected, luaL_tolstring(L, index, NULL));
    default:
        bind_raise(L, "input", "%s must be %s, not a %s", name, expected, luaL_typename(L, index));
    }
}

lua_Integer bind_integer(lua_State *L, int index, const char *name, lua_Integer min, lua_Integer max) {
    int exact = 0;
    lua_Integer value = lua_type(L, index) == LUA_TNUMBER ? lua_tointegerx(L, index, &exact) : 0;
    if (!exact)
        bind_raise_wrong(L, index, name, "an integer");
    if (value < min)
        bind_raise(L, "input", "%s must be at least %lld, not %lld", name, min, value);
    if (value > max)
        bind_raise(L, "input", "%s must be at most %lld, not %lld", name, max, value);
    return value;
}

lua_Integer bind_integer_field(lua_State *L, int table, const char *key, lua_Integer min, lua_Integer max,
                               lua_Integer absent) {
    lua_Integer value = lua_getfield(L, table, key) == LUA_TNIL ? absent : bind_integer(L, -1, key, min, max);
    lua_pop(L, 1);
    return value;
}

const char *bind_string(lua_State *L, int index, const char *name, size_t *length) {
    if (lua_type(L, index) != LUA_TSTRING)
        bind_raise_wrong(L, index, name, "text");
    return lua_tolstring(L, index, length);
}

size_t bind_list(lua_State *L, int index, const char *name) {
    if (!lua_istable(L, index))
        bind_raise_wrong(L, index, name, "a table");
    return lua_rawlen(L, index);
}

int64_t *bind_integers(lua_State *L, int index, const char *name, lua_Integer min, lua_Integer max, size_t *count) {
    index = lua_absindex(L, index);
    *count = bind_list(L, index, "the list");
    int64_t *integers = bind_scratch(L, *count, sizeof *integers);
    for (size_t i = 0; i < *count; i++) {
        lua_rawgeti(L, index, (lua_Integer)i + 1);
        integers[i] = bind_integer(L, -1, name, min, max);
        lua_pop(L, 1);
    }
    return integers;
}

void *bind_scratch(lua_State *L, size_t count, size_t size) {
    size_t bytes;
    if (__builtin_mul_overflow(count, size, &bytes) || bytes > PTRDIFF_MAX / 2)
        bind_check_status(L, NULL, STATUS_NO_MEMORY);
    return memset(lua_newuserdatauv(L, bytes, 0), 0, bytes);
}
