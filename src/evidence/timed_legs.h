/* What a run asks of the clocks, piece by piece, and how that carries backwards. */
#pragma once

#include "evidence/timed_run.h"

/* A stretch of delay, and the resets that follow it. A visit is one leg, or two if the region of a
 * leads-to query begins in it. */
typedef struct {
    zone reach; /* within the invariant; holds at least every valuation that a run has here */
    federation barred; /* the part of that outside the region, if the leg must stay inside */
    federation exits;  /* the part where it may end */
    VEC(clock_reset) resets;
    bool is_urgent;
} leg;

typedef VEC(leg) leg_vec;

/* Those of a course. `asked` may be NULL if the ending needs no query. A visit that has a zone is
 * held to it. */
leg_vec legs_of_run(arena *arena, const stage *on, const staged_query *asked, const timed_run *run);

/* Those of any round of its loop after the leg that closes the first, over one more clock, which
 * they neither read nor reset. */
leg_vec legs_of_loop(arena *arena, const stage *on, const staged_query *asked, const timed_run *run,
                     const leg *closing);

/* The exits of a leg that lead into `next`. */
federation leg_exits_into(arena *arena, const leg *of, const federation *next);

/* The valuations from which a delay in the leg leads to `exits`. */
federation leg_entries(arena *arena, const leg *of, const federation *exits);
