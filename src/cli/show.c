#include "cli/show.h"

#include <inttypes.h>
#include <string.h>

enum {
    WINDOW_BYTES = 100,  /* of a source line */
    WINDOW_LEAD = 50,    /* bytes shown before the place in a longer line */
    READABLE_INPUTS = 8, /* with more, a step shows only those that changed */
    MARGIN = 14,         /* the column where values start */
    CHOICE_MARGIN = 7,
};

/* Lists */

/* Items with commas between them, wrapped to the screen. */
typedef struct {
    const screen *out;
    size_t margin, column;
    const char *separator; /* due before the next item, or NULL */
} flow;

static void flow_make_room(flow *line, size_t columns)
{
    if (line->separator) {
        line->column += print(line->out, PLAIN, "%s", line->separator);
        if (line->column + columns + 2 > line->out->width) {
            print(line->out, PLAIN, "\n");
            line->column = print(line->out, PLAIN, "%*s", (int)line->margin, "");
        } else {
            line->column += print(line->out, PLAIN, " ");
        }
    }
    line->separator = ",";
    line->column += columns;
}

static void flow_binding(flow *line, kripke_binding binding)
{
    const char *name = binding.signal->name, *sign = " = ";
    if (binding.signal->role == KRIPKE_DEFINITION ||
        binding.signal->role == KRIPKE_STEP_DEFINITION) {
        sign = " := ";
    } else if (binding.signal->role == KRIPKE_PROCESS) {
        name = "process";
        sign = " ";
    }
    flow_make_room(line, strlen(name) + strlen(sign) + strlen(binding.value));
    print(line->out, binding.signal->role == KRIPKE_STATE ? PLAIN : CYAN, "%s%s", name, sign);
    print_bytes(line->out, BOLD, binding.value, strlen(binding.value));
}

static void flow_remark(flow *line, const char *remark)
{
    flow_make_room(line, strlen(remark));
    print(line->out, FAINT, "%s", remark);
}

/* The process comes first. `earlier` has the inputs of the step before, or none. */
static void flow_inputs(flow *line, kripke_bindings inputs, kripke_bindings earlier)
{
    bool is_abridged = inputs.count > READABLE_INPUTS && earlier.count == inputs.count;
    bool has_omitted = false;
    for (size_t i = 0; i < inputs.count; i++)
        if (inputs.items[i].signal->role == KRIPKE_PROCESS)
            flow_binding(line, inputs.items[i]);
    for (size_t i = 0; i < inputs.count; i++) {
        if (inputs.items[i].signal->role == KRIPKE_PROCESS)
            continue;
        if (is_abridged && strcmp(inputs.items[i].value, earlier.items[i].value) == 0)
            has_omitted = true;
        else
            flow_binding(line, inputs.items[i]);
    }
    if (has_omitted)
        flow_remark(line, line->separator ? "other inputs as before" : "inputs as before");
}

static void flow_changes(flow *line, kripke_bindings changes)
{
    for (size_t i = 0; i < changes.count; i++)
        flow_binding(line, changes.items[i]);
    if (!changes.count)
        flow_remark(line, "no change");
}

/* Traces */

static void show_claims(const screen *out, const kripke_trace *trace, size_t state)
{
    for (size_t i = 0; i < trace->claim_count; i++) {
        const kripke_claim *claim = &trace->claims[i];
        if (claim->first != state)
            continue;
        print(out, CYAN, "%*s-- `%s` is %s ", MARGIN, "", claim->formula,
              claim->value ? "true" : "false");
        if (trace->loop != KRIPKE_NO_LOOP && claim->first <= trace->loop &&
            claim->last + 1 == trace->step_count)
            print(out, CYAN, "from here on, for ever\n");
        else if (claim->last > claim->first)
            print(out, CYAN, "from here to state %zu\n", claim->last);
        else
            print(out, CYAN, "here\n");
    }
}

static void show_state(const screen *out, const kripke_trace *trace, size_t state, size_t base)
{
    if (state == trace->loop)
        print(out, YELLOW, "  the loop starts here\n");
    flow line = {.out = out, .margin = MARGIN};
    line.column = print(out, FAINT, "  state %-5zu ", base + state);
    flow_changes(&line, trace->steps[state].changes);
    print(out, PLAIN, "\n");
    show_claims(out, trace, state);
}

static void show_step(const screen *out, const kripke_trace *trace, size_t state)
{
    if (!trace->steps[state].inputs.count)
        return;
    flow line = {.out = out, .margin = MARGIN};
    line.column = print(out, FAINT, "%-*s", MARGIN, "    step");
    flow_inputs(&line, trace->steps[state].inputs,
                state ? trace->steps[state - 1].inputs : (kripke_bindings){0});
    print(out, PLAIN, "\n");
}

void show_continuation(const screen *out, const kripke_trace *trace, size_t base)
{
    for (size_t i = 0; i < trace->step_count; i++) {
        if (i)
            show_state(out, trace, i, base);
        show_step(out, trace, i);
    }
    if (trace->loop != KRIPKE_NO_LOOP)
        print(out, YELLOW, "  back to state %zu%s\n", base + trace->loop,
              trace->loop_is_partial ? ", in all that the property depends on" : "");
}

void show_trace(const screen *out, const kripke_trace *trace)
{
    if (trace->step_count)
        show_state(out, trace, 0, 0);
    show_continuation(out, trace, 0);
}

size_t show_values(const screen *out, const kripke_trace *trace, const char *part)
{
    size_t shown = 0;
    kripke_bindings values = trace->steps[0].changes;
    for (size_t i = 0; i < values.count; i++) {
        if (!strstr(values.items[i].signal->name, part))
            continue;
        print(out, PLAIN, "  ");
        flow_binding(&(flow){.out = out}, values.items[i]);
        print(out, PLAIN, "\n");
        shown++;
    }
    return shown;
}

void show_choice(const screen *out, uint64_t number, const kripke_choice *choice)
{
    flow line = {.out = out, .margin = CHOICE_MARGIN};
    line.column = print(out, BOLD, "%*" PRIu64 "  ", CHOICE_MARGIN - 2, number);
    flow_inputs(&line, choice->inputs, (kripke_bindings){0});
    line.separator = line.separator ? " ->" : NULL;
    flow_changes(&line, choice->changes);
    print(out, PLAIN, "\n");
    if (choice->fault)
        print(out, RED, "%*srun-time error: %s\n", CHOICE_MARGIN, "", choice->fault);
}

/* Diagnostics */

/* The nearest place at or after `at` where a character starts. */
static size_t character_start(const kripke_place *place, size_t at, size_t limit)
{
    while (at < limit && ((unsigned char)place->text[at] & 0xC0) == 0x80)
        at++;
    return at < limit ? at : limit;
}

static void show_source(const screen *out, const kripke_place *place, style look)
{
    bool is_cut = place->length > WINDOW_BYTES && place->begin > WINDOW_LEAD;
    size_t from = is_cut ? character_start(place, place->begin - WINDOW_LEAD, place->begin) : 0;
    size_t to = character_start(place, from + WINDOW_BYTES, place->length);
    size_t end = place->end < to ? place->end : to;

    size_t gutter = print(out, FAINT, "%5" PRIu32 " |", place->line);
    size_t lead = print(out, FAINT, " %s", is_cut ? "..." : "");
    lead += print_bytes(out, PLAIN, place->text + from, place->begin - from);
    size_t marked = print_bytes(out, BOLD, place->text + place->begin, end - place->begin);
    print_bytes(out, PLAIN, place->text + end, to - end);
    print(out, FAINT, "%s\n", to < place->length ? "..." : "");

    char underline[4 * WINDOW_BYTES] = "^";
    for (size_t i = 1; i < marked && i + 1 < sizeof underline; i++)
        underline[i] = '~';
    print(out, FAINT, "%*s%*s", (int)gutter, "|", (int)lead, "");
    print(out, look, "%s\n", underline);
}

static void show_diagnostic(const screen *out, const kripke_diagnostic *said)
{
    static const struct {
        const char *name;
        style look;
    } SEVERITIES[] = {[KRIPKE_SEVERITY_ERROR] = {"error", RED},
                      [KRIPKE_SEVERITY_WARNING] = {"warning", YELLOW},
                      [KRIPKE_SEVERITY_NOTE] = {"note", CYAN}};
    const kripke_place *place = &said->place;
    if (place->file)
        print(out, BOLD, "%s:%" PRIu32 ":%" PRIu32 ": ", place->file, place->line, place->column);
    else
        print(out, BOLD, "kripke: ");
    print(out, SEVERITIES[said->severity].look, "%s: ", SEVERITIES[said->severity].name);
    print(out, PLAIN, "%s\n", said->message);
    if (place->file)
        show_source(out, place, SEVERITIES[said->severity].look);
    if (said->hint) {
        print(out, CYAN, "  hint: ");
        print(out, PLAIN, "%s\n", said->hint);
    }
}

void show_diagnostics(kripke_diagnostics diagnostics, size_t first, bool errors_only)
{
    fflush(stdout);
    screen out = screen_of(stderr);
    const kripke_diagnostic *owner = NULL; /* of the notes that follow */
    for (size_t i = first; i < diagnostics.count; i++) {
        const kripke_diagnostic *said = &diagnostics.items[i];
        owner = owner && said->severity == KRIPKE_SEVERITY_NOTE ? owner : said;
        if (errors_only && owner->severity != KRIPKE_SEVERITY_ERROR)
            continue;
        show_diagnostic(&out, said);
        bool has_note = i + 1 < diagnostics.count && said[1].severity == KRIPKE_SEVERITY_NOTE;
        if (owner->trace && !has_note) {
            print(&out, BOLD, "  This run leads there:\n");
            show_trace(&out, owner->trace);
        }
    }
}
