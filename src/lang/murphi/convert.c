/* Checks of ranges, and values that move between unions and their parts. */
#include "lang/murphi/lower.h"
#include "lang/murphi/parser.h"

/* The message of the one fault that a node has. */
static const char *message_of(mu_lowering *work, const mu_node *node)
{
    map_value *made = map_insert(work->arena, &work->texts, node->id);
    if (!made->constant)
        made->constant = node->kind == MU_CONVERT
                             ? arena_format(work->arena, "%s is out of range", node->text)
                             : arena_format(work->arena, "`%s` is undefined",
                                            mu_quote(work->arena, node->place));
    return made->constant;
}

/* Code for a value that is needed several times in a row, with no write in between. */
static const code *reusable(mu_lowering *work, const code *value, const code **setup)
{
    return value->op == CODE_LOAD && code_is_pure(value) && value->depth <= 4
               ? value
               : mu_pin(work, value, setup);
}

const code *mu_checked(mu_lowering *work, const mu_node *node, const code *value, interval allowed)
{
    if (interval_covers(allowed, code_bounds(value)))
        return value;
    return code_check(work->program, value, allowed,
                      mu_fault(work, node->place, message_of(work, node)));
}

/* Renumbers a value of the parts from `first` on. Parts that move alike are taken together. */
static const code *renumbered(mu_lowering *work, const mu_node *node, const code *value,
                              size_t first)
{
    const mu_type *from = node->operands[0]->type;
    while (first < mu_part_count(from) &&
           mu_part_offset(node->type, mu_part_at(from, first).type) < 0)
        first++;
    if (first == mu_part_count(from))
        return NULL;
    interval run = interval_of((cell)mu_part_at(from, first).offset);
    cell shift = mu_part_offset(node->type, mu_part_at(from, first).type) - run.low;
    for (; first < mu_part_count(from); first++) {
        mu_part part = mu_part_at(from, first);
        cell offset = mu_part_offset(node->type, part.type);
        if (offset < 0 || offset != (cell)part.offset + shift)
            break;
        run.high = (cell)part.offset + part.type->values.high;
    }
    const code *moved = mu_apply(work, CODE_ADD, mu_checked(work, node, value, run), shift);
    const code *later = renumbered(work, node, value, first);
    if (!later)
        return moved;
    return code_if(work->program, mu_apply(work, CODE_AT_MOST, value, run.high), moved, later);
}

const code *mu_converted(mu_lowering *work, const mu_node *node, const code *value)
{
    if (value->is_dead_end)
        return value;
    if (node->type->kind == MU_RANGE)
        return mu_checked(work, node, value, node->type->values);
    const code *setup = NULL;
    if (node->type->kind == MU_UNION && node->operands[0]->type->kind == MU_UNION)
        value = reusable(work, value, &setup);
    return mu_then(work, setup, renumbered(work, node, value, 0));
}

const code *mu_lower_conversion(mu_lowering *work, const mu_node *node)
{
    const mu_type *from = node->operands[0]->type;
    const code *setup = NULL, *value = mu_lower_raw(work, node->operands[0]);
    if (value->is_dead_end || value->low >= from->values.low)
        return mu_converted(work, node, value);
    value = reusable(work, value, &setup);
    const code *defined = value->op == CODE_LOAD && value->high >= from->values.low
                              ? code_load(work->program, value->operands[0],
                                          interval_meet(code_bounds(value), from->values))
                              : mu_apply(work, CODE_MAXIMUM, value, from->values.low);
    return mu_then(work, setup,
                   code_if(work->program, mu_apply(work, CODE_EQUAL, value, mu_undefined(from)),
                           mu_number(work, mu_undefined(node->type)),
                           mu_converted(work, node, defined)));
}

const code *mu_lower_is_member(mu_lowering *work, const mu_node *node)
{
    const mu_type *whole = node->operands[0]->type;
    const code *setup = NULL, *found = mu_number(work, 0);
    const code *value = reusable(work, mu_lower_raw(work, node->operands[0]), &setup);
    for (size_t i = 0; i < mu_part_count(whole); i++) {
        mu_part part = mu_part_at(whole, i);
        cell first = (cell)part.offset;
        if (mu_part_offset(node->symbol->type, part.type) < 0)
            continue;
        const code *inside = code_and(
            work->program,
            code_binary(work->program, CODE_AT_MOST, mu_number(work, first), value, node->place),
            mu_apply(work, CODE_AT_MOST, value, first + part.type->values.high));
        found = code_or(work->program, found, inside);
    }
    return mu_then(work, setup, found);
}
