/* The values of each cell, by abstract interpretation (Cousot and Cousot): passes over all code
 * grow the intervals, with widening, until they hold still; a few more then narrow them. */
#include "network/survey_parts.h"

enum {
    PATIENCE = 2, /* the passes in which a cell may grow before it is widened */
    MOST_GROWING_PASSES = 24,
    MOST_NARROWING_PASSES = 3,
};

typedef struct {
    interval landmarks; /* the numbers that it is compared with */
    uint32_t latest_growth, growths;
} history;

typedef struct {
    survey *survey;
    arena *arena;
    const cell_info *cells;
    interval *found; /* while they grow, these are the survey's own values */
    history *histories;
    address_set flooded; /* taken to hold their whole range, and to be written by many */
    uint32_t pass, sharer;
    bool is_growing, has_changed, has_widened;
} valuation;

/* A counter mostly stops at the number that it is compared with, or just past it. */
static int64_t next_stop(int64_t reached, int64_t landmark, int64_t limit)
{
    if (reached > limit)
        return INT32_MAX + 1LL;
    if (reached > landmark + 1 || landmark >= limit)
        return limit;
    return reached > landmark ? reached : landmark;
}

static interval widened(valuation *all, cell address, interval grown)
{
    history *past = &all->histories[address];
    past->growths += past->latest_growth != all->pass;
    past->latest_growth = all->pass;
    if (past->growths <= PATIENCE)
        return grown;
    all->has_widened = true;
    interval old = all->found[address], range = all->cells[address].range;
    int64_t low = grown.low, high = grown.high;
    if (low < old.low)
        low = -next_stop(-low, -(int64_t)past->landmarks.low, -(int64_t)range.low);
    if (high > old.high)
        high = next_stop(high, past->landmarks.high, range.high);
    return interval_clipped(low, high);
}

static void add_values(valuation *all, cell address, interval values, uint32_t sharer)
{
    if (all->cells[address].kind == CELL_CONSTANT)
        return;
    if (!interval_covers(all->found[address], values)) {
        interval grown = interval_hull(all->found[address], values);
        all->found[address] = all->is_growing ? widened(all, address, grown) : grown;
        all->has_changed = true;
    }
    uint32_t *known = &all->survey->sharers[address];
    if (all->is_growing && all->cells[address].kind == CELL_STATE && sharer != NO_PROCESS &&
        *known != sharer && *known != MANY_PROCESSES) {
        *known = *known == NO_PROCESS ? sharer : MANY_PROCESSES;
        all->has_changed = true;
    }
}

static void flood(valuation *all, interval addresses)
{
    for (cell address; (address = address_set_add_next(all->flooded, addresses)) != NO_ADDRESS;)
        add_values(all, address, all->cells[address].range, MANY_PROCESSES);
}

static void note_write(walker *walk, interval addresses, interval values)
{
    valuation *all = walk->context;
    uint32_t sharer = walk->is_summarising ? MANY_PROCESSES : all->sharer;
    if (interval_is_single(addresses))
        add_values(all, addresses.low, values, sharer);
    else if (addresses.high - addresses.low >= MOST_CELLS_SCANNED)
        flood(all, addresses);
    else
        for (cell address = addresses.low; address <= addresses.high; address++)
            add_values(all, address, interval_meet(values, all->cells[address].range), sharer);
}

static void note_landmark(walker *walk, cell address, cell with)
{
    interval *landmarks = &((valuation *)walk->context)->histories[address].landmarks;
    *landmarks = interval_hull(*landmarks, interval_of(with));
}

static void include(interval *values, interval more)
{
    *values = interval_hull(*values, more);
}

/* Symmetry reduction keeps states that only a renamed initial state leads to. */
static void seed_renamings(const network *of, const scalar_set *set, interval *values)
{
    vec_each (holder, &set->holders)
        include(&values[*holder], (interval){0, (cell)set->size - 1});
    vec_each (row, &set->cell_rows) {
        interval initials = NO_CELL;
        for (uint32_t i = 0; i < set->size; i++)
            include(&initials, interval_of(of->program.cells.items[(*row)[i]].initial));
        for (uint32_t i = 0; i < set->size; i++)
            include(&values[(*row)[i]], initials);
    }
}

/* The values that no code has to store. */
static void seed(const network *of, interval *values)
{
    const cell_info *cells = of->program.cells.items;
    for (size_t address = 0; address < of->program.cells.count; address++)
        values[address] = interval_of(cells[address].initial);
    vec_each (member, &of->processes) {
        include(&values[member->address], (interval){0, (cell)member->locations.count - 1});
        vec_each (step, &member->edges)
            vec_each (selected, &step->selections)
                include(&values[selected->address], cells[selected->address].range);
    }
    vec_each (set, &of->scalar_sets)
        seed_renamings(of, set, values);
}

static void make_pass(valuation *all)
{
    const survey *of = all->survey;
    arena *scratch = arena_open_scratch(arena_budget(all->arena));
    walk_listener listener = {.write = note_write, .compare = note_landmark};
    walker walk = survey_walker(of, scratch, listener, all);
    all->pass++;
    all->has_changed = false;
    all->flooded = address_set_new(scratch, &of->network->program);
    all->sharer = NO_PROCESS;
    survey_walk_conditions(of, &walk);
    for (uint32_t mover = 0; mover < of->network->processes.count; mover++) {
        vec_each (step, &of->network->processes.items[mover].edges) {
            all->sharer = step->channel ? mover + 1 : NO_PROCESS;
            survey_walk_guard(of, &walk, mover, step);
            if (step->update)
                walk_code(&walk, step->update, false);
        }
    }
    arena_close(scratch);
}

static void grow(valuation *all)
{
    all->is_growing = true;
    do
        make_pass(all);
    while (all->has_changed && all->pass < MOST_GROWING_PASSES);
    if (!all->has_changed)
        return;
    /* A long chain of cells would take a pass for each link. */
    all->has_widened = true;
    for (size_t address = 0; address < all->survey->network->program.cells.count; address++)
        add_values(all, (cell)address, all->cells[address].range, MANY_PROCESSES);
}

/* What the code stores, given sound intervals, makes sound intervals again. */
static bool narrow(valuation *all)
{
    survey *of = all->survey;
    all->is_growing = false;
    seed(of->network, all->found);
    make_pass(all);
    bool has_narrowed = false;
    for (size_t address = 0; address < of->network->program.cells.count; address++) {
        has_narrowed |= !interval_covers(all->found[address], of->values[address]);
        of->values[address] = interval_meet(of->values[address], all->found[address]);
    }
    return has_narrowed;
}

void survey_find_values(survey *of, arena *arena)
{
    size_t count = of->network->program.cells.count;
    of->values = arena_array(arena, interval, count);
    of->sharers = arena_array(arena, uint32_t, count);
    seed(of->network, of->values);

    valuation all = {.survey = of,
                     .arena = arena_open_scratch(arena_budget(arena)),
                     .cells = of->network->program.cells.items,
                     .found = of->values};
    all.histories = arena_array(all.arena, history, count);
    for (size_t address = 0; address < count; address++)
        all.histories[address].landmarks = NO_CELL;
    grow(&all);
    all.found = arena_array(all.arena, interval, count);
    for (int pass = 0; all.has_widened && pass < MOST_NARROWING_PASSES; pass++)
        if (!narrow(&all))
            break;
    arena_close(all.arena);
}
