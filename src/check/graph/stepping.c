/* Stepping through a graph. A *choice* is an edge or, before the first state, an initial state. */
#include <assert.h>
#include <inttypes.h>
#include <stdlib.h>

#include "check/graph/form.h"
#include "check/graph/narrate.h"
#include "check/saved_trace.h"
#include "check/simulation.h"

typedef struct {
    index_vec choices; /* the first `length` are the run */
    size_t loop;       /* of a replayed lasso, whose last choice closes it; or NO_LOOP */
} walk;

typedef struct {
    const uint32_t *listed; /* NULL for the edges from `first` on, which may be very many */
    uint32_t first;
    size_t count;
} choice_list;

static uint32_t choice_at(choice_list among, size_t place)
{
    return among.listed ? among.listed[place] : among.first + (uint32_t)place;
}

static const graph *graph_of(const kripke_simulation *simulation)
{
    return ((const graph_system *)simulation->model->system)->graph;
}

static uint32_t state_at(const graph *in, const index_vec *choices, size_t place)
{
    assert(choices->items);
    return place ? in->edges[choices->items[place]].target : choices->items[0];
}

static void *start(kripke_simulation *simulation)
{
    return arena_copy(simulation->arena, &(walk){.loop = NO_LOOP}, sizeof(walk));
}

/* Those that are enabled and satisfy the condition. It warns if there are none. */
static choice_list find_choices(kripke_simulation *simulation, arena *arena, const expr *condition)
{
    const graph_system *system = simulation->model->system;
    const graph *in = system->graph;
    const walk *run = simulation->inner;
    bool has_begun = simulation->position;
    uint32_t state = has_begun ? state_at(in, &run->choices, simulation->position - 1) : 0;
    choice_list all = {in->initial.items, .count = in->initial.count};
    if (has_begun)
        all = (choice_list){NULL, in->first_edge[state],
                            in->first_edge[state + 1] - in->first_edge[state]};
    budget_spend(arena_budget(arena), 1);
    if (!all.count)
        diagnose(&simulation->model->messages, SEVERITY_WARNING, (span){0}, "%s",
                 has_begun ? "no step leaves this state" : "the model has no initial state");
    if (!all.count || !condition)
        return all;
    bool *values = arena_array(arena, bool, system->vocabulary->propositions.count);
    index_vec found = {0};
    for (size_t i = 0; i < all.count; i++) {
        budget_spend(arena_budget(arena), 1);
        uint32_t choice = choice_at(all, i);
        graph_edge edge = has_begun ? in->edges[choice] : (graph_edge){NO_ACTION, choice};
        if (graph_satisfies(system, condition, edge.target, edge.action, values))
            vec_push(arena, &found, choice);
    }
    if (!found.count)
        warn_of_unmet_condition(simulation);
    return (choice_list){found.items, .count = found.count};
}

static void take(kripke_simulation *simulation, uint32_t choice)
{
    walk *run = simulation->inner;
    vec_reserve(simulation->arena, &run->choices, simulation->position + 1);
    run->choices.items[simulation->position] = choice;
    run->loop = NO_LOOP;
    simulation->length = ++simulation->position;
}

static void list_steps(kripke_simulation *simulation, const void *condition, uint64_t first,
                       size_t most, kripke_choices *choices)
{
    arena *arena = simulation->acted.arena;
    const graph *in = graph_of(simulation);
    const walk *run = simulation->inner;
    choice_list found = find_choices(simulation, arena, condition);
    const kripke_signal *signals = graph_signals(arena, in);
    VEC(kripke_choice) page = {0};
    for (uint64_t i = first; i < found.count && page.count < most; i++) {
        uint32_t choice = choice_at(found, i);
        kripke_choice shown = {0};
        if (simulation->position) {
            uint32_t state = state_at(in, &run->choices, simulation->position - 1);
            shown.changes = graph_changes(arena, in, signals, &state, in->edges[choice].target);
            shown.action = graph_action(in, choice);
        } else {
            shown.changes = graph_changes(arena, in, signals, NULL, choice);
        }
        vec_push(arena, &page, shown);
    }
    *choices = (kripke_choices){(double)found.count, page.items, page.count};
}

static void take_step(kripke_simulation *simulation, const void *condition, uint64_t number)
{
    choice_list found = find_choices(simulation, simulation->acted.arena, condition);
    if (number >= found.count)
        refuse_step(simulation, (double)found.count);
    take(simulation, choice_at(found, number));
}

static void take_random_steps(kripke_simulation *simulation, const void *condition, size_t steps)
{
    for (bool can_go_on = true; can_go_on && steps; steps--) {
        arena *scratch = arena_open_scratch(&simulation->model->budget);
        choice_list found = find_choices(simulation, scratch, condition);
        can_go_on = found.count;
        if (can_go_on)
            take(simulation, choice_at(found, random_below(&simulation->random, found.count)));
        arena_close(scratch);
    }
}

/* ---- Saved traces ---- */

typedef struct {
    kripke_simulation *simulation;
    const char *path;
    const json_t *steps;
    const kripke_signal *signals;
    index_vec choices;
} replayer;

__attribute__((format(printf, 3, 4))) static _Noreturn void misfit(const replayer *by, size_t state,
                                                                   const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    refuse_misfit(&by->simulation->model->messages, (span){0}, by->path, state, format, arguments);
}

/* A state that a step leaves unchanged need not be named again. */
static uint32_t read_state(const replayer *by, size_t place)
{
    const graph *in = graph_of(by->simulation);
    const json_t *values = json_object_get(json_array_get(by->steps, place), "state");
    const char *text = json_string_value(json_object_get(values, by->signals->name));
    char *end = NULL;
    uint64_t state = text    ? strtoull(text, &end, 10)
                     : place ? state_at(in, &by->choices, place - 1)
                             : in->state_count;
    if (state >= in->state_count || (text && (end == text || *end)))
        misfit(by, place, "`%s` is not the number of a state", by->signals->name);
    for (size_t i = 0; i < in->labels.count; i++) {
        const graph_label *label = &in->labels.items[i];
        if (saved_has_text(values, label->name, bits_has(label->states, state) ? "false" : "true"))
            misfit(by, place, "the model gives `%s` the other value", label->name);
    }
    return (uint32_t)state;
}

static uint32_t find_choice(const replayer *by, size_t place, uint32_t target)
{
    const graph *in = graph_of(by->simulation);
    if (!place) {
        vec_each (state, &in->initial)
            if (*state == target)
                return target;
        misfit(by, 0, "%" PRIu32 " is not an initial state", target);
    }
    uint32_t state = state_at(in, &by->choices, place - 1);
    for (uint32_t i = in->first_edge[state]; i < in->first_edge[state + 1]; i++)
        if (in->edges[i].target == target && saved_has_text(json_array_get(by->steps, place - 1),
                                                            "action", graph_action(in, i).name))
            return i;
    misfit(by, place - 1, "the model has no such step here");
}

static void replay(kripke_simulation *simulation, const saved_trace *file)
{
    arena *arena = simulation->acted.arena;
    const graph *in = graph_of(simulation);
    const json_t *saved = file->json;
    replayer by = {simulation, file->path, json_object_get(saved, "steps"),
                   graph_signals(arena, in), .choices = {0}};
    size_t length = json_array_size(by.steps),
           loop = saved_loop(saved, length, by.path, file->messages);
    for (size_t place = 0; place < length; place++)
        vec_push(arena, &by.choices, find_choice(&by, place, read_state(&by, place)));
    if (loop != KRIPKE_NO_LOOP)
        vec_push(arena, &by.choices, find_choice(&by, length, state_at(in, &by.choices, loop)));

    walk *run = simulation->inner;
    vec_reserve(simulation->arena, &run->choices, by.choices.count);
    for (size_t place = 0; place < by.choices.count; place++)
        run->choices.items[place] = by.choices.items[place];
    run->loop = loop == KRIPKE_NO_LOOP ? NO_LOOP : loop;
    simulation->length = simulation->position = length;
}

static const kripke_trace *view(kripke_simulation *simulation, size_t first, bool with_definitions)
{
    (void)with_definitions;
    arena *arena = simulation->viewed.arena;
    const graph *in = graph_of(simulation);
    const walk *run = simulation->inner;
    if (first >= simulation->position)
        return arena_copy(arena,
                          &(kripke_trace){.signals = graph_signals(arena, in),
                                          .signal_count = 1 + in->labels.count,
                                          .loop = KRIPKE_NO_LOOP},
                          sizeof(kripke_trace));
    bool loops =
        run->loop != NO_LOOP && run->loop >= first && simulation->position == simulation->length;
    graph_path part = {.start = state_at(in, &run->choices, first),
                       .edges.items = run->choices.items + first + 1,
                       .edges.count = simulation->position - first - 1 + loops,
                       .loop = loops ? run->loop - first : NO_LOOP};
    return graph_narrate(arena, in, &part);
}

const simulation_calls GRAPH_SIMULATION = {.start = start,
                                           .list = list_steps,
                                           .take = take_step,
                                           .random = take_random_steps,
                                           .replay = replay,
                                           .view = view};
