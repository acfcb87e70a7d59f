// Complete search for magic squares, along an order of cells that Lua has worked out by elimination: each step tries
// every unused number, unless an equation gives its cell from earlier ones. The budget is in nodes.
#ifndef LOSHU_MAGIC_SEARCH_H
#define LOSHU_MAGIC_SEARCH_H

#include "base/control.h"

#define MAGIC_MAX_SEARCH_ORDER 32
#define MAGIC_MAX_NUMBERS 4096
#define MAGIC_MAX_MAGNITUDE (INT64_C(1) << 40) // of a number, so that sums of cubes fit 128 bits
#define MAGIC_MAX_FACTOR (INT64_C(1) << 16)

typedef struct {
    int64_t cell, factor;
} MagicTerm;

// The cell n^2 is the magic sum.
typedef struct {
    int64_t cell;
    int64_t low, high; // the ranks, from 0, of the numbers that it may hold
    int64_t above;     // an earlier cell that it must be greater than, or -1
    int64_t divisor;   // 0 for a free cell; otherwise the cell is the sum of the terms, divided by this
    int64_t term_count;
    const MagicTerm *terms;
} MagicStep;

typedef struct {
    int order, number_count;
    const int64_t *numbers; // increasing
    int64_t sum;            // unless a step computes it
    bool has_diagonals;
    int power; // lines must also agree in their squares (2), and cubes (3)
    int step_count;
    const MagicStep *steps;
} MagicPlan;

typedef struct MagicSearch MagicSearch;

Status magic_count(const MagicPlan *plan, Control *control, uint64_t *count);

// Starts a search for this shard's squares. Free `*search` whatever the status.
Status magic_search_start(const MagicPlan *plan, const Control *control, MagicSearch **search);
void magic_search_free(MagicSearch *search);

// Sets `*cells` to the next square, valid until the next call, or to NULL at the end.
Status magic_search_next(MagicSearch *search, Control *control, const int64_t **cells);

#endif
