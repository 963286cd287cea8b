/* Which cells are live. A read matters unless all it does is give a value to a cell that is not
 * needed; a cell is needed if a read of it matters; and it is live if such a read can see a value
 * from before the step. */
#include "network/survey_parts.h"

/* A read that matters once its consumer is needed. */
typedef struct deferred_read {
    interval addresses;
    bool is_stale;
    const struct deferred_read *next;
} deferred_read;

/* What every sender on a channel is sure to have written when its receivers start. */
typedef struct {
    bool has_sender;
    VEC(cell) cells;
} handover;

typedef struct {
    survey *survey;
    arena *scratch;
    address_set needed;
    VEC(cell) newly_needed;
    const deferred_read **deferred; /* by consumer */
    handover *handovers;            /* by channel */
} liveness;

static void need(liveness *all, interval addresses, bool is_stale)
{
    for (cell address; (address = address_set_add_next(all->needed, addresses)) != NO_ADDRESS;)
        vec_push(all->scratch, &all->newly_needed, address);
    while (is_stale && address_set_add_next(all->survey->live, addresses) != NO_ADDRESS)
        ;
}

static void note_read(walker *walk, interval addresses, bool is_stale, cell consumer)
{
    liveness *all = walk->context;
    if (consumer == NO_ADDRESS || address_set_has(all->needed, (uint32_t)consumer)) {
        need(all, addresses, is_stale);
        return;
    }
    deferred_read read = {addresses, is_stale, all->deferred[consumer]};
    all->deferred[consumer] = arena_copy(all->scratch, &read, sizeof read);
}

static interval channels_of(const liveness *all, walker *walk, const edge *step)
{
    facts_clear(&walk->now, true);
    interval channels = {0, (cell)all->survey->network->channels.count - 1};
    return interval_meet(channels, walk_code(walk, step->channel, true));
}

static void note_sender(liveness *all, handover *given, const facts *after)
{
    if (!given->has_sender)
        for (uint32_t i = 0; i < after->count; i++)
            if (!after->items[i].is_scratch)
                vec_push(all->scratch, &given->cells, after->items[i].address);
    given->has_sender = true;
    size_t kept = 0;
    vec_each (address, &given->cells) {
        const fact *found = facts_find(after, *address);
        if (found && found->is_written)
            given->cells.items[kept++] = *address;
    }
    given->cells.count = kept;
}

/* Adds what is handed over on all of these channels to `known`. */
static void receive(const liveness *all, interval channels, facts *known)
{
    facts common, written;
    facts_clear(&common, false);
    for (cell number = channels.low; number <= channels.high; number++) {
        const handover *given = &all->handovers[number];
        facts_clear(&written, given->has_sender);
        vec_each (address, &given->cells)
            written.items[written.count++] = (fact){*address, ANY_CELL, true, false};
        facts_join(&common, &written);
        if (common.is_reached && common.count == 0)
            return;
    }
    for (uint32_t i = 0; i < common.count; i++)
        facts_learn(known, common.items[i]);
}

static void walk_edge(liveness *all, walker *walk, uint32_t mover, const edge *step)
{
    interval channels = step->channel ? channels_of(all, walk, step) : NO_CELL;
    survey_walk_guard(all->survey, walk, mover, step);
    if (!step->sends)
        receive(all, channels, &walk->now);
    if (step->update)
        walk_code(walk, step->update, false);
    if (step->sends && walk->now.is_reached)
        for (cell number = channels.low; number <= channels.high; number++)
            note_sender(all, &all->handovers[number], &walk->now);
}

static void walk_edges(liveness *all, walker *walk, bool senders)
{
    const network *of = all->survey->network;
    for (uint32_t mover = 0; mover < of->processes.count; mover++)
        vec_each (step, &of->processes.items[mover].edges)
            if (step->sends == senders)
                walk_edge(all, walk, mover, step);
}

void survey_find_live(survey *of, arena *arena)
{
    const program *data = &of->network->program;
    of->live = address_set_new(arena, data);
    liveness all = {.survey = of, .scratch = arena_open_scratch(arena_budget(arena))};
    all.needed = address_set_new(all.scratch, data);
    all.deferred = arena_array(all.scratch, const deferred_read *, data->cells.count);
    all.handovers = arena_array(all.scratch, handover, of->network->channels.count);

    walker walk = survey_walker(of, all.scratch, (walk_listener){.read = note_read}, &all);
    survey_walk_conditions(of, &walk);
    walk_edges(&all, &walk, true);
    walk_edges(&all, &walk, false);
    while (all.newly_needed.count) {
        const deferred_read *read = all.deferred[vec_pop(&all.newly_needed)];
        for (; read; read = read->next)
            need(&all, read->addresses, read->is_stale);
    }
    arena_close(all.scratch);
}
