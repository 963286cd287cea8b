#include "check/timed/narrate.h"

#include <inttypes.h>

#include "check/timed/conjunction.h"

typedef VEC(kripke_binding) binding_vec;

static size_t first_clock_signal(const stage *on)
{
    return on->network->processes.count + on->network->variables.count;
}

narrator narrator_new(arena *arena, const stage *on)
{
    const network *of = on->network;
    kripke_signal *signals =
        arena_array(arena, kripke_signal, first_clock_signal(on) + on->clock_count);
    kripke_signal *next = signals;
    vec_each (each, &of->processes)
        *next++ = (kripke_signal){.name = each->name, .type = KRIPKE_LOCATION};
    vec_each (each, &of->variables)
        *next++ = (kripke_signal){.name = each->name,
                                  .type = each->is_boolean ? KRIPKE_BOOLEAN : KRIPKE_INTEGER};
    for (uint32_t i = 1; i < on->clock_count; i++)
        *next++ = (kripke_signal){
            .name = of->clocks.items[i], .role = KRIPKE_CLOCK, .type = KRIPKE_RATIONAL};
    return (narrator){arena, on, signals};
}

kripke_bindings narrate_state(const narrator *by, const cell *before, const cell *after)
{
    const network *of = by->stage->network;
    const blueprint *plan = by->stage->composer->blueprint;
    const kripke_signal *signal = by->signals;
    binding_vec changes = {0};
    vec_each (each, &of->processes) {
        uint32_t place = blueprint_place(plan, each->address);
        if (!before || before[place] != after[place])
            vec_push(by->arena, &changes,
                     (kripke_binding){signal, each->locations.items[after[place]].name});
        signal++;
    }
    vec_each (each, &of->variables) {
        uint32_t place = blueprint_place(plan, each->address);
        const char *truth = after[place] ? "true" : "false";
        if (!before || before[place] != after[place])
            vec_push(by->arena, &changes,
                     (kripke_binding){signal, each->is_boolean ? truth
                                                               : arena_format(by->arena, "%" PRId32,
                                                                              after[place])});
        signal++;
    }
    return (kripke_bindings){changes.items, changes.count};
}

kripke_move narrate_move(const narrator *by, const offer *made)
{
    const network *of = by->stage->network;
    const process *mover = &of->processes.items[made->process];
    size_t count = made->edge->selections.count;
    kripke_signal *signals = arena_array(by->arena, kripke_signal, count);
    kripke_binding *selections = arena_array(by->arena, kripke_binding, count);
    for (size_t i = 0; i < count; i++) {
        signals[i] = (kripke_signal){.name = made->edge->selections.items[i].name,
                                     .role = KRIPKE_SELECTION,
                                     .type = KRIPKE_INTEGER};
        selections[i] = (kripke_binding){
            &signals[i], arena_format(by->arena, "%" PRId32, selection_value(of, made, i))};
    }
    return (kripke_move){.process = mover->name,
                         .source = mover->locations.items[made->edge->source].name,
                         .target = mover->locations.items[made->edge->target].name,
                         .edge = (size_t)(made->edge - mover->edges.items),
                         .selections = {selections, count}};
}

kripke_action narrate_action(const narrator *by, action_id id)
{
    composer *steps = by->stage->composer;
    slice movers = composer_action(steps, id)->movers;
    kripke_move *moves = arena_array(by->arena, kripke_move, movers.count);
    for (uint32_t i = 0; i < movers.count; i++)
        moves[i] = narrate_move(by, composer_member(steps, movers, i));
    uint32_t used = composer_member(steps, movers, 0)->channel;
    return (kripke_action){
        .moves = moves,
        .move_count = movers.count,
        .channel = used == NO_CHANNEL ? NULL : by->stage->network->channels.items[used].name};
}

const char *narrate_zone(const narrator *by, zone told)
{
    return told.bounds && told.size > 1 ? zone_text(by->arena, by->stage, told) : NULL;
}

kripke_instant narrate_instant(const narrator *by, instant told)
{
    size_t count = by->stage->clock_count - 1;
    const kripke_signal *signals = by->signals + first_clock_signal(by->stage);
    kripke_binding *clocks = arena_array(by->arena, kripke_binding, count);
    for (size_t i = 0; i < count; i++)
        clocks[i] = (kripke_binding){&signals[i], rational_text(by->arena, told.clocks[i + 1])};
    return (kripke_instant){rational_text(by->arena, told.time), {clocks, count}};
}

static kripke_bindings narrate_resets(const narrator *by, const visit *before, instant after,
                                      kripke_bindings clocks)
{
    if (!before)
        return clocks;
    arena *scratch = arena_open_scratch(arena_budget(by->arena));
    binding_vec resets = {0};
    for (size_t i = 1; i <= clocks.count; i++)
        if (!mpq_equal(rational_sum(scratch, before->entered.clocks[i], before->delay),
                       after.clocks[i]))
            vec_push(by->arena, &resets, clocks.items[i - 1]);
    arena_close(scratch);
    return (kripke_bindings){resets.items, resets.count};
}

static kripke_step narrate_visit(const narrator *by, const visit *before, const visit *told)
{
    kripke_step step = {.changes = narrate_state(by, before ? before->state : NULL, told->state),
                        .zone = narrate_zone(by, told->zone)};
    if (step.zone)
        step.constraints = zone_constraints(by->arena, told->zone, &step.constraint_count);
    if (told->delay) {
        step.entered = narrate_instant(by, told->entered);
        step.resets = narrate_resets(by, before, told->entered, step.entered.clocks);
        step.delay = rational_text(by->arena, told->delay);
    }
    if (told->action != NO_ACTION) {
        stage_visit(by->stage, told->state);
        step.action = narrate_action(by, told->action);
    }
    return step;
}

/* ---- Endings ---- */

static kripke_ending ending_of(const timed_run *run, bool is_deadlocked)
{
    static const kripke_ending LOOPS[] = {[PACE_UNKNOWN] = KRIPKE_ENDS_IN_LOOP,
                                          [PACE_DIVERGENT] = KRIPKE_ENDS_IN_DIVERGENT_LOOP,
                                          [PACE_ZENO] = KRIPKE_ENDS_IN_ZENO_LOOP};
    switch (run->ending) {
    case ENDING_GOAL:
        return is_deadlocked ? KRIPKE_ENDS_IN_DEADLOCK : KRIPKE_ENDS_OPEN;
    case ENDING_IDLE:
        return KRIPKE_ENDS_IDLE;
    case ENDING_STUCK:
        return KRIPKE_ENDS_STUCK;
    case ENDING_LOOP:
        return LOOPS[run->pace];
    default:
        return KRIPKE_ENDS_IN_ERROR;
    }
}

static const char *explain(const timed_run *run, kripke_ending ending, bool is_deadlocked)
{
    switch (ending) {
    case KRIPKE_ENDS_IN_DEADLOCK:
        return "this is a deadlock: no step is possible, now or after any delay";
    case KRIPKE_ENDS_IN_ERROR:
        if (run->ending == ENDING_BAD_QUERY)
            return "here the query meets the run-time error";
        return vec_last(&run->visits).action == NO_ACTION
                   ? "the initial state meets the run-time error"
                   : "this step meets the run-time error";
    case KRIPKE_ENDS_IDLE:
        return is_deadlocked
                   ? "the run idles here for ever: this is a deadlock, in which only time passes"
                   : "the run idles here for ever: nothing forces a step, so only time passes";
    case KRIPKE_ENDS_STUCK:
        return "the run is stuck here: no step is possible, and time cannot go on for ever";
    case KRIPKE_ENDS_IN_DIVERGENT_LOOP:
        return "the loop can go round for ever, while time passes without bound";
    case KRIPKE_ENDS_IN_ZENO_LOOP:
        return "the loop can go round for ever, but only within a bounded time: it is a Zeno run";
    default:
        return NULL;
    }
}

static const char *hint_for(kripke_ending ending, bool is_deadlocked)
{
    if (ending == KRIPKE_ENDS_IDLE && !is_deadlocked)
        return "to force a step, add an invariant, or make a location or a channel urgent";
    return ending == KRIPKE_ENDS_IN_ZENO_LOOP ? "`--non-zeno` leaves such runs out" : NULL;
}

static void narrate_end(const narrator *by, const timed_run *run, bool is_unwanted,
                        kripke_trace *told)
{
    arena *scratch = arena_open_scratch(arena_budget(by->arena));
    const visit *last = &vec_last(&run->visits);
    timeline line = timeline_new(scratch, by->stage, last->state, last->entered);
    bool is_deadlocked = delays_contain(timeline_deadlocked(&line), last->delay);
    told->end = narrate_instant(by, timeline_after(scratch, &line, last->delay));
    told->ending = ending_of(run, is_deadlocked);
    told->explanation = explain(run, told->ending, is_deadlocked);
    told->hint = is_unwanted ? hint_for(told->ending, is_deadlocked) : NULL;
    if (run->trigger_delay) {
        rational entered = run->visits.items[run->trigger].entered.time;
        told->trigger = run->trigger;
        told->trigger_time =
            rational_text(by->arena, rational_sum(scratch, entered, run->trigger_delay));
    }
    arena_close(scratch);
}

const kripke_trace *narrate_run(const narrator *by, const timed_run *run, bool is_unwanted)
{
    const visit *visits = run->visits.items;
    kripke_step *steps = arena_array(by->arena, kripke_step, run->visits.count);
    for (size_t i = 0; i < run->visits.count; i++)
        steps[i] = narrate_visit(by, i ? &visits[i - 1] : NULL, &visits[i]);
    kripke_trace *told = arena_new(by->arena, kripke_trace);
    *told =
        (kripke_trace){.signals = by->signals,
                       .signal_count = first_clock_signal(by->stage) + by->stage->clock_count - 1,
                       .steps = steps,
                       .step_count = run->visits.count,
                       .loop = run->loop,
                       .loop_is_partial = run->loop_is_partial};
    if (run->visits.count && visits->delay)
        narrate_end(by, run, is_unwanted, told);
    return told;
}
