/* How each engine of a pursuit is begun and run, and what comes of its end. */
#include "engine/prover/lanes.h"

#include "base/stress.h"

enum {
    LEAST_SHORTENING = 1000000,                /* effort */
    SHORTENING_SHARE = 8,                      /* of all effort so far */
    LEAST_GAIN = UNLESS_STRESSED(10, 1000000), /* one part in this many is worth a new start */

    /* A larger diagram can be far harder to check than to find, and is left to IC3. */
    MOST_PROOF_NODES = 10000,
    NODES_PER_REGION = 50,
};

/* ---- Turns ---- */

static const cell_layout *shared_layout(engines *of)
{
    if (!of->cells)
        of->cells = cell_layout_new(of->arena, of->machine, false);
    return of->cells;
}

static void prepare_lane(pursuit *chase, lane which)
{
    engines *all = &chase->running;
    if (which == LANE_BMC && !all->bounded) {
        all->bounded = bmc_new(all->arena, shared_layout(all));
    } else if (which == LANE_INDUCTION && !all->step) {
        all->step = induction_new(all->arena, all->stand_ins
                                                  ? cell_layout_new(all->arena, all->machine, true)
                                                  : shared_layout(all));
    } else if (which == LANE_SWEEP && !chase->sweep) {
        chase->sweep_arena = arena_open(chase->budget);
        chase->sweep = sweeper_new(chase->sweep_arena, chase->machine);
    } else if (which == LANE_IC3 && all->machine->wants_lasso && !all->lassos) {
        all->lassos = liveness_new(all->arena, all->machine);
    } else if (which == LANE_IC3 && !all->machine->wants_lasso && !all->safety) {
        all->safety = ic3_new(all->arena, shared_layout(all));
        ic3_suggest(all->safety, chase->options.suggestions.items,
                    chase->options.suggestions.count);
    } else if (which == LANE_CEGAR && !all->refiner) {
        all->refiner = cegar_new(all->arena, all->machine, &chase->options);
    } else if (which == LANE_DIAGRAMS && !all->diagrams) {
        all->diagrams = flood_new(all->arena, all->machine);
    }
    chase->current = which;
}

/* The base of an induction need go no further than its step. */
static uint64_t most_bmc_steps(const pursuit *chase)
{
    if (chase->answer.run.positions.count)
        return chase->answer.run.positions.count - 2 + (chase->answer.run.loop != SIZE_MAX);
    return chase->has_inductive_step ? induction_depth(chase->running.step) - 1
                                     : chase->options.most_steps;
}

static void search(void *argument)
{
    pursuit *chase = argument;
    const engines *all = &chase->running;
    if (chase->current == LANE_IC3) {
        chase->outcome = all->lassos ? liveness_search(all->lassos) : ic3_search(all->safety);
    } else if (chase->current == LANE_BMC) {
        chase->outcome = bmc_search(all->bounded, most_bmc_steps(chase));
    } else if (chase->current == LANE_INDUCTION) {
        chase->outcome = induction_search(all->step, chase->options.most_steps);
    } else if (chase->current == LANE_DIAGRAMS) {
        chase->outcome = flood_search(all->diagrams);
    } else {
        chase->budget->progress = (progress){.phase = "looking for equal signals"};
        chase->stand_ins = sweeper_finish(chase->sweep);
    }
}

bool advance_lane(pursuit *chase, lane which, uint64_t effort)
{
    prepare_lane(chase, which);
    if (which != LANE_CEGAR)
        return budget_try(chase->budget, effort, search, chase);
    chase->running.refined = cegar_advance(chase->running.refiner, effort);
    return chase->running.refined->status != PURSUIT_OPEN;
}

/* ---- Answers ---- */

static void keep_run(pursuit *chase, schematic_run found)
{
    arena *scratch = arena_open_scratch(chase->budget);
    playback played = playback_new(scratch, chase->machine, &found);
    while (playback_advance(&played))
        if (playback_value(&played, chase->machine->bad))
            found = (schematic_run){{found.positions.items, played.visited, 0}, SIZE_MAX};
    arena_close(scratch);
    chase->answer.run = found;
}

bool shorten_answer(pursuit *chase, uint64_t effort)
{
    prepare_lane(chase, LANE_BMC);
    if (!budget_try(chase->budget, effort, search, chase))
        return false;
    if (chase->outcome)
        keep_run(chase, bmc_run(chase->running.bounded, chase->arena));
    return true;
}

/* What the bounded search has had in the race counts towards its share. */
static uint64_t cheap_effort(const pursuit *chase)
{
    uint64_t share = chase->total / SHORTENING_SHARE, had = chase->spent[LANE_BMC];
    return LEAST_SHORTENING + (share > had ? share - had : 0);
}

static void answer_with_run(pursuit *chase, unsigned method, schematic_run found)
{
    keep_run(chase, found);
    chase->answer.status = PURSUIT_FOUND;
    chase->answer.method = method;
    shortening wish = chase->options.shortening;
    if (!(method & COMPLETE_METHODS) || wish == SHORTEN_NEVER ||
        chase->answer.run.positions.count == 1 || shorten_answer(chase, cheap_effort(chase)))
        return;
    chase->answer.is_provisional =
        wish == SHORTEN_ALWAYS || (wish == SHORTEN_ALL_BUT_LASSOS && !chase->machine->wants_lasso);
}

static void answer_with_proof(pursuit *chase, unsigned method, certificate proof)
{
    proof.stand_ins = chase->running.stand_ins;
    proof.stand_in_count = chase->gate_count;
    budget_require(chase->budget,
                   chase->options.leaves_proof_unchecked ||
                       certificate_is_valid(chase->budget, chase->machine, &proof),
                   "a proof does not check");
    chase->answer = (pursuit_answer){PURSUIT_NONE_EXISTS, method, .proof = proof};
}

static void end_ic3(pursuit *chase)
{
    const engines *all = &chase->running;
    if (chase->outcome)
        answer_with_run(chase, METHOD_IC3,
                        all->lassos ? liveness_run(all->lassos, chase->arena)
                                    : ic3_run(all->safety, chase->arena));
    else
        answer_with_proof(chase, METHOD_IC3,
                          all->lassos ? liveness_certificate(all->lassos, chase->arena)
                                      : ic3_certificate(all->safety, chase->arena));
}

static void end_diagrams(pursuit *chase)
{
    flood *ended = chase->running.diagrams;
    if (chase->outcome) {
        answer_with_run(chase, METHOD_DIAGRAMS, flood_run(ended, chase->arena));
        return;
    }
    certificate proof = flood_certificate(ended, chase->arena);
    if (proof.regions.graph->gates.count <=
        MOST_PROOF_NODES + NODES_PER_REGION * proof.regions.sets.count)
        answer_with_proof(chase, METHOD_DIAGRAMS, proof);
}

static void end_cegar(pursuit *chase)
{
    const pursuit_answer *refined = chase->running.refined;
    if (refined->status == PURSUIT_FOUND)
        answer_with_run(chase, METHOD_CEGAR, refined->run);
    else if (refined->status == PURSUIT_NONE_EXISTS)
        answer_with_proof(chase, METHOD_CEGAR, refined->proof);
    chase->answer.kept_bits = refined->kept_bits;
    chase->answer.refinements = refined->refinements;
}

static void prove_by_induction(pursuit *chase)
{
    certificate proof = induction_certificate(chase->running.step);
    if (!proof.needs_simple_paths || !chase->options.wants_witness_circuit) {
        answer_with_proof(chase, METHOD_INDUCTION, proof);
        return;
    }
    chase->shares[LANE_BMC] = 0;
    chase->shares[LANE_IC3] = 1;
}

static void end_bmc(pursuit *chase)
{
    if (chase->outcome)
        answer_with_run(chase, chase->options.methods & METHOD_BMC ? METHOD_BMC : METHOD_INDUCTION,
                        bmc_run(chase->running.bounded, chase->arena));
    else if (chase->has_inductive_step)
        prove_by_induction(chase);
}

static void end_induction(pursuit *chase)
{
    chase->has_inductive_step = chase->outcome;
    if (chase->outcome && !induction_depth(chase->running.step))
        prove_by_induction(chase);
    else if (chase->outcome && !chase->is_short_of_memory)
        chase->shares[LANE_BMC] = chase->shares[LANE_IC3] + 1;
}

static size_t size_of(arena *scratch, const schematic *machine, size_t *latches)
{
    const bool *cone = schematic_cone(scratch, machine, false);
    *latches = 0;
    vec_each (each, &machine->latches)
        *latches += cone[each->value >> 1];
    return schematic_order(scratch, machine, cone).count;
}

static void end_sweep(pursuit *chase)
{
    arena *scratch = arena_open_scratch(chase->budget);
    size_t latches, fewer_latches, gates = size_of(scratch, chase->running.machine, &latches);
    size_t fewer_gates = size_of(
        scratch, schematic_reduce(scratch, chase->machine, chase->stand_ins), &fewer_latches);
    arena_close(scratch);
    if (fewer_gates + gates / LEAST_GAIN >= gates &&
        fewer_latches + latches / LEAST_GAIN >= latches)
        return;
    if (chase->running.safety)
        chase->options.suggestions = pursuit_best_cubes(chase, chase->arena);
    restart_lanes(chase, chase->stand_ins);
}

void end_lane(pursuit *chase, lane which)
{
    static void (*const ENDINGS[])(pursuit *) = {
        [LANE_IC3] = end_ic3,     [LANE_BMC] = end_bmc,
        [LANE_SWEEP] = end_sweep, [LANE_INDUCTION] = end_induction,
        [LANE_CEGAR] = end_cegar, [LANE_DIAGRAMS] = end_diagrams};
    ENDINGS[which](chase);
}
