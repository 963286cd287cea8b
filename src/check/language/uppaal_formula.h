/* LTL and CTL* around UPPAAL's conditions. */
#pragma once

#include "check/untimed/untimed.h"

/* `as_query` is how the text reads as one of UPPAAL's queries. Where it is none, and the network
 * has no clocks, it may be a formula. */
network_property read_network_property(kripke_model *model, const source *text, query as_query);

/* A formula or an automaton over these words. */
network_property network_formula(arena *arena, requirement meant, vocabulary *words);
