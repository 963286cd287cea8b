/* The state's cells: their ranges, their names in traces, and how scalar sets run through them. */
#include "lang/murphi/lower.h"

static void find_multisets(mu_lowering *work, const mu_type *type, uint32_t address)
{
    if (type->kind == MU_MULTISET) {
        vec_push(work->arena, &work->multisets, (mu_multiset){.type = type, .address = address});
        for (mu_cell *each = work->cells.items + address;
             each < work->cells.items + address + type->size; each++) {
            each->multiset = (uint32_t)work->multisets.count;
            work->knows->may_be_undefined[each->leaf] = true;
        }
    } else if (type->has_multiset) {
        vec_each (field, &type->parts)
            find_multisets(work, field->type, address + field->offset);
        for (uint32_t at = 0; type->element && at < type->size; at += mu_stride(type))
            find_multisets(work, type->element, address + at);
    }
}

void mu_lay_out_state(mu_lowering *work)
{
    vec_each (variable, &work->knows->model->variables) {
        uint32_t address = mu_add_cells(work, (*variable)->type, CELL_STATE);
        work->bindings[(*variable)->id] = (mu_binding){.place = mu_place_at(work, address)};
        find_multisets(work, (*variable)->type, address);
    }
    /* An empty record at the end of the state has this address. */
    mu_add_cells(work, &MU_INTEGER, CELL_SCRATCH);
}

/* ---- Names ---- */

static const char *show_value(arena *arena, const void *type, const cell *memory, uint32_t address)
{
    return mu_value_text(arena, type, memory + address);
}

static void name_cells(mu_lowering *work, const char *name, const mu_type *type, uint32_t address)
{
    arena *arena = work->arena;
    mu_spend(work, 1);
    if (type->kind == MU_RECORD) {
        vec_each (field, &type->parts)
            name_cells(work, arena_format(arena, "%s.%s", name, field->name), field->type,
                       address + field->offset);
    } else if (type->kind == MU_ARRAY) {
        for (uint32_t at = 0, number = 0; at < type->size; at += mu_stride(type), number++) {
            cell index = type->index->values.low + (cell)number;
            name_cells(
                work,
                arena_format(arena, "%s[%s]", name, mu_value_text(arena, type->index, &index)),
                type->element, address + at);
        }
    } else {
        bool may_be_undefined = work->knows->may_be_undefined[work->cells.items[address].leaf];
        vec_push(arena, &work->protocol->variables,
                 mu_shown(name, type, address, may_be_undefined));
    }
}

shown_cells mu_shown(const char *name, const mu_type *type, uint32_t address, bool may_be_undefined)
{
    if (may_be_undefined || (type != &MU_BOOLEAN && type->kind != MU_RANGE))
        return (shown_cells){name, address,        SHOWN_SYMBOL,   show_value,
                             type, type->size - 1, type->size == 1};
    return (shown_cells){name, address,
                         .type = type == &MU_BOOLEAN ? SHOWN_BOOLEAN : SHOWN_INTEGER};
}

/* ---- Symmetry ---- */

/* The protocol's number for a part's scalar set, or -1 if it has no symmetry. */
static int symmetric_set(const mu_lowering *work, const mu_type *part)
{
    set_mask kept = ~work->knows->asymmetry.sets;
    return part->sets & kept ? __builtin_popcount(kept & (part->sets - 1)) : -1;
}

static void list_indices(mu_lowering *work, const mu_type *array, uint32_t address)
{
    uint32_t stride = mu_stride(array);
    for (size_t i = 0; array->index->sets && i < mu_part_count(array->index); i++) {
        mu_part part = mu_part_at(array->index, i);
        int set = symmetric_set(work, part.type);
        uint32_t first = address + part.offset * stride;
        for (uint32_t at = 0; set >= 0 && at < mu_value_count(part.type) * stride; at++)
            vec_push(work->arena, &work->protocol->symmetry.indices,
                     (symmetric_index){first + at, (uint32_t)set, at / stride, stride});
    }
}

static void list_symmetry(mu_lowering *work, const mu_type *type, uint32_t address)
{
    protocol_symmetry *symmetry = &work->protocol->symmetry;
    mu_spend(work, 1);
    if (mu_is_simple(type)) {
        for (size_t i = 0; type->sets && i < mu_part_count(type); i++) {
            mu_part part = mu_part_at(type, i);
            int set = symmetric_set(work, part.type);
            if (set >= 0)
                vec_push(work->arena, &symmetry->values,
                         (symmetric_value){address, (uint32_t)set, (cell)part.offset});
        }
        return;
    }
    vec_each (field, &type->parts)
        list_symmetry(work, field->type, address + field->offset);
    bool has_slots = type->kind == MU_MULTISET;
    if (has_slots)
        vec_push(work->arena, &symmetry->bags,
                 (symmetric_bag){address, (uint32_t)mu_value_count(type->index), mu_stride(type)});
    else if (type->element)
        list_indices(work, type, address);
    for (uint32_t at = 0; type->element && at < type->size; at += mu_stride(type))
        list_symmetry(work, type->element, address + at + has_slots);
}

static void list_instance(mu_lowering *work, const mu_instance *listed)
{
    for (size_t i = 0; i < mu_part_count(listed->type); i++) {
        mu_part part = mu_part_at(listed->type, i);
        int set = symmetric_set(work, part.type);
        uint32_t member = (uint32_t)listed->value - part.offset;
        if (set >= 0 && member < mu_value_count(part.type))
            vec_push(work->arena, &work->protocol->symmetry.commands,
                     (symmetric_command){listed->command, (uint32_t)set, member});
    }
}

static void describe_symmetry(mu_lowering *work)
{
    const mu_model *model = work->knows->model;
    protocol_symmetry *symmetry = &work->protocol->symmetry;
    vec_each (set, &model->sets)
        if (symmetric_set(work, *set) >= 0)
            vec_push(work->arena, &symmetry->sizes, (uint32_t)mu_value_count(*set));
    if (!symmetry->sizes.count)
        return;
    vec_each (variable, &model->variables)
        list_symmetry(work, (*variable)->type, (uint32_t)(*variable)->value);
    vec_each (instance, &work->instances)
        list_instance(work, instance);
    code_list sorts = {0};
    vec_each (multiset, &work->multisets)
        if (multiset->type->sets & ~work->knows->asymmetry.sets)
            vec_push(work->arena, &sorts, mu_sort(work, multiset));
    symmetry->tidy = mu_join(work, sorts, code_sequence, NULL);
    if (!symmetry->indices.count && !symmetry->values.count)
        *symmetry = (protocol_symmetry){0};
}

void mu_describe_state(mu_lowering *work)
{
    const mu_model *model = work->knows->model;
    for (uint32_t address = 0; address < model->state_size; address++) {
        const mu_cell *each = &work->cells.items[address];
        if (!work->knows->may_be_undefined[each->leaf])
            work->program->cells.items[address] =
                (cell_info){CELL_STATE, each->type->values.low, each->type->values};
    }
    vec_each (variable, &model->variables)
        name_cells(work, (*variable)->name->text, (*variable)->type, (uint32_t)(*variable)->value);
    describe_symmetry(work);
}
