/* The queries of a network without clocks, as requirements of its protocol. */
#pragma once

#include "lower/untimed.h"

/* The requirement fails just where some run shows that an `E` query holds, or that another fails.
 */
typedef struct {
    requirement requirement;

    /* For a formula, the conditions that say which part of such a run shows it; else NULL. The run
     * comes to the `target` or, if there is `can_idle`, stays in it from where `trigger` holds,
     * which without one is the start. */
    const expr *target, *trigger, *can_idle;
} lowered_query;

/* Of the kinds from `E<>` to `-->`. */
bool query_can_be_lowered(const query *asked);

lowered_query lower_query(const untimed *of, const query *asked, bool non_zeno);

/* With a new proposition for each guard. */
const expr *lower_predicate(vocabulary *words, const predicate *of);
