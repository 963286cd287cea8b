#include "logic/term.h"

enum {
    MOST_COMPARED = 200, /* operands of one junction that a new one is compared with */
    DEEPEST_IMPLICATION = 12,
};

static void classify(term *made)
{
    const term *left = made->left, *right = made->right;
    made->has_past = (made->op >= TERM_YESTERDAY && made->op <= TERM_TRIGGERED) ||
                     (left && left->has_past) || (right && right->has_past);
    if (made->op == TERM_TRUE || made->op == TERM_FALSE) {
        made->is_eventual = made->is_universal = true;
    } else if (left && made->op == TERM_NEXT) {
        made->is_eventual = left->is_eventual;
        made->is_universal = left->is_universal;
    } else if (left && right && (made->op == TERM_AND || made->op == TERM_OR)) {
        made->is_eventual = left->is_eventual && right->is_eventual;
        made->is_universal = left->is_universal && right->is_universal;
    } else if (left && right && (made->op == TERM_UNTIL || made->op == TERM_RELEASE)) {
        bool is_finally = term_is_unary(made, TERM_UNTIL);
        bool is_globally = term_is_unary(made, TERM_RELEASE);
        made->is_eventual = is_finally || (is_globally && right->is_eventual);
        made->is_universal = is_globally || (is_finally && right->is_universal);
    }
}

static const term *intern(term_pool *pool, term made)
{
    budget_spend(arena_budget(pool->arena), 1);
    uint64_t key = pair_key(made.left ? made.left->id : made.atom, made.right ? made.right->id : 0);
    map_value *known = map_insert(pool->arena, &pool->by_operands[made.op], key);
    if (!known->constant) {
        made.id = (uint32_t)pool->all.count;
        classify(&made);
        known->constant = arena_copy(pool->arena, &made, sizeof made);
        vec_push(pool->arena, &pool->all, known->constant);
    }
    return known->constant;
}

const term *term_constant(term_pool *pool, bool value)
{
    return intern(pool, (term){.op = value ? TERM_TRUE : TERM_FALSE});
}

const term *term_literal(term_pool *pool, uint32_t atom, bool value)
{
    return intern(pool, (term){.op = value ? TERM_ATOM : TERM_NOT_ATOM, .atom = atom});
}

/* ---- Implication, as far as syntax shows it (Somenzi and Bloem) ---- */

static bool implies_within(term_pool *pool, const term *p, const term *q, int depth);

static bool implies_by_parts(term_pool *pool, const term *p, const term *q, int depth)
{
    if (p->op == TERM_OR || (p->op == TERM_UNTIL && !term_is_unary(p, TERM_UNTIL)))
        if (implies_within(pool, p->left, q, depth) && implies_within(pool, p->right, q, depth))
            return true;
    if (q->op == TERM_AND || (q->op == TERM_RELEASE && !term_is_unary(q, TERM_RELEASE)))
        if (implies_within(pool, p, q->left, depth) && implies_within(pool, p, q->right, depth))
            return true;
    if ((p->op == TERM_AND && implies_within(pool, p->left, q, depth)) ||
        (q->op == TERM_OR && implies_within(pool, p, q->left, depth)))
        return true;
    bool p_needs_right =
        p->op == TERM_AND || p->op == TERM_RELEASE || (p->op == TERM_UNTIL && q->is_eventual);
    bool q_takes_right =
        q->op == TERM_OR || q->op == TERM_UNTIL || (q->op == TERM_RELEASE && p->is_universal);
    return (p_needs_right && implies_within(pool, p->right, q, depth)) ||
           (q_takes_right && implies_within(pool, p, q->right, depth));
}

static bool implies_by_steps(term_pool *pool, const term *p, const term *q, int depth)
{
    if (p->op == q->op && p->left)
        return implies_within(pool, p->left, q->left, depth) &&
               (!p->right || implies_within(pool, p->right, q->right, depth));
    return (p->op == TERM_NEXT && q->is_eventual && implies_within(pool, p->left, q, depth)) ||
           (q->op == TERM_NEXT && p->is_universal && implies_within(pool, p, q->left, depth));
}

static bool implies_within(term_pool *pool, const term *p, const term *q, int depth)
{
    if (p == q || p->op == TERM_FALSE || q->op == TERM_TRUE)
        return true;
    if (!depth || (!p->left && !q->left))
        return false;
    const map_value *known = map_find(&pool->implications, pair_key(p->id, q->id));
    if (known)
        return known->number;
    budget_spend(arena_budget(pool->arena), 1);
    bool holds = implies_by_parts(pool, p, q, depth - 1) || implies_by_steps(pool, p, q, depth - 1);
    map_insert(pool->arena, &pool->implications, pair_key(p->id, q->id))->number = holds;
    return holds;
}

/* Whether p implies q, for TERM_AND and TERM_UNTIL; for their duals, whether q implies p. */
static bool implies(term_pool *pool, term_op op, const term *p, const term *q)
{
    bool is_forward = op == TERM_AND || op == TERM_UNTIL;
    return implies_within(pool, is_forward ? p : q, is_forward ? q : p, DEEPEST_IMPLICATION);
}

/* ---- Rewriting. Comments give each rule for AND or UNTIL; the code also does its dual. ---- */

/* One term for both operands of a junction, or NULL. */
static const term *merged(term_pool *pool, term_op op, const term *p, const term *q)
{
    if (implies(pool, op, p, q))
        return p;
    if (implies(pool, op, q, p))
        return q;
    if (implies(pool, op, p, term_not(pool, q)))
        return term_constant(pool, op == TERM_OR);
    if (p->op != q->op)
        return NULL;
    if (p->op == TERM_NEXT)
        return term_new(pool, TERM_NEXT, term_new(pool, op, p->left, q->left), NULL);
    term_op waiting = op == TERM_AND ? TERM_UNTIL : TERM_RELEASE;
    /* (p U r) & (q U r) is (p & q) U r. */
    if (p->op == waiting && p->right == q->right)
        return term_new(pool, waiting, term_new(pool, op, p->left, q->left), p->right);
    /* F G p & F G q is F (G p & G q). */
    bool both_last =
        op == TERM_AND ? p->is_universal && q->is_universal : p->is_eventual && q->is_eventual;
    if (term_is_unary(p, waiting) && term_is_unary(q, waiting) && both_last)
        return term_unary(pool, waiting, term_new(pool, op, p->right, q->right));
    /* (p U q) | (p U r) is p U (q | r). The dual would hide each `G F` of a conjunction. */
    if (op == TERM_OR && p->op == TERM_UNTIL && p->left == q->left)
        return term_new(pool, TERM_UNTIL, p->left, term_new(pool, op, p->right, q->right));
    return NULL;
}

/* A junction is a list that nests to the left, with the lowest number first. This puts `added`,
 * which merges with none of the list, in its place. */
static const term *inserted(term_pool *pool, term_op op, const term *list, const term *added,
                            int reach)
{
    const term *last = list->op == op ? list->right : list;
    if (last->id < added->id || !reach)
        return intern(pool, (term){.op = op, .left = list, .right = added});
    const term *rest = list == last ? added : inserted(pool, op, list->left, added, reach - 1);
    return intern(pool, (term){.op = op, .left = rest, .right = last});
}

static const term *without(term_pool *pool, term_op op, const term *list, const term *removed)
{
    if (list == removed)
        return term_constant(pool, op == TERM_AND);
    if (list->right == removed)
        return list->left;
    if (list->left == removed)
        return list->right;
    const term *rest = without(pool, op, list->left, removed);
    return intern(pool, (term){.op = op, .left = rest, .right = list->right});
}

static const term *junction(term_pool *pool, term_op op, const term *list, const term *added)
{
    term_op neutral = op == TERM_AND ? TERM_TRUE : TERM_FALSE;
    if (list->op == neutral || added->op == term_dual(neutral))
        return added;
    if (added->op == op)
        return junction(pool, op, junction(pool, op, list, added->left), added->right);
    const term *rest = list;
    for (int i = 0; rest && i < MOST_COMPARED; i++) {
        const term *member = rest->op == op ? rest->right : rest;
        const term *both = merged(pool, op, member, added);
        if (both == member)
            return list;
        if (both)
            return junction(pool, op, without(pool, op, list, member), both);
        rest = rest->op == op ? rest->left : NULL;
    }
    return inserted(pool, op, list, added, MOST_COMPARED);
}

static bool is_timeless(const term *checked)
{
    return checked->is_eventual && checked->is_universal;
}

/* F of `operand` in a simpler form, or NULL. */
static const term *simpler_unary(term_pool *pool, term_op op, const term *operand)
{
    const term *left = operand->left, *right = operand->right;
    if (operand->op == op)
        return term_unary(pool, op, right);
    if (operand->op == TERM_NEXT)
        return term_new(pool, TERM_NEXT, term_unary(pool, op, left), NULL);
    if (op == TERM_RELEASE && operand->op == TERM_AND)
        return junction(pool, TERM_AND, term_unary(pool, op, left), term_unary(pool, op, right));
    /* F (p & G F q) is F p & G F q. */
    term_op link = op == TERM_UNTIL ? TERM_AND : TERM_OR;
    if (operand->op == link && (is_timeless(left) || is_timeless(right)))
        return junction(pool, link, term_unary(pool, op, left), term_unary(pool, op, right));
    if (!term_is_unary(operand, term_dual(op)))
        return NULL;
    /* G F (p & F q) is G F p & G F q. */
    if (op == TERM_RELEASE && right->op == TERM_AND &&
        (right->left->is_eventual || right->right->is_eventual))
        return junction(pool, TERM_AND,
                        term_unary(pool, op, term_unary(pool, TERM_UNTIL, right->left)),
                        term_unary(pool, op, term_unary(pool, TERM_UNTIL, right->right)));
    return NULL;
}

static const term *fixpoint(term_pool *pool, term_op op, const term *left, const term *right)
{
    if ((op == TERM_UNTIL ? right->is_eventual : right->is_universal) ||
        implies(pool, op, left, right))
        return right;
    if (right->op == op && implies(pool, op, left, right->left))
        return right;
    if (left->op == TERM_NEXT && right->op == TERM_NEXT)
        return term_new(pool, TERM_NEXT, fixpoint(pool, op, left->left, right->left), NULL);
    term made = {.op = op, .left = left, .right = right};
    const term *simpler = NULL;
    if (term_is_unary(&made, op))
        simpler = simpler_unary(pool, op, right);
    else if (implies(pool, op, term_not(pool, right), left))
        simpler = term_unary(pool, op, right);
    return simpler ? simpler : intern(pool, made);
}

const term *term_new(term_pool *pool, term_op op, const term *left, const term *right)
{
    if (op == TERM_AND || op == TERM_OR)
        return junction(pool, op, left, right);
    if (op == TERM_UNTIL || op == TERM_RELEASE)
        return fixpoint(pool, op, left, right);
    if ((op == TERM_NEXT && is_timeless(left)) ||
        (op == TERM_YESTERDAY && left->op == TERM_FALSE) ||
        (op == TERM_WEAK_YESTERDAY && left->op == TERM_TRUE))
        return left;
    if (right && (right == left || right->op == TERM_TRUE || right->op == TERM_FALSE))
        return right;
    return intern(pool, (term){.op = op, .left = left, .right = right});
}

const term *term_unary(term_pool *pool, term_op op, const term *operand)
{
    return term_new(pool, op, term_constant(pool, op == TERM_UNTIL || op == TERM_SINCE), operand);
}

/* Only dual, with no rewriting, so that it is quick and undoes itself. */
const term *term_not(term_pool *pool, const term *operand)
{
    const map_value *known = map_find(&pool->negations, operand->id);
    if (known)
        return known->constant;
    term dual = {.op = term_dual(operand->op), .atom = operand->atom};
    dual.left = operand->left ? term_not(pool, operand->left) : NULL;
    dual.right = operand->right ? term_not(pool, operand->right) : NULL;
    const term *made = intern(pool, dual);
    map_insert(pool->arena, &pool->negations, operand->id)->constant = made;
    return made;
}
