#include "lang/uppaal/translate.h"

void note_write(translator *t, const operand *target)
{
    footprint written = {.writes = target->storage, .write_place = target->place};
    written.oldest_read = UINT32_MAX;
    written.oldest_written = target->storage == STORAGE_LOCAL ? target->birth : UINT32_MAX;
    footprint_add(t, written);
}

static const code *store_in_parts(translator *t, operand target, operand stored)
{
    settle_addresses(t, &target);
    settle_addresses(t, &stored);
    code_vec steps = {0};
    vec_push(t->arena, &steps, then_code(t, target.before, stored.before));
    target.before = stored.before = NULL;
    for (size_t i = 0; i < part_count(target.type); i++)
        vec_push(t->arena, &steps, store_code(t, part_of(t, &target, i), part_of(t, &stored, i)));
    return sequence_of(t, steps.items, steps.count);
}

static const code *copy_code(translator *t, operand target, operand stored)
{
    const data_type *of = target.type;
    if (!data_same_shape(of, stored.type))
        refuse(t->messages, stored.place, "this is %s whose type is not that of `%s`",
               data_description(stored.type), target.name);
    data_mix(of, stored.type);
    if (of->size[SPACE_CLOCKS] || of->size[SPACE_CHANNELS] || !data_covers(of, stored.type))
        return store_in_parts(t, target, stored);
    if (!of->size[SPACE_CELLS]) {
        t->uses.has_reals = true;
        return then_code(t, effects_of(t, &target), effects_of(t, &stored));
    }
    note_write(t, &target);
    return code_block(t->program, CODE_COPY, address_of(t, &target, SPACE_CELLS),
                      address_of(t, &stored, SPACE_CELLS), of->size[SPACE_CELLS]);
}

const code *store_code(translator *t, operand target, operand stored)
{
    switch (target.type->kind) {
    case DATA_INTEGER:
        note_write(t, &target);
        return code_store(t->program, address_of(t, &target, SPACE_CELLS),
                          converted(t, &stored, target.type, "the value of", target.name));
    case DATA_CLOCK:
        note_write(t, &target);
        return reset_code(t, &target, &stored);
    case DATA_REAL:
        t->uses.has_reals = true;
        return then_code(t, effects_of(t, &target), real_of(t, &stored).before);
    case DATA_CHANNEL:
        refuse(t->messages, target.place, "a channel cannot be assigned");
    default:
        return copy_code(t, target, stored);
    }
}

static void require_writable(translator *t, const operand *target)
{
    if (target->is_read_only && target->name)
        refuse(t->messages, target->place, "`%s` is constant, so it cannot be changed",
               target->name);
    if (target->is_read_only || target->storage < STORAGE_LOCAL)
        refuse(t->messages, target->place, "this is no variable, so it cannot be changed");
}

/* What `target op= right` stores. */
static operand updated_value(translator *t, const term *assignment, operand current,
                             const operand *right)
{
    current.before = NULL;
    return apply_binary(t, assignment->op, &current, right, assignment->place);
}

static operand postfix_step(translator *t, const term *assignment, operand target)
{
    operand one = translate(t, assignment->right), old = target;
    old.before = NULL;
    const code *before = target.before;
    const code *kept = reusable(t, &before, member_of(t, &old));
    target.before = NULL;
    before = then_code(t, before, store_code(t, target, updated_value(t, assignment, old, &one)));
    return integer_operand(target.type, then_code(t, before, kept), assignment->place);
}

/* A reset yields its integer, for `x = y = 0`. */
static operand chained_reset(translator *t, operand target, const operand *stored)
{
    const code *value = reusable(t, &target.before, integer_of(t, stored));
    operand result = integer_operand(&INTEGER_DATA, value, target.place);
    result.before = store_code(t, target, result);
    return result;
}

operand translate_assignment(translator *t, const term *assignment, bool needs_value)
{
    operand target = translate(t, assignment->left);
    require_writable(t, &target);
    target.value = NULL;
    if (needs_value && assignment->kind == TERM_POSTFIX && target.type->kind == DATA_INTEGER)
        return postfix_step(t, assignment, target);
    if (needs_value)
        settle_addresses(t, &target);
    operand stored = translate(t, assignment->right);
    if (assignment->op != T_ASSIGN)
        stored = updated_value(t, assignment, target, &stored);
    stored.place = target.place = assignment->place;
    if (needs_value && target.type->kind == DATA_CLOCK && stored.type->kind == DATA_INTEGER)
        return chained_reset(t, target, &stored);
    const code *store = store_code(t, target, stored);
    operand result = needs_value ? target : (operand){.type = &VOID_DATA, .place = target.place};
    result.before = store;
    return result;
}
