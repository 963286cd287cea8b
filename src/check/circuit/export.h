/* A circuit and its properties as an AIGER file. */
#pragma once

#include "check/docket.h"

/* The bytes are in the docket's arena. */
kripke_bytes export_circuit(docket *asked, bool is_binary);
