// loshu.core.magic_search: plans from Lua tables, and the searches. A call that spends its budget returns nothing.
#include "bind/bind.h"
#include "magic/anneal.h"
#include "magic/order5.h"
#include "magic/search.h"

#include <string.h>

#define PLAN_TYPE "loshu.magic.plan"

// Keeps the value on top of the stack alive as long as the plan, whose user value is at index 3.
static void keep(lua_State *L) {
    lua_rawseti(L, 3, (lua_Integer)lua_rawlen(L, 3) + 1);
}

static const int64_t *read_numbers(lua_State *L, int index, int least, int *count) {
    size_t length;
    const int64_t *numbers = bind_integers(L, index, "a number", -MAGIC_MAX_MAGNITUDE, MAGIC_MAX_MAGNITUDE, &length);
    luaL_argcheck(L, length >= (size_t)least && length <= MAGIC_MAX_NUMBERS, 1, "too few or too many numbers");
    *count = (int)length;
    return numbers;
}

// Pops a step, whose terms are a flat list of cells and factors.
static MagicStep read_step(lua_State *L, const MagicPlan *plan) {
    int table = lua_gettop(L), area = plan->order * plan->order, last_rank = plan->number_count - 1;
    bind_list(L, table, "a step");
    MagicStep step = {
        .cell = bind_integer_field(L, table, "cell", 0, area, 0),
        .low = bind_integer_field(L, table, "low", 0, last_rank, 0),
        .above = bind_integer_field(L, table, "above", 0, area - 1, -1),
        .divisor = bind_integer_field(L, table, "divisor", 1, MAGIC_MAX_FACTOR, 0),
    };
    step.high = bind_integer_field(L, table, "high", step.low, last_rank, last_rank);
    if (step.divisor) {
        size_t length;
        lua_getfield(L, table, "terms");
        step.terms = (MagicTerm *)bind_integers(L, -1, "a factor", -MAGIC_MAX_FACTOR, MAGIC_MAX_FACTOR, &length);
        step.term_count = (int64_t)length / 2;
        keep(L);
    }
    lua_settop(L, table - 1);
    return step;
}

static int new_plan(lua_State *L) {
    bind_list(L, 1, "the plan");
    lua_settop(L, 1);
    MagicPlan *plan = memset(lua_newuserdatauv(L, sizeof *plan, 1), 0, sizeof *plan);
    lua_newtable(L);
    plan->order = (int)bind_integer_field(L, 1, "order", 1, MAGIC_MAX_SEARCH_ORDER, 1);
    plan->power = (int)bind_integer_field(L, 1, "power", 1, 3, 1);
    int64_t most = MAGIC_MAX_MAGNITUDE * MAGIC_MAX_SEARCH_ORDER;
    plan->sum = bind_integer_field(L, 1, "sum", -most, most, 0);
    plan->has_diagonals = lua_getfield(L, 1, "has_diagonals") && lua_toboolean(L, -1);
    lua_getfield(L, 1, "numbers");
    plan->numbers = read_numbers(L, -1, plan->order * plan->order, &plan->number_count);
    keep(L);
    lua_getfield(L, 1, "steps");
    plan->step_count = (int)bind_list(L, -1, "the steps");
    MagicStep *steps = bind_scratch(L, plan->step_count, sizeof *steps);
    keep(L);
    for (int i = 0; i < plan->step_count; i++) {
        lua_rawgeti(L, -1, i + 1);
        steps[i] = read_step(L, plan);
    }
    plan->steps = steps;
    lua_settop(L, 3);
    lua_setiuservalue(L, 2, 1);
    luaL_setmetatable(L, PLAN_TYPE);
    return 1;
}

static int count(lua_State *L) {
    const MagicPlan *plan = luaL_checkudata(L, 1, PLAN_TYPE);
    Search search;
    uint64_t found;
    if (!bind_within_budget(L, &search, magic_count(plan, bind_search(L, 2, &search), &found)))
        return 0;
    bind_push_wide(L, found);
    return 1;
}

static int next_square(lua_State *L);

static void free_search(void *search) {
    magic_search_free(search);
}

static const luaL_Reg search_methods[] = {{"next", next_square}, {NULL, NULL}};
static const HandleType search_type = {"loshu.magic.search", free_search, search_methods};

static int start_search(lua_State *L) {
    const MagicPlan *plan = luaL_checkudata(L, 1, PLAN_TYPE);
    Search search;
    const Control *control = bind_search(L, 2, &search);
    void **slot = bind_new_handle(L, &search_type);
    lua_pushvalue(L, 1);
    lua_setiuservalue(L, -2, 1);
    MagicSearch *started;
    Status status = magic_search_start(plan, control, &started);
    *slot = started;
    bind_check_status(L, &search, status);
    return 1;
}

// Takes the search and its options. Returns a Grid, or false at the end.
static int next_square(lua_State *L) {
    MagicSearch *started = bind_resource(L, 1, &search_type);
    Search search;
    const int64_t *cells;
    if (!bind_within_budget(L, &search, magic_search_next(started, bind_search(L, 2, &search), &cells)))
        return 0;
    lua_getiuservalue(L, 1, 1);
    int n = ((const MagicPlan *)lua_touserdata(L, -1))->order;
    if (cells)
        memcpy(bind_new_grid(L, n, n)->cells, cells, sizeof *cells * n * n);
    else
        lua_pushboolean(L, false);
    return 1;
}

// Takes a Grid of givens, the search options, the numbers left, the magic sum and a seed. Returns a Grid.
static int anneal(lua_State *L) {
    const Grid *givens = bind_grid(L, 1);
    int n = (int)givens->rows, blanks = 0, number_count;
    luaL_argcheck(L, givens->rows == givens->cols && givens->rows <= MAGIC_MAX_SEARCH_ORDER, 1, "too large");
    for (int cell = 0; cell < n * n; cell++)
        blanks += givens->cells[cell] == GRID_BLANK;
    int64_t sum = luaL_checkinteger(L, 4);
    Random random = random_from_seed(luaL_checkinteger(L, 5));
    const int64_t *numbers = read_numbers(L, 3, blanks, &number_count);
    Search search;
    Control *control = bind_search(L, 2, &search);
    int64_t *cells = memcpy(bind_new_grid(L, n, n)->cells, givens->cells, sizeof *cells * n * n);
    return bind_within_budget(L, &search, magic_anneal(n, sum, cells, numbers, number_count, &random, control));
}

// Takes the search options, and what each class counts for.
static int count_order5(lua_State *L) {
    uint64_t weight = bind_integer(L, 2, "the weight", 1, 8), found;
    Search search;
    bind_check_status(L, &search, magic_count_order5(bind_search(L, 1, &search), weight, &found));
    bind_push_wide(L, found);
    return 1;
}

BIND_MODULE(magic_search) {
    static const luaL_Reg methods[] = {{"count", count}, {"search", start_search}, {NULL, NULL}};
    static const luaL_Reg functions[] = {{"plan", new_plan}, {"anneal", anneal}, {"count_order5", count_order5}, {0}};
    luaL_newmetatable(L, PLAN_TYPE);
    luaL_newlib(L, methods);
    lua_setfield(L, -2, "__index");
    luaL_newlib(L, functions);
    return 1;
}
