/* Graphviz: users' text in its language, and its pictures. */
#pragma once

#include "base/diagnostic.h"

/* A DOT string, with its quotes, that is drawn as just this text. A newline starts a line, and a
 * text too long for a picture is cut short. */
const char *dot_quoted(arena *arena, const char *text);

/* The picture of a whole DOT file, made by the program `dot`. Refuses if that cannot be run, and
 * keeps to the limits of the arena's budget. */
const char *dot_to_svg(arena *arena, diagnostics *messages, const char *dot);
