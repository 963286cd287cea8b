/* .ks as a language. */
#include "lang/ks/ks.h"

#include "check/model.h"
#include "check/protocol/form.h"

static void read_model(kripke_model *model, const source *text, const kripke_load_options *options)
{
    protocol_refuse_extra_files(model, options, "a .ks file");
    ks_options wanted = {options->system, options->definitions, options->definition_count};
    model->syntax = ks_read(model->loaded.arena, text, &wanted, &model->messages);
    protocol_install(model, ks_protocol(model->syntax));
}

static stated_property read_property(kripke_model *model, const source *text)
{
    return protocol_state_requirement(model, ks_read_requirement(model->syntax, text));
}

static const void *read_condition(kripke_model *model, const source *text)
{
    return ks_read_condition(model->syntax, text);
}

const language KS_LANGUAGE = {.name = "ks",
                              .extensions = (const char *const[]){".ks", NULL},
                              .form = &PROTOCOL_FORM,
                              .read = read_model,
                              .read_property = read_property,
                              .read_condition = read_condition};
