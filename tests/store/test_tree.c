/* Random states from several threads, against a plain table of all that were added. */
#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>

#include <cmocka.h>

#include "base/names.h"
#include "base/random.h"
#include "store/tree.h"

enum {
    SEEDS = 60,
    ROUNDS = 25,
    MOST_THREADS = 3,
    LONGEST_STATE = 900, /* bits */
};

typedef struct {
    state_tree *tree;
    unsigned thread;
    budget budget;
    uint32_t *rows;
    const uint32_t *likes[ROSTER_BATCH];
    size_t count, fresh_count;
    uint32_t numbers[ROSTER_BATCH], fresh[ROSTER_BATCH];
} adder;

typedef struct {
    arena *arena;
    random_source random;
    uint32_t bits;
    state_tree tree;
    name_table known;
    index_vec number_of; /* by the id in `known` */
    uint32_t *like;      /* a fetched row */
} trial;

static void add_batch(void *argument)
{
    adder *own = argument;
    own->fresh_count = tree_add(own->tree, own->thread, own->rows, own->likes, own->count,
                                own->numbers, own->fresh);
}

/* Near a known state, so that parts are shared and states come again. */
static void draw_batch(trial *all, adder *own)
{
    own->count = 1 + random_below(&all->random, ROSTER_BATCH);
    for (size_t i = 0; i < own->count; i++) {
        uint32_t *row = own->rows + i * all->tree.stride;
        memcpy(row, all->like, all->tree.words * sizeof *row);
        for (uint64_t flips = random_below(&all->random, 4); flips; flips--) {
            uint64_t bit = random_below(&all->random, all->bits);
            row[bit / 32] ^= 1U << bit % 32;
        }
        own->likes[i] = all->number_of.count && random_below(&all->random, 4) ? all->like : NULL;
    }
}

static void make_room(trial *all, const adder *own)
{
    while (!tree_reserve(&all->tree, own->thread, own->count)) {
        for (uint32_t node = 0; node < all->tree.node_count; node++) {
            if (roster_grow(&all->tree.nodes[node].parts)) {
                roster_refill(&all->tree.nodes[node].parts, 1, 2);
                roster_refill(&all->tree.nodes[node].parts, 0, 2);
            }
        }
    }
}

static void compare_batch(trial *all, const adder *own)
{
    for (size_t i = 0; i < own->count; i++) {
        const uint32_t *row = own->rows + i * all->tree.stride;
        uint32_t id = name_intern(&all->known, row, all->tree.words * sizeof *row)->id;
        if (id == all->number_of.count)
            vec_push(all->arena, &all->number_of, own->numbers[i]);
        assert_int_equal(own->numbers[i], all->number_of.items[id]);
    }
}

static void play_round(trial *all, adder *adders, unsigned threads)
{
    budget_share shares[MOST_THREADS];
    for (unsigned i = 0; i < threads; i++) {
        draw_batch(all, &adders[i]);
        make_room(all, &adders[i]);
        shares[i] = (budget_share){i ? &adders[i].budget : arena_budget(all->arena), &adders[i]};
    }
    budget_run_together(shares, threads, add_batch, NULL);
    size_t expected = all->number_of.count;
    for (unsigned i = 0; i < threads; i++) {
        compare_batch(all, &adders[i]);
        expected += adders[i].fresh_count;
    }
    assert_int_equal(all->number_of.count, expected);
    assert_int_equal(roster_count(tree_root(&all->tree)), expected);
    size_t chosen = random_below(&all->random, expected);
    tree_fetch(&all->tree, &all->number_of.items[chosen], 1, all->like);
}

static void play_seeds(void *argument)
{
    budget *own = argument;
    for (uint64_t seed = 0; seed < SEEDS; seed++) {
        trial all = {.arena = arena_open_scratch(own), .random = {seed}};
        all.known.arena = all.arena;
        all.bits = 1 + (uint32_t)random_below(&all.random, seed % 2 ? LONGEST_STATE : 130);
        unsigned threads = 1 + seed % MOST_THREADS;
        all.tree = tree_new(all.arena, all.bits, threads, false);
        all.like = arena_array(all.arena, uint32_t, all.tree.stride);
        adder *adders = arena_array(all.arena, adder, threads);
        for (unsigned i = 0; i < threads; i++)
            adders[i] = (adder){
                .tree = &all.tree,
                .thread = i,
                .budget.limits = own->limits,
                .rows = arena_array(all.arena, uint32_t, (size_t)ROSTER_BATCH * all.tree.stride)};
        for (int round = 0; round < ROUNDS; round++)
            play_round(&all, adders, threads);
        for (size_t id = 0; id < all.number_of.count; id++) {
            tree_fetch(&all.tree, &all.number_of.items[id], 1, all.like);
            assert_memory_equal(all.like, all.known.by_id.items[id]->text,
                                all.tree.words * sizeof(uint32_t));
        }
        arena_close(all.arena);
    }
}

static void each_state_has_one_number(void **state)
{
    (void)state;
    limits none = {0};
    budget own = {.limits = &none};
    assert_int_equal(budget_run(&own, UNLIMITED_EFFORT, play_seeds, &own), STOP_NONE);
}

int main(void)
{
    const struct CMUnitTest tests[] = {cmocka_unit_test(each_state_has_one_number)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
