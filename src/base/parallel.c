#include "base/parallel.h"

#include <semaphore.h>
#include <stdlib.h>
#include <time.h>

#define NANOSECONDS_BETWEEN_POLLS 20000000L

typedef struct {
    Control *control;
    ParallelTask run;
    void *context;
    uint64_t first, stride, count; // turn k runs task first + k * stride
    bool is_search;
    atomic_uint_least64_t next_turn, finished_turns;
    atomic_int next_worker;
    sem_t finished_helpers;
} Team;

static void work(Team *team, int worker) {
    Control *control = team->control;
    for (uint64_t turn; (turn = atomic_fetch_add(&team->next_turn, 1)) < team->count;) {
        if (control_poll(control) != STATUS_OK || (team->is_search && control_add_found(control, 0)))
            return;
        Status status = team->run(team->context, worker, team->first + turn * team->stride);
        if (status != STATUS_OK)
            control_fail(control, status);
        if (team->is_search)
            control_set_fraction(control, (double)(atomic_fetch_add(&team->finished_turns, 1) + 1) / team->count);
    }
}

static void *help(void *argument) {
    Team *team = argument;
    work(team, atomic_fetch_add(&team->next_worker, 1));
    sem_post(&team->finished_helpers);
    return NULL;
}

// Only the calling thread may report progress, so it keeps polling while it waits.
static void await_one_helper(Team *team) {
    for (;;) {
        struct timespec until;
        clock_gettime(CLOCK_REALTIME, &until);
        long nanoseconds = until.tv_nsec + NANOSECONDS_BETWEEN_POLLS;
        until.tv_sec += nanoseconds / 1000000000L;
        until.tv_nsec = nanoseconds % 1000000000L;
        if (sem_timedwait(&team->finished_helpers, &until) == 0)
            return;
        control_poll(team->control);
    }
}

// A thread that cannot be started only makes the others do more.
static Status run_team(Team *team) {
    pthread_t helpers[CONTROL_MAX_THREADS];
    int started = 0;
    atomic_init(&team->next_worker, 1);
    sem_init(&team->finished_helpers, 0, 0);
    while (started + 1 < team->control->threads && (uint64_t)started + 1 < team->count &&
           pthread_create(&helpers[started], NULL, help, team) == 0)
        started++;
    work(team, 0);
    for (int i = 0; i < started; i++)
        await_one_helper(team);
    for (int i = 0; i < started; i++)
        pthread_join(helpers[i], NULL);
    sem_destroy(&team->finished_helpers);
    return atomic_load(&team->control->status);
}

Status parallel_for(Control *control, uint64_t count, ParallelTask run, void *context) {
    Team team = {.control = control, .run = run, .context = context, .stride = 1, .count = count};
    return run_team(&team);
}

Status parallel_search(Control *control, uint64_t count, ParallelTask run, void *context) {
    Team team = {.control = control, .run = run, .context = context, .is_search = true};
    team.first = control->shard_index;
    team.stride = control->shard_count;
    team.count = count > team.first ? (count - team.first - 1) / team.stride + 1 : 0;
    return run_team(&team);
}
