/* Traces as JSON, with one step to a line. */
#include "check/write/scribe.h"
#include "check/write/write.h"

void scribe_set_bindings(scribe *by, json_t *step, const char *key, kripke_bindings bindings,
                         kripke_role role)
{
    json_t *values = json_object();
    for (size_t i = 0; i < bindings.count; i++)
        if (bindings.items[i].signal->role == role)
            scribe_set_text(by, values, bindings.items[i].signal->name, bindings.items[i].value);
    if (role == KRIPKE_STATE || json_object_size(values))
        scribe_set(by, step, key, values);
    else
        json_decref(values);
}

static void set_instant(scribe *by, json_t *object, kripke_instant at)
{
    scribe_set_text(by, object, "time", at.time);
    scribe_set_bindings(by, object, "clocks", at.clocks, KRIPKE_CLOCK);
}

json_t *scribe_move(scribe *by, const kripke_move *move, bool with_edge)
{
    json_t *object = json_object();
    scribe_set_text(by, object, "process", move->process);
    scribe_set_text(by, object, "source", move->source);
    scribe_set_text(by, object, "target", move->target);
    if (with_edge)
        scribe_set_number(by, object, "edge", move->edge);
    scribe_set_bindings(by, object, "selections", move->selections, KRIPKE_SELECTION);
    scribe_set_text(by, object, "text", move->text);
    scribe_set_place(by, object, move->place);
    return object;
}

static json_t *moves_value(scribe *by, const kripke_move *moves, size_t count, bool are_taken)
{
    json_t *array = json_array();
    for (size_t i = 0; i < count; i++)
        scribe_append(by, array, scribe_move(by, &moves[i], are_taken));
    return array;
}

static json_t *set_action(scribe *by, json_t *step, kripke_action action)
{
    if (action.move_count)
        scribe_set(by, step, "moves", moves_value(by, action.moves, action.move_count, true));
    scribe_set_text(by, step, "channel", action.channel);
    scribe_set_text(by, step, "action", action.name);
    scribe_set_text(by, step, "output", action.output);
    scribe_set_text(by, step, "alarm", action.alarm);
    if (action.never_ends)
        scribe_set(by, step, "never_ends", json_true());
    return step;
}

json_t *scribe_step(scribe *by, const kripke_step *step)
{
    json_t *object = json_object();
    scribe_set_bindings(by, object, "state", step->changes, KRIPKE_STATE);
    scribe_set_bindings(by, object, "definitions", step->changes, KRIPKE_DEFINITION);
    for (size_t i = 0; i < step->inputs.count; i++)
        if (step->inputs.items[i].signal->role == KRIPKE_PROCESS)
            scribe_set_text(by, object, "process", step->inputs.items[i].value);
    scribe_set_bindings(by, object, "inputs", step->inputs, KRIPKE_INPUT);
    scribe_set_bindings(by, object, "step_definitions", step->inputs, KRIPKE_STEP_DEFINITION);
    set_instant(by, object, step->entered);
    scribe_set_text(by, object, "zone", step->zone);
    scribe_set_text(by, object, "delay", step->delay);
    return set_action(by, object, step->action);
}

static json_t *claims_value(scribe *by, const kripke_trace *trace)
{
    json_t *claims = json_array();
    for (size_t i = 0; i < trace->claim_count; i++) {
        json_t *claim = scribe_append(by, claims, json_object());
        scribe_set_text(by, claim, "formula", trace->claims[i].formula);
        scribe_set(by, claim, "value", json_boolean(trace->claims[i].value));
        scribe_set_number(by, claim, "first", trace->claims[i].first);
        scribe_set_number(by, claim, "last", trace->claims[i].last);
    }
    return claims;
}

static json_t *culprits_value(scribe *by, kripke_culprits all)
{
    json_t *culprits = json_array();
    for (const kripke_culprit *each = all.items; each < all.items + all.count; each++) {
        json_t *culprit = scribe_append(by, culprits, json_object()), *signals = json_array();
        scribe_set_text(by, culprit, "condition", each->condition);
        scribe_set(by, culprit, "value", json_boolean(each->value));
        scribe_set_number(by, culprit, "first", each->first);
        scribe_set_number(by, culprit, "last", each->last);
        for (size_t i = 0; i < each->signal_count; i++)
            scribe_append(by, signals, scribe_text(each->signals[i]));
        scribe_set(by, culprit, "signals", signals);
    }
    return culprits;
}

static json_t *end_value(scribe *by, const kripke_trace *trace)
{
    static const char *const KINDS[] = {[KRIPKE_ENDS_OPEN] = "open",
                                        [KRIPKE_ENDS_IN_DEADLOCK] = "deadlock",
                                        [KRIPKE_ENDS_IN_ERROR] = "error",
                                        [KRIPKE_ENDS_IDLE] = "idle",
                                        [KRIPKE_ENDS_STUCK] = "stuck",
                                        [KRIPKE_ENDS_IN_LOOP] = "loop",
                                        [KRIPKE_ENDS_IN_DIVERGENT_LOOP] = "divergent-loop",
                                        [KRIPKE_ENDS_IN_ZENO_LOOP] = "zeno-loop"};
    json_t *object = json_object();
    scribe_set_text(by, object, "kind", KINDS[trace->ending]);
    set_instant(by, object, trace->end);
    scribe_set_text(by, object, "explanation", trace->explanation);
    scribe_set_text(by, object, "hint", trace->hint);
    scribe_set_place(by, object, trace->end_place);
    if (trace->last_changes.count)
        scribe_set_bindings(by, object, "state", trace->last_changes, KRIPKE_STATE);
    if (trace->waiting_count)
        scribe_set(by, object, "waiting",
                   moves_value(by, trace->waiting, trace->waiting_count, false));
    return object;
}

static json_t *trigger_value(scribe *by, const kripke_trace *trace)
{
    json_t *object = json_object();
    scribe_set_number(by, object, "state", trace->trigger);
    scribe_set_text(by, object, "time", trace->trigger_time);
    return object;
}

json_t *scribe_trace_heading(scribe *by, const kripke_trace *trace)
{
    json_t *object = json_object();
    scribe_set_text(by, object, "format", TRACE_FORMAT);
    scribe_set_number(by, object, "version", TRACE_VERSION);
    scribe_set(by, object, "loop",
               trace->loop == KRIPKE_NO_LOOP ? json_null() : json_integer((json_int_t)trace->loop));
    if (trace->loop_is_partial)
        scribe_set(by, object, "loop_is_partial", json_true());
    if (trace->claim_count)
        scribe_set(by, object, "claims", claims_value(by, trace));
    if (trace->culprits.count)
        scribe_set(by, object, "culprits", culprits_value(by, trace->culprits));
    if (trace->trigger_time)
        scribe_set(by, object, "trigger", trigger_value(by, trace));
    if (trace->end.time || trace->explanation || trace->ending != KRIPKE_ENDS_OPEN)
        scribe_set(by, object, "end", end_value(by, trace));
    if (trace->start.move_count || trace->start.output)
        scribe_set(by, object, "start", set_action(by, json_object(), trace->start));
    return object;
}

void scribe_trace(scribe *by, const kripke_trace *trace)
{
    scribe_open(by, "", scribe_trace_heading(by, trace));
    fputs(", \"steps\": [", by->stream);
    for (size_t i = 0; i < trace->step_count && !by->failed; i++) {
        scribe_open(by, i ? ",\n   " : "\n   ", scribe_step(by, &trace->steps[i]));
        fputc('}', by->stream);
    }
    fputs("]}", by->stream);
}

bool write_json_trace(const kripke_trace *trace, FILE *stream)
{
    scribe by = {.stream = stream};
    scribe_trace(&by, trace);
    return scribe_finish(&by);
}
