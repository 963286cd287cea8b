#include "engine/equivalence/distinguish.h"

#include <stdlib.h>

#include "base/sorting.h"

/* Two states, as they stood just before they parted. */
typedef struct {
    explainer *with;
    const distinction *known;
    const lts *system;
    arena *scratch;
    moment parted;
} scene;

typedef struct {
    uint32_t state;
    uint32_t parent; /* the place in the region that it was reached from */
    bool is_bottom;
} member;

typedef struct {
    uint64_t class; /* of its target at the time */
    const graph_edge *edge;
    uint32_t member;
} option;

/* What a state reaches by inert edges, and the other edges from there in ascending order. */
typedef struct {
    VEC(member) members;
    VEC(option) options;
} region;

static moment parting(const scene *at, uint32_t first, uint32_t second)
{
    const distinction *known = at->known;
    return partition_parting(known->history, known->block_of[first], known->block_of[second]);
}

static int compare_options(const void *first, const void *second)
{
    const option *left = first, *right = second;
    int order = order_of(left->edge->action, right->edge->action);
    return order ? order : order_of(left->class, right->class);
}

/* A round goes by the blocks that it began with, but for silent edges to parts that have left. */
static uint64_t class_of_target(const scene *at, uint32_t state, const graph_edge *edge)
{
    const partition *history = at->known->history;
    uint32_t round = moment_round(at->parted), block = at->known->block_of[edge->target];
    bool has_left = history->is_branching && edge->action == SILENT_ACTION &&
                    moment_round(parting(at, state, edge->target)) == round;
    return pair_key(has_left, partition_ancestor(history, block, round + has_left));
}

static region survey(const scene *at, uint32_t start)
{
    region made = {0};
    map seen = {0};
    vec_push(at->scratch, &made.members, (member){start, NO_INDEX, true});
    for (uint32_t i = 0; i < made.members.count; i++) {
        uint32_t state = made.members.items[i].state;
        budget_spend(arena_budget(at->scratch), 1 + lts_degree(at->system, state));
        lts_each_edge (edge, at->system, state) {
            if (!at->known->history->is_branching || edge->action != SILENT_ACTION ||
                parting(at, start, edge->target) < at->parted) {
                vec_push(at->scratch, &made.options,
                         (option){class_of_target(at, start, edge), edge, i});
                continue;
            }
            made.members.items[i].is_bottom = false;
            if (!map_insert(at->scratch, &seen, edge->target)->number++)
                vec_push(at->scratch, &made.members, (member){edge->target, i, true});
        }
    }
    if (made.options.count)
        qsort(made.options.items, made.options.count, sizeof(option), compare_options);
    return made;
}

/* An option that the other region cannot match, and how many it has with the same action. */
typedef struct {
    const option *unmatched;
    size_t rival_count;
} difference;

static difference find_difference(const region *own, const region *other)
{
    difference best = {NULL, SIZE_MAX};
    const option *rivals = other->options.items;
    size_t begin = 0, end = 0, next = 0;
    vec_each (tried, &own->options) {
        uint32_t action = tried->edge->action;
        while (begin < other->options.count && rivals[begin].edge->action < action)
            begin++;
        while (end < other->options.count && rivals[end].edge->action <= action)
            end++;
        while (next < end && compare_options(&rivals[next], tried) < 0)
            next++;
        bool is_matched = next < end && compare_options(&rivals[next], tried) == 0;
        bool is_nearer = end - begin == best.rival_count && tried->member < best.unmatched->member;
        if (!is_matched && (end - begin < best.rival_count || is_nearer))
            best = (difference){tried, end - begin};
    }
    return best;
}

static index_vec targets_with(const scene *at, const region *of, uint32_t action)
{
    index_vec targets = {0};
    vec_each (each, &of->options)
        if (each->edge->action == action)
            vec_push(at->scratch, &targets, each->edge->target);
    return targets;
}

/* True on the way to a member, and false wherever the other region can be left for `unguarded`. */
static const modal *guard_way(const scene *at, const region *own, uint32_t last,
                              const region *other, const modal *unguarded)
{
    index_vec way = {0}, exits = {0};
    vec_each (each, &other->options)
        if (each->edge->action == SILENT_ACTION &&
            modal_holds(&at->with->pool, unguarded, each->edge->target))
            vec_push(at->scratch, &exits, each->edge->target);
    if (!exits.count)
        return modal_true(&at->with->pool);
    for (uint32_t place = last; place != NO_INDEX; place = own->members.items[place].parent)
        vec_push(at->scratch, &way, own->members.items[place].state);
    return explain_sets(at->with, &way, &exits);
}

/* Silent steps lead through member `last` to `goal`, which is like nothing that the other reaches.
 */
static const modal *tell_by_silence(const scene *at, const region *own, uint32_t last,
                                    uint32_t goal, const region *other)
{
    modal_pool *pool = &at->with->pool;
    index_vec rivals = targets_with(at, other, SILENT_ACTION);
    vec_each (each, &other->members)
        vec_push(at->scratch, &rivals, each->state);
    const modal *then = explain_state(at->with, goal, &rivals);
    const modal *unguarded = modal_until(pool, modal_true(pool), then);
    return modal_until(pool, guard_way(at, own, last, other, unguarded), then);
}

static const modal *tell_by_option(const scene *at, const region *own, const option *taken,
                                   const region *other)
{
    modal_pool *pool = &at->with->pool;
    const graph_edge *edge = taken->edge;
    bool is_branching = at->known->history->is_branching;
    if (edge->action == DIVERGENCE)
        return modal_diverges(
            pool, guard_way(at, own, taken->member, other, modal_diverges(pool, modal_true(pool))));
    if (is_branching && edge->action == SILENT_ACTION)
        return tell_by_silence(at, own, taken->member, edge->target, other);

    index_vec rivals = targets_with(at, other, edge->action);
    if (at->known->saturated) {
        /* A weak step names the labels that it ends with. */
        size_t kept = 0;
        vec_each (rival, &rivals)
            if (lts_colour(at->system, *rival) == lts_colour(at->system, edge->target))
                rivals.items[kept++] = *rival;
        rivals.count = kept;
        return modal_weak_step(pool, own->members.items[0].state, edge,
                               explain_state(at->with, edge->target, &rivals));
    }
    const modal *step =
        modal_step(pool, edge->action, explain_state(at->with, edge->target, &rivals));
    if (!is_branching)
        return step;
    const modal *guard =
        guard_way(at, own, taken->member, other, modal_until(pool, modal_true(pool), step));
    return modal_until(pool, guard, modal_and(pool, guard, step));
}

/* Where both regions have the same options, one has a bottom state that lacks some. */
static const modal *tell_by_bottom(const scene *at, const region *own, const region *other)
{
    for (uint32_t i = 1; i < own->members.count; i++) {
        member tried = own->members.items[i];
        bool is_apart = tried.is_bottom;
        for (size_t j = 0; is_apart && j < other->members.count; j++) {
            budget_spend(arena_budget(at->scratch), 1);
            is_apart = parting(at, tried.state, other->members.items[j].state) == at->parted;
        }
        if (is_apart)
            return tell_by_silence(at, own, tried.parent, tried.state, other);
    }
    return NULL;
}

static const modal *tell_regions(const scene *at, const region *has, const region *lacks)
{
    modal_pool *pool = &at->with->pool;
    difference more = find_difference(has, lacks), less = find_difference(lacks, has);
    if (more.unmatched && more.rival_count <= less.rival_count)
        return tell_by_option(at, has, more.unmatched, lacks);
    if (less.unmatched)
        return modal_not(pool, tell_by_option(at, lacks, less.unmatched, has));
    const modal *made = tell_by_bottom(at, has, lacks);
    if (made)
        return made;
    made = tell_by_bottom(at, lacks, has);
    budget_require(arena_budget(at->scratch), made, "two states were parted for no reason");
    return modal_not(pool, made);
}

const modal *distinguish_pair(explainer *with, uint32_t has, uint32_t lacks)
{
    const distinction *known = with->context;
    scene at = {.with = with,
                .known = known,
                .system = known->saturated ? known->saturated : with->pool.system,
                .scratch = arena_open_scratch(arena_budget(with->pool.arena))};
    at.parted = parting(&at, has, lacks);
    region first = survey(&at, has), second = survey(&at, lacks);
    const modal *made = tell_regions(&at, &first, &second);
    arena_close(at.scratch);
    return made;
}

const modal *distinguish_sides(explainer *with, const index_vec *own, const index_vec *others)
{
    const distinction *known = with->context;
    arena *arena = with->pool.arena;
    uint64_t *is_matched = bits_new(arena, known->history->block_count);
    index_vec lack = {0};
    vec_each (state, others) {
        bits_add(is_matched, known->block_of[*state]);
        vec_push(arena, &lack, *state);
    }
    const uint32_t *unmatched = own->items;
    while (bits_has(is_matched, known->block_of[*unmatched]))
        unmatched++;
    return explain_state(with, *unmatched, &lack);
}
