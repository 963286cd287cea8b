#include "lower/terms.h"

enum {
    CELL_BITS = 32,
    DISTANCE_BITS = 5,
    MOST_CASES = 1 << 10,
    MOST_SPLIT_DEPTH = 6,
};

/* ---- Conditions ---- */

static bool is_constant(const expr *checked)
{
    return checked->op == EXPR_CONSTANT;
}

static bool are_opposite(const expr *left, const expr *right)
{
    return (left->op == EXPR_NOT && left->operands[0] == right) ||
           (right->op == EXPR_NOT && right->operands[0] == left);
}

const expr *term_and(expr_pool *pool, const expr *left, const expr *right)
{
    if (left->op == EXPR_AND && (left->operands[0] == right || left->operands[1] == right))
        return left;
    if (are_opposite(left, right) ||
        (left->op == EXPR_AND && are_opposite(left->operands[1], right)))
        return expr_boolean(pool, false);
    return expr_binary(pool, EXPR_AND, left, right);
}

const expr *term_or(expr_pool *pool, const expr *left, const expr *right)
{
    return are_opposite(left, right) ? expr_boolean(pool, true)
                                     : expr_binary(pool, EXPR_OR, left, right);
}

const expr *term_unless(expr_pool *pool, const expr *left, const expr *right)
{
    return term_and(pool, left, expr_not(pool, right));
}

static const expr *number_of(expr_pool *pool, const expr *condition)
{
    return expr_if(pool, condition, expr_scalar(pool, 1), expr_scalar(pool, 0));
}

static bool is_flag(const expr *number)
{
    return expr_is(number, 0) || expr_is(number, 1) ||
           (number->op == EXPR_IF && expr_is(number->operands[1], 1) &&
            expr_is(number->operands[2], 0));
}

const expr *term_choose(expr_pool *pool, const expr *condition, const expr *then,
                        const expr *otherwise)
{
    if (then->type.kind != TYPE_BOOLEAN) {
        if (!is_flag(then) || !is_flag(otherwise))
            return expr_if(pool, condition, then, otherwise);
        return number_of(pool, term_choose(pool, condition, term_truth(pool, then),
                                           term_truth(pool, otherwise)));
    }
    if (is_constant(then))
        return then->number ? term_or(pool, condition, otherwise)
                            : term_and(pool, expr_not(pool, condition), otherwise);
    if (is_constant(otherwise))
        return otherwise->number ? term_or(pool, expr_not(pool, condition), then)
                                 : term_and(pool, condition, then);
    return expr_if(pool, condition, then, otherwise);
}

const expr *term_equal(expr_pool *pool, const expr *left, const expr *right)
{
    if (left == right || left->type.high < right->type.low || right->type.high < left->type.low)
        return expr_boolean(pool, left == right);
    if (is_constant(left) && !is_constant(right))
        return term_equal(pool, right, left);
    if (is_constant(right) && left->op == EXPR_IF &&
        (is_constant(left->operands[1]) || is_constant(left->operands[2])))
        return term_choose(pool, left->operands[0], term_equal(pool, left->operands[1], right),
                           term_equal(pool, left->operands[2], right));
    return expr_binary(pool, EXPR_EQUAL, left, right);
}

const expr *term_is(expr_pool *pool, const expr *number, int64_t value)
{
    return term_equal(pool, number, expr_scalar(pool, value));
}

const expr *term_truth(expr_pool *pool, const expr *number)
{
    return expr_not(pool, term_is(pool, number, 0));
}

static const expr *less(expr_pool *pool, const expr *left, const expr *right)
{
    if (left == right || left->type.low >= right->type.high)
        return expr_boolean(pool, false);
    if (left->type.high < right->type.low)
        return expr_boolean(pool, true);
    return expr_binary(pool, EXPR_LESS, left, right);
}

const expr *term_within(expr_pool *pool, const expr *number, interval allowed)
{
    return expr_not(pool, term_or(pool, less(pool, number, expr_scalar(pool, allowed.low)),
                                  less(pool, expr_scalar(pool, allowed.high), number)));
}

/* ---- Arithmetic ---- */

/* The narrowest word that holds these integers. */
static type word_for(int64_t low, int64_t high)
{
    uint64_t largest = (uint64_t)(high > ~low ? high : ~low) | 1;
    return type_word(64 - (uint32_t)__builtin_clzll(largest) + (low < 0), low < 0);
}

static const expr *wrapped(expr_pool *pool, const expr *number, type word)
{
    return expr_to_integer(pool, expr_slice(pool, number, 0, word));
}

const expr *term_narrow(expr_pool *pool, const expr *number, interval known)
{
    known = interval_meet(known, interval_clipped(number->type.low, number->type.high));
    if (interval_is_empty(known))
        return expr_scalar(pool, 0);
    if (interval_is_single(known))
        return expr_scalar(pool, known.low);
    type word = word_for(known.low, known.high);
    return word.width < word_for(number->type.low, number->type.high).width
               ? wrapped(pool, number, word)
               : number;
}

static const expr *on_words(expr_pool *pool, expr_op op, const expr *left, const expr *right,
                            type word)
{
    bool shifts = op == EXPR_SHIFT_LEFT || op == EXPR_SHIFT_RIGHT;
    const expr *first = expr_slice(pool, left, 0, word);
    const expr *second =
        expr_slice(pool, right, 0, shifts ? type_word(DISTANCE_BITS, false) : word);
    return expr_to_integer(pool, expr_binary(pool, op, first, second));
}

static const expr *bitwise(expr_pool *pool, expr_op op, const expr *left, const expr *right)
{
    type one = left->type, other = right->type;
    if (op == EXPR_AND && is_constant(right) && other.low > 0 && !(other.low & (other.low + 1)))
        return one.low >= 0 && one.high <= other.low ? left
                                                     : wrapped(pool, left, word_for(0, other.low));
    return on_words(pool, op, left, right,
                    word_for(one.low < other.low ? one.low : other.low,
                             one.high > other.high ? one.high : other.high));
}

static const expr *exactly(expr_pool *pool, expr_op op, const expr *left, const expr *right)
{
    bool is_sum = op == EXPR_ADD || op == EXPR_SUBTRACT;
    if (op != EXPR_REMAINDER && expr_is(right, !is_sum))
        return left;
    if (op == EXPR_REMAINDER && left->type.low >= 0 && left->type.high < right->type.low)
        return left;
    return expr_binary(pool, op, left, right);
}

static const expr *wrapping(expr_pool *pool, expr_op op, const expr *left, const expr *right)
{
    const expr *exact = exactly(pool, op, left, right);
    return exact->type.low >= INT32_MIN && exact->type.high <= INT32_MAX
               ? exact
               : on_words(pool, op, left, right, type_word(CELL_BITS, true));
}

const expr *term_apply(expr_pool *pool, code_op op, const expr *left, const expr *right)
{
    static const expr_op COUNTERPARTS[] = {
        [CODE_ADD] = EXPR_ADD,
        [CODE_SUBTRACT] = EXPR_SUBTRACT,
        [CODE_MULTIPLY] = EXPR_MULTIPLY,
        [CODE_DIVIDE] = EXPR_DIVIDE,
        [CODE_REMAINDER] = EXPR_REMAINDER,
        [CODE_SHIFT_LEFT] = EXPR_SHIFT_LEFT,
        [CODE_SHIFT_RIGHT] = EXPR_SHIFT_RIGHT,
        [CODE_WRAPPING_ADD] = EXPR_ADD,
        [CODE_WRAPPING_SUBTRACT] = EXPR_SUBTRACT,
        [CODE_WRAPPING_MULTIPLY] = EXPR_MULTIPLY,
        [CODE_BIT_AND] = EXPR_AND,
        [CODE_BIT_OR] = EXPR_OR,
        [CODE_BIT_XOR] = EXPR_XOR,
    };
    interval_result bounds = interval_apply(op, interval_clipped(left->type.low, left->type.high),
                                            interval_clipped(right->type.low, right->type.high));
    if (!bounds.may_fault && interval_is_single(bounds.value))
        return expr_scalar(pool, bounds.value.low);
    switch (op) {
    case CODE_SHIFT_LEFT:
    case CODE_SHIFT_RIGHT:
        return term_narrow(
            pool, on_words(pool, COUNTERPARTS[op], left, right, type_word(CELL_BITS, true)),
            bounds.value);
    case CODE_WRAPPING_ADD:
    case CODE_WRAPPING_SUBTRACT:
    case CODE_WRAPPING_MULTIPLY:
        return wrapping(pool, COUNTERPARTS[op], left, right);
    case CODE_BIT_AND:
    case CODE_BIT_OR:
    case CODE_BIT_XOR:
        return bitwise(pool, COUNTERPARTS[op], left, right);
    case CODE_MINIMUM:
        return term_choose(pool, less(pool, left, right), left, right);
    case CODE_MAXIMUM:
        return term_choose(pool, less(pool, left, right), right, left);
    case CODE_EQUAL:
        return number_of(pool, term_equal(pool, left, right));
    case CODE_UNEQUAL:
        return number_of(pool, expr_not(pool, term_equal(pool, left, right)));
    case CODE_LESS:
        return number_of(pool, less(pool, left, right));
    case CODE_AT_MOST:
        return number_of(pool, expr_not(pool, less(pool, right, left)));
    default:
        return exactly(pool, COUNTERPARTS[op], left, right);
    }
}

/* ---- Addresses ---- */

static term_cases split_plainly(expr_pool *pool, arena *arena, const expr *number, interval range)
{
    term_cases found = {0};
    for (int64_t value = range.low; value <= range.high; value++)
        vec_push(arena, &found, (term_case){value, term_is(pool, number, value)});
    return found;
}

/* It looks into sums and products, so that an element of an array of records depends on the index
 * alone, and means no other field. There are no cases if there would be too many. */
static term_cases split(expr_pool *pool, arena *arena, const expr *number, unsigned depth)
{
    expr_op op = number->op;
    term_cases found = {0};
    if (depth < MOST_SPLIT_DEPTH && op >= EXPR_ADD && op <= EXPR_MULTIPLY) {
        term_cases lefts = split(pool, arena, number->operands[0], depth + 1);
        term_cases rights = split(pool, arena, number->operands[1], depth + 1);
        for (size_t i = 0; lefts.count * rights.count <= MOST_CASES && i < lefts.count; i++) {
            const expr *left = expr_scalar(pool, lefts.items[i].value);
            vec_each (right, &rights)
                vec_push(arena, &found,
                         (term_case){
                             expr_binary(pool, op, left, expr_scalar(pool, right->value))->number,
                             term_and(pool, lefts.items[i].when, right->when)});
        }
    }
    type of = number->type;
    if (found.count || of.high - of.low >= MOST_CASES || of.low < INT32_MIN || of.high > INT32_MAX)
        return found;
    return split_plainly(pool, arena, number, interval_clipped(of.low, of.high));
}

term_cases term_split(expr_pool *pool, arena *arena, const expr *address, interval wanted)
{
    wanted = interval_meet(wanted, interval_clipped(address->type.low, address->type.high));
    term_cases all = split(pool, arena, address, 0);
    if (!all.count)
        all = split_plainly(pool, arena, address, wanted);
    size_t kept = 0;
    vec_each (each, &all)
        if (each->value >= wanted.low && each->value <= wanted.high && !expr_is(each->when, false))
            all.items[kept++] = *each;
    all.count = kept;
    return all;
}
