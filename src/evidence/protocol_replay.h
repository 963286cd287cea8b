/* The check of a protocol's run, before anyone sees it. One that fails is an internal error. */
#pragma once

#include "evidence/lasso.h"
#include "evidence/protocol_player.h"
#include "evidence/protocol_run.h"

/* What a run is to show. */
typedef struct {
    const requirement *asked; /* NULL for a fault on the way to the whole graph */
    verdict verdict;
    bool weak_fairness;
} run_purpose;

typedef struct {
    protocol_run run;          /* its loop may be another, which closes on every cell */
    bool loop_is_partial;      /* it could not be made to */
    mishap fault;              /* of the last step or, if the run ends open, of the requirement */
    const protocol_mark *mark; /* that the last step passes, if that is why the run ends */
    lasso_word word;           /* for the conditions that the requirement reads */
} replayed_run;

/* The player knows the requirement. */
replayed_run protocol_replay(arena *arena, player *by, const protocol_run *run,
                             run_purpose purpose);

/* Step 0 is the one from the start menu, so step i leads to position i. */
static inline chain run_step(const protocol_run *of, size_t number)
{
    size_t first = number ? of->step_ends.items[number - 1] : 0, end = of->step_ends.items[number];
    return (chain){first < end ? &of->firings.items[first] : NULL, end - first};
}

void run_add_step(arena *arena, protocol_run *to, chain added);
