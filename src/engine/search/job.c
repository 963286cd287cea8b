#include "engine/search/job.h"

void job_sight_fault(scout *own, const code_fault *fault, size_t sighting)
{
    if (fault->kind == FAULT_OUTGROWN) {
        job_of(own)->outgrown = fault;
        sighting = SAW_OUTGROWN;
    } else if (is_gap(fault)) {
        job_of(own)->gap = fault;
        sighting = SAW_GAP;
    }
    sweep_sight(own, sighting);
}

void job_note_fault(expander *from, incident met)
{
    if (met.fault)
        job_sight_fault(from->client.context, met.fault, SAW_FAULT);
}

void job_start_plainly(scout *own)
{
    expander_start(own->expander);
}

void mark_propositions(const protocol *of, const requirement *asked, bool *is_read)
{
    if (asked->kind == REQUIRE_FORMULA)
        vocabulary_mark_formula(of->vocabulary, asked->formula, is_read);
    for (size_t i = 0; asked->kind == REQUIRE_NEVER && i < asked->automaton->atoms.count; i++)
        vocabulary_mark(of->vocabulary, asked->automaton->atoms.items[i], is_read);
}

void job_observe(job *own, const bool *is_read, code_vec *observed)
{
    const vocabulary *words = own->campaign->protocol->vocabulary;
    for (size_t i = 0; i < words->propositions.count; i++)
        if (is_read[i] && words->propositions.items[i].kind == PROPOSITION_CONDITION)
            vec_push(own->arena, observed, words->propositions.items[i].condition);
}

const code *job_compile(plan *in, const expr *condition)
{
    program *owner = &in->program;
    budget_spend(arena_budget(in->arena), 1);
    if (condition->op == EXPR_CONSTANT)
        return code_constant(owner, (cell)condition->number);
    if (condition->op == EXPR_VARIABLE) {
        const code *meant =
            in->protocol->vocabulary->propositions.items[condition->number].condition;
        return code_not(owner, code_not(owner, plan_enclose(in, meant)));
    }
    const code *first = job_compile(in, condition->operands[0]);
    if (condition->op == EXPR_NOT)
        return code_not(owner, first);
    const code *second = job_compile(in, condition->operands[1]);
    switch (condition->op) {
    case EXPR_AND:
        return code_and(owner, first, second);
    case EXPR_OR:
        return code_or(owner, first, second);
    case EXPR_IF:
        return code_if(owner, first, second, job_compile(in, condition->operands[2]));
    default:
        return code_binary(owner, condition->op == EXPR_XOR ? CODE_UNEQUAL : CODE_EQUAL, first,
                           second, (span){0});
    }
}

bool job_is_open(const job *own, size_t member)
{
    return !own->campaign->is_over && !own->campaign->is_settled[own->members.items[member]];
}

bool job_has_open_member(const job *own)
{
    for (size_t i = 0; i < own->members.count; i++)
        if (job_is_open(own, i))
            return true;
    return false;
}

bool job_is_outgrown(job *own)
{
    if (!own->outgrown)
        return false;
    own->campaign->summary->outgrown = own->outgrown;
    return own->campaign->is_over = true;
}

protocol_run *job_run_to(job *own, uint32_t state, incident_test *is_wanted, uint32_t detail)
{
    if (own->campaign->options.no_runs)
        return NULL;
    arena *scratch = arena_open_scratch(arena_budget(own->arena));
    tracer *back = tracer_new(scratch, own->campaign->results, own->sweep->plan);
    tracer_reach(back, own->sweep, state);
    if (is_wanted)
        tracer_meet(back, is_wanted, detail);
    protocol_run *run = tracer_run(back);
    arena_close(scratch);
    return run;
}

static bool is_fault(const protocol *of, incident met, uint32_t kind)
{
    (void)of;
    return met.fault && met.fault->kind == kind;
}

protocol_run *job_run_to_fault(job *own)
{
    const _Atomic uint32_t *seen = own->sweep->sightings;
    return seen[SAW_FAULT] != NO_STATE ? job_run_to(own, seen[SAW_FAULT], is_fault, FAULT_ERROR)
                                       : job_run_to(own, seen[SAW_GAP], is_fault, FAULT_GAP);
}

bool job_report_own_error(job *own, size_t member, size_t sighting)
{
    uint32_t state = own->sweep->sightings[sighting];
    if (state != NO_STATE)
        job_report(own, member, (finding){VERDICT_ERROR, .run = job_run_to(own, state, NULL, 0)});
    return state != NO_STATE;
}

void job_conclude(job *own, size_t member, verdict found)
{
    finding last = {.verdict = found,
                    .is_vacuous = found == VERDICT_HOLDS && !sweep_count(own->sweep)};
    if (own->sweep->sightings[SAW_FAULT] != NO_STATE)
        last = (finding){.verdict = VERDICT_ERROR, .run = job_run_to_fault(own)};
    else if (own->gap)
        last = (finding){.verdict = VERDICT_UNKNOWN, .reason = own->gap->message};
    else if (own->campaign->options.bit_state && (own->sweep->skim || found == VERDICT_HOLDS))
        last = (finding){.verdict = VERDICT_UNKNOWN,
                         .reason = "nothing was found, but bit-state hashing may miss states"};
    job_report(own, member, last);
}
