#include "circuit/shortcuts.h"

typedef struct {
    arena *scratch;
    aig *graph;
    bool *is_free; /* by bit */
    index_vec signals;
} finder;

static void mark_free_bits(finder *find, const netlist *of)
{
    map primed_facts = {0};
    vec_each (fact, &of->facts)
        map_insert(find->scratch, &primed_facts, aig_prime(find->graph, *fact));
    aig_begin_traversal(find->graph);
    vec_each (conjunct, &of->step)
        if (!map_find(&primed_facts, *conjunct))
            aig_add_signals(find->graph, *conjunct, find->scratch, &find->signals);
    vec_each (bit, &of->state_bits)
        find->is_free[*bit] = true;
    vec_each (signal, &find->signals)
        find->is_free[*signal / 2] &= !(*signal & 1);
}

static bool reads_free_bit(finder *find, literal of)
{
    if (aig_is_constant(of))
        return false;
    gate read = aig_gate(find->graph, of);
    if (aig_has_note(find->graph, of))
        return read.note;
    bool reads = gate_is_leaf(read)
                     ? find->is_free[read.then / 2]
                     : reads_free_bit(find, read.condition) || reads_free_bit(find, read.then) ||
                           reads_free_bit(find, read.otherwise);
    aig_set_note(find->graph, of, reads);
    return reads;
}

/* The facts about free bits bind the start of each step, in the place of its end. */
static move_vec find_inner_moves(finder *find, arena *arena, netlist inner, literal_vec *free_facts)
{
    literal_vec facts = inner.facts, step = inner.step;
    inner.facts = inner.step = (literal_vec){0};
    aig_begin_traversal(find->graph);
    vec_each (fact, &facts)
        vec_push(arena, reads_free_bit(find, *fact) ? free_facts : &inner.facts, *fact);
    map left_out = {0};
    vec_each (fact, free_facts) {
        map_insert(find->scratch, &left_out, aig_prime(find->graph, *fact));
        vec_push(find->scratch, &inner.step, *fact);
    }
    vec_each (conjunct, &step)
        if (!map_find(&left_out, *conjunct))
            vec_push(find->scratch, &inner.step, *conjunct);
    return find_moves(arena, &inner);
}

shortcut_set find_shortcuts(arena *arena, const netlist *of)
{
    finder find = {arena_open_scratch(arena_budget(arena)), .graph = of->blaster->graph};
    find.is_free = arena_array(find.scratch, bool, of->bit_count);
    mark_free_bits(&find, of);
    shortcut_set found = {0};
    netlist inner = *of;
    inner.state_bits = (index_vec){0};
    vec_each (bit, &of->state_bits)
        vec_push(arena, find.is_free[*bit] ? &found.free_bits : &inner.state_bits, *bit);
    if (found.free_bits.count)
        found.moves = find_inner_moves(&find, arena, inner, &found.facts);
    arena_close(find.scratch);
    return found.moves.count > 1 ? found : (shortcut_set){0};
}
