/* Runs code on all states at once: each cell holds an expression over the state before.
 *
 * Both branches of a condition run, and what they wrote is merged. Calls are inlined. A loop is
 * unrolled until its condition folds to false or, failing that, for a fixed number of rounds; a run
 * that needs more meets `TOO_MANY_ROUNDS`. */
#pragma once

#include "lower/terms.h"
#include "protocol/protocol.h"

extern const code_fault TOO_MANY_ROUNDS; /* a gap */

typedef struct {
    uint32_t address;
    const expr *value;
} cell_term;

typedef VEC(cell_term) cell_terms;

/* Where a run meets a fault, or passes a mark. */
typedef struct {
    const code_fault *fault; /* NULL for a mark */
    uint32_t mark;
    const expr *when;
} encounter;

typedef struct {
    arena *arena;
    expr_pool *pool;
    const program *program;
    const expr **cells;
    cell_terms trail; /* the values that writes have replaced */

    const expr *reach;     /* where the run has come this far; for its user to set */
    VEC(encounter) met;    /* for its user to clear */
    uint32_t watched;      /* an address, or NO_CELL_ADDRESS */
    bool has_read_watched; /* for its user to clear */
    const char *obstacle;  /* once this is set, nothing else means anything */

    VEC(struct way_out) ways_out;
    size_t routine_trail, fault_count;
    uint64_t *stamps, stamp, fuel;
} executor;

/* Each cell begins with its initial value. */
executor *executor_new(arena *arena, expr_pool *pool, const program *of);

/* Its value, wherever `reach` holds afterwards. */
const expr *execute(executor *run, const code *ran);

void executor_write(executor *run, uint32_t address, const expr *value);

/* Takes back the writes since the trail had this length. */
void executor_undo(executor *run, size_t length);

/* Appends each cell that those writes have changed, with its present value. */
void executor_list_changes(executor *run, size_t length, arena *arena, cell_terms *changes);
