#include "check/circuit/rival.h"

#include "base/stress.h"
#include "check/circuit/aiger_evidence.h"
#include "check/circuit/settle.h"
#include "evidence/replay.h"

enum {
    LEAST_TURN = UNLESS_STRESSED(300000, 50),
    TURN_SHARE = 16, /* a turn adds one part in this many */

    /* Beyond one part in this many of the memory, further cases start afresh at each turn. */
    KEEPING_MEMORY_SHARE = 3,
    LEAST_OPEN_CASES = 2,
};

const char *method_name(unsigned methods)
{
    if (methods == METHOD_CEGAR)
        return "cegar";
    return methods & METHOD_IC3 ? "ic3" : methods & METHOD_BMC ? "bmc" : "kind";
}

static void release_results(void *resource)
{
    rival *runner = resource;
    rival_retire(runner);
    arena_close(runner->worker.results);
}

rival *rival_new(inquiry *inquiry, const pursuit_options *options, bool seeks_faults)
{
    rival *runner = arena_new(inquiry->arena, rival);
    *runner = (rival){.budget = {.limits = inquiry->budget->limits},
                      .worker = {.inquiry = inquiry, .budget = &runner->budget},
                      .options = *options,
                      .seeks_faults = seeks_faults,
                      .attempts = arena_array(inquiry->arena, attempt, inquiry->task_count)};
    arena_defer(inquiry->arena, release_results, runner);
    return runner;
}

static void close_attempt(rival *runner, attempt *closed)
{
    runner->open_count -= closed->arena != NULL;
    arena_close(closed->arena);
    closed->arena = NULL;
    closed->open = NULL;
}

static void drop_engine(rival *runner)
{
    for (size_t i = 0; runner->open_count; i++)
        close_attempt(runner, &runner->attempts[i]);
    arena_close(runner->arena);
    runner->arena = NULL;
    runner->engine = NULL;
}

void rival_retire(rival *runner)
{
    drop_engine(runner);
    runner->is_done = true;
}

static void prepare(rival *runner)
{
    if (!runner->worker.results)
        runner->worker.results = arena_open(&runner->budget);
    if (!runner->arena)
        runner->arena = arena_open(&runner->budget);
    if (!runner->engine)
        runner->engine =
            prover_new(runner->arena, runner->worker.inquiry->circuit, &runner->options);
}

static void seek_faults(void *argument)
{
    rival *runner = argument;
    prepare(runner);
    fault_search found;
    if (prover_find_fault(runner->engine, LEAST_TURN + runner->budget.effort / TURN_SHARE,
                          runner->worker.results, &found))
        publish_faults(runner->worker.inquiry, found);
}

/* ---- Properties ---- */

static attempt *current_attempt(const rival *runner)
{
    return &runner->attempts[runner->worker.current - runner->worker.inquiry->tasks];
}

static void replay_as_linear(const worker *worker, const prover_answer *answer)
{
    arena *scratch = arena_open_scratch(worker->budget);
    property linear = {.logic = LOGIC_LTL, .formula = answer->refuted};
    replay_outcome(referee_new(scratch, worker->inquiry->circuit), &linear, &answer->outcome);
    arena_close(scratch);
}

static void deliver(rival *runner, const prover_answer *answer, double started)
{
    worker *worker = &runner->worker;
    inquiry *inquiry = worker->inquiry;
    if (answer->refuted)
        replay_as_linear(worker, answer);
    replayed evidence = replay_answer(worker, &answer->outcome);
    if (answer->witness_circuit)
        evidence.certificate = write_certificate(worker->results, inquiry, answer->witness_circuit);
    const char *note = kept_text(worker->results, inquiry->circuit, answer->kept);
    task *subject = worker->current;
    pthread_mutex_lock(&inquiry->docket->lock);
    if (!subject->is_settled) {
        subject->outcome = answer->outcome;
        subject->result->engine = method_name(answer->method);
        subject->result->note = note;
        subject->result->seconds = current_attempt(runner)->seconds + clock_seconds() - started;
        if (answer->is_provisional)
            subject->provisional = evidence;
        else
            settle(inquiry, subject, evidence);
    }
    pthread_mutex_unlock(&inquiry->docket->lock);
}

static void note_depth(rival *runner, uint64_t least_steps)
{
    task *subject = runner->worker.current;
    if (runner->worker.inquiry->uses_bdds || least_steps <= subject->least_steps)
        return;
    if (!subject->least_steps)
        subject->looks_back = formula_traits_of(&runner->budget, subject->asked->formula).has_past;
    subject->least_steps = least_steps;
}

static void work_on_task(void *argument)
{
    rival *runner = argument;
    attempt *mine = current_attempt(runner);
    double started = clock_seconds();
    prepare(runner);
    const inquiry *inquiry = runner->worker.inquiry;
    prover_trust(runner->engine, &inquiry->faults);
    prover_expect(runner->engine, inquiry->engine_options.properties,
                  inquiry->engine_options.property_count);
    uint64_t effort = LEAST_TURN + (mine->open ? mine->spent / TURN_SHARE : mine->spent);
    if (!mine->open) {
        mine->arena = arena_open(&runner->budget);
        runner->open_count++;
        mine->open = prover_open(runner->engine, mine->arena, runner->worker.current->asked);
    }
    prover_answer answer = prover_advance(mine->open, effort, runner->worker.results);
    note_depth(runner, prover_least_steps(mine->open));
    if (answer.outcome.verdict != VERDICT_UNKNOWN) {
        deliver(runner, &answer, started);
    } else if (answer.status == PURSUIT_MEMORY_SPENT || answer.status == PURSUIT_BOUND_REACHED) {
        mine->is_given_up = true;
        mine->obstacle = answer.status == PURSUIT_MEMORY_SPENT ? STOP_MEMORY : STOP_NONE;
    }
}

static task *next_task(rival *runner)
{
    const inquiry *inquiry = runner->worker.inquiry;
    for (size_t tried = 0; tried < inquiry->task_count; tried++) {
        size_t index = runner->cursor++ % inquiry->task_count;
        task *candidate = &inquiry->tasks[index];
        if (candidate->suits_sat && !candidate->is_settled && !runner->attempts[index].is_given_up)
            return candidate;
        close_attempt(runner, &runner->attempts[index]);
    }
    return NULL;
}

static stop_reason take_turn_at_task(rival *runner)
{
    const limits *limits = runner->budget.limits;
    attempt *mine = current_attempt(runner);
    uint64_t before = runner->budget.effort;
    double started = clock_seconds();
    stop_reason reason = budget_run(&runner->budget, UNLIMITED_EFFORT, work_on_task, runner);
    mine->spent += runner->budget.effort - before;
    mine->seconds += clock_seconds() - started;
    bool is_crowded =
        runner->open_count > LEAST_OPEN_CASES &&
        atomic_load(&limits->memory_used) > limits->memory_limit / KEEPING_MEMORY_SHARE;
    if (reason == STOP_MEMORY && (runner->open_count <= 1 || mine->has_lacked_memory)) {
        mine->is_given_up = true;
        mine->obstacle = STOP_MEMORY;
    }
    mine->has_lacked_memory |= reason == STOP_MEMORY;
    if (reason == STOP_MEMORY)
        drop_engine(runner);
    if (reason != STOP_NONE || runner->worker.current->is_settled || is_crowded)
        close_attempt(runner, mine);
    bool was_overtaken = reason == STOP_CANCELLED && runner->worker.current->is_settled;
    return reason == STOP_MEMORY || was_overtaken ? STOP_NONE : reason;
}

bool rival_take_turn(rival *runner)
{
    const inquiry *inquiry = runner->worker.inquiry;
    if (!inquiry->has_faults) {
        if (!runner->seeks_faults)
            return false;
        runner->worker.is_seeking_faults = true;
        stop_reason reason = budget_run(&runner->budget, UNLIMITED_EFFORT, seek_faults, runner);
        runner->worker.is_seeking_faults = false;
        runner->reason = reason == STOP_CANCELLED && inquiry->has_faults ? STOP_NONE : reason;
    } else if (!inquiry->faults.trace && (runner->worker.current = next_task(runner))) {
        runner->reason = take_turn_at_task(runner);
        runner->worker.current = NULL;
    } else {
        rival_retire(runner);
    }
    if (runner->reason != STOP_NONE)
        rival_retire(runner);
    return true;
}
