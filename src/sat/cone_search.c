/* The cone solver's search: propagation, decisions and restarts. */
#include "base/stress.h"
#include "sat/cone_state.h"

enum {
    RESTART_CONFLICTS = UNLESS_STRESSED(100, 2),
    EFFORT_PER_QUESTION = 5,
};

/* ---- Propagation ---- */

/* The position of a literal that is not watched and not false, or 0. */
static inline uint32_t find_open_literal(const int8_t *values, const clause *in)
{
    for (uint32_t i = 2; i < in->size; i++)
        if (values[in->literals[i]] >= 0)
            return i;
    return 0;
}

static inline uint32_t visit_watches(cone_solver *solver, sat_literal falsified)
{
    const int8_t *values = solver->values;
    watch_list *list = &solver->watches[falsified];
    watch *read = list->items, *kept = read;
    const watch *end = read + list->count;
    uint32_t conflict = NO_CLAUSE;
    while (read != end) {
        watch seen = *kept++ = *read++;
        if (values[seen.blocker] > 0)
            continue;
        sat_literal other = seen.blocker;
        if (!(seen.clause & BINARY_WATCH)) {
            clause *visited = clause_at(solver, seen.clause);
            if (visited->rank < solver->rank) {
                kept -= visited->rank == RANK_DEAD;
                continue;
            }
            sat_literal *literals = visited->literals;
            other = kept[-1].blocker = literals[0] ^ literals[1] ^ falsified;
            if (values[other] > 0)
                continue;
            uint32_t open = find_open_literal(values, visited);
            if (open) {
                literals[0] = other;
                literals[1] = literals[open];
                literals[open] = falsified;
                add_watch(solver, literals[1], *--kept);
                continue;
            }
        }
        if (values[other] < 0) {
            conflict = seen.clause & ~BINARY_WATCH;
            break;
        }
        assign(solver, other, seen.clause & ~BINARY_WATCH);
    }
    while (read != end)
        *kept++ = *read++;
    list->count = (uint32_t)(kept - list->items);
    return conflict;
}

uint32_t propagate(cone_solver *solver)
{
    uint32_t conflict = NO_CLAUSE;
    uint64_t visits = 0;
    while (conflict == NO_CLAUSE && solver->propagated < solver->assigned) {
        sat_literal falsified = sat_not(solver->trail[solver->propagated++]);
        uint32_t count = solver->watches[falsified].count;
        visits += 4 + count;
        if (count)
            conflict = visit_watches(solver, falsified);
    }
    solver->budget->effort += (visits + 4) / 8;
    return conflict;
}

void backtrack(cone_solver *solver, uint32_t depth)
{
    if (solver->depth <= depth)
        return;
    uint32_t start = solver->depth_starts[depth + 1], end = solver->assigned;
    for (uint32_t i = start; i < end; i++) {
        sat_literal undone = solver->trail[i];
        solver->values[undone] = solver->values[sat_not(undone)] = 0;
        solver->phases[sat_variable(undone)] = !(undone & 1);
    }
    for (uint32_t i = start; solver->has_heap && i < end; i++)
        order_release(solver, sat_variable(solver->trail[i]));
    solver->assigned = solver->propagated = start;
    solver->depth = depth;
}

/* False if everything is assigned. */
static bool decide(cone_solver *solver)
{
    uint32_t variable = order_next(solver);
    if (!variable)
        return false;
    solver->depth_starts[++solver->depth] = solver->assigned;
    assign(solver, 2 * variable | !solver->phases[variable], NO_CLAUSE);
    return true;
}

/* ---- Questions ---- */

static uint32_t assert_units(cone_solver *solver)
{
    index_vec *units = &solver->units;
    for (size_t i = 0; i < units->count;) {
        const clause *unit = clause_at(solver, units->items[i]);
        if (unit->rank == RANK_DEAD) {
            units->items[i] = vec_pop(units);
            continue;
        }
        int value = unit->rank >= solver->rank ? solver->values[unit->literals[0]] : 1;
        if (value < 0)
            return units->items[i];
        if (!value)
            assign(solver, unit->literals[0], units->items[i]);
        i++;
    }
    solver->budget->effort += units->count / 8;
    return propagate(solver);
}

/* Fills depth 1. False if that is refuted already. */
static bool assume(cone_solver *solver, const cone_question *asked)
{
    solver->depth_starts[solver->depth = 1] = solver->assigned;
    uint32_t conflict = assert_units(solver);
    for (size_t i = 0; conflict == NO_CLAUSE && i < asked->assumed_count; i++) {
        if (solver->values[asked->assumed[i]] < 0) {
            blame_assumption(solver, asked->assumed[i]);
            return false;
        }
        if (!solver->values[asked->assumed[i]]) {
            assign(solver, asked->assumed[i], NO_CLAUSE);
            conflict = propagate(solver);
        }
    }
    if (conflict != NO_CLAUSE)
        blame_conflict(solver, conflict);
    return conflict == NO_CLAUSE;
}

typedef enum {
    FOUND_SOLUTION,
    FOUND_NONE,
    FOUND_NOTHING_YET,
} finding;

static finding search(cone_solver *solver, uint64_t conflicts)
{
    for (;;) {
        uint32_t conflict = propagate(solver);
        if (conflict == NO_CLAUSE && !conflicts)
            return FOUND_NOTHING_YET;
        if (conflict == NO_CLAUSE && !decide(solver))
            return FOUND_SOLUTION;
        if (conflict == NO_CLAUSE)
            continue;
        if (solver->depth == 1) {
            blame_conflict(solver, conflict);
            return FOUND_NONE;
        }
        learn(solver, conflict);
        conflicts -= conflicts > 0;
    }
}

/* Restarts follow Luby's sequence, by Knuth's reluctant doubling. */
static bool solve(cone_solver *solver, const cone_question *asked)
{
    for (uint64_t round = 1, length = 1;;) {
        budget_spend(solver->budget, EFFORT_PER_QUESTION);
        if (needs_tidying(solver))
            tidy_clauses(solver);
        if (solver->is_contradictory || !assume(solver, asked))
            return false;
        finding found = search(solver, length * RESTART_CONFLICTS);
        if (found != FOUND_NOTHING_YET)
            return found == FOUND_SOLUTION;
        backtrack(solver, 0);
        bool starts_over = (round & -round) == length;
        round += starts_over;
        length = starts_over ? 1 : 2 * length;
    }
}

bool cone_solver_ask(cone_solver *solver, const cone_question *asked)
{
    order_rewind(solver); /* a stop may have ended the last question */
    backtrack(solver, 0);
    drop_passing_clauses(solver);
    while (solver->blamed.count)
        solver->is_blamed[vec_pop(&solver->blamed)] = false;
    solver->rank = asked->level + 1;
    solver->rank_used = RANK_FOREVER;
    if (asked->excluded)
        store_negation(solver, asked->excluded, asked->excluded_count, CLAUSE_PASSING,
                       RANK_PASSING);
    bool has_solution = solve(solver, asked);
    order_rewind(solver);
    return has_solution;
}

const int8_t *cone_solver_values(const cone_solver *solver)
{
    return solver->values;
}

bool cone_solver_blames(const cone_solver *solver, sat_literal assumed)
{
    return solver->is_blamed[assumed];
}

uint32_t cone_solver_level_used(const cone_solver *solver)
{
    return solver->rank_used >= RANK_PASSING ? LEVEL_FOREVER : solver->rank_used - 1;
}
