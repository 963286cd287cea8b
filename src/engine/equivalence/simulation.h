/* Simulation and ready simulation, within a quotient under strong bisimulation. */
#pragma once

#include "engine/equivalence/explain.h"
#include "engine/equivalence/sets.h"

/* The pairs of states that have been looked at, which are only those that the question needs. */
typedef struct game game;

game *game_new(arena *arena, const lts *system, bool is_ready);

/* Whether each of `own` is simulated by one of `others`. */
bool game_is_won(game *played, const index_vec *own, const index_vec *others);

/* After a win: pairs of different states, as moves from the simulated to the simulating one. With
 * the identity they are a simulation, which has been checked. */
move_vec game_relation(const game *played);

/* After a loss. The explainer's context is the game. */
pair_teller game_tell_pair;
side_teller game_tell_sides;

/* The smallest system that simulates this one and that it simulates, but for unreachable states. It
 * takes a bit for each pair of states. */
lts merge_similar_states(arena *arena, const lts *of);
