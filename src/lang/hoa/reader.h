/* The tokens and the labels of a HOA file. */
#pragma once

#include <string.h>

#include "lang/hoa/hoa.h"

typedef enum {
    HOA_END,
    HOA_HEADER, /* with its colon */
    HOA_NAME,
    HOA_ALIAS,
    HOA_NUMBER,
    HOA_STRING, /* without its quotes and escapes */
    HOA_SYMBOL,
} hoa_kind;

typedef struct {
    arena *scratch;
    diagnostics *messages;
    hoa_kind kind; /* of the next token, as are the two that follow */
    const char *text;
    span place;
    size_t atom_count;
    name_table aliases;
    VEC(struct hoa_label *) meanings; /* by alias */
    uint32_t nesting;
} hoa_reader;

/* Returns the text of the token that it passes. */
const char *hoa_advance(hoa_reader *in);

static inline bool hoa_at(const hoa_reader *in, const char *text)
{
    return in->kind != HOA_STRING && strcmp(in->text, text) == 0;
}

static inline bool hoa_accept(hoa_reader *in, const char *text)
{
    return hoa_at(in, text) && hoa_advance(in);
}

_Noreturn void hoa_refuse(const hoa_reader *in, const char *wanted);
void hoa_expect(hoa_reader *in, const char *text);

/* A number below `bound`, of a thing such as "state". */
uint32_t hoa_number(hoa_reader *in, const char *thing, uint64_t bound);

typedef struct hoa_label hoa_label;
typedef VEC(automaton_edge) hoa_cubes;

hoa_label *hoa_read_label(hoa_reader *in);

/* Edges with no target or marks, of which one can be taken just where the label is true. */
hoa_cubes hoa_cubes_of(hoa_reader *in, hoa_label *label);
