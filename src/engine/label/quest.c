#include "engine/label/quest.h"

#include "engine/label/cycles.h"
#include "engine/label/history.h"

static bool is_state_formula(labeller *with, const formula *checked)
{
    const truth *known = label_truth(with, checked, false);
    return known && !known->is_by_step;
}

static bool is_plain_step(labeller *with, const formula *checked)
{
    return formula_is_future(checked) && !checked->bounds.present &&
           is_state_formula(with, checked->left) &&
           (!checked->right || is_state_formula(with, checked->right));
}

quest quest_of(labeller *with, const formula *quantified)
{
    const formula *path = quantified->left;
    bool value = quantified->op == FORMULA_EXISTS;
    quest made = {QUEST_GENERAL, .whole = {path, value}};
    for (; path->op == FORMULA_NOT && !path->condition; value = !value)
        path = path->left;
    if (is_state_formula(with, path))
        return (quest){QUEST_NOW, made.whole, .goal = {path, value}};
    if (path->op == (value ? FORMULA_AND : FORMULA_IMPLIES) && path->left->condition &&
        path->right->op == FORMULA_NEXT) {
        made.step = path->left->condition;
        path = path->right;
    }
    if (!is_plain_step(with, path))
        return made;
    wish last = {path->right ? path->right : path->left, value};
    const formula *first = path->right ? path->left : NULL;
    if (path->op == FORMULA_NEXT)
        return (quest){QUEST_NEXT, made.whole, .goal = last, .step = made.step};
    if ((path->op == FORMULA_FINALLY || path->op == FORMULA_UNTIL) == value)
        return (quest){QUEST_UNTIL, made.whole, .kept = {first, !first || value}, .goal = last};
    return (quest){QUEST_RELEASE, made.whole, .kept = last, .goal = {first, first && value}};
}

/* ---- CTL ---- */

static uint64_t *states_of(labeller *with, arena *arena, wish wanted)
{
    const truth *known = wanted.formula ? label_truth(with, wanted.formula, false) : NULL;
    return board_select(with->current, arena, known, wanted.value);
}

/* Where the path may end. */
static uint64_t *goal_of(labeller *with, arena *arena, const quest *sought)
{
    uint64_t *goal = states_of(with, arena, sought->goal);
    board_intersect(with->current, goal, board_fair_states(with->current));
    if (sought->kind == QUEST_RELEASE)
        board_intersect(with->current, goal, states_of(with, arena, sought->kept));
    return goal;
}

/* The first step from a state that serves a QUEST_NEXT, or NO_EDGE. */
static uint32_t first_step(const digraph *shape, uint32_t state, const truth *allowed,
                           const uint64_t *goal)
{
    for (uint32_t step = shape->first[state]; step < shape->first[state + 1]; step++)
        if (bits_has(goal, shape->target[step]) && (!allowed || truth_at(allowed, state, step)))
            return step;
    return NO_EDGE;
}

static uint64_t *ctl_states(labeller *with, arena *scratch, const quest *sought)
{
    board *on = with->current;
    const digraph *shape = &on->web.shape;
    uint64_t *found = goal_of(with, sought->kind == QUEST_NEXT ? scratch : on->arena, sought);
    if (sought->kind == QUEST_NOW)
        return found;
    if (sought->kind == QUEST_NEXT) {
        const truth *allowed = sought->step ? board_condition(on, sought->step) : NULL;
        uint64_t *before = bits_new(on->arena, shape->count);
        for (uint32_t state = 0; state < shape->count; state++)
            if (first_step(shape, state, allowed, found) != NO_EDGE)
                bits_add(before, state);
        budget_spend(arena_budget(scratch), shape->count / 4);
        return before;
    }
    const uint64_t *kept = states_of(with, scratch, sought->kept);
    if (sought->kind == QUEST_RELEASE) {
        uint64_t *endless = states_of(with, scratch, sought->kept);
        if (board_has_fairness(on))
            endless = find_fair_cycles(on, scratch, &on->web, kept).core;
        else
            web_keep_endless(&on->web, endless);
        for (size_t i = 0; i < bits_words(shape->count); i++)
            found[i] |= endless[i];
    }
    web_close_backwards(&on->web, kept, found);
    return found;
}

static bool next_route(labeller *with, arena *arena, const quest *sought, const index_vec *starts,
                       route *found)
{
    const digraph *shape = &with->current->web.shape;
    const uint64_t *goal = goal_of(with, arena, sought);
    const truth *allowed = sought->step ? board_condition(with->current, sought->step) : NULL;
    vec_each (start, starts) {
        uint32_t step = first_step(shape, *start, allowed, goal);
        if (step == NO_EDGE)
            continue;
        found->start = *start;
        found->end = shape->target[step];
        vec_push(arena, &found->arcs, step);
        return true;
    }
    return false;
}

static bool ctl_route(labeller *with, arena *arena, const quest *sought, const index_vec *starts,
                      route *found)
{
    board *on = with->current;
    if (sought->kind == QUEST_NEXT)
        return next_route(with, arena, sought, starts, found);
    seeker within = {arena, &on->web, .through = states_of(with, arena, sought->kept)};
    if (seek_node(&within, starts, goal_of(with, arena, sought), found))
        return true;
    if (sought->kind != QUEST_RELEASE)
        return false;
    fair_cycles cycles = find_fair_cycles(on, arena, &on->web, within.through);
    if (!seek_node(&within, starts, cycles.core, found))
        return false;
    close_fair_cycle(on, arena, &on->web, &cycles, found);
    return true;
}

/* ---- Automata ---- */

/* The atom that stands for the present in `split_by_history`. */
static const formula here = {.op = FORMULA_EXISTS};

static observer observer_of(labeller *with, const automaton *by)
{
    observer made = {.automaton = by};
    for (size_t i = 0; i < by->atoms.count; i++) {
        if (by->atoms.items[i])
            made.atoms[i] = board_condition(with->current, by->atoms.items[i]);
        else if (by->subformulas.items[i] != &here)
            made.atoms[i] = label_truth(with, by->subformulas.items[i], false);
    }
    return made;
}

static const automaton *translated(labeller *with, arena *arena, const formula *path, bool value)
{
    const automaton *made = automaton_of_formula(arena, path, value);
    with->is_overwhelmed |= !made;
    return made ? made : arena_new(arena, automaton);
}

static bool find_past(arena *scratch, map *seen, const formula *in)
{
    if (!in || in->condition || formula_is_quantifier(in) ||
        map_insert(scratch, seen, (uintptr_t)in)->number++)
        return false;
    return formula_is_past(in) || find_past(scratch, seen, in->left) ||
           find_past(scratch, seen, in->right);
}

bool formula_looks_back(budget *budget, const formula *checked)
{
    arena *scratch = arena_open_scratch(budget);
    bool does = find_past(scratch, &(map){0}, checked);
    arena_close(scratch);
    return does;
}

static uint64_t *states_with_history(labeller *with, arena *scratch, wish whole)
{
    formula negated = {.op = FORMULA_NOT, .left = whole.formula};
    formula step = {FORMULA_IMPLIES, &here, .right = whole.value ? whole.formula : &negated};
    const automaton *by =
        translated(with, scratch, &(formula){FORMULA_GLOBALLY, .left = &step}, true);
    uint64_t here_bit = 0, *found;
    for (size_t i = 0; i < by->atoms.count; i++)
        here_bit |= (uint64_t)(by->subformulas.items[i] == &here) << i;
    observer watching = observer_of(with, by);
    with->current = split_by_history(with->current, &watching, here_bit, &found);
    return found;
}

static uint64_t *general_states(labeller *with, arena *scratch, wish whole, bool at_roots)
{
    board *on = with->current;
    observer watching = observer_of(with, translated(with, scratch, whole.formula, whole.value));
    product *paths = product_new(on, scratch, &watching);
    size_t count = at_roots ? on->roots.count : on->web.shape.count;
    for (uint32_t i = 0; i < count; i++)
        vec_each (watcher, &watching.automaton->initial)
            product_node(paths, at_roots ? on->roots.items[i] : i, *watcher);
    const uint64_t *accepting = product_accepting(paths);
    uint64_t *found = bits_new(on->arena, on->web.shape.count);
    for (uint32_t i = 0; i < count; i++) {
        uint32_t state = at_roots ? on->roots.items[i] : i;
        vec_each (watcher, &watching.automaton->initial)
            if (bits_has(accepting, product_node(paths, state, *watcher)))
                bits_add(found, state);
    }
    return found;
}

truth quest_states(labeller *with, const quest *sought, bool at_roots)
{
    budget *budget = arena_budget(with->current->arena);
    arena *scratch = arena_open_scratch(budget);
    truth found = {.is_partial = at_roots && sought->kind == QUEST_GENERAL};
    if (sought->kind != QUEST_GENERAL)
        found.bits = ctl_states(with, scratch, sought);
    else if (!at_roots && formula_looks_back(budget, sought->whole.formula))
        found.bits = states_with_history(with, scratch, sought->whole);
    else
        found.bits = general_states(with, scratch, sought->whole, at_roots);
    arena_close(scratch);
    return found;
}

bool observer_route(labeller *with, arena *arena, const automaton *by, const index_vec *starts,
                    route *found, wish *then)
{
    observer watching = observer_of(with, by);
    product *paths = product_new(with->current, arena, &watching);
    vec_each (start, starts)
        vec_each (watcher, &by->initial)
            product_node(paths, *start, *watcher);
    const automaton_edge *last;
    if (!product_find_route(paths, found, &last))
        return false;
    *then = (wish){0};
    for (size_t i = 0; last && i < by->atoms.count; i++) {
        const formula *meant = by->atoms.items[i] ? NULL : by->subformulas.items[i];
        bool value = last->must >> i & 1;
        if (meant && (last->must | last->must_not) >> i & 1 &&
            value == (meant->op == FORMULA_EXISTS))
            *then = (wish){meant, value};
    }
    return true;
}

bool quest_route(labeller *with, arena *arena, const quest *sought, const index_vec *starts,
                 route *found, wish *then)
{
    if (sought->kind == QUEST_GENERAL) {
        const automaton *by = translated(with, arena, sought->whole.formula, sought->whole.value);
        return observer_route(with, arena, by, starts, found, then);
    }
    *found = (route){.loop = NO_LOOP};
    *then = sought->goal;
    return ctl_route(with, arena, sought, starts, found);
}
