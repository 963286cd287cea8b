/* Reading operands, and finding their parts. */
#include "lang/uppaal/translate.h"

operand integer_operand(const data_type *of, const code *value, span place)
{
    return (operand){.type = of, .place = place, .value = value};
}

operand stored_operand(translator *t, const data_type *of, storage where,
                       const uint32_t at[SPACE_COUNT], span place)
{
    operand made = {.type = of, .place = place, .storage = where, .birth = t->births};
    made.is_read_only = where == STORAGE_CONSTANT;
    for (space in = 0; in < SPACE_COUNT; in++)
        if (of->size[in])
            made.at[in] = number_code(t, at[in]);
    return made;
}

void refuse_operand(translator *t, const operand *found, const char *wanted)
{
    refuse(t->messages, found->place, "expected %s, but this is %s", wanted,
           data_description(found->type));
}

const code *gap_code(translator *t, span place, const char *message)
{
    return code_fail(t->program, code_gap(place, message));
}

uint32_t scratch_cell(translator *t, interval range)
{
    return program_add_cell(t->program, (cell_info){CELL_SCRATCH, range.low, range});
}

static const code *kept_in_cell(translator *t, const code **before, const code *value)
{
    const code *address = number_code(t, scratch_cell(t, code_bounds(value)));
    *before = then_code(t, *before, code_store(t->program, address, value));
    return code_load(t->program, address, code_bounds(value));
}

const code *reusable(translator *t, const code **before, const code *value)
{
    return code_is_constant(value) ? value : kept_in_cell(t, before, value);
}

const code *member_of(translator *t, const operand *read)
{
    switch (read->type->kind) {
    case DATA_INTEGER:
        return then_code(t, read->before,
                         read->value
                             ? read->value
                             : code_load(t->program, read->at[SPACE_CELLS], read->type->range));
    case DATA_REAL:
        return real_as_integer(t, read);
    case DATA_FORMULA:
        t->uses.has_reals = true;
        return gap_code(t, read->place,
                        "a clock constraint or `deadlock` is used as a value, which zones cannot "
                        "express");
    default:
        refuse_operand(t, read, "an integer or a boolean");
    }
}

const code *integer_of(translator *t, const operand *read)
{
    const code *value = member_of(t, read);
    scalars_mix(read->type->set, NULL);
    return value;
}

static const code *checked(translator *t, const code *value, interval allowed, span place,
                           const char *what, const char *named)
{
    if (interval_covers(allowed, code_bounds(value)))
        return value;
    const char *message = arena_format(t->arena, "%s `%s` is out of range", what, named);
    return code_check(t->program, value, allowed, code_error(place, message));
}

const code *converted(translator *t, const operand *read, const data_type *into, const char *what,
                      const char *named)
{
    const code *value = member_of(t, read);
    scalars_mix(read->type->set, into->set);
    if (into->is_boolean)
        return code_binary(t->program, CODE_UNEQUAL, value, number_code(t, 0), read->place);
    return checked(t, value, into->range, read->place, what, named);
}

const code *effects_of(translator *t, const operand *evaluated)
{
    const code *all = then_code(t, evaluated->before, evaluated->value);
    for (space in = 0; in < SPACE_COUNT && !evaluated->value; in++)
        all = then_code(t, all, evaluated->at[in]);
    return all && !code_is_pure(all) ? all : NULL;
}

const code *address_of(translator *t, const operand *stored, space in)
{
    return then_code(t, stored->before, stored->at[in]);
}

void settle_addresses(translator *t, operand *stored)
{
    for (space in = 0; in < SPACE_COUNT; in++)
        if (stored->at[in])
            stored->at[in] = reusable(t, &stored->before, stored->at[in]);
}

/* Narrows `whole` to a part that starts `offsets[in] * scale` further on in each space. */
static operand narrowed(translator *t, operand whole, const data_type *part,
                        const uint32_t offsets[SPACE_COUNT], const code *scale)
{
    for (space in = 0; in < SPACE_COUNT; in++) {
        if (!part->size[in]) {
            whole.at[in] = NULL;
            continue;
        }
        const code *distance =
            code_binary(t->program, CODE_MULTIPLY, scale, number_code(t, offsets[in]), whole.place);
        whole.at[in] = code_binary(t->program, CODE_ADD, whole.at[in], distance, whole.place);
    }
    whole.type = part;
    return whole;
}

operand element_of(translator *t, operand array, const operand *index, span place)
{
    const data_type *of = array.type;
    if (of->kind != DATA_ARRAY)
        refuse_operand(t, &array, "an array");
    const code *value = member_of(t, index);
    scalars_mix(index->type->set, of->set);
    value = checked(t, value, of->range, index->place, "the index of", array.name);
    if (value->writes || value->emits || value->is_dead_end)
        settle_addresses(t, &array);
    if (value->is_dead_end) {
        array.before = then_code(t, array.before, value);
        value = number_code(t, of->range.low);
    } else if (value->writes || value->emits) {
        value = reusable(t, &array.before, value);
    }
    array.place = place;
    value = code_binary(t->program, CODE_SUBTRACT, value, number_code(t, of->range.low), place);
    return narrowed(t, array, of->element, of->element->size, value);
}

operand field_of(translator *t, operand record, const field *selected, span place)
{
    record.place = place;
    record.name = selected->name->text;
    return narrowed(t, record, selected->type, selected->offset, number_code(t, 1));
}

size_t part_count(const data_type *of)
{
    return of->kind == DATA_ARRAY ? (size_t)range_size(of->range) : of->fields.count;
}

operand part_of(translator *t, const operand *whole, size_t number)
{
    const data_type *of = whole->type;
    spend_on(t, whole->place);
    if (of->kind == DATA_RECORD)
        return field_of(t, *whole, &of->fields.items[number], whole->place);
    return narrowed(t, *whole, of->element, of->element->size, number_code(t, (int64_t)number));
}
