/* LTL, never claims and progress: a search for a fair, accepting cycle in the product with an
 * automaton. The sweep's components are examined each time that it has grown severalfold, so a
 * lasso is found long before the end. */
#include "base/stress.h"
#include "engine/search/knots.h"
#include "engine/search/product.h"
#include "engine/search/stuttering.h"

enum {
    FIRST_CHECKPOINT = UNLESS_STRESSED(1 << 10, 4),
    CHECKPOINT_GROWTH = 6,
};

/* ---- Lassos ---- */

typedef struct {
    const product *product;
    const uint32_t *marks;
} wanted_step;

static unsigned score_step(const expander *from, const void *context)
{
    const wanted_step *wanted = context;
    unsigned score = 1;
    for (size_t i = 0; wanted->product->is_fair && i < from->chain.count; i++) {
        uint32_t mover = from->chain.items[i].firing.command->actor;
        bool is_first_move = true;
        for (size_t earlier = i; earlier-- > 0 && is_first_move;)
            is_first_move = from->chain.items[earlier].firing.command->actor != mover;
        score +=
            is_first_move && marks_has(wanted->marks, wanted->product->automaton_marks + mover);
    }
    return score;
}

static protocol_run *lasso_through(job *own, arena *scratch, const knot *found)
{
    const product *all = own->inner;
    tracer *back = tracer_new(scratch, own->campaign->results, own->sweep->plan);
    tracer_reach(back, own->sweep, knot_entry(found));
    protocol_run *run = tracer_run(back);
    run->ending = RUN_ENDS_IN_LOOP;
    run->loop = run->step_ends.count - 1;
    edge_vec cycle = knot_cycle(own->sweep, scratch, found, all->all_marks);
    vec_each (edge, &cycle) {
        wanted_step wanted = {all, *edge + 1};
        if (!tracer_follow(back, sweep_visit(own->sweep, **edge),
                           (preference){score_step, &wanted})) {
            run->ending = RUN_ENDS_STOPPED;
            run->loop = NO_LOOP;
        }
    }
    return run;
}

static void seek_lasso(job *own)
{
    const product *all = own->inner;
    arena *scratch = arena_open_scratch(arena_budget(own->arena));
    knot found = find_knot(own->sweep, scratch, KNOT_ACCEPTING, all->all_marks);
    protocol_run *run = found.states.count && !own->campaign->options.no_runs
                            ? lasso_through(own, scratch, &found)
                            : NULL;
    arena_close(scratch);
    if (found.states.count)
        job_report(own, 0, (finding){VERDICT_FAILS, .run = run});
}

static bool advance(job *own, uint64_t most_expanded)
{
    product *all = own->inner;
    while (job_is_open(own, 0) && own->sweep->expanded < most_expanded) {
        const _Atomic uint32_t *seen = own->sweep->sightings;
        bool is_complete = sweep_advance(
            own->sweep, all->checkpoint < most_expanded ? all->checkpoint : most_expanded);
        own->campaign->summary->has_stuttered |= all->has_stuttered;
        if (job_is_outgrown(own))
            break;
        if (seen[SAW_BAD_PREFIX] != NO_STATE) {
            job_report(
                own, 0,
                (finding){VERDICT_FAILS, .run = job_run_to(own, seen[SAW_BAD_PREFIX], NULL, 0)});
        } else if (is_complete || own->sweep->expanded >= all->checkpoint) {
            all->checkpoint *= CHECKPOINT_GROWTH;
            seek_lasso(own);
        }
        if (is_complete && job_is_open(own, 0) && !job_report_own_error(own, 0, SAW_OWN_ERROR))
            job_conclude(own, 0, VERDICT_HOLDS);
    }
    return !job_is_open(own, 0);
}

/* ---- Beginning ---- */

static const formula *path_formula(const requirement *asked)
{
    return asked->formula->op == FORMULA_FORALL ? asked->formula->left : asked->formula;
}

bool suits_product(const protocol *of, const requirement *asked)
{
    budget *own = arena_budget(of->arena);
    bool suits =
        !of->fairness.count && (asked->kind == REQUIRE_NEVER ||
                                !formula_traits_of(own, path_formula(asked)).has_quantifier);
    arena *scratch = arena_open_scratch(own);
    bool *is_read = arena_array(scratch, bool, of->vocabulary->propositions.count);
    mark_propositions(of, asked, is_read);
    for (size_t i = 0; i < of->vocabulary->propositions.count; i++)
        suits &= !is_read[i] || of->vocabulary->propositions.items[i].kind == PROPOSITION_CONDITION;
    arena_close(scratch);
    return suits;
}

static const automaton *automaton_for(job *own, const requirement *asked)
{
    if (asked->kind == REQUIRE_NEVER)
        return asked->automaton;
    if (asked->kind == REQUIRE_FORMULA)
        return automaton_of_formula(own->arena, path_formula(asked), false);
    automaton *any = arena_new(own->arena, automaton);
    vec_push(own->arena, &any->initial, 0);
    vec_push(own->arena, &any->states, (automaton_state){0});
    vec_push(own->arena, &any->states.items[0].edges, (automaton_edge){0});
    return any;
}

static bool ignores_stuttering(const job *own, const requirement *asked)
{
    budget *spent = arena_budget(own->arena);
    if (asked->kind == REQUIRE_NEVER)
        return automaton_ignores_stuttering(spent, own->campaign->protocol->vocabulary,
                                            asked->automaton);
    return asked->kind == REQUIRE_PROGRESS ||
           formula_ignores_stuttering(spent, path_formula(asked));
}

static plan *plan_product(job *own, const requirement *asked)
{
    const campaign *whole = own->campaign;
    const product *all = own->inner;
    bool *is_read = arena_array(own->arena, bool, whole->protocol->vocabulary->propositions.count);
    mark_propositions(whole->protocol, asked, is_read);
    code_vec observed = {0};
    job_observe(own, is_read, &observed);
    return plan_new(own->arena, whole->dossier,
                    &(plan_request){.onlooker = {observed.items, observed.count, all->is_fair,
                                                 all->shuns_progress},
                                    .keeps_all = whole->options.no_reductions,
                                    .hurries = !whole->options.no_reductions &&
                                               !whole->options.shortest &&
                                               ignores_stuttering(own, asked),
                                    .spare_values = (uint32_t)all->automaton->states.count,
                                    .tier = whole->options.tier});
}

static void begin(job *own)
{
    const campaign *whole = own->campaign;
    const requirement *asked = whole->asked[own->members.items[0]];
    product *all = own->inner = arena_new(own->arena, product);
    *all = (product){.automaton = automaton_for(own, asked),
                     .shuns_progress = asked->kind == REQUIRE_PROGRESS,
                     .is_fair = whole->options.weak_fairness,
                     .checkpoint = FIRST_CHECKPOINT};
    if (!all->automaton) {
        job_report(
            own, 0,
            (finding){VERDICT_UNKNOWN,
                      .reason =
                          "its automaton would need more than 64 atoms or 64 acceptance sets"});
        return;
    }
    product_study(all, own->arena);
    plan *by = plan_product(own, asked);
    own->sweep = sweep_new(own->arena, by, product_task(own, by), &whole->options);
}

void job_for_cycles(job *made)
{
    made->begin = begin;
    made->advance = advance;
}
