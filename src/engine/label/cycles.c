#include "engine/label/cycles.h"

typedef enum {
    DEMAND_DORMANT, /* its premise has not been met */
    DEMAND_OWED,
    DEMAND_PAID,
} demand_status;

typedef struct {
    const truth *premise, *response;
    demand_status status;
} demand;

/* What a cycle has yet to do. */
typedef struct {
    arena *arena;
    const board *on;
    const web *in;
    uint64_t marks;
    VEC(demand) demands;
    size_t owed_count, dormant_count;
    index_vec actors; /* they could move at each node so far, and have not */
    uint64_t *able;   /* a set of actors, empty between calls */
} debts;

static bool minds_actors(const board *on)
{
    return on->setting->weak_fairness && on->setting->graph->cast_of;
}

bool board_has_fairness(const board *on)
{
    return on->setting->fairness_count || minds_actors(on);
}

static debts debts_new(board *on, arena *arena, const web *in)
{
    debts made = {arena, on, in, .able = bits_new(arena, on->setting->graph->actor_count)};
    for (size_t i = 0; i < on->setting->fairness_count; i++) {
        const fairness *given = &on->setting->fairness[i];
        demand added = {.response = board_condition(on, given->response)};
        added.premise = given->premise ? board_condition(on, given->premise) : NULL;
        vec_push(arena, &made.demands, added);
    }
    return made;
}

static const index_vec *cast_of(const graph *in, uint32_t edge)
{
    return &in->casts.items[in->cast_of[edge]];
}

/* Sets or clears `able` for the actors that can move at a node. */
static void note_able(debts *all, uint32_t node, bool is_set)
{
    const graph *of = all->on->setting->graph;
    uint32_t state = board_origin(all->on, web_state(all->in, node));
    for (uint32_t edge = of->first_edge[state]; edge < of->first_edge[state + 1]; edge++) {
        index_vec owed = graph_owed_actors(of, edge);
        vec_each (actor, &owed)
            (is_set ? bits_add : bits_remove)(all->able, *actor);
    }
}

static void debts_begin(debts *all, uint32_t node)
{
    all->marks = all->in->all_marks;
    all->owed_count = all->dormant_count = all->actors.count = 0;
    vec_each (each, &all->demands) {
        each->status = each->premise ? DEMAND_DORMANT : DEMAND_OWED;
        ++*(each->premise ? &all->dormant_count : &all->owed_count);
    }
    if (!minds_actors(all->on))
        return;
    note_able(all, node, true);
    for (uint32_t actor = 0; actor < all->on->setting->graph->actor_count; actor++)
        if (bits_has(all->able, actor))
            vec_push(all->arena, &all->actors, actor);
    note_able(all, node, false);
}

static bool is_in_debt(const debts *all)
{
    return all->marks || all->owed_count || all->actors.count;
}

/* These say whether visiting a node, or taking an arc, pays something; and pay it if `is_real`. */
static bool visit(debts *all, uint32_t node, bool is_real)
{
    if (!all->actors.count)
        return false;
    bool pays = false;
    note_able(all, node, true);
    for (size_t i = all->actors.count; i-- > 0;) {
        if (bits_has(all->able, all->actors.items[i]))
            continue;
        pays = true;
        if (is_real)
            all->actors.items[i] = vec_pop(&all->actors);
    }
    note_able(all, node, false);
    return pays;
}

static bool move_actors(debts *all, uint32_t edge, bool is_real)
{
    bool pays = false;
    vec_each (mover, cast_of(all->on->setting->graph, edge)) {
        for (size_t i = all->actors.count; i-- > 0;) {
            if (all->actors.items[i] != *mover)
                continue;
            pays = true;
            if (is_real)
                all->actors.items[i] = vec_pop(&all->actors);
        }
    }
    return pays;
}

static void change_status(debts *all, demand *changed, demand_status status)
{
    --*(changed->status == DEMAND_OWED ? &all->owed_count : &all->dormant_count);
    all->owed_count += status == DEMAND_OWED;
    changed->status = status;
}

static bool take(debts *all, uint32_t source, uint32_t arc, bool is_real)
{
    const web *in = all->in;
    uint32_t state = web_state(in, source), step = web_step(in, arc);
    uint64_t marks = all->marks ? all->marks & in->marks[in->move[arc]] : 0;
    bool pays = marks;
    all->marks &= is_real ? ~marks : UINT64_MAX;
    vec_each (each, &all->demands) {
        if (each->status == DEMAND_PAID)
            continue;
        bool responds = truth_at(each->response, state, step);
        pays |= responds && each->status == DEMAND_OWED;
        if (is_real && responds)
            change_status(all, each, DEMAND_PAID);
        else if (is_real && each->status == DEMAND_DORMANT && truth_at(each->premise, state, step))
            change_status(all, each, DEMAND_OWED);
    }
    uint32_t edge = all->actors.count ? board_edge(all->on, state, step) : NO_EDGE;
    return (edge != NO_EDGE && move_actors(all, edge, is_real)) || pays;
}

static bool stays_inside(const web *in, const fair_cycles *cycles, uint32_t source, uint32_t arc)
{
    return cycles->component[in->shape.target[arc]] == cycles->component[source] &&
           !(cycles->banned && bits_has(cycles->banned, arc));
}

/* Takes every arc of a component, as long as that matters. False if it has none. */
static bool tour(debts *all, const fair_cycles *cycles, const uint32_t *nodes, size_t count)
{
    const digraph *shape = &all->in->shape;
    bool has_begun = false;
    for (size_t i = 0; i < count && (!has_begun || is_in_debt(all) || all->dormant_count); i++) {
        budget_spend(arena_budget(all->arena), 1);
        for (uint32_t arc = shape->first[nodes[i]]; arc < shape->first[nodes[i] + 1]; arc++) {
            if (!stays_inside(all->in, cycles, nodes[i], arc))
                continue;
            if (!has_begun)
                debts_begin(all, nodes[i]);
            has_begun = true;
            take(all, nodes[i], arc, true);
        }
        if (has_begun)
            visit(all, nodes[i], true);
    }
    return has_begun;
}

/* Whether avoiding some premises could still give a fair cycle. */
static bool owes_only_responses(const debts *all)
{
    vec_each (each, &all->demands)
        if (each->status == DEMAND_OWED && !each->premise)
            return false;
    return !all->marks && !all->actors.count;
}

static void ban_premises(const debts *all, uint64_t *banned, const uint32_t *nodes, size_t count)
{
    const web *in = all->in;
    vec_each (each, &all->demands)
        for (size_t i = 0; i < count && each->status == DEMAND_OWED; i++)
            for (uint32_t arc = in->shape.first[nodes[i]]; arc < in->shape.first[nodes[i] + 1];
                 arc++)
                if (truth_at(each->premise, web_state(in, nodes[i]), web_step(in, arc)))
                    bits_add(banned, arc);
}

/* Fills the core and the banned arcs, and leaves in `region` what is or may yet be fair. Returns
 * whether another round is needed. */
static bool judge_components(debts *all, fair_cycles *cycles, uint64_t *region, uint32_t count)
{
    uint32_t node_count = all->in->shape.count;
    arena *scratch = arena_open_scratch(arena_budget(all->arena));
    uint32_t *first = arena_array(scratch, uint32_t, (size_t)count + 2);
    uint32_t *members = arena_array(scratch, uint32_t, node_count);
    for (uint32_t node = 0; node < node_count; node++)
        if (cycles->component[node] != NO_COMPONENT)
            first[cycles->component[node] + 2]++;
    for (uint32_t i = 0; i < count; i++)
        first[i + 2] += first[i + 1];
    for (uint32_t node = 0; node < node_count; node++)
        if (cycles->component[node] != NO_COMPONENT)
            members[first[cycles->component[node] + 1]++] = node;
    bool has_banned = false;
    for (uint32_t i = 0; i < count; i++) {
        const uint32_t *nodes = &members[first[i]];
        size_t size = first[i + 1] - first[i];
        if (bits_has(cycles->core, nodes[0]))
            continue;
        bool has_hope = tour(all, cycles, nodes, size) && owes_only_responses(all);
        if (has_hope && cycles->banned && is_in_debt(all)) {
            ban_premises(all, cycles->banned, nodes, size);
            has_banned = true;
            continue;
        }
        for (size_t j = 0; j < size; j++)
            has_hope ? bits_add(cycles->core, nodes[j]) : bits_remove(region, nodes[j]);
    }
    arena_close(scratch);
    return has_banned;
}

fair_cycles find_fair_cycles(board *on, arena *arena, const web *in, const uint64_t *region)
{
    uint32_t count = in->shape.count;
    fair_cycles found = {bits_new(arena, count), NULL, arena_array(arena, uint32_t, count)};
    debts owed = debts_new(on, arena, in);
    vec_each (each, &owed.demands)
        if (each->premise && !found.banned)
            found.banned = bits_new(arena, in->shape.first[count]);
    uint64_t *hopeful = bits_new(arena, count);
    for (size_t i = 0; i < bits_words(count); i++)
        hopeful[i] = region ? region[i] : UINT64_MAX;
    uint32_t component_count;
    do
        component_count = find_components(arena_budget(arena), &in->shape, hopeful, found.banned,
                                          found.component);
    while (judge_components(&owed, &found, hopeful, component_count));
    return found;
}

typedef struct {
    debts owed;
    const fair_cycles *cycles;
    uint32_t anchor;
} errand;

static bool is_useful(void *context, uint32_t source, uint32_t arc)
{
    errand *run = context;
    uint32_t target = run->owed.in->shape.target[arc];
    if (!is_in_debt(&run->owed))
        return target == run->anchor;
    return stays_inside(run->owed.in, run->cycles, source, arc) &&
           (take(&run->owed, source, arc, false) || visit(&run->owed, target, false));
}

void close_fair_cycle(board *on, arena *arena, const web *in, const fair_cycles *cycles,
                      route *extended)
{
    errand run = {debts_new(on, arena, in), cycles, extended->end};
    uint64_t *inside = bits_new(arena, in->shape.count);
    for (uint32_t node = 0; node < in->shape.count; node++)
        if (cycles->component[node] == cycles->component[run.anchor])
            bits_add(inside, node);
    seeker within = {arena, in, inside, .banned = cycles->banned};
    extended->loop = extended->arcs.count;
    debts_begin(&run.owed, run.anchor);
    do {
        size_t known = extended->arcs.count;
        uint32_t node = extended->end;
        bool is_found = seek_arc(&within, &(index_vec){&node, 1, 1}, is_useful, &run, extended);
        budget_require(arena_budget(arena), is_found, "a fair component has no fair cycle");
        for (size_t i = known; i < extended->arcs.count; i++) {
            take(&run.owed, node, extended->arcs.items[i], true);
            node = in->shape.target[extended->arcs.items[i]];
            visit(&run.owed, node, true);
        }
    } while (is_in_debt(&run.owed) || extended->end != run.anchor);
}

const uint64_t *board_fair_states(board *on)
{
    const truth *known = board_recall(on, on->setting);
    if (known)
        return known->bits;
    /* Actors alone exclude no state, since they can always take turns. */
    uint64_t *fair = board_select(on, on->arena, NULL, true);
    if (on->setting->fairness_count) {
        arena *scratch = arena_open_scratch(arena_budget(on->arena));
        board_intersect(on, fair, find_fair_cycles(on, scratch, &on->web, NULL).core);
        arena_close(scratch);
        web_close_backwards(&on->web, NULL, fair);
    }
    return board_remember(on, on->setting, (truth){.bits = fair})->bits;
}
