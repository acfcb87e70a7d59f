#include "magic/search.h"

#include "base/bits.h"
#include "base/parallel.h"
#include "base/pool.h"
#include "base/wide.h"

#include <string.h>

#define NODES_BETWEEN_POLLS 4096
#define MAX_TABLE_SPAN 65536
#define NO_RANK (-1)

typedef struct {
    int low, high; // the step's ranks, narrowed to this task
    int rank;      // in use, or NO_RANK
    int last;      // the last rank worth trying
    int line_count;
    struct {
        int index, later; // later: its cells that come after this step
    } lines[4];
} Level;

struct MagicSearch {
    Pool pool;
    const MagicPlan *plan;
    Level *levels;
    int64_t *cells, *line_sums;
    int16_t *ranks; // by number - least, if they lie close enough
    uint64_t unused[MAGIC_MAX_NUMBERS / 64];
    int sum_depth; // from which on the magic sum is known
    int depth;     // -1 between tasks
    uint64_t nodes, next_task, task_count;
};

// The rank of the least number that is at least `value`, which may be the count of numbers.
static inline int rank_from(const MagicSearch *self, int64_t value) {
    const int64_t *numbers = self->plan->numbers;
    int low = 0, high = self->plan->number_count;
    if (value <= numbers[0] || value > numbers[high - 1])
        return value <= numbers[0] ? 0 : high;
    if (self->ranks)
        return self->ranks[value - numbers[0]];
    while (low < high) {
        int middle = (low + high) / 2;
        low = numbers[middle] < value ? middle + 1 : low;
        high = numbers[middle] < value ? high : middle;
    }
    return low;
}

// The sum of so many of the least unused numbers, or of the greatest.
static inline int64_t extreme_sum(const MagicSearch *self, int count, bool greatest) {
    int64_t sum = 0;
    for (int word = greatest ? (self->plan->number_count - 1) / 64 : 0; count > 0; word += greatest ? -1 : 1)
        for (uint64_t rest = self->unused[word]; rest && count > 0; count--) {
            int bit = greatest ? bits_width(rest) - 1 : bits_first(rest);
            rest ^= UINT64_C(1) << bit;
            sum += self->plan->numbers[word * 64 + bit];
        }
    return sum;
}

static bool evaluate(const MagicSearch *self, const MagicStep *step, int64_t *value) {
    int64_t total = 0;
    for (const MagicTerm *term = step->terms; term < step->terms + step->term_count; term++)
        total += term->factor * self->cells[term->cell];
    *value = step->divisor == 1 ? total : total / step->divisor;
    return *value * step->divisor == total;
}

// Returns the first rank worth trying at the current step, and sets the last.
static int first_candidate(MagicSearch *self, const MagicStep *step, Level *level) {
    const MagicPlan *plan = self->plan;
    int64_t least = plan->numbers[level->low], most = plan->numbers[level->high], value;
    level->last = NO_RANK;
    if (step->divisor) {
        if (!evaluate(self, step, &value) || value < least || value > most)
            return 0;
        least = most = value;
        if (!bits_has(self->unused, rank_from(self, value)))
            return 0;
    }
    least = step->above >= 0 ? MAX(least, self->cells[step->above] + 1) : least;
    for (int i = 0; i < level->line_count && self->depth >= self->sum_depth; i++) {
        int64_t missing = self->cells[plan->order * plan->order] - self->line_sums[level->lines[i].index];
        least = MAX(least, missing - extreme_sum(self, level->lines[i].later, true));
        most = MIN(most, missing - extreme_sum(self, level->lines[i].later, false));
    }
    level->last = rank_from(self, most + 1) - 1;
    return rank_from(self, least);
}

static SignedWide power_sum(const MagicSearch *self, int line, int power) {
    int n = self->plan->order;
    SignedWide sum = 0;
    for (int i = 0; i < n; i++) {
        int col = line < n || line == 2 * n ? i : line < 2 * n ? line - n : n - 1 - i;
        SignedWide number = self->cells[(line < n ? line : i) * n + col];
        sum += number * number * (power == 3 ? number : 1);
    }
    return sum;
}

// Compares the lines that this step completes with the first line that was completed.
static bool powers_agree(const MagicSearch *self, const Level *level) {
    int model = -1;
    for (const Level *earlier = self->levels; earlier <= level && model < 0; earlier++)
        for (int i = 0; i < earlier->line_count; i++)
            model = earlier->lines[i].later == 0 ? earlier->lines[i].index : model;
    for (int i = 0; i < level->line_count; i++)
        for (int power = 2; power <= self->plan->power && level->lines[i].later == 0; power++)
            if (power_sum(self, level->lines[i].index, power) != power_sum(self, model, power))
                return false;
    return true;
}

static inline void toggle(MagicSearch *self, const Level *level, int64_t change) {
    self->unused[level->rank / 64] ^= UINT64_C(1) << level->rank % 64;
    for (int i = 0; i < level->line_count; i++)
        self->line_sums[level->lines[i].index] += change;
}

// Gives the current step its next number, and returns whether there is one.
static bool try_next(MagicSearch *self) {
    const MagicPlan *plan = self->plan;
    const MagicStep *step = &plan->steps[self->depth];
    Level *level = &self->levels[self->depth];
    if (step->cell == plan->order * plan->order) {
        level->rank = level->rank == NO_RANK && evaluate(self, step, &self->cells[step->cell]) ? 0 : NO_RANK;
        return level->rank == 0;
    }
    if (level->rank != NO_RANK)
        toggle(self, level, -self->cells[step->cell]);
    for (int rank = level->rank == NO_RANK ? first_candidate(self, step, level) : level->rank + 1; rank <= level->last;
         rank++) {
        uint64_t from_here = self->unused[rank / 64] >> rank % 64;
        rank += from_here ? bits_first(from_here) : 63 - rank % 64;
        if (!from_here || rank > level->last)
            continue;
        self->cells[step->cell] = plan->numbers[rank];
        if (plan->power < 2 || powers_agree(self, level)) {
            level->rank = rank;
            toggle(self, level, plan->numbers[rank]);
            return true;
        }
    }
    level->rank = NO_RANK;
    return false;
}

// Goes on to the task's next square, and returns whether there is one.
static bool next_in_task(MagicSearch *self, Control *control) {
    while (self->depth >= 0) {
        if (++self->nodes % NODES_BETWEEN_POLLS == 0 && control_spend(control, NODES_BETWEEN_POLLS) != STATUS_OK)
            return false;
        if (!try_next(self))
            self->depth--;
        else if (self->depth + 1 == self->plan->step_count)
            return true;
        else
            self->depth++;
    }
    return false;
}

// A task fixes the first few free cells, by the digits of its number. Visits them, and returns the number of tasks.
static uint64_t fix_leading_cells(const MagicPlan *plan, uint64_t shards, Level *levels, uint64_t task,
                                  uint64_t count) {
    uint64_t tasks = 1;
    for (int depth = 0; depth < plan->step_count && tasks < MAX(500, MIN(64 * shards, 1 << 24)); depth++) {
        const MagicStep *step = &plan->steps[depth];
        uint64_t choices = step->divisor ? 1 : step->high - step->low + 1;
        tasks *= choices;
        if (levels && choices > 1)
            levels[depth].low = levels[depth].high = (int)(step->low + task / (count / tasks) % choices);
    }
    return tasks;
}

static void begin_task(MagicSearch *self, const Control *control, uint64_t task) {
    fix_leading_cells(self->plan, control->shard_count, self->levels, task, self->task_count);
    self->depth = 0;
}

static void describe_levels(MagicSearch *self) {
    const MagicPlan *plan = self->plan;
    int n = plan->order, filled[2 * MAGIC_MAX_SEARCH_ORDER + 2] = {0};
    for (int depth = 0; depth < plan->step_count; depth++) {
        const MagicStep *step = &plan->steps[depth];
        Level *level = &self->levels[depth];
        *level = (Level){.low = (int)step->low, .high = (int)step->high, .rank = NO_RANK};
        int row = (int)step->cell / n, col = (int)step->cell % n, lines[] = {row, n + col, 2 * n, 2 * n + 1};
        bool within[] = {true, true, plan->has_diagonals && row == col, plan->has_diagonals && row + col == n - 1};
        self->sum_depth = row == n ? depth : self->sum_depth;
        for (int i = 0; i < 4 && row < n; i++)
            if (within[i]) {
                level->lines[level->line_count].index = lines[i];
                level->lines[level->line_count++].later = n - ++filled[lines[i]];
            }
    }
}

Status magic_search_start(const MagicPlan *plan, const Control *control, MagicSearch **search) {
    Pool start = pool_new(SIZE_MAX);
    MagicSearch *self = *search = pool_take(&start, 1, sizeof *self);
    if (!self)
        return start.status;
    *self = (MagicSearch){.pool = start, .plan = plan, .depth = -1, .next_task = control->shard_index};
    self->task_count = fix_leading_cells(plan, control->shard_count, NULL, 0, 0);
    int64_t span = plan->numbers[plan->number_count - 1] - plan->numbers[0] + 1;
    self->levels = pool_take(&self->pool, plan->step_count, sizeof *self->levels);
    self->cells = pool_take(&self->pool, plan->order * plan->order + 1, sizeof *self->cells);
    self->line_sums = pool_take(&self->pool, 2 * plan->order + 2, sizeof *self->line_sums);
    self->ranks = span <= MAX_TABLE_SPAN ? pool_take(&self->pool, span, sizeof *self->ranks) : NULL;
    if (self->pool.status != STATUS_OK)
        return self->pool.status;
    for (int16_t rank = 0; rank < plan->number_count; rank++) {
        bits_add(self->unused, rank);
        for (int64_t value = rank ? plan->numbers[rank - 1] + 1 : plan->numbers[0];
             self->ranks && value <= plan->numbers[rank]; value++)
            self->ranks[value - plan->numbers[0]] = rank;
    }
    self->cells[plan->order * plan->order] = plan->sum;
    describe_levels(self);
    return STATUS_OK;
}

void magic_search_free(MagicSearch *search) {
    if (search)
        pool_free(&search->pool);
}

Status magic_search_next(MagicSearch *self, Control *control, const int64_t **cells) {
    *cells = NULL;
    while (!next_in_task(self, control)) {
        if (self->depth >= 0 || self->next_task >= self->task_count)
            return atomic_load(&control->status);
        control_set_fraction(control, (double)self->next_task / (double)self->task_count);
        begin_task(self, control, self->next_task);
        self->next_task += control->shard_count;
    }
    *cells = self->cells;
    return STATUS_OK;
}

typedef struct {
    const MagicPlan *plan;
    Control *control;
    MagicSearch *workers[CONTROL_MAX_THREADS];
} Counting;

static Status count_task(void *context, int worker, uint64_t task) {
    Counting *counting = context;
    MagicSearch **search = &counting->workers[worker];
    Status status = *search ? STATUS_OK : magic_search_start(counting->plan, counting->control, search);
    if (status != STATUS_OK || !*search)
        return status;
    begin_task(*search, counting->control, task);
    while (next_in_task(*search, counting->control) && !control_add_found(counting->control, 1)) {
    }
    return STATUS_OK;
}

Status magic_count(const MagicPlan *plan, Control *control, uint64_t *count) {
    Counting counting = {.plan = plan, .control = control};
    uint64_t tasks = fix_leading_cells(plan, control->shard_count, NULL, 0, 0);
    Status status = parallel_search(control, tasks, count_task, &counting);
    for (int worker = 0; worker < control->threads; worker++)
        magic_search_free(counting.workers[worker]);
    *count = atomic_load(&control->found);
    return status;
}
