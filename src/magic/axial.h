// The axial method. docs/magic.md gives its moves; this is their closed form. Rows and columns count from 0.
#ifndef LOSHU_MAGIC_AXIAL_H
#define LOSHU_MAGIC_AXIAL_H

#include <stdint.h>

#define AXIAL_MAX_BREAKS 18

int64_t axial_cell(int64_t n, int64_t row, int64_t col);

// Lists, in order, columns from 0 to n that cut a row into arithmetic progressions. Returns how many.
int axial_breaks(int64_t n, int64_t row, int64_t breaks[AXIAL_MAX_BREAKS]);

#endif
