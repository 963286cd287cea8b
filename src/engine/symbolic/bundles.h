/* Variables that pass values to each other form a bundle, whose bits are best interleaved. */
#pragma once

#include "circuit/circuit.h"

/* By variable, the first of its bundle. Only the marked variables count. */
uint32_t *find_bundles(arena *arena, const circuit *circuit, const bool *is_ordered);
