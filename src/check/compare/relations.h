/* The relations in words. */
#pragma once

#include "engine/equivalence/equivalence.h"
#include "kripke.h"

typedef VEC(const char *) text_vec;

static inline kripke_texts texts_of(const text_vec *list)
{
    return (kripke_texts){list->items, list->count};
}

relation engine_relation(kripke_relation asked);

/* Such as "a.aut is not simulated by b.aut". */
const char *relation_verdict(arena *arena, kripke_relation asked, bool is_related, const char *left,
                             const char *right);

/* The properties that carry over between related systems. */
const char *relation_preserves(kripke_relation asked);

/* What terminal states, divergence and fairness do to that. The graph has the left side, or both.
 */
void relation_caveats(arena *arena, kripke_relation asked, const graph *of, text_vec *notes);
