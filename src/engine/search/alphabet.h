/* The letters that an automaton can read. Its atoms may be related, as `p && !q` and `q` are. */
#pragma once

#include "logic/automaton.h"
#include "logic/vocabulary.h"

/* Each has a bit for each atom that is true. */
typedef VEC(uint64_t) letter_vec;

/* All that can occur, and perhaps more. They may be exponentially many, so limit the effort. */
letter_vec alphabet_of(arena *arena, const vocabulary *words, const automaton *reader);
