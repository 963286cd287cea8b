/* Generalisation: drops literals from a cube for as long as it stays out of reach.
 *
 * A state that steps into the smaller cube may itself be out of reach, and blocking it first gives
 * shorter lemmas (Hassan, Bradley and Somenzi). So may its predecessors. That is costly, so it is
 * kept for obligations that keep coming back (Su, Yang and Ci, arXiv 2501.02480). */
#include <math.h>

#include "engine/ic3/state.h"

static const float STUBBORN = 3, VERY_STUBBORN = 12;

enum {
    MOST_FAILURES = 3 /* in a row, after which the other literals are taken to be needed too */
};

/* How far to go in blocking the states that stand in the way. */
typedef struct {
    uint32_t nesting;  /* the workspace to use */
    uint32_t in_a_row; /* for one literal */
    uint32_t tries;    /* for one such state, with its predecessors */
} persistence;

static persistence persistence_for(float stubborn)
{
    if (stubborn < STUBBORN)
        return (persistence){0};
    if (stubborn < VERY_STUBBORN)
        return (persistence){0, 1 + (uint32_t)(stubborn / STUBBORN), 1};
    return (persistence){0, 5, 5 + (uint32_t)(3 * powf(stubborn - VERY_STUBBORN, 0.3F))};
}

static uint32_t generalise(ic3 *prover, cube blocked, uint32_t level, persistence how);

/* Tries to prove a lemma that includes the cube. */
static bool block_obstacle(ic3 *prover, cube obstacle, uint32_t level, uint32_t *tries)
{
    if (!level || has_start(prover, obstacle) || !*tries)
        return false;
    --*tries;
    sort_by_activity(prover, obstacle);
    for (;;) {
        focus_on(prover, obstacle);
        if (!is_entered(prover, obstacle, level)) {
            generalise(prover, obstacle, level, (persistence){.nesting = 1});
            return true;
        }
        if (!*tries)
            return false;
        arena *scratch = arena_open_scratch(prover->budget);
        cube earlier = {arena_array(scratch, sat_literal, prover->cells->latch_count), 0};
        lift_predecessor(prover, obstacle, &earlier);
        bool is_blocked = block_obstacle(prover, earlier, level - 1, tries);
        arena_close(scratch);
        if (!is_blocked)
            return false;
    }
}

/* Widens the trial to include the state just found. False if that drops a needed literal. */
static bool join(const ic3 *prover, const struct workspace *space, cube *joined)
{
    const int8_t *values = cone_solver_values(prover->solver);
    joined->size = 0;
    for (uint32_t i = 0; i < space->trial.size; i++) {
        sat_literal judged = space->trial.literals[i];
        if (values[judged] > 0)
            joined->literals[joined->size++] = judged;
        else if (space->is_needed[sat_variable(judged)])
            return false;
    }
    return true;
}

/* Looks for a part of the trial that is not entered. Returns its level, or 0. Without persistence
 * it asks only once, which is the faster for the easy obligations. */
static uint32_t descend(ic3 *prover, uint32_t level, persistence how)
{
    struct workspace *space = &prover->workspaces[how.nesting];
    cube *joined = &space->joined;
    for (uint32_t blocked = 0; !has_start(prover, space->trial);) {
        if (!is_entered(prover, space->trial, level))
            return keep_core(prover, &space->trial, level);
        bool may_join = join(prover, space, joined);
        if (blocked < how.in_a_row && level > 1 && may_join) {
            uint32_t tries = how.tries;
            lift_predecessor(prover, space->trial, &space->obstacle);
            bool is_gone = block_obstacle(prover, space->obstacle, level - 1, &tries);
            focus_on(prover, space->best);
            if (is_gone) {
                blocked++;
                continue;
            }
        }
        if (!may_join || !how.in_a_row)
            return 0;
        blocked = 0;
        cube_assign(&space->trial, *joined);
    }
    return 0;
}

/* The least active literals are tried first, from the end. A lemma of the frame before that
 * includes the cube is likely to serve again, so its literals come last (Xia, Becchi, Cimatti,
 * Griggio, Li and Pu). */
static void order_literals(ic3 *prover, struct workspace *space, uint32_t level)
{
    sort_by_activity(prover, space->best);
    const lemma *parent = level > 1 ? lemma_including(prover, space->best, level - 1) : NULL;
    if (!parent)
        return;
    cube_assign(&space->trial, parent->cube);
    sort_by_activity(prover, space->trial);
    for (uint32_t i = 0; i < parent->cube.size; i++)
        prover->marks[parent->cube.literals[i]] = true;
    for (uint32_t i = 0; i < space->best.size; i++) {
        if (!prover->marks[space->best.literals[i]])
            space->trial.literals[space->trial.size++] = space->best.literals[i];
        prover->marks[space->best.literals[i]] = false;
    }
    cube_assign(&space->best, space->trial);
}

/* Sets the trial to the best cube without the last literal that may go. Returns its variable, or 0.
 */
static uint32_t choose_trial(struct workspace *space)
{
    uint32_t place = space->best.size;
    while (place && space->is_needed[sat_variable(space->best.literals[place - 1])])
        place--;
    space->trial.size = 0;
    for (uint32_t i = 0; i < space->best.size; i++)
        if (i + 1 != place)
            space->trial.literals[space->trial.size++] = space->best.literals[i];
    return place ? sat_variable(space->best.literals[place - 1]) : 0;
}

static uint32_t generalise(ic3 *prover, cube blocked, uint32_t level, persistence how)
{
    struct workspace *space = &prover->workspaces[how.nesting];
    cube_assign(&space->best, blocked);
    uint32_t reached = keep_core(prover, &space->best, level);
    order_literals(prover, space, level);
    for (uint32_t i = 0; i < space->best.size; i++)
        space->is_needed[sat_variable(space->best.literals[i])] = false;
    focus_on(prover, space->best);
    for (uint32_t variable, failures = 0;
         failures < MOST_FAILURES && (variable = choose_trial(space));) {
        uint32_t smaller_level = descend(prover, level, how);
        space->is_needed[variable] = !smaller_level;
        if (smaller_level) {
            reached = smaller_level;
            cube_assign(&space->best, space->trial);
            focus_on(prover, space->best);
        }
        failures = smaller_level ? 0 : failures + 1;
    }
    while (reached < prover->frontier && !is_entered(prover, space->best, reached + 1))
        reached = keep_core(prover, &space->best, reached + 1);
    add_lemma(prover, space->best, reached);
    return reached;
}

uint32_t learn_lemma(ic3 *prover, cube blocked, uint32_t level, float stubborn)
{
    return generalise(prover, blocked, level, persistence_for(stubborn));
}
