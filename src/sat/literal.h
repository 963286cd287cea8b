/* The literals of both SAT solvers. */
#pragma once

#include "base/vec.h"

/* Twice a variable, plus one if it is negated. Variable 0 is the constant false. */
typedef uint32_t sat_literal;
typedef index_vec sat_literal_vec;

#define SAT_FALSE ((sat_literal)0)
#define SAT_TRUE ((sat_literal)1)

static inline sat_literal sat_not(sat_literal of)
{
    return of ^ 1;
}

static inline uint32_t sat_variable(sat_literal of)
{
    return of >> 1;
}
