#include "network/blueprint.h"

#include "base/stress.h"

enum {
    LEAST_MEAN_STRETCH = 8,
    LEAST_POLLED_AUDIENCE = UNLESS_STRESSED(3, 1),
};

static vm_entry compile(blueprint *plan, const code *compiled)
{
    return compiled ? vm_add(plan->image, compiled) : NO_ENTRY;
}

static compiled_edge compile_edge(blueprint *plan, uint32_t process, const edge *read)
{
    const network *of = plan->network;
    compiled_edge made = {.edge = read,
                          .process = process,
                          .choices = choice_count(of, read),
                          .guard = compile(plan, read->guard),
                          .channel = NO_ENTRY,
                          .update = compile(plan, read->update),
                          .channels = {0, -1}};
    if (!read->channel)
        return made;
    cell last = (cell)of->channels.count - 1;
    made.channels.low = read->channel->low > 0 ? read->channel->low : 0;
    made.channels.high = read->channel->high < last ? read->channel->high : last;
    if (!code_is_constant(read->channel))
        made.channel = compile(plan, read->channel);
    for (cell i = made.channels.low; i <= made.channels.high; i++)
        made.may_be_urgent |= of->channels.items[i].is_urgent;
    return made;
}

static void add_listener(arena *arena, blueprint *plan, compiled_location *at, compiled_edge added)
{
    added.number = plan->inner->listener_count++;
    added.index = index_choices(arena, plan->network, added.edge);
    vec_push(arena, &at->listeners, added);
    for (cell i = added.channels.low; i <= added.channels.high; i++) {
        index_vec *audience = &plan->inner->audiences[i];
        if (!audience->count || vec_last(audience) != added.process)
            vec_push(arena, audience, added.process);
        plan->may_poll |= plan->network->channels.items[i].is_broadcast && added.edge->guard &&
                          added.edge->guard->emits && audience->count >= LEAST_POLLED_AUDIENCE;
    }
}

/* Returns whether the code is a conjunction of constraints with constant operands. */
static bool list_bounds(arena *arena, const code *read, constraint_vec *bounds)
{
    const code *const *operands = read->operands;
    if (read->op == CODE_IF || read->op == CODE_SEQUENCE)
        return list_bounds(arena, operands[0], bounds) && list_bounds(arena, operands[1], bounds);
    if (read->op != CODE_EMIT || read->number > EMIT_AT_MOST || !code_is_constant(operands[0]) ||
        !code_is_constant(operands[1]) || !code_is_constant(operands[2]))
        return false;
    vec_push(arena, bounds,
             (constraint){(uint32_t)operands[0]->low, (uint32_t)operands[1]->low,
                          bound_new(operands[2]->low, read->number == EMIT_BELOW)});
    return true;
}

/* The invariants of all processes are needed after each step, and most need no code to be run. */
static compiled_location compile_location(arena *arena, blueprint *plan, const location *read)
{
    compiled_location made = {.invariant = NO_ENTRY,
                              .is_urgent = read->is_urgent || read->is_committed,
                              .is_committed = read->is_committed};
    if (read->invariant && !list_bounds(arena, read->invariant, &made.bounds)) {
        made.bounds.count = 0;
        made.invariant = compile(plan, read->invariant);
    }
    return made;
}

static compiled_process compile_process(arena *arena, blueprint *plan, uint32_t number)
{
    const process *read = &plan->network->processes.items[number];
    compiled_location *locations = arena_array(arena, compiled_location, read->locations.count);
    for (size_t i = 0; i < read->locations.count; i++)
        locations[i] = compile_location(arena, plan, &read->locations.items[i]);
    vec_each (each, &read->edges) {
        compiled_edge made = compile_edge(plan, number, each);
        compiled_location *at = &locations[each->source];
        if (each->channel && !each->sends) {
            add_listener(arena, plan, at, made);
        } else {
            vec_push(arena, &at->starters, made);
            at->has_urgent_starter |= made.may_be_urgent;
        }
    }
    return (compiled_process){read->address, locations};
}

static void find_stretches(arena *arena, const blueprint *plan)
{
    struct blueprint_inner *inner = plan->inner;
    const uint32_t *addresses = plan->addresses.items;
    for (uint32_t place = 0; place < plan->addresses.count; place++) {
        if (!place || addresses[place] != addresses[place - 1] + 1)
            vec_push(arena, &inner->stretches, (stretch){addresses[place], place, 0});
        vec_last(&inner->stretches).count++;
    }
    if (inner->stretches.count * LEAST_MEAN_STRETCH > plan->addresses.count)
        inner->stretches.count = 0;
}

blueprint *blueprint_new(arena *arena, const network *of, vm_tier tier)
{
    blueprint *plan = arena_new(arena, blueprint);
    plan->network = of;
    plan->image = vm_image_new(arena, &of->program, tier);
    plan->inner = arena_new(arena, struct blueprint_inner);
    plan->inner->places = arena_array(arena, uint32_t, of->program.cells.count);
    for (uint32_t address = 0; address < of->program.cells.count; address++) {
        plan->inner->places[address] = (uint32_t)plan->addresses.count;
        if (of->program.cells.items[address].kind == CELL_STATE)
            vec_push(arena, &plan->addresses, address);
    }
    find_stretches(arena, plan);
    plan->inner->audiences = arena_array(arena, index_vec, of->channels.count);
    plan->inner->processes = arena_array(arena, compiled_process, of->processes.count);
    for (uint32_t i = 0; i < of->processes.count; i++) {
        plan->inner->processes[i] = compile_process(arena, plan, i);
        plan->has_priorities |= of->processes.items[i].priority != of->processes.items[0].priority;
    }
    vec_each (each, &of->channels)
        plan->has_priorities |= each->priority != of->default_priority;
    return plan;
}

uint32_t blueprint_place(const blueprint *of, uint32_t address)
{
    return of->inner->places[address];
}
