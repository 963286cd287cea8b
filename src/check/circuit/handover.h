/* The BDD engine that one check leaves to the next, for a client that asks one question at a time.
 */
#pragma once

#include "check/circuit/inquiry.h"

/* Gives the lead the engine that was left, if the check can use it. */
void take_over_engine(inquiry *inquiry);

/* After a check that ran to its end: takes the lead's engine, if it is wanted. */
void leave_engine(inquiry *inquiry);
