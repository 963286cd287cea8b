/* Code that looks at all the actions of a state without taking any: for priorities and urgency. */
#include "lower/lowering.h"

cell rank_of_mover(const lowering *by, const opener *opened, uint32_t process)
{
    const network *of = by->network;
    int32_t by_channel = opened->kind ? opened->kind->priority : of->default_priority;
    return (by_channel - by->channel_priorities.low) *
               (by->process_priorities.high - by->process_priorities.low + 1) +
           of->processes.items[process].priority - by->process_priorities.low;
}

static const code *raise_to(lowering *by, uint32_t address, const code *value)
{
    return write_cell(by, address, combine(by, CODE_MAXIMUM, read_cell(by, address), value));
}

static const code *unless_barred(lowering *by, party mover)
{
    return source_of(by, mover)->is_committed ? NULL : none_is_committed(by);
}

static const code *is_heard_by(lowering *by, party receiver, const code *channel)
{
    return for_some_choice(by, receiver, can_receive(by, receiver, channel));
}

static const code *rank_pairs(lowering *by, const opener *opened, const code *channel)
{
    const code *all = NULL, *sender_free = unless_barred(by, opened->party);
    vec_each (receiver, &opened->receivers) {
        const code *allowed = sender_free ? unless_barred(by, *receiver) : NULL;
        all = code_sequence(
            by->program, all,
            when(by, both(by, allowed, is_heard_by(by, *receiver, channel)),
                 raise_to(by, by->top_rank, number(by, rank_of_pair(by, opened, *receiver)))));
    }
    return all;
}

static const code *rank_broadcast(lowering *by, const opener *opened, const code *channel)
{
    uint32_t rank = add_scratch_cell(by, by->program->cells.items[by->top_rank].range);
    uint32_t is_allowed = add_scratch_cell(by, (interval){0, 1});
    const code *sender_free = unless_barred(by, opened->party);
    const code *all = code_sequence(
        by->program,
        write_cell(by, rank, number(by, rank_of_mover(by, opened, opened->party.process))),
        write_cell(by, is_allowed, sender_free ? sender_free : number(by, 1)));
    vec_each (receiver, &opened->receivers) {
        const code *joining =
            raise_to(by, rank, number(by, rank_of_mover(by, opened, receiver->process)));
        if (source_of(by, *receiver)->is_committed)
            joining =
                code_sequence(by->program, joining, write_cell(by, is_allowed, number(by, 1)));
        all =
            code_sequence(by->program, all, when(by, is_heard_by(by, *receiver, channel), joining));
    }
    return code_sequence(
        by->program, all,
        when(by, read_cell(by, is_allowed), raise_to(by, by->top_rank, read_cell(by, rank))));
}

cell rank_of_pair(const lowering *by, const opener *opened, party receiver)
{
    cell first = rank_of_mover(by, opened, opened->party.process);
    cell second = rank_of_mover(by, opened, receiver.process);
    return first > second ? first : second;
}

const code *find_top_rank(lowering *by)
{
    uint32_t tuned = add_scratch_cell(by, by->program->cells.items[by->wire].range);
    const code *all = write_cell(by, by->top_rank, number(by, 0));
    vec_each (opened, &by->openers) {
        const code *tuning = NULL, *ranking;
        const code *channel = opened->kind ? tune(by, opened, tuned, &tuning) : NULL;
        if (!opened->kind)
            ranking = raise_to(by, by->top_rank,
                               number(by, rank_of_mover(by, opened, opened->party.process)));
        else if (opened->kind->is_broadcast)
            ranking = rank_broadcast(by, opened, channel);
        else
            ranking = rank_pairs(by, opened, channel);

        /* It yields false, so that every choice is tried. */
        ranking =
            code_sequence(by->program, code_sequence(by->program, tuning, ranking), number(by, 0));
        const code *test =
            both(by, both(by, may_be_allowed(by, opened), can_open(by, opened)), ranking);
        all = code_sequence(by->program, all, for_some_choice(by, opened->party, test));
    }
    return all;
}

const code *find_can_idle(lowering *by)
{
    const code *is_urgent = number(by, 0);
    for (uint32_t i = 0; i < by->network->processes.count; i++) {
        const process *each = &by->network->processes.items[i];
        for (uint32_t at = 0; at < each->locations.count; at++)
            if (each->locations.items[at].is_urgent || each->locations.items[at].is_committed)
                is_urgent = code_or(by->program, is_urgent, is_at(by, i, at));
    }
    uint32_t tuned = add_scratch_cell(by, by->program->cells.items[by->wire].range);
    vec_each (opened, &by->openers) {
        if (!opened->kind || !opened->kind->is_urgent)
            continue;
        const code *tuning, *channel = tune(by, opened, tuned, &tuning);
        const code *is_heard = number(by, opened->kind->is_broadcast);
        vec_each (receiver, &opened->receivers)
            is_heard = code_or(by->program, is_heard, is_heard_by(by, *receiver, channel));
        const code *test =
            both(by, can_open(by, opened), code_sequence(by->program, tuning, is_heard));
        is_urgent = code_or(by->program, is_urgent, for_some_choice(by, opened->party, test));
    }
    return code_not(by->program, is_urgent);
}
