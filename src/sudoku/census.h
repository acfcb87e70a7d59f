// The number of all grids, from the observation that how a band can be completed depends only on which digits each of
// its columns holds. A box's split is how it shares the digits among its columns.
#ifndef LOSHU_SUDOKU_CENSUS_H
#define LOSHU_SUDOKU_CENSUS_H

#include "base/pool.h"
#include "base/wide.h"

#define CENSUS_SPLITS 280
#define CENSUS_MAX_CLASSES 64

// For 3x3 boxes. With the first box's split relabelled to 123|456|789, a band's columns are a pair of splits.
typedef struct {
    uint16_t splits[CENSUS_SPLITS][3];
    int16_t split_of[512][512];                     // by any two of its columns
    uint8_t class_of[CENSUS_SPLITS][CENSUS_SPLITS]; // under relabelling and permuting boxes
    int class_count;
    struct {
        int second, third;
        uint64_t pairs, bands; // its members, and the bands that have one member's columns
    } classes[CENSUS_MAX_CLASSES];
} Census;

// Returns NULL if the pool fails.
Census *census_new(Pool *pool);

// The class of a band of 27 digits.
int census_class(const Census *census, const uint8_t *band);

// The ways to complete a band of a class to a grid.
uint64_t census_completions(const Census *census, int class_index);

// The grids with 3x3 boxes.
Wide census_total(const Census *census);

// The grids whose boxes are 2 by `side`, for a side of up to 4.
Status census_total_of_two_bands(int side, Control *control, Wide *total);

#endif
