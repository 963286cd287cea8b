/* The inside of an image. */
#pragma once

#include "base/map.h"
#include "vm/opcodes.h"
#include "vm/vm.h"

/* An entry or a routine: a run of instructions, and one function of native code. */
typedef struct {
    const code *body;
    bool is_routine;
    uint32_t first, count;
    uint32_t temporary_count;
} unit;

/* A register that is no cell of the program. */
typedef struct {
    bool is_literal;
    cell value; /* of a temporary, its number in its unit */
} extra_register;

typedef VEC(reg) reg_vec;

struct vm_image {
    arena *arena;
    const program *source;
    VEC(unit) units; /* by entry */
    VEC(instruction) instructions;
    VEC(const code *) sites;     /* by instruction: the node whose fault it raises, or NULL */
    VEC(extra_register) extras;  /* for the registers -1, -2 and so on */
    map literals, routines;      /* to registers and to units */
    reg_vec entry_temporaries;   /* entries do not nest, so they share these */
    struct native_tier *natives; /* NULL if it is only ever interpreted */
};

static inline const extra_register *image_extra(const vm_image *image, reg of)
{
    return of < 0 ? &image->extras.items[-1 - of] : NULL;
}
