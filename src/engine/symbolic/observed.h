/* A system beside the observer of a path formula. */
#pragma once

#include "circuit/tableau.h"
#include "engine/symbolic/system.h"

/* The steps of both, which also meet `further` unless that is NULL, with the fairness of both. */
const fair_graph *observed_graph(symbolic_system *system, arena *arena, const tableau *observer,
                                 const bdd_vec *further);
