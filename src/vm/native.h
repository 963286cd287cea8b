/* The second tier: which units are worth compiling, when, and the swap. */
#pragma once

#include "vm/machine.h"

typedef struct native_tier native_tier;

/* Closing the arena stops the compiler and unloads the code. An eager tier compiles everything for
 * the first machine, and waits for it. */
native_tier *native_tier_new(arena *arena, bool is_eager);

/* As on a processor that has no translation. For tests. */
void native_tier_insist_on_compiler(native_tier *tier);

void native_tier_welcome(native_tier *tier, whole_machine *machine);

/* Called on the machine's thread, after it has interpreted `runs` more runs and loop rounds. */
void native_tier_attend(native_tier *tier, whole_machine *machine, uint32_t runs);
