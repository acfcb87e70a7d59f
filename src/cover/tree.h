// The search tree of a cover problem, which two data structures can hold.
//
// A node branches on the open primary item with the fewest children, the first among equals. Child k takes the item's
// k-th live option and rules out the earlier ones, so no set of options is met twice. An item that is already covered
// often enough has one more child, which takes none. Both structures give the solutions in the same order.
#ifndef LOSHU_COVER_TREE_H
#define LOSHU_COVER_TREE_H

#include "base/pool.h"
#include "cover/problem.h"

#define COVER_SOLVED (-1)
#define COVER_NO_OPTION (-1)

typedef struct {
    Control *control;
    uint64_t found, nodes; // since they were last reported to `control`
    uint64_t total;        // solutions reported
    uint64_t stride;       // nodes between reports
    bool stopped;
} CoverMeter;

// Reports to the control, and sets `stopped` at the limit or on a failure.
void cover_meter_report(CoverMeter *meter);

static inline void cover_meter_tick(CoverMeter *meter) {
    if (++meter->nodes >= meter->stride)
        cover_meter_report(meter);
}

typedef struct CoverTree CoverTree;
struct CoverTree {
    // The number of the current node's children, or COVER_SOLVED.
    int32_t (*branch)(CoverTree *tree);
    // Goes down to a child, and returns the option that it takes. After `branch`, children are entered in order.
    int32_t (*enter)(CoverTree *tree, int32_t child);
    void (*leave)(CoverTree *tree);
    // After `branch`, counts the solutions below the node if there is a faster way than walking. May be NULL.
    bool (*count_below)(CoverTree *tree, CoverMeter *meter);
    uint64_t poll_stride;

    const CoverProblem *problem;
    int32_t max_depth;
    int32_t *used;     // by primary item: times covered
    int32_t *heaviest; // by primary item: the most that one option adds
    bool plain;        // every primary item is covered exactly once
};

// Fills in what both structures share.
void cover_tree_init(CoverTree *tree, const CoverProblem *problem, Pool *pool);

// The children of a node that branches on an open item with so many live options.
static inline int32_t cover_tree_children(const CoverTree *tree, int32_t item, int32_t options) {
    int32_t missing = tree->problem->bounds[item].min - tree->used[item];
    if (missing <= 0)
        return options + 1;
    int32_t needed = tree->heaviest[item] > 1 ? (missing - 1) / tree->heaviest[item] + 1 : missing;
    return options < needed ? 0 : options - needed + 1;
}

// Each returns a tree at its root, valid only if the pool has not failed.
CoverTree *cover_bitset_tree(const CoverProblem *problem, Pool *pool);
CoverTree *cover_sparse_tree(const CoverProblem *problem, Pool *pool);

#endif
