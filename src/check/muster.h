/* The ranks and the checkpoints of a check, where its options ask for either. */
#pragma once

#include "check/docket.h"

/* Sets the docket's fleet, and refuses what cannot be spread or saved. The properties are chosen.
 */
void muster(docket *open);

/* Once the check has ended, for whatever reason. */
void disband(const docket *ended, stop_reason reason);

/* A hash of what, beside its files, gives a model its meaning. */
uint64_t hash_load_options(const char *language, const kripke_load_options *options);
