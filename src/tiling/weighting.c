// Keeps vectors that generate all weightings which suit the options so far. An item gets its unit vector only when an
// option first has it, so with options in reading order the vectors stay about as few as the board is wide.
#include "tiling/weighting.h"

#include "base/bits.h"

typedef struct {
    uint32_t *weights;
    uint64_t sum; // over the option in hand
} Vector;

typedef struct {
    const CoverProblem *problem;
    uint64_t modulus;
    Pool *pool;
    Vector *vectors;
    size_t count;
    bool *met;
} Elimination;

static uint64_t gcd(uint64_t a, uint64_t b) {
    return b ? gcd(b, a % b) : a;
}

// Of a number that is coprime to the modulus, by Euclid's algorithm.
static uint64_t inverse(uint64_t number, uint64_t modulus) {
    return number == 1 ? 1 : modulus - (inverse(modulus % number, number) * modulus - 1) / number;
}

static void meet(Elimination *self, int32_t item) {
    uint32_t *unit = self->met[item] ? NULL : pool_take(self->pool, self->problem->item_count, sizeof *unit);
    if (unit && pool_reserve(self->pool, &self->vectors, self->count + 1, sizeof *self->vectors)) {
        unit[item] = self->met[item] = true;
        self->vectors[self->count++] = (Vector){unit, 0};
    }
}

// Sets `to` to `to * keep + from * factor`, and returns whether anything is left of it.
static bool combine(const Elimination *self, uint32_t *to, uint64_t keep, const uint32_t *from, uint64_t factor) {
    uint32_t any = 0;
    for (int32_t item = 0; item < self->problem->item_count; item++)
        if (to[item] | from[item])
            any |= to[item] = (uint32_t)((to[item] * keep + from[item] * factor) % self->modulus);
    return any;
}

// The pivot is the sum with the least power of the prime in it, so it divides all the others.
static void impose(Elimination *self, int32_t option) {
    Vector *pivot = NULL;
    uint64_t least = self->modulus;
    for (Vector *vector = self->vectors; vector < self->vectors + self->count; vector++) {
        vector->sum = 0;
        COVER_EACH_ENTRY (entry, self->problem, option)
            vector->sum += vector->weights[entry->item];
        vector->sum %= self->modulus;
        if (vector->sum && gcd(self->modulus, vector->sum) <= least)
            pivot = vector, least = gcd(self->modulus, vector->sum);
    }
    if (!pivot)
        return;
    uint64_t order = self->modulus / least, unit = inverse(pivot->sum / least, order);
    for (Vector *vector = self->vectors; vector < self->vectors + self->count; vector++)
        if (vector != pivot && vector->sum)
            combine(self, vector->weights, 1, pivot->weights, self->modulus - vector->sum / least * unit % order);
    if (least == 1 || !combine(self, pivot->weights, order, pivot->weights, 0)) {
        pool_return(self->pool, pivot->weights);
        *pivot = self->vectors[--self->count];
    }
}

// How many different weights a vector has, up to 64, or 0 if it proves nothing.
static int rate_proof(const Elimination *self, const uint32_t *weights) {
    uint64_t total = 0, seen = 0;
    for (int32_t item = 0; item < self->problem->item_count; item++) {
        total = (total + (uint64_t)weights[item] * self->problem->bounds[item].min) % self->modulus;
        seen |= UINT64_C(1) << weights[item] % 61;
    }
    return total ? bits_count(seen) : 0;
}

Status tiling_weighting(const CoverProblem *problem, uint32_t modulus, Pool *pool, Control *control,
                        uint32_t **weights) {
    Elimination self = {problem, modulus, pool, .met = pool_take(pool, problem->item_count, sizeof(bool))};
    *weights = NULL;
    for (int32_t option = 0; option < problem->option_count && pool->status == STATUS_OK; option++) {
        COVER_EACH_ENTRY (entry, problem, option)
            meet(&self, entry->item);
        impose(&self, option);
        if (control_poll(control) != STATUS_OK)
            return control_poll(control);
    }
    for (int32_t item = 0; item < problem->item_count && pool->status == STATUS_OK; item++)
        meet(&self, item);
    int fewest = INT32_MAX;
    for (size_t i = 0; i < self.count; i++) {
        int different = rate_proof(&self, self.vectors[i].weights);
        if (different > 0 && different < fewest)
            fewest = different, *weights = self.vectors[i].weights;
    }
    return pool->status;
}
