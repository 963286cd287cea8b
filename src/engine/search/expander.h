/* Turns the key of a state into the keys of its successors, by a plan. For one thread.
 *
 * The cells of the visited state lie unpacked in a machine's memory. An effect runs on them in
 * place; what it may have written is folded into a copy of the key, and put back. */
#pragma once

#include "engine/search/orbits.h"

typedef struct {
    firing firing;
    bool begins_step; /* of the protocol; those after the first are hurried */
    bool is_hurried;
    uint32_t action; /* the first of the chain so far that is not silent */
} chain_link;

/* Keys, `stride` words apart. */
typedef struct {
    uint32_t *rows;
    lineage *lineages;
    size_t count, capacity;
    uint32_t stride;
} batch;

/* Makes room for one more, and counts it. */
uint32_t *batch_add(arena *arena, batch *to, lineage from);

static inline uint32_t *batch_row(const batch *of, size_t index)
{
    return of->rows + index * of->stride;
}

/* What ends a step early, or else a mark that it passes. */
typedef struct {
    const code_fault *fault;
    uint32_t mark;
} incident;

typedef struct expander expander;

/* During each call, `chain` is the step so far. */
typedef struct {
    void (*on_step)(expander *from);                   /* or NULL, which is faster */
    void (*on_incident)(expander *from, incident met); /* the same one may come twice */
    void *context;
    bool keeps_idling; /* steps that change nothing are successors too */
    bool is_literal;   /* successors are not renamed, even if the plan says so */
} expander_client;

struct expander {
    const plan *plan;
    arena *arena;
    expander_client client;
    vm *machine; /* between expansions, other entries may be run on the visited state */
    batch successors;
    VEC(chain_link) chain;
    bool *has_fired;  /* by command; kept only with `on_step` */
    renamer *renamer; /* NULL unless successors are renamed */
    struct expander_inner *inner;
};

/* Its visited state has the initial values of the cells. `stride` is at least a key's words. */
expander *expander_new(arena *arena, const plan *by, uint32_t stride, expander_client client);

void expander_visit(expander *of, const uint32_t *key);

typedef struct {
    bool has_step;
    bool has_move;  /* a step that leads elsewhere, or faults */
    bool was_ample; /* only one independent actor was let move */
} expansion;

/* Appends the successors of the visited state, which keep its spare field. */
expansion expander_expand(expander *of, lineage reached_by);

/* Appends the initial states. */
void expander_start(expander *of);
