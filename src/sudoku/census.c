#include "sudoku/census.h"

#include "base/bits.h"
#include "base/partition.h"

#include <string.h>

#define SHARINGS 56

// The bands, of so many rows, whose columns hold these sets of digits. Each digit of the first column is put in its
// own row, since the rows' order is a factor. `in_row` is the digits that each row has so far.
typedef struct {
    const uint16_t *columns;
    int column_count, rows;
    uint32_t in_row[4];
} Filling;

static uint64_t fill_column(Filling *self, int column, int row, uint32_t left) {
    if (row == self->rows)
        return column + 1 == self->column_count ? 1 : fill_column(self, column + 1, 0, self->columns[column + 1]);
    uint64_t ways = 0;
    for (uint32_t digits = column == 0 ? left & -left : left & ~self->in_row[row]; digits; digits &= digits - 1) {
        self->in_row[row] ^= digits & -digits;
        ways += fill_column(self, column, row + 1, left ^ (digits & -digits));
        self->in_row[row] ^= digits & -digits;
    }
    return ways;
}

static uint64_t count_bands(const uint16_t *columns, int column_count, int rows) {
    uint64_t ways = fill_column(&(Filling){columns, column_count, rows, {0}}, 0, 0, columns[0]);
    for (int factor = 2; factor <= rows; factor++)
        ways *= factor;
    return ways;
}

// ---- Three bands

typedef struct {
    uint8_t to[9];
} Relabelling;

// One that turns a split into 123|456|789.
static Relabelling standardising(const uint16_t *split) {
    Relabelling relabelling = {0};
    for (int label = 0; label < 9; label++)
        relabelling.to[bits_select(split[label / 3], label % 3)] = (uint8_t)label;
    return relabelling;
}

static int relabelled(const Census *self, const Relabelling *relabelling, const uint16_t *split) {
    uint32_t columns[2] = {0};
    for (int i = 0; i < 2; i++)
        for (uint32_t rest = split[i]; rest; rest &= rest - 1)
            columns[i] |= 1u << relabelling->to[bits_first(rest)];
    return self->split_of[columns[0]][columns[1]];
}

static void list_splits(Census *self) {
    int count = 0;
    for (uint16_t first = 1; first < 512; first += 2)
        for (uint16_t second = 0; second < 512 && bits_count(first) == 3; second++) {
            uint16_t third = 511 ^ first ^ second, split[] = {first, second, third};
            if (first & second || bits_count(second) != 3 || second > third)
                continue;
            for (int i = 0; i < 9; i++)
                self->split_of[split[i / 3]][split[i % 3]] = (int16_t)count;
            memcpy(self->splits[count++], split, sizeof split);
        }
}

// Joins the pairs that a relabelling which keeps the first box's split, or an exchange of boxes, turns into each other.
static void join_pairs(const Census *self, int32_t *parents) {
    static const Relabelling generators[] = {{{1, 0, 2, 3, 4, 5, 6, 7, 8}},
                                             {{1, 2, 0, 3, 4, 5, 6, 7, 8}},
                                             {{3, 4, 5, 0, 1, 2, 6, 7, 8}},
                                             {{3, 4, 5, 6, 7, 8, 0, 1, 2}}};
    int images[4][CENSUS_SPLITS];
    for (int i = 0; i < 4 * CENSUS_SPLITS; i++)
        images[i % 4][i / 4] = relabelled(self, &generators[i % 4], self->splits[i / 4]);
    for (int second = 0; second < CENSUS_SPLITS; second++) {
        Relabelling to_front = standardising(self->splits[second]);
        int first = relabelled(self, &to_front, self->splits[0]);
        for (int third = 0; third < CENSUS_SPLITS; third++) {
            int pair = second * CENSUS_SPLITS + third;
            for (int i = 0; i < 4; i++)
                partition_join(parents, pair, images[i][second] * CENSUS_SPLITS + images[i][third]);
            partition_join(parents, pair, third * CENSUS_SPLITS + second);
            partition_join(parents, pair, first * CENSUS_SPLITS + relabelled(self, &to_front, self->splits[third]));
        }
    }
}

Census *census_new(Pool *pool) {
    Census *self = pool_take(pool, 1, sizeof *self);
    int32_t *parents = partition_new(pool, CENSUS_SPLITS * CENSUS_SPLITS);
    if (pool->status != STATUS_OK)
        return NULL;
    list_splits(self);
    join_pairs(self, parents);
    for (int pair = 0; pair < CENSUS_SPLITS * CENSUS_SPLITS; pair++) {
        int root = partition_find(parents, pair), second = pair / CENSUS_SPLITS, third = pair % CENSUS_SPLITS;
        int index = root == pair ? self->class_count++ : self->class_of[root / CENSUS_SPLITS][root % CENSUS_SPLITS];
        self->class_of[second][third] = (uint8_t)index;
        if (self->classes[index].pairs++ == 0) {
            uint16_t columns[9];
            for (int box = 0; box < 3; box++)
                memcpy(columns + 3 * box, self->splits[box == 0 ? 0 : box == 1 ? second : third], sizeof *self->splits);
            self->classes[index].second = second;
            self->classes[index].third = third;
            self->classes[index].bands = count_bands(columns, 9, 3);
        }
    }
    pool_return(pool, parents);
    return self;
}

int census_class(const Census *self, const uint8_t *band) {
    uint16_t columns[9] = {0};
    for (int cell = 0; cell < 27; cell++)
        columns[cell % 9] |= 1u << (band[cell] - 1);
    Relabelling relabelling = standardising(columns);
    return self->class_of[relabelled(self, &relabelling, columns + 3)][relabelled(self, &relabelling, columns + 6)];
}

// The splits of the two boxes below a box: each column's six missing digits are shared between them.
static void list_sharings(const uint16_t *top, uint16_t below[SHARINGS][2][3]) {
    int count = 0;
    for (uint32_t left = 0; left < 512; left++)
        for (uint32_t middle = 511 & ~left & ~top[1]; middle && bits_count(left) == 3 && !(left & top[0]);
             middle = (middle - 1) & ~left & ~top[1]) {
            uint32_t columns[] = {left, middle, 511 ^ left ^ middle};
            if (bits_count(middle) != 3 || columns[2] & top[2])
                continue;
            for (int i = 0; i < 3; i++) {
                below[count][0][i] = (uint16_t)columns[i];
                below[count][1][i] = (uint16_t)(511 ^ columns[i] ^ top[i]);
            }
            count++;
        }
}

uint64_t census_completions(const Census *self, int class_index) {
    uint16_t below[3][SHARINGS][2][3] = {0};
    uint32_t bands[CENSUS_MAX_CLASSES];
    int tops[] = {0, self->classes[class_index].second, self->classes[class_index].third};
    for (int box = 0; box < 3; box++)
        list_sharings(self->splits[tops[box]], below[box]);
    for (int index = 0; index < self->class_count; index++)
        bands[index] = (uint32_t)self->classes[index].bands;
    uint64_t total = 0;
    for (int first = 0; first < SHARINGS; first++) {
        int splits[2][2][SHARINGS]; // by band and box
        for (int band = 0; band < 2; band++) {
            Relabelling relabelling = standardising(below[0][first][band]);
            for (int i = 0; i < 2 * SHARINGS; i++)
                splits[band][i % 2][i / 2] = relabelled(self, &relabelling, below[1 + i % 2][i / 2][band]);
        }
        for (int second = 0; second < SHARINGS; second++) {
            const uint8_t *upper = self->class_of[splits[0][0][second]], *lower = self->class_of[splits[1][0][second]];
            for (int third = 0; third < SHARINGS; third++)
                total += bands[upper[splits[0][1][third]]] * bands[lower[splits[1][1][third]]];
        }
    }
    return total;
}

Wide census_total(const Census *self) {
    Wide total = 0;
    for (int index = 0; index < self->class_count; index++)
        total += (Wide)self->classes[index].pairs * self->classes[index].bands * census_completions(self, index);
    return total * CENSUS_SPLITS * 6 * 6 * 6; // the first box's split, and the order of each box's columns
}

// ---- Two bands. Turned on its side, the grid has two bands of boxes two columns wide. The lower band's columns are
// the upper one's with each pair exchanged, so both can be filled in equally many ways.

typedef struct {
    int side, count;
    uint16_t halves[35], columns[8];
    Control *control;
} Halving;

// The boxes after the first are taken in order; `orders` counts how many sequences that stands for.
static Wide sum_squares(Halving *self, int box, int least, int run, uint64_t orders) {
    if (box == self->side) {
        Wide bands =
            control_poll(self->control) == STATUS_OK ? count_bands(self->columns, 2 * self->side, self->side) : 0;
        return bands * bands * orders;
    }
    Wide total = 0;
    for (int half = least; half < (box == 0 ? 1 : self->count); half++) {
        int equal = half == least && box > 1 ? run + 1 : 1;
        self->columns[2 * box] = self->halves[half];
        self->columns[2 * box + 1] = self->halves[half] ^ (uint16_t)bits_below(2 * self->side);
        total += sum_squares(self, box + 1, half, equal, orders * MAX(box, 1) / equal);
    }
    return total;
}

Status census_total_of_two_bands(int side, Control *control, Wide *total) {
    Halving self = {.side = side, .control = control};
    for (int half = 1; half < 1 << 2 * side; half += 2)
        if (bits_count(half) == side)
            self.halves[self.count++] = (uint16_t)half;
    *total = sum_squares(&self, 0, 0, 0, 1) * self.count << side;
    return control_poll(control);
}
