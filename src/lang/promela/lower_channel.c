/* Which channel a reference means. */
#include "lang/promela/lower.h"

static bool may_be_held(const lowering *l, const bank *checked, size_t fields, bool may_have_more)
{
    const variable *declared = checked->declared;
    size_t own = declared->shape->fields.count;
    return l->cast->expects_any_channel || ((declared->uses_as_value > 0 || declared->is_written) &&
                                            (own == fields || (may_have_more && own > fields)));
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

queue_choice pml_queues(lowering *l, const term *channel, size_t fields, bool may_have_more)
{
    const variable *holder = channel->variable;
    queue_choice choice = {.number = pml_value(l, channel)};
    bool is_direct = holder->shape && !holder->is_written, is_guess = false;
    vec_each (each, &l->banks) {
        interval members = {0, (cell)each->declared->size - 1};
        interval numbers = {each->first, each->first + members.high};
        if (is_direct ? each->declared != holder || (each->owner && each->owner != l->self)
                      : interval_is_empty(interval_meet(numbers, code_bounds(choice.number))))
            continue;
        if (!is_direct && !code_is_constant(choice.number) &&
            !may_be_held(l, each, fields, may_have_more)) {
            is_guess = true;
            continue;
        }
        queue found = {each, each->declared->shape, pml_plus(l, choice.number, -each->first),
                       exists(l, each)};
        if (is_direct)
            found.member = pml_element(l, channel);
        const code *inside =
            code_and(l->program, pml_apply(l, CODE_AT_MOST, pml_int(l, numbers.low), choice.number),
                     pml_apply(l, CODE_AT_MOST, choice.number, pml_int(l, numbers.high)));
        if (!is_direct)
            found.is_meant = code_and(
                l->program, members.high ? inside : pml_equals(l, choice.number, each->first),
                found.is_meant);
        found.member = pml_within(l, found.member, members);
        vec_push(l->arena, &choice.queues, found);
        if (code_is_constant(found.is_meant) && found.is_meant->low)
            return choice;
    }
    choice.otherwise = no_channel(l, channel, choice.number, is_guess);
    return choice;
}
