/* A path of a graph, as an engine gives it. */
#pragma once

#include "evidence/verdict.h"
#include "graph/graph.h"

/* Position i is the state after i edges. */
typedef struct {
    uint32_t start;
    index_vec edges;

    /* The position that the last edge leads back to, or NO_LOOP. Where the path stays for ever in a
     * state with no edges, this is the number of its edges. */
    size_t loop;
    VEC(claim) claims;
} graph_path;
