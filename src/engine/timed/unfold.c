#include "engine/timed/unfold.h"

#include <string.h>

#include "engine/timed/explorer.h"
#include "graph/builder.h"

typedef struct {
    arena *arena;
    const network *network;
    explorer *explorer;
    size_t state_bytes;
    name_table states, zones, casts;
    map by_parts;
    VEC(uint64_t) parts; /* by node: its state and its zone */
    uint32_t current;
    index_vec movers;
    graph_builder builder;
    mishap mishap;
} unfolding;

static uint32_t cast_of(unfolding *u, const action *taken)
{
    index_vec *movers = &u->movers;
    movers->count = 0;
    for (uint32_t i = 0; i < taken->movers.count; i++)
        vec_push(u->arena, movers,
                 composer_member(u->explorer->composer, taken->movers, i)->process);
    const name *cast = name_intern(&u->casts, movers->items, movers->count * sizeof(uint32_t));
    if (cast->id == u->builder.graph->casts.count)
        vec_push(u->arena, &u->builder.graph->casts,
                 (index_vec){(uint32_t *)cast->text, movers->count, movers->count});
    return cast->id;
}

static void add_edge(unfolding *u, action_id id, uint32_t target)
{
    composer *steps = u->explorer->composer;
    const action *taken = composer_action(steps, id);
    uint32_t used = composer_member(steps, taken->movers, 0)->channel;
    const char *text =
        used == NO_CHANNEL ? SILENT_ACTION_NAME : u->network->channels.items[used].name;
    graph_builder_add(&u->builder, u->current,
                      name_intern(&u->builder.graph->actions, text, strlen(text))->id, target);
    graph_builder_cast(&u->builder, cast_of(u, taken));
}

static void take_piece(void *context, action_id action, zone piece)
{
    unfolding *u = context;
    explorer_abstract(u->explorer, piece);
    size_t bytes = explorer_compact(u->explorer, piece);
    uint64_t key = pair_key(name_intern(&u->states, u->explorer->next->packed, u->state_bytes)->id,
                            name_intern(&u->zones, u->explorer->compact, bytes)->id);
    map_value *known = map_insert(u->arena, &u->by_parts, key);
    if (!known->number) {
        vec_push(u->arena, &u->parts, key);
        known->number = u->parts.count;
    }
    uint32_t node = (uint32_t)known->number - 1;
    if (action == NO_ACTION)
        vec_push(u->arena, &u->builder.graph->initial, node);
    else
        add_edge(u, action, node);
}

static void receive(void *context, action_id action, zone reached)
{
    explorer_split(((unfolding *)context)->explorer, reached, action, take_piece, context);
}

static void note_mishap(void *context, action_id action, const mishap *met)
{
    (void)action;
    unfolding *u = context;
    if (!u->mishap.site)
        u->mishap = *met;
}

static void load(unfolding *u, uint32_t node)
{
    uint64_t key = u->parts.items[node];
    explorer_load(u->explorer, (const uint32_t *)u->states.by_id.items[key >> 32]->text,
                  (const compact_zone *)u->zones.by_id.items[(uint32_t)key]->text);
    explorer_open(u->explorer);
}

/* Only a `meta` variable that nothing depends on is left out of the states. */
static explorer *new_explorer(arena *arena, const blueprint *plan, const code_vec *observed)
{
    const network *of = plan->network;
    const survey *data = survey_new(arena, of, observed->items, observed->count);
    bool *is_dead = arena_array(arena, bool, of->program.cells.count);
    vec_each (each, &of->variables)
        is_dead[each->address] = each->is_meta && !survey_is_live(data, each->address);
    packing *layout = arena_new(arena, packing);
    for (uint32_t place = 0; place < plan->addresses.count; place++)
        if (!is_dead[plan->addresses.items[place]])
            packing_add(arena, layout, place, survey_cell(data, plan->addresses.items[place]));
    abstraction *by = arena_new(arena, abstraction);
    *by = (abstraction){location_limits_new(arena, plan, data), .merging = MERGE_EQUIVALENT};
    return explorer_new(arena, by, layout, (clock_limit){0, NO_LIMIT, NO_LIMIT});
}

static void label_nodes(unfolding *u, const timed_label *labels, const probe *const *probes,
                        size_t count)
{
    graph *made = u->builder.graph;
    for (size_t i = 0; i < count; i++)
        vec_push(u->arena, &made->labels,
                 (graph_label){labels[i].name, bits_new(u->arena, made->state_count)});
    for (uint32_t node = 0; count && node < made->state_count; node++) {
        load(u, node);
        for (size_t i = 0; i < count; i++) {
            zone_view *view = explorer_view(u->explorer);
            if (view_where(view, probes[i], true, u->explorer->zone).count)
                bits_add(made->labels.items[i].states, node);
            note_mishap(u, NO_ACTION, &view->mishap);
        }
    }
}

zone_node timed_unfolded_node(const timed_unfolded *of, uint32_t state)
{
    unfolding *u = of->inner;
    load(u, state);
    return (zone_node){u->explorer->state, u->explorer->zone, u->explorer->here.clocks};
}

timed_unfolded timed_unfold(arena *arena, const network *of, const timed_label *labels,
                            size_t label_count, uint64_t most_nodes)
{
    budget *budget = arena_budget(arena);
    blueprint *plan = blueprint_new(arena, of, TIER_INTERPRETED);
    const probe **probes = arena_array(arena, const probe *, label_count);
    code_vec observed = {0};
    for (size_t i = 0; i < label_count; i++) {
        probes[i] = probe_new(arena, plan, labels[i].condition);
        if (probes[i]->reads_clocks || probes[i]->reads_deadlock)
            return (timed_unfolded){.unfit = &labels[i]};
        predicate_add_guards(arena, &observed, labels[i].condition);
    }
    unfolding *u = arena_new(arena, unfolding);
    *u = (unfolding){.arena = arena,
                     .network = of,
                     .explorer = new_explorer(arena, plan, &observed),
                     .states.arena = arena,
                     .zones.arena = arena,
                     .casts.arena = arena,
                     .builder.graph = graph_new(arena)};
    u->state_bytes = packing_words(u->explorer->packing) * sizeof(uint32_t);
    receiver to = {receive, note_mishap, u, .delays = true};
    explorer_start(u->explorer, &to);
    for (; u->current < u->parts.count && !u->mishap.site; u->current++) {
        if (u->parts.count > (most_nodes ? most_nodes : GRAPH_MAX_COUNT / 2))
            return (timed_unfolded){.is_too_large = true};
        budget->progress = (progress){"unfolding", .nodes = u->parts.count};
        budget_spend(budget, 1);
        load(u, u->current);
        explorer_expand(u->explorer, u->explorer->zone, &to);
    }
    graph *made = graph_builder_finish(&u->builder, (uint32_t)u->parts.count);
    made->actor_count = (uint32_t)of->processes.count;
    if (!u->mishap.site)
        label_nodes(u, labels, probes, label_count);
    return (timed_unfolded){
        .graph = u->mishap.site ? NULL : made, .mishap = u->mishap, .plan = plan, .inner = u};
}
