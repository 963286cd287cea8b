/* Generalised Büchi automata, with acceptance on edges.
 *
 * Each edge reads one position of a path, starting with the first. A run accepts if it is infinite
 * and meets each mark infinitely often. A finite automaton is kept as one whose final states accept
 * whatever follows: see `automaton_accept_prefixes`. */
#pragma once

#include "logic/formula.h"

enum {
    MOST_ATOMS = 64,
    MOST_MARKS = 64,
};

typedef struct {
    uint64_t must, must_not; /* the atoms that are true, and false, where it may be taken */
    uint64_t marks;
    uint32_t target;
} automaton_edge;

typedef struct {
    const char *name; /* or NULL */
    VEC(automaton_edge) edges;
    bool is_final; /* in a finite automaton */
} automaton_state;

typedef struct automaton {
    VEC(const expr *) atoms;
    VEC(automaton_state) states;
    index_vec initial;
    uint32_t mark_count; /* with none, every infinite run accepts */

    /* NULL, or the finite automaton that this was made from, which has no marks. */
    const struct automaton *finite;

    /* From a formula, by atom: where the condition is NULL, the quantified subformula meant. */
    VEC(const formula *) subformulas;
} automaton;

static inline uint64_t automaton_all_marks(const automaton *of)
{
    return of->mark_count == MOST_MARKS ? UINT64_MAX : (UINT64_C(1) << of->mark_count) - 1;
}

static inline bool automaton_edge_allows(const automaton_edge *taken, uint64_t true_atoms)
{
    return (taken->must & ~true_atoms) == 0 && (taken->must_not & true_atoms) == 0;
}

/* From a finite automaton, one for the paths that have a prefix that it accepts. */
automaton *automaton_accept_prefixes(arena *arena, const automaton *finite);

/* Whether one of its edges accepts whatever follows by staying in this state. */
bool automaton_is_sink(const automaton *of, uint32_t state);

/* A smaller automaton with the same language, and the same vectors of atoms. Each state is on an
 * accepting run, unless there is none. Only edges within accepting components have marks; where
 * every cycle of a component accepts, its edges have all. */
automaton *automaton_reduced(arena *arena, const automaton *of);

/* A reduced automaton for the paths on which a formula has this value at the first position.
 * Quantified subformulas count as atoms. NULL if that takes more than MOST_ATOMS atoms or
 * MOST_MARKS marks. */
automaton *automaton_of_formula(arena *arena, const formula *meant, bool value);

/* Whether a formula without quantifiers is sure to have one value on any two paths that differ only
 * in how often positions repeat. */
bool formula_ignores_stuttering(budget *budget, const formula *checked);
