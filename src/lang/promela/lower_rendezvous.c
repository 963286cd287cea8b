/* A rendezvous is a send that leaves its message in carried cells, and needs a receive next. */
#include "lang/promela/lower.h"

static queue_choice rendezvous_queues(lowering *l, const statement *transfer)
{
    queue_choice all = pml_queues(l, transfer->terms.items[0], transfer->terms.count - 1, false);
    size_t kept = 0;
    vec_each (each, &all.queues)
        if (!each->shape->capacity)
            all.queues.items[kept++] = *each;
    all.queues.count = kept;
    return all;
}

/* Whether this receive of `l->self` takes the message. */
static const code *takes(lowering *l, const statement *receive, const offer *message)
{
    const code *is_same =
        pml_apply(l, CODE_EQUAL, pml_value(l, receive->terms.items[0]), message->channel);
    return code_and(l->program, is_same, pml_matches(l, &receive->terms, message));
}

/* During a rendezvous nothing else can run, so only the receives among its rivals count. */
static const code *hears(lowering *l, const edge *receive, const offer *message)
{
    const code *result = takes(l, receive->step, message);
    vec_each (rival, &receive->rivals)
        if ((*rival)->kind == DO_RECEIVE)
            result = code_and(l->program, result, code_not(l->program, takes(l, *rival, message)));
    return result;
}

/* ---- Receives ---- */

static void add_listener(lowering *l, const node *point, const edge *receive)
{
    listener made = {l->self, point, receive, .from = rendezvous_queues(l, receive->step)};
    if (!made.from.queues.count)
        return;
    command heard = pml_command(l, point, receive);
    heard.guard = hears(l, receive, &l->carried);
    bool can_fit = false;
    vec_each (each, &made.from.queues) {
        const code *fault = pml_field_fault(l, receive->step, each->shape);
        if (receive->step->keeps_message)
            fault = pml_fail(l, receive->step->place, "a rendezvous cannot leave its message");
        if (fault)
            pml_then(l, &heard.effect, pml_if(l, each->is_meant, fault, NULL));
        can_fit |= !fault;
    }
    if (can_fit)
        pml_then(l, &heard.effect, pml_take_fields(l, receive->step, &l->carried));
    made.command = pml_add_command(l, point, heard);
    vec_push(l->arena, &l->listeners, made);
}

static const code *add_carried(lowering *l, interval range)
{
    vec_push(l->arena, &l->protocol->carried, pml_scratch(l, range));
    return pml_get(l, vec_last(&l->protocol->carried));
}

static void add_carried_cells(lowering *l)
{
    l->carried.channel = add_carried(l, (interval){0, (cell)l->cast->channel_count});
    for (size_t i = 0;; i++) {
        interval range = NO_CELL;
        vec_each (each, &l->banks) {
            const channel_shape *shape = each->declared->shape;
            if (!shape->capacity && i < shape->fields.count)
                range = interval_hull(range, pml_range(l, shape->fields.items[i].type,
                                                       shape->fields.items[i].values));
        }
        if (interval_is_empty(range))
            return;
        vec_push(l->arena, &l->carried.fields, add_carried(l, range));
    }
}

void pml_find_listeners(lowering *l)
{
    if (!l->model->has_rendezvous)
        return;
    add_carried_cells(l);
    vec_each (each, &l->processes) {
        l->self = each;
        vec_each (point, &each->type->flow->points)
            vec_each (option, &(*point)->edges)
                if (option->step->kind == DO_RECEIVE && !(*point)->around.in_d_step)
                    add_listener(l, *point, option);
    }
}

/* ---- Sends ---- */

/* NULL if it surely cannot. */
static const code *would_take(lowering *l, const listener *asked, const queue *through,
                              const offer *message)
{
    bool may_listen = false;
    vec_each (each, &asked->from.queues)
        may_listen |= each->bank == through->bank &&
                      !interval_is_empty(
                          interval_meet(code_bounds(each->member), code_bounds(through->member)));
    const process *self = l->self;
    if (!may_listen || asked->process->role->pid == self->role->pid)
        return NULL;
    l->self = asked->process;
    const code *result =
        code_and(l->program, pml_provided(l), takes(l, asked->edge->step, message));
    l->self = self;
    return pml_is_false(result) ? NULL : result;
}

const code *pml_can_hand_over(lowering *l, const statement *send)
{
    queue_choice choice = rendezvous_queues(l, send);
    const code *result = pml_int(l, 0);
    vec_each (each, &choice.queues) {
        const code *is_taken = pml_field_fault(l, send, each->shape);
        if (!is_taken) {
            offer message = pml_message(l, send, each);
            is_taken = pml_int(l, 0);
            vec_each (other, &l->listeners) {
                const code *takes_it = would_take(l, other, each, &message);
                if (takes_it)
                    is_taken = code_or(l->program, is_taken,
                                       code_and(l->program,
                                                pml_is_at(l, other->process, other->point->point),
                                                takes_it));
            }
        }
        result = pml_if(l, each->is_meant, is_taken, result);
    }
    return result;
}

/* Sets `is_called` for each listener that may take it. */
static const code *send_through(lowering *l, const edge *send, const queue *through,
                                bool *is_called)
{
    if (send->in_d_step)
        return pml_fail(l, send->step->place, "a `d_step` cannot send on a rendezvous channel");
    const code *effect = pml_field_fault(l, send->step, through->shape);
    if (effect)
        return effect;
    offer message = pml_message(l, send->step, through);
    const uint32_t *carried = l->protocol->carried.items;
    effect = pml_observe(l, DO_SEND, &message);
    pml_then(l, &effect, pml_set(l, carried[0], message.channel));
    for (size_t i = 0; i < message.fields.count; i++)
        pml_then(l, &effect, pml_set(l, carried[i + 1], message.fields.items[i]));
    budget_spend(arena_budget(l->arena), l->listeners.count);
    for (size_t i = 0; i < l->listeners.count; i++)
        is_called[i] |= would_take(l, &l->listeners.items[i], through, &message) != NULL;
    return effect;
}

bool pml_make_offer(lowering *l, const edge *send, command *made)
{
    queue_choice choice = rendezvous_queues(l, send->step);
    if (!choice.queues.count)
        return false;
    bool *is_called = arena_array(l->arena, bool, l->listeners.count);
    made->guard = pml_int(l, 0);
    vec_each (each, &choice.queues) {
        const code *own = send_through(l, send, each, is_called);
        made->guard = code_or(l->program, made->guard, each->is_meant);
        made->effect = made->effect ? pml_if(l, each->is_meant, own, made->effect) : own;
    }
    menu *receives = arena_new(l->arena, menu);
    for (size_t i = 0; i < l->listeners.count; i++)
        if (is_called[i])
            vec_push(l->arena, receives, l->listeners.items[i].command);
    made->next = receives;
    made->needs_next = true;
    return true;
}
