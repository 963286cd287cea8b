/* Bit-blasting: the expressions and rules of a circuit as literals.
 *
 * A variable is encoded as its code. Nothing is blasted before it is asked for. */
#pragma once

#include "circuit/circuit.h"
#include "circuit/numeral.h"

typedef enum {
    /* Rules mean what circuit.h says, also where they fault. */
    FAULTS_POSSIBLE,

    /* No run meets a fault, so rules need be right only where they have none. A variable that an
     * invariant assignment determines has no bits: its value stands in its place. */
    FAULTS_UNREACHED,

    /* Nor do the declared types allow one, so assignments keep variables within their domains. */
    FAULTS_IMPOSSIBLE,
} fault_mode;

typedef struct {
    arena *arena;
    const circuit *circuit;
    fault_mode mode;
    aig *graph;
    const expr **inlined; /* by variable: the value that stands in its place, or NULL */
    uint32_t *first_bit;  /* by variable, and once more for the end */
    uint32_t *owner;      /* the variable, by bit */
    uint32_t bit_count;   /* higher bits are free for auxiliary use */
    map values, codes, faults, escapes;
} blaster;

blaster *blaster_new(arena *arena, const circuit *circuit, fault_mode mode);

/* For steps as relations, not functions. Unless faults are possible, the flags that invariant
 * constraints determine have no bits either. */
blaster *blaster_new_relational(arena *arena, const circuit *circuit, fault_mode mode);

static inline bool blaster_inlines(const blaster *blaster, uint32_t variable)
{
    return blaster->mode != FAULTS_POSSIBLE && blaster->inlined[variable];
}

static inline bool blaster_is_input(const blaster *blaster, uint32_t bit)
{
    return bit < blaster->bit_count &&
           blaster->circuit->variables.items[blaster->owner[bit]].is_input;
}

/* The value of a condition, wherever it does not fault. */
literal blast_condition(blaster *blaster, const expr *condition);

/* Where `value` faults. */
literal blast_fault(blaster *blaster, const expr *value);

/* The code of a variable in the current state or the next. */
numeral blast_variable(blaster *blaster, uint32_t variable, bool next);
literal blast_in_domain(blaster *blaster, uint32_t variable);

literal blast_constraint(blaster *blaster, const expr *condition);
literal blast_assignment(blaster *blaster, uint32_t variable, phase when);
literal blast_assignment_fault(blaster *blaster, uint32_t variable, phase when);

/* The code of one of the values that an assignment offers. */
numeral blast_choice(blaster *blaster, uint32_t variable, phase when);

/* Whether an assignment of a set offers the value with this code. */
literal blast_offers(blaster *blaster, uint32_t variable, phase when, numeral code);
