#include "check/protocol/narrate.h"

#include <inttypes.h>
#include <string.h>

#include "base/prose.h"
#include "base/stress.h"
#include "check/model.h"

enum {
    BLOCK_SIGNALS = UNLESS_STRESSED(256, 2), /* that are compared at once */
};

typedef struct {
    const actor *actor; /* or else */
    const shown_cells *variable;
    const char *value; /* as last told; NULL while it does not exist */
    uint32_t address;  /* of the one cell that decides that, or NO_CELL_ADDRESS */
    bool begins_block; /* so many from here on have such cells, side by side */
} followed;

typedef struct {
    kripke_move move;
    kripke_signal *parameters; /* NULL until the command is first told of */
} told_command;

struct reporter_inner {
    followed *followed; /* by signal */
    cell *numbers;      /* by signal: what its cell held when it was last told */
    bool has_told;
    told_command *commands;
    VEC(kripke_binding) changes;
    VEC(kripke_move) moves;
};

static kripke_type type_of(const shown_cells *shown)
{
    static const kripke_type TYPES[] = {[SHOWN_BOOLEAN] = KRIPKE_BOOLEAN,
                                        [SHOWN_INTEGER] = KRIPKE_INTEGER,
                                        [SHOWN_SYMBOL] = KRIPKE_SYMBOL};
    return TYPES[shown->type];
}

static void find_blocks(followed *all, size_t count)
{
    for (size_t i = 0, length = 0; i < count; i++) {
        bool has_cell = all[i].address != NO_CELL_ADDRESS;
        length = length && all[i].address == all[i - 1].address + 1 ? length + 1 : has_cell;
        if (length == BLOCK_SIGNALS) {
            all[i + 1 - length].begins_block = true;
            length = 0;
        }
    }
}

reporter *reporter_new(arena *arena, player *by)
{
    const protocol *of = by->protocol;
    size_t most = of->actors.count + of->variables.count, count = 0;
    kripke_signal *signals = arena_array(arena, kripke_signal, most);
    struct reporter_inner *inner = arena_new(arena, struct reporter_inner);
    inner->followed = arena_array(arena, followed, most);
    vec_each (each, &of->actors) {
        if (each->address == NO_CELL_ADDRESS)
            continue;
        signals[count] = (kripke_signal){.name = each->name, .type = KRIPKE_LOCATION};
        inner->followed[count++] = (followed){.actor = each, .address = each->address};
    }
    vec_each (each, &of->variables) {
        signals[count] = (kripke_signal){.name = each->name, .type = type_of(each)};
        inner->followed[count++] =
            (followed){.variable = each,
                       .address = !each->show || each->is_plain ? each->address : NO_CELL_ADDRESS};
    }
    inner->numbers = arena_array(arena, cell, count);
    find_blocks(inner->followed, count);

    inner->commands = arena_array(arena, told_command, of->commands.count);
    size_t *owned = arena_array(arena, size_t, of->actors.count + 1);
    vec_each (each, &of->commands)
        inner->commands[(*each)->id].move.edge =
            owned[(*each)->actor == NO_ACTOR ? of->actors.count : (*each)->actor]++;
    return arena_copy(arena, &(reporter){arena, by, signals, count, inner}, sizeof(reporter));
}

/* ---- Values ---- */

const char *report_parameter(const reporter *by, arena *arena, const shown_cells *told)
{
    const char *text = shown_text(told, arena, by->player->memory);
    return text ? text : KRIPKE_NO_VALUE;
}

const char *report_value(const reporter *by, arena *arena, size_t signal)
{
    const followed *read = &by->inner->followed[signal];
    if (read->variable)
        return shown_text(read->variable, arena, by->player->memory);
    const control_point *at = &read->actor->points.items[by->player->memory[read->actor->address]];
    return at->is_absent ? NULL : at->name;
}

static bool is_same_text(const char *first, const char *second)
{
    return first == second || (first && second && strcmp(first, second) == 0);
}

kripke_bindings report_changes(reporter *by)
{
    struct reporter_inner *inner = by->inner;
    arena *scratch = arena_open_scratch(arena_budget(by->arena));
    budget_spend(arena_budget(scratch), 1 + by->signal_count / 4);
    inner->changes.count = 0;
    bool is_same_cast = inner->has_told; /* the actors come first */
    for (size_t i = 0; i < by->signal_count; i++) {
        followed *read = &inner->followed[i];
        if (read->address != NO_CELL_ADDRESS) {
            const cell *now = by->player->memory + read->address;
            if (is_same_cast && read->begins_block &&
                !memcmp(now, inner->numbers + i, BLOCK_SIGNALS * sizeof(cell))) {
                i += BLOCK_SIGNALS - 1;
                continue;
            }
            if (is_same_cast && *now == inner->numbers[i])
                continue;
            inner->numbers[i] = *now;
        }
        const char *value = report_value(by, scratch, i);
        if (is_same_text(value, read->value))
            continue;
        is_same_cast &= !read->actor || (value && read->value);
        read->value =
            value && read->variable ? arena_string(by->arena, value, strlen(value)) : value;
        vec_push(by->arena, &inner->changes,
                 (kripke_binding){&by->signals[i], value ? read->value : KRIPKE_NO_VALUE});
    }
    inner->has_told = true;
    arena_close(scratch);
    size_t count = inner->changes.count;
    return (kripke_bindings){
        count ? arena_copy(by->arena, inner->changes.items, count * sizeof(kripke_binding)) : NULL,
        count};
}

/* ---- Steps ---- */

const kripke_move *report_command(reporter *by, const command *told)
{
    told_command *known = &by->inner->commands[told->id];
    if (known->parameters)
        return &known->move;
    const protocol *of = by->player->protocol;
    const actor *mover = told->actor == NO_ACTOR ? NULL : &of->actors.items[told->actor];
    bool has_points = mover && mover->address != NO_CELL_ADDRESS;
    /* An actor that is one instance of a rule is named for it. */
    bool is_rule =
        mover && !has_points && strncmp(mover->name, told->text, strlen(told->text)) == 0;
    known->move.text = is_rule ? mover->name : told->text;
    known->move.place = public_place(told->place);
    known->move.process =
        has_points || (mover && !is_rule && of->actors.count > 1) ? mover->name : NULL;
    known->move.source = has_points ? mover->points.items[told->source].name : NULL;
    known->move.target = has_points ? mover->points.items[told->target].name : NULL;
    known->parameters = arena_array(by->arena, kripke_signal, told->parameters.count + 1);
    for (size_t i = 0; i < told->parameters.count; i++)
        known->parameters[i] = (kripke_signal){.name = told->parameters.items[i].name,
                                               .role = KRIPKE_SELECTION,
                                               .type = type_of(&told->parameters.items[i])};
    return &known->move;
}

kripke_move report_firing(reporter *by, const command *told)
{
    kripke_move move = *report_command(by, told);
    size_t count = told->parameters.count;
    kripke_binding *selections = count ? arena_array(by->arena, kripke_binding, count) : NULL;
    for (size_t i = 0; i < count; i++)
        if (told->parameters.items[i].name)
            selections[move.selections.count++] =
                (kripke_binding){&by->inner->commands[told->id].parameters[i],
                                 report_parameter(by, by->arena, &told->parameters.items[i])};
    move.selections.items = selections;
    return move;
}

static void note_firing(void *watcher, firing next)
{
    reporter *by = watcher;
    if (next.command->text)
        vec_push(by->arena, &by->inner->moves, report_firing(by, next.command));
}

static void print_number(prose *output, cell value, cell letter)
{
    if (letter == 'c')
        prose_add(output, "%c", (unsigned char)value);
    else if (letter == 'u')
        prose_add(output, "%" PRIu32, (uint32_t)value);
    else if (letter == 'x')
        prose_add(output, "%" PRIx32, (uint32_t)value);
    else if (letter == 'o')
        prose_add(output, "%" PRIo32, (uint32_t)value);
    else
        prose_add(output, "%" PRId32, value);
}

static void tell_emissions(const reporter *by, kripke_action *told)
{
    const protocol *of = by->player->protocol;
    prose output = {.arena = by->arena};
    vec_each (emitted, &by->player->emitted) {
        const cell *operands = emitted->operands;
        if (emitted->kind == EMIT_TEXT)
            prose_add(&output, "%s", of->texts.items[operands[0]]);
        else if (emitted->kind == EMIT_NUMBER)
            print_number(&output, operands[0], operands[1]);
    }
    const protocol_mark *alarm = player_alarm(by->player);
    told->alarm = alarm ? alarm->text : NULL;
    told->output = output.bytes.count ? prose_text(&output) : NULL;
}

kripke_action report_step(reporter *by, chain told, step_fate *fate)
{
    player *playing = by->player;
    by->inner->moves.count = 0;
    playing->watch = note_firing;
    playing->watcher = by;
    *fate = player_follow(playing, told);
    playing->watch = NULL;

    size_t count = by->inner->moves.count;
    uint32_t action = chain_action(told);
    kripke_action made = {
        .moves = count ? arena_copy(by->arena, by->inner->moves.items, count * sizeof(kripke_move))
                       : NULL,
        .move_count = count,
        .name =
            action == SILENT_ACTION ? NULL : playing->protocol->actions.by_id.items[action]->text,
        .never_ends = *fate == STEP_CIRCLES};
    tell_emissions(by, &made);
    return made;
}

kripke_trace *report_steps(reporter *by, const protocol_run *run, size_t first, size_t last,
                           size_t loop, bool ends_within_step)
{
    size_t count = last + 1 - first - (loop != NO_LOOP || ends_within_step);
    kripke_step *steps = arena_array(by->arena, kripke_step, count);
    kripke_trace *told = arena_new(by->arena, kripke_trace);
    *told = (kripke_trace){.signals = by->signals,
                           .signal_count = by->signal_count,
                           .steps = steps,
                           .step_count = count,
                           .loop = loop == NO_LOOP ? KRIPKE_NO_LOOP : loop - first,
                           .ending = loop == NO_LOOP ? KRIPKE_ENDS_OPEN : KRIPKE_ENDS_IN_LOOP};
    step_fate fate;
    if (!first) {
        player_reset(by->player);
        if (!count)
            report_changes(by);
        told->start = report_step(by, run_step(run, 0), &fate);
    }
    for (size_t i = 0; i < count; i++) {
        steps[i].changes = report_changes(by);
        if (first + i < last)
            steps[i].action = report_step(by, run_step(run, first + i + 1), &fate);
    }
    if (ends_within_step)
        told->last_changes = report_changes(by);
    return told;
}
