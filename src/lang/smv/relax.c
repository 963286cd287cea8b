/* Assignments that the circuit cannot hold as they are written. */
#include "lang/smv/assign.h"

typedef struct {
    const smv_assigner *assigner;
    const domain *domain;
    const expr *anything; /* NULL until it is needed */
    map filled;
} filling;

static const expr *fill_open_ends(filling *job, const expr *value)
{
    smv_model *model = job->assigner->model;
    if (smv_is_open_end(model, value)) {
        if (!job->anything)
            job->anything = smv_all_values(model, job->domain);
        return job->anything;
    }
    if (!value->may_fault || (value->op != EXPR_IF && value->op != EXPR_UNION))
        return value;
    const map_value *known = map_find(&job->filled, value->id);
    if (known)
        return known->constant;
    const expr *operands[3] = {value->operands[0]};
    for (int i = value->op == EXPR_IF; i < 3 && value->operands[i]; i++)
        operands[i] = fill_open_ends(job, value->operands[i]);
    const expr *result = expr_rebuild(model->exprs, value, operands);
    map_insert(job->assigner->scratch, &job->filled, value->id)->constant = result;
    return result;
}

static const expr *target_in(smv_model *model, uint32_t index, phase when)
{
    return expr_variable(model->exprs, when == PHASE_STEP ? EXPR_NEXT : EXPR_VARIABLE, index,
                         model->circuit->variables.items[index].domain);
}

void smv_relax_assignment(const smv_assigner *assigner, uint32_t index, phase when)
{
    smv_model *model = assigner->model;
    variable *target = &model->circuit->variables.items[index];
    rule relaxed = target->assigned[when];
    target->assigned[when] = (rule){0};
    const expr *value = relaxed.value;
    relaxed.value = expr_binary(model->exprs, EXPR_IN, target_in(model, index, when), value);
    if (value->type.kind == TYPE_SCALAR) {
        const expr *fits =
            expr_binary(model->exprs, EXPR_IN, value, smv_all_values(model, target->domain));
        fault_site site = {.place = relaxed.place};
        site.message =
            arena_format(model->arena, "this value is outside the type of `%s`", target->name);
        relaxed.value = smv_guard(model, fits, smv_value_of(relaxed.value), site).expr;
    }
    vec_push(model->arena, &model->circuit->constraints[when], relaxed);
}

/* No set holds every word. So a word's open end is the word itself, which takes a constraint. */
void smv_fill_open_ends(const smv_assigner *assigner, uint32_t index, phase when)
{
    variable *target = &assigner->model->circuit->variables.items[index];
    bool is_word = target->domain->type.kind == TYPE_WORD;
    filling job = {.assigner = assigner, .domain = target->domain};
    if (is_word)
        job.anything = target_in(assigner->model, index, when);
    const expr *written = target->assigned[when].value;
    target->assigned[when].value = fill_open_ends(&job, written);
    if (is_word && target->assigned[when].value != written)
        smv_relax_assignment(assigner, index, when);
}
