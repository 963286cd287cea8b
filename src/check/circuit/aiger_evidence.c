#include "check/circuit/aiger_evidence.h"

#include <inttypes.h>

#include "lang/aiger/aiger.h"

/* A symbol such as "= 6" names the literal of the model that an input or latch stands for. */
static const char *model_literal(arena *scratch, const circuit *circuit, uint32_t bit)
{
    return bit < circuit->variables.count ? arena_format(scratch, "= %" PRIu32, 2 * (bit + 1))
                                          : NULL;
}

kripke_bytes write_certificate(arena *results, const inquiry *inquiry, const schematic *witness)
{
    arena *scratch = arena_open_scratch(arena_budget(results));
    const circuit_system *system = inquiry->model->system;
    aiger_design design = {.machine = witness};
    vec_push(scratch, &design.bads, witness->bad);
    if (system->design) {
        design.names[AIGER_INPUTS] = arena_array(scratch, const char *, witness->inputs.count);
        design.names[AIGER_LATCHES] = arena_array(scratch, const char *, witness->latches.count);
        for (size_t i = 0; i < witness->inputs.count; i++)
            design.names[AIGER_INPUTS][i] =
                model_literal(scratch, system->circuit, witness->inputs.items[i].bit);
        for (size_t i = 0; i < witness->latches.count; i++)
            design.names[AIGER_LATCHES][i] =
                model_literal(scratch, system->circuit, witness->latches.items[i].bit);
    }
    aiger_bytes bytes =
        aiger_write(results, &design, inquiry->options->certificates == KRIPKE_AIGER_BINARY);
    arena_close(scratch);
    return (kripke_bytes){bytes.items, bytes.count};
}

static void put_line(arena *results, aiger_bytes *text, const circuit *circuit,
                     const uint64_t *valuation, bool of_inputs)
{
    for (size_t i = 0; i < circuit->variables.count; i++)
        if (circuit->variables.items[i].is_input == of_inputs)
            vec_push(results, text, valuation[circuit->offsets.items[i]] ? '1' : '0');
    vec_push(results, text, '\n');
}

kripke_bytes write_stimulus(arena *results, const circuit *circuit, const property *failed,
                            const trace *run)
{
    aiger_bytes text = {0};
    for (const char *at = arena_format(results, "1\n%s\n", failed->text); *at; at++)
        vec_push(results, &text, *at);
    put_line(results, &text, circuit, run->valuations.items[0], false);
    bool ends_on_step =
        failed->logic == LOGIC_INVARIANT &&
        circuit_reads_step(circuit, arena_budget(results), failed->formula->condition);
    for (size_t i = 0; i + ends_on_step < run->valuations.count; i++)
        put_line(results, &text, circuit, run->valuations.items[i], true);
    vec_push(results, &text, '.');
    vec_push(results, &text, '\n');
    return (kripke_bytes){text.items, text.count};
}
