// The states that a sweep can be in between two steps, each with the number of ways to reach it.
#ifndef LOSHU_COVER_LAYER_H
#define LOSHU_COVER_LAYER_H

#include "cover/plan.h"

typedef struct {
    size_t size;
    uint64_t *states; // increasing; `words` each, the most significant first
    uint64_t *counts; // `limbs` each, the least significant first
    int limbs;
    uint64_t top_limbs; // all of them or-ed, which tells when another limb is needed
} Layer;

// The layer with only the state 0, reached in one way.
Status layer_start(const CoverPlan *plan, Pool *pool, Layer *layer);

// Fills `to`, reusing its memory, with what one step makes of `from`.
Status layer_step(const CoverPlan *plan, size_t step, const Layer *from, Layer *to, Pool *pool, Control *control);

// The count of a state, or NULL if it cannot be reached.
const uint64_t *layer_find(const CoverPlan *plan, const Layer *layer, const uint64_t *state);

void layer_free(Layer *layer, Pool *pool);

#endif
