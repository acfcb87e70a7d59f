// The search for any size and any regions. Use it through solver.h.
#ifndef LOSHU_SUDOKU_GENERAL_H
#define LOSHU_SUDOKU_GENERAL_H

#include "base/pool.h"
#include "base/random.h"
#include "sudoku/rules.h"

// A state is a set of choices for each thing that must be decided: the digits of each cell, and then the places of
// each digit in each region. That is `state_size` words.
typedef struct {
    const SudokuRules *rules;
    int state_size;
    uint32_t *stack;    // a state for each cell, and two more
    uint32_t *weights;  // by choice: one more than the contradictions met there
    int pending;        // states on the stack
    int queued, *queue; // the choices that have become single in the state on top
} GeneralSearch;

// Check the pool's status afterwards.
void general_init(GeneralSearch *search, const SudokuRules *rules, Pool *pool);
void general_start(GeneralSearch *search, const uint8_t *cells);
void general_forbid(GeneralSearch *search, int cell, int digit);
bool general_next(GeneralSearch *search, Control *control, Random *random, uint8_t *solution);

// Takes one random step from a state, without backtracking. Returns how many steps there were to choose from: 0 if this
// one led to a contradiction, and 1 if the state is solved.
int general_stumble(GeneralSearch *search, uint32_t *state, Random *random);

#endif
