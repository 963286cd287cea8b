#include "flow/cells.h"

interval walk_block(const walker *walk, interval starts, uint32_t count)
{
    if (interval_is_empty(starts) || count == 0)
        return NO_CELL;
    return interval_meet(interval_clipped(starts.low, (int64_t)starts.high + count - 1),
                         interval_clipped(0, (int64_t)walk->program->cells.count - 1));
}

static interval held(const walker *walk, const facts *known, cell address)
{
    const fact *found = facts_find(known, address);
    return interval_meet(walk->always[address], found ? found->values : ANY_CELL);
}

static void learn(const walker *walk, facts *known, cell address, interval values, bool is_written)
{
    bool is_scratch = walk->program->cells.items[address].kind == CELL_SCRATCH;
    facts_learn(known, (fact){address, values, is_written, is_scratch});
}

static bool is_written(const facts *known, cell address)
{
    const fact *found = facts_find(known, address);
    return found && found->is_written;
}

static bool is_stale(const facts *known, interval addresses)
{
    cell address = addresses.low;
    while (address <= addresses.high && is_written(known, address))
        address++;
    return address <= addresses.high;
}

interval walk_read(walker *walk, interval addresses)
{
    if (interval_is_empty(addresses))
        return NO_CELL;
    if (walk->listener.read)
        walk->listener.read(walk, addresses, is_stale(&walk->now, addresses), walk->consumer);
    if (interval_is_single(addresses))
        return held(walk, &walk->now, addresses.low);
    if (addresses.high - addresses.low >= MOST_CELLS_SCANNED)
        return ANY_CELL;
    walk->fuel -= (addresses.high - addresses.low) / 8;
    interval values = NO_CELL;
    for (cell address = addresses.low; address <= addresses.high; address++)
        values = interval_hull(values, walk->always[address]);
    return values;
}

void walk_write(walker *walk, interval addresses, interval values)
{
    if (interval_is_empty(addresses) || interval_is_empty(values) || !walk->now.is_reached)
        return;
    if (walk->listener.write)
        walk->listener.write(walk, addresses, values);
    if (interval_is_single(addresses))
        learn(walk, &walk->now, addresses.low, values, true);
    else
        facts_blur(&walk->now, addresses, values);
}

void walk_restrict(const walker *walk, facts *known, estimate value, interval allowed)
{
    interval left = interval_meet(value.values, allowed);
    if (interval_is_empty(left))
        known->is_reached = false;
    else if (value.origin != NO_ADDRESS && !interval_covers(allowed, value.values))
        learn(walk, known, value.origin, left, is_written(known, value.origin));
}

/* The values that may differ from one of `other`. */
static interval apart_from(interval values, interval other)
{
    if (!interval_is_single(other))
        return values;
    return interval_clipped((int64_t)values.low + (values.low == other.low),
                            (int64_t)values.high - (values.high == other.low));
}

void walk_assume(const walker *walk, facts *known, code_op op, estimate left, estimate right)
{
    interval for_left = right.values, for_right = left.values;
    if (op == CODE_UNEQUAL) {
        for_left = apart_from(left.values, right.values);
        for_right = apart_from(right.values, left.values);
    } else if (op != CODE_EQUAL) {
        int64_t gap = op == CODE_LESS;
        for_left = interval_clipped(INT32_MIN, right.values.high - gap);
        for_right = interval_clipped(left.values.low + gap, INT32_MAX);
    }
    walk_restrict(walk, known, left, for_left);
    walk_restrict(walk, known, right, for_right);
}
