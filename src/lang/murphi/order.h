/* Finds where a model can tell the members of a scalar set apart, which its types do not prevent.
 */
#pragma once

#include "lang/murphi/syntax.h"

/* Each adds to `found`, and sets `minds_faults`, by node, for the loops whose order matters only if
 * their body can fault. Start states are left out: they need not be symmetric. */
void mu_check_order(budget *budget, const mu_model *model, mu_asymmetry *found, bool *minds_faults);
void mu_check_order_in(budget *budget, const mu_model *model, const mu_node *condition,
                       mu_asymmetry *found, bool *minds_faults);
