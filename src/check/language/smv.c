/* SMV as a language. */
#include "lang/smv/smv.h"

#include "check/circuit/form.h"
#include "check/load.h"
#include "check/model.h"
#include "lang/smv/echo.h"

static void read_model(kripke_model *model, const source *text, const kripke_load_options *options)
{
    if (options->queries_path)
        refuse(&model->messages, (span){0},
               "`%s` is one file too many: an SMV model holds its own properties, and "
               "`--property` gives others",
               options->queries_path);
    arena *arena = model->loaded.arena;
    smv_options *dialect = arena_new(arena, smv_options);
    dialect->definitions = copy_definitions(arena, options);
    dialect->definition_count = options->definition_count;
    dialect->missing_arm = options->missing_arm == KRIPKE_MISSING_ARM_IS_ONE   ? MISSING_ARM_IS_ONE
                           : options->missing_arm == KRIPKE_MISSING_ARM_IS_ANY ? MISSING_ARM_IS_ANY
                                                                               : MISSING_ARM_FAULTS;
    circuit_system *system = arena_new(arena, circuit_system);
    model->system = system;
    model->syntax = smv_read(arena, text, dialect, &model->messages);
    system->circuit = smv_circuit(model->syntax);
    if (options->full_traces) {
        smv_list_definitions(model->syntax);
        system->shows_all_definitions = system->circuit->wants_whole_loops = true;
    }
    if (options->order_path) {
        const source *listing = read_or_refuse(arena, options->order_path, &model->messages);
        variable_order order = smv_read_order(model->syntax, listing);
        system->order = arena_copy(arena, &order, sizeof order);
    }
    vec_each (own, &system->circuit->properties)
        model_add_property(model, state_property(own));
}

static stated_property read_property(kripke_model *model, const source *text)
{
    property read = smv_read_property(model->syntax, text);
    return state_property(arena_copy(model->loaded.arena, &read, sizeof read));
}

static const void *read_condition(kripke_model *model, const source *text)
{
    return smv_read_condition(model->syntax, text);
}

const language SMV_LANGUAGE = {.name = "smv",
                               .extensions = (const char *const[]){".smv", NULL},
                               .form = &CIRCUIT_FORM,
                               .read = read_model,
                               .read_property = read_property,
                               .outline = smv_outline,
                               .read_condition = read_condition};
