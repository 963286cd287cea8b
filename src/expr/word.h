/* Arithmetic on words of any width, for the evaluator. */
#pragma once

#include "expr/expr.h"

typedef struct word_calculator word_calculator;

word_calculator *word_calculator_new(arena *arena);

/* The operator of `value`, on the slots of its operands. */
void word_apply(word_calculator *by, const expr *value, const uint64_t *left, const uint64_t *right,
                uint64_t *result);

/* Such as "0ud8_255". */
const char *word_value_text(arena *arena, type of, const uint64_t *slots);
