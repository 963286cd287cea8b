/* Evidence in the terms of AIGER, for checkers outside Kripke. */
#pragma once

#include "check/circuit/inquiry.h"
#include "circuit/schematic.h"

/* A witness circuit as an AIGER file. */
kripke_bytes write_certificate(arena *results, const inquiry *inquiry, const schematic *witness);

/* A counterexample in the witness format. The circuit must have come from an AIGER file. */
kripke_bytes write_stimulus(arena *results, const circuit *circuit, const property *failed,
                            const trace *run);
