/* Stepping through a timed network, from zone to zone or with concrete delays. */
#include <string.h>

#include "check/simulation.h"
#include "check/timed/conjunction.h"
#include "check/timed/form.h"
#include "check/timed/inspect.h"
#include "check/timed/openings.h"
#include "check/timed/read_run.h"
#include "evidence/timed_replay.h"
#include "evidence/timed_schedule.h"
#include "evidence/timed_zones.h"

typedef struct {
    const stage *stage;
    timed_run run;

    /* A step from zone to zone may need other delays all along the run. They are chosen anew when
     * someone asks for them. */
    bool has_times;
} simulator;

static simulator *own(const kripke_simulation *simulation)
{
    return simulation->inner;
}

static void *start(kripke_simulation *simulation)
{
    simulator *made = arena_new(simulation->arena, simulator);
    *made = (simulator){.stage = stage_new(simulation->arena, simulation->model->system, NULL, 0),
                        .run.loop = NO_LOOP};
    return made;
}

static bool is_concrete(const kripke_simulation *simulation)
{
    return simulation->wants_concrete ||
           (simulation->position &&
            !own(simulation)->run.visits.items[simulation->position - 1].zone.bounds);
}

static void choose_times(kripke_simulation *simulation)
{
    simulator *by = own(simulation);
    if (by->has_times || !simulation->length)
        return;
    timed_schedule(simulation->arena, by->stage, NULL, &by->run, (schedule_wishes){0});
    timed_replay(&simulation->model->budget, by->stage, NULL, &by->run);
    by->has_times = true;
}

/* As it would be if the run ended there. */
static visit current_visit(const kripke_simulation *simulation)
{
    visit at = own(simulation)->run.visits.items[simulation->position - 1];
    if (at.action != NO_ACTION && at.entered.clocks)
        at.delay = at.entered.clocks[0];
    at.action = NO_ACTION;
    return at;
}

/* Forgets what lies beyond the position. */
static void end_run_here(kripke_simulation *simulation)
{
    timed_run *run = &own(simulation)->run;
    *run = (timed_run){.visits = run->visits, .ending = ENDING_GOAL, .loop = NO_LOOP};
    run->visits.count = simulation->length = simulation->position;
}

/* ---- Finding steps ---- */

/* At the start there is one, with no action, that leads to the initial state. */
typedef struct {
    kripke_simulation *simulation;
    arena *arena;
    const stage *condition; /* or NULL */
    visit from;
    openings found;
} menu;

static const stage *stage_condition(kripke_simulation *simulation, const predicate *condition)
{
    if (!condition)
        return NULL;
    arena *arena = simulation->acted.arena;
    query *asked = arena_new(arena, query);
    *asked = (query){.kind = QUERY_POSSIBLY, .p = condition};
    return stage_new(arena, simulation->model->system, asked, 1);
}

static rational earliest_delay(const menu *of, const opening *taken)
{
    return taken->delays.count
               ? delays_earliest(of->arena, taken->delays, of->from.entered.time, NULL)
               : NULL;
}

static mishap fault_of(const menu *of, const opening *taken)
{
    const stage *on = own(of->simulation)->stage;
    return taken->action == NO_ACTION ? stage_visit(on, on->initial)->sojourn.mishap
                                      : opening_fault(&of->found, taken);
}

static visit target_of(arena *arena, const menu *of, const opening *taken, rational delay)
{
    return taken->action == NO_ACTION ? visit_at_start(arena, own(of->simulation)->stage)
                                      : opening_target(arena, &of->found, taken, delay);
}

static void find_initial_state(menu *of)
{
    const stage *on = own(of->simulation)->stage;
    timeline line = timeline_new(of->arena, on, on->initial, instant_zero(of->arena, on));
    if (line.allowed.count || on->composer->sojourn.mishap.site)
        vec_push(of->arena, &of->found.all, (opening){.action = NO_ACTION});
    else
        diagnose(&of->simulation->model->messages, SEVERITY_WARNING, (span){0},
                 "the model has no initial state: an invariant is false at the start");
}

static void find_actions(menu *of)
{
    kripke_simulation *simulation = of->simulation;
    if (is_concrete(simulation))
        choose_times(simulation);
    of->from = current_visit(simulation);
    of->found =
        openings_from(of->arena, own(simulation)->stage, &of->from, is_concrete(simulation));
    if (!of->found.all.count)
        diagnose(&simulation->model->messages, SEVERITY_WARNING, (span){0},
                 "this state is a deadlock: no step is possible, now or after any delay");
}

static void find_steps(menu *of)
{
    if (of->simulation->position)
        find_actions(of);
    else
        find_initial_state(of);
    if (!of->condition || !of->found.all.count)
        return;
    size_t kept = 0;
    vec_each (each, &of->found.all) {
        if (fault_of(of, each).site)
            continue;
        visit target = target_of(of->arena, of, each, earliest_delay(of, each));
        if (visit_may_satisfy(of->arena, of->condition, &target))
            of->found.all.items[kept++] = *each;
    }
    of->found.all.count = kept;
    if (!kept)
        warn_of_unmet_condition(of->simulation);
}

/* ---- Listing ---- */

static kripke_choice narrate_choice(const menu *of, const narrator *by, const opening *told)
{
    kripke_choice choice = {0};
    if (told->action != NO_ACTION)
        choice.action = narrate_action(by, told->action);
    if (told->delays.count) {
        delay_set further = {0};
        vec_each (each, &told->delays)
            vec_push(
                of->arena, &further,
                (cut){rational_difference(of->arena, each->at, of->from.delay), each->is_after});
        choice.delays = delays_text(of->arena, further);
    }
    mishap fault = fault_of(of, told);
    if (fault.site) {
        choice.fault = narrate_mishap(of->arena, fault);
        return choice;
    }
    visit target = target_of(of->arena, of, told, earliest_delay(of, told));
    choice.changes = narrate_state(by, of->from.state, target.state);
    choice.zone = is_concrete(of->simulation) ? NULL : narrate_zone(by, target.zone);
    return choice;
}

static void warn_of_deadlocked_part(const menu *of)
{
    const stage *on = own(of->simulation)->stage;
    zone_view view = {.arena = of->arena, .composer = on->composer};
    federation stuck = view_deadlocked(&view, of->from.zone);
    if (stuck.count)
        diagnose(&of->simulation->model->messages, SEVERITY_WARNING, (span){0},
                 "part of this zone is a deadlock: %s", zone_text(of->arena, on, stuck.items[0]));
}

static void list_steps(kripke_simulation *simulation, const void *condition, uint64_t first,
                       size_t most, kripke_choices *choices)
{
    menu steps = {.simulation = simulation,
                  .arena = simulation->acted.arena,
                  .condition = stage_condition(simulation, condition)};
    find_steps(&steps);
    narrator teller = narrator_new(steps.arena, own(simulation)->stage);
    VEC(kripke_choice) page = {0};
    for (uint64_t i = first; i < steps.found.all.count && page.count < most; i++)
        vec_push(steps.arena, &page, narrate_choice(&steps, &teller, &steps.found.all.items[i]));
    if (!first && page.count && simulation->position && !is_concrete(simulation))
        warn_of_deadlocked_part(&steps);
    *choices = (kripke_choices){(double)steps.found.all.count, page.items, page.count};
}

/* ---- Moving ---- */

static void take(const menu *of, const opening *taken, rational delay)
{
    kripke_simulation *simulation = of->simulation;
    simulator *by = own(simulation);
    mishap fault = fault_of(of, taken);
    if (fault.site)
        refuse(&simulation->model->messages, fault.site->place, "%s",
               narrate_mishap(of->arena, fault));
    rational kept = delay ? rational_copy(simulation->arena, delay) : NULL;
    visit target = target_of(simulation->arena, of, taken, kept);
    vec_reserve(simulation->arena, &by->run.visits, simulation->position + 1);

    end_run_here(simulation);
    if (simulation->position) {
        vec_last(&by->run.visits).action = taken->action;
        vec_last(&by->run.visits).delay = kept;
    }
    by->run.visits.items[by->run.visits.count++] = target;
    by->has_times = target.delay != NULL;
    simulation->length = ++simulation->position;
}

/* Fills the menu, and refuses a number that is not on it. */
static const opening *choose_step(kripke_simulation *simulation, const void *condition,
                                  uint64_t number, menu *steps)
{
    *steps = (menu){.simulation = simulation,
                    .arena = simulation->acted.arena,
                    .condition = stage_condition(simulation, condition)};
    find_steps(steps);
    if (number >= steps->found.all.count)
        refuse_step(simulation, (double)steps->found.all.count);
    return &steps->found.all.items[number];
}

static void take_step(kripke_simulation *simulation, const void *condition, uint64_t number)
{
    menu steps;
    const opening *taken = choose_step(simulation, condition, number, &steps);
    take(&steps, taken, earliest_delay(&steps, taken));
}

/* A condition was tested after the earliest delay, so one that depends on time keeps to that. */
static rational random_delay(const menu *of, const opening *taken)
{
    const probe *tested = of->condition ? of->condition->queries->target : NULL;
    if (!taken->delays.count || (tested && (tested->reads_clocks || tested->reads_deadlock)))
        return earliest_delay(of, taken);
    return delays_at_random(of->arena, taken->delays, of->from.entered.time,
                            &of->simulation->random);
}

static void take_random_steps(kripke_simulation *simulation, const void *condition, size_t count)
{
    const stage *wanted = stage_condition(simulation, condition);
    bool has_step = true;
    for (size_t i = 0; i < count && has_step; i++) {
        menu steps = {.simulation = simulation,
                      .arena = arena_open_scratch(&simulation->model->budget),
                      .condition = wanted};
        find_steps(&steps);
        has_step = steps.found.all.count > 0;
        if (has_step) {
            const opening *taken =
                &steps.found.all.items[random_below(&simulation->random, steps.found.all.count)];
            take(&steps, taken, random_delay(&steps, taken));
        }
        arena_close(steps.arena);
    }
}

static void let_time_pass(kripke_simulation *simulation, const char *text)
{
    diagnostics *messages = &simulation->model->messages;
    arena *arena = simulation->acted.arena;
    rational amount = rational_parse(arena, text);
    if (!amount)
        refuse(messages, (span){0}, "a delay is a number such as 2, 2.5 or 5/2, and `%s` is not",
               text);
    if (!simulation->position)
        refuse(messages, (span){0}, "time starts once the initial state is taken");
    choose_times(simulation);
    visit at = current_visit(simulation);
    timeline line = timeline_new(arena, own(simulation)->stage, at.state, at.entered);
    rational total = rational_sum(simulation->arena, at.delay, amount);
    if (!delays_contain(line.allowed, total)) {
        cut limit = vec_last(&line.allowed);
        if (own(simulation)->stage->composer->sojourn.is_urgent)
            refuse(messages, (span){0},
                   "no time can pass here, as the state is urgent or committed");
        refuse(messages, (span){0}, "the invariants allow a delay of %s %s",
               limit.is_after ? "at most" : "less than",
               rational_text(arena, rational_difference(arena, limit.at, at.delay)));
    }
    at.delay = total;
    end_run_here(simulation);
    vec_last(&own(simulation)->run.visits) = at;
    simulation->wants_concrete = true;
}

static void replay(kripke_simulation *simulation, const saved_trace *file)
{
    simulator *by = own(simulation);
    by->run = read_timed_run(simulation->arena, by->stage, file);
    by->has_times = true;
    simulation->length = simulation->position = by->run.visits.count;
}

static const kripke_trace *view(kripke_simulation *simulation, size_t first, bool with_definitions)
{
    (void)with_definitions;
    simulator *by = own(simulation);
    arena *arena = simulation->viewed.arena;
    if (!first || is_concrete(simulation))
        choose_times(simulation);
    timed_run part = {.ending = ENDING_GOAL, .loop = NO_LOOP};
    for (size_t i = first; i < simulation->position; i++)
        vec_push(arena, &part.visits, by->run.visits.items[i]);
    if (simulation_shows_loop(simulation, by->run.loop, first, simulation->position)) {
        part.ending = ENDING_LOOP;
        part.loop = by->run.loop - first;
        part.loop_is_partial = by->run.loop_is_partial;
    } else if (part.visits.count) {
        vec_last(&part.visits) = current_visit(simulation);
    }
    vec_each (each, &part.visits)
        each->delay = by->has_times ? each->delay : NULL;
    narrator teller = narrator_new(arena, by->stage);
    return narrate_run(&teller, &part, false);
}

/* ---- Looking inside ---- */

static void find_obstacles(kripke_simulation *simulation, obstacle_page *page)
{
    menu steps = {.simulation = simulation, .arena = simulation->acted.arena};
    find_steps(&steps);
    narrator teller = narrator_new(steps.arena, own(simulation)->stage);
    find_network_obstacles(&teller, &steps.found, page);
}

static action_id action_to_dissect(kripke_simulation *simulation, const void *condition,
                                   uint64_t number)
{
    if (number == KRIPKE_NEXT_STEP && simulation->position) {
        const visit *at = &own(simulation)->run.visits.items[simulation->position - 1];
        if (at->action == NO_ACTION)
            refuse_next_step(simulation);
        stage_visit(own(simulation)->stage, at->state);
        return at->action;
    }
    menu steps;
    return choose_step(simulation, condition, number, &steps)->action;
}

static kripke_dissection dissect(kripke_simulation *simulation, const void *condition,
                                 uint64_t number)
{
    action_id taken = action_to_dissect(simulation, condition, number);
    narrator teller = narrator_new(simulation->acted.arena, own(simulation)->stage);
    return taken == NO_ACTION ? (kripke_dissection){0} : dissect_action(&teller, taken);
}

const simulation_calls TIMED_SIMULATION = {.start = start,
                                           .list = list_steps,
                                           .take = take_step,
                                           .random = take_random_steps,
                                           .replay = replay,
                                           .view = view,
                                           .delay = let_time_pass,
                                           .is_concrete = is_concrete,
                                           .find_obstacles = find_obstacles,
                                           .dissect = dissect};
