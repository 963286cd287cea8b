#include "check/circuit/turns.h"

#include "base/stress.h"
#include "check/circuit/settle.h"
#include "check/circuit/worker.h"

/* About 30 million effort is a second. */
enum {
    FIRST_TURN_EFFORT = UNLESS_STRESSED(60000000, 100),
    TURN_GROWTH = 4,
};

typedef struct {
    worker *worker;
    outcome answer;
    replayed evidence;
} turn;

static void enqueue(task_queue *waiting, task *added)
{
    added->next_waiting = NULL;
    *(waiting->first ? &waiting->last->next_waiting : &waiting->first) = added;
    waiting->last = added;
}

task_queue queue_unsettled_tasks(inquiry *inquiry)
{
    task_queue waiting = {0};
    for (size_t i = 0; i < inquiry->task_count; i++) {
        inquiry->tasks[i].allowance = FIRST_TURN_EFFORT;
        if (!inquiry->tasks[i].is_settled && !inquiry->tasks[i].is_left_to_sat)
            enqueue(&waiting, &inquiry->tasks[i]);
    }
    return waiting;
}

uint64_t begin_turn(worker *worker, task_queue *waiting, bool may_join)
{
    inquiry *inquiry = worker->inquiry;
    pthread_mutex_lock(&inquiry->docket->lock);
    while (waiting->first && waiting->first->is_settled)
        waiting->first = waiting->first->next_waiting;
    task *chosen = waiting->first;
    if (chosen)
        waiting->first = chosen->next_waiting;
    for (size_t i = inquiry->docket->delivered_count;
         may_join && !chosen && i < inquiry->task_count; i++)
        if (!inquiry->tasks[i].is_settled && !inquiry->tasks[i].is_left_to_sat)
            chosen = &inquiry->tasks[i];
    uint64_t allowance = 0;
    if (chosen) {
        if (chosen->worker_count++ && chosen->race_started == 0)
            chosen->race_started = clock_seconds();
        bool is_last = inquiry->docket->settled_count + 1 == inquiry->task_count;
        allowance = is_last ? UNLIMITED_EFFORT : chosen->allowance;
    }
    pthread_mutex_unlock(&inquiry->docket->lock);
    worker->current = chosen;
    return allowance;
}

static void ask_engine(void *argument)
{
    turn *taken = argument;
    const worker *worker = taken->worker;
    const kripke_check_options *options = worker->inquiry->options;
    trace_wishes wishes = {.counterexample = !options->no_traces,
                           .witness = !options->no_traces && options->witnesses};
    symbolic_check(worker->engine, worker->current->asked, wishes, worker->results, &taken->answer);
}

static void check_answer(void *argument)
{
    turn *taken = argument;
    taken->evidence = replay_answer(taken->worker, &taken->answer);
}

stop_reason take_turn(worker *worker, task_queue *waiting, uint64_t allowance, bool is_alone)
{
    inquiry *inquiry = worker->inquiry;
    task *subject = worker->current;
    turn taken = {.worker = worker};
    double started = clock_seconds();
    stop_reason reason = worker_run(worker, allowance, ask_engine, &taken);
    if (reason == STOP_NONE)
        reason = worker_run(worker, UNLIMITED_EFFORT, check_answer, &taken);
    worker->current = NULL;

    pthread_mutex_lock(&inquiry->docket->lock);
    subject->worker_count--;
    if (!subject->is_settled) {
        subject->result->seconds += clock_seconds() - started;
        if (taken.answer.verdict != VERDICT_UNKNOWN)
            subject->outcome = taken.answer;
        if (reason == STOP_ALLOWANCE)
            subject->allowance *= TURN_GROWTH;
        if (reason == STOP_NONE)
            subject->result->engine = "bdd";
        if (reason == STOP_NONE)
            settle(inquiry, subject, taken.evidence);
        else if (reason == STOP_MEMORY && is_alone && subject->suits_sat)
            subject->is_left_to_sat = true;
        else if (reason == STOP_INTERNAL || (reason == STOP_MEMORY && is_alone))
            settle_stopped(inquiry, subject, reason);
        else if (!subject->worker_count)
            enqueue(waiting, subject);
    }
    pthread_mutex_unlock(&inquiry->docket->lock);
    return reason;
}
