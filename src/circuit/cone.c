#include "circuit/cone.h"

/* A search for what lies outside a cone. */
typedef struct {
    const cone *base;
    arena *arena;
    map *seen; /* variables, expressions and formulas, by address */
    index_vec found;
} search;

static bool first_visit(search *outside, const void *node)
{
    const map *known = &outside->base->seen;
    if (outside->seen != known && map_find(known, (uintptr_t)node))
        return false;
    return !map_insert(outside->arena, outside->seen, (uintptr_t)node)->number++;
}

static void meet_variable(search *outside, uint32_t index)
{
    const cone *base = outside->base;
    if (!base->holds[index] && first_visit(outside, &base->circuit->variables.items[index]))
        vec_push(outside->arena, &outside->found, index);
}

static void meet_expr(search *outside, const expr *read)
{
    if (!read || !read->reads_variables || !first_visit(outside, read))
        return;
    budget_spend(arena_budget(outside->arena), 1);
    if (read->op == EXPR_VARIABLE || read->op == EXPR_NEXT)
        meet_variable(outside, (uint32_t)read->number);
    for (int i = 0; i < 3; i++)
        meet_expr(outside, read->operands[i]);
}

static void meet_formula(search *outside, const formula *read)
{
    if (!read || !first_visit(outside, read))
        return;
    meet_expr(outside, read->condition);
    if (!read->condition) {
        meet_formula(outside, read->left);
        meet_formula(outside, read->right);
    }
}

static void follow_assignments(search *outside)
{
    for (size_t i = 0; i < outside->found.count; i++) {
        const variable *met = &outside->base->circuit->variables.items[outside->found.items[i]];
        meet_expr(outside, met->assigned[PHASE_INVARIANT].value);
        meet_expr(outside, met->assigned[PHASE_STEP].value);
    }
}

index_vec cone_additions(arena *arena, const cone *base, const property *asked)
{
    search outside = {base, arena_open_scratch(arena_budget(arena)), .seen = &(map){0}};
    meet_formula(&outside, asked->formula);
    meet_formula(&outside, asked->goal);
    follow_assignments(&outside);
    size_t count = outside.found.count;
    uint32_t *added = arena_copy(arena, outside.found.items, count * sizeof *added);
    arena_close(outside.arena);
    return (index_vec){added, count, count};
}

static search begin_growth(cone *grown)
{
    return (search){grown, grown->arena, .seen = &grown->seen};
}

static void end_growth(cone *grown, search *outside)
{
    follow_assignments(outside);
    vec_each (index, &outside->found)
        grown->holds[*index] = true;
    grown->size += (uint32_t)outside->found.count;
}

void cone_add_variable(cone *cone, uint32_t variable)
{
    search outside = begin_growth(cone);
    meet_variable(&outside, variable);
    end_growth(cone, &outside);
}

void cone_add_expr(cone *cone, const expr *read)
{
    search outside = begin_growth(cone);
    meet_expr(&outside, read);
    end_growth(cone, &outside);
}

void cone_add_property(cone *cone, const property *asked)
{
    search outside = begin_growth(cone);
    meet_formula(&outside, asked->formula);
    meet_formula(&outside, asked->goal);
    end_growth(cone, &outside);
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
