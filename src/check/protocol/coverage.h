/* Which statements, edges and rules never ran. */
#pragma once

#include "kripke.h"
#include "protocol/protocol.h"

/* `has_fired` is by command. */
const kripke_coverage *measure_coverage(arena *arena, const protocol *of, const bool *has_fired);
