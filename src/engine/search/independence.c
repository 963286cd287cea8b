#include "engine/search/independence.h"

enum {
    /* In commands. Each point inside a chain has chains of its own, so all would take their square.
     */
    LONGEST_CHAINS = 1 << 10,
};

typedef struct {
    const dossier *dossier;
    const protocol *protocol;
    const needs *kept;
    const onlooker *watching;
    arena *scratch;
    bool **is_watched;  /* by actor and point: whether the actor is there can make a difference */
    bool **has_callers; /* likewise: it can be drawn into a step that it did not begin */
    bool *is_seen;      /* by the id of code */
    uint32_t *visited;  /* by command: in which search */
    uint32_t search;
    uint32_t commands_left;       /* for that search */
    bool takes_promises;          /* likewise */
    bool **is_on_path, **is_done; /* by actor and point */
    point_standing **standings;
} analysis;

static const actor *actor_at(const analysis *all, uint32_t number)
{
    return &all->protocol->actors.items[number];
}

static bool **flags_by_point(const analysis *all)
{
    bool **flags = arena_array(all->scratch, bool *, all->protocol->actors.count);
    for (uint32_t i = 0; i < all->protocol->actors.count; i++)
        flags[i] = arena_array(all->scratch, bool, actor_at(all, i)->points.count);
    return flags;
}

/* ---- Who looks at control points ---- */

static void watch_points(analysis *all, interval addresses, interval points)
{
    addresses =
        interval_meet(addresses, (interval){0, (cell)all->protocol->program.cells.count - 1});
    for (cell address = addresses.low; address <= addresses.high; address++) {
        uint32_t watched = all->dossier->controlled[address];
        if (watched == NO_ACTOR)
            continue;
        interval real =
            interval_meet(points, (interval){0, (cell)actor_at(all, watched)->points.count - 1});
        for (cell point = real.low; point <= real.high; point++)
            all->is_watched[watched][point] = true;
    }
}

static interval block_at(const code *address, uint32_t cells)
{
    return interval_clipped(address->low, (int64_t)address->high + cells - 1);
}

static void watch_in_code(analysis *all, const code *node);

/* Only whether the value is `constant` matters. */
static void watch_in_test(analysis *all, const code *value, cell constant)
{
    if (value->op == CODE_LOAD) {
        watch_points(all, code_bounds(value->operands[0]), interval_of(constant));
        value = value->operands[0];
    }
    watch_in_code(all, value);
}

static void watch_in_code(analysis *all, const code *node)
{
    if (!node || !node->reads || all->is_seen[node->id])
        return;
    all->is_seen[node->id] = true;
    budget_spend(arena_budget(all->scratch), 1);
    const code *const *parts = node->operands;
    size_t first = 0;
    if ((node->op == CODE_EQUAL || node->op == CODE_UNEQUAL) && code_is_constant(parts[1]))
        watch_in_test(all, parts[first++], parts[1]->low);
    else if (node->op == CODE_IF)
        watch_in_test(all, parts[first++], 0);
    else if (node->op == CODE_LOAD)
        watch_points(all, code_bounds(parts[0]), ANY_CELL);
    if (node->op == CODE_SAME)
        watch_points(all, block_at(parts[0], node->number), ANY_CELL);
    if (node->op == CODE_SAME || node->op == CODE_COPY)
        watch_points(all, block_at(parts[1], node->number), ANY_CELL);
    for (size_t i = first; i < 3; i++)
        watch_in_code(all, parts[i]);
    if (node->op == CODE_CALL) {
        watch_in_code(all, node->routine->body);
        for (uint32_t i = 0; i < node->routine->parameter_count; i++)
            watch_in_code(all, node->arguments[i]);
    }
}

/* A chain that need not go on ends early unless these commands are enabled. So another actor that
 * arrives at one of them takes that shorter step away. */
static void watch_partners(analysis *all, uint32_t mover, const menu *next)
{
    vec_each (each, next) {
        const command *partner = *each;
        if (partner->actor == NO_ACTOR || all->visited[partner->id] == all->search)
            continue;
        all->visited[partner->id] = all->search;
        if (partner->actor != mover)
            all->is_watched[partner->actor][partner->source] = true;
        if (partner->needs_next && partner->next)
            watch_partners(all, mover, partner->next);
    }
}

static void study_links(analysis *all, const command *from)
{
    if (!from->needs_next) {
        all->search++;
        watch_partners(all, from->actor, from->next);
    }
    /* By waiting there the actor may enable a partner, which fairness may then force to move. */
    all->is_watched[from->actor][from->source] |=
        all->watching->sees_fairness && !all->protocol->partners_are_passive;
    vec_each (each, from->next) {
        const command *to = *each;
        if (to->actor == from->actor || to->actor == NO_ACTOR)
            continue;
        all->has_callers[to->actor][to->source] = true;
        /* Likewise for the actor that calls. */
        all->is_watched[to->actor][to->source] |= all->watching->sees_fairness;
    }
}

static void find_watched(analysis *all)
{
    for (size_t i = 0; i < all->watching->observed_count; i++)
        watch_in_code(all, all->watching->observed[i]);
    vec_each (each, &all->protocol->commands) {
        watch_in_code(all, (*each)->guard);
        watch_in_code(all, (*each)->effect);
        if ((*each)->next && (*each)->actor != NO_ACTOR)
            study_links(all, *each);
    }
    for (uint32_t i = 0; all->watching->sees_progress && i < all->protocol->actors.count; i++)
        for (size_t point = 0; point < actor_at(all, i)->points.count; point++)
            all->is_watched[i][point] |= actor_at(all, i)->points.items[point].is_progress;
}

/* ---- What commands touch ---- */

/* The worst of two. */
static point_kind combined(point_kind first, point_kind second)
{
    return first == POINT_DEPENDENT || second == POINT_INDEPENDENT ? first : second;
}

static point_kind kind_of_command(const analysis *all, const command *judged)
{
    const dossier *facts = all->dossier;
    const bool *is_watched = all->is_watched[judged->actor];
    if ((judged->source != judged->target &&
         (is_watched[judged->source] || is_watched[judged->target])) ||
        judged->needs_next || actor_at(all, judged->actor)->points.items[judged->target].is_absent)
        return POINT_DEPENDENT;
    point_kind kind = POINT_INDEPENDENT;
    ranges_each(address, &facts->footprints[judged->id].reads)
    {
        if (address == all->protocol->last_resort)
            return POINT_DEPENDENT;
        if (facts->is_written[address] && all->kept->is_stored[address] &&
            facts->owner[address] != judged->actor)
            kind = POINT_PROMISED;
    }
    ranges_each(address, &facts->footprints[judged->id].writes)
    {
        if (!all->kept->is_stored[address])
            continue;
        if (all->kept->is_observed[address] || facts->controlled[address] != NO_ACTOR)
            return POINT_DEPENDENT;
        if (facts->owner[address] != judged->actor)
            kind = POINT_PROMISED;
    }
    return kind;
}

/* Of all chains that begin on the menu. Lists the points at which they may end. */
static point_kind kind_of_chains(analysis *all, uint32_t mover, const menu *first, index_vec *ends)
{
    point_kind kind = POINT_INDEPENDENT;
    vec_each (each, first) {
        if (all->visited[(*each)->id] == all->search)
            continue;
        all->visited[(*each)->id] = all->search;
        budget_spend(arena_budget(all->scratch), 1);
        if ((*each)->actor != mover || !all->commands_left--)
            return POINT_DEPENDENT;
        kind = combined(kind, kind_of_command(all, *each));
        if (kind == POINT_PROMISED && !all->takes_promises)
            return POINT_DEPENDENT;
        if (kind != POINT_DEPENDENT && (*each)->next)
            kind = combined(kind, kind_of_chains(all, mover, (*each)->next, ends));
        if (kind == POINT_DEPENDENT)
            break;
        vec_push(all->scratch, ends, (*each)->target);
    }
    return kind;
}

static bool has_sure_choice(const menu *offered)
{
    size_t sure = 0;
    vec_each (each, offered)
        sure += !(*each)->guard;
    return sure > 1;
}

/* A depth-first search through the independent points, in which each edge back marks a head. */
static void judge_point(analysis *all, uint32_t mover, uint32_t number)
{
    point_standing *standing = &all->standings[mover][number];
    standing->is_head |= all->is_on_path[mover][number];
    if (all->is_done[mover][number])
        return;
    all->is_done[mover][number] = true;
    const control_point *point = &actor_at(all, mover)->points.items[number];
    /* A step from a progress point counts as progress, even if it goes nowhere. */
    if (!point->menu.count || all->has_callers[mover][number] ||
        (point->is_progress && all->watching->sees_progress))
        return;
    index_vec ends = {0};
    all->search++;
    all->commands_left = LONGEST_CHAINS;
    all->takes_promises = point->independent_when && !all->watching->sees_fairness;
    point_kind kind = kind_of_chains(all, mover, &point->menu, &ends);
    if (kind == POINT_DEPENDENT)
        return;
    standing->kind = kind;
    standing->has_choice = has_sure_choice(&point->menu);
    all->is_on_path[mover][number] = true;
    vec_each (end, &ends)
        judge_point(all, mover, *end);
    all->is_on_path[mover][number] = false;
}

point_standing **find_independence(arena *arena, const dossier *of, const needs *kept,
                                   const onlooker *watching)
{
    const protocol *whole = of->protocol;
    point_standing **standings = arena_array(arena, point_standing *, whole->actors.count);
    for (size_t i = 0; i < whole->actors.count; i++)
        standings[i] = arena_array(arena, point_standing, whole->actors.items[i].points.count);
    /* Any step at all keeps a last resort disabled, and fairness can tell that it was. */
    if (watching->sees_fairness && whole->last_resort != NO_CELL_ADDRESS)
        return standings;
    analysis all = {.dossier = of,
                    .protocol = whole,
                    .kept = kept,
                    .watching = watching,
                    .standings = standings};
    all.scratch = arena_open_scratch(arena_budget(arena));
    all.is_watched = flags_by_point(&all);
    all.has_callers = flags_by_point(&all);
    all.is_on_path = flags_by_point(&all);
    all.is_done = flags_by_point(&all);
    all.is_seen = arena_array(all.scratch, bool, whole->program.code_count);
    all.visited = arena_array(all.scratch, uint32_t, whole->commands.count);
    find_watched(&all);
    for (uint32_t i = 0; i < whole->actors.count; i++)
        for (uint32_t point = 0; actor_at(&all, i)->address != NO_CELL_ADDRESS &&
                                 point < actor_at(&all, i)->points.count;
             point++)
            judge_point(&all, i, point);
    arena_close(all.scratch);
    return standings;
}
