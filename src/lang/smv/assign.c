#include "lang/smv/assign.h"

typedef struct {
    const smv_entity *process;
    phase phase;
    span place, value_place;
} assignment;

static _Noreturn void refuse_second(smv_model *model, const variable *target, span place,
                                    span earlier, bool same_phase)
{
    diagnose(model->messages, SEVERITY_ERROR, place, "`%s` is assigned twice", target->name);
    if (!same_phase)
        diagnose_hint(model->messages,
                      "`%s := ...` holds in every state, so it leaves no room for "
                      "init() or next()",
                      target->name);
    else if (place.source == earlier.source && place.begin == earlier.begin)
        diagnose_hint(model->messages, "several instances make this assignment; they can share a "
                                       "variable only as processes, and only in next()");
    diagnose(model->messages, SEVERITY_NOTE, earlier, "it is also assigned here");
    refuse_diagnosed(model->messages);
}

static void require_assignable(smv_model *model, uint32_t index, const assignment *made)
{
    const variable *target = &model->circuit->variables.items[index];
    if (target->is_input)
        refuse(model->messages, made->place, "`%s` is an input, so it cannot be assigned",
               target->name);
    if (model->variables.items[index]->section == ITEM_FROZENVAR && made->phase != PHASE_INITIAL)
        refuse(model->messages, made->place, "`%s` is frozen, so only init() can assign it",
               target->name);
    for (phase other = 0; other < PHASE_COUNT; other++) {
        bool clashes = other == made->phase
                           ? other != PHASE_STEP
                           : other == PHASE_INVARIANT || made->phase == PHASE_INVARIANT;
        if (clashes && target->assigned[other].value)
            refuse_second(model, target, made->place, target->assigned[other].place,
                          other == made->phase);
    }
}

static const expr *fitted_value(smv_model *model, smv_value target, smv_value value, span place)
{
    if (smv_is_bit(target) && smv_is_bit(value) && target.expr->type.kind != value.expr->type.kind)
        value = smv_convert_bit(model, value);
    bool fits = smv_reconcile(model, &target, &value) &&
                (target.has_integers || !value.has_integers) &&
                (target.has_symbols || !value.has_symbols);
    if (fits)
        return value.expr;
    diagnose(model->messages, SEVERITY_ERROR, place, "`%s` is %s, but this value is %s",
             model->circuit->variables.items[target.expr->number].name,
             smv_type_text(model, target), smv_type_text(model, value));
    if (smv_is_kind(target, TYPE_BOOLEAN) && value.has_integers)
        diagnose_hint(model->messages, "an integer serves as a boolean only if it can be nothing "
                                       "but 0 or 1; note that `a + b mod 2` is `a + (b mod 2)`");
    refuse_diagnosed(model->messages);
}

static void assign_variable(smv_assigner *assigner, smv_value target, smv_value value,
                            const assignment *made)
{
    smv_model *model = assigner->model;
    uint32_t index = (uint32_t)target.expr->number;
    require_assignable(model, index, made);
    variable *assigned = &model->circuit->variables.items[index];
    rule made_rule = {fitted_value(model, target, value, made->value_place), made->place};
    assigned->assigned[made->phase] = made_rule;
    if (made->phase != PHASE_STEP)
        return;
    map_value *earlier =
        map_insert(assigner->scratch, &assigner->step_places, pair_key(index, made->process->id));
    if (earlier->number)
        refuse_second(model, assigned, made->place,
                      assigner->steps.items[earlier->number - 1].rule.place, true);
    vec_push(assigner->scratch, &assigner->steps,
             (smv_step_assignment){index, made->process, made_rule});
    earlier->number = assigner->steps.count;
}

/* `target` is a variable, or an array of them. */
static void assign_value(smv_assigner *assigner, smv_value target, smv_value value,
                         const assignment *made)
{
    smv_model *model = assigner->model;
    if (target.kind == VALUE_EXPR) {
        assign_variable(assigner, target, value, made);
        return;
    }
    if (target.kind != VALUE_ARRAY)
        smv_refuse_type(model, target, made->place, "a variable");
    if (value.kind != VALUE_ARRAY || !smv_same_indices(target.array, value.array))
        smv_refuse_type(model, value, made->value_place, smv_type_text(model, target));
    for (uint32_t i = 0; i < target.array->indices.count; i++)
        assign_value(assigner, target.array->elements[i], value.array->elements[i], made);
}

static smv_value lower_target(const smv_context *context, const smv_node *node)
{
    smv_model *model = context->model;
    smv_value named = smv_resolve(context, node), target = smv_settle(model, named, node->place);
    if (named.kind == VALUE_ENTITY) {
        const smv_entity *entity = named.entity;
        if (entity->kind == ENTITY_VARIABLE ||
            (entity->kind == ENTITY_ARRAY && entity->section != ITEM_DEFINE))
            return target;
        refuse(model->messages, node->place, "only a variable can be assigned, but `%s` is %s",
               entity->full_name, smv_entity_kind_text(entity));
    }
    if (target.kind == VALUE_EXPR && target.expr->op == EXPR_FAULT) {
        fault_site site = model->exprs->faults.items[target.expr->number];
        refuse(model->messages, site.place, "%s", site.message);
    }
    diagnose(model->messages, SEVERITY_ERROR, node->place,
             "only a variable can be assigned, but this is an expression");
    if (node->op == NODE_INDEX)
        diagnose_hint(model->messages, "an index on the left must be constant: assign each element "
                                       "with a `case` on the index");
    refuse_diagnosed(model->messages);
}

void smv_assign(smv_assigner *assigner, smv_entity *scope, const smv_item *item)
{
    assignment made = {scope->instance->process, PHASE_STEP, item->place, item->body->place};
    smv_context context = smv_context_in(assigner->model, scope);
    smv_value target = lower_target(&context, item->subject);
    if (item->kind != ITEM_ASSIGN_NEXT) {
        bool is_initial = item->kind == ITEM_ASSIGN_INITIAL;
        made.phase = is_initial ? PHASE_INITIAL : PHASE_INVARIANT;
        context.where = is_initial ? "an initial value" : "an assignment without next()";
        context.forbids_inputs = context.forbids_next = true;
    }
    assign_value(assigner, target, smv_lower(&context, item->body), &made);
}

/* A variable that some process assigns keeps its value while any other runs. */
static void interleave(smv_assigner *assigner)
{
    smv_model *model = assigner->model;
    variable *variables = model->circuit->variables.items;
    const expr *selector = model->variables.items[model->circuit->scheduler]->value.expr;
    vec_each (step, &assigner->steps)
        variables[step->variable].assigned[PHASE_STEP].value =
            model->variables.items[step->variable]->value.expr;
    for (size_t i = assigner->steps.count; i--;) {
        const smv_step_assignment *step = &assigner->steps.items[i];
        rule *merged = &variables[step->variable].assigned[PHASE_STEP];
        const expr *runs =
            expr_binary(model->exprs, EXPR_EQUAL, selector, step->process->value.expr);
        const expr *value = expr_if(model->exprs, runs, step->rule.value, merged->value);
        *merged = (rule){smv_within_limits(model, value, step->rule.place), step->rule.place};
    }
}

void smv_finish_assignments(smv_assigner *assigner)
{
    smv_model *model = assigner->model;
    smv_refuse_cycles(assigner);
    if (model->circuit->scheduler != NO_VARIABLE)
        interleave(assigner);
    for (uint32_t i = 0; i < model->variables.count; i++) {
        const smv_entity *declared = model->variables.items[i];
        rule *assigned = model->circuit->variables.items[i].assigned;
        if (declared->section == ITEM_FROZENVAR)
            assigned[PHASE_STEP] = (rule){declared->value.expr, declared->place};
        for (phase when = 0; model->has_open_ends && when < PHASE_COUNT; when++)
            if (assigned[when].value)
                smv_fill_open_ends(assigner, i, when);
    }
    smv_relax_cycles(assigner);
}
