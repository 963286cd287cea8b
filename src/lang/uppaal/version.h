/* A function is translated once for each kind of arguments that it gets: what a reference
 * stands for and, while the function stays small, the bounds of each value. So most addresses and
 * clock numbers are constants, or nearly. */
#pragma once

#include "lang/uppaal/translate.h"

/* A number that a parameter needs: its value, or an address. */
typedef struct {
    interval range;
    uint32_t is_passed; /* otherwise it is the constant `range.low` */
} slot;

/* All that a version assumes of one parameter. It has no padding, as it is part of a key. */
typedef struct {
    const data_type *type; /* of the variable that is referred to or copied; otherwise NULL */
    uint32_t storage;
    uint32_t is_value;
    slot slots[SPACE_COUNT];
} assumption;

typedef struct {
    const symbol *function;
    uint64_t is_trial;
    assumption parameters[];
} version_key;

typedef struct {
    symbol *function;
    const data_type **types; /* as declared */
    version_key *key;
    size_t key_size;
    code_vec passed;
} call_plan;

/* The version for the plan's key, which is translated if it is new. */
version *version_for(translator *t, const call_plan *plan);

/* A new local of type `of`, whose `before` fills it. */
operand copy_of(translator *t, const declaration *declared, const data_type *of,
                const operand *original);
