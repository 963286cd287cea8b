/* The table of commands, and the small ones. */
#include <stdarg.h>
#include <string.h>
#include <unistd.h>

#include "cli/nusmv/session.h"
#include "cli/paths.h"

bool fail(const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    char *text = NULL;
    int length = vasprintf(&text, format, arguments);
    va_end(arguments);
    fflush(stdout);
    put_text(stderr, required(length < 0 ? NULL : text));
    fputc('\n', stderr);
    free(text);
    return false;
}

bool lack(session *in, const char *what, const char *detail)
{
    in->has_gaps = true;
    return fail("Error: Kripke does not support %s %s", what, detail);
}

static bool refuse_command(session *in, const call *given)
{
    return lack(in, "the command", given->command->name);
}

/* Kripke builds what a check needs when that comes, and tunes itself. */
static bool do_nothing(session *in, const call *given)
{
    (void)in;
    (void)given;
    return true;
}

static bool read_model(session *in, const call *given)
{
    if (in->design.model)
        return fail("A model appears to be already read from file: %s.", in->design.path);
    return (!given->option['i'] || set_variable(in, "input_file", given->option['i'])) &&
           read_design(in);
}

static bool encode_variables(session *in, const call *given)
{
    return (!given->option['i'] || set_variable(in, "input_order_file", given->option['i'])) &&
           follow_order(in);
}

static bool build_model(session *in, const call *given)
{
    return !is_on(in, "check_fsm") || check_fsm(in, given);
}

static bool go(session *in, const call *given)
{
    return (in->design.model ? encode_variables(in, given) : read_model(in, given)) &&
           build_model(in, given);
}

static bool process_model(session *in, const call *given)
{
    errand all = {.kinds = ALL_KINDS, .index = NONE, .order = TURNS_BY_KIND_AND_CONE};
    return (!given->option['i'] || set_variable(in, "input_file", given->option['i'])) &&
           go(in, &(call){0}) && run_errand(in, &all);
}

static bool reset(session *in, const call *given)
{
    (void)given;
    forget_design(&in->design);
    return true;
}

static bool quit(session *in, const call *given)
{
    (void)given;
    in->has_quit = true;
    return true;
}

static bool source(session *in, const call *given)
{
    if (given->operand_count != 1)
        return given->operand_count ? lack(in, "arguments to", "a script")
                                    : fail("source: a file is needed");
    return (given->option['s'] && access(given->operands[0], F_OK) != 0) ||
           run_script(in, given->operands[0], given->option['x']);
}

static bool echo(session *in, const call *given)
{
    const char *path = given->option['o'];
    FILE *out = path                 ? fopen(path, given->option['a'] ? "a" : "w")
                : given->option['2'] ? stderr
                                     : stdout;
    for (int i = 0; out && i < given->operand_count; i++)
        fprintf(out, "%s ", given->operands[i]);
    if (out && !given->option['n'])
        fputc('\n', out);
    bool is_written = !path || (out && fclose(out) == 0);
    in->has_gaps |= !is_written;
    return is_written || fail("echo: cannot write %s", path);
}

static bool show_time(session *in, const call *given)
{
    (void)given;
    clock_t now = clock();
    fprintf(in->out, "elapse: %.2f seconds, total: %.2f seconds\n",
            (double)(now - in->timed) / CLOCKS_PER_SEC, (double)now / CLOCKS_PER_SEC);
    in->timed = now;
    return true;
}

static command_function help;

enum {
    CTL = 1 << KIND_CTL,
    COMPUTE = 1 << KIND_COMPUTE,
    LTL = 1 << KIND_LTL,
    PSL = 1 << KIND_PSL,
    INVARIANT = 1 << KIND_INVARIANT,
};

#define SHELL(name, function, options)                                                             \
    {                                                                                              \
        name, function, options, "", false, 0, METHOD_EXACT                                        \
    }
#define ON_MODEL(name, function, options, lacked)                                                  \
    {                                                                                              \
        name, function, options, lacked, true, 0, METHOD_EXACT                                     \
    }
#define CHECK(name, options, lacked, kinds, method)                                                \
    {                                                                                              \
        name, check_command, "n:p:P:o:" options, lacked, true, kinds, method                       \
    }
#define LACKED(name) SHELL(name, refuse_command, NULL)

static const command_entry COMMANDS[] = {
    SHELL("alias", alias_command, NULL),
    SHELL("echo", echo, "+2no:a"),
    SHELL("help", help, NULL),
    SHELL("quit", quit, "sx"),
    SHELL("reset", reset, ""),
    SHELL("set", set_command, NULL),
    SHELL("show_plugins", show_plugins, "an:"),
    SHELL("source", source, "psx"),
    SHELL("time", show_time, ""),
    SHELL("unalias", unalias_command, NULL),
    SHELL("unset", unset_command, NULL),

    SHELL("read_model", read_model, "i:"),
    SHELL("go", go, "f"),
    SHELL("go_bmc", go, "f"),
    SHELL("process_model", process_model, "frm:i:"),
    ON_MODEL("flatten_hierarchy", do_nothing, "de", ""),
    ON_MODEL("encode_variables", encode_variables, "i:n", ""),
    ON_MODEL("build_model", build_model, "fm:", ""),
    ON_MODEL("build_flat_model", do_nothing, "", ""),
    ON_MODEL("build_boolean_model", do_nothing, "f", ""),
    ON_MODEL("bmc_setup", do_nothing, "f", ""),
    SHELL("clean_sexp2bdd_cache", do_nothing, NULL),
    SHELL("dynamic_var_ordering", do_nothing, NULL),
    SHELL("set_bdd_parameters", do_nothing, NULL),
    SHELL("print_bdd_stats", do_nothing, NULL),
    SHELL("write_order", write_order, "bo:f:"),
    SHELL("print_fsm_stats", do_nothing, NULL),
    SHELL("print_iwls95options", do_nothing, NULL),
    SHELL("print_usage", do_nothing, NULL),
    SHELL("usage", do_nothing, NULL),

    CHECK("check_property", "clisq", "", ALL_KINDS, METHOD_EXACT),
    CHECK("check_ctlspec", "m", "", CTL, METHOD_EXACT),
    CHECK("check_spec", "m", "", CTL, METHOD_EXACT),
    CHECK("check_compute", "m", "", COMPUTE, METHOD_EXACT),
    CHECK("compute", "m", "", COMPUTE, METHOD_EXACT),
    CHECK("check_ltlspec", "m", "", LTL, METHOD_EXACT),
    CHECK("check_pslspec", "m", "", PSL, METHOD_EXACT),
    CHECK("check_invar", "ms:e:j:t:k:", "", INVARIANT, METHOD_EXACT),
    CHECK("check_ltlspec_bmc", "k:l:", "o", LTL, METHOD_BMC),
    CHECK("check_ltlspec_bmc_inc", "k:l:", "o", LTL, METHOD_BMC),
    CHECK("check_ltlspec_sbmc", "k:l:", "o", LTL, METHOD_BMC),
    CHECK("check_ltlspec_sbmc_inc", "k:Nc", "oc", LTL, METHOD_BMC),
    CHECK("check_pslspec_bmc", "mk:l:g1", "og1", PSL, METHOD_BMC),
    CHECK("check_pslspec_bmc_inc", "mk:l:1", "o1", PSL, METHOD_BMC),
    CHECK("check_pslspec_sbmc", "mk:l:g1", "og1", PSL, METHOD_BMC),
    CHECK("check_pslspec_sbmc_inc", "mk:l:1Nc", "o1c", PSL, METHOD_BMC),
    CHECK("check_invar_bmc", "a:ek:", "o", INVARIANT, METHOD_INDUCTION),
    CHECK("check_invar_bmc_inc", "a:s:k:K:", "o", INVARIANT, METHOD_INDUCTION),
    ON_MODEL("add_property", add_property, "clisqp:n:", ""),
    ON_MODEL("show_property", show_property, "n:P:cliqutfsmo:F:", ""),

    ON_MODEL("check_fsm", check_fsm, "mo:", ""),
    ON_MODEL("compute_reachable", compute_reachable, "k:t:", ""),
    ON_MODEL("print_reachable_states", print_reachable_states, "vdfo:", "vdf"),
    ON_MODEL("show_vars", show_vars, "sfitVDvmo:", "D"),

    ON_MODEL("pick_state", pick_state, "vriac:s:S:", ""),
    ON_MODEL("bmc_pick_state", pick_state, "vriac:s:S:", ""),
    ON_MODEL("simulate", simulate, "pvriac:t:k:S:", "t"),
    ON_MODEL("bmc_simulate", simulate, "pvrc:t:k:", "t"),
    ON_MODEL("bmc_inc_simulate", simulate, "pvriac:t:k:", "t"),
    ON_MODEL("goto_state", goto_state, "", ""),
    ON_MODEL("print_current_state", print_current_state, "v", ""),
    SHELL("show_traces", show_traces, "vtAdmo:p:a"),

    LACKED("bmc_simulate_check_feasible_constraints"),
    LACKED("check_ltlspec_bmc_onepb"),
    LACKED("compass_gen_sigref"),
    LACKED("convert_property_to_invar"),
    LACKED("dump_expr"),
    LACKED("dump_fsm"),
    LACKED("execute_partial_traces"),
    LACKED("execute_traces"),
    LACKED("gen_invar_bmc"),
    LACKED("gen_ltlspec_bmc"),
    LACKED("gen_ltlspec_bmc_onepb"),
    LACKED("gen_ltlspec_sbmc"),
    LACKED("get_internal_status"),
    LACKED("history"),
    LACKED("hrc_dump_model"),
    LACKED("hrc_write_model"),
    LACKED("print_fair_states"),
    LACKED("print_fair_transitions"),
    LACKED("print_formula"),
    LACKED("read_trace"),
    LACKED("show_dependencies"),
    LACKED("which"),
    LACKED("write_boolean_model"),
    LACKED("write_coi_model"),
    LACKED("write_flat_model"),
    LACKED("write_flat_model_udg"),
    {0},
};

static bool help(session *in, const call *given)
{
    (void)given;
    for (const command_entry *each = COMMANDS; each->name; each++)
        if (each->function != refuse_command)
            fprintf(in->out, "%s\n", each->name);
    return true;
}

const command_entry *find_command(const char *name)
{
    static const command_entry ESCAPE = LACKED("!");
    if (*name == '!')
        return &ESCAPE;
    for (const command_entry *each = COMMANDS; each->name; each++)
        if (strcmp(each->name, name) == 0)
            return each;
    return NULL;
}

bool keeps_outlook(const command_entry *of)
{
    return of->needs_model || of->function == echo || of->function == show_time ||
           of->function == show_traces || of->function == do_nothing ||
           of->function == set_command || of->function == unset_command;
}

bool run_call(session *in, const call *given)
{
    const command_entry *command = given->command;
    for (const char *letter = command->lacked; *letter; letter++)
        if (given->option[(int)*letter])
            return lack(in, command->name, (char[]){'-', *letter, '\0'});
    if (command->needs_model && !in->design.model)
        return fail("A model must be read before. Use the \"read_model\" command.");
    const char *path = given->option['o'];
    if (!path || !command->needs_model)
        return command->function(in, given);
    printf("Output to file: %s\n", path);
    draft file;
    in->out = draft_open(&file);
    bool is_done = command->function(in, given);
    in->out = stdout;
    return save_output(in, &file, is_done ? path : NULL) && is_done;
}

bool save_output(session *in, draft *file, const char *path)
{
    bool is_spared = spares_input(path, in->design.path);
    bool is_saved = draft_save(file, is_spared ? path : NULL) && is_spared;
    in->has_gaps |= !is_saved;
    return is_saved;
}
