/* Replacing a file whole, or leaving it as it was. */
#pragma once

#include <stdbool.h>
#include <stdio.h>

typedef enum {
    SAVING_DONE,
    SAVING_FAILED,    /* `errno` says why */
    SAVING_ABANDONED, /* the writer's caller says why */
} saving;

typedef saving file_writer(FILE *file, void *context);

/* If it returns false, it or the writer's caller says why. */
bool save_file(const char *path, file_writer *write, void *context);

/* Removes what has been written of a file, for a program that must end in mid-save. */
void discard_draft(void);
