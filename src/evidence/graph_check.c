#include "evidence/graph_check.h"

#include <string.h>

#include "evidence/lasso.h"

#define NO_EDGE UINT32_MAX

typedef struct {
    uint32_t state, edge;
} moment;

typedef struct {
    arena *scratch;
    budget *budget;
    const graph_setting *setting;
    VEC(moment) moments;
    lasso_word word;
    bool **columns; /* by proposition, once it is needed: its value at each position */
    bool *values;   /* by proposition */
    map reads;      /* by condition: an `index_vec` of its propositions */
} walk;

const uint64_t *graph_setting_label(budget *budget, const graph_setting *setting,
                                    const proposition *of)
{
    const uint64_t *found = NULL;
    vec_each (label, &setting->graph->labels)
        if (!found && strcmp(label->name, of->text) == 0)
            found = label->states;
    budget_require(budget, found, "a graph lacks a label that a formula reads");
    return found;
}

static bool has_action(const proposition *of, const graph_edge *edge)
{
    vec_each (action, &of->actions)
        if (*action == edge->action)
            return true;
    return false;
}

static bool is_true_of_edges(const graph *in, const proposition *asked, moment at)
{
    uint32_t first = in->first_edge[at.state], end = in->first_edge[at.state + 1];
    if (asked->kind == PROPOSITION_DEADLOCK)
        return first == end;
    for (uint32_t edge = first; edge < end; edge++)
        if ((asked->kind == PROPOSITION_ENABLED || edge == at.edge) &&
            has_action(asked, &in->edges[edge]))
            return true;
    return false;
}

static const bool *column_of(walk *all, uint32_t number)
{
    if (all->columns[number])
        return all->columns[number];
    const proposition *asked = &all->setting->vocabulary->propositions.items[number];
    const uint64_t *label = asked->kind == PROPOSITION_CONDITION
                                ? graph_setting_label(all->budget, all->setting, asked)
                                : NULL;
    bool *column = arena_array(all->scratch, bool, all->moments.count);
    for (size_t i = 0; i < all->moments.count; i++) {
        moment at = all->moments.items[i];
        column[i] =
            label ? bits_has(label, at.state) : is_true_of_edges(all->setting->graph, asked, at);
    }
    return all->columns[number] = column;
}

static const index_vec *reads_of(walk *all, const expr *condition)
{
    map_value *known = map_insert(all->scratch, &all->reads, (uintptr_t)condition);
    if (known->constant)
        return known->constant;
    const vocabulary *words = all->setting->vocabulary;
    bool *is_read = arena_array(all->scratch, bool, words->propositions.count);
    vocabulary_mark(words, condition, is_read);
    index_vec *reads = arena_new(all->scratch, index_vec);
    for (uint32_t i = 0; i < words->propositions.count; i++)
        if (is_read[i])
            vec_push(all->scratch, reads, i);
    return known->constant = reads;
}

/* A condition with `slots` is none of the model's: they are the positions where it holds. */
static bool holds_at(const void *context, const expr *condition, size_t position)
{
    walk *all = (walk *)context;
    if (condition->slots)
        return bits_has(condition->slots, position);
    const index_vec *reads = reads_of(all, condition);
    vec_each (number, reads)
        all->values[*number] = column_of(all, *number)[position];
    return vocabulary_evaluate(condition, all->values);
}

static uint32_t follow(walk *all, const graph_path *path)
{
    const graph *in = all->setting->graph;
    bool is_initial = false;
    vec_each (state, &in->initial)
        is_initial |= *state == path->start;
    budget_require(all->budget, is_initial, "a path does not start in an initial state");
    uint32_t state = path->start;
    vec_each (edge, &path->edges) {
        budget_require(all->budget,
                       *edge >= in->first_edge[state] && *edge < in->first_edge[state + 1],
                       "a path takes an edge that its state lacks");
        vec_push(all->scratch, &all->moments, (moment){state, *edge});
        state = in->edges[*edge].target;
    }
    return state;
}

/* What a finite path shows is true however it goes on, so any way will do. Returns the loop. */
static size_t prolong(walk *all, uint32_t state)
{
    const graph *in = all->setting->graph;
    map visited = {0};
    for (;;) {
        map_value *position = map_insert(all->scratch, &visited, state);
        if (position->number)
            return position->number - 1;
        uint32_t edge = in->first_edge[state];
        bool is_stuck = edge == in->first_edge[state + 1];
        vec_push(all->scratch, &all->moments, (moment){state, is_stuck ? NO_EDGE : edge});
        position->number = all->moments.count;
        state = is_stuck ? state : in->edges[edge].target;
    }
}

static void check_actors(walk *all)
{
    const graph *in = all->setting->graph;
    size_t *waited = arena_array(all->scratch, size_t, in->actor_count);
    bool *moves = arena_array(all->scratch, bool, in->actor_count);
    for (size_t i = all->word.loop; i < all->word.length; i++) {
        moment at = all->moments.items[i];
        for (uint32_t edge = in->first_edge[at.state]; edge < in->first_edge[at.state + 1];
             edge++) {
            vec_each (actor, &in->casts.items[in->cast_of[edge]])
                moves[*actor] |= edge == at.edge;
            index_vec owed = graph_owed_actors(in, edge);
            vec_each (actor, &owed)
                waited[*actor] += waited[*actor] == i - all->word.loop;
        }
        for (uint32_t actor = 0; actor < in->actor_count; actor++)
            if (waited[actor] != i - all->word.loop + 1)
                moves[actor] = true;
    }
    for (uint32_t actor = 0; actor < in->actor_count; actor++)
        budget_require(all->budget, moves[actor], "a loop is unfair to an actor");
}

/* The word has at least `least_length` positions. */
static void open_walk(walk *all, const graph_path *path, size_t least_length)
{
    const graph_setting *setting = all->setting;
    const graph *in = setting->graph;
    uint32_t last = follow(all, path);
    size_t loop = path->loop;
    if (loop == NO_LOOP) {
        loop = prolong(all, last);
    } else if (loop == path->edges.count) {
        budget_require(all->budget, in->first_edge[last] == in->first_edge[last + 1],
                       "a path stops in a state that has edges");
        do
            vec_push(all->scratch, &all->moments, (moment){last, NO_EDGE});
        while (all->moments.count < least_length);
        loop = all->moments.count - 1;
    }
    budget_require(all->budget,
                   path->loop == NO_LOOP ||
                       (loop < all->moments.count && all->moments.items[loop].state == last),
                   "the loop of a path does not close");
    all->word = (lasso_word){all->moments.count, loop, holds_at, all};
    all->columns = arena_array(all->scratch, bool *, setting->vocabulary->propositions.count);
    all->values = arena_array(all->scratch, bool, setting->vocabulary->propositions.count);
    budget_require(all->budget, lasso_bears_out(&all->word, path->claims.items, path->claims.count),
                   "a claim about a path is false");
    if (path->loop == NO_LOOP)
        return;
    budget_require(all->budget,
                   lasso_is_fair(&all->word, setting->fairness, setting->fairness_count),
                   "the loop of a path is not fair");
    if (setting->weak_fairness && in->cast_of)
        check_actors(all);
}

typedef struct {
    arena *arena;
    const graph_argument *argument;
    size_t length;
    map copies;
} rewriting;

static const formula *true_at(arena *arena, const uint64_t *positions)
{
    formula atom = {.condition = arena_copy(arena, &(expr){.slots = positions}, sizeof(expr))};
    return arena_copy(arena, &atom, sizeof atom);
}

static const formula *with_trust(rewriting *all, const formula *of)
{
    if (!of || of->condition)
        return of;
    const map_value *known = map_find(&all->copies, (uintptr_t)of);
    if (known)
        return known->constant;
    const formula *made;
    if (formula_is_quantifier(of)) {
        uint64_t *positions = bits_new(all->arena, all->length);
        vec_each (each, &all->argument->trusted)
            for (size_t i = each->first; each->formula == of && each->value && i <= each->last; i++)
                bits_add(positions, i);
        made = true_at(all->arena, positions);
    } else {
        formula copy = *of;
        copy.left = with_trust(all, of->left);
        copy.right = with_trust(all, of->right);
        made = arena_copy(all->arena, &copy, sizeof copy);
    }
    map_insert(all->arena, &all->copies, (uintptr_t)of)->constant = made;
    return made;
}

static void check_shown(walk *all, const graph_argument *argument, const claim *shown)
{
    rewriting copying = {arena_open_scratch(all->budget), argument, all->word.length, {0}};
    const formula *linear = with_trust(&copying, shown->formula);
    budget_require(all->budget,
                   lasso_satisfies_at(all->budget, &all->word, linear, shown->first) ==
                       shown->value,
                   "a path does not show what it is meant to");
    arena_close(copying.arena);
}

void graph_path_check(budget *budget, const graph_setting *setting, const graph_path *path,
                      const graph_argument *argument)
{
    walk all = {.scratch = arena_open_scratch(budget), .budget = budget, .setting = setting};
    size_t length = 0;
    vec_each (each, &argument->trusted)
        length = each->last >= length ? each->last + 1 : length;
    vec_each (each, &argument->shown)
        length = each->first >= length ? each->first + 1 : length;
    open_walk(&all, path, length);
    budget_require(budget, length <= all.word.length, "a claim lies beyond the end of its path");
    vec_each (shown, &argument->shown)
        check_shown(&all, argument, shown);
    arena_close(all.scratch);
}

void graph_path_check_accepted(budget *budget, const graph_setting *setting, const graph_path *path,
                               const automaton *by)
{
    walk all = {.scratch = arena_open_scratch(budget), .budget = budget, .setting = setting};
    open_walk(&all, path, 0);
    budget_require(budget, lasso_is_accepted(budget, &all.word, by),
                   "the automaton does not accept its counterexample");
    arena_close(all.scratch);
}
