/* Products, chains and saturation, against plain quantification and renaming in BuDDy. */
#include "twins.h"

enum {
    PAIRS = 7,
    ROUNDS = 600,
    MOST_FACTORS = 3,
    MOST_CHAINS = 16,
};

/* What a product does to the current and to the primed variable of a pair. */
typedef struct {
    bdd_action current, primed;
} treatment;

static const treatment treatments[] = {
    {0, 0},
    {BDD_QUANTIFY, 0},
    {0, BDD_QUANTIFY},
    {BDD_QUANTIFY, BDD_QUANTIFY},
    {BDD_QUANTIFY, BDD_UNPRIME},
    {BDD_PRIME, BDD_QUANTIFY},
    {BDD_PRIME, 0},
    {0, BDD_UNPRIME},
};

static reference reference_product(reference f, reference g, const bdd_action *actions)
{
    for (uint32_t v = 0; v < MOST_VARIABLES; v++)
        if (actions[v] == BDD_PRIME)
            f = buddy_substitute(f, v, buddy_variable(v + 1));
    f = buddy_apply(f, APPLY_AND, g);
    for (uint32_t v = 0; v < MOST_VARIABLES; v++)
        if (actions[v] == BDD_QUANTIFY)
            f = buddy_exists(f, v);
    for (uint32_t v = 0; v < MOST_VARIABLES; v++)
        if (actions[v] == BDD_UNPRIME)
            f = buddy_substitute(f, v, buddy_variable(v - 1));
    return f;
}

static bdd_plan *plan_for(rig *rig, const bdd_action *actions)
{
    bdd_plan *plan = bdd_plan_new(rig->bdds, rig->arena);
    for (uint32_t v = 0; v < variable_count(rig); v++)
        if (actions[v])
            bdd_plan_add(plan, v, actions[v]);
    return plan;
}

static variable_set only(uint32_t variable)
{
    return (variable_set)1 << variable;
}

static index_vec pairs_of(rig *rig, variable_set variables)
{
    index_vec pairs = list_variables(rig, variables & CURRENT_VARIABLES);
    vec_each (each, &pairs)
        *each /= 2;
    return pairs;
}

static void products(rig *rig)
{
    bdd_action actions[MOST_VARIABLES] = {0};
    variable_set in_f = UINT64_MAX, in_g = UINT64_MAX;
    for (uint32_t pair = 0; pair < bdd_pair_count(rig->bdds); pair++) {
        treatment chosen = treatments[below(rig, sizeof treatments / sizeof *treatments)];
        actions[bdd_current(pair)] = chosen.current;
        actions[bdd_primed(pair)] = chosen.primed;
        if (chosen.current == BDD_PRIME)
            in_f &= ~only(bdd_primed(pair));
        if (!chosen.current && chosen.primed == BDD_UNPRIME)
            in_g &= ~only(bdd_current(pair));
    }
    bdd_plan *plan = plan_for(rig, actions);
    twin f = twin_random_over(rig, in_f & in_g);
    for (unsigned use = 0; use < 3; use++) { /* a plan outlasts reordering */
        twin g = twin_random_over(rig, in_g);
        expect(rig, bdd_product(rig->bdds, f.ours, g.ours, plan),
               reference_product(f.theirs, g.theirs, actions));
    }
}

/* A relation that changes a few pairs and reads a few more, and its image or preimage. */
typedef struct {
    reference relation;
    bdd_action actions[MOST_VARIABLES];
} event;

static bdd_chain random_event(rig *rig, bool forward, event *event)
{
    variable_set read = 0;
    bdd_action first[MOST_VARIABLES] = {0}, last[MOST_VARIABLES] = {0};
    for (unsigned n = 1 + below(rig, 2); n > 0; n--) {
        uint32_t pair = below(rig, bdd_pair_count(rig->bdds));
        uint32_t current = bdd_current(pair), primed = bdd_primed(pair);
        read |= only(current) | only(primed) | only(below(rig, variable_count(rig)) & ~1U);
        event->actions[current] = forward ? BDD_QUANTIFY : BDD_PRIME;
        event->actions[primed] = forward ? BDD_UNPRIME : BDD_QUANTIFY;
        (forward ? last : first)[current] = event->actions[current];
        last[primed] = event->actions[primed];
    }
    size_t count = 1 + below(rig, MOST_FACTORS);
    bdd *factors = arena_array(rig->arena, bdd, count);
    bdd_plan **plans = arena_array(rig->arena, bdd_plan *, count);
    event->relation = REFERENCE_TRUE;
    for (size_t i = 0; i < count; i++) {
        twin factor = twin_random_over(rig, read);
        factors[i] = factor.ours;
        event->relation = buddy_apply(event->relation, APPLY_AND, factor.theirs);
        bdd_action actions[MOST_VARIABLES];
        for (uint32_t v = 0; v < MOST_VARIABLES; v++)
            actions[v] = (i == 0 ? first[v] : 0) | (i == count - 1 ? last[v] : 0);
        plans[i] = plan_for(rig, actions);
    }
    return (bdd_chain){count, factors, plans, pairs_of(rig, read)};
}

static void chains(rig *rig)
{
    event event = {0};
    bdd_chain chain = random_event(rig, below(rig, 2), &event);
    twin states = twin_random_over(rig, CURRENT_VARIABLES);
    expect(rig, bdd_apply_chain(rig->bdds, states.ours, &chain),
           reference_product(states.theirs, event.relation, event.actions));
}

static reference reference_closure(reference states, reference within, const event *events,
                                   size_t count)
{
    reference previous;
    do {
        previous = states;
        for (size_t i = 0; i < count; i++) {
            reference image = reference_product(states, events[i].relation, events[i].actions);
            states = buddy_apply(states, APPLY_OR, buddy_apply(image, APPLY_AND, within));
        }
    } while (states != previous);
    return states;
}

static twin one_state(rig *rig, twin states)
{
    for (uint32_t pair = 0; pair < bdd_pair_count(rig->bdds); pair++) {
        twin bit = twin_variable(rig, bdd_current(pair));
        twin fewer = twin_apply(rig, states, below(rig, 2) ? APPLY_AND : APPLY_WITHOUT, bit);
        if (fewer.theirs != REFERENCE_FALSE)
            states = fewer;
    }
    return states;
}

static void saturation(rig *rig)
{
    event events[MOST_CHAINS] = {0};
    bdd_chain event_chains[MOST_CHAINS];
    size_t count = below(rig, MOST_CHAINS + 1);
    bool forward = below(rig, 2);
    for (size_t i = 0; i < count; i++)
        event_chains[i] = random_event(rig, forward, &events[i]);
    twin within = twin_of(rig, REFERENCE_TRUE);
    if (below(rig, 2))
        within = twin_random_over(rig, CURRENT_VARIABLES);
    twin start = within;
    if (below(rig, 3) == 0)
        start = twin_apply(rig, start, APPLY_AND, twin_random_over(rig, CURRENT_VARIABLES));
    else
        start = one_state(rig, within);
    bdd states = start.ours;
    for (uint64_t effort = below(rig, 2) ? 1 : UINT32_MAX;
         !bdd_saturate(rig->bdds, &states, within.ours, event_chains, count, effort); effort *= 2)
        disturb(rig);
    expect(rig, states, reference_closure(start.theirs, within.theirs, events, count));
}

/* Each event flips two bits that lie far apart, so the states outgrow the order on the way. */
static void large_saturation(rig *rig)
{
    uint32_t half = bdd_pair_count(rig->bdds) / 2, turn = below(rig, half);
    bdd_chain *flips = arena_array(rig->arena, bdd_chain, half);
    twin start = twin_of(rig, REFERENCE_TRUE);
    reference equal = REFERENCE_TRUE;
    for (uint32_t i = 0; i < half; i++) {
        uint32_t pairs[] = {i, half + (i + turn) % half};
        bdd_action actions[MOST_VARIABLES] = {0};
        twin relation = twin_of(rig, REFERENCE_TRUE);
        reference same = REFERENCE_TRUE;
        for (size_t side = 0; side < 2; side++) {
            uint32_t current = bdd_current(pairs[side]), primed = bdd_primed(pairs[side]);
            twin bit = twin_variable(rig, current);
            twin flipped = twin_apply(rig, bit, APPLY_XOR, twin_variable(rig, primed));
            relation = twin_apply(rig, relation, APPLY_AND, flipped);
            start = twin_apply(rig, start, APPLY_WITHOUT, bit);
            same = buddy_apply(same, APPLY_XOR, bit.theirs);
            actions[current] = BDD_QUANTIFY;
            actions[primed] = BDD_UNPRIME;
        }
        equal = buddy_apply(equal, APPLY_AND, same);
        bdd_plan **plan = arena_new(rig->arena, bdd_plan *);
        *plan = plan_for(rig, actions);
        flips[i] =
            (bdd_chain){1, arena_copy(rig->arena, &relation.ours, sizeof(bdd)), plan,
                        pairs_of(rig, only(bdd_current(pairs[0])) | only(bdd_current(pairs[1])))};
    }
    while (!bdd_saturate(rig->bdds, &start.ours, BDD_TRUE, flips, half, UINT32_MAX))
        disturb(rig);
    expect(rig, start.ours, equal);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        GAME(products, PAIRS, ROUNDS),
        GAME(chains, PAIRS, ROUNDS),
        GAME(saturation, 12, ROUNDS),
        GAME(large_saturation, MOST_VARIABLES / 2, 2),
    };
    return cmocka_run_group_tests(tests, open_reference, close_reference);
}
