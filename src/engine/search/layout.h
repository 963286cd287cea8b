/* Where each stored cell lies in a key. No field crosses a word, so one that changes costs a single
 * update. */
#pragma once

#include "expr/code_interval.h"

#define NO_FIELD UINT32_MAX

typedef struct {
    uint32_t address;
    cell low;
    uint32_t mask; /* of its value less `low`, before the shift */
    uint32_t word : 27, shift : 5;
} field;

typedef struct {
    VEC(field) fields;
    uint32_t *field_of;   /* by address; NO_FIELD where nothing is stored or nothing can change */
    uint32_t *field_at;   /* by bit of the key */
    uint32_t words, bits; /* no higher bit is ever set */
    field spare;          /* no cell's, but the search's own */
} layout;

layout layout_new(arena *arena, const program *of, const interval *values, const bool *is_stored,
                  uint32_t spare_values);

static inline uint32_t field_get(const field *of, const uint32_t *key)
{
    return key[of->word] >> of->shift & of->mask;
}

static inline void field_set(const field *of, uint32_t *key, uint32_t code)
{
    key[of->word] = (key[of->word] & ~(of->mask << of->shift)) | code << of->shift;
}

/* Takes the lowest field out of the bits in which a word of two keys differs. Returns its number.
 */
static inline uint32_t layout_next_change(const layout *by, uint32_t word, uint32_t *differing)
{
    uint32_t number = by->field_at[32 * (size_t)word + (size_t)__builtin_ctz(*differing)];
    *differing &= ~(by->fields.items[number].mask << by->fields.items[number].shift);
    return number;
}

/* The spare field becomes 0. Returns false if a cell is outside its values. */
bool layout_pack(const layout *by, const cell *memory, uint32_t *key);

/* Whether they differ at most in the spare field. */
bool layout_is_same_state(const layout *by, const uint32_t *first, const uint32_t *second);
