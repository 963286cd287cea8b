/* The values of each cell of a network, and who writes it in a step of several processes. */
#include "flow/values.h"
#include "network/survey_parts.h"

typedef struct {
    survey *survey;
    uint32_t sharer; /* of the code being walked */
} valuing;

static bool note_sharer(void *context, cell address, bool is_any_code)
{
    const valuing *all = context;
    uint32_t sharer = is_any_code ? MANY_PROCESSES : all->sharer;
    uint32_t *known = &all->survey->sharers[address];
    if (all->survey->network->program.cells.items[address].kind != CELL_STATE ||
        sharer == NO_PROCESS || *known == sharer || *known == MANY_PROCESSES)
        return false;
    *known = *known == NO_PROCESS ? sharer : MANY_PROCESSES;
    return true;
}

/* Symmetry reduction keeps states that only a renamed initial state leads to. */
static void seed_renamings(const network *of, const scalar_set *set, interval *values)
{
    interval names = NO_CELL;
    for (uint32_t i = 0; i < set->size; i++)
        interval_include(&names, interval_of(member_name(set, i)));
    vec_each (holder, &set->holders)
        interval_include(&values[*holder], names);
    vec_each (row, &set->cell_rows) {
        interval initials = NO_CELL;
        for (uint32_t i = 0; i < set->size; i++)
            interval_include(&initials, interval_of(of->program.cells.items[(*row)[i]].initial));
        for (uint32_t i = 0; i < set->size; i++)
            interval_include(&values[(*row)[i]], initials);
    }
}

static void seed(void *context, interval *values)
{
    const network *of = ((const valuing *)context)->survey->network;
    const cell_info *cells = of->program.cells.items;
    vec_each (member, &of->processes) {
        interval_include(&values[member->address],
                         (interval){0, (cell)member->locations.count - 1});
        vec_each (step, &member->edges)
            vec_each (selected, &step->selections)
                interval_include(&values[selected->address], cells[selected->address].range);
    }
    vec_each (set, &of->scalar_sets)
        seed_renamings(of, set, values);
}

static void walk_all(void *context, walker *walk)
{
    valuing *all = context;
    const survey *of = all->survey;
    all->sharer = NO_PROCESS;
    survey_walk_conditions(of, walk);
    for (uint32_t mover = 0; mover < of->network->processes.count; mover++) {
        vec_each (step, &of->network->processes.items[mover].edges) {
            all->sharer = step->channel ? mover + 1 : NO_PROCESS;
            survey_walk_guard(of, walk, mover, step);
            if (step->update)
                walk_code(walk, step->update, false);
        }
    }
}

void survey_find_values(survey *of, arena *arena)
{
    const program *data = &of->network->program;
    of->sharers = arena_array(arena, uint32_t, data->cells.count);
    valuing all = {.survey = of};
    of->values = find_values(
        arena, &(value_problem){data, of->allowance, &all, seed, walk_all, note_sharer});
}
