#include "check/timed/read_run.h"

#include "check/timed/conjunction.h"
#include "check/timed/narrate.h"
#include "evidence/timed_zones.h"

typedef struct {
    arena *arena;
    diagnostics *messages;
    const char *path;
    size_t position;   /* of the state being read */
    narrator narrator; /* in a scratch arena for each state, as is the line */
    timeline line;
} reader;

__attribute__((format(printf, 3, 4))) static _Noreturn void misfit(const reader *by, span place,
                                                                   const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    refuse_misfit(by->messages, place, by->path, by->position, format, arguments);
}

/* The actions and delays settle every value, so a trace may leave values out. */
static void check_values(const reader *by, const json_t *saved, kripke_bindings actual)
{
    size_t known = 0;
    for (size_t i = 0; i < actual.count && known < json_object_size(saved); i++) {
        const char *name = actual.items[i].signal->name;
        if (!json_object_get(saved, name))
            continue;
        known++;
        if (!saved_has_text(saved, name, actual.items[i].value))
            misfit(by, (span){0}, "the model gives `%s` the value %s, and the trace another", name,
                   actual.items[i].value);
    }
    if (known < json_object_size(saved))
        misfit(by, (span){0}, "it names a process, variable or clock that the model lacks");
}

static bool is_move(const json_t *saved, const kripke_move *move, bool minds_edge)
{
    const json_t *selections = json_object_get(saved, "selections");
    bool is_same =
        saved_has_text(saved, "process", move->process) &&
        saved_has_text(saved, "source", move->source) &&
        saved_has_text(saved, "target", move->target) &&
        (!minds_edge || (size_t)json_integer_value(json_object_get(saved, "edge")) == move->edge);
    for (size_t i = 0; i < move->selections.count; i++)
        is_same &= saved_has_text(selections, move->selections.items[i].signal->name,
                                  move->selections.items[i].value);
    return is_same;
}

static bool is_action(const json_t *moves, kripke_action action, bool minds_edges)
{
    bool is_same = json_array_size(moves) == action.move_count;
    for (size_t i = 0; is_same && i < action.move_count; i++)
        is_same = is_move(json_array_get(moves, i), &action.moves[i], minds_edges);
    return is_same;
}

/* An edge's number only chooses among edges with the same ends, so a trace outlasts a model's
 * edits. */
static action_id find_action(const reader *by, const json_t *moves, rational delay)
{
    composer *steps = by->line.stage->composer;
    action_id found = NO_ACTION;
    span forbidden = {0};
    candidates all = timeline_candidates(&by->line);
    for (size_t i = 0; i < all.count; i++) {
        action_id id = candidate(all, i);
        kripke_action told = narrate_action(&by->narrator, id);
        if (!is_action(moves, told, false))
            continue;
        if (!delays_contain(timeline_takeable(&by->line, id), delay))
            forbidden = composer_member(steps, composer_action(steps, id)->movers, 0)->edge->place;
        else if (found == NO_ACTION || is_action(moves, told, true))
            found = id;
    }
    if (found == NO_ACTION && forbidden.source)
        misfit(by, forbidden, "its step cannot be taken after a delay of %s",
               rational_text(by->line.arena, delay));
    if (found == NO_ACTION)
        misfit(by, (span){0}, "the model has no such step here");
    return found;
}

static void read_visit(const reader *by, const json_t *step, bool is_left, visit *at)
{
    if (!json_is_object(json_object_get(step, "state")))
        misfit(by, (span){0}, "the step has no `state` object");
    check_values(by, json_object_get(step, "state"), narrate_state(&by->narrator, NULL, at->state));
    check_values(by, json_object_get(step, "clocks"),
                 narrate_instant(&by->narrator, at->entered).clocks);
    const char *delay = json_string_value(json_object_get(step, "delay"));
    at->delay = delay ? rational_parse(by->arena, delay) : NULL;
    if (!at->delay)
        misfit(by, (span){0}, "the step has no `delay` such as \"0\" or \"5/2\"");
    if (!by->line.allowed.count)
        misfit(by, (span){0}, "the state breaks an invariant");
    if (!delays_contain(by->line.allowed, at->delay))
        misfit(by, (span){0}, "the delay is %s, and the state allows only %s", delay,
               delays_text(by->line.arena, by->line.allowed));
    const json_t *moves = json_object_get(step, "moves");
    if (is_left || moves)
        at->action = find_action(by, moves, at->delay);
}

/* Takes the action of the last visit, if it has one. */
static void follow_action(const reader *by, const json_t *saved, bool is_last, timed_run *run)
{
    visit *at = &vec_last(&run->visits);
    if (at->action == NO_ACTION)
        return;
    const stage *on = by->line.stage;
    mishap fault = stage_fire(on, at->action)->sojourn.mishap;
    if (fault.site && (!is_last || run->loop != NO_LOOP))
        misfit(by, fault.site->place, "%s", narrate_mishap(by->line.arena, fault));
    if (fault.site) {
        warn_of_saved_fault(by->messages);
        at->action = NO_ACTION;
    } else if (run->loop == NO_LOOP || !is_last) {
        vec_push(by->arena, &run->visits, visit_after(by->arena, &by->line, at));
    } else {
        run->ending = ENDING_LOOP;
        run->loop_is_partial = json_is_true(json_object_get(saved, "loop_is_partial"));
        kripke_bindings unequal = narrate_state(&by->narrator, run->visits.items[run->loop].state,
                                                on->composer->arrival.state);

        /* The query is unknown here, so a partial loop is held only to its locations. */
        if (unequal.count &&
            (!run->loop_is_partial || unequal.items->signal->type == KRIPKE_LOCATION))
            misfit(by, (span){0}, "the loop does not come back to the same `%s`",
                   unequal.items->signal->name);
    }
}

timed_run read_timed_run(arena *arena, const stage *on, const saved_trace *file)
{
    budget *budget = arena_budget(arena);
    struct arena *scratch = arena_open_scratch(budget);
    const json_t *saved = file->json;
    const json_t *steps = json_object_get(saved, "steps");
    size_t length = json_array_size(steps);
    reader by = {.arena = arena,
                 .messages = file->messages,
                 .path = file->path,
                 .narrator = narrator_new(scratch, on)};
    timed_run run = {.ending = ENDING_GOAL,
                     .loop = saved_loop(saved, length, file->path, file->messages)};
    if (length && stage_visit(on, on->initial)->sojourn.mishap.site) {
        warn_of_saved_fault(file->messages);
        length = 0;
    }
    if (length)
        vec_push(arena, &run.visits, visit_at_start(arena, on));
    for (; by.position < length; by.position++) {
        visit *at = &vec_last(&run.visits);
        bool is_last = by.position + 1 == length;
        by.narrator.arena = arena_open_scratch(budget);
        by.line = timeline_new(by.narrator.arena, on, at->state, at->entered);
        read_visit(&by, json_array_get(steps, by.position), !is_last || run.loop != NO_LOOP, at);
        follow_action(&by, saved, is_last, &run);
        arena_close(by.narrator.arena);
    }
    arena_close(scratch);
    return run;
}
