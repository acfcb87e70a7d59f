#include "base/grid.h"

void grid_map(const Grid *from, Grid *to, bool transpose, bool flip_rows, bool flip_cols) {
    int64_t down = flip_rows ? -from->cols : from->cols, right = flip_cols ? -1 : 1;
    int64_t origin = (flip_rows ? (from->rows - 1) * from->cols : 0) + (flip_cols ? from->cols - 1 : 0);
    int64_t row_step = transpose ? right : down, col_step = transpose ? down : right;
    for (int64_t row = 0; row < to->rows; row++)
        for (int64_t col = 0; col < to->cols; col++)
            to->cells[row * to->cols + col] = from->cells[origin + row * row_step + col * col_step];
}
