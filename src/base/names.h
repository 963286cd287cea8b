/* Interned byte strings: equal text gives the same pointer and the same small number. */
#pragma once

#include "base/map.h"
#include "base/vec.h"

typedef struct name {
    uint32_t id; /* counted from 0 in the order of interning */
    uint32_t length;
    struct name *same_hash;
    char text[]; /* terminated, and aligned for any integer */
} name;

/* Set `arena` and leave the rest zero. */
typedef struct {
    arena *arena;
    map by_hash;
    VEC(const name *) by_id;
} name_table;

const name *name_intern(name_table *table, const void *text, size_t length);

/* NULL if the text was never interned. */
const name *name_find(const name_table *table, const void *text, size_t length);
