/* PSL's own operators, rewritten to LTL. Paths are infinite, so a next step always exists. */
#include "lang/smv/property.h"

static const formula *until(smv_translation *job, const smv_node *node)
{
    const formula *left = smv_lower_formula(job, node->operands[0]);
    const formula *right = smv_lower_formula(job, node->operands[1]);
    if (node->op == NODE_PSL_UNTIL)
        return smv_until(job, left, node->is_inclusive ? smv_and(job, left, right) : right,
                         node->is_strong);
    const formula *not_yet = smv_not(job, right);
    return smv_until(job, not_yet, node->is_inclusive ? left : smv_and(job, left, not_yet),
                     node->is_strong);
}

/* `then` holds at the first step, from now on, at which `event` does. */
static const formula *at_event(smv_translation *job, const formula *event, const formula *then,
                               bool is_strong)
{
    const formula *waiting = smv_not(job, event);
    return smv_until(job, waiting, smv_and(job, event, then), is_strong);
}

/* `next_a`, `next_e` and the `next_event` family. */
static const formula *at_counted_events(smv_translation *job, const smv_node *node)
{
    bool wants_all = node->op == NODE_PSL_EVENT_ALL;
    const formula *body = smv_lower_formula(job, node->operands[0]);
    const formula *event = node->operands[1] ? smv_lower_formula(job, node->operands[1]) : NULL;
    if (node->operands[2] && !node->operands[3])
        return smv_unsupported(job,
                               "a `next` operator whose range ends in `inf` cannot be checked");
    uint32_t low = node->operands[2] ? smv_lower_steps(job, node->operands[2], event != NULL) : 1;
    uint32_t high = node->operands[2] ? smv_lower_steps(job, node->operands[3], low) : 1;
    if (!event)
        return smv_within(job, wants_all ? FORMULA_GLOBALLY : FORMULA_FINALLY, low, high, body);
    const formula *rest = at_event(job, event, body, node->is_strong);
    for (uint32_t i = high - 1; i > 0; i--) {
        rest = smv_temporal(job, FORMULA_NEXT, rest, NULL);
        if (i >= low)
            rest = wants_all ? smv_and(job, body, rest) : smv_or(job, body, rest);
        rest = at_event(job, event, rest, node->is_strong);
    }
    return rest;
}

static const formula *add_replica(smv_translation *job, const smv_node *node, smv_value value,
                                  const formula *earlier)
{
    smv_binding binding = {node->text, value, job->context.bindings};
    job->context.bindings = &binding;
    const formula *replica = smv_lower_formula(job, node->operands[1]);
    job->context.bindings = binding.outer;
    if (!earlier)
        return replica;
    return smv_temporal(job, node->op == NODE_PSL_FORALL ? FORMULA_AND : FORMULA_OR, earlier,
                        replica);
}

static const formula *replicated(smv_translation *job, const smv_node *node)
{
    expr_pool *pool = job->context.model->exprs;
    const smv_node *values = node->operands[0];
    for (const smv_binding *outer = job->context.bindings; outer; outer = outer->outer)
        if (outer->name == node->text) {
            diagnostics *messages = job->context.model->messages;
            diagnose(messages, SEVERITY_ERROR, node->place,
                     "`%s` is already bound by an outer `forall`", node->text->text);
            diagnose_hint(messages, "put each `forall` in parentheses of its own");
            refuse_diagnosed(messages);
        }
    const formula *all = NULL;
    for (int truth = 0; values->op == NODE_TYPE_BOOLEAN && truth < 2; truth++)
        all = add_replica(job, node, smv_value_of(expr_boolean(pool, truth)), all);
    for (size_t i = 0; i < values->count; i++) {
        if (values->operands[i]->op != NODE_RANGE) {
            all = add_replica(job, node, smv_lower(&job->context, values->operands[i]), all);
            continue;
        }
        type range = smv_lower_range(&job->context, values->operands[i]);
        for (int64_t number = range.low; number <= range.high; number++)
            all = add_replica(job, node, smv_value_of(expr_scalar(pool, number)), all);
    }
    return all;
}

/* No match of the sequence ends where the consequence fails. */
static const formula *suffix_implication(smv_translation *job, const smv_node *node)
{
    const formula *then = smv_lower_formula(job, node->operands[1]);
    const formula *failure = smv_not(job, then);
    const smv_node *sequence = node->operands[0];
    if (node->is_inclusive)
        return smv_not(job, smv_match(job, sequence, failure, true));
    const formula *later = smv_temporal(job, FORMULA_NEXT, failure, NULL);
    const formula *holds = smv_not(job, smv_match(job, sequence, later, true));
    return smv_matches_nothing(job, sequence) ? smv_and(job, then, holds) : holds;
}

static const formula *lower_strongly(smv_translation *job, const smv_node *node)
{
    if (node->op == NODE_PSL_SEQUENCE)
        return smv_match(job, node, smv_truth(job, true), true);
    return smv_lower_formula(job, node);
}

const formula *smv_lower_psl(smv_translation *job, const smv_node *node)
{
    switch (node->op) {
    case NODE_PSL_NEVER:
        return smv_temporal(job, FORMULA_GLOBALLY,
                            smv_not(job, lower_strongly(job, node->operands[0])), NULL);
    case NODE_PSL_UNTIL:
    case NODE_PSL_BEFORE:
        return until(job, node);
    case NODE_PSL_EVENT_ALL:
    case NODE_PSL_EVENT_SOME:
        return at_counted_events(job, node);
    case NODE_PSL_FORALL:
    case NODE_PSL_FORANY:
        return replicated(job, node);
    case NODE_PSL_SUFFIX:
        return suffix_implication(job, node);
    case NODE_PSL_SEQUENCE:
        return smv_match(job, node, smv_truth(job, true), node->is_strong);
    default:
        return smv_unsupported(job, arena_format(job->context.model->arena,
                                                 "this use of PSL's `%s` cannot be checked",
                                                 node->text->text));
    }
}
