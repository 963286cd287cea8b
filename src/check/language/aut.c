/* .aut as a language. */
#include "lang/aut/aut.h"

#include "check/graph/form.h"
#include "check/load.h"
#include "check/model.h"
#include "check/protocol/form.h"

static void refuse_extra_files(kripke_model *model, const kripke_load_options *options)
{
    if (options->queries_path)
        refuse(&model->messages, (span){0},
               "`%s` is one file too many: `--property` gives the properties of a .aut file",
               options->queries_path);
    protocol_refuse_extra_files(model, options, "a .aut file");
}

static void install(kripke_model *model, const graph *read)
{
    arena *arena = model->loaded.arena;
    graph_system system = {read, vocabulary_new(arena), &model->messages};
    model->system = arena_copy(arena, &system, sizeof system);
}

static void read_model(kripke_model *model, const source *text, const kripke_load_options *options)
{
    refuse_extra_files(model, options);
    install(model, aut_read(model->loaded.arena, text, &model->messages));
}

static void read_file(kripke_model *model, const char *path, const kripke_load_options *options)
{
    refuse_extra_files(model, options);
    const graph *read = aut_read_file(model->loaded.arena, path, &model->messages);
    if (!read)
        refuse_unreadable(&model->messages, path);
    install(model, read);
}

static stated_property read_property(kripke_model *model, const source *text)
{
    return protocol_state_requirement(
        model, requirement_of_formula(model, graph_host(model->system), text));
}

static const void *read_condition(kripke_model *model, const source *text)
{
    temporal_host host = graph_host(model->system);
    span whole = {text, 0, text->length};
    const expr *condition = temporal_read(&host, whole)->condition;
    if (!condition)
        refuse(&model->messages, whole, "a condition may have no temporal operator");
    return condition;
}

const language AUT_LANGUAGE = {.name = "aut",
                               .extensions = (const char *const[]){".aut", NULL},
                               .form = &GRAPH_FORM,
                               .read = read_model,
                               .read_file = read_file,
                               .read_property = read_property,
                               .read_condition = read_condition};
