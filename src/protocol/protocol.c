#include "protocol/protocol.h"

#include <inttypes.h>
#include <string.h>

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

typedef VEC(char) line;

static void add_binding(arena *arena, line *to, const char *name, const char *value)
{
    if (!value)
        return;
    const char *text = arena_format(arena, "%s%s%s%s", to->count ? ", " : "", name ? name : "",
                                    name ? "=" : "", value);
    vec_reserve(arena, to, to->count + strlen(text) + 1);
    to->count = (size_t)(stpcpy(to->items + to->count, text) - to->items);
}

const char *protocol_describe(const protocol *of, arena *arena, const cell *memory)
{
    line text = {0};
    vec_each (member, &of->actors)
        if (member->address != NO_CELL_ADDRESS && !actor_point(member, memory)->is_absent)
            add_binding(arena, &text, of->actors.count > 1 ? member->name : NULL,
                        actor_point(member, memory)->name);
    vec_each (each, &of->variables)
        add_binding(arena, &text, each->name, shown_text(each, arena, memory));
    return text.count ? text.items : "";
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
