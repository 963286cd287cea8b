/* Stepping through a circuit. Every step is replayed before it is taken or listed. */
#include <stdlib.h>
#include <string.h>

#include "check/blame.h"
#include "check/circuits.h"
#include "check/load.h"
#include "check/model.h"
#include "check/narrate.h"
#include "check/read_trace.h"
#include "engine/symbolic/stepper.h"

struct kripke_simulation {
    kripke_model *model;
    const circuit *circuit;
    outlet acted, viewed;
    random_source random;

    arena *arena;        /* holds the run and the referee; NULL until the first call */
    arena *solver_arena; /* holds the stepper, which a stop discards */
    referee *referee;
    stepper *stepper;

    /* The first `length` valuations are the run. The others are kept for reuse. */
    trace run;
    size_t length, position;
};

/* The arguments of a public call, of which each uses some. */
typedef struct {
    kripke_simulation *simulation;
    const char *condition;
    uint64_t first;
    size_t count;
    kripke_choices *choices;
    const char *path, *text, *property;
    bool with_definitions;
    const kripke_trace *told;
} request;

/* A step that the stepper offers: the state that it leaves with its inputs, and where it leads. */
typedef struct {
    uint64_t *from, *to;
} candidate;

kripke_simulation *kripke_simulation_new(kripke_model *model)
{
    kripke_simulation *made =
        model->language && model->language->form == &CIRCUIT_FORM ? malloc(sizeof *made) : NULL;
    if (made)
        *made = (kripke_simulation){.model = model,
                                    .circuit = ((circuit_system *)model->system)->circuit,
                                    .run.loop = NO_LOOP};
    return made;
}

void kripke_simulation_free(kripke_simulation *simulation)
{
    if (!simulation)
        return;
    outlet_close(&simulation->acted);
    outlet_close(&simulation->viewed);
    arena_close(simulation->solver_arena);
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

static size_t valuation_bytes(const kripke_simulation *simulation)
{
    return simulation->circuit->slot_count * sizeof(uint64_t);
}

static uint64_t *current_state(const kripke_simulation *simulation)
{
    return simulation->position ? simulation->run.valuations.items[simulation->position - 1] : NULL;
}

static void prepare(kripke_simulation *simulation)
{
    if (!simulation->arena)
        simulation->arena = arena_open(&simulation->model->budget);
    if (!simulation->referee)
        simulation->referee = referee_new(simulation->arena, simulation->circuit);
}

/* Makes sure that the run has room for `length` states. */
static void reserve_states(kripke_simulation *simulation, size_t length)
{
    while (simulation->run.valuations.count < length)
        vec_push(simulation->arena, &simulation->run.valuations,
                 arena_allocate(simulation->arena, 1, valuation_bytes(simulation)));
}

/* NULL for none. */
static const expr *read_condition(const request *asked)
{
    kripke_model *model = asked->simulation->model;
    if (!asked->condition)
        return NULL;
    const source *text = copy_or_refuse(model->loaded.arena, "<condition>", asked->condition,
                                        strlen(asked->condition), &model->messages);
    return model->language->read_condition(model, text);
}

static void explain_no_step(kripke_simulation *simulation, const expr *wanted)
{
    diagnostics *messages = &simulation->model->messages;
    const uint64_t *from = current_state(simulation);
    if (wanted && stepper_visit(simulation->stepper, from, NULL) > 0) {
        diagnose(messages, SEVERITY_WARNING, (span){0}, "no %s satisfies the condition",
                 from ? "enabled step" : "initial state");
        return;
    }
    span culprit = blame_constraint(&simulation->model->budget, simulation->circuit, from);
    diagnose(messages, SEVERITY_WARNING, culprit, "%s",
             from ? "this state is a dead end" : "the model has no initial state");
    if (culprit.source)
        diagnose_hint(messages, "this constraint rules out the last candidates");
}

/* Finds the enabled steps, and returns their number. */
static double find_steps(kripke_simulation *simulation, const expr *wanted)
{
    prepare(simulation);
    if (!simulation->stepper) {
        simulation->solver_arena = arena_open(&simulation->model->budget);
        simulation->stepper = stepper_new(simulation->solver_arena, simulation->circuit);
    }
    double total = stepper_visit(simulation->stepper, current_state(simulation), wanted);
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
    const circuit *circuit = simulation->circuit;
    const uint64_t *state = current_state(simulation);
    for (size_t i = 0; state && i < circuit->variables.count; i++) {
        const variable *copied = &circuit->variables.items[i];
        uint32_t offset = circuit->offsets.items[i];
        memcpy(step.from + offset, (copied->is_input ? step.to : state) + offset,
               type_slots(copied->domain->type) * sizeof *state);
    }
    ruling made = referee_rule(simulation->referee, state ? step.from : NULL, step.to);
    budget_require(&simulation->model->budget, made.kind != RULING_ILLEGAL,
                   "the simulator found a step that the model forbids");
    return made;
}

static void take(kripke_simulation *simulation, candidate step)
{
    ruling made = judge(simulation, step);
    if (made.kind == RULING_FAULT) {
        diagnose_fault(&simulation->model->messages, simulation->circuit, &made);
        refuse_diagnosed(&simulation->model->messages);
    }
    reserve_states(simulation, simulation->position + 1);
    uint64_t *left = current_state(simulation);
    if (left)
        memcpy(left, step.from, valuation_bytes(simulation));
    memcpy(simulation->run.valuations.items[simulation->position], step.to,
           valuation_bytes(simulation));
    simulation->length = ++simulation->position;
    simulation->run.loop = NO_LOOP;
}

static void run_list(void *argument)
{
    const request *asked = argument;
    kripke_simulation *simulation = asked->simulation;
    const circuit *circuit = simulation->circuit;
    arena *arena = simulation->acted.arena;
    double total = find_steps(simulation, read_condition(asked));
    const kripke_signal *signals =
        narrate_signals(arena, simulation->referee, (definition_list){0});
    const uint64_t *state = current_state(simulation);
    candidate step = new_candidate(simulation);
    VEC(kripke_choice) page = {0};
    for (uint64_t i = asked->first;
         (double)i < total && i < UINT64_MAX && page.count < asked->count; i++) {
        stepper_choose(simulation->stepper, i, step.to);
        ruling made = judge(simulation, step);
        kripke_choice choice = {
            .changes = narrate_faulty_changes(arena, simulation->referee, signals, state, step.to),
            .fault = made.kind == RULING_FAULT ? narrate_fault(arena, circuit, &made) : NULL};
        if (state)
            choice.inputs = narrate_inputs(arena, circuit, signals, step.from);
        vec_push(arena, &page, choice);
    }
    *asked->choices = (kripke_choices){total, page.items, page.count};
}

static void run_take(void *argument)
{
    const request *asked = argument;
    kripke_simulation *simulation = asked->simulation;
    double total = find_steps(simulation, read_condition(asked));
    if ((double)asked->first >= total)
        refuse(&simulation->model->messages, (span){0}, "there is no such step: %.0f %s enabled",
               total, total == 1 ? "is" : "are");
    candidate step = new_candidate(simulation);
    stepper_choose(simulation->stepper, asked->first, step.to);
    take(simulation, step);
}

static void run_random(void *argument)
{
    const request *asked = argument;
    kripke_simulation *simulation = asked->simulation;
    const expr *wanted = read_condition(asked);
    candidate step = new_candidate(simulation);
    for (size_t i = 0; i < asked->count && find_steps(simulation, wanted) > 0; i++) {
        stepper_choose_at_random(simulation->stepper, &simulation->random, step.to);
        take(simulation, step);
    }
}

static void run_replay(void *argument)
{
    const request *asked = argument;
    kripke_simulation *simulation = asked->simulation;
    diagnostics *messages = &simulation->model->messages;
    arena *arena = simulation->acted.arena;
    prepare(simulation);
    const source *text =
        asked->path ? read_or_refuse(arena, asked->path, messages)
                    : copy_or_refuse(arena, "<trace>", asked->text, asked->count, messages);
    trace read = read_trace(arena, simulation->referee, text, asked->property, messages);
    reserve_states(simulation, read.valuations.count);
    for (size_t i = 0; i < read.valuations.count; i++)
        memcpy(simulation->run.valuations.items[i], read.valuations.items[i],
               valuation_bytes(simulation));
    simulation->length = simulation->position = read.valuations.count;
    simulation->run.loop = read.loop;
    simulation->run.loop_is_partial = read.loop_is_partial;
}

static void run_view(void *argument)
{
    request *asked = argument;
    kripke_simulation *simulation = asked->simulation;
    const trace *run = &simulation->run;
    prepare(simulation);
    trace part = {.loop = NO_LOOP};
    if (asked->first < simulation->position) {
        part.valuations.items = run->valuations.items + asked->first;
        part.valuations.count = simulation->position - asked->first;
    }
    if (run->loop != NO_LOOP && run->loop >= asked->first &&
        simulation->position == simulation->length) {
        part.loop = run->loop - asked->first;
        part.loop_is_partial = run->loop_is_partial;
    }
    definition_list shown = {simulation->circuit->definitions.items,
                             asked->with_definitions ? simulation->circuit->definitions.count : 0};
    asked->told = narrate_trace(simulation->viewed.arena, simulation->referee, &part, shown, false);
}

static kripke_status act(job_function *job, request asked)
{
    kripke_simulation *simulation = asked.simulation;
    kripke_status status = status_of(model_run(simulation->model, &simulation->acted, job, &asked));
    if (status == KRIPKE_STOPPED || status == KRIPKE_INTERNAL) {
        arena_close(simulation->solver_arena);
        simulation->solver_arena = NULL;
        simulation->stepper = NULL;
    }
    return status;
}

kripke_status kripke_simulation_list(kripke_simulation *simulation, const char *condition,
                                     uint64_t first, size_t most, kripke_choices *choices)
{
    *choices = (kripke_choices){0};
    return act(run_list, (request){simulation, condition, first, most, .choices = choices});
}

kripke_status kripke_simulation_take(kripke_simulation *simulation, const char *condition,
                                     uint64_t number)
{
    return act(run_take, (request){simulation, condition, .first = number});
}

kripke_status kripke_simulation_random(kripke_simulation *simulation, const char *condition,
                                       size_t steps)
{
    return act(run_random, (request){simulation, condition, .count = steps});
}

kripke_status kripke_simulation_replay_file(kripke_simulation *simulation, const char *path,
                                            const char *property)
{
    return act(run_replay, (request){simulation, .path = path, .property = property});
}

kripke_status kripke_simulation_replay_text(kripke_simulation *simulation, const char *text,
                                            size_t length, const char *property)
{
    return act(run_replay,
               (request){simulation, .text = text, .count = length, .property = property});
}

const kripke_trace *kripke_simulation_trace(kripke_simulation *simulation, size_t first,
                                            bool with_definitions)
{
    request asked = {simulation, .first = first, .with_definitions = with_definitions};
    model_run(simulation->model, &simulation->viewed, run_view, &asked);
    return asked.told;
}
