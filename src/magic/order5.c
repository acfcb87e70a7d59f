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

enum { SUM = 65, CENTRES = 13, MAX_QUARTETS = 512, MAX_TRIPLES = 32, LINES = 16, MAX_RINGS = 1 << 15, GROUP = 4 };

// The sets of four numbers that complete a diagonal, by centre. Bit k stands for the number k.
typedef struct {
    uint32_t sets[MAX_QUARTETS];
    int count;
} Quartets;

// Line 4i + j is one that holds number i of the diagonal and number j of the anti-diagonal. A lane is a line, and its
// bits are that line's triples.
typedef uint32_t Lanes __attribute__((vector_size(LINES * sizeof(uint32_t)), aligned(sizeof(uint32_t))));

// `rest` has the numbers used so far in its high half, and in its low half the triples still possible for the fourth
// line. That alone is a triplet; a pair also has those for the third line.
typedef struct {
    uint64_t rest, third;
} Partial;
#define USED (~UINT64_C(0) << 32)

typedef struct {
    int row1, row2, col1, col2;
} Lines;

typedef struct {
    int counts[LINES];
    uint16_t triples[LINES][MAX_TRIPLES];                          // as sets of the 16 numbers left
    Lanes crossing[LINES][MAX_TRIPLES], apart[LINES][MAX_TRIPLES]; // the triples that share one number, and none
    Partial pairs[MAX_RINGS];
    uint64_t triplets[MAX_RINGS];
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

// Takes the first candidate for the third line from each of some pairs. All loads come before all stores, since some
// processors hold back a load until every earlier store knows its address.
CPU_INLINE void extend_pairs(Workspace *space, Lines lines, int first, int group, int *pair_count, int *triplet_count) {
    Partial pairs[GROUP];
    uint64_t triplets[GROUP];
#pragma GCC unroll 4
    for (int i = 0; i < group; i++) {
        pairs[i] = space->pairs[first + i];
        int k = bits_first(pairs[i].third);
        triplets[i] = (pairs[i].rest & ((uint64_t)space->apart[lines.col1][k][lines.col2] | USED)) |
                      (uint64_t)space->triples[lines.col1][k] << 32;
    }
#pragma GCC unroll 4
    for (int i = 0; i < group; i++) {
        space->triplets[*triplet_count] = triplets[i];
        *triplet_count += (uint32_t)triplets[i] != 0;
        pairs[i].third &= pairs[i].third - 1;
        space->pairs[*pair_count] = pairs[i];
        *pair_count += pairs[i].third != 0;
    }
}

// The same for the fourth line, which completes a ring.
CPU_INLINE void extend_triplets(Workspace *space, Lines lines, int first, int group, int *count, uint16_t *rings) {
    uint64_t triplets[GROUP];
#pragma GCC unroll 4
    for (int i = 0; i < group; i++) {
        triplets[i] = space->triplets[first + i];
        rings[first + i] = (uint16_t)(triplets[i] >> 32 | space->triples[lines.col2][bits_first(triplets[i])]);
    }
#pragma GCC unroll 4
    for (int i = 0; i < group; i++) {
        space->triplets[*count] = triplets[i] & (triplets[i] - 1);
        *count += (uint32_t)(triplets[i] & (triplets[i] - 1)) != 0;
    }
}

// The positions at which one list meets one set and another list another.
CPU_INLINE uint32_t meeting_both(const uint32_t *as, uint32_t a, const uint32_t *bs, uint32_t b, int count) {
    typedef uint32_t Eight __attribute__((vector_size(32), aligned(4), may_alias));
    Eight found = {0}, bits = {1, 2, 4, 8, 16, 32, 64, 128};
    for (int first = 0; first < count; first += 8, bits <<= 8)
        found |= bits & ~(Eight)(((*(const Eight *)(as + first) & a) == 0) | ((*(const Eight *)(bs + first) & b) == 0));
    found |= __builtin_shufflevector(found, found, 4, 5, 6, 7, 0, 1, 2, 3);
    found |= __builtin_shufflevector(found, found, 2, 3, 0, 1, 6, 7, 4, 5);
    return found[0] | found[1];
}

// Lists the sets of numbers of a ring, once for each way, and returns how many. The loops over short sets of
// candidates are queues, to which an entry returns while it has more, because their branches could not be predicted.
CPU_INLINE int list_rings(Workspace *space, Lines lines, uint16_t *rings) {
    uint32_t thirds[MAX_TRIPLES] = {0}, fourths[MAX_TRIPLES] = {0};
    // A ring is the same from any side, so the lines with the fewest triples go first.
    const int *counts = space->counts;
    if (counts[lines.row1] * counts[lines.row2] > counts[lines.col1] * counts[lines.col2])
        lines = (Lines){lines.col1, lines.col2, lines.row1, lines.row2};
    if (counts[lines.row1] > counts[lines.row2])
        lines = (Lines){lines.row2, lines.row1, lines.col1, lines.col2};
    if (counts[lines.col1] > counts[lines.col2])
        lines = (Lines){lines.row1, lines.row2, lines.col2, lines.col1};
    int count = space->counts[lines.row2], pair_count = 0, triplet_count = 0, done = 0;
    for (int j = 0; j < count; j++) {
        thirds[j] = space->crossing[lines.row2][j][lines.col1];
        fourths[j] = space->crossing[lines.row2][j][lines.col2];
    }
    for (int i = 0; i < space->counts[lines.row1]; i++) {
        uint32_t third = space->crossing[lines.row1][i][lines.col1],
                 fourth = space->crossing[lines.row1][i][lines.col2];
        uint32_t rest = space->apart[lines.row1][i][lines.row2], used = space->triples[lines.row1][i];
        for (rest &= meeting_both(thirds, third, fourths, fourth, count); rest; rest &= rest - 1) {
            int j = bits_first(rest);
            space->pairs[pair_count++] = (Partial){
                (fourths[j] & fourth) | (uint64_t)(used | space->triples[lines.row2][j]) << 32, thirds[j] & third};
        }
    }
    for (; done + GROUP <= pair_count; done += GROUP)
        extend_pairs(space, lines, done, GROUP, &pair_count, &triplet_count);
    for (; done < pair_count; done++)
        extend_pairs(space, lines, done, 1, &pair_count, &triplet_count);
    for (done = 0; done + GROUP <= triplet_count; done += GROUP)
        extend_triplets(space, lines, done, GROUP, &triplet_count, rings);
    for (; done < triplet_count; done++)
        extend_triplets(space, lines, done, 1, &triplet_count, rings);
    return triplet_count;
}

// Counts the first list of rings into `ways`, or with `keep` 0 clears them again.
CPU_INLINE void tally(Workspace *space, int count, int keep) {
    for (int first = 0; first < count; first += GROUP) {
        uint64_t sets;
        memcpy(&sets, space->rings[0] + first, sizeof sets);
#pragma GCC unroll 4
        for (int i = 0; i < GROUP; i++) {
            uint8_t *ways = &space->ways[sets >> 16 * i & 0x7fff];
            *ways = (uint8_t)(keep * (*ways + (first + i < count)));
        }
    }
}

// `a` and `b` order the numbers of the diagonals from the top row down.
CPU_INLINE uint64_t count_layout(Workspace *space, const int *a, const int *b) {
#define LINE(i, j) (4 * a[i] + b[j])
    int xs = list_rings(space, (Lines){LINE(0, 0), LINE(3, 3), LINE(1, 2), LINE(2, 1)}, space->rings[0]);
    int ys = xs ? list_rings(space, (Lines){LINE(1, 1), LINE(2, 2), LINE(0, 3), LINE(3, 0)}, space->rings[1]) : 0;
    uint64_t count = 0;
    tally(space, xs, 1);
    for (int i = 0; i < ys; i++)
        count += space->ways[~space->rings[1][i] & 0x7fff];
    tally(space, xs, 0);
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

static uint64_t key_of(uint32_t a, uint32_t b) {
    return (uint64_t)MAX(a, b) << 32 | MIN(a, b);
}

// With the centre 13, the mirror image is another pair of diagonals with that centre, and one of the two counts twice.
static int times_counted(uint32_t diagonal, uint32_t anti) {
    uint32_t images[2] = {0};
    for (int number = 1; number <= 25; number++) {
        images[0] |= (diagonal >> number & 1) << (26 - number);
        images[1] |= (anti >> number & 1) << (26 - number);
    }
    uint64_t own = key_of(diagonal, anti), image = key_of(images[0], images[1]);
    return (own <= image) + (own < image);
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
        int times = diagonal & anti ? 0 : centre < CENTRES ? 2 : times_counted(diagonal, anti);
        if (times)
            count += times * (cpu_has_avx2() ? count_diagonals_native(space, diagonal, anti, left)
                                             : count_diagonals(space, diagonal, anti, left));
    }
    control_add_found(counting->control, count * (32 / 8) * counting->weight);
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
