/* Puts items in a row so that few ties cross any one gap, since a diagram must remember across a
 * gap what the ties that cross it need. */
#pragma once

#include "base/vec.h"

typedef struct {
    index_vec items; /* at least two, each once */
    float weight;
} tie;

typedef VEC(tie) tie_vec;

/* Each of `starts` lists the items 0 to `count` - 1 in some order. Returns the best such list that
 * it finds from them; of equally good ones, that from the earliest. */
uint32_t *arrange(arena *arena, uint32_t count, const tie_vec *ties, uint32_t *const *starts,
                  size_t start_count);
