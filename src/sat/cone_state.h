/* What the parts of the cone solver share. */
#pragma once

#include "sat/cone_solver.h"

/* Inside the solver levels count from 1. What rests on a question's excluded cube stays below
 * RANK_FOREVER, so that it is never taken for a fact. */
#define RANK_DEAD 0U
#define RANK_PASSING (LEVEL_FOREVER + 1)
#define RANK_FOREVER (LEVEL_FOREVER + 2)

#define NO_CLAUSE 0U
#define BINARY_WATCH (1U << 31) /* in `watch.clause`: two literals, and of RANK_FOREVER */

typedef enum {
    CLAUSE_CELL,
    CLAUSE_ADDED,
    CLAUSE_LEARNT,
    CLAUSE_PASSING, /* dies with the question */
} clause_kind;

/* Clauses lie one after another in an array of words, and are known by their offsets. */
typedef struct {
    uint32_t size : 30, kind : 2;
    uint32_t rank;
    uint32_t note; /* the id of an added clause; for others, the conflict that last used it */
    sat_literal literals[];
} clause;

enum {
    CLAUSE_HEADER_WORDS = sizeof(clause) / sizeof(uint32_t)
};

typedef struct {
    sat_literal blocker; /* another literal of the clause */
    uint32_t clause;
} watch;

typedef struct {
    watch *items;
    uint32_t count, capacity;
} watch_list;

typedef struct {
    uint32_t reason, depth;
} assignment;

typedef struct {
    float activity;  /* grows with each conflict that it takes part in, and more with later ones */
    uint32_t bumped; /* the latest of those */
    uint32_t place;  /* in the heap, or 0 */
} standing;

typedef enum {
    FOCUS_OUT,
    FOCUS_IN,
    FOCUS_PINNED,
} focus_state;

struct cone_solver {
    arena *arena;
    budget *budget;
    cell_network network;

    /* Both literals of a variable outside the focus count as true. So every clause that has one is
     * satisfied, and propagation stays within the focus at no cost. */
    int8_t *values;
    watch_list *watches;     /* by the literal that is watched */
    assignment *assignments; /* by variable, as are the next four */
    standing *standings;
    uint8_t *focus, *phases, *marks;
    index_vec pinned, focused, pending;

    index_vec words, units, passing;
    index_vec by_id;
    size_t dead_words, learnt_count, most_learnt, new_facts;
    bool is_contradictory;

    /* Depth 0 has facts, and depth 1 a question's units and assumptions. */
    sat_literal *trail;
    uint32_t *depth_starts;
    uint32_t assigned, propagated, depth;
    uint32_t rank; /* of the question */

    index_vec sorted; /* the focus, with the variables of recent conflicts last */
    size_t unseen;    /* all but so many of those are assigned */
    uint32_t *heap;   /* from place 1: at least the unassigned variables */
    uint32_t heap_count;
    uint32_t full_trail; /* while there is a heap: `assigned`, once the whole focus is */
    bool is_sorted, has_heap;
    float bump;
    uint32_t conflicts;

    sat_literal_vec learnt, blamed;
    index_vec marked;
    uint8_t *is_blamed; /* by literal */
    uint32_t rank_used;
    bool used_passing;
};

static inline clause *clause_at(const cone_solver *solver, uint32_t offset)
{
    return (clause *)(solver->words.items + offset);
}

static inline void assign(cone_solver *solver, sat_literal made_true, uint32_t reason)
{
    solver->values[made_true] = 1;
    solver->values[sat_not(made_true)] = -1;
    solver->assignments[sat_variable(made_true)].reason = reason;
    solver->assignments[sat_variable(made_true)].depth = solver->depth;
    solver->trail[solver->assigned++] = made_true;
}

/* cone_clauses.c */

void grow_watches(cone_solver *solver, watch_list *list);

static inline void add_watch(cone_solver *solver, sat_literal watched, watch added)
{
    watch_list *list = &solver->watches[watched];
    if (list->count == list->capacity)
        grow_watches(solver, list);
    list->items[list->count++] = added;
}

/* Makes a clause of `solver->learnt`, which is not empty, and watches its first two literals. */
uint32_t store_clause(cone_solver *solver, clause_kind kind, uint32_t rank);

/* These need depth 0. The first returns NO_CLAUSE if facts rule the cube out already. */
uint32_t store_negation(cone_solver *solver, const sat_literal *cube, size_t size, clause_kind kind,
                        uint32_t rank);
void drop_passing_clauses(cone_solver *solver);
bool needs_tidying(const cone_solver *solver);
void tidy_clauses(cone_solver *solver);

/* cone_search.c */

/* Returns a clause that is false, or NO_CLAUSE. */
uint32_t propagate(cone_solver *solver);
void backtrack(cone_solver *solver, uint32_t depth);

/* cone_order.c */

/* Goes back to the list. A heap lasts only while the focus and the facts stay the same. */
void order_rewind(cone_solver *solver);

/* An unassigned variable of the focus, or 0. */
uint32_t order_next(cone_solver *solver);

/* These have taken part in a conflict. From then on there is a heap. */
void order_favour(cone_solver *solver, const index_vec *involved);

/* Tells the heap that a variable is unassigned. */
void order_release(cone_solver *solver, uint32_t variable);

/* cone_learn.c */

/* Learns from a conflict beyond depth 1, goes back, and asserts what was learnt. */
void learn(cone_solver *solver, uint32_t conflict);

/* Find the assumptions that lead to a conflict at depth 1, or that make another one false. */
void blame_conflict(cone_solver *solver, uint32_t conflict);
void blame_assumption(cone_solver *solver, sat_literal refuted);
