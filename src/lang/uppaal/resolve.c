/* From types as they are written to types with sizes. */
#include "lang/uppaal/translate.h"

static const interval PLAIN_INT = {INT16_MIN, INT16_MAX};

static const data_type *kept(translator *t, data_type made)
{
    return arena_copy(t->arena, &made, sizeof made);
}

void require_room(translator *t, space in, int64_t wanted, span place)
{
    static const struct {
        int limit;
        const char *things;
    } LIMITS[SPACE_COUNT] = {
        {MOST_CELLS, "integers"},
        {MOST_CLOCKS, "clocks"},
        {MOST_CHANNELS, "channels"},
        {MOST_CELLS, "doubles"},
    };
    if (wanted > LIMITS[in].limit)
        refuse(t->messages, place, "this passes the limit of %d %s in a model", LIMITS[in].limit,
               LIMITS[in].things);
}

static void require_values(translator *t, const data_type *of, span place)
{
    if (of->kind == DATA_VOID)
        refuse(t->messages, place, "only a function can be `void`");
    if (of->kind == DATA_INTEGER && interval_is_empty(of->range))
        refuse(t->messages, place, "the range [%d, %d] is empty", of->range.low, of->range.high);
}

/* Adds `count` of `part` to the end of `whole`. */
static void extend(translator *t, data_type *whole, const data_type *part, int64_t count,
                   span place)
{
    require_values(t, part, place);
    if (part->depth >= MOST_TYPE_DEPTH)
        refuse(t->messages, place, "this type is nested too deeply: the limit is %d levels",
               MOST_TYPE_DEPTH);
    if (whole->depth <= part->depth)
        whole->depth = part->depth + 1;
    for (space in = 0; in < SPACE_COUNT; in++) {
        int64_t size = whole->size[in] + count * part->size[in];
        require_room(t, in, size, place);
        whole->size[in] = (uint32_t)size;
    }
}

static data_type record_type(translator *t, const type_syntax *written)
{
    data_type made = {.kind = DATA_RECORD};
    vec_each (each, &written->fields) {
        const declaration *declared = *each;
        if (data_field(&made, declared->name))
            refuse(t->messages, declared->place, "there is already a field `%s`",
                   declared->name->text);
        field added = {.name = declared->name, .type = declared_type(t, declared)};
        memcpy(added.offset, made.size, sizeof added.offset);
        extend(t, &made, added.type, 1, declared->place);
        map_insert(t->arena, &made.field_numbers, added.name->id)->number = made.fields.count;
        vec_push(t->arena, &made.fields, added);
    }
    return made;
}

static data_type integer_type(translator *t, const type_syntax *written)
{
    data_type made = INTEGER_DATA;
    if (written->low) {
        made.range.low = translate_constant(t, written->low, "the bound of a range");
        made.range.high = translate_constant(t, written->high, "the bound of a range");
        made.is_bounded = true;
    } else if (!written->is_const) {
        made.range = PLAIN_INT;
    }
    return made;
}

static data_type scalar_data(translator *t, const type_syntax *written)
{
    cell size = translate_constant(t, written->high, "the size of a scalar set");
    if (size < 1)
        refuse(t->messages, written->high->place, "a scalar set needs at least one member");
    data_type made = INTEGER_DATA;
    made.is_bounded = true;
    made.range = (interval){0, size - 1};
    made.set = arena_new(t->arena, scalar_type);
    made.set->size = (uint32_t)size;
    if (t->here.scope == t->globals)
        vec_push(t->arena, &t->sets, made.set);
    return made;
}

static data_type named_type(translator *t, const type_syntax *written)
{
    const char *text = written->name->text;
    if (!scope_find(t, written->name) &&
        (strcmp(text, "double") == 0 || strcmp(text, "string") == 0))
        return REAL_DATA;
    const symbol *found = scope_require(t, written->name, written->place);
    if (found->kind != SYMBOL_TYPE)
        refuse(t->messages, written->place, "`%s` is not a type", text);
    return *found->value.type;
}

static data_type base_type(translator *t, const type_syntax *written)
{
    switch (written->base) {
    case T_INT:
        return integer_type(t, written);
    case T_BOOL:
        return BOOLEAN_DATA;
    case T_CLOCK:
        return written->is_hybrid ? REAL_DATA : (data_type){DATA_CLOCK, .size[SPACE_CLOCKS] = 1};
    case T_CHAN:
        return (data_type){DATA_CHANNEL, .size[SPACE_CHANNELS] = 1};
    case T_VOID:
        return VOID_DATA;
    case T_STRUCT:
        return record_type(t, written);
    default:
        return written->high ? scalar_data(t, written) : named_type(t, written);
    }
}

const data_type *resolve_type(translator *t, const type_syntax *written)
{
    descend_into(t, written->place);
    data_type made = base_type(t, written);
    t->here.depth--;
    if ((written->is_urgent || written->is_broadcast) && !made.size[SPACE_CHANNELS])
        refuse(t->messages, written->place, "only a channel can be `urgent` or `broadcast`");
    if ((written->is_const || written->is_meta) && made.size[SPACE_CLOCKS])
        refuse(t->messages, written->place, "a clock cannot be `const` or `meta`");
    made.is_const |= written->is_const;
    made.is_meta |= written->is_meta;
    made.is_urgent |= written->is_urgent;
    made.is_broadcast |= written->is_broadcast;
    return kept(t, made);
}

/* The type of the index. */
static data_type index_type(translator *t, const dimension *written, span *place)
{
    const term *size = written->size;
    *place = size ? size->place : written->type->place;
    if (!size)
        return *resolve_type(t, written->type);
    const symbol *named = size->kind == TERM_NAME ? scope_find(t, size->name) : NULL;
    if (named && named->kind == SYMBOL_TYPE)
        return *named->value.type;
    cell count = translate_constant(t, size, "the size of an array");
    data_type made = INTEGER_DATA;
    made.range = count > 0 ? (interval){0, count - 1} : NO_CELL;
    return made;
}

const data_type *declared_type(translator *t, const declaration *declared)
{
    const data_type *element = resolve_type(t, declared->type);
    for (size_t i = declared->dimensions.count; i-- > 0;) {
        span place;
        data_type index = index_type(t, &declared->dimensions.items[i], &place);
        if (index.kind != DATA_INTEGER)
            refuse(t->messages, place, "an array's index must be an integer or a scalar");
        if (interval_is_empty(index.range))
            refuse(t->messages, place, "an array needs at least one element");
        data_type array = {.kind = DATA_ARRAY, .range = index.range, .set = index.set};
        array.element = element;
        array.is_const = element->is_const;
        extend(t, &array, element, range_size(index.range), place);
        element = kept(t, array);
    }
    if (declared->kind == DECLARE_VARIABLE)
        require_values(t, element, declared->type->place);
    return element;
}
