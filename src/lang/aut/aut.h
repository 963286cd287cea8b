/* The Aldebaran format: `des (INITIAL, TRANSITIONS, STATES)`, then `(FROM, ACTION, TO)` to a line.
 *
 * It has one initial state and no labels on states, so reserved actions carry the rest:
 *  - `(s, "kripke:label p", s)` says that p holds in s;
 *  - `(r, "kripke:initial", s)` says that s is initial. Then r, which the header names and which
 * has the last number, is no state of the system. Its loops declare labels that hold nowhere, and
 *    `(r, "kripke:initial", r)` stands for no initial state at all;
 *  - `kripke:action i` is the action `i`, where that name alone would mean something else.
 * In the names that follow these words, %XX stands for a byte. */
#pragma once

#include <stdio.h>

#include "base/diagnostic.h"
#include "graph/graph.h"

#define AUT_RESERVED "kripke:"
#define AUT_LABEL AUT_RESERVED "label "
#define AUT_ACTION AUT_RESERVED "action "
#define AUT_INITIAL AUT_RESERVED "initial"
#define AUT_OTHER_SILENT_NAME "i"

/* States keep their numbers, whether or not they are reachable. */
graph *aut_read(arena *arena, const source *text, diagnostics *messages);

/* The same, a piece at a time. NULL, with `errno` set, if the file cannot be read. */
graph *aut_read_file(arena *arena, const char *path, diagnostics *messages);

/* Reading it back gives the same states, edges and labels. False if the stream fails. */
bool aut_write(budget *budget, const graph *written, FILE *stream);
