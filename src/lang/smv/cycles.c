/* Finds assignments that need their own result: in the initial state, or within one step. */
#include "lang/smv/model.h"

typedef enum {
    UNSEEN,
    OPEN,
    DONE,
} mark;

typedef struct {
    smv_model *model;
    arena *scratch;
    phase phase;          /* PHASE_INITIAL or PHASE_STEP */
    unsigned char *marks; /* by variable */
    bool *seen[2];        /* by expression: whether its EXPR_VARIABLE or EXPR_NEXT were followed */
    index_vec path;
} search;

static const variable *variable_at(const search *search, uint32_t index)
{
    return &search->model->circuit->variables.items[index];
}

static const rule *rule_of(const search *search, uint32_t index)
{
    const rule *assigned = variable_at(search, index)->assigned;
    return &assigned[assigned[PHASE_INVARIANT].value ? PHASE_INVARIANT : search->phase];
}

static const char *target_text(const search *search, uint32_t index)
{
    const variable *target = variable_at(search, index);
    if (target->assigned[PHASE_INVARIANT].value)
        return target->name;
    return arena_format(search->scratch, "%s(%s)", search->phase == PHASE_STEP ? "next" : "init",
                        target->name);
}

static _Noreturn void refuse_cycle(const search *search, uint32_t repeated)
{
    diagnostics *messages = search->model->messages;
    const index_vec *path = &search->path;
    size_t first = 0;
    while (path->items[first] != repeated)
        first++;
    diagnose(messages, SEVERITY_ERROR, rule_of(search, repeated)->place,
             "the value of `%s` depends on itself", target_text(search, repeated));
    for (size_t i = first; first + 1 < path->count && i < path->count; i++) {
        uint32_t needed = i + 1 < path->count ? path->items[i + 1] : repeated;
        diagnose(messages, SEVERITY_NOTE, rule_of(search, path->items[i])->place,
                 "`%s` depends on `%s`", target_text(search, path->items[i]),
                 target_text(search, needed));
    }
    refuse_diagnosed(messages);
}

static void visit_variable(search *search, uint32_t index);

/* An expression counts as seen only once it is done, since a cycle may pass through it twice. */
static void visit_expr(search *search, const expr *read, bool follows_next)
{
    if (!read || !(follows_next ? read->reads_next : read->reads_variables) ||
        search->seen[follows_next][read->id])
        return;
    if (read->op == EXPR_VARIABLE || read->op == EXPR_NEXT)
        visit_variable(search, (uint32_t)read->number);
    for (int i = 0; i < 3; i++)
        visit_expr(search, read->operands[i], follows_next);
    search->seen[follows_next][read->id] = true;
}

static void visit_variable(search *search, uint32_t index)
{
    if (search->marks[index] == OPEN)
        refuse_cycle(search, index);
    if (search->marks[index] == DONE)
        return;
    search->marks[index] = OPEN;
    vec_push(search->scratch, &search->path, index);
    const rule *assigned = rule_of(search, index);
    visit_expr(search, assigned->value,
               assigned == &variable_at(search, index)->assigned[PHASE_STEP]);
    search->path.count--;
    search->marks[index] = DONE;
}

static void search_phase(smv_model *model, phase searched)
{
    arena *scratch = arena_open_scratch(arena_budget(model->arena));
    size_t count = model->circuit->variables.count;
    search search = {model, scratch, searched, .marks = arena_array(scratch, unsigned char, count)};
    for (int i = 0; i < 2; i++)
        search.seen[i] = arena_array(scratch, bool, model->exprs->all.count);
    for (uint32_t i = 0; i < count; i++)
        visit_variable(&search, i);
    arena_close(scratch);
}

void smv_refuse_cycles(smv_model *model)
{
    search_phase(model, PHASE_INITIAL);
    search_phase(model, PHASE_STEP);
}
