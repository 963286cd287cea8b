/* A HOA file as a property. */
#pragma once

#include "check/form.h"

/* That the automaton accepts no fair run. Its propositions are conditions of the model. */
stated_property read_never(kripke_model *model, const char *path);
