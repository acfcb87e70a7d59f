// The grids that a permutation of the cells leaves unchanged up to relabelling, for Burnside's lemma.
#ifndef LOSHU_SUDOKU_FIXED_H
#define LOSHU_SUDOKU_FIXED_H

#include "base/control.h"
#include "sudoku/rules.h"

#define FIXED_MAX_SIZE 9

// `permutations` gives the image of each cell: first under the one in question, and then under any others that keep
// the rules and commute with it, which only make the count faster. Grids that differ by relabelling count once.
Status sudoku_count_fixed(const SudokuRules *rules, const int64_t *permutations, int permutation_count,
                          Control *control, uint64_t *count);

#endif
