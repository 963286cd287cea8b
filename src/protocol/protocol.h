/* A protocol: actors that take turns at guarded commands over shared cells, with no clocks.
 *
 * A step is a chain of commands, and nothing happens in between. It begins with a command from the
 * menu at some actor's control point. After each command it goes on with any enabled command of
 * that one's `next` menu, and it ends if there is none. So an atomic sequence is a chain, and so is
 * a handshake, whose first party `needs_next`.
 *
 * A command is enabled where its actor is at its source, its guard holds, it meets no FAULT_VETO
 * and, if it needs a next command, one is enabled after it. A command that meets any other fault
 * counts as enabled, and its step leads nowhere. A chain that can go round for ever counts as a
 * step from its state to the same state. */
#pragma once

#include "logic/automaton.h"
#include "logic/vocabulary.h"

#define NO_ACTOR UINT32_MAX
#define NO_CELL_ADDRESS UINT32_MAX

/* ---- Behaviour ---- */

/* The kinds of CODE_EMIT, in effects only. None of them changes what a step does. */
typedef enum {
    EMIT_TEXT,   /* prints: a number in `texts`, 0, 0 */
    EMIT_NUMBER, /* prints: a value, the letter of printf's conversion, 0 */
    EMIT_MARK,   /* the run passes a place of note: a number in `marks`, 0, 0 */
} protocol_emit;

typedef struct {
    const char *text; /* such as "the assertion `n < 2` fails" */
    span place;
    bool is_alarm; /* passing it breaks safety, yet runs go on for other requirements */
} protocol_mark;

/* The text for what lies at `address`; NULL where that does not exist in this state. */
typedef const char *cell_shower(arena *arena, const void *context, const cell *memory,
                                uint32_t address);

typedef enum {
    SHOWN_BOOLEAN,
    SHOWN_INTEGER,
    SHOWN_SYMBOL, /* any other text, such as the messages in a channel */
} shown_type;

/* Something that traces show. */
typedef struct {
    const char *name; /* in full, such as "P(1).seen[2]" */
    uint32_t address;
    shown_type type;
    cell_shower *show; /* NULL for the one cell, as true or false or in decimal */
    const void *context;
    uint32_t further_cells; /* that it takes up after `address` */
    bool is_plain;          /* `show` minds only the one cell, and which actors are absent */
} shown_cells;

typedef struct command command;

typedef VEC(const command *) menu;

struct command {
    uint32_t id; /* its place in `protocol.commands` */
    uint32_t actor;
    uint32_t source, target; /* control points; the actor moves once the effect has run */

    /* Scratch cells that take each value of their range, for the guard and the effect. There are
     * fewer than 2^32 choices in all. */
    VEC(shown_cells) parameters;
    const code *guard;  /* or NULL; it writes only scratch cells, and none that is carried */
    const code *effect; /* or NULL */

    const menu *next; /* or NULL; its commands may be any actor's */
    bool needs_next;

    uint32_t action; /* a step has that of its first command that is not silent */

    /* For people; NULL for a command that only does the front end's own book-keeping. The commands
     * with one place and text are one statement for the coverage report. */
    const char *text;
    span place;
};

typedef struct {
    const char *name; /* such as a label, or "line 12" */
    menu menu;        /* the commands of its actor that can begin a step here */
    bool is_end;      /* a run may stop with its actor here */
    bool is_progress; /* as is each step from a state with its actor here */
    bool is_absent;   /* its actor has not started, or is gone */

    /* NULL, or a promise about the states in which this yields true. Until the actor moves, no step
     * of others changes which commands of the menu are enabled; and each of those commutes with
     * every such step, and disables none. Where the commands touch only cells that are the actor's
     * own, an engine sees that by itself. */
    const code *independent_when;
} control_point;

typedef struct {
    const char *name; /* such as "Node(2)" */

    /* Of the state cell that holds its control point, or NO_CELL_ADDRESS if it has only one. Code
     * may read it, best by comparing it with a constant, and may write it only to start an absent
     * actor. */
    uint32_t address;
    VEC(control_point) points;

    /* State cells that others write only as they start it. Any cell that nobody else touches is its
     * own too. */
    index_vec locals;
} actor;

/* ---- Symmetry ---- */

/* A state cell lies in an array that a scalar set indexes, at this member. Renaming the member m to
 * n moves its value by `(n - m) * stride` cells. A cell in several such arrays is listed for each.
 */
typedef struct {
    uint32_t address, set, member, stride;
} symmetric_index;

/* The values from `first` on of a state cell stand for the members of a scalar set. */
typedef struct {
    uint32_t address, set;
    cell first;
} symmetric_value;

/* Slots of `stride` state cells each, whose order means nothing. All vacant slots are alike, name
 * no member, and have 0 in their first cell. */
typedef struct {
    uint32_t address, slots, stride;
} symmetric_bag;

/* A command that makes whole steps is one of a family, and has its part for this member. Renaming
 * the member maps its steps to those of commands of the family with the new member. */
typedef struct {
    uint32_t command, set, member;
} symmetric_command;

/* Renaming the members of these sets maps steps to steps. It keeps the truth of each requirement
 * that `is_symmetric`, and whether a state has a step that faults or passes a given mark. */
typedef struct {
    index_vec sizes; /* by set */
    VEC(symmetric_index) indices;
    VEC(symmetric_value) values;
    VEC(symmetric_bag) bags;
    VEC(symmetric_command) commands; /* none need be listed, and none comes twice */
    const code *tidy; /* or NULL; what must run after a renaming, such as sorting the bags */
} protocol_symmetry;

/* ---- Requirements ---- */

typedef enum {
    REQUIRE_SAFETY,      /* no step faults or passes an alarm; nor, if `forbids_deadlock`, ... */
    REQUIRE_NO_DEADLOCK, /* ... is there a state with no step and an actor that is not at an end */
    REQUIRE_INVARIANT,   /* `condition` holds in every reachable state */
    REQUIRE_COVER,       /* it holds in some or, if there is none, some step passes `mark` */
    REQUIRE_RECOVERY,    /* from every reachable state, one where it holds can be reached */
    REQUIRE_FORMULA,     /* `formula`, in CTL*, holds in every initial state that has a fair path */
    REQUIRE_NEVER,       /* `automaton` accepts no fair path */
    REQUIRE_PROGRESS,    /* every fair run with infinitely many steps has progress in as many */
    REQUIRE_NO_STUCK,    /* no actor waits for ever, away from an end, while others can go on */
    REQUIRE_UNSUPPORTED,
    REQUIRE_MALFORMED,
} requirement_kind;

typedef struct {
    requirement_kind kind;
    bool forbids_deadlock;
    bool is_symmetric;
    const code *condition; /* it writes only scratch cells */
    uint32_t mark;
    const formula *formula; /* with a path formula at the top, on all fair paths */
    const automaton *automaton;
    const char *reason; /* why it is unsupported or malformed */

    const char *name;  /* or NULL */
    const char *text;  /* as written, on one line and without comments */
    const char *logic; /* as reports name its kind, such as "safety" or "ltl" */
    span place;
} requirement;

/* ---- The whole ---- */

typedef struct {
    const char *name;
    const expr *condition;
} protocol_label;

typedef struct {
    arena *arena;
    program program;
    VEC(actor) actors;
    VEC(command *) commands;

    /* The initial states are where the chains from these commands lead, from the initial values of
     * the cells; with none, those values are the one initial state. Their actor is NO_ACTOR. */
    menu start;

    /* Scratch cells that a command leaves to the next one that it needs, such as a message. */
    index_vec carried;

    /* NO_CELL_ADDRESS, or a scratch cell that is 0. In a state that then has no step, it is 1 for
     * the first command of each chain, and for the commands that this needs. */
    uint32_t last_resort;

    bool idling_is_deadlock;   /* a step to the same state does not count against a deadlock */
    bool partners_are_passive; /* fairness owes a move only to an actor that can begin a step */
    bool stops_at_first;       /* by default, a check ends at the first requirement that fails */

    name_table actions;
    VEC(shown_cells) variables;
    VEC(const char *) texts;
    VEC(protocol_mark) marks;
    protocol_symmetry symmetry;

    vocabulary *vocabulary;
    VEC(protocol_label) labels; /* the conditions that the model names, for its graph */
    VEC(fairness) fairness;
    VEC(requirement) requirements;
} protocol;

protocol *protocol_new(arena *arena);

/* Sets its `id`. Put it on a menu too. */
command *protocol_add_command(protocol *to, command added);

uint32_t protocol_action(protocol *of, const char *name);

static inline const control_point *actor_point(const actor *of, const cell *memory)
{
    return &of->points.items[of->address == NO_CELL_ADDRESS ? 0 : memory[of->address]];
}

static inline bool actor_may_stop(const actor *of, const cell *memory)
{
    return actor_point(of, memory)->is_end || actor_point(of, memory)->is_absent;
}

/* As a `cell_shower`. */
const char *shown_text(const shown_cells *shown, arena *arena, const cell *memory);

/* The control points and variables of a state, on one line. */
const char *protocol_describe(const protocol *of, arena *arena, const cell *memory);

/* ---- Runs ---- */

typedef struct {
    const command *command;
    uint32_t choice; /* of its parameters' values, of which the last changes fastest */
} firing;

typedef VEC(firing) firing_vec;

uint32_t command_choice_count(const protocol *of, const command *counted);

/* Writes the values of the parameters. */
void firing_choose(const protocol *of, firing chosen, cell *memory);
