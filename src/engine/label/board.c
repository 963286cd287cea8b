#include "engine/label/board.h"

board *board_new(arena *arena, const label_setting *setting)
{
    const graph *of = setting->graph;
    size_t step_count = of->state_count ? graph_edge_count(of) : 0;
    for (uint32_t state = 0; state < of->state_count; state++)
        step_count += of->first_edge[state] == of->first_edge[state + 1];
    if (step_count >= UINT32_MAX || of->state_count >= INT32_MAX)
        budget_stop(arena_budget(arena), STOP_MEMORY);
    digraph shape = {of->state_count, arena_array(arena, uint32_t, (size_t)of->state_count + 1),
                     arena_array(arena, uint32_t, step_count)};
    uint32_t step = 0;
    for (uint32_t state = 0; state < of->state_count; state++) {
        for (uint32_t edge = of->first_edge[state]; edge < of->first_edge[state + 1]; edge++)
            shape.target[step++] = of->edges[edge].target;
        if (step == shape.first[state])
            shape.target[step++] = state;
        shape.first[state + 1] = step;
    }
    board made = {arena, setting, {.arena = arena, .shape = shape}, .roots = of->initial};
    return arena_copy(arena, &made, sizeof made);
}

static size_t extent(const board *of, bool is_by_step)
{
    return is_by_step ? of->web.shape.first[of->web.shape.count] : of->web.shape.count;
}

board *board_split(const board *coarse, digraph shape, const uint32_t *parent, index_vec roots)
{
    arena *arena = coarse->arena;
    board *made = arena_new(arena, board);
    *made = (board){arena, coarse->setting, {.arena = arena, .shape = shape}, .roots = roots};
    made->origin = arena_array(arena, uint32_t, shape.count);
    for (uint32_t state = 0; state < shape.count; state++)
        made->origin[state] = board_origin(coarse, parent[state]);
    vec_each (key, &coarse->labelled) {
        const truth *known = board_recall(coarse, *key);
        if (known->is_by_step || known->is_partial)
            continue;
        budget_spend(arena_budget(arena), shape.count / 16);
        uint64_t *bits = bits_new(arena, shape.count);
        for (uint32_t state = 0; state < shape.count; state++)
            if (bits_has(known->bits, parent[state]))
                bits_add(bits, state);
        board_remember(made, *key, (truth){.bits = bits});
    }
    return made;
}

const truth *board_recall(const board *of, const void *key)
{
    const map_value *known = map_find(&of->truths, (uintptr_t)key);
    return known ? known->constant : NULL;
}

const truth *board_remember(board *of, const void *key, truth found)
{
    const truth *kept = arena_copy(of->arena, &found, sizeof found);
    vec_reserve(of->arena, &of->labelled, of->labelled.count + 1);
    map_value *place = map_insert(of->arena, &of->truths, (uintptr_t)key);
    if (!place->constant)
        vec_push(of->arena, &of->labelled, key);
    return place->constant = kept;
}

static truth of_label(board *on, const proposition *asked)
{
    const uint64_t *label = graph_setting_label(arena_budget(on->arena), on->setting, asked);
    size_t count = on->web.shape.count;
    if (!on->origin)
        return (truth){.bits = arena_copy(on->arena, label, bits_words(count) * sizeof *label)};
    truth made = {.bits = bits_new(on->arena, count)};
    for (uint32_t state = 0; state < count; state++)
        if (bits_has(label, on->origin[state]))
            bits_add(made.bits, state);
    return made;
}

static truth of_edges(board *on, const proposition *asked)
{
    const graph *of = on->setting->graph;
    const digraph *shape = &on->web.shape;
    truth made = {.is_by_step = asked->kind == PROPOSITION_TAKEN};
    made.bits = bits_new(on->arena, extent(on, made.is_by_step));
    uint64_t *is_meant = bits_new(on->arena, of->actions.by_id.count);
    vec_each (action, &asked->actions)
        if (*action < of->actions.by_id.count)
            bits_add(is_meant, *action);
    for (uint32_t state = 0; state < shape->count; state++) {
        const uint32_t *first = &of->first_edge[board_origin(on, state)];
        if (asked->kind == PROPOSITION_DEADLOCK && first[0] == first[1])
            bits_add(made.bits, state);
        for (uint32_t edge = first[0]; asked->actions.count && edge < first[1]; edge++)
            if (bits_has(is_meant, of->edges[edge].action))
                bits_add(made.bits,
                         made.is_by_step ? shape->first[state] + edge - first[0] : state);
    }
    budget_spend(arena_budget(on->arena), shape->count / 4);
    return made;
}

static const uint64_t *by_step(const board *on, arena *arena, const truth *of)
{
    if (of->is_by_step)
        return of->bits;
    const digraph *shape = &on->web.shape;
    uint64_t *bits = bits_new(arena, extent(on, true));
    for (uint32_t state = 0; state < shape->count; state++)
        if (bits_has(of->bits, state))
            for (uint32_t step = shape->first[state]; step < shape->first[state + 1]; step++)
                bits_add(bits, step);
    return bits;
}

static uint64_t connected(formula_op op, uint64_t left, uint64_t right)
{
    switch (op) {
    case FORMULA_NOT:
        return ~left;
    case FORMULA_AND:
        return left & right;
    case FORMULA_OR:
        return left | right;
    case FORMULA_IMPLIES:
        return ~left | right;
    case FORMULA_IFF:
        return ~(left ^ right);
    default:
        return left ^ right;
    }
}

truth board_connect(board *on, formula_op op, const truth *left, const truth *right)
{
    right = op == FORMULA_NOT ? left : right;
    truth made = {.is_by_step = left->is_by_step || right->is_by_step,
                  .is_partial = left->is_partial || right->is_partial};
    size_t count = extent(on, made.is_by_step);
    made.bits = bits_new(on->arena, count);
    arena *scratch = arena_open_scratch(arena_budget(on->arena));
    const uint64_t *first = made.is_by_step ? by_step(on, scratch, left) : left->bits;
    const uint64_t *second = made.is_by_step ? by_step(on, scratch, right) : right->bits;
    for (size_t i = 0; i < bits_words(count); i++)
        made.bits[i] = connected(op, first[i], second[i]);
    arena_close(scratch);
    budget_spend(arena_budget(on->arena), 1 + count / 1024);
    return made;
}

static truth of_condition(board *on, const expr *condition)
{
    if (condition->op == EXPR_CONSTANT)
        return (truth){.bits = board_select(on, on->arena, NULL, condition->number)};
    if (condition->op == EXPR_VARIABLE) {
        const proposition *asked = &on->setting->vocabulary->propositions.items[condition->number];
        return asked->kind == PROPOSITION_CONDITION ? of_label(on, asked) : of_edges(on, asked);
    }
    const truth *parts[3] = {0};
    for (size_t i = 0; i < 3 && condition->operands[i]; i++)
        parts[i] = board_condition(on, condition->operands[i]);
    budget_require(arena_budget(on->arena), parts[0] && (parts[1] || condition->op == EXPR_NOT),
                   "a condition on a graph is not boolean");
    switch (condition->op) {
    case EXPR_NOT:
        return board_connect(on, FORMULA_NOT, parts[0], NULL);
    case EXPR_AND:
        return board_connect(on, FORMULA_AND, parts[0], parts[1]);
    case EXPR_OR:
        return board_connect(on, FORMULA_OR, parts[0], parts[1]);
    case EXPR_XOR:
        return board_connect(on, FORMULA_XOR, parts[0], parts[1]);
    default:
        break;
    }
    if (!parts[2])
        return board_connect(on, FORMULA_IFF, parts[0], parts[1]);
    truth then = board_connect(on, FORMULA_IMPLIES, parts[0], parts[1]);
    truth otherwise = board_connect(on, FORMULA_OR, parts[0], parts[2]);
    return board_connect(on, FORMULA_AND, &then, &otherwise);
}

const truth *board_condition(board *on, const expr *condition)
{
    const truth *known = board_recall(on, condition);
    return known ? known : board_remember(on, condition, of_condition(on, condition));
}

uint64_t *board_select(const board *on, arena *arena, const truth *of, bool value)
{
    uint32_t count = on->web.shape.count;
    uint64_t *set = bits_new(arena, count);
    for (size_t i = 0; i < bits_words(count); i++)
        set[i] = (of ? of->bits[i] : UINT64_MAX) ^ (value ? 0 : UINT64_MAX);
    if (count % 64)
        set[count / 64] &= (UINT64_C(1) << count % 64) - 1;
    return set;
}

void board_intersect(const board *on, uint64_t *set, const uint64_t *other)
{
    for (size_t i = 0; i < bits_words(on->web.shape.count); i++)
        set[i] &= other[i];
}
