/* The race of engines. The BDD engine runs on the model's own thread, and the SAT engines are its
 * rivals. A rival gets a core of its own if one is free. Until then it takes its turns within the
 * polls of the BDD engine, which so is never interrupted and loses no work.
 *
 * Turns are shared out by effort, so on one core the same engine wins every time. */
#pragma once

#include "check/circuit/inquiry.h"

typedef struct race race;

/* With the rivals that the options ask for, if any. */
race *race_new(inquiry *inquiry);

/* The cores that rivals have, or should have before any other helper. */
size_t race_cores(const race *contest);

/* For the polls of the BDD engine, which has that many helpers at work. */
void race_poll(race *contest, size_t helper_count);

/* With the BDD engine out of it: goes on until the faults are known, or else until the rivals have
 * done all that they can. */
void race_until_faults(race *contest);
void race_to_the_end(race *contest);

/* Stops the rivals for good. Returns their effort. It stops the budget only for an internal error.
 */
uint64_t race_call_off(race *contest);
