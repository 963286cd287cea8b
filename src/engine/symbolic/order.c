/* Variables that pass wide values to each other form a bundle with their bits interleaved. Bundles
 * are then placed by FORCE (Aloul, Markov and Sakallah), from more than one start. */
#include "engine/symbolic/order.h"

#include <math.h>
#include <stdlib.h>

enum {
    LEAST_INTERLEAVED_BITS = 4,
    MOST_ROUNDS = 60,
    MOST_IDLE_ROUNDS = 6,
};

#define NO_BUNDLE UINT32_MAX

typedef struct {
    index_vec variables;
    uint32_t bits;
} bundle;

typedef struct {
    index_vec bundles;
    double weight;
} tie;

typedef struct {
    arena *scratch;
    const order_request *request;
    const blaster *blaster;
    const circuit *circuit;
    bool *is_ordered;    /* by variable */
    uint32_t *leader;    /* by variable: a forest whose trees are the bundles */
    uint32_t *bundle_of; /* by variable */
    map flows;
    VEC(bundle) bundles;
    VEC(tie) ties;
    index_vec first_met; /* bundles, as a search from the ties meets them */
} planner;

/* ---- Bundles ---- */

static uint32_t leader_of(planner *plan, uint32_t variable)
{
    while (plan->leader[variable] != variable)
        variable = plan->leader[variable] = plan->leader[plan->leader[variable]];
    return variable;
}

static uint32_t join(planner *plan, uint32_t first, uint32_t second)
{
    if (first == NO_VARIABLE || second == NO_VARIABLE)
        return first == NO_VARIABLE ? second : first;
    first = leader_of(plan, first);
    second = leader_of(plan, second);
    return plan->leader[first > second ? first : second] = first > second ? second : first;
}

static uint32_t if_wide(const planner *plan, uint32_t variable)
{
    bool is_wide = plan->circuit->variables.items[variable].domain->bits >= KNOB("WIDE", LEAST_INTERLEAVED_BITS);
    return is_wide ? variable : NO_VARIABLE;
}

/* Joins the wide variables whose digits meet in `value`, and returns one whose digits it has. */
static uint32_t trace_flow(planner *plan, const expr *value)
{
    if (!value || !value->reads_variables)
        return NO_VARIABLE;
    if (value->op == EXPR_VARIABLE || value->op == EXPR_NEXT)
        return if_wide(plan, (uint32_t)value->number);
    const map_value *known = map_find(&plan->flows, value->id);
    if (known)
        return (uint32_t)known->number;

    budget_spend(arena_budget(plan->scratch), 1);
    uint32_t flow = trace_flow(plan, value->operands[0]);
    uint32_t second = trace_flow(plan, value->operands[1]);
    if (value->op == EXPR_IF)
        flow = join(plan, second, trace_flow(plan, value->operands[2]));
    else if (value->op != EXPR_SHIFT_LEFT && value->op != EXPR_SHIFT_RIGHT)
        flow = join(plan, flow, second);
    if (value->type.kind == TYPE_BOOLEAN)
        flow = NO_VARIABLE;
    map_insert(plan->scratch, &plan->flows, value->id)->number = flow;
    return flow;
}

static void trace_formula(planner *plan, const formula *read, map *seen)
{
    if (!read || map_insert(plan->scratch, seen, (uintptr_t)read)->number++)
        return;
    trace_flow(plan, read->condition);
    if (!read->condition) {
        trace_formula(plan, read->left, seen);
        trace_formula(plan, read->right, seen);
    }
}

static void trace_flows(planner *plan)
{
    const circuit *circuit = plan->circuit;
    size_t wide = 0;
    for (uint32_t i = 0; i < circuit->variables.count; i++) {
        plan->leader[i] = i;
        wide += plan->is_ordered[i] && if_wide(plan, i) != NO_VARIABLE;
    }
    if (wide < 2)
        return;
    for (phase when = 0; when < PHASE_COUNT; when++) {
        for (uint32_t i = 0; i < circuit->variables.count; i++)
            join(plan, if_wide(plan, i),
                 trace_flow(plan, circuit->variables.items[i].assigned[when].value));
        vec_each (constraint, &circuit->constraints[when])
            trace_flow(plan, constraint->value);
    }
    map seen = {0};
    vec_each (asked, &circuit->properties)
        trace_formula(plan, asked->formula, &seen);
}

static void form_bundles(planner *plan)
{
    map by_leader = {0};
    for (uint32_t i = 0; i < plan->circuit->variables.count; i++) {
        if (!plan->is_ordered[i])
            continue;
        map_value *number = map_insert(plan->scratch, &by_leader, leader_of(plan, i));
        if (!number->number) {
            vec_push(plan->scratch, &plan->bundles, (bundle){0});
            number->number = plan->bundles.count;
        }
        plan->bundle_of[i] = (uint32_t)number->number - 1;
        bundle *joined = &plan->bundles.items[plan->bundle_of[i]];
        vec_push(plan->scratch, &joined->variables, i);
        joined->bits += plan->circuit->variables.items[i].domain->bits;
    }
}

/* ---- Ties ---- */

static void read_ties(planner *plan)
{
    aig *graph = plan->blaster->graph;
    uint32_t *last_tie = arena_array(plan->scratch, uint32_t, plan->bundles.count), number = 0;
    map distinct = {0};
    index_vec signals = {0};
    vec_each (each, &plan->request->ties) {
        signals.count = 0;
        aig_begin_traversal(graph);
        aig_add_signals(graph, *each, plan->scratch, &signals);
        tie made = {0};
        uint64_t hash = 0;
        number++;
        vec_each (signal, &signals) {
            if (*signal / 2 >= plan->blaster->bit_count)
                continue;
            uint32_t read = plan->bundle_of[plan->blaster->owner[*signal / 2]];
            if (!last_tie[read])
                vec_push(plan->scratch, &plan->first_met, read);
            if (last_tie[read] != number) {
                vec_push(plan->scratch, &made.bundles, read);
                hash += scramble(read + 1);
            }
            last_tie[read] = number;
        }
        if (made.bundles.count < 2 || map_insert(plan->scratch, &distinct, hash >> 1)->number++)
            continue;
        made.weight = pow((double)made.bundles.count - 1, -KNOB("TIEPOW", 1));
        vec_push(plan->scratch, &plan->ties, made);
    }
    for (uint32_t i = 0; i < plan->bundles.count; i++)
        if (!last_tie[i])
            vec_push(plan->scratch, &plan->first_met, i);
}

/* ---- Placement ---- */

typedef struct {
    uint32_t bundle;
    double key;
} placed;

static int by_key(const void *left, const void *right)
{
    const placed *first = left, *second = right;
    if (first->key != second->key)
        return first->key < second->key ? -1 : 1;
    return first->bundle < second->bundle ? -1 : 1;
}

static double total_span(const planner *plan, const uint32_t *position)
{
    double total = 0;
    vec_each (each, &plan->ties) {
        uint32_t first = UINT32_MAX, last = 0;
        vec_each (member, &each->bundles) {
            first = position[*member] < first ? position[*member] : first;
            last = position[*member] > last ? position[*member] : last;
        }
        total += each->weight * (last - first);
        budget_spend(arena_budget(plan->scratch), each->bundles.count / 8 + 1);
    }
    return total;
}

/* Moves each bundle to the mean of the centres of its ties. */
static void pull(const planner *plan, uint32_t *position, placed *places, double *weights)
{
    size_t count = plan->bundles.count;
    for (uint32_t i = 0; i < count; i++) {
        weights[i] = 1e-6;
        places[i] = (placed){i, weights[i] * position[i]};
    }
    vec_each (each, &plan->ties) {
        double centre = 0;
        vec_each (member, &each->bundles)
            centre += position[*member];
        centre /= (double)each->bundles.count;
        vec_each (member, &each->bundles) {
            places[*member].key += each->weight * centre;
            weights[*member] += each->weight;
        }
    }
    for (size_t i = 0; i < count; i++)
        places[i].key /= weights[i];
    qsort(places, count, sizeof *places, by_key);
    for (uint32_t i = 0; i < count; i++)
        position[places[i].bundle] = i;
}

typedef struct {
    uint32_t *position; /* by bundle */
    double span;
} placement;

static void improve_on(const planner *plan, uint32_t *position, placement *best)
{
    size_t count = plan->bundles.count;
    placed *places = arena_array(plan->scratch, placed, count);
    double *weights = arena_array(plan->scratch, double, count), least = INFINITY;
    for (int round = 0, idle = 0; round < KNOB("ROUNDS", MOST_ROUNDS) && idle < MOST_IDLE_ROUNDS; round++) {
        double span = total_span(plan, position);
        idle = span < least ? 0 : idle + 1;
        least = span < least ? span : least;
        if (span < best->span) {
            best->span = span;
            for (size_t i = 0; i < count; i++)
                best->position[i] = position[i];
        }
        pull(plan, position, places, weights);
    }
}

/* A narrow variable that most ties read selects among cases, which is best done first. */
static void raise_selectors(const planner *plan, placed *places)
{
    uint32_t *readers = arena_array(plan->scratch, uint32_t, plan->bundles.count);
    vec_each (each, &plan->ties)
        vec_each (member, &each->bundles)
            readers[*member]++;
    for (size_t i = 0; i < plan->bundles.count; i++) {
        const index_vec *variables = &plan->bundles.items[i].variables;
        if (variables->count > 1)
            places[i].key += KNOB("SINK", 0) * plan->bundles.count;
        else if (variables->items[0] == plan->circuit->scheduler)
            places[i].key = -INFINITY;
        else if (readers[i] > KNOB("RAISE", 0.5) * plan->ties.count)
            places[i].key = -(double)readers[i];
    }
}

static placed *place_bundles(const planner *plan)
{
    size_t count = plan->bundles.count;
    placement best = {arena_array(plan->scratch, uint32_t, count), INFINITY};
    uint32_t *position = arena_array(plan->scratch, uint32_t, count);
    for (uint32_t i = 0; i < count; i++)
        position[i] = i;
    if (KNOB("START", 3) != 2)
    improve_on(plan, position, &best);
    for (uint32_t i = 0; i < count; i++)
        position[plan->first_met.items[i]] = i;
    if (KNOB("START", 3) != 1)
    improve_on(plan, position, &best);

    placed *places = arena_array(plan->scratch, placed, count);
    for (uint32_t i = 0; i < count; i++)
        places[i] = (placed){i, KNOB("FLIP", 0) ? count - best.position[i] : best.position[i]};
    raise_selectors(plan, places);
    qsort(places, count, sizeof *places, by_key);
    return places;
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
            list_bit(list, *variable, KNOB("LSB", 0) ? widest - 1 - place : place, variables->items[0]);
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
                    .leader = arena_array(scratch, uint32_t, variables),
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
    trace_flows(&plan);
    form_bundles(&plan);
    read_ties(&plan);

    for (size_t i = 0; request->wanted && i < request->wanted->count; i++) {
        order_entry *entry = &request->wanted->items[i];
        if (entry->bit == ALL_BITS)
            list_bundle(&list, &(index_vec){&entry->variable, 1, 1});
        else
            list_bit(&list, entry->variable, entry->bit, entry->variable);
    }
    const placed *places = place_bundles(&plan);
    for (size_t i = 0; i < plan.bundles.count; i++)
        list_bundle(&list, &plan.bundles.items[places[i].bundle].variables);
    arena_close(scratch);
    return list.made;
}
