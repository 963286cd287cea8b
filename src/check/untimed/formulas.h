/* LTL and CTL* on a network without clocks. */
#pragma once

#include "check/protocol/inquest.h"
#include "lower/untimed.h"

/* Settles the result with this place in the docket, which has a formula. */
void verify_formula(inquest *held, size_t place);
