/* Memory that is freed all at once, and counted against a budget.
 *
 * Allocation never returns NULL: it stops the budget with STOP_MEMORY. So allocate only inside
 * `budget_run`, and from the thread that owns the arena's budget. */
#pragma once

#include <stdarg.h>
#include <stddef.h>

#include "base/budget.h"

typedef struct arena arena;

/* An arena that lasts until it is closed. */
arena *arena_open(budget *budget);

/* An arena for the current function, which a stop closes on its way out. Scratch arenas are closed
 * in the reverse order of their opening. */
arena *arena_open_scratch(budget *budget);

/* Frees everything in the arena. Accepts NULL. */
void arena_close(arena *arena);

/* Has `function(resource)` called when the arena closes, latest first. */
void arena_defer(arena *arena, void (*function)(void *resource), void *resource);

budget *arena_budget(const arena *arena);

/* `count` zeroed items of `size` bytes. */
void *arena_allocate(arena *arena, size_t count, size_t size);

#define arena_new(arena, type) ((type *)arena_allocate(arena, 1, sizeof(type)))
#define arena_array(arena, type, count) ((type *)arena_allocate(arena, count, sizeof(type)))

/* Changes the size of an allocation of `old_size` bytes; bytes gained are zero. Large allocations
 * give their old memory back at once, and all of it for a `new_size` of 0. */
void *arena_resize(arena *arena, void *items, size_t old_size, size_t new_size);

void *arena_copy(arena *arena, const void *bytes, size_t size);

/* A copy of `length` bytes of `text`, with a terminator. */
char *arena_string(arena *arena, const char *text, size_t length);

__attribute__((format(printf, 2, 3))) char *arena_format(arena *arena, const char *format, ...);
__attribute__((format(printf, 2, 0))) char *arena_vformat(arena *arena, const char *format,
                                                          va_list arguments);
