// Depth-first search of a cover problem. The budget is in nodes.
#ifndef LOSHU_COVER_SEARCH_H
#define LOSHU_COVER_SEARCH_H

#include "base/control.h"
#include "cover/problem.h"

typedef enum { COVER_BITSET, COVER_SPARSE } CoverMethod;
typedef struct CoverSearch CoverSearch;

// Counts this shard's solutions, on the control's threads. The count may pass the limit.
Status cover_count(const CoverProblem *problem, CoverMethod method, Control *control, uint64_t *count);

// Starts a search for this shard's solutions. Free `*search` whatever the status.
Status cover_search_start(const CoverProblem *problem, CoverMethod method, Control *control, CoverSearch **search);
void cover_search_free(CoverSearch *search);

// Sets `*options` to the next solution's options, in order and valid until the next call, or to NULL at the end.
Status cover_search_next(CoverSearch *search, Control *control, const int32_t **options, int32_t *count);

// Knuth's estimate of the tree's size from a few random paths, the same on every run. It is unbiased, but usually too
// low where most paths die early. Use it on a search that has just been started, and then only free that.
Status cover_search_estimate(CoverSearch *search, Control *control, double *nodes);

#endif
