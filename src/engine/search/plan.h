/* A protocol, reduced and compiled for one search. Expanders on several threads may share it. */
#pragma once

#include "engine/search/independence.h"
#include "engine/search/layout.h"
#include "vm/vm.h"

#define NO_ENTRY UINT32_MAX

/* The rank of the command that began the step to a state, plus one; see commuting.h. */
typedef uint16_t lineage;

enum {
    NO_LINEAGE = 0,
    MOST_IN_BUNDLE = 16,
};

typedef struct planned_menu planned_menu;

typedef struct planned planned;

/* The code of one command or several, which also moves the actor and resets dead cells. */
typedef struct {
    vm_entry entry; /* or NO_ENTRY */
    bool is_narrow; /* it has an entry, and writes only `fields` */

    /* What it may write. */
    VEC(field) fields;
    address_ranges blocks; /* wide ranges, which are not in `fields` */
    index_vec carried;

    /* For several: the last command that ran, by the value that the entry yields. */
    VEC(const planned *) exits;
} planned_effect;

struct planned {
    /* With as many of the commands that follow as leave no choice; see effects.h. It is of use only
     * where nobody asks for the chain, and only if it meets no fault or mark. */
    planned_effect fused;
    lineage lineage;
    bool ends_step; /* nothing follows it, not even by hurrying its actor */
    bool is_plain;  /* it has no parameters, and `fused` is narrow and may end the step */

    planned_effect alone;
    const planned_menu *next;
    uint32_t choice_count;

    /* Only where it has parameters and a guard; otherwise its bundle tests it. The second raises
     * the last parameter until the guard holds or faults, or it can go no higher. */
    vm_entry guard, seek;
    const command *origin;
};

/* Commands whose guards are run in one go. */
typedef struct {
    vm_entry guards; /* yields a bit for each that holds; NO_ENTRY if all do */
    uint32_t all;    /* those bits */
    uint32_t first_rank;
    const planned *const *commands;
} bundle;

typedef VEC(bundle) bundle_vec;

typedef struct {
    bundle_vec bundles;
    point_standing standing;
    vm_entry promise;
} planned_point;

/* The commands that one actor has on a menu, by their source. */
typedef struct {
    uint32_t address; /* of its control cell, or NO_CELL_ADDRESS */
    uint32_t first, count;
    planned_point *points;
} arm;

struct planned_menu {
    VEC(arm) arms;
};

typedef struct {
    onlooker onlooker;
    bool keeps_all;   /* dead cells too */
    bool hurries;     /* through independent points */
    bool renames;     /* by symmetry */
    bool keeps_order; /* of successors, as the model has its commands */
    uint32_t spare_values;
    vm_tier tier;
} plan_request;

typedef struct {
    arena *arena;
    const dossier *dossier;
    const protocol *protocol;
    needs needs;
    layout layout;
    program program; /* the protocol's cells, and more code */
    vm_image *image; /* more may be added until the first expander is made */

    const planned_menu *start; /* or NULL */
    arm *arm_of;               /* by actor; all its points */
    index_vec placed_actors;   /* those with a control cell */
    index_vec hurried_actors;  /* those with an independent point */
    bool has_promises;

    /* The commands of the actors with no control cell. Their guards are run again only when a cell
     * that they read has changed: `wakes` has for each field a bit for such bundles, modulo 64. */
    bundle_vec loose;
    uint64_t *wakes;

    menu ranked; /* the commands that can begin a step, by rank */

    bool renames;
    vm_entry tidy;
    bool is_exact; /* its states are those of the protocol */

    /* NULL, or for each lineage `sleep_words` with a bit for each rank that may be skipped. */
    const uint64_t *sleepers;
    size_t sleep_words;
} plan;

plan *plan_new(arena *arena, const dossier *of, const plan_request *request);

/* The same value, but a CODE_RETURN in it ends nothing around it. */
const code *plan_enclose(plan *in, const code *inner);
