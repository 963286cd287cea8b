/* UPPAAL's types, and how their values are laid out. */
#pragma once

#include "base/names.h"
#include "expr/code.h"

/* Each is numbered on its own. A record or array is one stretch in each that it has a part in. */
typedef enum {
    SPACE_CELLS,
    SPACE_CLOCKS,
    SPACE_CHANNELS,
    SPACE_REALS, /* which exist only while the model is read */
    SPACE_COUNT,
} space;

typedef enum {
    DATA_VOID,
    DATA_INTEGER, /* also `bool` and scalars */
    DATA_REAL,    /* `double`, `hybrid clock` and `string`, whose values a zone does not hold */
    DATA_CLOCK,
    DATA_CHANNEL,
    DATA_ARRAY,
    DATA_RECORD,

    /* Only expressions have these. */
    DATA_DIFFERENCE, /* clock - clock + integer */
    DATA_RATE,       /* clock' */
    DATA_FORMULA,
} data_kind;

typedef struct data_type data_type;

typedef struct {
    const name *name;
    const data_type *type;
    uint32_t offset[SPACE_COUNT];
} field;

/* A scalar set, as the model declares it. */
typedef struct {
    uint32_t size;
    bool is_broken; /* something tells its members apart */
} scalar_type;

struct data_type {
    data_kind kind;
    bool is_const, is_meta;
    bool is_boolean, is_bounded; /* the latter if a range is written */
    bool is_urgent, is_broadcast;
    interval range;   /* of an integer, or of an array's index */
    scalar_type *set; /* likewise; NULL unless that is a scalar */
    const data_type *element;
    VEC(field) fields;
    map field_numbers; /* by their names' */
    uint32_t size[SPACE_COUNT];
    uint32_t depth;
};

extern const data_type VOID_DATA, INTEGER_DATA, BOOLEAN_DATA, REAL_DATA, DIFFERENCE_DATA, RATE_DATA,
    FORMULA_DATA;

static inline int64_t range_size(interval range)
{
    return (int64_t)range.high - range.low + 1;
}

static inline bool is_aggregate(const data_type *checked)
{
    return checked->kind == DATA_ARRAY || checked->kind == DATA_RECORD;
}

/* Such as "an array". */
const char *data_description(const data_type *described);

/* NULL if there is none. */
const field *data_field(const data_type *record, const name *wanted);

/* Whether they differ at most in the ranges of their integers, and in prefixes. */
bool data_same_shape(const data_type *first, const data_type *second);

/* Of two with the same shape, whether their arrays start at the same indices. */
bool data_same_indices(const data_type *first, const data_type *second);

/* Whether they differ at most in prefixes. */
bool data_is_same(const data_type *first, const data_type *second);

/* Whether every value of `inner` is one of `outer`, which has the same shape. */
bool data_covers(const data_type *outer, const data_type *inner);

/* A value passes from one type to another of the same shape: marks each scalar set that it thereby
 * enters or leaves. */
void data_mix(const data_type *first, const data_type *second);
void scalars_mix(scalar_type *first, scalar_type *second);
