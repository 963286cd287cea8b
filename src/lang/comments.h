/* Removes comments and line continuations without moving anything else. */
#pragma once

#include "base/diagnostic.h"
#include "lang/lexicon.h"
#include "lang/text.h"

/* A terminated copy of the file's text, with spaces in their place. It has no other NUL. */
char *blank_comments(arena *arena, const lexicon *language, const source *file,
                     diagnostics *messages);

/* The same, in place. */
void blank_comments_in(mapped_text *text, const lexicon *language, diagnostics *messages);
