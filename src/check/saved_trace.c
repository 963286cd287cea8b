#include "check/saved_trace.h"

#include <string.h>

#include "check/write/write.h"
#include "lang/spelling.h"

typedef struct {
    arena *scratch;
    diagnostics *messages;
    const char *path;
} finder;

static void release_document(void *holder)
{
    json_decref(*(json_t **)holder);
}

static json_t *parse(finder *finder, const source *text)
{
    json_t **document = arena_new(finder->scratch, json_t *);
    arena_defer(finder->scratch, release_document, document);
    json_error_t error;
    *document = json_loadb(text->text, text->length, JSON_REJECT_DUPLICATES, &error);
    if (*document)
        return *document;
    /* Jansson leaves the text empty for most of its failures to allocate. */
    if (!*error.text || json_error_code(&error) == json_error_out_of_memory)
        budget_stop(arena_budget(finder->scratch), STOP_MEMORY);
    span place = {text, (uint32_t)error.position, (uint32_t)error.position};
    while (place.begin && (text->text[--place.begin] & 0xC0) == 0x80) {
    }
    refuse_if_pasted(finder->messages, place);
    refuse(finder->messages, place, "this is not valid JSON: %s", error.text);
}

bool saved_has_text(const json_t *object, const char *key, const char *text)
{
    const char *value = json_string_value(json_object_get(object, key));
    return value && strcmp(value, text) == 0;
}

static bool is_property(const finder *finder, const json_t *entry, const char *property)
{
    const json_t *number = json_object_get(entry, "number");
    return saved_has_text(entry, "name", property) ||
           (number && strcmp(property, arena_format(finder->scratch, "%" JSON_INTEGER_FORMAT,
                                                    json_integer_value(number))) == 0);
}

static json_t *find_in_report(const finder *finder, const json_t *report, const char *property)
{
    static const char *const LISTS[] = {"properties", "errors", "warnings"};
    for (size_t i = 0; i < sizeof LISTS / sizeof *LISTS; i++) {
        const json_t *list = json_object_get(report, LISTS[i]);
        for (size_t j = 0; j < json_array_size(list); j++) {
            const json_t *entry = json_array_get(list, j);
            json_t *found = json_object_get(entry, "trace");
            if (found && (!property || is_property(finder, entry, property)))
                return found;
        }
    }
    refuse(finder->messages, (span){0}, "the report `%s` has no trace%s%s", finder->path,
           property ? " for property " : "", property ? property : "");
}

static json_t *find_trace(const finder *finder, json_t *document, const char *property)
{
    json_t *found = json_object_get(document, "properties")
                        ? find_in_report(finder, document, property)
                        : document;
    json_int_t version = json_integer_value(json_object_get(found, "version"));
    if (saved_has_text(found, "format", TRACE_FORMAT) && version > TRACE_VERSION)
        refuse(finder->messages, (span){0},
               "`%s` has trace format %" JSON_INTEGER_FORMAT ", which needs a later Kripke",
               finder->path, version);
    if (!saved_has_text(found, "format", TRACE_FORMAT) || version < 1 ||
        !json_is_array(json_object_get(found, "steps")))
        refuse(finder->messages, (span){0}, "`%s` is neither a trace nor a report of Kripke's",
               finder->path);
    return found;
}

saved_trace open_saved_trace(arena *arena, const source *text, const char *property,
                             diagnostics *messages)
{
    finder made = {arena, messages, text->path};
    return (saved_trace){find_trace(&made, parse(&made, text), property), text->path, messages};
}

void refuse_misfit(diagnostics *messages, span place, const char *path, size_t state,
                   const char *format, va_list arguments)
{
    const char *cause = arena_vformat(messages->arena, format, arguments);
    refuse(messages, place, "`%s` does not fit the model at state %zu: %s", path, state, cause);
}

size_t saved_loop(const json_t *saved, size_t length, const char *path, diagnostics *messages)
{
    const json_t *loop = json_object_get(saved, "loop");
    if (!loop || json_is_null(loop))
        return KRIPKE_NO_LOOP;
    if (!json_is_integer(loop) || (size_t)json_integer_value(loop) >= length)
        refuse(messages, (span){0}, "the loop of `%s` is not the number of a state", path);
    return (size_t)json_integer_value(loop);
}

void warn_of_saved_fault(diagnostics *messages)
{
    diagnose(messages, SEVERITY_WARNING, (span){0},
             "the trace ends in a run-time error, so the replay stops just before it");
}
