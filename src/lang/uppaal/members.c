/* How a query speaks of a process: `P.x`, `P(1).cs`. */
#include "lang/uppaal/translate.h"

static const symbol *template_named(const translator *t, const term *checked)
{
    const term *head = checked->kind == TERM_CALL ? checked->left : checked;
    const symbol *found = head->kind == TERM_NAME ? scope_find(t, head->name) : NULL;
    return found && found->kind == SYMBOL_TEMPLATE ? found : NULL;
}

bool names_process(const translator *t, const term *checked)
{
    return template_named(t, checked);
}

/* Code for the number of the process. */
static const code *process_number(translator *t, const term *named)
{
    const symbol *found = template_named(t, named);
    const family *of = found->family;
    if (!t->here.in_query)
        refuse(t->messages, named->place, "only a query can look into a process");
    if (!of)
        refuse(t->messages, named->place, "`%s` is not in the system line, so it is no process",
               found->name->text);
    require_argument_count(t, named, found);
    const code *number = number_code(t, 0);
    for (size_t i = 0; i < of->parameters.count; i++) {
        const data_type *over = of->parameters.items[i];
        operand argument = translate(t, named->items.items[i]);
        const code *value = converted(t, &argument, over, "an argument of", found->name->text);
        if (value->is_dead_end && t->here.scope == t->globals)
            run_now(t, value, 0, argument.place);
        if (value->is_dead_end)
            return value;
        program *in = t->program;
        span place = argument.place;
        number = code_binary(
            in, CODE_ADD,
            code_binary(in, CODE_MULTIPLY, number, number_code(t, range_size(over->range)), place),
            code_binary(in, CODE_SUBTRACT, value, number_code(t, over->range.low), place), place);
    }
    return code_binary(t->program, CODE_ADD, number, number_code(t, of->first), named->place);
}

static symbol *member_symbol(translator *t, const term *access, cell number)
{
    const member *owner = &t->members.items[number];
    symbol *found = scope_own(owner->locations, access->name);
    if (!found)
        found = scope_own(owner->names, access->name);
    if (!found)
        refuse_member(t, owner, t->network->processes.items[number].name, access);
    return found;
}

static operand member_among(translator *t, const term *access, const code *number, interval range)
{
    spend_on(t, access->place);
    if (range.low < range.high) {
        cell middle = range.low + (range.high - range.low) / 2;
        const code *is_early =
            code_binary(t->program, CODE_AT_MOST, number, number_code(t, middle), access->place);
        operand early = member_among(t, access, number, (interval){range.low, middle});
        operand late = member_among(t, access, number, (interval){middle + 1, range.high});
        return choose_between(t, is_early, early, late);
    }
    const symbol *found = member_symbol(t, access, range.low);
    if (found->kind != SYMBOL_VALUE && found->kind != SYMBOL_LOCATION)
        refuse(t->messages, access->place, "`%s` is no location or variable", access->name->text);
    operand value = found->value;
    t->uses.reads_state |= found->kind == SYMBOL_LOCATION || value.storage >= STORAGE_OWN;
    value.place = access->place;
    return value;
}

operand translate_process_member(translator *t, const term *access)
{
    const family *of = template_named(t, access->left)->family;
    const code *number = process_number(t, access->left);
    interval all = {(cell)of->first, (cell)(of->first + of->count - 1)};
    interval range = number->is_dead_end ? interval_of(all.low) : code_bounds(number);
    const code *before = NULL;
    number = reusable(t, &before, number);
    operand value = member_among(t, access, number, interval_meet(range, all));
    value.before = then_code(t, before, value.before);
    return value;
}

symbol *process_function(translator *t, const term *access)
{
    const code *number = process_number(t, access->left);
    if (!code_is_constant(number))
        refuse(t->messages, access->left->place,
               "to call a function of a process, its arguments must be constant and in range");
    symbol *found = member_symbol(t, access, number->low);
    if (found->kind != SYMBOL_FUNCTION)
        refuse(t->messages, access->place, "this is not a function");
    return found;
}
