/* The few instructions of x86-64 that register code needs. They work on 32 bits. Every jump has
 * one length, so a first pass that writes nothing finds where everything will lie. */
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

typedef struct {
    uint8_t *bytes; /* NULL to measure only */
    size_t size;
} x86_text;

typedef enum {
    AX = 0,
    CX = 1,
    DX = 2,
    SI = 6,
    DI = 7,
    R8 = 8,
} x86_register;

typedef struct {
    enum {
        X86_NUMBER,   /* `number` */
        X86_REGISTER, /* `base` */
        X86_MEMORY,   /* `number` bytes from `base`, which is SI or DI */
        X86_ELEMENT,  /* the same, and four bytes for each in CX */
    } kind;
    x86_register base;
    int32_t number;
} x86_operand;

static inline x86_operand x86_number(int32_t number)
{
    return (x86_operand){X86_NUMBER, AX, number};
}

static inline x86_operand x86_in(x86_register base)
{
    return (x86_operand){X86_REGISTER, base, 0};
}

typedef enum {
    X86_OVERFLOW = 0x0,
    X86_NOT_BELOW = 0x3, /* these two are unsigned */
    X86_ABOVE = 0x7,
    X86_EQUAL = 0x4,
    X86_UNEQUAL = 0x5,
    X86_LESS = 0xc,
    X86_NOT_LESS = 0xd,
    X86_AT_MOST = 0xe,
    X86_GREATER = 0xf,
    X86_ALWAYS, /* only for jumps */
} x86_condition;

typedef enum {
    X86_ADD = 0,
    X86_OR = 1,
    X86_AND = 4,
    X86_SUBTRACT = 5,
    X86_XOR = 6,
    X86_COMPARE = 7,
    X86_MULTIPLY, /* only into a register */
} x86_operation;

/* These two use AX unless `to` is a register, or only one operand is in memory. A comparison of a
 * number with something uses it too. */
void x86_move(x86_text *out, x86_operand to, x86_operand from);
void x86_apply(x86_text *out, x86_operation operation, x86_operand to, x86_operand with);

/* `from` is no number. */
void x86_move_if(x86_text *out, x86_condition when, x86_register to, x86_operand from);

/* AX becomes 1 or 0. */
void x86_test(x86_text *out, x86_condition tested);

/* Each is of AX by CX. A quotient goes to AX, and its remainder to DX. */
void x86_shift(x86_text *out, bool is_left);
void x86_divide(x86_text *out);

/* Compares all 64 bits with 0. */
void x86_compare_pointer(x86_text *out, x86_operand pointer);

/* Targets are places in the text. */
void x86_jump(x86_text *out, x86_condition when, size_t target);
void x86_call(x86_text *out, size_t target);

void x86_jump_outside(x86_text *out, uintptr_t function);
void x86_return(x86_text *out);

/* Of all 64 bits. */
void x86_push(x86_text *out, x86_register pushed);
void x86_pop(x86_text *out, x86_register popped);

/* Starts a function with SI as the pointer that DI points to. Returns its place. */
size_t x86_begin_function(x86_text *out);
