#include "sat/sat.h"

#include <cadical.hpp>
#include <new>

struct Sat : CaDiCaL::Terminator {
    CaDiCaL::Solver *solver = nullptr; // null after an exception, when even its destructor is unsafe
    const SatQuestion *question = nullptr;

    bool terminate() override {
        return question && question->must_stop(question->context);
    }
};

template <typename Action> static bool guarded(Sat *sat, Action action) {
    try {
        if (sat->solver)
            action(*sat->solver);
    } catch (const std::bad_alloc &) {
        sat->solver = nullptr;
    }
    return sat->solver != nullptr;
}

Sat *sat_new(void) {
    Sat *sat = new (std::nothrow) Sat;
    try {
        if (sat)
            sat->solver = new CaDiCaL::Solver;
    } catch (const std::bad_alloc &) {
        sat->solver = nullptr;
    }
    if (sat && guarded(sat, [=](CaDiCaL::Solver &solver) {
            solver.set("quiet", 1);
            solver.connect_terminator(sat);
        }))
        return sat;
    delete sat;
    return nullptr;
}

void sat_free(Sat *sat) {
    delete sat->solver;
    delete sat;
}

bool sat_add(Sat *sat, const int64_t *literals, size_t count) {
    return guarded(sat, [=](CaDiCaL::Solver &solver) {
        for (size_t i = 0; i < count; i++)
            solver.add(static_cast<int>(literals[i]));
    });
}

static SatOutcome answer(CaDiCaL::Solver &solver, const SatQuestion &question) {
    enum { SATISFIABLE = 10, UNSATISFIABLE = 20 };
    solver.reserve(question.variables);
    solver.limit("conflicts", question.conflicts);
    for (size_t i = 0; i < question.assumption_count; i++)
        solver.assume(static_cast<int>(question.assumptions[i]));
    int code = solver.solve();
    for (int variable = 1; code == SATISFIABLE && variable <= question.variables; variable++)
        question.values[variable - 1] = solver.val(variable) > 0 ? '1' : '0';
    for (size_t i = 0; code == UNSATISFIABLE && i < question.assumption_count; i++)
        question.blamed[i] = solver.failed(static_cast<int>(question.assumptions[i]));
    return code == SATISFIABLE ? SAT_SATISFIABLE : code == UNSATISFIABLE ? SAT_UNSATISFIABLE : SAT_UNKNOWN;
}

SatOutcome sat_solve(Sat *sat, const SatQuestion *question) {
    SatOutcome outcome = SAT_UNKNOWN;
    sat->question = question;
    bool survived = guarded(sat, [&](CaDiCaL::Solver &solver) { outcome = answer(solver, *question); });
    sat->question = nullptr;
    return survived ? outcome : SAT_NO_MEMORY;
}
