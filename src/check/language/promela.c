/* Promela as a language. */
#include "lang/promela/promela.h"

#include "check/load.h"
#include "check/model.h"
#include "check/protocol/form.h"

static void read_model(kripke_model *model, const source *text, const kripke_load_options *options)
{
    protocol_refuse_extra_files(model, options, "a Promela model");
    arena *arena = model->loaded.arena;
    model->syntax =
        promela_read(arena, text, copy_definitions(arena, options), options->definition_count,
                     options->for_inspection, &model->messages);
    protocol_install(model, promela_protocol(model->syntax));
}

static stated_property read_property(kripke_model *model, const source *text)
{
    return protocol_state_requirement(
        model, protocol_read_formula(model, promela_host(model->syntax), text));
}

static const void *read_condition(kripke_model *model, const source *text)
{
    temporal_host host = promela_host(model->syntax);
    return host.read_condition(host.context, (span){text, 0, text->length});
}

static void outgrow(kripke_model *model, const code_fault *fault)
{
    promela_outgrow(model->syntax, fault);
    protocol_install(model, promela_protocol(model->syntax));
}

const language PROMELA_LANGUAGE = {
    .name = "promela",
    .extensions = (const char *const[]){".pml", ".pm", ".prom", ".promela", ".spin", NULL},
    .form = &PROTOCOL_FORM,
    .read = read_model,
    .read_property = read_property,
    .outline = promela_outline,
    .read_condition = read_condition,
    .outgrow = outgrow};
