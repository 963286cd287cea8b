#include "engine/symbolic/fair.h"

static bdd_manager *manager_of(const fair_graph *graph)
{
    return graph->relation->space->bdds;
}

static bool reads_step(space *space, bdd condition)
{
    arena *scratch = arena_open_scratch(space->budget);
    index_vec support = bdd_support(space->bdds, scratch, condition);
    bool reads = false;
    vec_each (variable, &support)
        reads |= *variable & 1 || space_is_input(space, *variable / 2);
    arena_close(scratch);
    return reads;
}

fair_graph *fair_graph_new(arena *arena, const relation *relation,
                           const fair_literals_vec *fairness)
{
    fair_graph *made = arena_new(arena, fair_graph);
    *made = (fair_graph){.arena = arena, .relation = relation};
    vec_each (fair, fairness) {
        literal both[] = {fair->premise, fair->response};
        bdd *sets = space_translate(relation->space, arena, &(literal_vec){both, 2, 2})->items;
        demand added = {sets[0], sets[1], NULL};
        if (reads_step(relation->space, added.response))
            added.steps =
                relation_narrow(relation, arena, &(bdd_vec){&sets[1], 1, 1}, &(index_vec){0});
        if (added.response != BDD_TRUE)
            vec_push(arena, &made->demands, added);
    }
    return made;
}

/* The states of `region` at one end of a step within it that meets the response. */
static bdd responding(const fair_graph *graph, const demand *asked, direction way, bdd region)
{
    bdd_manager *bdds = manager_of(graph);
    if (asked->steps)
        return bdd_and(bdds, region, relation_step(asked->steps, way, region));
    return bdd_and(bdds, region, asked->response);
}

/* Takes away the states with no step that stays in the set, until there are none. */
static void drop_dead_ends(const fair_graph *graph, direction way, bdd *states)
{
    bdd_manager *bdds = manager_of(graph);
    bdd_frame frame = bdd_enter(bdds);
    for (bdd previous = BDD_FALSE; *states != previous;) {
        previous = bdd_leave(bdds, frame, *states);
        *states = bdd_and(bdds, *states, relation_step(graph->relation, way, *states));
    }
    bdd_leave(bdds, frame, BDD_FALSE);
}

/* Returns whether the demand took any state away. */
static bool apply_demand(const fair_graph *graph, const demand *asked, direction way, bdd *states)
{
    bdd_manager *bdds = manager_of(graph);
    bdd_frame frame = bdd_enter(bdds);
    bdd served = close_under(graph->relation, way, responding(graph, asked, way, *states), *states);
    bdd kept = bdd_or(bdds, served, bdd_without(bdds, *states, asked->premise));
    bool has_shrunk = kept != *states;
    *states = kept;
    bdd_leave(bdds, frame, BDD_FALSE);
    return has_shrunk;
}

/* Emerson and Lei's fixpoint, trimmed as in "One way catch them young" (Fisler and others). */
void shrink_to_fair_core(const fair_graph *graph, bdd *core)
{
    for (bool has_shrunk = true; has_shrunk && *core != BDD_FALSE;) {
        has_shrunk = false;
        drop_dead_ends(graph, BACKWARD, core);
        vec_each (asked, &graph->demands)
            has_shrunk |= apply_demand(graph, asked, BACKWARD, core);
    }
}

void trim_forward(const fair_graph *graph, bdd *region)
{
    vec_each (asked, &graph->demands)
        apply_demand(graph, asked, FORWARD, region);
}

bdd fair_globally(const fair_graph *graph, bdd region)
{
    arena *scratch = arena_open_scratch(graph->relation->space->budget);
    bdd *core = bdd_roots(manager_of(graph), scratch, 1)->items;
    *core = region;
    shrink_to_fair_core(graph, core);
    bdd states = bdd_keep(manager_of(graph), *core);
    arena_close(scratch);

    /* Compassion also takes away states that a fair path passes only on its way. */
    vec_each (asked, &graph->demands)
        if (asked->premise != BDD_TRUE)
            return close_under(graph->relation, BACKWARD, states, region);
    return states;
}

/* ---- Lassos ---- */

static bool path_meets(const path *of, const demand *asked)
{
    for (size_t i = 0; i + 1 < of->positions.count; i++)
        if (bdd_evaluate(of->relation->space->bdds, asked->response, of->positions.items[i]))
            return true;
    return false;
}

/* Compassion whose response is out of reach has its premise out of reach too. */
static void serve_demands(path *cycle, const fair_graph *graph, bdd core)
{
    bdd_frame frame = bdd_enter(manager_of(graph));
    vec_each (asked, &graph->demands) {
        if (!path_meets(cycle, asked) &&
            path_add_shortest(cycle, responding(graph, asked, BACKWARD, core), core) &&
            asked->steps)
            path_add_step(cycle, asked->steps, core);
        bdd_leave(manager_of(graph), frame, BDD_FALSE);
    }
}

/* Turns a path into a fair cycle through its first state, with no position twice, if it can. */
static bool close_cycle(path *cycle, const fair_graph *graph, bdd core)
{
    bdd_manager *bdds = manager_of(graph);
    serve_demands(cycle, graph, core);
    path_begin(cycle);
    bdd start = relation_state(cycle->relation, cycle->positions.items[0]);
    if (cycle->positions.count == 1) {
        /* Standing still is no cycle, so go from the successors and come round to them. */
        bdd after = bdd_and(bdds, relation_step(cycle->relation, FORWARD, start), core);
        path *round = path_new(cycle->arena, cycle->relation, after);
        if (!path_add_shortest(round, start, core))
            return false;
        path_add_step(round, round->relation,
                      relation_state(round->relation, round->positions.items[0]));
        *cycle = *round;
    } else if (!path_add_shortest(cycle, start, core)) {
        return false;
    }
    cycle->positions.count--;
    return true;
}

/* Some states that `from` leads to, but not back from: near ones at first, and then far ones. */
static bdd move_on(const fair_graph *graph, bdd from, bdd core, size_t steps)
{
    arena *scratch = arena_open_scratch(graph->relation->space->budget);
    closure *ahead = closure_new(scratch, graph->relation, FORWARD, from, core, CLOSURE_LAYERED);
    while (!ahead->is_complete && ahead->rings->count <= steps)
        closure_advance(ahead);
    bdd farthest = bdd_keep(manager_of(graph), vec_last(ahead->rings));
    arena_close(scratch);
    return farthest;
}

/* Each failure leaves a strongly connected component for a lower one, and a lowest one serves. */
static path *find_cycle(arena *arena, const fair_graph *graph, bdd from, bdd core)
{
    bdd_frame frame = bdd_enter(manager_of(graph));
    for (size_t stride = 1;; stride += stride / 2 + 1) {
        path *cycle = path_new(arena, graph->relation, from);
        if (close_cycle(cycle, graph, core)) {
            bdd_leave(manager_of(graph), frame, BDD_FALSE);
            return cycle;
        }
        bool has_moved = cycle->positions.count > 1;
        from = bdd_leave(manager_of(graph), frame,
                         move_on(graph, path_end(cycle), core, stride - has_moved));
    }
}

void path_add_lasso(path *of, const fair_graph *graph, bdd region, bdd core)
{
    bdd_manager *bdds = manager_of(graph);
    bdd_frame frame = bdd_enter(bdds);
    budget *budget = of->relation->space->budget;
    path *scout = path_new(of->arena, of->relation, path_end(of));
    budget_require(budget, path_add_shortest(scout, core, region), "a lasso has no stem");
    const path *cycle = find_cycle(of->arena, graph, path_end(scout), core);

    /* The stem goes to whichever state of the cycle is nearest. */
    size_t length = cycle->positions.count, entry = 0;
    bdd on_cycle = BDD_FALSE;
    bdd_frame inner = bdd_enter(bdds);
    vec_each (position, &cycle->positions)
        on_cycle =
            bdd_leave(bdds, inner, bdd_or(bdds, on_cycle, relation_state(of->relation, *position)));
    budget_require(budget, path_add_shortest(of, on_cycle, region), "a lasso has no stem");
    bdd reached = path_end(of);
    while (!bdd_evaluate(bdds, reached, cycle->positions.items[entry]))
        entry++;
    of->loop = --of->positions.count;
    for (size_t i = 0; i < length; i++)
        vec_push(of->arena, &of->positions, cycle->positions.items[(entry + i) % length]);
    bdd_leave(bdds, frame, BDD_FALSE);
}
