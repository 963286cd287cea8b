#include "flow/spacing.h"

#include <stdlib.h>

/* The values `offset + k * step`, for any integer k. */
typedef struct {
    int64_t offset, step;
} progression;

static progression progression_of(const code *node)
{
    const code *const *parts = node->operands;
    if (code_is_constant(node))
        return (progression){node->low, 0};
    if (node->op == CODE_CHECK)
        return progression_of(parts[0]);
    if (node->op < CODE_ADD || node->op > CODE_MULTIPLY ||
        !(code_is_constant(parts[0]) || code_is_constant(parts[1])) ||
        interval_apply(node->op, code_bounds(parts[0]), code_bounds(parts[1])).may_fault)
        return (progression){0, 1};
    progression left = progression_of(parts[0]), right = progression_of(parts[1]);
    progression made = {left.offset + (node->op == CODE_ADD ? right.offset : -right.offset),
                        left.step + right.step};
    if (node->op == CODE_MULTIPLY)
        made = (progression){left.offset * right.offset,
                             llabs(left.step * right.offset + right.step * left.offset)};
    return made.step && made.step <= INT32_MAX ? (progression){made.offset % made.step, made.step}
                                               : (progression){0, 1};
}

void space_last_operand(possible_effect *emitted, const code *operand)
{
    progression all = progression_of(operand);
    interval *values = &emitted->operands[2];
    emitted->spacing = all.step ? (cell)all.step : 1;
    int64_t gap = (all.offset - values->low) % emitted->spacing;
    *values =
        interval_clipped(values->low + (gap < 0 ? gap + emitted->spacing : gap), values->high);
}
