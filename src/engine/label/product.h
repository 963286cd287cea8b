/* The product of a board and an automaton. */
#pragma once

#include "engine/label/board.h"

/* An automaton, and by atom where that holds; NULL for nowhere. */
typedef struct {
    const automaton *automaton;
    const truth *atoms[MOST_ATOMS];
} observer;

/* The atoms of one kind, by step or by state, that hold at a position. */
uint64_t observer_letter(const observer *of, bool by_step, uint32_t state_or_step);

typedef struct product product;

product *product_new(board *on, arena *arena, const observer *watching);

/* The node for a state and one of the automaton, which is added if it is new. */
uint32_t product_node(product *of, uint32_t state, uint32_t watcher);

/* The nodes with a fair and accepting path. None may be added afterwards. */
const uint64_t *product_accepting(product *of);

/* Finds a fair and accepting path from a node that was added, as a route on the board. A finite one
 * is accepted however it goes on; `*last` is then the automaton's edge that reads its last state,
 * if there is one. */
bool product_find_route(product *of, route *found, const automaton_edge **last);
