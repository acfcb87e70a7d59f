// CaDiCaL, behind functions that return a status where it would throw. A literal is a variable from 1, or its negative.
#ifndef LOSHU_SAT_SAT_H
#define LOSHU_SAT_SAT_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

#define SAT_MAX_VARIABLES 50000000

typedef struct Sat Sat;
typedef enum { SAT_UNKNOWN, SAT_SATISFIABLE, SAT_UNSATISFIABLE, SAT_NO_MEMORY } SatOutcome;

typedef struct {
    const int64_t *assumptions;
    size_t assumption_count;
    int conflicts; // after which to give up, or -1
    bool (*must_stop)(void *context);
    void *context;
    int variables;
    char *values; // filled with '0' or '1' for each variable if satisfiable
    bool *blamed; // filled for each assumption if not
} SatQuestion;

// Returns NULL if memory runs out.
Sat *sat_new(void);
void sat_free(Sat *sat);

// Adds clauses, each ended by 0. Returns false if memory runs out, after which every call fails.
bool sat_add(Sat *sat, const int64_t *literals, size_t count);

SatOutcome sat_solve(Sat *sat, const SatQuestion *question);

#ifdef __cplusplus
}
#endif

#endif
