/* Run-time errors: which the declared types allow, and whether a run reaches one. */
#pragma once

#include "engine/symbolic/symbolic.h"

fault_search search_for_fault(arena *results, const circuit *circuit, const variable_order *wanted);
