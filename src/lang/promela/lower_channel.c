/* Which channel a reference means. */
#include "lang/promela/lower.h"

/* A guess. A parameter is taken to hold a channel that is older than its process. */
static bool may_be_held(const lowering *l, const variable *holder, const bank *checked,
                        size_t fields, bool may_have_more)
{
    if (l->cast->expects_any_channel)
        return true;
    if (holder->is_parameter && !holder->is_written && checked->owner &&
        checked->owner->role->pid >= l->self->role->pid)
        return false;
    const variable *declared = checked->declared;
    size_t own = declared->shape->fields.count;
    return (declared->uses_as_value > 0 || declared->is_written) &&
           (own == fields || (may_have_more && own > fields));
}

/* A channel goes with the process that made it, which outlives those with higher pids. */
static const code *exists(lowering *l, const bank *checked)
{
    const process *owner = checked->owner;
    if (!owner || owner == l->self || !owner->type->flow->can_end ||
        (l->self && owner->role->pid < l->self->role->pid))
        return pml_int(l, 1);
    return code_not(l->program, pml_is_at(l, owner, ABSENT_POINT));
}

static const code *no_channel(lowering *l, const term *channel, const code *number, bool is_guess)
{
    const code *missing = pml_fail(
        l, channel->place,
        arena_format(l->arena, "`%s` holds no channel, or that of a process that has ended",
                     channel->variable->name));
    if (!is_guess)
        return code_sequence(l->program, number, missing);
    code_fault other = pml_guard_guess(l, (doubt){.kind = DOUBT_CHANNEL}, channel->place);
    return pml_if(l, number, code_fail(l->program, other), missing);
}

static queue queue_in(lowering *l, const bank *holder, const code *number)
{
    interval members = {0, (cell)holder->declared->size - 1};
    const code *member =
        members.high ? pml_within(l, pml_plus(l, number, -holder->first), members) : pml_int(l, 0);
    const code *is_inside = pml_apply(l, CODE_EQUAL, number, pml_plus(l, member, holder->first));
    return (queue){holder, holder->declared->shape, member,
                   code_and(l->program, is_inside, exists(l, holder))};
}

queue_choice pml_queues(lowering *l, const term *channel, size_t fields, bool may_have_more)
{
    const variable *holder = channel->variable;
    queue_choice choice = {.number = pml_value(l, channel)};
    bool is_direct = holder->shape && !holder->is_written, is_guess = false;
    vec_each (each, &l->banks) {
        interval numbers = {each->first, each->first + (cell)each->declared->size - 1};
        if (is_direct ? each->declared != holder || (each->owner && each->owner != l->self)
                      : interval_is_empty(interval_meet(numbers, code_bounds(choice.number))))
            continue;
        if (!is_direct && !code_is_constant(choice.number) &&
            !may_be_held(l, holder, each, fields, may_have_more)) {
            is_guess = true;
            continue;
        }
        queue found = is_direct
                          ? (queue){each, holder->shape, pml_element(l, channel), pml_int(l, 1)}
                          : queue_in(l, each, choice.number);
        vec_push(l->arena, &choice.queues, found);
        if (code_is_constant(found.is_meant) && found.is_meant->low)
            return choice;
    }
    choice.otherwise = no_channel(l, channel, choice.number, is_guess);
    return choice;
}
