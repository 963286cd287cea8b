#include "circuit/moves.h"

#include <assert.h>

#include "base/stress.h"
#include "circuit/distribute.h"

enum {
    MOST_MOVES = 1 << 16,
    MOST_NESTED_MOVES = 64, /* from one of the moves of an earlier split */
    MOST_SELECTOR_VALUES = 1 << 10,
    LEAST_BITS_TO_SPLIT = UNLESS_STRESSED(4, 2),
    SELECTOR_CANDIDATES = 2,
    LEAST_SAVING = UNLESS_STRESSED(2, 1), /* a part writes that many times fewer bits, on average */
    GRACE_PARTS = 2, /* the first few parts may write more, if the later ones make up for it */
    NO_FRAME = -1,
};

typedef struct {
    arena *results, *scratch;
    blaster *blaster;
    aig *graph;
    map facts;
    bool *marked; /* by bit; all false between uses */
    move_vec found;
} splitter;

/* ---- Simplification ---- */

/* The bit that `conjunct` says is unchanged, or NO_FRAME. */
static int64_t framed_bit(const aig *graph, literal conjunct)
{
    gate read = aig_gate(graph, conjunct);
    if (!(conjunct & 1) || !gate_is_xor(read))
        return NO_FRAME;
    gate first = aig_gate(graph, read.condition), second = aig_gate(graph, read.otherwise);
    bool are_twins = gate_is_leaf(first) && gate_is_leaf(second) && first.then == (second.then ^ 1);
    return are_twins ? (int64_t)first.then / 2 : NO_FRAME;
}

static bool is_idle(const splitter *split, literal conjunct)
{
    return conjunct == LITERAL_TRUE || map_find(&split->facts, conjunct);
}

/* Takes the frame conditions out of the conjuncts, and their bits out of those written. Returns
 * false if the move is plainly impossible. */
static bool simplify(splitter *split, move *of)
{
    for (;;) {
        literal_vec all = aig_flatten(split->graph, split->scratch, &of->conjuncts);
        of->conjuncts = (literal_vec){0};
        vec_each (conjunct, &all)
            if (*conjunct == LITERAL_FALSE)
                return false;
        vec_each (conjunct, &all) {
            int64_t bit = framed_bit(split->graph, *conjunct);
            if (bit != NO_FRAME)
                split->marked[bit] = true;
            else if (!is_idle(split, *conjunct))
                vec_push(split->scratch, &of->conjuncts, *conjunct);
        }
        index_vec written = {0};
        aig_begin_traversal(split->graph);
        vec_each (bit, &of->written) {
            if (split->marked[*bit])
                aig_keep_bit(split->graph, *bit);
            else
                vec_push(split->scratch, &written, *bit);
            split->marked[*bit] = false;
        }
        if (written.count == of->written.count)
            return true;
        of->written = written;
        of->conjuncts = aig_substitute_all(split->graph, split->scratch, &of->conjuncts);
    }
}

/* ---- Splitting a disjunction ---- */

static size_t count_frames(aig *graph, literal of)
{
    gate read = aig_gate(graph, of);
    if (gate_is_leaf(read) || aig_has_note(graph, of))
        return 0;
    aig_set_note(graph, of, 0);
    if (gate_is_xor(read))
        return framed_bit(graph, of) != NO_FRAME;
    literal negated = of & 1;
    literal other = gate_is_and(read) ? read.condition : read.otherwise;
    return count_frames(graph, read.then ^ negated) + count_frames(graph, other ^ negated);
}

static bool mentions_frames(aig *graph, literal of, size_t wanted)
{
    aig_begin_traversal(graph);
    size_t frames = count_frames(graph, of);
    budget_spend(arena_budget(graph->arena), frames + 1);
    return frames >= wanted;
}

/* Stops adding once there are more than `room`. */
static void add_disjuncts(splitter *split, literal guard, literal of, size_t room,
                          literal_vec *disjuncts)
{
    aig *graph = split->graph;
    gate read = aig_gate(graph, of);
    literal negated = of & 1;
    if (disjuncts->count > room)
        return;
    if (gate_is_leaf(read) || gate_is_xor(read) || (gate_is_and(read) && !negated)) {
        vec_push(split->scratch, disjuncts, aig_and(graph, guard, of));
    } else if (gate_is_and(read)) {
        add_disjuncts(split, guard, aig_not(read.condition), room, disjuncts);
        add_disjuncts(split, guard, aig_not(read.then), room, disjuncts);
    } else {
        add_disjuncts(split, aig_and(graph, guard, read.condition), read.then ^ negated, room,
                      disjuncts);
        add_disjuncts(split, aig_and(graph, guard, aig_not(read.condition)),
                      read.otherwise ^ negated, room, disjuncts);
    }
}

/* The disjuncts of `conjunct`, if most of them leave a good share of the bits alone. */
static literal_vec framing_disjuncts(splitter *split, literal conjunct, size_t written, size_t room)
{
    literal_vec disjuncts = {0};
    if (!mentions_frames(split->graph, conjunct, written / 2))
        return disjuncts;
    add_disjuncts(split, LITERAL_TRUE, conjunct, room, &disjuncts);
    size_t framing = 0;
    vec_each (disjunct, &disjuncts)
        framing += mentions_frames(split->graph, *disjunct, written / 4);
    if (disjuncts.count < 2 || disjuncts.count > room || 3 * framing < 2 * disjuncts.count)
        disjuncts.count = 0;
    return disjuncts;
}

static bool split_disjunction(splitter *split, const move *whole, size_t room, move_vec *parts)
{
    for (size_t i = 0; i < whole->conjuncts.count; i++) {
        literal_vec disjuncts =
            framing_disjuncts(split, whole->conjuncts.items[i], whole->written.count, room);
        literal_vec conjuncts = whole->conjuncts;
        if (disjuncts.count)
            conjuncts.items =
                arena_copy(split->scratch, conjuncts.items, conjuncts.count * sizeof(literal));
        vec_each (disjunct, &disjuncts) {
            conjuncts.items[i] = *disjunct;
            move part = {conjuncts, whole->written};
            if (simplify(split, &part))
                vec_push(split->scratch, parts, part);
        }
        if (disjuncts.count)
            return true;
    }
    return false;
}

/* ---- Splitting on the value of a variable ---- */

/* A variable, and how many conjuncts read its current value. */
typedef struct {
    uint32_t variable;
    size_t readers;
} candidate;

typedef VEC(candidate) candidate_vec;

/* Sets `*all` to the number of conjuncts that read any. */
static candidate_vec count_readers(splitter *split, const move *of, size_t *all)
{
    candidate_vec found = {0};
    map places = {0}; /* in `found`, counted from 1, by variable */
    const blaster *blaster = split->blaster;
    index_vec signals = {0};
    vec_each (conjunct, &of->conjuncts) {
        signals.count = 0;
        aig_begin_traversal(split->graph);
        aig_add_signals(split->graph, *conjunct, split->scratch, &signals);
        bool reads_any = false;
        vec_each (signal, &signals) {
            reads_any |= !(*signal & 1);
            uint32_t bit = *signal / 2;
            if (*signal & 1 || bit >= blaster->bit_count ||
                bit != blaster->first_bit[blaster->owner[bit]])
                continue;
            map_value *place = map_insert(split->scratch, &places, blaster->owner[bit]);
            if (!place->number) {
                vec_push(split->scratch, &found, (candidate){.variable = blaster->owner[bit]});
                place->number = found.count;
            }
            assert(found.items);
            found.items[place->number - 1].readers++;
        }
        *all += reads_any;
    }
    return found;
}

static uint64_t value_count(const splitter *split, uint32_t variable)
{
    const domain *of = split->blaster->circuit->variables.items[variable].domain;
    return of->size ? of->size : UINT64_C(1) << (of->bits < 32 ? of->bits : 32);
}

/* Takes the most read variable, and of several the first, if at least `least` conjuncts read it. */
static uint32_t take_selector(const splitter *split, candidate_vec *among, size_t least,
                              size_t room)
{
    candidate none = {NO_VARIABLE, least}, *best = &none;
    vec_each (each, among) {
        uint64_t values = value_count(split, each->variable);
        if (values <= room && values <= MOST_SELECTOR_VALUES &&
            (each->readers > best->readers ||
             (each->readers == best->readers && each->variable < best->variable)))
            best = each;
    }
    best->readers = 0;
    return best->variable;
}

static move cofactor(splitter *split, const move *whole, numeral selector, uint64_t code)
{
    literal selected = LITERAL_TRUE;
    aig_begin_traversal(split->graph);
    for (uint32_t i = 0; i < selector.width; i++) {
        aig_set_note(split->graph, selector.digits[i], code >> i & 1);
        selected = aig_and(split->graph, selected, selector.digits[i] ^ !(code >> i & 1));
    }
    move part = {aig_substitute_all(split->graph, split->scratch, &whole->conjuncts),
                 whole->written};
    vec_push(split->scratch, &part.conjuncts, selected);
    return part;
}

/* Whether `parts` moves that write so many bits in all are worth having for `whole`. */
static bool is_gain(const move *whole, size_t parts, size_t written)
{
    return LEAST_SAVING * written < parts * whole->written.count;
}

static move_vec split_on(splitter *split, const move *whole, uint32_t selector)
{
    numeral code = blast_variable(split->blaster, selector, false);
    move_vec parts = {0};
    size_t written = 0;
    for (uint64_t value = 0; value < value_count(split, selector); value++) {
        move part = cofactor(split, whole, code, value);
        if (!simplify(split, &part))
            continue;
        vec_push(split->scratch, &parts, part);
        written += part.written.count;
        if (!is_gain(whole, parts.count + GRACE_PARTS, written))
            return (move_vec){0};
    }
    return is_gain(whole, parts.count, written) ? parts : (move_vec){0};
}

static bool split_selector(splitter *split, const move *whole, size_t room, move_vec *parts)
{
    size_t all = 0;
    candidate_vec readers = count_readers(split, whole, &all);
    for (int i = 0; i < SELECTOR_CANDIDATES && !parts->count; i++) {
        uint32_t selector = take_selector(split, &readers, all / 2 + 1, room);
        if (selector != NO_VARIABLE)
            *parts = split_on(split, whole, selector);
    }
    return parts->count > 0;
}

/* ---- The whole ---- */

static move keep_move(splitter *split, move of)
{
    of.conjuncts = distribute_guards(split->results, split->blaster, &of.conjuncts);
    of.written.items =
        arena_copy(split->results, of.written.items, of.written.count * sizeof(uint32_t));
    of.written.capacity = of.written.count;
    return of;
}

static void split_move(splitter *split, const move *whole, size_t room)
{
    move_vec parts = {0};
    if (room < 2 || whole->written.count < LEAST_BITS_TO_SPLIT ||
        !(split_disjunction(split, whole, room, &parts) ||
          split_selector(split, whole, room, &parts))) {
        vec_push(split->results, &split->found, keep_move(split, *whole));
        return;
    }
    room = (room < MOST_NESTED_MOVES ? room : room / 4) / (parts.count + 1);
    vec_each (part, &parts)
        split_move(split, part, room < MOST_NESTED_MOVES ? room : MOST_NESTED_MOVES);
}

move_vec find_moves(arena *arena, const netlist *of)
{
    splitter split = {.results = arena,
                      .scratch = arena_open_scratch(arena_budget(arena)),
                      .blaster = of->blaster,
                      .graph = of->blaster->graph};
    split.marked = arena_array(split.scratch, bool, of->bit_count);
    vec_each (fact, &of->facts)
        map_insert(split.scratch, &split.facts, *fact);
    move whole = {of->step, of->state_bits};
    if (simplify(&split, &whole))
        split_move(&split, &whole, MOST_MOVES);
    arena_close(split.scratch);
    return split.found;
}
