// The tree in memory linear in the problem. Each item has a fixed list of its options and a count of the live ones;
// a trail undoes removals; and a tournament over the primary items finds the one to branch on without a scan.
#include "base/bits.h"
#include "cover/tree.h"

#define CLOSED UINT64_MAX

typedef struct {
    int32_t option, value;
} Use;

typedef struct {
    int32_t option;           // the one that led here
    int32_t undo_to, settled; // the trail's length before and after taking it
    int32_t item, next_use;   // the item branched on, and how far its list has been removed
    bool overfull;
} Level;

typedef struct {
    CoverTree tree;
    int32_t *use_starts, *live_counts; // by item
    Use *uses;
    bool *removed;          // by option
    bool *closed, *changed; // by primary item
    int32_t *changes, change_count;
    int32_t *trail, trail_length; // removed options, and ~item for closed items
    uint64_t *tournament;         // children << 32 | item; node k is the least of 2k and 2k + 1; the items come last
    Level *level;
} Sparse;

static void note_change(Sparse *self, int32_t item) {
    if (item < self->tree.problem->primary_count && !self->changed[item]) {
        self->changed[item] = true;
        self->changes[self->change_count++] = item;
    }
}

static void set_removed(Sparse *self, int32_t option, bool removed) {
    self->removed[option] = removed;
    COVER_EACH_ENTRY (entry, self->tree.problem, option) {
        self->live_counts[entry->item] += removed ? -1 : 1;
        note_change(self, entry->item);
    }
}

static void remove_option(Sparse *self, int32_t option) {
    if (!self->removed[option]) {
        set_removed(self, option, true);
        self->trail[self->trail_length++] = option;
    }
}

// Removes the item's options, except those that give it this colour.
static void remove_clashes(Sparse *self, int32_t item, int32_t color) {
    for (int32_t use = self->use_starts[item]; use < self->use_starts[item + 1] && self->live_counts[item] > 0; use++)
        if (color == 0 || self->uses[use].value != color)
            remove_option(self, self->uses[use].option);
}

static void close_item(Sparse *self, int32_t item) {
    remove_clashes(self, item, 0);
    self->closed[item] = true;
    self->trail[self->trail_length++] = ~item;
    note_change(self, item);
}

static void undo(Sparse *self, int32_t length) {
    while (self->trail_length > length) {
        int32_t step = self->trail[--self->trail_length];
        if (step >= 0) {
            set_removed(self, step, false);
        } else {
            self->closed[~step] = false;
            note_change(self, ~step);
        }
    }
}

static void replay_tournament(Sparse *self, int32_t item) {
    uint64_t *tournament = self->tournament;
    uint64_t children = cover_tree_children(&self->tree, item, self->live_counts[item]);
    uint64_t winner = self->closed[item] ? CLOSED : children << 32 | item;
    for (size_t node = self->tree.problem->primary_count + item; node > 0 && tournament[node] != winner; node /= 2) {
        tournament[node] = winner;
        winner = MIN(winner, tournament[node ^ 1]);
    }
    self->changed[item] = false;
}

static int32_t branch(CoverTree *tree) {
    Sparse *self = (Sparse *)tree;
    Level *level = self->level;
    if (level->overfull)
        return 0;
    undo(self, level->settled);
    while (self->change_count > 0)
        replay_tournament(self, self->changes[--self->change_count]);
    if (self->tournament[1] == CLOSED)
        return COVER_SOLVED;
    level->item = (int32_t)self->tournament[1];
    level->next_use = self->use_starts[level->item];
    return (int32_t)(self->tournament[1] >> 32);
}

// The candidates are removed at the parent, once for all its children, and so lie in order on the trail.
static int32_t take_candidate(Sparse *self, Level *parent, int32_t child) {
    int32_t item = parent->item, place = parent->settled + child;
    bool fills_item = self->tree.problem->bounds[item].max - self->tree.used[item] <= 1;
    while (self->live_counts[item] > 0 && (fills_item || self->trail_length <= place))
        remove_option(self, self->uses[parent->next_use++].option);
    return place < self->trail_length ? self->trail[place] : COVER_NO_OPTION;
}

static int32_t enter(CoverTree *tree, int32_t child) {
    Sparse *self = (Sparse *)tree;
    const CoverProblem *problem = tree->problem;
    Level *parent = self->level++, *level = self->level;
    int32_t option = take_candidate(self, parent, child);
    *level = (Level){.option = option, .undo_to = self->trail_length};
    if (option == COVER_NO_OPTION) {
        close_item(self, parent->item);
    } else {
        COVER_EACH_ENTRY (entry, problem, option) {
            if (entry->item >= problem->primary_count) {
                remove_clashes(self, entry->item, entry->value);
                continue;
            }
            int32_t room = problem->bounds[entry->item].max - (tree->used[entry->item] += entry->value);
            level->overfull |= room < 0;
            note_change(self, entry->item);
            if (room <= 0)
                close_item(self, entry->item);
        }
    }
    level->settled = self->trail_length;
    return option;
}

static void leave(CoverTree *tree) {
    Sparse *self = (Sparse *)tree;
    const Level *level = self->level--;
    undo(self, level->undo_to);
    if (level->option != COVER_NO_OPTION)
        COVER_EACH_ENTRY (entry, tree->problem, level->option)
            if (entry->item < tree->problem->primary_count) {
                tree->used[entry->item] -= entry->value;
                note_change(self, entry->item);
            }
}

static void list_uses(Sparse *self) {
    const CoverProblem *problem = self->tree.problem;
    for (int32_t entry = 0; entry < problem->starts[problem->option_count]; entry++)
        self->use_starts[problem->entries[entry].item + 1]++;
    for (int32_t item = 0; item < problem->item_count; item++)
        self->use_starts[item + 1] += self->use_starts[item];
    for (int32_t option = 0; option < problem->option_count; option++)
        COVER_EACH_ENTRY (entry, problem, option)
            self->uses[self->use_starts[entry->item] + self->live_counts[entry->item]++] = (Use){option, entry->value};
}

CoverTree *cover_sparse_tree(const CoverProblem *problem, Pool *pool) {
    Sparse *self = pool_take(pool, 1, sizeof *self);
    if (!self)
        return NULL;
    size_t items = problem->item_count, primary = problem->primary_count, options = problem->option_count;
    self->tree = (CoverTree){.branch = branch, .enter = enter, .leave = leave, .poll_stride = 4};
    cover_tree_init(&self->tree, problem, pool);
    self->use_starts = pool_take(pool, items + 1, sizeof *self->use_starts);
    self->live_counts = pool_take(pool, items, sizeof *self->live_counts);
    self->uses = pool_take(pool, problem->starts[options], sizeof *self->uses);
    self->removed = pool_take(pool, options, sizeof *self->removed);
    self->closed = pool_take(pool, primary, sizeof *self->closed);
    self->changed = pool_take(pool, primary, sizeof *self->changed);
    self->changes = pool_take(pool, primary, sizeof *self->changes);
    self->trail = pool_take(pool, options + primary, sizeof *self->trail);
    self->tournament = pool_take(pool, 2 * primary + 2, sizeof *self->tournament);
    self->level = pool_take(pool, self->tree.max_depth + 1, sizeof *self->level);
    if (pool->status != STATUS_OK)
        return NULL;
    list_uses(self);
    for (size_t node = 0; node < 2 * primary + 2; node++)
        self->tournament[node] = CLOSED;
    for (int32_t item = 0; item < problem->primary_count; item++)
        note_change(self, item);
    return &self->tree;
}
