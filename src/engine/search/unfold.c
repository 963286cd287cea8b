#include "engine/search/unfold.h"

#include <string.h>

/* The tags of an edge. A cast of one is its actor, and any other is numbered beyond the actors, by
 * the scout that met it. */
enum {
    TAG_ACTION,
    TAG_CAST,
    TAG_COUNT,
};

typedef struct {
    name_table casts;
    index_vec cast;
} casting;

typedef struct {
    const protocol_label *labels;
    size_t label_count;
    vm_entry *entries;
    graph *graph;
    index_vec origins; /* by state of the graph: that of the sweep */
} unfolding;

/* ---- The sweep ---- */

static uint32_t action_of(const expander *from)
{
    vec_each (link, &from->chain)
        if (link->firing.command->action != SILENT_ACTION)
            return link->firing.command->action;
    return SILENT_ACTION;
}

static void list_cast(arena *arena, const expander *from, index_vec *cast)
{
    cast->count = 0;
    vec_each (link, &from->chain) {
        bool is_new = true;
        vec_each (earlier, cast)
            is_new &= *earlier != link->firing.command->actor;
        if (is_new)
            vec_push(arena, cast, link->firing.command->actor);
    }
}

static void note_step(expander *from)
{
    scout *own = from->client.context;
    if (own->state == BEFORE_START)
        return;
    casting *known = own->private;
    known->casts.arena = own->arena;
    list_cast(own->arena, from, &known->cast);
    uint32_t *tags = scout_tags(own, from->successors.count - 1, false);
    from->successors.lineages[from->successors.count - 1] = NO_LINEAGE;
    tags[TAG_ACTION] = action_of(from);
    tags[TAG_CAST] = known->cast.items[0];
    if (known->cast.count > 1) {
        uint32_t number =
            name_intern(&known->casts, known->cast.items, known->cast.count * sizeof(uint32_t))->id;
        tags[TAG_CAST] = (uint32_t)from->plan->protocol->actors.count +
                         number * own->sweep->threads + own->number;
    }
}

static void expand(scout *own, lineage reached_by)
{
    (void)reached_by;
    const unfolding *all = job_of(own)->inner;
    vm *machine = own->expander->machine;
    for (size_t i = 0; i < all->label_count; i++) {
        vm_run(machine, all->entries[i]);
        if (machine->fault)
            job_sight_fault(own, machine->fault, SAW_LABEL_ERROR);
    }
    expander_expand(own->expander, NO_LINEAGE);
}

void unfold_begin(job *own, const protocol_label *labels, size_t count, bool keeps_all)
{
    const campaign *whole = own->campaign;
    const vocabulary *words = whole->protocol->vocabulary;
    unfolding *all = own->inner = arena_new(own->arena, unfolding);
    *all = (unfolding){labels, count, .entries = arena_array(own->arena, vm_entry, count)};
    bool *is_read = arena_array(own->arena, bool, words->propositions.count);
    for (size_t i = 0; i < count; i++)
        vocabulary_mark(words, labels[i].condition, is_read);
    code_vec observed = {0};
    job_observe(own, is_read, &observed);
    plan *by = plan_new(own->arena, whole->dossier,
                        &(plan_request){.onlooker = {observed.items, observed.count},
                                        .keeps_all = keeps_all,
                                        .keeps_order = true,
                                        .tier = whole->options.tier});
    for (size_t i = 0; i < count; i++)
        all->entries[i] = vm_add(by->image, job_compile(by, labels[i].condition));
    sweep_task task = {.start = job_start_plainly,
                       .expand = expand,
                       .client = {note_step, job_note_fault, .keeps_idling = true},
                       .context = own,
                       .private_bytes = sizeof(casting),
                       .sighting_count = SAW_LABEL_ERROR + 1,
                       .keeps_edges = true,
                       .tag_words = TAG_COUNT};
    search_options options = whole->options;
    options.order = ORDER_BREADTH;
    own->sweep = sweep_new(own->arena, by, task, &options);
}

/* ---- The graph ---- */

static const char *describe(const graph *of, arena *arena, uint32_t state)
{
    job *own = of->origin;
    const unfolding *all = own->inner;
    sweep_visit(own->sweep, all->origins.items[state]);
    return protocol_describe(own->sweep->plan->protocol, arena,
                             own->sweep->scouts[0]->expander->machine->memory);
}

static uint32_t cast_in_graph(job *own, uint32_t tag, map *numbers)
{
    const unfolding *all = own->inner;
    graph *made = all->graph;
    if (tag < made->actor_count)
        return tag;
    map_value *known = map_insert(own->arena, numbers, tag);
    if (!known->number) {
        uint32_t beyond = tag - made->actor_count, threads = own->sweep->threads;
        const casting *theirs = own->sweep->scouts[beyond % threads]->private;
        const name *listed = theirs->casts.by_id.items[beyond / threads];
        size_t count = listed->length / sizeof(uint32_t);
        known->number = made->casts.count;
        vec_push(own->arena, &made->casts,
                 (index_vec){arena_copy(own->arena, listed->text, listed->length), count, count});
    }
    return (uint32_t)known->number;
}

/* `numbers` has for each state of the sweep that of the graph, plus one. */
static uint32_t number_of(job *own, uint32_t *numbers, uint32_t state)
{
    unfolding *all = own->inner;
    if (!numbers[state]) {
        vec_push(own->arena, &all->origins, state);
        numbers[state] = (uint32_t)all->origins.count;
    }
    return numbers[state] - 1;
}

static void copy_edges(job *own, graph *made)
{
    unfolding *all = own->inner;
    const sweep *done = own->sweep;
    uint32_t bound = roster_bound(tree_root(&done->states));
    size_t edge_count = 0;
    for (uint32_t state = 0; state < bound; state++) {
        edge_span edges = sweep_edges(done, state);
        edge_count += edges.next ? (size_t)(edges.end - edges.next) / (1 + TAG_COUNT) : 0;
    }
    if (edge_count > INT32_MAX)
        budget_stop(arena_budget(own->arena), STOP_MEMORY);
    made->first_edge = arena_array(own->arena, uint32_t, (size_t)made->state_count + 1);
    made->edges = arena_array(own->arena, graph_edge, edge_count);
    made->cast_of = arena_array(own->arena, uint32_t, edge_count);

    arena *scratch = arena_open_scratch(arena_budget(own->arena));
    uint32_t *numbers = arena_array(scratch, uint32_t, bound), filled = 0;
    map casts = {0};
    vec_each (state, &done->initial)
        if (!numbers[*state])
            vec_push(own->arena, &made->initial, number_of(own, numbers, *state));
    for (uint32_t state = 0; state < made->state_count; state++) {
        edge_span edges = sweep_edges(done, all->origins.items[state]);
        for (const uint32_t *edge = edges.next; edge < edges.end; edge += 1 + TAG_COUNT) {
            made->edges[filled] =
                (graph_edge){edge[1 + TAG_ACTION], number_of(own, numbers, *edge)};
            made->cast_of[filled++] = cast_in_graph(own, edge[1 + TAG_CAST], &casts);
        }
        made->first_edge[state + 1] = filled;
        budget_spend(arena_budget(own->arena), 1);
    }
    arena_close(scratch);
}

static void label_states(job *own, graph *made)
{
    const unfolding *all = own->inner;
    vm *machine = own->sweep->scouts[0]->expander->machine;
    for (size_t i = 0; i < all->label_count; i++)
        vec_push(own->arena, &made->labels,
                 (graph_label){all->labels[i].name, bits_new(own->arena, made->state_count)});
    for (uint32_t state = 0; all->label_count && state < made->state_count; state++) {
        sweep_visit(own->sweep, all->origins.items[state]);
        for (size_t i = 0; i < all->label_count; i++)
            if (vm_run(machine, all->entries[i]))
                bits_add(made->labels.items[i].states, state);
        budget_spend(arena_budget(own->arena), 1);
    }
}

graph *unfold_graph(job *own)
{
    unfolding *all = own->inner;
    const protocol *of = own->campaign->protocol;
    graph *made = all->graph = graph_new(own->arena);
    made->state_count = (uint32_t)sweep_count(own->sweep);
    made->describe = describe;
    made->origin = own;
    vec_each (action, &of->actions.by_id)
        name_intern(&made->actions, (*action)->text, (*action)->length);
    made->actor_count = (uint32_t)of->actors.count;
    made->partners_are_passive = of->partners_are_passive;
    const char **names = arena_array(made->arena, const char *, made->actor_count);
    for (uint32_t number = 0; number < made->actor_count; number++)
        names[number] = of->actors.items[number].name;
    made->actor_names = names;
    for (uint32_t number = 0; number < made->actor_count; number++)
        vec_push(own->arena, &made->casts,
                 (index_vec){arena_copy(own->arena, &number, sizeof number), 1, 1});
    copy_edges(own, made);
    label_states(own, made);
    return made;
}

/* ---- From its paths to runs ---- */

typedef struct {
    uint32_t action;
    const index_vec *cast;
    arena *scratch;
    index_vec *tried;
} wanted_edge;

static unsigned score_step(const expander *from, const void *context)
{
    const wanted_edge *wanted = context;
    list_cast(wanted->scratch, from, wanted->tried);
    return action_of(from) == wanted->action && wanted->tried->count == wanted->cast->count &&
           !memcmp(wanted->tried->items, wanted->cast->items,
                   wanted->cast->count * sizeof(uint32_t));
}

protocol_run *unfold_path(job *own, const graph_path *path)
{
    const unfolding *all = own->inner;
    const graph *whole = all->graph;
    arena *scratch = arena_open_scratch(arena_budget(own->arena)),
          *results = own->campaign->results;
    tracer *back = tracer_new(scratch, results, own->sweep->plan);
    tracer_follow(back, sweep_visit(own->sweep, all->origins.items[path->start]), (preference){0});
    index_vec tried = {0};
    vec_each (number, &path->edges) {
        graph_edge edge = whole->edges[*number];
        wanted_edge wanted = {edge.action, &whole->casts.items[whole->cast_of[*number]], scratch,
                              &tried};
        tracer_follow(back, sweep_visit(own->sweep, all->origins.items[edge.target]),
                      (preference){score_step, &wanted});
    }
    protocol_run *run = tracer_run(back);
    run->ending = path->loop == NO_LOOP             ? RUN_ENDS_OPEN
                  : path->loop == path->edges.count ? RUN_ENDS_STOPPED
                                                    : RUN_ENDS_IN_LOOP;
    run->loop = run->ending == RUN_ENDS_IN_LOOP ? path->loop : NO_LOOP;
    vec_each (each, &path->claims)
        vec_push(results, &run->claims, *each);
    arena_close(scratch);
    return run;
}

/* ---- For others ---- */

unfolded search_unfold(arena *arena, const protocol *of, const search_unfold_options *options)
{
    search_summary *summary = arena_new(arena, search_summary);
    campaign *whole = arena_new(arena, campaign);
    *whole = (campaign){
        .results = arena,
        .dossier = dossier_new(arena, of, NULL, 0),
        .protocol = of,
        .options = {.tier = options->tier, .threads = options->threads, .shortest = true},
        .summary = summary};
    job *own = arena_new(arena, job);
    *own = (job){.campaign = whole, .arena = arena};
    unfold_begin(own, options->labels, options->label_count, true);
    uint64_t most = options->most_states ? options->most_states : UINT64_MAX - 1;
    bool is_complete = sweep_advance(own->sweep, most + 1);
    const _Atomic uint32_t *seen = own->sweep->sightings;
    if (own->outgrown)
        return (unfolded){.outgrown = own->outgrown};
    if (seen[SAW_FAULT] != NO_STATE || own->gap)
        return (unfolded){.to_fault = job_run_to_fault(own)};
    if (seen[SAW_LABEL_ERROR] != NO_STATE)
        return (unfolded){.to_fault = job_run_to(own, seen[SAW_LABEL_ERROR], NULL, 0)};
    if (!is_complete || sweep_count(own->sweep) > most)
        return (unfolded){.is_too_large = true};
    return (unfolded){.graph = unfold_graph(own)};
}
