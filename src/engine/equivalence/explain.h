/* Why two sets of initial states are not related, as a formula that is kept small. */
#pragma once

#include "engine/equivalence/modal.h"

typedef struct explainer explainer;

/* A formula that holds in `has` and fails in `lacks`. They have one colour, and are not related. */
typedef const modal *pair_teller(explainer *with, uint32_t has, uint32_t lacks);

/* A formula that holds in some of `own` and in none of `others`. */
typedef const modal *side_teller(explainer *with, const index_vec *own, const index_vec *others);

/* Set the first four fields and leave the rest zero. */
struct explainer {
    modal_pool pool;
    pair_teller *tell;
    void *context;
    bool is_symmetric; /* the relation is an equivalence, whose formulas may be negated */

    map told; /* by pair of states */
    size_t depth;
    uint64_t too_deep;         /* the pair at which the depth ran out, plus one; or 0 */
    VEC(const modal *) firsts; /* the first few formulas made, which are the innermost */
};

/* A formula that holds in all of `have` and fails in all of `lack`. It sorts both. */
const modal *explain_sets(explainer *with, index_vec *have, index_vec *lack);

/* The same for one state. */
const modal *explain_state(explainer *with, uint32_t has, index_vec *lack);

/* Offers a formula that may tell the sides apart wherever it can be reached. */
void explain_offer(explainer *with, const modal *inner);

/* A formula that holds in all the initial states of one side, and fails in some of the other's. */
typedef struct {
    const modal *formula; /* NULL if none was found within the pool's size */
    bool holds_in_own;
} explanation;

explanation explain_sides(explainer *with, side_teller *tell, const index_vec *own,
                          const index_vec *others);
