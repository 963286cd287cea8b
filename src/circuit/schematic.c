#include "circuit/schematic.h"

schematic *schematic_new(arena *arena, uint32_t bit_count)
{
    schematic *made = arena_new(arena, schematic);
    *made = (schematic){.arena = arena, .graph = aig_new(arena), .bit_count = bit_count};
    return made;
}

literal schematic_add_input(schematic *to)
{
    vec_push(to->arena, &to->inputs, (port){to->bit_count, aig_current(to->graph, to->bit_count)});
    to->bit_count++;
    return vec_last(&to->inputs).value;
}

literal schematic_add_latch(schematic *to, reset_value reset)
{
    literal value = aig_current(to->graph, to->bit_count);
    vec_push(to->arena, &to->latches, (latch){to->bit_count++, value, .reset = reset});
    return value;
}

schematic *schematic_extend(arena *arena, const schematic *of)
{
    schematic *made = arena_new(arena, schematic);
    *made = (schematic){arena, of->graph, of->bit_count, .bad = of->bad};
    vec_each (input, &of->inputs)
        vec_push(arena, &made->inputs, *input);
    vec_each (kept, &of->latches)
        vec_push(arena, &made->latches, *kept);
    vec_each (constraint, &of->constraints)
        vec_push(arena, &made->constraints, *constraint);
    return made;
}

/* A condition that holds each time that all of `justice` have held since it last did. */
static literal add_round(schematic *to, const literal_vec *justice)
{
    if (justice->count == 1)
        return justice->items[0];
    literal is_complete = LITERAL_TRUE;
    vec_each (condition, justice) {
        literal was_met = schematic_add_latch(to, RESET_FALSE);
        vec_last(&to->latches).next = aig_or(to->graph, was_met, *condition);
        is_complete = aig_and(to->graph, is_complete, vec_last(&to->latches).next);
    }
    for (size_t i = to->latches.count - justice->count; i < to->latches.count; i++)
        to->latches.items[i].next =
            aig_and(to->graph, to->latches.items[i].next, aig_not(is_complete));
    return is_complete;
}

schematic *schematic_count_rounds(arena *arena, const schematic *of, uint32_t count)
{
    schematic *made = schematic_extend(arena, of);
    literal is_round = add_round(made, &of->justice);
    made->bad = LITERAL_TRUE;
    for (uint32_t i = 0; i < count; i++) {
        literal reached = schematic_add_latch(made, RESET_FALSE);
        vec_last(&made->latches).next =
            aig_or(made->graph, reached, aig_and(made->graph, made->bad, is_round));
        made->bad = reached;
    }
    return made;
}

/* ---- Cones ---- */

typedef struct {
    arena *scratch;
    bool *holds;
    index_vec pending;
} cone_search;

static void reach(cone_search *search, literal read)
{
    if (!search->holds[read >> 1])
        vec_push(search->scratch, &search->pending, read);
    search->holds[read >> 1] = true;
}

bool *schematic_cone(arena *arena, const schematic *of, bool with_all_latches)
{
    cone_search search = {arena_open_scratch(arena_budget(arena)),
                          .holds = arena_array(arena, bool, of->graph->gates.count)};
    literal *next = arena_array(search.scratch, literal, of->bit_count);
    search.holds[0] = true;
    vec_each (each, &of->latches) {
        next[each->bit] = each->next;
        if (with_all_latches || of->wants_lasso)
            reach(&search, each->value);
    }
    reach(&search, of->bad);
    vec_each (condition, &of->justice)
        reach(&search, *condition);
    vec_each (constraint, &of->constraints)
        reach(&search, *constraint);
    while (search.pending.count) {
        gate read = aig_gate(of->graph, vec_pop(&search.pending));
        reach(&search, read.condition);
        reach(&search, gate_is_leaf(read) ? next[read.then / 2] : read.then);
        reach(&search, read.otherwise);
        budget_spend(arena_budget(arena), 1);
    }
    arena_close(search.scratch);
    return search.holds;
}

index_vec schematic_order(arena *arena, const schematic *of, const bool *cone)
{
    index_vec order = {0};
    vec_each (each, &of->latches)
        if (cone[each->value >> 1])
            vec_push(arena, &order, each->value >> 1);
    vec_each (each, &of->inputs)
        if (cone[each->value >> 1])
            vec_push(arena, &order, each->value >> 1);
    for (uint32_t index = 1; index < of->graph->gates.count; index++)
        if (cone[index] && !gate_is_leaf(of->graph->gates.items[index]))
            vec_push(arena, &order, index);
    return order;
}

static literal_vec images_of(arena *arena, const literal *images, const literal_vec *literals)
{
    literal_vec made = {0};
    vec_each (each, literals)
        vec_push(arena, &made, image_of(images, *each));
    return made;
}

schematic *schematic_reduce(arena *arena, const schematic *of, const literal *stand_ins)
{
    schematic *made = schematic_new(arena, of->bit_count);
    struct arena *scratch = arena_open_scratch(arena_budget(arena));
    bool *kept = schematic_cone(scratch, of, false);
    index_vec order = schematic_order(scratch, of, kept);
    literal *images = arena_array(scratch, literal, of->graph->gates.count);
    vec_each (index, &order) {
        gate read = of->graph->gates.items[*index];
        kept[*index] = !stand_ins || stand_ins[*index] == 2 * *index;
        images[*index] = !kept[*index]        ? image_of(images, stand_ins[*index])
                         : gate_is_leaf(read) ? aig_current(made->graph, read.then / 2)
                                              : image_of_gate(made->graph, images, read);
    }
    vec_each (each, &of->inputs)
        if (kept[each->value >> 1])
            vec_push(arena, &made->inputs, (port){each->bit, image_of(images, each->value)});
    vec_each (each, &of->latches)
        if (kept[each->value >> 1])
            vec_push(arena, &made->latches,
                     (latch){each->bit, image_of(images, each->value), image_of(images, each->next),
                             each->reset});
    literal_vec constraints = images_of(scratch, images, &of->constraints);
    made->constraints = aig_flatten(made->graph, arena, &constraints);
    made->justice = images_of(arena, images, &of->justice);
    made->bad = image_of(images, of->bad);
    made->wants_lasso = of->wants_lasso;
    arena_close(scratch);
    return made;
}

/* ---- Runs ---- */

void aig_simulate(const aig *graph, uint64_t *values)
{
    for (size_t index = 1; index < graph->gates.count; index++) {
        const gate *read = &graph->gates.items[index];
        if (gate_is_leaf(*read))
            continue;
        uint64_t condition = simulated(values, read->condition);
        values[index] = (condition & simulated(values, read->then)) |
                        (~condition & simulated(values, read->otherwise));
    }
    budget_spend(arena_budget(graph->arena), graph->gates.count / 8 + 1);
}

playback playback_new(arena *arena, const schematic *machine, schematic_run *run)
{
    return (playback){machine, run,
                      .values = arena_array(arena, uint64_t, machine->graph->gates.count),
                      .following = arena_array(arena, bool, machine->latches.count)};
}

bool playback_advance(playback *played)
{
    if (played->visited == played->run->positions.count)
        return false;
    const schematic *machine = played->machine;
    bool *position = played->run->positions.items[played->visited];
    for (size_t i = 0; i < machine->latches.count; i++) {
        const latch *each = &machine->latches.items[i];
        if (played->visited || each->reset != RESET_FREE)
            position[each->bit] = played->visited ? played->following[i] : each->reset;
        played->values[each->value >> 1] = position[each->bit];
    }
    vec_each (input, &machine->inputs)
        played->values[input->value >> 1] = position[input->bit];
    aig_simulate(machine->graph, played->values);
    for (size_t i = 0; i < machine->latches.count; i++)
        played->following[i] = playback_value(played, machine->latches.items[i].next);
    played->visited++;
    return true;
}
