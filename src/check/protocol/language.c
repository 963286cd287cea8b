/* What every language that lowers to a protocol needs. */
#include "check/model.h"
#include "check/protocol/form.h"
#include "check/telling.h"

stated_property protocol_state_requirement(kripke_model *model, requirement meant)
{
    return (stated_property){{.name = meant.name,
                              .text = meant.text,
                              .kind = meant.logic,
                              .place = public_place(meant.place)},
                             arena_copy(model->loaded.arena, &meant, sizeof meant)};
}

void protocol_install(kripke_model *model, protocol *read)
{
    model->system = read;
    model->properties.count = model->meanings.count = 0;
    vec_each (own, &read->requirements)
        model_add_property(model, protocol_state_requirement(model, *own));
}

void protocol_refuse_extra_files(kripke_model *model, const kripke_load_options *options,
                                 const char *kind)
{
    if (options->queries_path)
        refuse(&model->messages, (span){0},
               "`%s` is one file too many: %s holds its own properties, and `--property` gives "
               "others",
               options->queries_path, kind);
    if (options->order_path)
        refuse(&model->messages, (span){0}, "%s has no variable order for `--order`", kind);
}

requirement requirement_of_formula(kripke_model *model, temporal_host host, const source *text)
{
    span whole = {text, 0, text->length};
    host.messages = &model->messages;
    const formula *read = temporal_read(&host, whole);
    return (requirement){.kind = REQUIRE_FORMULA,
                         .formula = read,
                         .text = text_on_one_line(model->loaded.arena, whole),
                         .logic = temporal_logic_name(&model->budget, read),
                         .place = whole};
}

requirement protocol_read_formula(kripke_model *model, temporal_host host, const source *text)
{
    const protocol *system = model->system;
    host.vocabulary = system->vocabulary;
    host.actions = &system->actions;
    return requirement_of_formula(model, host, text);
}
