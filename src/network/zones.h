/* The meaning of actions and predicates on sets of valuations, in the state that a composer has
 * visited and whose sojourn and actions it has found. Results live in the view's arena. */
#pragma once

#include "network/composer.h"

/* A predicate with its guards compiled. */
typedef struct probe {
    predicate_op op;
    vm_entry guard;
    bool reads_clocks, reads_deadlock, may_fault; /* here or below */
    const struct probe *left, *right;
} probe;

const probe *probe_new(arena *arena, blueprint *plan, const predicate *of);

typedef struct {
    arena *arena;
    composer *composer;
    const uint32_t *places; /* in zones, by clock; NULL if each clock is in its own place */
    mishap mishap;          /* the first that a predicate has met; its result then means nothing */
} zone_view;

/* These take the network's constraints. */
bool view_constrain(const zone_view *view, zone of, const constraint *all, size_t count);

/* Lets time pass as the sojourn allows. `of` meets its invariant. */
void view_delay(const zone_view *view, zone of, const sojourn *stay);

/* What `after` asks of the clocks before the resets. */
constraint constraint_before_resets(const arrival *next, constraint after);

/* The valuations of `within` at which an action is enabled. It is the last that was fired, unless
 * there are none. */
federation view_enabled(const zone_view *view, const action *tried, zone within);

/* Among them are all actions that are enabled somewhere in `within`. What is left of that for an
 * outcome is the federation where the guards allow it. */
candidates view_candidates(const zone_view *view, zone within);

/* For each of the candidates of `within`, the valuations there at which it can be taken. */
federation *view_takeable(const zone_view *view, candidates all, zone within);

/* The valuations of `within` from which no action can be taken, now or after any delay. `within`
 * meets the invariant, here and below. */
federation view_deadlocked(const zone_view *view, zone within);

/* The valuations of `within` at which the predicate has `value`. */
federation view_where(zone_view *view, const probe *asked, bool value, zone within);

/* Where delays lead from `start` while the predicate has `value` throughout. */
federation view_delay_while(zone_view *view, const probe *asked, bool value, zone start);

/* The valuations of `within` where the predicate has `value`, and keeps it over every delay. */
federation view_lasting(zone_view *view, const probe *asked, bool value, zone within);

/* Whether time can pass for ever. */
bool sojourn_is_endless(const sojourn *stay);
