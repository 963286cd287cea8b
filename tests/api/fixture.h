/* What the tests of the public interface share. */
#pragma once

#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>
#include <stdlib.h>
#include <string.h>

#include <cmocka.h>
#include <kripke.h>

/* A counter up to 3 that `press` advances. Its properties hold, fail, fail and have the value 3. */
extern const char COUNTER[];

kripke_status load_into(kripke_model *model, const char *text);

/* Asserts that the text loads. */
kripke_model *loaded(const char *text);
