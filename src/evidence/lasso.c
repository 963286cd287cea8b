#include "evidence/lasso.h"

#define NEVER SIZE_MAX

/* The truth of a subformula at each position: a stem, then one period that repeats for ever. The
 * stem of a past operator can be longer than the run's. */
typedef struct {
    size_t stem;
    bool *values;
} history;

struct lasso {
    arena *arena;
    const lasso_word *word;
    size_t period;
    bool splits_conditions; /* so that asking for each part of one is not quadratic */
    map known[2];           /* histories by formula, for each value of `doubt` */
};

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

/* Past the end of a prefix, it has the value `doubt`. */
static history of_condition(lasso *lasso, const expr *condition, bool doubt)
{
    const lasso_word *word = lasso->word;
    history made = new_history(lasso, word->loop == NO_LOOP ? word->length : word->loop);
    made.values[made.stem] = doubt;
    for (size_t i = 0; i < word->length; i++)
        made.values[i] = word->holds_at(word->context, condition, i);
    return made;
}

static history connect(lasso *lasso, formula_op op, history left, history right)
{
    history made = new_history(lasso, longer_stem(left, right));
    for (size_t i = 0; i < made.stem + lasso->period; i++) {
        bool first = at(lasso, left, i), second = at(lasso, right, i);
        made.values[i] = op == FORMULA_NOT   ? !first
                         : op == FORMULA_AND ? first && second
                         : op == FORMULA_OR  ? first || second
                                             : !first || second;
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

static history history_of(lasso *lasso, const formula *read, bool doubt);

/* An operand that counts both for and against gets the benefit of the doubt in each role. */
static history compare(lasso *lasso, const formula *read, bool doubt)
{
    history left[2], right[2];
    for (int i = 0; i < 2; i++) {
        left[i] = history_of(lasso, read->left, i);
        right[i] = history_of(lasso, read->right, i);
    }
    bool for_iff = doubt == (read->op == FORMULA_IFF);
    history same =
        connect(lasso, FORMULA_AND, connect(lasso, FORMULA_IMPLIES, left[!for_iff], right[for_iff]),
                connect(lasso, FORMULA_IMPLIES, right[!for_iff], left[for_iff]));
    return read->op == FORMULA_IFF ? same : negate(lasso, same);
}

/* Where a prefix leaves the formula open, it has the value `doubt`. */
static history history_of(lasso *lasso, const formula *read, bool doubt)
{
    map *histories = &lasso->known[doubt && lasso->word->loop == NO_LOOP];
    const map_value *known = map_find(histories, (uintptr_t)read);
    if (known)
        return *(const history *)known->constant;
    history made;
    if (read->condition && (read->op == FORMULA_ATOM || !lasso->splits_conditions)) {
        made = of_condition(lasso, read->condition, doubt);
    } else if (read->op == FORMULA_IFF || read->op == FORMULA_XOR) {
        made = compare(lasso, read, doubt);
    } else {
        bool is_negated = read->op == FORMULA_NOT || read->op == FORMULA_IMPLIES;
        history left = history_of(lasso, read->left, doubt != is_negated);
        made = apply(lasso, read, left, read->right ? history_of(lasso, read->right, doubt) : left);
    }
    /* Without this, the stem would grow with each nested past operator. */
    while (made.stem && made.values[made.stem - 1] == made.values[made.stem - 1 + lasso->period])
        made.stem--;
    const history *kept = arena_copy(lasso->arena, &made, sizeof made);
    map_insert(lasso->arena, histories, (uintptr_t)read)->constant = kept;
    return made;
}

lasso *lasso_open(arena *arena, const lasso_word *word)
{
    lasso *made = arena_new(arena, lasso);
    made->arena = arena;
    made->word = word;
    made->splits_conditions = true;
    made->period = word->loop == NO_LOOP ? 1 : word->length - word->loop;
    return made;
}

bool lasso_value(lasso *of, const formula *checked, size_t position, bool doubt)
{
    return at(of, history_of(of, checked, doubt), position);
}

bool lasso_satisfies(budget *budget, const lasso_word *word, const formula *checked)
{
    return lasso_satisfies_at(budget, word, checked, 0);
}

bool lasso_satisfies_at(budget *budget, const lasso_word *word, const formula *checked,
                        size_t position)
{
    arena *scratch = arena_open_scratch(budget);
    lasso *whole = lasso_open(scratch, word);
    whole->splits_conditions = false;
    bool holds = lasso_value(whole, checked, position, true);
    arena_close(scratch);
    return holds;
}

static bool holds_on_loop(const lasso_word *word, const expr *condition)
{
    for (size_t i = word->loop; i < word->length; i++)
        if (word->holds_at(word->context, condition, i))
            return true;
    return false;
}

bool lasso_is_fair(const lasso_word *word, const fairness *demands, size_t count)
{
    for (size_t i = 0; i < count; i++)
        if (!holds_on_loop(word, demands[i].response) &&
            (!demands[i].premise || holds_on_loop(word, demands[i].premise)))
            return false;
    return true;
}

bool lasso_bears_out(const lasso_word *word, const claim *claims, size_t count)
{
    for (size_t i = 0; i < count; i++) {
        if (claims[i].first > claims[i].last || claims[i].last >= word->length)
            return false;
        const expr *condition = claims[i].formula->condition;
        for (size_t at = claims[i].first; condition && at <= claims[i].last; at++)
            if (word->holds_at(word->context, condition, at) != claims[i].value)
                return false;
    }
    return true;
}
