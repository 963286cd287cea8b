#include "check/expect.h"

#include <string.h>

#include "base/names.h"

static const char MARK[] = "kripke-expect:";
static const char BLANKS[] = " \t";

typedef struct {
    const kripke_expectation *expected;
    span place;
} statement;

/* Properties may share a name, and an expectation is then for all of them. */
typedef struct {
    docket *checked;
    diagnostics *messages;
    name_table keys;       /* the numbers and names of the properties */
    statement *statements; /* by key */
} reader;

static void add_key(reader *by, const char *key)
{
    if (key)
        name_intern(&by->keys, key, strlen(key));
}

/* The model's own come first, so the key of number n is n - 1. Those that options add have only a
 * name, which is known even when the option is not given. */
static void list_keys(reader *by)
{
    kripke_model *model = by->checked->model;
    vec_each (own, &model->properties)
        add_key(by, arena_format(by->keys.arena, "%zu", own->number));
    vec_each (own, &model->properties)
        add_key(by, own->name);
    const form *of = model->language->form;
    stated_property added[MOST_ADDED_PROPERTIES];
    kripke_check_options all = {.non_progress = true, .stuck = true};
    for (size_t i = of->add_properties ? of->add_properties(model, &all, added) : 0; i-- > 0;)
        add_key(by, added[i].shown.name);
    by->statements = arena_array(by->keys.arena, statement, by->keys.by_id.count);
}

static span trimmed(span part)
{
    const char *text = part.source->text;
    while (part.begin < part.end && strchr(BLANKS, text[part.begin]))
        part.begin++;
    while (part.begin < part.end && strchr(BLANKS, text[part.end - 1]))
        part.end--;
    return part;
}

static const char *text_of(reader *by, span part)
{
    return arena_string(by->checked->arena, part.source->text + part.begin, part.end - part.begin);
}

/* Where the line or the comment ends, or a remark begins. */
static bool is_end(const char *text)
{
    static const char *const ENDS[] = {"\n", "\r", "*/", "--", "//", "</", "]]>"};
    for (size_t i = 0; i < sizeof ENDS / sizeof *ENDS; i++)
        if (strncmp(text, ENDS[i], strlen(ENDS[i])) == 0)
            return true;
    return !*text;
}

/* Takes the verdict or the value off the end of `words`. False if they have neither. */
static bool split_verdict(reader *by, span *words, kripke_expectation *made)
{
    const char *text = words->source->text;
    uint32_t start = words->end;
    while (start > words->begin && !strchr(BLANKS, text[start - 1]))
        start--;
    const char *last = text_of(by, (span){words->source, start, words->end});
    for (made->verdict = 0; made->verdict < KRIPKE_VALUE; made->verdict++) {
        if (strcmp(last, kripke_verdict_name(made->verdict)) == 0) {
            words->end = start;
            return true;
        }
    }
    const char *sign = memrchr(text + words->begin, '=', words->end - words->begin);
    if (!sign)
        return false;
    made->value =
        text_of(by, trimmed((span){words->source, (uint32_t)(sign + 1 - text), words->end}));
    words->end = (uint32_t)(sign - text);
    return *made->value;
}

/* Blanks do not count. */
static bool is_same_value(const char *one, const char *other)
{
    for (;; one++, other++) {
        one += strspn(one, BLANKS);
        other += strspn(other, BLANKS);
        if (*one != *other || !*one)
            return *one == *other;
    }
}

static bool is_met(const kripke_expectation *expected, kripke_verdict verdict, const char *value)
{
    return verdict == expected->verdict &&
           (verdict != KRIPKE_VALUE || (value && is_same_value(value, expected->value)));
}

static void merge(reader *by, statement *kept, statement added)
{
    if (!kept->expected) {
        *kept = added;
    } else if (added.expected &&
               !is_met(kept->expected, added.expected->verdict, added.expected->value)) {
        diagnose(by->messages, SEVERITY_ERROR, added.place,
                 "two different things are expected of one property");
        diagnose(by->messages, SEVERITY_NOTE, kept->place, "the other one is here");
        refuse_diagnosed(by->messages);
    }
}

static void read_statement(reader *by, span whole)
{
    span words = trimmed((span){whole.source, whole.begin + (uint32_t)strlen(MARK), whole.end});
    kripke_expectation *made = arena_new(by->checked->arena, kripke_expectation);
    bool has_verdict = split_verdict(by, &words, made);
    words = trimmed(words);
    if (!has_verdict || words.begin == words.end)
        refuse_with_hint(by->messages, whole,
                         "write its name or number, and `holds`, `fails`, `error`, "
                         "`unknown` or `= VALUE`, as in `kripke-expect: 2 fails`",
                         "this needs a property, and then a verdict");
    const name *key =
        name_find(&by->keys, words.source->text + words.begin, words.end - words.begin);
    if (!key) {
        size_t count = by->checked->model->properties.count;
        diagnose(by->messages, SEVERITY_ERROR, words, "the model has no property `%s`",
                 text_of(by, words));
        if (count)
            diagnose_hint(by->messages, "give a property's name, or a number from 1 to %zu", count);
        refuse_diagnosed(by->messages);
    }
    made->place = public_place(whole);
    merge(by, &by->statements[key->id], (statement){made, whole});
}

static void read_file(reader *by, const source *file)
{
    kripke_model *model = by->checked->model;
    const char *text = file->text, *end = text + file->length;
    for (const char *at = text; (at = memmem(at, (size_t)(end - at), MARK, strlen(MARK)));) {
        span whole = {file, (uint32_t)(at - text), 0};
        while (!is_end(at))
            at++;
        whole.end = (uint32_t)(at - text);
        whole = trimmed(whole);
        budget_spend(&model->budget, 1);
        if (model->queries_path && strcmp(file->path, model->queries_path) != 0) {
            diagnose(by->messages, SEVERITY_WARNING, whole,
                     "this file's expectations are ignored, since the queries are those of `%s`",
                     model->queries_path);
            return;
        }
        if (!model->language->is_in_force ||
            model->language->is_in_force(model->syntax, whole.begin))
            read_statement(by, whole);
    }
}

static const kripke_expectation *expectation_of(reader *by, const kripke_property *property)
{
    const kripke_check_options *options = by->checked->options;
    size_t own = by->checked->model->properties.count, index = property->number - 1;
    if (index >= own && index < own + options->property_count + options->never_count)
        return NULL;
    statement found = index < own ? by->statements[index] : (statement){0};
    const name *key =
        property->name ? name_find(&by->keys, property->name, strlen(property->name)) : NULL;
    if (key)
        merge(by, &found, by->statements[key->id]);
    return found.expected;
}

void attach_expectations(docket *of)
{
    reader by = {.checked = of, .messages = &of->model->messages, .keys = {.arena = of->arena}};
    vec_each (file, &of->model->files.read) {
        if (!memmem(file->text, file->length, MARK, strlen(MARK)))
            continue;
        if (!by.keys.by_id.count)
            list_keys(&by);
        read_file(&by, source_from_text(of->arena, file->path, file->text, file->length));
    }
    for (size_t i = 0; by.keys.by_id.count && i < of->count; i++)
        of->results[i].expected = expectation_of(&by, &of->results[i].property);
}

bool expects_failure(const docket *of)
{
    for (size_t i = 0; i < of->count; i++) {
        const kripke_expectation *expected = of->results[i].expected;
        if (expected && (expected->verdict == KRIPKE_FAILS || expected->verdict == KRIPKE_ERROR))
            return true;
    }
    return false;
}

kripke_outcome kripke_outcome_of(const kripke_result *result)
{
    if (result->expected ? is_met(result->expected, result->verdict, result->value)
                         : result->verdict == KRIPKE_HOLDS || result->verdict == KRIPKE_VALUE)
        return KRIPKE_PASSED;
    return result->verdict == KRIPKE_UNKNOWN ? KRIPKE_UNDECIDED : KRIPKE_FAILED;
}
