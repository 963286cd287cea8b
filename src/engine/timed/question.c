#include "engine/timed/question.h"

const char STOPWATCH_DOUBT[] = "stopwatches can only be over-approximated";
static const char HULL_DOUBT[] = "convex hulls may hold states that no run reaches";

timed_path *path_begin_at(const workspace *check, const reach *search, handle node, action_id last,
                          ending ending)
{
    timed_path *path = arena_new(check->results, timed_path);
    path->ending = ending;
    if (search)
        reach_add_path(search, node, last, check->results, &path->actions);
    path->trigger = path->actions.count;
    return path;
}

/* Zones are exact only along a path on which no clock stands still. */
static bool meets_stopwatch(const workspace *check, const timed_path *path)
{
    arena *scratch = arena_open_scratch(check->budget);
    composer *steps = composer_new(scratch, check->plan);
    bool meets = steps->arrival.sojourn.stopped.count > 0;
    for (size_t i = 0; i < path->actions.count && !meets; i++) {
        composer_visit(steps, steps->arrival.state);
        composer_find_actions(steps);
        const action *taken = composer_action(steps, path->actions.items[i]);
        budget_require(check->budget, taken, "a path takes an action that its state lacks");
        meets = composer_fire(steps, taken)->sojourn.stopped.count > 0;
    }
    arena_close(scratch);
    return meets;
}

const char *doubt_about(const workspace *check, const timed_path *path)
{
    if (check->options->store == STORE_CONVEX_HULL && path->actions.count)
        return HULL_DOUBT;
    return meets_stopwatch(check, path) ? STOPWATCH_DOUBT : NULL;
}

static void answer(workspace *check, question *asked, timed_outcome outcome)
{
    asked->is_answered = true;
    double now = clock_seconds();
    outcome.seconds = asked->seconds + now - check->turn_began;
    check->options->on_outcome(check->options->context, asked->number,
                               arena_copy(check->results, &outcome, sizeof outcome));
    check->turn_began += clock_seconds() - now;
}

void answer_unknown(workspace *check, question *asked, const char *reason)
{
    answer(check, asked, (timed_outcome){.verdict = VERDICT_UNKNOWN, .reason = reason});
}

static bool is_existential(const question *asked)
{
    return asked->query->kind == QUERY_POSSIBLY || asked->query->kind == QUERY_POTENTIALLY_ALWAYS;
}

void answer_found(workspace *check, question *asked, timed_path *path)
{
    const char *doubt = doubt_about(check, path);
    if (doubt)
        answer_unknown(check, asked, doubt);
    else
        answer(
            check, asked,
            (timed_outcome){is_existential(asked) ? VERDICT_HOLDS : VERDICT_FAILS, .path = path});
}

void answer_not_found(workspace *check, question *asked)
{
    if (check->options->store == STORE_BIT_STATE)
        answer_unknown(check, asked, "bit-state hashing may have missed states");
    else if (asked->error)
        answer(check, asked, (timed_outcome){VERDICT_ERROR, .path = asked->error});
    else if (asked->doubt)
        answer_unknown(check, asked, asked->doubt);
    else if (is_measurement(asked))
        answer(check, asked, (timed_outcome){VERDICT_VALUE, .intervals = asked->intervals});
    else
        answer(check, asked,
               (timed_outcome){.verdict = is_existential(asked) ? VERDICT_FAILS : VERDICT_HOLDS});
}

void note_obstacle(workspace *check, question *asked, const code_fault *site, timed_path *path)
{
    const char *doubt = is_gap(site) ? site->message : doubt_about(check, path);
    if (asked && doubt && !asked->doubt)
        asked->doubt = doubt;
    if (asked && !doubt && !asked->error)
        asked->error = path;
    if (!doubt && path->ending == ENDING_FAULT && !check->has_shown_fault) {
        check->has_shown_fault = true;
        if (check->options->on_fault)
            check->options->on_fault(check->options->context, path);
    }
}

void note_stopwatch(question *asked)
{
    asked->doubt = asked->doubt ? asked->doubt : STOPWATCH_DOUBT;
}
