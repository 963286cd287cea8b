/* What the lowering takes for granted, above all which processes can exist. It guards each guess
 * with a fault, after which the cast grows. */
#pragma once

#include "lang/promela/syntax.h"

/* A proctype at one pid. */
typedef struct {
    const proctype *type;
    uint32_t pid;
    interval *arguments;    /* by parameter; a single value is taken for a constant */
    uint32_t first_channel; /* the number of the first that it makes */
} role;

typedef enum {
    DOUBT_ROLE,     /* `type` is started at `pid` */
    DOUBT_ARGUMENT, /* that role gets another value for `parameter` */
    DOUBT_CHANNEL,  /* a `chan` holds an unlikely channel, or another byte */
} doubt_kind;

typedef struct {
    doubt_kind kind;
    const proctype *type;
    uint32_t pid, parameter;
} doubt;

typedef struct {
    arena *arena;
    const promela_syntax *model;
    VEC(role *) roles;      /* the initial processes come first */
    uint32_t channel_count; /* they are numbered from 1, and the global ones come first */
    bool expects_deaths;    /* before a `run`, which frees pids */
    bool expects_any_channel;
    map by_place, misses;
} cast;

cast *pml_cast_new(arena *arena, const promela_syntax *model);

/* Adds it, with no arguments yet, if it is new. */
role *pml_role(cast *of, const proctype *type, uint32_t pid);

void pml_cast_grow(cast *grown, doubt proved);

/* Adds the roles that trial runs of the processes that start others come upon. */
void pml_forecast(cast *of);
