/* Scalar-set symmetry: of the states that differ only in the names of members, few are kept
 * (Hendriks, Behrmann, Larsen, Niebert and Vaandrager). Any choice of names is sound. */
#pragma once

#include "engine/timed/limits.h"
#include "store/packing.h"

typedef struct {
    uint32_t size, first;                /* its members' places in a renaming */
    VEC(const uint32_t *) cells, clocks; /* rows; cells by their places in a state */
    index_vec holders;                   /* places */
    bool *is_holder;                     /* by place */
    cell *names;                         /* by member */
    interval span;                       /* of those */
    uint32_t *members;                   /* by name, from the least, and counted from 1; or 0 */
} member_set;

/* A renaming has a byte for each member of each set: the number of the old member in that place. */
typedef struct {
    const blueprint *plan;
    const packing *packing;
    VEC(member_set) sets;
    uint32_t members;
    bool *is_holder;  /* by place, for any set */
    uint32_t *row_of; /* by place: a number for the row that it is in, or a number of its own */
} symmetry;

/* NULL if there is none to use. */
const symmetry *symmetry_new(arena *arena, const blueprint *plan, const packing *packing,
                             const scalar_set_vec *sets);

/* Finds the renaming that puts the members in order. Returns whether it changes any. */
bool symmetry_sort(const symmetry *by, const cell *state, const frame *in, zone of,
                   uint8_t *renaming);

/* Renames a state, and an array by clock. */
void symmetry_rename(const symmetry *by, const uint8_t *renaming, cell *state, uint32_t *by_clock);

/* Turns actions, each taken in a state that was renamed on arrival, into those of one run.
 * `renamings` has one for the initial state, and one after each action but perhaps the last. */
void symmetry_restore(const symmetry *by, budget *budget, const uint8_t *const *renamings,
                      action_id *actions, size_t count);
