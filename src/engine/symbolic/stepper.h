/* The steps that leave one state of a circuit, solved for with no need of a transition relation.
 * A step that faults is among them, as circuit.h says; replaying it names the fault. */
#pragma once

#include "base/random.h"
#include "circuit/circuit.h"

typedef struct stepper stepper;

/* The stepper lives in `arena`, and spends that arena's budget. */
stepper *stepper_new(arena *arena, const circuit *circuit);

/* From now on, steps that differ only in inputs other than the scheduler are one, and the values
 * that are written for those inputs mean nothing. */
void stepper_merge_inputs(stepper *stepper);

/* For a caller that will visit every state, and wants nothing of the steps. The stepper may then
 * build the relation after all, so the numbers of a state's steps may change between visits. */
void stepper_prepare_for_all(stepper *stepper);

/* Finds the steps from the state in the valuation `from`, or the initial states if that is NULL,
 * and returns their number, which is exact below 2^53. `wanted`, unless NULL, is a condition on
 * the inputs of the step and the state that it reaches; it does not read EXPR_NEXT. */
double stepper_visit(stepper *stepper, const uint64_t *from, const expr *wanted);

/* Writes one of the steps found as a valuation: the step's inputs and the state that it reaches.
 * `index` is below their number. */
void stepper_choose(stepper *stepper, uint64_t index, uint64_t *step);

/* As `stepper_choose`, with every step equally likely. There is at least one. */
void stepper_choose_at_random(stepper *stepper, random_source *random, uint64_t *step);
