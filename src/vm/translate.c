/* Each instruction is translated on its own, to mean what opcodes.h says. DI is the machine and SI
 * its memory; the first temporaries are registers from R8 on; AX, CX and DX last one instruction.
 */
#include "vm/translate.h"

#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>

#include "vm/x86.h"

#if defined(__x86_64__) && defined(__LP64__)
static const bool IS_X86 = true;
#else
static const bool IS_X86 = false;
#endif

enum {
    HELD_TEMPORARIES = 4,
    MOST_REGISTERS = 1 << 28, /* of either sign, so that 32 bits reach each */
};

/* Of an instruction, in the text. What it seldom does lies after all units. */
typedef struct {
    uint32_t start, aside;
} places;

typedef struct {
    x86_text text;
    const vm_image *image;
    places *places;    /* by instruction */
    uint32_t *entries; /* by unit */
    size_t fail, stray, refuel, emit, copy, compare, give_up;
} translator;

/* ---- Services ---- */

static cell *block_at(vm *machine, cell address, cell count)
{
    if (address < 0 || (int64_t)address + count > machine_whole(machine)->cell_count)
        vm_stray(machine);
    return machine->memory + address;
}

static void copy_block(vm *machine, cell to, cell from, cell count)
{
    memmove(block_at(machine, to, count), block_at(machine, from, count),
            (size_t)count * sizeof(cell));
}

static cell is_same_block(vm *machine, cell first, cell second, cell count)
{
    return !memcmp(block_at(machine, first, count), block_at(machine, second, count),
                   (size_t)count * sizeof(cell));
}

static size_t put_service(x86_text *out, uintptr_t function)
{
    size_t start = out->size;
    x86_jump_outside(out, function);
    return start;
}

static void put_services(translator *all)
{
    x86_text *out = &all->text;
    all->fail = put_service(out, (uintptr_t)vm_fail);
    all->stray = put_service(out, (uintptr_t)vm_stray);
    all->refuel = put_service(out, (uintptr_t)vm_refuel);
    all->emit = put_service(out, (uintptr_t)vm_emit);
    all->copy = put_service(out, (uintptr_t)copy_block);
    all->compare = put_service(out, (uintptr_t)is_same_block);
    all->give_up = out->size;
    x86_move(out, x86_in(AX), x86_number(0));
    x86_return(out);
}

/* The machine is the first argument, and the result is left in AX. */
static void put_call(x86_text *out, size_t target, const x86_operand *arguments, size_t count)
{
    /* An odd number, which aligns the stack. SI is set last, since it leads to the others. */
    static const x86_register KEPT[] = {DI, SI, R8, R8 + 1, R8 + 2, R8 + 3, R8 + 3};
    static const x86_register PASSED[] = {AX, DX, CX, R8};
    const size_t kept = sizeof KEPT / sizeof *KEPT;
    for (size_t i = 0; i < kept; i++)
        x86_push(out, KEPT[i]);
    for (size_t i = 0; i < count; i++)
        x86_move(out, x86_in(PASSED[i]), arguments[i]);
    if (count)
        x86_move(out, x86_in(SI), x86_in(AX));
    x86_call(out, target);
    for (size_t i = kept; i-- > 0;)
        x86_pop(out, KEPT[i]);
}

/* ---- Instructions ---- */

static x86_operand operand_of(const translator *all, reg named)
{
    const extra_register *extra = image_extra(all->image, named);
    if (extra && extra->is_literal)
        return x86_number(extra->value);
    if (extra && extra->value < HELD_TEMPORARIES)
        return x86_in(R8 + extra->value);
    return (x86_operand){X86_MEMORY, SI, named * (int32_t)sizeof(cell)};
}

typedef struct {
    opcode op;
    x86_operand a, b, c, d;
    size_t target; /* of a jump or a call */
    size_t aside;
} step;

static step step_at(const translator *all, uint32_t position)
{
    const instruction *given = &all->image->instructions.items[position];
    operand_role role = opcode_role(given->op);
    return (step){.op = given->op,
                  .a = operand_of(all, given->a),
                  .b = operand_of(all, given->b),
                  .c = operand_of(all, given->c),
                  .d = operand_of(all, role == ROLE_REGISTER ? given->d : 0),
                  .target = role == ROLE_LABEL  ? all->places[position + (uint32_t)given->d].start
                            : role == ROLE_UNIT ? all->entries[given->d]
                                                : 0,
                  .aside = all->places[position].aside};
}

static void jump_if(x86_text *out, x86_operand left, x86_condition relation, x86_operand right,
                    size_t target)
{
    x86_apply(out, X86_COMPARE, left, right);
    x86_jump(out, relation, target);
}

/* The base of an address is always a literal. */
static void put_access(translator *all, const step *at)
{
    x86_text *out = &all->text;
    x86_operand element = {X86_ELEMENT, SI, 0};
    x86_move(out, x86_in(CX), at->b);
    if (at->op == OPCODE_LOAD || at->op == OPCODE_STORE) {
        x86_apply(out, X86_ADD, x86_in(CX), at->c);
        jump_if(out, x86_in(CX), X86_NOT_BELOW, x86_number((cell)all->image->source->cells.count),
                all->stray);
    } else {
        jump_if(out, x86_in(CX), X86_ABOVE, at->d, at->aside);
        element.number = at->c.number * (int32_t)sizeof(cell);
    }
    if (at->op == OPCODE_LOAD || at->op == OPCODE_LOAD_ELEMENT)
        x86_move(out, at->a, element);
    else
        x86_move(out, element, at->a);
}

static void put_arithmetic(x86_text *out, const step *at, x86_operation operation, bool is_checked)
{
    x86_move(out, x86_in(AX), at->b);
    x86_apply(out, operation, x86_in(AX), at->c);
    if (is_checked)
        x86_jump(out, X86_OVERFLOW, at->aside);
    x86_move(out, at->a, x86_in(AX));
}

/* For the operations of AX with CX. */
static void load_pair(x86_text *out, const step *at)
{
    x86_move(out, x86_in(AX), at->b);
    x86_move(out, x86_in(CX), at->c);
}

/* The processor would trap on a divisor of 0, and on the least number by -1. */
static void put_division(x86_text *out, const step *at)
{
    bool may_trap = at->c.kind != X86_NUMBER || at->c.number <= 0;
    if (may_trap && at->op == OPCODE_DIVIDE) {
        load_pair(out, at);
        x86_apply(out, X86_XOR, x86_in(AX), x86_number(INT32_MIN));
        x86_apply(out, X86_ADD, x86_in(CX), x86_number(1));
        x86_apply(out, X86_OR, x86_in(AX), x86_in(CX));
        x86_jump(out, X86_EQUAL, at->aside);
    }
    load_pair(out, at);
    if (may_trap)
        jump_if(out, x86_in(CX), X86_EQUAL, x86_number(0), at->aside);
    if (may_trap && at->op == OPCODE_REMAINDER) {
        x86_move(out, x86_in(DX), x86_number(1));
        x86_apply(out, X86_COMPARE, x86_in(CX), x86_number(-1));
        x86_move_if(out, X86_EQUAL, CX, x86_in(DX));
    }
    x86_divide(out);
    x86_move(out, at->a, x86_in(at->op == OPCODE_DIVIDE ? AX : DX));
}

static void put_shift(x86_text *out, const step *at)
{
    load_pair(out, at);
    if (at->c.kind != X86_NUMBER || (uint32_t)at->c.number > 31)
        jump_if(out, x86_in(CX), X86_ABOVE, x86_number(31), at->aside);
    x86_shift(out, at->op == OPCODE_SHIFT_LEFT);
    x86_move(out, at->a, x86_in(AX));
}

static void put_extreme(x86_text *out, const step *at, x86_condition takes_second)
{
    load_pair(out, at);
    x86_apply(out, X86_COMPARE, x86_in(AX), x86_in(CX));
    x86_move_if(out, takes_second, AX, x86_in(CX));
    x86_move(out, at->a, x86_in(AX));
}

static void put_comparison(x86_text *out, const step *at, x86_condition relation)
{
    x86_apply(out, X86_COMPARE, at->b, at->c);
    x86_test(out, relation);
    x86_move(out, at->a, x86_in(AX));
}

static void put_spending(x86_text *out, const step *at)
{
    x86_apply(out, X86_SUBTRACT, (x86_operand){X86_MEMORY, DI, offsetof(vm, fuel)}, x86_number(1));
    x86_jump(out, X86_LESS, at->aside);
}

static void put_invocation(translator *all, const step *at)
{
    x86_text *out = &all->text;
    put_spending(out, at);
    put_call(out, at->target, NULL, 0);
    x86_compare_pointer(out, (x86_operand){X86_MEMORY, DI, offsetof(vm, fault)});
    x86_jump(out, X86_UNEQUAL, all->give_up);
    x86_move(out, at->a, x86_in(AX));
}

static void put_instruction(translator *all, const step *at)
{
    static const x86_operation OPERATIONS[] = {
        [OPCODE_ADD] = X86_ADD,           [OPCODE_CHECKED_ADD] = X86_ADD,
        [OPCODE_SUBTRACT] = X86_SUBTRACT, [OPCODE_CHECKED_SUBTRACT] = X86_SUBTRACT,
        [OPCODE_MULTIPLY] = X86_MULTIPLY, [OPCODE_CHECKED_MULTIPLY] = X86_MULTIPLY,
        [OPCODE_BIT_AND] = X86_AND,       [OPCODE_BIT_OR] = X86_OR,
        [OPCODE_BIT_XOR] = X86_XOR};
    static const x86_condition RELATIONS[] = {X86_EQUAL, X86_UNEQUAL, X86_LESS, X86_AT_MOST};
    x86_text *out = &all->text;
    switch (at->op) {
    case OPCODE_MOVE:
        x86_move(out, at->a, at->b);
        break;
    case OPCODE_LOAD:
    case OPCODE_STORE:
    case OPCODE_LOAD_ELEMENT:
    case OPCODE_STORE_ELEMENT:
        put_access(all, at);
        break;
    case OPCODE_COPY:
        put_call(out, all->copy, (x86_operand[]){at->b, at->c, at->d}, 3);
        break;
    case OPCODE_SAME:
        put_call(out, all->compare, (x86_operand[]){at->b, at->c, at->d}, 3);
        x86_move(out, at->a, x86_in(AX));
        break;
    case OPCODE_CHECK:
        x86_move(out, x86_in(CX), at->b);
        jump_if(out, x86_in(CX), X86_LESS, at->c, at->aside);
        jump_if(out, x86_in(CX), X86_GREATER, at->d, at->aside);
        x86_move(out, at->a, x86_in(CX));
        break;
    case OPCODE_FAIL:
        x86_jump(out, X86_ALWAYS, at->aside);
        break;
    case OPCODE_ADD:
    case OPCODE_SUBTRACT:
    case OPCODE_MULTIPLY:
    case OPCODE_BIT_AND:
    case OPCODE_BIT_OR:
    case OPCODE_BIT_XOR:
        put_arithmetic(out, at, OPERATIONS[at->op], false);
        break;
    case OPCODE_CHECKED_ADD:
    case OPCODE_CHECKED_SUBTRACT:
    case OPCODE_CHECKED_MULTIPLY:
        put_arithmetic(out, at, OPERATIONS[at->op], true);
        break;
    case OPCODE_DIVIDE:
    case OPCODE_REMAINDER:
        put_division(out, at);
        break;
    case OPCODE_SHIFT_LEFT:
    case OPCODE_SHIFT_RIGHT:
        put_shift(out, at);
        break;
    case OPCODE_MINIMUM:
    case OPCODE_MAXIMUM:
        put_extreme(out, at, at->op == OPCODE_MINIMUM ? X86_GREATER : X86_LESS);
        break;
    case OPCODE_EQUAL:
    case OPCODE_UNEQUAL:
    case OPCODE_LESS:
    case OPCODE_AT_MOST:
        put_comparison(out, at, RELATIONS[at->op - OPCODE_EQUAL]);
        break;
    case OPCODE_IF_EQUAL:
    case OPCODE_IF_UNEQUAL:
    case OPCODE_IF_LESS:
    case OPCODE_IF_AT_MOST:
        jump_if(out, at->b, RELATIONS[at->op - OPCODE_IF_EQUAL], at->c, at->target);
        break;
    case OPCODE_GO:
        x86_jump(out, X86_ALWAYS, at->target);
        break;
    case OPCODE_ROUND:
        put_spending(out, at);
        break;
    case OPCODE_CALL:
        put_invocation(all, at);
        break;
    case OPCODE_RETURN:
        x86_move(out, x86_in(AX), at->b);
        x86_return(out);
        break;
    case OPCODE_EMIT:
        put_call(out, all->emit, (x86_operand[]){at->a, at->b, at->c, at->d}, 4);
        break;
    }
}

/* ---- Units ---- */

static bool may_fail(opcode op)
{
    return op == OPCODE_LOAD_ELEMENT || op == OPCODE_STORE_ELEMENT || op == OPCODE_CHECK ||
           op == OPCODE_FAIL || (op >= OPCODE_CHECKED_ADD && op <= OPCODE_SHIFT_RIGHT);
}

static void put_aside(translator *all, const step *at, uint32_t position)
{
    x86_text *out = &all->text;
    all->places[position].aside = (uint32_t)out->size;
    if (at->op == OPCODE_ROUND || at->op == OPCODE_CALL) {
        put_call(out, all->refuel, NULL, 0);
        x86_jump(out, X86_ALWAYS, all->places[position].start);
    } else if (may_fail(at->op)) {
        x86_move(out, x86_in(DX), at->op == OPCODE_DIVIDE ? at->c : at->b);
        x86_move(out, x86_in(SI), x86_number((cell)position));
        x86_jump(out, X86_ALWAYS, all->fail);
    }
}

static void put_unit(translator *all, size_t entry)
{
    const unit *given = &all->image->units.items[entry];
    all->entries[entry] = (uint32_t)x86_begin_function(&all->text);
    for (uint32_t position = given->first; position < given->first + given->count; position++) {
        step at = step_at(all, position);
        all->places[position].start = (uint32_t)all->text.size;
        put_instruction(all, &at);
    }
}

static void put_image(translator *all, void *pages)
{
    all->text = (x86_text){pages, 0};
    put_services(all);
    for (size_t entry = 0; entry < all->image->units.count; entry++)
        put_unit(all, entry);
    for (uint32_t position = 0; position < all->image->instructions.count; position++) {
        step at = step_at(all, position);
        put_aside(all, &at, position);
    }
}

static translation fill_pages(translator *all)
{
    put_image(all, NULL);
    size_t size = all->text.size;
    void *pages = size < INT32_MAX
                      ? mmap(NULL, size, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0)
                      : MAP_FAILED;
    if (pages == MAP_FAILED)
        return (translation){0};
    put_image(all, pages);
    if (mprotect(pages, size, PROT_READ | PROT_EXEC) == 0)
        return (translation){pages, size};
    munmap(pages, size);
    return (translation){0};
}

translation translate_image(const vm_image *image, unit_function **functions)
{
    if (!IS_X86 || image->source->cells.count + image->extras.count > MOST_REGISTERS)
        return (translation){0};
    translator all = {.image = image,
                      .places = calloc(image->instructions.count, sizeof(places)),
                      .entries = calloc(image->units.count, sizeof(uint32_t))};
    translation made = all.places && all.entries ? fill_pages(&all) : (translation){0};
    for (size_t entry = 0; made.pages && entry < image->units.count; entry++)
        functions[entry] = (unit_function *)((char *)made.pages + all.entries[entry]);
    free(all.places);
    free(all.entries);
    return made;
}

void translation_close(translation closed)
{
    if (closed.pages)
        munmap(closed.pages, closed.size);
}
