// loshu.core.tiling: the first-empty-cell count, and proofs by weighting.
#include "bind/bind.h"
#include "tiling/fill.h"
#include "tiling/weighting.h"

// Pushes the field `key` of argument 1 as an array, which must have at most so many elements.
static const int64_t *read_list(lua_State *L, const char *key, lua_Integer min, lua_Integer max, size_t most,
                                int *count) {
    size_t length;
    lua_getfield(L, 1, key);
    const int64_t *list = bind_integers(L, -1, key, min, max, &length);
    luaL_argcheck(L, length <= most, 1, "a list is too long");
    *count = (int)length;
    return list;
}

// Takes a table with the fields of a FillProblem as lists, and the search options.
static int fill_count(lua_State *L) {
    FillProblem problem = {0};
    int count;
    bind_list(L, 1, "the problem");
    lua_settop(L, 2);
    problem.width = (int)bind_integer_field(L, 1, "width", 1, FILL_MAX_SPAN, 1);
    const int64_t *list = read_list(L, "masks", 1, INT64_C(1) << FILL_MAX_SPAN, FILL_MAX_ORIENTATIONS, &count);
    for (; problem.orientation_count < count; problem.orientation_count++)
        problem.masks[problem.orientation_count] = list[problem.orientation_count];
    for (list = read_list(L, "pieces", 0, FILL_MAX_ORIENTATIONS - 1, FILL_MAX_ORIENTATIONS, &count); count-- > 0;)
        problem.pieces[count] = (int)list[count];
    for (list = read_list(L, "copies", 0, FILL_MAX_CELLS, FILL_MAX_ORIENTATIONS, &count); count-- > 0;)
        problem.copies[count] = (int)list[count];
    for (list = read_list(L, "fits", LUA_MININTEGER, LUA_MAXINTEGER, FILL_MAX_CELLS, &count); count-- > 0;)
        problem.fits[count] = list[count];
    list = read_list(L, "outside", 0, 1, FILL_MAX_CELLS, &problem.cell_count);
    for (int cell = 0; cell < problem.cell_count; cell++)
        problem.outside[cell] = list[cell];
    problem.starts = (const FillStart *)read_list(L, "starts", -1, FILL_MAX_CELLS, SIZE_MAX, &count);
    problem.start_count = count / 3;
    Search search;
    uint64_t found;
    bind_check_status(L, &search, tiling_fill_count(&problem, bind_search(L, 2, &search), &found));
    bind_push_wide(L, found);
    return 1;
}

// Takes a cover matrix, the search options and a prime power. Returns the items' weights, or nothing.
static int weighting(lua_State *L) {
    const CoverProblem *problem = luaL_checkudata(L, 1, BIND_COVER_TYPE);
    uint32_t modulus = (uint32_t)bind_integer(L, 3, "the modulus", 2, INT32_MAX), *weights;
    luaL_argcheck(L, problem->primary_count == problem->item_count, 1, "an item is secondary");
    Search search;
    Control *control = bind_search(L, 2, &search);
    bind_check_status(L, &search, tiling_weighting(problem, modulus, bind_pool(L, control->memory), control, &weights));
    lua_newtable(L);
    for (int32_t item = 0; weights && item < problem->item_count; item++) {
        lua_pushinteger(L, weights[item]);
        lua_rawseti(L, -2, item + 1);
    }
    return weights != NULL;
}

BIND_MODULE(tiling) {
    static const luaL_Reg functions[] = {{"fill_count", fill_count}, {"weighting", weighting}, {NULL, NULL}};
    luaL_newlib(L, functions);
    return 1;
}
