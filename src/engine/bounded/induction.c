#include "engine/bounded/induction.h"

#include "engine/bounded/unroll.h"

struct induction {
    arena *arena;
    unroller *run;
    uint32_t depth, position_count;
    bool needs_simple_paths;
    sat_literal_vec clause;
};

induction *induction_new(arena *arena, const cell_layout *cells)
{
    induction *step = arena_new(arena, induction);
    *step = (induction){arena, .run = unroller_new(arena, cells, false)};
    return step;
}

static void add_position(induction *step)
{
    uint32_t position = step->position_count++;
    unroll_constraints(step->run, position);
    for (uint32_t variable = 1; variable <= step->run->cells->latch_count; variable++)
        unrolled(step->run, position, 2 * variable);
}

static void require_difference(induction *step, uint32_t earlier, uint32_t later)
{
    cadical *solver = step->run->solver;
    step->clause.count = 0;
    for (uint32_t variable = 1; variable <= step->run->cells->latch_count; variable++) {
        sat_literal first = unrolled(step->run, earlier, 2 * variable);
        sat_literal second = unrolled(step->run, later, 2 * variable);
        if (first == second)
            continue;
        sat_literal differs = cadical_fresh(solver);
        cadical_clause(solver, sat_not(differs), first, second);
        cadical_clause(solver, sat_not(differs), sat_not(first), sat_not(second));
        vec_push(step->arena, &step->clause, differs);
    }
    cadical_add(solver, step->clause.items, step->clause.count);
    step->needs_simple_paths = true;
}

/* Only states that a solution repeats are told to differ (Eén and Sörensson). Returns whether there
 * were any. Two that merely hash alike may be told so too. */
static bool forbid_repetition(induction *step)
{
    budget *budget = arena_budget(step->arena);
    arena *scratch = arena_open_scratch(budget);
    map seen = {0};
    uint32_t earlier = 0, later = 0;
    for (uint32_t position = 0; !later && position <= step->depth; position++) {
        uint64_t hash = 0;
        for (uint32_t variable = 1; variable <= step->run->cells->latch_count; variable++)
            if (cadical_value(step->run->solver, unrolled(step->run, position, 2 * variable)))
                hash += scramble(variable);
        map_value *first = map_insert(scratch, &seen, hash >> 1);
        if (first->number) {
            earlier = (uint32_t)first->number - 1;
            later = position;
        }
        first->number = position + 1;
        budget->effort += step->run->cells->latch_count;
    }
    arena_close(scratch);
    if (later)
        require_difference(step, earlier, later);
    return later;
}

bool induction_search(induction *step, uint64_t most)
{
    while (step->depth <= most) {
        arena_budget(step->arena)->progress = (progress){"trying induction", step->depth, 0};
        if (step->position_count == step->depth)
            add_position(step);
        sat_literal is_bad = unrolled(step->run, step->depth, step->run->cells->bad);
        if (!cadical_solve(step->run->solver, &is_bad, 1))
            return true;
        if (forbid_repetition(step))
            continue;
        cadical_clause(step->run->solver, sat_not(is_bad));
        step->depth++;
    }
    return false;
}

uint32_t induction_depth(const induction *step)
{
    return step->depth;
}

certificate induction_certificate(const induction *step)
{
    return (certificate){.depth = step->depth, .needs_simple_paths = step->needs_simple_paths};
}

size_t induction_bytes(const induction *step)
{
    return cadical_bytes(step->run->solver);
}
