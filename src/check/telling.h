/* Words that the traces of several forms share. */
#pragma once

#include "evidence/verdict.h"
#include "kripke.h"
#include "vm/vm.h"

/* With one space for each stretch of white space, and none at either end. */
const char *text_on_one_line(arena *arena, span place);

/* As the user wrote it; NULL for a formula that the user did not write. */
const char *narrate_formula(arena *arena, const formula *shown);

/* Gives a trace the claims that are about formulas that the user wrote. */
void narrate_claims(arena *arena, const claim *claims, size_t count, kripke_trace *told);

/* The cause, with the offending value and its range if there are any. */
const char *narrate_mishap(arena *arena, mishap fault);
