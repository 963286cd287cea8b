#include "lower/transitions.h"

enum {
    MOST_TRANSITIONS = 30000,
    MOST_FIRINGS = 1 << 20,
    MOST_FORKS = 40, /* in the chains from one command, or else they are cut at each fork */
    LONGEST_CHAIN = 1 << 11,
};

typedef struct {
    arena *arena;
    transition_table *made;
    const protocol *protocol;
    executor *run;
    expr_pool *pool;
    map junction_numbers;

    uint32_t from;
    firing_vec chain;
    bool cuts;
    size_t fork_count, firing_count;
} tabulator;

/* ---- Variables ---- */

static const char *name_cell(tabulator *work, const dossier *known, const map *shown,
                             uint32_t address)
{
    if (known->controlled[address] != NO_ACTOR)
        return work->protocol->actors.items[known->controlled[address]].name;
    const map_value *name = map_find(shown, address);
    return name ? name->constant : arena_format(work->arena, "cell%u", address);
}

static void add_variable(tabulator *work, const dossier *known, const map *shown, uint32_t address)
{
    transition_table *made = work->made;
    interval values = known->is_written[address] ? known->values[address] : NO_CELL;
    vec_each (start, &made->starts)
        values = interval_hull(values, interval_of((*start)[address]));
    if (interval_is_empty(values))
        return;
    work->run->cells[address] = expr_scalar(work->pool, values.low);
    if (interval_is_single(values))
        return;
    const domain *range = domain_range(work->pool, values.low, values.high);
    made->variables[address] = circuit_add_variable(
        made->circuit, name_cell(work, known, shown, address), range, false, (span){0});
    vec_push(work->arena, &made->addresses, address);
    work->run->cells[address] =
        expr_variable(work->pool, EXPR_VARIABLE, made->variables[address], range);
}

/* The shared cells come first, and then those of each actor. */
static void add_variables(tabulator *work, const dossier *known)
{
    const protocol *of = work->protocol;
    map shown = {0};
    vec_each (each, &of->variables)
        map_insert(work->arena, &shown, each->address)->constant = each->name;
    index_vec *groups = arena_array(work->arena, index_vec, of->actors.count + 1);
    for (uint32_t address = 0; address < of->program.cells.count; address++) {
        uint32_t user = known->controlled[address] != NO_ACTOR ? known->controlled[address]
                                                               : known->owner[address];
        work->made->variables[address] = NO_VARIABLE;
        if (of->program.cells.items[address].kind == CELL_STATE)
            vec_push(work->arena, &groups[user == NO_ACTOR ? 0 : user + 1], address);
    }
    for (size_t i = 0; i <= of->actors.count; i++)
        vec_each (address, &groups[i])
            add_variable(work, known, &shown, *address);
}

/* ---- Chains ---- */

static firing_vec chain_so_far(const tabulator *work)
{
    size_t count = work->chain.count;
    return (firing_vec){count ? arena_copy(work->arena, work->chain.items, count * sizeof(firing))
                              : NULL,
                        count, count};
}

static void add_transition(tabulator *work, const expr *guard, uint32_t to)
{
    if (expr_is(guard, false))
        return;
    transition added = {
        .from = work->from, .to = to, .guard = guard, .firings = chain_so_far(work)};
    executor_list_changes(work->run, 0, work->arena, &added.changes);
    size_t kept = 0;
    vec_each (change, &added.changes)
        if (work->made->variables[change->address] != NO_VARIABLE)
            added.changes.items[kept++] = *change;
    added.changes.count = kept;
    vec_push(work->arena, &work->made->transitions, added);
}

hazard_kind hazard_of_fault(const code_fault *fault)
{
    static const hazard_kind KINDS[] = {[FAULT_ERROR] = HAZARD_ERROR,
                                        [FAULT_GAP] = HAZARD_GAP,
                                        [FAULT_VETO] = HAZARD_DROPPED_MOVE,
                                        [FAULT_OUTGROWN] = HAZARD_OUTGROWN};
    return KINDS[fault->kind];
}

static void add_hazard(tabulator *work, encounter met, const expr *path)
{
    met.when = term_and(work->pool, path, met.when);
    if (expr_is(met.when, false) ||
        (met.fault && met.fault->kind == FAULT_VETO && !met.fault->is_move))
        return;
    vec_push(work->arena, &work->made->hazards,
             (hazard){met.fault ? hazard_of_fault(met.fault) : HAZARD_MARK, met, work->from,
                      chain_so_far(work)});
}

static void set_cell(tabulator *work, uint32_t address, cell value)
{
    if (address != NO_CELL_ADDRESS)
        executor_write(work->run, address, expr_scalar(work->pool, value));
}

static uint32_t junction_of(tabulator *work, const menu *next)
{
    map_value *number = map_insert(work->arena, &work->junction_numbers, (uintptr_t)next);
    if (!number->number) {
        number->number = work->made->junctions.count;
        vec_push(work->arena, &work->made->junctions, next);
    }
    return (uint32_t)number->number;
}

static bool is_cut(const tabulator *work, const menu *next)
{
    if (next->count > 1 || next->items[0]->parameters.count || next->items[0]->needs_next ||
        work->chain.count > LONGEST_CHAIN / 2)
        return true;
    for (size_t i = 0; i + 1 < work->chain.count; i++)
        if (work->chain.items[i].command->next == next)
            return true;
    return false;
}

static const expr *try_menu(tabulator *work, const menu *offered, const expr *path);

/* After a command that needs no other. */
static void go_on(tabulator *work, const menu *next, const expr *path)
{
    const protocol *of = work->protocol;
    vec_each (address, &of->carried)
        set_cell(work, *address, of->program.cells.items[*address].initial);
    set_cell(work, of->last_resort, 0);
    bool has_next = next && next->count, is_fork = has_next && is_cut(work, next);
    if (is_fork && work->cuts)
        add_transition(work, path, junction_of(work, next));
    else if (!has_next)
        add_transition(work, path, 0);
    else if (!is_fork || ++work->fork_count <= MOST_FORKS)
        add_transition(work, term_unless(work->pool, path, try_menu(work, next, path)), 0);
}

static void run_command(tabulator *work, firing tried)
{
    const protocol *of = work->protocol;
    const command *fired = tried.command;
    executor *run = work->run;
    uint32_t control = of->actors.items[fired->actor].address;
    run->met.count = 0;
    run->reach = control == NO_CELL_ADDRESS
                     ? expr_boolean(work->pool, true)
                     : term_is(work->pool, run->cells[control], fired->source);
    set_cell(work, control, (cell)fired->source);
    for (size_t i = fired->parameters.count; i-- > 0;) {
        uint32_t address = fired->parameters.items[i].address;
        interval range = of->program.cells.items[address].range;
        uint64_t count = (uint64_t)((int64_t)range.high - range.low + 1);
        set_cell(work, address, (cell)(range.low + (int64_t)(tried.choice % count)));
        tried.choice = (uint32_t)(tried.choice / count);
    }
    if (fired->guard) {
        const expr *holds = term_truth(work->pool, execute(run, fired->guard));
        run->reach = term_and(work->pool, run->reach, holds);
    }
    if (fired->effect)
        execute(run, fired->effect);
    set_cell(work, control, (cell)fired->target);
}

/* Lists all that can follow where `path` holds, and returns where the firing is enabled. */
static const expr *try_firing(tabulator *work, firing tried, const expr *path)
{
    executor *run = work->run;
    size_t since = run->trail.count;
    if (++work->firing_count > MOST_FIRINGS || work->chain.count == LONGEST_CHAIN ||
        work->made->transitions.count > MOST_TRANSITIONS)
        run->obstacle = "its steps are too many to list";
    vec_push(work->arena, &work->chain, tried);
    run_command(work, tried);

    const expr *faults = expr_boolean(work->pool, false), *enabled = run->reach;
    VEC(encounter) marks = {0};
    vec_each (met, &run->met) {
        if (!met->fault) {
            vec_push(work->arena, &marks, *met);
            continue;
        }
        add_hazard(work, *met, path);
        if (met->fault->kind != FAULT_VETO)
            faults = term_or(work->pool, faults, met->when);
    }
    const expr *onward = term_and(work->pool, path, enabled);
    if (expr_is(onward, false) || run->obstacle)
        enabled = expr_boolean(work->pool, false);
    else if (tried.command->needs_next)
        enabled = term_and(work->pool, enabled, try_menu(work, tried.command->next, onward));
    else
        go_on(work, tried.command->next, onward);
    enabled = term_or(work->pool, enabled, faults);
    vec_each (met, &marks)
        add_hazard(work, *met, term_and(work->pool, path, enabled));
    work->chain.count--;
    executor_undo(run, since);
    return enabled;
}

static const expr *try_command(tabulator *work, const command *tried, const expr *path)
{
    const expr *enabled = expr_boolean(work->pool, false);
    uint32_t choices = command_choice_count(work->protocol, tried);
    for (uint32_t i = 0; i < choices && !work->run->obstacle; i++)
        enabled = term_or(work->pool, enabled, try_firing(work, (firing){tried, i}, path));
    return enabled;
}

static const expr *try_menu(tabulator *work, const menu *offered, const expr *path)
{
    const expr *enabled = expr_boolean(work->pool, false);
    for (size_t i = 0; offered && i < offered->count; i++)
        enabled = term_or(work->pool, enabled, try_command(work, offered->items[i], path));
    return enabled;
}

/* Whole chains if they are few, and otherwise chains that are cut. */
static const expr *try_first(tabulator *work, const command *first, const expr *path)
{
    transition_table *made = work->made;
    size_t transitions = made->transitions.count, hazards = made->hazards.count;
    work->cuts = false;
    work->fork_count = 0;
    const expr *enabled = try_command(work, first, path);
    if (work->fork_count <= MOST_FORKS)
        return enabled;
    made->transitions.count = transitions;
    made->hazards.count = hazards;
    work->cuts = true;
    return try_command(work, first, path);
}

/* ---- The whole ---- */

static void begin_steps(tabulator *work)
{
    const protocol *of = work->protocol;
    const expr *always = expr_boolean(work->pool, true), *some = expr_boolean(work->pool, false);
    menu desperate = {0};
    work->run->watched = of->last_resort;
    vec_each (member, &of->actors) {
        vec_each (point, &member->points) {
            vec_each (first, &point->menu) {
                work->run->has_read_watched = false;
                some = term_or(work->pool, some, try_first(work, *first, always));
                if (work->run->has_read_watched)
                    vec_push(work->arena, &desperate, *first);
            }
        }
    }
    const expr *none = expr_not(work->pool, some);
    set_cell(work, of->last_resort, 1);
    vec_each (first, &desperate)
        some = term_or(work->pool, some, try_first(work, *first, none));
    executor_undo(work->run, 0);
    work->made->has_step = some;
}

transition_table *tabulate_transitions(arena *arena, const dossier *of, memory_vec starts)
{
    const program *data = &of->protocol->program;
    transition_table *made = arena_new(arena, transition_table);
    *made = (transition_table){.protocol = of->protocol,
                               .circuit = circuit_new(arena),
                               .variables = arena_array(arena, uint32_t, data->cells.count),
                               .starts = starts};
    expr_pool *pool = made->circuit->exprs;
    made->executor = executor_new(arena, pool, data);
    made->executor->reach = expr_boolean(pool, true);
    tabulator work = {arena, made, of->protocol, made->executor, .pool = pool};
    add_variables(&work, of);
    vec_push(arena, &made->junctions, NULL);
    begin_steps(&work);
    for (work.from = 1; work.from < made->junctions.count; work.from++) {
        const expr *stuck = expr_boolean(pool, true), *always = stuck;
        const menu *offered = made->junctions.items[work.from];
        vec_each (first, offered)
            stuck = term_unless(pool, stuck, try_first(&work, *first, always));
        add_transition(&work, stuck, 0);
    }
    return made;
}
