#include "check/circuit/read_trace.h"

#include <gmp.h>
#include <stdlib.h>
#include <string.h>

#include "check/circuit/narrate.h"
#include "circuit/cone.h"

typedef struct {
    arena *scratch;
    referee *referee;
    const circuit *circuit;
    diagnostics *messages;
    const char *path;
    name_table names;
    index_vec variables; /* by name */
    size_t position;     /* of the state being read */
    bool *is_given;      /* by variable */
    bool lacks_value;    /* the state is one that a fault has left incomplete */
} reader;

/* Values */

static bool parse_word(const char *text, type of, uint64_t *slots)
{
    const char *separator = strchr(text, '_');
    mpz_t number;
    bool parsed = mpz_init_set_str(number, separator ? separator + 1 : "", 10) == 0;
    if (text[0] == '-')
        mpz_neg(number, number);
    mpz_fdiv_r_2exp(number, number, of.width);
    for (uint32_t i = 0; i < type_slots(of); i++)
        slots[i] = mpz_getlimbn(number, i);
    mpz_clear(number);
    return parsed;
}

static bool parse_scalar(const expr_pool *pool, const char *text, const domain *of, uint64_t *slot)
{
    const name *symbol = name_find(&pool->symbols, text, strlen(text));
    int64_t value = of->type.kind == TYPE_BOOLEAN ? strcmp(text, "TRUE") == 0
                    : symbol                      ? FIRST_SYMBOL + symbol->id
                                                  : strtoll(text, NULL, 10);
    uint64_t code;
    *slot = (uint64_t)value;
    return domain_code(of, value, &code);
}

/* A text is a value of the domain if that value is written as the same text. */
static bool parse_value(const reader *reader, const char *text, const domain *of, uint64_t *slots)
{
    const expr_pool *pool = reader->circuit->exprs;
    bool parsed = of->type.kind == TYPE_WORD ? parse_word(text, of->type, slots)
                                             : parse_scalar(pool, text, of, slots);
    return parsed && strcmp(text, value_text(reader->scratch, pool, of->type, slots)) == 0;
}

/* Steps */

__attribute__((format(printf, 3, 4))) static _Noreturn void misfit(const reader *reader, span place,
                                                                   const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    refuse_misfit(reader->messages, place, reader->path, reader->position, format, arguments);
}

static void read_value(reader *reader, uint32_t index, const json_t *value, uint64_t *valuation)
{
    const variable *set = &reader->circuit->variables.items[index];
    const char *text = json_string_value(value);
    if (!text)
        misfit(reader, (span){0}, "the value of `%s` is not a string", set->name);
    reader->is_given[index] = true;
    if (!set->is_input && strcmp(text, KRIPKE_NO_VALUE) == 0)
        reader->lacks_value = true;
    else if (!parse_value(reader, text, set->domain,
                          valuation + reader->circuit->offsets.items[index]))
        misfit(reader, set->place, "`%s` is not a value of `%s`", text, set->name);
}

static void read_values(reader *reader, json_t *values, bool are_inputs, uint64_t *valuation)
{
    const char *key;
    json_t *value;
    json_object_foreach(values, key, value)
    {
        const name *known = name_find(&reader->names, key, strlen(key));
        uint32_t index = known ? reader->variables.items[known->id] : NO_VARIABLE;
        if (!known || reader->circuit->variables.items[index].is_input != are_inputs)
            misfit(reader, (span){0}, "the model has no %s `%s`",
                   are_inputs ? "input" : "state variable", key);
        read_value(reader, index, value, valuation);
    }
}

/* Values that the step does not give stay as they were in `valuation`. */
static void read_step(reader *reader, const json_t *step, bool is_left, uint64_t *valuation)
{
    const circuit *circuit = reader->circuit;
    if (!json_is_object(json_object_get(step, "state")))
        misfit(reader, (span){0}, "the step has no `state` object");
    read_values(reader, json_object_get(step, "state"), false, valuation);
    read_values(reader, json_object_get(step, "inputs"), true, valuation);
    const json_t *process = json_object_get(step, "process");
    if (process && circuit->scheduler == NO_VARIABLE)
        misfit(reader, (span){0}, "the model has no processes");
    if (process)
        read_value(reader, circuit->scheduler, process, valuation);
    for (size_t i = 0; reader->position == 0 && i < circuit->variables.count; i++) {
        const variable *needed = &circuit->variables.items[i];
        if (!reader->is_given[i] && (is_left || !needed->is_input))
            misfit(reader, needed->place, "it gives `%s` no value", needed->name);
    }
}

/* `what` names the step or state. */
static void require_legal(const reader *reader, const ruling *made, const char *what)
{
    if (made->kind == RULING_FAULT)
        misfit(reader, made->site.message ? made->site.place : made->rule.place, "%s",
               narrate_fault(reader->scratch, reader->circuit, made));
    if (made->kind == RULING_ILLEGAL && made->variable != NO_VARIABLE)
        misfit(reader, made->rule.place, "%s gives `%s` a value that this assignment does not",
               what, reader->circuit->variables.items[made->variable].name);
    if (made->kind == RULING_ILLEGAL)
        misfit(reader, made->rule.place, "%s breaks this constraint", what);
}

static void read_loop(reader *reader, const json_t *saved, trace *run)
{
    run->loop = saved_loop(saved, run->valuations.count, reader->path, reader->messages);
    if (run->loop == NO_LOOP || !run->valuations.count)
        return;
    run->loop_is_partial = json_is_true(json_object_get(saved, "loop_is_partial"));

    /* The property is unknown here, so a partial loop is held to what every cone has. */
    const bool *minded =
        run->loop_is_partial ? cone_new(reader->scratch, reader->circuit)->holds : NULL;
    ruling made = referee_rule_partly(reader->referee, vec_last(&run->valuations),
                                      run->valuations.items[run->loop], minded);
    reader->position = run->valuations.count - 1;
    require_legal(reader, &made, "the step that closes the loop");
}

static trace read_run(reader *reader, arena *arena, const json_t *saved)
{
    const json_t *steps = json_object_get(saved, "steps");
    size_t length = json_array_size(steps), bytes = reader->circuit->slot_count * sizeof(uint64_t);
    bool has_loop = json_is_integer(json_object_get(saved, "loop"));
    trace run = {.loop = NO_LOOP};
    for (size_t i = 0; i < length; i++) {
        reader->position = i;
        const uint64_t *from = i ? vec_last(&run.valuations) : NULL;
        uint64_t *to = from ? arena_copy(arena, from, bytes) : arena_allocate(arena, 1, bytes);
        read_step(reader, json_array_get(steps, i), i + 1 < length || has_loop, to);
        ruling made = {.kind = RULING_FAULT};
        if (!reader->lacks_value)
            made = referee_rule(reader->referee, from, to);
        if (made.kind == RULING_FAULT && i + 1 == length && !has_loop) {
            warn_of_saved_fault(reader->messages);
            return run;
        }
        if (reader->lacks_value)
            misfit(reader, (span){0}, "a variable has no value, and yet the run goes on");
        require_legal(reader, &made, i ? "the step to it" : "the initial state");
        vec_push(arena, &run.valuations, to);
    }
    read_loop(reader, saved, &run);
    return run;
}

trace read_trace(arena *arena, referee *referee, const saved_trace *file)
{
    const circuit *circuit = referee->circuit;
    struct arena *scratch = arena_open_scratch(arena_budget(arena));
    reader made = {.scratch = scratch,
                   .referee = referee,
                   .circuit = circuit,
                   .messages = file->messages,
                   .path = file->path,
                   .names.arena = scratch,
                   .is_given = arena_array(scratch, bool, circuit->variables.count)};
    vec_reserve(scratch, &made.variables, circuit->variables.count);
    for (uint32_t i = 0; i < circuit->variables.count; i++) {
        const char *full = circuit->variables.items[i].name;
        if (i != circuit->scheduler)
            made.variables.items[name_intern(&made.names, full, strlen(full))->id] = i;
    }
    trace run = read_run(&made, arena, file->json);
    arena_close(scratch);
    return run;
}
