/* Searches that are saved, to go on from later. A check has a folder, with a file for each of its
 * searches and ranks. All ranks save and load together, and nothing here polls the budget. */
#pragma once

#include "store/fleet.h"

typedef struct checkpoints checkpoints;

typedef struct {
    const char *folder;
    double seconds_between;
    uint64_t identity;  /* a hash of the model and of what is asked */
    uint64_t selection; /* one of the properties' numbers, which format 1 lacks */

    job_function *on_warning; /* once it is among the fleet's messages */
    void *context;
} checkpoint_options;

/* Gives the fleet its checkpoints, and makes the folder if need be. One that holds the searches of
 * another check is refused, and so is one that is in use. Close them in the end, come what may. */
void checkpoints_open(arena *arena, fleet *ranks, const checkpoint_options *options);

/* Accepts NULL. */
void checkpoints_close(checkpoints *closed);

/* On this rank's clock. False for NULL. */
bool checkpoint_is_due(const checkpoints *in);

/* Whether a search that stops for this reason is saved first. */
static inline bool stop_is_resumable(stop_reason reason)
{
    return reason == STOP_TIME || reason == STOP_CANCELLED;
}

typedef struct checkpoint_file checkpoint_file;
typedef void checkpoint_job(checkpoint_file *file, void *context);

/* A `search` for one that now begins: its signature, unless an earlier one has had that, as when a
 * model is lowered anew. Accepts NULL. */
uint64_t checkpoint_name(checkpoints *in, uint64_t signature);

/* `search` is a hash that tells it from the check's other searches, and changes with the meaning of
 * what it saves. If any rank cannot write, there is a warning, and the last checkpoint stays. */
void checkpoint_save(checkpoints *in, uint64_t search, checkpoint_job *write, void *context);

/* False if there is none, as for NULL. One that is damaged, or that some rank lacks, is refused. */
bool checkpoint_load(checkpoints *in, uint64_t search, checkpoint_job *read, void *context);

/* ---- For jobs ---- */

void checkpoint_put(checkpoint_file *to, const void *bytes, size_t size);
void checkpoint_get(checkpoint_file *from, void *bytes, size_t size);
void checkpoint_put_number(checkpoint_file *to, uint64_t number);
uint64_t checkpoint_get_number(checkpoint_file *from);
uint32_t checkpoint_format(const checkpoint_file *read);

/* `what` follows the file's name in a sentence. */
_Noreturn void checkpoint_refuse(const checkpoint_file *file, const char *what);

/* Adds to a hash, in a way that is the same in every version. */
uint64_t checkpoint_hash(uint64_t hash, const void *bytes, size_t size);
