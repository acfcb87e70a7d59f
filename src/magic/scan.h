// The line sums of a square and its use of the numbers 1 to n^2, from one row at a time, in one bit a cell.
#ifndef LOSHU_MAGIC_SCAN_H
#define LOSHU_MAGIC_SCAN_H

#include "base/pool.h"
#include "base/wide.h"

#define SCAN_MAX_ORDER 1000000 // so that 64 bits hold the sum of a line of numbers up to n^2
#define SCAN_MAX_LISTED 10000

typedef struct {
    int64_t count;
    int64_t *first; // up to SCAN_MAX_LISTED of them
} ScanList;

typedef struct {
    Pool pool;
    int64_t order, rows;
    SignedWide *sums;          // the rows, the columns, the diagonal and the anti-diagonal
    uint64_t *plain_col_sums;  // of the numbers from 1 to n^2, until the last row
    uint64_t *seen;            // by number - 1
    ScanList repeated, strays; // a number each time that it comes again; those outside 1 to n^2
    ScanList missing;          // known after the last row
} MagicScan;

// Free `*scan` whatever the status.
Status magic_scan_new(int64_t order, size_t memory, MagicScan **scan);
void magic_scan_free(MagicScan *scan);

// Takes the next of the `order` rows. Returns the column of a blank, which spoils the scan, or -1.
int64_t magic_scan_row(MagicScan *scan, const int64_t *cells);

#endif
