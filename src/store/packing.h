/* States of 32-bit cells, packed into as few bits as their ranges allow. */
#pragma once

#include "expr/code.h"

typedef struct {
    uint32_t place, width;
    cell low;
    size_t offset; /* in bits */
} packed_field;

typedef struct {
    VEC(packed_field) fields;
    size_t bits;
    index_vec by_place; /* the number of its field, counted from 1; or 0 */
} packing;

/* A cell that is not added is not stored. */
void packing_add(arena *arena, packing *to, uint32_t place, interval range);

/* In 32-bit words, of which there is at least one. */
static inline size_t packing_words(const packing *of)
{
    return of->bits ? (of->bits + 31) / 32 : 1;
}

/* Returns false if a cell is outside its range. */
bool pack(const packing *by, const cell *state, uint32_t *words);

/* The same for words that hold `before`, in time that depends mostly on how many cells differ. */
bool repack(const packing *by, const cell *before, const cell *state, uint32_t *words);

/* Leaves the other cells alone. */
void unpack(const packing *by, const uint32_t *words, cell *state);
