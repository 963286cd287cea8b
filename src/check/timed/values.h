/* The answers of sup, inf and bounds, in the client's terms. */
#pragma once

#include "evidence/timed_path.h"
#include "kripke.h"

/* Sets the result's value and intervals. `found` is by measure. */
void tell_values(arena *arena, const query *asked, const interval_vec *found,
                 kripke_result *result);
