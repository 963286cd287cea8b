#include "protocol/protocol.h"

#include <inttypes.h>
#include <string.h>

#include "base/prose.h"

protocol *protocol_new(arena *arena)
{
    protocol *made = arena_new(arena, protocol);
    *made = (protocol){.arena = arena,
                       .program.arena = arena,
                       .last_resort = NO_CELL_ADDRESS,
                       .actions.arena = arena,
                       .vocabulary = vocabulary_new(arena)};
    protocol_action(made, SILENT_ACTION_NAME);
    return made;
}

command *protocol_add_command(protocol *to, command added)
{
    added.id = (uint32_t)to->commands.count;
    vec_push(to->arena, &to->commands, arena_copy(to->arena, &added, sizeof added));
    return vec_last(&to->commands);
}

uint32_t protocol_action(protocol *of, const char *name)
{
    return name_intern(&of->actions, name, strlen(name))->id;
}

const char *shown_text(const shown_cells *shown, arena *arena, const cell *memory)
{
    if (shown->show)
        return shown->show(arena, shown->context, memory, shown->address);
    if (shown->type == SHOWN_BOOLEAN)
        return memory[shown->address] ? "true" : "false";
    return arena_format(arena, "%" PRId32, memory[shown->address]);
}

static void add_binding(prose *to, const char *name, const char *value)
{
    if (!value)
        return;
    if (to->bytes.count)
        prose_put(to, ", ");
    if (name) {
        prose_put(to, name);
        prose_put(to, "=");
    }
    prose_put(to, value);
}

const char *protocol_describe(const protocol *of, arena *arena, const cell *memory)
{
    prose text = {.arena = arena};
    vec_each (member, &of->actors)
        if (member->address != NO_CELL_ADDRESS && !actor_point(member, memory)->is_absent)
            add_binding(&text, of->actors.count > 1 ? member->name : NULL,
                        actor_point(member, memory)->name);
    vec_each (each, &of->variables)
        add_binding(&text, each->name, shown_text(each, arena, memory));
    return prose_text(&text);
}

static uint32_t value_count(interval range)
{
    return (uint32_t)range.high - (uint32_t)range.low + 1;
}

uint32_t command_choice_count(const protocol *of, const command *counted)
{
    uint32_t count = 1;
    vec_each (parameter, &counted->parameters)
        count *= value_count(of->program.cells.items[parameter->address].range);
    return count;
}

void firing_choose(const protocol *of, firing chosen, cell *memory)
{
    for (size_t i = chosen.command->parameters.count; i-- > 0;) {
        uint32_t address = chosen.command->parameters.items[i].address;
        interval range = of->program.cells.items[address].range;
        memory[address] = (cell)((uint32_t)range.low + chosen.choice % value_count(range));
        chosen.choice /= value_count(range);
    }
}
