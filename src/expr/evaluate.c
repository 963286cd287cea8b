#include "expr/evaluate.h"

#include <assert.h>
#include <inttypes.h>
#include <string.h>

#include "expr/word.h"

#define NO_FAULT UINT32_MAX

/* The latest value of one expression. A set has only a fault, and is walked for its members. */
typedef struct {
    uint64_t visit, walk;
    uint32_t fault;
    uint64_t slots[];
} cell;

/* The parts of a set: single values, and ranges. */
typedef VEC(const expr *) member_list;

struct evaluator {
    arena *arena;
    budget *budget;
    const expr_pool *pool;
    const uint32_t *offsets;
    const uint64_t *current, *next;
    uint64_t visit, walk;
    VEC(cell *) cells; /* by expression */
    member_list subset, superset;
    word_calculator *words;
};

evaluator *evaluator_new(arena *arena, const expr_pool *pool, const uint32_t *offsets)
{
    evaluator *made = arena_new(arena, evaluator);
    *made = (evaluator){.arena = arena, .pool = pool, .offsets = offsets, .visit = 1};
    made->budget = arena_budget(arena);
    made->words = word_calculator_new(arena);
    return made;
}

void evaluator_visit(evaluator *evaluator, const uint64_t *current, const uint64_t *next)
{
    evaluator->current = current;
    evaluator->next = next;
    evaluator->visit++;
}

/* The cell of an expression that this visit has evaluated. */
static cell *known(const evaluator *evaluator, const expr *value)
{
    return evaluator->cells.items[value->id];
}

static bool same_value(type of, const uint64_t *first, const uint64_t *second)
{
    return first[0] == second[0] &&
           (type_slots(of) == 1 || memcmp(first, second, type_slots(of) * sizeof *first) == 0);
}

/* Booleans and integers. Unsigned arithmetic keeps an expression that overflows, which a front end
 * is about to refuse, from being undefined. */
static uint64_t apply_to_scalars(expr_op op, uint64_t left, uint64_t right)
{
    __int128_t signed_left = (int64_t)left, signed_right = (int64_t)right;
    switch (op) {
    case EXPR_NOT:
        return !left;
    case EXPR_AND:
        return left & right;
    case EXPR_OR:
        return left | right;
    case EXPR_XOR:
        return left ^ right;
    case EXPR_LESS:
        return signed_left < signed_right;
    case EXPR_ADD:
        return left + right;
    case EXPR_SUBTRACT:
        return left - right;
    case EXPR_MULTIPLY:
        return left * right;
    case EXPR_DIVIDE:
        return right ? (uint64_t)(signed_left / signed_right) : 0;
    default:
        assert(op == EXPR_REMAINDER);
        return right ? (uint64_t)(signed_left % signed_right) : 0;
    }
}

/* Sets */

static void add_members(evaluator *evaluator, const expr *set, member_list *members)
{
    if (known(evaluator, set)->walk == evaluator->walk)
        return;
    known(evaluator, set)->walk = evaluator->walk;
    if (set->op == EXPR_UNION) {
        add_members(evaluator, set->operands[0], members);
        add_members(evaluator, set->operands[1], members);
    } else if (set->op == EXPR_IF && set->type.is_set) {
        bool taken = known(evaluator, set->operands[0])->slots[0];
        add_members(evaluator, set->operands[taken ? 1 : 2], members);
    } else {
        vec_push(evaluator->arena, members, set);
    }
}

/* `set` was evaluated without a fault. */
static void list_members(evaluator *evaluator, const expr *set, member_list *members)
{
    evaluator->walk++;
    members->count = 0;
    add_members(evaluator, set, members);
}

/* The member of the superset that holds the value, or NULL. */
static const expr *find_member(evaluator *evaluator, const uint64_t *slots)
{
    budget_spend(evaluator->budget, evaluator->superset.count / 8);
    vec_each (member, &evaluator->superset) {
        type of = (*member)->type;
        int64_t scalar = (int64_t)slots[0];
        if ((*member)->op == EXPR_RANGE ? of.low <= scalar && scalar <= of.high
                                        : same_value(of, slots, known(evaluator, *member)->slots))
            return *member;
    }
    return NULL;
}

static bool covers_range(evaluator *evaluator, type range)
{
    for (int64_t least = range.low; least <= range.high; least++) {
        const expr *member = find_member(evaluator, &(uint64_t){(uint64_t)least});
        if (!member)
            return false;
        if (member->op == EXPR_RANGE)
            least = member->type.high;
    }
    return true;
}

static bool is_subset(evaluator *evaluator, const expr *subset, const expr *superset)
{
    list_members(evaluator, subset, &evaluator->subset);
    list_members(evaluator, superset, &evaluator->superset);
    vec_each (member, &evaluator->subset)
        if ((*member)->op == EXPR_RANGE ? !covers_range(evaluator, (*member)->type)
                                        : !find_member(evaluator, known(evaluator, *member)->slots))
            return false;
    return true;
}

/* Evaluation */

static const cell *value_of(evaluator *evaluator, const expr *value);

/* The operator of `value`, on operands that were evaluated without a fault. */
static void apply(evaluator *evaluator, const expr *value, uint64_t *result)
{
    const expr *left = value->operands[0], *right = value->operands[1];
    const uint64_t *left_slots = known(evaluator, left)->slots;
    const uint64_t *right_slots = right ? known(evaluator, right)->slots : left_slots;
    if (value->op == EXPR_EQUAL)
        *result = same_value(left->type, left_slots, right_slots);
    else if (value->op == EXPR_IN && right)
        *result = is_subset(evaluator, left, right);
    else if (left->type.kind == TYPE_WORD || value->op == EXPR_SLICE)
        word_apply(evaluator->words, value, left_slots, right_slots, result);
    else
        *result = apply_to_scalars(value->op, *left_slots, *right_slots);
}

/* Returns the first fault among the operands, unless one of them settles a connective. */
static uint32_t compute_operator(evaluator *evaluator, const expr *value, uint64_t *result)
{
    bool is_connective =
        value->type.kind == TYPE_BOOLEAN && (value->op == EXPR_AND || value->op == EXPR_OR);
    uint32_t fault = NO_FAULT;
    for (int i = 0; i < 2 && value->operands[i]; i++) {
        const cell *operand = value_of(evaluator, value->operands[i]);
        if (is_connective && operand->fault == NO_FAULT &&
            operand->slots[0] == (value->op == EXPR_OR)) {
            *result = operand->slots[0];
            return NO_FAULT;
        }
        fault = fault == NO_FAULT ? operand->fault : fault;
    }
    if (fault == NO_FAULT && value->operands[0] && !value->type.is_set)
        apply(evaluator, value, result);
    return fault;
}

static uint32_t compute(evaluator *evaluator, const expr *value, uint64_t *result)
{
    size_t bytes = type_slots(value->type) * sizeof *result;
    switch (value->op) {
    case EXPR_CONSTANT:
        memcpy(result, value->slots ? (const void *)value->slots : &value->number, bytes);
        return NO_FAULT;
    case EXPR_VARIABLE:
    case EXPR_NEXT: {
        const uint64_t *valuation = value->op == EXPR_NEXT ? evaluator->next : evaluator->current;
        budget_require(evaluator->budget, valuation, "an expression reads a state that is absent");
        memcpy(result, valuation + evaluator->offsets[value->number], bytes);
        return NO_FAULT;
    }
    case EXPR_FAULT:
        return (uint32_t)value->number;
    case EXPR_IF: {
        const cell *condition = value_of(evaluator, value->operands[0]);
        if (condition->fault != NO_FAULT)
            return condition->fault;
        const cell *branch = value_of(evaluator, value->operands[condition->slots[0] ? 1 : 2]);
        if (branch->fault == NO_FAULT)
            memcpy(result, branch->slots, bytes);
        return branch->fault;
    }
    default:
        return compute_operator(evaluator, value, result);
    }
}

static const cell *value_of(evaluator *evaluator, const expr *value)
{
    cell **entry = &evaluator->cells.items[value->id];
    if (!*entry)
        *entry = arena_allocate(evaluator->arena, 1,
                                sizeof(cell) + type_slots(value->type) * sizeof(uint64_t));
    cell *memo = *entry;
    if (memo->visit != evaluator->visit) {
        budget_spend(evaluator->budget, 1);
        memo->fault = compute(evaluator, value, memo->slots);
        memo->visit = evaluator->visit;
    }
    return memo;
}

evaluation evaluate(evaluator *evaluator, const expr *value)
{
    vec_reserve(evaluator->arena, &evaluator->cells, (size_t)value->id + 1);
    const cell *memo = value_of(evaluator, value);
    return (evaluation){
        memo->slots, memo->fault == NO_FAULT ? NULL : &evaluator->pool->faults.items[memo->fault]};
}

evaluation evaluate_membership(evaluator *evaluator, const uint64_t *slots, const expr *choices)
{
    static const uint64_t TRUTH[] = {false, true};
    const fault_site *fault = evaluate(evaluator, choices).fault;
    if (fault)
        return (evaluation){TRUTH, fault};
    list_members(evaluator, choices, &evaluator->superset);
    return (evaluation){&TRUTH[find_member(evaluator, slots) != NULL], NULL};
}

bool evaluate_leaves_domain(evaluator *evaluator, const expr *choices, const domain *of,
                            int64_t *outsider)
{
    if (of->type.kind != TYPE_SCALAR)
        return false;
    evaluate(evaluator, choices);
    list_members(evaluator, choices, &evaluator->subset);
    vec_each (member, &evaluator->subset) {
        bool is_range = (*member)->op == EXPR_RANGE;
        int64_t tried =
            is_range ? (*member)->type.low : (int64_t)known(evaluator, *member)->slots[0];
        int64_t last = is_range ? (*member)->type.high : tried;
        uint64_t code;
        while (tried <= last && domain_code(of, tried, &code))
            tried = (of->values ? tried : of->type.high) + 1;
        if (tried <= last) {
            *outsider = tried;
            return true;
        }
    }
    return false;
}

const char *value_text(arena *arena, const expr_pool *pool, type of, const uint64_t *slots)
{
    int64_t scalar = (int64_t)slots[0];
    if (of.kind == TYPE_WORD)
        return word_value_text(arena, of, slots);
    if (of.kind == TYPE_BOOLEAN)
        return scalar ? "TRUE" : "FALSE";
    if (scalar >= FIRST_SYMBOL)
        return pool->symbols.by_id.items[scalar - FIRST_SYMBOL]->text;
    return arena_format(arena, "%" PRId64, scalar);
}
