#include "check/protocol/export.h"

#include "check/circuit/export.h"
#include "check/circuit/form.h"
#include "check/protocol/encoding.h"

/* The circuit, with a docket of its own. */
typedef struct {
    docket docket;
    circuit_system system;
    bool is_binary;
    kripke_bytes bytes;
} stand_in;

static const property *avoidance(const protocol_circuit *of, const expr *bad, const char *text)
{
    expr_pool *pool = of->wiring->pool;
    property made = {.logic = LOGIC_INVARIANT,
                     .formula = formula_atom(pool, expr_not(pool, bad), (span){0}),
                     .text = text};
    return arena_copy(of->arena, &made, sizeof made);
}

/* A cover becomes a bad state, so a counterexample is its witness. */
static const property *property_of(const protocol_circuit *of, const requirement *asked,
                                   const wired_requirement *wired)
{
    expr_pool *pool = of->wiring->pool;
    const expr *bad = wired->goal ? wired->goal : wired->deadlock;
    bad = bad ? bad : expr_boolean(pool, false);
    if (wired->temporal || wired->obstacle)
        return wired->temporal;
    if (asked->kind == REQUIRE_SAFETY) {
        bad = term_or(pool, bad, encoding_hazards(of, (hazard_class){HAZARD_MARK, ANY_ALARM}));
        bad = term_or(pool, bad, encoding_hazards(of, (hazard_class){.kind = HAZARD_ERROR}));
    } else if (asked->kind == REQUIRE_COVER && !asked->condition) {
        bad = encoding_hazards(of, (hazard_class){HAZARD_MARK, asked->mark});
    }
    if (asked->kind != REQUIRE_COVER)
        bad = term_or(pool, bad, wired->failure);
    return avoidance(of, bad, asked->name ? asked->name : asked->text);
}

static void add_property(stand_in *to, const property *added, size_t number)
{
    to->docket.results[to->docket.count].property.number = number;
    to->docket.meanings[to->docket.count++] = added;
}

static void state_properties(stand_in *made, const docket *asked, const protocol_circuit *of)
{
    diagnostics *messages = &asked->model->messages;
    for (size_t i = 0; i < asked->count; i++) {
        const requirement *meant = asked->meanings[i];
        size_t number = asked->results[i].property.number;
        const property *stated = property_of(of, meant, &of->wired[i]);
        if (stated)
            add_property(made, stated, number);
        else
            diagnose(messages, SEVERITY_WARNING, meant->place, "property %zu is left out: %s",
                     number, of->wired[i].obstacle);
    }
    const expr *beyond =
        term_or(of->wiring->pool, encoding_hazards(of, (hazard_class){.kind = HAZARD_GAP}),
                encoding_hazards(of, (hazard_class){.kind = HAZARD_OUTGROWN}));
    if (expr_is(beyond, false))
        return;
    add_property(made, avoidance(of, beyond, "the circuit has every run of the model"),
                 asked->count + 1);
    diagnose(messages, SEVERITY_WARNING, (span){0},
             "the circuit may lack some runs, as with more processes or longer loops");
    diagnose_hint(messages, "it lacks none if its last bad state, which was added, is unreachable");
}

static void export_stand_in(void *argument)
{
    stand_in *made = argument;
    made->bytes = export_circuit(&made->docket, made->is_binary);
}

kripke_bytes export_protocol(docket *asked, bool is_binary)
{
    kripke_model *model = asked->model;
    arena *arena = asked->arena;
    const protocol_circuit *encoded =
        encode_protocol(arena, model->system, (const requirement *const *)asked->meanings,
                        asked->count, asked->options->weak_fairness, true);
    if (encoded->obstacle)
        refuse(&model->messages, (span){0}, "this model has no circuit: %s", encoded->obstacle);
    if (encoded->start_hazards.count)
        refuse(&model->messages, (span){0},
               "this model has no circuit: it meets an error, assertion or cover as it starts");
    stand_in made = {.docket = {.model = model,
                                .options = asked->options,
                                .arena = arena,
                                .meanings = arena_array(arena, const void *, asked->count + 1),
                                .results = arena_array(arena, kripke_result, asked->count + 1)},
                     .system = {.circuit = encoded->wiring->circuit},
                     .is_binary = is_binary};
    state_properties(&made, asked, encoded);

    void *own = model->system;
    model->system = &made.system;
    stop_reason reason = budget_run(&model->budget, UNLIMITED_EFFORT, export_stand_in, &made);
    model->system = own;
    if (reason != STOP_NONE)
        budget_stop(&model->budget, reason);
    return made.bytes;
}
