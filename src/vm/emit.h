/* Register code as C. It holds numbers and Kripke's own words, and no text of the model's. */
#pragma once

#include <stdio.h>

#include "vm/machine.h"

/* Writes the units that are `chosen`, by entry. It does not stop the budget. */
void emit_units(FILE *out, const vm_image *image, const bool *chosen);

/* Connects the compiled and loaded text. Returns its functions in the order of their entries, or
 * NULL. */
unit_function *const *emit_connect(void *library);
