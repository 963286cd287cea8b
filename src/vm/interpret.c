/* The first tier. Each opcode ends with a jump of its own to the next, which predicts best. */
#include "vm/machine.h"

#define A (memory[at->a])
#define B (memory[at->b])
#define C (memory[at->c])
#define D (memory[at->d])
#define HERE ((uint32_t)(at - whole->image->instructions.items))
#define CELLS (whole->cell_count)
#define JUMP(label) goto *handlers[(at += at->d)->op] // NOLINT(bugprone-macro-parentheses)
#define INVOKE(unit) machine->slots[at->d].run(machine, &machine->slots[at->d])
#define SPEND spend(whole, slot)

static inline void warm(whole_machine *whole, vm_slot *slot)
{
    slot->heat++;
    if (--whole->patience < 0)
        vm_attend(&whole->public);
}

static inline void spend(whole_machine *whole, vm_slot *slot)
{
    warm(whole, slot);
    if (--whole->public.fuel < 0)
        vm_refuel(&whole->public);
}

cell vm_interpret(vm *machine, vm_slot *slot)
{
#define ADDRESS_OF(name, ...) &&run_##name,
    static const void *const handlers[] = {EACH_OPCODE(ADDRESS_OF)};
    whole_machine *whole = machine_whole(machine);
    warm(whole, slot);
    cell *memory = machine->memory;
    const instruction *at = slot->start;
    cell result;
    goto *handlers[at->op];
#define HANDLER_OF(name, role, ...) run_##name : __VA_ARGS__ goto *handlers[(++at)->op];
    EACH_OPCODE(HANDLER_OF)
}
