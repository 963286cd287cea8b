/* CTL* in the usual spellings, around the conditions of any language. */
#pragma once

#include "base/diagnostic.h"
#include "logic/vocabulary.h"

/* What the model's language does for the reader. */
typedef struct {
    vocabulary *vocabulary;
    const name_table *actions; /* NULL where any name will do */
    diagnostics *messages;
    void *context;

    /* Reads a stretch of text with no temporal operator, and adds what it needs to the vocabulary.
     * It refuses what is no condition. A stretch that it refuses is split at its connectives, and
     * the parts are offered in turn, so a refusal must leave the host fit for use. */
    const expr *(*read_condition)(void *context, span text);

    /* Whether the model gives a meaning to this word, such as `F` or `deadlock`. */
    bool (*is_declared)(void *context, span word);

    /* NULL, or the actions that a name with any indices stands for in `<a> f` and `[a] f`. */
    index_vec (*find_actions)(void *context, span name);
} temporal_host;

/* Whether it is one of the spellings of an operator, such as `AG` or `since`. */
bool temporal_is_operator(const char *word);

/* Reads all of `text`, or refuses it. */
const formula *temporal_read(const temporal_host *host, span text);

/* As reports name it: "ltl" with no quantifier, else "ctl" or "ctl*". */
const char *temporal_logic_name(budget *budget, const formula *of);
