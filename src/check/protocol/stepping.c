/* Stepping through a protocol, on the same player that replays the engine's runs. */
#include <stdlib.h>
#include <string.h>

#include "check/load.h"
#include "check/protocol/form.h"
#include "check/protocol/inspect.h"
#include "check/protocol/read_run.h"
#include "check/simulation.h"
#include "check/telling.h"
#include "evidence/protocol_sight.h"

enum {
    LANDMARK_SPACING = 64
};

typedef struct {
    const protocol *protocol; /* that the run is of; the model's may have outgrown it */
    arena *player_arena;
    player *player;     /* or NULL */
    size_t known_count; /* of the propositions that the player knows */

    protocol_run run; /* step i leads to state i */
    bool loop_is_partial;
    VEC(snapshot) landmarks; /* states at equal distances, from the first on */
    size_t landmark_count;   /* of those that are up to date */
    size_t cursor;           /* the position that the player is at, or SIZE_MAX */
} simulator;

static simulator *own(const kripke_simulation *simulation)
{
    return simulation->inner;
}

static void drop_player(void *inner)
{
    simulator *by = inner;
    arena_close(by->player_arena);
    by->player_arena = NULL;
    by->player = NULL;
}

static void *start(kripke_simulation *simulation)
{
    simulator *made = arena_new(simulation->arena, simulator);
    made->protocol = simulation->model->system;
    arena_defer(simulation->arena, drop_player, made);
    return made;
}

static player *hire_player(kripke_simulation *simulation)
{
    simulator *by = own(simulation);
    size_t count = by->protocol->vocabulary->propositions.count;
    if (!by->player || by->known_count != count) {
        drop_player(by);
        by->player_arena = arena_open(&simulation->model->budget);
        by->player = player_new(by->player_arena, by->protocol, NULL, 0);
        by->known_count = count;
        by->cursor = SIZE_MAX;
    }
    return by->player;
}

/* Brings the player to a position. Whoever moves it from there must forget the cursor. */
static player *go_to(kripke_simulation *simulation, size_t position)
{
    simulator *by = own(simulation);
    player *playing = hire_player(simulation);
    size_t passed = (position + LANDMARK_SPACING - 1) / LANDMARK_SPACING;
    passed = passed < by->landmark_count ? passed : by->landmark_count;
    size_t at = passed ? (passed - 1) * LANDMARK_SPACING + 1 : 0;
    if (by->cursor >= at && by->cursor <= position)
        at = by->cursor;
    else if (passed)
        player_restore(playing, by->landmarks.items[passed - 1]);
    else
        player_reset(playing);
    for (by->cursor = SIZE_MAX; at < position; at++) {
        player_follow(playing, run_step(&by->run, at));
        if (at != by->landmark_count * LANDMARK_SPACING)
            continue;
        if (by->landmark_count == by->landmarks.count)
            vec_push(simulation->arena, &by->landmarks, NULL);
        snapshot *landmark = &by->landmarks.items[by->landmark_count];
        *landmark = player_save(playing, simulation->arena, *landmark);
        by->landmark_count++;
    }
    by->cursor = position;
    return playing;
}

/* Keeps the first `length` states. */
static void cut_run(kripke_simulation *simulation, size_t length)
{
    simulator *by = own(simulation);
    by->run.ending = RUN_ENDS_OPEN;
    by->run.step_ends.count = length;
    by->run.firings.count = length ? vec_last(&by->run.step_ends) : 0;
    size_t landmarks = (length + LANDMARK_SPACING - 1) / LANDMARK_SPACING;
    by->landmark_count = landmarks < by->landmark_count ? landmarks : by->landmark_count;
    by->cursor = by->cursor <= length ? by->cursor : SIZE_MAX;
    simulation->length = simulation->position = length;
}

/* ---- Whole runs ---- */

static kripke_trace *tell(kripke_simulation *simulation, arena *arena, size_t first, size_t end)
{
    simulator *by = own(simulation);
    if (first >= end)
        return arena_copy(arena, &(kripke_trace){.loop = KRIPKE_NO_LOOP}, sizeof(kripke_trace));
    size_t loop = by->run.ending == RUN_ENDS_IN_LOOP ? by->run.loop : NO_LOOP;
    loop = simulation_shows_loop(simulation, loop, first, end) ? loop : NO_LOOP;
    reporter *teller = reporter_new(arena, go_to(simulation, first ? first + 1 : 0));
    by->cursor = SIZE_MAX;
    kripke_trace *told =
        report_steps(teller, &by->run, first, end - (loop == NO_LOOP), loop, false);
    told->loop_is_partial = loop != NO_LOOP && by->loop_is_partial;
    return told;
}

static void replay(kripke_simulation *simulation, const saved_trace *file)
{
    simulator *by = own(simulation);
    kripke_model *model = simulation->model;
    saved_run read;
    for (;;) {
        arena *arena = simulation->acted.arena;
        read = read_protocol_run(arena, player_new(arena, model->system, NULL, 0), file);
        if (!read.outgrown)
            break;
        model_outgrow(model, read.outgrown);
    }
    vec_reserve(simulation->arena, &by->run.firings, read.run.firings.count);
    vec_reserve(simulation->arena, &by->run.step_ends, read.run.step_ends.count);

    drop_player(by);
    cut_run(simulation, 0);
    by->landmarks.count = by->protocol == model->system ? by->landmarks.count : 0;
    by->protocol = model->system;
    for (size_t i = 0; i < read.run.step_ends.count; i++)
        run_add_step(simulation->arena, &by->run, run_step(&read.run, i));
    by->run.ending = read.run.ending;
    by->run.loop = read.run.loop;
    by->loop_is_partial = read.loop_is_partial;
    simulation->length = read.run.step_ends.count - (read.run.ending == RUN_ENDS_IN_LOOP);
    simulation->position = simulation->length;
}

static void free_text(void *holder)
{
    free(*(char **)holder);
}

/* The run goes over to a protocol that has outgrown its own in the way that a saved one would. */
static void catch_up(kripke_simulation *simulation)
{
    kripke_model *model = simulation->model;
    if (own(simulation)->protocol == model->system)
        return;
    arena *arena = simulation->acted.arena;
    char **text = arena_new(arena, char *);
    arena_defer(arena, free_text, text);
    *text = kripke_trace_text(tell(simulation, arena, 0, simulation->length), KRIPKE_JSON);
    if (!*text)
        budget_stop(&model->budget, STOP_MEMORY);
    size_t position = simulation->position;
    const source *run = copy_or_refuse(arena, "<run>", *text, strlen(*text), &model->messages);
    saved_trace file = open_saved_trace(arena, run, NULL, &model->messages);
    replay(simulation, &file);
    simulation->position = position;
}

static const kripke_trace *view(kripke_simulation *simulation, size_t first, bool with_definitions)
{
    (void)with_definitions;
    return tell(simulation, simulation->viewed.arena, first, simulation->position);
}

/* ---- Single steps ---- */

static void explain_no_step(kripke_simulation *simulation, bool has_step)
{
    diagnostics *messages = &simulation->model->messages;
    player *playing = own(simulation)->player;
    if (has_step) {
        warn_of_unmet_condition(simulation);
    } else if (!simulation->position) {
        diagnose(messages, SEVERITY_WARNING, (span){0}, "the model has no initial state");
    } else if (!player_is_deadlocked(playing)) {
        diagnose(messages, SEVERITY_WARNING, (span){0}, "the run has ended: no step is possible");
    } else {
        diagnose(messages, SEVERITY_WARNING, (span){0},
                 "this state is a deadlock: no step is possible");
        note_waiting(playing, messages);
    }
}

static steps_ahead find_steps(kripke_simulation *simulation, arena *arena, const void **condition)
{
    kripke_model *model = simulation->model;
    for (;;) {
        catch_up(simulation);
        player *playing = go_to(simulation, simulation->position);
        own(simulation)->cursor = SIZE_MAX;
        steps_ahead found = player_list_steps(playing, arena, *condition);
        own(simulation)->cursor = simulation->position;
        if (!found.outgrown) {
            if (!found.chains.count)
                explain_no_step(simulation, found.has_step);
            return found;
        }
        model_outgrow(model, found.outgrown);
        *condition = simulation_read_condition(simulation);
    }
}

static void list_steps(kripke_simulation *simulation, const void *condition, uint64_t first,
                       size_t most, kripke_choices *choices)
{
    arena *arena = simulation->acted.arena;
    steps_ahead found = find_steps(simulation, arena, &condition);
    VEC(kripke_choice) page = {0};
    for (uint64_t i = first; i < found.chains.count && page.count < most; i++) {
        player *playing = go_to(simulation, simulation->position);
        reporter *teller = reporter_new(arena, playing);
        own(simulation)->cursor = SIZE_MAX;
        if (simulation->position)
            report_changes(teller);
        step_fate fate;
        kripke_choice choice = {.action = report_step(teller, found.chains.items[i], &fate)};
        if (fate == STEP_FAULTS)
            choice.fault = narrate_mishap(arena, playing->fault);
        else
            choice.changes = report_changes(teller);
        vec_push(arena, &page, choice);
    }
    *choices = (kripke_choices){(double)found.chains.count, page.items, page.count};
}

/* Whether it passes an alarm. */
static bool take(kripke_simulation *simulation, chain taken)
{
    simulator *by = own(simulation);
    diagnostics *messages = &simulation->model->messages;
    size_t position = simulation->position;
    player *playing = go_to(simulation, position);
    by->cursor = SIZE_MAX;
    if (player_follow(playing, taken) == STEP_FAULTS)
        refuse(messages, playing->fault.site->place, "%s",
               narrate_mishap(messages->arena, playing->fault));
    vec_reserve(simulation->arena, &by->run.firings, by->run.firings.count + taken.count);
    vec_reserve(simulation->arena, &by->run.step_ends, position + 1);

    cut_run(simulation, position);
    run_add_step(simulation->arena, &by->run, taken);
    by->cursor = simulation->length = simulation->position = position + 1;
    return warn_of_alarm(playing, messages);
}

static void take_step(kripke_simulation *simulation, const void *condition, uint64_t number)
{
    steps_ahead found = find_steps(simulation, simulation->acted.arena, &condition);
    if (number >= found.chains.count)
        refuse_step(simulation, (double)found.chains.count);
    take(simulation, found.chains.items[number]);
}

static void take_random_steps(kripke_simulation *simulation, const void *condition, size_t count)
{
    bool goes_on = true;
    for (size_t i = 0; i < count && goes_on; i++) {
        arena *scratch = arena_open_scratch(&simulation->model->budget);
        steps_ahead found = find_steps(simulation, scratch, &condition);
        goes_on = found.chains.count &&
                  !take(simulation,
                        found.chains.items[random_below(&simulation->random, found.chains.count)]);
        arena_close(scratch);
    }
}

/* ---- Looking inside ---- */

static void find_obstacles(kripke_simulation *simulation, obstacle_page *page)
{
    arena *arena = simulation->acted.arena;
    steps_ahead found = find_steps(simulation, arena, &(const void *){NULL});
    find_protocol_obstacles(reporter_new(arena, go_to(simulation, simulation->position)), &found,
                            page);
}

static kripke_dissection dissect(kripke_simulation *simulation, const void *condition,
                                 uint64_t number)
{
    simulator *by = own(simulation);
    arena *arena = simulation->acted.arena;
    chain taken;
    if (number == KRIPKE_NEXT_STEP) {
        if (simulation->position >= by->run.step_ends.count)
            refuse_next_step(simulation);
        taken = run_step(&by->run, simulation->position);
    } else {
        steps_ahead found = find_steps(simulation, arena, &condition);
        if (number >= found.chains.count)
            refuse_step(simulation, (double)found.chains.count);
        taken = found.chains.items[number];
    }
    reporter *teller = reporter_new(arena, go_to(simulation, simulation->position));
    by->cursor = SIZE_MAX;
    return dissect_chain(teller, taken);
}

const simulation_calls PROTOCOL_SIMULATION = {.start = start,
                                              .recover = drop_player,
                                              .list = list_steps,
                                              .take = take_step,
                                              .random = take_random_steps,
                                              .replay = replay,
                                              .view = view,
                                              .find_obstacles = find_obstacles,
                                              .dissect = dissect};
