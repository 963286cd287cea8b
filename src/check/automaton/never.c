#include "check/automaton/never.h"

#include <string.h>

#include "check/circuit/form.h"
#include "check/language/uppaal_formula.h"
#include "check/load.h"
#include "check/model.h"
#include "check/protocol/form.h"
#include "check/timed/form.h"
#include "lang/hoa/hoa.h"
#include "lower/queries.h"

typedef struct {
    kripke_model *model;
    vocabulary *words; /* for a network, whose conditions are predicates; otherwise NULL */
    const char *name;
    const expr *condition;
} proposition_job;

static void read_as_condition(void *argument)
{
    proposition_job *job = argument;
    kripke_model *model = job->model;
    const void *read = model->language->read_condition(
        model,
        source_from_text(model->loaded.arena, "<proposition>", job->name, strlen(job->name)));
    job->condition = job->words ? lower_predicate(job->words, read) : read;
}

static const expr *read_proposition(void *context, const char *name, span place)
{
    proposition_job job = *(const proposition_job *)context;
    job.name = name;
    stop_reason reason = budget_run(&job.model->budget, UNLIMITED_EFFORT, read_as_condition, &job);
    if (reason == STOP_REFUSED)
        diagnose(&job.model->messages, SEVERITY_NOTE, place,
                 "this proposition is read as a condition of the model");
    if (reason != STOP_NONE)
        budget_stop(&job.model->budget, reason);
    return job.condition;
}

static stated_property about_circuit(kripke_model *model, requirement meant)
{
    expr_pool *exprs = ((const circuit_system *)model->system)->circuit->exprs;
    const formula *atoms = formula_atom(exprs, expr_boolean(exprs, true), meant.place);
    vec_each (atom, &meant.automaton->atoms)
        atoms = formula_new(exprs, FORMULA_UNTIL, atoms, formula_atom(exprs, *atom, meant.place),
                            meant.place);
    property made = {.logic = LOGIC_NEVER,
                     .formula = atoms,
                     .automaton = meant.automaton,
                     .kind = meant.logic,
                     .text = meant.text,
                     .place = meant.place};
    return state_property(arena_copy(model->loaded.arena, &made, sizeof made));
}

stated_property read_never(kripke_model *model, const char *path)
{
    arena *arena = model->loaded.arena;
    bool is_network = model->language->form == &TIMED_FORM;
    if (is_network && network_has_clocks(model))
        refuse(&model->messages, (span){0}, "`--never` does not apply to a model with clocks");
    proposition_job job = {model, .words = is_network ? vocabulary_new(arena) : NULL};
    const source *text = read_or_refuse(arena, path, &model->messages);
    hoa_file file = hoa_read(arena, text, &(hoa_host){&model->messages, &job, read_proposition});
    requirement meant = {.kind = REQUIRE_NEVER,
                         .automaton = automaton_reduced(arena, file.automaton),
                         .text = arena_format(arena, "no run is accepted by %s", path),
                         .logic = "automaton",
                         .place = {.source = text}};
    if (is_network) {
        network_property about = network_formula(arena, meant, job.words);
        stated_property made = protocol_state_requirement(model, meant);
        made.meaning = arena_copy(arena, &about, sizeof about);
        return made;
    }
    return model->language->form == &CIRCUIT_FORM ? about_circuit(model, meant)
                                                  : protocol_state_requirement(model, meant);
}
