/* Compiles the effects of a plan's commands. Most chains offer no choice for several commands on
 * end, and so do most independent points; such a stretch is *fused* into one piece of code. */
#pragma once

#include "engine/search/plan.h"

static inline uint32_t control_cell(const protocol *of, const command *moving)
{
    return moving->actor == NO_ACTOR ? NO_CELL_ADDRESS : of->actors.items[moving->actor].address;
}

/* `commands` is by id, and NULL where a command is on no menu. */
void compile_effects(plan *in, planned *const *commands, bool fuses);
