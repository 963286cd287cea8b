/* A *form* is a number for a piece of code or of the network, and pieces with the same form mean
 * the same. Under an exchange, code gets the form of code that does to exchanged states what it
 * does to plain ones, with each constant turned according to its role. */
#pragma once

#include "network/likeness_parts.h"

/* What a value is used as. The first three are the kinds of things. */
typedef enum {
    ROLE_NAME = THING_KINDS,
    ROLE_DATA,  /* which an exchange leaves alone */
    ROLE_INDEX, /* links on a name, that are known to pick things as the exchange moves them */
    ROLE_NONE,
} role;

/* A form is a list of numbers, and begins with an operation or one of these. */
enum {
    TAG_NOTHING = CODE_EMIT + 1,
    TAG_OFFSET,
    TAG_ALL,
    TAG_ANY,
    TAG_SUM,
    TAG_PREDICATE,
    TAG_QUERY,
    TAG_PROCESS,
    TAG_LOCATION,
    TAG_EDGE,
};

typedef struct {
    uint32_t turn, form;
    uint8_t role, result_role;
} memo;

struct likeness_prover {
    arena *arena;
    const exchange *tried;
    map forms; /* by the form of a list and one more number */
    map known; /* the forms of the network's own parts */
    bool is_learning;

    /* For the present exchange, whose number is `turn`. */
    uint32_t turn;
    memo *memos;      /* by node */
    bool fits;        /* false once some code has no form under it; forms then mean nothing */
    role result_role; /* of the routine that is being read */
    index_vec terms;  /* a stack, for `form_with_terms` */
};

/* Forgets what held for the last exchange. */
void prover_begin_turn(likeness_prover *by);

/* The form of a list with one more number at its end. */
uint32_t form_with(likeness_prover *by, uint32_t list, uint32_t number);

/* Takes the terms from `first` on off the stack, for an operation that ignores their order. */
uint32_t form_with_terms(likeness_prover *by, uint32_t list, size_t first);

uint32_t form_of_list(likeness_prover *by, const uint32_t *numbers, size_t count);

#define FORM(by, ...)                                                                              \
    form_of_list(by, (uint32_t[]){__VA_ARGS__},                                                    \
                 sizeof((uint32_t[]){__VA_ARGS__}) / sizeof(uint32_t))

/* `node` may be NULL. */
uint32_t form_of(likeness_prover *by, const code *node, role used);

/* Of code that yields the number of the first of `length` things. */
uint32_t form_of_lookup(likeness_prover *by, const code *number, thing_kind kind, uint32_t length);
