/* Comparisons and reductions as JSON. */
#include <math.h>

#include "check/write/scribe.h"

static json_t *texts_value(scribe *by, kripke_texts texts)
{
    json_t *array = json_array();
    for (size_t i = 0; i < texts.count; i++)
        scribe_append(by, array, scribe_text(texts.items[i]));
    return array;
}

static json_t *set_size(scribe *by, json_t *object, kripke_size size)
{
    scribe_set_number(by, object, "states", size.states);
    scribe_set_number(by, object, "transitions", size.transitions);
    return object;
}

static json_t *side_value(scribe *by, const char *path, kripke_size size)
{
    json_t *object = json_object();
    scribe_set_text(by, object, "model", path);
    return set_size(by, object, size);
}

static void write_pairings(scribe *by, const kripke_comparison *of)
{
    for (size_t i = 0; i < of->pairing_count; i++) {
        json_t *object = json_object();
        scribe_set(by, object, "left", texts_value(by, of->pairings[i].left));
        scribe_set(by, object, "right", texts_value(by, of->pairings[i].right));
        if (of->pairings[i].is_reversed)
            scribe_set(by, object, "reversed", json_true());
        scribe_open(by, i ? ",\n  " : ",\n \"pairs\": [\n  ", object);
        fputs(i + 1 < of->pairing_count ? "}" : "}]", by->stream);
    }
}

static void set_remarks(scribe *by, json_t *object, const char *preserves, kripke_texts notes,
                        double seconds)
{
    scribe_set_text(by, object, "preserves", preserves);
    scribe_set(by, object, "notes", texts_value(by, notes));
    scribe_set(by, object, "seconds", json_real(round(seconds * 1e6) / 1e6));
}

static bool finish(scribe *by, const char *path, kripke_diagnostics said)
{
    scribe_diagnostics(by, &(kripke_report){.path = path, .diagnostics = said});
    fputc('}', by->stream);
    return scribe_finish(by);
}

bool kripke_write_comparison(const kripke_comparison *comparison, FILE *stream)
{
    const kripke_comparison *of = comparison;
    scribe *by = &(scribe){.stream = stream};
    json_t *made = json_object();
    scribe_set_text(by, made, "relation", kripke_relation_name(of->relation));
    scribe_set(by, made, "left", side_value(by, of->left_path, of->left_size));
    scribe_set(by, made, "right", side_value(by, of->right_path, of->right_size));
    scribe_set(by, made, "related", of->is_decided ? json_boolean(of->is_related) : json_null());
    if (of->formula) {
        scribe_set_text(by, made, "formula", of->formula);
        scribe_set_text(by, made, "holds_in", of->holds_on_left ? "left" : "right");
    }
    scribe_set_text(by, made, "reason", of->reason);
    set_remarks(by, made, of->preserves, of->notes, of->seconds);
    scribe_open(by, "", made);
    write_pairings(by, of);
    return finish(by, of->left_path, of->diagnostics);
}

bool kripke_write_reduction(const kripke_reduction *reduction, FILE *stream)
{
    const kripke_reduction *of = reduction;
    scribe *by = &(scribe){.stream = stream};
    json_t *made = json_object();
    scribe_set_text(by, made, "model", of->path);
    scribe_set_text(by, made, "relation", kripke_relation_name(of->relation));
    if (of->quotient) {
        set_size(by, made, of->size);
        scribe_set(by, made, "original", set_size(by, json_object(), of->original_size));
    }
    set_remarks(by, made, of->preserves, of->notes, of->seconds);
    scribe_open(by, "", made);
    return finish(by, of->path, of->diagnostics);
}
