/* A naive oracle for zones: clouds of valuations, in fixed point.
 *
 * The cloud of a zone has its corners, at which each difference of two clocks is as great as it can
 * be. So the zone is the least one around its cloud, and an operation on a zone can be checked by
 * doing it to each valuation. */
#pragma once

#include "base/random.h"
#include "dbm/dbm.h"

#include <setjmp.h>
#include <stdarg.h>

#include <cmocka.h>

enum {
    MOST_CLOCKS = 2 * ZONE_LANES + 3,
    LARGEST_VALUE = 6,
    UNIT = 1 << 12,
    NUDGE = 1 << 6,    /* how far inside a strict bound a corner is */
    FAR = 1000 * UNIT, /* the value of a clock that nothing bounds */
};

typedef struct {
    int64_t of[MOST_CLOCKS];
} valuation;

typedef VEC(valuation) cloud;

/* One round of a test. Its zones are near one centre, so that they often meet. */
typedef struct {
    arena *arena;
    random_source random;
    uint32_t size;
    int32_t centre[MOST_CLOCKS];
} rig;

/* The greatest value of each clock minus each other. */
typedef struct {
    int64_t most[MOST_CLOCKS][MOST_CLOCKS];
} differences;

uint32_t below(rig *rig, uint32_t limit);
uint32_t random_clock(rig *rig);
constraint random_constraint(rig *rig);
zone random_zone(rig *rig);

bool meets(const valuation *point, constraint tried);
bool is_inside(const valuation *point, zone of);
bool are_inside(const cloud *points, zone of);

/* A strict bound becomes one that is `margin` less. */
differences differences_of(zone of, int64_t margin);
void tighten(differences *of, uint32_t left, uint32_t right, int64_t most);

/* By Floyd and Warshall. Returns false if no valuation has such differences. */
bool settle(differences *of, uint32_t size);

/* Of the valuations in a matrix, canonical or not, that meet the constraints; maybe none. */
cloud corners(rig *rig, zone of, const constraint *all, size_t count);
void add_corners(rig *rig, cloud *to, zone of);

/* Fails unless the zone is canonical, padded, and the least one that has all the points. */
void expect_around(zone of, const cloud *points);

typedef struct {
    void (*round)(rig *rig);
} game;

void play(void **state);

#define GAME(round)                                                                                \
    {                                                                                              \
#round, play, NULL, NULL, &(game)                                                          \
        {                                                                                          \
            round                                                                                  \
        }                                                                                          \
    }
