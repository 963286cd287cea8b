/* Reads the code of two processes side by side, and takes each difference for something that
 * changes places. Nothing here has to be right. */
#include "network/likeness_parts.h"

typedef struct {
    uint32_t process;
    const edge *edge;
} channel_use;

typedef VEC(channel_use) channel_use_vec;

struct guesser {
    arena *arena;
    const flows *flows;
    channel_use_vec *uses; /* by channel: the edges that use just that one */

    /* Of the present guess, whose number is `turn`. */
    uint32_t turn;
    uint32_t *paired[THING_KINDS], *visited, *named; /* the turn; by thing, node and flow */
    exchange_guess made;
    bool reads_guards;
};

guesser *guesser_new(arena *arena, const flows *data)
{
    const network *of = data->network;
    size_t nodes = of->program.code_count;
    guesser *made = arena_new(arena, guesser);
    *made = (guesser){arena, data, arena_array(arena, channel_use_vec, of->channels.count),
                      .visited = arena_array(arena, uint32_t, nodes),
                      .named = arena_array(arena, uint32_t, data->counts[THING_CELL] + nodes)};
    for (thing_kind kind = 0; kind < THING_KINDS; kind++)
        made->paired[kind] = arena_array(arena, uint32_t, data->counts[kind]);
    for (uint32_t i = 0; i < of->processes.count; i++)
        vec_each (step, &of->processes.items[i].edges)
            if (step->channel && code_is_constant(step->channel))
                vec_push(arena, &made->uses[step->channel->low], (channel_use){i, step});
    return made;
}

/* Returns whether the pair is new. */
static bool pair_things(guesser *by, thing_kind kind, int64_t first, int64_t second)
{
    int64_t count = (int64_t)by->flows->counts[kind];
    budget_spend(by->flows->budget, 1);
    if (first == second || first < 0 || second < 0 || first >= count || second >= count ||
        by->paired[kind][first] == by->turn || by->paired[kind][second] == by->turn)
        return false;
    by->paired[kind][first] = by->paired[kind][second] = by->turn;
    vec_push(by->arena, &by->made.members[0].things[kind], (uint32_t)first);
    vec_push(by->arena, &by->made.members[1].things[kind], (uint32_t)second);
    return true;
}

static void pair_names(guesser *by, uint32_t flow, cell first, cell second)
{
    family_member *members = by->made.members;
    if (!by->made.name_flows.count) {
        members[0].name = first;
        members[1].name = second;
    }
    if (members[0].name != first || members[1].name != second || by->named[flow] == by->turn)
        return;
    by->named[flow] = by->turn;
    vec_push(by->arena, &by->made.name_flows, flow);
}

/* ---- Side by side ---- */

static void pair_code(guesser *by, const code *first, const code *second);

static void pair_lookups(guesser *by, thing_kind kind, const code *first, const code *second,
                         uint32_t length)
{
    affine form = affine_of(first);
    int64_t shift = (int64_t)second->low - first->low;
    each_yield (each, first, form, shift ? by->flows->counts[kind] : 0)
        for (uint32_t i = 0; i < length; i++)
            pair_things(by, kind, each + i, each + i + shift);
    if (!code_is_constant(first))
        pair_code(by, form.subject, affine_of(second).subject);
}

/* Two values, which go into these flows. */
static void pair_values(guesser *by, const code *first, const code *second, uint32_t first_flow,
                        uint32_t second_flow)
{
    if (code_is_constant(first) && code_is_constant(second) && first->low != second->low) {
        pair_names(by, first_flow, first->low, second->low);
        pair_names(by, second_flow, first->low, second->low);
    }
    pair_code(by, first, second);
}

static void pair_calls(guesser *by, const code *first, const code *second)
{
    const routine *one = first->routine, *other = second->routine;
    for (uint32_t i = 0; i < one->parameter_count && i < other->parameter_count; i++) {
        pair_things(by, THING_CELL, one->first_parameter + i, other->first_parameter + i);
        pair_values(by, first->arguments[i], second->arguments[i],
                    flow_of_cell(by->flows, one->first_parameter + i),
                    flow_of_cell(by->flows, other->first_parameter + i));
    }
    pair_code(by, one->body, other->body);
}

static void pair_operands(guesser *by, const code *first, const code *second, size_t index)
{
    const code *one = first->operands[index], *other = second->operands[index];
    code_op op = first->op;
    if (op == CODE_COPY || op == CODE_SAME)
        pair_lookups(by, THING_CELL, one, other, first->number);
    else if ((op == CODE_LOAD || op == CODE_STORE) && index == 0)
        pair_lookups(by, THING_CELL, one, other, 1);
    else if (op == CODE_EMIT && index < (first->number <= EMIT_AT_MOST ? 2 : 1))
        pair_lookups(by, THING_CLOCK, one, other, 1);
    else if (op == CODE_EQUAL || op == CODE_UNEQUAL)
        pair_values(by, one, other, flow_of_node(by->flows, first->operands[0]),
                    flow_of_node(by->flows, second->operands[0]));
    else if (op == CODE_STORE || op == CODE_IF)
        pair_values(by, one, other, flow_of_node(by->flows, first),
                    flow_of_node(by->flows, second));
    else
        pair_code(by, one, other);
}

static void pair_code(guesser *by, const code *first, const code *second)
{
    if (!first || !second || first == second || first->op != second->op ||
        by->visited[first->id] == by->turn)
        return;
    by->visited[first->id] = by->turn;
    budget_spend(by->flows->budget, 1);
    if (first->op == CODE_CALL)
        pair_calls(by, first, second);
    for (size_t i = 0; i < 3 && first->operands[i]; i++)
        pair_operands(by, first, second, i);
}

static void pair_edges(guesser *by, const edge *first, const edge *second)
{
    for (size_t i = 0; i < first->selections.count && i < second->selections.count; i++)
        pair_things(by, THING_CELL, first->selections.items[i].address,
                    second->selections.items[i].address);
    pair_code(by, first->update, second->update);
    if (first->channel && second->channel)
        pair_lookups(by, THING_CHANNEL, first->channel, second->channel, 1);
    if (by->reads_guards)
        pair_code(by, first->guard, second->guard);
}

static void pair_processes(guesser *by, uint32_t first, uint32_t second)
{
    const process *one = &by->flows->network->processes.items[first];
    const process *other = &by->flows->network->processes.items[second];
    if (!pair_things(by, THING_CELL, one->address, other->address))
        return;
    for (size_t i = 0; i < one->edges.count && i < other->edges.count; i++)
        pair_edges(by, &one->edges.items[i], &other->edges.items[i]);
    for (size_t i = 0; i < one->locations.count && i < other->locations.count; i++)
        pair_code(by, one->locations.items[i].invariant, other->locations.items[i].invariant);
}

/* ---- What follows from that ---- */

/* A server has edges for each client's channel, and a client may have a helper of its own. */
static void follow_channels(guesser *by, uint32_t first, uint32_t second)
{
    const channel_use_vec *ones = &by->uses[first], *others = &by->uses[second];
    for (size_t i = 0; i < ones->count && i < others->count; i++) {
        if (ones->items[i].process == others->items[i].process)
            pair_edges(by, ones->items[i].edge, others->items[i].edge);
        else
            pair_processes(by, ones->items[i].process, others->items[i].process);
    }
}

/* What picks among things that change places is a name, and what a name picks changes places. */
static void follow_lookup(guesser *by, const lookup *read)
{
    const family_member *members = by->made.members;
    affine form = affine_of(read->number);
    uint32_t flow = flow_of_node(by->flows, form.subject);
    const index_vec *ones = &members[0].things[read->kind];
    budget_spend(by->flows->budget, ones->count + 1);
    for (size_t i = 0; i < ones->count; i++) {
        cell one = (cell)ones->items[i], other = (cell)members[1].things[read->kind].items[i];
        interval picked = code_bounds(read->number);
        if (interval_has(picked, one) && interval_has(picked, other) &&
            (one - form.offset) % form.scale == 0 && (other - form.offset) % form.scale == 0)
            pair_names(by, flow, (cell)((one - form.offset) / form.scale),
                       (cell)((other - form.offset) / form.scale));
    }
    int64_t first, second;
    if (by->named[flow] == by->turn && follow_links(read->number, members[0].name, &first) &&
        follow_links(read->number, members[1].name, &second))
        pair_things(by, read->kind, first, second);
}

static size_t size_of_guess(const exchange_guess *of)
{
    size_t size = of->name_flows.count;
    for (thing_kind kind = 0; kind < THING_KINDS; kind++)
        size += of->members[0].things[kind].count;
    return size;
}

exchange_guess guess_exchange(guesser *by, uint32_t first, uint32_t second, bool reads_guards)
{
    by->turn++;
    by->made = (exchange_guess){0};
    by->reads_guards = reads_guards;
    pair_processes(by, first, second);
    const index_vec *ones = &by->made.members[0].things[THING_CHANNEL];
    const index_vec *others = &by->made.members[1].things[THING_CHANNEL];
    for (size_t followed = 0, size = 0; size < size_of_guess(&by->made);) {
        size = size_of_guess(&by->made);
        for (; followed < ones->count; followed++)
            follow_channels(by, ones->items[followed], others->items[followed]);
        vec_each (each, &by->flows->lookups)
            follow_lookup(by, each);
    }
    return by->made;
}
