#include "expr/expr.h"

#include <string.h>

typedef __int128_t wide_integer;

expr_pool *expr_pool_new(arena *arena)
{
    expr_pool *pool = arena_new(arena, expr_pool);
    pool->arena = pool->symbols.arena = pool->blobs.arena = pool->domain_keys.arena = arena;
    return pool;
}

static bool same_node(const expr *first, const expr *second)
{
    type one = first->type, other = second->type;
    return first->op == second->op && first->number == second->number &&
           memcmp(first->operands, second->operands, sizeof first->operands) == 0 &&
           one.kind == other.kind && one.width == other.width && one.is_signed == other.is_signed &&
           one.low == other.low && one.high == other.high;
}

static const expr *intern(expr_pool *pool, expr node)
{
    uint64_t hash = scramble((uint64_t)node.number * 32 + node.op) + node.type.width +
                    scramble((uint64_t)node.type.low + 3 * (uint64_t)node.type.high);
    for (int i = 0; i < 3 && node.operands[i]; i++) {
        const expr *operand = node.operands[i];
        hash = scramble(hash + operand->id);
        node.depth = operand->depth >= node.depth ? operand->depth + 1 : node.depth;
        node.may_fault |= operand->may_fault;
        node.reads_next |= operand->reads_next;
        node.reads_variables |= operand->reads_variables;
    }
    budget_spend(arena_budget(pool->arena), 1);
    map_value *chain = map_insert(pool->arena, &pool->by_hash, hash >> 1);
    for (const expr *known = chain->constant; known; known = known->same_hash)
        if (same_node(known, &node))
            return known;
    node.id = (uint32_t)pool->all.count;
    node.same_hash = chain->constant;
    const expr *fresh = arena_copy(pool->arena, &node, sizeof node);
    vec_push(pool->arena, &pool->all, fresh);
    chain->constant = fresh;
    return fresh;
}

const expr *expr_boolean(expr_pool *pool, bool value)
{
    return intern(pool, (expr){.op = EXPR_CONSTANT, .type = type_boolean(), .number = value});
}

const expr *expr_scalar(expr_pool *pool, int64_t value)
{
    type of = value < FIRST_SYMBOL ? type_integers(value, value) : type_integers(1, 0);
    of.has_symbols = value >= FIRST_SYMBOL;
    return intern(pool, (expr){.op = EXPR_CONSTANT, .type = of, .number = value});
}

const expr *expr_word(expr_pool *pool, type of, const uint64_t *slots)
{
    size_t count = type_slots(of);
    uint64_t *masked = arena_copy(pool->arena, slots, count * sizeof *slots);
    if (of.width % 64)
        masked[count - 1] &= (UINT64_C(1) << of.width % 64) - 1;
    const name *bits = name_intern(&pool->blobs, masked, count * sizeof *slots);
    return intern(pool, (expr){.op = EXPR_CONSTANT,
                               .type = type_word(of.width, of.is_signed),
                               .number = bits->id,
                               .slots = masked});
}

const expr *expr_variable(expr_pool *pool, expr_op op, uint32_t index, const domain *of)
{
    return intern(pool, (expr){.op = op,
                               .type = of->type,
                               .number = index,
                               .reads_variables = true,
                               .reads_next = op == EXPR_NEXT});
}

const expr *expr_fault(expr_pool *pool, type of, fault_site site)
{
    of.is_set = false;
    if (type_has_integers(of))
        of.high = of.low;
    vec_push(pool->arena, &pool->faults, site);
    int64_t index = (int64_t)pool->faults.count - 1;
    return intern(pool, (expr){.op = EXPR_FAULT, .type = of, .number = index, .may_fault = true});
}

static bool is_known(const expr *checked)
{
    return checked->op == EXPR_CONSTANT && !checked->slots;
}

const expr *expr_not(expr_pool *pool, const expr *operand)
{
    if (is_known(operand))
        return expr_boolean(pool, !operand->number);
    if (operand->op == EXPR_NOT)
        return operand->operands[0];
    return intern(pool, (expr){.op = EXPR_NOT, .type = operand->type, .operands = {operand}});
}

static int64_t clamped(wide_integer value)
{
    if (value > INTEGER_LIMIT)
        return INTEGER_LIMIT + 1;
    return value < -INTEGER_LIMIT ? -INTEGER_LIMIT - 1 : (int64_t)value;
}

/* The least type that holds the values of both. */
static type joined(type first, type second)
{
    if (first.kind == TYPE_SCALAR && !type_has_integers(first)) {
        first.low = second.low;
        first.high = second.high;
    } else if (type_has_integers(second)) {
        first.low = second.low < first.low ? second.low : first.low;
        first.high = second.high > first.high ? second.high : first.high;
    }
    first.has_symbols |= second.has_symbols;
    first.is_set |= second.is_set;
    return first;
}

static int64_t apply(expr_op op, wide_integer left, wide_integer right)
{
    switch (op) {
    case EXPR_ADD:
        return clamped(left + right);
    case EXPR_SUBTRACT:
        return clamped(left - right);
    case EXPR_MULTIPLY:
        return clamped(left * right);
    case EXPR_DIVIDE:
        return right ? clamped(left / right) : 0;
    default:
        return right ? clamped(left % right) : 0;
    }
}

static type remainder_bounds(type left, type right)
{
    int64_t largest = right.high > -right.low ? right.high : -right.low;
    largest -= largest > 0;
    int64_t low = left.low > -largest ? left.low : -largest;
    int64_t high = left.high < largest ? left.high : largest;
    return type_integers(low < 0 ? low : 0, high > 0 ? high : 0);
}

/* The extremes lie at the corners, and for a quotient also at the divisors next to zero. */
static type arithmetic_bounds(expr_op op, type left, type right)
{
    if (op == EXPR_REMAINDER)
        return remainder_bounds(left, right);
    type bounds = type_integers(1, 0);
    int64_t lefts[] = {left.low, left.high}, rights[] = {right.low, right.high, -1, 1};
    for (int i = 0; i < 2; i++) {
        for (int j = 0; j < 4; j++) {
            if (rights[j] < right.low || rights[j] > right.high)
                continue;
            int64_t corner = apply(op, lefts[i], rights[j]);
            bounds = joined(bounds, type_integers(corner, corner));
        }
    }
    return bounds;
}

static type result_type(expr_op op, type left, type right)
{
    switch (op) {
    case EXPR_EQUAL:
    case EXPR_LESS:
    case EXPR_IN:
        return type_boolean();
    case EXPR_CONCATENATE:
        return type_word(left.width + right.width, false);
    case EXPR_UNION:
        left.is_set = true;
        return joined(left, right);
    default:
        return left.kind == TYPE_SCALAR ? arithmetic_bounds(op, left, right) : left;
    }
}

static const expr *fold_connective(expr_pool *pool, expr_op op, const expr *left, const expr *right)
{
    const expr *known = is_known(left) ? left : right, *other = known == left ? right : left;
    if (!is_known(known))
        return left == right && op != EXPR_XOR ? left : NULL;
    if (op == EXPR_XOR)
        return known->number ? expr_not(pool, other) : other;
    return known->number == (op == EXPR_OR) ? known : other;
}

/* A simpler expression with the same value and the same faults, or NULL. */
static const expr *fold(expr_pool *pool, expr_op op, const expr *left, const expr *right)
{
    bool both_known = is_known(left) && is_known(right);
    switch (op) {
    case EXPR_AND:
    case EXPR_OR:
    case EXPR_XOR:
        return fold_connective(pool, op, left, right);
    case EXPR_EQUAL:
        return both_known ? expr_boolean(pool, left == right) : NULL;
    case EXPR_LESS:
        return both_known ? expr_boolean(pool, left->number < right->number) : NULL;
    case EXPR_UNION:
        return left == right ? left : NULL;
    case EXPR_IN:
        if (left->type.is_set || right->type.is_set)
            return NULL;
        return expr_binary(pool, EXPR_EQUAL, left, right);
    default:
        return both_known ? expr_scalar(pool, apply(op, left->number, right->number)) : NULL;
    }
}

const expr *expr_binary(expr_pool *pool, expr_op op, const expr *left, const expr *right)
{
    const expr *folded = fold(pool, op, left, right);
    if (folded)
        return folded;
    type of = result_type(op, left->type, right->type);
    return intern(pool, (expr){.op = op, .type = of, .operands = {left, right}});
}

const expr *expr_if(expr_pool *pool, const expr *condition, const expr *then, const expr *otherwise)
{
    if (is_known(condition))
        return condition->number ? then : otherwise;
    if (then == otherwise && !condition->may_fault)
        return then;
    type of = joined(then->type, otherwise->type);
    return intern(pool,
                  (expr){.op = EXPR_IF, .type = of, .operands = {condition, then, otherwise}});
}

const expr *expr_slice(expr_pool *pool, const expr *operand, uint32_t lowest_bit, type to)
{
    type from = operand->type;
    if (from.kind == TYPE_WORD && !lowest_bit && from.width == to.width &&
        from.is_signed == to.is_signed)
        return operand;
    return intern(pool, (expr){.op = EXPR_SLICE,
                               .type = type_word(to.width, to.is_signed),
                               .number = lowest_bit,
                               .operands = {operand}});
}

const expr *expr_to_integer(expr_pool *pool, const expr *word)
{
    uint32_t magnitude_bits = word->type.width - word->type.is_signed;
    wide_integer values = (wide_integer)1 << (magnitude_bits < 64 ? magnitude_bits : 64);
    type of = type_integers(word->type.is_signed ? clamped(-values) : 0, clamped(values - 1));
    return intern(pool, (expr){.op = EXPR_TO_INTEGER, .type = of, .operands = {word}});
}

const expr *expr_range(expr_pool *pool, int64_t low, int64_t high)
{
    if (low == high)
        return expr_scalar(pool, low);
    type of = type_integers(low, high);
    of.is_set = true;
    return intern(pool, (expr){.op = EXPR_RANGE, .type = of});
}

const expr *expr_rebuild(expr_pool *pool, const expr *model, const expr *const operands[3])
{
    switch (model->op) {
    case EXPR_NOT:
        return expr_not(pool, operands[0]);
    case EXPR_SLICE:
        return expr_slice(pool, operands[0], (uint32_t)model->number, model->type);
    case EXPR_TO_INTEGER:
        return expr_to_integer(pool, operands[0]);
    case EXPR_IF:
        return expr_if(pool, operands[0], operands[1], operands[2]);
    default:
        return model->operands[0] ? expr_binary(pool, model->op, operands[0], operands[1]) : model;
    }
}

bool expr_overflows(const expr *checked)
{
    type of = checked->type;
    return type_has_integers(of) && (of.low < -INTEGER_LIMIT || of.high > INTEGER_LIMIT);
}
