/* The conditions of #if and #elif. */
#pragma once

#include "lang/macros.h"

/* `text` is a copy of the source at `place`, and is overwritten. */
bool condition_holds(macro_table *macros, char *text, span place);
