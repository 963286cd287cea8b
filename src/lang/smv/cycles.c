/* Finds assignments that need their own result.
 *
 * A cycle in the initial state, or among the next() assignments of one process, is a mistake. NuSMV
 * lets any other pass, and reads its assignments as equations. So do we, by turning one assignment
 * of each such cycle into a constraint. */
#include "lang/smv/assign.h"

enum {
    UNSEEN,
    OPEN,
    DONE,
};

typedef struct {
    const smv_assigner *assigner;
    smv_model *model;
    phase phase;               /* PHASE_INITIAL or PHASE_STEP */
    const smv_entity *process; /* if set, only its next() assignments count */
    map marks;                 /* by variable and process */
    map seen[2];               /* expressions whose EXPR_VARIABLE, or EXPR_NEXT, were followed */
    index_vec path;
} search;

static variable *variable_at(const search *search, uint32_t index)
{
    return &search->model->circuit->variables.items[index];
}

static uint64_t key_for(const search *search, uint32_t id)
{
    return pair_key(id, search->process ? search->process->id : 0);
}

static phase phase_of(const search *search, uint32_t index)
{
    bool always = !search->process && variable_at(search, index)->assigned[PHASE_INVARIANT].value;
    return always ? PHASE_INVARIANT : search->phase;
}

static rule rule_of(const search *search, uint32_t index)
{
    if (!search->process)
        return variable_at(search, index)->assigned[phase_of(search, index)];
    const map_value *found = map_find(&search->assigner->step_places, key_for(search, index));
    return found ? search->assigner->steps.items[found->number - 1].rule : (rule){0};
}

static const char *target_text(const search *search, uint32_t index)
{
    static const char *const OPENINGS[] = {"init(", "", "next("};
    phase when = phase_of(search, index);
    return arena_format(search->assigner->scratch, "%s%s%s", OPENINGS[when],
                        variable_at(search, index)->name, when == PHASE_INVARIANT ? "" : ")");
}

static _Noreturn void refuse_cycle(const search *search, uint32_t repeated)
{
    diagnostics *messages = search->model->messages;
    const index_vec *path = &search->path;
    size_t first = 0;
    while (path->items[first] != repeated)
        first++;
    diagnose(messages, SEVERITY_ERROR, rule_of(search, repeated).place,
             "the value of `%s` depends on itself", target_text(search, repeated));
    for (size_t i = first; first + 1 < path->count && i < path->count; i++) {
        uint32_t needed = i + 1 < path->count ? path->items[i + 1] : repeated;
        diagnose(messages, SEVERITY_NOTE, rule_of(search, path->items[i]).place,
                 "`%s` depends on `%s`", target_text(search, path->items[i]),
                 target_text(search, needed));
    }
    refuse_diagnosed(messages);
}

static void visit_variable(search *search, uint32_t index);

/* An expression counts as seen only once it is done, since a cycle may pass through it twice. */
static void visit_expr(search *search, const expr *read, bool follows_next)
{
    if (!read || !(follows_next ? read->reads_next : read->reads_variables))
        return;
    if (read->op == EXPR_VARIABLE || read->op == EXPR_NEXT) {
        visit_variable(search, (uint32_t)read->number);
        return;
    }
    if (map_find(&search->seen[follows_next], key_for(search, read->id)))
        return;
    budget_spend(arena_budget(search->model->arena), 1);
    for (int i = 0; i < 3; i++)
        visit_expr(search, read->operands[i], follows_next);
    map_insert(search->assigner->scratch, &search->seen[follows_next], key_for(search, read->id));
}

static void close_cycle(search *search, uint32_t index)
{
    if (search->process || search->phase == PHASE_INITIAL)
        refuse_cycle(search, index);
    smv_relax_assignment(search->assigner, index, phase_of(search, index));
}

static void visit_variable(search *search, uint32_t index)
{
    arena *scratch = search->assigner->scratch;
    const expr *value = rule_of(search, index).value;
    if (!value)
        return;
    map_value *mark = map_insert(scratch, &search->marks, key_for(search, index));
    if (mark->number == OPEN)
        close_cycle(search, index);
    if (mark->number != UNSEEN)
        return;
    mark->number = OPEN;
    vec_push(scratch, &search->path, index);
    visit_expr(search, value, phase_of(search, index) == PHASE_STEP);
    search->path.count--;
    map_find(&search->marks, key_for(search, index))->number = DONE;
}

void smv_refuse_cycles(const smv_assigner *assigner)
{
    search initially = {assigner, assigner->model, .phase = PHASE_INITIAL};
    for (uint32_t i = 0; i < assigner->model->variables.count; i++)
        visit_variable(&initially, i);
    search stepping = {assigner, assigner->model, .phase = PHASE_STEP};
    vec_each (step, &assigner->steps) {
        stepping.process = step->process;
        if (step->rule.value->reads_next)
            visit_variable(&stepping, step->variable);
    }
}

void smv_relax_cycles(const smv_assigner *assigner)
{
    search stepping = {assigner, assigner->model, .phase = PHASE_STEP};
    vec_each (step, &assigner->steps)
        if (step->rule.value->reads_next)
            visit_variable(&stepping, step->variable);
}
