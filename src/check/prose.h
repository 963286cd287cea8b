/* A text that is put together piece by piece. */
#pragma once

#include "base/vec.h"

/* Set `arena` and leave the rest zero. */
typedef struct {
    arena *arena;
    VEC(char) bytes;
} prose;

__attribute__((format(printf, 2, 3))) void prose_add(prose *to, const char *format, ...);

/* It moves when more is added. */
static inline const char *prose_text(const prose *of)
{
    return of->bytes.count ? of->bytes.items : "";
}
