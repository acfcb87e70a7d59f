// The state is a window of 64 cells from the first empty one. Each of its bytes indexes a table of the orientations
// that those eight cells leave room for, so a few lookups give exactly the moves, and a dead end is never entered.
#include "tiling/fill.h"

#include "base/bits.h"
#include "base/parallel.h"

#define MAX_BYTES (FILL_MAX_SPAN / 8)
#define NODES_BETWEEN_POLLS 16384

typedef struct {
    const FillProblem *problem;
    Control *control;
    int bytes;
    uint64_t room[MAX_BYTES][256];
    uint64_t siblings[FILL_MAX_ORIENTATIONS];     // the orientations of the same piece
    uint64_t inner_edges[2][FILL_MAX_CELLS + 64]; // by cell: those of its window in the first and in the last column
} Tables;

typedef struct {
    const Tables *tables;
    uint64_t blocked[FILL_MAX_CELLS + 64]; // by cell: the window of what is outside or placed at the start
    uint64_t fits[FILL_MAX_CELLS + 64];
    int copies[FILL_MAX_ORIENTATIONS];
    uint64_t found, nodes, weight;
    bool stopped;
} Walk;

typedef struct {
    int cell;
    uint64_t window, moves;
} Node;

// Moves the window on to the first empty cell. A run of full cells may be longer than the window.
CPU_INLINE Node advanced(const Walk *self, int cell, uint64_t window, uint64_t available, int bytes) {
    const Tables *tables = self->tables;
    do {
        int skipped = bits_first(~window | UINT64_C(1) << 63);
        cell += skipped;
        window = window >> skipped | self->blocked[cell];
    } while (window & 1 && cell < tables->problem->cell_count);
    uint64_t moves = self->fits[cell] & available;
#pragma GCC unroll 7
    for (int byte = 0; byte < bytes; byte++)
        moves &= tables->room[byte][window >> (8 * byte + 1) & 255];
    // An empty cell with no empty neighbour can never be covered. Cells past the window count as empty.
    int width = tables->problem->width;
    uint64_t walled = ~window & (window << 1 | tables->inner_edges[0][cell]) &
                      (window >> 1 | tables->inner_edges[1][cell]) & ~(~window << width) & window >> width;
    return (Node){cell, window, moves & -(uint64_t)(walled == 0)};
}

typedef void Filler(Walk *self, int cell, uint64_t window, uint64_t moves, uint64_t available);

CPU_INLINE void try_moves(Walk *self, Node node, uint64_t available, int bytes, Filler *recurse) {
    const Tables *tables = self->tables;
    if (++self->nodes % NODES_BETWEEN_POLLS == 0 || self->found >= tables->control->limit) {
        self->stopped = control_add_found(tables->control, self->found * self->weight) || control_poll(tables->control);
        self->found = 0;
    }
    // Most children are dead ends, at random, so all are worked out before any branch depends on one.
    struct {
        Node node;
        uint64_t left;
        int *copies;
    } children[FILL_MAX_ORIENTATIONS];
    int count = 0, found = 0;
    for (uint64_t moves = self->stopped ? 0 : node.moves; moves; moves &= moves - 1) {
        int orientation = bits_first(moves), *copies = &self->copies[tables->problem->pieces[orientation]];
        uint64_t left = available & ~(*copies == 1 ? tables->siblings[orientation] : 0);
        Node next = advanced(self, node.cell, node.window | tables->problem->masks[orientation], left, bytes);
        found += left == 0;
        children[count].node = next, children[count].left = left, children[count].copies = copies;
        count += next.moves != 0;
    }
    self->found += found;
    for (int i = 0; i < count; i++) {
        --*children[i].copies;
        recurse(self, children[i].node.cell, children[i].node.window, children[i].node.moves, children[i].left);
        ++*children[i].copies;
    }
}

static void fill_portable(Walk *self, int cell, uint64_t window, uint64_t moves, uint64_t available) {
    try_moves(self, (Node){cell, window, moves}, available, self->tables->bytes, fill_portable);
}

CPU_AVX2 static void fill_short(Walk *self, int cell, uint64_t window, uint64_t moves, uint64_t available) {
    try_moves(self, (Node){cell, window, moves}, available, 3, fill_short);
}

CPU_AVX2 static void fill_long(Walk *self, int cell, uint64_t window, uint64_t moves, uint64_t available) {
    try_moves(self, (Node){cell, window, moves}, available, MAX_BYTES, fill_long);
}

// A task is a start and the orientation at the first empty cell.
static Status run_task(void *context, int worker, uint64_t task) {
    (void)worker;
    const Tables *tables = context;
    const FillProblem *problem = tables->problem;
    const FillStart *start = &problem->starts[task % problem->start_count];
    Walk self = {.tables = tables, .weight = start->weight};
    uint64_t available = 0, placed = start->orientation < 0 ? 0 : problem->masks[start->orientation],
             blocked = UINT64_MAX;
    for (int cell = problem->cell_count + 63; cell >= 0; cell--) {
        bool is_placed = cell >= start->cell && cell - start->cell < 64 && placed >> (cell - start->cell) & 1;
        self.blocked[cell] = blocked =
            blocked << 1 | (cell >= problem->cell_count || problem->outside[cell] || is_placed);
        self.fits[cell] = cell < problem->cell_count ? problem->fits[cell] : 0;
    }
    for (int orientation = 0; orientation < problem->orientation_count; orientation++) {
        int piece = problem->pieces[orientation];
        self.copies[piece] = problem->copies[piece] - (placed && piece == problem->pieces[start->orientation]);
        available |= (uint64_t)(self.copies[piece] > 0) << orientation;
    }
    Node node = advanced(&self, 0, self.blocked[0], available, MAX_BYTES);
    Filler *fill = !cpu_has_avx2() ? fill_portable : tables->bytes <= 3 ? fill_short : fill_long;
    fill(&self, node.cell, node.window, node.moves & UINT64_C(1) << task / problem->start_count, available);
    control_add_found(tables->control, self.found * self.weight);
    return STATUS_OK;
}

Status tiling_fill_count(const FillProblem *problem, Control *control, uint64_t *count) {
    Tables tables = {.problem = problem, .control = control};
    for (int orientation = 0; orientation < problem->orientation_count; orientation++) {
        uint64_t mask = problem->masks[orientation];
        tables.bytes = MAX(tables.bytes, (bits_width(mask) + 6) / 8);
        for (int entry = 0; entry < MAX_BYTES * 256; entry++)
            tables.room[entry / 256][entry % 256] |= (uint64_t) !(mask >> (entry / 256 * 8 + 1) & entry % 256)
                                                     << orientation;
        for (int other = 0; other < problem->orientation_count; other++)
            tables.siblings[orientation] |= (uint64_t)(problem->pieces[other] == problem->pieces[orientation]) << other;
    }
    for (int cell = 0; cell < problem->cell_count; cell++)
        for (int bit = 0; bit < 64; bit++) {
            tables.inner_edges[0][cell] |= (uint64_t)(bit == 0 || (cell + bit) % problem->width == 0) << bit;
            tables.inner_edges[1][cell] |= (uint64_t)((cell + bit + 1) % problem->width == 0) << bit;
        }
    Status status =
        parallel_search(control, (uint64_t)problem->start_count * problem->orientation_count, run_task, &tables);
    *count = atomic_load(&control->found);
    return status;
}
