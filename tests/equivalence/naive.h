/* Small random systems, and each relation computed from its definition. */
#pragma once

#include "base/random.h"
#include "engine/equivalence/equivalence.h"

enum {
    NAIVE_MOST_STATES = 64
};

typedef struct {
    uint32_t most_states, action_count, label_count;
    bool is_total;
} system_shape;

system_shape random_shape(random_source *random, uint32_t most_states);
graph *random_system(arena *arena, random_source *random, system_shape shape);

/* Nearly the same: a state is split, a silent step is put in, or an edge is added or dropped. */
graph *random_variant(arena *arena, random_source *random, const graph *of, system_shape shape);

/* By state, a set of bits: the states that it is related to. For traces it is left empty. */
typedef struct {
    uint64_t rows[NAIVE_MOST_STATES];
} naive_relation;

naive_relation naive_relate_states(const graph *in, relation asked);

/* Whether the pairs satisfy the conditions of a bisimulation or a simulation, divergence aside. */
bool naive_is_witness(const graph *in, relation asked, const naive_relation *pairs);

/* The states from `left_count` on are the right side. */
bool naive_relate_sides(arena *arena, const graph *both, uint32_t left_count, relation asked);
