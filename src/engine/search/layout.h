/* Where each stored cell lies in a key. No field crosses a word, so one that changes costs a single
 * update. */
#pragma once

#include "expr/code_interval.h"

#define NO_FIELD UINT32_MAX

enum {
    WORD_BITS = 32
};

typedef struct {
    uint32_t address;
    cell low;
    uint32_t mask; /* of its value less `low`, before the shift */
    uint32_t word : 27, shift : 5;
} field;

typedef struct {
    VEC(field) fields;
    uint32_t *field_of;   /* by address; NO_FIELD where nothing is stored or nothing can change */
    uint32_t *tops;       /* by word: the highest bit of each field */
    uint32_t *field_at;   /* by such a bit of the key */
    uint32_t words, bits; /* no higher bit is ever set */
    field spare;          /* no cell's, but the search's own */
} layout;

layout layout_new(arena *arena, const program *of, const interval *values, const bool *is_stored,
                  uint32_t spare_values);

static inline uint32_t field_get(const field *of, const uint32_t *key)
{
    return key[of->word] >> of->shift & of->mask;
}

static inline cell field_value(const field *of, const uint32_t *key)
{
    return (cell)(field_get(of, key) + (uint32_t)of->low);
}

static inline void field_set(const field *of, uint32_t *key, uint32_t code)
{
    key[of->word] = (key[of->word] & ~(of->mask << of->shift)) | code << of->shift;
}

/* Of the bits in which a word of two keys differs, keeps one for each cell's field. */
static inline uint32_t layout_changes(const layout *by, uint32_t word, uint32_t differing)
{
    uint32_t tops = by->tops[word];
    return (((differing & ~tops) + ~tops) | differing) & tops;
}

/* The number of the lowest field among such changes. */
static inline uint32_t layout_first_change(const layout *by, uint32_t word, uint32_t changes)
{
    return by->field_at[WORD_BITS * (size_t)word + (size_t)__builtin_ctz(changes)];
}

/* The spare field becomes 0. Returns false if a cell is outside its values. */
bool layout_pack(const layout *by, const cell *memory, uint32_t *key);

/* Whether they differ at most in the spare field. */
bool layout_is_same_state(const layout *by, const uint32_t *first, const uint32_t *second);
