/* What a walk knows of memory, and how reads, writes and tests change that. */
#pragma once

#include "flow/walk.h"

typedef struct {
    interval values;
    cell origin; /* the cell that holds this very value, or NO_ADDRESS */
} estimate;

/* The cells of a block that starts at one of these addresses. A run ends at any outside memory. */
interval walk_block(const walker *walk, interval starts, uint32_t count);

/* These tell the walk's listener. */
interval walk_read(walker *walk, interval addresses);
void walk_write(walker *walk, interval addresses, interval values);

/* These keep the runs in which a value lies in `allowed`, and in which a comparison is true. */
void walk_restrict(const walker *walk, facts *known, estimate value, interval allowed);
void walk_assume(const walker *walk, facts *known, code_op op, estimate left, estimate right);
