/* Finite traces, within a quotient. A trace has the colour of each state and the action of each
 * step; a weak trace leaves out the unseen steps. */
#pragma once

#include "engine/equivalence/explain.h"

typedef struct trace_search trace_search;

trace_search *trace_search_new(arena *arena, const lts *system, bool is_weak);

/* Whether each trace from `own` is one from `others`. Ask once. */
bool traces_are_included(trace_search *search, const index_vec *own, const index_vec *others);

/* After a no. The explainer's context is the search. */
side_teller traces_tell_sides;

/* A system with the same traces, in which each leads to one state. */
lts determinise(arena *arena, const lts *of, bool is_weak);
