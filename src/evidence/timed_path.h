/* What the zone engine answers: a verdict, and the actions of a run that shows it. */
#pragma once

#include "evidence/trace.h"
#include "network/composer.h"

/* With p and q the predicates of the query, the *goal* of E<> is p and that of A[] is not p. The
 * *region* of E[] is p, that of A<> is not p, and that of p --> q is not q. */
typedef enum {
    ENDING_GOAL,      /* after a last delay, the goal holds; for sup, inf and bounds, p does */
    ENDING_FAULT,     /* the last action faults; with no action, the initial state does */
    ENDING_BAD_QUERY, /* the query faults in the last state */

    /* From some moment in state `trigger` on, the run is in the region at every instant. That
     * moment is the very start, or for leads-to one at which p holds. */
    ENDING_IDLE,  /* in the last state, time passes for ever */
    ENDING_STUCK, /* the last state is a deadlock in which time is bounded */
    ENDING_LOOP,  /* the last action leads back to state `loop`, and can go round for ever */
} ending;

/* State i is the discrete state after i actions. Some choice of delays makes the path a run. */
typedef struct {
    action_ids actions;
    ending ending;
    size_t trigger, loop;
} timed_path;

/* An end of an interval of values. */
typedef struct {
    int64_t value;
    bool is_infinite, is_attained;
} interval_end;

typedef struct {
    interval_end low, high;
} value_interval;

/* Ascending and apart. None if no state meets p. For sup only the `high` of the one interval
 * counts, and for inf only its `low`. */
typedef VEC(value_interval) interval_vec;

typedef struct {
    verdict verdict;
    const char *reason;      /* for VERDICT_UNKNOWN */
    timed_path *path;        /* or NULL; for VERDICT_ERROR, it leads to the error */
    interval_vec *intervals; /* for VERDICT_VALUE, by measure */
    double seconds;          /* of the explorations that it took part in */
} timed_outcome;
