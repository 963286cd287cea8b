#include "engine/search/tracer.h"

#include <string.h>

#include "engine/search/relay.h"

struct tracer {
    arena *scratch, *results;
    const plan *plan;
    protocol_run *run;
    expander *literal;
    uint32_t *at; /* the key of the run's last state */

    /* What is sought, and the best chain so far. */
    const uint32_t *goal;
    preference preferred;
    incident_test *is_wanted;
    uint32_t detail;
    bool is_found;
    unsigned best_score;
    VEC(chain_link) best;

    /* Under symmetry, `at` is `canonical` under `renaming`. */
    expander *renaming_expander;
    uint32_t *canonical, *renamed_goal;
    index_vec renaming, next_renaming;
};

static void keep_chain(tracer *of, const expander *from)
{
    of->is_found = true;
    of->best.count = 0;
    vec_each (link, &from->chain)
        vec_push(of->scratch, &of->best, *link);
}

static bool has_reached_goal(const tracer *of, const expander *from)
{
    const uint32_t *reached = batch_row(&from->successors, from->successors.count - 1);
    return of->goal && layout_is_same_state(&of->plan->layout, reached, of->goal);
}

static void weigh_step(expander *from)
{
    tracer *of = from->client.context;
    if (!has_reached_goal(of, from))
        return;
    unsigned score = of->preferred.score ? of->preferred.score(from, of->preferred.context) : 0;
    if (!of->is_found || score > of->best_score) {
        of->best_score = score;
        keep_chain(of, from);
    }
}

static void weigh_incident(expander *from, incident met)
{
    tracer *of = from->client.context;
    if (of->is_wanted && !of->is_found && of->is_wanted(of->plan->protocol, met, of->detail))
        keep_chain(of, from);
}

/* The machine holds the successor before it was made canonical. */
static void rename_step(expander *from)
{
    tracer *of = from->client.context;
    if (of->is_found || !has_reached_goal(of, from))
        return;
    of->is_found = true;
    const uint32_t *latest = renamer_latest(from->renamer);
    size_t first = 0;
    vec_each (size, &of->plan->protocol->symmetry.sizes) {
        for (size_t member = first; member < first + *size; member++)
            of->next_renaming.items[first + latest[member]] = of->renaming.items[member];
        first += *size;
    }
    bool fits = layout_pack(&of->plan->layout, from->machine->memory, of->renamed_goal) &&
                renamer_apply(from->renamer, of->renaming.items, of->renamed_goal);
    budget_require(arena_budget(of->scratch), fits, "a renamed cell lies outside its bounds");
}

tracer *tracer_new(arena *scratch, arena *results, const plan *by)
{
    tracer *made = arena_new(scratch, tracer);
    uint32_t words = by->layout.words;
    *made = (tracer){.scratch = scratch,
                     .results = results,
                     .plan = by,
                     .run = arena_new(results, protocol_run),
                     .at = arena_array(scratch, uint32_t, words)};
    made->run->loop = NO_LOOP;
    made->run->stuck_actor = NO_ACTOR;
    made->literal = expander_new(scratch, by, words,
                                 (expander_client){weigh_step, weigh_incident, made, true, true});
    if (!by->renames)
        return made;
    made->renaming_expander = expander_new(
        scratch, by, words, (expander_client){rename_step, weigh_incident, made, false, false});
    made->canonical = arena_array(scratch, uint32_t, words);
    made->renamed_goal = arena_array(scratch, uint32_t, words);
    vec_each (size, &by->protocol->symmetry.sizes) {
        for (uint32_t member = 0; member < *size; member++) {
            vec_push(scratch, &made->renaming, member);
            vec_push(scratch, &made->next_renaming, member);
        }
    }
    return made;
}

protocol_run *tracer_run(const tracer *of)
{
    return of->run;
}

/* Whether the state has a step. */
static bool seek(tracer *of, expander *with, const uint32_t *from)
{
    of->is_found = false;
    bool has_step = true;
    if (of->run->step_ends.count) {
        expander_visit(with, from);
        has_step = expander_expand(with, NO_LINEAGE).has_step;
    } else {
        expander_start(with);
    }
    budget *own = arena_budget(of->scratch);
    budget_spend(own, with->successors.count + 1);
    with->successors.count = 0;
    budget_require(own, of->is_found || !has_step, "a step of a run cannot be found again");
    return has_step;
}

static void append_best(tracer *of)
{
    protocol_run *run = of->run;
    vec_each (link, &of->best) {
        if (link->begins_step && link != of->best.items)
            vec_push(of->results, &run->step_ends, (uint32_t)run->firings.count);
        vec_push(of->results, &run->firings, link->firing);
    }
    vec_push(of->results, &run->step_ends, (uint32_t)run->firings.count);
}

bool tracer_follow(tracer *of, const uint32_t *key, preference preferred)
{
    size_t bytes = of->plan->layout.words * sizeof *key;
    of->goal = key;
    of->preferred = preferred;
    if (of->renaming_expander) {
        seek(of, of->renaming_expander, of->canonical);
        memcpy(of->canonical, key, bytes);
        memcpy(of->renaming.items, of->next_renaming.items, of->renaming.count * sizeof(uint32_t));
        of->goal = of->renamed_goal;
    }
    if (!seek(of, of->literal, of->at))
        return false;
    append_best(of);
    memcpy(of->at, of->goal, bytes);
    return true;
}

void tracer_reach(tracer *of, sweep *in, uint32_t state)
{
    key_vec path = fleet_is_spread(in->fleet) ? relay_path_to(in->relay, of->scratch, state)
                                              : find_shortcut(in, of->scratch, state);
    vec_each (key, &path)
        if (!tracer_follow(of, *key, (preference){0}))
            of->run->ending = RUN_ENDS_STOPPED;
}

void tracer_meet(tracer *of, incident_test *is_wanted, uint32_t detail)
{
    of->goal = NULL;
    of->is_wanted = is_wanted;
    of->detail = detail;
    seek(of, of->literal, of->at);
    append_best(of);
    of->run->ending = RUN_ENDS_IN_FAULT;
}
