/* Traces in the Informal Trace Format, which Apalache's ADR-015 defines. */
#include <stdlib.h>
#include <string.h>
#include <strings.h>

#include "check/write/scribe.h"
#include "check/write/write.h"

static const char DIGITS[] = "0123456789";

/* Of a step, so the last state of a finite run has no value for it. */
static bool is_optional(const kripke_signal *signal)
{
    return signal->role == KRIPKE_INPUT || signal->role == KRIPKE_PROCESS ||
           signal->role == KRIPKE_STEP_DEFINITION;
}

static json_t *marked(const char *mark, json_t *value)
{
    return json_pack("{so}", mark, value);
}

static json_t *big_integer(bool is_negative, const char *digits)
{
    int length = (int)strspn(digits, DIGITS);
    return marked("#bigint", json_sprintf("%s%.*s", is_negative ? "-" : "", length, digits));
}

static json_t *plain_value(kripke_type type, const char *text)
{
    bool is_negative = *text == '-';
    const char *separator = type == KRIPKE_WORD ? strchr(text, '_') : NULL;
    const char *digits = separator ? separator + 1 : text + is_negative;
    const char *rest = digits + strspn(digits, DIGITS);
    if ((type == KRIPKE_SYMBOL || type == KRIPKE_LOCATION) && strcmp(text, KRIPKE_NO_VALUE) != 0)
        return scribe_text(text);
    if (type == KRIPKE_BOOLEAN && (strcasecmp(text, "true") == 0 || strcasecmp(text, "false") == 0))
        return json_boolean(strcasecmp(text, "true") == 0);
    if ((type == KRIPKE_INTEGER || type == KRIPKE_WORD) && rest > digits && !*rest)
        return big_integer(is_negative, digits);
    if (type == KRIPKE_RATIONAL && rest > digits)
        return json_pack("{soso}", "numerator", big_integer(is_negative, digits), "denominator",
                         big_integer(false, *rest == '/' ? rest + 1 : "1"));
    return marked("#unserializable", scribe_text(text));
}

/* `text` is NULL where the trace has no value. */
static json_t *value_of(const kripke_signal *signal, const char *text)
{
    if (!is_optional(signal))
        return plain_value(signal->type, text ? text : KRIPKE_NO_VALUE);
    return json_pack("{ssso}", "tag", text ? "Some" : "None", "value",
                     text ? plain_value(signal->type, text) : marked("#tup", json_array()));
}

static json_t *type_of(const kripke_signal *signal)
{
    static const char *const TYPES[] = {
        [KRIPKE_BOOLEAN] = "Bool", [KRIPKE_INTEGER] = "Int",
        [KRIPKE_WORD] = "Int",     [KRIPKE_SYMBOL] = "Str",
        [KRIPKE_LOCATION] = "Str", [KRIPKE_RATIONAL] = "{ numerator: Int, denominator: Int }"};
    return is_optional(signal) ? json_sprintf("None(UNIT) | Some(%s)", TYPES[signal->type])
                               : json_string(TYPES[signal->type]);
}

/* Copies those of the keys that `ours` has, and frees it. Some readers of the format take only
 * strings here, so anything else is given as its JSON text. */
static void add_remarks(scribe *by, json_t *meta, json_t *ours, const char *const *keys)
{
    for (; *keys; keys++) {
        json_t *value = json_object_get(ours, *keys);
        if (json_is_string(value)) {
            scribe_set(by, meta, *keys, json_incref(value));
        } else if (value) {
            size_t length = json_dumpb(value, NULL, 0, JSON_ENCODE_ANY);
            char *text = malloc(length + 1);
            bool is_made = text && length && json_dumpb(value, text, length, JSON_ENCODE_ANY);
            scribe_set(by, meta, *keys, is_made ? json_stringn(text, length) : NULL);
            free(text);
        }
    }
    json_decref(ours);
}

static json_t *heading_value(scribe *by, const kripke_trace *trace)
{
    static const char *const KEYS[] = {"loop_is_partial", "trigger", "start", "end", NULL};
    json_t *object = json_object(), *meta = json_object(), *types = json_object();
    json_t *names = json_array();
    for (size_t i = 0; i < trace->signal_count; i++) {
        const kripke_signal *signal = &trace->signals[i];
        if (signal->role == KRIPKE_SELECTION || json_object_get(types, signal->name))
            continue;
        scribe_append(by, names, scribe_text(signal->name));
        scribe_set(by, types, signal->name, type_of(signal));
    }
    scribe_set_text(by, meta, "format", "ITF");
    scribe_set(by, meta, "description", json_sprintf("Created by Kripke %s", kripke_version()));
    scribe_set(by, meta, "varTypes", types);
    add_remarks(by, meta, scribe_trace_heading(by, trace), KEYS);
    scribe_set(by, object, "#meta", meta);
    scribe_set(by, object, "vars", names);
    if (trace->loop != KRIPKE_NO_LOOP)
        scribe_set_number(by, object, "loop", trace->loop);
    return object;
}

static void set_values(scribe *by, json_t *state, kripke_bindings bindings)
{
    for (size_t i = 0; i < bindings.count; i++) {
        const kripke_binding *each = &bindings.items[i];
        scribe_set(by, state, each->signal->name, value_of(each->signal, each->value));
    }
}

/* Makes `state`, which is the one before, into that of this index. */
static void advance(scribe *by, json_t *state, const kripke_trace *trace, size_t index)
{
    static const char *const KEYS[] = {"time",   "zone",   "delay", "moves",      "channel",
                                       "action", "output", "alarm", "never_ends", NULL};
    const kripke_step *step = &trace->steps[index];
    json_t *meta = json_object();
    scribe_set_number(by, meta, "index", index);
    add_remarks(by, meta, scribe_step(by, step), KEYS);
    scribe_set(by, state, "#meta", meta);
    for (size_t i = 0; i < trace->signal_count; i++) {
        const kripke_signal *signal = &trace->signals[i];
        if (signal->role != KRIPKE_SELECTION && (index == 0 || is_optional(signal)))
            scribe_set(by, state, signal->name, value_of(signal, NULL));
    }
    set_values(by, state, step->changes);
    set_values(by, state, step->inputs);
    set_values(by, state, step->entered.clocks);
}

bool write_itf_trace(const kripke_trace *trace, FILE *stream)
{
    scribe *by = &(scribe){.stream = stream};
    scribe_open(by, "", heading_value(by, trace));
    fputs(",\n \"states\": [", stream);
    json_t *state = json_object();
    for (size_t i = 0; i < trace->step_count && !by->failed; i++) {
        advance(by, state, trace, i);
        scribe_open(by, i ? ",\n  " : "\n  ", json_incref(state));
        fputc('}', stream);
    }
    json_decref(state);
    fputs("]}", stream);
    return scribe_finish(by);
}
