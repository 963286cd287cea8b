#include "logic/vocabulary.h"

#include <string.h>

vocabulary *vocabulary_new(arena *arena)
{
    vocabulary *made = arena_new(arena, vocabulary);
    *made = (vocabulary){.arena = arena, .exprs = expr_pool_new(arena), .keys.arena = arena};
    return made;
}

const expr *vocabulary_add(vocabulary *to, proposition added)
{
    const char *key = arena_format(to->arena, "%d %s", added.kind, added.text);
    uint32_t number = name_intern(&to->keys, key, strlen(key))->id;
    if (number == to->propositions.count)
        vec_push(to->arena, &to->propositions, added);
    return expr_variable(to->exprs, EXPR_VARIABLE, number, domain_boolean(to->exprs));
}

bool vocabulary_evaluate(const expr *condition, const bool *values)
{
    if (condition->op == EXPR_CONSTANT)
        return condition->number;
    if (condition->op == EXPR_VARIABLE)
        return values[condition->number];
    const expr *const *parts = condition->operands;
    bool first = vocabulary_evaluate(parts[0], values);
    switch (condition->op) {
    case EXPR_NOT:
        return !first;
    case EXPR_AND:
        return first && vocabulary_evaluate(parts[1], values);
    case EXPR_OR:
        return first || vocabulary_evaluate(parts[1], values);
    case EXPR_IF:
        return vocabulary_evaluate(parts[first ? 1 : 2], values);
    case EXPR_XOR:
        return first != vocabulary_evaluate(parts[1], values);
    default:
        return first == vocabulary_evaluate(parts[1], values);
    }
}

typedef struct {
    arena *scratch;
    map seen;
    bool *is_read;
} marking;

static bool is_first_visit(marking *all, const void *node)
{
    return node && !map_insert(all->scratch, &all->seen, (uintptr_t)node)->number++;
}

static void mark_condition(marking *all, const expr *condition)
{
    if (!is_first_visit(all, condition))
        return;
    if (condition->op == EXPR_VARIABLE)
        all->is_read[condition->number] = true;
    for (size_t i = 0; i < 3; i++)
        mark_condition(all, condition->operands[i]);
}

static void mark_formula(marking *all, const formula *marked)
{
    if (!is_first_visit(all, marked))
        return;
    mark_condition(all, marked->condition);
    mark_formula(all, marked->left);
    mark_formula(all, marked->right);
}

void vocabulary_mark_formula(const vocabulary *of, const formula *marked, bool *is_read)
{
    marking all = {.scratch = arena_open_scratch(arena_budget(of->arena))};
    all.is_read = is_read;
    mark_formula(&all, marked);
    arena_close(all.scratch);
}

void vocabulary_mark(const vocabulary *of, const expr *condition, bool *is_read)
{
    vocabulary_mark_formula(of, &(formula){.op = FORMULA_ATOM, .condition = condition}, is_read);
}

bool vocabulary_reads_step(const vocabulary *of, const expr *condition)
{
    arena *scratch = arena_open_scratch(arena_budget(of->arena));
    bool *is_read = arena_array(scratch, bool, of->propositions.count), does = false;
    vocabulary_mark(of, condition, is_read);
    for (size_t i = 0; i < of->propositions.count; i++)
        does |= is_read[i] && of->propositions.items[i].kind == PROPOSITION_TAKEN;
    arena_close(scratch);
    return does;
}
