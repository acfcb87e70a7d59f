#include "sudoku/bands.h"

#include "base/bits.h"
#include "base/partition.h"

#include <stdlib.h>
#include <string.h>

// Exchanges `count` cells at a and b, a stride apart.
static void exchange(Band *band, int a, int b, int count, int stride) {
    for (int i = 0; i < count * stride; i += stride) {
        uint8_t digit = band->cells[a + i];
        band->cells[a + i] = band->cells[b + i];
        band->cells[b + i] = digit;
    }
}

static Band with_columns_exchanged(Band band, int a, int b, int width) {
    for (int i = 0; i < width; i++)
        exchange(&band, a + i, b + i, 3, 9);
    return band;
}

static Band with_rows_exchanged(Band band, int a, int b, uint32_t columns) {
    for (; columns; columns &= columns - 1)
        exchange(&band, 9 * a + bits_first(columns), 9 * b + bits_first(columns), 1, 1);
    return band;
}

Band bands_normalise(Band band) {
    static const int comparisons[] = {3, 4, 3, 6, 7, 6};
    uint8_t labels[10] = {0};
    for (int i = 0; i < 9; i++)
        labels[band.cells[i / 3 * 9 + i % 3]] = (uint8_t)(i + 1);
    for (int cell = 0; cell < 27; cell++)
        band.cells[cell] = labels[band.cells[cell]];
    for (int i = 0; i < 6; i++)
        if (band.cells[comparisons[i]] > band.cells[comparisons[i] + 1])
            exchange(&band, comparisons[i], comparisons[i] + 1, 3, 9);
    return band.cells[3] > band.cells[6] ? with_columns_exchanged(band, 3, 6, 3) : band;
}

// Lists the normalised bands in order, by filling cells from this one on.
static void list_bands(BandClasses *self, Band *band, int cell, Pool *pool) {
    if (cell == 27) {
        if (pool_reserve(pool, &self->bands, self->count + 1, sizeof *band))
            self->bands[self->count++] = *band;
        return;
    }
    int row = cell / 9, col = cell % 9;
    uint32_t digits = col < 3 ? 2u << (3 * row + col) : 01776;
    for (int earlier = 0; earlier < cell; earlier++)
        if (earlier / 9 == row || earlier % 9 / 3 == col / 3)
            digits &= ~(1u << band->cells[earlier]);
    if (row == 0 && col > 3)
        digits &= ~(uint32_t)bits_below(band->cells[col == 6 ? 3 : col - 1]);
    for (; digits; digits &= digits - 1) {
        band->cells[cell] = (uint8_t)bits_first(digits);
        list_bands(self, band, cell + 1, pool);
    }
}

static int compare_bands(const void *a, const void *b) {
    return memcmp(a, b, sizeof(Band));
}

static void join(const BandClasses *self, int32_t index, Band moved) {
    moved = bands_normalise(moved);
    const Band *found = bsearch(&moved, self->bands, self->count, sizeof moved, compare_bands);
    partition_join(self->roots, index, (int32_t)(found - self->bands));
}

// Two rows hold the same digits over some columns when those are whole cycles of the permutation between them.
static void join_row_exchanges(const BandClasses *self, int32_t index, unsigned rules, int a, int b) {
    const Band *band = &self->bands[index];
    int column_of[10] = {0}, count = 1;
    uint32_t unions[16] = {0};
    for (int col = 0; col < 9; col++)
        column_of[band->cells[9 * a + col]] = col;
    for (uint32_t left = 0777, cycle; left; left &= ~cycle, count *= 2) {
        cycle = 0;
        for (int col = bits_first(left); !(cycle >> col & 1); col = column_of[band->cells[9 * b + col]])
            cycle |= 1u << col;
        for (int i = 0; i < count; i++) {
            int width = bits_count(unions[count + i] = unions[i] | cycle);
            if (width <= 4 && rules >> (BAND_RECTANGLES + width - 2) & 1)
                join(self, index, with_rows_exchanged(*band, a, b, unions[count + i]));
        }
    }
}

static uint32_t column_digits(const Band *band, int col) {
    return 1u << band->cells[col] | 1u << band->cells[9 + col] | 1u << band->cells[18 + col];
}

static void join_moves(const BandClasses *self, int32_t index, unsigned rules) {
    Band band = self->bands[index];
    for (int a = 0; a < 3; a++) {
        int b = (a + 1) % 3;
        if (rules >> BAND_ROWS & 1)
            join(self, index, with_rows_exchanged(band, a, b, 0777));
        if (rules >> BAND_COLUMNS & 1)
            join(self, index, with_columns_exchanged(band, a, b, 1));
        if (rules >> BAND_BOXES & 1)
            join(self, index, with_columns_exchanged(band, 3 * a, 3 * b, 3));
        join_row_exchanges(self, index, rules, a, b);
    }
    for (int a = 0; a < 9 && rules >> BAND_TWIN_COLUMNS & 1; a++)
        for (int b = a + 1; b < 9; b++)
            if (column_digits(&band, a) == column_digits(&band, b))
                join(self, index, with_columns_exchanged(band, a, b, 1));
}

BandClasses bands_classify(const Census *census, unsigned rules, Pool *pool) {
    BandClasses self = {0};
    int32_t first_of[CENSUS_MAX_CLASSES] = {0}; // from 1
    list_bands(&self, &(Band){0}, 0, pool);
    self.roots = partition_new(pool, self.count);
    for (int32_t index = 0; self.roots && index < self.count; index++) {
        join_moves(&self, index, rules);
        if (rules >> BAND_COLUMN_DIGITS & 1) {
            int32_t *first = &first_of[census_class(census, self.bands[index].cells)];
            *first = *first ? *first : index + 1;
            partition_join(self.roots, index, *first - 1);
        }
    }
    for (int32_t index = 0; self.roots && index < self.count; index++)
        self.roots[index] = partition_find(self.roots, index);
    return self;
}
