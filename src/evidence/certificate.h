/* Why no run of a schematic ends where `bad` holds, and the check of that by a fresh solver. */
#pragma once

#include "circuit/schematic.h"

/* Twice a bit, plus one where it is false. */
typedef uint32_t bit_literal;

typedef struct {
    const bit_literal *literals;
    uint32_t size;
} bit_cube;

typedef VEC(bit_cube) bit_cube_vec;

typedef struct {
    /* Signals that are always equal, as `schematic_reduce` takes them; or NULL. They cover the
     * first `stand_in_count` gates. */
    const literal *stand_ins;
    size_t stand_in_count;

    /* No state is in one of these cubes of latches, or is bad. That holds at the first `depth`
     * positions of a run, and wherever it has held at as many before. */
    bit_cube_vec cubes;
    uint32_t depth;

    /* The induction needs to know that those states differ on the latches of the cone. */
    bool needs_simple_paths;
} certificate;

/* Whether the certificate proves it. This shares only the graph's constructors with the engines. */
bool certificate_is_valid(budget *budget, const schematic *machine, const certificate *checked);

/* An extension of the schematic whose `bad` includes the old one, is false at the start, and stays
 * so from any position where it is: a witness circuit (Yu, Biere and Heljanko). The certificate
 * must not need simple paths. */
schematic *certificate_witness(arena *arena, const schematic *machine, const certificate *proof);
