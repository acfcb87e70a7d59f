// Both diagonals are placed first. Permuting rows and columns alike, and the 8 symmetries, make 32 layouts with the
// same completions, and the centres 14 to 25 mirror 12 to 1. The 16 cells left form two rings:
//
//     a x x x b     Ring x is rows 1 and 5 with columns 2 and 4, and ring y is rows 2 and 4 with columns 1 and 5.
//     y a y b y     Each of those lines needs three numbers of a known sum. Parallel lines share none and crossing
//     y x c x y     lines exactly one, which also says where each number stands. The middle row and column then
//     y b y a y     come right by themselves. So the completions are the pairs of an x and a y that use
//     b x x x a     complementary sets of numbers.
#include "magic/order5.h"

#include "base/bits.h"
#include "base/parallel.h"
#include "base/pool.h"

#include <assert.h>
#include <string.h>

enum { SUM = 65, CENTRES = 13, MAX_QUARTETS = 512, MAX_TRIPLES = 32, LINES = 16, MAX_RINGS = 1 << 15 };

// The sets of four numbers that complete a diagonal, by centre. Bit k stands for the number k.
typedef struct {
    uint32_t sets[MAX_QUARTETS];
    int count;
} Quartets;

// Line 4i + j is one that holds number i of the diagonal and number j of the anti-diagonal. A lane is a line, and its
// bits are that line's triples.
typedef uint32_t Lanes __attribute__((vector_size(LINES * sizeof(uint32_t)), aligned(sizeof(uint32_t))));

typedef struct {
    uint32_t used, third, fourth; // the numbers so far, and the triples still possible for two more lines
} Partial;

typedef struct {
    int counts[LINES];
    uint16_t triples[LINES][MAX_TRIPLES];                          // as sets of the 16 numbers left
    Lanes crossing[LINES][MAX_TRIPLES], apart[LINES][MAX_TRIPLES]; // the triples that share one number, and none
    Partial pairs[MAX_RINGS], triplets[MAX_RINGS];
    uint16_t rings[2][MAX_RINGS];
    uint8_t ways[1 << 15]; // by set of 8 numbers, whose last bit is implied
} Workspace;

typedef struct {
    Control *control;
    uint64_t weight;
    Quartets quartets[CENTRES];
    Workspace *workspaces;
} Counting;

static int members(uint32_t set, int *numbers) {
    int count = 0;
    for (; set; set &= set - 1)
        numbers[count++] = bits_first(set);
    return count;
}

CPU_INLINE void list_triples(Workspace *space, uint32_t diagonal, uint32_t anti, uint32_t left) {
    int a[4] = {0}, b[4] = {0}, numbers[16] = {0};
    int8_t index_of[SUM];
    members(diagonal, a), members(anti, b), members(left, numbers);
    memset(index_of, -1, sizeof index_of);
    for (int i = 0; i < 16; i++)
        index_of[numbers[i]] = (int8_t)i;
    Lanes holding[16] = {0}, all = {0};
    for (int line = 0; line < LINES; line++) {
        int count = 0, sum = SUM - a[line / 4] - b[line % 4];
        for (int i = 0; i < 14; i++)
            for (int j = i + 1, third; j < 15 && (third = sum - numbers[i] - numbers[j]) > numbers[j]; j++) {
                assert(count < MAX_TRIPLES || index_of[third] < 0);
                if (index_of[third] >= 0)
                    space->triples[line][count++] = (uint16_t)(1 << i | 1 << j | 1 << index_of[third]);
            }
        space->counts[line] = count;
        all[line] = (uint32_t)bits_below(count);
        for (int k = 0; k < count; k++)
            for (uint32_t rest = space->triples[line][k]; rest; rest &= rest - 1)
                holding[bits_first(rest)][line] |= UINT32_C(1) << k;
    }
    for (int line = 0; line < LINES; line++)
        for (int k = 0; k < space->counts[line]; k++) {
            uint32_t triple = space->triples[line][k];
            Lanes x = holding[bits_first(triple)], y = holding[bits_select(triple, 1)],
                  z = holding[bits_select(triple, 2)];
            space->crossing[line][k] = (x ^ y ^ z) & ~(x & y & z);
            space->apart[line][k] = all & ~(x | y | z);
        }
}

// Lists the sets of numbers of a ring, once for each way, and returns how many. The loops over short sets of
// candidates are queues, to which an entry returns while it has more, because their branches could not be predicted.
CPU_INLINE int list_rings(Workspace *space, int row1, int row2, int col1, int col2, uint16_t *restrict rings) {
    Partial *restrict pairs = space->pairs, *restrict triplets = space->triplets;
    int pair_count = 0, triplet_count = 0, ring_count = 0;
    for (int i = 0; i < space->counts[row1]; i++) {
        Partial first = {space->triples[row1][i], space->crossing[row1][i][col1], space->crossing[row1][i][col2]};
        for (uint32_t rest = space->apart[row1][i][row2]; rest; rest &= rest - 1) {
            int j = bits_first(rest);
            Partial pair = {first.used | space->triples[row2][j], first.third & space->crossing[row2][j][col1],
                            first.fourth & space->crossing[row2][j][col2]};
            pairs[pair_count] = pair;
            pair_count += (pair.third != 0) & (pair.fourth != 0);
        }
    }
    for (int i = 0; i < pair_count; i++) {
        Partial pair = pairs[i];
        int k = bits_first(pair.third);
        uint32_t fourth = pair.fourth & space->apart[col1][k][col2];
        triplets[triplet_count].used = pair.used | space->triples[col1][k];
        triplets[triplet_count].fourth = fourth;
        triplet_count += fourth != 0;
        pair.third &= pair.third - 1;
        pairs[pair_count] = pair;
        pair_count += pair.third != 0;
    }
    for (int i = 0; i < triplet_count; i++) {
        uint32_t used = triplets[i].used, fourth = triplets[i].fourth;
        rings[ring_count++] = (uint16_t)(used | space->triples[col2][bits_first(fourth)]);
        triplets[triplet_count].used = used;
        triplets[triplet_count].fourth = fourth & (fourth - 1);
        triplet_count += (fourth & (fourth - 1)) != 0;
    }
    return ring_count;
}

// `a` and `b` order the numbers of the diagonals from the top row down.
CPU_INLINE uint64_t count_layout(Workspace *space, const int *a, const int *b) {
#define LINE(i, j) (4 * a[i] + b[j])
    int xs = list_rings(space, LINE(0, 0), LINE(3, 3), LINE(1, 2), LINE(2, 1), space->rings[0]);
    int ys = xs ? list_rings(space, LINE(1, 1), LINE(2, 2), LINE(0, 3), LINE(3, 0), space->rings[1]) : 0;
    uint64_t count = 0;
    for (int i = 0; i < xs; i++)
        space->ways[space->rings[0][i] & 0x7fff]++;
    for (int i = 0; i < ys; i++)
        count += space->ways[~space->rings[1][i] & 0x7fff];
    for (int i = 0; i < xs; i++)
        space->ways[space->rings[0][i] & 0x7fff] = 0;
    return count;
}

// One layout of each 32: the three ways to pair the diagonal's numbers, and the other's orders up to reversal.
CPU_INLINE uint64_t count_diagonals(Workspace *space, uint32_t diagonal, uint32_t anti, uint32_t left) {
    static const int pairings[3][4] = {{0, 2, 3, 1}, {0, 1, 3, 2}, {0, 1, 2, 3}};
    list_triples(space, diagonal, anti, left);
    uint64_t count = 0;
    for (int top = 0; top < 4; top++)
        for (int bottom = top + 1; bottom < 4; bottom++)
            for (int second = 0; second < 4; second++)
                for (int i = 0; i < 3 && second != top && second != bottom; i++)
                    count += count_layout(space, pairings[i], (int[]){top, second, 6 - top - second - bottom, bottom});
    return count;
}

CPU_AVX2 static uint64_t count_diagonals_native(Workspace *space, uint32_t diagonal, uint32_t anti, uint32_t left) {
    return count_diagonals(space, diagonal, anti, left);
}

// A task is a centre and a diagonal. Centres change fastest, so that the tasks done measure the time.
static Status count_task(void *context, int worker, uint64_t task) {
    const Counting *counting = context;
    int centre = (int)(task % CENTRES) + 1, first = (int)(task / CENTRES * 37 % MAX_QUARTETS);
    const Quartets *quartets = &counting->quartets[centre - 1];
    Workspace *space = &counting->workspaces[worker];
    uint64_t count = 0;
    for (int second = first + 1; second < quartets->count; second++) {
        uint32_t diagonal = quartets->sets[first], anti = quartets->sets[second];
        uint32_t left = (uint32_t)bits_below(26) & ~(1 | 1 << centre | diagonal | anti);
        if (!(diagonal & anti))
            count += cpu_has_avx2() ? count_diagonals_native(space, diagonal, anti, left)
                                    : count_diagonals(space, diagonal, anti, left);
    }
    control_add_found(counting->control, count * (32 / 8) * (centre < CENTRES ? 2 : 1) * counting->weight);
    return STATUS_OK;
}

static void list_quartets(int centre, Quartets *quartets) {
    for (int a = 1; a <= 25; a++)
        for (int b = a + 1; b <= 25; b++)
            for (int c = b + 1, d; (d = SUM - centre - a - b - c) > c; c++)
                if (d <= 25 && a != centre && b != centre && c != centre && d != centre)
                    quartets->sets[quartets->count++] = 1 << a | 1 << b | 1 << c | 1 << d;
}

Status magic_count_order5(Control *control, uint64_t weight, uint64_t *count) {
    Pool pool = pool_new(control->memory);
    Counting counting = {.control = control, .weight = weight};
    counting.workspaces = pool_take(&pool, control->threads, sizeof *counting.workspaces);
    for (int centre = 1; centre <= CENTRES; centre++)
        list_quartets(centre, &counting.quartets[centre - 1]);
    Status status =
        counting.workspaces ? parallel_search(control, CENTRES * MAX_QUARTETS, count_task, &counting) : pool.status;
    *count = atomic_load(&control->found);
    pool_free(&pool);
    return status;
}
