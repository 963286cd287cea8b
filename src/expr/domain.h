/* The types of expressions, and the values that a variable may take. */
#pragma once

#include "base/names.h"

/* Integers lie in [-INTEGER_LIMIT, INTEGER_LIMIT]. The symbol with name number n is the scalar
 * FIRST_SYMBOL + n, so an enumeration may mix the two. Booleans are 0 and 1. */
#define INTEGER_LIMIT (INT64_C(1) << 61)
#define FIRST_SYMBOL (INT64_C(1) << 62)

typedef enum {
    TYPE_BOOLEAN,
    TYPE_SCALAR, /* integers, symbols, or both */
    TYPE_WORD,
} type_kind;

typedef struct {
    type_kind kind;
    bool is_set;       /* any one of several values of this type */
    bool has_symbols;  /* scalars */
    bool is_signed;    /* words */
    uint32_t width;    /* words */
    int64_t low, high; /* scalars: bounds on the integers; low > high if there are none */
} type;

static inline bool type_has_integers(type of)
{
    return of.kind == TYPE_SCALAR && of.low <= of.high;
}

/* A value is stored in 64-bit slots: a boolean or scalar in one, a word in as many as it needs,
 * the least significant first and with unused bits zero. */
static inline uint32_t type_slots(type of)
{
    return of.kind == TYPE_WORD ? (of.width + 63) / 64 : 1;
}

type type_boolean(void);
type type_integers(int64_t low, int64_t high);
type type_word(uint32_t width, bool is_signed);

/* A boolean's or scalar's values are numbered from 0 in ascending order; that number, or a word
 * itself, is the value's code. Equal domains of one pool are the same pointer. */
typedef struct {
    uint32_t id;
    type type;
    uint64_t size;         /* the number of values; 0 for words */
    const int64_t *values; /* ascending; NULL where the values are all of [low, high] */
    uint32_t bits;         /* enough for every code */
} domain;

int64_t domain_value(const domain *of, uint64_t code);

/* Whether `value` is in a domain that is not of words; if so, sets `*code`. */
bool domain_code(const domain *of, int64_t value, uint64_t *code);
