/* The product of a protocol with an automaton, as the task of a sweep. The automaton's state is the
 * spare field, and only the edges that could lie on an accepting cycle are kept. */
#pragma once

#include "engine/search/job.h"

enum {
    SAW_BAD_PREFIX = COMMON_SIGHTINGS,
    SAW_OWN_ERROR,
    PRODUCT_SIGHTINGS,
};

typedef struct {
    automaton_edge edge;
    bool is_kept; /* it lies within an accepting component */
    bool is_fatal;
} product_edge;

typedef struct {
    VEC(product_edge) edges;
    bool keeps_any;
} product_state;

/* The marks of an edge: those of the automaton, then one for each actor that moves or cannot. */
typedef struct {
    const automaton *automaton;
    product_state *states;
    index_vec atom_entries;
    bool shuns_progress, is_fair;
    uint32_t automaton_marks;
    uint32_t *all_marks;
    uint64_t checkpoint;
    atomic_bool has_stuttered;
} product;

/* Fills in `states` and `automaton_marks`, from the automaton and `shuns_progress`. */
void product_study(product *all, arena *arena);

/* For a job whose `inner` is a product that has been studied. It adds code to the plan. */
sweep_task product_task(job *own, plan *by);
