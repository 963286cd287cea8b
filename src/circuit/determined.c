#include "circuit/determined.h"

/* Heights of expressions, with each value in the place of its variable. */
enum {
    UNKNOWN = 0,
    UNGROUNDED = 2 * EXPR_MAX_DEPTH, /* on a cycle, or too deep */
};

typedef struct {
    arena *scratch;
    const circuit *circuit;
    const expr **values;
    map conjuncts, heights; /* by expression */
    VEC(const expr *) equated;
} search;

const expr **assigned_values(arena *arena, const circuit *circuit)
{
    const expr **values = arena_array(arena, const expr *, circuit->variables.count);
    for (size_t i = 0; i < circuit->variables.count; i++) {
        const expr *value = circuit->variables.items[i].assigned[PHASE_INVARIANT].value;
        values[i] = value && !value->type.is_set ? value : NULL;
    }
    return values;
}

static bool is_unassigned(const search *work, const expr *read)
{
    const rule *assigned = work->circuit->variables.items[read->number].assigned;
    return !assigned[PHASE_INITIAL].value && !assigned[PHASE_INVARIANT].value &&
           !assigned[PHASE_STEP].value;
}

static bool equate(search *work, const expr *flag, const expr *value)
{
    if (flag->op != EXPR_VARIABLE || flag->type.kind != TYPE_BOOLEAN ||
        work->values[flag->number] || !is_unassigned(work, flag))
        return false;
    work->values[flag->number] = value;
    vec_push(work->scratch, &work->equated, flag);
    return true;
}

static void find_equations(search *work, const expr *holds)
{
    if (map_insert(work->scratch, &work->conjuncts, holds->id)->number++)
        return;
    if (holds->op == EXPR_AND) {
        find_equations(work, holds->operands[0]);
        find_equations(work, holds->operands[1]);
        return;
    }
    bool is_denial = holds->op == EXPR_NOT;
    const expr *compared = is_denial ? holds->operands[0] : holds;
    if (compared->op == (is_denial ? EXPR_XOR : EXPR_EQUAL) &&
        !equate(work, compared->operands[0], compared->operands[1]))
        equate(work, compared->operands[1], compared->operands[0]);
}

static void note_height(search *work, const expr *of, uint64_t height)
{
    map_insert(work->scratch, &work->heights, of->id)->number = height;
}

/* Assignments alone make no cycle, so the last equation on the way to one can break it. */
static uint64_t height_of(search *work, const expr *read, uint32_t depth)
{
    if (!read)
        return UNKNOWN;
    const map_value *known = map_find(&work->heights, read->id);
    if (known && known->number != UNKNOWN)
        return known->number;
    if (depth > EXPR_MAX_DEPTH)
        return UNGROUNDED;
    budget_spend(arena_budget(work->scratch), 1);
    note_height(work, read, UNGROUNDED);
    uint64_t below = UNKNOWN;
    for (int i = 0; i < 3 && below != UNGROUNDED; i++) {
        uint64_t height = height_of(work, read->operands[i], depth + 1);
        below = height > below ? height : below;
    }
    if (read->op == EXPR_VARIABLE) {
        below = height_of(work, work->values[read->number], depth + 1);
        if (below >= EXPR_MAX_DEPTH && is_unassigned(work, read)) {
            work->values[read->number] = NULL;
            below = UNKNOWN;
        }
    }
    bool is_grounded = below < EXPR_MAX_DEPTH;
    note_height(work, read, is_grounded ? below + 1 : UNKNOWN);
    return is_grounded ? below + 1 : UNGROUNDED;
}

void add_equated_values(budget *budget, const circuit *circuit, const expr **values)
{
    search work = {arena_open_scratch(budget), circuit, .values = values};
    vec_each (constraint, &circuit->constraints[PHASE_INVARIANT])
        find_equations(&work, constraint->value);
    vec_each (flag, &work.equated)
        height_of(&work, *flag, 0);
    arena_close(work.scratch);
}
