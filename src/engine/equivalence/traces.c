/* The subset construction. For inclusion it goes breadth first beside the states of one side, and
 * keeps only an antichain: a state with a set of rivals needs no visit with a larger set. */
#include "engine/equivalence/traces.h"

#include "engine/equivalence/sets.h"

/* A trace leads to `state` on one side, and to just the `rivals` on the other. */
typedef struct {
    const name *rivals;
    const graph_edge *edge; /* that led here; NULL at the start */
    uint32_t state, parent;
    uint32_t next_alike; /* an earlier visit to the state with the same lowest rival, from 1 */
} visit;

struct trace_search {
    arena *arena;
    const lts *system;
    bool is_weak;
    name_table sets;
    index_vec gathered;
    uint64_t *is_listed, *is_visited;
    VEC(visit) visits; /* after a no, the last has no rivals */
    map latest_alike;  /* by state and lowest rival */
};

trace_search *trace_search_new(arena *arena, const lts *system, bool is_weak)
{
    trace_search made = {.arena = arena,
                         .system = system,
                         .is_weak = is_weak,
                         .sets.arena = arena,
                         .is_listed = bits_new(arena, system->state_count),
                         .is_visited = bits_new(arena, system->state_count)};
    vec_reserve(arena, &made.gathered, 1);
    return arena_copy(arena, &made, sizeof made);
}

static index_vec members_of(const name *set)
{
    size_t count = set->length / sizeof(uint32_t);
    return (index_vec){(uint32_t *)set->text, count, count};
}

static bool is_skipped(const trace_search *search, uint32_t state, const graph_edge *edge)
{
    return search->is_weak && lts_is_unseen(search->system, state, edge);
}

static void complete_gathered(trace_search *search)
{
    budget_spend(arena_budget(search->arena), 1 + search->gathered.count);
    states_normalise(&search->gathered);
    if (search->is_weak) {
        lts_close(search->arena, search->system, &search->gathered, search->is_listed);
        states_normalise(&search->gathered);
    }
}

static const name *keep_gathered(trace_search *search)
{
    if (search->sets.by_id.count >= GRAPH_MAX_COUNT || search->visits.count >= GRAPH_MAX_COUNT)
        budget_stop(arena_budget(search->arena), STOP_MEMORY);
    return name_intern(&search->sets, search->gathered.items,
                       search->gathered.count * sizeof(uint32_t));
}

/* Where `action` leads from a set, whatever the colour. */
static void gather_targets(trace_search *search, const name *from, uint32_t action)
{
    index_vec members = members_of(from);
    search->gathered.count = 0;
    budget_spend(arena_budget(search->arena), members.count);
    vec_each (state, &members) {
        edge_range edges = lts_edges_with(search->system, *state, action);
        for (const graph_edge *edge = edges.begin; edge < edges.end; edge++)
            if (!is_skipped(search, *state, edge))
                vec_push(search->arena, &search->gathered, edge->target);
    }
}

static void gather_states(trace_search *search, const index_vec *states)
{
    search->gathered.count = 0;
    vec_each (state, states)
        vec_push(search->arena, &search->gathered, *state);
}

static void narrow_to_colour(trace_search *search, uint32_t colour)
{
    size_t kept = 0;
    vec_each (state, &search->gathered)
        if (lts_colour(search->system, *state) == colour)
            search->gathered.items[kept++] = *state;
    search->gathered.count = kept;
    complete_gathered(search);
}

/* ---- Inclusion ---- */

static bool is_subset(index_vec part, index_vec whole)
{
    size_t matched = 0;
    for (size_t i = 0; matched < part.count && part.count - matched <= whole.count - i; i++) {
        if (whole.items[i] > part.items[matched])
            return false;
        matched += whole.items[i] == part.items[matched];
    }
    return matched == part.count;
}

static bool is_covered(const trace_search *search, uint32_t state, index_vec rivals)
{
    if (states_have(rivals.items, rivals.count, state))
        return true;
    if (!bits_has(search->is_visited, state))
        return false;
    vec_each (lowest, &rivals) {
        const map_value *latest = map_find(&search->latest_alike, pair_key(state, *lowest));
        for (uint64_t at = latest ? latest->number : 0; at;
             at = search->visits.items[at - 1].next_alike) {
            budget_spend(arena_budget(search->arena), 1);
            if (is_subset(members_of(search->visits.items[at - 1].rivals), rivals))
                return true;
        }
    }
    return false;
}

/* The rivals are those of `made` or, if it has none, the gathered ones. False if there are none. */
static bool arrive(trace_search *search, visit made)
{
    index_vec rivals = made.rivals ? members_of(made.rivals) : search->gathered;
    if (is_covered(search, made.state, rivals))
        return true;
    made.rivals = made.rivals ? made.rivals : keep_gathered(search);
    if (rivals.count) {
        map_value *latest =
            map_insert(search->arena, &search->latest_alike, pair_key(made.state, rivals.items[0]));
        made.next_alike = (uint32_t)latest->number;
        latest->number = search->visits.count + 1;
    }
    bits_add(search->is_visited, made.state);
    vec_push(search->arena, &search->visits, made);
    return rivals.count;
}

static bool leave(trace_search *search, uint32_t number)
{
    const lts *system = search->system;
    visit from = search->visits.items[number];
    const graph_edge *gathered_for = NULL;
    lts_each_edge (edge, system, from.state) {
        visit next = {.edge = edge, .state = edge->target, .parent = number};
        uint32_t colour = lts_colour(system, edge->target);
        if (is_skipped(search, from.state, edge)) {
            next.rivals = from.rivals;
        } else if (!gathered_for || gathered_for->action != edge->action ||
                   lts_colour(system, gathered_for->target) != colour) {
            gather_targets(search, from.rivals, edge->action);
            narrow_to_colour(search, colour);
            gathered_for = edge;
        }
        if (!arrive(search, next))
            return false;
    }
    return true;
}

bool traces_are_included(trace_search *search, const index_vec *own, const index_vec *others)
{
    arena_budget(search->arena)->progress.phase = "comparing traces";
    vec_each (state, own) {
        if (states_have(others->items, others->count, *state))
            continue;
        gather_states(search, others);
        narrow_to_colour(search, lts_colour(search->system, *state));
        if (!arrive(search, (visit){.state = *state}))
            return false;
    }
    for (uint32_t number = 0; number < search->visits.count; number++)
        if (!leave(search, number))
            return false;
    return true;
}

/* The labels that set a state apart from the gathered ones of other colours. */
static const modal *tell_colour(modal_pool *pool, trace_search *search, uint32_t state)
{
    vec_each (rival, &search->gathered)
        *rival = lts_colour(search->system, *rival);
    return modal_of_colour(pool, lts_colour(search->system, state), &search->gathered);
}

const modal *traces_tell_sides(explainer *with, const index_vec *own, const index_vec *others)
{
    (void)own;
    trace_search *search = with->context;
    modal_pool *pool = &with->pool;
    const modal *made = modal_true(pool);
    const visit *at = &vec_last(&search->visits);
    for (const visit *before; at->edge; at = before) {
        before = &search->visits.items[at->parent];
        if (is_skipped(search, before->state, at->edge))
            continue;
        if (search->is_weak) {
            made = modal_weak_step(pool, before->state, at->edge, made);
        } else {
            gather_targets(search, before->rivals, at->edge->action);
            made = modal_and(pool, tell_colour(pool, search, at->state), made);
            explain_offer(with, made);
            made = modal_step(pool, at->edge->action, made);
        }
        explain_offer(with, made);
    }
    if (search->is_weak && made->op != MODAL_TRUE)
        return made;
    gather_states(search, others);
    return modal_and(pool, tell_colour(pool, search, at->state), made);
}

/* ---- Determinisation ---- */

/* Splits states by colour, and gives `found` the number of each set. */
static void intern_by_colour(trace_search *search, move_vec *coloured, index_vec *found)
{
    moves_normalise(coloured);
    found->count = 0;
    for (size_t i = 0; i < coloured->count;) {
        uint32_t colour = move_action(coloured->items[i]);
        search->gathered.count = 0;
        for (; i < coloured->count && move_action(coloured->items[i]) == colour; i++)
            vec_push(search->arena, &search->gathered, move_target(coloured->items[i]));
        complete_gathered(search);
        vec_push(search->arena, found, keep_gathered(search)->id);
    }
    coloured->count = 0;
}

static void add_coloured(const trace_search *search, move_vec *to, uint32_t state)
{
    vec_push(search->arena, to, pair_key(lts_colour(search->system, state), state));
}

lts determinise(arena *arena, const lts *of, bool is_weak)
{
    arena_budget(arena)->progress.phase = "determinising";
    struct arena *scratch = arena_open_scratch(arena_budget(arena));
    trace_search *search = trace_search_new(scratch, of, is_weak);
    graph_builder builder = {.graph = graph_new(arena)};
    move_vec moves = {0}, coloured = {0};
    index_vec found = {0}, origins = {0}, initial = {0};
    vec_each (state, &of->initial)
        add_coloured(search, &coloured, *state);
    intern_by_colour(search, &coloured, &found);
    vec_each (set, &found)
        vec_push(arena, &initial, *set);

    for (uint32_t from = 0; from < search->sets.by_id.count; from++) {
        index_vec members = members_of(search->sets.by_id.items[from]);
        vec_push(scratch, &origins, members.items[0]);
        moves.count = 0;
        vec_each (state, &members)
            lts_each_edge (edge, of, *state)
                if (!is_skipped(search, *state, edge))
                    vec_push(scratch, &moves, pair_key(edge->action, edge->target));
        moves_normalise(&moves);
        for (size_t i = 0; i < moves.count;) {
            uint32_t action = move_action(moves.items[i]);
            for (; i < moves.count && move_action(moves.items[i]) == action; i++)
                add_coloured(search, &coloured, move_target(moves.items[i]));
            intern_by_colour(search, &coloured, &found);
            vec_each (set, &found)
                graph_builder_add(&builder, from, action, *set);
        }
    }
    lts made = lts_finish(&builder, (uint32_t)origins.count, of, origins.items);
    made.initial = initial;
    arena_close(scratch);
    return made;
}
