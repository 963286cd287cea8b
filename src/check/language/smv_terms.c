/* The calls of kripke/smv.h. */
#include <inttypes.h>
#include <math.h>
#include <string.h>

#include "base/prose.h"
#include "check/circuit/form.h"
#include "check/circuit/narrate.h"
#include "check/circuit/settle.h"
#include "check/load.h"
#include "circuit/ties.h"
#include "engine/symbolic/symbolic.h"
#include "evidence/replay.h"
#include "lang/smv/echo.h"

enum {
    MOST_LISTED_VALUES = 256 /* of a range */
};

/* A public call and its arguments, of which each uses some. */
typedef struct request {
    void (*job)(struct request *asked, arena *results, const circuit_system *system);
    kripke_model *model;
    const char *const *texts;
    size_t count;
    bool anywhere, has_state;
    kripke_smv_formula *formulas;
    kripke_smv_symbol *symbols;
    kripke_smv_reach reach;
    const kripke_trace *run;
} request;

static void run_request(void *argument)
{
    request *asked = argument;
    kripke_model *model = asked->model;
    if (model->language != &SMV_LANGUAGE)
        refuse(&model->messages, (span){0}, "no SMV model is loaded");
    asked->job(asked, model->checked.arena, model->system);
}

static kripke_status ask(request *asked)
{
    return status_of(model_run_reported(asked->model, run_request, asked));
}

/* ---- Formulas ---- */

static void tell_formulas(request *asked, arena *results, const circuit_system *system)
{
    kripke_model *model = asked->model;
    size_t count = asked->count ? asked->count : model->properties.count;
    kripke_smv_formula *told = arena_array(results, kripke_smv_formula, count);
    const ties *tied = ties_new(results, system->circuit);
    for (size_t i = 0; i < count; i++) {
        const source *text =
            asked->count ? copy_or_refuse(model->loaded.arena, "<property>", asked->texts[i],
                                          strlen(asked->texts[i]), &model->messages)
                         : NULL;
        property meant =
            text ? smv_read_property(model->syntax, text) : system->circuit->properties.items[i];
        told[i] =
            (kripke_smv_formula){text ? smv_echo_text(model->syntax, results, text)
                                      : smv_echo_own(model->syntax, results, i),
                                 meant.kind, meant.name, meant.instance, ties_count(tied, &meant)};
    }
    asked->formulas = told;
}

kripke_status kripke_smv_formulas(kripke_model *model, const char *const *texts, size_t text_count,
                                  const kripke_smv_formula **formulas)
{
    request asked = {.job = tell_formulas, .model = model, .texts = texts, .count = text_count};
    kripke_status status = ask(&asked);
    *formulas = asked.formulas;
    return status;
}

/* ---- Symbols ---- */

static const char *type_text(arena *results, const expr_pool *pool, const domain *of)
{
    if (of->type.kind == TYPE_BOOLEAN)
        return "boolean";
    if (of->type.kind == TYPE_WORD)
        return arena_format(results, "%ssigned word[%" PRIu32 "]", of->type.is_signed ? "" : "un",
                            of->type.width);
    if (!of->values && of->size > MOST_LISTED_VALUES)
        return arena_format(results, "%" PRId64 " .. %" PRId64, of->type.low, of->type.high);
    prose text = {.arena = results};
    for (uint64_t code = 0; code < of->size; code++)
        prose_add(&text, "%s%s", code ? ", " : "{",
                  value_text(results, pool, of->type, &(uint64_t){domain_value(of, code)}));
    prose_add(&text, "}");
    return prose_text(&text);
}

static void tell_symbols(request *asked, arena *results, const circuit_system *system)
{
    enum {
        READS_STATE = 1,
        READS_INPUT = 2
    };
    const circuit *circuit = system->circuit;
    const expr_pool *pool = circuit->exprs;
    size_t count = circuit->variables.count + circuit->definitions.count;
    kripke_smv_symbol *told = arena_array(results, kripke_smv_symbol, count), *next = told;
    const char **types = arena_array(results, const char *, pool->domains.count);
    for (size_t i = 0; i < circuit->variables.count; i++) {
        const variable *named = &circuit->variables.items[i];
        const domain *of = named->domain;
        types[of->id] = types[of->id] ? types[of->id] : type_text(results, pool, of);
        *next++ = (kripke_smv_symbol){named->name,
                                      named->is_input                          ? KRIPKE_SMV_INPUT
                                      : smv_is_frozen(asked->model->syntax, i) ? KRIPKE_SMV_FROZEN
                                                                               : KRIPKE_SMV_STATE,
                                      types[of->id], of->size ? log2((double)of->size) : of->bits};
    }
    uint8_t *reads = arena_array(results, uint8_t, pool->all.count);
    vec_each (each, &pool->all) {
        const expr *read = *each;
        if (read->op == EXPR_VARIABLE)
            reads[read->id] =
                circuit->variables.items[read->number].is_input ? READS_INPUT : READS_STATE;
        for (int i = 0; i < 3 && read->operands[i]; i++)
            reads[read->id] |= reads[read->operands[i]->id];
    }
    vec_each (defined, &circuit->definitions) {
        int read =
            defined->value->reads_next ? READS_STATE | READS_INPUT : reads[defined->value->id];
        *next++ = (kripke_smv_symbol){.name = defined->name,
                                      .section = read == READS_INPUT  ? KRIPKE_SMV_INPUT_DEFINE
                                                 : read & READS_INPUT ? KRIPKE_SMV_STEP_DEFINE
                                                                      : KRIPKE_SMV_STATE_DEFINE};
    }
    asked->symbols = told;
    asked->count = count;
}

kripke_status kripke_smv_symbols(kripke_model *model, const kripke_smv_symbol **symbols,
                                 size_t *count)
{
    request asked = {.job = tell_symbols, .model = model};
    kripke_status status = ask(&asked);
    *symbols = asked.symbols;
    *count = asked.count;
    return status;
}

/* ---- The state space ---- */

static symbolic_engine *start_engine(const request *asked, arena *scratch,
                                     const circuit_system *system)
{
    symbolic_options *options = arena_new(scratch, symbolic_options);
    options->order = system->order;
    symbolic_engine *engine = symbolic_new(scratch, system->circuit, options);
    fault_search faults = symbolic_find_fault(engine, asked->model->checked.arena);
    if (faults.trace)
        refuse_faulty_circuit(asked->model, system->circuit, faults.trace);
    return engine;
}

static void measure(request *asked, arena *results, const circuit_system *system)
{
    arena *scratch = arena_open_scratch(&asked->model->budget);
    symbolic_engine *engine = start_engine(asked, scratch, system);
    asked->reach = (kripke_smv_reach){.states = symbolic_count_states(engine, results)};
    asked->reach.diameter = symbolic_diameter(engine);
    arena_close(scratch);
}

kripke_status kripke_smv_measure(kripke_model *model, kripke_smv_reach *reach)
{
    request asked = {.job = measure, .model = model};
    kripke_status status = ask(&asked);
    *reach = asked.reach;
    return status;
}

/* The same rules, in which every state is initial. */
static circuit *starting_anywhere(arena *arena, const circuit *whole)
{
    circuit *made = arena_copy(arena, whole, sizeof *whole);
    made->constraints[PHASE_INITIAL].count = 0;
    made->variables.items = arena_copy(arena, whole->variables.items,
                                       whole->variables.count * sizeof *whole->variables.items);
    vec_each (each, &made->variables)
        each->assigned[PHASE_INITIAL] = (rule){0};
    return made;
}

static void find_dead_end(request *asked, arena *results, const circuit_system *system)
{
    const circuit *whole = system->circuit;
    if (!whole->constraints[PHASE_INVARIANT].count && !whole->constraints[PHASE_STEP].count)
        return;
    arena *scratch = arena_open_scratch(&asked->model->budget);
    circuit_system meant = *system;
    if (asked->anywhere)
        meant.circuit = starting_anywhere(scratch, whole);
    trace *found = symbolic_find_dead_end(start_engine(asked, scratch, &meant), results);
    if (found) {
        referee *judge = referee_new(scratch, meant.circuit);
        replay_run(judge, found);
        asked->run = narrate_trace(results, judge, found, (definition_list){0}, false);
    }
    arena_close(scratch);
}

kripke_status kripke_smv_find_dead_end(kripke_model *model, bool anywhere, const kripke_trace **run)
{
    request asked = {.job = find_dead_end, .model = model, .anywhere = anywhere};
    kripke_status status = ask(&asked);
    *run = asked.run;
    return status;
}

static void seek_state(request *asked, arena *results, const circuit_system *system)
{
    (void)results;
    arena *scratch = arena_open_scratch(&asked->model->budget);
    circuit_system meant = *system;
    meant.circuit = starting_anywhere(scratch, system->circuit);
    asked->has_state = symbolic_has_initial_state(start_engine(asked, scratch, &meant));
    arena_close(scratch);
}

kripke_status kripke_smv_has_state(kripke_model *model, bool *answer)
{
    request asked = {.job = seek_state, .model = model};
    kripke_status status = ask(&asked);
    *answer = asked.has_state;
    return status;
}
