// Numbered tasks, spread over threads that live within one call.
#ifndef LOSHU_BASE_PARALLEL_H
#define LOSHU_BASE_PARALLEL_H

#include "base/control.h"

// `worker` is below control->threads, and no two tasks run at once with the same one, so it can index scratch space.
typedef Status (*ParallelTask)(void *context, int worker, uint64_t task);

// Runs tasks 0 to count - 1, started in order, on up to control->threads threads; the caller is worker 0.
// Polls between tasks, and returns the first failure. For steps of a computation.
Status parallel_for(Control *control, uint64_t count, ParallelTask run, void *context);

// The same for the subtrees of a search: runs only this shard's tasks (task % shard_count == shard_index), reports
// the fraction done, and starts no more once control_add_found has reached the limit. How a search is cut into
// tasks must not depend on the number of threads, or shards run with different threads would not add up.
Status parallel_search(Control *control, uint64_t count, ParallelTask run, void *context);

#endif
