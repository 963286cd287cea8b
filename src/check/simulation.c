/* The public calls of a simulation, whatever the form. */
#include "check/simulation.h"

#include <stdlib.h>
#include <string.h>

#include "check/inspect/culprits.h"
#include "check/load.h"

/* A public call and its arguments, of which each uses some. */
typedef struct request {
    void (*job)(kripke_simulation *simulation, struct request *asked);
    kripke_simulation *simulation;
    const char *condition;
    uint64_t first;
    size_t count;
    kripke_choices *choices;
    const char *path, *text, *property;
    bool with_definitions;
    const kripke_trace *told;
    kripke_obstacles *obstacles;
    kripke_dissection *dissection;
} request;

kripke_simulation *kripke_simulation_new(kripke_model *model)
{
    kripke_simulation *made = model->language ? malloc(sizeof *made) : NULL;
    if (made)
        *made = (kripke_simulation){.model = model, .calls = model->language->form->simulation};
    return made;
}

void kripke_simulation_free(kripke_simulation *simulation)
{
    if (!simulation)
        return;
    outlet_close(&simulation->acted);
    outlet_close(&simulation->viewed);
    arena_close(simulation->arena);
    free(simulation);
}

kripke_diagnostics kripke_simulation_diagnostics(const kripke_simulation *simulation)
{
    return outlet_diagnostics(&simulation->acted);
}

void kripke_simulation_seed(kripke_simulation *simulation, uint64_t seed)
{
    simulation->random.state = seed;
}

size_t kripke_simulation_length(const kripke_simulation *simulation)
{
    return simulation->length;
}

size_t kripke_simulation_position(const kripke_simulation *simulation)
{
    return simulation->position;
}

void kripke_simulation_seek(kripke_simulation *simulation, size_t position)
{
    simulation->position = position < simulation->length ? position : simulation->length;
}

void kripke_simulation_set_concrete(kripke_simulation *simulation, bool is_concrete)
{
    simulation->wants_concrete = is_concrete;
}

bool kripke_simulation_is_concrete(const kripke_simulation *simulation)
{
    return simulation->calls->is_concrete && simulation->calls->is_concrete(simulation);
}

void refuse_step(kripke_simulation *simulation, double total)
{
    refuse(&simulation->model->messages, (span){0}, "there is no such step: %.0f %s enabled", total,
           total == 1 ? "is" : "are");
}

void refuse_next_step(kripke_simulation *simulation)
{
    refuse(&simulation->model->messages, (span){0}, "the run ends here, so it has no next step");
}

void warn_of_unmet_condition(kripke_simulation *simulation)
{
    diagnose(&simulation->model->messages, SEVERITY_WARNING, (span){0},
             "no %s satisfies the condition",
             simulation->position ? "enabled step" : "initial state");
}

const void *simulation_read_condition(kripke_simulation *simulation)
{
    kripke_model *model = simulation->model;
    if (!simulation->condition)
        return NULL;
    const source *text = copy_or_refuse(model->loaded.arena, "<condition>", simulation->condition,
                                        strlen(simulation->condition), &model->messages);
    return model->language->read_condition(model, text);
}

bool simulation_shows_loop(const kripke_simulation *simulation, size_t loop, size_t first,
                           size_t end)
{
    return loop != KRIPKE_NO_LOOP && loop >= first && end == simulation->length;
}

static void list(kripke_simulation *simulation, request *asked)
{
    simulation->calls->list(simulation, simulation_read_condition(simulation), asked->first,
                            asked->count, asked->choices);
}

static void take(kripke_simulation *simulation, request *asked)
{
    simulation->calls->take(simulation, simulation_read_condition(simulation), asked->first);
    simulation->culprits.count = 0;
}

static void take_at_random(kripke_simulation *simulation, request *asked)
{
    simulation->culprits.count = 0;
    simulation->calls->random(simulation, simulation_read_condition(simulation), asked->count);
}

static void delay(kripke_simulation *simulation, request *asked)
{
    if (!simulation->calls->delay)
        refuse(&simulation->model->messages, (span){0}, "this model has no time to let pass");
    simulation->calls->delay(simulation, asked->text);
    simulation->culprits.count = 0;
}

static void replay(kripke_simulation *simulation, request *asked)
{
    diagnostics *messages = &simulation->model->messages;
    arena *arena = simulation->acted.arena, *scratch = arena_open_scratch(arena_budget(arena));
    const source *text =
        asked->path ? read_or_refuse(arena, asked->path, messages)
                    : copy_or_refuse(arena, "<trace>", asked->text, asked->count, messages);
    saved_trace file = open_saved_trace(scratch, text, asked->property, messages);
    simulation->calls->replay(simulation, &file);
    simulation->culprits.count = 0;
    simulation->culprits = read_culprits(simulation->arena, &file, simulation->length);
    arena_close(scratch);
}

static void view(kripke_simulation *simulation, request *asked)
{
    asked->told = simulation->calls->view(simulation, asked->first, asked->with_definitions);
    if (asked->first || simulation->position < simulation->length)
        return;
    kripke_trace whole = *asked->told;
    whole.culprits = simulation->culprits;
    asked->told = arena_copy(simulation->viewed.arena, &whole, sizeof whole);
}

static void find_obstacles(kripke_simulation *simulation, request *asked)
{
    obstacle_page page = {.filter = asked->text, .first = asked->first, .most = asked->count};
    if (!simulation->position || !simulation->calls->find_obstacles)
        return;
    simulation->calls->find_obstacles(simulation, &page);
    *asked->obstacles = (kripke_obstacles){page.total, page.items.items, page.items.count};
}

static void dissect(kripke_simulation *simulation, request *asked)
{
    if (!simulation->calls->dissect)
        refuse(&simulation->model->messages, (span){0},
               "the steps of this model have no statements");
    *asked->dissection =
        simulation->calls->dissect(simulation, simulation_read_condition(simulation), asked->first);
}

static void run_request(void *argument)
{
    request *asked = argument;
    kripke_simulation *simulation = asked->simulation;
    if (!simulation->arena)
        simulation->arena = arena_open(&simulation->model->budget);
    if (!simulation->inner)
        simulation->inner = simulation->calls->start(simulation);
    simulation->condition = asked->condition;
    asked->job(simulation, asked);
}

static kripke_status act(void (*job)(kripke_simulation *simulation, request *asked), request asked)
{
    kripke_simulation *simulation = asked.simulation;
    asked.job = job;
    kripke_status status =
        status_of(model_run(simulation->model, &simulation->acted, run_request, &asked));
    bool was_cut_short = status == KRIPKE_STOPPED || status == KRIPKE_INTERNAL;
    if (was_cut_short && simulation->inner && simulation->calls->recover)
        simulation->calls->recover(simulation->inner);
    return status;
}

kripke_status kripke_simulation_list(kripke_simulation *simulation, const char *condition,
                                     uint64_t first, size_t most, kripke_choices *choices)
{
    *choices = (kripke_choices){0};
    return act(list, (request){.simulation = simulation,
                               .condition = condition,
                               .first = first,
                               .count = most,
                               .choices = choices});
}

kripke_status kripke_simulation_take(kripke_simulation *simulation, const char *condition,
                                     uint64_t number)
{
    return act(take, (request){.simulation = simulation, .condition = condition, .first = number});
}

kripke_status kripke_simulation_random(kripke_simulation *simulation, const char *condition,
                                       size_t steps)
{
    return act(take_at_random,
               (request){.simulation = simulation, .condition = condition, .count = steps});
}

kripke_status kripke_simulation_delay(kripke_simulation *simulation, const char *amount)
{
    return act(delay, (request){.simulation = simulation, .text = amount});
}

kripke_status kripke_simulation_replay_file(kripke_simulation *simulation, const char *path,
                                            const char *property)
{
    return act(replay, (request){.simulation = simulation, .path = path, .property = property});
}

kripke_status kripke_simulation_replay_text(kripke_simulation *simulation, const char *text,
                                            size_t length, const char *property)
{
    return act(
        replay,
        (request){.simulation = simulation, .text = text, .count = length, .property = property});
}

const kripke_trace *kripke_simulation_trace(kripke_simulation *simulation, size_t first,
                                            bool with_definitions)
{
    request asked = {
        .simulation = simulation, .first = first, .with_definitions = with_definitions};
    asked.job = view;
    model_run(simulation->model, &simulation->viewed, run_request, &asked);
    return asked.told;
}

kripke_status kripke_simulation_obstacles(kripke_simulation *simulation, const char *filter,
                                          uint64_t first, size_t most, kripke_obstacles *found)
{
    *found = (kripke_obstacles){0};
    return act(find_obstacles, (request){.simulation = simulation,
                                         .text = filter,
                                         .first = first,
                                         .count = most,
                                         .obstacles = found});
}

kripke_status kripke_simulation_dissect(kripke_simulation *simulation, const char *condition,
                                        uint64_t number, kripke_dissection *found)
{
    *found = (kripke_dissection){0};
    return act(dissect, (request){.simulation = simulation,
                                  .condition = condition,
                                  .first = number,
                                  .dissection = found});
}

kripke_culprits kripke_simulation_culprits(const kripke_simulation *simulation)
{
    return simulation->culprits;
}
