#include "protocol/dossier.h"

#include <stdlib.h>

#include "flow/values.h"

enum {
    FUEL_PER_PASS = 1 << 17, /* shared among the commands */
    LEAST_FUEL = 1 << 10,
    SHORT_STATE_BITS = 64, /* narrower values would gain nothing */
};

#define UNOWNED (NO_ACTOR - 1)

static int by_start(const void *first, const void *second)
{
    cell left = ((const interval *)first)->low, right = ((const interval *)second)->low;
    return (left > right) - (left < right);
}

void ranges_tidy(address_ranges *ranges)
{
    if (ranges->count < 2)
        return;
    qsort(ranges->items, ranges->count, sizeof(interval), by_start);
    interval *last = ranges->items;
    vec_each (range, ranges) {
        if (range->low > last->high + 1)
            *++last = *range;
        else
            *last = interval_hull(*last, *range);
    }
    ranges->count = (size_t)(last - ranges->items) + 1;
}

static void walk_condition(walker *walk, const code *condition)
{
    facts_clear(&walk->now, true);
    if (condition)
        walk_code(walk, condition, true);
}

/* ---- Values ---- */

typedef struct {
    const protocol *protocol;
    const requirement *const *asked;
    size_t count;
    fuel_ledger *ledger;
} all_code;

static void seed(void *context, interval *values)
{
    const protocol *of = ((const all_code *)context)->protocol;
    vec_each (member, &of->actors)
        if (member->address != NO_CELL_ADDRESS)
            interval_include(&values[member->address],
                             (interval){0, (cell)member->points.count - 1});
    vec_each (each, &of->commands)
        vec_each (parameter, &(*each)->parameters)
            values[parameter->address] = of->program.cells.items[parameter->address].range;
    if (of->last_resort != NO_CELL_ADDRESS)
        values[of->last_resort] = (interval){0, 1};
}

static void walk_all(void *context, walker *walk)
{
    const all_code *all = context;
    walk->ledger = all->ledger;
    vec_each (each, &all->protocol->commands) {
        facts_clear(&walk->now, true);
        if ((*each)->guard)
            walk_guard(walk, (*each)->guard);
        if ((*each)->effect)
            walk_code(walk, (*each)->effect, false);
    }
    vec_each (member, &all->protocol->actors)
        vec_each (point, &member->points)
            walk_condition(walk, point->independent_when);
    vec_each (atom, &all->protocol->vocabulary->propositions)
        walk_condition(walk, atom->condition);
    for (size_t i = 0; i < all->count; i++)
        walk_condition(walk, all->asked[i]->condition);
}

static const interval *values_of(arena *arena, all_code all, int64_t allowance)
{
    const program *data = &all.protocol->program;
    interval *declared = arena_array(arena, interval, data->cells.count);
    size_t bits = 0;
    for (size_t address = 0; address < data->cells.count; address++) {
        const cell_info *info = &data->cells.items[address];
        declared[address] = info->kind == CELL_CONSTANT
                                ? interval_of(info->initial)
                                : interval_hull(info->range, interval_of(info->initial));
        bits += info->kind == CELL_STATE ? interval_bits(declared[address]) : 0;
    }
    /* A renaming moves values to where no code stores them. */
    if (bits <= SHORT_STATE_BITS || all.protocol->symmetry.sizes.count)
        return declared;
    return find_values(arena, &(value_problem){data, allowance, &all, seed, walk_all, NULL});
}

/* ---- Footprints ---- */

typedef struct {
    const dossier *dossier;
    arena *arena;
    footprint made;
    struct library *library; /* or NULL */
} tracing;

/* What the tracings of all commands share. */
typedef struct library {
    interval *start_points;
    fuel_ledger ledger;
    map digests; /* by routine */
} library;

/* What a routine can do, whoever calls it. Its reads are in their order, and none comes twice. */
typedef struct {
    footprint print;
    interval result;
} digest;

static bool is_of_note(const dossier *of, interval addresses)
{
    return !interval_is_single(addresses) || of->is_shared_scratch[addresses.low] ||
           of->protocol->program.cells.items[addresses.low].kind == CELL_STATE;
}

static void note_read(walker *walk, interval addresses, bool is_stale, cell consumer)
{
    tracing *all = walk->context;
    if (!is_of_note(all->dossier, addresses))
        return;
    if (consumer != NO_ADDRESS && walk->program->cells.items[consumer].kind != CELL_STATE)
        consumer = NO_ADDRESS;
    vec_push(all->arena, &all->made.reads, addresses);
    vec_push(all->arena, &all->made.uses, (cell_read){addresses, is_stale, consumer});
}

static void note_write(walker *walk, interval addresses, interval values)
{
    tracing *all = walk->context;
    if (!is_of_note(all->dossier, addresses))
        return;
    vec_push(all->arena, &all->made.writes, addresses);
    if (walk->is_certain && interval_is_single(addresses))
        vec_push(all->arena, &all->made.overwritten, (uint32_t)addresses.low);
    for (cell address = addresses.low; all->library && address <= addresses.high; address++)
        if (all->dossier->controlled[address] != NO_ACTOR)
            interval_include(&all->library->start_points[all->dossier->controlled[address]],
                             values);
}

static interval note_routine(walker *walk, const routine *called);

/* A walker tells of a routine only once, so each tracing needs its own. */
static void begin_tracing(tracing *all, walker *walk, int64_t allowance)
{
    *walk = (walker){.scratch = all->arena,
                     .program = &all->dossier->protocol->program,
                     .always = all->dossier->values,
                     .listener = {.read = note_read,
                                  .write = note_write,
                                  .summarise = all->library ? note_routine : NULL},
                     .context = all,
                     .allowance = allowance,
                     .ledger = all->library ? &all->library->ledger : NULL};
    facts_clear(&walk->now, true);
}

static const digest *digest_of(const tracing *caller, const routine *called)
{
    const map_value *known = map_find(&caller->library->digests, (uintptr_t)called);
    if (known)
        return known->constant;
    tracing all = {caller->dossier, caller->arena, .library = caller->library};
    walker walk;
    begin_tracing(&all, &walk, 0);
    digest *made = arena_new(all.arena, digest);
    made->result = walk_code(&walk, called->body, true);
    ranges_tidy(&all.made.writes);
    made->print.writes = all.made.writes;

    name_table seen = {.arena = arena_open_scratch(arena_budget(all.arena))};
    vec_each (use, &all.made.uses) {
        cell key[] = {use->addresses.low, use->addresses.high, use->is_stale, use->consumer};
        if (name_intern(&seen, key, sizeof key)->id == made->print.uses.count)
            vec_push(all.arena, &made->print.uses, *use);
    }
    arena_close(seen.arena);
    map_insert(all.arena, &all.library->digests, (uintptr_t)called)->constant = made;
    return made;
}

static interval note_routine(walker *walk, const routine *called)
{
    tracing *all = walk->context;
    const digest *known = digest_of(all, called);
    vec_each (use, &known->print.uses)
        note_read(walk, use->addresses, use->is_stale, use->consumer);
    vec_each (range, &known->print.writes)
        vec_push(all->arena, &all->made.writes, *range);
    budget_spend(arena_budget(all->arena), known->print.uses.count / 4);
    return known->result;
}

static footprint trace(tracing all, const code *guard, const code *effect, bool guard_may_fail)
{
    walker walk;
    begin_tracing(&all, &walk, all.dossier->allowance);
    if (guard && guard_may_fail)
        walk_guard(&walk, guard);
    else
        walk_condition(&walk, guard);
    ranges_tidy(&all.made.reads);
    vec_each (range, &all.made.reads)
        vec_push(all.arena, &all.made.guard_reads, *range);
    if (effect)
        walk_code(&walk, effect, false);
    for (uint32_t i = 0; walk.now.is_reached && i < walk.now.count; i++)
        if (walk.now.items[i].is_written && !walk.now.items[i].is_scratch)
            vec_push(all.arena, &all.made.overwritten, (uint32_t)walk.now.items[i].address);
    ranges_tidy(&all.made.reads);
    ranges_tidy(&all.made.writes);
    return all.made;
}

footprint dossier_footprint(const dossier *of, arena *arena, const code *condition)
{
    return trace((tracing){.dossier = of, .arena = arena}, condition, NULL, false);
}

/* ---- Owners ---- */

static void claim(uint32_t *owner, uint32_t user)
{
    *owner = *owner == UNOWNED || *owner == user ? user : NO_ACTOR;
}

static void find_owners(dossier *made, arena *arena)
{
    const protocol *of = made->protocol;
    size_t count = of->program.cells.count;
    uint32_t *owner = arena_array(arena, uint32_t, count);
    bool *is_written = arena_array(arena, bool, count), *is_local = arena_array(arena, bool, count);
    for (size_t address = 0; address < count; address++)
        owner[address] = of->program.cells.items[address].kind == CELL_STATE &&
                                 made->controlled[address] == NO_ACTOR
                             ? UNOWNED
                             : NO_ACTOR;
    for (uint32_t number = 0; number < of->actors.count; number++) {
        vec_each (address, &of->actors.items[number].locals) {
            claim(&owner[*address], number);
            is_local[*address] = true;
        }
    }
    vec_each (each, &of->commands) {
        const footprint *print = &made->footprints[(*each)->id];
        if ((*each)->actor == NO_ACTOR)
            continue;
        ranges_each(address, &print->reads) claim(&owner[address], (*each)->actor);
        ranges_each(address, &print->writes)
        {
            is_written[address] |= of->program.cells.items[address].kind == CELL_STATE;
            if (!is_local[address])
                claim(&owner[address], (*each)->actor);
        }
        budget_spend(arena_budget(arena), 1);
    }
    for (size_t address = 0; address < count; address++) {
        is_written[address] |= made->controlled[address] != NO_ACTOR;
        if (owner[address] == UNOWNED)
            owner[address] = NO_ACTOR;
    }
    made->owner = owner;
    made->is_written = is_written;
}

static void index_cells(dossier *made, arena *arena)
{
    const protocol *of = made->protocol;
    uint32_t *controlled = arena_array(arena, uint32_t, of->program.cells.count);
    for (size_t address = 0; address < of->program.cells.count; address++)
        controlled[address] = NO_ACTOR;
    for (uint32_t number = 0; number < of->actors.count; number++)
        if (of->actors.items[number].address != NO_CELL_ADDRESS)
            controlled[of->actors.items[number].address] = number;
    made->controlled = controlled;

    bool *is_shared_scratch = arena_array(arena, bool, of->program.cells.count);
    vec_each (address, &of->carried)
        is_shared_scratch[*address] = true;
    if (of->last_resort != NO_CELL_ADDRESS)
        is_shared_scratch[of->last_resort] = true;
    made->is_shared_scratch = is_shared_scratch;
}

dossier *dossier_new(arena *arena, const protocol *of, const requirement *const *asked,
                     size_t count)
{
    dossier *made = arena_new(arena, dossier);
    made->protocol = of;
    made->allowance = LEAST_FUEL + (int64_t)(FUEL_PER_PASS / (of->commands.count + 1));
    made->values =
        values_of(arena, (all_code){of, asked, count, &(fuel_ledger){arena, {0}}}, made->allowance);
    index_cells(made, arena);

    interval *start_points = arena_array(arena, interval, of->actors.count);
    for (size_t i = 0; i < of->actors.count; i++)
        start_points[i] = NO_CELL;
    footprint *footprints = arena_array(arena, footprint, of->commands.count);
    tracing blank = {
        .dossier = made, .arena = arena, .library = &(library){start_points, {arena, {0}}, {0}}};
    vec_each (each, &of->commands)
        footprints[(*each)->id] = trace(blank, (*each)->guard, (*each)->effect, true);
    made->footprints = footprints;
    made->start_points = start_points;
    find_owners(made, arena);
    return made;
}
