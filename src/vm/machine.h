/* The inside of a machine, and what both tiers ask of it. */
#pragma once

#include "vm/image.h"

typedef struct {
    vm public;
    arena *arena;
    const vm_image *image;
    uint32_t cell_count;
    int32_t patience; /* the runs to interpret before the native tier is looked at again */
    uint32_t edition; /* of the native code that it has adopted */
} whole_machine;

static inline whole_machine *machine_whole(vm *machine)
{
    return (whole_machine *)machine;
}

typedef cell unit_function(vm *machine, vm_slot *slot);

cell vm_interpret(vm *machine, vm_slot *slot);

/* Sets the fault of an instruction. */
__attribute__((cold)) cell vm_fail(vm *machine, uint32_t position, cell offender);

/* Stops: an address lay outside memory, which a front end's checks should have ruled out. */
__attribute__((cold)) cell vm_stray(vm *machine);

__attribute__((cold)) void vm_refuel(vm *machine);

/* Gives the native tier its turn. */
__attribute__((cold)) void vm_attend(vm *machine);

__attribute__((cold)) void vm_emit_with_room(vm *machine, cell kind, cell first, cell second,
                                             cell third);

static inline void vm_emit(vm *machine, cell kind, cell first, cell second, cell third)
{
    if (machine->effects.count == machine->effects.capacity)
        vm_emit_with_room(machine, kind, first, second, third);
    else
        machine->effects.items[machine->effects.count++] =
            (effect){(uint32_t)kind, {first, second, third}};
}
