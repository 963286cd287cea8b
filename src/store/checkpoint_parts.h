/* What the folder of checkpoints and its files share. */
#pragma once

#include "base/map.h"
#include "store/checkpoint.h"

#define CHECKPOINT_SUFFIX ".checkpoint"

struct checkpoints {
    checkpoint_options options;
    fleet *ranks;
    arena *arena;
    budget *budget;
    int lock;  /* a file descriptor, or -1 */
    map names; /* of the searches that have begun */
    uint64_t generation;
    double due;
    bool has_resumed;
    int latest_error;
};

/* Refuses a file of the folder unless its header is of this check. */
void checkpoint_require_own(const checkpoints *in, const char *name);

/* So that a renaming outlasts a power cut, where the file system can promise that. */
void checkpoints_sync_folder(const checkpoints *in);
