/* A node is a step with a guess: a bit for each temporal operator, which says what holds at the
 * next position or held at the one before (Lichtenstein and Pnueli). A world is a state with all
 * that its past can matter for. Quantifiers are labelled from the inside out, and each splits the
 * worlds by the guesses that their past leaves open. */
#include "oracle.h"

#define NO_EDGE UINT32_MAX

enum {
    MOST_OPERATORS = 5,
    MOST_GUESSES = 1 << MOST_OPERATORS,
};

typedef struct {
    uint32_t state;
    uint32_t labels;        /* a bit for each quantifier so far */
    uint32_t parent, open;  /* while splitting */
    uint32_t first, degree; /* steps */
} world;

typedef struct {
    uint32_t source, edge, target;
} step;

typedef VEC(const formula *) formula_vec;

typedef struct {
    lab *in;
    const graph_setting *setting;
    VEC(world) worlds; /* the first few are the starts */
    VEC(step) steps;
    size_t start_count;
    formula_vec quantifiers, operators;
    uint32_t guess_count;
    uint32_t *successors; /* by node and then by step of its target: a set of guesses */
    bool has_given_up;
} oracle;

enum {
    MOST_DEGREE = 3
};

static size_t index_in(const formula_vec *list, const formula *sought)
{
    size_t i = 0;
    while (i < list->count && list->items[i] != sought)
        i++;
    return i;
}

static bool is_true(const graph *of, const proposition *asked, uint32_t state, uint32_t taken)
{
    if (asked->kind == PROPOSITION_CONDITION)
        return bits_has(of->labels.items[*asked->text - 'p'].states, state);
    if (asked->kind == PROPOSITION_DEADLOCK)
        return taken == NO_EDGE;
    for (uint32_t edge = of->first_edge[state]; edge < of->first_edge[state + 1]; edge++)
        vec_each (action, &asked->actions)
            if (*action == of->edges[edge].action &&
                (asked->kind != PROPOSITION_TAKEN || edge == taken))
                return true;
    return false;
}

static bool meets(const oracle *all, const expr *condition, step at)
{
    const vocabulary *words = all->setting->vocabulary;
    bool values[32];
    for (size_t i = 0; i < words->propositions.count; i++)
        values[i] = is_true(all->setting->graph, &words->propositions.items[i],
                            all->worlds.items[at.source].state, at.edge);
    return vocabulary_evaluate(condition, values);
}

static bool holds(const oracle *all, const formula *of, step at, uint32_t guess)
{
    if (of->condition)
        return meets(all, of->condition, at);
    if (formula_is_quantifier(of))
        return all->worlds.items[at.source].labels >> index_in(&all->quantifiers, of) & 1;
    bool left = holds(all, of->left, at, guess);
    bool right = of->right && holds(all, of->right, at, guess);
    bool neighbour = guess >> index_in(&all->operators, of) & 1;
    switch (of->op) {
    case FORMULA_NOT:
        return !left;
    case FORMULA_AND:
        return left && right;
    case FORMULA_OR:
        return left || right;
    case FORMULA_IMPLIES:
        return !left || right;
    case FORMULA_IFF:
        return left == right;
    case FORMULA_XOR:
        return left != right;
    case FORMULA_FINALLY:
    case FORMULA_ONCE:
        return left || neighbour;
    case FORMULA_GLOBALLY:
    case FORMULA_HISTORICALLY:
        return left && neighbour;
    case FORMULA_UNTIL:
    case FORMULA_SINCE:
        return right || (left && neighbour);
    case FORMULA_RELEASE:
    case FORMULA_TRIGGERED:
        return right && (left || neighbour);
    default:
        return neighbour;
    }
}

/* What the bits of its neighbours must say of a node. */
static uint32_t summary(const oracle *all, step at, uint32_t guess)
{
    uint32_t bits = 0;
    for (size_t i = 0; i < all->operators.count; i++) {
        const formula *of = all->operators.items[i];
        bool shifts = of->op == FORMULA_NEXT || of->op == FORMULA_YESTERDAY ||
                      of->op == FORMULA_WEAK_YESTERDAY;
        bits |= (uint32_t)holds(all, shifts ? of->left : of, at, guess) << i;
    }
    return bits;
}

static uint32_t past_bits(const oracle *all, bool only_weak)
{
    uint32_t bits = 0;
    for (size_t i = 0; i < all->operators.count; i++) {
        formula_op op = all->operators.items[i]->op;
        bool is_weak =
            op == FORMULA_WEAK_YESTERDAY || op == FORMULA_HISTORICALLY || op == FORMULA_TRIGGERED;
        bits |= (uint32_t)(only_weak ? is_weak : formula_is_past(all->operators.items[i])) << i;
    }
    return bits;
}

static void link_nodes(oracle *all)
{
    size_t count = all->steps.count * all->guess_count;
    uint32_t *summaries = arena_array(all->in->arena, uint32_t, count),
             past = past_bits(all, false);
    for (size_t node = 0; node < count; node++)
        summaries[node] =
            summary(all, all->steps.items[node / all->guess_count], node % all->guess_count);
    all->successors = arena_array(all->in->arena, uint32_t, count * MOST_DEGREE);
    for (size_t node = 0; node < count; node++) {
        const world *next = &all->worlds.items[all->steps.items[node / all->guess_count].target];
        for (uint32_t i = 0; i < next->degree * all->guess_count; i++) {
            uint32_t guess = i % all->guess_count;
            uint32_t later = summaries[next->first * all->guess_count + i];
            if (!((guess ^ summaries[node]) & past) && !((node % all->guess_count ^ later) & ~past))
                all->successors[node * MOST_DEGREE + i / all->guess_count] |= 1U << guess;
        }
    }
}

/* Sets of nodes are by step: a set of guesses. This one has the nodes of `within` that reach `goal`
 * in one step or more, within it. */
static uint32_t *reaching(const oracle *all, const uint32_t *within, const uint32_t *goal)
{
    uint32_t *found = arena_array(all->in->arena, uint32_t, all->steps.count);
    for (bool has_grown = true; has_grown;) {
        has_grown = false;
        for (size_t node = 0; node < all->steps.count * all->guess_count; node++) {
            size_t at = node / all->guess_count;
            uint32_t bit = within[at] & ~found[at] & 1U << node % all->guess_count;
            const world *next = &all->worlds.items[all->steps.items[at].target];
            for (uint32_t i = 0, to = next->first; bit && i < next->degree; i++, to++) {
                if (all->successors[node * MOST_DEGREE + i] & within[to] & (found[to] | goal[to])) {
                    found[at] |= bit;
                    has_grown = true;
                }
            }
        }
    }
    return found;
}

static bool serves_actor(const oracle *all, step at, uint32_t actor)
{
    const graph *of = all->setting->graph;
    uint32_t state = all->worlds.items[at.source].state;
    bool is_able = false, moves = false;
    for (uint32_t edge = of->first_edge[state]; edge < of->first_edge[state + 1]; edge++) {
        vec_each (member, &of->casts.items[of->cast_of[edge]]) {
            is_able |= *member == actor;
            moves |= *member == actor && edge == at.edge;
        }
    }
    return moves || !is_able;
}

/* The goals are each operator's, each actor's, and then the responses of the setting. */
static bool is_goal(const oracle *all, size_t number, step at, uint32_t guess)
{
    if (number >= MOST_OPERATORS + 2)
        return meets(all, all->setting->fairness[number - MOST_OPERATORS - 2].response, at);
    if (number >= MOST_OPERATORS)
        return !all->setting->weak_fairness || serves_actor(all, at, number - MOST_OPERATORS);
    const formula *of = number < all->operators.count ? all->operators.items[number] : NULL;
    if (!of || !formula_is_future(of) || of->op == FORMULA_NEXT)
        return true;
    bool waits_for = of->op == FORMULA_FINALLY || of->op == FORMULA_UNTIL;
    return holds(all, of, at, guess) != waits_for ||
           holds(all, of->right ? of->right : of->left, at, guess) == waits_for;
}

static uint32_t *fair_nodes(const oracle *all)
{
    size_t count = all->steps.count, goal_count = MOST_OPERATORS + 2 + all->setting->fairness_count;
    uint32_t *core = arena_array(all->in->arena, uint32_t, count);
    memset(core, 0xff, count * sizeof *core);
    uint32_t *every = arena_copy(all->in->arena, core, count * sizeof *core);
    uint32_t *goals = arena_array(all->in->arena, uint32_t, count * goal_count);
    for (size_t i = 0; i < count * goal_count; i++)
        for (uint32_t guess = 0; guess < all->guess_count; guess++)
            goals[i] |= (uint32_t)is_goal(all, i / count, all->steps.items[i % count], guess)
                        << guess;
    for (bool has_shrunk = true; has_shrunk;) {
        has_shrunk = false;
        for (size_t number = 0; number < goal_count; number++) {
            const uint32_t *leading = reaching(all, core, &goals[number * count]);
            const expr *premise = number < MOST_OPERATORS + 2
                                      ? NULL
                                      : all->setting->fairness[number - MOST_OPERATORS - 2].premise;
            for (size_t at = 0; at < count; at++) {
                if (core[at] == leading[at] ||
                    (premise && !meets(all, premise, all->steps.items[at])))
                    continue;
                core[at] = leading[at];
                has_shrunk = true;
            }
        }
    }
    return reaching(all, every, core);
}

static uint32_t world_for(oracle *into, const oracle *from, uint32_t parent, uint32_t open)
{
    for (uint32_t i = 0; i < into->worlds.count; i++)
        if (into->worlds.items[i].parent == parent && into->worlds.items[i].open == open)
            return i;
    world made = from->worlds.items[parent];
    made.parent = parent;
    made.open = open;
    vec_push(into->in->arena, &into->worlds, made);
    return (uint32_t)into->worlds.count - 1;
}

/* `open` has the possible pairs of what was guessed of this position and what is known of the one
 * before, or is 0 at the start. */
static bool is_possible(const oracle *all, uint32_t open, step at, uint32_t guess)
{
    uint32_t past = past_bits(all, false);
    if (!open)
        return (guess & past) == past_bits(all, true);
    return open >> ((guess & past) | (summary(all, at, guess) & ~past)) & 1;
}

static void label_quantifier(oracle *all, const formula *quantified)
{
    link_nodes(all);
    const uint32_t *fair = fair_nodes(all);
    uint32_t past = past_bits(all, false), bit = 1U << all->quantifiers.count;
    bool exists = quantified->op == FORMULA_EXISTS;
    oracle next = {.in = all->in};
    for (uint32_t i = 0; i < all->start_count; i++)
        world_for(&next, all, i, 0);
    for (uint32_t i = 0; i < next.worlds.count; i++) {
        world here = next.worlds.items[i];
        bool is_found = false;
        next.worlds.items[i].first = (uint32_t)next.steps.count;
        for (uint32_t number = here.first; number < here.first + here.degree; number++) {
            step at = all->steps.items[number];
            uint32_t open = 0;
            for (uint32_t guess = 0; guess < all->guess_count; guess++) {
                if (!is_possible(all, here.open, at, guess))
                    continue;
                is_found |=
                    fair[number] >> guess & 1 && holds(all, quantified->left, at, guess) == exists;
                open |= 1U << ((summary(all, at, guess) & past) | (guess & ~past));
            }
            vec_push(all->in->arena, &next.steps,
                     (step){i, at.edge, world_for(&next, all, at.target, past ? open : 0)});
        }
        next.worlds.items[i].labels |= is_found == exists ? bit : 0;
    }
    all->worlds = next.worlds;
    all->steps = next.steps;
    vec_push(all->in->arena, &all->quantifiers, quantified);
}

static void find_operators(oracle *all, const formula *of)
{
    if (!of || of->condition || formula_is_quantifier(of))
        return;
    if (!formula_is_connective(of) && index_in(&all->operators, of) == all->operators.count)
        vec_push(all->in->arena, &all->operators, of);
    find_operators(all, of->left);
    find_operators(all, of->right);
}

static void label_all(oracle *all, const formula *of)
{
    if (!of || of->condition || index_in(&all->quantifiers, of) < all->quantifiers.count)
        return;
    label_all(all, of->left);
    label_all(all, of->right);
    if (!formula_is_quantifier(of))
        return;
    all->operators.count = 0;
    find_operators(all, of->left);
    all->has_given_up |= all->operators.count > MOST_OPERATORS;
    all->guess_count = all->has_given_up ? 0 : 1U << all->operators.count;
    if (!all->has_given_up)
        label_quantifier(all, of);
}

oracle_verdict oracle_check(lab *in, const graph_setting *setting, const index_vec *starts,
                            const formula *asked)
{
    const graph *of = setting->graph;
    oracle all = {in, setting, .start_count = starts->count};
    for (uint32_t i = 0; i < starts->count + of->state_count; i++) {
        uint32_t state = i < starts->count ? starts->items[i] : i - (uint32_t)starts->count;
        uint32_t first = (uint32_t)all.steps.count, offset = (uint32_t)starts->count;
        for (uint32_t edge = of->first_edge[state]; edge < of->first_edge[state + 1]; edge++)
            vec_push(in->arena, &all.steps, (step){i, edge, offset + of->edges[edge].target});
        if (all.steps.count == first)
            vec_push(in->arena, &all.steps, (step){i, NO_EDGE, offset + state});
        vec_push(in->arena, &all.worlds,
                 (world){state, .first = first, .degree = (uint32_t)all.steps.count - first});
    }
    formula always = {FORMULA_FORALL, .left = asked};
    formula is_fair = {FORMULA_EXISTS, .left = lab_read(in, "true")};
    label_all(&all, &is_fair);
    label_all(&all, &always);
    if (all.has_given_up)
        return ORACLE_GIVES_UP;
    oracle_verdict verdict = ORACLE_VACUOUS;
    for (size_t i = 0; i < starts->count && i < all.worlds.count; i++) {
        uint32_t labels = all.worlds.items[i].labels;
        if (!(labels >> (all.quantifiers.count - 1) & 1))
            return ORACLE_FAILS;
        verdict = labels & 1 ? ORACLE_HOLDS : verdict;
    }
    return verdict;
}
