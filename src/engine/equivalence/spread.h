/* A loop whose turns are independent, on several cores. */
#pragma once

#include "base/arena.h"

/* `scratch` is the running thread's own. */
typedef void range_job(void *context, arena *scratch, size_t begin, size_t end);

/* Covers the numbers below `count` with calls of `job`. */
void spread(arena *scratch, unsigned threads, size_t count, range_job *job, void *context);
