// Making puzzles with one solution.
#ifndef LOSHU_SUDOKU_GENERATE_H
#define LOSHU_SUDOKU_GENERATE_H

#include "sudoku/rater.h"
#include "sudoku/solver.h"

typedef struct {
    uint16_t next_in_orbit[SUDOKU_MAX_CELLS]; // cells that the symmetry maps onto each other form a cycle
    int least_clues, most_clues;
    int least_rating, most_rating; // in tenths; both 0 if the puzzle need not be rated
    uint64_t proof_budget;         // a clue stays if showing that it is not needed takes more nodes
    uint64_t attempts;
} SudokuRequest;

typedef enum { SUDOKU_MADE, SUDOKU_NO_GRID, SUDOKU_NOT_FOUND } SudokuOutcome;

// Removes the clues of a unique puzzle in a random order, or in reading order if `random` is NULL, for as long as it
// stays unique. With a rater, it also stays within the request's greatest rating. Returns the clues left.
int sudoku_reduce(SudokuSolver *solver, SudokuRater *rater, const SudokuRequest *request, Control *control,
                  Random *random, uint8_t *cells);

// `rater` may be NULL if the request has no ratings.
SudokuOutcome sudoku_generate(SudokuSolver *solver, SudokuRater *rater, const SudokuRequest *request, Control *control,
                              uint64_t seed, uint8_t *puzzle);

#endif
