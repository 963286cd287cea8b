#include "engine/equivalence/bisimulation.h"

#include <string.h>

#include "engine/equivalence/silent.h"
#include "engine/equivalence/spread.h"

typedef struct {
    arena *scratch;
    const partition *blocks;
    uint32_t *models;         /* by block, its lowest state, which is a bottom state */
    uint32_t *class_of_block; /* NO_INDEX until it is reached */
    index_vec origins;        /* by class, the model of its block */
    uint32_t *class_of;       /* by state */
    lts made;
} assembly;

static uint32_t reach(assembly *all, uint32_t state)
{
    uint32_t block = all->blocks->block_of[state];
    if (all->class_of_block[block] == NO_INDEX) {
        all->class_of_block[block] = (uint32_t)all->origins.count;
        all->origins.items[all->origins.count++] = all->models[block];
    }
    return all->class_of_block[block];
}

static void assemble(assembly *all, arena *arena)
{
    const lts *system = all->blocks->system;
    index_vec initial = {0};
    vec_each (state, &system->initial)
        vec_push(arena, &initial, reach(all, *state));
    states_normalise(&initial);

    graph_builder builder = {.graph = graph_new(arena)};
    move_vec moves = {0};
    for (uint32_t from = 0; from < all->origins.count; from++) {
        uint32_t model = all->origins.items[from];
        budget_spend(arena_budget(arena), 1 + lts_degree(system, model));
        moves.count = 0;
        lts_each_edge (edge, system, model)
            vec_push(all->scratch, &moves, pair_key(edge->action, reach(all, edge->target)));
        moves_normalise(&moves);
        vec_each (move, &moves)
            graph_builder_add(&builder, from, move_action(*move), move_target(*move));
    }
    all->made = lts_finish(&builder, (uint32_t)all->origins.count, system, all->origins.items);
    all->made.initial = initial;
}

/* The place of a move among the edges of a class, or NO_INDEX. */
static inline uint32_t find_move(const lts *in, uint32_t class, uint64_t move)
{
    const graph_edge *edges = in->edges + in->first_edge[class];
    uint32_t low = 0, count = lts_degree(in, class);
    if (!count)
        return NO_INDEX;
    while (count > 1) {
        uint32_t half = count / 2;
        low += pair_key(edges[low + half].action, edges[low + half].target) <= move ? half : 0;
        count -= half;
    }
    return pair_key(edges[low].action, edges[low].target) == move ? low : NO_INDEX;
}

/* A state has no move that its class lacks, and a bottom state has them all. `seen_by` has, for
 * each move of the class, the latest state that had it. */
static bool fits_class(const assembly *all, uint32_t state, uint32_t *seen_by)
{
    const lts *system = all->blocks->system;
    uint32_t class = all->class_of[state], matched = 0;
    bool is_bottom = true;
    lts_each_edge (edge, system, state) {
        uint32_t target = all->class_of[edge->target];
        if (all->blocks->is_branching && edge->action == SILENT_ACTION && target == class) {
            if (edge->target >= state)
                return false;
            is_bottom = false;
            continue;
        }
        uint32_t place = find_move(&all->made, class, pair_key(edge->action, target));
        if (place == NO_INDEX)
            return false;
        matched += seen_by[place] != state + 1;
        seen_by[place] = state + 1;
    }
    return lts_colour(system, state) == lts_colour(&all->made, class) &&
           (!is_bottom || matched == lts_degree(&all->made, class));
}

static void check_states(void *context, arena *scratch, size_t begin, size_t end)
{
    const assembly *all = context;
    index_vec seen_by = {0};
    for (uint32_t state = (uint32_t)begin; state < end; state++) {
        uint32_t class = all->class_of[state];
        if (class == NO_INDEX || all->origins.items[class] == state)
            continue;
        vec_reserve(scratch, &seen_by, (size_t)lts_degree(&all->made, class) + 1);
        budget_require(arena_budget(scratch), fits_class(all, state, seen_by.items),
                       "a state is not bisimilar to its class");
    }
}

static quotient quotient_by(arena *arena, const partition *blocks, unsigned threads)
{
    uint32_t state_count = blocks->system->state_count;
    struct arena *scratch = arena_open_scratch(arena_budget(arena));
    assembly all = {.scratch = scratch,
                    .blocks = blocks,
                    .models = arena_array(scratch, uint32_t, blocks->block_count),
                    .class_of_block = arena_array(scratch, uint32_t, blocks->block_count),
                    .class_of = arena_array(arena, uint32_t, state_count)};
    vec_reserve(scratch, &all.origins, blocks->block_count);
    memset(all.class_of_block, 0xFF, blocks->block_count * sizeof *all.class_of_block);
    for (uint32_t state = state_count; state-- > 0;)
        all.models[blocks->block_of[state]] = state;
    assemble(&all, arena);
    for (uint32_t state = 0; state < state_count; state++)
        all.class_of[state] = all.class_of_block[blocks->block_of[state]];
    spread(scratch, threads, state_count, check_states, &all);

    quotient made = {.system = all.made, .class_of = all.class_of};
    if (blocks->births) {
        made.history = blocks;
        made.block_of = arena_array(arena, uint32_t, all.origins.count);
        for (size_t class = 0; class < all.origins.count; class ++)
            made.block_of[class] = blocks->block_of[all.origins.items[class]];
    }
    arena_close(scratch);
    return made;
}

quotient bisimulation_quotient(arena *arena, const lts *of, bisimulation_request request)
{
    budget *budget = arena_budget(arena);
    budget->progress.phase = "refining";
    struct arena *scratch = arena_open_scratch(budget);
    bool is_branching = request.kind != BISIMULATION_STRONG && lts_has_silent_edge(of);
    uint32_t *new_states = is_branching ? arena_array(arena, uint32_t, of->state_count) : NULL;
    lts system = is_branching ? collapse_silent_cycles(
                                    scratch, of, request.kind == BISIMULATION_DIVERGENT, new_states)
                              : *of;
    partition *blocks = partition_new(request.remembers ? arena : scratch, &system, is_branching,
                                      request.remembers);
    if (request.only_by_halves || !refine_by_signatures(budget, blocks, request.threads))
        refine_by_halves(budget, blocks);
    quotient made = quotient_by(arena, blocks, request.threads);
    if (is_branching) {
        for (uint32_t state = 0; state < of->state_count; state++)
            new_states[state] = made.class_of[new_states[state]];
        made.class_of = new_states;
    }
    blocks->system = NULL;
    arena_close(scratch);
    return made;
}
