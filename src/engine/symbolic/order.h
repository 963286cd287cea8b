/* The variable order to start from, read off the structure of the model. */
#pragma once

#include "engine/symbolic/space.h"

typedef struct {
    blaster *blaster;
    index_vec bits;               /* to be ordered; all the bits of their variables */
    literal_vec ties;             /* each draws the variables that it reads together */
    literal_vec hints;            /* the same, but all together they count for little */
    const variable_order *wanted; /* by the user, or NULL */
    bool favours_bottom;          /* saturation does best if most ties lie low */
} order_request;

bit_order order_bits(arena *arena, const order_request *request);
