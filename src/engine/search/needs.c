#include "engine/search/needs.h"

#include "base/bits.h"
#include "flow/relevance.h"

/* ---- Cells that matter somewhere ---- */

static void weigh(relevance *all, const footprint *print)
{
    vec_each (read, &print->uses)
        relevance_add_read(all, read->addresses, read->is_stale, read->consumer);
}

/* Renaming moves values along an array, so its cells are stored all or none. */
static void level_symmetric_cells(const protocol *of, bool *is_stored)
{
    for (bool has_changed = true; has_changed;) {
        has_changed = false;
        vec_each (index, &of->symmetry.indices) {
            bool *own = &is_stored[index->address],
                 *first = own - (size_t)index->member * index->stride;
            has_changed |= *own != *first;
            *own = *first = *own || *first;
        }
    }
}

static void find_stored(const dossier *of, arena *scratch, const footprint *observed, size_t count,
                        bool *is_stored)
{
    const protocol *whole = of->protocol;
    const program *data = &whole->program;
    address_set stored = address_set_new(scratch, data);
    relevance *all = relevance_new(scratch, data, stored);
    for (size_t i = 0; i < whole->commands.count; i++)
        weigh(all, &of->footprints[i]);
    for (size_t i = 0; i < count; i++)
        weigh(all, &observed[i]);
    vec_each (member, &whole->actors)
        if (member->address != NO_CELL_ADDRESS)
            relevance_add_read(all, interval_of((cell)member->address), true, NO_ADDRESS);
    relevance_settle(all);
    for (uint32_t address = 0; address < data->cells.count; address++)
        is_stored[address] =
            data->cells.items[address].kind == CELL_STATE && address_set_has(stored, address);
    level_symmetric_cells(whole, is_stored);
}

/* ---- Cells that are dead at some control points ---- */

#define NOT_OWN UINT32_MAX

/* Sets of one actor's own cells. */
typedef struct {
    const dossier *dossier;
    arena *scratch;
    const uint32_t *number_of; /* by address; right only for the cells of this actor */
    uint32_t actor;
    index_vec addresses;
    menu commands;
    size_t words;
    uint64_t *live; /* by control point */
} own_cells;

static uint32_t own_number(const own_cells *own, uint32_t address)
{
    return own->dossier->owner[address] == own->actor ? own->number_of[address] : NOT_OWN;
}

static void add_own(const own_cells *own, interval addresses, uint64_t *set)
{
    for (cell address = addresses.low; address <= addresses.high; address++)
        if (own_number(own, (uint32_t)address) != NOT_OWN)
            bits_add(set, own_number(own, (uint32_t)address));
}

static uint64_t *live_at(const own_cells *own, uint32_t point)
{
    return own->live + point * own->words;
}

/* What is live at `after` is live at `before`, unless it is `killed` on the way. */
typedef struct {
    uint32_t before;
    const uint64_t *killed;
} flow;

typedef VEC(flow) flow_vec;

static flow_vec *list_flows(own_cells *own)
{
    const actor *member = &own->dossier->protocol->actors.items[own->actor];
    flow_vec *into = arena_array(own->scratch, flow_vec, member->points.count);
    vec_each (each, &own->commands) {
        const footprint *print = &own->dossier->footprints[(*each)->id];
        vec_each (read, &print->uses)
            if (read->is_stale)
                add_own(own, read->addresses, live_at(own, (*each)->source));
        uint64_t *killed = bits_new(own->scratch, own->addresses.count);
        vec_each (address, &print->overwritten)
            add_own(own, interval_of((cell)*address), killed);
        vec_push(own->scratch, &into[(*each)->target], (flow){(*each)->source, killed});
    }
    const uint64_t *none = bits_new(own->scratch, own->addresses.count);
    interval starts = interval_meet(own->dossier->start_points[own->actor],
                                    (interval){0, (cell)member->points.count - 1});
    for (uint32_t point = 0; point < member->points.count; point++)
        for (cell start = starts.low; member->points.items[point].is_absent && start <= starts.high;
             start++)
            vec_push(own->scratch, &into[start], (flow){point, none});
    return into;
}

static void spread_liveness(own_cells *own)
{
    size_t points = own->dossier->protocol->actors.items[own->actor].points.count;
    own->words = bits_words(own->addresses.count);
    own->live = arena_array(own->scratch, uint64_t, points * own->words);
    const flow_vec *into = list_flows(own);
    index_vec pending = {0};
    for (uint32_t point = 0; point < points; point++)
        vec_push(own->scratch, &pending, point);
    while (pending.count) {
        uint32_t after = vec_pop(&pending);
        vec_each (way, &into[after]) {
            uint64_t *before = live_at(own, way->before), news = 0;
            for (size_t i = 0; i < own->words; i++) {
                uint64_t added = live_at(own, after)[i] & ~way->killed[i] & ~before[i];
                before[i] |= added;
                news |= added;
            }
            if (news)
                vec_push(own->scratch, &pending, way->before);
            budget_spend(arena_budget(own->scratch), 1);
        }
    }
}

static void list_resets(const own_cells *own, arena *arena, index_vec *resets)
{
    vec_each (each, &own->commands) {
        uint64_t *dying =
            arena_copy(own->scratch, live_at(own, (*each)->source), own->words * sizeof *dying);
        vec_each (range, &own->dossier->footprints[(*each)->id].writes)
            add_own(own, *range, dying);
        for (size_t i = 0; i < own->words; i++)
            for (uint64_t dead = dying[i] & ~live_at(own, (*each)->target)[i]; dead;
                 dead &= dead - 1)
                vec_push(arena, &resets[(*each)->id],
                         own->addresses.items[64 * i + (size_t)__builtin_ctzll(dead)]);
    }
}

static void find_resets(const dossier *of, arena *arena, struct arena *scratch, const bool *may_die,
                        index_vec *resets)
{
    const protocol *whole = of->protocol;
    uint32_t *number_of = arena_array(scratch, uint32_t, whole->program.cells.count);
    own_cells *owns = arena_array(scratch, own_cells, whole->actors.count);
    for (uint32_t i = 0; i < whole->actors.count; i++)
        owns[i] =
            (own_cells){.dossier = of, .scratch = scratch, .number_of = number_of, .actor = i};
    for (uint32_t address = 0; address < whole->program.cells.count; address++) {
        number_of[address] = NOT_OWN;
        if (of->owner[address] != NO_ACTOR && may_die[address]) {
            index_vec *addresses = &owns[of->owner[address]].addresses;
            number_of[address] = (uint32_t)addresses->count;
            vec_push(scratch, addresses, address);
        }
    }
    vec_each (each, &whole->commands)
        if ((*each)->actor != NO_ACTOR)
            vec_push(scratch, &owns[(*each)->actor].commands, *each);
    for (uint32_t i = 0; i < whole->actors.count; i++) {
        if (owns[i].addresses.count && whole->actors.items[i].address != NO_CELL_ADDRESS) {
            spread_liveness(&owns[i]);
            list_resets(&owns[i], arena, resets);
        }
    }
}

static bool is_nothing_dead(const protocol *of, const bool *is_stored, const index_vec *resets)
{
    for (size_t address = 0; address < of->program.cells.count; address++)
        if (of->program.cells.items[address].kind == CELL_STATE && !is_stored[address])
            return false;
    for (size_t i = 0; i < of->commands.count; i++)
        if (resets[i].count)
            return false;
    return true;
}

needs needs_find(arena *arena, const dossier *of, const code *const *observed, size_t count,
                 bool keeps_all)
{
    const protocol *whole = of->protocol;
    size_t cells = whole->program.cells.count;
    bool *is_stored = arena_array(arena, bool, cells),
         *is_observed = arena_array(arena, bool, cells);
    index_vec *resets = arena_array(arena, index_vec, whole->commands.count);
    struct arena *scratch = arena_open_scratch(arena_budget(arena));
    VEC(footprint) prints = {0};
    for (size_t i = 0; i < count; i++) {
        vec_push(scratch, &prints, dossier_footprint(of, scratch, observed[i]));
        ranges_each(address, &vec_last(&prints).reads) is_observed[address] = true;
    }
    /* Where idling is a deadlock, it matters whether any cell changes. */
    if (keeps_all || whole->idling_is_deadlock) {
        for (size_t address = 0; address < cells; address++)
            is_stored[address] = whole->program.cells.items[address].kind == CELL_STATE;
    } else {
        vec_each (member, &whole->actors)
            vec_each (point, &member->points)
                if (point->independent_when)
                    vec_push(scratch, &prints,
                             dossier_footprint(of, scratch, point->independent_when));
        find_stored(of, scratch, prints.items, prints.count, is_stored);

        bool *may_die = arena_copy(scratch, is_stored, cells);
        vec_each (print, &prints)
            ranges_each(address, &print->reads) may_die[address] = false;
        find_resets(of, arena, scratch, may_die, resets);
    }
    arena_close(scratch);
    return (needs){is_stored, is_observed, resets, is_nothing_dead(whole, is_stored, resets)};
}
