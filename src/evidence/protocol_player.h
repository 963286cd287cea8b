/* Plays a protocol one firing at a time: on the interpreter, with no reduction, and by the letter
 * of protocol.h. It shares nothing with the engine, so it can vouch for the engine's runs. */
#pragma once

#include "protocol/protocol.h"
#include "vm/vm.h"

typedef enum {
    STEP_ILLEGAL,
    STEP_ARRIVES,    /* the memory holds where it leads */
    STEP_CIRCLES,    /* it can go round for ever; the memory holds the state that it left */
    STEP_FAULTS,     /* the memory holds what the fault left */
    STEP_BREAKS_OFF, /* it is legal as far as it is given */
} step_fate;

typedef struct {
    const firing *firings;
    size_t count;
} chain;

typedef struct {
    arena *arena;
    const protocol *protocol;
    cell *memory;
    bool has_started; /* until then, the steps are the chains from the start menu */

    /* Of the latest `player_follow`. */
    mishap fault;
    VEC(effect) emitted;

    bool has_dropped_move; /* it has met a veto that `is_move`; for its user to clear */

    /* If set, it sees each firing of `player_follow` just before that runs. */
    void (*watch)(void *watcher, firing next);
    void *watcher;

    struct player_inner *inner;
} player;

/* It can evaluate the conditions that the vocabulary has now, and those of the requirements. */
player *player_new(arena *arena, const protocol *of, const requirement *const *asked, size_t count);

/* ---- States ---- */

typedef const cell *snapshot;

/* Back to before the start. */
void player_reset(player *of);

/* `room` is NULL, or an earlier snapshot to overwrite. */
snapshot player_save(const player *of, arena *arena, snapshot room);
void player_restore(player *of, snapshot saved);
bool player_is_at(const player *of, snapshot saved);
uint64_t player_fingerprint(const player *of);

const control_point *player_point(const player *of, uint32_t number); /* of an actor */

/* Sets `*fault` unless that has a site already. */
bool player_evaluate(player *of, const code *condition, mishap *fault);

/* ---- Steps ---- */

step_fate player_follow(player *of, chain given);

/* The first that the latest `player_follow` passed, or NULL. */
const protocol_mark *player_alarm(const player *of);

/* Whether any step leaves the state, be it one that faults. */
bool player_has_step(player *of);

uint32_t chain_action(chain of);
bool chains_are_equal(chain first, chain second);

typedef struct {
    /* With the memory as `step_fate` describes it. Returns whether to go on. */
    bool (*visit)(void *context, chain found, step_fate fate, mishap fault);

    /* Optional: whether a chain may begin so. The memory has the parameters of its last firing.
     * Without this, of the chains that meet on the way with the same action and actors, only the
     * first goes on. */
    bool (*admits)(void *context, chain begun);
    void *context;
} step_visitor;

/* Leaves the player where it was. */
void player_visit_steps(player *of, step_visitor visitor);
