/* The cone solver's analysis of conflicts. What is learnt has the lowest rank that it rests on. */
#include "sat/cone_state.h"

enum {
    UNMARKED,
    MARKED,
    NOT_REDUNDANT,
};

enum {
    MOST_MINIMISING_DEPTH = 100
};

static const clause *use_clause(cone_solver *solver, uint32_t offset)
{
    clause *used = clause_at(solver, offset);
    if (used->rank < solver->rank_used)
        solver->rank_used = used->rank;
    solver->used_passing |= used->kind == CLAUSE_PASSING;
    if (used->kind == CLAUSE_LEARNT)
        used->note = solver->conflicts;
    return used;
}

static void mark(cone_solver *solver, uint32_t variable, uint8_t how)
{
    solver->marks[variable] = how;
    solver->marked.items[solver->marked.count++] = variable;
}

static void clear_marks(cone_solver *solver)
{
    solver->budget->effort += solver->marked.count / 2;
    while (solver->marked.count)
        solver->marks[vec_pop(&solver->marked)] = UNMARKED;
}

static bool is_news(const cone_solver *solver, uint32_t variable)
{
    return !solver->marks[variable] && solver->assignments[variable].depth;
}

/* Resolves up to the first unique implication point. */
static void resolve(cone_solver *solver, uint32_t conflict)
{
    sat_literal_vec *learnt = &solver->learnt;
    learnt->count = 1;
    uint32_t open = 0, position = solver->assigned;
    do {
        const clause *reason = use_clause(solver, conflict);
        for (uint32_t i = 0; i < reason->size; i++) {
            uint32_t variable = sat_variable(reason->literals[i]);
            if (!is_news(solver, variable))
                continue;
            mark(solver, variable, MARKED);
            if (solver->assignments[variable].depth == solver->depth)
                open++;
            else
                learnt->items[learnt->count++] = reason->literals[i];
        }
        while (!solver->marks[sat_variable(solver->trail[--position])])
            continue;
        conflict = solver->assignments[sat_variable(solver->trail[position])].reason;
    } while (--open);
    learnt->items[0] = sat_not(solver->trail[position]);
}

/* Whether marked variables imply this one, by reasons that cost the clause none of its rank. */
static bool is_implied(cone_solver *solver, uint32_t variable, uint32_t depth)
{
    uint32_t offset = solver->assignments[variable].reason;
    if (offset == NO_CLAUSE || depth == MOST_MINIMISING_DEPTH)
        return false;
    const clause *reason = clause_at(solver, offset);
    if (reason->rank < solver->rank_used ||
        (reason->kind == CLAUSE_PASSING && !solver->used_passing))
        return false;
    for (uint32_t i = 0; i < reason->size; i++) {
        uint32_t cause = sat_variable(reason->literals[i]);
        if (cause != variable && is_news(solver, cause))
            mark(solver, cause, is_implied(solver, cause, depth + 1) ? MARKED : NOT_REDUNDANT);
        if (cause != variable && solver->marks[cause] == NOT_REDUNDANT)
            return false;
    }
    return true;
}

/* Drops implied literals and puts the deepest of the rest second. Returns its depth. */
static uint32_t minimise(cone_solver *solver)
{
    sat_literal *literals = solver->learnt.items;
    uint32_t kept = 1, deepest = 1;
    for (size_t i = 1; i < solver->learnt.count; i++) {
        sat_literal judged = literals[i];
        if (is_implied(solver, sat_variable(judged), 0))
            continue;
        literals[kept++] = judged;
        uint32_t depth = solver->assignments[sat_variable(judged)].depth;
        if (depth > deepest) {
            deepest = depth;
            literals[kept - 1] = literals[1];
            literals[1] = judged;
        }
    }
    solver->learnt.count = kept;
    return deepest;
}

void learn(cone_solver *solver, uint32_t conflict)
{
    solver->conflicts++;
    solver->rank_used = RANK_FOREVER;
    solver->used_passing = false;
    resolve(solver, conflict);
    order_favour(solver, &solver->marked);
    uint32_t depth = minimise(solver);
    clear_marks(solver);
    backtrack(solver, depth);
    uint32_t offset = store_clause(solver, solver->used_passing ? CLAUSE_PASSING : CLAUSE_LEARNT,
                                   solver->rank_used);
    assign(solver, solver->learnt.items[0], offset);
    solver->rank_used = RANK_FOREVER;
}

static void blame(cone_solver *solver, sat_literal assumed)
{
    solver->is_blamed[assumed] = true;
    solver->blamed.items[solver->blamed.count++] = assumed;
}

static void mark_causes(cone_solver *solver, uint32_t offset)
{
    const clause *reason = use_clause(solver, offset);
    for (uint32_t i = 0; i < reason->size; i++)
        if (is_news(solver, sat_variable(reason->literals[i])))
            mark(solver, sat_variable(reason->literals[i]), MARKED);
}

static void blame_marked(cone_solver *solver)
{
    for (size_t i = 0; i < solver->marked.count; i++) {
        uint32_t variable = solver->marked.items[i];
        if (solver->assignments[variable].reason == NO_CLAUSE)
            blame(solver, 2 * variable | (solver->values[2 * (size_t)variable] < 0));
        else
            mark_causes(solver, solver->assignments[variable].reason);
    }
    clear_marks(solver);
}

void blame_conflict(cone_solver *solver, uint32_t conflict)
{
    mark_causes(solver, conflict);
    blame_marked(solver);
}

void blame_assumption(cone_solver *solver, sat_literal refuted)
{
    blame(solver, refuted);
    if (is_news(solver, sat_variable(refuted)))
        mark(solver, sat_variable(refuted), MARKED);
    blame_marked(solver);
}
