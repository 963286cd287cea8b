/* The Hanoi Omega-Automata format, version 1, for generalised Büchi automata. */
#pragma once

#include "base/diagnostic.h"
#include "logic/automaton.h"
#include "logic/vocabulary.h"

typedef struct {
    diagnostics *messages;
    void *context;
    const expr *(*read_proposition)(void *context, const char *name, span place);
} hoa_host;

typedef struct {
    automaton *automaton;
    const char *name; /* or NULL */
} hoa_file;

/* Refuses a mistake, and whatever needs alternation or another kind of acceptance. */
hoa_file hoa_read(arena *arena, const source *text, const hoa_host *host);

/* The atoms are conditions over `words`. `name` may be NULL. */
const char *hoa_write(arena *arena, const automaton *of, const vocabulary *words, const char *name);
