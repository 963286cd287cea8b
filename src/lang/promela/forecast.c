/* Guesses the cast, by running each process that starts others on its own, with what it cannot know
 * left open and its choices made at random. Nothing rests on the guess but speed. */
#include "base/random.h"
#include "lang/promela/cast.h"
#include "lang/promela/estimate.h"
#include "lang/promela/flow.h"

enum {
    MOST_STEPS = 1 << 14,
    MOST_TRIALS = 8,
};

typedef struct {
    estimator base;
    cast *cast;
    arena *scratch;
    random_source random;
    const role *self;
    interval *globals, *locals;
    uint32_t count;  /* of processes, if none ends */
    uint32_t fewest; /* if they end as early as they can */
    uint32_t floor;  /* processes that never end keep it from falling below this */
    uint32_t guesses;
    map guesses_at; /* by `run`: one more than `guesses` when it last ran */
    bool has_chosen, is_lost;
} trial;

/* The cells that a reference may mean. */
typedef struct {
    interval *first;
    uint32_t count;
} cells;

static cells cells_of(const trial *run, const variable *whole)
{
    return (cells){(whole->owner ? run->locals : run->globals) + whole->offset, whole->size};
}

static cells locate(trial *run, const term *reference)
{
    const variable *whole = reference->variable;
    uint32_t element = 0;
    for (size_t i = 0; i < reference->operands.count; i++) {
        interval index = pml_estimate(&run->base, reference->operands.items[i]);
        uint32_t length = whole->lengths.items[i];
        if (!interval_is_single(index) || (uint32_t)index.low >= length)
            return cells_of(run, whole);
        element = element * length + (uint32_t)index.low;
    }
    return (cells){cells_of(run, whole).first + element, 1};
}

static interval read_state(estimator *self, const term *read)
{
    trial *run = (trial *)self;
    if (read->kind == TERM_VARIABLE) {
        cells found = locate(run, read);
        return found.count == 1 ? *found.first : read->variable->values;
    }
    if (read->kind == TERM_RUN || read->kind == TERM_PROCESS_COUNT)
        return interval_of((cell)run->count);
    return read->kind == TERM_PID ? interval_of((cell)run->self->pid) : ANY_CELL;
}

static void assign(trial *run, const term *target, interval value)
{
    if (target->kind != TERM_VARIABLE)
        return;
    cells found = locate(run, target);
    for (uint32_t i = 0; i < found.count; i++)
        found.first[i] = pml_wrapped(target->variable->type, found.count == 1 ? value : ANY_CELL);
}

static void initialise(trial *run, const variable *whole)
{
    uint32_t channel = whole->first_channel + (whole->owner ? run->self->first_channel : 1);
    for (uint32_t i = 0; i < whole->size; i++) {
        const term *initial = pml_initial_term(whole, i);
        interval value = initial ? pml_estimate(&run->base, initial)
                                 : interval_of(whole->shape ? (cell)(channel + i) : 0);
        cells_of(run, whole).first[i] = pml_wrapped(whole->type, value);
    }
}

/* A loop that starts processes for as long as it likes is left to the search. */
static void start_process(trial *run, const term *start)
{
    map_value *earlier = map_insert(run->scratch, &run->guesses_at, (uintptr_t)start);
    run->is_lost |=
        run->count == MOST_PROCESSES || (earlier->number && earlier->number != run->guesses + 1ULL);
    earlier->number = run->guesses + 1ULL;
    if (run->is_lost)
        return;
    const proctype *type = start->proctype;
    for (uint32_t pid = run->fewest; pid <= run->count; pid++) {
        interval *arguments = pml_role(run->cast, type, pid)->arguments;
        for (size_t i = 0; i < start->operands.count; i++)
            arguments[i] = interval_hull(
                arguments[i], pml_wrapped(type->parameters.items[i]->variable->type,
                                          pml_estimate(&run->base, start->operands.items[i])));
    }
    run->count++;
    run->fewest++;
    run->floor = type->flow->can_end ? run->floor : run->fewest;
}

static void start_processes(trial *run, const term *within)
{
    if (within && within->kind == TERM_RUN)
        start_process(run, within);
    else if (within && within->runs)
        vec_each (operand, &within->operands)
            start_processes(run, *operand);
}

/* What the inside of a `d_step` writes is forgotten. */
static void execute(trial *run, const statement *step, bool is_followed)
{
    const term *const *terms = step->terms.items;
    interval value = step->kind == DO_ASSIGN ? pml_estimate(&run->base, terms[1]) : ANY_CELL;
    vec_each (declared, &step->declared)
        initialise(run, *declared);
    vec_each (declared, &step->declared)
        vec_each (initial, &(*declared)->initial)
            start_processes(run, *initial);
    vec_each (part, &step->terms)
        start_processes(run, *part);
    if (step->kind == DO_ASSIGN)
        assign(run, terms[0], is_followed ? value : ANY_CELL);
    for (size_t i = 1; step->kind == DO_RECEIVE && i < step->terms.count; i++)
        assign(run, terms[i], ANY_CELL);
    vec_each (part, &step->parts)
        vec_each (inner, part)
            execute(run, *inner, is_followed && step->kind != DO_IF && step->kind != DO_LOOP);
}

static interval executability(trial *run, const statement *step)
{
    step = pml_first_statement(step);
    if (step->kind == DO_CONDITION)
        return pml_estimate(&run->base, step->terms.items[0]);
    return (interval){step->kind != DO_RECEIVE && !step->parts.count, 1};
}

/* NULL if the process must wait. */
static const edge *choose(trial *run, const node *at)
{
    const edge *chosen = NULL;
    uint32_t possible = 0;
    vec_each (each, &at->edges) {
        bool is_possible = interval_may_be_true(executability(run, each->step));
        vec_each (rival, &each->rivals)
            is_possible &= interval_has(executability(run, *rival), 0);
        if (is_possible && random_below(&run->random, ++possible) == 0)
            chosen = each;
    }
    run->has_chosen |= possible > 1;
    run->guesses += !chosen || possible > 1 || interval_has(executability(run, chosen->step), 0);
    return chosen;
}

/* It may be waiting for others to end, or else for something that they do. */
static const edge *choose_after_waiting(trial *run, const node *at)
{
    uint32_t count = run->count;
    while (run->count > run->self->pid + 1) {
        run->count--;
        const edge *chosen = choose(run, at);
        if (chosen) {
            run->fewest = run->floor = run->count;
            return chosen;
        }
    }
    run->count = count;
    return &at->edges.items[random_below(&run->random, at->edges.count)];
}

static void follow(trial *run)
{
    const promela_syntax *model = run->cast->model;
    const proctype *type = run->self->type;
    vec_each (global, &model->globals.variables)
        initialise(run, *global);
    for (size_t i = 0; i < type->parameters.count; i++) {
        interval given = run->self->arguments[i];
        assign(run, type->parameters.items[i], interval_is_empty(given) ? ANY_CELL : given);
    }
    vec_each (local, &type->locals.variables)
        if (!(*local)->is_parameter)
            initialise(run, *local);
    run->floor = run->self->pid + 1;
    for (uint32_t pid = run->floor; pid < model->initial.count; pid++)
        run->floor = model->initial.items[pid]->flow->can_end ? run->floor : pid + 1;

    const node *at = type->flow->points.items[0];
    bool continues = false;
    for (int i = 0; i < MOST_STEPS && at->edges.count && !run->is_lost; i++) {
        budget_spend(arena_budget(run->scratch), at->edges.count);
        if (!continues && run->cast->expects_deaths && run->floor < run->fewest)
            run->fewest = run->floor;
        const edge *taken = choose(run, at);
        taken = taken ? taken : choose_after_waiting(run, at);
        execute(run, taken->step, true);
        continues = taken->continues;
        at = taken->target;
        run->is_lost |= !at->leads_to_run;
    }
}

/* Returns how many processes there are afterwards. */
static uint32_t try_process(cast *of, const role *tried, uint32_t count)
{
    arena *scratch = arena_open_scratch(arena_budget(of->arena));
    interval *globals = arena_array(scratch, interval, of->model->globals.size + 1);
    interval *locals = arena_array(scratch, interval, tried->type->locals.size + 1);
    trial run = {.has_chosen = true};
    for (uint64_t i = 0; i < MOST_TRIALS && run.has_chosen; i++) {
        run =
            (trial){{read_state}, of, scratch, {i}, tried, globals, locals, count, .fewest = count};
        follow(&run);
    }
    arena_close(scratch);
    return run.count;
}

void pml_forecast(cast *of)
{
    uint32_t count = (uint32_t)of->model->initial.count;
    bool *is_tried = arena_array(of->arena, bool, of->model->proctypes.count);
    for (size_t i = 0; i < of->roles.count; i++) {
        const role *each = of->roles.items[i];
        if (each->type->flow->can_run && each->pid < count &&
            (i < of->model->initial.count || !is_tried[each->type->number]))
            count = try_process(of, each, count);
        is_tried[each->type->number] = true;
    }
}
