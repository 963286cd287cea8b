/* Certificates and traces that have been tampered with, on schematics small enough to enumerate. */
#include <string.h>

#include "circuit/equivalence.h"
#include "engine/prover/prover.h"
#include "evidence/replay.h"
#include "lang/aiger/aiger.h"
#include "seeds.h"

enum {
    SEEDS = 1500,
    INPUTS = 2,
    LATCHES = 6,
    MUTATIONS = 6,
};

typedef struct {
    size_t proofs, rejections, stand_ins;
} tally;

static literal any_literal(trial *in, const schematic *of)
{
    return pick(in, 2 * of->graph->gates.count);
}

static schematic *any_schematic(trial *in)
{
    schematic *made = schematic_new(in->arena, 0);
    for (int i = 0; i < LATCHES; i++)
        schematic_add_latch(made, pick(in, 8) ? (reset_value)pick(in, 2) : RESET_FREE);
    for (int i = 0; i < INPUTS; i++)
        schematic_add_input(made);
    for (int i = 0; i < 20; i++) {
        literal first = any_literal(in, made), second = any_literal(in, made);
        aig_ite(made->graph, first, second, pick(in, 2) ? any_literal(in, made) : LITERAL_FALSE);
    }
    vec_each (each, &made->latches)
        each->next = any_literal(in, made);
    made->bad = LITERAL_TRUE;
    for (int i = 0; i < 3; i++)
        made->bad = aig_and(made->graph, made->bad,
                            made->latches.items[pick(in, LATCHES)].value ^ pick(in, 2));
    if (!pick(in, 3))
        vec_push(in->arena, &made->constraints, any_literal(in, made));
    return made;
}

static bool value_in(const schematic *of, literal read, unsigned bits)
{
    gate top = aig_gate(of->graph, read);
    if (aig_is_constant(read))
        return read;
    if (gate_is_leaf(top))
        return (bits >> top.then / 2 & 1) ^ (read & 1);
    return value_in(of, value_in(of, top.condition, bits) ? top.then : top.otherwise, bits) ^
           (read & 1);
}

static bool reaches_bad(const schematic *of, unsigned state, bool *is_seen)
{
    if (is_seen[state])
        return false;
    is_seen[state] = true;
    for (unsigned bits = state; bits < 1 << (LATCHES + INPUTS); bits += 1 << LATCHES) {
        if (of->constraints.count && !value_in(of, of->constraints.items[0], bits))
            continue;
        unsigned next = 0;
        vec_each (each, &of->latches)
            next |= (unsigned)value_in(of, each->next, bits) << each->bit;
        if (value_in(of, of->bad, bits) || reaches_bad(of, next, is_seen))
            return true;
    }
    return false;
}

static bool is_unsafe(const schematic *of)
{
    bool is_seen[1 << LATCHES] = {false};
    for (unsigned state = 0; state < 1 << LATCHES; state++) {
        bool is_start = true;
        vec_each (each, &of->latches)
            is_start &= each->reset == RESET_FREE || each->reset == (state >> each->bit & 1);
        if (is_start && reaches_bad(of, state, is_seen))
            return true;
    }
    return false;
}

static const schematic *mutant_of(trial *in, const schematic *original)
{
    schematic *mutant = schematic_extend(in->arena, original);
    latch *changed = &mutant->latches.items[pick(in, LATCHES)];
    if (pick(in, 3))
        changed->next = any_literal(in, mutant);
    else
        changed->reset = RESET_FREE;
    return mutant;
}

/* No certificate, however near to a good one, may pass for a schematic that is not safe. */
static void tamper_with_certificate(trial *in)
{
    tally *counts = in->tally;
    budget *budget = arena_budget(in->arena);
    const schematic *machine = any_schematic(in);
    pursuit_options options = {pick(in, 2) ? METHOD_IC3 : METHOD_INDUCTION,
                               .most_steps = UINT64_MAX};
    const pursuit_answer *answer =
        pursuit_advance(pursuit_new(in->arena, machine, &options), UNLIMITED_EFFORT);
    assert_int_equal(answer->status, is_unsafe(machine) ? PURSUIT_FOUND : PURSUIT_NONE_EXISTS);

    certificate proof = answer->proof;
    if (pick(in, 2)) {
        proof.stand_ins = sweeper_finish(sweeper_new(in->arena, machine));
        proof.stand_in_count = machine->graph->gates.count;
        for (uint32_t index = 0; index < proof.stand_in_count; index++)
            counts->stand_ins += proof.stand_ins[index] != 2 * index;
    }
    bool is_proved = answer->status == PURSUIT_NONE_EXISTS;
    assert_int_equal(certificate_is_valid(budget, machine, &proof), is_proved);
    counts->proofs += is_proved;
    for (int i = 0; is_proved && i < MUTATIONS; i++) {
        const schematic *mutant = mutant_of(in, machine);
        if (is_unsafe(mutant)) {
            assert_false(certificate_is_valid(budget, mutant, &proof));
            counts->rejections++;
        }
    }
}

static void false_certificates_are_caught(void **state)
{
    (void)state;
    tally counts = {0};
    for_seeds(SEEDS, tamper_with_certificate, &counts);
    assert_true(counts.proofs > 100 && counts.rejections > 100 && counts.stand_ins > 100);
}

typedef struct {
    referee *judge;
    const property *asked;
    outcome answer;
} replay_job;

static void replay(void *argument)
{
    const replay_job *job = argument;
    replay_outcome(job->judge, job->asked, &job->answer);
}

/* A shift register, of which the last latch is bad: the whole run matters, but the later inputs. */
static void tamper_with_trace(trial *in)
{
    static const char TEXT[] = "aag 4 1 3 0 0 1\n2\n4 2\n6 4\n8 6\n8\n";
    diagnostics messages = {.arena = in->arena};
    const source *text = source_from_text(in->arena, "shift.aag", TEXT, strlen(TEXT));
    const circuit *shift =
        aiger_circuit(in->arena, aiger_read(in->arena, text, &messages), &messages);
    pursuit_options options = {pick(in, 2) ? METHOD_BMC : METHOD_IC3, .most_steps = UINT64_MAX};
    prover *engine = prover_new(in->arena, shift, &options);
    prover_trust(engine, &(fault_search){0});
    replay_job job = {referee_new(in->arena, shift), .asked = shift->properties.items};
    job.answer =
        prover_advance(prover_open(engine, in->arena, job.asked), UNLIMITED_EFFORT, in->arena)
            .outcome;
    budget *budget = arena_budget(in->arena);
    assert_int_equal(job.answer.trace->valuations.count, 4);
    assert_int_equal(budget_run(budget, UNLIMITED_EFFORT, replay, &job), STOP_NONE);
    job.answer.trace->valuations.items[pick(in, 4)][1 + pick(in, 3)] ^= 1;
    assert_int_equal(budget_run(budget, UNLIMITED_EFFORT, replay, &job), STOP_INTERNAL);
}

static void false_traces_are_caught(void **state)
{
    (void)state;
    for_seeds(40, tamper_with_trace, NULL);
}

int main(void)
{
    const struct CMUnitTest tests[] = {cmocka_unit_test(false_certificates_are_caught),
                                       cmocka_unit_test(false_traces_are_caught)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
