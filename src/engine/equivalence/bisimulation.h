/* Quotients under strong and branching bisimulation. */
#pragma once

#include "engine/equivalence/partition.h"

typedef enum {
    BISIMULATION_STRONG,
    BISIMULATION_BRANCHING,
    BISIMULATION_DIVERGENT, /* branching, with a DIVERGENCE loop on each class that can diverge */
} bisimulation_kind;

typedef struct {
    bisimulation_kind kind;
    unsigned threads;
    bool remembers;      /* how the classes came apart */
    bool only_by_halves; /* for tests of the method that few systems need */
} bisimulation_request;

typedef struct {
    /* The reachable classes, breadth first. The edges of each ascend by action and then target. */
    lts system;
    uint32_t *class_of; /* by state; NO_INDEX if its class is not reachable */

    /* If it remembers. Of the partition, only the births may be read. */
    const partition *history;
    uint32_t *block_of; /* by class */
} quotient;

/* Every state is checked against its class before this returns. */
quotient bisimulation_quotient(arena *arena, const lts *of, bisimulation_request request);
