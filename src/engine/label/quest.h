/* The search for a fair path on which a path formula has a given value: all that a quantifier
 * asks. */
#pragma once

#include "engine/label/product.h"

struct labeller {
    label_setting setting;
    board *plain, *current;
    board *everywhere;   /* NULL until it is needed: the plain one, with each state as a root */
    bool is_overwhelmed; /* a formula was too large for an automaton */
};

typedef enum {
    QUEST_NOW,     /* `goal` */
    QUEST_NEXT,    /* a step that satisfies `step`, to `goal` */
    QUEST_UNTIL,   /* `kept U goal` */
    QUEST_RELEASE, /* `goal R kept` */
    QUEST_GENERAL, /* it takes an automaton */
} quest_kind;

/* That a state formula has a value. With no formula it is the constant `value`. */
typedef struct {
    const formula *formula;
    bool value;
} wish;

typedef struct {
    quest_kind kind;
    wish whole; /* of the path formula */
    wish kept, goal;
    const expr *step; /* or NULL */
} quest;

/* For a path that makes an E true, or an A false. What is nested in it must be labelled. */
quest quest_of(labeller *with, const formula *quantified);

/* The states from which there is such a path, as a new set in the board's arena. With `at_roots` it
 * may be right only there. Without, past operators may split the current board. */
truth quest_states(labeller *with, const quest *sought, bool at_roots);

/* Such a path from one of `starts`. Where it is finite, `*then` is a state formula that has its
 * value at the end, if one accounts for the rest. A quest that looks back must start at roots. */
bool quest_route(labeller *with, arena *arena, const quest *sought, const index_vec *starts,
                 route *found, wish *then);

/* The same for an automaton. */
bool observer_route(labeller *with, arena *arena, const automaton *by, const index_vec *starts,
                    route *found, wish *then);

/* Whether a path formula has a past operator outside its quantifiers. */
bool formula_looks_back(budget *budget, const formula *checked);

/* Where a formula without temporal operators outside its quantifiers holds; otherwise NULL. */
const truth *label_truth(labeller *with, const formula *of, bool at_roots);
