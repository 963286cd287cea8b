/* Turns joined into steps, and the graphs of the components. */
#include <stdlib.h>

#include "base/sorting.h"
#include "engine/composition/product.h"
#include "engine/composition/survey.h"

enum {
    MOST_PARTIES = 1 << 23, /* of all rules together */
};

/* What the turns so far have done with a component. */
typedef struct {
    uint32_t uses;
    uint32_t label; /* if it has had a turn; otherwise 0 */
    uint32_t before, after;
} involvement;

typedef struct {
    survey *survey;
    index_vec *by_junction; /* the gestures that start there */
    involvement *involved;  /* by component */
    index_vec members;      /* that are involved */
    VEC(const gesture *) taken;
    size_t party_count;
} joiner;

static uint32_t label_of_change(survey *all, uint32_t member, involvement done)
{
    draft *changed = &all->drafts[member];
    size_t known = changed->labels.by_id.count;
    uint32_t key[] = {done.before, done.after};
    uint32_t label = name_intern(&changed->labels, key, sizeof key)->id + 1;
    if (label > known)
        vec_push(all->scratch, &changed->edges, (found_edge){done.before, label, done.after, NULL});
    return label;
}

static int by_member(const void *first, const void *second)
{
    return order_of(((const party *)first)->member, ((const party *)second)->member);
}

void parties_sort(party_vec *sorted)
{
    if (sorted->count)
        qsort(sorted->items, sorted->count, sizeof(party), by_member);
}

static void add_rule(joiner *own)
{
    survey *all = own->survey;
    step_rule made = {.opening = own->taken.items[0]->opening};
    vec_each (each, &own->taken) {
        turn_face face = (*each)->face;
        vec_push(all->arena, &made.cast, face.actor);
        made.action = made.action == SILENT_ACTION ? face.action : made.action;
        made.faults |= face.faults;
        made.alarms |= face.alarms;
    }
    vec_each (member, &own->members) {
        involvement done = own->involved[*member];
        vec_push(all->arena, &made.parties,
                 (party){*member, done.label ? done.label : label_of_change(all, *member, done)});
    }
    parties_sort(&made.parties);
    vec_push(all->arena, &all->made->rules, made);
    budget_spend(arena_budget(all->arena), 4 * made.parties.count);
    own->party_count += made.parties.count;
    if (own->party_count > MOST_PARTIES)
        all->made->obstacle = "its processes can move together in too many ways";
}

/* Whether it finds each component as the turns before it have left that. */
static bool fits(const joiner *own, const gesture *next, uint32_t home)
{
    bool returns = own->involved[home].uses;
    for (size_t i = 0; i < next->change_count; i++) {
        const involvement *done = &own->involved[next->changes[i].member];
        returns |= done->label != 0;
        if (done->uses && !done->label && done->after != next->changes[i].before)
            return false;
    }
    ensemble *made = own->survey->made;
    if (returns)
        made->obstacle = arena_format(own->survey->arena,
                                      "`%s` and its partner in a step use each other's own state",
                                      made->protocol->actors.items[next->face.actor].name);
    return !returns;
}

static void take(joiner *own, const gesture *next)
{
    survey *all = own->survey;
    uint32_t home = all->made->home_of[next->face.actor];
    budget_spend(arena_budget(all->arena), 1 + next->change_count);
    if (all->made->obstacle || !fits(own, next, home))
        return;
    size_t member_count = own->members.count;
    vec_push(all->scratch, &own->taken, next);
    vec_push(all->scratch, &own->members, home);
    own->involved[home] = (involvement){.uses = 1, .label = next->label};
    for (size_t i = 0; i < next->change_count; i++) {
        involvement *done = &own->involved[next->changes[i].member];
        if (!done->uses++) {
            vec_push(all->scratch, &own->members, next->changes[i].member);
            done->before = next->changes[i].before;
        }
        done->after = next->changes[i].after;
    }

    if (next->face.to == NO_INDEX)
        add_rule(own);
    else
        vec_each (number, &own->by_junction[next->face.to])
            take(own, &all->gestures.items[*number]);

    for (size_t i = 0; i < next->change_count; i++) {
        own->involved[next->changes[i].member].uses--;
        own->involved[next->changes[i].member].after = next->changes[i].before;
    }
    own->involved[home] = (involvement){0};
    own->members.count = member_count;
    own->taken.count--;
}

/* It may set the ensemble's obstacle. */
static void survey_rules(survey *all)
{
    joiner own = {all, arena_array(all->scratch, index_vec, all->junction_count),
                  .involved = arena_array(all->scratch, involvement, all->made->components.count)};
    for (uint32_t i = 0; i < all->gestures.count; i++)
        if (all->gestures.items[i].face.from != NO_INDEX)
            vec_push(all->scratch, &own.by_junction[all->gestures.items[i].face.from], i);
    vec_each (each, &all->gestures)
        if (each->face.from == NO_INDEX)
            take(&own, each);
}

static int by_source_and_label(const void *first, const void *second)
{
    const found_edge *left = first, *right = second;
    int order =
        order_of(pair_key(left->source, left->label), pair_key(right->source, right->label));
    return order ? order : order_of(left->target, right->target);
}

static void finish_component(arena *arena, component *made, draft *from)
{
    if (from->edges.count)
        qsort(from->edges.items, from->edges.count, sizeof(found_edge), by_source_and_label);
    budget_spend(arena_budget(arena), 4 * from->edges.count);
    graph_builder builder = {.graph = graph_new(arena)};
    made->turns = arena_array(arena, const turn *, from->edges.count);
    vec_each (edge, &from->edges) {
        made->turns[edge - from->edges.items] = edge->turn;
        graph_builder_add(&builder, edge->source, edge->label, edge->target);
    }
    made->system = lts_of_builder(&builder, made->states.by_id.count, made->system.initial);
}

void ensemble_explore(arena *arena, ensemble *of)
{
    struct arena *scratch = arena_open_scratch(arena_budget(arena));
    survey all = {arena, scratch, of, .drafts = arena_array(scratch, draft, of->components.count)};
    for (size_t i = 0; i < of->components.count; i++)
        all.drafts[i].labels.arena = scratch;
    survey_turns(&all);
    if (!of->obstacle)
        survey_rules(&all);
    for (size_t i = 0; i < of->components.count && !of->obstacle; i++)
        finish_component(arena, &of->components.items[i], &all.drafts[i]);
    arena_close(scratch);
}
