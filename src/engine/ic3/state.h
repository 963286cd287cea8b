/* What the parts of IC3 share.
 *
 * Frame n includes every state that is reached within n steps, and frame 0 is the initial states. A
 * lemma of level n is a cube that is outside frames 1 to n. */
#pragma once

#include "engine/ic3/ic3.h"
#include "sat/cone_solver.h"

/* A conjunction of literals of latches. */
typedef struct {
    sat_literal *literals;
    uint32_t size;
} cube;

typedef struct {
    cube cube;
    uint64_t signature; /* one bit for each literal, by hash */
    clause_id clause;

    /* A state of its frame that steps into it, as the set of the literals that are false there.
     * While that stays in the frame, the lemma cannot rise. */
    uint64_t *obstacle;
    bool has_obstacle;
} lemma;

/* From every state of the cube, these inputs lead into the successor's or, if there is none, are
 * bad. So it must be shown to be outside a frame. */
typedef struct obligation {
    cube cube;
    uint64_t *inputs;
    struct obligation *successor;
    uint32_t level;
    float activity; /* how often it has come up of late */
} obligation;

typedef struct {
    VEC(lemma) lemmas;
    VEC(obligation *) obligations;
} frame;

enum {
    MOST_NESTING = 2
};

struct ic3 {
    arena *arena;
    budget *budget;
    const cell_layout *cells;
    cone_solver *solver;
    sat_literal bad;

    VEC(frame) frames; /* the last is beyond the frontier */
    frame forever;
    uint32_t frontier;
    uint32_t lowest_obliged;    /* no frame below has an obligation */
    uint32_t proof_level;       /* once known: the lemmas from here up are inductive */
    uint32_t next_to_propagate; /* a level, or 0 while the frontier has bad states */
    const obligation *start;    /* once known: one that has an initial state */
    const bit_cube *suggestions;
    size_t suggestion_count;

    float *activities; /* by the variable of a latch: how often it is in a lemma */
    float bump;
    uint8_t *marks; /* by literal; all clear between uses */
    sat_literal_vec assumed;
    struct lifter *lifter;
    struct workspace {
        cube best, trial, joined, obstacle;
        uint8_t *is_needed;
    } workspaces[MOST_NESTING];
    cube found;
};

static inline sat_literal next_literal(const ic3 *prover, sat_literal of)
{
    return prover->cells->next[sat_variable(of)] ^ (of & 1);
}

static inline bool excludes_start(const ic3 *prover, sat_literal of)
{
    return prover->cells->resets[sat_variable(of)] == (reset_value)(of & 1);
}

static inline frame *frame_at(ic3 *prover, uint32_t level)
{
    return level == LEVEL_FOREVER ? &prover->forever : &prover->frames.items[level];
}

/* cubes.c */

cube cube_new(const ic3 *prover); /* with room for every latch */
cube cube_kept(const ic3 *prover, cube of);
void cube_assign(cube *to, cube from);
bool has_start(const ic3 *prover, cube of);

/* The most active first. */
void sort_by_activity(const ic3 *prover, cube sorted);

/* frames.c */

/* The highest level of a lemma that includes the cube, if that is at least `least`; otherwise 0. */
uint32_t level_blocking(ic3 *prover, cube of, uint32_t least);

/* A lemma of just this level that includes the cube, or NULL. */
const lemma *lemma_including(ic3 *prover, cube of, uint32_t level);

void add_lemma(ic3 *prover, cube of, uint32_t level);

/* Raises each lemma of a level that can rise. */
void propagate_lemmas(ic3 *prover, uint32_t level);

/* steps.c */

/* Lets the solver be asked about the cube and its parts. */
void focus_on(ic3 *prover, cube of);

/* Whether a state of the frame below `level` steps into the cube; for the second, one outside it.
 */
bool ask_step(ic3 *prover, cube into, uint32_t level, bool from_outside);
bool is_entered(ic3 *prover, cube of, uint32_t level);

/* After the answer no: cuts the cube down to what mattered, and returns the level that it can have.
 */
uint32_t keep_core(ic3 *prover, cube *of, uint32_t level);

/* lift.c */

struct lifter *lifter_new(arena *arena, const cell_layout *cells);

/* After a solution: those values of its latches that, with its inputs, make the constraints and
 * `targets` true. */
void lift(ic3 *prover, const sat_literal *targets, size_t count, cube *lifted);

/* The same, for the solution of `is_entered`. */
void lift_predecessor(ic3 *prover, cube of, cube *lifted);

/* generalise.c */

/* `is_entered` has just said no. Adds a lemma that includes the cube, and returns its level. The
 * more `stubborn`, the more other lemmas it may prove on the way. */
uint32_t learn_lemma(ic3 *prover, cube blocked, uint32_t level, float stubborn);
