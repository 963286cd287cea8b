/* Reports as JSON. */
#include <math.h>

#include "check/write/scribe.h"

static void set_end(scribe *by, json_t *object, const char *key, const char *attained_key,
                    kripke_end end)
{
    scribe_set_text(by, object, key, end.value);
    if (end.value)
        scribe_set(by, object, attained_key, json_boolean(end.is_attained));
}

static json_t *intervals_value(scribe *by, const kripke_result *result)
{
    json_t *array = json_array();
    for (size_t i = 0; i < result->interval_count; i++) {
        json_t *object = scribe_append(by, array, json_object());
        scribe_set_text(by, object, "expression", result->intervals[i].expression);
        set_end(by, object, "low", "low_attained", result->intervals[i].low);
        set_end(by, object, "high", "high_attained", result->intervals[i].high);
    }
    return array;
}

static json_t *statistics_value(scribe *by, const kripke_report *report)
{
    json_t *object = json_object();
    for (size_t i = 0; i < report->statistic_count; i++)
        scribe_set_number(by, object, report->statistics[i].name, report->statistics[i].value);
    return object;
}

static json_t *statements_value(scribe *by, const kripke_statement *statements, size_t count)
{
    json_t *array = json_array();
    for (size_t i = 0; i < count; i++) {
        json_t *object = scribe_append(by, array, json_object());
        scribe_set_text(by, object, "text", statements[i].text);
        scribe_set_stretch(by, object, statements[i].place);
        scribe_set_text(by, object, "template", statements[i].template_name);
        if (statements[i].template_name)
            scribe_set_number(by, object, "index", statements[i].index);
    }
    return array;
}

static json_t *coverage_value(scribe *by, const kripke_coverage *coverage)
{
    json_t *object = json_object();
    scribe_set_number(by, object, "statements", coverage->statement_count);
    scribe_set(by, object, "never_ran",
               statements_value(by, coverage->never_ran, coverage->never_ran_count));
    if (coverage->never_reached_count)
        scribe_set(by, object, "never_reached",
                   statements_value(by, coverage->never_reached, coverage->never_reached_count));
    return object;
}

static json_t *vacuity_value(scribe *by, const kripke_report *report)
{
    json_t *array = json_array();
    for (size_t i = 0; i < report->idle_part_count; i++) {
        json_t *object = scribe_append(by, array, json_object());
        scribe_set_number(by, object, "property", report->idle_parts[i].property);
        scribe_set_text(by, object, "text", report->idle_parts[i].text);
        scribe_set_stretch(by, object, report->idle_parts[i].place);
    }
    return array;
}

static json_t *states_value(scribe *by, kripke_state_list states)
{
    json_t *array = json_array();
    for (size_t i = 0; i < states.count; i++)
        scribe_append(by, array, json_integer((json_int_t)states.items[i]));
    return array;
}

static json_t *explanation_value(scribe *by, const kripke_explanation *told)
{
    json_t *object = json_object(), *states = json_array(), *subformulas = json_array();
    for (size_t i = 0; i < told->state_count; i++) {
        json_t *state = scribe_append(by, states, json_object());
        scribe_set_text(by, state, "name", told->states[i].name);
        scribe_set_text(by, state, "description", told->states[i].description);
        scribe_set(by, state, "initial", json_boolean(told->states[i].is_initial));
    }
    scribe_set(by, object, "states", states);
    for (size_t i = 0; i < told->subformula_count; i++) {
        const kripke_subformula *part = &told->subformulas[i];
        json_t *row = scribe_append(by, subformulas, json_object());
        scribe_set_text(by, row, "text", part->text);
        scribe_set(by, row, "states", states_value(by, part->states));
        if (part->is_about_paths)
            scribe_set(by, row, "on_some_path", states_value(by, part->possible));
    }
    scribe_set(by, object, "subformulas", subformulas);
    if (told->counterexample.count)
        scribe_set(by, object, "counterexample", states_value(by, told->counterexample));
    if (told->loop != KRIPKE_NO_LOOP)
        scribe_set_number(by, object, "loop", told->loop);
    return object;
}

static json_t *abstraction_value(scribe *by, const kripke_abstract_account *told)
{
    json_t *object = json_object(), *splits = json_array();
    scribe_set_text(by, object, "states", told->states);
    for (size_t i = 0; i < told->split_count; i++)
        scribe_append(by, splits, scribe_text(told->splits[i]));
    scribe_set(by, object, "splits", splits);
    if (!told->run_length)
        return object;
    json_t *spurious = json_object(), *run = json_array();
    for (size_t i = 0; i < told->run_length; i++) {
        json_t *step = scribe_append(by, run, json_object());
        scribe_set_text(by, step, "state", told->run[i].state);
        scribe_set_text(by, step, "step", told->run[i].step);
    }
    scribe_set(by, spurious, "run", run);
    if (told->loop != KRIPKE_NO_LOOP)
        scribe_set_number(by, spurious, "loop", told->loop);
    scribe_set_number(by, spurious, "breaks_at", told->breaks_at);
    scribe_set_number(by, spurious, "rounds", told->rounds);
    scribe_set(by, object, "spurious", spurious);
    return object;
}

static json_t *expected_value(scribe *by, const kripke_result *result)
{
    json_t *object = json_object();
    scribe_set_text(by, object, "verdict", kripke_verdict_name(result->expected->verdict));
    scribe_set_text(by, object, "value", result->expected->value);
    scribe_set(by, object, "met", json_boolean(kripke_outcome_of(result) == KRIPKE_PASSED));
    scribe_set_place(by, object, result->expected->place);
    return object;
}

static json_t *result_value(scribe *by, const kripke_result *result)
{
    json_t *object = scribe_property(by, &result->property);
    scribe_set_text(by, object, "verdict", kripke_verdict_name(result->verdict));
    scribe_set_text(by, object, "value", result->value);
    if (result->expected)
        scribe_set(by, object, "expected", expected_value(by, result));
    if (result->intervals)
        scribe_set(by, object, "intervals", intervals_value(by, result));
    scribe_set_text(by, object, "reason", result->reason);
    scribe_set_text(by, object, "note", result->note);
    scribe_set_text(by, object, "assumption", result->assumption ? result->assumption->text : NULL);
    if (result->is_vacuous)
        scribe_set(by, object, "vacuous", json_true());
    scribe_set_text(by, object, "engine", result->engine);
    scribe_set(by, object, "seconds", json_real(round(result->seconds * 1e6) / 1e6));
    if (result->abstraction)
        scribe_set(by, object, "abstraction", abstraction_value(by, result->abstraction));
    if (result->explanation)
        scribe_set(by, object, "explanation", explanation_value(by, result->explanation));
    return object;
}

static json_t *diagnostic_value(scribe *by, const kripke_diagnostic *said)
{
    json_t *object = json_object();
    scribe_set_text(by, object, "message", said->message);
    scribe_set_stretch(by, object, said->place);
    scribe_set_text(by, object, "hint", said->hint);
    return object;
}

/* A member of one of the report's lists. */
static void write_entry(scribe *by, size_t number, json_t *object, const kripke_trace *trace)
{
    scribe_open(by, number ? ",\n  " : "\n  ", object);
    if (trace) {
        fputs(", \"trace\": ", by->stream);
        scribe_trace(by, trace);
    }
    fputc('}', by->stream);
}

/* Those of one severity, each with the notes that follow it. */
static void write_diagnostics(scribe *by, const char *key, const kripke_report *report,
                              kripke_severity severity)
{
    const kripke_diagnostic *all = report->diagnostics.items;
    fprintf(by->stream, ",\n \"%s\": [", key);
    for (size_t i = 0, written = 0; i < report->diagnostics.count; i++) {
        if (all[i].severity != severity)
            continue;
        json_t *object = diagnostic_value(by, &all[i]);
        if (!all[i].place.file) {
            scribe_set_text(by, object, "file", report->path);
            scribe_set(by, object, "line", json_null());
            scribe_set(by, object, "column", json_null());
        }
        for (size_t j = i + 1;
             j < report->diagnostics.count && all[j].severity == KRIPKE_SEVERITY_NOTE; j++) {
            if (j == i + 1)
                scribe_set(by, object, "notes", json_array());
            scribe_append(by, json_object_get(object, "notes"), diagnostic_value(by, &all[j]));
        }
        write_entry(by, written++, object, all[i].trace);
    }
    fputc(']', by->stream);
}

void scribe_diagnostics(scribe *by, const kripke_report *report)
{
    write_diagnostics(by, "errors", report, KRIPKE_SEVERITY_ERROR);
    write_diagnostics(by, "warnings", report, KRIPKE_SEVERITY_WARNING);
}

bool kripke_write_report(const kripke_report *report, FILE *stream)
{
    scribe *by = &(scribe){.stream = stream};
    json_t *document = json_object();
    scribe_set_text(by, document, "model", report->path);
    scribe_set_text(by, document, "states", report->states);
    if (report->statistic_count)
        scribe_set(by, document, "statistics", statistics_value(by, report));
    if (report->coverage)
        scribe_set(by, document, "coverage", coverage_value(by, report->coverage));
    if (report->idle_part_count)
        scribe_set(by, document, "vacuity", vacuity_value(by, report));
    scribe_open(by, "", document);
    scribe_diagnostics(by, report);
    fputs(",\n \"properties\": [", stream);
    for (size_t i = 0; i < report->result_count; i++)
        write_entry(by, i, result_value(by, &report->results[i]), report->results[i].trace);
    fputs("]}", stream);
    return scribe_finish(by);
}
