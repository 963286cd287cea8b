/* A protocol and its properties as an AIGER file. */
#pragma once

#include "check/docket.h"

/* The bytes are in the docket's arena. */
kripke_bytes export_protocol(docket *asked, bool is_binary);
