/* What names, members and elements stand for. A parameter or a DEFINE is lowered when it is first
 * used, in the scope where it was written, and only once. */
#include "lang/smv/lower.h"

/* One `.name` or `[index]`. */
typedef struct {
    const smv_node *node;
    const expr *index; /* NULL for a member */
} selector;

bool smv_is_path(const smv_node *node)
{
    return node->op >= NODE_NAME && node->op <= NODE_INDEX;
}

static smv_value entity_value(smv_entity *entity)
{
    return (smv_value){.kind = VALUE_ENTITY, .entity = entity};
}

/* An array define has the least type that holds all of its elements. */
static void unify_elements(smv_model *model, const smv_entity *entity, smv_array *array)
{
    const expr *yes = expr_boolean(model->exprs, true);
    smv_value widest = array->elements[0];
    for (int pass = 0; pass < 2; pass++) {
        for (uint32_t i = 0; i < array->indices.count; i++) {
            span place = entity->elements[i]->place;
            widest = array->elements[i] = smv_choose(model, yes, array->elements[i], widest, place);
        }
    }
}

static smv_value array_of_elements(smv_model *model, const smv_entity *entity)
{
    smv_array *array = smv_array_new(model, entity->indices);
    for (uint32_t i = 0; i < array->indices.count; i++)
        array->elements[i] = smv_settle(model, entity_value(entity->elements[i]), entity->place);
    if (entity->section == ITEM_DEFINE)
        unify_elements(model, entity, array);
    return smv_array_value(array);
}

/* Of an array, a DEFINE or a parameter. The last stays an entity if its argument names one. */
static smv_value meaning_of(smv_model *model, smv_entity *entity)
{
    model->mentions_step |= entity->mentions_step;
    if (entity->has_value)
        return entity->value;
    smv_context context = smv_context_in(model, entity->scope);
    bool mentioned_step = model->mentions_step;
    model->mentions_step = false;
    smv_begin_work(model, entity);
    smv_descend(model, entity->place);
    if (entity->kind == ENTITY_ARRAY)
        entity->value = array_of_elements(model, entity);
    else if (entity->kind == ENTITY_PARAMETER && smv_is_path(entity->source))
        entity->value = smv_resolve(&context, entity->source);
    else
        entity->value = smv_lower(&context, entity->source);
    smv_ascend(model);
    smv_end_work(model);
    entity->has_value = true;
    entity->mentions_step = model->mentions_step;
    model->mentions_step |= mentioned_step;
    return entity->value;
}

static smv_value reach(smv_model *model, smv_entity *entity)
{
    if (entity->kind == ENTITY_PENDING)
        smv_elaborate(model, entity);
    return entity->kind == ENTITY_PARAMETER ? meaning_of(model, entity) : entity_value(entity);
}

smv_value smv_settle(smv_model *model, smv_value value, span place)
{
    if (value.kind != VALUE_ENTITY || value.entity->kind == ENTITY_INSTANCE)
        return value;
    smv_entity *entity = value.entity;
    if (entity->kind == ENTITY_PREFIX) {
        diagnose(model->messages, SEVERITY_ERROR, place, "`%s` is not declared", entity->full_name);
        if (entity->last_child)
            diagnose_hint(model->messages, "only longer names are, such as `%s`",
                          entity->last_child->full_name);
        refuse_diagnosed(model->messages);
    }
    if (entity->kind == ENTITY_PENDING)
        smv_elaborate(model, entity);
    return meaning_of(model, entity);
}

static smv_value apply_selector(smv_model *model, smv_value owner, selector applied);

/* Selects from each candidate first, and then chooses among the results. */
static smv_value select_from_each(smv_model *model, const smv_selection *owner, selector applied)
{
    smv_array *parts = smv_array_new(model, owner->among->indices);
    for (uint32_t i = 0; i < parts->indices.count; i++)
        parts->elements[i] = smv_settle(
            model, apply_selector(model, owner->among->elements[i], applied), applied.node->place);
    return smv_select(model, parts, owner->index, owner->place);
}

static smv_entity *selected_child(smv_model *model, const smv_entity *owner, selector applied)
{
    if (!applied.index)
        return smv_child(model, owner, applied.node->text);
    if (applied.index->op != EXPR_CONSTANT || applied.index->slots)
        return NULL;
    int64_t index = applied.index->number;
    if (owner->kind == ENTITY_ARRAY && index >= owner->indices.low &&
        index - owner->indices.low < owner->indices.count)
        return owner->elements[index - owner->indices.low];
    return smv_child(model, owner, smv_index_key(model, index));
}

static smv_value apply_selector(smv_model *model, smv_value owner, selector applied)
{
    const smv_node *node = applied.node;
    span owner_place = node->operands[0]->place;
    if (owner.kind == VALUE_ENTITY) {
        smv_entity *entity = owner.entity, *child = selected_child(model, entity, applied);
        if (child)
            return reach(model, child);
        if (!applied.index && (entity->kind == ENTITY_INSTANCE || entity->kind == ENTITY_PREFIX))
            smv_refuse_undefined(model, entity, node);
        if (entity->kind == ENTITY_PREFIX)
            refuse(model->messages, node->place, "`%s` is not declared with this index",
                   entity->full_name);
        if (entity->kind != ENTITY_INSTANCE)
            return apply_selector(model, smv_settle(model, owner, owner_place), applied);
    }
    if (owner.kind == VALUE_SELECTION)
        return select_from_each(model, owner.selection, applied);
    if (!applied.index || owner.kind != VALUE_ARRAY)
        smv_refuse_type(model, owner, owner_place,
                        applied.index ? "an array" : "a module instance");
    return smv_select(model, owner.array, applied.index, node->operands[1]->place);
}

/* The declared entity under `root` that is spelled just as the path is, or NULL. */
static smv_entity *spelled_as(smv_model *model, const smv_entity *root, const smv_node *path)
{
    if (path->op == NODE_NAME)
        return smv_child(model, root, path->text);
    bool is_numbered = path->op == NODE_INDEX && path->operands[1]->op == NODE_INTEGER;
    const smv_entity *owner =
        path->op == NODE_MEMBER || is_numbered ? spelled_as(model, root, path->operands[0]) : NULL;
    if (!owner)
        return NULL;
    return smv_child(model, owner,
                     is_numbered ? smv_index_key(model, path->operands[1]->number) : path->text);
}

static smv_value resolve_in_scope(const smv_context *context, const smv_node *path)
{
    smv_model *model = context->model;
    if (path->op == NODE_SELF)
        return entity_value(context->scope);
    if (path->op == NODE_NAME) {
        smv_entity *member = smv_child(model, context->scope, path->text);
        if (!member)
            smv_refuse_undefined(model, context->scope, path);
        return reach(model, member);
    }
    if (!smv_is_path(path))
        return smv_lower(context, path);
    smv_descend(model, path->place);
    smv_value owner = resolve_in_scope(context, path->operands[0]);
    selector applied = {path, NULL};
    if (path->op == NODE_INDEX)
        applied.index = smv_lower_index(context, path->operands[1]);
    smv_ascend(model);
    return apply_selector(model, owner, applied);
}

static _Noreturn void refuse_ambiguous(smv_model *model, const smv_node *path,
                                       const smv_entity *symbol, const smv_entity *rival)
{
    diagnose(model->messages, SEVERITY_ERROR, path->place,
             "`%s` is ambiguous: it is both %s and a symbolic constant", symbol->full_name,
             smv_entity_kind_text(rival));
    diagnose(model->messages, SEVERITY_NOTE, rival->place, "here it is %s",
             smv_entity_kind_text(rival));
    diagnose(model->messages, SEVERITY_NOTE, symbol->place, "here it is a symbolic constant");
    refuse_diagnosed(model->messages);
}

smv_value smv_resolve(const smv_context *context, const smv_node *path)
{
    smv_model *model = context->model;
    for (const smv_binding *bound = context->bindings; bound; bound = bound->outer)
        if (path->op == NODE_NAME && bound->name == path->text)
            return bound->value;
    const smv_entity *symbol = spelled_as(model, model->symbols, path);
    if (!symbol || symbol->kind != ENTITY_SYMBOL)
        return resolve_in_scope(context, path);
    smv_entity *rival = spelled_as(model, context->scope, path);
    if (!rival || rival == symbol || rival->kind == ENTITY_PREFIX)
        return symbol->value;
    if (rival->kind != ENTITY_INSTANCE || rival->instance->process == rival)
        refuse_ambiguous(model, path, symbol, rival);
    rival->value = symbol->value;
    rival->has_value = true;
    return entity_value(rival);
}
