#include "network/survey_parts.h"

enum {
    FUEL_PER_PASS = 1 << 17, /* shared among the edges */
    LEAST_FUEL = 1 << 9,
    EFFECTS_FUEL_FACTOR = 16, /* effects are sought once, and a lost one is dear */
};

walker survey_walker(const survey *of, arena *scratch, walk_listener listener, void *context)
{
    return (walker){.scratch = scratch,
                    .program = &of->network->program,
                    .always = of->values,
                    .listener = listener,
                    .context = context,
                    .allowance = of->allowance};
}

static void walk_afresh(walker *walk, const code *run)
{
    facts_clear(&walk->now, true);
    if (run)
        walk_code(walk, run, true);
}

void survey_walk_conditions(const survey *of, walker *walk)
{
    for (size_t i = 0; i < of->observed_count; i++)
        walk_afresh(walk, of->observed[i]);
    vec_each (member, &of->network->processes) {
        vec_each (place, &member->locations)
            walk_afresh(walk, place->invariant);
        vec_each (step, &member->edges)
            walk_afresh(walk, step->channel);
    }
}

/* Other guards run before the update does, and so do other updates if the edge receives. */
static bool lasts_until_update(const survey *of, uint32_t mover, const edge *taken, cell address)
{
    vec_each (selected, &taken->selections)
        if (selected->address == (uint32_t)address)
            return true;
    if (of->network->program.cells.items[address].kind != CELL_STATE ||
        address_set_has(of->locations, (uint32_t)address))
        return false;
    uint32_t sharer = of->sharers[address];
    return !taken->channel || taken->sends || sharer == NO_PROCESS || sharer == mover + 1;
}

void survey_walk_guard(const survey *of, walker *walk, uint32_t mover, const edge *taken)
{
    facts *known = &walk->now;
    facts_clear(known, true);
    if (taken->guard)
        walk_guard(walk, taken->guard);
    uint32_t count = known->count;
    known->count = 0;
    for (uint32_t i = 0; i < count; i++)
        if (lasts_until_update(of, mover, taken, known->items[i].address))
            known->items[known->count++] = known->items[i];
}

/* Renaming moves values along a row, so its cells must be treated alike, even where the fuel has
 * reached further for one than for another. */
static void level_row(survey *of, const uint32_t *row, uint32_t size)
{
    interval values = NO_CELL;
    bool is_live = false;
    for (uint32_t i = 0; i < size; i++) {
        values = interval_hull(values, of->values[row[i]]);
        is_live |= address_set_has(of->live, row[i]);
    }
    for (uint32_t i = 0; i < size; i++) {
        of->values[row[i]] = values;
        if (is_live)
            address_set_add_next(of->live, interval_of((cell)row[i]));
    }
}

survey *survey_new(arena *arena, const network *of, const code *const *observed, size_t count)
{
    size_t edges = 1;
    address_set locations = address_set_new(arena, &of->program);
    vec_each (member, &of->processes) {
        edges += member->edges.count;
        address_set_add_next(locations, interval_of((cell)member->address));
    }
    survey *made = arena_new(arena, survey);
    *made = (survey){.network = of,
                     .observed = observed,
                     .observed_count = count,
                     .locations = locations,
                     .allowance = LEAST_FUEL + (int64_t)(FUEL_PER_PASS / edges)};
    survey_find_values(made, arena);
    survey_find_live(made, arena);
    vec_each (set, &of->scalar_sets)
        vec_each (row, &set->cell_rows)
            level_row(made, *row, set->size);
    return made;
}

interval survey_cell(const survey *of, uint32_t address)
{
    return of->values[address];
}

bool survey_is_live(const survey *of, uint32_t address)
{
    return address_set_has(of->live, address) || address_set_has(of->locations, address);
}

typedef struct {
    arena *arena;
    possible_effect_vec all;
} effect_list;

static void list_effect(walker *walk, possible_effect emitted)
{
    effect_list *list = walk->context;
    vec_push(list->arena, &list->all, emitted);
}

possible_effect_vec survey_effects(const survey *of, arena *arena, const code *run)
{
    effect_list list = {.arena = arena};
    if (run && run->emits) {
        walker walk = survey_walker(of, arena, (walk_listener){.emit = list_effect}, &list);
        walk.allowance *= EFFECTS_FUEL_FACTOR;
        walk_afresh(&walk, run);
    }
    return list.all;
}
