#include "engine/prover/prover.h"

#include "circuit/linear.h"
#include "engine/prover/depot.h"
#include "engine/prover/faults.h"
#include "engine/prover/tracing.h"

enum {
    MOST_SUGGESTIONS = 5000
};

struct prover {
    arena *arena;
    const circuit *circuit;
    pursuit_options options;
    size_t suggestion_room; /* before the first of those in `options` */
    blaster *blaster;
    arena *fault_arena;
    fault_hunt *hunt;
    depot *shared; /* or NULL */
};

/* The questions of a property, in the order that they are put. */
typedef enum {
    STAGE_FAULT_IN_STATE,
    STAGE_FAULT_ON_STEP,
    STAGE_SHARED,   /* in a convoy, if it finds one */
    STAGE_SHORTCUT, /* `G p` holds if p is an invariant; but a violation needs a fair way on */
    STAGE_VERDICT,
} stage;

struct prover_case {
    prover *engine;
    arena *arena;
    const property *asked;
    const formula *linear; /* NULL for an invariant */
    objective faults;

    stage stage;
    uint32_t least_shared_steps;
    arena *stage_arena;
    encoding encoded;
    pursuit *chase; /* NULL until the stage has begun */
};

static void close_hunt(void *resource)
{
    prover *engine = resource;
    arena_close(engine->fault_arena);
    engine->fault_arena = NULL;
    engine->hunt = NULL;
}

prover *prover_new(arena *arena, const circuit *circuit, const pursuit_options *options)
{
    prover *engine = arena_new(arena, prover);
    *engine = (prover){arena, circuit, .options = *options};
    arena_defer(arena, close_hunt, engine);
    return engine;
}

/* What stands in the way of a verdict is no matter for a bound, or for one method alone. */
static pursuit_options options_for_faults(const prover *engine)
{
    return (pursuit_options){.methods = ALL_METHODS,
                             .most_steps = UINT64_MAX,
                             .most_bytes = engine->options.most_bytes,
                             .no_reductions = engine->options.no_reductions,
                             .shortening = SHORTEN_IF_CHEAP};
}

bool prover_find_fault(prover *engine, uint64_t effort, arena *results, fault_search *found)
{
    if (!engine->hunt) {
        close_hunt(engine);
        engine->fault_arena = arena_open(arena_budget(engine->arena));
        pursuit_options options = options_for_faults(engine);
        engine->hunt = fault_hunt_new(engine->fault_arena, engine->circuit, &options);
    }
    return fault_hunt_advance(engine->hunt, effort, results, found);
}

void prover_trust(prover *engine, const fault_search *found)
{
    close_hunt(engine);
    if (!engine->blaster)
        engine->blaster = blaster_new(engine->arena, engine->circuit, fault_mode_after(found));
}

void prover_expect(prover *engine, const property *listed, size_t count)
{
    if (!engine->shared && engine->options.methods == METHOD_BMC && !engine->options.no_reductions)
        engine->shared =
            depot_new(engine->arena, engine->blaster, listed, count, engine->options.most_steps);
}

/* ---- Stages ---- */

static void add_faults(prover_case *open, const formula *read, map *seen)
{
    if (!read || map_insert(open->arena, seen, (uintptr_t)read)->number++)
        return;
    if (!read->condition) {
        add_faults(open, read->left, seen);
        add_faults(open, read->right, seen);
    } else if (read->condition->may_fault) {
        blaster *blaster = open->engine->blaster;
        objective own =
            objective_of(blaster, read->condition, blast_fault(blaster, read->condition));
        open->faults.in_state = aig_or(blaster->graph, open->faults.in_state, own.in_state);
        open->faults.on_step = aig_or(blaster->graph, open->faults.on_step, own.on_step);
    }
}

static void close_stage(void *resource)
{
    prover_case *open = resource;
    arena_close(open->stage_arena);
    open->stage_arena = NULL;
    open->chase = NULL;
}

prover_case *prover_open(prover *engine, arena *arena, const property *asked)
{
    arena_budget(arena)->progress = (progress){.phase = "encoding the model"};
    prover_case *open = arena_new(arena, prover_case);
    *open = (prover_case){engine, arena, asked, .linear = linear_formula(arena, asked)};
    arena_defer(arena, close_stage, open);
    add_faults(open, asked->formula, &(map){0});
    return open;
}

/* False if the stage has none. */
static bool find_objective(prover_case *open, objective *wanted)
{
    blaster *blaster = open->engine->blaster;
    if (open->stage < STAGE_SHARED) {
        *wanted = open->stage == STAGE_FAULT_IN_STATE
                      ? (objective){.in_state = open->faults.in_state}
                      : (objective){.on_step = open->faults.on_step};
        return wanted->in_state != LITERAL_FALSE || wanted->on_step != LITERAL_FALSE;
    }
    if (open->stage == STAGE_SHARED)
        return open->engine->shared;
    *wanted = prover_objective(open->arena, blaster, open->asked);
    if (open->stage == STAGE_VERDICT)
        return true;
    bool value;
    const formula *always = wanted->is_lasso ? invariant_part(open->linear, &value) : NULL;
    if (always)
        *wanted = objective_for(blaster, always->condition, !value);
    return always && open->engine->options.methods != METHOD_BMC;
}

static void begin_stage(prover_case *open)
{
    objective wanted;
    while (!find_objective(open, &wanted))
        open->stage++;
    if (open->stage == STAGE_SHARED)
        return;
    pursuit_options options =
        open->stage < STAGE_SHARED ? options_for_faults(open->engine) : open->engine->options;
    if (open->stage == STAGE_SHORTCUT)
        options.shortening = SHORTEN_NEVER;
    open->stage_arena = arena_open(arena_budget(open->arena));
    blaster *bits = open->engine->blaster;
    if (options.wants_witness_circuit && open->stage == STAGE_VERDICT) {
        /* The order of inputs must not depend on what else has been asked. */
        bits = blaster_new(open->stage_arena, bits->circuit, bits->mode);
        wanted = prover_objective(open->stage_arena, bits, open->asked);
    }
    wanted.is_tight = !(options.methods & COMPLETE_METHODS) || options.shortening == SHORTEN_ALWAYS;
    wanted.may_be_prefix = wanted.is_lasso && circuit_is_unconstrained(bits->circuit);
    const bool *cone = prover_cone(open->stage_arena, bits->circuit, open->asked,
                                   open->engine->options.no_reductions);
    open->encoded = encode_objective(open->stage_arena, bits, cone, wanted);
    options = options_with_owners(options, bits);
    open->chase = pursuit_new(open->stage_arena, open->encoded.machine, &options);
}

/* ---- Answers ---- */

/* The newest comes first. Open cases still read the list as it was, so it grows only at its front.
 */
static void add_suggestion(prover *engine, bit_cube added)
{
    bit_cube_vec *known = &engine->options.suggestions;
    if (!engine->suggestion_room) {
        engine->suggestion_room = known->count + 1;
        bit_cube *moved = arena_array(engine->arena, bit_cube, 2 * known->count + 1);
        for (size_t i = 0; i < known->count; i++)
            moved[engine->suggestion_room + i] = known->items[i];
        known->items = moved + engine->suggestion_room;
    }
    engine->suggestion_room--;
    added.literals = arena_copy(engine->arena, added.literals, added.size * sizeof(bit_literal));
    *--known->items = added;
    known->count += known->count < MOST_SUGGESTIONS;
}

/* What was proved of the circuit's own bits is likely to help with its other properties. */
static void share_lemmas(prover *engine, const certificate *proof)
{
    for (size_t i = proof->cubes.count < MOST_SUGGESTIONS ? proof->cubes.count : MOST_SUGGESTIONS;
         i--;) {
        bit_cube cube = proof->cubes.items[i];
        bool is_shared = true;
        for (uint32_t j = 0; j < cube.size; j++)
            is_shared &= cube.literals[j] >> 1 < engine->blaster->bit_count;
        if (is_shared)
            add_suggestion(engine, cube);
    }
}

static void explain_ctl(const prover_case *open, arena *results, prover_answer *answer)
{
    trace *run = answer->outcome.trace;
    size_t last = run->valuations.count - 1;
    vec_push(results, &run->claims, (claim){open->asked->formula, false, 0, 0});
    bool value;
    if (open->stage == STAGE_VERDICT && open->encoded.machine->wants_lasso) {
        answer->refuted = open->linear;
        return;
    }
    const formula *always = invariant_part(open->linear, &value);
    vec_push(results, &run->claims, (claim){always, !value, last, last});
}

static prover_answer conclude(prover_case *open, const pursuit_answer *reached, arena *results)
{
    prover_answer answer = {reached->status, reached->method,
                            .is_provisional = reached->is_provisional};
    const schematic *machine = open->encoded.machine;
    if (reached->method == METHOD_CEGAR)
        answer.kept = kept_of(results, open->encoded.bits->blaster, reached);
    if (reached->status == PURSUIT_FOUND) {
        answer.outcome.verdict = open->stage < STAGE_SHARED ? VERDICT_ERROR : VERDICT_FAILS;
        answer.outcome.trace = trace_of_run(results, &open->encoded, &reached->run);
        if (open->asked->logic == LOGIC_CTL && open->stage == STAGE_VERDICT)
            explain_ctl(open, results, &answer);
    } else if (reached->status == PURSUIT_NONE_EXISTS) {
        answer.outcome.verdict = VERDICT_HOLDS;
        share_lemmas(open->engine, &reached->proof);
        if (open->engine->options.wants_witness_circuit && open->stage == STAGE_VERDICT &&
            !machine->wants_lasso)
            answer.witness_circuit =
                certificate_witness(open->stage_arena, machine, &reached->proof);
    }
    return answer;
}

static prover_answer advance_in_convoy(prover_case *open, uint64_t effort, arena *results)
{
    depot_report report = depot_advance(open->engine->shared, open->asked, effort, results);
    open->least_shared_steps = report.least_steps;
    open->stage += report.status == CONVOY_LEFT_BEHIND;
    if (report.status != CONVOY_FOUND)
        return (prover_answer){.status = report.status == CONVOY_AT_BOUND ? PURSUIT_BOUND_REACHED
                                                                          : PURSUIT_OPEN};
    prover_answer answer = {PURSUIT_FOUND, METHOD_BMC,
                            .outcome = {.verdict = VERDICT_FAILS, .trace = report.counterexample}};
    if (open->asked->logic == LOGIC_CTL)
        explain_ctl(open, results, &answer);
    return answer;
}

prover_answer prover_advance(prover_case *open, uint64_t effort, arena *results)
{
    if (!open->chase)
        begin_stage(open);
    if (open->stage == STAGE_SHARED)
        return advance_in_convoy(open, effort, results);
    const pursuit_answer *reached = pursuit_advance(open->chase, effort);
    bool leaves_open = open->stage < STAGE_SHARED
                           ? reached->status == PURSUIT_NONE_EXISTS
                           : open->stage == STAGE_SHORTCUT && reached->status != PURSUIT_OPEN &&
                                 reached->status != PURSUIT_NONE_EXISTS;
    if (!leaves_open)
        return conclude(open, reached, results);
    close_stage(open);
    open->stage++;
    return (prover_answer){.status = PURSUIT_OPEN};
}

uint32_t prover_least_steps(const prover_case *open)
{
    uint32_t own =
        open->chase && open->stage >= STAGE_SHORTCUT ? pursuit_least_steps(open->chase) : 0;
    return own > open->least_shared_steps ? own : open->least_shared_steps;
}
