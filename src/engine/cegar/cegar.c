#include "engine/cegar/cegar.h"

#include "base/stress.h"
#include "engine/cegar/trial.h"

enum {
    SPARING_REFINEMENTS = UNLESS_STRESSED(12, 3), /* which keep no more than they must */
    GROWTH_SHARE = 2, /* each later one keeps one part in this many more */
};

struct cegar {
    arena *arena;
    budget *budget;
    const detail_table *details;
    uint32_t owner_count; /* higher latches are not the model's, and are always kept */
    treatment *treatments;
    size_t added_count;      /* of details, by refinement */
    pursuit_options options; /* for each abstraction */

    arena *round, *former_round; /* the second only while a round begins */
    const schematic *abstraction;
    pursuit *chase;
    trial *test; /* once the abstraction has a run */
    pursuit_answer answer;
};

static void close_rounds(void *resource)
{
    const cegar *refiner = resource;
    arena_close(refiner->round);
    arena_close(refiner->former_round);
}

/* What a gate reads. */
enum {
    READS_HIDDEN = 1,
    READS_KEPT = 2,
    READS_OBSERVER = 4,
};

/* Those on the observer of the formula are sure to be needed, and those on kept latches alone cost
 * nothing. A latch that starts true may only mark the first position, for all variables. */
static void keep_plain_constraints(cegar *refiner)
{
    const schematic *machine = refiner->details->machine;
    arena *scratch = arena_open_scratch(refiner->budget);
    uint8_t *reads = arena_array(scratch, uint8_t, machine->graph->gates.count);
    vec_each (each, &machine->latches) {
        bool observes = each->bit >= refiner->owner_count && each->reset != RESET_TRUE;
        reads[each->value >> 1] = observes ? READS_OBSERVER : READS_KEPT;
    }
    for (size_t index = 1; index < machine->graph->gates.count; index++) {
        gate read = machine->graph->gates.items[index];
        uint32_t detail = refiner->details->of_gate[index];
        if (detail != NO_DETAIL && refiner->treatments[detail] == DETAIL_HIDDEN)
            reads[index] = READS_HIDDEN;
        else if (!gate_is_leaf(read))
            reads[index] =
                reads[read.condition >> 1] | reads[read.then >> 1] | reads[read.otherwise >> 1];
    }
    for (size_t i = 0; i < machine->constraints.count; i++) {
        unsigned read = reads[machine->constraints.items[i] >> 1];
        if (read == READS_KEPT || read & READS_OBSERVER)
            refiner->treatments[i] = DETAIL_KEPT;
    }
    arena_close(scratch);
    budget_spend(refiner->budget, machine->graph->gates.count / 8);
}

static void begin_round(cegar *refiner)
{
    refiner->former_round = refiner->round;
    refiner->round = NULL;
    arena *round = refiner->round = arena_open(refiner->budget);
    if (refiner->chase)
        refiner->options.suggestions = pursuit_best_cubes(refiner->chase, round);
    arena_close(refiner->former_round);
    refiner->former_round = NULL;
    keep_plain_constraints(refiner);
    refiner->abstraction = details_sketch(round, refiner->details, refiner->treatments, NULL);
    refiner->chase = pursuit_new(round, refiner->abstraction, &refiner->options);
    refiner->test = NULL;
}

cegar *cegar_new(arena *arena, const schematic *machine, const pursuit_options *options)
{
    cegar *refiner = arena_new(arena, cegar);
    *refiner = (cegar){arena, arena_budget(arena),
                       details_of(arena, machine, options->owners, options->owner_count),
                       options->owner_count,
                       .options = {.methods = METHOD_BMC | METHOD_IC3 | METHOD_DIAGRAMS,
                                   .most_steps = UINT64_MAX,
                                   .most_bytes = options->most_bytes,
                                   .no_reductions = true,
                                   .leaves_proof_unchecked = true,
                                   .shortening = SHORTEN_NEVER,
                                   .suggestions = options->suggestions}};
    refiner->treatments = arena_array(arena, treatment, refiner->details->gates.count);
    vec_each (each, &refiner->details->machine->latches)
        if (each->bit >= options->owner_count)
            refiner->treatments[refiner->details->of_gate[each->value >> 1]] = DETAIL_KEPT;
    arena_defer(arena, close_rounds, refiner);
    begin_round(refiner);
    return refiner;
}

static void conclude(cegar *refiner, pursuit_status status)
{
    refiner->answer.status = status;
    vec_each (each, &refiner->abstraction->latches)
        vec_push(refiner->arena, &refiner->answer.kept_bits, each->bit);
}

/* The latches that count rounds come after all other bits, of which the abstraction has more. */
static certificate lift_proof(const cegar *refiner, certificate proof)
{
    bit_literal first = 2 * refiner->abstraction->bit_count;
    bit_literal shift = first - 2 * refiner->details->machine->bit_count;
    vec_each (cube, &proof.cubes) {
        bit_literal *lifted = arena_array(refiner->arena, bit_literal, cube->size);
        for (uint32_t i = 0; i < cube->size; i++)
            lifted[i] = cube->literals[i] - (cube->literals[i] >= first ? shift : 0);
        cube->literals = lifted;
    }
    return proof;
}

static void search_abstraction(cegar *refiner, uint64_t effort)
{
    const pursuit_answer *found = pursuit_advance(refiner->chase, effort);
    if (found->status == PURSUIT_FOUND) {
        refiner->test = trial_new(refiner->round, refiner->details, refiner->treatments,
                                  refiner->abstraction, &found->run);
    } else if (found->status != PURSUIT_OPEN) {
        refiner->answer.proof = lift_proof(refiner, found->proof);
        conclude(refiner, found->status);
    }
}

/* Along a chain of latches each run blames only the next, so the abstraction must in time grow by
 * more than it is shown to need. */
static void refine(cegar *refiner)
{
    index_vec culprits = trial_culprits(refiner->test);
    vec_each (detail, &culprits)
        refiner->treatments[*detail] = DETAIL_KEPT;
    refiner->added_count += culprits.count;
    if (++refiner->answer.refinements <= SPARING_REFINEMENTS)
        return;
    index_vec nearest = trial_bystanders(refiner->test);
    if (nearest.count > refiner->added_count / GROWTH_SHARE)
        nearest.count = refiner->added_count / GROWTH_SHARE;
    vec_each (detail, &nearest) {
        refiner->added_count += refiner->treatments[*detail] != DETAIL_KEPT;
        refiner->treatments[*detail] = DETAIL_KEPT;
    }
}

static void test_run(cegar *refiner, uint64_t effort)
{
    trial_status status = trial_advance(refiner->test, effort);
    if (status == TRIAL_REAL) {
        refiner->answer.run = trial_run(refiner->test, refiner->arena);
        conclude(refiner, PURSUIT_FOUND);
    } else if (status == TRIAL_REFINES) {
        refine(refiner);
        begin_round(refiner);
    }
}

const pursuit_answer *cegar_advance(cegar *refiner, uint64_t effort)
{
    const uint64_t *now = &refiner->budget->effort;
    for (uint64_t first = *now; refiner->answer.status == PURSUIT_OPEN && *now - first < effort;)
        (refiner->test ? test_run : search_abstraction)(refiner, effort - (*now - first));
    return &refiner->answer;
}

double cegar_kept_share(const cegar *refiner)
{
    return (double)refiner->abstraction->graph->gates.count /
           (double)refiner->details->machine->graph->gates.count;
}
