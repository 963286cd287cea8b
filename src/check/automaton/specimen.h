/* An automaton that is examined on its own. */
#pragma once

#include "base/diagnostic.h"
#include "kripke.h"
#include "logic/automaton.h"
#include "logic/vocabulary.h"

typedef struct {
    arena *arena;
    diagnostics *messages;
    const automaton *automaton;
    const vocabulary *words; /* that its atoms are made of */
    const char *name;        /* or NULL */
} specimen;

/* As text for people, or as a picture in DOT. */
const char *specimen_text(const specimen *shown);
const char *specimen_dot(const specimen *shown);

/* Refuses a text that is no word, or a finite word for an automaton on infinite ones. */
bool specimen_accepts(const specimen *asked, const source *word);

/* A short word that it accepts, or NULL. */
const char *specimen_witness(const specimen *asked);
