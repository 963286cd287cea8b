/* What CTL* adds to labelling (Emerson and Lei). A quantifier over any path formula is labelled
 * through an observer of that formula. Past operators become state formulas, on bits of history
 * that are added to the system. */
#pragma once

#include "engine/symbolic/ctl.h"

/* Readies a new labeller for one formula, which may replace its system with one that has history.
 * No quantifier that is nested may be tangled: see circuit/tense.h. */
void ctl_star_prepare(ctl_labeller *labels, const formula *whole);

/* Whether this quantifier is more than an operator of CTL. */
bool ctl_star_is_general(ctl_labeller *labels, const formula *quantified);

/* The states with a fair path that makes an E true or an A false. */
bdd ctl_star_states(ctl_labeller *labels, const formula *quantified);

/* Ends a path with such a lasso. */
void ctl_star_add_lasso(ctl_labeller *labels, const formula *quantified, path *extended);
