/* Stepping through a circuit. Every step is replayed before it is taken or listed. */
#include <string.h>

#include "check/circuit/blame.h"
#include "check/circuit/form.h"
#include "check/circuit/narrate.h"
#include "check/circuit/read_trace.h"
#include "check/simulation.h"
#include "engine/symbolic/stepper.h"

typedef struct {
    const circuit *circuit;
    referee *referee;
    arena *solver_arena; /* holds the stepper, which a stop discards */
    stepper *stepper;

    /* The first `length` valuations are the run. The others are kept for reuse. */
    trace run;
} simulator;

static simulator *own(const kripke_simulation *simulation)
{
    return simulation->inner;
}

/* A step that the stepper offers: the state that it leaves with its inputs, and where it leads. */
typedef struct {
    uint64_t *from, *to;
} candidate;

static size_t valuation_bytes(const kripke_simulation *simulation)
{
    return own(simulation)->circuit->slot_count * sizeof(uint64_t);
}

static uint64_t *current_state(const kripke_simulation *simulation)
{
    return simulation->position ? own(simulation)->run.valuations.items[simulation->position - 1]
                                : NULL;
}

static void drop_stepper(void *inner)
{
    simulator *dropping = inner;
    arena_close(dropping->solver_arena);
    dropping->solver_arena = NULL;
    dropping->stepper = NULL;
}

static void *start(kripke_simulation *simulation)
{
    const circuit_system *system = simulation->model->system;
    simulator *made = arena_new(simulation->arena, simulator);
    *made = (simulator){.circuit = system->circuit,
                        .referee = referee_new(simulation->arena, system->circuit),
                        .run.loop = NO_LOOP};
    arena_defer(simulation->arena, drop_stepper, made);
    return made;
}

/* Makes sure that the run has room for `length` states. */
static void reserve_states(kripke_simulation *simulation, size_t length)
{
    while (own(simulation)->run.valuations.count < length)
        vec_push(simulation->arena, &own(simulation)->run.valuations,
                 arena_allocate(simulation->arena, 1, valuation_bytes(simulation)));
}

static void explain_no_step(kripke_simulation *simulation, const expr *wanted)
{
    diagnostics *messages = &simulation->model->messages;
    const uint64_t *from = current_state(simulation);
    if (wanted && stepper_visit(own(simulation)->stepper, from, NULL) > 0) {
        warn_of_unmet_condition(simulation);
        return;
    }
    span culprit = blame_constraint(&simulation->model->budget, own(simulation)->circuit, from);
    diagnose(messages, SEVERITY_WARNING, culprit, "%s",
             from ? "this state is a dead end" : "the model has no initial state");
    if (culprit.source)
        diagnose_hint(messages, "this constraint rules out the last candidates");
}

/* Finds the enabled steps, and returns their number. */
static double find_steps(kripke_simulation *simulation, const expr *wanted)
{
    if (!own(simulation)->stepper) {
        own(simulation)->solver_arena = arena_open(&simulation->model->budget);
        own(simulation)->stepper =
            stepper_new(own(simulation)->solver_arena, own(simulation)->circuit);
    }
    double total = stepper_visit(own(simulation)->stepper, current_state(simulation), wanted);
    if (total == 0)
        explain_no_step(simulation, wanted);
    return total;
}

static candidate new_candidate(const kripke_simulation *simulation)
{
    arena *arena = simulation->acted.arena;
    return (candidate){arena_allocate(arena, 1, valuation_bytes(simulation)),
                       arena_allocate(arena, 1, valuation_bytes(simulation))};
}

/* Completes a candidate whose `to` the stepper has written, and replays it. */
static ruling judge(kripke_simulation *simulation, candidate step)
{
    const circuit *circuit = own(simulation)->circuit;
    const uint64_t *state = current_state(simulation);
    for (size_t i = 0; state && i < circuit->variables.count; i++) {
        const variable *copied = &circuit->variables.items[i];
        uint32_t offset = circuit->offsets.items[i];
        memcpy(step.from + offset, (copied->is_input ? step.to : state) + offset,
               type_slots(copied->domain->type) * sizeof *state);
    }
    ruling made = referee_rule(own(simulation)->referee, state ? step.from : NULL, step.to);
    budget_require(&simulation->model->budget, made.kind != RULING_ILLEGAL,
                   "the simulator found a step that the model forbids");
    return made;
}

static void take(kripke_simulation *simulation, candidate step)
{
    ruling made = judge(simulation, step);
    if (made.kind == RULING_FAULT) {
        diagnose_fault(&simulation->model->messages, own(simulation)->circuit, &made);
        refuse_diagnosed(&simulation->model->messages);
    }
    reserve_states(simulation, simulation->position + 1);
    uint64_t *left = current_state(simulation);
    if (left)
        memcpy(left, step.from, valuation_bytes(simulation));
    memcpy(own(simulation)->run.valuations.items[simulation->position], step.to,
           valuation_bytes(simulation));
    simulation->length = ++simulation->position;
    own(simulation)->run.loop = NO_LOOP;
}

static void list_steps(kripke_simulation *simulation, const void *condition, uint64_t first,
                       size_t most, kripke_choices *choices)
{
    const circuit *circuit = own(simulation)->circuit;
    arena *arena = simulation->acted.arena;
    double total = find_steps(simulation, condition);
    const kripke_signal *signals =
        narrate_signals(arena, own(simulation)->referee, (definition_list){0});
    const uint64_t *state = current_state(simulation);
    candidate step = new_candidate(simulation);
    VEC(kripke_choice) page = {0};
    for (uint64_t i = first; (double)i < total && i < UINT64_MAX && page.count < most; i++) {
        stepper_choose(own(simulation)->stepper, i, step.to);
        ruling made = judge(simulation, step);
        kripke_choice choice = {
            .changes =
                narrate_faulty_changes(arena, own(simulation)->referee, signals, state, step.to),
            .fault = made.kind == RULING_FAULT ? narrate_fault(arena, circuit, &made) : NULL};
        if (state)
            choice.inputs = narrate_inputs(arena, circuit, signals, step.from);
        vec_push(arena, &page, choice);
    }
    *choices = (kripke_choices){total, page.items, page.count};
}

static void take_step(kripke_simulation *simulation, const void *condition, uint64_t number)
{
    double total = find_steps(simulation, condition);
    if ((double)number >= total)
        refuse_step(simulation, total);
    candidate step = new_candidate(simulation);
    stepper_choose(own(simulation)->stepper, number, step.to);
    take(simulation, step);
}

static void take_random_steps(kripke_simulation *simulation, const void *condition, size_t steps)
{
    candidate step = new_candidate(simulation);
    for (size_t i = 0; i < steps && find_steps(simulation, condition) > 0; i++) {
        stepper_choose_at_random(own(simulation)->stepper, &simulation->random, step.to);
        take(simulation, step);
    }
}

static void replay(kripke_simulation *simulation, const saved_trace *file)
{
    arena *arena = simulation->acted.arena;
    trace read = read_trace(arena, own(simulation)->referee, file);
    reserve_states(simulation, read.valuations.count);
    for (size_t i = 0; i < read.valuations.count; i++)
        memcpy(own(simulation)->run.valuations.items[i], read.valuations.items[i],
               valuation_bytes(simulation));
    simulation->length = simulation->position = read.valuations.count;
    own(simulation)->run.loop = read.loop;
    own(simulation)->run.loop_is_partial = read.loop_is_partial;
}

static const kripke_trace *view(kripke_simulation *simulation, size_t first, bool with_definitions)
{
    const trace *run = &own(simulation)->run;
    trace part = {.loop = NO_LOOP};
    if (first < simulation->position) {
        part.valuations.items = run->valuations.items + first;
        part.valuations.count = simulation->position - first;
    }
    if (simulation_shows_loop(simulation, run->loop, first, simulation->position)) {
        part.loop = run->loop - first;
        part.loop_is_partial = run->loop_is_partial;
    }
    definition_list shown = {own(simulation)->circuit->definitions.items,
                             with_definitions ? own(simulation)->circuit->definitions.count : 0};
    return narrate_trace(simulation->viewed.arena, own(simulation)->referee, &part, shown, false);
}

const simulation_calls CIRCUIT_SIMULATION = {.start = start,
                                             .recover = drop_stepper,
                                             .list = list_steps,
                                             .take = take_step,
                                             .random = take_random_steps,
                                             .replay = replay,
                                             .view = view};
