/* A network and some queries as evidence sees them: interpreted, and with no reduction. */
#pragma once

#include "network/zones.h"

typedef struct {
    const query *query;
    const probe *p, *q; /* NULL where the query has none */
    index_vec measures; /* the entries of those that are code */

    /* The goal or the region, as timed_path.h defines them, is where `target` has this value. */
    const probe *target;
    bool value;
} staged_query;

typedef struct {
    const network *network;
    composer *composer;
    const staged_query *queries;
    const cell *initial;
    size_t state_bytes;
    uint32_t clock_count; /* with clock 0 */
} stage;

stage *stage_new(arena *arena, const network *of, const query *queries, size_t count);

/* Has the composer visit the state, and find its sojourn and actions. */
composer *stage_visit(const stage *on, const cell *state);

/* Fires an action of the visited state. */
const arrival *stage_fire(const stage *on, action_id id);
