#include "sudoku/generate.h"

#include "base/bits.h"

#include <string.h>

typedef struct {
    SudokuSolver *solver;
    uint8_t *cells;
    uint32_t given[SUDOKU_MAX_REGIONS]; // the digits among each region's clues
} Reduction;

static void toggle_clue(Reduction *self, int cell, int digit) {
    const SudokuMemberships *own = &self->solver->rules->memberships[cell];
    self->cells[cell] ^= digit;
    for (int i = 0; i < own->count; i++)
        self->given[own->in[i].region] ^= 1u << digit;
}

// Whether the clues that a blank sees leave it one digit, which saves a search while the puzzle is still full.
static bool is_evident(const Reduction *self, int cell) {
    const SudokuMemberships *own = &self->solver->rules->memberships[cell];
    uint32_t seen = 0;
    for (int i = 0; i < own->count; i++)
        seen |= self->given[own->in[i].region];
    uint32_t left = ~seen & (uint32_t)bits_below(self->solver->rules->size) << 1;
    return (left & (left - 1)) == 0;
}

// The puzzle was unique, so another solution would have to differ in this very cell.
static bool is_implied(Reduction *self, int cell, int digit, Control *control, uint64_t budget) {
    if (is_evident(self, cell))
        return true;
    Control proof = control_within(control, budget);
    sudoku_start(self->solver, self->cells);
    sudoku_forbid(self->solver, cell, digit);
    return !sudoku_next(self->solver, &proof, NULL, NULL) && atomic_load(&proof.status) == STATUS_OK;
}

int sudoku_reduce(SudokuSolver *solver, SudokuRater *rater, const SudokuRequest *request, Control *control,
                  Random *random, uint8_t *cells) {
    int cell_count = solver->rules->cell_count, clues = 0, orbit_count = 0;
    uint8_t digits[SUDOKU_MAX_CELLS];
    uint16_t orbits[SUDOKU_MAX_CELLS];
    memcpy(digits, cells, cell_count);
    Reduction self = {.solver = solver, .cells = memset(cells, 0, cell_count)};
    for (int cell = 0; cell < cell_count; cell++)
        if (digits[cell]) {
            toggle_clue(&self, cell, digits[cell]);
            clues++;
            orbits[orbit_count] = (uint16_t)cell;
            orbit_count += request->next_in_orbit[cell] <= cell; // the cycles rise, so that is their last cell
        }
    if (random)
        random_shuffle(random, orbits, orbit_count, sizeof *orbits);
    for (int i = 0; i < orbit_count && control_poll(control) == STATUS_OK; i++) {
        int cell = orbits[i], removed = 0;
        bool can_go;
        do {
            toggle_clue(&self, cell, digits[cell]);
            can_go = clues - ++removed >= request->least_clues &&
                     is_implied(&self, cell, digits[cell], control, request->proof_budget);
            cell = request->next_in_orbit[cell];
        } while (can_go && cell != orbits[i]);
        can_go = can_go && (!rater || sudoku_rate(rater, cells, request->most_rating, control) <= request->most_rating);
        clues -= can_go ? removed : 0;
        for (cell = orbits[i]; !can_go && removed > 0; removed--, cell = request->next_in_orbit[cell])
            toggle_clue(&self, cell, digits[cell]);
    }
    return clues;
}

SudokuOutcome sudoku_generate(SudokuSolver *solver, SudokuRater *rater, const SudokuRequest *request, Control *control,
                              uint64_t seed, uint8_t *puzzle) {
    static const uint8_t empty[SUDOKU_MAX_CELLS] = {0};
    Random random = random_from_seed(seed);
    // A large puzzle is nearly always too hard by the time that it is minimal, so it is rated at every removal.
    SudokuRater *guard = solver->rules->size > 9 ? rater : NULL;
    for (uint64_t attempt = 0; attempt < request->attempts && control_poll(control) == STATUS_OK; attempt++) {
        if (!sudoku_sample(solver, empty, control, &random, puzzle))
            return SUDOKU_NO_GRID;
        if (sudoku_reduce(solver, guard, request, control, &random, puzzle) > request->most_clues)
            continue;
        int rating = rater ? sudoku_rate(rater, puzzle, request->most_rating, control) : 0;
        if (rating >= request->least_rating && rating <= request->most_rating)
            return SUDOKU_MADE;
    }
    return SUDOKU_NOT_FOUND;
}
