/* Most of the engines' machinery wakes only on large models. A build with KRIPKE_STRESS lowers the
 * thresholds, so that small test models go through collection, reordering, splitting and stops. */
#pragma once

#ifdef KRIPKE_STRESS
#define UNLESS_STRESSED(normal, stressed) (stressed)
#else
#define UNLESS_STRESSED(normal, stressed) (normal)
#endif
