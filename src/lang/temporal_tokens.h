/* The tokens of a formula. Those of the model's own expressions are only told apart, not known. */
#pragma once

#include <string.h>

#include "lang/temporal.h"

typedef enum {
    PIECE_END,
    PIECE_WORD,
    PIECE_NUMBER,
    PIECE_STRING,
    PIECE_OPEN,
    PIECE_CLOSE,
    PIECE_SYMBOL,
} piece_kind;

typedef struct piece {
    piece_kind kind;
    const char *text;
    span place;
    const struct piece *partner; /* of an opening bracket: the one that closes it */
} piece;

/* The first piece. There is a PIECE_END before it, and after the last. `[]` is one symbol, and
 * `forall … do … end` is a pair of brackets. Refuses brackets that do not match. */
const piece *temporal_scan(arena *arena, diagnostics *messages, span text);

static inline bool piece_is(const piece *checked, const char *text)
{
    return strcmp(checked->text, text) == 0;
}

/* `choices` has a space before and after each. */
bool piece_is_among(const piece *checked, const char *choices);

static inline bool piece_touches_next(const piece *checked)
{
    return checked[0].place.end == checked[1].place.begin;
}

/* The next that is not inside it. */
static inline const piece *piece_after(const piece *passed)
{
    return (passed->partner ? passed->partner : passed) + 1;
}

/* What a PIECE_STRING stands for. */
const char *temporal_unquoted(arena *arena, const char *quoted);

/* The proposition of this kind about the actions from `first` up to `end`: names or strings with
 * commas between them, perhaps in braces. */
const expr *temporal_actions(const temporal_host *host, proposition_kind kind, const piece *first,
                             const piece *end);
