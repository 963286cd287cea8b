/* Finds where a model can tell the members of a scalar set apart, which its types do not prevent.
 */
#pragma once

#include "lang/murphi/syntax.h"

/* Checks the condition or, if that is NULL, all but the start states, which need not be symmetric.
 * Adds to `found`, and sets `minds_faults`, by node, for the loops whose order matters only if
 * their body can fault. */
void mu_check_order(budget *budget, const mu_model *model, const mu_node *condition,
                    mu_asymmetry *found, bool *minds_faults);
