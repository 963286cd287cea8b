/* One run of the system's C compiler, in the background and in a private folder. It prints nothing.
 * No function here stops the budget, so they may be called under a lock. */
#pragma once

#include <limits.h>
#include <stdbool.h>
#include <stdio.h>
#include <sys/types.h>

/* A zeroed compiler is idle. */
typedef struct {
    pid_t process; /* or 0 */
    char folder[PATH_MAX - 32];
} compiler;

/* The file to write the source to, or NULL. */
FILE *compiler_prepare(compiler *job);

/* Closes the source. False if the compiler did not start. */
bool compiler_start(compiler *job, FILE *source);

/* Whether it has ended. Then it is idle, and `library` is a handle from `dlopen`, or NULL. */
bool compiler_finish(compiler *job, void **library);

/* Makes it idle, and leaves no process and no file. */
void compiler_abandon(compiler *job);
