/* One thread's means to expand a symbolic state into its successors. */
#pragma once

#include "dbm/compact.h"
#include "engine/timed/symmetry.h"
#include "evidence/timed_path.h"
#include "network/zones.h"
#include "store/packing.h"
#include "store/store.h"

/* Where an action leads, as far as that does not depend on the zone. */
typedef struct {
    const arrival *arrival; /* NULL after `explorer_stay` */
    frame frame;
    uint32_t *packed;
    uint64_t hash; /* of that */
    handle state;  /* the receiver's to set; 0 until then */

    /* The explorer's own. */
    uint64_t load; /* for which all this holds */
    arrival fired;
    uint32_t *sources; /* these two are for `zone_remap` */
    int32_t *values;
    bool is_plain; /* time passes for all clocks, and the invariant bounds none below */
} successor;

typedef struct {
    arena *arena;
    budget *budget;
    const abstraction *abstraction;
    const packing *packing;
    clock_limit
        own; /* the limits of the engine's clock, which starts at zero when it first exists */
    composer *composer;

    /* The loaded state. What follows from its discrete part is kept until that changes. */
    uint32_t *packed;
    uint64_t load; /* counts those changes */
    cell *state;
    frame here;
    zone zone;
    bool has_sojourn, has_actions;
    VEC(successor *) successors; /* of its first actions */
    successor *spare;            /* for all else */

    successor *next;           /* the one that a receiver is being given */
    const store_table *states; /* where that will be looked up, or NULL */
    void (*prefetch)(void *context,
                     uint64_t hash); /* or this, if it may be one of several places */
    void *prefetch_context;
    zone floor;
    compact_zone *compact;

    /* If set, successors are renamed, as `renaming` then says. */
    const symmetry *symmetry;
    uint8_t *renaming;
    cell *renamed;
    uint32_t *origins; /* by clock */

    zone_view view;
    uint64_t view_opened;
    zone guarded, moved;
    zone spare_zone; /* for the length of one call */
    bound *row;
} explorer;

/* What to do with each successor. `reached` is in the frame of `next`, and may be changed. It meets
 * the invariant; time has passed if the receiver `delays`. */
typedef struct {
    void (*receive)(void *context, action_id action, zone reached);
    void (*fault)(void *context, action_id action, const mishap *met);
    void *context;
    bool delays;
} receiver;

explorer *explorer_new(arena *arena, const abstraction *by, const packing *packing,
                       clock_limit own);

void explorer_use_symmetry(explorer *of, const symmetry *by);

/* Gives the receiver the initial state, if there is one, by NO_ACTION. Only before any load. */
void explorer_start(explorer *of, const receiver *to);

void explorer_load(explorer *of, const uint32_t *packed, const compact_zone *stored);

/* Finds the actions of the loaded state, which what follows needs. */
void explorer_open(explorer *of);

const sojourn *explorer_sojourn(explorer *of);

/* A view of the loaded state, whose results last until the next load. */
zone_view *explorer_view(explorer *of);

/* The successors by actions from `from`, a zone of the loaded state. */
void explorer_expand(explorer *of, zone from, const receiver *to);

/* Makes the loaded state the successor too, for handing on parts of its zone. */
void explorer_stay(explorer *of);

/* Gives the successor the cells and the frame of a state that was found elsewhere. */
void explorer_aim(explorer *of, const uint32_t *packed);

/* ---- For receivers ---- */

/* Splits `reached` where differences of clocks are tested, so that abstraction keeps to one side
 * of each test (Bengtsson and Yi), and calls `take` with each piece. */
void explorer_split(explorer *of, zone reached, action_id action,
                    void (*take)(void *context, action_id action, zone piece), void *context);

/* Sets `floor`: a stored zone that covers that makes the piece needless. Without a frame, only
 * one that includes the piece does. */
void explorer_find_floor(explorer *of, const frame *in, zone piece);

/* Widens a piece of the successor, so that there are finitely many. */
void explorer_abstract(explorer *of, zone piece);

/* Sets `compact`, and returns its size. */
size_t explorer_compact(explorer *of, zone piece);
