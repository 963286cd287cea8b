/* The whole simulation preorder of a system, and the quotient that it allows. */
#include <string.h>

#include "engine/equivalence/simulation.h"

typedef struct {
    arena *scratch;
    const lts *system;
    size_t words;
    uint64_t *rows; /* by state, those that may simulate it */
    incoming edges_in;
    const uint32_t *sources;
    move_vec by_action; /* each edge, after its action */
    map first_with;     /* by action, the place of its first edge there */
    index_vec waiting;  /* states whose rows have shrunk */
    uint64_t *is_waiting;
} preorder;

static uint64_t *row_of(const preorder *all, uint32_t state)
{
    return all->rows + state * all->words;
}

static bool is_simulated(const preorder *all, uint32_t state, uint32_t rival)
{
    return bits_has(row_of(all, state), rival);
}

static bool is_deterministic(const lts *of)
{
    for (uint32_t state = 0; state < of->state_count; state++)
        for (uint32_t i = of->first_edge[state] + 1; i < of->first_edge[state + 1]; i++)
            if (of->edges[i].action == of->edges[i - 1].action)
                return false;
    return of->initial.count <= 1;
}

static void start_by_colour(preorder *all)
{
    const lts *system = all->system;
    uint64_t *by_colour = arena_array(all->scratch, uint64_t, system->colour_count * all->words);
    for (uint32_t state = 0; state < system->state_count; state++)
        bits_add(by_colour + lts_colour(system, state) * all->words, state);
    for (uint32_t state = 0; state < system->state_count; state++) {
        budget_spend(arena_budget(all->scratch), 1 + all->words / 16);
        memcpy(row_of(all, state), by_colour + lts_colour(system, state) * all->words,
               all->words * sizeof(uint64_t));
        vec_push(all->scratch, &all->waiting, state);
        bits_add(all->is_waiting, state);
    }
    for (uint32_t edge = 0; edge < lts_edge_count(system); edge++)
        vec_push(all->scratch, &all->by_action, pair_key(system->edges[edge].action, edge));
    moves_normalise(&all->by_action);
    for (size_t i = all->by_action.count; i-- > 0;)
        map_insert(all->scratch, &all->first_with, move_action(all->by_action.items[i]))->number =
            i;
}

/* The states that can answer a step with `action` to `target`. */
static void find_answerers(const preorder *all, uint32_t action, uint32_t target, uint64_t *found)
{
    memset(found, 0, all->words * sizeof *found);
    size_t first = map_find(&all->first_with, action)->number, i = first;
    for (; i < all->by_action.count && move_action(all->by_action.items[i]) == action; i++) {
        uint32_t edge = move_target(all->by_action.items[i]);
        if (is_simulated(all, target, all->system->edges[edge].target))
            bits_add(found, all->sources[edge]);
    }
    budget_spend(arena_budget(all->scratch), 1 + (i - first + all->words) / 16);
}

static void narrow_row(preorder *all, uint32_t state, const uint64_t *allowed)
{
    uint64_t *row = row_of(all, state), lost = 0;
    for (size_t i = 0; i < all->words; i++) {
        lost |= row[i] & ~allowed[i];
        row[i] &= allowed[i];
    }
    if (lost && !bits_has(all->is_waiting, state)) {
        bits_add(all->is_waiting, state);
        vec_push(all->scratch, &all->waiting, state);
    }
}

static void narrow_rows(preorder *all)
{
    uint64_t *answerers = bits_new(all->scratch, all->system->state_count);
    move_vec arrivals = {0};
    while (all->waiting.count) {
        uint32_t target = vec_pop(&all->waiting);
        bits_remove(all->is_waiting, target);
        arrivals.count = 0;
        for (uint32_t i = all->edges_in.first[target]; i < all->edges_in.first[target + 1]; i++) {
            uint32_t edge = all->edges_in.items[i];
            vec_push(all->scratch, &arrivals,
                     pair_key(all->system->edges[edge].action, all->sources[edge]));
        }
        moves_normalise(&arrivals);
        for (size_t i = 0; i < arrivals.count; i++) {
            uint32_t action = move_action(arrivals.items[i]);
            if (!i || action != move_action(arrivals.items[i - 1]))
                find_answerers(all, action, target, answerers);
            narrow_row(all, move_target(arrivals.items[i]), answerers);
        }
    }
}

static bool is_outdone(const preorder *all, uint32_t state, uint32_t rival)
{
    return is_simulated(all, state, rival) && !is_simulated(all, rival, state);
}

/* The lowest state that simulates this one and that it simulates. */
static uint32_t find_model(const preorder *all, uint32_t state)
{
    const uint64_t *row = row_of(all, state);
    for (size_t i = 0;; i++) {
        for (uint64_t word = row[i]; word; word &= word - 1) {
            uint32_t rival = (uint32_t)(64 * i) + (uint32_t)__builtin_ctzll(word);
            if (is_simulated(all, rival, state))
                return rival;
        }
    }
}

/* Each edge leads to a model, and one whose target is outdone by a sibling's is left out. */
static lts redirect(const preorder *all, arena *arena)
{
    const lts *system = all->system;
    uint32_t *models = arena_array(all->scratch, uint32_t, system->state_count);
    for (uint32_t state = 0; state < system->state_count; state++) {
        budget_spend(arena_budget(arena), all->words);
        models[state] = find_model(all, state);
    }
    graph_builder builder = {.graph = graph_new(arena)};
    for (uint32_t state = 0; state < system->state_count; state++) {
        lts_each_edge (edge, system, state) {
            edge_range rivals = lts_edges_with(system, state, edge->action);
            budget_spend(arena_budget(arena), (uint64_t)(rivals.end - rivals.begin));
            while (rivals.begin < rivals.end &&
                   !is_outdone(all, edge->target, rivals.begin->target))
                rivals.begin++;
            if (rivals.begin == rivals.end)
                graph_builder_add(&builder, state, edge->action, models[edge->target]);
        }
    }
    lts made = lts_finish(&builder, system->state_count, system, NULL);
    vec_each (state, &system->initial) {
        bool is_needed = true;
        vec_each (rival, &system->initial)
            is_needed &= !is_outdone(all, *state, *rival);
        if (is_needed)
            vec_push(arena, &made.initial, models[*state]);
    }
    return made;
}

lts merge_similar_states(arena *arena, const lts *of)
{
    if (is_deterministic(of))
        return *of;
    arena_budget(arena)->progress.phase = "simulating";
    struct arena *scratch = arena_open_scratch(arena_budget(arena));
    size_t words = bits_words(of->state_count);
    preorder all = {.scratch = scratch,
                    .system = of,
                    .words = words,
                    .rows = arena_array(scratch, uint64_t, of->state_count * words),
                    .edges_in = lts_incoming(scratch, of, INCOMING_EDGES),
                    .sources = lts_sources(scratch, of),
                    .is_waiting = bits_new(scratch, of->state_count)};
    start_by_colour(&all);
    narrow_rows(&all);
    lts made = redirect(&all, arena);
    arena_close(scratch);
    return made;
}
