/* Errors and warnings about the input, kept as records for a client to show. */
#pragma once

#include "base/source.h"

typedef enum {
    SEVERITY_ERROR,
    SEVERITY_WARNING,
    SEVERITY_NOTE, /* another place that belongs to the diagnostic before it */
} severity;

typedef struct {
    severity severity;
    span place;
    const char *message; /* the cause in plain words: lower case, no full stop */
    const char *hint;    /* a likely fix, or NULL */
} diagnostic;

/* Set `arena` and leave the rest zero. */
typedef struct {
    arena *arena;
    VEC(diagnostic) all;
} diagnostics;

__attribute__((format(printf, 4, 5))) void diagnose(diagnostics *list, severity severity,
                                                    span place, const char *format, ...);

/* Gives the latest diagnostic a hint. */
__attribute__((format(printf, 2, 3))) void diagnose_hint(diagnostics *list, const char *format,
                                                         ...);

/* Stops with STOP_REFUSED, once the error and its notes are in the list. */
_Noreturn void refuse_diagnosed(diagnostics *list);

/* Records an error and stops with STOP_REFUSED. */
__attribute__((format(printf, 3, 4))) _Noreturn void refuse(diagnostics *list, span place,
                                                            const char *format, ...);

/* The same, with a hint unless that is NULL. */
__attribute__((format(printf, 4, 5))) _Noreturn void
refuse_with_hint(diagnostics *list, span place, const char *hint, const char *format, ...);
