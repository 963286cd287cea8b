#include "check/timed/inspect.h"

#include <inttypes.h>

#include "check/inspect/dissector.h"
#include "check/model.h"

static const char *read_signal(const void *context, arena *arena, size_t signal)
{
    const stage *on = context;
    const network *of = on->network;
    const cell *memory = on->composer->machine->memory;
    if (signal < of->processes.count) {
        const process *read = &of->processes.items[signal];
        return read->locations.items[memory[read->address]].name;
    }
    const network_variable *read = &of->variables.items[signal - of->processes.count];
    if (read->is_boolean)
        return memory[read->address] ? "true" : "false";
    return arena_format(arena, "%" PRId32, memory[read->address]);
}

legend network_legend(const narrator *of)
{
    const network *model = of->stage->network;
    legend made = {of->arena, &model->program, of->signals, {0}, read_signal, of->stage};
    size_t signal = 0;
    vec_each (each, &model->processes)
        legend_add(&made, each->address, signal++);
    vec_each (each, &model->variables)
        legend_add(&made, each->address, signal++);
    return made;
}

void choose_selections(const network *of, const offer *made, walker *in)
{
    for (size_t i = 0; i < made->edge->selections.count; i++)
        walker_write(in, made->edge->selections.items[i].address, selection_value(of, made, i));
}

static void read_effect(dissector *by, const void *context, effect emitted)
{
    const narrator *teller = context;
    if (emitted.kind == EMIT_RESET)
        dissector_change(
            by, (kripke_binding){clock_signal(teller, (uint32_t)emitted.operands[0]),
                                 arena_format(teller->arena, "%" PRId32, emitted.operands[1])});
}

/* All the guards run before any update does. */
kripke_dissection dissect_action(const narrator *by, action_id id)
{
    composer *steps = by->stage->composer;
    const network *of = by->stage->network;
    legend names = network_legend(by);
    dissector *record = dissector_new(&names, steps->machine->memory, read_effect, by);
    kripke_action told = narrate_action(by, id);
    slice movers = composer_action(steps, id)->movers;
    size_t *beginnings = arena_array(by->arena, size_t, movers.count);
    for (uint32_t i = 0; i < movers.count; i++) {
        const offer *mover = composer_member(steps, movers, i);
        kripke_move move = told.moves[i];
        move.place = public_place(mover->edge->place);
        choose_selections(of, mover, dissector_walker(record));
        beginnings[i] = dissector_begin(
            record, &move, arena_format(by->arena, "%s -> %s", move.source, move.target));
        dissector_run(record, beginnings[i], mover->edge->guard);
        dissector_run(record, beginnings[i], mover->edge->channel);
    }
    for (uint32_t i = 0; i < movers.count; i++)
        dissector_run(record, beginnings[i], composer_member(steps, movers, i)->edge->update);
    kripke_dissection made = dissector_finish(record);
    walker_undo(dissector_walker(record));
    return made;
}
