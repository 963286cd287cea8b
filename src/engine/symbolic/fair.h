/* Infinite paths that meet every demand of fairness: where they exist, and a short one. */
#pragma once

#include "engine/symbolic/path.h"

/* If a path is in `premise` infinitely often, it takes infinitely many steps that meet `response`.
 */
typedef struct {
    bdd premise, response;
    const relation *steps; /* those that meet it; NULL if it reads only the state that they leave */
} demand;

typedef struct {
    arena *arena;
    const relation *relation;
    VEC(demand) demands;
} fair_graph;

fair_graph *fair_graph_new(arena *arena, const relation *relation,
                           const fair_literals_vec *fairness);

/* A set within `region` that holds every fair cycle there, and in which a fair path starts from
 * each state. `*core` starts as `region`, and shrinks; after a stop, another call goes on. */
void shrink_to_fair_core(const fair_graph *graph, bdd *core);

/* Takes from `*region` the states that no fair cycle within it leads to, or some of them. */
void trim_forward(const fair_graph *graph, bdd *region);

/* The states with a fair path that stays in `region` for ever. */
bdd fair_globally(const fair_graph *graph, bdd region);

/* Ends the path with a stem within `region` and a fair loop within `core`, which the path's end can
 * reach and `shrink_to_fair_core` has left as it is. */
void path_add_lasso(path *of, const fair_graph *graph, bdd region, bdd core);
