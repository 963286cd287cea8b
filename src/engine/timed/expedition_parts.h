/* The inside of an expedition. */
#pragma once

#include "engine/timed/expedition.h"
#include "engine/timed/posse.h"
#include "engine/timed/watch.h"

/* One query's part in it. */
typedef struct {
    question *asked;
    watch *watches; /* by worker */
    watch *known;   /* those; or, with a fleet, one that holds what all have agreed on */
    posse *posse;   /* for liveness */
    const code_fault *fault_noted, *bad_query_noted;
} member;

/* A search beside the exact one; see outrider.c. */
typedef struct {
    const struct expedition_inner *party; /* NULL until it has set out */
    store_kind kind;
    arena *arena; /* NULL once it is closed */
    zone_graph graph;
    reach *reach;
    watch *watches; /* by member, and then by worker */
    bool *has_hope; /* by member */
    uint64_t effort;
} outrider;

enum {
    OUTRIDER_COUNT = 2
};

typedef struct expedition_inner {
    const expedition *expedition;
    zone_graph graph;
    reach *reach;       /* NULL for a lone E[] or A<>, which needs no more than a hunt */
    fleet *fleet;       /* or NULL, as for one that hunts */
    uint64_t signature; /* of its checkpoints */
    member *members;
    size_t count;
    unsigned threads, known_count;
    uint32_t exchanges; /* of members, that its symmetry is made of */
    sighting fault;
    bool keeps_time, has_noted_fault;
    atomic_bool has_met_stopwatch; /* if it counts states */
    edge_use *const *edge_uses;    /* NULL unless it finds them */
    uint64_t effort;               /* of the exact search, on the first thread */
    outrider outriders[OUTRIDER_COUNT];
} party;

static inline bool member_is_open(const party *all, const member *own)
{
    return !own->asked->is_answered && own->asked->owner == all->expedition;
}

/* Answers the query, or disowns it if the path rests on a deadlock that may be spurious. */
void party_report_found(const party *all, workspace *check, question *asked, timed_path *path);

/* Gives each that is worth it its share of the work so far, and answers what they settle. */
void outriders_advance(party *all, workspace *check);
void outrider_close(outrider *own, const workspace *check);

/* ---- With a fleet. All ranks call these together, and none polls the budget. ---- */

/* Makes what any worker of any rank has seen known to all, alike. */
void party_agree(party *all, const workspace *check);

/* Returns false if there is no checkpoint to go on from. */
bool party_load(party *all, const workspace *check);
void party_save(party *all, const workspace *check);
