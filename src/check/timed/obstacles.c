/* Why an edge of a network is part of no enabled step. It asks the composer's questions again, in
 * the composer's order, and tells the first answer that is no. */
#include "check/model.h"
#include "check/timed/window.h"
#include "network/blueprint.h"

static const char UNEXPLAINED[] = "nothing is in the way of an edge that is not enabled";

typedef struct {
    arena *arena;
    const narrator *teller;
    const network *network;
    composer *composer;
    const openings *enabled;
    legend names;
    walker walker;
} examiner;

static const location *location_of(const examiner *by, uint32_t number)
{
    const process *read = &by->network->processes.items[number];
    return &read->locations.items[by->walker.memory[read->address]];
}

static const char *edge_name(const examiner *by, const offer *named)
{
    const process *owner = &by->network->processes.items[named->process];
    return arena_format(by->arena, "%s: %s -> %s", owner->name,
                        owner->locations.items[named->edge->source].name,
                        owner->locations.items[named->edge->target].name);
}

/* ---- Guards and invariants ---- */

/* Whether some of the window meets it; `next` is NULL for a guard. Otherwise, it tells why not. */
static bool can_meet(examiner *by, const code *condition, const arrival *next, window *within,
                     kripke_obstacle *told)
{
    if (!walker_holds(&by->walker, condition) && !by->walker.fault.site) {
        legend_blame(&by->names, &by->walker, told);
        return false;
    }
    vec_each (each, &by->walker.emitted) {
        if (each->effect.kind > EMIT_AT_MOST)
            continue;
        const cell *operands = each->effect.operands;
        constraint wanted = {(uint32_t)operands[0], (uint32_t)operands[1],
                             bound_new(operands[2], each->effect.kind == EMIT_BELOW)};
        wanted = next ? constraint_before_resets(next, wanted) : wanted;
        if (window_narrow(within, wanted))
            continue;
        binding_list values = {0}, read = legend_reads(&by->names, &by->walker, each->condition);
        window_describe(within, wanted, &values);
        vec_each (value, &read)
            vec_push(by->arena, &values, *value);
        const code_note *part = each->condition;
        told->kind = KRIPKE_BLOCKED_BY_CLOCKS;
        told->values = bindings_of(values);
        told->place = public_place(part ? part->place : (span){0});
        told->reason =
            !part ? "a clock constraint cannot hold"
                  : arena_format(by->arena, "`%s` cannot %s", legend_text(&by->names, part),
                                 part->kind == NOTE_NEGATION ? "be false" : "hold");
        return false;
    }
    return true;
}

static bool guard_can_hold(examiner *by, const offer *tried, window *within, kripke_obstacle *told)
{
    choose_selections(by->network, tried, &by->walker);
    return can_meet(by, tried->edge->guard, NULL, within, told);
}

static bool invariants_can_hold(examiner *by, const action *tried, window *within,
                                kripke_obstacle *told)
{
    const arrival *next = composer_fire(by->composer, tried);
    composer_visit(by->composer, next->state);
    bool can = true;
    for (uint32_t i = 0; can && !next->sojourn.mishap.site && i < by->network->processes.count;
         i++) {
        can = can_meet(by, location_of(by, i)->invariant, next, within, told);
        if (can)
            continue;
        told->kind = KRIPKE_BLOCKED_BY_INVARIANT;
        told->reason = arena_format(by->arena, "afterwards, in the invariant of %s.%s, %s",
                                    by->network->processes.items[i].name, location_of(by, i)->name,
                                    told->reason);
    }
    composer_visit(by->composer, by->enabled->from->state);
    return can;
}

/* ---- Partners ---- */

static uint32_t channel_of(examiner *by, const offer *made)
{
    choose_selections(by->network, made, &by->walker);
    cell number = walker_run(&by->walker, made->edge->channel);
    return made->edge->channel && !by->walker.is_halted ? (uint32_t)number : NO_CHANNEL;
}

static void blame_partner(const examiner *by, const offer *partner, kripke_obstacle *told)
{
    told->kind = KRIPKE_BLOCKED_BY_PARTNER;
    told->reason =
        arena_format(by->arena, "for its partner %s, %s", edge_name(by, partner), told->reason);
}

/* Whether an edge can take the other side. If only its guard is in the way, it tells that. */
static bool can_answer(examiner *by, const offer *asking, offer other, kripke_obstacle *told)
{
    const code *channel = other.edge->channel;
    if (!channel || other.edge->sends == asking->edge->sends ||
        channel->low > (cell)asking->channel || channel->high < (cell)asking->channel)
        return false;
    for (uint32_t choices = choice_count(by->network, other.edge); other.choice < choices;
         other.choice++) {
        if (channel_of(by, &other) != asking->channel)
            continue;
        if (walker_holds(&by->walker, other.edge->guard))
            return true;
        if (!told->reason) {
            legend_blame(&by->names, &by->walker, told);
            blame_partner(by, &other, told);
        }
    }
    return false;
}

static bool has_partner(examiner *by, const offer *asking, kripke_obstacle *told)
{
    const channel *used = &by->network->channels.items[asking->channel];
    if (used->is_broadcast && asking->edge->sends)
        return true;
    for (uint32_t i = 0; i < by->network->processes.count; i++) {
        const process *other = &by->network->processes.items[i];
        vec_each (each, &other->edges)
            if (i != asking->process && (cell)each->source == by->walker.memory[other->address] &&
                can_answer(by, asking, (offer){.process = i, .edge = each}, told))
                return true;
    }
    told->kind = KRIPKE_BLOCKED_BY_PARTNER;
    if (!told->reason)
        told->reason = arena_format(by->arena, "no other process is at an edge with `%s%c`",
                                    used->name, asking->edge->sends ? '?' : '!');
    return false;
}

static void blame_commitment(const examiner *by, kripke_obstacle *told)
{
    uint32_t i = 0;
    while (i + 1 < by->network->processes.count && !location_of(by, i)->is_committed)
        i++;
    budget_require(arena_budget(by->arena), location_of(by, i)->is_committed, UNEXPLAINED);
    told->kind = KRIPKE_BLOCKED_BY_COMMITMENT;
    told->values = (kripke_bindings){0};
    told->place = public_place(location_of(by, i)->place);
    told->reason = arena_format(
        by->arena, "%s is in the committed location %s, and takes no part in this step",
        by->network->processes.items[i].name, location_of(by, i)->name);
}

/* ---- Actions ---- */

static bool is_same_offer(const offer *first, const offer *second)
{
    return first->edge == second->edge && first->choice == second->choice;
}

static bool takes_part(const examiner *by, const action *in, const offer *sought)
{
    for (uint32_t i = 0; i < in->movers.count; i++)
        if (is_same_offer(composer_member(by->composer, in->movers, i), sought))
            return true;
    return false;
}

static void blame_priority(const examiner *by, action tried, kripke_obstacle *told)
{
    vec_each (each, &by->enabled->all) {
        const action *other = composer_action(by->composer, each->action);
        if (other->priority <= tried.priority)
            continue;
        const offer *first = composer_member(by->composer, other->movers, 0);
        told->kind = KRIPKE_BLOCKED_BY_PRIORITY;
        told->place = public_place(first->edge->place);
        told->reason = arena_format(by->arena, "%s is enabled, and has a higher priority",
                                    edge_name(by, first));
        return;
    }
    budget_require(arena_budget(by->arena), tried.decliners.count, UNEXPLAINED);
    told->kind = KRIPKE_BLOCKED_BY_PARTNER;
    told->reason = "a process would have to stay out of the broadcast, and it cannot";
}

static kripke_obstacle explain_action(examiner *by, const action *tried, const offer *own,
                                      window within)
{
    kripke_obstacle told = {0};
    for (uint32_t i = 0; i < tried->movers.count; i++) {
        const offer *other = composer_member(by->composer, tried->movers, i);
        if (!is_same_offer(other, own) && !guard_can_hold(by, other, &within, &told)) {
            blame_partner(by, other, &told);
            return told;
        }
    }
    if (invariants_can_hold(by, tried, &within, &told))
        blame_priority(by, *tried, &told);
    return told;
}

static void explain_among(examiner *by, candidates all, const offer *tried, const window *within,
                          kripke_obstacle *told)
{
    for (size_t i = 0; i < all.count; i++) {
        if (!by->composer->blueprint->has_priorities && told->kind == KRIPKE_BLOCKED_BY_INVARIANT)
            return;
        const action *each = composer_action(by->composer, candidate(all, i));
        if (!takes_part(by, each, tried))
            continue;
        kripke_obstacle found = explain_action(by, each, tried, window_clone(within));
        *told = found.kind > told->kind ? found : *told;
    }
}

/* An outcome of a poll in the making. */
typedef struct {
    const offer *tried;
    bool has_committed;
} party;

/* A sieve for the outcomes that the offer joins, with only the others that they need. */
static const void *keep_needed(void *context, const void *among, const offer *made, bool joins)
{
    const examiner *by = context;
    const party *so_far = among;
    bool commits = !so_far->has_committed && location_of(by, made->process)->is_committed;
    bool must_join =
        commits || made->edge->sends || !made->guard.count || is_same_offer(made, so_far->tried);
    if (joins != must_join)
        return NULL;
    return commits ? arena_copy(by->arena, &(party){so_far->tried, true}, sizeof(party)) : so_far;
}

/* Of the actions that it is in, the one that comes nearest to being enabled speaks for all. */
static kripke_obstacle explain(examiner *by, const offer *tried)
{
    kripke_obstacle told = {0};
    window within = window_of(by->teller, by->enabled);
    if (!guard_can_hold(by, tried, &within, &told))
        return told;
    explain_among(by, by->enabled->tried, tried, &within, &told);
    if (!told.reason && by->composer->has_polls) {
        candidates few = composer_sift(by->composer, by->arena, (sieve){keep_needed, by},
                                       &(party){tried, false});
        explain_among(by, few, tried, &within, &told);
    }
    if (!told.reason && (tried->channel == NO_CHANNEL || has_partner(by, tried, &told)))
        blame_commitment(by, &told);
    return told;
}

/* ---- The list ---- */

/* A guard that is a choice between clock constraints has made several edges of one. */
static const edge *first_alternative(const process *owner, const edge *one)
{
    while (one > owner->edges.items && one[-1].place.begin == one->place.begin &&
           one[-1].target == one->target && one[-1].update == one->update)
        one--;
    return one;
}

static uint64_t key_of(const examiner *by, map *numbers, const offer *named)
{
    const edge *whole =
        first_alternative(&by->network->processes.items[named->process], named->edge);
    map_value *number = map_insert(by->arena, numbers, (uintptr_t)whole);
    if (!number->number)
        number->number = numbers->count;
    return pair_key((uint32_t)number->number, named->choice);
}

static void add_obstacle(examiner *by, offer tried, obstacle_page *page)
{
    const process *owner = &by->network->processes.items[tried.process];
    tried.channel = channel_of(by, &tried);
    kripke_obstacle told = explain(by, &tried);
    for (offer other = tried; ++other.edge < owner->edges.items + owner->edges.count &&
                              first_alternative(owner, other.edge) == tried.edge;) {
        kripke_obstacle found = explain(by, &other);
        told = found.kind > told.kind ? found : told;
    }
    told.move = narrate_move(by->teller, &tried);
    told.move.place = public_place(tried.edge->place);
    if (tried.channel != NO_CHANNEL)
        told.channel =
            arena_format(by->arena, "%s%c", by->network->channels.items[tried.channel].name,
                         tried.edge->sends ? '!' : '?');
    vec_push(by->arena, &page->items, told);
}

static bool is_listed(const examiner *by, const process *owner, const edge *tried,
                      const obstacle_page *page, kripke_move *ends)
{
    *ends = (kripke_move){.process = owner->name,
                          .source = owner->locations.items[tried->source].name,
                          .target = owner->locations.items[tried->target].name,
                          .edge = KRIPKE_NO_EDGE};
    return (cell)tried->source == by->walker.memory[owner->address] && page_admits(page, ends);
}

void find_network_obstacles(const narrator *by, const openings *enabled, obstacle_page *page)
{
    composer *steps = by->stage->composer;
    examiner made = {by->arena,
                     by,
                     by->stage->network,
                     steps,
                     enabled,
                     network_legend(by),
                     (walker){.arena = by->arena, .memory = steps->machine->memory}};
    map numbers = {0}, is_enabled = {0};
    vec_each (each, &enabled->all) {
        slice movers = composer_action(steps, each->action)->movers;
        for (uint32_t i = 0; i < movers.count; i++)
            map_insert(by->arena, &is_enabled,
                       key_of(&made, &numbers, composer_member(steps, movers, i)));
    }
    for (uint32_t i = 0; i < made.network->processes.count; i++) {
        const process *owner = &made.network->processes.items[i];
        kripke_move ends;
        vec_each (each, &owner->edges) {
            if (!is_listed(&made, owner, each, page, &ends) ||
                first_alternative(owner, each) != each)
                continue;
            uint32_t choices = choice_count(made.network, each);
            budget_spend(arena_budget(by->arena), choices);
            for (offer tried = {.process = i, .edge = each}; tried.choice < choices; tried.choice++)
                if (!map_find(&is_enabled, key_of(&made, &numbers, &tried)) && page_counts(page))
                    add_obstacle(&made, tried, page);
        }
        vec_each (each, &owner->dropped) {
            if (!is_listed(&made, owner, each, page, &ends) || !page_counts(page))
                continue;
            ends.place = public_place(each->place);
            vec_push(
                by->arena, &page->items,
                (kripke_obstacle){.move = ends,
                                  .reason = "its guard is false in every state of this process"});
        }
    }
}
