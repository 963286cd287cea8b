/* The part of a circuit that lies in one cone, as a transition system on bits. */
#pragma once

#include "circuit/blast.h"

/* As `fairness`; the premise of justice is true. Unless the netlist is functional, a premise reads
 * only the current state. */
typedef struct {
    literal premise, response;
} fair_literals;

typedef VEC(fair_literals) fair_literals_vec;

typedef struct {
    blaster *blaster;
    const bool *holds; /* by variable */

    /* State bits beyond the blaster's remember something of the previous step. */
    index_vec state_bits, input_bits;
    index_vec starter_bits; /* outside the cone, but read by `initial` */
    uint32_t bit_count;     /* higher bits are free for auxiliary use */

    literal_vec initial, step; /* conjuncts */
    literal_vec facts;         /* conditions that every reachable state meets */
    fair_literals_vec fairness;
} netlist;

/* `holds` marks the variables of a cone, or of several. */
netlist *netlist_new(arena *arena, blaster *blaster, const bool *holds);

/* As that, for solvers that want functions more than relations. Each step assignment gives each bit
 * of its variable as a function, of extra input bits if it offers a choice. The facts are left out
 * of `initial` and `step`, so every state must be held to them. */
netlist *netlist_new_functional(arena *arena, blaster *blaster, const bool *holds);
