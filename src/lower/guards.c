#include "lower/lowering.h"

const code *is_at(lowering *by, uint32_t process, uint32_t location)
{
    return combine(by, CODE_EQUAL, read_cell(by, by->network->processes.items[process].address),
                   number(by, location));
}

const location *source_of(const lowering *by, party of)
{
    return &by->network->processes.items[of.process].locations.items[of.edge->source];
}

interval channels_of(const network *in, const edge *of)
{
    cell last = (cell)in->channels.count - 1;
    return (interval){of->channel->low > 0 ? of->channel->low : 0,
                      of->channel->high < last ? of->channel->high : last};
}

static const code *lies_in(lowering *by, const code *value, interval range)
{
    if (range.low == range.high)
        return combine(by, CODE_EQUAL, value, number(by, range.low));
    return both(by, combine(by, CODE_AT_MOST, number(by, range.low), value),
                combine(by, CODE_AT_MOST, value, number(by, range.high)));
}

const code *none_is_committed(lowering *by)
{
    if (by->committed_count == NO_CELL_ADDRESS)
        return NULL;
    return code_not(by->program, read_cell(by, by->committed_count));
}

const code *may_be_allowed(lowering *by, const opener *opened)
{
    bool has_committed = source_of(by, opened->party)->is_committed;
    vec_each (receiver, &opened->receivers)
        has_committed |= source_of(by, *receiver)->is_committed;
    return has_committed ? NULL : none_is_committed(by);
}

const code *can_open(lowering *by, const opener *tried)
{
    const edge *opened = tried->party.edge;
    if (tried->is_split)
        return both(by, opened->guard, lies_in(by, opened->channel, tried->channels));
    if (opened->channel && opened->channel->may_fault)
        return both(by, opened->guard, code_sequence(by->program, opened->channel, number(by, 1)));
    return opened->guard;
}

const code *can_receive(lowering *by, party tried, const code *channel)
{
    const edge *listener = tried.edge;
    const code *may =
        both(by, lies_in(by, channel, channels_of(by->network, listener)), listener->guard);
    if (code_is_constant(listener->channel))
        return may;
    return both(by, may, combine(by, CODE_EQUAL, listener->channel, channel));
}

const code *for_some_choice(lowering *by, party tried, const code *test)
{
    const edge *searched = tried.edge;
    test = test ? test : number(by, 1);

    /* Edges may share the cells of their selections, so each loop counts in a cell of its own. */
    uint32_t *counters = arena_array(by->arena, uint32_t, searched->selections.count + 1);
    for (size_t i = 0; i < searched->selections.count; i++) {
        uint32_t address = searched->selections.items[i].address;
        counters[i] = add_scratch_cell(by, by->program->cells.items[address].range);
        test =
            code_sequence(by->program, write_cell(by, address, read_cell(by, counters[i])), test);
    }
    for (size_t i = 0; i < searched->selections.count; i++) {
        interval range = by->program->cells.items[counters[i]].range;
        const code *counter = read_cell(by, counters[i]);
        uint32_t found = add_scratch_cell(by, (interval){0, 1});
        const code *misses = code_not(
            by->program, write_cell(by, found, combine(by, CODE_UNEQUAL, test, number(by, 0))));
        const code *loop = code_while(
            by->program, both(by, misses, combine(by, CODE_LESS, counter, number(by, range.high))),
            write_cell(by, counters[i], combine(by, CODE_ADD, counter, number(by, 1))));
        test = code_sequence(by->program, write_cell(by, counters[i], number(by, range.low)),
                             code_sequence(by->program, loop, read_cell(by, found)));
    }
    return both(by, is_at(by, tried.process, searched->source), test);
}

const code *tune(lowering *by, const opener *tuned, uint32_t address, const code **tuning)
{
    bool is_fixed = tuned->channels.low == tuned->channels.high;
    *tuning = is_fixed ? NULL : write_cell(by, address, tuned->party.edge->channel);
    return is_fixed ? number(by, tuned->channels.low)
                    : code_load(by->program, number(by, address), tuned->channels);
}
