#include "flow/facts.h"

#include <string.h>

void facts_copy(facts *to, const facts *from)
{
    to->is_reached = from->is_reached;
    to->count = from->count;
    memcpy(to->items, from->items, from->count * sizeof(fact));
}

const fact *facts_find(const facts *known, cell address)
{
    for (uint32_t i = known->count; i-- > 0;)
        if (known->items[i].address == address)
            return &known->items[i];
    return NULL;
}

static const fact *least_useful(const facts *known)
{
    for (uint32_t i = 0; i < known->count / 2; i++)
        if (!known->items[i].is_scratch)
            return &known->items[i];
    return &known->items[0];
}

void facts_learn(facts *known, fact learnt)
{
    const fact *replaced = facts_find(known, learnt.address);
    if (!replaced && known->count == MOST_FACTS)
        replaced = least_useful(known);
    if (replaced) {
        size_t place = (size_t)(replaced - known->items);
        known->count--;
        memmove(&known->items[place], replaced + 1, (known->count - place) * sizeof(fact));
    }
    known->items[known->count++] = learnt;
}

void facts_blur(facts *known, interval addresses, interval values)
{
    for (uint32_t i = 0; i < known->count; i++)
        if (interval_has(addresses, known->items[i].address))
            known->items[i].values = interval_hull(known->items[i].values, values);
}

static bool merge(facts *known, const facts *other, bool widens)
{
    if (!other->is_reached)
        return false;
    if (!known->is_reached) {
        facts_copy(known, other);
        return true;
    }
    bool has_changed = false;
    uint32_t count = known->count;
    known->count = 0;
    for (uint32_t i = 0, likely = 0; i < count; i++) {
        /* The two are mostly in the same order. */
        fact kept = known->items[i];
        bool is_in_step = likely < other->count && other->items[likely].address == kept.address;
        const fact *twin = is_in_step ? &other->items[likely] : facts_find(other, kept.address);
        if (!twin)
            continue;
        likely = (uint32_t)(twin - other->items) + 1;
        has_changed |=
            !interval_covers(kept.values, twin->values) || (kept.is_written && !twin->is_written);
        if (twin->values.low < kept.values.low)
            kept.values.low = widens ? INT32_MIN : twin->values.low;
        if (twin->values.high > kept.values.high)
            kept.values.high = widens ? INT32_MAX : twin->values.high;
        kept.is_written &= twin->is_written;
        known->items[known->count++] = kept;
    }
    return has_changed || known->count < count;
}

void facts_join(facts *known, const facts *other)
{
    merge(known, other, false);
}

bool facts_widen(facts *known, const facts *other)
{
    return merge(known, other, true);
}
