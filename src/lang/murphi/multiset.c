/* Multisets. An element stays in its slot while a rule runs; then the slots are sorted, greatest
 * first, which leaves the vacant ones at the end. */
#include "lang/murphi/lower.h"
#include "lang/murphi/parser.h"

mu_place mu_slot(mu_lowering *work, mu_place multiset, const mu_type *type, const code *index)
{
    return mu_place_in(work, multiset, type,
                       mu_apply(work, CODE_MULTIPLY, index, (cell)mu_stride(type)));
}

const code *mu_vacate(mu_lowering *work, mu_place slot, const mu_type *multiset)
{
    const code *setup = NULL;
    slot = mu_pin_place(work, slot, &setup);
    setup = mu_then(work, setup, mu_store(work, slot, mu_number(work, 0)));
    return mu_then(work, setup,
                   mu_copy(work, mu_offset(work, slot, 1), mu_blank(work, multiset->element, false),
                           multiset->element->size));
}

/* The number of the first vacant slot, or else of the slots. */
static const code *first_vacancy(mu_lowering *work, mu_place multiset, const mu_type *type)
{
    program *owner = work->program;
    interval slots = type->index->values;
    cell certain = 0;
    for (; certain <= slots.high; certain++) {
        const code *occupied =
            mu_load(work, mu_offset(work, multiset, (uint32_t)certain * mu_stride(type)));
        if (!mu_may_be(occupied, true))
            return mu_number(work, certain);
        if (mu_may_be(occupied, false))
            break;
    }
    const code *counter = mu_borrow_cells(work, &MU_INTEGER).address;
    const code *count = code_load(owner, counter, (interval){0, slots.high + 1});
    const code *index = code_load(owner, counter, slots);
    const code *goes_on = code_and(owner, mu_apply(work, CODE_AT_MOST, count, slots.high),
                                   mu_load(work, mu_slot(work, multiset, type, index)));
    const code *search =
        code_while(owner, goes_on, code_store(owner, counter, mu_apply(work, CODE_ADD, index, 1)));
    return mu_then(work, code_store(owner, counter, mu_number(work, certain)),
                   mu_then(work, search, count));
}

const code *mu_lower_add(mu_lowering *work, const mu_node *node)
{
    const mu_type *type = node->operands[0]->type;
    const code *setup = NULL;
    mu_binding added = mu_bind_alias(work, node->operands[1], &setup);
    mu_place multiset = mu_bind_alias(work, node->operands[0], &setup).place;
    const code *index =
        code_check(work->program, first_vacancy(work, multiset, type), type->index->values,
                   mu_fault(work, node->place,
                            arena_format(work->arena, "the multiset `%s` is full",
                                         mu_quote(work->arena, node->operands[0]->place))));
    mu_place slot = mu_pin_place(work, mu_slot(work, multiset, type, index), &setup);
    if (setup && setup->is_dead_end)
        return setup;
    setup = mu_then(work, setup, mu_store(work, slot, mu_number(work, 1)));
    mu_place element = mu_offset(work, slot, 1);
    return mu_then(work, setup,
                   added.constant ? mu_store(work, element, added.constant)
                                  : mu_copy(work, element, added.place, type->element->size));
}

/* ---- Sorting ---- */

/* Whether the cells from `offset` on are greater at one address than at the other. */
static const code *is_greater(mu_lowering *work, const code *one, const code *other, uint32_t size)
{
    program *owner = work->program;
    const code *greater = mu_number(work, 0);
    for (cell i = (cell)size; i-- > 0;) {
        interval values = work->cells.items[other->low + i].usual;
        const code *left = code_load(owner, mu_apply(work, CODE_ADD, one, i), values);
        const code *right = code_load(owner, mu_apply(work, CODE_ADD, other, i), values);
        const code *here = code_binary(owner, CODE_LESS, right, left, (span){0});
        greater = code_is_constant(greater)
                      ? here
                      : code_if(owner, code_binary(owner, CODE_EQUAL, left, right, (span){0}),
                                greater, here);
    }
    return greater;
}

/* By insertion, since a rule moves few elements. */
static const code *sort_slots(mu_lowering *work, const mu_type *type, cell first)
{
    program *owner = work->program;
    cell stride = (cell)mu_stride(type), last = first + (cell)type->size - stride;
    if (first == last)
        return NULL;
    const code *outer = mu_borrow_cells(work, &MU_INTEGER).address;
    const code *inner = mu_borrow_cells(work, &MU_INTEGER).address;
    const code *spare = mu_borrow_cells(work, type).address;
    const code *next = code_load(owner, outer, (interval){first + stride, last});
    const code *gap = code_load(owner, inner, (interval){first + stride, last});
    const code *any_gap = code_load(owner, inner, (interval){first, last});
    const code *before_gap = mu_apply(work, CODE_SUBTRACT, gap, stride);

    const code *shift =
        mu_then(work, code_block(owner, CODE_COPY, gap, before_gap, (uint32_t)stride),
                code_store(owner, inner, before_gap));
    const code *shifting =
        code_while(owner,
                   mu_then(work, shift,
                           code_and(owner, mu_apply(work, CODE_UNEQUAL, any_gap, first),
                                    is_greater(work, spare, before_gap, (uint32_t)stride))),
                   NULL);
    const code *take = mu_then(work, code_block(owner, CODE_COPY, spare, next, (uint32_t)stride),
                               code_store(owner, inner, next));
    const code *insert = mu_then(work, mu_then(work, take, shifting),
                                 code_block(owner, CODE_COPY, any_gap, spare, (uint32_t)stride));

    const code *is_misplaced = code_and(
        owner, code_load(owner, next, (interval){0, 1}),
        is_greater(work, next, mu_apply(work, CODE_SUBTRACT, next, stride), (uint32_t)stride));
    const code *round = mu_then(work, code_if(owner, is_misplaced, insert, mu_number(work, 0)),
                                code_store(owner, outer, mu_apply(work, CODE_ADD, next, stride)));
    const code *goes_on =
        mu_apply(work, CODE_AT_MOST,
                 code_load(owner, outer, (interval){first + stride, last + stride}), last);
    return mu_then(work, code_store(owner, outer, mu_number(work, first + stride)),
                   code_while(owner, goes_on, round));
}

/* Multisets within elements come first, as the order of the elements depends on them. */
static const code *sort_within(mu_lowering *work, const mu_type *type, uint32_t address)
{
    const code *sorts = NULL;
    if (!type->has_multiset)
        return NULL;
    mu_spend(work, 1);
    vec_each (field, &type->parts)
        sorts = mu_then(work, sorts, sort_within(work, field->type, address + field->offset));
    bool has_slots = type->kind == MU_MULTISET;
    for (uint32_t at = 0; type->element && at < type->size; at += mu_stride(type))
        sorts = mu_then(work, sorts, sort_within(work, type->element, address + at + has_slots));
    return has_slots ? mu_then(work, sorts, sort_slots(work, type, (cell)address)) : sorts;
}

const code *mu_sort(mu_lowering *work, mu_multiset *sorted)
{
    if (sorted->sort)
        return sorted->sort;
    mu_frame *outer = work->frame;
    mu_enter_frame(work, &work->sorting);
    const code *body = sort_within(work, sorted->type, sorted->address), *none = mu_number(work, 0);
    work->frame = outer;
    return sorted->sort =
               body ? mu_share(work, "sort", mu_then(work, body, none), interval_of(0)) : none;
}

static void note_change(mu_lowering *work, mu_access access, void *is_changed)
{
    if (!access.writes || !mu_is_state(work, access.cells.low) ||
        (access.value && !work->cells.items[access.cells.low].multiset))
        return;
    mu_spend(work, (uint64_t)(access.cells.high - access.cells.low) / 64);
    for (cell address = access.cells.low; address <= access.cells.high; address++)
        ((bool *)is_changed)[work->cells.items[address].multiset] = true;
}

const code *mu_sort_changed(mu_lowering *work, const code *effect)
{
    if (!work->multisets.count)
        return NULL;
    bool *is_changed = arena_array(work->arena, bool, work->multisets.count + 1);
    mu_list_accesses(work, effect, UINT64_MAX, note_change, is_changed);
    code_list sorts = {0};
    for (size_t i = 0; i < work->multisets.count; i++)
        if (is_changed[i + 1])
            vec_push(work->arena, &sorts, mu_sort(work, &work->multisets.items[i]));
    return mu_join(work, sorts, code_sequence, NULL);
}
