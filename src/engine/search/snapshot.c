#include "engine/search/snapshot.h"

#include <stdlib.h>

#include "base/map.h"

enum {
    WALK_STEPS = 256
};

uint64_t snapshot_signature(const sweep *of, uint64_t search)
{
    const plan *by = of->plan;
    vec_each (each, &by->layout.fields) {
        uint32_t meaning[] = {each->address, (uint32_t)each->low, each->mask, each->word,
                              each->shift};
        search = checkpoint_hash(search, meaning, sizeof meaning);
    }
    uint64_t shape[] = {of->states.node_count, by->ranked.count,     by->hurried_actors.count,
                        by->renames,           by->sleepers != NULL, of->task.sighting_count};
    return checkpoint_hash(search, shape, sizeof shape);
}

static void ignore_incident(expander *from, incident met)
{
    (void)from;
    (void)met;
}

/* Nothing here depends on the order of successors. The walk goes on to the new one of least hash.
 */
uint64_t snapshot_conduct(const sweep *of)
{
    arena *scratch = arena_open_scratch(arena_budget(of->arena));
    uint32_t words = of->plan->layout.words;
    expander *walker =
        expander_new(scratch, of->plan, words, (expander_client){.on_incident = ignore_incident});
    batch *all = &walker->successors;
    uint32_t *key = arena_array(scratch, uint32_t, words);
    map walked = {0};
    uint64_t conduct = 0;
    for (expander_start(walker); walked.count < WALK_STEPS; expander_expand(walker, NO_LINEAGE)) {
        uint64_t least = UINT64_MAX;
        for (size_t i = 0; i < all->count; i++) {
            uint64_t hash = checkpoint_hash(0, batch_row(all, i), words * sizeof *key) >> 1;
            conduct += scramble(hash + all->lineages[i]) + hash_of_key(batch_row(all, i), words);
            if (hash < least && !map_find(&walked, hash)) {
                least = hash;
                memcpy(key, batch_row(all, i), words * sizeof *key);
            }
        }
        if (least == UINT64_MAX)
            break;
        budget_spend(arena_budget(scratch), all->count);
        map_insert(scratch, &walked, least);
        all->count = 0;
        expander_visit(walker, key);
    }
    arena_close(scratch);
    return conduct;
}

static void write_parcels(checkpoint_file *to, const parcel_list *list)
{
    for (const parcel *each = list->first; each; each = each->next) {
        uint32_t head[] = {each->count, each->first, each->depth};
        checkpoint_put(to, head, sizeof head);
        checkpoint_put(to, each->lineages, each->count * sizeof *each->lineages);
    }
    checkpoint_put(to, (uint32_t[3]){0}, sizeof(uint32_t[3]));
}

static void read_parcels(checkpoint_file *from, arena *arena, parcel_list *list)
{
    for (uint32_t head[3]; checkpoint_get(from, head, sizeof head), head[0];) {
        budget_require(arena_budget(arena), head[0] <= PARCEL_STATES, "a saved parcel is too long");
        parcel *read = arena_new(arena, parcel);
        *read = (parcel){.count = head[0], .first = head[1], .depth = head[2]};
        checkpoint_get(from, read->lineages, read->count * sizeof *read->lineages);
        parcels_append(list, read);
    }
}

void snapshot_write(checkpoint_file *to, sweep *of)
{
    uint64_t births = 0, steps = 0, depth = 0;
    for (scout **each = of->scouts; each < of->scouts + of->threads; each++) {
        births += (*each)->births.count;
        steps += (*each)->steps;
        depth = (*each)->depth > depth ? (*each)->depth : depth;
    }
    uint64_t counts[] = {births, steps, depth, of->expanded, of->has_dived, of->frontier.level};
    checkpoint_put(to, counts, sizeof counts);
    for (scout **each = of->scouts; each < of->scouts + of->threads; each++)
        checkpoint_put(to, (*each)->births.items, (*each)->births.count * sizeof(birth));
    checkpoint_put(to, sweep_fired(of), of->plan->protocol->commands.count);
    write_parcels(to, &of->frontier.wide);
    write_parcels(to, &of->frontier.deep);
    for (uint32_t node = 0; node < of->states.node_count; node++)
        roster_write(to, &of->states.nodes[node].parts);
}

static int by_child(const void *left, const void *right)
{
    const birth *first = left, *second = right;
    return (first->child > second->child) - (first->child < second->child);
}

void snapshot_read(checkpoint_file *from, sweep *into)
{
    scout *heir = into->scouts[0];
    heir->births.count = checkpoint_get_number(from);
    heir->steps = checkpoint_get_number(from);
    heir->depth = (uint32_t)checkpoint_get_number(from);
    into->expanded = checkpoint_get_number(from);
    into->has_dived = checkpoint_get_number(from);
    into->frontier.level = (uint32_t)checkpoint_get_number(from);
    vec_reserve(heir->arena, &heir->births, heir->births.count + 1);
    checkpoint_get(from, heir->births.items, heir->births.count * sizeof(birth));
    qsort(heir->births.items, heir->births.count, sizeof(birth), by_child);
    checkpoint_get(from, sweep_fired(into), into->plan->protocol->commands.count);
    read_parcels(from, into->arena, &into->frontier.wide);
    read_parcels(from, into->arena, &into->frontier.deep);
    for (uint32_t node = 0; node < into->states.node_count; node++) {
        roster_read(from, &into->states.nodes[node].parts);
        sweep_refill(into, &into->states.nodes[node].parts);
    }
    into->has_started = true;
}
