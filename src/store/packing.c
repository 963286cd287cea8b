#include "store/packing.h"

void packing_add(arena *arena, packing *to, uint32_t place, interval range)
{
    uint32_t span = (uint32_t)range.high - (uint32_t)range.low;
    uint32_t width = span ? 32 - (uint32_t)__builtin_clz(span) : 0;
    vec_push(arena, &to->fields, (packed_field){place, width, range.low});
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
