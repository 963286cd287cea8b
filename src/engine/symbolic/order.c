/* Bundles that the same rules read are placed near each other. */
#include "engine/symbolic/order.h"

#include <math.h>

#include "engine/symbolic/arrange.h"
#include "engine/symbolic/bundles.h"

enum {
    LEAST_DATA_VARIABLES = 4, /* in a bundle that goes below whatever steers it */
};

static const double SHARE_OF_HINTS = 0.02; /* in the weight of all ties */

typedef struct {
    arena *scratch;
    const order_request *request;
    const blaster *blaster;
    const circuit *circuit;
    bool *is_ordered;       /* by variable */
    uint32_t *bundle_of;    /* by variable */
    VEC(index_vec) bundles; /* of variables */
    tie_vec ties;
    map distinct_ties;
    uint32_t *last_tie, tie_number; /* by bundle, the latest tie that read it; 0 for none */
    index_vec first_met;            /* bundles, as a search from the ties meets them */
} planner;

/* ---- Bundles ---- */

static void form_bundles(planner *plan)
{
    size_t variables = plan->circuit->variables.count;
    const uint32_t *leader = find_bundles(plan->scratch, plan->circuit, plan->is_ordered);
    uint32_t *numbers = arena_array(plan->scratch, uint32_t, variables); /* by leader, from 1 */
    plan->bundles.items = arena_array(plan->scratch, index_vec, variables);
    for (uint32_t i = 0; i < variables; i++) {
        if (!plan->is_ordered[i])
            continue;
        uint32_t *number = &numbers[leader[i]];
        if (!*number)
            *number = (uint32_t)++plan->bundles.count;
        plan->bundle_of[i] = *number - 1;
        vec_push(plan->scratch, &plan->bundles.items[*number - 1], i);
    }
}

/* ---- Ties ---- */

static void add_tie(planner *plan, literal read, double weight, index_vec *signals)
{
    signals->count = 0;
    aig_begin_traversal(plan->blaster->graph);
    aig_add_signals(plan->blaster->graph, read, plan->scratch, signals);
    tie made = {0};
    uint64_t hash = 0;
    plan->tie_number++;
    vec_each (signal, signals) {
        if (*signal / 2 >= plan->blaster->bit_count)
            continue;
        uint32_t member = plan->bundle_of[plan->blaster->owner[*signal / 2]];
        if (!plan->last_tie[member])
            vec_push(plan->scratch, &plan->first_met, member);
        if (plan->last_tie[member] != plan->tie_number) {
            vec_push(plan->scratch, &made.items, member);
            hash += scramble(member + 1);
        }
        plan->last_tie[member] = plan->tie_number;
    }
    if (made.items.count < 2 ||
        map_insert(plan->scratch, &plan->distinct_ties, hash >> 1)->number++)
        return;
    made.weight = (float)(weight / sqrt((double)made.items.count - 1));
    vec_push(plan->scratch, &plan->ties, made);
}

static void add_ties(planner *plan)
{
    const order_request *request = plan->request;
    plan->last_tie = arena_array(plan->scratch, uint32_t, plan->bundles.count);
    index_vec signals = {0};
    vec_each (each, &request->ties)
        add_tie(plan, *each, 1, &signals);
    double weight = fmin(1, SHARE_OF_HINTS * (double)(plan->ties.count + 1) /
                                (double)(request->hints.count + 1));
    vec_each (each, &request->hints)
        add_tie(plan, *each, weight, &signals);
    for (uint32_t i = 0; i < plan->bundles.count; i++)
        if (!plan->last_tie[i])
            vec_push(plan->scratch, &plan->first_met, i);
}

/* ---- Placement ---- */

/* A variable that most ties read selects among cases, which is best done first. */
static bool is_selector(const planner *plan, uint32_t number, const uint32_t *readers)
{
    const index_vec *variables = &plan->bundles.items[number];
    return variables->count == 1 && (variables->items[0] == plan->circuit->scheduler ||
                                     readers[number] > plan->ties.count / 2);
}

/* Whether more of the ties lie wholly near the top than near the bottom. */
static bool is_top_heavy(const planner *plan, const uint32_t *row)
{
    uint32_t count = (uint32_t)plan->bundles.count;
    uint32_t *place = arena_array(plan->scratch, uint32_t, count);
    for (uint32_t i = 0; i < count; i++)
        place[row[i]] = i;
    int64_t balance = 0;
    vec_each (each, &plan->ties) {
        uint32_t first = count, last = 0;
        vec_each (item, &each->items) {
            first = place[*item] < first ? place[*item] : first;
            last = place[*item] > last ? place[*item] : last;
        }
        balance += (int64_t)first + last + 1 - count;
    }
    return balance < 0;
}

/* By place in `row`, the bundles that go right after it rather than where they are. */
static index_vec *sink_data(const planner *plan, const uint32_t *row, bool *has_sunk)
{
    size_t count = plan->bundles.count;
    uint32_t *place = arena_array(plan->scratch, uint32_t, count);
    uint32_t *lowest = arena_array(plan->scratch, uint32_t, count);
    for (uint32_t i = 0; i < count; i++)
        place[row[i]] = i;
    vec_each (each, &plan->ties) {
        uint32_t last = 0;
        vec_each (item, &each->items)
            if (plan->bundles.items[*item].count == 1 && place[*item] > last)
                last = place[*item];
        vec_each (item, &each->items)
            lowest[*item] = last > lowest[*item] ? last : lowest[*item];
    }
    index_vec *followers = arena_array(plan->scratch, index_vec, count);
    for (uint32_t i = 0; i < count; i++) {
        has_sunk[i] = plan->bundles.items[i].count >= LEAST_DATA_VARIABLES && lowest[i] > place[i];
        if (has_sunk[i])
            vec_push(plan->scratch, &followers[lowest[i]], i);
    }
    return followers;
}

static index_vec place_bundles(const planner *plan)
{
    uint32_t count = (uint32_t)plan->bundles.count;
    uint32_t *declared = arena_array(plan->scratch, uint32_t, count);
    for (uint32_t i = 0; i < count; i++)
        declared[i] = i;
    uint32_t *const starts[] = {declared, plan->first_met.items};
    uint32_t *row = arrange(plan->scratch, count, &plan->ties, starts, 2);
    bool flips = plan->request->favours_bottom && is_top_heavy(plan, row);
    for (uint32_t i = 0; flips && i < count / 2; i++) {
        uint32_t moved = row[i];
        row[i] = row[count - 1 - i];
        row[count - 1 - i] = moved;
    }
    bool *has_sunk = arena_array(plan->scratch, bool, count);
    const index_vec *followers = sink_data(plan, row, has_sunk);

    uint32_t *readers = arena_array(plan->scratch, uint32_t, count);
    vec_each (each, &plan->ties)
        vec_each (member, &each->items)
            readers[*member]++;
    index_vec placed = {0};
    for (uint32_t i = 0; i < count; i++)
        if (is_selector(plan, row[i], readers))
            vec_push(plan->scratch, &placed, row[i]);
    for (uint32_t i = 0; i < count; i++) {
        if (!is_selector(plan, row[i], readers) && !has_sunk[row[i]])
            vec_push(plan->scratch, &placed, row[i]);
        vec_each (follower, &followers[i])
            vec_push(plan->scratch, &placed, *follower);
    }
    return placed;
}

/* ---- From bundles to bits ---- */

typedef struct {
    arena *arena;
    const blaster *blaster;
    bool *is_pending; /* by bit */
    bit_order made;
} lister;

static void list_bit(lister *list, uint32_t variable, uint32_t place, uint32_t group)
{
    uint32_t bit = list->blaster->first_bit[variable] + place;
    if (bit >= list->blaster->first_bit[variable + 1] || !list->is_pending[bit])
        return;
    list->is_pending[bit] = false;
    vec_push(list->arena, &list->made.bits, bit);
    vec_push(list->arena, &list->made.groups, group);
}

static uint32_t width_of(const lister *list, uint32_t variable)
{
    return list->blaster->first_bit[variable + 1] - list->blaster->first_bit[variable];
}

static void list_bundle(lister *list, const index_vec *variables)
{
    uint32_t widest = 0;
    vec_each (variable, variables)
        widest = width_of(list, *variable) > widest ? width_of(list, *variable) : widest;
    for (uint32_t place = widest; place--;)
        vec_each (variable, variables)
            list_bit(list, *variable, place, variables->items[0]);
}

bit_order order_bits(arena *arena, const order_request *request)
{
    const blaster *blaster = request->blaster;
    size_t variables = blaster->circuit->variables.count;
    struct arena *scratch = arena_open_scratch(arena_budget(arena));
    planner plan = {.scratch = scratch,
                    .request = request,
                    .blaster = blaster,
                    .circuit = blaster->circuit,
                    .is_ordered = arena_array(scratch, bool, variables),
                    .bundle_of = arena_array(scratch, uint32_t, variables)};
    lister list = {arena, blaster, .is_pending = arena_array(scratch, bool, blaster->bit_count)};
    vec_each (bit, &request->bits) {
        if (*bit < blaster->bit_count) {
            list.is_pending[*bit] = plan.is_ordered[blaster->owner[*bit]] = true;
        } else {
            vec_push(arena, &list.made.bits, *bit);
            vec_push(arena, &list.made.groups, NO_VARIABLE);
        }
    }
    form_bundles(&plan);
    add_ties(&plan);

    for (size_t i = 0; request->wanted && i < request->wanted->count; i++) {
        order_entry *entry = &request->wanted->items[i];
        if (entry->bit == ALL_BITS)
            list_bundle(&list, &(index_vec){&entry->variable, 1, 1});
        else
            list_bit(&list, entry->variable, entry->bit, entry->variable);
    }
    index_vec placed = place_bundles(&plan);
    vec_each (number, &placed)
        list_bundle(&list, &plan.bundles.items[*number]);
    arena_close(scratch);
    return list.made;
}
