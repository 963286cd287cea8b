/* BuDDy, the reference for the kernel. It is loaded at run time because its names clash with ours.
 * Its diagrams are never freed, and its order is that of the variables' numbers. */
#pragma once

#include <stdbool.h>
#include <stdint.h>

typedef int reference;

enum {
    REFERENCE_FALSE = 0,
    REFERENCE_TRUE = 1,
};

/* With BuDDy's numbers. */
typedef enum {
    APPLY_AND = 0,
    APPLY_XOR = 1,
    APPLY_OR = 2,
    APPLY_WITHOUT = 7,
} buddy_operator;

void buddy_open(uint32_t variable_count);
void buddy_close(void);

reference buddy_variable(uint32_t variable);
reference buddy_apply(reference f, buddy_operator op, reference g);
reference buddy_not(reference f);
reference buddy_ite(reference condition, reference then, reference otherwise);
reference buddy_exists(reference f, uint32_t variable);
reference buddy_substitute(reference f, uint32_t variable, reference replacement);

/* Of a diagram that is not a constant. */
uint32_t buddy_top(reference f);
reference buddy_branch(reference f, bool value);

bool buddy_evaluate(reference f, const bool *values);

/* The share of all valuations that satisfy `f`. */
double buddy_density(reference f);
