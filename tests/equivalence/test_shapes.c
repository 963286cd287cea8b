/* Shapes on which simpler methods take quadratic time. Work is counted in effort, not in seconds.
 */
#include "engine/equivalence/equivalence.h"
#include "trial.h"

enum {
    TAU = SILENT_ACTION,
    A,
    B,
    LENGTH = 20000,
    EFFORT_FOR_A_LINK = 600, /* a quadratic method spends about LENGTH */
};

typedef struct {
    /* Adds the edges of link `i`, whose states are `i` and `LENGTH + i`. */
    void (*add)(graph_builder *to, uint32_t i);
    uint32_t strong_count, branching_count;
} shape;

static void add_chain(graph_builder *to, uint32_t i)
{
    graph_builder_add(to, i, A, i + 1);
}

static void add_silent_chain(graph_builder *to, uint32_t i)
{
    graph_builder_add(to, i, TAU, i + 1);
}

static void add_silent_cycle(graph_builder *to, uint32_t i)
{
    graph_builder_add(to, i, i + 2 == LENGTH ? A : TAU, i + 1);
    graph_builder_add(to, i, TAU, i + 2 == LENGTH ? 0 : i + 1);
}

static void add_alternation(graph_builder *to, uint32_t i)
{
    graph_builder_add(to, i, TAU, LENGTH + i);
    graph_builder_add(to, LENGTH + i, A, i + 1);
}

/* One state has an edge to each state of a chain, and a twin that it is never told from. */
static void add_hub(graph_builder *to, uint32_t i)
{
    if (!i) {
        graph_builder_add(to, 0, B, 1);
        graph_builder_add(to, 0, B, 2);
    }
    graph_builder_add(to, LENGTH + i, A, LENGTH + i + 1);
    graph_builder_add(to, 1, B, LENGTH + i);
    graph_builder_add(to, 2, B, LENGTH + i);
}

/* Each state of a silent chain has an edge to its own state of a visible one. */
static void add_ladder(graph_builder *to, uint32_t i)
{
    graph_builder_add(to, i, TAU, i + 1);
    graph_builder_add(to, i, B, LENGTH + i);
    graph_builder_add(to, LENGTH + i, A, LENGTH + i + 1);
}

static void add_crossed_ladder(graph_builder *to, uint32_t i)
{
    graph_builder_add(to, i, TAU, i + 1);
    graph_builder_add(to, i, B, 2 * LENGTH - 2 - i);
    graph_builder_add(to, LENGTH + i, A, LENGTH + i + 1);
}

/* A silent chain stands on a hub, whose moves change with each split of a visible chain. */
static void add_tower(graph_builder *to, uint32_t i)
{
    graph_builder_add(to, i, TAU, i + 1);
    graph_builder_add(to, LENGTH - 1, B, LENGTH + i);
    graph_builder_add(to, LENGTH + i, A, LENGTH + i + 1);
}

static void add_distinct_exits(graph_builder *to, uint32_t i)
{
    graph_builder_add(to, i, TAU, i + 1);
    graph_builder_add(to, i, A + i, LENGTH);
}

static const shape SHAPES[] = {
    {add_chain, LENGTH, LENGTH},
    {add_silent_chain, LENGTH, 1},
    {add_silent_cycle, LENGTH, 2},
    {add_alternation, 2 * LENGTH - 1, LENGTH},
    {add_hub, LENGTH + 2, LENGTH + 2},
    {add_ladder, 2 * LENGTH - 1, 2 * LENGTH - 1},
    {add_crossed_ladder, 2 * LENGTH - 1, 2 * LENGTH - 1},
    {add_tower, 2 * LENGTH, LENGTH + 1},
    {add_distinct_exits, LENGTH, LENGTH},
};

enum {
    SHAPE_COUNT = sizeof SHAPES / sizeof *SHAPES
};

static void reduce_shape(void *argument)
{
    trial *own = argument;
    const shape *made = &SHAPES[own->random.state % SHAPE_COUNT];
    graph_builder builder = {.graph = graph_new(own->arena)};
    for (uint32_t i = 0; i + 1 < LENGTH; i++)
        made->add(&builder, i);
    vec_push(own->arena, &builder.graph->initial, 0);
    const graph *whole = graph_builder_finish(&builder, 2 * LENGTH);
    for (int way = 0; way < 4; way++) {
        equivalence_request request = {.relation =
                                           way % 2 ? RELATION_BRANCHING : RELATION_BISIMULATION,
                                       .threads = 1,
                                       .only_by_halves = way / 2};
        uint64_t before = own->budget.effort;
        const graph *reduced = equivalence_reduce(own->arena, whole, request);
        require(own,
                reduced->state_count == (way % 2 ? made->branching_count : made->strong_count));
        require(own, own->budget.effort - before < (uint64_t)EFFORT_FOR_A_LINK * LENGTH);
    }
}

static void every_shape_takes_near_linear_work(void **state)
{
    (void)state;
    run_seeds(SHAPE_COUNT, reduce_shape);
}

int main(void)
{
    const struct CMUnitTest tests[] = {cmocka_unit_test(every_shape_takes_near_linear_work)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
