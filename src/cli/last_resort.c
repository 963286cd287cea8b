#include "cli/last_resort.h"

#include <gmp.h>
#include <jansson.h>
#include <stdlib.h>
#include <unistd.h>

#include "cli/commands.h"
#include "cli/replace.h"

void die_without_memory(void)
{
    discard_draft();
    fflush(stdout);
    fputs("kripke: error: the system has no more memory\n", stderr);
    _exit(EXIT_UNDECIDED);
}

static void *resize(void *old, size_t old_size, size_t size)
{
    (void)old_size;
    void *resized = realloc(old, size ? size : 1);
    if (!resized)
        die_without_memory();
    return resized;
}

static void *allocate(size_t size)
{
    return resize(NULL, 0, size);
}

void guard_allocations_of_libraries(void)
{
    mp_set_memory_functions(allocate, resize, NULL);
    json_set_alloc_funcs(allocate, free);
}
