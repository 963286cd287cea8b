/* What the parts of the zone engine share about one check, and about each of its queries. */
#pragma once

#include "engine/timed/reach.h"
#include "network/likeness.h"

typedef struct {
    const query *query;
    size_t number;
    const probe *p, *q;
    vm_entry *values; /* by measure, for those that are integers */
    bool is_answered;
    const struct expedition *owner; /* NULL while it waits for one */
    double seconds;                 /* of the turns that it has had, before the present one */
    bool has_lost_hope;             /* MERGE_HOPEFULLY has come upon a deadlock */

    /* What keeps a search that finds nothing from deciding it. */
    timed_path *error;
    const char *doubt;

    /* For sup, inf and bounds. */
    int32_t horizon;         /* up to which measured clocks are exact */
    interval_vec *intervals; /* by measure */
    bool *is_measured;
} question;

typedef struct {
    arena *arena, *results;
    budget *budget;
    const network *network;
    const timed_options *options;
    timed_statistics *statistics;
    blueprint *plan;
    const location_limits *limits;
    packing packing;
    likeness *likeness; /* or NULL */
    bool has_shown_fault;
    stop_reason stop;  /* that all ranks have agreed on, and that waits for a checkpoint */
    double turn_began; /* as if no time went into putting answers into words */
} workspace;

/* For reachability, the value of p that is sought. */
static inline bool sought_value(const question *asked)
{
    return asked->query->kind != QUERY_INVARIANTLY;
}

static inline bool is_about_runs(const question *asked)
{
    return asked->query->kind >= QUERY_POTENTIALLY_ALWAYS && asked->query->kind <= QUERY_LEADS_TO;
}

static inline bool is_measurement(const question *asked)
{
    return asked->query->kind >= QUERY_SUPREMUM;
}

/* The path to a node, and on by `last` unless that is NO_ACTION. `search` may be NULL for none. */
timed_path *path_begin_at(const workspace *check, const reach *search, handle node, action_id last,
                          ending ending);

/* Why the path may be no run, or NULL. */
const char *doubt_about(const workspace *check, const timed_path *path);

/* `path` shows that what was sought exists. */
void answer_found(workspace *check, question *asked, timed_path *path);

/* The search has ended without finding it. */
void answer_not_found(workspace *check, question *asked);

void answer_unknown(workspace *check, question *asked, const char *reason);

/* Notes a run-time error or a gap at the end of `path`. `asked` may be NULL. */
void note_obstacle(workspace *check, question *asked, const code_fault *site, timed_path *path);

extern const char STOPWATCH_DOUBT[];

void note_stopwatch(question *asked);
