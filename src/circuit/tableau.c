#include "circuit/tableau.h"

#include <assert.h>

#define NO_BIT UINT32_MAX
#define NO_TERM UINT32_MAX

/* Negation normal form. */
typedef enum {
    TERM_ATOM,
    TERM_AND,
    TERM_OR,
    TERM_NEXT,
    TERM_UNTIL,
    TERM_RELEASE,
    TERM_YESTERDAY,
    TERM_WEAK_YESTERDAY,
    TERM_SINCE,
    TERM_TRIGGERED,
    TERM_KINDS,
} term_op;

typedef struct {
    term_op op;
    uint32_t left, right; /* earlier terms; the same one if there is one operand */
    uint32_t obligation;  /* a bit, or NO_BIT */
    literal holds;        /* what a step must meet for the term to hold where it starts */
    literal needed;       /* false where nothing rests on the term */
    literal may_oblige;   /* false where nothing asks for the obligation at the next position */
} term;

typedef struct {
    arena *arena;
    blaster *blaster;
    aig *graph;
    uint32_t first_bit;
    VEC(term) terms;
    map by_operands[TERM_KINDS], by_formula, conjuncts;
    const map *stand_ins;
    bool is_tight;
    tableau made;
} builder;

/* ---- Normal form ---- */

static uint32_t intern(builder *build, term_op op, uint32_t left, uint32_t right)
{
    budget_spend(arena_budget(build->arena), 1);
    map_value *known = map_insert(build->arena, &build->by_operands[op], pair_key(left, right));
    if (!known->number) {
        vec_push(build->arena, &build->terms, (term){op, left, right, .obligation = NO_BIT});
        known->number = build->terms.count;
    }
    return (uint32_t)known->number - 1;
}

/* An atom keeps its literal in the place of its operands. */
static uint32_t atom(builder *build, literal condition)
{
    return intern(build, TERM_ATOM, condition, condition);
}

static uint32_t connect(builder *build, bool conjoin, uint32_t left, uint32_t right)
{
    return intern(build, conjoin ? TERM_AND : TERM_OR, left, right);
}

/* `operand` at every position, or at some, from `low` to `high` applications of `shift` away. */
static uint32_t unroll(builder *build, term_op shift, bool every, formula_bounds bounds,
                       uint32_t operand)
{
    uint32_t result = operand;
    for (uint32_t i = bounds.low; i < bounds.high; i++)
        result = connect(build, every, operand, intern(build, shift, result, result));
    for (uint32_t i = 0; i < bounds.low; i++)
        result = intern(build, shift, result, result);
    return result;
}

static uint32_t quantify_positions(builder *build, bool past, bool every, formula_bounds bounds,
                                   uint32_t operand)
{
    if (bounds.present) {
        term_op back = every ? TERM_WEAK_YESTERDAY : TERM_YESTERDAY;
        return unroll(build, past ? back : TERM_NEXT, every, bounds, operand);
    }
    term_op some_op = past ? TERM_SINCE : TERM_UNTIL;
    term_op every_op = past ? TERM_TRIGGERED : TERM_RELEASE;
    return intern(build, every ? every_op : some_op, atom(build, !every), operand);
}

static uint32_t normalise(builder *build, const formula *read, bool value);

static uint32_t normalise_equivalence(builder *build, const formula *read, bool agree)
{
    uint32_t cases[2];
    for (int value = 0; value < 2; value++) {
        uint32_t left = normalise(build, read->left, value);
        cases[value] = connect(build, true, left, normalise(build, read->right, value == agree));
    }
    return connect(build, false, cases[0], cases[1]);
}

static uint32_t normalise_operator(builder *build, const formula *read, bool value)
{
    formula_op op = read->op;
    if (op == FORMULA_IFF || op == FORMULA_XOR)
        return normalise_equivalence(build, read, value == (op == FORMULA_IFF));
    uint32_t left =
        normalise(build, read->left, value != (op == FORMULA_NOT || op == FORMULA_IMPLIES));
    uint32_t right = read->right ? normalise(build, read->right, value) : left;
    switch (op) {
    case FORMULA_AND:
    case FORMULA_OR:
    case FORMULA_IMPLIES:
        return connect(build, value == (op == FORMULA_AND), left, right);
    case FORMULA_NEXT:
        return intern(build, TERM_NEXT, left, right);
    case FORMULA_FINALLY:
    case FORMULA_GLOBALLY:
        return quantify_positions(build, false, value == (op == FORMULA_GLOBALLY), read->bounds,
                                  left);
    case FORMULA_ONCE:
    case FORMULA_HISTORICALLY:
        return quantify_positions(build, true, value == (op == FORMULA_HISTORICALLY), read->bounds,
                                  left);
    case FORMULA_UNTIL:
    case FORMULA_RELEASE:
        return intern(build, value == (op == FORMULA_UNTIL) ? TERM_UNTIL : TERM_RELEASE, left,
                      right);
    case FORMULA_SINCE:
    case FORMULA_TRIGGERED:
        return intern(build, value == (op == FORMULA_SINCE) ? TERM_SINCE : TERM_TRIGGERED, left,
                      right);
    case FORMULA_YESTERDAY:
    case FORMULA_WEAK_YESTERDAY:
        return intern(build,
                      value == (op == FORMULA_YESTERDAY) ? TERM_YESTERDAY : TERM_WEAK_YESTERDAY,
                      left, right);
    default:
        budget_require(arena_budget(build->arena), op == FORMULA_NOT,
                       "an LTL formula has a path quantifier");
        return left;
    }
}

/* The term that holds where `read` has `value`. */
static uint32_t normalise(builder *build, const formula *read, bool value)
{
    if (read->condition)
        return atom(build, blast_condition(build->blaster, read->condition) ^ !value);
    const map_value *stand_in = map_find(build->stand_ins, (uintptr_t)read);
    if (stand_in)
        return atom(build, (literal)stand_in->number ^ !value);
    uint64_t key = (uintptr_t)read + value;
    const map_value *known = map_find(&build->by_formula, key);
    if (known)
        return (uint32_t)known->number;
    uint32_t made = normalise_operator(build, read, value);
    map_insert(build->arena, &build->by_formula, key)->number = made;
    return made;
}

/* ---- Recurrences ----
 *
 * Assumptions of fairness come by the dozen, and need no bits: they are justice as they stand. */

static bool is_unbounded(const formula *read, formula_op op)
{
    return read->op == op && !read->bounds.present;
}

/* Conjoins to `*rest` what `read` having `value` says, other than that conditions recur. */
static void take_out_recurrences(builder *build, const formula *read, bool value, uint32_t *rest)
{
    if (map_insert(build->arena, &build->conjuncts, (uintptr_t)read + value)->number++)
        return;
    bool is_open = !read->condition && !map_find(build->stand_ins, (uintptr_t)read);
    if (is_open && read->op == FORMULA_NOT) {
        take_out_recurrences(build, read->left, !value, rest);
    } else if (is_open && (value ? read->op == FORMULA_AND
                                 : read->op == FORMULA_OR || read->op == FORMULA_IMPLIES)) {
        take_out_recurrences(build, read->left, value != (read->op == FORMULA_IMPLIES), rest);
        take_out_recurrences(build, read->right, value, rest);
    } else if (is_open && is_unbounded(read, value ? FORMULA_GLOBALLY : FORMULA_FINALLY) &&
               is_unbounded(read->left, value ? FORMULA_FINALLY : FORMULA_GLOBALLY) &&
               read->left->left->condition) {
        vec_push(build->arena, &build->made.justice,
                 blast_condition(build->blaster, read->left->left->condition) ^ !value);
    } else if (!read->condition || !expr_is(read->condition, value)) {
        uint32_t added = normalise(build, read, value);
        *rest = *rest == NO_TERM ? added : connect(build, true, *rest, added);
    }
}

/* ---- What must hold ---- */

static uint32_t new_bit(builder *build)
{
    vec_push(build->arena, &build->made.bits, build->first_bit + (uint32_t)build->made.bits.count);
    return vec_last(&build->made.bits);
}

static void require(builder *build, literal premise, literal conclusion)
{
    vec_push(build->arena, &build->made.step, aig_implies(build->graph, premise, conclusion));
}

static uint32_t obligation_of(builder *build, term *obliged)
{
    if (obliged->obligation == NO_BIT)
        obliged->obligation = new_bit(build);
    return obliged->obligation;
}

/* The expansion law of until and since, or that of their duals. */
static literal expand(builder *build, const term *of, literal neighbour)
{
    aig *graph = build->graph;
    literal left = build->terms.items[of->left].holds, right = build->terms.items[of->right].holds;
    if (of->op == TERM_UNTIL || of->op == TERM_SINCE)
        return aig_or(graph, right, aig_and(graph, left, neighbour));
    return aig_and(graph, right, aig_or(graph, left, neighbour));
}

static literal define_past(builder *build, const term *of)
{
    uint32_t bit = new_bit(build);
    literal before = aig_current(build->graph, bit);
    bool is_strong = of->op == TERM_YESTERDAY || of->op == TERM_SINCE;
    vec_push(build->arena, &build->made.initial, before ^ is_strong);
    bool is_shift = of->op == TERM_YESTERDAY || of->op == TERM_WEAK_YESTERDAY;
    literal remembered = is_shift ? build->terms.items[of->left].holds : expand(build, of, before);
    require(build, aig_next(build->graph, bit), remembered);
    return is_shift ? before : remembered;
}

static literal define(builder *build, term *of)
{
    aig *graph = build->graph;
    term *terms = build->terms.items;
    switch (of->op) {
    case TERM_ATOM:
        return of->left;
    case TERM_AND:
        return aig_and(graph, terms[of->left].holds, terms[of->right].holds);
    case TERM_OR:
        return aig_or(graph, terms[of->left].holds, terms[of->right].holds);
    case TERM_NEXT:
        return aig_next(graph, obligation_of(build, &terms[of->left]));
    case TERM_UNTIL:
    case TERM_RELEASE:
        return expand(build, of, aig_next(graph, obligation_of(build, of)));
    default:
        return define_past(build, of);
    }
}

/* ---- What need not hold ----
 *
 * Taking on an obligation that nothing asks for is sound, but it ties all of the observer's states
 * into one component. Forbidding it leaves the search for cycles much less to do. */

static void allow(builder *build, literal *allowed, literal where)
{
    *allowed = aig_or(build->graph, *allowed, where);
}

/* `needed`, but not where `alternative` is an atom that holds. */
static literal unless(builder *build, literal needed, const term *alternative)
{
    if (alternative->op != TERM_ATOM)
        return needed;
    return aig_and(build->graph, needed, aig_not(alternative->holds));
}

static void pass_need_down(builder *build, term *of)
{
    term *left = &build->terms.items[of->left], *right = &build->terms.items[of->right];
    literal needed = of->op >= TERM_YESTERDAY ? LITERAL_TRUE : of->needed;
    if (of->op == TERM_NEXT) {
        allow(build, &left->may_oblige, needed);
        return;
    }
    bool right_suffices = of->op == TERM_OR || of->op == TERM_UNTIL;
    allow(build, &left->needed, right_suffices ? unless(build, needed, right) : needed);
    allow(build, &right->needed, of->op == TERM_OR ? unless(build, needed, left) : needed);
    if (of->op == TERM_UNTIL || of->op == TERM_RELEASE)
        allow(build, &of->may_oblige, unless(build, needed, of->op == TERM_UNTIL ? right : left));
}

static void bind(builder *build, term *of, bool is_root)
{
    aig *graph = build->graph;
    literal obliged = of->obligation == NO_BIT ? LITERAL_FALSE : aig_current(graph, of->obligation);
    allow(build, &of->needed, obliged);
    if (of->op != TERM_ATOM)
        pass_need_down(build, of);
    if (of->obligation == NO_BIT)
        return;
    if (is_root || !build->is_tight)
        vec_push(build->arena, &build->made.initial, obliged ^ !is_root);
    require(build, obliged, of->holds);
    build->made.owes_nothing =
        aig_and(graph, build->made.owes_nothing, aig_not(aig_next(graph, of->obligation)));
    if (!build->is_tight)
        require(build, aig_next(graph, of->obligation), of->may_oblige);
    if (of->op == TERM_UNTIL)
        vec_push(build->arena, &build->made.justice,
                 aig_implies(graph, obliged, build->terms.items[of->right].holds));
}

static tableau build_tableau(builder build, const netlist *observed, const formula *shown,
                             bool value)
{
    build.blaster = observed->blaster;
    build.graph = observed->blaster->graph;
    build.first_bit = observed->bit_count;
    uint32_t root = NO_TERM;
    take_out_recurrences(&build, shown, value, &root);
    if (root == NO_TERM)
        return build.made;
    build.made.owes_nothing = build.made.justice.count ? LITERAL_FALSE : LITERAL_TRUE;
    assert(build.terms.items);
    obligation_of(&build, &build.terms.items[root]);
    vec_each (each, &build.terms)
        each->holds = define(&build, each);
    for (size_t i = build.terms.count; i--;)
        bind(&build, &build.terms.items[i], i == root);
    return build.made;
}

tableau tableau_refuting(arena *arena, const netlist *observed, const formula *refuted)
{
    return tableau_showing(arena, observed, refuted, false, &(map){0});
}

tableau tableau_refuting_tightly(arena *arena, const netlist *observed, const formula *refuted)
{
    return build_tableau((builder){arena, .stand_ins = &(map){0}, .is_tight = true}, observed,
                         refuted, false);
}

tableau tableau_showing(arena *arena, const netlist *observed, const formula *shown, bool value,
                        const map *stand_ins)
{
    return build_tableau((builder){arena, .stand_ins = stand_ins}, observed, shown, value);
}
