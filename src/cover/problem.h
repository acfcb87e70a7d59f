// An exact cover problem with colours and multiplicities. Its maker owns the arrays, and no engine changes them.
#ifndef LOSHU_COVER_PROBLEM_H
#define LOSHU_COVER_PROBLEM_H

#include <stdint.h>

#define COVER_MAX_ITEMS 50000000
#define COVER_MAX_ENTRIES 500000000

typedef struct {
    int32_t item;
    int32_t value; // for a primary item, how many times the option covers it; for a secondary one its colour, or 0
} CoverEntry;

typedef struct {
    int32_t min, max;
} CoverBounds;

// The primary items come first. An option names an item at most once; one without a primary item is never chosen.
typedef struct {
    int32_t primary_count, item_count, option_count;
    CoverBounds *bounds; // by primary item
    int32_t *starts;     // option k is entries[starts[k]] up to entries[starts[k + 1]]
    CoverEntry *entries;
} CoverProblem;

#define COVER_EACH_ENTRY(entry, problem, option)                                                                       \
    for (const CoverEntry *(entry) = (problem)->entries + (problem)->starts[option],                                   \
                          *entry##_end = (problem)->entries + (problem)->starts[(option) + 1];                         \
         (entry) < entry##_end; (entry)++)

#endif
