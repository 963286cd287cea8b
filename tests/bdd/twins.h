/* Random functions, each held both by the kernel and by BuDDy. */
#pragma once

#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>
#include <string.h>

#include <cmocka.h>

#include "base/random.h"
#include "bdd/bdd.h"
#include "buddy.h"

enum {
    MOST_VARIABLES = 60,
    POOL_SIZE = 24,
};

typedef struct {
    bdd ours;
    reference theirs;
} twin;

/* Bit v stands for variable v. */
typedef uint64_t variable_set;

#define CURRENT_VARIABLES UINT64_C(0x5555555555555555)

typedef struct {
    arena *arena; /* closed after each round */
    bdd_manager *bdds;
    random_source random;
    bdd_vec *pool; /* earlier results, to be operands again */
    reference pool_references[POOL_SIZE];
} rig;

/* Rounds to play on each of several managers, whose pairs grow in number up to `pairs`. Between
 * rounds the manager collects and reorders at random, and the pool is checked. */
typedef struct {
    void (*round)(rig *rig);
    uint32_t pairs;
    unsigned rounds;
} game;

/* A cmocka test of a game, and the fixtures of a group of them. */
#define GAME(round, ...)                                                                           \
    {                                                                                              \
        .name = #round, .test_func = play, .initial_state = &(game)                                \
        {                                                                                          \
            round, __VA_ARGS__                                                                     \
        }                                                                                          \
    }

void play(void **state);
int open_reference(void **state);
int close_reference(void **state);

/* Sometimes collects or reorders. */
void disturb(rig *rig);

uint32_t below(rig *rig, uint32_t bound);
uint32_t variable_count(const rig *rig);
void random_values(rig *rig, bool values[MOST_VARIABLES]);
index_vec list_variables(rig *rig, variable_set variables);

twin twin_variable(rig *rig, uint32_t variable);
twin twin_not(twin f);
twin twin_apply(rig *rig, twin f, buddy_operator op, twin g);

/* Builds BuDDy's diagram in the kernel, node by node. */
twin twin_of(rig *rig, reference f);

/* A function from the pool or a new one, which reads only `allowed` variables. */
twin twin_random_over(rig *rig, variable_set allowed);
twin twin_random(rig *rig);

/* Asserts that the two are one function, and puts it into the pool. */
void expect(rig *rig, bdd ours, reference theirs);
