/* Comparing two models, and reducing one. Include kripke.h, of which this is a part.
 *
 * The models may be in any untimed languages. Related states have the same labels, and related
 * models have a related partner for each initial state. */
#ifndef KRIPKE_COMPARE_H
#define KRIPKE_COMPARE_H

typedef enum {
    KRIPKE_BISIMULATION,
    KRIPKE_BRANCHING,
    KRIPKE_DIVERGENCE_BRANCHING,
    KRIPKE_WEAK,
    KRIPKE_SIMULATION, /* the left is simulated by the right */
    KRIPKE_SIMULATION_EQUIVALENCE,
    KRIPKE_READY_SIMULATION, /* likewise */
    KRIPKE_TRACE_INCLUSION,  /* the left's traces are among the right's */
    KRIPKE_TRACE_EQUIVALENCE,
    KRIPKE_WEAK_TRACE,
} kripke_relation;

/* As the command line spells it. */
const char *kripke_relation_name(kripke_relation relation);

typedef struct {
    const char *const *items;
    size_t count;
} kripke_texts;

typedef struct {
    kripke_relation relation;

    /* Each is `CONDITION` or `NAME=CONDITION`, in the model's language. They become a model's
     * labels; with none, it has its own. The labels of two models are matched by name. */
    kripke_texts observed, observed_left, observed_right;

    /* An action becomes silent if it matches one of `hidden`, or if there are `kept` and it matches
     * none. A pattern is a whole name, a name before its arguments, or has `*` and `?`. With
     * neither list, all actions are hidden where models have only labels in common. */
    kripke_texts hidden, kept;

    unsigned threads; /* the most to use; 0 for the cores available */
    bool lists_pairs; /* of related states, after a yes */
} kripke_relation_options;

typedef struct {
    uint64_t states, transitions;
} kripke_size;

/* Each of these states of the left model is related to each of these of the right one. */
typedef struct {
    kripke_texts left, right;
    bool is_reversed; /* under simulation equivalence: it is the left ones that simulate */
} kripke_pairing;

typedef struct {
    const char *left_path, *right_path;
    kripke_diagnostics diagnostics; /* of both models, from their loading on */
    kripke_relation relation;
    kripke_size left_size, right_size;
    double seconds;

    bool is_decided, is_related;
    const char *verdict; /* such as "a.aut is simulated by b.aut"; NULL if it is not decided */

    /* What the relation preserves, and what stands in the way; NULL and empty if not decided. */
    const char *preserves;
    kripke_texts notes;

    /* After a no: a formula that holds in one model and fails in the other, as the labelling engine
     * has confirmed. It is NULL only with a `reason`. */
    const char *formula;
    bool holds_on_left;
    const char *reason;

    const kripke_pairing *pairings;
    size_t pairing_count;
} kripke_comparison;

/* What it finds lasts until the next load, check, comparison or reduction of either model. Each
 * model's limits bound its unfolding, and those of `left` the rest; the memory of both counts. The
 * two may be one model. */
kripke_status kripke_compare(kripke_model *left, kripke_model *right,
                             const kripke_relation_options *options, kripke_comparison *found);

typedef struct {
    const char *path;
    kripke_diagnostics diagnostics;
    kripke_relation relation;
    kripke_size original_size, size;
    double seconds;
    const char *preserves;
    kripke_texts notes;
    const void *quotient; /* NULL unless the reduction succeeded */
} kripke_reduction;

/* The smallest equivalent system or, for traces, the smallest deterministic one. A preorder has
 * none, and is refused. It lasts as a comparison does. */
kripke_status kripke_reduce(kripke_model *model, const kripke_relation_options *options,
                            kripke_reduction *found);

/* False if the stream or the memory fails. The first two write JSON, and the last .aut. */
bool kripke_write_comparison(const kripke_comparison *comparison, FILE *stream);
bool kripke_write_reduction(const kripke_reduction *reduction, FILE *stream);
bool kripke_write_quotient(const kripke_reduction *reduction, FILE *stream);

#endif
