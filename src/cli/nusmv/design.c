/* Reading the model, and the commands that tell of it as a whole. */
#include <inttypes.h>
#include <math.h>
#include <string.h>

#include "cli/nusmv/session.h"

static const char RULE[] = "######################################################################";

enum {
    SHORT_RULE = 58
};

bool tell_errors(kripke_diagnostics found)
{
    for (const kripke_diagnostic *each = found.items; each < found.items + found.count; each++) {
        if (each->severity == KRIPKE_SEVERITY_NOTE && !each->place.file)
            fail("%s", each->message);
        if (each->severity != KRIPKE_SEVERITY_ERROR)
            continue;
        const char *label = strncmp(each->message, "expected", 8) == 0 ? "syntax error" : "error";
        if (each->place.file)
            fail("\nfile %s: line %" PRIu32 ": %s: %s", each->place.file, each->place.line, label,
                 each->message);
        else
            fail("\n%s: %s", label, each->message);
        if (each->hint)
            fail("%s", each->hint);
    }
    return false;
}

bool went_well(session *in, kripke_status status)
{
    in->has_gaps |= status == KRIPKE_STOPPED || status == KRIPKE_INTERNAL;
    return status == KRIPKE_OK || tell_errors(kripke_get_report(in->design.model)->diagnostics);
}

static bool load(session *in)
{
    design *of = &in->design;
    of->order_path = look_up(&in->variables, "input_order_file");
    kripke_load_options options = {
        .language = "smv", .order_path = of->order_path, .full_traces = true};
    return went_well(in, kripke_load_file(of->model, of->path, &options));
}

static bool list_symbols(session *in)
{
    design *of = &in->design;
    const kripke_smv_symbol *symbols;
    if (!went_well(in, kripke_smv_symbols(of->model, &symbols, &of->symbol_count)))
        return false;
    of->symbols = keep_zeros(&of->store, of->symbol_count, sizeof *of->symbols);
    of->signals = keep_zeros(&of->store, of->symbol_count, sizeof *of->signals);
    for (size_t i = 0; i < of->symbol_count; i++) {
        kripke_smv_symbol *kept = &of->symbols[i];
        *kept = symbols[i];
        kept->name = keep_text(&of->store, kept->name);
        bool repeats_type = i && symbols[i - 1].type == kept->type;
        kept->type = repeats_type ? kept[-1].type : keep_text(&of->store, kept->type);
        kripke_role role = kept->section <= KRIPKE_SMV_STATE          ? KRIPKE_STATE
                           : kept->section == KRIPKE_SMV_STATE_DEFINE ? KRIPKE_DEFINITION
                           : kept->type                               ? KRIPKE_INPUT
                                                                      : KRIPKE_STEP_DEFINITION;
        if (strcmp(kept->name, "_process_selector_") == 0)
            role = KRIPKE_PROCESS;
        of->signals[i] = (kripke_signal){.name = kept->name, .role = role};
    }
    return true;
}

bool read_design(session *in)
{
    design *of = &in->design;
    of->path = look_up(&in->variables, "input_file");
    if (!of->path)
        return fail("Input file is (null). You must set the input file before.");
    of->model = required(kripke_new());
    obstack_init(&of->store);
    const kripke_smv_formula *formulas;
    if (!load(in) || !list_symbols(in) ||
        !went_well(in, kripke_smv_formulas(of->model, NULL, 0, &formulas))) {
        forget_design(of);
        return false;
    }
    kripke_properties(of->model, &of->own_count);
    list_own_properties(of, formulas, of->own_count);
    return true;
}

/* An order is given to the library with the model, so that is read again. */
bool follow_order(session *in)
{
    design *of = &in->design;
    if (of->order_path == look_up(&in->variables, "input_order_file") || of->simulation)
        return true;
    const kripke_smv_symbol *symbols;
    size_t own_count, symbol_count = 0;
    bool is_read =
        load(in) && went_well(in, kripke_smv_symbols(of->model, &symbols, &symbol_count));
    kripke_properties(of->model, &own_count);
    if (is_read && own_count == of->own_count && symbol_count == of->symbol_count)
        return true;
    if (is_read)
        fail("%s has changed since it was read", of->path);
    forget_design(of);
    return false;
}

void forget_design(design *forgotten)
{
    if (!forgotten->model)
        return;
    kripke_simulation_free(forgotten->simulation);
    kripke_free(forgotten->model);
    for (size_t i = 0; i < forgotten->run_count; i++)
        free(forgotten->runs[i]->steps);
    free(forgotten->runs);
    free(forgotten->traces);
    free(forgotten->entries);
    forget_added_questions(forgotten);
    obstack_free(&forgotten->store, NULL);
    *forgotten = (design){0};
}

/* ---- States ---- */

static bool measure(session *in)
{
    design *of = &in->design;
    if (of->reach.states)
        return true;
    if (!went_well(in, kripke_smv_measure(of->model, &of->reach)))
        return false;
    of->reach.states = keep_text(&of->store, of->reach.states);
    return true;
}

bool print_reach(session *in)
{
    const design *of = &in->design;
    if (!measure(in))
        return false;
    long double bits = 0, reached = strtold(of->reach.states, NULL);
    for (size_t i = 0; i < of->symbol_count; i++)
        bits += of->symbols[i].section <= KRIPKE_SMV_STATE ? of->symbols[i].size_bits : 0;
    long double all = bits < 40 ? roundl(exp2l(bits)) : exp2l(bits);
    fprintf(in->out, "system diameter: %" PRIu64 "\n", of->reach.diameter);
    fprintf(in->out, "reachable states: %Lg (2^%Lg) out of %Lg (2^%Lg)\n", reached, log2l(reached),
            all, bits);
    return true;
}

bool print_reachable_states(session *in, const call *given)
{
    (void)given;
    if (!measure(in))
        return false;
    fprintf(in->out, "%s\n", RULE);
    print_reach(in);
    fprintf(in->out, "%s\n", RULE);
    return true;
}

/* Scripts call it to speed NuSMV up, so it measures nothing that is not known already. */
bool compute_reachable(session *in, const call *given)
{
    (void)given;
    if (in->design.reach.states)
        fail("The diameter of the FSM is %" PRIu64 ".", in->design.reach.diameter);
    return true;
}

/* Sets `*found` to a run to a state with no successor, or to NULL. */
static bool find_dead_end(session *in, bool anywhere, run **found)
{
    const kripke_trace *trace;
    kripke_status status = kripke_smv_find_dead_end(in->design.model, anywhere, &trace);
    *found = trace ? keep_run(&in->design, trace) : NULL;
    return went_well(in, status);
}

bool check_fsm(session *in, const call *given)
{
    (void)given;
    run *reached, *anywhere;
    if (!examine_emptiness(in) || !find_dead_end(in, false, &reached))
        return false;
    anywhere = reached;
    if (!reached && !find_dead_end(in, true, &anywhere))
        return false;
    fprintf(in->out, "\n%.*s\n", SHORT_RULE, RULE);
    if (anywhere) {
        fputs("The transition relation is not total. A state without\nsuccessors is:\n", in->out);
        put_last_state(in, "", anywhere);
    } else {
        fputs("The transition relation is total: No deadlock state exists\n", in->out);
    }
    if (reached) {
        fputs("The transition relation is not deadlock-free.\nA deadlock state is:\n", in->out);
        put_last_state(in, "", reached);
    } else if (anywhere) {
        fputs("However, all the states without successors are\n"
              "non-reachable, so the machine is deadlock-free.\n",
              in->out);
    }
    fprintf(in->out, "%.*s\n", SHORT_RULE, RULE);
    return true;
}

/* ---- Variables ---- */

bool show_vars(session *in, const call *given)
{
    static const struct {
        kripke_smv_section section;
        char letter;
        const char *name;
    } GROUPS[] = {{KRIPKE_SMV_INPUT, 'i', "Input"},
                  {KRIPKE_SMV_STATE, 's', "State"},
                  {KRIPKE_SMV_FROZEN, 'f', "Frozen"}};
    const design *of = &in->design;
    bool shows_all = !given->option['i'] && !given->option['s'] && !given->option['f'];
    bool is_shown[KRIPKE_SMV_INPUT_DEFINE + 1] = {0};
    double bits[KRIPKE_SMV_INPUT_DEFINE + 1] = {0};
    for (size_t group = 0; group < sizeof GROUPS / sizeof *GROUPS; group++) {
        kripke_smv_section section = GROUPS[group].section;
        size_t count = 0;
        for (size_t i = 0; i < of->symbol_count; i++) {
            count += of->symbols[i].section == section;
            bits[section] += of->symbols[i].section == section ? ceil(of->symbols[i].size_bits) : 0;
        }
        is_shown[section] = shows_all || given->option[(int)GROUPS[group].letter];
        if (is_shown[section] && !given->option['V'])
            fprintf(in->out, "Number of %s Variables: %zu\n", GROUPS[group].name, count);
    }
    for (size_t i = 0; !given->option['t'] && i < of->symbol_count; i++)
        if (is_shown[of->symbols[i].section])
            print(&(screen){.file = in->out}, PLAIN, "  %s : %s\n", of->symbols[i].name,
                  of->symbols[i].type);
    double frozen = bits[KRIPKE_SMV_FROZEN], input = bits[KRIPKE_SMV_INPUT];
    if (!given->option['V'])
        fprintf(in->out, "Number of bits: %.0f (%.0f frozen, %.0f input, %.0f state)\n",
                frozen + input + bits[KRIPKE_SMV_STATE], frozen, input, bits[KRIPKE_SMV_STATE]);
    return true;
}

/* Scripts hand the file to a later run, which does best with an order of Kripke's own choice. */
bool write_order(session *in, const call *given)
{
    const char *path = given->operand_count ? given->operands[0]
                       : given->option['o'] ? given->option['o']
                       : given->option['f'] ? given->option['f']
                                            : look_up(&in->variables, "output_order_file");
    draft file;
    fputs("-- Kripke chooses an order anew for each run.\n", draft_open(&file));
    return save_output(in, &file, path);
}
