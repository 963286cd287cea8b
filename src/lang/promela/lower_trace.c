/* `trace` and `notrace`: an automaton in the state, which follows the sends and receives that it
 * mentions. It rests at ABSENT_POINT once it has nothing more to say. */
#include "lang/promela/lower.h"

static const code *is_on_channel(lowering *l, const statement *pattern, statement_kind kind,
                                 const offer *event)
{
    if (pattern->kind != DO_SEND && pattern->kind != DO_RECEIVE)
        refuse(l->messages, pattern->place, "each step of a `%s` is a send or a receive",
               l->model->trace->name);
    if (pattern->kind != kind)
        return pml_int(l, 0);
    return pml_apply(l, CODE_EQUAL, pml_value(l, pattern->terms.items[0]), event->channel);
}

/* `is_alarm` if the model is then at fault. */
static const code *stop(lowering *l, bool is_alarm)
{
    const proctype *trace = l->model->trace;
    const code *effect = pml_set(l, l->trace_point, pml_int(l, ABSENT_POINT));
    if (is_alarm)
        pml_then(l, &effect,
                 pml_alarm(l, trace, trace->place,
                           l->model->trace_is_forbidden
                               ? "the sends and receives are those that `notrace` forbids"
                               : "a send or a receive is not one that `trace` allows"));
    return effect;
}

static const code *follow(lowering *l, const node *from, statement_kind kind, const offer *event,
                          const code **is_mentioned)
{
    const bool is_forbidden = l->model->trace_is_forbidden;
    const code *effect = stop(l, !is_forbidden);
    for (size_t i = from->edges.count; i-- > 0;) {
        const edge *each = &from->edges.items[i];
        const code *is_same = is_on_channel(l, each->step, kind, event);
        *is_mentioned = code_or(l->program, *is_mentioned, is_same);
        effect = pml_if(l, code_and(l->program, is_same, pml_matches(l, &each->step->terms, event)),
                        is_forbidden && each->target->kind == NODE_END
                            ? stop(l, true)
                            : pml_set(l, l->trace_point, pml_int(l, each->target->point)),
                        effect);
    }
    return effect;
}

const code *pml_observe(lowering *l, statement_kind kind, const offer *event)
{
    if (!l->model->trace)
        return NULL;
    const code *effect = NULL, *is_mentioned = pml_int(l, 0);
    vec_each (point, &l->model->trace->flow->points)
        effect = pml_if(l, pml_equals(l, pml_get(l, l->trace_point), (*point)->point),
                        follow(l, *point, kind, event, &is_mentioned), effect);
    return pml_if(l, is_mentioned, effect, NULL);
}

/* It takes an actor of its own, whose one step is possible only where nothing else is. */
void pml_check_trace_end(lowering *l)
{
    const proctype *trace = l->model->trace;
    if (!trace || l->model->trace_is_forbidden)
        return;
    const code *is_complete = pml_equals(l, pml_get(l, l->trace_point), ABSENT_POINT);
    vec_each (point, &trace->flow->points)
        if ((*point)->roles & LABEL_END)
            is_complete = code_or(l->program, is_complete,
                                  pml_equals(l, pml_get(l, l->trace_point), (*point)->point));
    const code *guard = code_and(l->program, pml_last_resort(l), code_not(l->program, is_complete));
    guard = code_and(l->program, guard, pml_get(l, l->process_count));
    command made = {
        .actor = (uint32_t)l->protocol->actors.count,
        .guard = code_and(l->program, guard, pml_nobody_can_move(l, trace->place)),
        .effect = code_sequence(l->program, stop(l, false),
                                pml_alarm(l, trace->flow, trace->place,
                                          "the run stops before `trace` has come to an end"))};
    control_point only = {.name = "waiting", .is_end = true};
    vec_push(l->arena, &only.menu, protocol_add_command(l->protocol, made));
    actor watcher = {.name = "trace", .address = NO_CELL_ADDRESS};
    vec_push(l->arena, &watcher.points, only);
    vec_push(l->arena, &l->protocol->actors, watcher);
}
