// A template is the cells of one digit, and an unlabelled grid is an exact cover by templates. A permutation fixes the
// grid when it consists of whole orbits of templates. So this counts the covers by orbits that do not overlap
// themselves, where orbits with the same cells are one block with a weight.
#include "sudoku/fixed.h"

#include "base/bits.h"
#include "base/partition.h"
#include "base/wide.h"

#include <stdlib.h>

#define MAX_CELLS (FIXED_MAX_SIZE * FIXED_MAX_SIZE)

// An orbit covers whole cycles of the permutation, so a block has a bit for each cycle.
typedef struct {
    Wide cycles;
    uint64_t weight;
} Block;

typedef struct {
    const SudokuRules *rules;
    const int64_t *image;
    Control *control;
    Pool pool;
    int cycle_of[MAX_CELLS], cycle_count;
    Block *blocks, *lists; // the latter is a stack of filtered lists
    size_t count;
    int cells[FIXED_MAX_SIZE]; // of the template being built
} Fixing;

static Wide bit(int index) {
    return (Wide)1 << index;
}

// Adds the orbit of the template, unless it overlaps itself or has a lesser member.
static void add_orbit(Fixing *self) {
    int n = self->rules->size, cells[FIXED_MAX_SIZE];
    Wide own = 0, cycles = 0;
    for (int i = 0; i < n; i++)
        own |= bit(cells[i] = self->cells[i]);
    for (Wide moved;; cycles = 0) {
        moved = 0;
        for (int i = 0; i < n; i++) {
            moved |= bit(cells[i] = (int)self->image[cells[i]]);
            cycles |= bit(self->cycle_of[cells[i]]);
        }
        if (moved == own)
            break;
        if (moved & own || moved < own)
            return;
    }
    if (pool_reserve(&self->pool, &self->blocks, self->count + 1, sizeof *self->blocks))
        self->blocks[self->count++] = (Block){cycles, 1};
}

static void list_templates(Fixing *self, int row, uint32_t regions_used) {
    int n = self->rules->size;
    if (row == n) {
        add_orbit(self);
        return;
    }
    for (int cell = row * n; cell < (row + 1) * n; cell++) {
        const SudokuMemberships *own = &self->rules->memberships[cell];
        uint32_t regions = 1u << own->in[1].region | 1u << own->in[2].region;
        self->cells[row] = cell;
        if (!(regions & regions_used))
            list_templates(self, row + 1, regions_used | regions);
    }
}

static int compare_blocks(const void *a, const void *b) {
    Wide first = ((const Block *)a)->cycles, second = ((const Block *)b)->cycles;
    return (first > second) - (first < second);
}

static void merge_equal_blocks(Fixing *self) {
    size_t kept = 0;
    qsort(self->blocks, self->count, sizeof *self->blocks, compare_blocks);
    for (size_t i = 1; i < self->count; i++)
        if (self->blocks[i].cycles == self->blocks[kept].cycles)
            self->blocks[kept].weight++;
        else
            self->blocks[++kept] = self->blocks[i];
    self->count = kept + 1;
}

// The covers of `left` by those of some blocks that lie within it. The blocks are in order, so those that hold its
// greatest cycle come last, and the others are all that is left to choose from.
static uint64_t count_covers(Fixing *self, const Block *blocks, size_t count, Wide left, Block *own) {
    size_t kept = 0;
    Wide reached = 0;
    for (size_t i = 0; i < count; i++) {
        bool fits = !(blocks[i].cycles & ~left);
        own[kept] = blocks[i];
        kept += fits;
    }
    for (size_t i = 0; i < kept; i++)
        reached |= own[i].cycles;
    if (reached != left || (count > 256 && control_poll(self->control) != STATUS_OK))
        return 0;
    size_t others = kept;
    while (others > 0 && (left ^ own[others - 1].cycles) < own[others - 1].cycles)
        others--;
    uint64_t covers = 0;
    for (size_t i = others; i < kept; i++) {
        Wide rest = left ^ own[i].cycles;
        covers += own[i].weight * (rest ? count_covers(self, own, others, rest, own + kept) : 1);
    }
    return covers;
}

// Joins the blocks, and the cycles, that a commuting permutation maps onto each other.
static void join_images(const Fixing *self, const int64_t *image, int32_t *blocks, int32_t *cycles) {
    int cycle_image[MAX_CELLS] = {0};
    for (int cell = 0; cell < self->rules->cell_count; cell++)
        partition_join(cycles, self->cycle_of[cell], cycle_image[self->cycle_of[cell]] = self->cycle_of[image[cell]]);
    for (size_t i = 0; i < self->count; i++) {
        Block moved = {0};
        for (Wide rest = self->blocks[i].cycles; rest; rest &= rest - 1)
            moved.cycles |= bit(cycle_image[wide_first(rest)]);
        const Block *found = bsearch(&moved, self->blocks, self->count, sizeof moved, compare_blocks);
        partition_join(blocks, (int32_t)i, found ? (int32_t)(found - self->blocks) : (int32_t)i);
    }
}

// A cover holds each cycle of an orbit once. So it is counted as often as the orbit is long when each block counts the
// covers through it once for each such cycle that it has, and one block can stand for its whole class.
static uint64_t count_by_classes(Fixing *self, int32_t *blocks, int32_t *cycles, uint32_t *sizes) {
    Wide orbits[MAX_CELLS] = {0}, best = 0, all = bit(self->cycle_count) - 1;
    size_t fewest = SIZE_MAX;
    for (int cycle = 0; cycle < self->cycle_count; cycle++)
        orbits[partition_find(cycles, cycle)] |= bit(cycle);
    for (size_t i = 0; i < self->count; i++)
        sizes[partition_find(blocks, (int32_t)i)]++;
    for (int cycle = 0; cycle < self->cycle_count; cycle++) {
        size_t classes = 0;
        for (size_t i = 0; i < self->count && orbits[cycle]; i++)
            classes += sizes[i] && self->blocks[i].cycles & orbits[cycle];
        if (orbits[cycle] && classes < fewest)
            fewest = classes, best = orbits[cycle];
    }
    uint64_t total = 0;
    for (size_t i = 0; i < self->count; i++) {
        Block block = self->blocks[i];
        uint64_t times = sizes[i] * block.weight * wide_count(block.cycles & best);
        if (times)
            total += times * (block.cycles == all
                                  ? 1
                                  : count_covers(self, self->blocks, self->count, all ^ block.cycles, self->lists));
    }
    return total / MAX(wide_count(best), 1);
}

Status sudoku_count_fixed(const SudokuRules *rules, const int64_t *permutations, int permutation_count,
                          Control *control, uint64_t *count) {
    Fixing self = {.rules = rules, .image = permutations, .control = control, .pool = pool_new(control->memory)};
    Wide numbered = 0;
    for (int start = 0; start < rules->cell_count; start++) {
        self.cycle_count += !(numbered & bit(start));
        for (int64_t cell = start; !(numbered & bit((int)cell)); cell = self.image[cell])
            numbered |= bit((int)cell), self.cycle_of[cell] = self.cycle_count - 1;
    }
    *count = 0;
    list_templates(&self, 0, 0);
    if (self.count > 0) {
        merge_equal_blocks(&self);
        int32_t *blocks = partition_new(&self.pool, (int32_t)self.count),
                *cycles = partition_new(&self.pool, MAX_CELLS);
        uint32_t *sizes = pool_take(&self.pool, self.count, sizeof *sizes);
        pool_reserve(&self.pool, &self.lists, (self.count + 1) * rules->size, sizeof *self.lists);
        for (int i = 1; i < permutation_count && self.pool.status == STATUS_OK; i++)
            join_images(&self, permutations + i * rules->cell_count, blocks, cycles);
        if (self.pool.status == STATUS_OK)
            *count = count_by_classes(&self, blocks, cycles, sizes);
    }
    Status status = self.pool.status;
    pool_free(&self.pool);
    return status == STATUS_OK ? control_poll(control) : status;
}
