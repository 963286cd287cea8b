/* Verdicts as text for people. */
#pragma once

#include "cli/terminal.h"
#include "kripke.h"

enum {
    RESULT_MARGIN = 12 /* of the lines under a verdict */
};

/* All but its trace and its explanation. */
void show_result(const screen *out, const kripke_result *result);

/* Whether a result is as the model expects, if it expects anything. */
void show_expectation(const screen *out, const kripke_result *result);

/* What follows the last result: coverage, and the counts of states and of verdicts. */
void show_summary(const screen *out, const kripke_report *report);
