/* What people see while a check runs: the progress line, and results and warnings as they come. */
#pragma once

#include "cli/options.h"

/* Runs `kripke_check` with callbacks of its own. The diagnostics of loading are shown already. */
kripke_status display_check(kripke_model *model, kripke_check_options checking, size_t most_results,
                            const options *given);
