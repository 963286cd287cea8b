#include "engine/search/commuting.h"

#include "base/bits.h"

enum {
    MOST_RANGES = 1 << 20,
    MOST_RANKS = 1 << 13,
    MOST_WORD_OPERATIONS = 1 << 25,
};

typedef struct {
    const plan *plan;
    arena *scratch;
    uint32_t *visited; /* by command: for which rank, plus one */
    step_footprint gathered;
    size_t spent;
} gathering;

static void append(gathering *all, address_ranges *to, const address_ranges *more)
{
    vec_each (range, more)
        vec_push(all->scratch, to, *range);
    all->spent += more->count + 1;
}

static void gather(gathering *all, const command *from, uint32_t stamp)
{
    if (all->visited[from->id] == stamp)
        return;
    all->visited[from->id] = stamp;
    const footprint *print = &all->plan->dossier->footprints[from->id];
    append(all, &all->gathered.reads, &print->reads);
    append(all, &all->gathered.writes, &print->writes);
    uint32_t control = all->plan->protocol->actors.items[from->actor].address;
    if (control != NO_CELL_ADDRESS) {
        bool stays =
            from->source == from->target &&
            all->plan->arm_of[from->actor].points[from->target].standing.kind == POINT_DEPENDENT;
        vec_push(all->scratch, stays ? &all->gathered.reads : &all->gathered.writes,
                 interval_of((cell)control));
    }
    if (from->next)
        vec_each (each, from->next)
            gather(all, *each, stamp);
}

static address_ranges kept(arena *arena, address_ranges *ranges)
{
    ranges_tidy(ranges);
    address_ranges copy = {arena_copy(arena, ranges->items, ranges->count * sizeof(interval)),
                           ranges->count, ranges->count};
    ranges->count = 0;
    return copy;
}

const step_footprint *find_step_footprints(const plan *of)
{
    if (of->renames)
        return NULL;
    step_footprint *steps = arena_array(of->arena, step_footprint, of->ranked.count);
    gathering all = {.plan = of, .scratch = arena_open_scratch(arena_budget(of->arena))};
    all.visited = arena_array(all.scratch, uint32_t, of->protocol->commands.count);
    for (uint32_t rank = 0; rank < of->ranked.count && all.spent < MOST_RANGES; rank++) {
        gather(&all, of->ranked.items[rank], rank + 1);
        steps[rank].reads = kept(of->arena, &all.gathered.reads);
        steps[rank].writes = kept(of->arena, &all.gathered.writes);
    }
    arena_close(all.scratch);
    return all.spent < MOST_RANGES ? steps : NULL;
}

static size_t cell_count(const address_ranges *ranges)
{
    size_t count = 0;
    vec_each (range, ranges)
        count += (size_t)(range->high - range->low) + 1;
    return count;
}

/* For each field, a set of ranks. */
typedef struct {
    const layout *layout;
    size_t words;
    uint64_t *sets;
} users;

static void add_user(users of, const address_ranges *ranges, size_t rank)
{
    ranges_each(address, ranges) if (of.layout->field_of[address] != NO_FIELD)
        bits_add(of.sets + of.layout->field_of[address] * of.words, rank);
}

static void remove_users(users of, const address_ranges *ranges, uint64_t *from)
{
    ranges_each(address, ranges) for (size_t i = 0;
                                      of.layout->field_of[address] != NO_FIELD && i < of.words; i++)
        from[i] &= ~of.sets[of.layout->field_of[address] * of.words + i];
}

void find_sleepers(plan *of, const step_footprint *steps)
{
    /* A promise lets one actor's step draw others along, beyond its footprint. */
    size_t ranks = of->ranked.count, fields = of->layout.fields.count;
    if (!steps || of->has_promises || ranks > MOST_RANKS)
        return;
    size_t words = bits_words(ranks) + 1, touched = fields;
    for (size_t rank = 0; rank < ranks; rank++)
        touched += cell_count(&steps[rank].reads) + cell_count(&steps[rank].writes);
    if (touched * words > MOST_WORD_OPERATIONS)
        return;

    uint64_t *rows = arena_array(of->arena, uint64_t, (ranks + 1) * words);
    arena *scratch = arena_open_scratch(arena_budget(of->arena));
    users readers = {&of->layout, words, arena_array(scratch, uint64_t, fields * words)};
    users writers = {&of->layout, words, arena_array(scratch, uint64_t, fields * words)};
    uint64_t *lower = arena_array(scratch, uint64_t, words);
    for (size_t rank = 0; rank < ranks; rank++) {
        uint64_t *row = rows + (rank + 1) * words;
        for (size_t i = 0; i < words; i++)
            row[i] = lower[i];
        remove_users(writers, &steps[rank].reads, row);
        remove_users(writers, &steps[rank].writes, row);
        remove_users(readers, &steps[rank].writes, row);
        add_user(readers, &steps[rank].reads, rank);
        add_user(writers, &steps[rank].writes, rank);
        bits_add(lower, rank);
    }
    arena_close(scratch);
    of->sleepers = rows;
    of->sleep_words = words;
}
