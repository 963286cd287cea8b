#include "evidence/certificate.h"

#include "sat/cadical.h"

enum {
    LEAST_SOLVER_GROWTH = 100000, /* in bytes */
    SOLVER_GROWTH_SHARE = 16,
};

/* Positions of a run, as copies of the schematic's gates in one graph. */
typedef struct {
    arena *scratch;
    const schematic *machine;
    const certificate *checked;
    const index_vec *order;

    aig *graph;
    uint32_t leaf_count;
    literal *images;        /* by gate of the schematic, at the latest position */
    literal *by_bit;        /* the latches there */
    literal_vec mismatches; /* there, each gate that has a stand-in followed by that */
    const literal *regions; /* there, by gate of the certificate's regions */
    VEC(literal *) states;

    cadical *solver;
    sat_literal_vec variables; /* by gate of the graph, or 0 */
    sat_literal_vec clause;
} unrolling;

static sat_literal to_solver(unrolling *run, literal of)
{
    if (aig_is_constant(of))
        return of;
    vec_reserve(run->scratch, &run->variables, run->graph->gates.count);
    if (run->variables.items[of >> 1])
        return run->variables.items[of >> 1] ^ (of & 1);
    gate read = aig_gate(run->graph, of);
    sat_literal made;
    if (gate_is_leaf(read)) {
        made = cadical_fresh(run->solver);
    } else {
        sat_literal test = to_solver(run, read.condition), then = to_solver(run, read.then);
        sat_literal otherwise = to_solver(run, read.otherwise);
        made = cadical_fresh(run->solver);
        cadical_clause(run->solver, sat_not(test), sat_not(then), made);
        if (gate_is_and(read)) {
            cadical_clause(run->solver, test, sat_not(made));
            cadical_clause(run->solver, then, sat_not(made));
        } else {
            cadical_clause(run->solver, sat_not(test), then, sat_not(made));
            cadical_clause(run->solver, test, sat_not(otherwise), made);
            cadical_clause(run->solver, test, otherwise, sat_not(made));
        }
    }
    run->variables.items[of >> 1] = made;
    return made ^ (of & 1);
}

static literal new_leaf(unrolling *run)
{
    return aig_current(run->graph, run->leaf_count++);
}

static literal stand_in_for(const certificate *of, uint32_t index)
{
    return of->stand_ins && index < of->stand_in_count ? of->stand_ins[index] : 2 * index;
}

literal *region_images(arena *arena, const region_chain *of, aig *into, const literal *by_bit)
{
    literal *images = arena_array(arena, literal, of->graph->gates.count);
    for (uint32_t index = 1; index < of->graph->gates.count; index++) {
        gate read = of->graph->gates.items[index];
        images[index] =
            gate_is_leaf(read) ? by_bit[read.then / 2] : image_of_gate(into, images, read);
    }
    return images;
}

/* Every gate reads the stand-ins of its operands, which is right wherever none is mismatched. */
static void add_position(unrolling *run, bool starts_at_reset)
{
    const schematic *machine = run->machine;
    const literal *before = run->images;
    literal *images = run->images = arena_array(run->scratch, literal, machine->graph->gates.count);
    vec_each (input, &machine->inputs)
        images[input->value >> 1] = new_leaf(run);
    vec_each (each, &machine->latches)
        images[each->value >> 1] = before ? image_of(before, each->next)
                                   : starts_at_reset && each->reset != RESET_FREE
                                       ? (literal)each->reset
                                       : new_leaf(run);
    run->mismatches.count = 0;
    vec_each (index, run->order) {
        gate read = machine->graph->gates.items[*index];
        literal own = gate_is_leaf(read) ? images[*index] : image_of_gate(run->graph, images, read);
        images[*index] = own;
        images[*index] = image_of(images, stand_in_for(run->checked, *index));
        if (images[*index] != own) {
            vec_push(run->scratch, &run->mismatches, own);
            vec_push(run->scratch, &run->mismatches, images[*index]);
        }
    }
    run->by_bit = arena_array(run->scratch, literal, machine->bit_count);
    vec_each (each, &machine->latches)
        run->by_bit[each->bit] = images[each->value >> 1];
    vec_push(run->scratch, &run->states, run->by_bit);
    if (run->checked->regions.sets.count)
        run->regions = region_images(run->scratch, &run->checked->regions, run->graph, run->by_bit);
    arena_resize(run->scratch, (void *)before,
                 before ? machine->graph->gates.count * sizeof *before : 0, 0);
}

/* Forbids the cube in `run->clause`. If `must_follow`, that has to be implied already. */
static bool forbid(unrolling *run, bool must_follow)
{
    vec_each (each, &run->clause)
        if (*each == LITERAL_FALSE)
            return true;
    vec_each (each, &run->clause)
        *each = to_solver(run, *each);
    if (must_follow && cadical_solve(run->solver, run->clause.items, run->clause.count))
        return false;
    vec_each (each, &run->clause)
        *each = sat_not(*each);
    cadical_add(run->solver, run->clause.items, run->clause.count);
    return true;
}

static bool forbid_both(unrolling *run, literal first, literal second, bool must_follow)
{
    run->clause.count = 0;
    vec_push(run->scratch, &run->clause, first);
    vec_push(run->scratch, &run->clause, second);
    return forbid(run, must_follow);
}

static bool signals_match(unrolling *run)
{
    for (size_t i = 0; i < run->mismatches.count; i += 2)
        for (literal flip = 0; flip < 2; flip++)
            if (!forbid_both(run, run->mismatches.items[i] ^ flip,
                             aig_not(run->mismatches.items[i + 1]) ^ flip, true))
                return false;
    return true;
}

/* Assumes the claim at the latest position or, if it `must_follow`, proves it there. */
static bool claim_holds(unrolling *run, bool must_follow)
{
    vec_each (constraint, &run->machine->constraints)
        forbid_both(run, aig_not(image_of(run->images, *constraint)), LITERAL_TRUE, false);
    vec_each (cube, &run->checked->cubes) {
        run->clause.count = 0;
        for (uint32_t i = 0; i < cube->size; i++)
            vec_push(run->scratch, &run->clause, image_of(run->by_bit, cube->literals[i]));
        if (!forbid(run, must_follow))
            return false;
    }
    literal region =
        run->regions ? image_of(run->regions, run->checked->regions.sets.items[0]) : LITERAL_TRUE;
    return forbid_both(run, aig_not(region), LITERAL_TRUE, must_follow) &&
           forbid_both(run, image_of(run->images, run->machine->bad), LITERAL_TRUE, must_follow);
}

/* A solver propagates through all that it has, so it takes only so many regions as make up for the
 * cost of a new one. */
static size_t most_solver_bytes(const unrolling *begun)
{
    size_t bytes = cadical_bytes(begun->solver);
    return bytes + bytes / SOLVER_GROWTH_SHARE + LEAST_SOLVER_GROWTH +
           begun->graph->gates.count / 4;
}

static bool regions_descend(unrolling *run)
{
    const schematic *machine = run->machine;
    add_position(run, false);
    literal is_step = LITERAL_TRUE;
    vec_each (constraint, &machine->constraints)
        is_step = aig_and(run->graph, is_step, image_of(run->images, *constraint));
    literal_vec justice = {0};
    vec_each (condition, &machine->justice)
        vec_push(run->scratch, &justice, image_of(run->images, *condition));
    if (!justice.count)
        vec_push(run->scratch, &justice, LITERAL_TRUE);
    const literal *before = run->regions;
    add_position(run, false);

    const literal_vec *sets = &run->checked->regions.sets;
    bool descends = sets->count && vec_last(sets) == LITERAL_FALSE;
    for (size_t i = 0; descends && i + 1 < sets->count;) {
        unrolling few = *run;
        few.scratch = arena_open_scratch(arena_budget(run->scratch));
        few.solver = cadical_new(few.scratch);
        forbid_both(&few, aig_not(is_step), LITERAL_TRUE, false);
        for (size_t most = 0;
             descends && i + 1 < sets->count && (!most || cadical_bytes(few.solver) < most); i++) {
            literal inside = image_of(before, sets->items[i]);
            literal is_just = aig_and(run->graph, inside, justice.items[i % justice.count]);
            literal stays = image_of(run->regions, sets->items[i]);
            literal sinks = image_of(run->regions, sets->items[i + 1]);
            descends = forbid_both(&few, inside, aig_not(stays), true) &&
                       forbid_both(&few, is_just, aig_not(sinks), true);
            most = most ? most : most_solver_bytes(&few);
        }
        arena_close(few.scratch);
    }
    return descends;
}

static void require_distinct_states(unrolling *run, const bool *cone)
{
    for (size_t later = 1; later < run->states.count; later++) {
        for (size_t earlier = 0; earlier < later; earlier++) {
            run->clause.count = 0;
            vec_each (each, &run->machine->latches)
                if (cone[each->value >> 1])
                    vec_push(run->scratch, &run->clause,
                             aig_iff(run->graph, run->states.items[earlier][each->bit],
                                     run->states.items[later][each->bit]));
            forbid(run, false);
        }
    }
}

typedef enum {
    SIGNALS_AT_START,
    SIGNALS_AFTER_STEP,
    CLAIM_AT_START,
    CLAIM_AFTER_STEPS,
    NO_LASSO,
} obligation;

static bool meets(unrolling *run, obligation which, const bool *cone)
{
    switch (which) {
    case SIGNALS_AFTER_STEP:
        add_position(run, false);
        /* fall through */
    case SIGNALS_AT_START:
        add_position(run, true);
        return signals_match(run);
    case CLAIM_AT_START:
        for (uint32_t i = 0; i < run->checked->depth; i++) {
            add_position(run, true);
            if (!claim_holds(run, true))
                return false;
        }
        return true;
    case NO_LASSO:
        return regions_descend(run);
    default:
        for (uint32_t i = 0; i < run->checked->depth; i++) {
            add_position(run, false);
            claim_holds(run, false);
        }
        add_position(run, false);
        if (run->checked->needs_simple_paths)
            require_distinct_states(run, cone);
        return claim_holds(run, true);
    }
}

static bool add_latch(schematic *wider, const literal *latches, uint32_t bit)
{
    if (bit >= wider->bit_count || !latches[bit])
        return false;
    vec_push(wider->arena, &wider->justice, latches[bit]);
    return true;
}

/* The cone of the question, widened by the latches that the certificate speaks of. */
static bool *find_cone(arena *scratch, const schematic *machine, const certificate *checked)
{
    schematic *wider = schematic_extend(scratch, machine);
    literal *latches = arena_array(scratch, literal, machine->bit_count);
    vec_each (each, &machine->latches)
        latches[each->bit] = each->value;
    vec_each (cube, &checked->cubes)
        for (uint32_t i = 0; i < cube->size; i++)
            if (!add_latch(wider, latches, cube->literals[i] >> 1))
                return NULL;
    for (uint32_t i = 1; checked->regions.sets.count && i < checked->regions.graph->gates.count;
         i++) {
        gate read = checked->regions.graph->gates.items[i];
        if (gate_is_leaf(read) && !add_latch(wider, latches, read.then / 2))
            return NULL;
    }
    vec_each (condition, &machine->justice)
        vec_push(scratch, &wider->justice, *condition);
    for (uint32_t index = 0; checked->stand_ins && index < checked->stand_in_count; index++)
        if (checked->stand_ins[index] != 2 * index)
            vec_push(scratch, &wider->justice, checked->stand_ins[index]);
    return schematic_cone(scratch, wider, false);
}

static bool stand_ins_come_first(arena *scratch, const unrolling *run)
{
    bool *is_met = arena_array(scratch, bool, run->machine->graph->gates.count);
    is_met[0] = true;
    vec_each (index, run->order) {
        literal stand_in = stand_in_for(run->checked, *index);
        if (stand_in != 2 * *index && !is_met[stand_in >> 1])
            return false;
        is_met[*index] = true;
    }
    return true;
}

bool certificate_is_valid(budget *budget, const schematic *machine, const certificate *checked)
{
    arena *scratch = arena_open_scratch(budget);
    budget->progress = (progress){.phase = "checking the proof"};
    if (checked->rounds)
        machine = schematic_count_rounds(scratch, machine, checked->rounds);
    const bool *cone = find_cone(scratch, machine, checked);
    index_vec order = cone ? schematic_order(scratch, machine, cone) : (index_vec){0};
    unrolling empty = {.machine = machine, .checked = checked, .order = &order};
    bool is_valid = cone && stand_ins_come_first(scratch, &empty);
    for (obligation which = checked->stand_ins ? SIGNALS_AT_START : CLAIM_AT_START;
         is_valid && which <= (machine->wants_lasso ? NO_LASSO : CLAIM_AFTER_STEPS); which++) {
        unrolling run = empty;
        run.scratch = arena_open_scratch(budget);
        run.graph = aig_new(run.scratch);
        run.solver = cadical_new(run.scratch);
        is_valid = meets(&run, which, cone);
        arena_close(run.scratch);
    }
    arena_close(scratch);
    return is_valid;
}
