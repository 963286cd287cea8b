/* A partition of states into blocks, which is refined in rounds and can remember how.
 *
 * With `is_branching`, a silent edge within a block is *inert*, and a state with no inert edge is a
 * *bottom* state. Every silent edge within a colour then has to lead to a lower number. */
#pragma once

#include "engine/equivalence/lts.h"
#include "engine/equivalence/sets.h"

/* A round, and a rank within it. The parts of a block leave it one by one, in the order of their
 * ranks: each is a set of bottom states with the same moves, and the states that can do no more
 * than those. Round 0 tells colours apart. */
typedef uint64_t moment;

#define NEVER UINT64_MAX

typedef struct {
    uint32_t parent, round;
    uint32_t rank, parent_rank; /* the second is that of the part that kept the parent's number */
} birth;

typedef struct {
    const lts *system;
    bool is_branching;
    uint32_t *block_of;
    uint32_t block_count, round;
    birth *births; /* by block; NULL if it remembers nothing */
} partition;

/* By colour. */
partition *partition_new(arena *arena, const lts *system, bool is_branching, bool remembers);

static inline uint32_t partition_add_block(partition *to, uint32_t parent, uint32_t rank,
                                           uint32_t parent_rank)
{
    if (to->births)
        to->births[to->block_count] = (birth){parent, to->round, rank, parent_rank};
    return to->block_count++;
}

static inline bool partition_is_inert(const partition *of, uint32_t block, const graph_edge *edge)
{
    return of->is_branching && edge->action == SILENT_ACTION && of->block_of[edge->target] == block;
}

/* Summed over a set of moves, this stands for the set. */
static inline uint64_t move_hash(uint64_t move)
{
    return scramble(move + 0x9e3779b97f4a7c15U);
}

/* When two blocks came apart; NEVER for a block and itself. */
moment partition_parting(const partition *of, uint32_t first, uint32_t second);

/* The block that held this one when `round` began. */
uint32_t partition_ancestor(const partition *of, uint32_t block, uint32_t round);

static inline uint32_t moment_round(moment of)
{
    return (uint32_t)(of >> 32);
}

/* Each refines to the coarsest bisimulation. The first is the faster on nearly every system, and
 * gives up, with false, where its work stops being near-linear. The second takes O(m log m). */
bool refine_by_signatures(budget *budget, partition *refined, unsigned threads);
void refine_by_halves(budget *budget, partition *refined);
