/* Running code while the model is read. */
#include "expr/code_interval.h"
#include "lang/uppaal/translate.h"
#include "vm/vm.h"

/* In the budget's steps: for a value that must be had, and for one that is only good to have. */
static const uint64_t NEEDED_EFFORT = (uint64_t)1 << 26, OPTIONAL_EFFORT = 1 << 14;

/* A large model stops folding calls at some point. */
static const uint64_t MOST_FOLDING_WORK = (uint64_t)1 << 28;

typedef struct {
    translator *t;
    arena *scratch;
    const code *run;
    interval wanted; /* the cells that are looked at afterwards */
    vm *machine;
    vm_entry entry;
    cell value;
} trial_run;

static void run_job(void *argument)
{
    trial_run *trial = argument;
    trial->value = vm_run(trial->machine, trial->entry);
}

/* Returns whether it ended. The caller closes `scratch`. */
static bool try_run(trial_run *trial, uint64_t effort)
{
    budget *spent = arena_budget(trial->t->arena);
    trial->scratch = arena_open_scratch(spent);
    vm_image *image = vm_image_new(trial->scratch, trial->t->program, TIER_INTERPRETED);
    trial->entry = vm_add(image, trial->run);
    trial->machine = vm_new_sparse(trial->scratch, image, trial->wanted);
    return budget_try(spent, effort, run_job, trial);
}

/* Returns false for a gap. */
static bool run_to_end(trial_run *trial, span place)
{
    diagnostics *messages = trial->t->messages;
    if (!try_run(trial, NEEDED_EFFORT))
        refuse(messages, place, "this value is needed now, but computing it does not end");
    const vm *machine = trial->machine;
    const code_fault *fault = machine->fault;
    if (!fault || is_gap(fault))
        return !fault;
    span where = fault->place.source ? fault->place : place;
    if (interval_is_empty(machine->allowed))
        refuse(messages, where, "%s", fault->message);
    refuse(messages, where, "%s: %d is not in [%d, %d]", fault->message, machine->offender,
           machine->allowed.low, machine->allowed.high);
}

const cell *run_now(translator *t, const code *run, uint32_t count, span place)
{
    if (code_is_constant(run) && !count)
        return &run->low;
    trial_run trial = {.t = t, .run = run, .wanted = NO_CELL};
    if (count)
        trial.wanted = interval_clipped(run->low, (int64_t)run->high + count - 1);
    const cell *result = NULL;
    if (run_to_end(&trial, place))
        result =
            count ? arena_copy(t->arena, trial.machine->memory + trial.value, count * sizeof(cell))
                  : arena_copy(t->arena, &trial.value, sizeof(cell));
    arena_close(trial.scratch);
    return result;
}

const code *folded_code(translator *t, const code *run)
{
    if (code_is_constant(run) || run->emits || t->here.is_trial ||
        t->folding_work > MOST_FOLDING_WORK)
        return run;
    t->folding_work += OPTIONAL_EFFORT;
    trial_run trial = {.t = t, .run = run, .wanted = NO_CELL};
    bool is_known = try_run(&trial, OPTIONAL_EFFORT) && !trial.machine->fault;
    arena_close(trial.scratch);
    return is_known ? number_code(t, trial.value) : run;
}

cell translate_constant(translator *t, const term *expression, const char *what)
{
    uint32_t birth = t->births;
    footprint outer = footprint_begin(t);
    const code *value = translate_integer(t, expression);
    footprint uses = footprint_end(t, outer);
    if (uses.reads_state || uses.oldest_read < birth)
        refuse(t->messages, expression->place,
               "%s must be constant, but this depends on a variable", what);
    const cell *result = run_now(t, value, 0, expression->place);
    if (!result)
        refuse(t->messages, expression->place, "%s must be an integer that is known in advance",
               what);
    return *result;
}

void run_at_start(translator *t, const code *run, span place)
{
    trial_run trial = {.t = t, .run = run, .wanted = ANY_CELL};
    if (!run_to_end(&trial, place) || trial.machine->effects.count)
        t->gap = "the initial state depends on a double, or sets a clock";
    for (size_t i = 0; i < t->program->cells.count; i++)
        if (t->program->cells.items[i].kind == CELL_STATE)
            t->program->cells.items[i].initial = trial.machine->memory[i];
    arena_close(trial.scratch);
}
