#include "engine/label/story.h"

static size_t last_position(const story *told)
{
    return told->states.count - 1;
}

void story_append(story *told, const route *added)
{
    if (!told->states.count)
        vec_push(told->arena, &told->states, added->start);
    told->has_loop = added->loop != NO_LOOP;
    told->loop = told->has_loop ? told->steps.count + added->loop : 0;
    vec_each (step, &added->arcs) {
        vec_push(told->arena, &told->steps, *step);
        vec_push(told->arena, &told->states, told->with->current->web.shape.target[*step]);
    }
    told->states.count -= told->has_loop;
}

static bool value_at(const story *told, const formula *of, size_t position)
{
    return bits_has(label_truth(told->with, of, position == 0)->bits, told->states.items[position]);
}

/* Records the values of the outermost quantifiers in a formula, from `first` to the end. */
static void trust(story *told, map *seen, const formula *in, size_t first)
{
    if (!in || in->condition || map_insert(told->arena, seen, (uintptr_t)in)->number++)
        return;
    if (!formula_is_quantifier(in)) {
        trust(told, seen, in->left, first);
        trust(told, seen, in->right, first);
        return;
    }
    for (size_t i = first; i <= last_position(told); i++) {
        bool value = value_at(told, in, i);
        if (i == first || vec_last(&told->argument.trusted).value != value)
            vec_push(told->arena, &told->argument.trusted, (claim){in, value, i, i});
        vec_last(&told->argument.trusted).last = i;
    }
}

static void show(story *told, wish shown, size_t first)
{
    trust(told, &(map){0}, shown.formula, first);
    vec_push(told->arena, &told->argument.shown, (claim){shown.formula, shown.value, first, first});
}

static void add_claim(story *told, wish claimed, size_t first, size_t end)
{
    if (claimed.formula && first < end)
        vec_push(told->arena, &told->claims,
                 (claim){claimed.formula, claimed.value, first, end - 1});
}

/* A quantifier that accounts for the value of a state formula at the end, and that a path can show.
 * NULL if there is none. */
static const formula *reason_for(const story *told, const formula *of)
{
    size_t now = last_position(told);
    if (of->condition)
        return NULL;
    bool value = value_at(told, of, now);
    if (formula_is_quantifier(of)) {
        bool lacks_past = now && formula_looks_back(arena_budget(told->arena), of->left);
        return value == (of->op == FORMULA_EXISTS) && !lacks_past ? of : NULL;
    }
    if (!of->right)
        return reason_for(told, of->left);
    bool is_junction = of->op != FORMULA_IFF && of->op != FORMULA_XOR;
    bool left_counts =
        !is_junction || value_at(told, of->left, now) == (value != (of->op == FORMULA_IMPLIES));
    bool right_counts = !is_junction || value_at(told, of->right, now) == value;
    bool one_will_do = is_junction && value != (of->op == FORMULA_AND);
    if (one_will_do &&
        ((left_counts && of->left->condition) || (right_counts && of->right->condition)))
        return NULL;
    const formula *found = right_counts ? reason_for(told, of->right) : NULL;
    return !found && left_counts ? reason_for(told, of->left) : found;
}

/* `*then` is what may need explaining at the new end. */
static bool pursue(story *told, const formula *quantified, const index_vec *starts, wish *then)
{
    quest sought = quest_of(told->with, quantified);
    arena *scratch = arena_open_scratch(arena_budget(told->arena));
    route found;
    bool is_found = quest_route(told->with, scratch, &sought, starts, &found, then);
    size_t first = told->steps.count;
    if (is_found)
        story_append(told, &found);
    arena_close(scratch);
    if (!is_found)
        return false;
    show(told, sought.whole, first);
    size_t end = told->states.count;
    add_claim(told, sought.kept, first, end - (sought.kind == QUEST_UNTIL));
    if (told->has_loop)
        *then = (wish){0};
    add_claim(told, *then, end - 1, end);
    return true;
}

static bool go_on(story *told, wish explained)
{
    bool has_grown = false;
    for (const formula *reason;
         explained.formula && (reason = reason_for(told, explained.formula));) {
        size_t now = last_position(told);
        if (reason != explained.formula)
            add_claim(told, (wish){reason, reason->op == FORMULA_EXISTS}, now, now + 1);
        uint32_t state = vec_last(&told->states);
        has_grown = pursue(told, reason, &(index_vec){&state, 1, 1}, &explained);
        budget_require(arena_budget(told->arena), has_grown, "a labelled state has no witness");
    }
    return has_grown;
}

bool story_begin_quest(story *told, const formula *quantified, const index_vec *starts)
{
    wish then;
    if (!pursue(told, quantified, starts, &then))
        return false;
    go_on(told, then);
    return true;
}

bool story_begin_at(story *told, const formula *explained, bool value, uint32_t root)
{
    vec_push(told->arena, &told->states, root);
    wish whole = {explained, value};
    show(told, whole, 0);
    add_claim(told, whole, 0, 1);
    return go_on(told, whole);
}

graph_path *story_path(const story *told, arena *results)
{
    const board *on = told->with->current;
    graph_path *made = arena_new(results, graph_path);
    made->start = board_origin(on, told->states.items[0]);
    made->loop = told->has_loop ? told->loop : NO_LOOP;
    for (size_t i = 0; i < told->steps.count; i++) {
        uint32_t edge = board_edge(on, told->states.items[i], told->steps.items[i]);
        if (edge == NO_EDGE) {
            made->loop = i;
            break;
        }
        vec_push(results, &made->edges, edge);
    }
    vec_each (each, &told->claims) {
        claim kept = *each;
        kept.last = kept.last < made->edges.count ? kept.last : made->edges.count;
        if (kept.first <= kept.last)
            vec_push(results, &made->claims, kept);
    }
    return made;
}
