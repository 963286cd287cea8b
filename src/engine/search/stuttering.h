/* Whether an automaton, such as a never claim, can tell how often a state repeats. If it cannot,
 * partial order reduction keeps its verdict. */
#pragma once

#include "engine/search/alphabet.h"

/* Whether it accepts both or neither of any two paths that differ only so, and is sure of both or
 * neither of any two such prefixes. False too if it has several marks, or is too large to tell. */
bool automaton_ignores_stuttering(budget *budget, const vocabulary *words, const automaton *judged);
