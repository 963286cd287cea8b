/* IC3, also called property-directed reachability (Bradley; Eén, Mishchenko and Brayton). */
#pragma once

#include "circuit/mapping.h"
#include "evidence/certificate.h"

typedef struct ic3 ic3;

ic3 *ic3_new(arena *arena, const cell_layout *cells);

/* Asks about this literal of the layout from now on, and keeps what was learnt. */
void ic3_aim(ic3 *prover, sat_literal bad);

/* Offers cubes that may be unreachable, such as those of another proof. None is taken on trust.
 * They must last until the next call of `ic3_search` has ended. */
void ic3_suggest(ic3 *prover, const bit_cube *cubes, size_t count);

/* Whether a run ends where `bad` holds. After a stop it goes on where it was. */
bool ic3_search(ic3 *prover);

/* After one answer, or the other. The run need not be a shortest one. */
schematic_run ic3_run(const ic3 *prover, arena *results);
certificate ic3_certificate(const ic3 *prover, arena *results);

/* At any time: the cubes that it has found the best reasons to think unreachable. */
bit_cube_vec ic3_best_cubes(const ic3 *prover, arena *results);
