/* Kripke, a model checker: the public interface.
 *
 * The library keeps no global state, never prints and never exits. A model and its simulations are
 * for one thread at a time, `kripke_cancel` aside; different models are independent. Zeroed options
 * are the defaults, and so is NULL in their place. Text that comes from a model is passed on byte
 * for byte, so escape it before you show it. */
#ifndef KRIPKE_H
#define KRIPKE_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>
#include <stdio.h>

#ifdef __cplusplus
extern "C" {
#endif
#pragma GCC visibility push(default)

const char *kripke_version(void);

/* How a call ended. For all but KRIPKE_OK, a diagnostic says why. */
typedef enum {
    KRIPKE_OK,
    KRIPKE_REFUSED,  /* the input is at fault */
    KRIPKE_STOPPED,  /* by a limit or by `kripke_cancel`; what was found until then is kept */
    KRIPKE_INTERNAL, /* Kripke is at fault, as when its evidence does not check */
} kripke_status;

typedef struct {
    const char *file;      /* NULL for no place */
    uint32_t line, column; /* from 1; the column counts characters */
    const char *text;      /* the whole line, `length` bytes with no terminator */
    size_t length;
    size_t begin, end; /* the bytes of `text` that are meant */
} kripke_place;

/* ---- Traces ---- */

typedef enum {
    KRIPKE_STATE,
    KRIPKE_DEFINITION, /* a named expression */
    KRIPKE_INPUT,
    KRIPKE_PROCESS,         /* the input that names the running process */
    KRIPKE_STEP_DEFINITION, /* a named expression that reads inputs or the next state */
    KRIPKE_CLOCK,
    KRIPKE_SELECTION, /* a value that an edge, a statement or a rule chooses */
    KRIPKE_LOCAL,     /* of a function or a rule; never in a trace */
} kripke_role;

typedef enum {
    KRIPKE_BOOLEAN,  /* TRUE or FALSE; in a model of processes or rules, true or false */
    KRIPKE_INTEGER,  /* -3 */
    KRIPKE_WORD,     /* 0ud8_255 or -0sd4_3: sign, width and decimal magnitude */
    KRIPKE_SYMBOL,   /* a name, or an integer among names */
    KRIPKE_LOCATION, /* of the process that the signal is named for */
    KRIPKE_RATIONAL, /* 5 or 7/2, as are all times and delays */
} kripke_type;

/* The value of what has none, as after a run-time error, or once its process is gone. */
#define KRIPKE_NO_VALUE "?"
#define KRIPKE_NO_LOOP SIZE_MAX
#define KRIPKE_NO_EDGE SIZE_MAX /* for one whose guard is plainly false */

typedef struct {
    const char *name;
    kripke_role role;
    kripke_type type;
    uint32_t width; /* of a word */
} kripke_signal;

typedef struct {
    const kripke_signal *signal;
    const char *value;
} kripke_binding;

typedef struct {
    const kripke_binding *items;
    size_t count;
} kripke_bindings;

/* One process takes one of its edges, or a statement or a rule runs. */
typedef struct {
    const char *process, *source, *target; /* NULL where a model has no such thing */
    size_t edge;                           /* its number among those of the process, from 0 */
    kripke_bindings selections;

    /* In Promela, Murphi and .ks. */
    const char *text;
    kripke_place place;
} kripke_move;

/* What happens in a step of a model of processes or rules. */
typedef struct {
    const kripke_move *moves; /* in order, and so the sender first */
    size_t move_count;
    const char *channel; /* of a timed model, or NULL */

    /* In Promela, Murphi and .ks; each may be NULL. */
    const char *name;   /* of an action that is not silent */
    const char *output; /* that it prints */
    const char *alarm;  /* such as an assertion that fails, and that the run goes on from */
    bool never_ends;    /* its moves can go round for ever, so it leaves the state as it was */
} kripke_action;

typedef struct {
    const char *time; /* since the start; NULL in a step that has no `delay` */
    kripke_bindings clocks;
} kripke_instant;

/* `left - right <= bound`, or `<`. The clocks of a trace count from 1, and clock 0 is always zero.
 */
typedef struct {
    uint32_t left, right;
    int32_t bound;
    bool is_strict;
} kripke_constraint;

/* A state, and the step that leaves it. */
typedef struct {
    kripke_bindings changes; /* since the state before; in the first state, every value */
    kripke_bindings inputs;  /* all those of the step, with its process and definitions */

    /* In a timed model: the state is entered, the delay passes, and then comes the action. */
    kripke_instant entered;
    kripke_bindings resets; /* those of its clocks that have not just run on with time */
    const char *delay;      /* NULL where no delays have been chosen */
    kripke_action action;   /* it has no moves at the end of a finite run */

    /* Clock values that the same actions can lead to here, the run's own among them, such as
     * "2 < x <= 5 && x - y == 1". NULL if there are no clocks, or no exact zone is known. */
    const char *zone;
    const kripke_constraint *constraints; /* the fewest that say the same, by `left` and `right` */
    size_t constraint_count;
} kripke_step;

/* Part of why a verdict is so: a subformula has this value in states `first` to `last`. */
typedef struct {
    const char *formula;
    bool value;
    size_t first, last;
} kripke_claim;

/* Where to look: it matters to the verdict that a condition has this value in states `first` to
 * `last`, and these signals decide that. For a failure within the last step, the condition says
 * what fails, and the signals are those that the failing test or check read. */
typedef struct {
    const char *condition;
    bool value;
    size_t first, last;
    const char *const *signals; /* by name; at most 64 */
    size_t signal_count;
} kripke_culprit;

typedef struct {
    const kripke_culprit *items;
    size_t count;
} kripke_culprits;

/* How a run of a model of processes or rules goes on. */
typedef enum {
    KRIPKE_ENDS_OPEN, /* nothing is said */
    KRIPKE_ENDS_IN_DEADLOCK,
    KRIPKE_ENDS_IN_ERROR,
    KRIPKE_ENDS_IDLE,    /* the last state lasts for ever, with no step */
    KRIPKE_ENDS_STUCK,   /* in a deadlock where time is bounded, or with one process stuck */
    KRIPKE_ENDS_IN_LOOP, /* of which the pace is not known */
    KRIPKE_ENDS_IN_DIVERGENT_LOOP, /* time can pass without bound as it goes round */
    KRIPKE_ENDS_IN_ZENO_LOOP,      /* it cannot */
} kripke_ending;

typedef struct {
    const kripke_signal *signals;
    size_t signal_count;
    const kripke_step *steps;
    size_t step_count;
    size_t loop;          /* the state that follows the last one, or KRIPKE_NO_LOOP */
    bool loop_is_partial; /* only what the property depends on repeats */
    const kripke_claim *claims;
    size_t claim_count;

    /* In a timed model. The states of a loop repeat, while its delays and clock values may not. */
    kripke_instant end; /* after the last delay */
    kripke_ending ending;
    const char *explanation, *hint; /* of the ending, in plain words; or NULL */

    /* For `p --> q`: at this time, in this state, p holds, and from then on q never does. */
    const char *trigger_time; /* or NULL */
    size_t trigger;

    /* In Promela, Murphi and .ks. A run may end within a step, as at an assertion. Its last state
     * then has an action, or there is no state and that step is `start`. */
    kripke_action start;          /* what leads to the first state */
    kripke_bindings last_changes; /* by a step that the run ends within */
    kripke_place end_place;       /* of the error or the statement that it ends at */
    const kripke_move *waiting;   /* the processes that cannot move, and what each waits to run */
    size_t waiting_count;

    kripke_culprits culprits; /* of a counterexample or a witness */
} kripke_trace;

/* The value of a signal in a state or on the step that leaves it; NULL if the trace has none. It
 * searches back from that step, so read a whole trace by the `changes` of its steps. */
const char *kripke_trace_value(const kripke_trace *trace, size_t step, const char *name);

/* ---- Diagnostics ---- */

typedef enum {
    KRIPKE_SEVERITY_ERROR,
    KRIPKE_SEVERITY_WARNING,
    KRIPKE_SEVERITY_NOTE, /* another place that belongs to the diagnostic before it */
} kripke_severity;

typedef struct {
    kripke_severity severity;
    const char *message;
    const char *hint; /* or NULL */
    kripke_place place;
    const kripke_trace *trace; /* the run that leads to it, or NULL */
} kripke_diagnostic;

typedef struct {
    const kripke_diagnostic *items;
    size_t count;
} kripke_diagnostics;

/* ---- Models ---- */

typedef struct kripke_model kripke_model;

/* A model with nothing loaded yet; NULL if there is no memory for it. */
kripke_model *kripke_new(void);

/* Frees everything that came from the model. Free its simulations first. Accepts NULL. */
void kripke_free(kripke_model *model);

/* Limits all later calls together. `seconds` count from now, and 0 is no limit. For `bytes`, 0 is
 * the default: three quarters of what the machine or the container has. Also forgets a
 * `kripke_cancel` that has stopped nothing yet. */
void kripke_set_limits(kripke_model *model, double seconds, size_t bytes);

/* Stops the call that is running or, if there is none, the next. Safe from any thread, callback or
 * signal handler. */
void kripke_cancel(kripke_model *model);

typedef enum {
    KRIPKE_MISSING_ARM_IS_ERROR,
    KRIPKE_MISSING_ARM_IS_ONE,
    KRIPKE_MISSING_ARM_IS_ANY,
} kripke_missing_arm;

/* How tightly UPPAAL's `not`, `and`, `or` and `imply` bind. */
typedef enum {
    KRIPKE_WORDS_BY_VERSION, /* as the file's version says, or else tightly */
    KRIPKE_WORDS_TIGHT,      /* like their symbols, as in current UPPAAL */
    KRIPKE_WORDS_LOOSE,      /* more loosely than every symbol, as in UPPAAL 4.0 */
} kripke_word_binding;

typedef struct {
    const char *language;           /* NULL goes by the extension */
    const char *const *definitions; /* each NAME or NAME=VALUE: a macro, or a constant's value */
    size_t definition_count;
    const char *order_path;         /* a variable order to start from, or NULL */
    kripke_missing_arm missing_arm; /* what an SMV `case` with no true arm means */
    const char *queries_path;       /* a file of properties to replace the model's own, or NULL */
    kripke_word_binding word_binding;

    /* Of a .ks file: a name or a composition; NULL for its last system. A path such as
     * `file.ks:Name` says the same. */
    const char *system;

    /* Traces also show every DEFINE and `running` of an SMV model, and the parameters of UPPAAL's
     * templates that are not `const` yet never change. */
    bool full_traces;

    /* Keeps what kripke/inspect.h needs, which costs some time and memory. */
    bool for_inspection;
    bool global_time; /* a model with clocks gets a last one, "#time", which is never reset */
} kripke_load_options;

/* Each replaces what was loaded before, of which no simulation may be left. */
kripke_status kripke_load_file(kripke_model *model, const char *path,
                               const kripke_load_options *options);
kripke_status kripke_load_text(kripke_model *model, const char *path, const char *text,
                               size_t length, const kripke_load_options *options);

#include "kripke/abstraction.h"
#include "kripke/automaton.h"
#include "kripke/compare.h"
#include "kripke/composition.h"
#include "kripke/files.h"
#include "kripke/graph.h"
#include "kripke/ranks.h"
#include "kripke/smv.h"

/* ---- Checking ---- */

typedef struct {
    size_t number;        /* from 1; those given as text follow the model's own */
    const char *name;     /* or NULL */
    const char *instance; /* the part of the model that states it; NULL at the top */
    const char *text;
    const char *kind; /* such as "ctl", "ltl", "invariant", "safety" or "sup"; see docs/cli.md */
    kripke_place place;
} kripke_property;

/* The model's own properties. */
const kripke_property *kripke_properties(const kripke_model *model, size_t *count);

#include "kripke/outline.h"

typedef enum {
    KRIPKE_UNKNOWN,
    KRIPKE_HOLDS,
    KRIPKE_FAILS,
    KRIPKE_ERROR, /* it is malformed, or a run-time error stands in the way */
    KRIPKE_VALUE,
} kripke_verdict;

const char *kripke_verdict_name(kripke_verdict verdict);

typedef struct {
    const char *value; /* an integer, "infinity" or "-infinity"; NULL if it was not asked for */
    bool is_attained;
} kripke_end;

/* Values that an expression takes. `sup` asks only for the high end, and `inf` for the low one. */
typedef struct {
    const char *expression;
    kripke_end low, high;
} kripke_interval;

/* The contents of a file, with no terminator. */
typedef struct {
    const char *data; /* NULL if there is none */
    size_t size;
} kripke_bytes;

typedef enum {
    KRIPKE_AIGER_NONE,
    KRIPKE_AIGER_ASCII,
    KRIPKE_AIGER_BINARY,
} kripke_aiger_format;

/* What a comment in the model, such as `kripke-expect: 2 fails`, says that the answer will be. */
typedef struct {
    kripke_verdict verdict;
    const char *value; /* for KRIPKE_VALUE */
    kripke_place place;
} kripke_expectation;

typedef struct {
    kripke_property property;
    kripke_verdict verdict;
    const char *reason; /* for KRIPKE_UNKNOWN and KRIPKE_ERROR, or why a trace is missing */
    const char *value;  /* for KRIPKE_VALUE */
    bool is_vacuous;    /* it holds because the model has no run; known only when the check ends */
    const char *engine;
    double seconds;
    const kripke_trace *trace; /* a counterexample or witness that has been replayed, or NULL */
    const kripke_interval *intervals; /* for sup, inf and bounds; by expression, and ascending */
    size_t interval_count;
    kripke_bytes stimulus; /* the counterexample of an AIGER model, in that format's own terms */
    kripke_bytes
        certificate; /* on request, the proof of an invariant as an AIGER witness circuit */
    const kripke_explanation *explanation; /* if it was asked for and can be had, or NULL */
    const char *note; /* how the engine got there, such as what an abstraction kept; or NULL */
    const kripke_abstract_account *abstraction; /* if one that was given has been used, or NULL */
    const kripke_assumption *assumption;        /* that has proved it, or NULL */
    const kripke_expectation *expected;         /* with `reads_expectations`; or NULL */
} kripke_result;

/* What a result means for a build. */
typedef enum {
    KRIPKE_PASSED, /* it is as expected or, where nothing is, it holds or has a value */
    KRIPKE_FAILED,
    KRIPKE_UNDECIDED,
} kripke_outcome;

kripke_outcome kripke_outcome_of(const kripke_result *result);

typedef struct {
    const char *phase;
    const kripke_property *property; /* or NULL */
    size_t decided, failed, total;   /* properties */
    uint64_t depth, nodes;
    size_t bytes;
    double seconds;
    const char *unit; /* what `nodes` counts, such as "nodes" or "states" */
} kripke_progress;

typedef enum {
    KRIPKE_SEARCH_DEFAULT, /* breadth first; without clocks, with dives for what lies deep */
    KRIPKE_BREADTH_FIRST,
    KRIPKE_DEPTH_FIRST,
    KRIPKE_RANDOM_DEPTH_FIRST,
} kripke_search;

typedef enum {
    KRIPKE_TRACE_DEFAULT, /* as the next; but on a timed model, each other kind implies `witnesses`
                           */
    KRIPKE_TRACE_SOME,
    KRIPKE_TRACE_SHORTEST,
    KRIPKE_TRACE_FASTEST,
} kripke_trace_kind;

typedef enum {
    KRIPKE_EXACT,
    KRIPKE_BIT_STATE,   /* may miss states */
    KRIPKE_CONVEX_HULL, /* may add states */
} kripke_approximation;

/* How a model's code is run. */
typedef enum {
    KRIPKE_TIER_AUTOMATIC, /* machine code, once that pays and if it can be made */
    KRIPKE_TIER_INTERPRETED,
    KRIPKE_TIER_NATIVE,
} kripke_tier;

typedef struct {
    /* What to check: with neither list, all the model's own properties. */
    const char *const *only; /* names or numbers of the model's own */
    size_t only_count;
    const char *const *properties; /* texts in the model's language */
    size_t property_count;

    const char *engine; /* NULL is "auto" */
    unsigned threads;   /* the most to use; 0 for the cores available */
    bool no_reductions;
    bool no_traces;
    bool witnesses;    /* traces for existential properties that hold */
    bool count_states; /* the reachable ones */
    bool vacuity;      /* test every subformula, and put no limit on the effort for warnings */

    /* Called one at a time, perhaps on another thread; of the model's functions they may call only
     * `kripke_cancel`. Progress comes about ten times a second, and each result once, in order. */
    void (*on_progress)(const kripke_progress *progress, void *context);
    void (*on_result)(const kripke_result *result, void *context);
    void *context;

    /* Likewise, for a warning that should not wait for the end. Those that come here are, in order,
     * the first that the check adds to the report. */
    void (*on_warning)(const kripke_diagnostic *warning, void *context);

    /* For models of processes or rules. */
    kripke_search search;
    kripke_trace_kind trace_kind;
    kripke_approximation approximation; /* what it cannot know is KRIPKE_UNKNOWN */
    kripke_tier tier;
    bool non_zeno; /* liveness ranges only over runs in which time passes without bound */

    /* For those without clocks. */
    bool weak_fairness; /* no process stays enabled for ever without moving */
    bool keep_going;    /* after a failure that would end the check of a Murphi model */
    bool non_progress;  /* adds a property: no run goes on for ever without progress */
    bool stuck;         /* adds a property: no process waits for ever while others go on */
    bool coverage;      /* finds what never runs */

    /* For circuits. */
    bool has_bound; /* then the engines "bmc" and "kind" give up beyond `bound` steps */
    uint64_t bound;
    kripke_aiger_format certificates; /* invariants then go to the engines that can give one */

    /* For small models without clocks; any other gets a warning instead. */
    bool explain;                   /* finds the states that satisfy each subformula */
    uint64_t most_explained_states; /* 0 for KRIPKE_FEW_STATES */
    kripke_graph_format picture;    /* with `explain`: of the first that fails, or else the first */
    bool draws_each;

    /* Paths of HOA files. Each is a property after `properties`: it accepts no fair run. */
    const char *const *never;
    size_t never_count;

    kripke_abstraction abstraction; /* to check in the model's place; "cegar" refines it */
    kripke_assuming assuming;       /* for the engines "assume" and "learn" */

    /* As NuSMV's bounded search does: without fairness, a finite run of a circuit that breaks an
     * LTL formula is a counterexample, even if it leads only to a dead end. For the engine "bmc".
     */
    bool assumes_no_dead_ends;

    bool reads_expectations; /* and refuses malformed ones; an expected failure implies `keep_going`
                              */

    /* For the explicit and zone searches of safety. */
    const kripke_ranks *ranks;     /* that share them, or NULL */
    const char *checkpoint_folder; /* to save them in, and to go on from; or NULL */
    double checkpoint_seconds;     /* between two saves; 0 for ten minutes */

    bool results_as_found; /* `on_result` gets each at once, in whatever order they are decided */

    /* The diagrams of a circuit stay for the next check that says so too, which then need not find
     * the reachable states again. Its traces may depend on what was asked before. */
    bool keeps_work;
} kripke_check_options;

/* A measure of the engine's work, such as "zones_stored". */
typedef struct {
    const char *name;
    uint64_t value;
} kripke_statistic;

/* A statement, an edge, a rule or a location. */
typedef struct {
    const char *text;
    kripke_place place;
    const char *template_name; /* in a UPPAAL model; otherwise NULL */
    size_t index;              /* among that one's edges or locations, as the outline has them */
} kripke_statement;

typedef struct {
    size_t statement_count;
    const kripke_statement *never_ran; /* by place */
    size_t never_ran_count;
    const kripke_statement *never_reached; /* the locations of a UPPAAL model */
    size_t never_reached_count;
} kripke_coverage;

/* A property holds, and would do so whatever this part of it said. */
typedef struct {
    size_t property; /* its number */
    const char *text;
    kripke_place place;
} kripke_idle_part;

kripke_status kripke_check(kripke_model *model, const kripke_check_options *options);

/* What loading and the latest check have found. It lasts until the next load or check. */
typedef struct {
    const char *path;
    kripke_diagnostics diagnostics;
    const kripke_result *results;
    size_t result_count;
    const char *states; /* in decimal, if they were counted; or NULL */
    const kripke_statistic *statistics;
    size_t statistic_count;
    const kripke_coverage *coverage;    /* if it was asked for, and all states were seen; or NULL */
    const kripke_idle_part *idle_parts; /* each also has a warning */
    size_t idle_part_count;
} kripke_report;

const kripke_report *kripke_get_report(const kripke_model *model);

/* ---- Writing ---- */

/* A circuit as an AIGER file, which lasts as a report does and takes the latest one's place. Of the
 * options, it minds the choice of properties and `no_reductions`. */
kripke_status kripke_export_aiger(kripke_model *model, const kripke_check_options *options,
                                  kripke_aiger_format format, kripke_bytes *file);

/* The same as one SMV module, for a model that is not in SMV already. */
kripke_status kripke_export_smv(kripke_model *model, const kripke_check_options *options,
                                kripke_bytes *file);

typedef enum {
    KRIPKE_JSON,
    KRIPKE_VCD,
    KRIPKE_ITF, /* the Informal Trace Format of Apalache and Quint */
} kripke_format;

/* False if the stream or the memory fails. A report is written as JSON. */
bool kripke_write_report(const kripke_report *report, FILE *stream);
bool kripke_write_trace(const kripke_trace *trace, kripke_format format, FILE *stream);

/* The same as text, for the caller to `free`; NULL if there is no memory for it. */
char *kripke_report_text(const kripke_report *report);
char *kripke_trace_text(const kripke_trace *trace, kripke_format format);

/* ---- Simulation ---- */

/* A run, and a position in it. The position counts the states up to the current one; at 0 there is
 * no current state, and the enabled steps are the choices of an initial state. */
typedef struct kripke_simulation kripke_simulation;

/* NULL if nothing is loaded, or there is no memory. */
kripke_simulation *kripke_simulation_new(kripke_model *model);
void kripke_simulation_free(kripke_simulation *simulation);

/* Those of the latest call to list, take, delay, run at random or replay, which last until the
 * next. They explain a dead end too. */
kripke_diagnostics kripke_simulation_diagnostics(const kripke_simulation *simulation);

typedef struct {
    kripke_bindings inputs;
    kripke_bindings changes;
    const char *fault; /* the run-time error that keeps it from being taken, or NULL */

    kripke_action action; /* in a model of processes or rules */

    /* In a timed model. */
    const char *delays; /* in a concrete simulation, those that it may follow, such as "(2, 5]" */
    const char *zone;   /* in any other, the zone that it leads to */
} kripke_choice;

typedef struct {
    double total; /* exact below 2^53 */
    const kripke_choice *items;
    size_t count;
} kripke_choices;

/* Up to `most` of the enabled steps, from number `first`; they last as the diagnostics do. With a
 * `condition`, only the steps whose inputs and new state satisfy it are counted and numbered. */
kripke_status kripke_simulation_list(kripke_simulation *simulation, const char *condition,
                                     uint64_t first, size_t most, kripke_choices *choices);

/* Takes the step with that number. The part of the run beyond the position is forgotten. */
kripke_status kripke_simulation_take(kripke_simulation *simulation, const char *condition,
                                     uint64_t number);

/* Takes up to `steps` steps, each enabled one being equally likely. A seed gives the same run on
 * every machine; it is 0 until set. */
kripke_status kripke_simulation_random(kripke_simulation *simulation, const char *condition,
                                       size_t steps);
void kripke_simulation_seed(kripke_simulation *simulation, uint64_t seed);

/* A simulation of a timed model goes from zone to zone, and chooses delays only to show a whole
 * run. A concrete one has one value for each clock: it takes a step after the least delay that
 * allows it, or a random step after a random one. A simulation is also concrete wherever a run has
 * no exact zone, as after a clock has stood still. */
void kripke_simulation_set_concrete(kripke_simulation *simulation, bool is_concrete);
bool kripke_simulation_is_concrete(const kripke_simulation *simulation);

/* Lets time pass in the current state, and makes the simulation concrete. `amount` is such as "2",
 * "2.5" or "5/2". The part of the run beyond the position is forgotten. */
kripke_status kripke_simulation_delay(kripke_simulation *simulation, const char *amount);

/* Replaces the run by a saved JSON trace, or by one in a JSON report: that of the property with the
 * given name or number or, for NULL, the first. If it does not fit the model, the run is unchanged.
 */
kripke_status kripke_simulation_replay_file(kripke_simulation *simulation, const char *path,
                                            const char *property);
kripke_status kripke_simulation_replay_text(kripke_simulation *simulation, const char *text,
                                            size_t length, const char *property);

size_t kripke_simulation_length(const kripke_simulation *simulation);
size_t kripke_simulation_position(const kripke_simulation *simulation);

/* Goes back, or forward again as far as the length. */
void kripke_simulation_seek(kripke_simulation *simulation, size_t position);

/* The run from state `first` to the current one, until this is called again; NULL if stopped. It
 * has the loop of a replayed lasso once it reaches the end of that, if it holds all of the loop. */
const kripke_trace *kripke_simulation_trace(kripke_simulation *simulation, size_t first,
                                            bool with_definitions);

#include "kripke/inspect.h"

#pragma GCC visibility pop
#ifdef __cplusplus
}
#endif

#endif
