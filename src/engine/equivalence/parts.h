/* One round of refinement by signatures: the dirty states are sorted into parts.
 *
 * The signature of a state has its moves, and for each inert edge the part that it leads to. A
 * state joins such a part if its signature adds nothing to that part's. So signatures stay as small
 * as the states' own edges, and a silent chain is split in one round. */
#pragma once

#include "engine/equivalence/chain.h"
#include "engine/equivalence/partition.h"

/* The part of the states that are not dirty. */
#define CLEAN 0

/* The dirty states of one block that have one signature. */
typedef struct {
    uint64_t hash;
    uint32_t block, size;
    uint32_t founder;   /* its first state */
    uint32_t new_block; /* until there is one: where its signature is among `spans`, from 1 */
} part;

typedef struct {
    size_t begin, count;
} signature_span;

typedef struct {
    uint32_t size;
    uint32_t largest, dirty_count; /* in this round */
    chain members;
} block_tally;

typedef struct {
    arena *arena;
    partition *partition;
    const lts *system;
    unsigned threads;
    block_tally *blocks;
    index_vec dirty, moved;

    uint64_t *hashes;  /* by place in `dirty` */
    uint32_t *part_of; /* by state */
    VEC(part) parts;
    index_vec slots; /* a hash table of parts */
    move_vec signature, kept_signatures;
    VEC(signature_span) spans;

    /* These are made when the first round begins that has clean states. */
    chain_link *member_links;
    incoming predecessors, silent_predecessors;
    uint64_t *is_dirty;

    uint64_t work, earned; /* see PATIENCE */
} refiner;

/* Sets `parts`, and `part_of` for the dirty states. */
void sort_into_parts(refiner *all);
