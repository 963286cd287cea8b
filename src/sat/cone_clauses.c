/* The cone solver's clauses and focus. */
#include <string.h>

#include "base/stress.h"
#include "sat/cone_state.h"

enum {
    FIRST_MOST_LEARNT = UNLESS_STRESSED(2000, 4),
    MORE_LEARNT = UNLESS_STRESSED(20, 1), /* after each tidying */
    LEAST_DEAD_WORDS = UNLESS_STRESSED(20000, 20),
    MOST_NEW_FACTS = UNLESS_STRESSED(16, 1),
};

/* ---- Focus ---- */

static void set_in_focus(cone_solver *solver, uint32_t variable, bool is_in)
{
    int8_t *pair = &solver->values[2 * (size_t)variable];
    if (pair[0] == pair[1])
        pair[0] = pair[1] = (int8_t)!is_in;
}

static void widen_focus(cone_solver *solver, uint32_t root, focus_state state, index_vec *members)
{
    if (solver->focus[root] >= state)
        return;
    solver->is_sorted = false;
    size_t first = members->count;
    solver->focus[root] = state;
    members->items[members->count++] = root;
    for (size_t i = first; i < members->count; i++) {
        const cell *read = &solver->network.cells[members->items[i]];
        set_in_focus(solver, members->items[i], true);
        for (uint32_t j = 0; j < read->count; j++) {
            if (solver->focus[read->inputs[j]] < state) {
                solver->focus[read->inputs[j]] = state;
                members->items[members->count++] = read->inputs[j];
            }
        }
    }
    solver->budget->effort += (members->count - first) / 2;
}

void cone_solver_focus(cone_solver *solver, sat_literal on)
{
    backtrack(solver, 0);
    widen_focus(solver, sat_variable(on), FOCUS_IN, &solver->focused);
}

void cone_solver_unfocus(cone_solver *solver)
{
    backtrack(solver, 0);
    vec_each (variable, &solver->focused) {
        if (solver->focus[*variable] == FOCUS_IN) {
            solver->focus[*variable] = FOCUS_OUT;
            set_in_focus(solver, *variable, false);
        }
    }
    solver->focused.count = 0;
    solver->is_sorted = false;
}

/* ---- Storing ---- */

void grow_watches(cone_solver *solver, watch_list *list)
{
    uint32_t larger = list->capacity ? 2 * list->capacity : 4;
    list->items = arena_resize(solver->arena, list->items, list->capacity * sizeof(watch),
                               larger * sizeof(watch));
    list->capacity = larger;
}

static void attach(cone_solver *solver, uint32_t offset)
{
    const clause *attached = clause_at(solver, offset);
    const sat_literal *literals = attached->literals;
    if (attached->kind == CLAUSE_PASSING)
        vec_push(solver->arena, &solver->passing, offset);
    solver->learnt_count += attached->kind == CLAUSE_LEARNT;
    if (attached->size == 1) {
        vec_push(solver->arena, &solver->units, offset);
        solver->new_facts += attached->rank == RANK_FOREVER;
        return;
    }
    if (attached->size == 2 && attached->rank == RANK_FOREVER && attached->kind != CLAUSE_ADDED)
        offset |= BINARY_WATCH;
    add_watch(solver, literals[0], (watch){literals[1], offset});
    add_watch(solver, literals[1], (watch){literals[0], offset});
}

uint32_t store_clause(cone_solver *solver, clause_kind kind, uint32_t rank)
{
    size_t offset = solver->words.count, size = solver->learnt.count;
    if (offset + CLAUSE_HEADER_WORDS + size >= BINARY_WATCH)
        budget_stop(solver->budget, STOP_MEMORY);
    vec_reserve(solver->arena, &solver->words, offset + CLAUSE_HEADER_WORDS + size);
    solver->words.count += CLAUSE_HEADER_WORDS + size;
    clause *made = clause_at(solver, (uint32_t)offset);
    *made = (clause){.size = (uint32_t)size, .kind = kind, .rank = rank, .note = solver->conflicts};
    memcpy(made->literals, solver->learnt.items, size * sizeof(sat_literal));
    attach(solver, (uint32_t)offset);
    return (uint32_t)offset;
}

uint32_t store_negation(cone_solver *solver, const sat_literal *cube, size_t size, clause_kind kind,
                        uint32_t rank)
{
    sat_literal_vec *literals = &solver->learnt;
    literals->count = 0;
    for (size_t i = 0; i < size; i++) {
        if (solver->values[cube[i]] < 0)
            return NO_CLAUSE;
        if (solver->values[sat_not(cube[i])] >= 0)
            literals->items[literals->count++] = sat_not(cube[i]);
    }
    if (!literals->count)
        literals->items[literals->count++] = SAT_FALSE;
    return store_clause(solver, kind, rank);
}

static void kill_clause(cone_solver *solver, uint32_t offset)
{
    clause *killed = clause_at(solver, offset);
    killed->rank = RANK_DEAD;
    solver->dead_words += CLAUSE_HEADER_WORDS + killed->size;
}

void drop_passing_clauses(cone_solver *solver)
{
    vec_each (offset, &solver->passing)
        kill_clause(solver, *offset);
    solver->passing.count = 0;
}

static uint32_t rank_of(uint32_t level)
{
    return level == LEVEL_FOREVER ? RANK_FOREVER : level + 1;
}

clause_id cone_solver_forbid(cone_solver *solver, const sat_literal *cube, size_t size,
                             uint32_t level)
{
    backtrack(solver, 0);
    for (size_t i = 0; i < size; i++)
        widen_focus(solver, sat_variable(cube[i]), FOCUS_PINNED, &solver->pinned);
    uint32_t offset = store_negation(solver, cube, size, CLAUSE_ADDED, rank_of(level));
    if (offset != NO_CLAUSE)
        clause_at(solver, offset)->note = (uint32_t)solver->by_id.count;
    vec_push(solver->arena, &solver->by_id, offset);
    return (clause_id)solver->by_id.count - 1;
}

void cone_solver_raise(cone_solver *solver, clause_id raised, uint32_t level)
{
    if (solver->by_id.items[raised] != NO_CLAUSE)
        clause_at(solver, solver->by_id.items[raised])->rank = rank_of(level);
}

void cone_solver_remove(cone_solver *solver, clause_id removed)
{
    if (solver->by_id.items[removed] != NO_CLAUSE)
        kill_clause(solver, solver->by_id.items[removed]);
    solver->by_id.items[removed] = NO_CLAUSE;
}

/* ---- Tidying ---- */

bool needs_tidying(const cone_solver *solver)
{
    return solver->new_facts >= MOST_NEW_FACTS || solver->learnt_count > solver->most_learnt ||
           solver->dead_words > LEAST_DEAD_WORDS + solver->words.count / 2;
}

/* Facts hold whatever the focus, so they are propagated through the whole network. */
static void establish_facts(cone_solver *solver)
{
    uint32_t rank = solver->rank;
    solver->rank = RANK_FOREVER;
    for (uint32_t variable = 0; variable < solver->network.count; variable++)
        set_in_focus(solver, variable, true);
    vec_each (offset, &solver->units) {
        const clause *unit = clause_at(solver, *offset);
        if (unit->rank == RANK_FOREVER && !solver->values[unit->literals[0]])
            assign(solver, unit->literals[0], NO_CLAUSE);
        solver->is_contradictory |=
            unit->rank == RANK_FOREVER && solver->values[unit->literals[0]] < 0;
    }
    solver->is_contradictory |= propagate(solver) != NO_CLAUSE;
    for (uint32_t variable = 0; variable < solver->network.count; variable++)
        set_in_focus(solver, variable, solver->focus[variable] != FOCUS_OUT);
    solver->rank = rank;
}

/* Drops the literals that facts make false. Returns false if facts satisfy the clause. */
static bool shorten(const cone_solver *solver, clause *of)
{
    uint32_t kept = 0;
    for (uint32_t i = 0; i < of->size; i++) {
        if (solver->values[sat_not(of->literals[i])] < 0)
            return false;
        if (solver->values[of->literals[i]] >= 0)
            of->literals[kept++] = of->literals[i];
    }
    if (!kept)
        of->literals[kept++] = SAT_FALSE;
    of->size = kept;
    return true;
}

static bool is_stale(const cone_solver *solver, const clause *judged)
{
    return judged->kind == CLAUSE_LEARNT && judged->size > 2 &&
           solver->conflicts - judged->note > solver->most_learnt / 3;
}

void tidy_clauses(cone_solver *solver)
{
    order_rewind(solver);
    establish_facts(solver);
    bool forgets = solver->learnt_count > solver->most_learnt;
    for (size_t i = 0; i < 2 * (size_t)solver->network.count; i++)
        solver->watches[i].count = 0;
    solver->units.count = solver->passing.count = solver->learnt_count = 0;
    uint32_t end = 1;
    for (uint32_t offset = 1, next; offset < solver->words.count; offset = next) {
        clause *read = clause_at(solver, offset);
        next = offset + CLAUSE_HEADER_WORDS + read->size;
        bool stays = read->rank != RANK_DEAD && !(forgets && is_stale(solver, read)) &&
                     shorten(solver, read);
        if (read->kind == CLAUSE_ADDED)
            solver->by_id.items[read->note] = stays ? end : NO_CLAUSE;
        if (!stays)
            continue;
        uint32_t words = CLAUSE_HEADER_WORDS + read->size;
        memmove(clause_at(solver, end), read, words * sizeof(uint32_t));
        attach(solver, end);
        end += words;
    }
    solver->budget->effort += solver->words.count / 8;
    solver->words.count = end;
    solver->dead_words = solver->new_facts = 0;
    solver->most_learnt += forgets ? MORE_LEARNT : 0;
    if (solver->most_learnt < solver->learnt_count + solver->learnt_count / 4)
        solver->most_learnt = solver->learnt_count + solver->learnt_count / 4;
}

/* ---- Starting ---- */

static void define_variable(cone_solver *solver, uint32_t variable)
{
    const cell *defined = &solver->network.cells[variable];
    const cover *sums = cover_of(solver->network.covers, defined->truth);
    for (uint32_t i = 0; i < sums->count; i++) {
        solver->learnt.count = cell_clause(defined, sums, i, 2 * variable, solver->learnt.items);
        store_clause(solver, CLAUSE_CELL, RANK_FOREVER);
    }
    budget_spend(solver->budget, 2 * (uint64_t)sums->count);
}

cone_solver *cone_solver_new(arena *arena, const cell_network *network)
{
    size_t count = network->count;
    cone_solver *solver = arena_new(arena, cone_solver);
    *solver = (cone_solver){.arena = arena,
                            .budget = arena_budget(arena),
                            .network = *network,
                            .values = arena_array(arena, int8_t, 2 * count),
                            .watches = arena_array(arena, watch_list, 2 * count),
                            .assignments = arena_array(arena, assignment, count),
                            .standings = arena_array(arena, standing, count),
                            .focus = arena_array(arena, uint8_t, count),
                            .phases = arena_array(arena, uint8_t, count),
                            .marks = arena_array(arena, uint8_t, count),
                            .most_learnt = FIRST_MOST_LEARNT,
                            .trail = arena_array(arena, sat_literal, count),
                            .depth_starts = arena_array(arena, uint32_t, count + 2),
                            .heap = arena_array(arena, uint32_t, count + 1),
                            .bump = 1,
                            .is_blamed = arena_array(arena, uint8_t, 2 * count)};
    index_vec *lists[] = {&solver->pinned, &solver->focused, &solver->pending, &solver->learnt,
                          &solver->blamed, &solver->marked,  &solver->sorted};
    for (size_t i = 0; i < sizeof lists / sizeof(index_vec *); i++)
        vec_reserve(arena, lists[i], count + CELL_MOST_INPUTS + 1);
    vec_push(arena, &solver->words, 0);
    memset(solver->values, 1, 2 * count);
    solver->focus[0] = FOCUS_PINNED;
    assign(solver, SAT_TRUE, NO_CLAUSE);
    for (uint32_t variable = network->first_defined; variable < count; variable++)
        define_variable(solver, variable);
    solver->new_facts = MOST_NEW_FACTS;
    return solver;
}
