/* The stored cells of a protocol, arranged for renaming. Members are numbered through all sets.
 *
 * A cell's weight is a random number that it shares with the cells that a renaming can move it to,
 * so sums of weighted values describe a member without naming it. */
#pragma once

#include "protocol/protocol.h"

typedef struct {
    uint32_t first, count;
} slice;

/* An array index on the way to a cell. */
typedef struct {
    uint32_t member, stride;
    uint64_t role; /* tells it from the cell's other indices */
} plan_index;

/* The values of a cell that stand for the members of one set. */
typedef struct {
    uint32_t address;
    cell first;
    slice members;
} plan_value;

typedef struct {
    slice indices, values;
    uint32_t origin;         /* the first address that a renaming can move it to */
    uint32_t shape;          /* the first that a renaming or a sorting can */
    const symmetric_bag *in; /* the outermost, or NULL */
} cell_survey;

enum {
    MOST_GROUPS_OF_A_CELL = 2 /* the slot of a bag, and one of its own */
};

/* The part of a cell in the colours. A trait says something of one member and can name no other. */
typedef struct {
    uint64_t weight; /* 0 unless it is a trait */
    uint32_t member;
    uint32_t groups[MOST_GROUPS_OF_A_CELL]; /* each plus one, and then 0 */
} plan_part;

typedef struct {
    uint32_t address;
    slice values;
    uint64_t weight;
} plan_cell;

/* What can tie members to each other: one cell, or a slot of a bag. */
typedef struct {
    slice cells, indices;
    uint32_t occupancy; /* the address of a cell that is 0 in a vacant slot, or NO_CELL_ADDRESS */
} plan_group;

typedef struct {
    VEC(slice) sets;
    uint32_t member_count;
    VEC(plan_index) indices;
    VEC(plan_value) values;
    cell_survey *surveys; /* by address */
    plan_part *parts;     /* likewise */
    VEC(plan_cell) cells;
    VEC(plan_group) groups;
} symmetry_plan;

/* `is_stored` is by address, and closed under renaming. */
symmetry_plan symmetry_plan_of(arena *arena, const protocol *of, const bool *is_stored);

/* Whether the cells at two addresses move together. */
bool symmetry_same_indices(const symmetry_plan *plan, uint32_t address, uint32_t other_address);
