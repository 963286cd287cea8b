/* What the SAT engines must be asked in order to decide a property. */
#pragma once

#include "circuit/encode.h"

/* Whether the property is of a kind that these engines can decide. */
bool prover_takes(budget *budget, const property *asked);

/* Whether, of those, it is one that a finite run refutes. */
bool prover_sees_invariant(arena *scratch, const circuit *circuit, const property *asked);

/* The one question that decides a property where nothing faults, and its cone. */
objective prover_objective(arena *arena, blaster *blaster, const property *asked);
bool *prover_cone(arena *arena, const circuit *circuit, const property *asked, bool is_whole);
