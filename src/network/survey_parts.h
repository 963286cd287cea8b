/* The inside of a survey, which its analyses fill in. */
#pragma once

#include "network/survey.h"

/* In `survey.sharers`, besides the number of a process plus one. */
#define NO_PROCESS 0
#define MANY_PROCESSES UINT32_MAX

struct survey {
    const network *network;
    const code *const *observed; /* only while the survey is made */
    size_t observed_count;
    address_set locations;
    int64_t allowance; /* for one walk */

    interval *values;  /* by address */
    uint32_t *sharers; /* by address: who writes it in a step of several processes */
    address_set live;
};

walker survey_walker(const survey *of, arena *scratch, walk_listener listener, void *context);

/* Walks the invariants, the channels and the observed code. */
void survey_walk_conditions(const survey *of, walker *walk);

/* Walks the guard, and leaves the facts that still hold when the update starts. */
void survey_walk_guard(const survey *of, walker *walk, uint32_t mover, const edge *taken);

/* These fill in `values` and `sharers`, and then `live`. */
void survey_find_values(survey *of, arena *arena);
void survey_find_live(survey *of, arena *arena);
