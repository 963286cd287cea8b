/* The test of a run of an abstraction: has the schematic itself one of that length? If not, a few
 * hidden details are to blame. They are sought among the nearest first, so a spurious run seldom
 * costs an unrolling of the whole. */
#pragma once

#include "engine/cegar/details.h"

typedef enum {
    TRIAL_OPEN,
    TRIAL_REAL,
    TRIAL_REFINES, /* the run is spurious, or not worth a test yet */
} trial_status;

typedef struct trial trial;

/* The run is one of `abstraction`, which is the sketch under these treatments. */
trial *trial_new(arena *arena, const detail_table *details, const treatment *treatments,
                 const schematic *abstraction, const schematic_run *run);

/* Works for about that much effort, and goes on from there when it is called again. */
trial_status trial_advance(trial *test, uint64_t effort);

/* After one answer, or the other. There is at least one culprit. */
schematic_run trial_run(const trial *test, arena *results);
index_vec trial_culprits(const trial *test);

/* The hidden details that lie behind no joint, the nearest first. */
index_vec trial_bystanders(const trial *test);
