// loshu.core.sat: an incremental SAT solver.
#include "sat/sat.h"
#include "bind/bind.h"

static int add(lua_State *L);
static int solve(lua_State *L);

static void free_solver(void *sat) {
    sat_free(sat);
}

static const luaL_Reg methods[] = {{"add", add}, {"solve", solve}, {NULL, NULL}};
static const HandleType solver_type = {"loshu.model.solver", free_solver, methods};

static int new_solver(lua_State *L) {
    void **slot = bind_new_handle(L, &solver_type);
    bind_check_status(L, NULL, (*slot = sat_new()) ? STATUS_OK : STATUS_NO_MEMORY);
    return 1;
}

static const int64_t *check_literals(lua_State *L, int index, size_t *count) {
    return bind_integers(L, index, "a literal", -SAT_MAX_VARIABLES, SAT_MAX_VARIABLES, count);
}

// Takes the solver and a flat list of clauses, each ended by 0.
static int add(lua_State *L) {
    size_t count;
    const int64_t *literals = check_literals(L, 2, &count);
    luaL_argcheck(L, count == 0 || literals[count - 1] == 0, 2, "the last clause is not ended");
    bind_check_status(L, NULL,
                      sat_add(bind_resource(L, 1, &solver_type), literals, count) ? STATUS_OK : STATUS_NO_MEMORY);
    bind_report_size(L, 16 * count);
    return 0;
}

static bool must_stop(void *control) {
    return control_poll(control) != STATUS_OK;
}

// Takes the solver, the search options, the number of variables, assumptions, and perhaps the most conflicts. Returns a
// character for each variable; or false and the positions of the assumptions that are to blame; or nothing.
static int solve(lua_State *L) {
    SatQuestion question = {.variables = (int)bind_integer(L, 3, "the variables", 1, SAT_MAX_VARIABLES),
                            .must_stop = must_stop};
    question.conflicts = lua_isnoneornil(L, 5) ? -1 : (int)bind_integer(L, 5, "the conflicts", 1, INT32_MAX);
    question.assumptions = check_literals(L, 4, &question.assumption_count);
    for (size_t i = 0; i < question.assumption_count; i++)
        luaL_argcheck(L, question.assumptions[i] != 0, 4, "0 is no literal");
    question.values = bind_scratch(L, question.variables, 1);
    question.blamed = bind_scratch(L, question.assumption_count, sizeof(bool));
    Search search;
    question.context = bind_search(L, 2, &search);
    bind_check_status(L, &search, control_poll(&search.control));
    SatOutcome outcome = sat_solve(bind_resource(L, 1, &solver_type), &question);
    bind_check_status(L, &search,
                      outcome == SAT_NO_MEMORY ? STATUS_NO_MEMORY : (Status)atomic_load(&search.control.status));
    if (outcome != SAT_UNSATISFIABLE) {
        lua_pushlstring(L, question.values, question.variables);
        return outcome == SAT_SATISFIABLE;
    }
    lua_pushboolean(L, false);
    lua_newtable(L);
    for (size_t i = 0; i < question.assumption_count; i++)
        if (question.blamed[i]) {
            lua_pushinteger(L, (lua_Integer)i + 1);
            lua_rawseti(L, -2, (lua_Integer)lua_rawlen(L, -2) + 1);
        }
    return 2;
}

BIND_MODULE(sat) {
    static const luaL_Reg functions[] = {{"new", new_solver}, {NULL, NULL}};
    luaL_newlib(L, functions);
    return 1;
}
