/* An observer on extra bits, whose fair runs beside a netlist are those that refute an LTL formula.
 *
 * A future bit is an obligation: the subformula must hold from here. A past bit is a claim about
 * the previous position. The observer reads whole steps, so atoms may read inputs and next values.
 */
#pragma once

#include "circuit/netlist.h"

typedef struct {
    index_vec bits; /* from the netlist's `bit_count` up */
    literal_vec initial, step;
    literal_vec justice;  /* conditions on steps */
    literal owes_nothing; /* after this step, so whatever follows will do; may just be false */
} tableau;

tableau tableau_refuting(arena *arena, const netlist *observed, const formula *refuted);

/* As that, but it may take on obligations that nothing asks for. Without past operators it can then
 * repeat whenever the netlist does, so it makes no lasso longer. */
tableau tableau_refuting_tightly(arena *arena, const netlist *observed, const formula *refuted);

/* For the runs on which a formula has `value`. `stand_ins` gives literals for some of its parts. */
tableau tableau_showing(arena *arena, const netlist *observed, const formula *shown, bool value,
                        const map *stand_ins);
