/* Splits text into the tokens of a language. */
#pragma once

#include "base/diagnostic.h"
#include "base/names.h"
#include "lang/lexicon.h"
#include "lang/text.h"

typedef struct {
    int kind;
    bool follows_space, starts_line;
    const name *text;
    span place;
} token;

typedef struct scanner scanner;

/* Equal texts have the same name in all that one scanner reads. */
scanner *scanner_new(arena *arena, const lexicon *language, diagnostics *messages);

name_table *scanner_names(scanner *scanner);

/* The tokens, up to and with one of kind TOKEN_END. Refuses a character that starts none. */
token *scan(scanner *scanner, arena *arena, const mapped_text *text);

/* The tokens [first, end) as the user wrote them, on one line and without comments. */
const char *tokens_text(arena *arena, const token *first, const token *end);
