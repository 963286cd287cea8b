/* Path-based search, which gathers marks as components merge (Couvreur). It reads the sweep's edges
 * where they lie: a copy in the shape that base/components.h takes would double the memory. */
#include "engine/search/knots.h"

#include <string.h>

#define UNSEEN 0
#define FINISHED UINT32_MAX

typedef struct {
    uint32_t place; /* of its first state in `open`, from 1 */
    bool has_cycle, has_way_out;
} root;

typedef struct {
    const sweep *sweep;
    arena *scratch;
    uint32_t words;
    uint32_t *place; /* by state */
    index_vec open;
    VEC(edge_span) frames;
    index_vec frame_places;
    VEC(root) roots;
    index_vec marks; /* for each root: those within, and those of the edge that led to it */
} search;

static uint32_t *marks_of(const search *all, size_t root_number)
{
    return all->marks.items + 2 * root_number * all->words;
}

static void enter(search *all, uint32_t state, const uint32_t *entry_marks)
{
    vec_push(all->scratch, &all->open, state);
    all->place[state] = (uint32_t)all->open.count;
    edge_span edges = sweep_edges(all->sweep, state);
    const uint32_t *notes = tree_root(&all->sweep->states)->notes;
    for (const uint32_t *edge = edges.next; edge < edges.end; edge += 1 + all->words) {
        __builtin_prefetch(&all->place[*edge]);
        __builtin_prefetch(&notes[*edge]);
    }
    vec_push(all->scratch, &all->frames, edges);
    vec_push(all->scratch, &all->frame_places, all->place[state]);
    vec_push(all->scratch, &all->roots, (root){.place = all->place[state]});
    vec_reserve(all->scratch, &all->marks, 2 * all->roots.count * all->words + 1);
    uint32_t *own = marks_of(all, all->roots.count - 1);
    for (uint32_t i = 0; i < all->words; i++) {
        own[i] = 0;
        own[all->words + i] = entry_marks ? entry_marks[i] : 0;
    }
    budget_spend(arena_budget(all->scratch), 1);
}

static void merge(search *all, uint32_t place, const uint32_t *marks)
{
    size_t kept = all->roots.count - 1;
    while (all->roots.items[kept].place > place)
        kept--;
    uint32_t *gathered = marks_of(all, kept);
    for (size_t merged = kept + 1; merged < all->roots.count; merged++) {
        all->roots.items[kept].has_way_out |= all->roots.items[merged].has_way_out;
        for (uint32_t i = 0; i < all->words; i++)
            gathered[i] |= marks_of(all, merged)[i] | marks_of(all, merged)[all->words + i];
    }
    for (uint32_t i = 0; i < all->words; i++)
        gathered[i] |= marks[i];
    all->roots.items[kept].has_cycle = true;
    all->roots.count = kept + 1;
}

static bool covers(const uint32_t *marks, const uint32_t *asked, uint32_t words)
{
    for (uint32_t i = 0; i < words; i++)
        if (asked[i] & ~marks[i])
            return false;
    return true;
}

static bool is_sought(const search *all, knot_kind kind, const uint32_t *asked)
{
    const root *last = &vec_last(&all->roots);
    bool has_all = covers(marks_of(all, all->roots.count - 1), asked, all->words);
    return last->has_cycle && (kind == KNOT_ACCEPTING ? has_all : !has_all && !last->has_way_out);
}

static void finish_component(search *all)
{
    uint32_t first = vec_pop(&all->roots).place;
    while (all->open.count >= first)
        all->place[vec_pop(&all->open)] = FINISHED;
    if (all->roots.count)
        vec_last(&all->roots).has_way_out = true;
}

/* Whether it stopped with such a component on top. */
static bool search_from(search *all, uint32_t start, knot_kind kind, const uint32_t *asked)
{
    enter(all, start, NULL);
    while (all->frames.count) {
        edge_span *frame = &vec_last(&all->frames);
        if (frame->next == frame->end) {
            all->frames.count--;
            if (vec_pop(&all->frame_places) != vec_last(&all->roots).place)
                continue;
            if (is_sought(all, kind, asked))
                return true;
            finish_component(all);
            continue;
        }
        const uint32_t *edge = frame->next;
        frame->next += 1 + all->words;
        uint32_t place = all->place[*edge];
        if (place == UNSEEN)
            enter(all, *edge, edge + 1);
        else if (place == FINISHED)
            vec_last(&all->roots).has_way_out = true;
        else
            merge(all, place, edge + 1);
    }
    return false;
}

knot find_knot(const sweep *in, arena *arena, knot_kind kind, const uint32_t *asked_marks)
{
    const roster *states = tree_root(&in->states);
    uint32_t bound = roster_bound(states);
    search all = {.sweep = in,
                  .scratch = arena_open_scratch(arena_budget(arena)),
                  .words = in->task.tag_words};
    all.place = arena_array(all.scratch, uint32_t, bound);
    for (uint32_t state = 0; state < bound; state++)
        all.place[state] = states->notes[state] ? UNSEEN : FINISHED;
    knot found = {0};
    for (uint32_t state = 0; state < bound && !found.states.count; state++) {
        if (all.place[state] != UNSEEN || !search_from(&all, state, kind, asked_marks))
            continue;
        for (size_t i = vec_last(&all.roots).place - 1; i < all.open.count; i++)
            vec_push(arena, &found.states, all.open.items[i]);
        found.marks =
            arena_copy(arena, marks_of(&all, all.roots.count - 1), all.words * sizeof(uint32_t));
    }
    arena_close(all.scratch);
    return found;
}

uint32_t knot_entry(const knot *of)
{
    uint32_t least = NO_STATE;
    vec_each (state, &of->states)
        least = *state < least ? *state : least;
    return least;
}

/* ---- Cycles ---- */

typedef struct {
    const uint32_t *edge; /* that led here */
    uint32_t from;        /* in the queue */
} arrival;

typedef struct {
    const sweep *sweep;
    arena *arena;
    uint32_t words;
    uint32_t *round_of; /* by state: the latest search that met it; 0 outside the knot */
    uint32_t round;
    VEC(arrival) queue;
    uint32_t *missing;
    uint32_t entry;
    edge_vec cycle;
} tour;

static bool is_useful(const tour *all, const uint32_t *edge, bool is_homing)
{
    if (is_homing)
        return *edge == all->entry;
    for (uint32_t i = 0; i < all->words; i++)
        if (all->missing[i] & edge[1 + i])
            return true;
    return false;
}

static void append_path(tour *all, arrival last)
{
    size_t first = all->cycle.count;
    for (arrival at = last; at.edge; at = all->queue.items[at.from]) {
        vec_push(all->arena, &all->cycle, at.edge);
        for (uint32_t i = 0; i < all->words; i++)
            all->missing[i] &= ~at.edge[1 + i];
    }
    vec_reverse(&all->cycle, first);
}

/* Breadth first, to the nearest edge with a missing mark, or else back to the entry. */
static void extend(tour *all, bool is_homing)
{
    uint32_t start = all->cycle.count ? *vec_last(&all->cycle) : all->entry;
    all->round_of[start] = ++all->round;
    all->queue.count = 0;
    vec_push(all->arena, &all->queue, (arrival){0});
    for (uint32_t next = 0; next < all->queue.count; next++) {
        budget_spend(arena_budget(all->arena), 1);
        edge_span edges = sweep_edges(all->sweep, next ? *all->queue.items[next].edge : start);
        for (const uint32_t *edge = edges.next; edge < edges.end; edge += 1 + all->words) {
            if (all->round_of[*edge] && is_useful(all, edge, is_homing)) {
                append_path(all, (arrival){edge, next});
                return;
            }
            if (all->round_of[*edge] && all->round_of[*edge] != all->round) {
                all->round_of[*edge] = all->round;
                vec_push(all->arena, &all->queue, (arrival){edge, next});
            }
        }
    }
    budget_require(arena_budget(all->arena), false, "a component has no cycle through its marks");
}

edge_vec knot_cycle(const sweep *in, arena *arena, const knot *of, const uint32_t *asked_marks)
{
    tour all = {.sweep = in,
                .arena = arena,
                .words = in->task.tag_words,
                .round = 1,
                .entry = knot_entry(of)};
    all.round_of = arena_array(arena, uint32_t, roster_bound(tree_root(&in->states)));
    vec_each (state, &of->states)
        all.round_of[*state] = all.round;
    all.missing = arena_copy(arena, asked_marks, all.words * sizeof(uint32_t));
    const uint32_t *none = arena_array(arena, uint32_t, all.words);
    while (!covers(none, all.missing, all.words))
        extend(&all, false);
    if (!all.cycle.count || *vec_last(&all.cycle) != all.entry)
        extend(&all, true);
    return all.cycle;
}
