/* What a player has seen along a run. Only the files of the replay use this. */
#pragma once

#include "evidence/protocol_replay.h"
#include "evidence/protocol_sight.h"

typedef struct {
    arena *arena;
    player *player;
    run_purpose purpose;
    const protocol_run *run;

    bool *is_read, *values; /* by proposition */
    name_table valuations;
    VEC(const name *) letters; /* by position: one of the valuations */
    mishap blind_spot;         /* the first fault of a proposition */

    size_t first_alarm; /* the step that passes it, or SIZE_MAX */
    snapshot loop_start;
    VEC(uint64_t) fingerprints; /* by position, of a run with a loop */
    bool *is_served;            /* by actor: on the loop it moves, or somewhere it cannot */
    bool has_progress;
} record;

static inline void record_require(const record *of, bool condition, const char *complaint)
{
    budget_require(arena_budget(of->arena), condition, complaint);
}

static inline bool leads_somewhere(step_fate fate)
{
    return fate == STEP_ARRIVES || fate == STEP_CIRCLES;
}

record *record_new(arena *arena, player *by, run_purpose purpose);

/* Of the player's state. */
const name *record_letter(record *of, uint32_t taken);

/* Plays all steps, and leaves the player where the last one does. */
void record_run(record *of, const protocol_run *run);

/* The same infinite run as the one that was recorded, with the first loop that closes on every
 * cell. Returns false, and changes nothing, if the loop closes only on what can be seen. */
bool record_close_loop(record *of, protocol_run *run);

lasso_word record_word(const record *of);
