#include "store/packing.h"

#include <string.h>

#include "expr/code_interval.h"

enum {
    CELLS_AT_ONCE = 8,
    FEW_FIELDS = 24, /* packing so many anew costs less than looking for changes */
};

void packing_add(arena *arena, packing *to, uint32_t place, interval range)
{
    uint32_t width = interval_bits(range);
    vec_push(arena, &to->fields, (packed_field){place, width, range.low, to->bits});
    while (to->by_place.count <= place)
        vec_push(arena, &to->by_place, 0);
    to->by_place.items[place] = (uint32_t)to->fields.count;
    to->bits += width;
}

bool pack(const packing *by, const cell *state, uint32_t *words)
{
    uint64_t pending = 0, excess = 0;
    uint32_t filled = 0;
    *words = 0;
    vec_each (field, &by->fields) {
        uint64_t code = (uint32_t)state[field->place] - (uint32_t)field->low;
        excess |= code >> field->width;
        pending |= code << filled;
        filled += field->width;
        if (filled >= 32) {
            *words++ = (uint32_t)pending;
            pending >>= 32;
            filled -= 32;
        }
    }
    if (filled)
        *words = (uint32_t)pending;
    return !excess;
}

static bool rewrite(const packed_field *field, cell before, cell after, uint32_t *words)
{
    uint32_t code = (uint32_t)after - (uint32_t)field->low;
    if ((uint64_t)code >> field->width)
        return false;
    uint64_t flips = (uint64_t)(code ^ ((uint32_t)before - (uint32_t)field->low))
                     << field->offset % 32;
    words[field->offset / 32] ^= (uint32_t)flips;
    if (flips >> 32)
        words[field->offset / 32 + 1] ^= (uint32_t)(flips >> 32);
    return true;
}

bool repack(const packing *by, const cell *before, const cell *state, uint32_t *words)
{
    if (by->fields.count <= FEW_FIELDS)
        return pack(by, state, words);
    size_t count = by->by_place.count;
    for (size_t first = 0, end; first < count; first = end) {
        end = first + CELLS_AT_ONCE;
        if (end > count)
            end = count;
        else if (memcmp(before + first, state + first, CELLS_AT_ONCE * sizeof *state) == 0)
            continue;
        for (size_t place = first; place < end; place++)
            if (before[place] != state[place] && by->by_place.items[place] &&
                !rewrite(&by->fields.items[by->by_place.items[place] - 1], before[place],
                         state[place], words))
                return false;
    }
    return true;
}

void unpack(const packing *by, const uint32_t *words, cell *state)
{
    uint64_t pending = 0;
    uint32_t filled = 0;
    vec_each (field, &by->fields) {
        if (filled < field->width) {
            pending |= (uint64_t)*words++ << filled;
            filled += 32;
        }
        uint32_t code = (uint32_t)(pending & ((UINT64_C(1) << field->width) - 1));
        state[field->place] = (cell)(code + (uint32_t)field->low);
        pending >>= field->width;
        filled -= field->width;
    }
}
