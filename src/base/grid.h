// A rectangle of integers and blanks.
#ifndef LOSHU_BASE_GRID_H
#define LOSHU_BASE_GRID_H

#include <stdint.h>

#define GRID_BLANK INT64_MIN
#define GRID_MAX_CELLS 500000000

typedef struct {
    int64_t rows, cols;
    int64_t cells[]; // row by row
} Grid;

#endif
