/* AIGER as a language. */
#include "lang/aiger/aiger.h"

#include "check/circuit/form.h"
#include "check/model.h"

static void read_model(kripke_model *model, const source *text, const kripke_load_options *options)
{
    if (options->queries_path || options->order_path || options->definition_count)
        refuse(&model->messages, (span){0}, "an AIGER file takes no %s",
               options->queries_path ? "second file: it holds its own properties"
               : options->order_path ? "`--order`"
                                     : "`-D`");
    arena *arena = model->loaded.arena;
    circuit_system *system = arena_new(arena, circuit_system);
    model->system = system;
    model->syntax = NULL;
    system->design = aiger_read(arena, text, &model->messages);
    system->circuit = aiger_circuit(arena, system->design, &model->messages);
    vec_each (own, &system->circuit->properties)
        model_add_property(model, state_property(own));
}

static const void *read_condition(kripke_model *model, const source *text)
{
    refuse(
        &model->messages, (span){text, 0, text->length},
        "AIGER has no expressions: put the condition into the design, as an output or a bad state");
}

static stated_property read_property(kripke_model *model, const source *text)
{
    read_condition(model, text);
    return (stated_property){0};
}

const language AIGER_LANGUAGE = {.name = "aiger",
                                 .extensions = (const char *const[]){".aig", ".aag", NULL},
                                 .form = &CIRCUIT_FORM,
                                 .read = read_model,
                                 .read_property = read_property,
                                 .read_condition = read_condition};
