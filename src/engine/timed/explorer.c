#include "engine/timed/explorer.h"

#include <string.h>

#include "base/stress.h"

enum {
    MOST_KEPT_SUCCESSORS = UNLESS_STRESSED(64, 2),
    VIEW_LIFE = UNLESS_STRESSED(2048, 0), /* in effort, so that an arena serves many small states */
};

static void close_view(void *resource)
{
    explorer *closed = resource;
    arena_close(closed->view.arena);
    closed->view.arena = NULL;
}

static successor *successor_new(const explorer *of)
{
    const blueprint *plan = of->composer->blueprint;
    size_t size = plan->network->clocks.count + 1;
    successor *made = arena_new(of->arena, successor);
    made->frame = frame_new(of->arena, plan->network);
    made->packed = arena_array(of->arena, uint32_t, packing_words(of->packing));
    made->fired.state = arena_array(of->arena, cell, plan->addresses.count);
    made->sources = arena_array(of->arena, uint32_t, size);
    made->values = arena_array(of->arena, int32_t, size);
    return made;
}

explorer *explorer_new(arena *arena, const abstraction *by, const packing *packing, clock_limit own)
{
    const blueprint *plan = by->model->plan;
    uint32_t size = (uint32_t)plan->network->clocks.count + 1;
    explorer *made = arena_new(arena, explorer);
    *made = (explorer){arena,
                       arena_budget(arena),
                       by,
                       packing,
                       own,
                       composer_new(arena, plan),
                       .here = frame_new(arena, plan->network),
                       .zone = zone_new(arena, size),
                       .packed = arena_array(arena, uint32_t, packing_words(packing)),
                       .floor = zone_new(arena, size),
                       .compact = arena_allocate(arena, 1, compact_room(size)),
                       .guarded = zone_new(arena, size),
                       .moved = zone_new(arena, size),
                       .spare_zone = zone_new(arena, size),
                       .row = arena_array(arena, bound, zone_stride(size))};
    made->state =
        arena_copy(arena, made->composer->arrival.state, plan->addresses.count * sizeof(cell));
    pack(packing, made->state, made->packed);
    made->next = made->spare = successor_new(made);
    made->view = (zone_view){.composer = made->composer, .places = made->here.places};
    arena_defer(arena, close_view, made);
    return made;
}

void explorer_use_symmetry(explorer *of, const symmetry *by)
{
    of->symmetry = by;
    of->renaming = arena_array(of->arena, uint8_t, by->members);
    of->renamed = arena_array(of->arena, cell, by->plan->addresses.count);
    of->origins = arena_array(of->arena, uint32_t, by->plan->network->clocks.count + 1);
}

const sojourn *explorer_sojourn(explorer *of)
{
    if (!of->has_sojourn)
        composer_find_sojourn(of->composer);
    of->has_sojourn = true;
    return &of->composer->sojourn;
}

zone_view *explorer_view(explorer *of)
{
    explorer_sojourn(of);
    if (!of->view.arena) {
        of->view.arena = arena_open(of->budget);
        of->view_opened = of->budget->effort;
    }
    of->view.mishap.site = NULL;
    return &of->view;
}

static void load_state(explorer *of, const uint32_t *packed)
{
    size_t bytes = packing_words(of->packing) * sizeof *packed;
    if (of->load && *of->packed == *packed && memcmp(of->packed, packed, bytes) == 0)
        return;
    memcpy(of->packed, packed, bytes);
    of->load++;
    of->has_actions = false;
    unpack(of->packing, packed, of->state);
    frame_find(&of->here, of->abstraction, of->state, of->own);
}

void explorer_load(explorer *of, const uint32_t *packed, const compact_zone *stored)
{
    if (of->view.arena && of->budget->effort - of->view_opened > VIEW_LIFE)
        close_view(of);
    load_state(of, packed);
    of->zone.size = of->moved.size = of->here.size;
    if (stored->size == of->here.size) {
        compact_expand(of->zone, stored);
        return;
    }
    of->moved.size = stored->size;
    compact_expand(of->moved, stored);
    for (uint32_t i = 0; i < of->here.size; i++) {
        of->spare->sources[i] = i < stored->size ? i : 0;
        of->spare->values[i] = 0;
    }
    zone_remap(of->zone, of->moved, of->spare->sources, of->spare->values);
}

void explorer_open(explorer *of)
{
    if (!of->has_actions) {
        composer_visit(of->composer, of->state);
        of->has_sojourn = false;
        composer_find_actions(of->composer);
        of->has_actions = true;
    }
    if (of->abstraction->merging == MERGE_HOPEFULLY) {
        const constraint_vec *invariant = &explorer_sojourn(of)->invariant;
        zone_constrain_all(of->zone, invariant->items, invariant->count, of->here.places);
    }
}

/* ---- Successors ---- */

static void aim_at(explorer *of, const cell *state)
{
    successor *next = of->next;
    size_t bytes = packing_words(of->packing) * sizeof *next->packed;
    memcpy(next->packed, of->packed, bytes);
    budget_require(of->budget, repack(of->packing, of->state, state, next->packed),
                   "a variable has left the range that was worked out for it");
    next->hash = store_hash(next->packed, bytes);
    next->state = 0;
    if (of->states)
        store_prefetch(of->states, next->hash);
    else if (of->prefetch)
        of->prefetch(of->prefetch_context, next->hash);
    frame_find(&next->frame, of->abstraction, state, of->own);
}

void explorer_stay(explorer *of)
{
    of->next = of->spare;
    of->next->arrival = NULL;
    aim_at(of, of->state);
}

void explorer_aim(explorer *of, const uint32_t *packed)
{
    successor *next = of->next = of->spare;
    next->arrival = &next->fired;
    unpack(of->packing, packed, next->fired.state);
    frame_find(&next->frame, of->abstraction, next->fired.state, of->own);
}

static bool bounds_below(const sojourn *stay)
{
    bool does = false;
    vec_each (each, &stay->invariant)
        does |= !each->left;
    return does;
}

static void prepare(explorer *of, const arrival *reached)
{
    successor *next = of->next;
    const sojourn *stay = &reached->sojourn;
    next->arrival = reached;
    if (stay->mishap.site || stay->is_blocked)
        return;
    aim_at(of, reached->state);
    next->is_plain = !stay->is_urgent && !stay->stopped.count && !bounds_below(stay);
    for (uint32_t i = 0; i < next->frame.size; i++) {
        next->sources[i] = of->here.places[next->frame.clocks[i]];
        next->values[i] = 0;
    }
    vec_each (reset, &reached->resets) {
        uint32_t place = next->frame.places[reset->clock];
        next->sources[place] = 0;
        next->values[place] = place ? reset->value : 0;
    }
}

/* A renaming spoils a successor, so under symmetry none is kept. */
static void follow(explorer *of, action_id number)
{
    bool is_kept = number < MOST_KEPT_SUCCESSORS && !of->symmetry;
    while (is_kept && of->successors.count <= number) {
        successor *added = successor_new(of);
        vec_push(of->arena, &of->successors, added);
    }
    successor *next = of->next = is_kept ? of->successors.items[number] : of->spare;
    if (is_kept && next->load == of->load)
        return;
    composer_fire_into(of->composer, composer_action(of->composer, number), &next->fired);
    prepare(of, &next->fired);
    next->load = of->load;
}

static bool arrives(const explorer *of, action_id action, const receiver *to)
{
    const sojourn *stay = &of->next->arrival->sojourn;
    if (stay->mishap.site)
        to->fault(to->context, action, &stay->mishap);
    return !stay->mishap.site && !stay->is_blocked;
}

/* Other constraints that are broken stay so as time passes, so they need be tested only after. */
static bool settle(explorer *of, zone reached, bool delays)
{
    const sojourn *stay = &of->next->arrival->sojourn;
    const constraint_vec *invariant = &stay->invariant;
    bool is_plain = delays && of->next->is_plain;
    if (is_plain)
        zone_future(reached);
    if (!zone_constrain_all(reached, invariant->items, invariant->count, of->next->frame.places))
        return false;
    if (delays && !is_plain) {
        zone_view later = {.places = of->next->frame.places};
        later.arena = stay->stopped.count ? explorer_view(of)->arena : NULL;
        view_delay(&later, reached, stay);
    }
    return true;
}

/* Returns the zone under its new names. It takes the place of the guarded zone, which is spent.
 * A clock may be known not to matter under one name only, and then comes back as zero. */
static zone rename_successor(explorer *of, zone reached)
{
    const blueprint *plan = of->symmetry->plan;
    if (!symmetry_sort(of->symmetry, of->next->arrival->state, &of->next->frame, reached,
                       of->renaming))
        return reached;
    memcpy(of->renamed, of->next->arrival->state, plan->addresses.count * sizeof(cell));
    memcpy(of->origins, of->next->frame.places,
           (plan->network->clocks.count + 1) * sizeof(uint32_t));
    symmetry_rename(of->symmetry, of->renaming, of->renamed, of->origins);
    aim_at(of, of->renamed);
    for (uint32_t i = 0; i < of->next->frame.size; i++) {
        of->next->sources[i] = of->origins[of->next->frame.clocks[i]];
        of->next->values[i] = 0;
    }
    zone renamed = {of->guarded.bounds, of->next->frame.size};
    zone_remap(renamed, reached, of->next->sources, of->next->values);
    return renamed;
}

static void hand_on(explorer *of, zone guarded, action_id action, const receiver *to)
{
    of->moved.size = of->next->frame.size;
    budget_spend(of->budget, (uint64_t)of->next->frame.size * of->next->frame.size / 16 + 4);
    zone_remap(of->moved, guarded, of->next->sources, of->next->values);
    if (settle(of, of->moved, to->delays))
        to->receive(to->context, action,
                    of->symmetry ? rename_successor(of, of->moved) : of->moved);
}

void explorer_start(explorer *of, const receiver *to)
{
    of->zone.size = 1;
    prepare(of, &of->composer->arrival);
    if (arrives(of, NO_ACTION, to))
        hand_on(of, of->zone, NO_ACTION, to);
}

/* Returns a zone with no bounds if the guards fail. Most fail on one constraint alone. */
static zone meet_guards(explorer *of, const action *tried, zone from)
{
    const composer *steps = of->composer;
    zone met = from;
    for (uint32_t i = 0; i < tried->movers.count; i++) {
        slice guard = composer_member(steps, tried->movers, i)->guard;
        for (uint32_t k = guard.first; k < guard.first + guard.count; k++) {
            constraint placed = constraint_placed(steps->constraints.items[k], of->here.places);
            if (placed.limit >= zone_row(met, placed.left)[placed.right])
                continue;
            if (!zone_admits(met, placed))
                return (zone){0};
            if (met.bounds == from.bounds) {
                met = (zone){of->guarded.bounds, from.size};
                zone_copy(met, from);
            }
            zone_constrain(met, placed);
        }
    }
    return met;
}

static void take_action(explorer *of, action_id number, const federation *guarded,
                        const receiver *to)
{
    for (size_t i = 0; i < guarded->count; i++) {
        follow(of, number);
        if (!arrives(of, number, to))
            return;
        hand_on(of, guarded->items[i], number, to);
    }
}

static bool is_contested(const composer *steps)
{
    bool is = steps->has_polls;
    vec_each (each, &steps->actions)
        is |= each->priority != steps->actions.items[0].priority;
    return is;
}

void explorer_expand(explorer *of, zone from, const receiver *to)
{
    composer *steps = of->composer;
    candidates all = {.count = steps->actions.count, .listed = steps->actions.count};
    if (steps->has_polls)
        all = view_candidates(explorer_view(of), from);
    if (steps->blueprint->has_priorities && is_contested(steps)) {
        const federation *takeable = view_takeable(explorer_view(of), all, from);
        for (size_t i = 0; i < all.count; i++)
            take_action(of, candidate(all, i), &takeable[i], to);
        return;
    }
    for (size_t i = 0; i < all.listed; i++) {
        const action *tried = &steps->actions.items[i];
        zone met = meet_guards(of, tried, from);
        federation guarded = {&met, met.bounds != NULL, 1};
        if (met.bounds && tried->decliners.count)
            guarded = view_enabled(explorer_view(of), tried, met);
        take_action(of, i, &guarded, to);
    }
    for (size_t i = 0; i < all.count - all.listed; i++)
        take_action(of, all.outcomes[i].id, all.outcomes[i].left, to);
}
