/* Abstract interpretation (Cousot and Cousot): passes over all code
 * grow the intervals, with widening, until they hold still; a few more then narrow them. */
#include "flow/values.h"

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
    const value_problem *problem;
    arena *arena;
    const cell_info *cells;
    interval *values;
    interval *found; /* while they grow, these are the values themselves */
    history *histories;
    address_set flooded; /* taken to hold their whole range, and to be written by any code */
    uint32_t pass;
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

static void add_values(valuation *all, cell address, interval values, bool is_any_code)
{
    if (all->cells[address].kind == CELL_CONSTANT)
        return;
    if (!interval_covers(all->found[address], values)) {
        interval grown = interval_hull(all->found[address], values);
        all->found[address] = all->is_growing ? widened(all, address, grown) : grown;
        all->has_changed = true;
    }
    const value_problem *problem = all->problem;
    if (all->is_growing && problem->note_writer)
        all->has_changed |= problem->note_writer(problem->context, address, is_any_code);
}

static void flood(valuation *all, interval addresses)
{
    for (cell address; (address = address_set_add_next(all->flooded, addresses)) != NO_ADDRESS;)
        add_values(all, address, all->cells[address].range, true);
}

static void note_write(walker *walk, interval addresses, interval values)
{
    valuation *all = walk->context;
    if (interval_is_single(addresses))
        add_values(all, addresses.low, values, walk->is_summarising);
    else if (addresses.high - addresses.low >= MOST_CELLS_SCANNED)
        flood(all, addresses);
    else
        for (cell address = addresses.low; address <= addresses.high; address++)
            add_values(all, address, interval_meet(values, all->cells[address].range),
                       walk->is_summarising);
}

static void note_landmark(walker *walk, cell address, cell with)
{
    interval *landmarks = &((valuation *)walk->context)->histories[address].landmarks;
    *landmarks = interval_hull(*landmarks, interval_of(with));
}

static void seed(const value_problem *problem, interval *values)
{
    for (size_t address = 0; address < problem->program->cells.count; address++)
        values[address] = interval_of(problem->program->cells.items[address].initial);
    problem->seed(problem->context, values);
}

static void make_pass(valuation *all)
{
    const value_problem *problem = all->problem;
    walker walk = {.scratch = arena_open_scratch(arena_budget(all->arena)),
                   .program = problem->program,
                   .always = all->values,
                   .listener = {.write = note_write, .compare = note_landmark},
                   .context = all,
                   .allowance = problem->allowance};
    all->pass++;
    all->has_changed = false;
    all->flooded = address_set_new(walk.scratch, problem->program);
    problem->walk_all(problem->context, &walk);
    arena_close(walk.scratch);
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
    for (size_t address = 0; address < all->problem->program->cells.count; address++)
        add_values(all, (cell)address, all->cells[address].range, true);
}

/* What the code stores, given sound intervals, makes sound intervals again. */
static bool narrow(valuation *all)
{
    all->is_growing = false;
    seed(all->problem, all->found);
    make_pass(all);
    bool has_narrowed = false;
    for (size_t address = 0; address < all->problem->program->cells.count; address++) {
        has_narrowed |= !interval_covers(all->found[address], all->values[address]);
        all->values[address] = interval_meet(all->values[address], all->found[address]);
    }
    return has_narrowed;
}

interval *find_values(arena *arena, const value_problem *problem)
{
    size_t count = problem->program->cells.count;
    interval *values = arena_array(arena, interval, count);
    seed(problem, values);
    valuation all = {.problem = problem,
                     .arena = arena_open_scratch(arena_budget(arena)),
                     .cells = problem->program->cells.items,
                     .values = values,
                     .found = values};
    all.histories = arena_array(all.arena, history, count);
    for (size_t address = 0; address < count; address++)
        all.histories[address].landmarks = NO_CELL;
    grow(&all);
    all.found = arena_array(all.arena, interval, count);
    for (int pass = 0; all.has_widened && pass < MOST_NARROWING_PASSES; pass++)
        if (!narrow(&all))
            break;
    arena_close(all.arena);
    return values;
}
