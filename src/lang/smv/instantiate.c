/* Expands modules into the tree of entities, in two passes. The first declares names and computes
 * next to nothing. The second works out types, which may use any name, whatever the order. */
#include "lang/smv/lower.h"
#include "lang/spelling.h"

/* The modules that are being expanded around a declaration, innermost first. */
typedef struct inclusion {
    const smv_module *module;
    const struct inclusion *outer;
    uint32_t depth;
} inclusion;

static void declare_typed(smv_model *model, smv_entity *declared, smv_entity *scope,
                          const smv_item *item, const smv_node *written);

static const name *intern(smv_model *model, const char *text)
{
    return name_intern(scanner_names(model->scanner), text, strlen(text));
}

static bool is_module_type(const smv_node *written)
{
    return written->op == NODE_TYPE_INSTANCE || written->op == NODE_TYPE_PROCESS;
}

/* Modules */

static void index_modules(smv_model *model)
{
    vec_each (module, &model->modules) {
        map_value *slot = map_insert(model->arena, &model->modules_by_name, module->name->text->id);
        const smv_module *earlier = slot->constant;
        if (earlier) {
            diagnose(model->messages, SEVERITY_ERROR, module->name->place,
                     "the module `%s` is declared twice", module->name->text->text);
            diagnose(model->messages, SEVERITY_NOTE, earlier->name->place,
                     "it is also declared here");
            refuse_diagnosed(model->messages);
        }
        slot->constant = module;
    }
}

static const smv_module *find_module(smv_model *model, const name *wanted, span place)
{
    const map_value *found = map_find(&model->modules_by_name, wanted->id);
    if (found)
        return found->constant;
    const char *text = wanted->text;
    if (!strcmp(text, "integer") || !strcmp(text, "real") || !strcmp(text, "clock")) {
        diagnose(model->messages, SEVERITY_ERROR, place,
                 "the type `%s` belongs to nuXmv; Kripke reads finite SMV", text);
        diagnose_hint(model->messages, "use a range such as 0..1000, or a word");
        refuse_diagnosed(model->messages);
    }
    spelling_guess guess = {.typed = text};
    spelling_consider(&guess, "boolean");
    vec_each (module, &model->modules)
        spelling_consider(&guess, module->name->text->text);
    diagnose(model->messages, SEVERITY_ERROR, place, "there is no module `%s`", text);
    if (guess.closest)
        diagnose_hint(model->messages, "did you mean `%s`?", guess.closest);
    refuse_diagnosed(model->messages);
}

/* Declaring */

/* The entity that a declaration names. A parameter in front stands for its argument, so a module
 * can define a member of another instance. */
static smv_entity *entity_at(smv_model *model, smv_entity *root, smv_entity *scope,
                             const smv_node *path)
{
    if (path->op == NODE_SELF)
        return root;
    if (path->op == NODE_NAME)
        return smv_ensure_child(model, root, path->text, path->place);
    if (path->op != NODE_MEMBER && path->op != NODE_INDEX)
        refuse(model->messages, path->place, "expected a name here");
    smv_entity *owner = entity_at(model, root, scope, path->operands[0]);
    size_t outer_work = model->busy.count;
    while (owner->kind == ENTITY_PARAMETER) {
        smv_begin_work(model, owner);
        owner = entity_at(model, owner->scope, owner->scope, owner->source);
    }
    while (model->busy.count > outer_work)
        smv_end_work(model);
    const name *key = path->text;
    if (path->op == NODE_INDEX) {
        smv_context context = smv_context_in(model, scope);
        key = smv_index_key(model, smv_lower_constant(&context, path->operands[1], "this index",
                                                      -INTEGER_LIMIT, INTEGER_LIMIT));
    }
    return smv_ensure_child(model, owner, key, path->place);
}

static void give_value(smv_entity *entity, const expr *value)
{
    entity->value = smv_value_of(value);
    entity->has_value = true;
}

static const expr *symbol_named(smv_model *model, const char *text)
{
    const name *symbol = name_intern(&model->exprs->symbols, text, strlen(text));
    return expr_scalar(model->exprs, FIRST_SYMBOL + symbol->id);
}

static void declare_symbol(smv_model *model, smv_entity *symbol, span place)
{
    if (symbol->kind == ENTITY_SYMBOL)
        return;
    if (symbol == model->symbols)
        refuse(model->messages, place, "`self` cannot be a symbolic constant");
    smv_declare(model, symbol, ENTITY_SYMBOL, place);
    give_value(symbol, symbol_named(model, symbol->full_name));
}

static void declare_symbols(smv_model *model, smv_entity *scope, const smv_node *written)
{
    while (written->op == NODE_TYPE_ARRAY)
        written = written->operands[1];
    for (size_t i = 0; written->op == NODE_TYPE_ENUMERATION && i < written->count; i++) {
        const smv_node *value = written->operands[i];
        if (smv_is_path(value))
            declare_symbol(model, entity_at(model, model->symbols, scope, value), value->place);
    }
}

static void add_elements(smv_model *model, smv_entity *array, smv_indices indices)
{
    array->kind = ENTITY_ARRAY;
    array->indices = indices;
    array->elements = arena_array(model->arena, smv_entity *, indices.count);
    for (uint32_t i = 0; i < indices.count; i++)
        array->elements[i] =
            smv_ensure_child(model, array, smv_index_key(model, indices.low + i), array->place);
}

/* Each element of an array define is a DEFINE of its own. */
static void declare_define(smv_model *model, smv_entity *declared, smv_entity *scope,
                           const smv_node *body, span place)
{
    smv_declare(model, declared, ENTITY_DEFINE, place);
    declared->section = ITEM_DEFINE;
    declared->source = body;
    declared->scope = scope;
    if (body->op == NODE_ARRAY) {
        add_elements(model, declared, (smv_indices){.count = (uint32_t)body->count});
        for (size_t i = 0; i < body->count; i++)
            declare_define(model, declared->elements[i], scope, body->operands[i],
                           body->operands[i]->place);
    }
    vec_push(model->arena, &model->defines, declared);
}

static const smv_node *defined_body(const smv_model *model, const smv_item *item)
{
    const map_value *override = item->subject->op == NODE_NAME
                                    ? map_find(&model->overrides, item->subject->text->id)
                                    : NULL;
    return override ? override->constant : item->body;
}

static inclusion included_by_isa(smv_model *model, const smv_item *item, const inclusion *outer)
{
    const smv_module *base = find_module(model, item->subject->text, item->place);
    const char *text = base->name->text->text;
    if (base->parameters.count)
        refuse(model->messages, item->place, "ISA cannot include `%s`, which has parameters", text);
    for (const inclusion *each = outer; each; each = each->outer)
        if (each->module == base)
            refuse(model->messages, item->place, "the module `%s` includes itself", text);
    if (outer->depth == SMV_MAX_PATH_LENGTH)
        refuse(model->messages, item->place, "ISA is nested more than %d deep",
               SMV_MAX_PATH_LENGTH);
    return (inclusion){base, outer, outer->depth + 1};
}

/* A variable, instance or DEFINE cannot take the name of a symbol that is declared before it. */
static smv_entity *subject_of(smv_model *model, smv_entity *scope, const smv_item *item)
{
    smv_entity *symbol = item->subject->op == NODE_NAME
                             ? smv_child(model, model->symbols, item->subject->text)
                             : NULL;
    if (symbol && symbol->kind == ENTITY_SYMBOL)
        smv_declare(model, symbol, ENTITY_SYMBOL, item->place);
    return entity_at(model, scope, scope, item->subject);
}

static void declare_items(smv_model *model, smv_entity *scope, const inclusion *included)
{
    vec_each (item, &included->module->items) {
        budget_spend(arena_budget(model->arena), 1);
        if (++model->item_count > SMV_MAX_ITEMS)
            refuse(model->messages, item->place,
                   "the instances have more than %d declarations and statements in all",
                   SMV_MAX_ITEMS);
        if (item->kind == ITEM_ISA) {
            inclusion base = included_by_isa(model, item, included);
            declare_items(model, scope, &base);
        } else if (item->kind == ITEM_CONSTANT) {
            declare_symbol(model, entity_at(model, model->symbols, scope, item->subject),
                           item->place);
        } else if (item->kind == ITEM_DEFINE) {
            declare_define(model, subject_of(model, scope, item), scope, defined_body(model, item),
                           item->place);
        } else if (item->kind < ITEM_DEFINE) {
            smv_entity *declared = subject_of(model, scope, item);
            vec_push(model->arena, &scope->instance->declared, declared);
            declare_symbols(model, scope, item->body);
            declare_typed(model, declared, scope, item, item->body);
        } else {
            vec_push(model->arena, &scope->instance->statements, item);
        }
    }
}

static void expand_module(smv_model *model, smv_entity *instance, const smv_module *module,
                          bool is_process)
{
    instance->instance = arena_new(model->arena, smv_instance);
    instance->instance->module = module;
    instance->instance->process = is_process ? instance : instance->scope->instance->process;
    if (is_process)
        vec_push(model->arena, &model->processes, instance);
    for (size_t i = 0; i < module->parameters.count; i++) {
        const smv_node *formal = module->parameters.items[i];
        smv_entity *parameter = smv_ensure_child(model, instance, formal->text, formal->place);
        smv_declare(model, parameter, ENTITY_PARAMETER, formal->place);
        parameter->source = instance->source->operands[i];
        parameter->scope = instance->scope;
    }
    declare_items(model, instance, &(inclusion){.module = module});
}

static void declare_instance(smv_model *model, smv_entity *declared)
{
    const smv_node *written = declared->source;
    const smv_module *module = find_module(model, written->text, written->place);
    if (declared->section != ITEM_VAR)
        refuse(model->messages, written->place, "a module can only be instantiated under VAR");
    size_t wanted = module->parameters.count;
    if (written->count != wanted) {
        diagnose(model->messages, SEVERITY_ERROR, written->place,
                 "the module `%s` takes %zu argument%s, but gets %zu", written->text->text, wanted,
                 wanted == 1 ? "" : "s", written->count);
        diagnose(model->messages, SEVERITY_NOTE, module->name->place, "it is declared here");
        refuse_diagnosed(model->messages);
    }
    for (const smv_entity *outer = declared->scope; outer; outer = outer->scope)
        if (outer->instance->module == module)
            refuse(model->messages, written->place, "the module `%s` contains itself",
                   written->text->text);
    expand_module(model, declared, module, written->op == NODE_TYPE_PROCESS);
}

/* `written` is the item's type, or that of its elements. */
static void declare_typed(smv_model *model, smv_entity *declared, smv_entity *scope,
                          const smv_item *item, const smv_node *written)
{
    smv_declare(model, declared, is_module_type(written) ? ENTITY_INSTANCE : ENTITY_PENDING,
                item->place);
    declared->section = item->kind;
    declared->source = written;
    declared->scope = scope;
    if (is_module_type(written))
        declare_instance(model, declared);
}

/* Elaborating */

static void add_variable(smv_model *model, smv_entity *declared, const domain *of)
{
    uint32_t index = circuit_add_variable(model->circuit, declared->full_name, of,
                                          declared->section == ITEM_IVAR, declared->place);
    vec_push(model->arena, &model->variables, declared);
    declared->kind = ENTITY_VARIABLE;
    give_value(declared, expr_variable(model->exprs, EXPR_VARIABLE, index, of));
}

/* `known` is the domain of an earlier element of the same array, or NULL. */
static void elaborate_as(smv_model *model, smv_entity *pending, const domain **known)
{
    const smv_node *written = pending->source;
    smv_begin_work(model, pending);
    if (written->op != NODE_TYPE_ARRAY) {
        if (!*known)
            *known = smv_lower_domain(model, pending->scope, written);
        smv_end_work(model);
        add_variable(model, pending, *known);
        return;
    }
    add_elements(model, pending, smv_lower_indices(model, pending->scope, written));
    smv_end_work(model);
    smv_item item = {.kind = pending->section, .place = pending->place};
    for (uint32_t i = 0; i < pending->indices.count; i++)
        declare_typed(model, pending->elements[i], pending->scope, &item, written->operands[1]);
    for (uint32_t i = 0; i < pending->indices.count; i++)
        if (pending->elements[i]->kind == ENTITY_PENDING)
            elaborate_as(model, pending->elements[i], known);
}

void smv_elaborate(smv_model *model, smv_entity *pending)
{
    const domain *known = NULL;
    elaborate_as(model, pending, &known);
}

static void elaborate_all(smv_model *model, smv_entity *entity)
{
    if (entity->kind == ENTITY_PENDING)
        smv_elaborate(model, entity);
    if (entity->kind == ENTITY_INSTANCE)
        vec_each (declared, &entity->instance->declared)
            elaborate_all(model, *declared);
    for (uint32_t i = 0; entity->kind == ENTITY_ARRAY && i < entity->indices.count; i++)
        elaborate_all(model, entity->elements[i]);
}

/* Processes */

static smv_entity *declare_built_in(smv_model *model, smv_entity *owner, const char *text)
{
    smv_entity *built_in = smv_ensure_child(model, owner, intern(model, text), owner->place);
    const smv_entity *symbol = smv_child(model, model->symbols, built_in->key);
    if (symbol || built_in->kind != ENTITY_PREFIX)
        refuse(model->messages, (symbol ? symbol : built_in)->place,
               "`%s` cannot be declared here, since processes give it a meaning", text);
    built_in->kind = ENTITY_DEFINE;
    return built_in;
}

/* A process, used as a value, is the symbol that selects it. */
static void add_scheduler(smv_model *model)
{
    size_t count = model->processes.count;
    int64_t *symbols = arena_array(model->arena, int64_t, count);
    for (size_t i = 0; i < count; i++) {
        smv_entity *process = model->processes.items[i];
        give_value(process, symbol_named(model, i ? process->full_name : "main"));
        symbols[i] = process->value.expr->number;
    }
    const name *main_name = intern(model, "main");
    span place = model->main->place;
    if (!smv_child(model, model->main, main_name))
        declare_symbol(model, smv_ensure_child(model, model->symbols, main_name, place), place);

    smv_entity *selector = declare_built_in(model, model->main, "_process_selector_");
    selector->section = ITEM_IVAR;
    add_variable(model, selector, domain_enumeration(model->exprs, symbols, count));
    model->circuit->scheduler = (uint32_t)selector->value.expr->number;
    vec_each (process, &model->processes)
        give_value(
            declare_built_in(model, *process, "running"),
            expr_binary(model->exprs, EXPR_EQUAL, selector->value.expr, (*process)->value.expr));
}

void smv_instantiate(smv_model *model)
{
    index_modules(model);
    const smv_module *top =
        find_module(model, intern(model, "main"), model->modules.items[0].name->place);
    if (top->parameters.count)
        refuse(model->messages, top->parameters.items[0]->place,
               "the module `main` cannot have parameters");
    model->symbols = smv_entity_new_root(model);
    model->main = smv_entity_new_root(model);
    smv_declare(model, model->main, ENTITY_INSTANCE, top->name->place);
    expand_module(model, model->main, top, true);
    elaborate_all(model, model->main);
    if (model->processes.count > 1)
        add_scheduler(model);
}
