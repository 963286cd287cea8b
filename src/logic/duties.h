/* What a path must do from some position on, and the ways to go about it at that position. */
#pragma once

#include "logic/term.h"

/* A set of terms, closed under what their expansions include anyway, as that of `G p` includes that
 * of `p`. Equal sets are the same pointer. */
typedef struct {
    uint32_t id, count;
    uint64_t signature;      /* a bit for each member */
    const uint32_t *members; /* the terms' numbers, ascending */
} duties;

typedef struct {
    uint64_t must, must_not;
    uint64_t put_off; /* a bit for each until whose goal is left for later */
    const duties *next;
} way;

typedef VEC(way) way_vec;

/* Set the arena of `keys` and leave the rest zero. */
typedef struct {
    name_table keys;
    VEC(const duties *) all;
    map closures, unions;
    index_vec buffer;
} duty_pool;

const duties *duties_of(duty_pool *pool, const term *demanded);
const duties *duties_union(duty_pool *pool, const duties *first, const duties *second);
bool duties_have(const duties *all, const term *member);

/* The ways to do one of the first and one of the second, or either. None is left that another is
 * at least as good as, unless they are very many. */
way_vec ways_both(duty_pool *pool, arena *arena, way_vec first, way_vec second);
way_vec ways_either(arena *arena, way_vec first, way_vec second);
