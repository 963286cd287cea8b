#include "engine/symbolic/faults.h"

#include "circuit/suspects.h"
#include "engine/symbolic/order.h"
#include "engine/symbolic/system.h"

typedef struct {
    arena *scratch;
    blaster *blaster;
    const variable_order *wanted;
    suspect_vec suspects;
} search;

/* Keeps the suspects that some values of the declared types make fault. */
static void screen_suspects(search *work)
{
    order_request request = {.blaster = work->blaster, .wanted = work->wanted};
    request.ties =
        suspects_within_domains(work->scratch, work->blaster, &work->suspects, &request.bits);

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
    literal faults[PHASE_COUNT];
    const bool *watched = unite_suspects(work->scratch, work->blaster, &work->suspects, faults);
    literal_vec asked = {0};
    vec_each (each, &work->suspects)
        vec_push(work->scratch, &asked, aig_not(each->fault));
    symbolic_system *system = system_new(
        work->scratch, netlist_new(work->scratch, work->blaster, watched), &asked, work->wanted);
    const path *run = find_run(system, work->scratch, faults);
    return run ? system_trace(system, results, run) : NULL;
}

fault_search search_for_fault(arena *results, const circuit *circuit, const variable_order *wanted)
{
    arena *scratch = arena_open_scratch(arena_budget(results));
    arena_budget(results)->progress = (progress){.phase = "looking for run-time errors"};
    search work = {scratch, blaster_new(scratch, circuit, FAULTS_POSSIBLE), .wanted = wanted};
    work.suspects = list_suspects(scratch, work.blaster);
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
