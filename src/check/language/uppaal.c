/* UPPAAL as a language. */
#include "lang/uppaal/uppaal.h"

#include "check/language/uppaal_formula.h"
#include "check/load.h"
#include "check/model.h"
#include "check/timed/form.h"

static const char *kind_of(const query *asked)
{
    switch (asked->kind) {
    case QUERY_SUPREMUM:
        return "sup";
    case QUERY_INFIMUM:
        return "inf";
    case QUERY_BOUNDS:
        return "bounds";
    case QUERY_UNSUPPORTED:
    case QUERY_MALFORMED:
        return "other";
    default:
        return "ctl";
    }
}

static stated_property state_property(kripke_model *model, network_property meant)
{
    return (stated_property){{.text = meant.query.text,
                              .kind = meant.formula ? meant.formula->logic : kind_of(&meant.query),
                              .place = public_place(meant.query.place)},
                             arena_copy(model->loaded.arena, &meant, sizeof meant)};
}

static void read_model(kripke_model *model, const source *text, const kripke_load_options *options)
{
    if (options->order_path)
        refuse(&model->messages, (span){0}, "a timed model has no variable order for `--order`");
    arena *arena = model->loaded.arena;
    uppaal_options *dialect = arena_new(arena, uppaal_options);
    dialect->definitions = copy_definitions(arena, options);
    dialect->definition_count = options->definition_count;
    dialect->keeps_notes = options->for_inspection;
    dialect->keeps_parameters = options->full_traces;
    dialect->words = options->word_binding == KRIPKE_WORDS_TIGHT   ? WORDS_TIGHT
                     : options->word_binding == KRIPKE_WORDS_LOOSE ? WORDS_LOOSE
                                                                   : WORDS_BY_VERSION;
    model->syntax = uppaal_read(arena, text, dialect, &model->messages);
    if (options->queries_path)
        uppaal_read_queries(model->syntax,
                            read_or_refuse(arena, options->queries_path, &model->messages));
    network *system = uppaal_network(model->syntax);
    model->system = system;
    if (options->global_time && system->clocks.count > 1)
        vec_push(system->arena, &system->clocks, "#time");
    vec_each (own, &system->queries)
        model_add_property(model, state_property(model, (network_property){.query = *own}));
}

static stated_property read_property(kripke_model *model, const source *text)
{
    return state_property(
        model, read_network_property(model, text, uppaal_read_query(model->syntax, text)));
}

static const void *read_condition(kripke_model *model, const source *text)
{
    return uppaal_read_predicate(model->syntax, (span){text, 0, text->length});
}

const language UPPAAL_LANGUAGE = {.name = "uppaal",
                                  .extensions = (const char *const[]){".xml", ".xta", ".ta", NULL},
                                  .form = &TIMED_FORM,
                                  .read = read_model,
                                  .read_property = read_property,
                                  .outline = uppaal_outline,
                                  .read_condition = read_condition};
