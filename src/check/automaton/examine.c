/* `kripke_examine_automaton`. */
#include <strings.h>

#include "check/automaton/specimen.h"
#include "check/load.h"
#include "check/model.h"
#include "check/picture/dot.h"
#include "lang/hoa/hoa.h"
#include "lang/ks/ks.h"
#include "lang/spelling.h"
#include "lang/temporal_tokens.h"

/* A language in which whatever has no connective is a proposition. */
typedef struct {
    vocabulary *words;
    diagnostics *messages;
} free_language;

static const expr *read_proposition(void *context, const char *name, span place)
{
    (void)place;
    return vocabulary_add(((free_language *)context)->words, (proposition){.text = name});
}

static bool is_operand(const piece *at)
{
    return at->kind == PIECE_WORD || at->kind == PIECE_NUMBER || at->kind == PIECE_STRING;
}

static const expr *read_condition(void *context, span text)
{
    free_language *in = context;
    arena *arena = in->words->arena;
    const piece *first = temporal_scan(arena, in->messages, text);
    for (const piece *at = first; at->kind != PIECE_END; at = piece_after(at)) {
        refuse_if_pasted(in->messages, at->place);
        bool joins = at > first && (piece_is_among(at, " . = == != < > <= >= + - * / % @ ") ||
                                    (at->partner && piece_touches_next(at - 1)));
        if (!joins && !(is_operand(at) && (at == first || at[-1].kind == PIECE_SYMBOL)))
            refuse(in->messages, at->place, "expected %s, but found `%s`",
                   at == first ? "a proposition" : "an operator", at->text);
    }
    bool is_quoted = first->kind == PIECE_STRING && first[1].kind == PIECE_END;
    const char *name =
        is_quoted ? temporal_unquoted(arena, first->text)
                  : arena_string(arena, text.source->text + text.begin, text.end - text.begin);
    return read_proposition(in, name, text);
}

static bool declares_nothing(void *context, span word)
{
    (void)context, (void)word;
    return false;
}

static temporal_host host_for(free_language *in)
{
    return (temporal_host){in->words,        NULL, in->messages, in, read_condition,
                           declares_nothing, NULL};
}

static void read_formula(specimen *made, free_language *in, const kripke_automaton_options *options)
{
    const char *text = options->subject;
    const source *copy = copy_or_refuse(made->arena, "<formula>", text, strlen(text), in->messages);
    span whole = {copy, 0, copy->length};
    temporal_host host = host_for(in);
    const formula *read = temporal_read(&host, whole);
    if (formula_traits_of(arena_budget(made->arena), read).has_quantifier)
        refuse(in->messages, whole,
               "an automaton reads one path, so its formula has no `A` or `E`");
    made->automaton = automaton_of_formula(made->arena, read, !options->negates);
    if (!made->automaton)
        refuse(in->messages, whole, "an automaton has at most %d conditions and %d eventualities",
               MOST_ATOMS, MOST_MARKS);
    made->name = options->negates ? arena_format(made->arena, "!(%s)", text) : text;
}

static bool has_extension(const char *path, const char *extension)
{
    return strrchr(path, '.') && strcasecmp(strrchr(path, '.'), extension) == 0;
}

static specimen read_specimen(kripke_model *model, const kripke_automaton_options *options)
{
    arena *arena = model->checked.arena;
    free_language in = {vocabulary_new(arena), &model->messages};
    specimen made = {arena, in.messages, .words = in.words};
    kripke_load_options part = {.system = options->name};
    const char *path = split_system_path(arena, options->subject, &part);
    bool is_ks = has_extension(path, ".ks"), is_hoa = has_extension(options->subject, ".hoa");
    if (options->name && !is_ks)
        refuse(in.messages, (span){0},
               "only a .ks file has automata to name; is `%s` part of a "
               "formula that needs quotes?",
               options->name);
    if (options->negates && (is_ks || is_hoa))
        refuse(in.messages, (span){0}, "only a formula can be negated");
    if (is_ks) {
        temporal_host host = host_for(&in);
        made.automaton = ks_read_automaton(arena, read_or_refuse(arena, path, in.messages),
                                           &(ks_options){.system = part.system}, &host);
        made.name = part.system;
    } else if (is_hoa) {
        hoa_file file = hoa_read(arena, read_or_refuse(arena, options->subject, in.messages),
                                 &(hoa_host){in.messages, &in, read_proposition});
        made.automaton = file.automaton;
        made.name = file.name;
    } else {
        read_formula(&made, &in, options);
    }
    return made;
}

static const char *written(const specimen *shown, kripke_automaton_format format)
{
    switch (format) {
    case KRIPKE_AUTOMATON_TEXT:
        return specimen_text(shown);
    case KRIPKE_AUTOMATON_HOA:
        return hoa_write(shown->arena, shown->automaton, shown->words, shown->name);
    case KRIPKE_AUTOMATON_DOT:
        return specimen_dot(shown);
    case KRIPKE_AUTOMATON_SVG:
        return dot_to_svg(shown->arena, shown->messages, specimen_dot(shown));
    default:
        return NULL;
    }
}

typedef struct {
    kripke_model *model;
    const kripke_automaton_options *options;
    kripke_automaton found;
} examination;

static void examine(void *argument)
{
    examination *job = argument;
    const kripke_automaton_options *options = job->options;
    if (!options || !options->subject)
        refuse(&job->model->messages, (span){0}, "no formula or file is given");
    specimen read = read_specimen(job->model, options);
    const automaton *counted = read.automaton->finite ? read.automaton->finite : read.automaton;
    bool *accepts = arena_array(read.arena, bool, options->word_count);
    kripke_automaton found = {.state_count = counted->states.count,
                              .mark_count = counted->mark_count,
                              .is_finite = read.automaton->finite,
                              .text = written(&read, options->format),
                              .accepts = accepts};
    vec_each (state, &counted->states)
        found.edge_count += state->edges.count;
    for (size_t i = 0; i < options->word_count; i++)
        accepts[i] =
            specimen_accepts(&read, copy_or_refuse(read.arena, "<word>", options->words[i],
                                                   strlen(options->words[i]), read.messages));
    found.witness = options->tests_emptiness ? specimen_witness(&read) : NULL;
    job->found = found;
}

kripke_status kripke_examine_automaton(kripke_model *model, const kripke_automaton_options *options,
                                       kripke_automaton *found)
{
    examination job = {.model = model, .options = options};
    stop_reason reason = model_run_reported(model, examine, &job);
    *found = job.found;
    return status_of(reason);
}
