/* Runs code: at first in a register interpreter and, once a run has gone on for a while, as native
 * code that the system's C compiler makes in the background. */
#pragma once

#include "expr/code.h"

typedef enum {
    TIER_AUTOMATIC,   /* native when that pays and there is a compiler */
    TIER_INTERPRETED, /* never native */
    TIER_NATIVE,      /* waits for the compiler before the first run; for tests and benchmarks */
} vm_tier;

/* Compiled code, which machines on several threads may share. */
typedef struct vm_image vm_image;

typedef uint32_t vm_entry;

vm_image *vm_image_new(arena *arena, const program *source, vm_tier tier);

/* Only before the image has a machine. */
vm_entry vm_add(vm_image *image, const code *added);

typedef struct {
    uint32_t kind;
    cell operands[3];
} effect;

/* A machine, for one thread. Loops spend its arena's budget, so a limit ends them. */
typedef struct {
    cell *memory;        /* by address; it starts with the initial values */
    VEC(effect) effects; /* runs append to them */

    /* Of the latest run: NULL, or what ended it. For a CODE_CHECK, also the value and the range. */
    const code_fault *fault;
    cell offender;
    interval allowed; /* empty for other faults */

    struct vm_inner *inner;
} vm;

vm *vm_new(arena *arena, vm_image *image);

/* The value of the code; meaningless if it sets `fault`. */
cell vm_run(vm *machine, vm_entry entry);
