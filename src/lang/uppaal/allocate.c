/* Gives a variable its cells, clocks and channels, and those their names. */
#include <stdio.h>

#include "lang/uppaal/translate.h"

typedef struct {
    translator *t;
    storage storage;
    text_buffer name; /* of the part at hand; only the state has names */
} allocation;

/* The prefixes of the types around a part. */
typedef struct {
    bool is_meta, is_urgent, is_broadcast;
} prefixes;

cell default_value(interval range)
{
    if (range.low > 0)
        return range.low;
    return range.high < 0 ? range.high : 0;
}

static void extend_name(allocation *made, const char *text)
{
    text_append(made->t->arena, &made->name, text, strlen(text));
}

static const char *part_name(const allocation *made)
{
    return arena_string(made->t->arena, made->name.items, made->name.count);
}

static void add_cell(const allocation *made, const data_type *of, bool is_meta)
{
    translator *t = made->t;
    cell_info info = {CELL_STATE, default_value(of->range), of->range};
    if (made->storage < STORAGE_OWN)
        info.kind = made->storage == STORAGE_LOCAL ? CELL_SCRATCH : CELL_CONSTANT;
    uint32_t address = program_add_cell(t->program, info);
    if (info.kind == CELL_STATE)
        vec_push(t->arena, &t->network->variables,
                 (network_variable){part_name(made), address, of->is_boolean, is_meta});
}

static void add_parts(allocation *made, const data_type *of, prefixes around);

static void add_part(allocation *made, const data_type *whole, size_t number, prefixes around)
{
    size_t length = made->name.count;
    if (whole->kind == DATA_RECORD) {
        extend_name(made, ".");
        extend_name(made, whole->fields.items[number].name->text);
        add_parts(made, whole->fields.items[number].type, around);
    } else {
        char index[sizeof "[-2147483648]"];
        snprintf(index, sizeof index, "[%d]", whole->range.low + (cell)number);
        extend_name(made, index);
        add_parts(made, whole->element, around);
    }
    made->name.count = length;
}

static void add_parts(allocation *made, const data_type *of, prefixes around)
{
    translator *t = made->t;
    budget_spend(arena_budget(t->arena), 1);
    around.is_meta |= of->is_meta;
    around.is_urgent |= of->is_urgent;
    around.is_broadcast |= of->is_broadcast;
    if (of->kind == DATA_INTEGER)
        add_cell(made, of, around.is_meta);
    else if (of->kind == DATA_REAL)
        vec_push(t->arena, &t->reals, NAN);
    else if (of->kind == DATA_CLOCK)
        vec_push(t->arena, &t->network->clocks, part_name(made));
    else if (of->kind == DATA_CHANNEL)
        vec_push(t->arena, &t->network->channels,
                 (channel){part_name(made), around.is_urgent, around.is_broadcast, UNRANKED});
    for (size_t i = 0; i < part_count(of); i++)
        add_part(made, of, i, around);
}

operand allocate_variable(translator *t, const data_type *of, storage where,
                          const declaration *declared)
{
    if (where < STORAGE_OWN && (of->size[SPACE_CLOCKS] || of->size[SPACE_CHANNELS]))
        refuse(t->messages, declared->place,
               "a clock or channel cannot be constant or belong to a function");
    state_variable added = {of,
                            {(uint32_t)t->program->cells.count, (uint32_t)t->network->clocks.count,
                             (uint32_t)t->network->channels.count, (uint32_t)t->reals.count}};
    for (space in = 0; in < SPACE_COUNT; in++)
        require_room(t, in, (int64_t)added.at[in] + of->size[in] - (in == SPACE_CLOCKS),
                     declared->place);
    allocation made = {.t = t, .storage = where};
    extend_name(&made, where == STORAGE_OWN ? t->here.prefix : "");
    extend_name(&made, declared->name->text);
    add_parts(&made, of, (prefixes){0});
    if (where >= STORAGE_OWN)
        vec_push(t->arena, &t->variables, added);
    operand variable = stored_operand(t, of, where, added.at, declared->place);
    variable.name = declared->name->text;
    return variable;
}
