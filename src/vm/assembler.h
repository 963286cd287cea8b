/* Writes the instructions of one unit: registers, labels, and no code that cannot be reached. */
#pragma once

#include "vm/image.h"

typedef uint32_t label;

typedef struct {
    vm_image *image;
    arena *scratch;
    vm_entry unit;
    reg_vec own_temporaries;
    uint32_t live; /* temporaries in use; they are given back by lowering this */
    VEC(struct label_use) labels;
    bool is_reachable;
} assembler;

assembler assembler_begin(vm_image *image, arena *scratch, vm_entry written);
void assembler_end(assembler *out);

reg assembler_literal(assembler *out, cell value);
reg assembler_temporary(assembler *out);

/* `site` is the node whose fault it may raise, or NULL. */
void assembler_put(assembler *out, const code *site, opcode op, reg a, reg b, reg c, reg d);

label assembler_label(assembler *out);
void assembler_place(assembler *out, label placed);

/* A label at this point, for jumps from further on. */
label assembler_loop_label(assembler *out);

void assembler_jump(assembler *out, opcode op, reg left, reg right, label target);
