/* The gaps between the values of a term such as `3 * i + 1`, which an interval cannot show. */
#pragma once

#include "flow/walk.h"

/* Sets the effect's `spacing`, and raises the low end of its last operand to a possible value. */
void space_last_operand(possible_effect *emitted, const code *operand);
