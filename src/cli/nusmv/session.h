/* `kripke nusmv`: what one run of it holds, and what its parts do for each other. A function that
 * returns false has said why. */
#pragma once

#include <time.h>

#include "cli/modes.h"

#define NONE SIZE_MAX

/* In the order in which NuSMV numbers and checks them. */
typedef enum {
    KIND_CTL,
    KIND_COMPUTE,
    KIND_LTL,
    KIND_PSL,
    KIND_INVARIANT,
    KIND_COUNT,
} kind;

enum {
    ALL_KINDS = (1 << KIND_COUNT) - 1
};

typedef struct {
    const char *name, *keyword;
    char letter; /* that chooses it in a command */
} kind_spelling;

extern const kind_spelling KINDS[KIND_COUNT];

typedef enum {
    METHOD_EXACT,
    METHOD_BMC,
    METHOD_INDUCTION,
} method;

/* A trace. A lasso ends in a copy of the state where its loop starts. */
typedef struct {
    kripke_step *steps; /* their bindings point into the session's `signals` */
    size_t count, loop;
    const char *description;
    bool is_simulation;
} run;

/* A formula, and the latest answer to it, which may have been found ahead of its command. */
typedef struct {
    kripke_smv_formula formula;
    kind kind;
    size_t number;      /* among the model's own, or 0 */
    const char *source; /* if it is not one of those */

    bool is_answered, is_wanted, lacks_trace;
    method method;
    uint64_t bound;
    kripke_verdict verdict;
    const char *value, *reason;
    run *run; /* or NULL */
} question;

/* An entry of the list that `show_property` shows. */
typedef struct {
    question *question;
    const char *name;
    kripke_verdict status;
    size_t trace; /* its number, or 0 */
} entry;

typedef struct {
    const char *name, *value;
} setting;

typedef struct {
    setting *items;
    size_t count;
} settings;

/* All that `reset` forgets. */
typedef struct {
    struct obstack store;
    kripke_model *model; /* NULL until one is read */
    const char *path, *order_path;
    bool lacks_start, lacks_fair_path; /* as far as is known */
    bool has_told_start, has_told_fair_path;

    kripke_smv_symbol *symbols;
    kripke_signal *signals; /* one for each symbol */
    size_t symbol_count;
    kripke_smv_reach reach;

    entry *entries;
    void *added;      /* the questions given as text, as a tree for `tsearch` */
    run **runs;       /* all that were made */
    run **traces;     /* those that have a number, which counts from 1 */
    size_t own_count; /* of the model's properties */
    size_t entry_count, run_count, trace_count;

    kripke_simulation *simulation;
    size_t current; /* the number of the trace that it is at the end of, or 0 */
} design;

/* A source of commands. What has arrived but has not run yet is from `at` to `size`. */
typedef struct script {
    int descriptor, error;
    char *text; /* in which every line ends in a line feed */
    bool is_after_return;
    size_t at, size;
} script;

typedef struct {
    struct obstack store;
    settings variables, aliases;
    design design;
    script input, *running; /* the latter is NULL in batch mode */
    unsigned depth;         /* of scripts */
    FILE *out;
    clock_t timed; /* by the latest `time` */
    bool has_quit;
    bool has_gaps; /* something that NuSMV would have answered went unanswered */
} session;

/* A command with its options parsed. */
typedef struct {
    const struct command_entry *command;
    const char *option[128]; /* by letter: its argument, or "" if it takes none; or NULL */
    char **operands;
    int operand_count;
} call;

typedef bool command_function(session *in, const call *given);

typedef struct command_entry {
    const char *name;
    command_function *function;
    const char *options; /* as for getopt */
    const char *lacked;  /* the letters among those that are refused */
    bool needs_model;
    unsigned kinds; /* of a check: a bit for each kind that it takes */
    method method;
} command_entry;

/* script.c */
bool run_script(session *in, const char *path, bool echoes);
void converse(session *in);
char *read_line(script *from, struct obstack *store); /* NULL at the end */

/* Parses the commands that have arrived and come next, in silence, until `visit` returns false. */
void look_ahead(session *in, bool (*visit)(session *in, const call *coming, void *context),
                void *context);

/* commands.c */
const command_entry *find_command(const char *name);
bool keeps_outlook(const command_entry *of); /* the checks after it mean what they seem to before */
bool run_call(session *in, const call *given);
__attribute__((format(printf, 1, 2))) bool fail(const char *format, ...);
bool lack(session *in, const char *what, const char *detail);
bool save_output(session *in, draft *file, const char *path);

/* variables.c */
void start_variables(session *in);
const char *look_up(const settings *among, const char *name);
bool set_variable(session *in, const char *name, const char *value);
bool is_on(const session *in, const char *name);
uint64_t number_in(const session *in, const char *name);
bool read_count(const char *text, uint64_t *count);
command_function set_command, unset_command, alias_command, unalias_command;

/* design.c */
bool read_design(session *in);
bool follow_order(session *in);
void forget_design(design *forgotten);
bool tell_errors(kripke_diagnostics found); /* returns false */
bool went_well(session *in, kripke_status status);
bool print_reach(session *in);
command_function check_fsm, compute_reachable, print_reachable_states, show_vars, write_order;

/* properties.c */
void list_own_properties(design *of, const kripke_smv_formula *formulas, size_t count);
question *find_question(session *in, kind of, const char *formula, bool is_silent);
void forget_added_questions(design *of);
size_t add_entry(design *to, question *asked, const char *name);
void put_formula(FILE *out, const question *asked);
unsigned kinds_chosen(const call *given);

/* Sets `*index` to the entry that -n or -P names, or to NONE if there is neither. */
bool find_entry(const session *in, const call *given, size_t *index, bool is_silent);
command_function add_property, show_property;

/* checking.c */
typedef enum {
    TURNS_BY_CONE, /* the smallest first, if `use_coi_size_sorting` is on */
    TURNS_BY_KIND_AND_CONE,
    TURNS_BY_INDEX,
} turn_order;

typedef struct {
    unsigned kinds;
    size_t index; /* of the one entry that is meant, or NONE */
    method method;
    uint64_t bound;
    turn_order order;
} errand;

bool run_errand(session *in, const errand *task);
command_function check_command;

/* verdicts.c */
void tell_verdict(session *in, entry *told);

/* emptiness.c */
void note_emptiness(design *of); /* that the latest check has found */
void tell_emptiness(design *of, bool minds_fairness);
bool examine_emptiness(session *in);

/* runs.c */
run *keep_run(design *of, const kripke_trace *trace);
void extend_run(design *of, run *extended, const kripke_trace *from_its_end);
size_t number_run(design *of, run *numbered);

/* plugins.c */
typedef struct {
    size_t number, first, last; /* the states count from 0 */
    uint64_t plugin;
    bool hides_defines;
} excerpt;

enum {
    PLUGIN_CHANGES,
    PLUGIN_ALL_VALUES,
    PLUGIN_COLUMNS,
    PLUGIN_ROWS,
    PLUGIN_XML,
    PLUGIN_COMPACT,
    PLUGIN_XML_ELEMENT,
    PLUGIN_EMPTY,
    PLUGIN_COUNT,
};

void put_trace(session *in, FILE *out, excerpt shown);
void put_last_state(session *in, const char *indent, const run *of); /* its variables */

/* traces.c */
/* Reads TRACE[.FIRST[:[LAST]]]. */
bool read_label(const design *of, const char *label, excerpt *meant);
command_function show_traces, show_plugins;

/* simulate.c */
command_function pick_state, simulate, goto_state, print_current_state;
