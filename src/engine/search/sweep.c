#include "engine/search/sweep.h"

#include "base/stress.h"
#include "engine/search/relay.h"
#include "engine/search/scout.h"
#include "engine/search/skim.h"

enum {
    SOLO_STATES = UNLESS_STRESSED(1 << 12, 2), /* before threads are worth starting */
    SOLO_REFILL = UNLESS_STRESSED(1 << 15, 1),
    COMMON_COST = 32, /* the effort of a state, and the words of its key */
};

sweep *sweep_new(arena *arena, const plan *by, sweep_task task, const search_options *options)
{
    sweep *made = arena_new(arena, sweep);
    *made = (sweep){.arena = arena,
                    .plan = by,
                    .task = task,
                    .order = options->shortest ? ORDER_BREADTH : options->order,
                    .states = tree_new(arena, by->layout.bits, options->threads, task.keeps_edges),
                    .edges = task.keeps_edges ? store_new(arena, options->threads > 1) : NULL,
                    .scouts = arena_array(arena, scout *, options->threads),
                    .threads = options->threads,
                    .sightings = arena_array(arena, _Atomic uint32_t, task.sighting_count)};
    made->fleet = task.identity ? options->fleet : NULL;
    if (fleet_is_spread(made->fleet))
        made->order = ORDER_BREADTH;
    made->visited_row = arena_array(arena, uint32_t, made->states.stride);
    frontier_open(&made->frontier, arena, made->order == ORDER_BREADTH && options->shortest);
    for (size_t i = 0; i < task.sighting_count; i++)
        made->sightings[i] = NO_STATE;
    for (unsigned i = 0; i < options->threads; i++)
        made->scouts[i] = scout_new(made, i);
    if (options->bit_state && !task.keeps_edges)
        made->skim = skim_new(made);
    if (made->fleet)
        made->relay = relay_new(made, task.identity);
    return made;
}

void sweep_sight(scout *own, size_t sighting)
{
    sweep *of = own->sweep;
    uint32_t none = NO_STATE;
    if (!of->is_looking_back &&
        atomic_load_explicit(&of->sightings[sighting], memory_order_relaxed) == NO_STATE &&
        atomic_compare_exchange_strong(&of->sightings[sighting], &none, own->state)) {
        of->has_news = true;
        frontier_halt(&of->frontier);
    }
}

void sweep_run_scouts(sweep *of, unsigned count, job_function *job)
{
    arena *scratch = arena_open_scratch(arena_budget(of->arena));
    budget_share *shares = arena_array(scratch, budget_share, count);
    for (unsigned i = 0; i < count; i++)
        shares[i] = (budget_share){scout_budget(of->scouts[i]), of->scouts[i]};
    budget_run_together(shares, count, job, &of->frontier.is_halted);
    arena_close(scratch);
}

static void refill_parts(void *argument)
{
    sweep *of = ((scout *)argument)->sweep;
    unsigned parts = of->threads;
    for (unsigned part; (part = of->parts_refilled++) < parts;)
        roster_refill(of->refilled, part, parts);
}

void sweep_refill(sweep *of, roster *emptied)
{
    of->refilled = emptied;
    of->parts_refilled = 0;
    if (roster_bound(emptied) > SOLO_REFILL)
        sweep_run_scouts(of, of->threads, refill_parts);
    else
        roster_refill(emptied, 0, 1);
}

void sweep_grow_store(sweep *of)
{
    for (uint32_t node = 0; node < of->states.node_count; node++)
        if (roster_grow(&of->states.nodes[node].parts))
            sweep_refill(of, &of->states.nodes[node].parts);
}

void sweep_start(sweep *of)
{
    while (!of->has_started) {
        sweep_grow_store(of);
        of->has_started = scout_start(of->scouts[0]);
    }
}

static uint64_t effort_of_scouts(const sweep *of)
{
    uint64_t sum = 0;
    for (unsigned i = 0; i < of->threads; i++)
        sum += scout_budget(of->scouts[i])->effort;
    return sum;
}

void sweep_explore(sweep *of, uint64_t most_expanded)
{
    while (!frontier_is_empty(&of->frontier) && !of->has_news && of->expanded < most_expanded) {
        sweep_grow_store(of);
        bool is_solo = of->expanded < SOLO_STATES;
        of->most_expanded = is_solo && most_expanded > SOLO_STATES ? SOLO_STATES : most_expanded;
        of->frontier.is_halted = false;
        uint64_t before = effort_of_scouts(of);
        sweep_run_scouts(of, is_solo ? 1 : of->threads, scout_explore);
        of->effort += effort_of_scouts(of) - before;
    }
}

bool sweep_advance(sweep *of, uint64_t most_expanded)
{
    of->has_news = false;
    if (of->skim)
        return skim_advance(of->skim, most_expanded);
    if (of->relay)
        return relay_advance(of->relay, most_expanded);
    sweep_start(of);
    sweep_explore(of, most_expanded);
    return frontier_is_empty(&of->frontier);
}

uint64_t sweep_count(const sweep *of)
{
    if (fleet_is_spread(of->fleet))
        return relay_tally(of->relay).states;
    return of->skim ? skim_count(of->skim) : roster_count(tree_root(&of->states));
}

uint64_t sweep_states_for(const sweep *of, uint64_t common_states)
{
    uint64_t cost = of->effort / (of->expanded + 1) + of->states.words;
    return cost > COMMON_COST ? common_states * COMMON_COST / cost : common_states;
}

bool *sweep_fired(sweep *of)
{
    bool *has_fired = of->scouts[0]->expander->has_fired;
    for (unsigned thread = 1; thread < of->threads; thread++)
        for (size_t i = 0; of->scouts[thread]->expander && i < of->plan->protocol->commands.count;
             i++)
            has_fired[i] |= of->scouts[thread]->expander->has_fired[i];
    return has_fired;
}

void sweep_account(const sweep *of, search_summary *summary)
{
    fleet_tally all = {.states = sweep_count(of)};
    for (unsigned i = 0; i < of->threads; i++) {
        all.steps += of->scouts[i]->steps;
        all.depth = of->scouts[i]->depth > all.depth ? of->scouts[i]->depth : all.depth;
    }
    if (fleet_is_spread(of->fleet))
        all = relay_tally(of->relay);
    summary->states += all.states;
    summary->steps += all.steps;
    summary->depth = all.depth > summary->depth ? all.depth : summary->depth;
    summary->most_on_a_rank += all.most_states;
    summary->bytes_sent = all.bytes_sent;
}
