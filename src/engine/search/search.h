/* The explicit engine: requirements of a protocol, by visiting its states one by one. */
#pragma once

#include "evidence/protocol_run.h"
#include "graph/graph.h"
#include "vm/vm.h"

typedef enum {
    ORDER_MIXED, /* breadth first, with dives for what lies deep */
    ORDER_BREADTH,
    ORDER_DEPTH,
    ORDER_RANDOM_DEPTH,
} visit_order;

/* VERDICT_ERROR comes with the run to a fault that stands in the way; if that run ends open, the
 * requirement's own code faults in its last state. */
typedef struct {
    verdict verdict;
    const char *reason; /* for VERDICT_UNKNOWN */
    bool is_vacuous;
    const protocol_run *run; /* a counterexample or a witness, or NULL */
    double seconds;          /* of the search that decided it, and perhaps others too */
    const char *engine;      /* NULL for the one that was asked */
    const char *note;        /* for the result, or NULL */
} finding;

typedef struct {
    visit_order order;
    vm_tier tier;
    unsigned threads; /* at least 1 */
    bool shortest;    /* finite counterexamples have the fewest steps */
    bool bit_state;   /* states may be missed, so only what is found counts */
    bool no_reductions;
    bool no_runs;
    bool witnesses; /* for formulas; a cover always has one */
    bool weak_fairness;
    bool stops_at_first; /* once one fails, the other requirements are unknown */
    bool count_states;
    bool coverage;
    bool labels_formulas; /* and automata, on the whole graph, even where a product would do */

    /* NULL, or the ranks and checkpoints for what one look at each state decides. Several ranks
     * leave the other requirements unknown. */
    struct fleet *fleet;

    /* Called once for each requirement that is decided, on the calling thread. */
    void (*on_finding)(void *context, size_t index, finding found);
    void *context;
} search_options;

/* It is kept up to date, so it says how far a search came that was stopped. */
typedef struct {
    uint64_t states, steps, depth;       /* stored, taken and reached, over all searches */
    uint64_t most_on_a_rank, bytes_sent; /* of several ranks */
    uint64_t reachable;                  /* with `count_states`, once known; otherwise 0 */
    bool *has_fired;    /* with `coverage`, once known: by command; otherwise NULL */
    bool has_stuttered; /* for a formula, a state with no step has repeated */

    /* If set, the search ended early for this reason, and what it has not reported is still open.
     */
    const code_fault *outgrown;
} search_summary;

/* No requirement is unsupported or malformed. Findings and the summary live in `results`. */
void search_check(arena *results, const protocol *of, const requirement *const *asked, size_t count,
                  const search_options *options, search_summary *summary);

/* Whether `bit_state` saves memory on this requirement. The others need every state and edge. */
bool search_can_hash(const protocol *of, const requirement *asked);

typedef struct {
    const protocol_label *labels; /* their conditions read only PROPOSITION_CONDITION */
    size_t label_count;
    uint64_t most_states; /* 0 for no limit */
    unsigned threads;
    vm_tier tier;
} search_unfold_options;

/* With a label for each condition among these propositions, to which it adds those of fairness. */
search_unfold_options search_labels_for(arena *arena, const protocol *of, bool *is_read);

/* Exactly one is set. */
typedef struct {
    graph *graph; /* numbered breadth first, the same way at any number of threads */
    const protocol_run *to_fault; /* as for VERDICT_ERROR */
    const code_fault *outgrown;
    bool is_too_large;
} unfolded;

/* The whole graph, with no reduction. It knows who moves, and can describe its states. */
unfolded search_unfold(arena *arena, const protocol *of, const search_unfold_options *options);
