#include "vm/x86.h"

enum {
    REX = 0x40,
    REX_WIDE = 0x48,
    FUNCTION_ALIGNMENT = 16,
};

static void put(x86_text *out, uint64_t value, unsigned bytes)
{
    for (unsigned i = 0; out->bytes && i < bytes; i++)
        out->bytes[out->size + i] = (uint8_t)(value >> 8 * i);
    out->size += bytes;
}

static bool fits_a_byte(int32_t number)
{
    return number >= INT8_MIN && number <= INT8_MAX;
}

/* An opcode of one byte or two, and its operands. `field` is a register, or more of the opcode. */
static void encode(x86_text *out, unsigned opcode, unsigned field, x86_operand place)
{
    if (field >= R8 || place.base >= R8)
        put(out, REX | field / R8 << 2 | place.base / R8, 1);
    if (opcode > UINT8_MAX)
        put(out, opcode >> 8, 1);
    put(out, opcode, 1);
    unsigned mode = place.kind == X86_REGISTER ? 3 : fits_a_byte(place.number) ? 1 : 2;
    put(out, mode << 6 | field % R8 << 3 | (place.kind == X86_ELEMENT ? 4 : place.base % R8), 1);
    if (place.kind == X86_ELEMENT)
        put(out, 2 << 6 | CX << 3 | place.base, 1);
    if (place.kind != X86_REGISTER)
        put(out, (uint32_t)place.number, mode == 1 ? 1 : 4);
}

static x86_register held(x86_text *out, x86_operand value)
{
    if (value.kind == X86_REGISTER)
        return value.base;
    x86_move(out, x86_in(AX), value);
    return AX;
}

void x86_move(x86_text *out, x86_operand to, x86_operand from)
{
    if (from.kind == X86_NUMBER) {
        encode(out, 0xc7, 0, to);
        put(out, (uint32_t)from.number, 4);
    } else if (to.kind != X86_REGISTER) {
        encode(out, 0x89, held(out, from), to);
    } else if (from.kind != X86_REGISTER || from.base != to.base) {
        encode(out, 0x8b, to.base, from);
    }
}

void x86_apply(x86_text *out, x86_operation operation, x86_operand to, x86_operand with)
{
    if (to.kind == X86_NUMBER)
        to = x86_in(held(out, to));
    if (with.kind == X86_NUMBER) {
        unsigned is_short = fits_a_byte(with.number);
        if (operation == X86_MULTIPLY)
            encode(out, 0x69 + 2 * is_short, to.base, to);
        else
            encode(out, 0x81 + 2 * is_short, operation, to);
        put(out, (uint32_t)with.number, is_short ? 1 : 4);
    } else if (to.kind == X86_REGISTER) {
        encode(out, operation == X86_MULTIPLY ? 0x0faf : 8 * operation + 3, to.base, with);
    } else {
        encode(out, 8 * operation + 1, held(out, with), to);
    }
}

void x86_move_if(x86_text *out, x86_condition when, x86_register to, x86_operand from)
{
    encode(out, 0x0f40 + when, to, from);
}

void x86_test(x86_text *out, x86_condition tested)
{
    encode(out, 0x0f90 + tested, 0, x86_in(AX)); /* setcc */
    encode(out, 0x0fb6, AX, x86_in(AX));         /* movzx */
}

void x86_shift(x86_text *out, bool is_left)
{
    encode(out, 0xd3, is_left ? 4 : 7, x86_in(AX));
}

void x86_divide(x86_text *out)
{
    put(out, 0x99, 1); /* cdq */
    encode(out, 0xf7, 7, x86_in(CX));
}

void x86_compare_pointer(x86_text *out, x86_operand pointer)
{
    put(out, REX_WIDE, 1);
    x86_apply(out, X86_COMPARE, pointer, x86_number(0));
}

static void put_distance(x86_text *out, size_t target)
{
    put(out, target - (out->size + 4), 4);
}

void x86_jump(x86_text *out, x86_condition when, size_t target)
{
    if (when != X86_ALWAYS)
        put(out, 0x0f, 1);
    put(out, when == X86_ALWAYS ? 0xe9 : 0x80 + when, 1);
    put_distance(out, target);
}

void x86_call(x86_text *out, size_t target)
{
    put(out, 0xe8, 1);
    put_distance(out, target);
}

void x86_jump_outside(x86_text *out, uintptr_t function)
{
    put(out, REX_WIDE, 1);
    put(out, 0xb8 + AX, 1); /* movabs */
    put(out, function, 8);
    encode(out, 0xff, 4, x86_in(AX));
}

void x86_return(x86_text *out)
{
    put(out, 0xc3, 1);
}

static void put_with_register(x86_text *out, unsigned opcode, x86_register named)
{
    if (named >= R8)
        put(out, REX | 1, 1);
    put(out, opcode + named % R8, 1);
}

void x86_push(x86_text *out, x86_register pushed)
{
    put_with_register(out, 0x50, pushed);
}

void x86_pop(x86_text *out, x86_register popped)
{
    put_with_register(out, 0x58, popped);
}

size_t x86_begin_function(x86_text *out)
{
    while (out->size % FUNCTION_ALIGNMENT)
        put(out, 0xcc, 1); /* int3 */
    size_t start = out->size;
    put(out, 0xfa1e0ff3, 4); /* endbr64 */
    put(out, REX_WIDE, 1);
    encode(out, 0x8b, SI, (x86_operand){X86_MEMORY, DI, 0});
    return start;
}
