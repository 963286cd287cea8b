/* The cells of variables, and those that hold a value for a while. */
#include "lang/murphi/lower.h"

enum {
    MOST_CELLS_IN_ALL = 4 * MU_MOST_CELLS
};

typedef struct {
    index_vec addresses;
    size_t used;
    uint32_t round; /* of the frame, when `used` was counted */
} shelf;

static interval with_undefined(const mu_type *simple)
{
    return simple == &MU_INTEGER ? ANY_CELL : (interval){mu_undefined(simple), simple->values.high};
}

static void add_leaves(mu_lowering *work, const mu_type *type, cell_kind kind, uint32_t leaf)
{
    mu_spend(work, mu_is_simple(type) && leaf % 16 == 0);
    if (mu_is_simple(type)) {
        interval range = with_undefined(type);
        program_add_cell(work->program,
                         (cell_info){kind, type == &MU_INTEGER ? 0 : range.low, range});
        vec_push(work->arena, &work->cells,
                 (mu_cell){.type = type, .leaf = leaf, .usual = range, .known = NO_CELL});
        return;
    }
    vec_each (field, &type->parts)
        add_leaves(work, field->type, kind, leaf + field->offset);
    bool has_slots = type->kind == MU_MULTISET;
    for (uint32_t at = 0; type->element && at < type->size; at += mu_stride(type)) {
        if (has_slots)
            add_leaves(work, &MU_OCCUPANCY, kind, leaf);
        add_leaves(work, type->element, kind, leaf + has_slots);
    }
}

uint32_t mu_add_cells(mu_lowering *work, const mu_type *type, cell_kind kind)
{
    uint32_t first = (uint32_t)work->cells.count;
    if (first + type->size > MOST_CELLS_IN_ALL)
        refuse(work->knows->messages, (span){0},
               "the local variables are too large: the limit is %d simple values in all",
               MOST_CELLS_IN_ALL);
    /* An empty record has no cell, but its address must be that of one. */
    add_leaves(work, type->size || kind == CELL_STATE ? type : &MU_INTEGER, kind, first);
    return first;
}

void mu_enter_frame(mu_lowering *work, mu_frame *frame)
{
    frame->round++;
    work->frame = frame;
}

mu_place mu_borrow_cells(mu_lowering *work, const mu_type *type)
{
    map_value *entry = map_insert(work->arena, &work->frame->shelves, (uintptr_t)type);
    shelf *from = entry->pointer = entry->pointer ? entry->pointer : arena_new(work->arena, shelf);
    if (from->round != work->frame->round)
        from->used = 0;
    from->round = work->frame->round;
    if (from->used == from->addresses.count)
        vec_push(work->arena, &from->addresses, mu_add_cells(work, type, CELL_SCRATCH));
    uint32_t first = from->addresses.items[from->used++];
    for (mu_cell *each = work->cells.items + first; each < work->cells.items + first + type->size;
         each++)
        *each = (mu_cell){.type = each->type,
                          .leaf = each->leaf,
                          .usual = with_undefined(each->type),
                          .known = NO_CELL};
    return mu_place_at(work, first);
}

/* Raises the cells that are in no multiset from undefined to the lowest value. */
static void clear_cells(cell_info *cells, const mu_type *type)
{
    if (mu_is_simple(type))
        cells->initial = type->values.low;
    for (size_t i = 0; type->kind == MU_RECORD && i < type->parts.count; i++)
        clear_cells(cells + type->parts.items[i].offset, type->parts.items[i].type);
    for (uint32_t at = 0; type->kind == MU_ARRAY && at < type->size; at += mu_stride(type))
        clear_cells(cells + at, type->element);
}

mu_place mu_blank(mu_lowering *work, const mu_type *type, bool clears)
{
    map_value *made = map_find(&work->blanks, (uintptr_t)type + clears);
    if (made)
        return mu_place_at(work, (uint32_t)made->number);
    uint32_t first = mu_add_cells(work, type, CELL_CONSTANT);
    cell_info *cells = work->program->cells.items;
    if (clears)
        clear_cells(cells + first, type);
    for (uint32_t at = first; at < first + type->size; at++)
        cells[at].range = work->cells.items[at].usual = interval_of(cells[at].initial);
    map_insert(work->arena, &work->blanks, (uintptr_t)type + clears)->number = first;
    return mu_place_at(work, first);
}

mu_place mu_place_at(mu_lowering *work, uint32_t address)
{
    interval only = interval_of((cell)address);
    return (mu_place){mu_number(work, only.low), only, only};
}

mu_place mu_offset(mu_lowering *work, mu_place place, uint32_t offset)
{
    cell by = (cell)offset;
    if (!by)
        return place;
    return (mu_place){code_is_constant(place.address) ? mu_number(work, place.address->low + by)
                                                      : mu_apply(work, CODE_ADD, place.address, by),
                      {place.span.low + by, place.span.high + by},
                      {place.any_slot.low + by, place.any_slot.high + by}};
}

mu_place mu_place_in(mu_lowering *work, mu_place whole, const mu_type *type, const code *offset)
{
    /* Where a fault is sure to come first, an offset can have any bounds. */
    interval real = {0, type->size ? (cell)(type->size - mu_stride(type)) : 0};
    if (interval_is_empty(interval_meet(real, code_bounds(offset))))
        offset = mu_then(work, offset, mu_number(work, 0));
    interval by = interval_covers(real, code_bounds(offset)) ? code_bounds(offset) : real;
    interval any = type->kind == MU_MULTISET ? real : by;
    return (mu_place){code_binary(work->program, CODE_ADD, whole.address, offset, (span){0}),
                      {whole.span.low + by.low, whole.span.high + by.high},
                      {whole.any_slot.low + any.low, whole.any_slot.high + any.high}};
}

/* ---- Pinning ---- */

mu_binding mu_bind_cell(mu_lowering *work, uint32_t address, interval values)
{
    work->cells.items[address].usual = values;
    work->cells.items[address].is_pinned = true;
    return (mu_binding){.place = mu_place_at(work, address)};
}

static bool is_pinned_load(const mu_lowering *work, const code *value)
{
    return value->op == CODE_LOAD && code_is_constant(value->operands[0]) &&
           work->cells.items[value->operands[0]->low].is_pinned;
}

mu_binding mu_bind_value(mu_lowering *work, const code *value, const code **setup)
{
    if (value->low == value->high) {
        *setup = mu_then(work, *setup, code_is_pure(value) ? NULL : value);
        return (mu_binding){.constant = mu_number(work, value->low)};
    }
    if (is_pinned_load(work, value))
        return (mu_binding){.place = mu_place_at(work, (uint32_t)value->operands[0]->low)};
    mu_place held = mu_borrow_cells(work, &MU_INTEGER);
    *setup = mu_then(work, *setup, code_store(work->program, held.address, value));
    return mu_bind_cell(work, (uint32_t)held.span.low, code_bounds(value));
}

const code *mu_pin(mu_lowering *work, const code *value, const code **setup)
{
    if (code_is_constant(value) ||
        (value->op == CODE_ADD && !value->fault && is_pinned_load(work, value->operands[0]) &&
         code_is_constant(value->operands[1])))
        return value;
    mu_binding held = mu_bind_value(work, value, setup);
    return held.constant ? held.constant : mu_load(work, held.place);
}

mu_place mu_pin_place(mu_lowering *work, mu_place place, const code **setup)
{
    place.address = mu_pin(work, place.address, setup);
    if (interval_is_single(place.span) && place.address->low != place.span.low)
        place.address = mu_number(work, place.span.low);
    return place;
}
