/* What a file that was refused seems to be instead. */
#pragma once

#include "base/diagnostic.h"

/* If `text` has no mark of the language that was tried (which may be NULL), and has those of
 * another kind of file, adds a note that says so to the latest error. */
void explain_by_resemblance(diagnostics *messages, const source *text, const char *tried);
