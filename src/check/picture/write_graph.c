/* `kripke_write_graph`. */
#include "check/abstraction/request.h"
#include "check/abstraction/unfold.h"
#include "check/observe.h"
#include "check/picture/draw.h"
#include "lang/aut/aut.h"
#include "lang/ks/write.h"

typedef struct {
    kripke_model *model;
    const kripke_graph_options *options;
    kripke_graph_format format;
    FILE *stream;
    kripke_graph_size size;
} writing;

static void run_writing(void *argument)
{
    writing *job = argument;
    kripke_model *model = job->model;
    vec_each (earlier, &model->loaded.diagnostics)
        vec_push(model->checked.arena, &model->checked.diagnostics, *earlier);
    if (job->format == KRIPKE_GRAPH_NONE)
        refuse(&model->messages, (span){0}, "no format is chosen for the graph");
    bool is_picture = job->format != KRIPKE_GRAPH_AUT && job->format != KRIPKE_GRAPH_KS;
    uint64_t most_states = job->options->most_states;
    observation asked = {.observed = job->options->observed,
                         .observed_count = job->options->observed_count,
                         .most_states =
                             most_states || !is_picture ? most_states : KRIPKE_FEW_STATES,
                         .threads = job->options->threads,
                         .accepts_zones = true,
                         .limit_hint = is_picture ? "a picture of that many is hard to read: try a "
                                                    "smaller instance, a .aut file, or a higher "
                                                    "`--max-states`"
                                                  : NULL};
    arena *scratch = arena_open_scratch(&model->budget);
    const kripke_abstraction *coarser = &job->options->abstraction;
    const graph *whole = abstraction_is_given(coarser)
                             ? unfold_abstraction(model, scratch, &asked, coarser, !is_picture)
                             : model_unfold(model, scratch, &asked);
    job->size =
        (kripke_graph_size){whole->state_count, graph_edge_count(whole), model_has_zones(model)};
    if (is_picture)
        fputs(picture_draw(scratch, &model->messages,
                           &(picture){.graph = whole,
                                      .most_states = most_states,
                                      .has_zones = job->size.has_zones},
                           job->format),
              job->stream);
    else if (job->format == KRIPKE_GRAPH_KS)
        ks_write(&model->budget, whole, job->stream);
    else
        aut_write(&model->budget, whole, job->stream);
    arena_close(scratch);
}

kripke_status kripke_write_graph(kripke_model *model, const kripke_graph_options *options,
                                 kripke_graph_format format, FILE *stream, kripke_graph_size *size)
{
    static const kripke_graph_options DEFAULTS = {0};
    writing job = {model, options ? options : &DEFAULTS, format, .stream = stream};
    stop_reason reason = model_run_reported(model, run_writing, &job);
    if (size)
        *size = job.size;
    return status_of(reason);
}
