#include "engine/symbolic/stepper.h"

#include <string.h>

#include "base/stress.h"
#include "circuit/netlist.h"
#include "engine/symbolic/order.h"
#include "engine/symbolic/turns.h"

enum {
    LEAST_SOLVING_EFFORT = UNLESS_STRESSED(1 << 18, 8),
    ODDS_OVER_RELATION = UNLESS_STRESSED(8, 1),
    NODES_PER_GATE = 8, /* a larger relation is slower to read than the gates */
};

/* A next value that follows from the inputs alone, and so needs no place in a diagram. */
typedef struct {
    uint32_t bit;
    literal value;
} follower;

typedef VEC(follower) follower_vec;

struct stepper {
    arena *arena;
    const circuit *circuit;
    blaster *blaster;
    const netlist *netlist;
    space *space;
    arena *visit; /* holds what the latest visit found */
    bdd_census *census;
    bool is_start;
    index_vec told_inputs, merged_inputs; /* bits */
    follower_vec followers;               /* of the latest visit */
    mpz_t index;

    /* A model that lists its states one by one is as large as its graph, and to read all of it for
     * each state would take the square of that. */
    bdd *relation; /* NULL while there is none */
    bool seeks_relation;
    underdog building;
    uint64_t solving_effort;
};

static void close_stepper(void *resource)
{
    stepper *closed = resource;
    arena_close(closed->visit);
    mpz_clear(closed->index);
}

stepper *stepper_new(arena *arena, const circuit *circuit)
{
    stepper *made = arena_new(arena, stepper);
    *made = (stepper){arena, circuit, .blaster = blaster_new(arena, circuit, FAULTS_POSSIBLE)};
    bool *everything = arena_array(arena, bool, circuit->variables.count);
    memset(everything, true, circuit->variables.count);
    made->netlist = netlist_new(arena, made->blaster, everything);

    order_request request = {.blaster = made->blaster, .ties = made->netlist->step};
    for (uint32_t bit = 0; bit < made->netlist->bit_count; bit++)
        vec_push(arena, &request.bits, bit);
    bit_order order = order_bits(arena, &request);
    made->space = space_new(arena, made->blaster, &order);
    made->told_inputs = made->netlist->input_bits;
    mpz_init(made->index);
    arena_defer(arena, close_stepper, made);
    return made;
}

void stepper_merge_inputs(stepper *stepper)
{
    stepper->told_inputs = (index_vec){0};
    vec_each (bit, &stepper->netlist->input_bits) {
        bool is_told = stepper->blaster->owner[*bit] == stepper->circuit->scheduler;
        vec_push(stepper->arena, is_told ? &stepper->told_inputs : &stepper->merged_inputs, *bit);
    }
}

void stepper_prepare_for_all(stepper *stepper)
{
    stepper->seeks_relation = true;
}

/* ---- Solving the gates ---- */

/* The bits of the state in a valuation, by BDD variable. Auxiliary bits are false. */
static const bool *encode_state(const stepper *stepper, const uint64_t *from)
{
    const circuit *circuit = stepper->circuit;
    const uint32_t *pair_of = stepper->space->pair_of.items;
    bool *values = arena_array(stepper->visit, bool, 2 * stepper->space->bit_of.count);
    for (uint32_t i = 0; i < circuit->variables.count; i++) {
        const domain *of = circuit->variables.items[i].domain;
        const uint64_t *code = from + circuit->offsets.items[i];
        uint64_t number;
        if (of->type.kind == TYPE_SCALAR && domain_code(of, (int64_t)*code, &number))
            code = &number;
        for (uint32_t place = 0; place < of->bits; place++)
            values[bdd_current(pair_of[stepper->blaster->first_bit[i] + place])] =
                code[place / 64] >> place % 64 & 1;
    }
    return values;
}

/* Begins a substitution that puts in, for each state bit, its value in `state` or else its next. */
static void replace_state(stepper *stepper, const bool *state)
{
    aig *graph = stepper->blaster->graph;
    aig_begin_traversal(graph);
    vec_each (bit, &stepper->netlist->state_bits)
        aig_set_note(graph, aig_current(graph, *bit),
                     state ? state[bdd_current(stepper->space->pair_of.items[*bit])]
                           : aig_next(graph, *bit));
}

static bool is_next_leaf(const aig *graph, literal of)
{
    return gate_is_leaf(aig_gate(graph, of)) && aig_gate(graph, of).reads_next;
}

/* With the state given, most conjuncts say what one next value is. Puts that in for it. */
static literal_vec take_out_followers(stepper *stepper, const literal_vec *given)
{
    aig *graph = stepper->blaster->graph;
    literal_vec conjuncts = aig_flatten(graph, stepper->visit, given);
    aig_begin_traversal(graph);
    vec_each (conjunct, &conjuncts) {
        gate read = aig_gate(graph, *conjunct);
        literal leaf = *conjunct, value = LITERAL_TRUE;
        if (gate_is_xor(read)) {
            leaf = is_next_leaf(graph, read.condition) ? read.condition : read.otherwise;
            value = leaf ^ read.condition ^ read.otherwise ^ !(*conjunct & 1);
        }
        if (!is_next_leaf(graph, leaf) || aig_has_note(graph, leaf) ||
            aig_gate(graph, value).reads_next ||
            (stepper->merged_inputs.count && !aig_is_constant(value)))
            continue;
        aig_set_note(graph, leaf, value ^ (leaf & 1));
        vec_push(stepper->visit, &stepper->followers,
                 (follower){aig_gate(graph, leaf).then / 2, value ^ (leaf & 1)});
    }
    return aig_substitute_all(graph, stepper->visit, &conjuncts);
}

/* The steps from `state`, or the initial states if that is NULL. */
static bdd solve(stepper *stepper, const bool *state, const expr *wanted)
{
    aig *graph = stepper->blaster->graph;
    literal desired = LITERAL_TRUE;
    if (wanted) {
        desired = blast_condition(stepper->blaster, wanted);
        desired = aig_and(graph, desired, aig_not(blast_fault(stepper->blaster, wanted)));
    }
    literal_vec conjuncts = {0};
    if (state) {
        replace_state(stepper, NULL);
        desired = aig_substitute(graph, desired);
        replace_state(stepper, state);
    }
    vec_each (conjunct, state ? &stepper->netlist->step : &stepper->netlist->initial)
        vec_push(stepper->visit, &conjuncts, state ? aig_substitute(graph, *conjunct) : *conjunct);
    vec_push(stepper->visit, &conjuncts, desired);
    if (state)
        conjuncts = take_out_followers(stepper, &conjuncts);
    return space_conjoin(stepper->space, &conjuncts);
}

/* ---- Reading the relation ---- */

static void build_relation(void *argument)
{
    stepper *built = argument;
    bdd_manager *bdds = built->space->bdds;
    bdd steps = space_conjoin(built->space, &built->netlist->step);
    if (bdd_size(bdds, steps) <= NODES_PER_GATE * built->space->graph->gates.count) {
        built->relation = bdd_roots(bdds, built->arena, 1)->items;
        *built->relation = steps;
    }
    built->seeks_relation = false;
}

static bdd look_up(stepper *stepper, const bool *state)
{
    space *space = stepper->space;
    index_vec variables = {0};
    vec_each (bit, &stepper->netlist->state_bits)
        vec_push(stepper->visit, &variables, bdd_current(space->pair_of.items[*bit]));
    return bdd_restrict(space->bdds, *stepper->relation, bdd_cube(space->bdds, &variables, state));
}

/* ---- Visits ---- */

/* The variables that tell steps apart. An auxiliary bit follows from the others. */
static index_vec step_variables(const stepper *stepper)
{
    index_vec variables = {0};
    const uint32_t *pair_of = stepper->space->pair_of.items;
    bool *follows = arena_array(stepper->visit, bool, stepper->netlist->bit_count);
    vec_each (each, &stepper->followers)
        follows[each->bit] = true;
    vec_each (bit, &stepper->netlist->state_bits)
        if (!follows[*bit])
            vec_push(stepper->visit, &variables, 2 * pair_of[*bit] + !stepper->is_start);
    if (!stepper->is_start)
        vec_each (bit, &stepper->told_inputs)
            vec_push(stepper->visit, &variables, bdd_current(pair_of[*bit]));
    return variables;
}

static bdd find_steps(stepper *stepper, const uint64_t *from, const expr *wanted)
{
    const bool *state = from ? encode_state(stepper, from) : NULL;
    if (stepper->seeks_relation && stepper->solving_effort > LEAST_SOLVING_EFFORT &&
        underdog_is_due(&stepper->building, stepper->solving_effort, ODDS_OVER_RELATION))
        underdog_run(&stepper->building, stepper->space, build_relation, stepper);
    if (stepper->relation && state && !wanted)
        return look_up(stepper, state);
    uint64_t before = stepper->space->budget->effort;
    bdd steps = solve(stepper, state, wanted);
    stepper->solving_effort += stepper->space->budget->effort - before;
    return steps;
}

double stepper_visit(stepper *stepper, const uint64_t *from, const expr *wanted)
{
    space *space = stepper->space;
    arena_close(stepper->visit);
    stepper->visit = NULL;
    stepper->visit = arena_open(space->budget);
    stepper->is_start = !from;
    stepper->followers = (follower_vec){0};
    bdd_leave(space->bdds, 0, BDD_FALSE);

    bdd steps = find_steps(stepper, from, wanted);
    const index_vec *forgotten = from ? &stepper->merged_inputs : &stepper->netlist->input_bits;
    if (forgotten->count) {
        index_vec inputs = space_pairs(space, stepper->visit, forgotten);
        steps = space_forget(space, steps, BDD_TRUE, &inputs);
    }
    index_vec variables = step_variables(stepper);
    stepper->census = bdd_census_new(space->bdds, stepper->visit, steps, &variables);
    return mpz_get_d(bdd_census_total(stepper->census));
}

static void complete_followers(stepper *stepper, bool *values)
{
    aig *graph = stepper->blaster->graph;
    const uint32_t *pair_of = stepper->space->pair_of.items;
    aig_begin_traversal(graph);
    vec_each (bit, &stepper->netlist->input_bits)
        aig_set_note(graph, aig_current(graph, *bit), values[bdd_current(pair_of[*bit])]);
    vec_each (each, &stepper->followers)
        values[bdd_primed(pair_of[each->bit])] = aig_substitute(graph, each->value) == LITERAL_TRUE;
}

static void write_step(stepper *stepper, uint64_t *step)
{
    const circuit *circuit = stepper->circuit;
    const uint32_t *pair_of = stepper->space->pair_of.items;
    arena *scratch = arena_open_scratch(stepper->space->budget);
    bool *values = arena_array(scratch, bool, 2 * stepper->space->bit_of.count);
    bdd_census_solution(stepper->census, stepper->index, values);
    complete_followers(stepper, values);
    memset(step, 0, circuit->slot_count * sizeof *step);
    for (uint32_t i = 0; i < circuit->variables.count; i++) {
        const variable *read = &circuit->variables.items[i];
        uint64_t *slots = step + circuit->offsets.items[i];
        bool is_primed = !read->is_input && !stepper->is_start;
        for (uint32_t place = 0; place < read->domain->bits; place++) {
            uint32_t pair = pair_of[stepper->blaster->first_bit[i] + place];
            slots[place / 64] |= (uint64_t)values[2 * pair + is_primed] << place % 64;
        }
        if (read->domain->type.kind == TYPE_SCALAR)
            *slots = (uint64_t)domain_value(read->domain, *slots);
    }
    arena_close(scratch);
}

void stepper_choose(stepper *stepper, uint64_t index, uint64_t *step)
{
    mpz_set_ui(stepper->index, index);
    write_step(stepper, step);
}

void stepper_choose_at_random(stepper *stepper, random_source *random, uint64_t *step)
{
    /* One limb more than the total has leaves the remainder as good as uniform. */
    mpz_srcptr total = bdd_census_total(stepper->census);
    mpz_set_ui(stepper->index, 0);
    for (size_t i = 0; i <= mpz_size(total); i++) {
        mpz_mul_2exp(stepper->index, stepper->index, 64);
        mpz_add_ui(stepper->index, stepper->index, random_next(random));
    }
    mpz_mod(stepper->index, stepper->index, total);
    write_step(stepper, step);
}
