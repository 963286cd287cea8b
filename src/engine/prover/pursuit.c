/* The schedule of a pursuit: which engines run, and what share of the effort each gets. */
#include "base/stress.h"
#include "engine/prover/lanes.h"

enum {
    LEAST_TURN = UNLESS_STRESSED(50000, 20),
    TURN_SHARE = 8,                        /* a turn adds one part in this many */
    START_EFFORT = UNLESS_STRESSED(20, 0), /* for each gate: about what it takes to begin */

    /* Most questions are easy, and IC3 seldom needs help to ignore single gates. In effort. */
    CEGAR_DELAY = UNLESS_STRESSED(300000, 0),
    GATE_LEVEL_DELAY = UNLESS_STRESSED(60000000, 0),
    FEW_REFINEMENTS = 6, /* where it wins, it seldom needs more */
    DIAGRAM_DELAY = UNLESS_STRESSED(50000, 0),
    MOST_DIAGRAM_BITS = 600,
};

/* An abstraction with more of the gates than this is no easier than the whole. */
static const double MOST_KEPT_SHARE = UNLESS_STRESSED(0.3, 1);

static void close_arenas(void *resource)
{
    const pursuit *chase = resource;
    arena_close(chase->running.arena);
    arena_close(chase->sweep_arena);
}

void restart_lanes(pursuit *chase, const literal *stand_ins)
{
    static const unsigned SHARES[] = {
        [LANE_IC3] = 16,      [LANE_BMC] = 4,    [LANE_SWEEP] = 6,
        [LANE_INDUCTION] = 1, [LANE_CEGAR] = 12, [LANE_DIAGRAMS] = 12};
    arena_close(chase->running.arena);
    chase->running = (engines){.stand_ins = stand_ins};
    chase->running.arena = arena_open(chase->budget);
    const schematic *reduced = schematic_reduce(chase->running.arena, chase->machine, stand_ins);
    chase->running.machine = reduced;
    unsigned methods = chase->options.methods;
    const bool is_open[] = {
        [LANE_IC3] = methods & METHOD_IC3,
        [LANE_BMC] = methods & (METHOD_BMC | METHOD_INDUCTION),
        [LANE_SWEEP] = !stand_ins && methods & (METHOD_IC3 | METHOD_INDUCTION) &&
                       !chase->options.no_reductions,
        [LANE_INDUCTION] = methods & METHOD_INDUCTION && !chase->machine->wants_lasso,
        [LANE_CEGAR] = methods & METHOD_CEGAR,
        [LANE_DIAGRAMS] = methods & METHOD_DIAGRAMS &&
                          reduced->latches.count + reduced->inputs.count <= MOST_DIAGRAM_BITS};
    for (lane each = 0; each < LANE_COUNT; each++) {
        chase->shares[each] = is_open[each] ? SHARES[each] : 0;
        chase->spent[each] = START_EFFORT * reduced->graph->gates.count;
    }
    chase->spent[LANE_BMC] = 0; /* most bugs are shallow, and it builds only what it needs */
    chase->spent[LANE_CEGAR] += chase->options.is_gate_level ? GATE_LEVEL_DELAY : CEGAR_DELAY;
    chase->spent[LANE_DIAGRAMS] += DIAGRAM_DELAY;
    if (!(methods & METHOD_IC3) && is_open[LANE_INDUCTION])
        chase->shares[LANE_INDUCTION] = SHARES[LANE_BMC];
    chase->has_inductive_step = false;
}

pursuit *pursuit_new(arena *arena, const schematic *machine, const pursuit_options *options)
{
    pursuit *chase = arena_new(arena, pursuit);
    *chase = (pursuit){arena, arena_budget(arena), machine, machine->graph->gates.count,
                       .options = *options};
    arena_defer(arena, close_arenas, chase);
    restart_lanes(chase, NULL);
    return chase;
}

/* The lane that is furthest behind its share, or LANE_COUNT if none can answer. */
static lane lane_due(pursuit *chase)
{
    size_t most = chase->options.most_bytes;
    const engines *all = &chase->running;
    if (most && all->step && induction_bytes(all->step) > most)
        chase->shares[LANE_INDUCTION] = 0;
    if (most && all->bounded && bmc_bytes(all->bounded) > most) {
        chase->shares[LANE_BMC] = chase->shares[LANE_INDUCTION] = 0;
        chase->is_short_of_memory = true;
    }
    bool has_other =
        chase->shares[LANE_IC3] || chase->shares[LANE_BMC] || chase->shares[LANE_INDUCTION];
    if (all->refined && all->refined->refinements > FEW_REFINEMENTS && chase->shares[LANE_CEGAR])
        chase->shares[LANE_CEGAR] = 1;
    if (chase->options.methods != METHOD_CEGAR && all->refiner &&
        cegar_kept_share(all->refiner) > MOST_KEPT_SHARE)
        chase->shares[LANE_CEGAR] = 0;
    if (!has_other && !chase->shares[LANE_CEGAR] && !chase->shares[LANE_DIAGRAMS])
        return LANE_COUNT;
    lane due = LANE_COUNT;
    for (lane each = 0; each < LANE_COUNT; each++)
        if (chase->shares[each] &&
            (due == LANE_COUNT ||
             chase->spent[each] * chase->shares[due] < chase->spent[due] * chase->shares[each]))
            due = each;
    return due;
}

/* Diagrams lose the operation that a turn ends in, so their turns grow fastest. */
static uint64_t turn_for(const pursuit *chase, lane which)
{
    if (which == LANE_DIAGRAMS)
        return LEAST_TURN + chase->spent[which] / 2;
    return LEAST_TURN + (chase->spent[which] ? chase->spent[which] / TURN_SHARE
                                             : START_EFFORT * chase->gate_count);
}

const pursuit_answer *pursuit_advance(pursuit *chase, uint64_t effort)
{
    static const pursuit_answer STILL_OPEN = {.status = PURSUIT_OPEN};
    if (chase->answer.is_provisional) {
        chase->answer.is_provisional = !shorten_answer(chase, effort);
        if (chase->answer.is_provisional)
            return &STILL_OPEN;
    }
    for (uint64_t first = chase->total;
         chase->answer.status == PURSUIT_OPEN && chase->total - first < effort;) {
        lane due = lane_due(chase);
        if (due == LANE_COUNT) {
            chase->answer.status =
                chase->is_short_of_memory ? PURSUIT_MEMORY_SPENT : PURSUIT_BOUND_REACHED;
            break;
        }
        uint64_t before = chase->budget->effort;
        bool has_ended = advance_lane(chase, due, turn_for(chase, due));
        chase->spent[due] += chase->budget->effort - before;
        chase->total += chase->budget->effort - before;
        if (has_ended) {
            chase->shares[due] = 0;
            end_lane(chase, due);
        }
    }
    return &chase->answer;
}

bit_cube_vec pursuit_best_cubes(const pursuit *chase, arena *results)
{
    return chase->running.safety ? ic3_best_cubes(chase->running.safety, results)
                                 : (bit_cube_vec){0};
}

uint32_t pursuit_least_steps(const pursuit *chase)
{
    return chase->running.bounded ? bmc_least_steps(chase->running.bounded) : 0;
}
