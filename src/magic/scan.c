#include "magic/scan.h"

#include "base/bits.h"
#include "base/grid.h"

#define GROUP 6

Status magic_scan_new(int64_t order, size_t memory, MagicScan **scan) {
    Pool start = pool_new(memory);
    MagicScan *self = *scan = pool_take(&start, 1, sizeof *self);
    if (!self)
        return start.status;
    *self = (MagicScan){.pool = start, .order = order};
    self->sums = pool_take(&self->pool, 2 * order + 2, sizeof *self->sums);
    self->plain_col_sums = pool_take(&self->pool, order, sizeof *self->plain_col_sums);
    self->seen = pool_take(&self->pool, bits_words(order * order), sizeof *self->seen);
    ScanList *lists[] = {&self->repeated, &self->strays, &self->missing};
    for (int i = 0; i < 3; i++)
        pool_reserve(&self->pool, &lists[i]->first, MIN(order * order, SCAN_MAX_LISTED), sizeof(int64_t));
    return self->pool.status;
}

void magic_scan_free(MagicScan *scan) {
    if (scan)
        pool_free(&scan->pool);
}

static void note(ScanList *list, int64_t number) {
    if (list->count++ < SCAN_MAX_LISTED)
        list->first[list->count - 1] = number;
}

static void finish(MagicScan *self) {
    int64_t n = self->order, absent = self->repeated.count + self->strays.count;
    for (int64_t col = 0; col < n; col++)
        self->sums[n + col] += self->plain_col_sums[col];
    for (int64_t word = 0; self->missing.count < MIN(absent, SCAN_MAX_LISTED); word++)
        for (uint64_t rest = ~self->seen[word]; rest && self->missing.count < absent; rest &= rest - 1)
            note(&self->missing, word * 64 + bits_first(rest) + 1);
    self->missing.count = absent;
}

// Goes on from a column for as long as the numbers are new and within 1 to n^2, and returns where it stopped. Numbers
// are loaded a few at a time, since some processors hold back a load until every earlier store knows its address.
CPU_INLINE int64_t scan_groups(MagicScan *self, const int64_t *cells, int64_t col, int group) {
    uint64_t *seen = self->seen, *col_sums = self->plain_col_sums, sum = 0, area = self->order * self->order;
    for (int64_t last = self->order - group; col <= last;) {
        uint64_t ranks[GROUP];
#pragma GCC unroll 8
        for (int i = 0; i < group; i++)
            ranks[i] = (uint64_t)cells[col + i] - 1;
#pragma GCC unroll 8
        for (int i = 0; i < group; i++, col++) {
            uint64_t bit = UINT64_C(1) << ranks[i] % 64;
            if (ranks[i] >= area || seen[ranks[i] / 64] & bit)
                goto stopped;
            seen[ranks[i] / 64] |= bit;
            col_sums[col] += ranks[i] + 1;
            sum += ranks[i] + 1;
        }
    }
stopped:
    self->sums[self->rows] += sum;
    return col;
}

CPU_INLINE int64_t scan_plain(MagicScan *self, const int64_t *cells, int64_t col) {
    return scan_groups(self, cells, scan_groups(self, cells, col, GROUP), 1);
}

CPU_AVX2 static int64_t scan_plain_native(MagicScan *self, const int64_t *cells, int64_t col) {
    return scan_plain(self, cells, col);
}

int64_t magic_scan_row(MagicScan *self, const int64_t *cells) {
    int64_t n = self->order;
    bool native = cpu_has_avx2();
    for (int64_t col = 0; (col = native ? scan_plain_native(self, cells, col) : scan_plain(self, cells, col)) < n;
         col++) {
        if (cells[col] == GRID_BLANK)
            return col;
        note(cells[col] >= 1 && cells[col] <= n * n ? &self->repeated : &self->strays, cells[col]);
        self->sums[self->rows] += cells[col];
        self->sums[n + col] += cells[col];
    }
    self->sums[2 * n] += cells[self->rows];
    self->sums[2 * n + 1] += cells[n - 1 - self->rows];
    if (++self->rows == n)
        finish(self);
    return -1;
}
