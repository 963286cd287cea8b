#include "check/protocol/encoding.h"

#include "evidence/protocol_replay.h"
#include "expr/evaluate.h"

enum {
    MOST_STARTS = 1 << 14,
    MOST_START_CELLS = 1 << 24,
};

/* ---- Initial states ---- */

typedef struct {
    protocol_circuit *made;
    player *player;
    VEC(firing_vec) chains;
} start_list;

static bool list_start(void *context, chain found, step_fate fate, mishap fault)
{
    (void)fate, (void)fault;
    start_list *list = context;
    firing_vec copy = {0};
    for (size_t i = 0; i < found.count; i++)
        vec_push(list->made->arena, &copy, found.firings[i]);
    vec_push(list->made->arena, &list->chains, copy);
    if (list->chains.count > MOST_STARTS ||
        list->chains.count * list->made->protocol->program.cells.count > MOST_START_CELLS)
        list->made->obstacle = "it has too many initial states";
    return !list->made->obstacle;
}

static void add_start(protocol_circuit *made, player *by, firing_vec firings)
{
    player_reset(by);
    player_follow(by, (chain){firings.items, firings.count});
    vec_each (emitted, &by->emitted)
        if (emitted->kind == EMIT_MARK)
            vec_push(made->arena, &made->start_hazards,
                     (hazard){HAZARD_MARK, {.mark = (uint32_t)emitted->operands[0]}, 0, firings});
    const code_fault *fault = by->fault.site;
    if (fault) {
        vec_push(made->arena, &made->start_hazards,
                 (hazard){hazard_of_fault(fault), {.fault = fault}, 0, firings});
        return;
    }
    size_t bytes = made->protocol->program.cells.count * sizeof(cell);
    vec_push(made->arena, &made->starts, arena_copy(made->arena, by->memory, bytes));
    vec_push(made->arena, &made->start_chains, firings);
}

static void list_starts(protocol_circuit *made)
{
    arena *scratch = arena_open_scratch(arena_budget(made->arena));
    start_list list = {made, .player = player_new(scratch, made->protocol, NULL, 0)};
    player_reset(list.player);
    player_visit_steps(list.player, (step_visitor){.visit = list_start, .context = &list});
    for (size_t i = 0; !made->obstacle && i < list.chains.count; i++)
        add_start(made, list.player, list.chains.items[i]);
    arena_close(scratch);
}

protocol_circuit *encode_protocol(arena *arena, const protocol *of, const requirement *const *asked,
                                  size_t count, bool weak_fairness, bool is_functional)
{
    protocol_circuit *made = arena_new(arena, protocol_circuit);
    *made = (protocol_circuit){arena, of, .wired = arena_array(arena, wired_requirement, count)};
    arena_budget(arena)->progress = (progress){.phase = "encoding the model"};
    list_starts(made);
    if (made->obstacle)
        return made;
    transition_table *table =
        tabulate_transitions(arena, dossier_new(arena, of, asked, count), made->starts);
    made->wiring = wiring_new(arena, table);
    for (size_t i = 0; i < count && !table->executor->obstacle; i++)
        made->wired[i] = wire_requirement(made->wiring, asked[i], weak_fairness);
    made->obstacle = table->executor->obstacle;
    if (!made->obstacle)
        wiring_finish(made->wiring, is_functional);
    return made;
}

/* ---- Hazards ---- */

static bool is_of_class(const protocol_circuit *of, const hazard *met, hazard_class wanted)
{
    if (met->kind != wanted.kind || met->kind != HAZARD_MARK)
        return met->kind == wanted.kind;
    return wanted.mark == ANY_ALARM ? of->protocol->marks.items[met->met.mark].is_alarm
                                    : met->met.mark == wanted.mark;
}

const expr *encoding_hazards(const protocol_circuit *of, hazard_class wanted)
{
    const expr *some = expr_boolean(of->wiring->pool, false);
    vec_each (each, &of->wiring->table->hazards)
        if (is_of_class(of, each, wanted))
            some = term_or(of->wiring->pool, some, wiring_hazard(of->wiring, each));
    return some;
}

const hazard *encoding_start_hazard(const protocol_circuit *of, hazard_class wanted)
{
    vec_each (each, &of->start_hazards)
        if (is_of_class(of, each, wanted))
            return each;
    return NULL;
}

/* ---- Traces ---- */

static evaluator *new_judge(const protocol_circuit *of)
{
    return evaluator_new(of->arena, of->wiring->pool, of->wiring->circuit->offsets.items);
}

static bool is_true(evaluator *judge, const expr *condition)
{
    return evaluate(judge, condition).slots[0];
}

const hazard *encoding_last_hazard(const protocol_circuit *of, const trace *shown,
                                   hazard_class wanted)
{
    evaluator *judge = new_judge(of);
    const hazard *met = NULL;
    evaluator_visit(judge, vec_last(&shown->valuations), NULL);
    vec_each (each, &of->wiring->table->hazards)
        if (!met && is_of_class(of, each, wanted) &&
            is_true(judge, wiring_hazard(of->wiring, each)))
            met = each;
    budget_require(arena_budget(of->arena), met,
                   "a trace does not end in the fault that it claims");
    return met;
}

bool encoding_cut_at(const protocol_circuit *of, trace *shown, const expr *condition)
{
    evaluator *judge = new_judge(of);
    for (size_t i = 0; i < shown->valuations.count; i++) {
        evaluator_visit(judge, shown->valuations.items[i], NULL);
        if (is_true(judge, condition)) {
            shown->valuations.count = i + 1;
            shown->claims.count = 0;
            shown->loop = NO_LOOP;
            return true;
        }
    }
    return false;
}

static const firing_vec *start_of(const protocol_circuit *of, const uint64_t *first)
{
    const index_vec *addresses = &of->wiring->table->addresses;
    for (size_t i = 0; i < of->starts.count; i++) {
        size_t same = 0;
        while (same < addresses->count &&
               (int64_t)first[of->wiring->circuit->offsets.items[same]] ==
                   of->starts.items[i][addresses->items[same]])
            same++;
        if (same == addresses->count)
            return &of->start_chains.items[i];
    }
    budget_require(arena_budget(of->arena), false, "a trace does not begin in an initial state");
    return NULL;
}

/* NULL where the state has no step, and repeats. */
static const transition *transition_at(const protocol_circuit *of, evaluator *judge,
                                       const trace *shown, size_t position)
{
    const transition_table *table = of->wiring->table;
    evaluator_visit(judge, shown->valuations.items[position], trace_successor(shown, position));
    budget_spend(arena_budget(of->arena), table->transitions.count);
    for (size_t i = 0; i < table->transitions.count; i++)
        if (is_true(judge, of->wiring->taken[i]))
            return &table->transitions.items[i];
    return NULL;
}

static void add_firings(arena *results, protocol_run *run, const firing_vec *added, bool ends_step)
{
    vec_each (each, added)
        vec_push(results, &run->firings, *each);
    if (ends_step)
        run_add_step(results, run, (chain){0});
}

/* A loop of the run begins at the first state of the protocol within that of the trace. If there is
 * none, the loop is one step that goes round for ever. */
static void add_steps(const protocol_circuit *of, arena *results, const trace *shown,
                      protocol_run *run)
{
    evaluator *judge = new_judge(of);
    size_t count = shown->valuations.count, closing = NO_LOOP;
    for (size_t i = 0; i + (shown->loop == NO_LOOP) < count; i++) {
        const transition *taken = transition_at(of, judge, shown, i);
        if (!taken) {
            run->ending = RUN_ENDS_STOPPED;
            return;
        }
        if (i >= shown->loop && closing == NO_LOOP && !taken->from) {
            closing = i;
            run->loop = run->step_ends.count - 1;
        }
        add_firings(results, run, &taken->firings, !taken->to);
    }
    if (shown->loop == NO_LOOP)
        return;
    run->ending = RUN_ENDS_IN_LOOP;
    if (closing == NO_LOOP) {
        run->loop = run->step_ends.count - 1;
        run_add_step(results, run, (chain){0});
    }
    for (size_t i = shown->loop; closing != NO_LOOP && i < closing; i++) {
        const transition *taken = transition_at(of, judge, shown, i);
        add_firings(results, run, &taken->firings, !taken->to);
    }
}

static void add_claims(const protocol_circuit *of, arena *results, const trace *shown,
                       protocol_run *run)
{
    size_t last = run->step_ends.count - 1 - (run->ending == RUN_ENDS_IN_LOOP);
    vec_each (each, &shown->claims) {
        const formula *original = wiring_original(of->wiring, each->formula);
        if (original)
            vec_push(results, &run->claims,
                     (claim){original, each->value, each->first < last ? each->first : last,
                             each->last < last ? each->last : last});
    }
}

protocol_run *encoding_run(const protocol_circuit *of, arena *results, const trace *shown,
                           const hazard *last)
{
    protocol_run *run = arena_new(results, protocol_run);
    if (shown) {
        add_firings(results, run, start_of(of, shown->valuations.items[0]), true);
        add_steps(of, results, shown, run);
    }
    if (last) {
        add_firings(results, run, &last->firings, true);
        run->ending = RUN_ENDS_IN_FAULT;
    }
    run->firings.count = vec_last(&run->step_ends);
    if (shown && expr_is(of->wiring->visible, true))
        add_claims(of, results, shown, run);
    return run;
}
