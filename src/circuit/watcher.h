/* An automaton as an observer of a netlist. */
#pragma once

#include "circuit/tableau.h"
#include "logic/automaton.h"

/* Its bits hold the number of a state. The fair runs beside it are those that are accepted. */
tableau tableau_of_automaton(arena *arena, const netlist *observed, const automaton *watching);
