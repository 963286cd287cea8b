/* Smaller automata by direct simulation (Somenzi and Bloem; Etessami and Holzmann). */
#include "base/bits.h"
#include "logic/trim.h"

enum {
    MOST_SIMULATED_STATES = 4000,
    EFFORT_PER_ROUND = 4000000,
    MOST_ROUNDS = 6,
};

typedef struct {
    uint64_t must, must_not;
} cube;

typedef struct {
    arena *scratch;
    automaton *of;
    uint64_t *refuted; /* the pairs (p, q) of which q does not simulate p */
    VEC(cube) cubes;
} simulation;

static bool simulates(const simulation *all, uint32_t better, uint32_t worse)
{
    return !bits_has(all->refuted, worse * all->of->states.count + better);
}

static bool is_as_good(const simulation *all, const automaton_edge *one,
                       const automaton_edge *other)
{
    return !(other->marks & ~one->marks) && simulates(all, one->target, other->target);
}

static bool overlap(const automaton_edge *one, const automaton_edge *other)
{
    return !((one->must & other->must_not) | (one->must_not & other->must));
}

/* Whether the union of `all->cubes` contains this one. */
static bool is_covered(simulation *all, cube part)
{
    budget_spend(arena_budget(all->scratch), 1 + all->cubes.count / 16);
    uint64_t positive = 0, negative = 0;
    vec_each (each, &all->cubes) {
        if ((each->must & part.must_not) | (each->must_not & part.must))
            continue;
        if (!((each->must & ~part.must) | (each->must_not & ~part.must_not)))
            return true;
        positive |= each->must & ~part.must;
        negative |= each->must_not & ~part.must_not;
    }
    /* Where an atom occurs with one sign only, the other sign is the hard case. */
    uint64_t both = positive & negative, atom = both & -both;
    part.must |= negative & ~both;
    part.must_not |= positive & ~both;
    return atom && is_covered(all, (cube){part.must | atom, part.must_not}) &&
           is_covered(all, (cube){part.must, part.must_not | atom});
}

/* Whether other edges of the state are as good as this one wherever it can be taken. */
static bool is_matched(simulation *all, automaton_edge wanted, const automaton_state *by,
                       const automaton_edge *ignored)
{
    budget_spend(arena_budget(all->scratch), by->edges.count / 16);
    all->cubes.count = 0;
    vec_each (each, &by->edges)
        if (each != ignored && overlap(each, &wanted) && is_as_good(all, each, &wanted))
            vec_push(all->scratch, &all->cubes, (cube){each->must, each->must_not});
    return is_covered(all, (cube){wanted.must, wanted.must_not});
}

/* `counted` has the marks that matter. */
static bool can_follow(simulation *all, uint32_t follower, uint32_t leader, uint64_t counted)
{
    vec_each (edge, &all->of->states.items[leader].edges) {
        automaton_edge wanted = *edge;
        wanted.marks &= counted;
        if (!is_matched(all, wanted, &all->of->states.items[follower], NULL))
            return false;
    }
    return true;
}

static void find_simulation(simulation *all)
{
    uint32_t count = (uint32_t)all->of->states.count;
    for (bool has_changed = true; has_changed;) {
        has_changed = false;
        for (uint32_t worse = count; worse-- > 0;) {
            budget_spend(arena_budget(all->scratch), count / 16);
            for (uint32_t better = count; better-- > 0;) {
                if (better == worse || !simulates(all, better, worse) ||
                    can_follow(all, better, worse, UINT64_MAX))
                    continue;
                bits_add(all->refuted, (size_t)worse * count + better);
                has_changed = true;
            }
        }
    }
}

static void merge_equivalent(simulation *all)
{
    automaton *of = all->of;
    uint32_t *leader = arena_array(all->scratch, uint32_t, of->states.count);
    for (uint32_t state = 0; state < of->states.count; state++)
        while (!simulates(all, leader[state], state) || !simulates(all, state, leader[state]))
            leader[state]++;
    for (uint32_t state = 0; state < of->states.count; state++)
        vec_each (edge, &of->states.items[state].edges)
            edge->target = leader[edge->target];
    /* The marks of a run's first edge do not matter, so more states can stand for an initial one.
     */
    vec_each (start, &of->initial) {
        uint32_t other = (uint32_t)of->states.count - 1;
        while (other != *start &&
               !(can_follow(all, other, *start, 0) && can_follow(all, *start, other, 0)))
            other--;
        *start = leader[other];
    }
}

static bool is_single(uint64_t bits)
{
    return bits && !(bits & (bits - 1));
}

/* Beside `p & q` to the same place, `p & !q & r` may as well be `p & r`. */
static bool widen(automaton_edge *edge, const automaton_edge *other)
{
    uint64_t opposed = (edge->must & other->must_not) | (edge->must_not & other->must);
    uint64_t further = (other->must & ~edge->must) | (other->must_not & ~edge->must_not);
    if (edge->target != other->target || edge->marks != other->marks || !is_single(opposed) ||
        further != opposed)
        return false;
    edge->must &= ~opposed;
    edge->must_not &= ~opposed;
    return true;
}

/* An edge is not needed where a better one can be taken. It gives way if it stays one edge. */
static void narrow(const simulation *all, automaton_edge *edge, const automaton_edge *better)
{
    if (!overlap(edge, better) || !is_as_good(all, better, edge) || is_as_good(all, edge, better))
        return;
    uint64_t must = better->must & ~edge->must, must_not = better->must_not & ~edge->must_not;
    if (is_single(must | must_not)) {
        edge->must |= must_not;
        edge->must_not |= must;
    }
}

static void drop_matched(simulation *all, automaton_state *state)
{
    for (size_t i = state->edges.count; i-- > 0;) {
        automaton_edge *edge = &state->edges.items[i];
        if (is_matched(all, *edge, state, edge))
            *edge = vec_pop(&state->edges);
    }
}

static void tidy_edges(simulation *all, automaton_state *state)
{
    budget *budget = arena_budget(all->scratch);
    for (bool has_widened = true; has_widened;) {
        has_widened = false;
        vec_each (edge, &state->edges) {
            budget_spend(budget, state->edges.count / 8);
            vec_each (other, &state->edges)
                has_widened |= widen(edge, other);
        }
    }
    drop_matched(all, state);
    vec_each (edge, &state->edges)
        vec_each (other, &state->edges)
            narrow(all, edge, other);
    drop_matched(all, state);
}

/* The automaton keeps its language wherever this is stopped. */
static void simplify(void *argument)
{
    simulation *all = argument;
    all->refuted = bits_new(all->scratch, all->of->states.count * all->of->states.count);
    find_simulation(all);
    merge_equivalent(all);
    vec_each (state, &all->of->states)
        tidy_edges(all, state);
}

static size_t size_of(const automaton *measured)
{
    size_t size = measured->states.count + measured->mark_count;
    vec_each (state, &measured->states)
        size += state->edges.count;
    return size;
}

automaton *automaton_reduced(arena *arena, const automaton *of)
{
    budget *budget = arena_budget(arena);
    struct arena *scratch = arena_open_scratch(budget);
    size_t size = SIZE_MAX;
    /* Edges between components may have any marks, and either choice shows other simulations. */
    for (int round = 0; round < MOST_ROUNDS; round++) {
        simulation all = {.scratch = scratch, .of = automaton_trimmed(scratch, of, round % 2)};
        of = all.of;
        if (round % 2 == 0) {
            if (size_of(of) >= size)
                break;
            size = size_of(of);
        }
        if (of->states.count > MOST_SIMULATED_STATES ||
            !budget_try(budget, EFFORT_PER_ROUND, simplify, &all))
            break;
    }
    automaton *made = automaton_trimmed(arena, automaton_trimmed(scratch, of, false), false);
    arena_close(scratch);
    return made;
}
