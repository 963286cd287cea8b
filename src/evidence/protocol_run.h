/* A run of a protocol, as an engine gives it. */
#pragma once

#include "evidence/verdict.h"
#include "protocol/protocol.h"

typedef enum {
    RUN_ENDS_OPEN,     /* nothing is said of what follows */
    RUN_ENDS_IN_FAULT, /* the last firing faults, or passes the mark that matters */
    RUN_ENDS_STOPPED,  /* in a deadlock; for a formula, that state repeats for ever */
    RUN_ENDS_IN_LOOP,
} run_ending;

/* The last step may break off at a fault or a mark. A step that goes round for ever is given up to
 * where it first repeats. A loop closes on every cell that can matter to the requirement; others,
 * such as a counter that is only printed, may differ. Positions count states from 0. */
typedef struct {
    firing_vec firings;
    index_vec step_ends; /* in `firings`; the first is where the chain from the start menu ends */
    run_ending ending;
    size_t loop;          /* for RUN_ENDS_IN_LOOP: the position that the last step leads back to */
    uint32_t stuck_actor; /* for REQUIRE_NO_STUCK: from the last state on, it never moves */
    VEC(claim) claims;
} protocol_run;
