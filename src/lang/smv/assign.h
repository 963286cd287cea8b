/* ASSIGN: from the assignments of all instances to one rule for each variable and phase. */
#pragma once

#include "lang/smv/lower.h"

typedef struct {
    uint32_t variable;
    const smv_entity *process;
    rule rule;
} smv_step_assignment;

/* Set the first two and leave the rest zero. */
typedef struct {
    smv_model *model;
    arena *scratch;
    VEC(smv_step_assignment) steps;
    map step_places; /* by variable and process: 1 + the index in `steps` */
} smv_assigner;

void smv_assign(smv_assigner *assigner, smv_entity *scope, const smv_item *item);

/* After the last assignment: interleaves the processes, freezes variables, and settles cycles. */
void smv_finish_assignments(smv_assigner *assigner);

/* cycles.c: the first comes before the processes are interleaved, and the second after. */
void smv_refuse_cycles(const smv_assigner *assigner);
void smv_relax_cycles(const smv_assigner *assigner);

/* relax.c: replaces an assignment by the constraint that it stands for. */
void smv_relax_assignment(const smv_assigner *assigner, uint32_t index, phase when);

/* Lets the variable have any value where its assignment has an open end. */
void smv_fill_open_ends(const smv_assigner *assigner, uint32_t index, phase when);
