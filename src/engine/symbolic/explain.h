/* One path that shows why a CTL formula has its value, through as many operators as it can. */
#pragma once

#include "engine/symbolic/ctl.h"

typedef struct {
    ctl_labeller *labels;
    path *path;
    VEC(claim) claims;
} explanation;

/* `read` has `value` in every state at the path's end, and a fair path starts there. */
void explain(explanation *told, const formula *read, bool value);

/* That `read` has `value` from position `first` to the present end. */
void claim_from(explanation *told, size_t first, const formula *read, bool value);

/* Whether an explanation could take a step. */
bool path_can_show(const formula *read, bool value);

trace *explanation_trace(explanation *told, arena *results);
