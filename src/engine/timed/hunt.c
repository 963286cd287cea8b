/* Couvreur's search for strongly connected components, on zones as they are entered, before any
 * delay. A cycle needs a zone to recur exactly; but a zone whose component has ended, with nothing
 * found, rules out every zone that it covers. */
#include "engine/timed/hunt_parts.h"
#include "engine/timed/shelf.h"

/* ---- Successors ---- */

/* Whether a finished zone covers this one. */
static bool is_ruled_out(hunter *own, handle finished, const frame *in, zone piece)
{
    const shelf *known = &graph_record(own->graph, finished)->note;
    if (!*known)
        return false;
    explorer_find_floor(own->explorer, in, piece);
    return shelf_covers(own->graph, known, own->explorer);
}

static void add_piece(void *context, action_id action, zone piece)
{
    hunter *own = context;
    handle state = graph_add_state(own->graph, &own->cursor, own->explorer), finished = state;
    if (own->finished)
        finished = store_intern(&own->cursor, own->finished, &state, sizeof state, scramble(state));
    if (is_ruled_out(own, finished, &own->explorer->next->frame, piece))
        return;
    explorer_abstract(own->explorer, piece);
    handle stored = graph_add_zone(own->graph, &own->cursor, own->explorer, piece);
    vec_push(own->arena, &own->steps, (step){state, stored, finished, own->expanding, action});
}

static void add_successor(void *context, action_id action, zone reached)
{
    hunter *own = context;
    if (own->explorer->next->arrival)
        vec_each (reset, &own->explorer->next->arrival->resets)
            if (reset->clock == own->sought.clock)
                return;
    explorer_split(own->explorer, reached, action, add_piece, own);
}

static void add_fault(void *context, action_id action, const mishap *met)
{
    hunter *own = context;
    note_sighting(&own->hunt->fault, (sighting){met->site, own->expanding, action});
}

static void add_tick(hunter *own, zone from)
{
    uint32_t clock = from.size - 1;
    zone ticked = zone_clone(explorer_view(own->explorer)->arena, from);
    if (!zone_constrain(ticked, (constraint){0, clock, bound_new(-own->sought.tick, false)}))
        return;
    zone_reset(ticked, clock, 0);
    explorer_stay(own->explorer);
    add_successor(own, TICK, ticked);
}

/* Whether a maximal run may end here, with no further action. */
static bool may_end(hunter *own, zone_view *view, const federation *stay)
{
    bool is_endless = sojourn_is_endless(&view->composer->sojourn);
    own->ending = is_endless ? ENDING_IDLE : ENDING_STUCK;
    if (!is_endless && own->sought.tick)
        return false;
    vec_each (piece, stay) {
        federation lasting = view_lasting(view, own->sought.region, own->sought.value, *piece);
        vec_each (part, &lasting)
            if (is_endless || view_deadlocked(view, *part).count)
                return true;
    }
    return false;
}

/* Where delays take the loaded zone. Sets what that settles. */
static federation linger(hunter *own, root *started)
{
    const quarry *sought = &own->sought;
    zone_view *view = explorer_view(own->explorer);
    federation stay;
    bool ends = false;
    if (sought->region) {
        stay = view_delay_while(view, sought->region, sought->value, own->explorer->zone);
        ends = may_end(own, view, &stay);
        started->leads_to_goal = true;
    } else {
        stay = federation_of(view->arena, own->explorer->zone);
        view_delay(view, stay.items[0], &view->composer->sojourn);
        started->leads_to_goal = view_where(view, sought->goal, true, stay.items[0]).count > 0;
    }
    if (view->mishap.site) {
        note_sighting(&own->hunt->bad_query,
                      (sighting){view->mishap.site, own->expanding, NO_ACTION});
        return (federation){0};
    }
    own->hunt->is_found = ends;
    return stay;
}

static void shuffle_steps(hunter *own, size_t first)
{
    for (step *steps = own->steps.items; first + 1 < own->steps.count; first++) {
        size_t other = first + random_below(&own->random, own->steps.count - first);
        step moved = steps[other];
        steps[other] = steps[first];
        steps[first] = moved;
    }
}

/* The explorer has the step's state and zone loaded. */
static void enter(hunter *own, step taken)
{
    uint32_t number = own->expanding = (uint32_t)own->nodes.count;
    map_value *first = map_insert(own->arena, &own->firsts, taken.state);
    if (first->number)
        map_insert(own->arena, &own->numbers, pair_key(taken.state, taken.zone))->number = number;
    else
        first->number = pair_key(taken.zone, number);
    vec_push(own->arena, &own->nodes,
             (node){taken.state, taken.zone, taken.finished, taken.from, .action = taken.action});
    vec_push(own->arena, &own->live, number);
    vec_push(own->arena, &own->roots,
             (root){number, own->steps.count, .first_link = own->links.count});
    if (taken.from != NO_NODE)
        vec_push(own->arena, &own->links, (link){taken.from, number, taken.action});

    own->hunt->explored++;
    explorer_open(own->explorer);
    own->hunt->is_blurred |= explorer_sojourn(own->explorer)->stopped.count > 0;
    federation stay = linger(own, &vec_last(&own->roots));
    vec_each (piece, &stay) {
        if (own->sought.tick)
            add_tick(own, *piece);
        explorer_expand(own->explorer, *piece, &own->receiver);
    }
    if (own->shuffles)
        shuffle_steps(own, vec_last(&own->roots).first_step);
}

/* ---- Components ---- */

static void judge_top(hunter *own)
{
    if (vec_last(&own->roots).has_progress && vec_last(&own->roots).leads_to_goal) {
        own->hunt->is_found = true;
        own->ending = ENDING_LOOP;
    }
}

static void close_cycle(hunter *own, step taken, uint32_t to)
{
    vec_push(own->arena, &own->links, (link){taken.from, to, taken.action});
    bool has_progress = makes_progress(own, taken.action), leads_to_goal = false;
    while (vec_last(&own->roots).node > to) {
        root merged = vec_pop(&own->roots);
        has_progress |=
            merged.has_progress || makes_progress(own, own->nodes.items[merged.node].action);
        leads_to_goal |= merged.leads_to_goal;
    }
    vec_last(&own->roots).has_progress |= has_progress;
    vec_last(&own->roots).leads_to_goal |= leads_to_goal;
    judge_top(own);
}

static void pass_goal_on(hunter *own, bool leads_to_goal)
{
    if (own->roots.count && leads_to_goal) {
        vec_last(&own->roots).leads_to_goal = true;
        judge_top(own);
    }
}

static void shelve(hunter *own, const node *ended)
{
    explorer *at = own->explorer;
    shelf *others = &graph_record(own->graph, ended->finished)->note;
    uint64_t version = shelf_version(own->graph, others);
    const compact_zone *stored = graph_zone(own->graph, ended->zone);
    at->zone.size = at->floor.size = stored->size;
    compact_expand(at->zone, stored);
    zone_inclusion_floor(at->floor, at->zone);
    if (shelf_covers(own->graph, others, at))
        return;
    handle record = store_allocate(&own->cursor, sizeof(shelved));
    *(shelved *)store_at(own->graph->store, record) = (shelved){ended->state, ended->zone};
    shelf_add(own->graph, others, &own->cursor, at,
              &(shelving){record, at->zone, .version = version});
}

/* With a goal, a covering zone must not reach that either, or a cycle before it would be missed. */
static void end_component(hunter *own)
{
    root ended = vec_pop(&own->roots);
    while (own->live.count && vec_last(&own->live) >= ended.node) {
        node *member = &own->nodes.items[vec_pop(&own->live)];
        member->is_done = true;
        member->leads_to_goal = ended.leads_to_goal;
        if (own->sought.region || !ended.leads_to_goal)
            shelve(own, member);
    }
    own->links.count = ended.first_link;
    pass_goal_on(own, ended.leads_to_goal);
}

static uint32_t node_for(const hunter *own, step taken)
{
    const map_value *first = map_find(&own->firsts, taken.state);
    if (first && first->number >> 32 == taken.zone)
        return (uint32_t)first->number;
    const map_value *met =
        first ? map_find(&own->numbers, pair_key(taken.state, taken.zone)) : NULL;
    return met ? (uint32_t)met->number : NO_NODE;
}

static void try_step(hunter *own, step taken)
{
    explorer *at = own->explorer;
    budget_spend(at->budget, 1);
    uint32_t met = node_for(own, taken);
    if (met == NO_NODE) {
        graph_load(own->graph, at, taken.state, taken.zone);
        if (!is_ruled_out(own, taken.finished, &at->here, at->zone))
            enter(own, taken);
    } else if (own->nodes.items[met].is_done) {
        pass_goal_on(own, own->nodes.items[met].leads_to_goal);
    } else {
        close_cycle(own, taken, met);
    }
}

bool hunt_is_idle(const hunt *of)
{
    return !of->inner->steps.count && !of->inner->roots.count;
}

bool hunt_advance(hunt *of, uint64_t effort)
{
    hunter *own = of->inner;
    const budget *budget = own->explorer->budget;
    const code_fault *fault = of->fault.site, *bad_query = of->bad_query.site;
    for (uint64_t start = budget->effort;;) {
        if (of->is_found || of->fault.site != fault || of->bad_query.site != bad_query)
            return true;
        if (hunt_is_idle(of) || budget->effort - start >= effort)
            return false;
        if (own->roots.count && own->steps.count == vec_last(&own->roots).first_step)
            end_component(own);
        else
            try_step(own, vec_pop(&own->steps));
    }
}

/* ---- Starting ---- */

hunt *hunt_new(arena *arena, zone_graph *graph, const quarry *sought, store_table *finished,
               unsigned shuffle)
{
    hunt *made = arena_new(arena, hunt);
    hunter *own = made->inner = arena_new(arena, hunter);
    clock_limit ticking = {.lower = sought->tick ? sought->tick : NO_LIMIT, .upper = NO_LIMIT};
    *own = (hunter){made,
                    arena,
                    graph,
                    *sought,
                    finished,
                    .shuffles = shuffle > 0,
                    .random = {shuffle},
                    .explorer = explorer_new(arena, &graph->abstraction, graph->packing, ticking),
                    .cursor = {.store = graph->store, .budget = arena_budget(arena)},
                    .receiver = {add_successor, add_fault, own, .delays = false}};
    return made;
}

void hunt_from_start(hunt *of)
{
    of->inner->expanding = NO_NODE;
    explorer_start(of->inner->explorer, &of->inner->receiver);
}

void hunt_from(hunt *of, handle state, handle zone, const probe *trigger, constraint also)
{
    hunter *own = of->inner;
    explorer *at = own->explorer;
    own->expanding = NO_NODE;
    graph_load(own->graph, at, state, zone);
    explorer_open(at);
    zone_view *view = explorer_view(at);
    if (!view_constrain(view, at->zone, &also, 1))
        return;
    federation starts =
        trigger ? view_where(view, trigger, true, at->zone) : federation_of(view->arena, at->zone);
    explorer_stay(at);
    vec_each (piece, &starts)
        add_successor(own, NO_ACTION, *piece);
}
