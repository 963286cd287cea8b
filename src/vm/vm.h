/* Runs code: at first in a register interpreter and, once a run has gone on for a while, as native
 * code. For x86-64 that is made at once; elsewhere the system's C compiler makes it in the
 * background. */
#pragma once

#include "expr/code.h"

typedef enum {
    TIER_AUTOMATIC,   /* native when that pays and can be done */
    TIER_INTERPRETED, /* never native */
    TIER_NATIVE,      /* native from the first run; for tests and benchmarks */
} vm_tier;

/* Compiled code, which machines on several threads may share. */
typedef struct vm_image vm_image;

typedef uint32_t vm_entry;

vm_image *vm_image_new(arena *arena, const program *source, vm_tier tier);

/* So many processes share the work. Each then compiles at the point of the work where one that is
 * alone would. Only while no machine runs. */
void vm_image_spread(vm_image *image, unsigned processes);

/* Only before the image has a machine. */
vm_entry vm_add(vm_image *image, const code *added);

typedef struct {
    uint32_t kind;
    cell operands[3];
} effect;

/* A machine, for one thread. Loops and calls spend its arena's budget, so a limit ends them. */
typedef struct vm {
    cell *memory; /* by address; it starts with the initial values */

    /* Of the latest run: NULL, or what ended it. For a CODE_CHECK, also the value and the range. */
    const code_fault *fault;
    cell offender;
    interval allowed; /* empty for other faults */

    /* These two are the machine's own. */
    int32_t fuel;
    struct vm_slot *slots;

    VEC(effect) effects; /* runs append to them */
} vm;

/* How one machine runs one entry. */
typedef struct vm_slot {
    cell (*run)(vm *machine, struct vm_slot *slot);
    const struct instruction *start;
    uint64_t heat; /* the runs and loop rounds that were interpreted */
} vm_slot;

/* The image must outlast its use. */
vm *vm_new(arena *arena, vm_image *image);

/* The same for a short life in a large program: only the cells that the image's code may read, and
 * those of `also`, start with their initial values. */
vm *vm_new_sparse(arena *arena, vm_image *image, interval also);

/* The value of the code; meaningless if it sets `fault`. */
static inline cell vm_run(vm *machine, vm_entry entry)
{
    vm_slot *slot = &machine->slots[entry];
    machine->fault = NULL;
    return slot->run(machine, slot);
}

/* A run-time error; `site` is NULL for none. */
typedef struct {
    const code_fault *site;
    cell offender;
    interval allowed;
} mishap;

static inline mishap vm_mishap(const vm *machine)
{
    return (mishap){machine->fault, machine->offender, machine->allowed};
}

/* Whether the machine now runs this entry as native code. */
bool vm_is_native(const vm *machine, vm_entry entry);
