#include "network/composer.h"

#include <string.h>

#include "network/composer_parts.h"

static void scatter(composer *of, const cell *state)
{
    const index_vec *addresses = &of->blueprint->addresses;
    cell *restrict memory = of->machine->memory;
    vec_each (part, &of->blueprint->inner->stretches)
        memcpy(memory + part->address, state + part->place, part->count * sizeof *state);
    if (of->blueprint->inner->stretches.count)
        return;
    for (size_t i = 0; i < addresses->count; i++)
        memory[addresses->items[i]] = state[i];
}

static void gather(const composer *of, cell *restrict state)
{
    const index_vec *addresses = &of->blueprint->addresses;
    const cell *memory = of->machine->memory;
    vec_each (part, &of->blueprint->inner->stretches)
        memcpy(state + part->place, memory + part->address, part->count * sizeof *state);
    if (of->blueprint->inner->stretches.count)
        return;
    for (size_t i = 0; i < addresses->count; i++)
        state[i] = memory[addresses->items[i]];
}

void composer_visit(composer *of, const cell *state)
{
    memmove(of->inner->visited, state, of->blueprint->addresses.count * sizeof *state);
    scatter(of, state);
}

/* ---- Running code ---- */

static inline cell run(composer *of, vm_entry entry, mishap *fault)
{
    vm *machine = of->machine;
    machine->effects.count = 0;
    cell value = vm_run(machine, entry);
    if (machine->fault && !fault->site)
        *fault = (mishap){machine->fault, machine->offender, machine->allowed};
    return value;
}

static inline void add_constraints(composer *of, constraint_vec *constraints, index_vec *stopped)
{
    vec_each (emitted, &of->machine->effects) {
        const cell *operands = emitted->operands;
        if (emitted->kind <= EMIT_AT_MOST)
            vec_push(of->inner->arena, constraints,
                     (constraint){(uint32_t)operands[0], (uint32_t)operands[1],
                                  bound_new(operands[2], emitted->kind == EMIT_BELOW)});
        else if (emitted->kind == EMIT_STOP && stopped)
            vec_push(of->inner->arena, stopped, (uint32_t)operands[0]);
    }
}

cell composer_evaluate(composer *of, vm_entry entry, constraint_vec *emitted, mishap *fault)
{
    cell value = run(of, entry, fault);
    add_constraints(of, emitted, NULL);
    return value;
}

static inline void set_selections(composer *of, const offer *made)
{
    for (size_t i = 0; i < made->edge->selections.count; i++)
        of->machine->memory[made->edge->selections.items[i].address] =
            selection_value(of->inner->network, made, i);
}

/* ---- Offers ---- */

static inline void add_offer(composer *of, const compiled_edge *tried, uint32_t choice)
{
    offer made = {.process = tried->process,
                  .edge = tried->edge,
                  .choice = choice,
                  .channel = tried->edge->channel ? (uint32_t)tried->channels.low : NO_CHANNEL,
                  .guard.first = (uint32_t)of->constraints.count,
                  .compiled = tried};
    set_selections(of, &made);
    if (tried->guard != NO_ENTRY) {
        if (!run(of, tried->guard, &made.mishap) && !made.mishap.site)
            return;
        add_constraints(of, &of->constraints, NULL);
        made.guard.count = (uint32_t)of->constraints.count - made.guard.first;
    }
    if (tried->channel != NO_ENTRY && !made.mishap.site)
        made.channel = (uint32_t)run(of, tried->channel, &made.mishap);
    if (made.mishap.site)
        made.channel = NO_CHANNEL;
    vec_push(of->inner->arena, &of->offers, made);
}

static inline slice add_offers(composer *of, const compiled_edge *tried)
{
    uint32_t first = (uint32_t)of->offers.count;
    budget_spend(of->inner->budget, tried->choices);
    for (uint32_t choice = 0; choice < tried->choices; choice++)
        add_offer(of, tried, choice);
    return (slice){first, (uint32_t)of->offers.count - first};
}

static bool may_use(const compiled_edge *tried, uint32_t channel)
{
    return tried->channels.low <= (cell)channel && (cell)channel <= tried->channels.high;
}

/* One that faults might have been on any channel. */
static bool receives(const offer *made, uint32_t channel)
{
    return made->channel == channel || made->mishap.site;
}

static heard listen_to(composer *of, const compiled_edge *listener)
{
    heard made = {.visit = of->inner->visit, .index = listener->index};
    made.low = made.index ? made.index->low : 0;
    if (made.index && made.index->is_shifted) {
        offer first = {.edge = listener->edge};
        set_selections(of, &first);
        made.low = (int64_t)run(of, listener->channel, &first.mishap) - made.index->place_of_first;
        made.index = first.mishap.site ? NULL : made.index;
    }
    if (!made.index)
        made.offers = add_offers(of, listener);
    return made;
}

/* The offers of a receiving edge, or at least those that are on the channel. */
static slice offers_on(composer *of, const compiled_edge *listener, const heard *known,
                       uint32_t channel)
{
    if (!known->index)
        return known->offers;
    uint32_t first = (uint32_t)of->offers.count;
    uint64_t place = (uint64_t)(channel - known->low);
    for (uint32_t next = place < known->index->width ? known->index->first[place] : 0; next;
         next = known->index->next[next - 1]) {
        budget_spend(of->inner->budget, 1);
        add_offer(of, listener, next - 1);
    }
    return (slice){first, (uint32_t)of->offers.count - first};
}

/* Appends the offers of a process to receive on a channel. */
static void add_receivers(composer *of, uint32_t process, uint32_t channel, index_vec *receivers)
{
    struct composer_inner *inner = of->inner;
    vec_each (listener, &location_of(of, process)->listeners) {
        if (!may_use(listener, channel))
            continue;
        heard *known = &inner->heard[listener->number];
        if (known->visit != inner->visit)
            *known = listen_to(of, listener);
        slice made = offers_on(of, listener, known, channel);
        for (uint32_t i = made.first; i < made.first + made.count; i++)
            if (receives(&of->offers.items[i], channel))
                vec_push(inner->arena, receivers, i);
    }
}

/* ---- Actions ---- */

static uint64_t priority_of(const composer *of, slice movers)
{
    const network *read = of->inner->network;
    uint32_t used = composer_member(of, movers, 0)->channel;
    int32_t by_channel =
        used == NO_CHANNEL ? read->default_priority : read->channels.items[used].priority;
    int32_t by_process = INT32_MIN;
    for (uint32_t i = 0; i < movers.count; i++) {
        int32_t own = read->processes.items[composer_member(of, movers, i)->process].priority;
        by_process = own > by_process ? own : by_process;
    }
    return pair_key((uint32_t)by_channel + (1U << 31), (uint32_t)by_process + (1U << 31));
}

bool composer_admit(const composer *of, action *made)
{
    bool is_allowed = !of->inner->is_committed;
    for (uint32_t i = 0; i < made->movers.count && !is_allowed; i++)
        is_allowed = location_of(of, composer_member(of, made->movers, i)->process)->is_committed;
    budget_spend(of->inner->budget, 1);
    if (is_allowed && of->blueprint->has_priorities)
        made->priority = priority_of(of, made->movers);
    return is_allowed;
}

static inline void add_action(composer *of, const uint32_t *movers, uint32_t count)
{
    action made = {.movers = {(uint32_t)of->members.count, count}};
    for (uint32_t i = 0; i < count; i++)
        vec_push(of->inner->arena, &of->members, movers[i]);
    if (composer_admit(of, &made))
        vec_push(of->inner->arena, &of->actions, made);
}

static void add_synchronisations(composer *of, uint32_t sender)
{
    struct composer_inner *inner = of->inner;
    uint32_t channel = of->offers.items[sender].channel, own = of->offers.items[sender].process;
    bool is_broadcast = inner->network->channels.items[channel].is_broadcast;
    uint32_t first_offer = (uint32_t)inner->audience.count;
    uint32_t first_hearer = (uint32_t)inner->hearers.count;
    vec_each (process, &of->blueprint->inner->audiences[channel]) {
        slice added = {.first = (uint32_t)inner->audience.count};
        if (*process != own)
            add_receivers(of, *process, channel, &inner->audience);
        added.count = (uint32_t)inner->audience.count - added.first;
        if (is_broadcast && added.count)
            vec_push(inner->arena, &inner->hearers, (hearer){.offers = added});
    }
    if (is_broadcast && composer_add_broadcast(of, sender, first_hearer))
        return;
    for (uint32_t i = first_offer; !is_broadcast && i < inner->audience.count; i++)
        add_action(of, (uint32_t[]){sender, inner->audience.items[i]}, 2);
    inner->audience.count = first_offer;
    inner->hearers.count = first_hearer;
}

void composer_find_actions(composer *of)
{
    struct composer_inner *inner = of->inner;
    uint32_t processes = (uint32_t)inner->network->processes.count;
    of->actions.count = of->members.count = of->offers.count = of->constraints.count = 0;
    inner->audience.count = inner->hearers.count = inner->polls.count = 0;
    inner->visit++;
    inner->is_committed = false;
    for (uint32_t i = 0; i < processes; i++)
        inner->is_committed |= location_of(of, i)->is_committed;

    for (uint32_t i = 0; i < processes; i++) {
        const compiled_location *at = location_of(of, i);
        vec_each (starter, &at->starters) {
            if (inner->is_committed && !at->is_committed && !starter->edge->channel)
                continue;
            slice made = add_offers(of, starter);
            for (uint32_t mover = made.first; mover < made.first + made.count; mover++) {
                if (of->offers.items[mover].channel == NO_CHANNEL)
                    add_action(of, &mover, 1);
                else
                    add_synchronisations(of, mover);
            }
        }
    }
    inner->listed_members = of->members.count;
    of->has_polls = inner->polls.count > 0;
}

/* ---- Sojourns ---- */

static bool has_receiver(composer *of, uint32_t sender, uint32_t channel)
{
    vec_each (process, &of->blueprint->inner->audiences[channel]) {
        vec_each (listener, &location_of(of, *process)->listeners) {
            if (*process == sender || !may_use(listener, channel))
                continue;
            heard known = listen_to(of, listener);
            slice made = offers_on(of, listener, &known, channel);
            for (uint32_t i = made.first; i < made.first + made.count; i++)
                if (receives(&of->offers.items[i], channel))
                    return true;
        }
    }
    return false;
}

/* The offers that this makes are not those of the visited state, so it takes them back. */
static bool must_send(composer *of, const compiled_location *at)
{
    size_t offers = of->offers.count, constraints = of->constraints.count;
    const channel *channels = of->inner->network->channels.items;
    bool must = false;
    vec_each (starter, &at->starters) {
        slice made = starter->may_be_urgent && !must ? add_offers(of, starter) : (slice){0};
        for (uint32_t i = made.first; i < made.first + made.count && !must; i++) {
            uint32_t used = of->offers.items[i].channel;
            must = used != NO_CHANNEL && channels[used].is_urgent &&
                   (channels[used].is_broadcast || has_receiver(of, starter->process, used));
        }
    }
    of->offers.count = offers;
    of->constraints.count = constraints;
    return must;
}

static void clear_sojourn(sojourn *cleared)
{
    cleared->invariant.count = cleared->stopped.count = 0;
    cleared->is_urgent = cleared->is_blocked = false;
    cleared->mishap.site = NULL;
}

/* Of the state in the machine's memory. */
static void find_sojourn(composer *of, sojourn *found)
{
    uint32_t processes = (uint32_t)of->inner->network->processes.count;
    bool may_send = false;
    for (uint32_t i = 0; i < processes; i++) {
        const compiled_location *at = location_of(of, i);
        found->is_urgent |= at->is_urgent;
        may_send |= at->has_urgent_starter;
        vec_each (each, &at->bounds)
            vec_push(of->inner->arena, &found->invariant, *each);
        if (at->invariant == NO_ENTRY)
            continue;
        bool holds = run(of, at->invariant, &found->mishap);
        found->is_blocked = !holds && !found->mishap.site;
        if (!holds || found->mishap.site)
            return;
        add_constraints(of, &found->invariant, &found->stopped);
    }
    for (uint32_t i = 0; may_send && i < processes && !found->is_urgent; i++)
        found->is_urgent =
            location_of(of, i)->has_urgent_starter && must_send(of, location_of(of, i));
}

void composer_find_sojourn(composer *of)
{
    clear_sojourn(&of->sojourn);
    find_sojourn(of, &of->sojourn);
}

/* ---- Firing ---- */

static void run_update(composer *of, const offer *mover, arrival *made)
{
    if (mover->compiled->update == NO_ENTRY)
        return;
    set_selections(of, mover);
    run(of, mover->compiled->update, &made->sojourn.mishap);
    vec_each (emitted, &of->machine->effects)
        if (emitted->kind == EMIT_RESET)
            vec_push(of->inner->arena, &made->resets,
                     (clock_reset){(uint32_t)emitted->operands[0], emitted->operands[1]});
}

void composer_fire_into(composer *of, const action *taken, arrival *made)
{
    mishap *fault = &made->sojourn.mishap;
    made->resets.count = 0;
    clear_sojourn(&made->sojourn);
    for (uint32_t i = 0; i < taken->movers.count && !fault->site; i++)
        *fault = composer_member(of, taken->movers, i)->mishap;
    for (uint32_t i = 0; i < taken->movers.count && !fault->site; i++)
        run_update(of, composer_member(of, taken->movers, i), made);
    for (uint32_t i = 0; i < taken->movers.count; i++) {
        const offer *mover = composer_member(of, taken->movers, i);
        of->machine->memory[of->inner->processes[mover->process].address] =
            (cell)mover->edge->target;
    }
    gather(of, made->state);
    if (!fault->site)
        find_sojourn(of, &made->sojourn);
    scatter(of, of->inner->visited);
}

const arrival *composer_fire(composer *of, const action *taken)
{
    composer_fire_into(of, taken, &of->arrival);
    return &of->arrival;
}

composer *composer_new(arena *arena, const blueprint *plan)
{
    composer *made = arena_new(arena, composer);
    made->blueprint = plan;
    made->machine = vm_new(arena, plan->image);
    made->arrival.state = arena_array(arena, cell, plan->addresses.count);
    made->inner = arena_new(arena, struct composer_inner);
    *made->inner =
        (struct composer_inner){.arena = arena,
                                .budget = arena_budget(arena),
                                .network = plan->network,
                                .processes = plan->inner->processes,
                                .visited = arena_array(arena, cell, plan->addresses.count),
                                .heard = arena_array(arena, heard, plan->inner->listener_count)};
    gather(made, made->arrival.state);
    composer_visit(made, made->arrival.state);
    find_sojourn(made, &made->arrival.sojourn);
    return made;
}
