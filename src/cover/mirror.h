// Counts with half a sweep, for a problem that stays the same when the order of its items is reversed: a board that
// has a centre of symmetry. The far half then is the near half, turned round.
#ifndef LOSHU_COVER_MIRROR_H
#define LOSHU_COVER_MIRROR_H

#include "cover/sweep.h"

// Counts all solutions. Where the method does not apply, it makes the whole sweep instead.
Status cover_mirror_count(const CoverProblem *problem, const CoverPlan *plan, Pool *pool, Control *control,
                          SweepCount *count);

#endif
