#include "circuit/cone.h"

static bool first_visit(cone *cone, const void *node)
{
    map_value *seen = map_insert(cone->arena, &cone->seen, (uintptr_t)node);
    return !seen->number++;
}

static void add_reads(cone *cone, const expr *read, index_vec *pending)
{
    if (!read || !read->reads_variables || !first_visit(cone, read))
        return;
    budget_spend(arena_budget(cone->arena), 1);
    if (read->op == EXPR_VARIABLE || read->op == EXPR_NEXT)
        vec_push(cone->arena, pending, (uint32_t)read->number);
    for (int i = 0; i < 3; i++)
        add_reads(cone, read->operands[i], pending);
}

static void add_pending(cone *cone, index_vec *pending)
{
    while (pending->count) {
        uint32_t index = vec_pop(pending);
        if (cone->holds[index])
            continue;
        cone->holds[index] = true;
        cone->size++;
        const variable *added = &cone->circuit->variables.items[index];
        add_reads(cone, added->assigned[PHASE_INVARIANT].value, pending);
        add_reads(cone, added->assigned[PHASE_STEP].value, pending);
    }
}

void cone_add_variable(cone *cone, uint32_t variable)
{
    index_vec pending = {0};
    vec_push(cone->arena, &pending, variable);
    add_pending(cone, &pending);
}

void cone_add_expr(cone *cone, const expr *read)
{
    index_vec pending = {0};
    add_reads(cone, read, &pending);
    add_pending(cone, &pending);
}

static void add_formula(cone *cone, const formula *read)
{
    if (!read || !first_visit(cone, read))
        return;
    if (read->condition) {
        cone_add_expr(cone, read->condition);
        return;
    }
    add_formula(cone, read->left);
    add_formula(cone, read->right);
}

void cone_add_property(cone *cone, const property *asked)
{
    add_formula(cone, asked->formula);
    add_formula(cone, asked->goal);
}

cone *cone_new(arena *arena, const circuit *circuit)
{
    cone *made = arena_new(arena, cone);
    made->arena = arena;
    made->circuit = circuit;
    made->holds = arena_array(arena, bool, circuit->variables.count);
    for (phase when = PHASE_INVARIANT; when <= PHASE_STEP; when++)
        vec_each (constraint, &circuit->constraints[when])
            cone_add_expr(made, constraint->value);
    vec_each (fair, &circuit->fairness) {
        cone_add_expr(made, fair->premise);
        cone_add_expr(made, fair->response);
    }
    return made;
}
