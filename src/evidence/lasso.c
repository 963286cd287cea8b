#include "evidence/lasso.h"

#define NEVER SIZE_MAX

/* The truth of a subformula at each position: a stem, then one period that repeats for ever. The
 * stem of a past operator can be longer than the run's. */
typedef struct {
    size_t stem;
    bool *values;
} history;

typedef struct {
    arena *arena;
    evaluator *evaluator;
    const trace *run;
    size_t period;
    map known; /* histories by formula */
} lasso;

static size_t folded(const lasso *lasso, size_t stem, size_t position)
{
    return position < stem ? position : stem + (position - stem) % lasso->period;
}

static bool at(const lasso *lasso, history read, size_t position)
{
    return read.values[folded(lasso, read.stem, position)];
}

static history new_history(lasso *lasso, size_t stem)
{
    budget_spend(arena_budget(lasso->arena), (stem + lasso->period) / 4);
    return (history){stem, arena_array(lasso->arena, bool, stem + lasso->period)};
}

static size_t longer_stem(history first, history second)
{
    return first.stem > second.stem ? first.stem : second.stem;
}

static history of_condition(lasso *lasso, const expr *condition)
{
    const trace *run = lasso->run;
    history made = new_history(lasso, run->loop);
    for (size_t i = 0; i < run->valuations.count; i++) {
        evaluator_visit(lasso->evaluator, run->valuations.items[i], trace_successor(run, i));
        evaluation value = evaluate(lasso->evaluator, condition);
        budget_require(arena_budget(lasso->arena), !value.fault,
                       "the property faults on its counterexample");
        made.values[i] = value.slots[0];
    }
    return made;
}

static history connect(lasso *lasso, formula_op op, history left, history right)
{
    history made = new_history(lasso, longer_stem(left, right));
    for (size_t i = 0; i < made.stem + lasso->period; i++) {
        bool first = at(lasso, left, i), second = at(lasso, right, i);
        made.values[i] = op == FORMULA_NOT       ? !first
                         : op == FORMULA_AND     ? first && second
                         : op == FORMULA_OR      ? first || second
                         : op == FORMULA_IMPLIES ? !first || second
                                                 : (first == second) == (op == FORMULA_IFF);
    }
    return made;
}

static history negate(lasso *lasso, history operand)
{
    return connect(lasso, FORMULA_NOT, operand, operand);
}

static history next(lasso *lasso, history operand)
{
    history made = new_history(lasso, operand.stem);
    for (size_t i = 0; i < made.stem + lasso->period; i++)
        made.values[i] = at(lasso, operand, i + 1);
    return made;
}

static history yesterday(lasso *lasso, history operand)
{
    history made = new_history(lasso, operand.stem + 1);
    for (size_t i = 1; i < made.stem + lasso->period; i++)
        made.values[i] = at(lasso, operand, i - 1);
    return made;
}

/* A goal that is ever reached is reached within one more round of the loop. */
static history until(lasso *lasso, history kept, history goal)
{
    history made = new_history(lasso, longer_stem(kept, goal));
    bool holds = false;
    for (size_t i = made.stem + 2 * lasso->period; i-- > 0;) {
        holds = at(lasso, goal, i) || (holds && at(lasso, kept, i));
        made.values[folded(lasso, made.stem, i)] = holds;
    }
    return made;
}

/* After one round of the loop, what came before it can change nothing more. */
static history since(lasso *lasso, history kept, history origin)
{
    history made = new_history(lasso, longer_stem(kept, origin) + lasso->period);
    bool holds = false;
    for (size_t i = 0; i < made.stem + lasso->period; i++)
        made.values[i] = holds = at(lasso, origin, i) || (holds && at(lasso, kept, i));
    return made;
}

static history finally(lasso *lasso, formula_bounds bounds, history goal)
{
    history made = new_history(lasso, goal.stem);
    size_t length = goal.stem + lasso->period, nearest = NEVER;
    size_t *wait = arena_array(lasso->arena, size_t, length);
    for (size_t i = length + lasso->period; i-- > 0;) {
        nearest = at(lasso, goal, i) ? i : nearest;
        wait[folded(lasso, goal.stem, i)] = nearest == NEVER ? NEVER : nearest - i;
    }
    size_t low = bounds.present ? bounds.low : 0;
    for (size_t i = 0; i < length; i++) {
        size_t steps = wait[folded(lasso, goal.stem, i + low)];
        made.values[i] = steps != NEVER && (!bounds.present || low + steps <= bounds.high);
    }
    return made;
}

static history once(lasso *lasso, formula_bounds bounds, history origin)
{
    history made = new_history(lasso, origin.stem + (bounds.present ? bounds.high : lasso->period));
    size_t low = bounds.present ? bounds.low : 0, latest = NEVER;
    for (size_t i = low; i < made.stem + lasso->period; i++) {
        latest = at(lasso, origin, i - low) ? i - low : latest;
        made.values[i] = latest != NEVER && (!bounds.present || i - latest <= bounds.high);
    }
    return made;
}

static history apply(lasso *lasso, const formula *applied, history left, history right)
{
    switch (applied->op) {
    case FORMULA_NEXT:
        return next(lasso, left);
    case FORMULA_FINALLY:
        return finally(lasso, applied->bounds, left);
    case FORMULA_GLOBALLY:
        return negate(lasso, finally(lasso, applied->bounds, negate(lasso, left)));
    case FORMULA_UNTIL:
        return until(lasso, left, right);
    case FORMULA_RELEASE:
        return negate(lasso, until(lasso, negate(lasso, left), negate(lasso, right)));
    case FORMULA_YESTERDAY:
        return yesterday(lasso, left);
    case FORMULA_WEAK_YESTERDAY:
        return negate(lasso, yesterday(lasso, negate(lasso, left)));
    case FORMULA_ONCE:
        return once(lasso, applied->bounds, left);
    case FORMULA_HISTORICALLY:
        return negate(lasso, once(lasso, applied->bounds, negate(lasso, left)));
    case FORMULA_SINCE:
        return since(lasso, left, right);
    case FORMULA_TRIGGERED:
        return negate(lasso, since(lasso, negate(lasso, left), negate(lasso, right)));
    default:
        budget_require(arena_budget(lasso->arena),
                       applied->op != FORMULA_EXISTS && applied->op != FORMULA_FORALL,
                       "an LTL formula has a path quantifier");
        return connect(lasso, applied->op, left, right);
    }
}

static history history_of(lasso *lasso, const formula *read)
{
    const map_value *known = map_find(&lasso->known, (uintptr_t)read);
    if (known)
        return *(const history *)known->constant;
    history made;
    if (read->condition) {
        made = of_condition(lasso, read->condition);
    } else {
        history left = history_of(lasso, read->left);
        made = apply(lasso, read, left, read->right ? history_of(lasso, read->right) : left);
    }
    /* Without this, the stem would grow with each nested past operator. */
    while (made.stem && made.values[made.stem - 1] == made.values[made.stem - 1 + lasso->period])
        made.stem--;
    const history *kept = arena_copy(lasso->arena, &made, sizeof made);
    map_insert(lasso->arena, &lasso->known, (uintptr_t)read)->constant = kept;
    return made;
}

bool lasso_satisfies(budget *budget, evaluator *evaluator, const trace *run, const formula *checked)
{
    lasso walked = {.arena = arena_open_scratch(budget),
                    .evaluator = evaluator,
                    .run = run,
                    .period = run->valuations.count - run->loop};
    bool holds = history_of(&walked, checked).values[0];
    arena_close(walked.arena);
    return holds;
}
