/* What the parts of a pursuit share. Each engine works in a lane, and the schedule says which lane
 * is due. */
#pragma once

#include "circuit/equivalence.h"
#include "engine/bounded/bmc.h"
#include "engine/bounded/induction.h"
#include "engine/cegar/cegar.h"
#include "engine/ic3/ic3.h"
#include "engine/ic3/liveness.h"
#include "engine/symbolic/flood.h"

typedef enum {
    LANE_IC3,
    LANE_BMC,
    LANE_SWEEP,
    LANE_INDUCTION,
    LANE_CEGAR,
    LANE_DIAGRAMS,
    LANE_COUNT,
} lane;

/* The engines on one reduction of the schematic. Each is made at its first turn. */
typedef struct {
    arena *arena;
    const schematic *machine;
    const literal *stand_ins;
    const cell_layout *cells;
    bmc *bounded;
    induction *step;
    ic3 *safety;
    liveness *lassos;
    cegar *refiner;
    const pursuit_answer *refined;
    flood *diagrams;
} engines;

struct pursuit {
    arena *arena;
    budget *budget;
    const schematic *machine;
    size_t gate_count;
    pursuit_options options;

    engines running;
    arena *sweep_arena;
    sweeper *sweep;
    const literal *stand_ins; /* once the sweep has ended */

    unsigned shares[LANE_COUNT]; /* of the effort; 0 for a lane that is closed */
    uint64_t spent[LANE_COUNT], total;
    lane current;
    bool outcome; /* of the current lane's search, if that has ended */
    bool has_inductive_step, is_short_of_memory;
    pursuit_answer answer;
};

/* pursuit.c */

/* Starts every engine afresh, on the schematic without its equal signals if those are given. */
void restart_lanes(pursuit *chase, const literal *stand_ins);

/* lanes.c */

/* Works for about that much effort. Returns whether the lane's search has ended. */
bool advance_lane(pursuit *chase, lane which, uint64_t effort);

/* Takes the answer of a search that has ended, or what else follows from it. */
void end_lane(pursuit *chase, lane which);

/* Returns whether the run of the answer is now a shortest one. */
bool shorten_answer(pursuit *chase, uint64_t effort);
