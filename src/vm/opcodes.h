/* The register code. Each opcode is defined here, as C: the interpreter compiles that, the
 * emitter quotes it, and translate.c is tested against it. These words have a meaning in each:
 *
 *   A, B, C, D    the operands, which are registers, unless the table says otherwise of D
 *   HERE          the number of the instruction
 *   CELLS         the number of the program's cells
 *   JUMP(D)       goes on at a label
 *   INVOKE(D)     the value of a routine
 *   SPEND         pays for a round of a loop, or a call
 *
 * Bounds leave out checks that the model asks for, but memory is safe without them: every computed
 * address, divisor and shift is checked. */
#pragma once

#include "expr/code.h"

// clang-format off
#define EACH_OPCODE(X)                                                                             \
    X(MOVE,             UNUSED,   A = B;)                                                          \
    X(LOAD,             UNUSED,   if ((unsigned)B + C >= CELLS) return vm_stray(machine);          \
                                  A = memory[(unsigned)B + C];)                                    \
    X(STORE,            UNUSED,   if ((unsigned)B + C >= CELLS) return vm_stray(machine);          \
                                  memory[(unsigned)B + C] = A;)                                    \
    X(LOAD_ELEMENT,     REGISTER, if ((unsigned)B > (unsigned)D) return vm_fail(machine, HERE, B); \
                                  A = (memory + C)[B];)                                            \
    X(STORE_ELEMENT,    REGISTER, if ((unsigned)B > (unsigned)D) return vm_fail(machine, HERE, B); \
                                  (memory + C)[B] = A;)                                            \
    X(COPY,             REGISTER, if (B < 0 || C < 0 || (long long)(B > C ? B : C) + D > CELLS)    \
                                      return vm_stray(machine);                                    \
                                  __builtin_memmove(memory + B, memory + C, sizeof(int) * D);)     \
    X(SAME,             REGISTER, if (B < 0 || C < 0 || (long long)(B > C ? B : C) + D > CELLS)    \
                                      return vm_stray(machine);                                    \
                                  A = !__builtin_memcmp(memory + B, memory + C, sizeof(int) * D);) \
    X(CHECK,            REGISTER, if (B < C || B > D) return vm_fail(machine, HERE, B);            \
                                  A = B;)                                                          \
    X(FAIL,             UNUSED,   return vm_fail(machine, HERE, 0);)                               \
    X(ADD,              UNUSED,   A = (int)((unsigned)B + C);)                                     \
    X(SUBTRACT,         UNUSED,   A = (int)((unsigned)B - C);)                                     \
    X(MULTIPLY,         UNUSED,   A = (int)((unsigned)B * C);)                                     \
    X(CHECKED_ADD,      UNUSED,   if (__builtin_add_overflow(B, C, &result))                       \
                                      return vm_fail(machine, HERE, 0);                            \
                                  A = result;)                                                     \
    X(CHECKED_SUBTRACT, UNUSED,   if (__builtin_sub_overflow(B, C, &result))                       \
                                      return vm_fail(machine, HERE, 0);                            \
                                  A = result;)                                                     \
    X(CHECKED_MULTIPLY, UNUSED,   if (__builtin_mul_overflow(B, C, &result))                       \
                                      return vm_fail(machine, HERE, 0);                            \
                                  A = result;)                                                     \
    X(DIVIDE,           UNUSED,   if (C == 0 || (C == -1 && B == -2147483647 - 1))                 \
                                      return vm_fail(machine, HERE, C);                            \
                                  A = B / C;)                                                      \
    X(REMAINDER,        UNUSED,   if (C == 0) return vm_fail(machine, HERE, 0);                    \
                                  A = C == -1 ? 0 : B % C;)                                        \
    X(SHIFT_LEFT,       UNUSED,   if ((unsigned)C > 31) return vm_fail(machine, HERE, 0);          \
                                  A = (int)((unsigned)B << C);)                                    \
    X(SHIFT_RIGHT,      UNUSED,   if ((unsigned)C > 31) return vm_fail(machine, HERE, 0);          \
                                  A = B >> C;)                                                     \
    X(BIT_AND,          UNUSED,   A = B & C;)                                                      \
    X(BIT_OR,           UNUSED,   A = B | C;)                                                      \
    X(BIT_XOR,          UNUSED,   A = B ^ C;)                                                      \
    X(MINIMUM,          UNUSED,   A = B < C ? B : C;)                                              \
    X(MAXIMUM,          UNUSED,   A = B > C ? B : C;)                                              \
    X(EQUAL,            UNUSED,   A = B == C;)                                                     \
    X(UNEQUAL,          UNUSED,   A = B != C;)                                                     \
    X(LESS,             UNUSED,   A = B < C;)                                                      \
    X(AT_MOST,          UNUSED,   A = B <= C;)                                                     \
    X(IF_EQUAL,         LABEL,    if (B == C) JUMP(D);)                                            \
    X(IF_UNEQUAL,       LABEL,    if (B != C) JUMP(D);)                                            \
    X(IF_LESS,          LABEL,    if (B < C) JUMP(D);)                                             \
    X(IF_AT_MOST,       LABEL,    if (B <= C) JUMP(D);)                                            \
    X(GO,               LABEL,    JUMP(D);)                                                        \
    X(ROUND,            UNUSED,   SPEND;)                                                          \
    X(CALL,             UNIT,     SPEND;                                                           \
                                  result = INVOKE(D);                                              \
                                  if (machine->fault) return 0;                                    \
                                  A = result;)                                                     \
    X(RETURN,           UNUSED,   return B;)                                                       \
    X(EMIT,             REGISTER, vm_emit(machine, A, B, C, D);)
// clang-format on

typedef enum {
#define NAME_OF(name, ...) OPCODE_##name,
    EACH_OPCODE(NAME_OF)
#undef NAME_OF
} opcode;

/* What D is. */
typedef enum {
    ROLE_UNUSED,
    ROLE_REGISTER,
    ROLE_LABEL, /* the distance to an instruction */
    ROLE_UNIT,
} operand_role;

static inline operand_role opcode_role(opcode op)
{
#define ROLE_OF(name, role, ...) ROLE_##role,
    static const operand_role roles[] = {EACH_OPCODE(ROLE_OF)};
#undef ROLE_OF
    return roles[op];
}

/* An index into memory. Literals and temporaries lie below the program's cells, at negative ones,
 * where no address reaches them. */
typedef int32_t reg;

typedef struct instruction {
    uint8_t op;
    bool is_label;
    reg a, b, c, d;
} instruction;
