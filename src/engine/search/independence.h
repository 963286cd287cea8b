/* Partial order reduction: the control points from which an actor may go on before all others,
 * because nobody, the requirement included, can tell whether it has.
 *
 * The reduced steps depend on nothing but the state, so they suit any order of search, any number
 * of threads, and a product with an automaton. What keeps one actor from running for ever while the
 * others wait is static: each cycle of such points has a head (Kurshan and others, 1998). */
#pragma once

#include "engine/search/needs.h"

typedef enum {
    POINT_DEPENDENT,
    POINT_INDEPENDENT,
    POINT_PROMISED, /* independent where its `independent_when` holds */
} point_kind;

typedef struct {
    point_kind kind;
    bool is_head;
    bool has_choice; /* in every state */
} point_standing;

/* Whether an actor that arrives here may go on within the same step. */
static inline bool standing_hurries(point_standing of)
{
    return of.kind != POINT_DEPENDENT && !of.has_choice;
}

typedef struct {
    const code *const *observed;
    size_t observed_count;
    bool sees_fairness, sees_progress;
} onlooker;

/* By actor, and then by control point. */
point_standing **find_independence(arena *arena, const dossier *of, const needs *kept,
                                   const onlooker *watching);
