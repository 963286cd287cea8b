#include "engine/search/layout.h"

#include <string.h>

enum {
    LOOK_BACK = 2, /* the words in which a gap is sought; neighbours should stay together */
};

/* `used` has the bits that are taken in each word. */
static field place(arena *arena, index_vec *used, interval values)
{
    uint32_t width = interval_bits(values);
    size_t word = used->count > LOOK_BACK ? used->count - LOOK_BACK : 0;
    while (word < used->count && used->items[word] + width > WORD_BITS)
        word++;
    if (word == used->count)
        vec_push(arena, used, 0);
    field placed = {.low = values.low,
                    .mask = (uint32_t)((UINT64_C(1) << width) - 1),
                    .word = (uint32_t)word,
                    .shift = used->items[word] % WORD_BITS};
    used->items[word] += width;
    return placed;
}

layout layout_new(arena *arena, const program *of, const interval *values, const bool *is_stored,
                  uint32_t spare_values)
{
    layout made = {.field_of = arena_array(arena, uint32_t, of->cells.count)};
    index_vec used = {0};
    for (uint32_t address = 0; address < of->cells.count; address++) {
        made.field_of[address] = NO_FIELD;
        if (!is_stored[address] || interval_is_single(values[address]))
            continue;
        made.field_of[address] = (uint32_t)made.fields.count;
        vec_push(arena, &made.fields, place(arena, &used, values[address]));
        vec_last(&made.fields).address = address;
    }
    made.spare = place(arena, &used, (interval){0, spare_values ? (cell)spare_values - 1 : 0});
    made.words = (uint32_t)used.count;
    made.bits = (made.words - 1) * WORD_BITS + vec_last(&used);
    made.tops = arena_array(arena, uint32_t, made.words);
    made.field_at = arena_array(arena, uint32_t, (size_t)made.words * WORD_BITS);
    for (uint32_t i = 0; i < made.fields.count; i++) {
        const field *each = &made.fields.items[i];
        uint32_t top = each->shift + (uint32_t)__builtin_popcount(each->mask) - 1;
        made.tops[each->word] |= 1U << top;
        made.field_at[(size_t)each->word * WORD_BITS + top] = i;
    }
    return made;
}

bool layout_pack(const layout *by, const cell *memory, uint32_t *key)
{
    memset(key, 0, by->words * sizeof *key);
    uint32_t excess = 0, word = 0, pending = 0;
    vec_each (each, &by->fields) {
        if (each->word != word) {
            key[word] |= pending;
            word = each->word;
            pending = 0;
        }
        uint32_t code = (uint32_t)memory[each->address] - (uint32_t)each->low;
        excess |= code & ~each->mask;
        pending |= code << each->shift;
    }
    key[word] |= pending;
    return !excess;
}

bool layout_is_same_state(const layout *by, const uint32_t *first, const uint32_t *second)
{
    uint32_t difference = 0, spare = by->spare.mask << by->spare.shift;
    for (uint32_t word = 0; word < by->words; word++)
        difference |= (first[word] ^ second[word]) & (word == by->spare.word ? ~spare : UINT32_MAX);
    return !difference;
}
