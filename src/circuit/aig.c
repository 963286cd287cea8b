#include "circuit/aig.h"

#include "base/map.h"

enum {
    FIRST_TABLE_SIZE = 1 << 10,
    MOST_GATES = 1 << 30,
};

aig *aig_new(arena *arena)
{
    aig *graph = arena_new(arena, aig);
    *graph = (aig){.arena = arena, .table_size = FIRST_TABLE_SIZE, .stamp = 1};
    graph->table = arena_array(arena, uint32_t, FIRST_TABLE_SIZE);
    vec_push(arena, &graph->gates, (gate){0});
    return graph;
}

/* The place in the table that holds the gate, or else is free for it. */
static uint32_t *place_of(const aig *graph, gate wanted)
{
    size_t last = graph->table_size - 1;
    size_t place = scramble(pair_key(wanted.condition, wanted.then) * 31 + wanted.otherwise) & last;
    for (; graph->table[place]; place = (place + 1) & last) {
        const gate *known = &graph->gates.items[graph->table[place]];
        if (known->condition == wanted.condition && known->then == wanted.then &&
            known->otherwise == wanted.otherwise)
            break;
    }
    return &graph->table[place];
}

static void grow_table(aig *graph)
{
    if (graph->gates.count >= MOST_GATES)
        budget_stop(arena_budget(graph->arena), STOP_MEMORY);
    uint32_t *larger = arena_array(graph->arena, uint32_t, 4 * graph->table_size);
    arena_resize(graph->arena, graph->table, graph->table_size * sizeof *larger, 0);
    graph->table = larger;
    graph->table_size *= 4;
    for (uint32_t index = 1; index < graph->gates.count; index++)
        *place_of(graph, graph->gates.items[index]) = index;
}

static literal intern(aig *graph, literal condition, literal then, literal otherwise)
{
    budget_spend(arena_budget(graph->arena), 1);
    if (2 * graph->gates.count > graph->table_size)
        grow_table(graph);
    gate wanted = {.condition = condition, .then = then, .otherwise = otherwise};
    uint32_t *place = place_of(graph, wanted);
    if (!*place) {
        wanted.reads_next = gate_is_leaf(wanted) ? then & 1
                                                 : aig_gate(graph, condition).reads_next ||
                                                       aig_gate(graph, then).reads_next ||
                                                       aig_gate(graph, otherwise).reads_next;
        vec_push(graph->arena, &graph->gates, wanted);
        *place = (uint32_t)graph->gates.count - 1;
    }
    return *place << 1;
}

literal aig_current(aig *graph, uint32_t bit)
{
    return intern(graph, LITERAL_FALSE, 2 * bit, LITERAL_FALSE);
}

literal aig_next(aig *graph, uint32_t bit)
{
    return intern(graph, LITERAL_FALSE, 2 * bit + 1, LITERAL_FALSE);
}

literal aig_and(aig *graph, literal left, literal right)
{
    literal first = left < right ? left : right, second = left ^ right ^ first;
    if (first == LITERAL_FALSE || first == aig_not(second))
        return LITERAL_FALSE;
    if (first == LITERAL_TRUE || first == second)
        return second;
    return intern(graph, first, second, LITERAL_FALSE);
}

literal aig_or(aig *graph, literal left, literal right)
{
    return aig_not(aig_and(graph, aig_not(left), aig_not(right)));
}

literal aig_implies(aig *graph, literal premise, literal conclusion)
{
    return aig_or(graph, aig_not(premise), conclusion);
}

literal aig_xor(aig *graph, literal left, literal right)
{
    literal negated = (left ^ right) & 1;
    literal first = (left < right ? left : right) & ~1U, second = (left ^ right ^ first) & ~1U;
    if (first == LITERAL_FALSE || first == second)
        return left ^ right;
    return intern(graph, first, aig_not(second), second) ^ negated;
}

literal aig_iff(aig *graph, literal left, literal right)
{
    return aig_not(aig_xor(graph, left, right));
}

literal aig_ite(aig *graph, literal condition, literal then, literal otherwise)
{
    if (condition & 1)
        return aig_ite(graph, aig_not(condition), otherwise, then);
    if (condition == LITERAL_FALSE || then == otherwise)
        return otherwise;
    if (then == LITERAL_TRUE || then == condition)
        return aig_or(graph, condition, otherwise);
    if (then == LITERAL_FALSE || then == aig_not(condition))
        return aig_and(graph, aig_not(condition), otherwise);
    if (otherwise == LITERAL_TRUE || otherwise == aig_not(condition))
        return aig_implies(graph, condition, then);
    if (otherwise == LITERAL_FALSE || otherwise == condition)
        return aig_and(graph, condition, then);
    if (then == aig_not(otherwise))
        return aig_xor(graph, condition, otherwise);
    literal negated = otherwise & 1;
    return intern(graph, condition, then ^ negated, otherwise ^ negated) ^ negated;
}

literal aig_prime(aig *graph, literal of)
{
    if (aig_is_constant(of))
        return of;
    gate read = aig_gate(graph, of);
    if (!read.primed && gate_is_leaf(read)) {
        read.primed = aig_next(graph, read.then / 2);
    } else if (!read.primed) {
        literal condition = aig_prime(graph, read.condition), then = aig_prime(graph, read.then);
        read.primed = aig_ite(graph, condition, then, aig_prime(graph, read.otherwise));
    }
    graph->gates.items[of >> 1].primed = read.primed;
    return read.primed ^ (of & 1);
}

void aig_begin_traversal(aig *graph)
{
    if (++graph->stamp)
        return;
    vec_each (each, &graph->gates)
        each->stamp = 0;
    graph->stamp = 1;
}

literal aig_substitute(aig *graph, literal of)
{
    gate read = aig_gate(graph, of);
    if (aig_has_note(graph, of))
        return read.note ^ (of & 1);
    if (gate_is_leaf(read))
        return of;

    literal condition = aig_substitute(graph, read.condition);
    literal then = condition == LITERAL_FALSE ? condition : aig_substitute(graph, read.then);
    literal otherwise =
        condition == LITERAL_TRUE ? condition : aig_substitute(graph, read.otherwise);
    bool is_same = condition == read.condition && then == read.then && otherwise == read.otherwise;
    literal result = is_same ? of & ~1U : aig_ite(graph, condition, then, otherwise);
    budget_spend(arena_budget(graph->arena), 1);
    aig_set_note(graph, of, result);
    return result ^ (of & 1);
}

literal_vec aig_substitute_all(aig *graph, arena *arena, const literal_vec *literals)
{
    literal_vec results = {0};
    vec_each (each, literals)
        vec_push(arena, &results, aig_substitute(graph, *each));
    return results;
}

void aig_keep_bit(aig *graph, uint32_t bit)
{
    literal current = aig_current(graph, bit);
    aig_set_note(graph, aig_next(graph, bit), current);
}

void aig_add_signals(aig *graph, literal of, arena *arena, index_vec *signals)
{
    if (aig_is_constant(of) || aig_has_note(graph, of))
        return;
    aig_set_note(graph, of, 0);
    gate read = aig_gate(graph, of);
    if (gate_is_leaf(read)) {
        budget_spend(arena_budget(arena), 1);
        vec_push(arena, signals, read.then);
        return;
    }
    aig_add_signals(graph, read.condition, arena, signals);
    aig_add_signals(graph, read.then, arena, signals);
    aig_add_signals(graph, read.otherwise, arena, signals);
}

/* The note says in which polarities the gate was met. */
void aig_add_conjuncts(aig *graph, literal of, arena *arena, literal_vec *conjuncts)
{
    gate read = aig_gate(graph, of);
    uint32_t met = aig_has_note(graph, of) ? read.note : 0, polarity = 1U << (of & 1);
    if (of == LITERAL_TRUE || met & polarity)
        return;
    aig_set_note(graph, of, met | polarity);
    if (met) {
        vec_push(arena, conjuncts, LITERAL_FALSE);
    } else if (gate_is_and(read) && !(of & 1)) {
        aig_add_conjuncts(graph, read.condition, arena, conjuncts);
        aig_add_conjuncts(graph, read.then, arena, conjuncts);
    } else {
        vec_push(arena, conjuncts, of);
    }
}

literal_vec aig_flatten(aig *graph, arena *arena, const literal_vec *literals)
{
    literal_vec conjuncts = {0};
    aig_begin_traversal(graph);
    vec_each (each, literals)
        aig_add_conjuncts(graph, *each, arena, &conjuncts);
    budget_spend(arena_budget(arena), conjuncts.count);
    return conjuncts;
}
