/* A schematic: inputs, latches and gates. It is the one form that all SAT engines work on, and the
 * form that AIGER files have.
 *
 * A run starts with each latch at its reset value, gives each input a value at each position, and
 * meets the constraints at every position, its last one included. Every literal reads only current
 * values. */
#pragma once

#include "circuit/aig.h"

typedef enum {
    RESET_FALSE = LITERAL_FALSE,
    RESET_TRUE = LITERAL_TRUE,
    RESET_FREE,
} reset_value;

typedef struct {
    uint32_t bit;
    literal value;
} port;

typedef struct {
    uint32_t bit;
    literal value, next;
    reset_value reset;
} latch;

typedef VEC(latch) latch_vec;

typedef struct {
    arena *arena;
    aig *graph;
    uint32_t bit_count; /* some of the lower bits may be neither input nor latch */
    VEC(port) inputs;
    latch_vec latches;
    literal_vec constraints;

    /* The question. Is there a run that ends where `bad` holds or, for a lasso, an endless one on
     * which each of `justice` holds again and again? In the second case, `bad` may mark runs that
     * are sure to have such a sequel. */
    bool wants_lasso;
    literal bad;
    literal_vec justice;
} schematic;

/* With no gate yet, and the bits below `bit_count` kept for the caller to give out. */
schematic *schematic_new(arena *arena, uint32_t bit_count);

/* These take a new bit and return its value. Set the `next` of the latch, which is the last. */
literal schematic_add_input(schematic *to);
literal schematic_add_latch(schematic *to, reset_value reset);

/* A schematic to which parts can be added, on the same graph. */
schematic *schematic_extend(arena *arena, const schematic *of);

/* For a question about lassos: an extension whose last `count` latches are set one by one, each
 * time that all of `justice` have held once more. The last one is its `bad`. */
schematic *schematic_count_rounds(arena *arena, const schematic *of, uint32_t count);

/* By gate: whether the question or a constraint reads it, now or through latches. A lasso must
 * close on every latch, so it reads them all, as does any question `with_all_latches`. */
bool *schematic_cone(arena *arena, const schematic *of, bool with_all_latches);

/* A copy of the cone, with the same bits. `stand_ins`, unless NULL, has for each gate its own
 * literal or an earlier one that replaces it: the constant comes first, then latches, inputs and
 * the other gates. */
schematic *schematic_reduce(arena *arena, const schematic *of, const literal *stand_ins);

/* The gates of a cone in that order, without the constant. */
index_vec schematic_order(arena *arena, const schematic *of, const bool *cone);

/* What has become of a literal, given what has become of each gate. */
static inline literal image_of(const literal *images, literal of)
{
    return images[of >> 1] ^ (of & 1);
}

static inline literal image_of_gate(aig *into, const literal *images, gate read)
{
    return aig_ite(into, image_of(images, read.condition), image_of(images, read.then),
                   image_of(images, read.otherwise));
}

/* ---- Runs ---- */

/* Each position has a value for each bit. Only the inputs count and, at the first position, the
 * latches that are free to start with. */
typedef struct {
    VEC(bool *) positions;
    size_t loop; /* the position that follows the last one, or SIZE_MAX */
} schematic_run;

/* Computes every gate on 64 valuations at once. `values` are by gate, with the leaves given. */
void aig_simulate(const aig *graph, uint64_t *values);

static inline uint64_t simulated(const uint64_t *values, literal of)
{
    return values[of >> 1] ^ -(uint64_t)(of & 1);
}

/* Steps through a run, and fills in its latches on the way. */
typedef struct {
    const schematic *machine;
    schematic_run *run;
    size_t visited;
    uint64_t *values; /* by gate, at the position that was last visited */
    bool *following;  /* by latch: its value at the next one */
} playback;

playback playback_new(arena *arena, const schematic *machine, schematic_run *run);

/* Visits the next position; false if there is none. */
bool playback_advance(playback *played);

static inline bool playback_value(const playback *played, literal of)
{
    return simulated(played->values, of) & 1;
}
