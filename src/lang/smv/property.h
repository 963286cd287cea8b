/* From the trees of properties to formulas. */
#pragma once

#include "lang/smv/lower.h"

enum {
    SMV_MAX_STEPS = 1 << 30,     /* in the bounds of a temporal operator */
    SMV_MAX_PSL_PARTS = 1 << 18, /* subformulas that one PSL property may expand to */
};

/* The lowering of one property. */
typedef struct {
    smv_context context;
    logic logic;
    const char *unsupported; /* once this is set, formulas are mere placeholders */
    size_t parts;
    span place; /* of the operator that is being lowered */
} smv_translation;

/* property.c */
property smv_lower_property(smv_model *model, smv_entity *scope, const smv_item *item);
const formula *smv_lower_formula(smv_translation *job, const smv_node *node);

/* connectives.c: formulas that the user did not write, which take the place of the operator being
 * lowered. These simplify TRUE and FALSE away. */
const formula *smv_truth(smv_translation *job, bool value);
const formula *smv_not(smv_translation *job, const formula *operand);
const formula *smv_and(smv_translation *job, const formula *left, const formula *right);
const formula *smv_or(smv_translation *job, const formula *left, const formula *right);
const formula *smv_temporal(smv_translation *job, formula_op op, const formula *left,
                            const formula *right);

/* FINALLY, GLOBALLY, ONCE or HISTORICALLY, from `low` to `high` steps away. */
const formula *smv_within(smv_translation *job, formula_op op, uint32_t low, uint32_t high,
                          const formula *operand);

/* A weak until also holds if `left` does for ever. */
const formula *smv_until(smv_translation *job, const formula *left, const formula *right,
                         bool is_strong);

/* Counts against SMV_MAX_PSL_PARTS. */
void smv_count_part(smv_translation *job);

/* A constant from `least` to SMV_MAX_STEPS. */
uint32_t smv_lower_steps(smv_translation *job, const smv_node *node, uint32_t least);

/* Marks the property as one that cannot be checked, and returns a placeholder. */
const formula *smv_unsupported(smv_translation *job, const char *reason);

/* psl.c: the operators from NODE_PSL_NEVER on. */
const formula *smv_lower_psl(smv_translation *job, const smv_node *node);

/* sere.c: some match of the sequence starts now, and `then` holds at its last step. If the match is
 * weak, it is enough that it never fails. */
const formula *smv_match(smv_translation *job, const smv_node *sequence, const formula *then,
                         bool is_strong);

/* Whether the sequence also matches no steps at all, as `a[*]` does. */
bool smv_matches_nothing(smv_translation *job, const smv_node *sequence);
