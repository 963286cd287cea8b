#include "engine/symbolic/faults.h"

#include "circuit/cone.h"
#include "engine/symbolic/order.h"
#include "engine/symbolic/system.h"

/* A rule, or a part of a fairness constraint, that might fault. */
typedef struct {
    rule rule;
    phase when;
    uint32_t variable; /* that it assigns, or NO_VARIABLE */
    literal fault;
} suspect;

typedef struct {
    arena *scratch;
    blaster *blaster;
    const variable_order *wanted;
    VEC(suspect) suspects;
} search;

static void add_suspect(search *work, rule checked, phase when, uint32_t variable)
{
    if (!checked.value)
        return;
    literal fault = variable == NO_VARIABLE ? blast_fault(work->blaster, checked.value)
                                            : blast_assignment_fault(work->blaster, variable, when);
    if (fault != LITERAL_FALSE)
        vec_push(work->scratch, &work->suspects, (suspect){checked, when, variable, fault});
}

static void add_fairness_suspect(search *work, const expr *condition, span place)
{
    if (!condition || !condition->may_fault)
        return;
    bool on_steps =
        circuit_reads_step(work->blaster->circuit, arena_budget(work->scratch), condition);
    add_suspect(work, (rule){condition, place}, on_steps ? PHASE_STEP : PHASE_INVARIANT,
                NO_VARIABLE);
}

static void list_suspects(search *work)
{
    const circuit *circuit = work->blaster->circuit;
    for (phase when = 0; when < PHASE_COUNT; when++) {
        for (uint32_t i = 0; i < circuit->variables.count; i++)
            add_suspect(work, circuit->variables.items[i].assigned[when], when, i);
        vec_each (constraint, &circuit->constraints[when])
            add_suspect(work, *constraint, when, NO_VARIABLE);
    }
    vec_each (fair, &circuit->fairness) {
        add_fairness_suspect(work, fair->premise, fair->place);
        add_fairness_suspect(work, fair->response, fair->place);
    }
}

/* The fault, with every variable that it reads within its domain. Adds the bits of those. */
static literal within_domains(search *work, literal fault, bool *is_read, index_vec *bits)
{
    blaster *blaster = work->blaster;
    index_vec signals = {0};
    aig_begin_traversal(blaster->graph);
    aig_add_signals(blaster->graph, fault, work->scratch, &signals);
    map seen = {0};
    vec_each (signal, &signals) {
        uint32_t read = blaster->owner[*signal / 2];
        if (map_insert(work->scratch, &seen, pair_key(read, *signal & 1))->number++)
            continue;
        literal inside = blast_in_domain(blaster, read);
        fault = aig_and(blaster->graph, fault,
                        *signal & 1 ? aig_prime(blaster->graph, inside) : inside);
        for (uint32_t bit = blaster->first_bit[read];
             !is_read[read] && bit < blaster->first_bit[read + 1]; bit++)
            vec_push(work->scratch, bits, bit);
        is_read[read] = true;
    }
    return fault;
}

/* Keeps the suspects that some values of the declared types make fault. */
static void screen_suspects(search *work)
{
    bool *is_read = arena_array(work->scratch, bool, work->blaster->circuit->variables.count);
    order_request request = {.blaster = work->blaster, .wanted = work->wanted};
    vec_each (each, &work->suspects)
        vec_push(work->scratch, &request.ties,
                 within_domains(work, each->fault, is_read, &request.bits));

    arena *diagrams = arena_open_scratch(arena_budget(work->scratch));
    bit_order order = order_bits(diagrams, &request);
    const bdd_vec *faults =
        space_translate(space_new(diagrams, work->blaster, &order), diagrams, &request.ties);
    work->suspects.count = 0;
    for (size_t i = 0; i < faults->count; i++)
        if (faults->items[i] != BDD_FALSE)
            work->suspects.items[work->suspects.count++] = work->suspects.items[i];
    arena_close(diagrams);
}

static path *find_run(symbolic_system *system, arena *scratch, const literal *faults)
{
    bdd_manager *bdds = system->bdds;
    bdd faulty_start = space_literal(system->space, faults[PHASE_INITIAL]);
    faulty_start = bdd_and(bdds, system_initial(system), faulty_start);
    if (faulty_start != BDD_FALSE) {
        path *run = path_new(scratch, system_relation(system), faulty_start);
        path_begin(run);
        return run;
    }
    const relation *steps;
    bdd in_state = space_literal(system->space, faults[PHASE_INVARIANT]);
    bdd on_step = space_literal(system->space, faults[PHASE_STEP]);
    bdd goal = bdd_or(bdds, in_state, system_step_sources(system, scratch, on_step, &steps));
    goal_search searched = system_search(system, scratch, goal);
    if (!searched.is_reached)
        return NULL;
    path *run = system_shortest_run(system, &searched);
    if (!bdd_evaluate(bdds, in_state, vec_last(&run->positions)))
        path_add_step(run, steps, BDD_TRUE);
    return run;
}

static trace *reach_fault(search *work, arena *results)
{
    cone *watched = cone_new(work->scratch, work->blaster->circuit);
    literal faults[PHASE_COUNT] = {LITERAL_FALSE};
    literal_vec asked = {0};
    vec_each (each, &work->suspects) {
        cone_add_expr(watched, each->rule.value);
        if (each->variable != NO_VARIABLE)
            cone_add_variable(watched, each->variable);
        faults[each->when] = aig_or(work->blaster->graph, faults[each->when], each->fault);
        vec_push(work->scratch, &asked, aig_not(each->fault));
    }
    symbolic_system *system =
        system_new(work->scratch, netlist_new(work->scratch, work->blaster, watched->holds), &asked,
                   work->wanted);
    const path *run = find_run(system, work->scratch, faults);
    return run ? system_trace(system, results, run) : NULL;
}

fault_search search_for_fault(arena *results, const circuit *circuit, const variable_order *wanted)
{
    arena *scratch = arena_open_scratch(arena_budget(results));
    arena_budget(results)->progress = (progress){.phase = "looking for run-time errors"};
    search work = {scratch, blaster_new(scratch, circuit, FAULTS_POSSIBLE), .wanted = wanted};
    list_suspects(&work);
    if (work.suspects.count)
        screen_suspects(&work);
    fault_search found = {0};
    vec_each (each, &work.suspects)
        vec_push(results, &found.possible, each->rule.place);
    if (work.suspects.count)
        found.trace = reach_fault(&work, results);
    arena_close(scratch);
    return found;
}
