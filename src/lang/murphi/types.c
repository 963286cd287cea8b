#include "lang/murphi/types.h"

#include "lang/text.h"

static const char *const TRUTH_NAMES[] = {"false", "true"};

const mu_type MU_BOOLEAN = {.kind = MU_ENUM,
                            .name = "boolean",
                            .values = {0, 1},
                            .size = 1,
                            .members = {(const char **)TRUTH_NAMES, 2, 2}};
const mu_type MU_INTEGER = {
    .kind = MU_RANGE, .name = "integer", .values = {INT32_MIN, INT32_MAX}, .size = 1};
const mu_type MU_OCCUPANCY = {.kind = MU_RANGE, .values = {1, 1}, .size = 1};
const mu_type MU_UNDEFINED = {.kind = MU_ANY_TYPE, .name = "undefined", .size = 1};

cell mu_part_offset(const mu_type *whole, const mu_type *part)
{
    for (size_t i = 0; i < mu_part_count(whole); i++)
        if (mu_part_at(whole, i).type == part)
            return (cell)mu_part_at(whole, i).offset;
    return -1;
}

void mu_unite(arena *arena, mu_type *whole, const mu_type *added)
{
    for (size_t i = 0; i < mu_part_count(added); i++) {
        const mu_type *part = mu_part_at(added, i).type;
        if (mu_part_offset(whole, part) >= 0)
            continue;
        cell first = whole->parts.count ? whole->values.high + 1 : 0;
        vec_push(arena, &whole->parts, (mu_part){.type = part, .offset = (uint32_t)first});
        whole->values = interval_clipped(0, (int64_t)first + part->values.high);
        whole->sets |= part->sets;
        whole->cleared_sets |= first ? 0 : part->sets;
    }
}

static bool same_parts(const mu_type *first, const mu_type *second, set_mask *confused)
{
    if (first->parts.count != second->parts.count)
        return false;
    for (size_t i = 0; i < first->parts.count; i++) {
        const mu_part *one = &first->parts.items[i], *other = &second->parts.items[i];
        if (first->kind == MU_UNION
                ? one->type != other->type
                : one->name != other->name || !mu_same_layout(one->type, other->type, confused))
            return false;
    }
    return true;
}

bool mu_same_layout(const mu_type *first, const mu_type *second, set_mask *confused)
{
    if (first == second)
        return true;
    if (first->kind != second->kind || first->size != second->size ||
        first->values.low != second->values.low || first->values.high != second->values.high)
        return false;
    switch (first->kind) {
    case MU_ENUM:
        return false;
    case MU_SCALARSET:
        *confused |= first->sets | second->sets;
        return true;
    case MU_UNION:
    case MU_RECORD:
        return same_parts(first, second, confused);
    case MU_ARRAY:
    case MU_MULTISET:
        return mu_same_layout(first->index, second->index, confused) &&
               mu_same_layout(first->element, second->element, confused);
    default:
        return true;
    }
}

const char *mu_type_text(arena *arena, const mu_type *type)
{
    static const char *const KINDS[] = {
        [MU_ENUM] = "an enumeration", [MU_SCALARSET] = "a scalarset",
        [MU_UNION] = "a union",       [MU_SLOT] = "an index of a multiset",
        [MU_RECORD] = "a record",     [MU_ARRAY] = "an array",
        [MU_MULTISET] = "a multiset"};
    if (type == &MU_INTEGER)
        return "an integer";
    if (type == &MU_BOOLEAN)
        return "a boolean";
    if (type->name)
        return arena_format(arena, "of type `%s`", type->name);
    if (type->kind == MU_RANGE)
        return arena_format(arena, "of type `%d..%d`", type->values.low, type->values.high);
    return KINDS[type->kind];
}

static const char *simple_text(arena *arena, const mu_type *type, cell value)
{
    if (!interval_has(type->values, value))
        return "undefined";
    if (type->kind == MU_ENUM)
        return type->members.items[value];
    if (type->kind == MU_SCALARSET && type->name)
        return arena_format(arena, "%s_%d", type->name, value + 1);
    if (type->kind != MU_UNION)
        return arena_format(arena, "%d", value + (type->kind != MU_RANGE));
    const mu_part *part = &vec_last(&type->parts);
    while ((cell)part->offset > value)
        part--;
    return simple_text(arena, part->type, value - (cell)part->offset);
}

static void add_item(arena *arena, text_buffer *text, const char *label, const char *item)
{
    const char *piece = arena_format(arena, "%s%s%s%s", text->count ? ", " : "", label ? label : "",
                                     label ? ": " : "", item);
    text_append(arena, text, piece, strlen(piece));
}

const char *mu_value_text(arena *arena, const mu_type *type, const cell *value)
{
    if (mu_is_simple(type))
        return simple_text(arena, type, *value);
    text_buffer text = {0};
    text_append(arena, &text, "", 0);
    vec_each (field, &type->parts)
        if (!mu_is_simple(field->type) || interval_has(field->type->values, value[field->offset]))
            add_item(arena, &text, field->name,
                     mu_value_text(arena, field->type, value + field->offset));
    bool has_slots = type->kind == MU_MULTISET;
    for (uint32_t at = 0; type->element && at < type->size; at += mu_stride(type))
        if (!has_slots || value[at])
            add_item(arena, &text, NULL,
                     mu_value_text(arena, type->element, value + at + has_slots));
    return arena_format(arena, type->kind == MU_ARRAY ? "[%s]" : "{%s}", text.items);
}
