/* CTL* as the textbooks decide it, with no thought for speed. */
#pragma once

#include "lab.h"

typedef enum {
    ORACLE_FAILS,
    ORACLE_HOLDS,
    ORACLE_VACUOUS,
    ORACLE_GIVES_UP, /* a path formula has too many operators */
} oracle_verdict;

/* In these states, for all fair paths. */
oracle_verdict oracle_check(lab *in, const graph_setting *setting, const index_vec *starts,
                            const formula *asked);
