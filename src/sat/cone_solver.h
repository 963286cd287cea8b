/* A SAT solver for very many small questions about one network of cells, as IC3 asks them.
 *
 * A general solver spends such a question assigning variables that have nothing to do with it. This
 * one assigns only those in its *focus*: what the question's variables are computed from, and the
 * same for every clause that was added. All the others follow from those by their cells (Su, Yang,
 * Ci, Li, Bu and Huang, arXiv 2501.18612).
 *
 * Each clause has a level, and a question at level n has the clauses of level n and above. So one
 * solver serves all the frames of IC3, and what it learns in one holds in those before it.
 *
 * A stop of the budget other than STOP_MEMORY leaves the solver usable. */
#pragma once

#include "sat/cell.h"

#define LEVEL_FOREVER (UINT32_MAX - 2)

typedef struct cone_solver cone_solver;
typedef uint32_t clause_id;

cone_solver *cone_solver_new(arena *arena, const cell_network *network);

/* Forbids the conjunction of `cube`, whose variables are distinct. */
clause_id cone_solver_forbid(cone_solver *solver, const sat_literal *cube, size_t size,
                             uint32_t level);

void cone_solver_raise(cone_solver *solver, clause_id raised, uint32_t level);

/* The other clauses of its level must imply it. */
void cone_solver_remove(cone_solver *solver, clause_id removed);

/* Empties the focus of all but the clauses, and widens it by one literal. */
void cone_solver_unfocus(cone_solver *solver);
void cone_solver_focus(cone_solver *solver, sat_literal on);

/* All its literals must be in the focus. */
typedef struct {
    uint32_t level;
    const sat_literal *assumed; /* the earlier are the likelier to be blamed */
    size_t assumed_count;
    const sat_literal *excluded; /* a cube that is forbidden for this question only, or NULL */
    size_t excluded_count;
} cone_question;

bool cone_solver_ask(cone_solver *solver, const cone_question *asked);

/* The rest tell of the latest answer, until a clause or the focus changes. */

/* After a solution, by literal: negative where it is false. Outside the focus neither literal of a
 * variable is. */
const int8_t *cone_solver_values(const cone_solver *solver);

/* After none: whether an assumption was needed, and the highest level known to give that answer. */
bool cone_solver_blames(const cone_solver *solver, sat_literal assumed);
uint32_t cone_solver_level_used(const cone_solver *solver);
