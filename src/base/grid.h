// A rectangle of integers and blanks.
#ifndef LOSHU_BASE_GRID_H
#define LOSHU_BASE_GRID_H

#include <stdbool.h>
#include <stdint.h>

#define GRID_BLANK INT64_MIN
#define GRID_MAX_CELLS 500000000

typedef struct {
    int64_t rows, cols;
    int64_t cells[]; // row by row
} Grid;

// Fills `to`, which has the right size, with `from` flipped and then transposed: any of the eight symmetries.
void grid_map(const Grid *from, Grid *to, bool transpose, bool flip_rows, bool flip_cols);

#endif
