/* Shares the properties among threads, so that more threads never lose an answer.
 *
 * Each helper builds an engine of its own, which repeats the lead's work on the model. So helpers
 * start one by one, only once the check has proved slow, and they leave when memory gets scarce.
 * The lead never waits for a helper: with nothing else to do, it races for a helper's task,
 * and takes it over if that goes on for long. */
#pragma once

#include "check/circuit/inquiry.h"

/* Searches for faults, and settles every task. Returns the effort of all threads, which have ended
 * by then, even after a stop. */
uint64_t decide_properties(inquiry *inquiry);
