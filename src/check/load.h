/* Input from files and from memory. */
#pragma once

#include "base/diagnostic.h"
#include "kripke.h"

/* For the cause in `errno`. */
_Noreturn void refuse_unreadable(diagnostics *messages, const char *path);

/* Refuses a file that cannot be read. */
const source *read_or_refuse(arena *arena, const char *path, diagnostics *messages);

/* Refuses a text that is too long. */
const source *copy_or_refuse(arena *arena, const char *path, const char *text, size_t length,
                             diagnostics *messages);

/* `file.ks:Name` is a system in a file, unless a file has that whole name. Returns the file. */
const char *split_system_path(arena *arena, const char *path, kripke_load_options *options);

/* The client's definitions, for a front end to keep. */
const char *const *copy_definitions(arena *arena, const kripke_load_options *options);
