#include "check/circuit/unfold.h"

#include <math.h>
#include <string.h>

#include "base/prose.h"
#include "check/circuit/settle.h"
#include "check/observe.h"
#include "engine/symbolic/stepper.h"
#include "expr/evaluate.h"
#include "graph/builder.h"

enum {
    MOST_STEPS_WITH_INPUTS = 1 << 20 /* where each value of the inputs is a step of its own */
};

typedef struct {
    kripke_model *model;
    arena *arena;
    const circuit *circuit;
    evaluator *evaluator;
    name_table states; /* packed, by number */
    uint64_t *packed;
    size_t packed_bytes;
    graph_builder builder;
} unfolding;

/* ---- States ---- */

static uint64_t low_bits(uint64_t value, uint32_t count)
{
    return count < 64 ? value & ((UINT64_C(1) << count) - 1) : value;
}

static uint32_t intern_state(unfolding *u, const uint64_t *valuation)
{
    const circuit *of = u->circuit;
    memset(u->packed, 0, u->packed_bytes + 2 * sizeof *u->packed);
    size_t at = 0;
    for (size_t i = 0; i < of->variables.count; i++) {
        const variable *each = &of->variables.items[i];
        const uint64_t *slot = valuation + of->offsets.items[i];
        for (uint32_t done = 0; !each->is_input && done < each->domain->bits; done += 64) {
            uint64_t code = *slot++;
            if (each->domain->type.kind == TYPE_SCALAR)
                domain_code(each->domain, (int64_t)code, &code);
            u->packed[at / 64] |= code << at % 64;
            u->packed[at / 64 + 1] |= code >> 1 >> (63 - at % 64);
            at += each->domain->bits - done < 64 ? each->domain->bits - done : 64;
        }
    }
    return name_intern(&u->states, u->packed, u->packed_bytes)->id;
}

/* Leaves the inputs as they are. */
static void recall_state(const unfolding *u, uint32_t state, uint64_t *valuation)
{
    const circuit *of = u->circuit;
    memcpy(u->packed, u->states.by_id.items[state]->text, u->packed_bytes);
    size_t at = 0;
    for (size_t i = 0; i < of->variables.count; i++) {
        const variable *each = &of->variables.items[i];
        uint64_t *slots = valuation + of->offsets.items[i];
        if (each->is_input)
            continue;
        *slots = 0;
        for (uint32_t done = 0; done < each->domain->bits; done += 64) {
            uint32_t count = each->domain->bits - done < 64 ? each->domain->bits - done : 64;
            uint64_t high = u->packed[at / 64 + 1] << 1 << (63 - at % 64);
            slots[done / 64] = low_bits(u->packed[at / 64] >> at % 64 | high, count);
            at += count;
        }
        if (each->domain->type.kind == TYPE_SCALAR)
            *slots = (uint64_t)domain_value(each->domain, *slots);
    }
}

static const char *describe(const graph *of, arena *arena, uint32_t state)
{
    const unfolding *u = of->origin;
    uint64_t *valuation = arena_array(arena, uint64_t, u->circuit->slot_count);
    recall_state(u, state, valuation);
    prose text = {.arena = arena};
    for (size_t i = 0; i < u->circuit->variables.count; i++) {
        const variable *each = &u->circuit->variables.items[i];
        if (!each->is_input)
            prose_add(&text, "%s%s = %s", text.bytes.count ? ", " : "", each->name,
                      value_text(arena, u->circuit->exprs, each->domain->type,
                                 valuation + u->circuit->offsets.items[i]));
    }
    return prose_text(&text);
}

static bool holds(const unfolding *u, const expr *condition)
{
    evaluation found = evaluate(u->evaluator, condition);
    if (found.fault)
        refuse(&u->model->messages, found.fault->place, "run-time error in a condition: %s",
               found.fault->message);
    return *found.slots != 0;
}

static void add_labels(const unfolding *u, const unfold_request *request, uint64_t *valuation)
{
    graph *made = u->builder.graph;
    for (size_t i = 0; i < request->observed_count; i++)
        vec_push(u->arena, &made->labels,
                 (graph_label){request->observed[i].name, bits_new(u->arena, made->state_count)});
    for (uint32_t state = 0; request->observed_count && state < made->state_count; state++) {
        budget_spend(arena_budget(u->arena), u->circuit->variables.count + 1);
        recall_state(u, state, valuation);
        evaluator_visit(u->evaluator, valuation, NULL);
        for (size_t i = 0; i < request->observed_count; i++)
            if (holds(u, request->observed[i].condition))
                bits_add(made->labels.items[i].states, state);
    }
}

/* ---- Steps ---- */

static void add_actors(const unfolding *u)
{
    graph *made = u->builder.graph;
    const domain *processes = u->circuit->variables.items[u->circuit->scheduler].domain;
    made->actor_count = (uint32_t)processes->size;
    const char **names = arena_array(u->arena, const char *, made->actor_count);
    for (uint32_t i = 0; i < made->actor_count; i++) {
        uint64_t value = (uint64_t)domain_value(processes, i);
        names[i] = value_text(u->arena, u->circuit->exprs, processes->type, &value);
        vec_push(u->arena, &made->casts, (index_vec){arena_copy(u->arena, &i, sizeof i), 1, 1});
    }
    made->actor_names = names;
}

static uint32_t action_of(const unfolding *u, const step_conditions *conditions, char *values,
                          uint64_t *from, const uint64_t *to)
{
    const circuit *of = u->circuit;
    for (size_t i = 0; i < of->variables.count; i++)
        if (of->variables.items[i].is_input)
            memcpy(from + of->offsets.items[i], to + of->offsets.items[i],
                   type_slots(of->variables.items[i].domain->type) * sizeof *to);
    evaluator_visit(u->evaluator, from, to);
    for (size_t i = 0; i < conditions->count; i++)
        values[i] = holds(u, conditions->items[i]) ? '1' : '0';
    return name_intern(&u->builder.graph->actions, values, conditions->count)->id;
}

static void add_edge(unfolding *u, uint32_t source, uint32_t action, const uint64_t *to)
{
    const circuit *of = u->circuit;
    graph_builder_add(&u->builder, source, action, intern_state(u, to));
    uint64_t process;
    if (of->scheduler != NO_VARIABLE &&
        domain_code(of->variables.items[of->scheduler].domain,
                    (int64_t)to[of->offsets.items[of->scheduler]], &process))
        graph_builder_cast(&u->builder, (uint32_t)process);
}

/* At most `ways` of the `count` steps from one state lead to the same state. */
static uint64_t checked_count(const unfolding *u, const unfold_request *request, double count,
                              double ways)
{
    double most = request->most_states ? (double)request->most_states : GRAPH_MAX_COUNT;
    if (count / ways > most || (double)u->states.by_id.count > most)
        refuse_too_many_states(u->model, request);
    uint32_t most_steps = isinf(ways) ? MOST_STEPS_WITH_INPUTS : GRAPH_MAX_COUNT;
    if (count + (double)u->builder.edges.count > most_steps)
        refuse(&u->model->messages, (span){0}, "the model has more than %u steps", most_steps);
    return (uint64_t)count;
}

static void explore(unfolding *u, const unfold_request *request, const step_conditions *conditions)
{
    const circuit *of = u->circuit;
    budget *budget = arena_budget(u->arena);
    arena *scratch = arena_open_scratch(budget);
    stepper *steps = stepper_new(scratch, of);
    stepper_prepare_for_all(steps);
    if (!conditions->count)
        stepper_merge_inputs(steps);
    uint64_t *from = arena_array(scratch, uint64_t, of->slot_count);
    uint64_t *to = arena_array(scratch, uint64_t, of->slot_count);
    char *values = arena_array(scratch, char, conditions->count);
    double ways = conditions->count ? INFINITY : fmax(u->builder.graph->actor_count, 1);
    for (uint64_t i = 0, count = checked_count(u, request, stepper_visit(steps, NULL, NULL), 1);
         i < count; i++) {
        budget_spend(budget, of->variables.count + 1);
        stepper_choose(steps, i, to);
        vec_push(u->arena, &u->builder.graph->initial, intern_state(u, to));
    }
    for (uint32_t state = 0; state < u->states.by_id.count; state++) {
        budget->progress = (progress){"unfolding", .nodes = u->states.by_id.count};
        recall_state(u, state, from);
        uint64_t count = checked_count(u, request, stepper_visit(steps, from, NULL), ways);
        for (uint64_t i = 0; i < count; i++) {
            budget_spend(budget, of->variables.count + 1);
            stepper_choose(steps, i, to);
            add_edge(u, state,
                     conditions->count ? action_of(u, conditions, values, from, to) : SILENT_ACTION,
                     to);
        }
    }
    arena_close(scratch);
}

/* A step that faults may go anywhere, so there must be none. */
static void require_no_fault(kripke_model *model, const circuit *of)
{
    arena *scratch = arena_open_scratch(&model->budget);
    symbolic_engine *engine = symbolic_new(scratch, of, &(symbolic_options){0});
    trace *run = symbolic_find_fault(engine, model->running->arena).trace;
    if (run)
        refuse_faulty_circuit(model, of, run);
    arena_close(scratch);
}

graph *unfold_circuit_steps(kripke_model *model, arena *arena, const unfold_request *request,
                            const step_conditions *conditions)
{
    const circuit *of = ((const circuit_system *)model->system)->circuit;
    for (size_t i = 0; i < request->observed_count; i++)
        if (circuit_reads_step(of, &model->budget, request->observed[i].condition))
            refuse(&model->messages, (span){0},
                   "`%s` reads an input or the next state, so it cannot label a state",
                   request->observed[i].name);
    require_no_fault(model, of);
    size_t bits = 0;
    vec_each (each, &of->variables)
        bits += each->is_input ? 0 : each->domain->bits;
    unfolding *u = arena_new(arena, unfolding);
    *u = (unfolding){.model = model,
                     .arena = arena,
                     .circuit = of,
                     .evaluator = evaluator_new(arena, of->exprs, of->offsets.items),
                     .states.arena = arena,
                     .packed = arena_array(arena, uint64_t, bits_words(bits) + 2),
                     .packed_bytes = (bits + 7) / 8,
                     .builder.graph = graph_new(arena)};
    if (of->scheduler != NO_VARIABLE)
        add_actors(u);
    explore(u, request, conditions);
    graph *made = graph_builder_finish(&u->builder, (uint32_t)u->states.by_id.count);
    made->describe = describe;
    made->origin = u;
    add_labels(u, request, arena_array(arena, uint64_t, of->slot_count));
    return made;
}

graph *unfold_circuit(kripke_model *model, arena *arena, const unfold_request *request)
{
    return unfold_circuit_steps(model, arena, request, &(step_conditions){0});
}
