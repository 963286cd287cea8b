/* What the strongly connected components of an automaton allow to be dropped. */
#pragma once

#include "logic/automaton.h"

/* A copy with the same atoms and language, whose states are numbered breadth first. It lacks the
 * states on no accepting run, though one initial state stays, and the marks that others imply. Only
 * edges within accepting components have marks, and with `marks_bridges` also those between
 * components, which have all. */
automaton *automaton_trimmed(arena *arena, const automaton *of, bool marks_bridges);
