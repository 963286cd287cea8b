/* The program in the place of other tools: see docs/compatibility.md. */
#pragma once

#include <obstack.h>
#include <stdlib.h>

#include "cli/terminal.h"
#include "kripke.h"

#define obstack_chunk_alloc malloc
#define obstack_chunk_free free

/* It takes the tool's own arguments, from its name on, and returns the tool's exit code. */
typedef int mode_function(int count, char **arguments);

mode_function run_nusmv, run_verifyta;

/* The mode that the program's name or else its first argument asks for, or NULL. Sets `*skipped` to
 * the number of arguments before the tool's name. */
mode_function *mode_asked(int count, char **arguments, int *skipped);

/* As `kripke_check`, but Ctrl-C, SIGTERM and a closed pipe end it with what it has. */
kripke_status check_until_signal(kripke_model *model, const kripke_check_options *options);
bool was_signalled(void); /* by one of those */

/* For `on_progress`, so that the verdicts of a long check come out as they are found. */
void flush_output(const kripke_progress *progress, void *context);

/* These end the program, with a message, if there is no memory. */
void *required(void *allocated);
char *keep_text(struct obstack *store, const char *text); /* NULL stays NULL */
void *keep_zeros(struct obstack *store, size_t count, size_t size);
__attribute__((format(printf, 2, 3))) char *keep_format(struct obstack *store, const char *format,
                                                        ...);

/* Makes room for one more item in an array from `malloc` that has only ever grown by this. */
void *grown(void *items, size_t count, size_t size);

/* A model's text, with newlines but with no other control character. */
void put_text(FILE *out, const char *text);

/* Likewise, as XML character data or as the value of an attribute. */
void put_xml(FILE *out, const char *text);

/* Output that is held back until it is whole. */
typedef struct {
    FILE *stream;
    char *bytes;
    size_t size;
} draft;

FILE *draft_open(draft *opened);

/* Each closes it. With no path, nothing is saved. */
bool draft_save(draft *saved, const char *path);
void draft_copy(draft *copied, FILE *out);
