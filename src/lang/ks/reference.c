/* Names with indices: elements of arrays, and the states, labels and actions of a family. */
#include "lang/ks/translate.h"

const ks_term *ks_root(const ks_term *reference)
{
    while (reference->kind == KS_INDEX)
        reference = reference->left;
    return reference;
}

static const char *constant_text(ks_model *model, ks_value known)
{
    return ks_value_text(model->arena, known.type, known.code->low);
}

const char *ks_reference_text(ks_model *model, const ks_scope *scope, const ks_term *reference)
{
    if (reference->kind != KS_INDEX)
        return reference->name->text;
    const char *indexed = ks_reference_text(model, scope, reference->left);
    return arena_format(model->arena, "%s[%s]", indexed,
                        constant_text(model, ks_constant(model, scope, reference->right)));
}

const char *ks_mention_text(ks_model *model, const ks_scope *scope, const ks_mention *mention)
{
    return mention->reference ? ks_reference_text(model, scope, mention->reference)
                              : mention->word->text->text;
}

/* The address of the part of an array that `reference` means, which has `*size` cells. */
static const code *locate(ks_model *model, const ks_scope *scope, const ks_variable *within,
                          const ks_term *reference, uint32_t *size)
{
    if (reference->kind != KS_INDEX) {
        *size = within->size;
        if (within->whole->is_left_out)
            refuse(model->messages, reference->place, "this system does not use `%s`",
                   within->name);
        within->whole->is_used = true;
        model->saw_shared |= within->owner == NO_ACTOR;
        return ks_number(model, (cell)within->address);
    }
    const code *base = locate(model, scope, within, reference->left, size);
    if (reference->depth > within->dimension_count)
        refuse(model->messages, reference->place,
               within->dimension_count ? "`%s` does not take this many indices"
                                       : "`%s` is not an array",
               within->name);
    program *owner = model->program;
    span place = reference->right->place;
    ks_type indices = within->dimensions[reference->depth - 1];
    const code *index = ks_translate_as(model, scope, reference->right, indices);
    const char *complaint =
        arena_format(model->arena, "the index of `%s` is out of range", within->name);
    index = code_check(owner, index, indices.range, code_error(place, complaint));
    index = code_binary(owner, CODE_SUBTRACT, index, ks_number(model, indices.range.low), place);
    uint32_t length = (uint32_t)ks_value_count(indices);
    if (!length)
        refuse(model->messages, place, "`%s` has no elements", within->name);
    *size /= length;
    index = code_binary(owner, CODE_MULTIPLY, index, ks_number(model, (cell)*size), place);
    return code_binary(owner, CODE_ADD, base, index, place);
}

static const code *element(ks_model *model, const ks_scope *scope, const ks_variable *within,
                           const ks_term *reference)
{
    if (reference->depth < within->dimension_count)
        refuse(model->messages, reference->place, "`%s` is an array, so it needs %s index here",
               within->name, reference->depth ? "another" : "an");
    uint32_t size;
    return locate(model, scope, within, reference, &size);
}

ks_value ks_load(ks_model *model, const ks_scope *scope, const ks_variable *from,
                 const ks_term *reference)
{
    const code *address = element(model, scope, from, reference);
    return (ks_value){code_load(model->program, address, from->type.range), from->type};
}

const code *ks_assign(ks_model *model, const ks_scope *scope, const ks_assignment *assignment)
{
    const ks_term *root = ks_root(assignment->target);
    const ks_binding *found = ks_lookup(model, scope, root->name);
    if (!found)
        ks_refuse_unknown(model, scope, root);
    if (found->kind != KS_VARIABLE)
        refuse(model->messages, root->place, "`%s` is not a variable, so it cannot be assigned",
               root->name->text);
    const ks_variable *changed = found->variable;
    const code *address = element(model, scope, changed, assignment->target);
    const code *value = ks_translate_as(model, scope, assignment->value, changed->type);
    code_fault fault = code_error(
        span_join(assignment->target->place, assignment->value->place),
        arena_format(model->arena, "the value assigned to `%s` is out of range", changed->name));
    return code_store(model->program, address,
                      code_check(model->program, value, changed->type.range, fault));
}

ks_binding ks_argument(ks_model *model, const ks_scope *scope, const ks_term *argument)
{
    const ks_term *root = ks_root(argument);
    const ks_binding *found = root->kind == KS_NAME ? ks_lookup(model, scope, root->name) : NULL;
    if (!found || found->kind != KS_VARIABLE)
        return (ks_binding){.kind = KS_CONSTANT, .value = ks_constant(model, scope, argument)};
    ks_variable part = *found->variable;
    const code *address = locate(model, scope, found->variable, argument, &part.size);
    const char *indices = ks_reference_text(model, scope, argument) + root->name->length;
    if (!code_is_constant(address))
        refuse(model->messages, argument->place, "`%s` has no element %s", part.name, indices);
    part.name = arena_format(model->arena, "%s%s", part.name, indices);
    part.address = (uint32_t)address->low;
    part.dimensions += argument->depth;
    part.dimension_count -= argument->depth;
    return (ks_binding){.kind = KS_VARIABLE,
                        .variable = arena_copy(model->arena, &part, sizeof part)};
}

const char *ks_instance_name(ks_model *model, const ks_scope *scope, const ks_term *call)
{
    const char *text = call->name->text;
    for (size_t i = 0; i < call->list.count; i++) {
        ks_binding passed = ks_argument(model, scope, call->list.items[i]);
        text = arena_format(model->arena, "%s%s%s%s", text, i ? ", " : "(",
                            passed.kind == KS_VARIABLE ? passed.variable->name
                                                       : constant_text(model, passed.value),
                            i + 1 == call->list.count ? ")" : "");
    }
    return text;
}

void ks_each_access(ks_model *model, const code *walked,
                    void (*visit)(void *context, interval addresses, bool writes), void *context)
{
    if (!walked || (!walked->reads && !walked->writes))
        return;
    ks_spend(model, 1);
    if ((walked->op == CODE_LOAD || walked->op == CODE_STORE) && !walked->operands[0]->is_dead_end)
        visit(context, code_bounds(walked->operands[0]), walked->op == CODE_STORE);
    for (size_t i = 0; i < 3; i++)
        ks_each_access(model, walked->operands[i], visit, context);
}
