/* What a statement in a loop touches, as far as its text shows, and when two such may clash. */
#pragma once

#include "lang/murphi/syntax.h"

enum {
    LONGEST_PATH = 8 /* deeper selections are left off, which only widens an access */
};

/* A field, or an index as far as it is known. */
typedef struct {
    const mu_symbol *counter; /* the index is this quantifier's value */
    cell constant;
    bool is_constant;
    bool is_occupied, is_vacant; /* of a slot: an addition changes no element that is there */
} selector;

typedef struct {
    const mu_symbol *root; /* NULL for a value that is no variable */
    uint64_t born;         /* when the root came into being */
    uint32_t length;
    selector selectors[LONGEST_PATH];
    selector value; /* with no root: what is known of the value */
} path;

/* Two accesses of one kind commute, unless it is WRITES. */
typedef enum {
    READS,
    WRITES,
    SETS_CONSTANT,
    UNDEFINES,
    RAISES, /* `x := x + 1`, or `x := x | ...` */
    LOWERS,
    ADDS,
    REMOVES,
} access_kind;

typedef struct {
    access_kind kind;
    cell constant;
    path path;
    span place;
} access;

static inline bool may_meet(const path *first, const path *second, const mu_symbol *counter)
{
    if (first->root != second->root)
        return false;
    for (uint32_t i = 0; i < first->length && i < second->length; i++) {
        selector one = first->selectors[i], other = second->selectors[i];
        if ((one.counter == counter && other.counter == counter) ||
            (one.is_vacant && other.is_occupied) ||
            (one.is_constant && other.is_constant && one.constant != other.constant))
            return false;
    }
    return true;
}

/* Whether the order matters if they are in different rounds of the loop over `counter`. */
static inline bool interferes(const access *change, const access *other, const mu_symbol *counter)
{
    if (change->kind == other->kind && change->kind != WRITES &&
        change->constant == other->constant)
        return false;
    /* Whatever is removed makes room for whatever is added. */
    path changed = change->path;
    changed.length -= change->kind == ADDS && other->kind == REMOVES;
    return may_meet(&changed, &other->path, counter);
}
