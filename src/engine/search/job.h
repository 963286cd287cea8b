/* A job is one sweep, which decides one requirement or several. */
#pragma once

#include "engine/search/tracer.h"

/* One call of `search_check`. */
typedef struct {
    arena *results;
    const dossier *dossier;
    const protocol *protocol;
    const requirement *const *asked;
    search_options options;
    search_summary *summary;
    bool *is_settled;
    bool is_over; /* nothing more is wanted */
} campaign;

typedef struct job job;

struct job {
    campaign *campaign;
    index_vec members; /* of `asked` */
    void (*begin)(job *own);

    /* Goes on until about so many states have been expanded in all. Returns true when it is done.
     */
    bool (*advance)(job *own, uint64_t most_expanded);

    bool is_done;
    double began; /* on the clock, as if it had had all its turns in one go */
    double paused;
    arena *arena; /* NULL until it begins */
    sweep *sweep;
    void *inner;
    const code_fault *_Atomic outgrown, *_Atomic gap;
};

/* Every sweep has these sightings, and then its own. */
enum {
    SAW_FAULT,
    SAW_GAP,
    SAW_OUTGROWN,
    COMMON_SIGHTINGS,
};

/* The scout's task has the job as its context. */
static inline job *job_of(const scout *own)
{
    return own->sweep->task.context;
}

/* `sighting` is for an error of the model or of a requirement. */
void job_sight_fault(scout *own, const code_fault *fault, size_t sighting);

/* An `on_incident` for a task that cares for no marks. */
void job_note_fault(expander *from, incident met);

/* A `start` for a task with no spare field. */
void job_start_plainly(scout *own);

/* For a formula or an automaton, as `vocabulary_mark`. */
void mark_propositions(const protocol *of, const requirement *asked, bool *is_read);

/* The conditions of the propositions that are marked, by `vocabulary_mark`. */
void job_observe(job *own, const bool *is_read, code_vec *observed);

/* Code for a condition over propositions that read only the state. */
const code *job_compile(plan *in, const expr *condition);

bool job_is_open(const job *own, size_t member);
bool job_has_open_member(const job *own);

/* Whether the campaign must end here, because the protocol was outgrown. */
bool job_is_outgrown(job *own);

/* The run to a state; NULL if none is wanted. With a test, it goes on to such an incident. */
protocol_run *job_run_to(job *own, uint32_t state, incident_test *is_wanted, uint32_t detail);
protocol_run *job_run_to_fault(job *own);

void job_report(job *own, size_t member, finding found);

/* Reports an error in the member's own code, and returns true, if there is such a sighting. */
bool job_report_own_error(job *own, size_t member, size_t sighting);

/* After a whole sweep: gives the member this verdict, unless a fault stands in the way. */
void job_conclude(job *own, size_t member, verdict found);

/* Each makes a job of its kind. */
void job_for_safety(job *made);
void job_for_counting(job *made);
void job_for_cycles(job *made);
void job_for_traps(job *made);
void job_for_labelling(job *made);

/* For the formula `G p` or `AG p`, where p reads only the state: p. Otherwise NULL. */
const expr *invariant_of_formula(const protocol *of, const formula *asked);

/* Whether the cycles job can take a formula or an automaton. */
bool suits_product(const protocol *of, const requirement *asked);
