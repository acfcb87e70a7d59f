// Weights for the items of a cover problem that make every option sum to 0 modulo a prime power. If the items, each
// taken as often as it must be covered, do not sum to 0 too, there is no solution.
#ifndef LOSHU_TILING_WEIGHTING_H
#define LOSHU_TILING_WEIGHTING_H

#include "base/pool.h"
#include "cover/problem.h"

// Sets `*weights` to such a proof, by item and in the pool, or to NULL if there is none. Of those that it meets it
// takes the one with the fewest different weights. Every item is primary, with equal bounds; the modulus is below 2^31.
Status tiling_weighting(const CoverProblem *problem, uint32_t modulus, Pool *pool, Control *control,
                        uint32_t **weights);

#endif
