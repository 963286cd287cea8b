/* Sorts requirements into jobs, and runs those. */
#include "engine/search/job.h"

enum {
    /* Each job has a turn this long before any runs to its end, so a hard one starves no easy one.
     */
    FIRST_TURN_STATES = 1 << 17,

    /* A run that a dive has found is sought again breadth first, in so many more states. */
    SECOND_TRY_STATES = 1 << 17,
};

typedef VEC(job *) job_vec;
typedef void job_maker(job *made);

/* ---- Running jobs ---- */

typedef struct {
    job *job;
    uint64_t most_expanded;
    bool is_done;
} turn;

static void take_turn(void *argument)
{
    turn *given = argument;
    job *own = given->job;
    own->began += clock_seconds() - own->paused;
    if (!own->arena) {
        own->arena = arena_open(arena_budget(own->campaign->results));
        own->begin(own);
    }
    given->is_done = own->advance(own, given->most_expanded);
    own->paused = clock_seconds();
}

static void close_job(job *closed)
{
    if (closed->sweep)
        sweep_account(closed->sweep, closed->campaign->summary);
    arena_close(closed->arena);
    *closed = (job){closed->campaign, closed->members, closed->begin, closed->advance,
                    .is_done = closed->is_done};
}

/* Says what stopped it. The job is closed if it is done, or stopped. */
static stop_reason run_job(job *own, uint64_t most_expanded)
{
    turn given = {own, most_expanded, false};
    stop_reason reason =
        budget_run(arena_budget(own->campaign->results), UNLIMITED_EFFORT, take_turn, &given);
    own->is_done = given.is_done;
    if (own->is_done || reason != STOP_NONE)
        close_job(own);
    return reason;
}

/* ---- Findings ---- */

static void keep_finding(void *context, size_t index, finding found)
{
    (void)index;
    *(finding *)context = found;
}

static finding shorten(const job *own, size_t member, finding found)
{
    /* After a long search, so few more would get no deeper. */
    uint64_t more = sweep_states_for(own->sweep, SECOND_TRY_STATES);
    if (own->sweep->expanded >= 2 * more)
        return found;
    finding second = {VERDICT_UNKNOWN};
    campaign again = *own->campaign;
    again.asked += own->members.items[member];
    again.options.order = ORDER_BREADTH;
    again.options.on_finding = keep_finding;
    again.options.context = &second;
    again.options.count_states = false;
    again.options.fleet = NULL;
    again.summary = &(search_summary){0};
    again.is_settled = &(bool){false};
    job retry = {&again, {(uint32_t[]){0}, 1, 1}, own->begin, own->advance, .is_done = false};
    run_job(&retry, own->sweep->expanded + more);
    close_job(&retry);
    bool is_better = second.verdict == found.verdict && second.run &&
                     second.run->firings.count < found.run->firings.count;
    return is_better ? second : found;
}

void job_report(job *own, size_t member, finding found)
{
    campaign *whole = own->campaign;
    if (found.run && own->sweep->is_roundabout)
        found = shorten(own, member, found);
    found.seconds = clock_seconds() - own->began;
    whole->is_settled[own->members.items[member]] = true;
    whole->options.on_finding(whole->options.context, own->members.items[member], found);
    whole->is_over |= whole->options.stops_at_first &&
                      (found.verdict == VERDICT_FAILS || found.verdict == VERDICT_ERROR);
}

/* ---- The whole ---- */

static job_maker *kind_of_job(const protocol *of, const requirement *asked)
{
    switch (asked->kind) {
    case REQUIRE_FORMULA:
    case REQUIRE_NEVER:
        if (!suits_product(of, asked))
            return job_for_labelling;
        return asked->kind == REQUIRE_FORMULA && invariant_of_formula(of, asked->formula)
                   ? job_for_safety
                   : job_for_cycles;
    case REQUIRE_PROGRESS:
        return job_for_cycles;
    case REQUIRE_RECOVERY:
    case REQUIRE_NO_STUCK:
        return job_for_traps;
    default:
        return job_for_safety;
    }
}

bool search_can_hash(const protocol *of, const requirement *asked)
{
    return kind_of_job(of, asked) == job_for_safety;
}

static void close_at_end(void *resource)
{
    close_job(resource);
}

static job *new_job(arena *arena, campaign *whole, job_maker *make)
{
    job *made = arena_new(arena, job);
    made->campaign = whole;
    make(made);
    arena_defer(arena, close_at_end, made);
    return made;
}

/* A product is for one requirement; every other kind of job takes all that suit it. */
static job_vec sort_into_jobs(arena *arena, campaign *whole, size_t count)
{
    job_vec jobs = {0};
    VEC(job_maker *) makers = {0};
    for (uint32_t i = 0; i < count; i++) {
        requirement_kind kind = whole->asked[i]->kind;
        job_maker *make =
            whole->options.labels_formulas && (kind == REQUIRE_FORMULA || kind == REQUIRE_NEVER)
                ? job_for_labelling
                : kind_of_job(whole->protocol, whole->asked[i]);
        if (make != job_for_safety && fleet_is_spread(whole->options.fleet)) {
            whole->options.on_finding(whole->options.context, i,
                                      (finding){VERDICT_UNKNOWN, .reason = NOT_SPREAD});
            continue;
        }
        size_t place = make == job_for_cycles ? jobs.count : 0;
        while (place < jobs.count && makers.items[place] != make)
            place++;
        if (place == jobs.count) {
            vec_push(arena, &jobs, new_job(arena, whole, make));
            vec_push(arena, &makers, make);
        }
        vec_push(arena, &jobs.items[place]->members, i);
    }
    return jobs;
}

/* A job that runs out of memory does not end the others. */
static void run_jobs(campaign *whole, const job_vec *jobs)
{
    budget *own = arena_budget(whole->results);
    for (size_t i = 0; jobs->count > 1 && i < jobs->count && !whole->is_over; i++) {
        stop_reason reason = run_job(jobs->items[i], FIRST_TURN_STATES);
        if (reason != STOP_NONE && reason != STOP_MEMORY)
            budget_stop(own, reason);
    }
    bool lacks_memory = false;
    for (size_t i = 0; i < jobs->count && !whole->is_over; i++) {
        stop_reason reason =
            jobs->items[i]->is_done ? STOP_NONE : run_job(jobs->items[i], UINT64_MAX);
        lacks_memory |= reason == STOP_MEMORY;
        if (reason != STOP_NONE && reason != STOP_MEMORY)
            budget_stop(own, reason);
    }
    if (lacks_memory && !whole->is_over)
        budget_stop(own, STOP_MEMORY);
}

void search_check(arena *results, const protocol *of, const requirement *const *asked, size_t count,
                  const search_options *options, search_summary *summary)
{
    arena *scratch = arena_open_scratch(arena_budget(results));
    campaign *whole = arena_new(scratch, campaign);
    *whole = (campaign){.results = results,
                        .dossier = dossier_new(scratch, of, asked, count),
                        .protocol = of,
                        .asked = asked,
                        .options = *options,
                        .summary = summary,
                        .is_settled = arena_array(scratch, bool, count)};
    job_vec jobs = sort_into_jobs(scratch, whole, count);
    run_jobs(whole, &jobs);
    vec_each (each, &jobs)
        close_job(*each);
    if (!summary->outgrown &&
        (options->coverage || (options->count_states && !summary->reachable))) {
        whole->is_over = false;
        job *counting = new_job(scratch, whole, job_for_counting);
        run_jobs(whole, &(job_vec){&counting, 1, 1});
    }
    arena_close(scratch);
}
