// Unavoidable sets of a grid, and the search for its puzzles with few clues. Sets of cells are bits.
#ifndef LOSHU_SUDOKU_CLUES_H
#define LOSHU_SUDOKU_CLUES_H

#include "base/wide.h"
#include "sudoku/solver.h"

#define CLUES_MAX_SIZE 11

typedef struct {
    Wide *sets;
    size_t count;
} CellSets;

// All minimal unavoidable sets of at most so many cells, the smallest first. They lie in the pool.
Status sudoku_unavoidable_sets(SudokuSolver *solver, const uint8_t *grid, int most_cells, Pool *pool, Control *control,
                               CellSets *found);

// The grid's minimal puzzles with at most so many clues, up to the control's limit.
Status sudoku_small_puzzles(SudokuSolver *solver, const uint8_t *grid, int most_clues, Pool *pool, Control *control,
                            CellSets *found);

#endif
