/* The effects of a step that several components take together. */
#pragma once

#include "lang/ks/translate.h"

typedef struct {
    command *command;
    const ks_edge *edge;
    uint32_t seat; /* no two parties to one step have the same */
} ks_party;

typedef struct {
    ks_model *model;
    arena *scratch;
    uint32_t action, seat_count;
    VEC(ks_party) parties;
    menu first;
} ks_joint;

/* Rewrites the commands so that every guard and effect sees the state before the step, and no
 * effect faults unless the whole step can be taken. */
void ks_defer_effects(ks_joint *joint);
