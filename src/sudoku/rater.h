// Solves as people do, always by the easiest step there is, and rates a puzzle by its hardest. The scale follows
// Sudoku Explainer's, in tenths.
#ifndef LOSHU_SUDOKU_RATER_H
#define LOSHU_SUDOKU_RATER_H

#include "base/pool.h"
#include "sudoku/rules.h"

#define SUDOKU_TOP_RATING 100

// A step places one digit or removes some candidates. Digits count from 1 here.
typedef struct {
    const char *technique;
    int rating;
    bool places;
    int count;
    struct {
        uint16_t cell, digit;
    } changes[SUDOKU_MAX_CELLS];
} SudokuStep;

typedef struct SudokuRater SudokuRater;

// Returns NULL if the pool fails.
SudokuRater *sudoku_rater_new(const SudokuRules *rules, Pool *pool);

// The puzzle must have exactly one solution.
void sudoku_rater_start(SudokuRater *rater, const uint8_t *cells);

// Takes the easiest step and returns it, or NULL if the puzzle is solved or every step is above `ceiling`.
const SudokuStep *sudoku_rater_step(SudokuRater *rater, int ceiling, Control *control);

// The hardest step's rating, or more than `ceiling` as soon as that is clear.
int sudoku_rate(SudokuRater *rater, const uint8_t *cells, int ceiling, Control *control);

#endif
