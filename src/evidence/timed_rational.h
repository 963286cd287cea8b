/* Exact rational numbers. They live in an arena, and never change. */
#pragma once

#include <gmp.h>

#include "base/arena.h"

typedef mpq_srcptr rational;

rational rational_of(arena *arena, long whole);
rational rational_copy(arena *arena, rational of);
rational rational_sum(arena *arena, rational first, rational second);
rational rational_difference(arena *arena, rational first, rational second);

/* `of` times `numerator`, over `denominator`. */
rational rational_scaled(arena *arena, rational of, long numerator, unsigned long denominator);

/* The least of the numbers with the least denominator in an interval that is not empty, and has no
 * negative number. `high` is NULL for none. */
rational rational_simplest(arena *arena, rational low, bool has_low, rational high, bool has_high);

/* Such as "5" or "7/2". */
const char *rational_text(arena *arena, rational of);

/* From such a text, or one like "3.5". NULL for any other, negative numbers included. */
rational rational_parse(arena *arena, const char *text);
