/* Which cells are live, given that a receiver sees what its sender has just written. */
#include "flow/relevance.h"
#include "network/survey_parts.h"

/* What every sender on a channel is sure to have written when its receivers start. */
typedef struct {
    bool has_sender;
    VEC(cell) cells;
} handover;

typedef struct {
    survey *survey;
    arena *scratch;
    relevance *reads;
    handover *handovers; /* by channel */
} liveness;

static void note_read(walker *walk, interval addresses, bool is_stale, cell consumer)
{
    const liveness *all = walk->context;
    relevance_add_read(all->reads, addresses, is_stale, consumer);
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
    all.reads = relevance_new(all.scratch, data, of->live);
    all.handovers = arena_array(all.scratch, handover, of->network->channels.count);

    walker walk = survey_walker(of, all.scratch, (walk_listener){.read = note_read}, &all);
    survey_walk_conditions(of, &walk);
    walk_edges(&all, &walk, true);
    walk_edges(&all, &walk, false);
    relevance_settle(all.reads);
    arena_close(all.scratch);
}
