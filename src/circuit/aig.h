/* A hashed and-inverter graph, with multiplexers as gates of their own.
 *
 * Its leaves are signals: signal 2b is the current value of bit b, and 2b + 1 its next value. */
#pragma once

#include "base/vec.h"

/* Twice the index of a gate, plus one if it is negated. Gate 0 is the constant false. */
typedef uint32_t literal;
typedef index_vec literal_vec;

#define LITERAL_FALSE ((literal)0)
#define LITERAL_TRUE ((literal)1)

/* `condition ? then : otherwise`. A conjunction has a false `otherwise`. A leaf has a false
 * `condition`, and its signal in `then`. Operands come before their users. */
typedef struct {
    literal condition, then, otherwise;
    literal primed; /* the result of `aig_prime`, once known */
    uint32_t stamp, note;
    bool reads_next;
} gate;

typedef struct {
    arena *arena;
    VEC(gate) gates;
    uint32_t *table;
    size_t table_size;
    uint32_t stamp;
} aig;

aig *aig_new(arena *arena);

static inline literal aig_not(literal of)
{
    return of ^ 1;
}

literal aig_current(aig *graph, uint32_t bit);
literal aig_next(aig *graph, uint32_t bit);
literal aig_and(aig *graph, literal left, literal right);
literal aig_or(aig *graph, literal left, literal right);
literal aig_xor(aig *graph, literal left, literal right);
literal aig_iff(aig *graph, literal left, literal right);
literal aig_implies(aig *graph, literal premise, literal conclusion);
literal aig_ite(aig *graph, literal condition, literal then, literal otherwise);

/* `of` reads only current values; the result reads the next ones in their place. */
literal aig_prime(aig *graph, literal of);

/* ---- Structure ---- */

static inline gate aig_gate(const aig *graph, literal of)
{
    return graph->gates.items[of >> 1];
}

static inline bool aig_is_constant(literal of)
{
    return of <= LITERAL_TRUE;
}

static inline bool gate_is_leaf(gate of)
{
    return of.condition == LITERAL_FALSE;
}

static inline bool gate_is_and(gate of)
{
    return !gate_is_leaf(of) && of.otherwise == LITERAL_FALSE;
}

static inline bool gate_is_xor(gate of)
{
    return !gate_is_leaf(of) && of.then == aig_not(of.otherwise);
}

/* ---- Traversals ----
 *
 * A traversal keeps one note on each gate, so one ends when the next begins. */

void aig_begin_traversal(aig *graph);

static inline bool aig_has_note(const aig *graph, literal of)
{
    return graph->gates.items[of >> 1].stamp == graph->stamp;
}

static inline void aig_set_note(aig *graph, literal of, uint32_t note)
{
    graph->gates.items[of >> 1].stamp = graph->stamp;
    graph->gates.items[of >> 1].note = note;
}

/* `of`, with each leaf that has a note replaced by the literal in that note. */
literal aig_substitute(aig *graph, literal of);
literal_vec aig_substitute_all(aig *graph, arena *arena, const literal_vec *literals);

/* Has the substitution read the bit's current value for its next. */
void aig_keep_bit(aig *graph, uint32_t bit);

/* Appends the signals that `of` reads and this traversal has not met, depth first. */
void aig_add_signals(aig *graph, literal of, arena *arena, index_vec *signals);

/* Appends the conjuncts of `of` that this traversal has not met. */
void aig_add_conjuncts(aig *graph, literal of, arena *arena, literal_vec *conjuncts);

/* The conjuncts of all the literals, each once. A traversal of its own. */
literal_vec aig_flatten(aig *graph, arena *arena, const literal_vec *literals);
