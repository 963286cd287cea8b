/* A text that is put together piece by piece. */
#pragma once

#include "base/vec.h"

/* Set `arena` and leave the rest zero. */
typedef struct {
    arena *arena;
    VEC(char) bytes;
} prose;

/* What is added must not be a part of the same text. */
__attribute__((format(printf, 2, 3))) void prose_add(prose *to, const char *format, ...);
void prose_put(prose *to, const char *text);

/* It moves when more is added. */
static inline const char *prose_text(const prose *of)
{
    return of->bytes.count ? of->bytes.items : "";
}
