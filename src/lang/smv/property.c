/* CTL, LTL, invariants and COMPUTE. A formula keeps the user's connectives down to the comparisons,
 * so that vacuity and explanations can point at them. */
#include "lang/smv/property.h"

#include "circuit/tense.h"

static const formula_op FORMULA_OPS[NODE_T + 1] = {
    [NODE_NOT] = FORMULA_NOT,       [NODE_AND] = FORMULA_AND,
    [NODE_OR] = FORMULA_OR,         [NODE_XOR] = FORMULA_XOR,
    [NODE_IFF] = FORMULA_IFF,       [NODE_IMPLIES] = FORMULA_IMPLIES,

    [NODE_EXISTS] = FORMULA_EXISTS, [NODE_FORALL] = FORMULA_FORALL,
    [NODE_X] = FORMULA_NEXT,        [NODE_F] = FORMULA_FINALLY,
    [NODE_G] = FORMULA_GLOBALLY,    [NODE_U] = FORMULA_UNTIL,
    [NODE_V] = FORMULA_RELEASE,     [NODE_W] = FORMULA_RELEASE,
    [NODE_Y] = FORMULA_YESTERDAY,   [NODE_Z] = FORMULA_WEAK_YESTERDAY,
    [NODE_O] = FORMULA_ONCE,        [NODE_H] = FORMULA_HISTORICALLY,
    [NODE_S] = FORMULA_SINCE,       [NODE_T] = FORMULA_TRIGGERED,
};

static _Noreturn void refuse_operator(smv_translation *job, const smv_node *node, bool is_ctl)
{
    diagnostics *messages = job->context.model->messages;
    diagnose(messages, SEVERITY_ERROR, node->place, "`%s` is %s operator, so it cannot stand in %s",
             node->text->text, is_ctl ? "a CTL" : "an LTL", job->context.where);
    if (is_ctl)
        diagnose_hint(messages, "CTL goes under CTLSPEC, and a mixture under CTLSTARSPEC");
    else
        diagnose_hint(messages,
                      "LTL goes under LTLSPEC; CTL pairs each operator with A or E, as in "
                      "AG p or E [ p U q ]");
    refuse_diagnosed(messages);
}

/* In LTL, `p U[l,u] q` is p for l steps, and then `p U q` with q at most u - l steps later. */
static const formula *bounded_until(smv_translation *job, formula_op op, formula_bounds bounds,
                                    const formula *left, const formula *right)
{
    formula_op some = op == FORMULA_UNTIL ? FORMULA_FINALLY : FORMULA_ONCE;
    formula_op all = op == FORMULA_UNTIL ? FORMULA_GLOBALLY : FORMULA_HISTORICALLY;
    const formula *soon = smv_within(job, some, 0, bounds.high - bounds.low, right);
    const formula *rest = smv_and(job, smv_temporal(job, op, left, right), soon);
    if (!bounds.low)
        return rest;
    rest = smv_within(job, some, bounds.low, bounds.low, rest);
    return smv_and(job, smv_within(job, all, 0, bounds.low - 1, left), rest);
}

/* Whether temporal operators may stand on their own. */
static bool is_linear(const smv_translation *job)
{
    return job->logic == LOGIC_LTL || job->logic == LOGIC_CTL_STAR;
}

/* A connective or a temporal operator. */
static const formula *lower_operator(smv_translation *job, const smv_node *node)
{
    smv_model *model = job->context.model;
    formula_op op = FORMULA_OPS[node->op];
    formula_bounds bounds = {.present = smv_operand(node, 2) != NULL};
    if (bounds.present) {
        bounds.low = smv_lower_steps(job, node->operands[2], 0);
        bounds.high = smv_lower_steps(job, node->operands[3], bounds.low);
    }
    const formula *left = smv_lower_formula(job, node->operands[0]);
    const formula *right = smv_operand(node, 1) ? smv_lower_formula(job, node->operands[1]) : NULL;
    if (node->op == NODE_W)
        return formula_swapped(model->exprs, op, left, right, node->place);
    if (bounds.present && right && is_linear(job))
        return bounded_until(job, op, bounds, left, right);
    const formula *made = formula_bounded(model->exprs, op, bounds, left, right, node->place);
    if (made->condition)
        smv_within_limits(model, made->condition, node->place);
    return made;
}

static const formula *lower_formula(smv_translation *job, const smv_node *node)
{
    expr_pool *pool = job->context.model->exprs;
    smv_op op = node->op;

    if (op >= NODE_PSL_NEVER)
        return smv_lower_psl(job, node);
    if (op == NODE_EXISTS || op == NODE_FORALL) {
        if (job->logic == LOGIC_LTL || job->logic == LOGIC_INVARIANT)
            refuse_operator(job, node, true);
        const smv_node *path = node->operands[0];
        if (!is_linear(job) && !smv_is_future(path))
            refuse(job->context.model->messages, node->place,
                   "in CTL, `%s` needs X, F, G or U right after it; CTL* goes under CTLSTARSPEC",
                   node->text->text);
        return formula_new(pool, FORMULA_OPS[op],
                           is_linear(job) ? smv_lower_formula(job, path)
                                          : lower_operator(job, path),
                           NULL, node->place);
    }
    if (op >= NODE_X && !is_linear(job))
        refuse_operator(job, node, false);
    if (FORMULA_OPS[op])
        return lower_operator(job, node);
    return formula_atom(pool, smv_lower_boolean(&job->context, node), node->place);
}

/* A constant index out of range, say, is a mistake unless constants also guard it. */
static void refuse_certain_fault(smv_model *model, const formula *checked)
{
    if (!checked || !checked->condition || !checked->condition->may_fault)
        return;
    uint32_t fault = smv_contents_of(model, checked->condition).certain_fault;
    if (fault) {
        fault_site site = model->exprs->faults.items[fault - 1];
        refuse(model->messages, site.place, "%s", site.message);
    }
}

const formula *smv_lower_formula(smv_translation *job, const smv_node *node)
{
    smv_model *model = job->context.model;
    span outer = job->place;
    job->place = node->place;
    smv_descend(model, node->place);
    const formula *made = lower_formula(job, node);
    smv_ascend(model);
    job->place = outer;
    if (!made->condition) {
        const formula *path =
            made->op == FORMULA_EXISTS || made->op == FORMULA_FORALL ? made->left : made;
        refuse_certain_fault(model, path->left);
        refuse_certain_fault(model, path->right);
    }
    return made;
}

static const formula *lower_whole(smv_translation *job, const smv_node *node)
{
    const formula *made = smv_lower_formula(job, node);
    refuse_certain_fault(job->context.model, made);
    return made;
}

/* An invariant that mentions a step is about steps, even where constants fold the mention away. */
static const formula *on_steps(smv_model *model, const formula *body)
{
    const circuit *circuit = model->circuit;
    if (!body->condition || !circuit->variables.count ||
        circuit_reads_step(circuit, arena_budget(model->arena), body->condition))
        return body;
    const variable *any = circuit->variables.items;
    const expr *read =
        expr_variable(model->exprs, any->is_input ? EXPR_VARIABLE : EXPR_NEXT, 0, any->domain);
    const expr *never = expr_not(model->exprs, expr_binary(model->exprs, EXPR_EQUAL, read, read));
    return formula_new(model->exprs, FORMULA_XOR, body,
                       formula_atom(model->exprs, never, (span){0}), body->place);
}

/* A path formula at the top is meant for all paths. What is only LTL goes to the engines for that.
 */
static const formula *settle_ctl_star(smv_translation *job, const formula *body, logic *logic)
{
    smv_model *model = job->context.model;
    const formula *path = body->op == FORMULA_FORALL ? body->left : body;
    if (!formula_traits_of(arena_budget(model->arena), path).has_quantifier) {
        *logic = LOGIC_LTL;
        return path;
    }
    tense_survey survey = {.arena = model->arena, .circuit = model->circuit};
    if (!tense_is_state(tense_of(&survey, body)))
        body = formula_new(model->exprs, FORMULA_FORALL, body, NULL, body->place);
    if (tense_of(&survey, body).nests_tangled_quantifier)
        return smv_unsupported(job, "under a nested quantifier, a past operator has a future one "
                                    "as its operand");
    return body;
}

static const struct {
    logic logic;
    const char *kind, *where;
} KINDS[] = {
    [ITEM_CTL] = {LOGIC_CTL, "ctl", "a CTL property"},
    [ITEM_CTL_STAR] = {LOGIC_CTL_STAR, "ctl*", "a CTL* property"},
    [ITEM_LTL] = {LOGIC_LTL, "ltl", "an LTL property"},
    [ITEM_PSL] = {LOGIC_LTL, "psl", "a PSL property"},
    [ITEM_INVARIANT] = {LOGIC_INVARIANT, "invariant", "an invariant"},
    [ITEM_MINIMUM] = {LOGIC_MINIMUM, "compute", "COMPUTE"},
    [ITEM_MAXIMUM] = {LOGIC_MAXIMUM, "compute", "COMPUTE"},
};

static smv_entity *instance_named(smv_model *model, smv_entity *scope, const smv_node *path)
{
    smv_context context = smv_context_in(model, scope);
    smv_value named = smv_resolve(&context, path);
    if (named.kind != VALUE_ENTITY || named.entity->kind != ENTITY_INSTANCE)
        refuse(model->messages, path->place, "expected a module instance after IN");
    return named.entity;
}

property smv_lower_property(smv_model *model, smv_entity *scope, const smv_item *item)
{
    property made = {.logic = KINDS[item->kind].logic,
                     .kind = KINDS[item->kind].kind,
                     .name = item->name,
                     .text = item->text,
                     .place = item->place};
    if (item->name && scope != model->main)
        made.name = arena_format(model->arena, "%s.%s", scope->full_name, item->name);
    if (item->instance)
        scope = instance_named(model, scope, item->instance);
    made.instance = scope == model->main ? NULL : scope->full_name;
    if (item->kind == ITEM_PSL && item->body->has_ctl) {
        made.logic = LOGIC_CTL;
        if (item->body->has_ltl) {
            made.unsupported = "this PSL property mixes branching and linear operators";
            return made;
        }
    }
    bool reads_steps =
        made.logic == LOGIC_LTL || made.logic == LOGIC_CTL_STAR || made.logic == LOGIC_INVARIANT;
    smv_translation job = {.context = {model, scope, KINDS[item->kind].where,
                                       .forbids_inputs = !reads_steps,
                                       .forbids_next = !reads_steps},
                           .logic = made.logic};
    model->mentions_step = false;
    const formula *body = lower_whole(&job, item->body);
    if (made.logic == LOGIC_INVARIANT && model->mentions_step)
        body = on_steps(model, body);
    if (made.logic == LOGIC_CTL_STAR)
        body = settle_ctl_star(&job, body, &made.logic);
    made.goal = item->second ? lower_whole(&job, item->second) : NULL;
    made.unsupported = job.unsupported;
    made.formula = job.unsupported ? NULL : body;
    return made;
}
