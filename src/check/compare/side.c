#include "check/compare/side.h"

#include "check/graph/form.h"
#include "check/machine.h"
#include "check/observe.h"
#include "check/protocol/form.h"

typedef struct {
    kripke_model *model;
    job_function *job;
    void *argument;
} errand;

void side_repeat(outlet *to, const outlet *from)
{
    kripke_diagnostics said = outlet_diagnostics(from);
    for (size_t i = 0; i < said.count; i++)
        vec_push(to->arena, &to->diagnostics, said.items[i]);
}

static void run_errand(void *argument)
{
    const errand *given = argument;
    kripke_model *model = given->model;
    side_repeat(&model->checked, &model->loaded);
    given->job(given->argument);
}

stop_reason side_run(kripke_model *model, job_function *job, void *argument)
{
    return model_run_reported(model, run_errand, &(errand){model, job, argument});
}

const graph *side_unfold(kripke_model *model, const kripke_relation_options *options,
                         kripke_texts own_observed)
{
    arena *arena = model->checked.arena;
    if (!model->language && outlet_diagnostics(&model->loaded).count)
        budget_stop(&model->budget, STOP_REFUSED);
    text_vec observed = {0};
    for (size_t i = 0; i < options->observed.count; i++)
        vec_push(arena, &observed, options->observed.items[i]);
    for (size_t i = 0; i < own_observed.count; i++)
        vec_push(arena, &observed, own_observed.items[i]);
    if (model->language && model->language->form == &GRAPH_FORM && !observed.count)
        return ((const graph_system *)model->system)->graph;
    return model_unfold(model, arena,
                        &(observation){.observed = observed.items,
                                       .observed_count = observed.count,
                                       .threads = options->threads,
                                       .compared = options->lists_pairs ? NULL : options});
}

void side_note_origin(arena *arena, const kripke_model *model, const graph *unfolded,
                      text_vec *notes)
{
    if (model->language->form == &PROTOCOL_FORM && !unfolded->describe)
        vec_push(arena, notes,
                 arena_format(arena,
                              "%s was composed from its parts, each minimised, so the size that is "
                              "given for it is far below that of its whole graph",
                              model->report.path));
}

equivalence_request side_request(const kripke_relation_options *options)
{
    return (equivalence_request){.relation = engine_relation(options->relation),
                                 .threads = options->threads ? options->threads
                                                             : (unsigned)machine_cores(),
                                 .wants_links = options->lists_pairs};
}
