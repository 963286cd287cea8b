/* Picks a system for each question, and keeps the latest few. Questions with much the same cone
 * share one. */
#pragma once

#include "engine/symbolic/symbolic.h"
#include "engine/symbolic/system.h"

typedef struct shelf shelf;

shelf *shelf_new(arena *arena, blaster *blaster, const symbolic_options *options);

/* For when the options list other properties. */
void shelf_relist(shelf *of);

/* A system that holds the cone of `asked`, or the least cone if that is NULL. It has no open frame,
 * and lasts until the next call. */
symbolic_system *shelf_system(shelf *of, const property *asked);
symbolic_system *shelf_whole_system(shelf *of);
