// Completes a magic square by simulated annealing on swaps. It can find a square, but never show that there is none.
#ifndef LOSHU_MAGIC_ANNEAL_H
#define LOSHU_MAGIC_ANNEAL_H

#include "base/control.h"
#include "base/random.h"

// `cells` holds the givens and GRID_BLANK, and `numbers`, increasing, holds at least enough for the blanks.
// Returns STATUS_OK with `cells` filled, unless the budget, in swaps tried, runs out.
Status magic_anneal(int order, int64_t sum, int64_t *cells, const int64_t *numbers, int count, Random *random,
                    Control *control);

#endif
