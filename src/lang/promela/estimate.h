/* The values that expressions and variables can have. */
#pragma once

#include "lang/promela/syntax.h"

typedef struct estimator estimator;

struct estimator {
    /* For a term that reads the state, such as a variable. */
    interval (*read)(estimator *self, const term *read);
};

/* Empty if the term always faults. With no estimator, nothing is known of the state. */
interval pml_estimate(estimator *self, const term *estimated);

/* What storing these values leaves. */
interval pml_wrapped(scalar_type to, interval values);

/* The initialiser of one element, or NULL for zero. */
const term *pml_initial_term(const variable *of, uint32_t element);

/* Sets the `values` of every variable and field, by a fixed point that ignores control flow. */
void pml_infer_values(promela_syntax *model, budget *budget);
