// Counts tilings by always filling the first empty cell, which is fastest for a set of different pieces on a narrow
// board. Cells are numbered along rows of one width, so a piece's orientation is one mask wherever it lies.
// There are at least two pieces, and every cell of a piece has a neighbour in it.
#ifndef LOSHU_TILING_FILL_H
#define LOSHU_TILING_FILL_H

#include "base/control.h"

#define FILL_MAX_ORIENTATIONS 64
#define FILL_MAX_SPAN 56 // from an orientation's first cell to its last
#define FILL_MAX_CELLS 256

// A piece that is placed before the search, so that one of several symmetric placements can stand for all.
typedef struct {
    int64_t orientation; // or -1 for none
    int64_t cell, weight;
} FillStart;

typedef struct {
    int width, cell_count, orientation_count, start_count;
    uint64_t masks[FILL_MAX_ORIENTATIONS]; // bit 0 is the first cell
    int pieces[FILL_MAX_ORIENTATIONS];
    int copies[FILL_MAX_ORIENTATIONS]; // by piece; together they have the region's area
    uint64_t fits[FILL_MAX_CELLS];     // by cell: the orientations that can start there
    bool outside[FILL_MAX_CELLS];
    const FillStart *starts;
} FillProblem;

Status tiling_fill_count(const FillProblem *problem, Control *control, uint64_t *count);

#endif
