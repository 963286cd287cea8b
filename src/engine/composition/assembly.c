/* The order of an assembly. Pairs are ranked as in Crouzen and Lang's smart reduction: by how much
 * of their product would be silent, and how little of it would interleave; and besides, by how much
 * of their border they close, and by size. A product that turns out
 * to pass a limit is put off, and the limit rises only when the best few all do. */
#include <stdlib.h>

#include "base/sorting.h"
#include "engine/composition/stage.h"

enum {
    FIRST_LIMIT = 1 << 10,
    LIMIT_GROWTH = 3,
    PARTNERS_KEPT = 8, /* for each stage */
    MOST_TRIES = 4,    /* at one limit */
};

static const double SIZE_PENALTY = 0.2; /* each time that the product may double */

typedef struct {
    stage *first, *second;
    double merit;
    uint64_t exceeds; /* the limit that it is known to pass */
} candidate;

typedef VEC(candidate) candidate_vec;

/* The edges in rules that a stage has with one other. */
typedef struct {
    uint32_t other;
    double own, others, joint, hidden;
    double rules, closed; /* those that they have, and those that no third has */
} overlap;

static double merit_of(const stage *first, const stage *second, overlap shared)
{
    double first_size = first->system.state_count, second_size = second->system.state_count;
    double first_alone = first->weight > shared.own ? first->weight - shared.own : 0;
    double second_alone = second->weight > shared.others ? second->weight - shared.others : 0;
    double all = shared.joint + first_alone * second_size + second_alone * first_size;
    double hidden = shared.hidden + first->edge_counts[SILENT_ACTION] * second_size +
                    second->edge_counts[SILENT_ACTION] * first_size;
    double interleaved = first->weight * second_size + second->weight * first_size;
    double border = (double)(first->rule_count + second->rule_count) - shared.rules;
    double closing = shared.closed / (border > shared.rules ? border : shared.rules);
    int size_bits =
        64 - __builtin_clzll((uint64_t)first->system.state_count * second->system.state_count);
    return hidden / (1 + all) + 1 - all / (1 + interleaved) + closing - SIZE_PENALTY * size_bits;
}

static int by_merit(const void *first, const void *second)
{
    const candidate *left = first, *right = second;
    int order = order_of(right->merit, left->merit);
    return order ? order : order_of(left->second->number, right->second->number);
}

static void nominate(const workshop *in, stage *first, candidate_vec *to)
{
    arena *scratch = arena_open_scratch(arena_budget(in->arena));
    VEC(overlap) overlaps = {0};
    vec_push(scratch, &overlaps, (overlap){0}); /* so that no place is 0 */
    map places = {0};
    vec_each (number, &first->rules) {
        const sync_rule *rule = &in->rules.items[*number].rule;
        if (in->rules.items[*number].is_gone)
            continue;
        double own = first->edge_counts[rule_label(rule, first->number)];
        budget_spend(arena_budget(scratch), rule->parties.count);
        vec_each (each, &rule->parties) {
            if (each->member == first->number)
                continue;
            map_value *place = map_insert(scratch, &places, each->member);
            if (!place->number) {
                vec_push(scratch, &overlaps, (overlap){.other = each->member});
                place->number = overlaps.count - 1;
            }
            overlap *shared = &overlaps.items[place->number];
            double others = in->stages.items[each->member]->edge_counts[each->label];
            shared->rules++;
            shared->closed += rule->parties.count == 2;
            shared->own += own;
            shared->others += others;
            shared->joint += own * others;
            if (rule->parties.count == 2 && rule->outcome == NO_OUTCOME)
                shared->hidden += own * others;
        }
    }
    candidate_vec found = {0};
    for (size_t i = 1; i < overlaps.count; i++) {
        const overlap *shared = &overlaps.items[i];
        stage *second = in->stages.items[shared->other];
        vec_push(scratch, &found, (candidate){first, second, merit_of(first, second, *shared), 0});
    }
    if (found.count)
        qsort(found.items, found.count, sizeof(candidate), by_merit);
    for (size_t i = 0; i < found.count && i < PARTNERS_KEPT; i++)
        vec_push(in->arena, to, found.items[i]);
    arena_close(scratch);
}

/* For stages that have nothing in common. */
static void nominate_smallest(const workshop *in, candidate_vec *to)
{
    candidate made = {0};
    budget_spend(arena_budget(in->arena), in->stages.count / 8);
    vec_each (each, &in->stages) {
        if (!*each || (*each)->is_joined)
            continue;
        if (!made.first || (*each)->system.state_count < made.first->system.state_count)
            made = (candidate){.first = *each, .second = made.first};
        else if (!made.second || (*each)->system.state_count < made.second->system.state_count)
            made.second = *each;
    }
    vec_push(in->arena, to, made);
}

static void drop_joined(candidate_vec *from)
{
    size_t kept = 0;
    vec_each (each, from)
        if (!each->first->is_joined && !each->second->is_joined)
            from->items[kept++] = *each;
    from->count = kept;
}

/* Of equal ones, the latest: so a cluster grows, where many small ones would each stay open. */
static candidate *best_within(const candidate_vec *among, uint64_t limit)
{
    candidate *best = NULL;
    vec_each (each, among)
        if (each->exceeds < limit && (!best || each->merit >= best->merit))
            best = each;
    return best;
}

static stage *join_some(workshop *in, const candidate_vec *among, uint64_t *limit)
{
    for (;; *limit *= LIMIT_GROWTH) {
        for (int tries = 0; tries < MOST_TRIES; tries++) {
            candidate *best = best_within(among, *limit);
            budget_spend(arena_budget(in->arena), among->count / 32);
            if (!best)
                break;
            bool is_last = in->open_count == 2;
            stage *made =
                stage_join(in, best->first, best->second, is_last ? UINT64_MAX : *limit, false);
            made = made ? made : stage_join(in, best->first, best->second, *limit, true);
            if (made)
                return made;
            vec_each (each, among)
                if (each == best || (each->first == best->second && each->second == best->first))
                    each->exceeds = *limit;
        }
    }
}

static const stage *join_all(workshop *in)
{
    size_t member_count = in->stages.count;
    budget_require(arena_budget(in->arena), member_count, "an assembly has no members");
    for (size_t i = 0; i < member_count; i++)
        if (in->stages.items[i])
            stage_join(in, in->stages.items[i], NULL, UINT64_MAX, false);
    candidate_vec candidates = {0};
    for (size_t i = member_count; i < in->stages.count; i++)
        nominate(in, in->stages.items[i], &candidates);
    uint64_t limit = in->plan->first_limit ? in->plan->first_limit : FIRST_LIMIT;
    for (in->open_count = in->stages.count - member_count; in->open_count > 1; in->open_count--) {
        arena_budget(in->arena)->progress.depth = in->open_count;
        if (!candidates.count)
            nominate_smallest(in, &candidates);
        stage *made = join_some(in, &candidates, &limit);
        drop_joined(&candidates);
        nominate(in, made, &candidates);
    }
    const stage *root = vec_last(&in->stages);
    budget_require(arena_budget(in->arena), root, "an assembly has no members");
    return root;
}

/* ---- The result ---- */

static void name_outcomes(const workshop *in, assembly *made)
{
    const lts *system = &made->root->system;
    VEC(index_vec) outcomes = {0}; /* by label */
    vec_push(in->arena, &outcomes, (index_vec){0});
    index_vec always = {0}, labels = {0};
    vec_each (each, &in->rules) {
        if (each->is_gone)
            continue;
        uint32_t label = rule_label(&each->rule, made->root->number);
        while (label != STAYS && outcomes.count <= label)
            vec_push(in->arena, &outcomes, (index_vec){0});
        vec_push(in->arena, label == STAYS ? &always : &outcomes.items[label], each->rule.outcome);
    }
    const index_vec silent = {(uint32_t[]){NO_OUTCOME}, 1, 1};
    graph_builder builder = {.graph = graph_new(in->arena)};
    for (uint32_t state = 0; state < system->state_count; state++) {
        budget_spend(arena_budget(in->arena), 1 + always.count);
        lts_each_edge (edge, system, state) {
            vec_each (outcome, edge->action ? &outcomes.items[edge->action] : &silent) {
                graph_builder_add(&builder, state, *outcome, edge->target);
                vec_push(in->arena, &labels, edge->action);
            }
        }
        vec_each (outcome, &always) {
            graph_builder_add(&builder, state, *outcome, state);
            vec_push(in->arena, &labels, NO_INDEX);
        }
    }
    made->system = lts_of_builder(&builder, system->state_count, system->initial);
    made->system.colours = system->colours;
    made->system.colour_count = system->colour_count;
    made->labels = labels.items;
}

assembly assemble(arena *arena, const assembly_plan *plan, assembly_figures *figures)
{
    workshop in = {arena, plan, figures, .open_count = 0};
    for (uint32_t i = 0; i < plan->members.count; i++) {
        stage *member = plan->members.items[i] ? arena_new(arena, stage) : NULL;
        if (member)
            *member = (stage){i, *plan->members.items[i],
                              .is_read = plan->gauge && gauge_reads(plan->gauge, i)};
        vec_push(arena, &in.stages, member);
    }
    vec_each (rule, &plan->rules)
        workshop_add_rule(&in, *rule);
    assembly made = {.root = join_all(&in), .kind = plan->kind};
    made.stage_count = in.stages.count;
    name_outcomes(&in, &made);

    reading *readings = arena_array(arena, reading, made.system.colour_count);
    for (uint32_t colour = 0; plan->gauge && colour < made.system.colour_count; colour++) {
        gauge_forget(plan->gauge);
        stage_exemplify(made.root, colour, plan->gauge);
        readings[colour] = gauge_read(plan->gauge, arena);
    }
    made.readings = readings;
    return made;
}
