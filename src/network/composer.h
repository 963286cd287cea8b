/* How the edges of a timed network make steps: channels, commitment, urgency and priorities.
 *
 * It works on the discrete part of a state, and says what each step asks of the clocks and does to
 * them. So it serves zones and single valuations alike. A state is an array of the state cells. */
#pragma once

#include "base/stress.h"
#include "dbm/dbm.h"
#include "network/network.h"
#include "vm/vm.h"

/* A compiled network, which composers on several threads may share. */
typedef struct {
    const network *network;
    vm_image *image;     /* more code may be added until the first composer is made */
    index_vec addresses; /* of the cells of a state */
    bool has_priorities;
    bool may_poll; /* see `action_id` */
    struct blueprint_inner *inner;
} blueprint;

blueprint *blueprint_new(arena *arena, const network *of, vm_tier tier);

/* The place in a state of the state cell with this address. */
uint32_t blueprint_place(const blueprint *of, uint32_t address);

typedef struct {
    uint32_t first, count;
} slice;

/* An edge whose guard holds, as far as the cells go. */
typedef struct {
    uint32_t process;
    const edge *edge;
    uint32_t choice;  /* of its selections; see `selection_value` */
    uint32_t channel; /* or NO_CHANNEL */
    slice guard;      /* of `composer.constraints` */
    mishap mishap;    /* in its guard or channel; it then counts as enabled */
    const struct compiled_edge *compiled;
} offer;

cell selection_value(const network *of, const offer *made, size_t selection);

/* An action is enabled where the guards of its movers hold, none of those of its decliners does,
 * and it faults or arrives where the invariants hold. It can be taken where it is enabled and none
 * of higher priority is. */
typedef struct {
    slice movers;    /* of `composer.members`: the sender first, then the receivers in order */
    slice decliners; /* the offers of the processes that stay out of a broadcast */
    uint64_t priority;
} action;

/* It names an action among those of a state, by nothing but the state's live cells. Most actions
 * are listed, and named by their place. But n receivers with clock guards can answer a broadcast in
 * 2^n ways, of which a zone allows few. Such a broadcast is a *poll*: its outcomes have ids from
 * FIRST_POLLED_ACTION on, and are only made when asked for. */
typedef uint64_t action_id;
typedef VEC(action_id) action_ids;

enum {
    MOST_LISTED_OUTCOMES = UNLESS_STRESSED(8, 1) /* of a broadcast that could be a poll */
};

#define FIRST_POLLED_ACTION (UINT64_C(1) << 32)
#define NO_ACTION UINT64_MAX

typedef struct {
    uint32_t clock;
    cell value;
} clock_reset;

/* What a state asks of time. */
typedef struct {
    constraint_vec invariant;
    index_vec stopped; /* clocks */
    bool is_urgent;    /* no time passes */
    bool is_blocked;   /* an invariant is false whatever the clocks */
    mishap mishap;
} sojourn;

typedef struct {
    cell *state;
    VEC(clock_reset) resets; /* in order */
    sojourn sojourn;         /* its mishap is also that of the guards and updates */
} arrival;

typedef struct {
    const blueprint *blueprint;
    vm *machine; /* between calls, its memory holds the visited state */

    /* Of the visited state. */
    sojourn sojourn;     /* only after `composer_find_sojourn` */
    VEC(action) actions; /* those that are listed */
    bool has_polls;
    index_vec members; /* of `offers` */
    VEC(offer) offers;
    constraint_vec constraints;

    arrival arrival;         /* of the latest `composer_fire` */
    constraint_vec observed; /* for callers of `composer_evaluate` */
    struct composer_inner *inner;
} composer;

/* It starts with a visit to the initial state, which `arrival` describes. */
composer *composer_new(arena *arena, const blueprint *plan);

void composer_visit(composer *of, const cell *state);
void composer_find_sojourn(composer *of);
void composer_find_actions(composer *of);

/* It lasts until the next is asked for, or actions are sifted. */
const action *composer_outcome(composer *of, action_id id);

/* NULL if the visited state has none such. */
static inline const action *composer_action(composer *of, action_id id)
{
    return id < of->actions.count ? &of->actions.items[id] : composer_outcome(of, id);
}

/* `narrow` gives the part of a set, such as a zone, where an offer joins in or stays out, or NULL
 * if there is none. */
typedef struct {
    const void *(*narrow)(void *context, const void *among, const offer *made, bool joins);
    void *context;
} sieve;

typedef struct {
    action_id id;
    const void *left; /* by the sieve */
} sifted;

/* All listed actions, and then some outcomes of polls. */
typedef struct {
    size_t count, listed;
    const sifted *outcomes;
} candidates;

static inline action_id candidate(candidates among, size_t index)
{
    return index < among.listed ? index : among.outcomes[index - among.listed].id;
}

/* Has the outcomes for which the sieve leaves some of `among`. */
candidates composer_sift(composer *of, arena *arena, sieve by, const void *among);

/* Runs the updates of an action of the visited state, which stays the visited one. */
const arrival *composer_fire(composer *of, const action *taken);

/* The same, into an arrival of the caller's, whose vectors are in the composer's arena. */
void composer_fire_into(composer *of, const action *taken, arrival *made);

static inline const offer *composer_member(const composer *of, slice members, uint32_t index)
{
    return &of->offers.items[of->members.items[members.first + index]];
}

/* Runs other code of the image on the visited state, and appends the constraints that it emits, to
 * a vector in the composer's arena. Sets `*fault` unless that has a site already. */
cell composer_evaluate(composer *of, vm_entry entry, constraint_vec *emitted, mishap *fault);
