#include "cover/tree.h"

#include "base/bits.h"

void cover_meter_report(CoverMeter *meter) {
    bool at_limit = control_add_found(meter->control, meter->found);
    meter->stopped = at_limit || control_spend(meter->control, meter->nodes) != STATUS_OK;
    meter->total += meter->found;
    meter->found = meter->nodes = 0;
}

void cover_tree_init(CoverTree *tree, const CoverProblem *problem, Pool *pool) {
    tree->problem = problem;
    tree->used = pool_take(pool, problem->primary_count, sizeof *tree->used);
    tree->heaviest = pool_take(pool, problem->primary_count, sizeof *tree->heaviest);
    if (pool->status != STATUS_OK)
        return;
    tree->plain = true;
    for (const CoverEntry *entry = problem->entries; entry < problem->entries + problem->starts[problem->option_count];
         entry++)
        if (entry->item < problem->primary_count)
            tree->heaviest[entry->item] = MAX(tree->heaviest[entry->item], entry->value);
    int64_t most_options = 0;
    for (int32_t item = 0; item < problem->primary_count; item++) {
        CoverBounds bounds = problem->bounds[item];
        tree->plain &= bounds.min == 1 && bounds.max == 1 && tree->heaviest[item] <= 1;
        most_options += bounds.max;
    }
    // Each level takes an option or closes an item.
    tree->max_depth =
        (int32_t)MIN(most_options, problem->option_count) + (tree->plain ? 0 : problem->primary_count) + 1;
}
