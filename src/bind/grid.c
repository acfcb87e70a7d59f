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

static int widest_cell(const Grid *grid) {
    int64_t least = 0, most = 0;
    for (int64_t i = 0; i < grid->rows * grid->cols; i++) {
        int64_t cell = grid->cells[i];
        least = cell < least && cell != GRID_BLANK ? cell : least;
        most = cell > most ? cell : most;
    }
    char text[GRID_CELL_TEXT];
    int negative = grid_cell_text(least, text), positive = grid_cell_text(most, text);
    return negative > positive ? negative : positive;
}

// Takes the grid, the text between cells and between rows, and whether to align the columns.
static int grid_format(lua_State *L) {
    const Grid *grid = bind_grid(L, 1);
    const char *between_cells = bind_string(L, 2, "the separator", NULL);
    const char *between_rows = bind_string(L, 3, "the separator", NULL);
    int width = lua_toboolean(L, 4) ? widest_cell(grid) : 0;
    luaL_Buffer buffer;
    luaL_buffinit(L, &buffer);
    for (int64_t i = 0; i < grid->rows * grid->cols; i++) {
        if (i > 0)
            luaL_addstring(&buffer, i % grid->cols ? between_cells : between_rows);
        char text[GRID_CELL_TEXT];
        int length = grid_cell_text(grid->cells[i], text);
        for (int padding = length; padding < width; padding++)
            luaL_addchar(&buffer, ' ');
        luaL_addlstring(&buffer, text, (size_t)length);
    }
    luaL_pushresult(&buffer);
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
    static const luaL_Reg functions[] = {{"new", grid_new}, {"mapped", grid_mapped}, {"format", grid_format}, {0}};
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
