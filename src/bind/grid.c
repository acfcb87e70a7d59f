// The Grid userdata. lua/loshu/grid.lua adds the methods that need no speed.
#include "bind/bind.h"

#include <stdio.h>
#include <string.h>

#define GRID_TYPE "loshu.grid"

static size_t cell_bytes(const Grid *grid) {
    return (size_t)(grid->rows * grid->cols) * sizeof *grid->cells;
}

Grid *bind_grid(lua_State *L, int index) {
    Grid *grid = luaL_testudata(L, index, GRID_TYPE);
    if (!grid)
        bind_raise_wrong(L, index, "the grid", "a Grid (call its methods with a colon)");
    return grid;
}

Grid *bind_new_grid(lua_State *L, int64_t rows, int64_t cols) {
    if (cols > 0 && rows > GRID_MAX_CELLS / cols)
        bind_raise(L, "limit", "a grid of %lldx%lld is past the limit of %d cells", (long long)rows, (long long)cols,
                   GRID_MAX_CELLS);
    Grid *grid = lua_newuserdatauv(L, sizeof(Grid) + (size_t)(rows * cols) * sizeof(int64_t), 0);
    pool_prefer_huge_pages(grid->cells, (size_t)(rows * cols) * sizeof(int64_t));
    grid->rows = rows;
    grid->cols = cols;
    luaL_setmetatable(L, GRID_TYPE);
    return grid;
}

static int64_t cell_value(lua_State *L, int index, lua_Integer row, lua_Integer col) {
    if (lua_isboolean(L, index) && !lua_toboolean(L, index))
        return GRID_BLANK;
    int exact = 0;
    lua_Integer value = lua_type(L, index) == LUA_TNUMBER ? lua_tointegerx(L, index, &exact) : 0;
    if (exact && value != GRID_BLANK)
        return value;
    char name[64];
    snprintf(name, sizeof name, "cell (%lld,%lld)", row, col);
    bind_raise_wrong(L, index, name, exact ? "above -2^63" : "an integer, or false for a blank");
}

static void push_cell(lua_State *L, int64_t cell) {
    if (cell == GRID_BLANK)
        lua_pushboolean(L, false);
    else
        lua_pushinteger(L, cell);
}

static int grid_new(lua_State *L) {
    lua_Integer rows = bind_integer(L, 1, "rows", 1, LUA_MAXINTEGER);
    lua_Integer cols = bind_integer(L, 2, "cols", 1, LUA_MAXINTEGER);
    bool has_function = lua_isfunction(L, 3);
    int64_t constant = has_function || lua_isnoneornil(L, 3) ? GRID_BLANK : cell_value(L, 3, 1, 1);
    int64_t *cell = bind_new_grid(L, rows, cols)->cells;
    for (lua_Integer row = 1; row <= rows; row++)
        for (lua_Integer col = 1; col <= cols; col++, cell++) {
            *cell = constant;
            if (!has_function)
                continue;
            lua_pushvalue(L, 3);
            lua_pushinteger(L, row);
            lua_pushinteger(L, col);
            lua_call(L, 2, 1);
            if (!lua_isnil(L, -1))
                *cell = cell_value(L, -1, row, col);
            lua_pop(L, 1);
        }
    return 1;
}

// Takes the size, and a table of the cells in reading order, in which nil is a blank.
static int grid_from_cells(lua_State *L) {
    bind_list(L, 3, "the cells");
    Grid *grid =
        bind_new_grid(L, bind_integer(L, 1, "rows", 1, LUA_MAXINTEGER), bind_integer(L, 2, "cols", 1, LUA_MAXINTEGER));
    for (int64_t cell = 0; cell < grid->rows * grid->cols; cell++, lua_pop(L, 1))
        grid->cells[cell] = lua_rawgeti(L, 3, cell + 1) == LUA_TNUMBER ? lua_tointeger(L, -1) : GRID_BLANK;
    return 1;
}

static int grid_get(lua_State *L) {
    const Grid *grid = bind_grid(L, 1);
    lua_Integer row = bind_integer(L, 2, "the row", 1, grid->rows);
    lua_Integer col = bind_integer(L, 3, "the column", 1, grid->cols);
    push_cell(L, grid->cells[(row - 1) * grid->cols + col - 1]);
    return 1;
}

static int grid_set(lua_State *L) {
    Grid *grid = bind_grid(L, 1);
    lua_Integer row = bind_integer(L, 2, "the row", 1, grid->rows);
    lua_Integer col = bind_integer(L, 3, "the column", 1, grid->cols);
    grid->cells[(row - 1) * grid->cols + col - 1] = cell_value(L, 4, row, col);
    lua_settop(L, 1);
    return 1;
}

static int grid_totable(lua_State *L) {
    const Grid *grid = bind_grid(L, 1);
    lua_createtable(L, (int)grid->rows, 0);
    for (int64_t row = 0; row < grid->rows; row++) {
        lua_createtable(L, (int)grid->cols, 0);
        for (int64_t col = 0; col < grid->cols; col++) {
            push_cell(L, grid->cells[row * grid->cols + col]);
            lua_rawseti(L, -2, col + 1);
        }
        lua_rawseti(L, -2, row + 1);
    }
    return 1;
}

static int grid_mapped(lua_State *L) {
    const Grid *grid = bind_grid(L, 1);
    bool transpose = lua_toboolean(L, 2), flip_rows = lua_toboolean(L, 3), flip_cols = lua_toboolean(L, 4);
    Grid *mapped = transpose ? bind_new_grid(L, grid->cols, grid->rows) : bind_new_grid(L, grid->rows, grid->cols);
    grid_map(grid, mapped, transpose, flip_rows, flip_cols);
    return 1;
}

static int grid_eq(lua_State *L) {
    const Grid *a = luaL_testudata(L, 1, GRID_TYPE), *b = luaL_testudata(L, 2, GRID_TYPE);
    lua_pushboolean(L,
                    a && b && a->rows == b->rows && a->cols == b->cols && !memcmp(a->cells, b->cells, cell_bytes(a)));
    return 1;
}

// Takes two grids of one size, and returns whether the first comes earlier, read row by row.
static int grid_precedes(lua_State *L) {
    const Grid *a = bind_grid(L, 1), *b = bind_grid(L, 2);
    luaL_argcheck(L, cell_bytes(a) == cell_bytes(b), 2, "the sizes differ");
    int64_t cell = 0;
    while (cell < a->rows * a->cols - 1 && a->cells[cell] == b->cells[cell])
        cell++;
    lua_pushboolean(L, a->cells[cell] < b->cells[cell]);
    return 1;
}

// Takes a list of grids of one width, and returns them one above another.
static int grid_stack(lua_State *L) {
    lua_Integer count = (lua_Integer)bind_list(L, 1, "the grids"), rows = 0, cols = 0;
    for (lua_Integer i = 1; i <= count; i++, lua_pop(L, 1)) {
        lua_rawgeti(L, 1, i);
        const Grid *part = bind_grid(L, -1);
        luaL_argcheck(L, i == 1 || part->cols == cols, 1, "the widths differ");
        rows += part->rows, cols = part->cols;
    }
    int64_t *cells = bind_new_grid(L, rows, cols)->cells;
    for (lua_Integer i = 1; i <= count; i++, lua_pop(L, 1)) {
        lua_rawgeti(L, 1, i);
        const Grid *part = bind_grid(L, -1);
        cells = mempcpy(cells, part->cells, cell_bytes(part));
    }
    return 1;
}

static int grid_index(lua_State *L) {
    lua_pushvalue(L, 2);
    if (lua_rawget(L, lua_upvalueindex(1)) != LUA_TNIL)
        return 1;
    const Grid *grid = bind_grid(L, 1);
    if (lua_type(L, 2) == LUA_TNUMBER)
        bind_raise(L, "input", "a Grid is read with grid:get(row, col), or turned into tables with grid:totable()");
    const char *key = lua_type(L, 2) == LUA_TSTRING ? lua_tostring(L, 2) : "";
    if (strcmp(key, "rows") == 0)
        lua_pushinteger(L, grid->rows);
    else if (strcmp(key, "cols") == 0)
        lua_pushinteger(L, grid->cols);
    return 1;
}

BIND_MODULE(grid) {
    static const luaL_Reg functions[] = {{"new", grid_new},       {"from_cells", grid_from_cells},
                                         {"mapped", grid_mapped}, {"precedes", grid_precedes},
                                         {"stack", grid_stack},   {0}};
    static const luaL_Reg methods[] = {{"get", grid_get}, {"set", grid_set}, {"totable", grid_totable}, {0}};
    luaL_newlib(L, functions);
    luaL_newmetatable(L, GRID_TYPE);
    lua_pushcfunction(L, grid_eq);
    lua_setfield(L, -2, "__eq");
    luaL_newlib(L, methods);
    lua_pushvalue(L, -1);
    lua_setfield(L, -4, "methods");
    lua_pushcclosure(L, grid_index, 1);
    lua_setfield(L, -2, "__index");
    lua_setfield(L, -2, "metatable");
    return 1;
}
