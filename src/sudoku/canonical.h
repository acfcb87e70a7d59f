// The least string, blank lowest, that a Sudoku becomes under its group and relabelling. Any clues will do.
#ifndef LOSHU_SUDOKU_CANONICAL_H
#define LOSHU_SUDOKU_CANONICAL_H

#include "base/pool.h"
#include "sudoku/rules.h"

#define CANONICAL_MAX_SIZE 9
#define CANONICAL_FREE 255

// Row r and column c of the image are rows[r] and cols[c] of the source, after that is transposed if need be.
typedef struct {
    uint8_t rows[CANONICAL_MAX_SIZE];
    uint8_t cols[CANONICAL_MAX_SIZE];       // CANONICAL_FREE where any column that is all blank will do
    uint8_t labels[CANONICAL_MAX_SIZE + 1]; // by the source's digit; 0 until it is met
    uint8_t label_count;
    bool transposed;
    uint16_t used_rows, used_cols;
} SudokuMapping;

// Keeps its memory from one puzzle to the next. Start it as `{rules, pool}`.
typedef struct {
    const SudokuRules *rules;
    Pool *pool;
    SudokuMapping *mappings, *spare;
    size_t count; // of the mappings that give the least string
} SudokuCanonical;

// With `complete`, no column is left free, so the mappings are as many as the automorphisms.
Status sudoku_canonical(SudokuCanonical *work, const uint8_t *cells, bool complete, uint8_t *least);

#endif
