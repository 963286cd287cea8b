#include <string.h>

#include "engine/ic3/state.h"

cube cube_new(const ic3 *prover)
{
    return (cube){arena_array(prover->arena, sat_literal, prover->cells->latch_count), 0};
}

cube cube_kept(const ic3 *prover, cube of)
{
    return (cube){arena_copy(prover->arena, of.literals, of.size * sizeof(sat_literal)), of.size};
}

void cube_assign(cube *to, cube from)
{
    memmove(to->literals, from.literals, from.size * sizeof(sat_literal));
    to->size = from.size;
}

bool has_start(const ic3 *prover, cube of)
{
    for (uint32_t i = 0; i < of.size; i++)
        if (excludes_start(prover, of.literals[i]))
            return false;
    return true;
}

/* Shell's sort, since cubes are mostly short and nearly in order. */
void sort_by_activity(const ic3 *prover, cube sorted)
{
    const float *activities = prover->activities;
    uint32_t gap = 1;
    while (gap < sorted.size / 9)
        gap = 3 * gap + 1;
    for (; gap; gap /= 3) {
        for (uint32_t i = gap; i < sorted.size; i++) {
            sat_literal moved = sorted.literals[i];
            uint32_t place = i;
            for (; place >= gap && activities[sat_variable(sorted.literals[place - gap])] <
                                       activities[sat_variable(moved)];
                 place -= gap)
                sorted.literals[place] = sorted.literals[place - gap];
            sorted.literals[place] = moved;
        }
    }
}
