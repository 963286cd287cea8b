/* A sweep that stands still, in a checkpoint: its states with their numbers, where each came from,
 * and those that wait. It keeps no edges. It may be read back with any number of threads. */
#pragma once

#include "engine/search/sweep.h"
#include "store/checkpoint.h"

/* `search`, and all that gives the saved keys their meaning. */
uint64_t snapshot_signature(const sweep *of, uint64_t search);

/* A hash of the successors along one walk from the start. Another build of Kripke may have the same
 * signature and yet give the keys, or the steps between them, another meaning. */
uint64_t snapshot_conduct(const sweep *of);

void snapshot_write(checkpoint_file *to, sweep *of);

/* Into a sweep that has not started. */
void snapshot_read(checkpoint_file *from, sweep *into);
