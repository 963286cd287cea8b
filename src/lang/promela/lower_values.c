/* Values as SPIN's verifier has them, which wrap around. */
#include "lang/promela/lower.h"

enum {
    MOST_FILLED_SINGLY = 16,
};

uint32_t pml_scratch(lowering *l, interval range)
{
    return program_add_cell(
        l->program, (cell_info){CELL_SCRATCH, interval_has(range, 0) ? 0 : range.low, range});
}

const code *pml_remember(lowering *l, const code *value, const code **effect)
{
    if (code_is_constant(value))
        return value;
    uint32_t address = pml_scratch(l, code_bounds(value));
    pml_then(l, effect, pml_set(l, address, value));
    return pml_get(l, address);
}

const code *pml_within(lowering *l, const code *value, interval range)
{
    if (value->low < range.low)
        value = pml_apply(l, CODE_MAXIMUM, value, pml_int(l, range.low));
    if (value->high > range.high)
        value = pml_apply(l, CODE_MINIMUM, value, pml_int(l, range.high));
    return value;
}

static const code *with(lowering *l, code_op op, const code *left, cell right)
{
    return pml_apply(l, op, left, pml_int(l, right));
}

const code *pml_wrap(lowering *l, scalar_type to, const code *value, span place)
{
    if (to.is_channel)
        to.range = pml_range(l, to, to.range);
    if (interval_covers(to.range, code_bounds(value)))
        return value;
    if (to.is_channel && !l->cast->expects_any_channel)
        return code_check(l->program, value, to.range,
                          pml_guard_guess(l, (doubt){.kind = DOUBT_CHANNEL}, place));
    if (to.is_channel && to.range.high > UINT8_MAX)
        return code_check(l->program, value, to.range,
                          code_error(place, "this value is not a channel"));
    const code *bits = with(l, CODE_BIT_AND, value, to.range.high - to.range.low);
    return pml_plus(l, with(l, CODE_BIT_XOR, bits, -to.range.low), to.range.low);
}

const code *pml_fill(lowering *l, uint32_t first, uint32_t count, const code *value)
{
    const code *effect = NULL;
    if (count > 1)
        value = pml_remember(l, value, &effect);
    if (count <= MOST_FILLED_SINGLY) {
        for (uint32_t i = 0; i < count; i++)
            pml_then(l, &effect, pml_set(l, first + i, value));
        return effect;
    }
    uint32_t counter = pml_scratch(l, (interval){0, (cell)count});
    const code *index = pml_within(l, pml_get(l, counter), (interval){0, (cell)count - 1});
    const code *body = code_store(l->program, pml_plus(l, index, first), value);
    pml_then(l, &body, pml_set(l, counter, pml_plus(l, index, 1)));
    pml_then(l, &effect, pml_set(l, counter, pml_int(l, 0)));
    pml_then(l, &effect,
             code_while(l->program, with(l, CODE_LESS, pml_get(l, counter), (cell)count), body));
    return effect;
}

code_fault pml_guard_guess(lowering *l, doubt guessed, span place)
{
    vec_push(l->arena, &l->doubts, guessed);
    return (code_fault){place, "the model has outgrown a guess about its processes and values",
                        FAULT_OUTGROWN, .guess = (uint32_t)l->doubts.count - 1};
}

const code *pml_fail(lowering *l, span place, const char *message)
{
    return code_fail(l->program, code_error(place, message));
}

const code *pml_alarm(lowering *l, const void *key, span place, const char *text)
{
    map_value *mark = map_insert(l->arena, &l->marks, (uintptr_t)key);
    if (!mark->number) {
        vec_push(l->arena, &l->protocol->marks, (protocol_mark){text, place, true});
        mark->number = l->protocol->marks.count;
    }
    const code *zero = pml_int(l, 0);
    return code_emit(l->program, EMIT_MARK, pml_int(l, (int64_t)mark->number - 1), zero, zero);
}
