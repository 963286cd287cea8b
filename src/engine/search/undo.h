/* Takes what an effect has written into the key and the shadow, so that a chain can go on from
 * there, and takes it out again. */
#pragma once

#include <string.h>

#include "base/stress.h"
#include "engine/search/expander_parts.h"

enum {
    /* The cells that are compared at once. */
    SHORT_STRIDE = 8,
    LONG_STRIDE = UNLESS_STRESSED(256, 10),
};

static inline void commit_field(expander *of, const field *changed)
{
    inner_expander *inner = of->inner;
    cell now = of->machine->memory[changed->address], old = inner->shadow[changed->address];
    uint32_t code = (uint32_t)now - (uint32_t)changed->low;
    if (code & ~changed->mask)
        stop_out_of_range(of);
    uint32_t flipped = (code ^ ((uint32_t)old - (uint32_t)changed->low)) << changed->shift;
    inner->key[changed->word] ^= flipped;
    inner->shadow[changed->address] = now;
    inner->undo.items[inner->undo.count] =
        (undo_entry){changed->address, old, changed->word, flipped};
    inner->undo.count += flipped != 0;
}

static inline void commit_cells(expander *of, cell first, cell end)
{
    inner_expander *inner = of->inner;
    const layout *by = &of->plan->layout;
    const cell *memory = of->machine->memory;
    vec_reserve(of->arena, &inner->undo, inner->undo.count + (size_t)(end - first) + 1);
    for (; first < end; first += SHORT_STRIDE) {
        bool is_whole = end - first >= SHORT_STRIDE;
        if (is_whole && !memcmp(memory + first, inner->shadow + first, SHORT_STRIDE * sizeof(cell)))
            continue;
        for (cell address = first; address < first + SHORT_STRIDE && address < end; address++) {
            if (memory[address] == inner->shadow[address])
                continue;
            if (by->field_of[address] != NO_FIELD)
                commit_field(of, &by->fields.items[by->field_of[address]]);
            else /* its value cannot matter, but it must not differ each time */
                inner->shadow[address] = memory[address];
        }
    }
}

static inline void commit_block(expander *of, interval block)
{
    cell first = block.low;
    for (; block.high - first >= LONG_STRIDE; first += LONG_STRIDE)
        if (memcmp(of->machine->memory + first, of->inner->shadow + first,
                   LONG_STRIDE * sizeof(cell)) != 0)
            commit_cells(of, first, first + LONG_STRIDE);
    commit_cells(of, first, block.high + 1);
}

static inline void commit(expander *of, const planned_effect *fired)
{
    inner_expander *inner = of->inner;
    size_t most = inner->undo.count + fired->fields.count + fired->carried.count + 1;
    vec_reserve(of->arena, &inner->undo, most);
    for (size_t i = 0; i < fired->fields.count; i++)
        commit_field(of, &fired->fields.items[i]);
    for (size_t i = 0; i < fired->carried.count; i++) {
        uint32_t address = fired->carried.items[i];
        inner->undo.items[inner->undo.count++] =
            (undo_entry){address, inner->shadow[address], 0, 0};
        inner->shadow[address] = of->machine->memory[address];
    }
    for (size_t i = 0; i < fired->blocks.count; i++)
        commit_block(of, fired->blocks.items[i]);
}

static inline void roll_back(expander *of, size_t kept)
{
    inner_expander *inner = of->inner;
    cell *memory = of->machine->memory;
    for (size_t i = inner->undo.count; i > kept; i--) {
        undo_entry undone = inner->undo.items[i - 1];
        memory[undone.address] = inner->shadow[undone.address] = undone.old;
        inner->key[undone.word] ^= undone.flipped;
    }
    inner->undo.count = kept;
}
