/* What the files that lower a network share. */
#pragma once

#include "lower/untimed.h"

typedef VEC(party) party_vec;

/* An edge that moves alone, or one that sends, for some of its channels that are all alike. */
typedef struct {
    party party;
    const channel *kind; /* the first of those channels; NULL for an edge that moves alone */
    interval channels;
    bool is_split;       /* it has other channels too */
    party_vec receivers; /* of other processes, in the order of those */
} opener;

/* Cells that carry the choice of a mover to the command that runs its update. */
typedef struct {
    uint32_t edge; /* in a broadcast: 1 more than its place among the receivers, or 0 */
    index_vec selections;
} pocket;

typedef struct {
    arena *arena;
    const network *network;
    program *program;
    untimed *made;
    bool names_channels;
    VEC(opener) openers;
    interval channel_priorities, process_priorities;

    uint32_t committed_count; /* a state cell; NO_CELL_ADDRESS if no location is committed */
    uint32_t wire;            /* carries the sender's channel */
    uint32_t top_rank;        /* carries the highest of any action; only with priorities */
    pocket *pockets;          /* by process */
    const code *invariants;   /* all of them, or NULL */
    map invariant_checks;     /* menus, by process and location */
} lowering;

/* ---- Shorthand ---- */

static inline const code *number(lowering *by, int64_t value)
{
    return code_constant(by->program, (cell)value);
}

static inline const code *read_cell(lowering *by, uint32_t address)
{
    return code_load(by->program, number(by, address), by->program->cells.items[address].range);
}

static inline const code *write_cell(lowering *by, uint32_t address, const code *value)
{
    return code_store(by->program, number(by, address), value);
}

static inline const code *combine(lowering *by, code_op op, const code *left, const code *right)
{
    return code_binary(by->program, op, left, right, (span){0});
}

static inline uint32_t add_scratch_cell(lowering *by, interval range)
{
    return program_add_cell(by->program, (cell_info){CELL_SCRATCH, range.low, range});
}

/* NULL stands for a guard that is true. */
static inline const code *both(lowering *by, const code *first, const code *second)
{
    if (!first || !second)
        return first ? first : second;
    return code_and(by->program, first, second);
}

/* NULL stands for a condition that is true, and for doing nothing. */
static inline const code *when(lowering *by, const code *condition, const code *then)
{
    return condition && then ? code_if(by->program, condition, then, number(by, 0)) : then;
}

/* ---- Guards: guards.c ---- */

const code *is_at(lowering *by, uint32_t process, uint32_t location);
const location *source_of(const lowering *by, party of);
interval channels_of(const network *in, const edge *of);

/* Guards, or NULL, for the present values of the selections. */
const code *none_is_committed(lowering *by);
const code *may_be_allowed(lowering *by, const opener *opened); /* for all that is committed */
const code *can_open(lowering *by, const opener *tried);
const code *can_receive(lowering *by, party tried, const code *channel);

/* Whether the process is at the edge's source, and `test` is true for some selections. */
const code *for_some_choice(lowering *by, party tried, const code *test);

/* Yields the opener's channel. If that can vary, `*tuning` keeps it in the cell; else it is NULL.
 */
const code *tune(lowering *by, const opener *tuned, uint32_t address, const code **tuning);

/* ---- Priorities and urgency: outlook.c ---- */

/* That of an action is the highest that any of its movers has. */
cell rank_of_mover(const lowering *by, const opener *opened, uint32_t process);
cell rank_of_pair(const lowering *by, const opener *opened, party receiver);

/* Sets `top_rank`. */
const code *find_top_rank(lowering *by);

const code *find_can_idle(lowering *by);

/* ---- Commands: chains.c ---- */

/* The command that begins the opener's actions. */
const command *add_chains(lowering *by, const opener *opened);

/* `added` lacks only what the edge says. */
command *add_edge_command(lowering *by, party mover, command added);
command *add_plain_command(lowering *by, command added);
