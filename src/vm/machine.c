#include "vm/machine.h"

#include "base/stress.h"
#include "expr/code_interval.h"
#include "vm/native.h"

enum {
    FUEL = 1 << 10, /* loop rounds and calls between payments */
    FUEL_PER_EFFORT = 4,
    PATIENCE = UNLESS_STRESSED(1 << 15, 1 << 6),
};

static void initialise(cell *memory, const program *source, int64_t first, int64_t last)
{
    for (int64_t i = first < 0 ? 0 : first; i <= last && (size_t)i < source->cells.count; i++)
        memory[i] = source->cells.items[i].initial;
}

/* The program's cells are zero. */
static vm *blank_machine(arena *arena, vm_image *image)
{
    size_t cells = image->source->cells.count, extras = image->extras.count;
    cell *memory = arena_array(arena, cell, extras + cells) + extras;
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

vm *vm_new(arena *arena, vm_image *image)
{
    vm *made = blank_machine(arena, image);
    initialise(made->memory, image->source, 0, INT32_MAX);
    return made;
}

static void initialise_read(vm *machine, map *seen, const code *node)
{
    const whole_machine *whole = machine_whole(machine);
    if (!node || !node->reads || map_insert(whole->arena, seen, node->id)->number++)
        return;
    bool is_block = node->op == CODE_COPY || node->op == CODE_SAME;
    for (int i = 0; i < (is_block ? 2 : node->op == CODE_LOAD); i++)
        initialise(machine->memory, whole->image->source, node->operands[i]->low,
                   (int64_t)node->operands[i]->high + (is_block ? node->number - 1 : 0));
    for (int i = 0; i < 3; i++)
        initialise_read(machine, seen, node->operands[i]);
    for (uint32_t i = 0; node->op == CODE_CALL && i < node->routine->parameter_count; i++)
        initialise_read(machine, seen, node->arguments[i]);
}

vm *vm_new_sparse(arena *arena, vm_image *image, interval also)
{
    vm *made = blank_machine(arena, image);
    map seen = {0};
    initialise(made->memory, image->source, also.low, also.high);
    vec_each (each, &image->units)
        initialise_read(made, &seen, each->body);
    return made;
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
