/* Actions as chains of commands. Guards must see the state before the step, so the movers first
 * only choose, and the last command runs all their updates. */
#include "lower/lowering.h"

command *add_plain_command(lowering *by, command added)
{
    vec_push(by->arena, &by->made->parties, (party){0});
    return protocol_add_command(by->made->protocol, added);
}

command *add_edge_command(lowering *by, party mover, command added)
{
    const edge *taken = mover.edge;
    const location *locations = by->network->processes.items[mover.process].locations.items;
    added.actor = mover.process;
    added.source = taken->source;
    added.target = taken->target;
    added.place = taken->place;
    added.text = arena_format(by->arena, "%s -> %s", locations[taken->source].name,
                              locations[taken->target].name);
    vec_each (chosen, &taken->selections)
        vec_push(
            by->arena, &added.parameters,
            (shown_cells){.name = chosen->name, .address = chosen->address, .type = SHOWN_INTEGER});
    vec_push(by->arena, &by->made->parties, mover);
    return protocol_add_command(by->made->protocol, added);
}

/* One that a process runs where it stands, for the sake of others. */
static command aside(party mover)
{
    return (command){
        .actor = mover.process, .source = mover.edge->target, .target = mover.edge->target};
}

static const menu *menu_of(lowering *by, const command *only)
{
    menu *made = arena_new(by->arena, menu);
    vec_push(by->arena, made, only);
    return made;
}

/* The invariants are checked once the last mover has moved. */
static command as_last(lowering *by, party mover, command last)
{
    if (!by->invariants)
        return last;
    map_value *known =
        map_insert(by->arena, &by->invariant_checks, pair_key(mover.process, mover.edge->target));
    if (!known->constant) {
        command check = aside(mover);
        check.guard = by->invariants;
        known->constant = menu_of(by, add_plain_command(by, check));
    }
    last.next = known->constant;
    last.needs_next = true;
    return last;
}

/* ---- Updates ---- */

static uint32_t add_carried_cell(lowering *by, interval range)
{
    uint32_t address = add_scratch_cell(by, range);
    vec_push(by->arena, &by->made->protocol->carried, address);
    return address;
}

static const code *keep_selections(lowering *by, party mover)
{
    index_vec *kept = &by->pockets[mover.process].selections;
    const code *all = NULL;
    for (size_t i = 0; mover.edge->update && i < mover.edge->selections.count; i++) {
        if (i == kept->count)
            vec_push(by->arena, kept, add_carried_cell(by, ANY_CELL));
        all = code_sequence(
            by->program, all,
            write_cell(by, kept->items[i], read_cell(by, mover.edge->selections.items[i].address)));
    }
    return all;
}

/* With the selections as they stand. */
static const code *update(lowering *by, party mover)
{
    const location *locations = by->network->processes.items[mover.process].locations.items;
    int change =
        locations[mover.edge->target].is_committed - locations[mover.edge->source].is_committed;
    if (!change)
        return mover.edge->update;
    const code *count =
        combine(by, CODE_ADD, read_cell(by, by->committed_count), number(by, change));
    return code_sequence(by->program, mover.edge->update,
                         write_cell(by, by->committed_count, count));
}

static const code *deferred_update(lowering *by, party mover)
{
    const code *all = NULL;
    for (size_t i = 0; mover.edge->update && i < mover.edge->selections.count; i++) {
        uint32_t address = mover.edge->selections.items[i].address;
        const code *kept =
            code_load(by->program, number(by, by->pockets[mover.process].selections.items[i]),
                      by->program->cells.items[address].range);
        all = code_sequence(by->program, all, write_cell(by, address, kept));
    }
    return code_sequence(by->program, all, update(by, mover));
}

/* ---- Synchronisations ---- */

static const code *is_top_rank(lowering *by, cell rank)
{
    if (by->top_rank == NO_CELL_ADDRESS)
        return NULL;
    return combine(by, CODE_AT_MOST, read_cell(by, by->top_rank), number(by, rank));
}

static const menu *add_handshakes(lowering *by, const opener *opened, const code *channel)
{
    menu *made = arena_new(by->arena, menu);
    const code *first = deferred_update(by, opened->party);
    vec_each (receiver, &opened->receivers) {
        bool is_committed =
            source_of(by, opened->party)->is_committed || source_of(by, *receiver)->is_committed;
        const code *allowed = both(by, is_committed ? NULL : none_is_committed(by),
                                   is_top_rank(by, rank_of_pair(by, opened, *receiver)));
        command added = {.guard = both(by, allowed, can_receive(by, *receiver, channel))};

        /* The sender's selections may have the same cells. */
        if (opened->party.edge->update && opened->party.edge->selections.count) {
            const code *keeping = keep_selections(by, *receiver);
            added.effect = code_sequence(by->program, code_sequence(by->program, keeping, first),
                                         deferred_update(by, *receiver));
        } else {
            added.effect = code_sequence(by->program, first, update(by, *receiver));
        }
        vec_push(by->arena, made, add_edge_command(by, *receiver, as_last(by, *receiver, added)));
    }
    return made;
}

static const code *has_joined(lowering *by, const opener *opened, size_t place)
{
    return combine(by, CODE_EQUAL,
                   read_cell(by, by->pockets[opened->receivers.items[place].process].edge),
                   number(by, (int64_t)place + 1));
}

static const code *either(lowering *by, const code *first, const code *second)
{
    return first && second ? code_or(by->program, first, second) : NULL;
}

/* It runs the updates of the sender and of those that have joined. */
static command conclude_broadcast(lowering *by, const opener *opened)
{
    party sender = opened->party;
    const code *is_allowed = source_of(by, sender)->is_committed ? NULL : none_is_committed(by);
    const code *is_top = is_top_rank(by, rank_of_mover(by, opened, sender.process));
    command made = aside(sender);
    made.effect = deferred_update(by, sender);
    for (size_t i = 0; i < opened->receivers.count; i++) {
        party receiver = opened->receivers.items[i];
        const code *joined = has_joined(by, opened, i);
        if (source_of(by, receiver)->is_committed)
            is_allowed = either(by, is_allowed, joined);
        is_top =
            either(by, is_top,
                   both(by, joined, is_top_rank(by, rank_of_mover(by, opened, receiver.process))));
        made.effect = code_sequence(by->program, made.effect,
                                    when(by, joined, deferred_update(by, receiver)));
    }
    made.guard = both(by, is_allowed, is_top);
    return as_last(by, sender, made);
}

/* The process whose receivers begin at `*place` joins with one of them, or stays out if it has
 * none that is enabled. */
static void add_turn(lowering *by, const opener *opened, const code *channel, size_t *place,
                     menu *turn, const menu *next)
{
    uint32_t process = opened->receivers.items[*place].process;
    pocket *kept = &by->pockets[process];
    if (!kept->edge)
        kept->edge = add_carried_cell(by, (interval){0, INT32_MAX});
    command absence = aside(opened->party);
    for (; *place < opened->receivers.count && opened->receivers.items[*place].process == process;
         ++*place) {
        party receiver = opened->receivers.items[*place];
        const code *guard = can_receive(by, receiver, channel);
        const code *joining = write_cell(by, kept->edge, number(by, (int64_t)*place + 1));
        command added = {.guard = guard,
                         .effect =
                             code_sequence(by->program, joining, keep_selections(by, receiver)),
                         .next = next,
                         .needs_next = true};
        vec_push(by->arena, turn, add_edge_command(by, receiver, added));
        absence.guard =
            both(by, absence.guard, code_not(by->program, for_some_choice(by, receiver, guard)));
    }
    absence.effect = write_cell(by, kept->edge, number(by, 0));
    absence.next = next;
    absence.needs_next = true;
    vec_push(by->arena, turn, add_plain_command(by, absence));
}

static const menu *add_broadcast(lowering *by, const opener *opened, const code *channel)
{
    menu *first = arena_new(by->arena, menu), *turn = first;
    for (size_t place = 0; place < opened->receivers.count;) {
        menu *next = arena_new(by->arena, menu);
        add_turn(by, opened, channel, &place, turn, next);
        turn = next;
    }
    vec_push(by->arena, turn, add_plain_command(by, conclude_broadcast(by, opened)));
    return first;
}

const command *add_chains(lowering *by, const opener *opened)
{
    party mover = opened->party;
    command added = {.guard = both(by, may_be_allowed(by, opened), can_open(by, opened))};
    if (!opened->kind) {
        added.guard =
            both(by, is_top_rank(by, rank_of_mover(by, opened, mover.process)), added.guard);
        added.effect = update(by, mover);
        return add_edge_command(by, mover, as_last(by, mover, added));
    }
    const code *tuning, *channel = tune(by, opened, by->wire, &tuning);
    added.effect = code_sequence(by->program, tuning, keep_selections(by, mover));
    added.next = opened->kind->is_broadcast ? add_broadcast(by, opened, channel)
                                            : add_handshakes(by, opened, channel);
    added.needs_next = true;
    if (by->names_channels)
        added.action = protocol_action(by->made->protocol, opened->kind->name);
    return add_edge_command(by, mover, added);
}
