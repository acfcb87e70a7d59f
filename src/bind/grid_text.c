// loshu.core.grid_text: grids to and from text, in bulk.
#include "base/bits.h"
#include "base/decimal.h"
#include "bind/bind.h"

#include <string.h>

static int width_of(int64_t cell) {
    char text[DECIMAL_ROOM];
    return (int)(decimal_write(text, cell) - text);
}

static int widest_cell(const Grid *grid) {
    int64_t least = 0, most = 0;
    for (int64_t i = 0; i < grid->rows * grid->cols; i++) {
        least = grid->cells[i] != GRID_BLANK ? MIN(least, grid->cells[i]) : least;
        most = MAX(most, grid->cells[i]);
    }
    return MAX(width_of(least), width_of(most));
}

static char *write_aligned_row(char *text, const int64_t *cells, int64_t count, char separator, int width) {
    for (int64_t i = 0; i < count; i++) {
        int padding = MAX(0, width - width_of(cells[i]));
        text = decimal_write((char *)memset(text, ' ', padding) + padding, cells[i]);
        *text++ = separator;
    }
    return text;
}

// Takes the grid, the character between cells, the text between rows, the width of a cell (true for that of the
// widest), and text for the end.
static int format(lua_State *L) {
    const Grid *grid = bind_grid(L, 1);
    size_t between_length, end_length;
    char separator = *luaL_checkstring(L, 2);
    const char *between = luaL_checklstring(L, 3, &between_length), *end = luaL_optlstring(L, 5, "", &end_length);
    int width = lua_isinteger(L, 4)   ? (int)bind_integer(L, 4, "the width", 0, 20)
                : lua_toboolean(L, 4) ? widest_cell(grid)
                                      : 0;
    size_t row_room = grid->cols * 21 + DECIMAL_ROOM + between_length;
    luaL_Buffer buffer;
    luaL_buffinitsize(L, &buffer, MIN(grid->rows * row_room, 1 << 20));
    for (int64_t row = 0; row < grid->rows; row++) {
        bind_check_interrupt(L, row);
        const int64_t *cells = grid->cells + row * grid->cols;
        char *start = luaL_prepbuffsize(&buffer, row_room);
        char *stop = width ? write_aligned_row(start, cells, grid->cols, separator, width)
                           : decimal_write_row(start, cells, grid->cols, separator);
        luaL_addsize(&buffer, stop - 1 - start);
        luaL_addlstring(&buffer, row + 1 < grid->rows ? between : end,
                        row + 1 < grid->rows ? between_length : end_length);
    }
    luaL_pushresult(&buffer);
    return 1;
}

// The cells as little-endian 64-bit integers.
static int bytes(lua_State *L) {
    const Grid *grid = bind_grid(L, 1);
    lua_pushlstring(L, (const char *)grid->cells, grid->rows * grid->cols * sizeof *grid->cells);
    return 1;
}

// Returns a line of plain integers as a Grid of one row, and nothing for any other line.
static int plain_row(lua_State *L) {
    size_t length;
    const char *text = luaL_checklstring(L, 1, &length);
    int64_t *cells = lua_newuserdatauv(L, (length / 2 + 1) * sizeof *cells, 0);
    int64_t count = decimal_read_row(text, length, cells);
    if (count > 0)
        memcpy(bind_new_grid(L, 1, count)->cells, cells, count * sizeof *cells);
    return count > 0;
}

// Returns a block with LF in place of each CRLF or CR.
static int unify_newlines(lua_State *L) {
    size_t length;
    const char *text = luaL_checklstring(L, 1, &length), *end = text + length;
    luaL_Buffer buffer;
    char *start = luaL_buffinitsize(L, &buffer, length), *out = start;
    for (const char *stop; (stop = memchr(text, '\r', end - text)); text = stop + 1 + (stop[1] == '\n')) {
        out = mempcpy(out, text, stop - text);
        *out++ = '\n';
    }
    luaL_pushresultsize(&buffer, (char *)mempcpy(out, text, end - text) - start);
    return 1;
}

static int last_newline(lua_State *L) {
    size_t length;
    const char *text = luaL_checklstring(L, 1, &length), *found = memrchr(text, '\n', length);
    if (found)
        lua_pushinteger(L, found - text + 1);
    return found != NULL;
}

BIND_MODULE(grid_text) {
    static const luaL_Reg functions[] = {{"format", format},
                                         {"bytes", bytes},
                                         {"plain_row", plain_row},
                                         {"last_newline", last_newline},
                                         {"unify_newlines", unify_newlines},
                                         {NULL, NULL}};
    luaL_newlib(L, functions);
    return 1;
}
