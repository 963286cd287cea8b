#include "engine/symbolic/part.h"

#include <stdlib.h>

#include "base/stress.h"

enum {
    CLUSTER_NODES = UNLESS_STRESSED(5000, 12),
};

/* ---- Clustering ---- */

typedef struct {
    bdd value;
    uint64_t place; /* in the order of the variables */
} conjunct;

static int lowest_first(const void *left, const void *right)
{
    const conjunct *first = left, *second = right;
    if (first->place != second->place)
        return first->place > second->place ? -1 : 1;
    return (first->value > second->value) - (first->value < second->value);
}

/* A conjunct belongs where the bits are that it writes. */
static uint64_t place_of(bdd_manager *bdds, arena *scratch, bdd value)
{
    index_vec support = bdd_support(bdds, scratch, value);
    if (!support.count)
        return 0;
    uint32_t anchor = vec_last(&support);
    vec_each (variable, &support)
        anchor = *variable & 1 ? *variable : anchor;
    return bdd_pair_position(bdds, anchor / 2);
}

static bool merge(bdd_manager *bdds, bdd *cluster, bdd other)
{
    bdd_frame frame = bdd_enter(bdds);
    size_t limit = CLUSTER_NODES, apart = bdd_size(bdds, *cluster);
    size_t other_size = bdd_size(bdds, other);
    /* What makes a large cluster no larger is always welcome. */
    apart = apart > other_size ? apart : other_size;
    limit = apart > limit ? apart : limit;
    bdd both;
    bool fits =
        bdd_and_within(bdds, *cluster, other, limit, &both) && bdd_size(bdds, both) <= limit;
    if (fits)
        *cluster = both;
    bdd_leave(bdds, frame, BDD_FALSE);
    return fits;
}

/* Neighbours merge in rounds, pair by pair, which takes n log n where one by one takes n^2. */
static void merge_neighbours(bdd_manager *bdds, arena *scratch, bdd_vec *clusters)
{
    bool *refused = arena_array(scratch, bool, clusters->count); /* by the one that follows */
    for (size_t before = SIZE_MAX; clusters->count < before;) {
        before = clusters->count;
        size_t kept = 0;
        for (size_t i = 0; i < before; i++, kept++) {
            clusters->items[kept] = clusters->items[i];
            if (i + 1 < before && !refused[i]) {
                if (merge(bdds, &clusters->items[kept], clusters->items[i + 1]))
                    i++;
                else
                    refused[i] = true;
            }
            refused[kept] = refused[i];
        }
        clusters->count = kept;
    }
}

part *part_new(space *space, arena *arena, const bdd *conjuncts, size_t count, index_vec written)
{
    bdd_manager *bdds = space->bdds;
    struct arena *scratch = arena_open_scratch(space->budget);
    conjunct *sorted = arena_array(scratch, conjunct, count + 1);
    for (size_t i = 0; i < count; i++)
        sorted[i] = (conjunct){conjuncts[i], count > 2 ? place_of(bdds, scratch, conjuncts[i]) : 0};
    qsort(sorted, count, sizeof *sorted, lowest_first);
    if (!count)
        sorted[count++].value = BDD_TRUE;
    bdd_vec *clusters = bdd_roots(bdds, scratch, count);
    for (size_t i = 0; i < count; i++)
        clusters->items[i] = sorted[i].value;
    merge_neighbours(bdds, scratch, clusters);

    bool is_empty = false;
    vec_each (cluster, clusters)
        is_empty |= *cluster == BDD_FALSE;
    part *made = is_empty ? NULL : arena_new(arena, part);
    if (made) {
        *made = (part){space, arena, bdd_roots(bdds, arena, clusters->count), .written = written};
        for (size_t i = 0; i < clusters->count; i++)
            made->clusters->items[i] = clusters->items[i];
    }
    arena_close(scratch);
    return made;
}

/* ---- Early quantification ---- */

typedef struct {
    part *part;
    arena *scratch;
    direction way;
    bdd_vec *factors;
    index_vec *supports; /* by factor; emptied once it is scheduled */
    uint32_t *readers;   /* by variable: the factors still to come that read it */
    bool *is_written;    /* by pair */
    bool *is_as_input;   /* by pair */
    bool *is_present;    /* by variable: the product so far may read it */
} scheduler;

static bool is_input(const scheduler *plan, uint32_t pair)
{
    return plan->is_as_input[pair] || space_is_input(plan->part->space, pair);
}

static bool is_quantified(const scheduler *plan, uint32_t variable)
{
    if (is_input(plan, variable / 2))
        return true;
    return plan->is_written[variable / 2] && (variable & 1) == (plan->way == BACKWARD);
}

/* An input that one factor alone reads is quantified once and for all. */
static void forget_local_inputs(scheduler *plan, size_t factor)
{
    space *space = plan->part->space;
    index_vec local = {0}, *support = &plan->supports[factor];
    size_t kept = 0;
    vec_each (variable, support) {
        if (is_input(plan, *variable / 2) && plan->readers[*variable] == 1)
            vec_push(plan->scratch, &local, *variable / 2);
        else
            support->items[kept++] = *variable;
    }
    support->count = kept;
    if (local.count)
        plan->factors->items[factor] =
            space_forget(space, plan->factors->items[factor], BDD_TRUE, &local);
}

/* How much taking this factor next narrows the product, now or soon. */
static double benefit(const scheduler *plan, size_t factor)
{
    double gain = 0, loss = 0;
    vec_each (variable, &plan->supports[factor]) {
        if (is_quantified(plan, *variable))
            gain += 1.0 / ((double)plan->readers[*variable] * plan->readers[*variable]);
        loss += !plan->is_present[*variable];
    }
    budget_spend(plan->part->space->budget, plan->supports[factor].count / 8 + 1);
    return gain - loss;
}

static size_t best_factor(const scheduler *plan, size_t first)
{
    size_t best = first;
    double most = benefit(plan, first);
    for (size_t i = first + 1; i < plan->factors->count; i++) {
        double gain = benefit(plan, i);
        if (gain > most) {
            most = gain;
            best = i;
        }
    }
    return best;
}

static void schedule(scheduler *plan, size_t place, bdd_plan *actions)
{
    size_t best = best_factor(plan, place);
    bdd factor = plan->factors->items[best];
    index_vec support = plan->supports[best];
    for (; best > place; best--) {
        plan->factors->items[best] = plan->factors->items[best - 1];
        plan->supports[best] = plan->supports[best - 1];
    }
    plan->factors->items[place] = factor;
    vec_each (variable, &support) {
        plan->is_present[*variable] = true;
        if (!--plan->readers[*variable] && is_quantified(plan, *variable))
            bdd_plan_add(actions, *variable, BDD_QUANTIFY);
    }
}

static index_vec survey(scheduler *plan)
{
    const part *of = plan->part;
    index_vec touched = {0};
    vec_each (pair, &of->as_inputs)
        plan->is_as_input[*pair] = true;
    vec_each (pair, &of->written) {
        plan->is_written[*pair] = true;
        vec_push(of->arena, &touched, *pair);
    }
    for (size_t i = 0; i < of->clusters->count; i++) {
        plan->factors->items[i] = of->clusters->items[i];
        plan->supports[i] = bdd_support(of->space->bdds, plan->scratch, of->clusters->items[i]);
        vec_each (variable, &plan->supports[i]) {
            uint32_t pair = *variable / 2;
            if (!plan->readers[*variable]++ && !plan->is_written[pair] && !is_input(plan, pair))
                vec_push(of->arena, &touched, pair);
        }
    }
    vec_each (pair, &touched)
        plan->is_present[2 * *pair + (plan->is_written[*pair] && plan->way == BACKWARD)] = true;
    return touched;
}

static bdd_chain *make_chain(part *of, direction way)
{
    bdd_manager *bdds = of->space->bdds;
    bdd_frame frame = bdd_enter(bdds);
    size_t count = of->clusters->count, pairs = bdd_pair_count(bdds);
    arena *scratch = arena_open_scratch(of->space->budget);
    scheduler plan = {.part = of,
                      .scratch = scratch,
                      .way = way,
                      .factors = bdd_roots(bdds, of->arena, count),
                      .supports = arena_array(scratch, index_vec, count),
                      .readers = arena_array(scratch, uint32_t, 2 * pairs),
                      .is_written = arena_array(scratch, bool, pairs),
                      .is_as_input = arena_array(scratch, bool, pairs),
                      .is_present = arena_array(scratch, bool, 2 * pairs)};
    index_vec touched = survey(&plan);
    bdd_plan **plans = arena_array(of->arena, bdd_plan *, count);
    for (size_t i = 0; i < count; i++) {
        forget_local_inputs(&plan, i);
        plans[i] = bdd_plan_new(bdds, of->arena);
    }
    vec_each (pair, &of->written) {
        if (way == BACKWARD)
            bdd_plan_add(plans[0], bdd_current(*pair), BDD_PRIME);
        else
            bdd_plan_add(plans[count - 1], bdd_primed(*pair), BDD_UNPRIME);
        uint32_t quantified = way == BACKWARD ? bdd_primed(*pair) : bdd_current(*pair);
        if (!plan.readers[quantified])
            bdd_plan_add(plans[0], quantified, BDD_QUANTIFY);
    }
    for (size_t i = 0; i < count; i++)
        schedule(&plan, i, plans[i]);

    bdd_chain *chain = arena_new(of->arena, bdd_chain);
    *chain = (bdd_chain){count, plan.factors->items, plans, touched};
    arena_close(scratch);
    bdd_leave(bdds, frame, BDD_FALSE);
    return chain;
}

const bdd_chain *part_chain(part *of, direction way)
{
    if (!of->chains[way])
        of->chains[way] = make_chain(of, way);
    return of->chains[way];
}

bdd unchanged(space *space, const index_vec *pairs)
{
    aig *graph = space->graph;
    arena *scratch = arena_open_scratch(space->budget);
    literal_vec frames = {0};
    vec_each (pair, pairs) {
        uint32_t bit = space->bit_of.items[*pair];
        vec_push(scratch, &frames, aig_iff(graph, aig_current(graph, bit), aig_next(graph, bit)));
    }
    bdd all = space_conjoin(space, &frames);
    arena_close(scratch);
    return all;
}
