/* Reports and traces as JSON. */
#include <jansson.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "check/write.h"

/* Jansson's setters take NULL for either side and fail, so one flag covers a whole document. */
typedef struct {
    bool failed;
} builder;

static void set(builder *builder, json_t *object, const char *key, json_t *value)
{
    builder->failed |= json_object_set_new(object, key, value) != 0;
}

static json_t *append(builder *builder, json_t *array, json_t *value)
{
    bool failed = json_array_append_new(array, value) != 0;
    builder->failed |= failed;
    return failed ? NULL : value;
}

/* JSON is UTF-8, and paths and sources need not be: such a text keeps only its ASCII. */
static json_t *text_value(const char *text)
{
    json_t *value = json_string(text);
    char *plain = value ? NULL : strdup(text);
    if (!plain)
        return value;
    for (char *at = plain; *at; at++)
        if ((unsigned char)*at > 127)
            *at = '?';
    value = json_string(plain);
    free(plain);
    return value;
}

/* Leaves the key out if there is no text. */
static void set_text(builder *builder, json_t *object, const char *key, const char *text)
{
    if (text)
        set(builder, object, key, text_value(text));
}

static void set_number(builder *builder, json_t *object, const char *key, size_t number)
{
    set(builder, object, key, json_integer((json_int_t)number));
}

static void set_place(builder *builder, json_t *object, kripke_place place)
{
    if (!place.file)
        return;
    set_text(builder, object, "file", place.file);
    set_number(builder, object, "line", place.line);
    set_number(builder, object, "column", place.column);
}

static void set_bindings(builder *builder, json_t *step, const char *key, kripke_bindings bindings,
                         kripke_role role)
{
    json_t *values = json_object();
    for (size_t i = 0; i < bindings.count; i++)
        if (bindings.items[i].signal->role == role)
            set_text(builder, values, bindings.items[i].signal->name, bindings.items[i].value);
    if (role == KRIPKE_STATE || json_object_size(values))
        set(builder, step, key, values);
    else
        json_decref(values);
}

static void set_instant(builder *builder, json_t *object, kripke_instant at)
{
    set_text(builder, object, "time", at.time);
    set_bindings(builder, object, "clocks", at.clocks, KRIPKE_CLOCK);
}

static json_t *moves_value(builder *builder, const kripke_move *moves, size_t count, bool are_taken)
{
    json_t *array = json_array();
    for (size_t i = 0; i < count; i++) {
        json_t *move = append(builder, array, json_object());
        set_text(builder, move, "process", moves[i].process);
        set_text(builder, move, "source", moves[i].source);
        set_text(builder, move, "target", moves[i].target);
        if (are_taken)
            set_number(builder, move, "edge", moves[i].edge);
        set_bindings(builder, move, "selections", moves[i].selections, KRIPKE_SELECTION);
        set_text(builder, move, "text", moves[i].text);
        set_place(builder, move, moves[i].place);
    }
    return array;
}

static json_t *set_action(builder *builder, json_t *step, kripke_action action)
{
    if (action.move_count)
        set(builder, step, "moves", moves_value(builder, action.moves, action.move_count, true));
    set_text(builder, step, "channel", action.channel);
    set_text(builder, step, "action", action.name);
    set_text(builder, step, "output", action.output);
    set_text(builder, step, "alarm", action.alarm);
    if (action.never_ends)
        set(builder, step, "never_ends", json_true());
    return step;
}

static json_t *step_value(builder *builder, const kripke_step *step)
{
    json_t *object = json_object();
    set_bindings(builder, object, "state", step->changes, KRIPKE_STATE);
    set_bindings(builder, object, "definitions", step->changes, KRIPKE_DEFINITION);
    for (size_t i = 0; i < step->inputs.count; i++)
        if (step->inputs.items[i].signal->role == KRIPKE_PROCESS)
            set_text(builder, object, "process", step->inputs.items[i].value);
    set_bindings(builder, object, "inputs", step->inputs, KRIPKE_INPUT);
    set_bindings(builder, object, "step_definitions", step->inputs, KRIPKE_STEP_DEFINITION);
    set_instant(builder, object, step->entered);
    set_text(builder, object, "zone", step->zone);
    set_text(builder, object, "delay", step->delay);
    return set_action(builder, object, step->action);
}

static json_t *claims_value(builder *builder, const kripke_trace *trace)
{
    json_t *claims = json_array();
    for (size_t i = 0; i < trace->claim_count; i++) {
        json_t *claim = append(builder, claims, json_object());
        set_text(builder, claim, "formula", trace->claims[i].formula);
        set(builder, claim, "value", json_boolean(trace->claims[i].value));
        set_number(builder, claim, "first", trace->claims[i].first);
        set_number(builder, claim, "last", trace->claims[i].last);
    }
    return claims;
}

static json_t *end_value(builder *builder, const kripke_trace *trace)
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
    set_text(builder, object, "kind", KINDS[trace->ending]);
    set_instant(builder, object, trace->end);
    set_text(builder, object, "explanation", trace->explanation);
    set_text(builder, object, "hint", trace->hint);
    set_place(builder, object, trace->end_place);
    if (trace->last_changes.count)
        set_bindings(builder, object, "state", trace->last_changes, KRIPKE_STATE);
    if (trace->waiting_count)
        set(builder, object, "waiting",
            moves_value(builder, trace->waiting, trace->waiting_count, false));
    return object;
}

static json_t *trigger_value(builder *builder, const kripke_trace *trace)
{
    json_t *object = json_object();
    set_number(builder, object, "state", trace->trigger);
    set_text(builder, object, "time", trace->trigger_time);
    return object;
}

static json_t *trace_value(builder *builder, const kripke_trace *trace)
{
    json_t *object = json_object(), *steps = json_array();
    set_text(builder, object, "format", TRACE_FORMAT);
    set_number(builder, object, "version", TRACE_VERSION);
    if (trace->start.move_count || trace->start.output)
        set(builder, object, "start", set_action(builder, json_object(), trace->start));
    for (size_t i = 0; i < trace->step_count; i++)
        append(builder, steps, step_value(builder, &trace->steps[i]));
    set(builder, object, "steps", steps);
    set(builder, object, "loop",
        trace->loop == KRIPKE_NO_LOOP ? json_null() : json_integer((json_int_t)trace->loop));
    if (trace->loop_is_partial)
        set(builder, object, "loop_is_partial", json_true());
    if (trace->claim_count)
        set(builder, object, "claims", claims_value(builder, trace));
    if (trace->trigger_time)
        set(builder, object, "trigger", trigger_value(builder, trace));
    if (trace->end.time || trace->explanation || trace->ending != KRIPKE_ENDS_OPEN)
        set(builder, object, "end", end_value(builder, trace));
    return object;
}

static json_t *diagnostic_value(builder *builder, const kripke_diagnostic *said)
{
    json_t *object = json_object();
    set_text(builder, object, "message", said->message);
    set_place(builder, object, said->place);
    set_text(builder, object, "hint", said->hint);
    if (said->trace)
        set(builder, object, "trace", trace_value(builder, said->trace));
    return object;
}

/* The diagnostics of one severity, each with the notes that follow it. */
static json_t *diagnostics_value(builder *builder, const kripke_report *report,
                                 kripke_severity severity)
{
    json_t *array = json_array(), *owner = NULL;
    for (size_t i = 0; i < report->diagnostics.count; i++) {
        kripke_diagnostic said = report->diagnostics.items[i];
        if (said.severity != KRIPKE_SEVERITY_NOTE) {
            owner = said.severity == severity
                        ? append(builder, array, diagnostic_value(builder, &said))
                        : NULL;
            if (owner && !said.place.file) {
                set_text(builder, owner, "file", report->path);
                set(builder, owner, "line", json_null());
                set(builder, owner, "column", json_null());
            }
        } else if (owner) {
            if (!json_object_get(owner, "notes"))
                set(builder, owner, "notes", json_array());
            append(builder, json_object_get(owner, "notes"), diagnostic_value(builder, &said));
        }
    }
    return array;
}

static void set_end(builder *builder, json_t *object, const char *key, const char *attained_key,
                    kripke_end end)
{
    set_text(builder, object, key, end.value);
    if (end.value)
        set(builder, object, attained_key, json_boolean(end.is_attained));
}

static json_t *intervals_value(builder *builder, const kripke_result *result)
{
    json_t *array = json_array();
    for (size_t i = 0; i < result->interval_count; i++) {
        json_t *object = append(builder, array, json_object());
        set_text(builder, object, "expression", result->intervals[i].expression);
        set_end(builder, object, "low", "low_attained", result->intervals[i].low);
        set_end(builder, object, "high", "high_attained", result->intervals[i].high);
    }
    return array;
}

static json_t *statistics_value(builder *builder, const kripke_report *report)
{
    json_t *object = json_object();
    for (size_t i = 0; i < report->statistic_count; i++)
        set_number(builder, object, report->statistics[i].name, report->statistics[i].value);
    return object;
}

static json_t *coverage_value(builder *builder, const kripke_coverage *coverage)
{
    json_t *object = json_object(), *unused = json_array();
    set_number(builder, object, "statements", coverage->statement_count);
    for (size_t i = 0; i < coverage->never_ran_count; i++) {
        json_t *statement = append(builder, unused, json_object());
        set_text(builder, statement, "text", coverage->never_ran[i].text);
        set_place(builder, statement, coverage->never_ran[i].place);
    }
    set(builder, object, "never_ran", unused);
    return object;
}

static json_t *result_value(builder *builder, const kripke_result *result)
{
    json_t *object = json_object();
    set_number(builder, object, "number", result->property.number);
    set_text(builder, object, "name", result->property.name);
    set_text(builder, object, "instance", result->property.instance);
    set_text(builder, object, "text", result->property.text);
    set_text(builder, object, "kind", result->property.kind);
    set_place(builder, object, result->property.place);
    set_text(builder, object, "verdict", kripke_verdict_name(result->verdict));
    set_text(builder, object, "value", result->value);
    if (result->intervals)
        set(builder, object, "intervals", intervals_value(builder, result));
    set_text(builder, object, "reason", result->reason);
    if (result->is_vacuous)
        set(builder, object, "vacuous", json_true());
    set_text(builder, object, "engine", result->engine);
    set(builder, object, "seconds", json_real(round(result->seconds * 1e6) / 1e6));
    if (result->trace)
        set(builder, object, "trace", trace_value(builder, result->trace));
    return object;
}

static bool write_document(const builder *builder, json_t *document, FILE *stream)
{
    bool written = !builder->failed &&
                   json_dumpf(document, stream, JSON_INDENT(1) | JSON_REAL_PRECISION(12)) == 0 &&
                   fputc('\n', stream) != EOF;
    json_decref(document);
    return written;
}

bool write_json_trace(const kripke_trace *trace, FILE *stream)
{
    builder made = {0};
    return write_document(&made, trace_value(&made, trace), stream);
}

bool kripke_write_report(const kripke_report *report, FILE *stream)
{
    builder made = {0};
    json_t *document = json_object(), *results = json_array();
    set_text(&made, document, "model", report->path);
    set_text(&made, document, "states", report->states);
    if (report->statistic_count)
        set(&made, document, "statistics", statistics_value(&made, report));
    if (report->coverage)
        set(&made, document, "coverage", coverage_value(&made, report->coverage));
    set(&made, document, "errors", diagnostics_value(&made, report, KRIPKE_SEVERITY_ERROR));
    set(&made, document, "warnings", diagnostics_value(&made, report, KRIPKE_SEVERITY_WARNING));
    for (size_t i = 0; i < report->result_count; i++)
        append(&made, results, result_value(&made, &report->results[i]));
    set(&made, document, "properties", results);
    return write_document(&made, document, stream);
}
