/* Input from files and from memory. */
#pragma once

#include "base/diagnostic.h"

/* Refuses a file that cannot be read. */
const source *read_or_refuse(arena *arena, const char *path, diagnostics *messages);

/* Refuses a text that is too long. */
const source *copy_or_refuse(arena *arena, const char *path, const char *text, size_t length,
                             diagnostics *messages);
