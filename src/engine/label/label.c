#include "engine/label/cycles.h"
#include "engine/label/story.h"

static const char too_large[] =
    "a path formula has more than 64 different conditions, or more than 64 eventualities";

labeller *labeller_new(arena *arena, const label_setting *setting)
{
    labeller *made = arena_new(arena, labeller);
    made->setting = *setting;
    made->plain = made->current = board_new(arena, &made->setting);
    return made;
}

static truth of_quantifier(labeller *with, const formula *quantified, bool at_roots)
{
    quest sought = quest_of(with, quantified);
    truth found = quest_states(with, &sought, at_roots);
    if (quantified->op == FORMULA_FORALL)
        for (size_t i = 0; i < bits_words(with->current->web.shape.count); i++)
            found.bits[i] = ~found.bits[i];
    return found;
}

const truth *label_truth(labeller *with, const formula *of, bool at_roots)
{
    if (of->condition)
        return board_condition(with->current, of->condition);
    const truth *known = board_recall(with->current, of);
    if (known && (at_roots || !known->is_partial))
        return known;
    truth found;
    if (formula_is_quantifier(of)) {
        found = of_quantifier(with, of, at_roots);
    } else {
        const truth *left =
            formula_is_connective(of) ? label_truth(with, of->left, at_roots) : NULL;
        const truth *right = left && of->right ? label_truth(with, of->right, at_roots) : left;
        if (!right)
            return NULL;
        found = board_connect(with->current, of->op, left, right);
    }
    return with->is_overwhelmed ? arena_copy(with->current->arena, &found, sizeof found)
                                : board_remember(with->current, of, found);
}

typedef struct {
    labeller *with;
    arena *scratch;
    map seen;
    VEC(const formula *) order; /* operands first */
    bool is_path;               /* the top needs a path to have a value */
} preparation;

/* Labels the nested quantifiers from the inside out, so that no board is split later on. */
static void prepare(preparation *all, const formula *part, bool is_nested)
{
    if (!part || all->with->is_overwhelmed ||
        map_insert(all->scratch, &all->seen, (uintptr_t)part + is_nested)->number++)
        return;
    bool nests = is_nested || !formula_is_connective(part);
    if (!part->condition || is_nested) {
        prepare(all, part->left, nests);
        prepare(all, part->right, nests);
    }
    if (is_nested && formula_is_quantifier(part) && !all->with->is_overwhelmed)
        label_truth(all->with, part, false);
    if (!is_nested && part->condition)
        all->is_path |= board_condition(all->with->current, part->condition)->is_by_step;
    else if (!is_nested)
        all->is_path |= nests && !formula_is_quantifier(part);
    if (is_nested)
        vec_push(all->scratch, &all->order, part);
}

/* A state formula that means what a formula does at the top. */
static const formula *prepare_top(preparation *all, const formula *asked)
{
    prepare(all, asked, false);
    if (!all->is_path)
        return asked;
    prepare(all, asked, true);
    formula closed = {.op = FORMULA_FORALL, .left = asked, .place = asked->place};
    return arena_copy(all->with->plain->arena, &closed, sizeof closed);
}

static preparation begin(labeller *with)
{
    with->current = with->plain;
    with->is_overwhelmed = false;
    return (preparation){.with = with,
                         .scratch = arena_open_scratch(arena_budget(with->plain->arena))};
}

static index_vec fair_roots(board *on, arena *arena)
{
    index_vec roots = {0};
    const uint64_t *fair = board_fair_states(on);
    vec_each (root, &on->roots)
        if (bits_has(fair, *root))
            vec_push(arena, &roots, *root);
    return roots;
}

/* Returns whether it holds. The story stays empty if there is nothing to show. */
static bool decide(story *told, const formula *asked, const index_vec *roots, bool wants_witness)
{
    if (asked->op == FORMULA_FORALL)
        return !story_begin_quest(told, asked, roots);
    const truth *found = label_truth(told->with, asked, true);
    if (told->with->is_overwhelmed)
        return false;
    vec_each (root, roots) {
        if (!bits_has(found->bits, *root)) {
            story_begin_at(told, asked, false, *root);
            return false;
        }
    }
    if (wants_witness && !story_begin_at(told, asked, true, roots->items[0]))
        told->states.count = 0;
    return true;
}

label_answer label_check(labeller *with, arena *results, const formula *asked, bool wants_witness)
{
    preparation all = begin(with);
    const formula *closed = prepare_top(&all, asked);
    index_vec roots = fair_roots(with->current, all.scratch);
    story told = {.with = with, .arena = all.scratch};
    if (closed == asked && asked->op == FORMULA_FORALL)
        vec_push(all.scratch, &told.claims, (claim){.formula = asked});
    label_answer answer = {.is_vacuous = !roots.count};
    answer.holds = answer.is_vacuous ||
                   (!with->is_overwhelmed && decide(&told, closed, &roots, wants_witness));
    if (with->is_overwhelmed) {
        answer = (label_answer){.unknown = too_large};
    } else if (told.states.count) {
        answer.path = story_path(&told, results);
        graph_path_check(arena_budget(results), &with->setting, answer.path, &told.argument);
    }
    arena_close(all.scratch);
    return answer;
}

label_answer label_check_never(labeller *with, arena *results, const automaton *forbidden)
{
    arena *scratch = begin(with).scratch;
    index_vec roots = fair_roots(with->current, scratch);
    label_answer answer = {.is_vacuous = !roots.count};
    route found;
    answer.holds = !observer_route(with, scratch, forbidden, &roots, &found, &(wish){0});
    if (!answer.holds) {
        story told = {.with = with, .arena = scratch};
        story_append(&told, &found);
        answer.path = story_path(&told, results);
        graph_path_check_accepted(arena_budget(results), &with->setting, answer.path, forbidden);
    }
    arena_close(scratch);
    return answer;
}

/* The same board, but a run may begin anywhere. What holds with no past is known already. */
static board *rooted_everywhere(const board *plain)
{
    index_vec all = {0};
    for (uint32_t state = 0; state < plain->web.shape.count; state++)
        vec_push(plain->arena, &all, state);
    return board_split(plain, plain->web.shape, all.items, all);
}

static void add_labelled(labeller *with, arena *results, labelled_formulas *to,
                         const formula *shown, const formula *meant)
{
    const truth *found = label_truth(with, meant, true);
    if (!found || found->is_by_step)
        return;
    const index_vec *roots = &with->current->roots;
    uint64_t *states = bits_new(results, roots->count);
    for (size_t state = 0; state < roots->count; state++)
        if (bits_has(found->bits, roots->items[state]))
            bits_add(states, state);
    vec_push(results, to, (labelled_formula){shown, states});
}

labelled_formulas label_subformulas(labeller *with, arena *results, const formula *asked)
{
    preparation all = begin(with);
    if (!with->everywhere)
        with->everywhere = rooted_everywhere(with->plain);
    with->current = with->everywhere;
    const formula *closed = prepare_top(&all, asked);
    all.order.count = 0;
    all.seen = (map){0};
    prepare(&all, asked, true);
    labelled_formulas found = {0};
    vec_each (part, &all.order)
        if (!with->is_overwhelmed)
            add_labelled(with, results, &found, *part, *part == asked ? closed : *part);
    found.count = with->is_overwhelmed ? 0 : found.count;
    arena_close(all.scratch);
    return found;
}
