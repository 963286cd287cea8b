#include "check/untimed/course.h"

static bool is_same_action(const composer *steps, const action *offered, const untimed *lowered,
                           chain taken)
{
    uint32_t matched = 0;
    for (size_t i = 0; i < taken.count; i++) {
        party mover = lowered->parties.items[taken.firings[i].command->id];
        if (!mover.edge)
            continue;
        if (matched == offered->movers.count)
            return false;
        const offer *made = composer_member(steps, offered->movers, matched++);
        if (made->process != mover.process || made->edge != mover.edge ||
            made->choice != taken.firings[i].choice)
            return false;
    }
    return matched == offered->movers.count;
}

/* Past the end of a run, its loop goes round again. */
static size_t folded(const protocol_run *run, size_t position)
{
    size_t length = run->step_ends.count - 1;
    if (run->ending != RUN_ENDS_IN_LOOP || position < length)
        return position;
    return run->loop + (position - run->loop) % (length - run->loop);
}

/* Leaves the stage at the state after them. */
static timed_path *first_actions(arena *arena, const stage *on, const untimed *lowered,
                                 const protocol_run *run, size_t count)
{
    timed_path *made = arena_new(arena, timed_path);
    const composer *steps = stage_visit(on, on->initial);
    for (size_t i = 0; i < count; i++) {
        chain taken = run_step(run, folded(run, i) + 1);
        budget_require(arena_budget(arena), taken.firings, "a run has an empty step");
        uint32_t number = 0;
        while (number < steps->actions.count &&
               !is_same_action(steps, &steps->actions.items[number], lowered, taken))
            number++;
        budget_require(arena_budget(arena), number < steps->actions.count,
                       "a run has a step that the network lacks");
        vec_push(arena, &made->actions, number);
        stage_visit(on, stage_fire(on, number)->state);
    }
    return made;
}

timed_path *path_of_run(arena *arena, const stage *on, const untimed *lowered,
                        const protocol_run *run)
{
    size_t count = run->step_ends.count - 1;
    bool faults = run->ending == RUN_ENDS_IN_FAULT;
    timed_path *made = first_actions(arena, on, lowered, run, count - (faults && count));
    made->ending = faults                            ? ENDING_FAULT
                   : run->ending == RUN_ENDS_IN_LOOP ? ENDING_LOOP
                                                     : ENDING_GOAL;
    made->loop = run->loop;
    if (!faults || !count)
        return made;
    uint64_t top = 0;
    vec_each (each, &on->composer->actions)
        top = each->priority > top ? each->priority : top;
    for (uint32_t number = 0; number < on->composer->actions.count; number++) {
        if (on->composer->actions.items[number].priority == top &&
            stage_fire(on, number)->sojourn.mishap.site) {
            vec_push(arena, &made->actions, number);
            return made;
        }
    }
    return NULL;
}

static bool holds(const replayed_run *run, const expr *condition, size_t position)
{
    return run->word.holds_at(run->word.context, condition, folded(&run->run, position));
}

timed_path *path_of_query(arena *arena, const stage *on, const untimed *lowered,
                          const lowered_query *asked, const replayed_run *run)
{
    if (!asked->target)
        return path_of_run(arena, on, lowered, &run->run);
    bool has_loop = run->run.ending == RUN_ENDS_IN_LOOP;
    size_t end = run->word.length + (has_loop ? run->word.length - run->word.loop : 0);
    size_t trigger = SIZE_MAX;
    for (size_t i = 0; i < end; i++) {
        if (!holds(run, asked->target, i))
            trigger = SIZE_MAX;
        else if (trigger == SIZE_MAX &&
                 (!asked->can_idle || (asked->trigger ? holds(run, asked->trigger, i) : i == 0)))
            trigger = i;
        if (trigger != SIZE_MAX && (!asked->can_idle || holds(run, asked->can_idle, i))) {
            timed_path *made = first_actions(arena, on, lowered, &run->run, i);
            made->ending = asked->can_idle ? ENDING_IDLE : ENDING_GOAL;
            made->trigger = trigger;
            return made;
        }
    }
    budget_require(arena_budget(arena), trigger < run->word.length && run->word.loop != NO_LOOP,
                   "a run does not show what its query asks");
    timed_path *made = path_of_run(arena, on, lowered, &run->run);
    made->ending = has_loop ? ENDING_LOOP : ENDING_STUCK;
    made->trigger = trigger;
    return made;
}
