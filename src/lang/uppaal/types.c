#include "lang/uppaal/types.h"

#include "expr/code_interval.h"

const data_type VOID_DATA = {.kind = DATA_VOID};
const data_type INTEGER_DATA = {
    .kind = DATA_INTEGER, .range = {INT32_MIN, INT32_MAX}, .size[SPACE_CELLS] = 1};
const data_type BOOLEAN_DATA = {.kind = DATA_INTEGER,
                                .is_boolean = true,
                                .is_bounded = true,
                                .range = {0, 1},
                                .size[SPACE_CELLS] = 1};
const data_type REAL_DATA = {.kind = DATA_REAL, .size[SPACE_REALS] = 1};
const data_type DIFFERENCE_DATA = {.kind = DATA_DIFFERENCE};
const data_type RATE_DATA = {.kind = DATA_RATE};
const data_type FORMULA_DATA = {.kind = DATA_FORMULA};

const char *data_description(const data_type *described)
{
    static const char *const DESCRIPTIONS[] = {
        [DATA_VOID] = "something with no value",
        [DATA_INTEGER] = "an integer",
        [DATA_REAL] = "a double",
        [DATA_CLOCK] = "a clock",
        [DATA_CHANNEL] = "a channel",
        [DATA_ARRAY] = "an array",
        [DATA_RECORD] = "a record",
        [DATA_DIFFERENCE] = "a sum with a clock",
        [DATA_RATE] = "a rate",
        [DATA_FORMULA] = "a clock constraint",
    };
    return described->is_boolean ? "a boolean" : DESCRIPTIONS[described->kind];
}

const field *data_field(const data_type *record, const name *wanted)
{
    const map_value *found = map_find(&record->field_numbers, wanted->id);
    return found ? &record->fields.items[found->number] : NULL;
}

bool data_same_shape(const data_type *first, const data_type *second)
{
    if (first == second)
        return true;
    if (first->kind != second->kind || first->fields.count != second->fields.count)
        return false;
    if (first->kind == DATA_ARRAY)
        return range_size(first->range) == range_size(second->range) &&
               data_same_shape(first->element, second->element);
    for (size_t i = 0; i < first->fields.count; i++) {
        const field *one = &first->fields.items[i], *other = &second->fields.items[i];
        if (one->name != other->name || !data_same_shape(one->type, other->type))
            return false;
    }
    return true;
}

bool data_covers(const data_type *outer, const data_type *inner)
{
    if (outer == inner)
        return true;
    if (outer->kind == DATA_ARRAY)
        return data_covers(outer->element, inner->element);
    for (size_t i = 0; i < outer->fields.count; i++)
        if (!data_covers(outer->fields.items[i].type, inner->fields.items[i].type))
            return false;
    return outer->kind != DATA_INTEGER || interval_covers(outer->range, inner->range);
}

void scalars_mix(scalar_type *first, scalar_type *second)
{
    if (first && first != second)
        first->is_broken = true;
    if (second && first != second)
        second->is_broken = true;
}

void data_mix(const data_type *first, const data_type *second)
{
    if (first == second)
        return;
    scalars_mix(first->set, second->set);
    if (first->kind == DATA_ARRAY)
        data_mix(first->element, second->element);
    for (size_t i = 0; i < first->fields.count; i++)
        data_mix(first->fields.items[i].type, second->fields.items[i].type);
}

bool data_same_indices(const data_type *first, const data_type *second)
{
    if (first->kind == DATA_ARRAY)
        return first->range.low == second->range.low &&
               data_same_indices(first->element, second->element);
    for (size_t i = 0; i < first->fields.count; i++)
        if (!data_same_indices(first->fields.items[i].type, second->fields.items[i].type))
            return false;
    return true;
}

bool data_is_same(const data_type *first, const data_type *second)
{
    if (first->kind != second->kind || first->set != second->set ||
        first->is_boolean != second->is_boolean || first->range.low != second->range.low ||
        first->range.high != second->range.high || first->fields.count != second->fields.count)
        return false;
    for (size_t i = 0; i < first->fields.count; i++) {
        const field *one = &first->fields.items[i], *other = &second->fields.items[i];
        if (one->name != other->name || !data_is_same(one->type, other->type))
            return false;
    }
    return first->kind != DATA_ARRAY || data_is_same(first->element, second->element);
}
