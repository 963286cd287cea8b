#include "check/protocol/read_run.h"

#include <string.h>

#include "check/protocol/narrate.h"
#include "check/telling.h"

/* A statement is known by its process and text. Its number and place only choose among several that
 * fit, so a trace outlasts a model's edits. */
typedef enum {
    BY_NUMBER,
    BY_PLACE,
    BY_TEXT,
} strictness;

typedef struct {
    arena *arena, *scratch; /* the second is for one step */
    diagnostics *messages;
    const char *path;
    reporter *reporter;
    map signals; /* by the number of their name */
    name_table names;
    size_t position; /* of the state being left */

    const json_t *moves, *target; /* of the step being sought; with no target, any will do */
    bool may_go_further;          /* than the moves */
    strictness strictness;
    index_vec told_counts; /* by length of the chain being tried: how many moves it shows */

    firing_vec found;
    bool is_found;
    mishap fault;         /* of a step that has the moves */
    const char *mismatch; /* likewise */
} reader;

__attribute__((format(printf, 3, 4))) static _Noreturn void misfit(const reader *by, span place,
                                                                   const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    refuse_misfit(by->messages, place, by->path, by->position, format, arguments);
}

bool warn_of_alarm(const player *by, diagnostics *messages)
{
    const protocol_mark *passed = player_alarm(by);
    if (passed)
        diagnose(messages, SEVERITY_WARNING, passed->place, "%s", passed->text);
    return passed != NULL;
}

/* ---- Finding a step ---- */

static bool has_number(const json_t *object, const char *key, size_t number)
{
    return (size_t)json_integer_value(json_object_get(object, key)) == number;
}

static bool is_move(const reader *by, const json_t *saved, const command *tried)
{
    const kripke_move *move = report_command(by->reporter, tried);
    bool is_same = saved_has_text(saved, "text", move->text) &&
                   (!move->process || saved_has_text(saved, "process", move->process));
    if (by->strictness <= BY_PLACE)
        is_same &= has_number(saved, "line", move->place.line) &&
                   has_number(saved, "column", move->place.column);
    if (by->strictness == BY_NUMBER)
        is_same &= has_number(saved, "edge", move->edge);
    vec_each (parameter, &tried->parameters)
        is_same =
            is_same && (!parameter->name ||
                        saved_has_text(json_object_get(saved, "selections"), parameter->name,
                                       report_parameter(by->reporter, by->scratch, parameter)));
    return is_same;
}

static bool admits(void *context, chain begun)
{
    reader *by = context;
    const command *tried = begun.firings[begun.count - 1].command;
    uint32_t told = by->told_counts.items[begun.count - 1];
    by->told_counts.count = begun.count;
    vec_push(by->arena, &by->told_counts, told + (tried->text != NULL));
    if (!tried->text)
        return true;
    return told < json_array_size(by->moves) ? is_move(by, json_array_get(by->moves, told), tried)
                                             : by->may_go_further;
}

/* The steps settle every value, so a trace may leave values out. NULL if all fit. */
static const char *find_mismatch(const reader *by, const json_t *values)
{
    const char *key;
    const json_t *value;
    json_object_foreach((json_t *)values, key, value)
    {
        const name *known = name_find(&by->names, key, strlen(key));
        const char *actual = known ? report_value(by->reporter, by->scratch,
                                                  map_find(&by->signals, known->id)->number)
                                   : NULL;
        if (saved_has_text(values, key, actual ? actual : KRIPKE_NO_VALUE))
            continue;
        if (!known)
            return arena_format(by->arena, "it names `%s`, which the model lacks", key);
        return arena_format(by->arena, "the model gives `%s` the value %s, and the trace another",
                            key, actual ? actual : KRIPKE_NO_VALUE);
    }
    return NULL;
}

static bool consider(void *context, chain found, step_fate fate, mishap fault)
{
    reader *by = context;
    bool is_outgrown = fault.site && fault.site->kind == FAULT_OUTGROWN;
    if (by->told_counts.items[found.count] < json_array_size(by->moves) && fate == STEP_ARRIVES)
        return true;
    if (fault.site) {
        by->fault = fault;
        return !is_outgrown;
    }
    const char *mismatch = find_mismatch(by, by->target);
    by->mismatch = mismatch ? mismatch : by->mismatch;
    by->is_found = !mismatch;
    for (size_t i = 0; by->is_found && i < found.count; i++)
        vec_push(by->arena, &by->found, found.firings[i]);
    return !by->is_found;
}

static void seek_step(reader *by, const json_t *step)
{
    by->moves = json_object_get(step, "moves");
    by->may_go_further |= json_is_true(json_object_get(step, "never_ends"));
    by->found.count = 0;
    by->is_found = false;
    by->fault = (mishap){0};
    by->mismatch = NULL;
    by->scratch = arena_open_scratch(arena_budget(by->arena));
    for (int tried = BY_NUMBER; tried <= BY_TEXT && !by->is_found && !by->fault.site; tried++) {
        by->strictness = tried;
        player_visit_steps(by->reporter->player, (step_visitor){consider, admits, by});
    }
    arena_close(by->scratch);
}

/* ---- The run ---- */

static void close_loop(reader *by, const json_t *saved, size_t loop, saved_run *made)
{
    player *playing = by->reporter->player;
    made->run.ending = RUN_ENDS_IN_LOOP;
    made->run.loop = loop;
    made->loop_is_partial = json_is_true(json_object_get(saved, "loop_is_partial"));
    report_changes(by->reporter);
    player_reset(playing);
    for (size_t i = 0; i <= loop; i++)
        player_follow(playing, run_step(&made->run, i));

    /* The property is unknown here, so a partial loop is held only to its control points. */
    kripke_bindings unequal = report_changes(by->reporter);
    if (unequal.count && (!made->loop_is_partial || unequal.items->signal->type == KRIPKE_LOCATION))
        misfit(by, (span){0}, "the loop does not come back to the same `%s`",
               unequal.items->signal->name);
}

/* Whether there is a step to take. */
static bool read_step(reader *by, const json_t *step, bool ends_within, saved_run *made)
{
    by->may_go_further = ends_within;
    seek_step(by, step);
    if (by->is_found)
        return true;
    if (by->fault.site && by->fault.site->kind == FAULT_OUTGROWN) {
        made->outgrown = by->fault.site;
    } else if (by->fault.site && ends_within) {
        diagnose(by->messages, SEVERITY_WARNING, by->fault.site->place, "%s",
                 narrate_mishap(by->messages->arena, by->fault));
        warn_of_saved_fault(by->messages);
    } else if (by->fault.site) {
        misfit(by, by->fault.site->place, "%s", narrate_mishap(by->arena, by->fault));
    } else {
        misfit(by, (span){0}, "%s",
               by->mismatch ? by->mismatch : "the model has no such step here");
    }
    return false;
}

static void read_steps(reader *by, const json_t *saved, saved_run *made)
{
    const json_t *steps = json_object_get(saved, "steps");
    size_t length = json_array_size(steps);
    size_t loop = saved_loop(saved, length, by->path, by->messages);
    player_reset(by->reporter->player);
    for (size_t i = 0; i <= length; i++) {
        const json_t *step = i ? json_array_get(steps, i - 1) : json_object_get(saved, "start");
        bool ends_within = i == length && loop == KRIPKE_NO_LOOP;
        if (ends_within && !json_object_get(step, "moves"))
            return;
        by->position = i ? i - 1 : 0;
        by->target = json_object_get(json_array_get(steps, i), "state");
        if (i < length && !json_is_object(by->target))
            misfit(by, (span){0}, "the step has no `state` object");
        if (!read_step(by, step, ends_within, made))
            return;
        chain found = {by->found.items, by->found.count};
        player_follow(by->reporter->player, found);
        run_add_step(by->arena, &made->run, found);
        if (ends_within)
            warn_of_alarm(by->reporter->player, by->messages);
    }
    if (loop != KRIPKE_NO_LOOP)
        close_loop(by, saved, loop, made);
}

saved_run read_protocol_run(arena *arena, player *by, const saved_trace *file)
{
    struct arena *scratch = arena_open_scratch(arena_budget(arena));
    const json_t *saved = file->json;
    reader made = {.arena = arena,
                   .messages = file->messages,
                   .path = file->path,
                   .reporter = reporter_new(scratch, by),
                   .names.arena = scratch};
    vec_push(arena, &made.told_counts, 0);
    for (size_t i = 0; i < made.reporter->signal_count; i++) {
        const char *signal = made.reporter->signals[i].name;
        uint32_t number = name_intern(&made.names, signal, strlen(signal))->id;
        map_insert(scratch, &made.signals, number)->number = i;
    }
    saved_run read = {0};
    read_steps(&made, saved, &read);
    arena_close(scratch);
    return read;
}
