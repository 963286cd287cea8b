/* The places where a circuit might meet a run-time error. */
#pragma once

#include "circuit/blast.h"

/* A rule, or a part of a fairness constraint, that might fault. */
typedef struct {
    rule rule;
    phase when;
    uint32_t variable; /* that it assigns, or NO_VARIABLE */
    literal fault;
} suspect;

typedef VEC(suspect) suspect_vec;

/* The blaster's mode is FAULTS_POSSIBLE. */
suspect_vec list_suspects(arena *arena, blaster *blaster);

/* The fault of each, with every variable that it reads within its domain. Adds the bits of those.
 */
literal_vec suspects_within_domains(arena *arena, blaster *blaster, const suspect_vec *suspects,
                                    index_vec *bits);

/* Sets `faults`, by phase, to where any of them faults. Returns their cone, by variable. */
const bool *unite_suspects(arena *arena, blaster *blaster, const suspect_vec *suspects,
                           literal *faults);
