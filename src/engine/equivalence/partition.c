#include "engine/equivalence/partition.h"

#include <string.h>

partition *partition_new(arena *arena, const lts *system, bool is_branching, bool remembers)
{
    partition *made = arena_new(arena, partition);
    *made = (partition){.system = system,
                        .is_branching = is_branching,
                        .block_of = arena_array(arena, uint32_t, system->state_count),
                        .block_count = system->colour_count};
    if (system->colours)
        memcpy(made->block_of, system->colours, system->state_count * sizeof *made->block_of);
    if (remembers)
        made->births =
            arena_array(arena, birth, (size_t)system->state_count + system->colour_count);
    return made;
}

static moment earlier(uint32_t round, uint32_t rank, uint32_t other_rank)
{
    return pair_key(round, rank < other_rank ? rank : other_rank);
}

moment partition_parting(const partition *of, uint32_t first, uint32_t second)
{
    /* A parent has a lower number than its child. These end as children of the common ancestor. */
    const birth *older = NULL, *younger = NULL;
    uint32_t older_side = 0;
    for (uint32_t blocks[2] = {first, second}; blocks[0] != blocks[1];) {
        uint32_t side = blocks[1] > blocks[0];
        if (side != older_side)
            younger = older;
        older = &of->births[blocks[side]];
        older_side = side;
        blocks[side] = older->parent;
    }
    if (!older)
        return NEVER;
    bool are_twins = younger && younger->round == older->round;
    return earlier(older->round, older->rank, are_twins ? younger->rank : older->parent_rank);
}

uint32_t partition_ancestor(const partition *of, uint32_t block, uint32_t round)
{
    while (block && of->births[block].round >= round)
        block = of->births[block].parent;
    return block;
}
