/* Judges single states and steps by the rules of a circuit, on its word-level expressions. */
#pragma once

#include "circuit/circuit.h"
#include "expr/evaluate.h"

typedef enum {
    RULING_LEGAL,
    RULING_FAULT,   /* legal, but a rule faults */
    RULING_ILLEGAL, /* a rule is broken, or a value is outside its domain */
} ruling_kind;

typedef struct {
    ruling_kind kind;
    rule rule;         /* that faults or is broken; has no `value` for a domain */
    phase phase;       /* of the rule */
    uint32_t variable; /* that the rule assigns, or NO_VARIABLE */
    fault_site site;   /* of a fault; has no `message` if the rule offers `outsider` */
    int64_t outsider;
} ruling;

typedef struct {
    arena *arena;
    const circuit *circuit;
    evaluator *evaluator;
    ruling *assignments; /* by variable: how each fared in the latest ruling */
    map step_readers;
} referee;

referee *referee_new(arena *arena, const circuit *circuit);

/* Rules on the step between two valuations and on the state that it reaches; if `from` is NULL, on
 * an initial state. Of several faults it gives one that no other has caused. */
ruling referee_rule(referee *referee, const uint64_t *from, const uint64_t *to);

/* Rules on a step to a state known to be legal, minding only the variables marked in `minded`. */
ruling referee_rule_partly(referee *referee, const uint64_t *from, const uint64_t *to,
                           const bool *minded);

/* Whether an expression reads an input or the next state, and so has no value in a state alone. */
bool referee_reads_step(referee *referee, const expr *value);
