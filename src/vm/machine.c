#include "vm/machine.h"

#include "base/stress.h"
#include "expr/code_interval.h"
#include "vm/native.h"

enum {
    FUEL = 1 << 10, /* loop rounds and calls between payments */
    FUEL_PER_EFFORT = 4,
    PATIENCE = UNLESS_STRESSED(1 << 15, 1 << 6),
};

vm *vm_new(arena *arena, vm_image *image)
{
    size_t cells = image->source->cells.count, extras = image->extras.count;
    cell *memory = arena_array(arena, cell, extras + cells) + extras;
    for (size_t i = 0; i < cells; i++)
        memory[i] = image->source->cells.items[i].initial;
    for (size_t i = 0; i < extras; i++)
        *(memory - 1 - i) = image->extras.items[i].value;

    vm_slot *slots = arena_array(arena, vm_slot, image->units.count);
    for (size_t i = 0; i < image->units.count; i++)
        slots[i] =
            (vm_slot){vm_interpret, &image->instructions.items[image->units.items[i].first], 0};

    whole_machine *made = arena_new(arena, whole_machine);
    *made = (whole_machine){.public = {.memory = memory, .fuel = FUEL, .slots = slots},
                            .arena = arena,
                            .image = image,
                            .cell_count = (uint32_t)cells,
                            .patience = PATIENCE};
    if (image->natives)
        native_tier_welcome(image->natives, made);
    return &made->public;
}

bool vm_is_native(const vm *machine, vm_entry entry)
{
    return machine->slots[entry].run != vm_interpret;
}

cell vm_fail(vm *machine, uint32_t position, cell offender)
{
    const whole_machine *whole = machine_whole(machine);
    const code *site = whole->image->sites.items[position];
    budget_require(arena_budget(whole->arena), site->fault, "a value lay outside its bounds");
    machine->fault = site->op == CODE_DIVIDE && offender ? code_overflow(site) : site->fault;
    machine->offender = site->op == CODE_CHECK ? offender : 0;
    machine->allowed = site->op == CODE_CHECK ? site->allowed : NO_CELL;
    return 0;
}

cell vm_stray(vm *machine)
{
    budget_require(arena_budget(machine_whole(machine)->arena), false,
                   "an address lay outside memory");
    return 0;
}

void vm_refuel(vm *machine)
{
    machine->fuel = FUEL;
    budget_spend(arena_budget(machine_whole(machine)->arena), FUEL / FUEL_PER_EFFORT);
}

void vm_attend(vm *machine)
{
    whole_machine *whole = machine_whole(machine);
    whole->patience = PATIENCE;
    if (whole->image->natives)
        native_tier_attend(whole->image->natives, whole, PATIENCE);
}

void vm_emit_with_room(vm *machine, cell kind, cell first, cell second, cell third)
{
    vec_push(machine_whole(machine)->arena, &machine->effects,
             (effect){(uint32_t)kind, {first, second, third}});
}
