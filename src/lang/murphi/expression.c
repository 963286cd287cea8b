#include "lang/murphi/lower.h"

code_fault mu_fault(const mu_lowering *work, span place, const char *message)
{
    return (code_fault){.place = place,
                        .message = message,
                        .kind = work->probed ? FAULT_OUTGROWN : FAULT_ERROR,
                        .guess = work->probed};
}

void mu_lose_symmetry(mu_lowering *work, set_mask sets, span place, const char *reason)
{
    work->is_stale |= (sets & work->probed) != 0;
    mu_break_symmetry(&work->knows->asymmetry, sets, place, reason);
}

/* ---- Places ---- */

bool mu_has_place(const mu_lowering *work, const mu_node *node)
{
    return !mu_is_simple(node->type) ||
           (mu_is_designator(node) &&
            (node->kind != MU_VARIABLE || !work->bindings[node->symbol->id].constant));
}

static mu_place element_of(mu_lowering *work, const mu_node *node)
{
    const mu_type *type = node->operands[0]->type;
    mu_place row = mu_lower_place(work, node->operands[0]);
    const code *index = mu_lower_value(work, node->operands[1]);
    if (type->kind == MU_MULTISET)
        return mu_offset(work, mu_slot(work, row, type, index), 1);
    cell lowest = type->index->values.low;
    if (code_is_constant(index) && interval_has(type->index->values, index->low))
        return mu_offset(work, row, (uint32_t)(index->low - lowest) * mu_stride(type));
    const code *offset = index->is_dead_end ? index
                                            : mu_apply(work, CODE_MULTIPLY,
                                                       mu_apply(work, CODE_SUBTRACT, index, lowest),
                                                       (cell)mu_stride(type));
    return mu_place_in(work, row, type, offset);
}

/* The place holds a value once `setup` has run. Its address stays a real one even if that faults.
 */
static mu_place after(mu_lowering *work, const code *setup, mu_place place)
{
    if (setup)
        place.address =
            code_binary(work->program, CODE_ADD, mu_then(work, setup, mu_number(work, 0)),
                        place.address, (span){0});
    return place;
}

mu_place mu_lower_place(mu_lowering *work, const mu_node *node)
{
    mu_spend(work, 1);
    mu_place held;
    const code *setup;
    switch (node->kind) {
    case MU_VARIABLE:
        return work->bindings[node->symbol->id].place;
    case MU_FIELD:
        return mu_offset(work, mu_lower_place(work, node->operands[0]), (uint32_t)node->value);
    case MU_ELEMENT:
        return element_of(work, node);
    case MU_CONSTANT:
        return mu_blank(work, node->type, false);
    case MU_CALL:
        setup = mu_lower_call(work, node, &held);
        return after(work, setup, held);
    default:
        held = mu_borrow_cells(work, node->type);
        mu_fork fork = mu_branch(work, mu_lower_value(work, node->operands[0]));
        setup = mu_assign(work, held, node->operands[1]);
        mu_otherwise(work, &fork);
        const code *otherwise = mu_assign(work, held, node->operands[2]);
        return after(work, mu_merge(work, &fork, setup, otherwise), held);
    }
}

mu_binding mu_bind_alias(mu_lowering *work, const mu_node *node, const code **setup)
{
    if (mu_has_place(work, node))
        return (mu_binding){.place = mu_pin_place(work, mu_lower_place(work, node), setup)};
    return mu_bind_value(work, mu_lower_raw(work, node), setup);
}

const code *mu_assign(mu_lowering *work, mu_place to, const mu_node *value)
{
    if (mu_is_simple(value->type))
        return mu_store(work, to, mu_lower_raw(work, value));
    return mu_copy(work, to, mu_lower_place(work, value), value->type->size);
}

/* ---- Operators ---- */

/* CMurphi lets an undefined scalarset or union be compared, or chosen by `?`. */
static const code *lower_tolerantly(mu_lowering *work, const mu_node *node)
{
    mu_type_kind kind = (node->kind == MU_CONVERT ? node->operands[0] : node)->type->kind;
    bool is_tolerated =
        work->knows->model->is_for_cmurphi && (kind == MU_SCALARSET || kind == MU_UNION);
    return is_tolerated ? mu_lower_raw(work, node) : mu_lower_value(work, node);
}

/* As in Rumur, a shift by the whole width or more leaves nothing. */
static const code *shift(mu_lowering *work, bool goes_left, const code *value, const code *bits,
                         code_fault overflow)
{
    program *owner = work->program;
    const code *is_narrow = mu_apply(work, CODE_LESS, bits, 32), *nothing = mu_number(work, 0);
    bits = mu_apply(work, CODE_MINIMUM, mu_apply(work, CODE_MAXIMUM, bits, 0), 31);
    if (!goes_left)
        return code_if(owner, is_narrow,
                       code_binary(owner, CODE_SHIFT_RIGHT, value, bits, overflow.place), nothing);
    const code *factor =
        code_binary(owner, CODE_SHIFT_LEFT, mu_number(work, 1),
                    code_check(owner, bits, (interval){0, 30}, overflow), (span){0});
    return code_if(owner, is_narrow, code_arithmetic(owner, CODE_MULTIPLY, value, factor, overflow),
                   nothing);
}

static const code *lower_binary(mu_lowering *work, const mu_node *node)
{
    program *owner = work->program;
    code_fault overflow = mu_fault(work, node->place, "the result does not fit in 32 bits");
    const code *setup = NULL, *left = lower_tolerantly(work, node->operands[0]);
    bool shifts = node->op == CODE_SHIFT_LEFT || node->op == CODE_SHIFT_RIGHT;
    if (shifts)
        left = mu_pin(work, left, &setup);
    const code *right = lower_tolerantly(work, node->operands[1]);
    if (node->op <= CODE_MULTIPLY)
        return code_arithmetic(owner, node->op, left, right, overflow);
    if (shifts) {
        /* In Rumur, a negative shift goes the other way. */
        right = mu_pin(work, right, &setup);
        const code *back =
            code_arithmetic(owner, CODE_MULTIPLY, right, mu_number(work, -1), overflow);
        return mu_then(work, setup,
                       code_if(owner, mu_apply(work, CODE_LESS, right, 0),
                               shift(work, node->op == CODE_SHIFT_RIGHT, left, back, overflow),
                               shift(work, node->op == CODE_SHIFT_LEFT, left, right, overflow)));
    }
    const code *result = code_binary(owner, node->op, left, right, node->place);
    if (result != left && result->fault)
        mu_lose_symmetry(work, work->probed, node->place,
                         "whether this division is reached can depend on the order of its members");
    return result;
}

static const code *lower_operand(mu_lowering *work, const mu_node *node, size_t which,
                                 bool is_conjunct)
{
    if (is_conjunct)
        work->conjunct = node->operands[which];
    const code *made = lower_tolerantly(work, node->operands[which]);
    return node->kind == MU_AND ? mu_noted(work, made, NOTE_CONDITION, node->operands[which])
                                : made;
}

/* `&`, `|` and `?`, which evaluate only what they must. */
static const code *lower_choice(mu_lowering *work, const mu_node *node)
{
    bool is_conjunct = work->conjunct == node;
    const code *condition = lower_operand(work, node, 0, is_conjunct && node->kind == MU_AND);
    const code *then = NULL, *otherwise = NULL;
    mu_fork fork = mu_branch(work, condition);
    if (mu_may_be(condition, true))
        then = node->kind == MU_OR ? mu_number(work, 1) : lower_operand(work, node, 1, is_conjunct);
    mu_otherwise(work, &fork);
    if (mu_may_be(condition, false))
        otherwise = node->kind == MU_AND
                        ? mu_number(work, 0)
                        : lower_operand(work, node, node->kind == MU_OR ? 1 : 2, is_conjunct);
    return mu_merge(work, &fork, then, otherwise);
}

static const code *lower_not(mu_lowering *work, const mu_node *node)
{
    const code *operand = mu_lower_value(work, node->operands[0]);
    if ((operand->op != CODE_LESS && operand->op != CODE_AT_MOST) ||
        !(code_is_pure(operand) || code_is_constant(operand->operands[1])))
        return code_not(work->program, operand);
    return code_binary(work->program, operand->op == CODE_LESS ? CODE_AT_MOST : CODE_LESS,
                       operand->operands[1], operand->operands[0], node->place);
}

/* As in Rumur, undefined parts are no error here, and equal each other. */
static const code *lower_same(mu_lowering *work, const mu_node *node)
{
    uint32_t size = node->operands[0]->type->size;
    mu_place left = mu_lower_place(work, node->operands[0]);
    mu_place right = mu_lower_place(work, node->operands[1]);
    mu_expose(work, left, size);
    mu_expose(work, right, size);
    if (!size)
        return mu_then(work, mu_then(work, left.address, right.address), mu_number(work, 1));
    return code_block(work->program, CODE_SAME, left.address, right.address, size);
}

const code *mu_lower_raw(mu_lowering *work, const mu_node *node)
{
    mu_spend(work, 1);
    switch (node->kind) {
    case MU_CONSTANT:
        return mu_number(work, node->value);
    case MU_CONVERT:
        return mu_lower_conversion(work, node);
    case MU_BINARY:
        return lower_binary(work, node);
    case MU_SAME:
        return lower_same(work, node);
    case MU_NOT:
        return lower_not(work, node);
    case MU_AND:
    case MU_OR:
    case MU_CONDITIONAL:
        return lower_choice(work, node);
    case MU_FORALL:
    case MU_EXISTS:
    case MU_COUNT:
        return mu_lower_bound(work, node);
    case MU_IS_UNDEFINED:
        return mu_apply(work, CODE_LESS, mu_lower_raw(work, node->operands[0]),
                        node->operands[0]->type->values.low);
    case MU_IS_MEMBER:
        return mu_lower_is_member(work, node);
    case MU_CALL:
        return mu_lower_call(work, node, NULL);
    default:
        return mu_has_place(work, node) ? mu_load(work, mu_lower_place(work, node))
                                        : work->bindings[node->symbol->id].constant;
    }
}

const code *mu_lower_value(mu_lowering *work, const mu_node *node)
{
    if (node->kind == MU_CONVERT)
        return mu_converted(work, node, mu_lower_value(work, node->operands[0]));
    const code *raw = mu_lower_raw(work, node);
    if (raw->is_dead_end)
        return raw;
    const code *value = mu_checked(work, node, raw, node->type->values);
    if (value != raw && !value->is_dead_end && raw->op == CODE_LOAD &&
        code_is_constant(raw->operands[0]))
        mu_learn(work, (uint32_t)raw->operands[0]->low, code_bounds(value));
    return value;
}
