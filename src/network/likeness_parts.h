/* What the search for interchangeable processes shares between guessing and proving.
 *
 * A *family* is a set of like *members*: each is a process with its own cells, clocks and channels.
 * A member may have a *name*, which is a number such as its `id`, and a cell that may hold names is
 * a *holder*. An *exchange* makes two members change places, and their names in all holders. */
#pragma once

#include "base/map.h"
#include "expr/code_interval.h"
#include "network/likeness.h"

/* The things that an exchange moves are numbered, each kind by itself. */
typedef enum {
    THING_CELL,
    THING_CLOCK,
    THING_CHANNEL,
    THING_KINDS,
} thing_kind;

/* What belongs to one member. The lists of the members of a family are in step. */
typedef struct {
    index_vec things[THING_KINDS];
    cell name; /* the value that stands for it, if the family has holders */
} family_member;

/* ---- likeness_flow.c ---- */

/* Code that yields `offset + scale * subject`, or fails a check on the way. */
typedef struct {
    const code *subject;
    int64_t scale, offset;
} affine;

/* Whether it checks its first operand, or adds or multiplies it by a constant. */
bool is_link(const code *node);

affine affine_of(const code *node);

/* What the links make of a value of the subject. Returns false if a check fails. */
bool follow_links(const code *node, cell value, int64_t *result);

/* Runs `thing` over the numbers below `count` that `node` may yield. */
// NOLINTBEGIN(bugprone-macro-parentheses): `thing` is a name to declare
#define each_yield(thing, node, form, count)                                                       \
    for (int64_t thing = (node)->low < 0 ? 0 : (node)->low;                                        \
         thing <= (node)->high && thing < (int64_t)(count); thing++)                               \
        if ((thing - (form).offset) % (form).scale == 0)
// NOLINTEND(bugprone-macro-parentheses)

/* Code that computes the number of a thing. */
typedef struct {
    const code *number;
    thing_kind kind;
} lookup;

/* A flow is a set of cells and nodes among which values are copied or compared. */
typedef struct {
    const network *network;
    budget *budget;
    size_t counts[THING_KINDS];
    uint32_t *leaders; /* of the flows: by address, and then by node */
    VEC(lookup) lookups;
    bool depends_on_order; /* no exchange of processes is safe */
    bool receivers_clash;  /* no exchange of those that receive a broadcast is */
} flows;

flows *flows_new(arena *arena, const network *of);
uint32_t flow_of_cell(const flows *all, uint32_t address);
uint32_t flow_of_node(const flows *all, const code *node);

bool receives_broadcast(const network *of, const edge *read);

/* ---- An exchange of two members ---- */

typedef struct {
    const flows *flows;
    uint32_t *images[THING_KINDS]; /* by thing: the one whose place it takes */
    bool *carries_names;           /* by flow */
    cell names[2];
} exchange;

static inline bool is_holder(const exchange *of, uint32_t address)
{
    return of->carries_names[flow_of_cell(of->flows, address)];
}

/* ---- likeness_guess.c ---- */

typedef struct {
    family_member members[2];
    index_vec name_flows;
} exchange_guess;

typedef struct guesser guesser;

guesser *guesser_new(arena *arena, const flows *data);

/* What else would have to change places if these two processes did. A guard may list the other
 * members, in an order that misleads, so `reads_guards` is best tried last. */
exchange_guess guess_exchange(guesser *by, uint32_t first, uint32_t second, bool reads_guards);

/* ---- likeness_proof.c ---- */

typedef struct likeness_prover likeness_prover;

/* `tried` exchanges nothing now, and holds the exchange in question at each later call. */
likeness_prover *likeness_prover_new(arena *arena, const exchange *tried);

/* The exchange moves just the things of the two members. */
bool keeps_network(likeness_prover *by, const family_member *first, const family_member *second);

/* It is the same before and after an exchange only if that keeps the query's meaning. */
uint32_t query_form(likeness_prover *by, const query *read);

/* The form of a query under an exchange that does not fit its code. */
#define NO_FORM 0
