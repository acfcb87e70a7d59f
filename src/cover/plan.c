#include "cover/plan.h"

#include "base/bits.h"

#include <string.h>

#define NOWHERE (-1)

typedef enum {
    FIELD_NONE,    // the item's bounds cannot be broken
    FIELD_ANCHOR,  // a primary item covered at most once: one bit, and a step of its own
    FIELD_COLOR,   // a secondary item: 0 while unused, then its colour, or all ones for none
    FIELD_FLAG,    // covered at least once: one bit
    FIELD_COUNTER, // starts at 2^(width-1) - max, so that its top bit says "full"
} FieldKind;

typedef struct {
    FieldKind kind;
    int width, word, shift;
    int64_t supply;      // the sum of a primary item's weights, or a secondary item's greatest colour
    int32_t first, last; // the positions of its first and last option
} Field;

// Lists of numbers by position, threaded through one array.
typedef struct {
    int32_t *heads, *next;
} Lists;

typedef struct {
    const CoverProblem *problem;
    Pool *pool;
    CoverPlan *plan;
    Field *fields;
    Lists options, opening, closing; // options, and items whose field starts or ends there
    bool too_wide;
} Planner;

#define EACH_LISTED(member, lists, position)                                                                           \
    for (int32_t member = (lists).heads[position] - 1; (member) >= 0; (member) = (lists).next[member] - 1)

static void list_add(Lists *lists, int32_t position, int32_t member) {
    lists->next[member] = lists->heads[position];
    lists->heads[position] = member + 1;
}

// An option is decided at its first anchor, or failing that at its first primary item.
static int32_t position_of(const CoverProblem *problem, int32_t option) {
    int32_t anchor = INT32_MAX, primary = INT32_MAX;
    COVER_EACH_ENTRY (entry, problem, option) {
        if (entry->item >= problem->primary_count)
            continue;
        if (entry->value > problem->bounds[entry->item].max)
            return NOWHERE;
        primary = MIN(primary, entry->item);
        anchor = problem->bounds[entry->item].max == 1 ? MIN(anchor, entry->item) : anchor;
    }
    return anchor < INT32_MAX ? anchor : primary < INT32_MAX ? primary : NOWHERE;
}

static void place_options(Planner *self) {
    const CoverProblem *problem = self->problem;
    for (int32_t item = 0; item < problem->item_count; item++)
        self->fields[item] = (Field){.first = INT32_MAX, .last = NOWHERE};
    for (int32_t option = problem->option_count - 1; option >= 0; option--) {
        int32_t position = position_of(problem, option);
        if (position == NOWHERE)
            continue;
        list_add(&self->options, position, option);
        COVER_EACH_ENTRY (entry, problem, option) {
            Field *field = &self->fields[entry->item];
            field->first = MIN(field->first, position);
            field->last = MAX(field->last, position);
            field->supply =
                entry->item < problem->primary_count ? field->supply + entry->value : MAX(field->supply, entry->value);
        }
    }
}

static int64_t most_covered(const Planner *self, int32_t item) {
    return MIN(self->problem->bounds[item].max, self->fields[item].supply);
}

static void choose_field(Planner *self, int32_t item) {
    Field *field = &self->fields[item];
    const CoverBounds *bounds = item < self->problem->primary_count ? &self->problem->bounds[item] : NULL;
    field->width = 1;
    if (!bounds) {
        field->kind = field->last == NOWHERE ? FIELD_NONE : FIELD_COLOR;
        field->width = bits_width(field->supply + 1);
    } else if (bounds->max == 1) {
        field->kind = FIELD_ANCHOR;
        field->last = item;
    } else if (bounds->min <= 1 && bounds->max >= field->supply) {
        field->kind = bounds->min == 0 ? FIELD_NONE : FIELD_FLAG;
    } else {
        field->kind = FIELD_COUNTER;
        field->width = bits_width(MAX(most_covered(self, item), 1) - 1) + 1;
    }
    if (field->kind == FIELD_NONE)
        return;
    field->last = field->last == NOWHERE ? item : field->last;
    list_add(&self->opening, MIN(field->first, field->last), item);
    list_add(&self->closing, field->last, item);
}

static uint64_t mask_of(const Field *field) {
    return bits_below(field->width) << field->shift;
}

static bool find_room(Field *field, uint64_t *taken) {
    for (field->word = 0; field->word < PLAN_MAX_WORDS; field->word++)
        for (field->shift = 0; field->shift + field->width < 64; field->shift++)
            if (!(taken[field->word] & mask_of(field))) {
                taken[field->word] |= mask_of(field);
                return true;
            }
    return false;
}

static bool lay_out_fields(Planner *self) {
    uint64_t taken[PLAN_MAX_WORDS] = {0};
    for (int32_t position = 0; position < self->problem->primary_count; position++) {
        EACH_LISTED (item, self->opening, position) {
            if (!find_room(&self->fields[item], taken))
                return false;
            self->plan->shifts[item] = self->fields[item].shift;
            self->plan->firsts[item] = self->fields[item].first;
            self->plan->words = MAX(self->plan->words, self->fields[item].word + 1);
            self->plan->bits = MAX(self->plan->bits, self->fields[item].shift + self->fields[item].width);
        }
        EACH_LISTED (item, self->closing, position)
            taken[self->fields[item].word] &= ~mask_of(&self->fields[item]);
    }
    return true;
}

static void add_step(Planner *self, int32_t position) {
    CoverPlan *plan = self->plan;
    if (pool_reserve(self->pool, &plan->steps, plan->step_count + 1, sizeof *plan->steps))
        plan->steps[plan->step_count++] = (PlanStep){.first_move = plan->move_count, .settled = position};
}

// Adds a copy of move `model` to the last step, or for NOWHERE a move that changes nothing. Returns it, or NULL.
static PlanWord *add_move(Planner *self, int32_t option, ptrdiff_t model) {
    CoverPlan *plan = self->plan;
    size_t bytes = plan->words * sizeof *plan->moves;
    if (self->too_wide || self->pool->status != STATUS_OK ||
        !pool_reserve(self->pool, &plan->moves, plan->move_count + 1, bytes) ||
        !pool_reserve(self->pool, &plan->options, plan->move_count + 1, sizeof *plan->options))
        return NULL;
    self->too_wide = ++plan->steps[plan->step_count - 1].move_count > PLAN_MAX_MOVES;
    plan->options[plan->move_count] = option;
    PlanWord *move = plan->moves + plan->move_count++ * plan->words;
    return model == NOWHERE ? memset(move, 0, bytes) : memcpy(move, plan->moves + model * plan->words, bytes);
}

// Makes a move apply where a field is `from`, and set it to `to`.
static void change_field(PlanWord *move, const Field *field, uint64_t from, uint64_t to) {
    if (move) {
        move[field->word].test |= mask_of(field);
        move[field->word].want |= from << field->shift;
        move[field->word].add += (to - from) << field->shift;
    }
}

// An entry that may find its field empty or already set doubles the moves of its option.
static void apply_entry(Planner *self, size_t move, const CoverEntry *entry, int32_t position) {
    const Field *field = &self->fields[entry->item];
    CoverPlan *plan = self->plan;
    uint64_t shared = field->kind == FIELD_FLAG ? 1 : field->kind == FIELD_COLOR ? entry->value : 0;
    if (shared)
        change_field(add_move(self, plan->options[move], (ptrdiff_t)move), field, shared, shared);
    PlanWord *words = plan->moves + move * plan->words;
    if (field->kind == FIELD_COUNTER) {
        words[field->word].test |= UINT64_C(1) << (field->shift + field->width - 1);
        words[field->word].add += (uint64_t)entry->value << field->shift;
    } else if (field->kind == FIELD_ANCHOR) {
        change_field(words, field, 0, entry->item != position);
    } else if (field->kind != FIELD_NONE) {
        change_field(words, field, 0, shared ? shared : bits_below(field->width));
    }
}

static void add_option(Planner *self, int32_t option, int32_t position) {
    size_t first = self->plan->move_count;
    add_move(self, option, NOWHERE);
    COVER_EACH_ENTRY (entry, self->problem, option)
        for (size_t move = first, end = self->plan->move_count; move < end; move++)
            apply_entry(self, move, entry, position);
}

static uint64_t counter_start(const Planner *self, int32_t item) {
    return (UINT64_C(1) << (self->fields[item].width - 1)) - most_covered(self, item);
}

// Keeps the states in which the item's bounds are met, and clears its field for another item.
static void add_closing_step(Planner *self, int32_t item, int32_t position) {
    const Field *field = &self->fields[item];
    uint64_t least = field->kind == FIELD_FLAG, most = bits_below(field->width);
    if (field->kind == FIELD_COUNTER) {
        least = counter_start(self, item) + self->problem->bounds[item].min;
        most = counter_start(self, item) + most_covered(self, item);
    }
    add_step(self, position);
    for (uint64_t value = least; value <= most && !self->too_wide && self->pool->status == STATUS_OK; value++)
        change_field(add_move(self, NOWHERE, NOWHERE), field, value, 0);
}

static void add_steps(Planner *self, int32_t position) {
    EACH_LISTED (item, self->opening, position)
        if (self->fields[item].kind == FIELD_COUNTER) {
            add_step(self, position);
            change_field(add_move(self, NOWHERE, NOWHERE), &self->fields[item], 0, counter_start(self, item));
        }
    const Field *own = &self->fields[position];
    if (own->kind == FIELD_ANCHOR) {
        add_step(self, position);
        change_field(add_move(self, NOWHERE, NOWHERE), own, 1, 0);
        if (self->problem->bounds[position].min == 0)
            change_field(add_move(self, NOWHERE, NOWHERE), own, 0, 0);
    }
    EACH_LISTED (option, self->options, position) {
        if (own->kind != FIELD_ANCHOR) { // each option is taken or left on its own
            add_step(self, position);
            add_move(self, NOWHERE, NOWHERE);
        }
        add_option(self, option, position);
    }
    EACH_LISTED (item, self->closing, position)
        if (self->fields[item].kind != FIELD_ANCHOR)
            add_closing_step(self, item, position);
}

static Lists new_lists(Pool *pool, size_t positions, size_t members) {
    return (Lists){pool_take(pool, positions, sizeof(int32_t)), pool_take(pool, members, sizeof(int32_t))};
}

bool cover_plan(const CoverProblem *problem, Pool *pool, CoverPlan *plan) {
    *plan = (CoverPlan){.words = 1};
    Planner self = {.problem = problem, .pool = pool, .plan = plan};
    self.fields = pool_take(pool, problem->item_count, sizeof *self.fields);
    self.options = new_lists(pool, problem->primary_count, problem->option_count);
    self.opening = new_lists(pool, problem->primary_count, problem->item_count);
    self.closing = new_lists(pool, problem->primary_count, problem->item_count);
    plan->shifts = pool_take(pool, problem->item_count, sizeof *plan->shifts);
    plan->firsts = pool_take(pool, problem->item_count, sizeof *plan->firsts);
    if (pool->status != STATUS_OK)
        return false;
    place_options(&self);
    for (int32_t item = 0; item < problem->item_count; item++)
        choose_field(&self, item);
    self.too_wide = !lay_out_fields(&self);
    for (int32_t position = 0; position < problem->primary_count && !self.too_wide; position++)
        add_steps(&self, position);
    return !self.too_wide && pool->status == STATUS_OK;
}
