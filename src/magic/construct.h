// Magic squares in closed form: any cell in constant time, and so any row without the others.
#ifndef LOSHU_MAGIC_CONSTRUCT_H
#define LOSHU_MAGIC_CONSTRUCT_H

#include <stdbool.h>
#include <stdint.h>

#define MAGIC_MAX_ORDER INT64_C(3000000000) // n^2 still fits 63 bits

typedef struct MagicFormula MagicFormula;

// A formula's square, rearranged and renumbered. Rows and columns count from 0 here.
typedef struct {
    const MagicFormula *formula;
    int64_t order;
    int64_t start, step;      // what 1 becomes, and the distance between numbers
    const int64_t *row_order; // both NULL, or the formula's row and column for each of the square's
    const int64_t *col_order;
    bool transposed;
} MagicSquare;

// The formula of a name, or NULL if there is none or it does not apply to this order.
const MagicFormula *magic_formula(const char *name, int64_t order);

int64_t magic_cell(const MagicSquare *square, int64_t row, int64_t col);
void magic_fill_row(const MagicSquare *square, int64_t row, int64_t *cells);

#endif
