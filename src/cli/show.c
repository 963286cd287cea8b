#include "cli/show.h"

#include <inttypes.h>
#include <string.h>

#include "cli/statements.h"

enum {
    READABLE_VALUES = 8, /* of more inputs or clocks, a step shows only the news */
};

/* The process comes first. `earlier` has the inputs of the step before, or none. */
static void flow_inputs(flow *line, kripke_bindings inputs, kripke_bindings earlier)
{
    bool is_abridged = inputs.count > READABLE_VALUES && earlier.count == inputs.count;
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

/* Timed models */

static void flow_instant(flow *line, kripke_instant at, const char *preposition)
{
    flow_make_room(line, strlen(preposition) + strlen(" time ") + strlen(at.time));
    print(line->out, PLAIN, "%s time %s", preposition, at.time);
    line->separator = ":";
    for (size_t i = 0; i < at.clocks.count; i++)
        flow_binding(line, at.clocks.items[i]);
}

/* A line breaks between conjuncts or, in a chain that is too long, between its clocks. */
static void flow_zone(flow *line, const char *zone)
{
    static const char AND[] = " && ", EQUALS[] = " == ";
    for (const char *end = zone; *end;) {
        end = strstr(zone, AND);
        end = end ? end : strchr(zone, '\0');
        const char *link = memmem(zone, (size_t)(end - zone), EQUALS, strlen(EQUALS));
        bool is_cut = link && line->margin + (size_t)(end - zone) > line->out->width - strlen(AND);
        end = is_cut ? link : end;
        flow_make_room(line, (size_t)(end - zone) + strlen("&&"));
        line->column -= strlen("&&");
        print_bytes(line->out, FAINT, zone, (size_t)(end - zone));
        line->separator = is_cut ? " ==" : " &&";
        zone = *end ? end + strlen(AND) : end;
    }
}

static void flow_move(flow *line, const kripke_move *move)
{
    flow_make_room(line, strlen(move->process) + strlen(move->source) + strlen(move->target) +
                             strlen(":  -> "));
    print(line->out, CYAN, "%s: ", move->process);
    print(line->out, PLAIN, "%s -> %s", move->source, move->target);
    flow_selections(line, move->selections);
}

/* The channel stands after the sender. */
static void flow_action(flow *line, kripke_action action)
{
    for (size_t i = 0; i < action.move_count; i++) {
        flow_move(line, &action.moves[i]);
        if (action.channel)
            line->column += print(line->out, BOLD, " %s%c", action.channel, i ? '?' : '!');
    }
}

static void show_clocks(const screen *out, const kripke_step *step, bool with_times)
{
    kripke_instant shown = step->entered;
    if (with_times && shown.clocks.count) {
        flow line = begin_line(out, "clocks");
        shown.clocks = shown.clocks.count > READABLE_VALUES ? step->resets : shown.clocks;
        flow_instant(&line, shown, "at");
        if (shown.clocks.count < step->entered.clocks.count)
            flow_remark(&line, shown.clocks.count ? "the others run on" : "all run on");
        print(out, PLAIN, "\n");
    }
    if (step->zone) {
        flow line = begin_line(out, "zone");
        flow_zone(&line, step->zone);
        print(out, PLAIN, "\n");
    }
}

static void show_delay(const screen *out, const kripke_trace *trace, size_t state)
{
    const kripke_step *step = &trace->steps[state];
    if (!step->delay || strcmp(step->delay, "0") == 0)
        return;
    flow line = begin_line(out, "delay");
    line.column += print(out, BOLD, "%s", step->delay);
    line.separator = ",";

    /* The next state shows its clocks itself. */
    flow_instant(&line,
                 state + 1 < trace->step_count ? (kripke_instant){.time = step[1].entered.time}
                                               : trace->end,
                 "until");
    print(out, PLAIN, "\n");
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

static void show_state(const screen *out, const kripke_trace *trace, size_t state, size_t base,
                       bool with_times)
{
    if (state == trace->loop)
        print(out, YELLOW, "  the loop starts here\n");
    flow line = {.out = out, .margin = MARGIN};
    line.column = print(out, FAINT, "  state %-5zu ", base + state);
    if (state && has_statements(trace->steps[state - 1].action))
        flow_effects(&line, trace->steps[state].changes);
    else
        flow_changes(&line, trace->steps[state].changes);
    print(out, PLAIN, "\n");
    show_clocks(out, &trace->steps[state], with_times);
    show_claims(out, trace, state);
    if (trace->trigger_time && trace->trigger == state)
        print(out, CYAN,
              "%*s-- at time %s the left side holds; from then on, the right never does\n", MARGIN,
              "", trace->trigger_time);
}

static void show_step(const screen *out, const kripke_trace *trace, size_t state)
{
    if (has_statements(trace->steps[state].action)) {
        show_statement_step(out, "step", trace->steps[state].action, trace);
        return;
    }
    if (!trace->steps[state].inputs.count && !trace->steps[state].action.move_count)
        return;
    flow line = begin_line(out, "step");
    flow_action(&line, trace->steps[state].action);
    flow_inputs(&line, trace->steps[state].inputs,
                state ? trace->steps[state - 1].inputs : (kripke_bindings){0});
    print(out, PLAIN, "\n");
}

void show_continuation(const screen *out, const kripke_trace *trace, size_t base, bool with_times)
{
    for (size_t i = 0; i < trace->step_count; i++) {
        if (i)
            show_state(out, trace, i, base, with_times);
        if (with_times)
            show_delay(out, trace, i);
        show_step(out, trace, i);
    }
    if (trace->loop != KRIPKE_NO_LOOP)
        print(out, YELLOW, "  back to state %zu%s\n", base + trace->loop,
              trace->loop_is_partial ? ", in all that the property depends on" : "");
    if (with_times)
        show_ending(out, trace);
    if (trace->hint)
        show_paragraph(out, PLAIN, "hint: ", trace->hint);
}

void show_trace(const screen *out, const kripke_trace *trace)
{
    if (has_statements(trace->start))
        show_statement_step(out, "start", trace->start, trace);
    if (trace->step_count)
        show_state(out, trace, 0, 0, true);
    show_continuation(out, trace, 0, true);
}

static size_t show_matching(const screen *out, kripke_bindings values, const char *part)
{
    size_t shown = 0;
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

size_t show_values(const screen *out, const kripke_trace *trace, const char *part, bool with_times)
{
    size_t shown = show_matching(out, trace->steps[0].changes, part);
    if (with_times)
        shown += show_matching(out, trace->end.clocks, part);
    if (with_times && trace->end.time && !*part)
        print(out, PLAIN, "  at time %s\n", trace->end.time);
    if (trace->steps->zone && !*part) {
        flow line = {.out = out, .margin = 2, .column = print(out, PLAIN, "  in the zone ")};
        flow_zone(&line, trace->steps->zone);
        print(out, PLAIN, "\n");
    }
    return shown;
}

/* The moves say how the locations change. */
static void flow_effect(flow *line, const kripke_choice *choice)
{
    flow_action(line, choice->action);
    line->separator = ";";
    for (size_t i = 0; i < choice->changes.count; i++)
        if (choice->changes.items[i].signal->type != KRIPKE_LOCATION)
            flow_binding(line, choice->changes.items[i]);
}

void show_choice(const screen *out, uint64_t number, const kripke_choice *choice)
{
    flow line = {.out = out, .margin = CHOICE_MARGIN};
    line.column = print(out, BOLD, "%*" PRIu64 "  ", CHOICE_MARGIN - 2, number);
    flow_inputs(&line, choice->inputs, (kripke_bindings){0});
    line.separator = line.separator ? " ->" : NULL;
    if (has_statements(choice->action)) {
        show_statement_choice(out, choice);
    } else {
        if (choice->action.move_count)
            flow_effect(&line, choice);
        else
            flow_changes(&line, choice->changes);
        print(out, PLAIN, "\n");
    }
    if (choice->delays)
        print(out, FAINT, "%*sdelay %s\n", CHOICE_MARGIN, "", choice->delays);
    if (choice->zone) {
        line = (flow){.out = out, .margin = CHOICE_MARGIN};
        line.column = print(out, FAINT, "%*szone ", CHOICE_MARGIN, "");
        flow_zone(&line, choice->zone);
        print(out, PLAIN, "\n");
    }
    if (choice->fault)
        print(out, RED, "%*srun-time error: %s\n", CHOICE_MARGIN, "", choice->fault);
}
