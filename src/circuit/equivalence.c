#include "circuit/equivalence.h"

#include "base/random.h"
#include "base/stress.h"
#include "circuit/mapping.h"
#include "sat/cone_solver.h"

enum {
    PATTERNS = 64,
    QUIET_STEPS = UNLESS_STRESSED(16, 0),      /* that split nothing, to end the first guess */
    QUIET_STEPS_LATER = UNLESS_STRESSED(2, 0), /* the same, after a counterexample */
    MOST_STEPS = 256,
    EFFORT_PER_PAIR = UNLESS_STRESSED(100000, 30), /* beyond which it is taken to differ */
};

typedef enum {
    STAGE_GUESS,
    STAGE_BASE,
    STAGE_STEP,
    STAGE_DONE,
} stage;

struct sweeper {
    arena *arena;
    const schematic *machine;
    index_vec order;
    literal *stand_ins; /* by gate */
    index_vec members;  /* the gates that have a stand-in, in order */
    uint64_t *values, *following;
    random_source random;
    stage stage;
    arena *round_arena;
    struct proof_round *round; /* under way, or NULL */
};

/* ---- Classes ---- */

/* Splits them by the latest simulation. Returns whether any was. */
static bool refine(sweeper *sweep)
{
    arena *scratch = arena_open_scratch(arena_budget(sweep->arena));
    map leaders = {0};
    size_t kept = 0;
    vec_each (member, &sweep->members) {
        literal *stand_in = &sweep->stand_ins[*member];
        uint64_t difference = sweep->values[*member] ^ simulated(sweep->values, *stand_in);
        if (difference) {
            uint64_t key = scramble(difference + scramble(*stand_in >> 1)) >> 1;
            map_value *leader = map_insert(scratch, &leaders, key);
            if (!leader->number)
                leader->number = 2 * *member ^ (*stand_in & 1);
            *stand_in = (literal)leader->number ^ (*stand_in & 1);
        }
        if (*stand_in != 2 * *member)
            sweep->members.items[kept++] = *member;
    }
    arena_budget(scratch)->effort += sweep->members.count / 8 + leaders.count;
    sweep->members.count = kept;
    arena_close(scratch);
    return leaders.count > 0;
}

/* Takes a step from the latest simulation, with random inputs. */
static void simulate_step(sweeper *sweep)
{
    const latch_vec *latches = &sweep->machine->latches;
    for (size_t i = 0; i < latches->count; i++)
        sweep->following[i] = simulated(sweep->values, latches->items[i].next);
    for (size_t i = 0; i < latches->count; i++)
        sweep->values[latches->items[i].value >> 1] = sweep->following[i];
    vec_each (input, &sweep->machine->inputs)
        sweep->values[input->value >> 1] = random_next(&sweep->random);
    aig_simulate(sweep->machine->graph, sweep->values);
}

static void refine_onwards(sweeper *sweep, unsigned quiet_steps)
{
    refine(sweep);
    for (unsigned quiet = 0, steps = 0; quiet < quiet_steps && steps < MOST_STEPS; steps++) {
        simulate_step(sweep);
        quiet = refine(sweep) ? 0 : quiet + 1;
    }
}

static void guess(sweeper *sweep)
{
    vec_each (each, &sweep->machine->latches)
        sweep->values[each->value >> 1] =
            each->reset == RESET_FREE ? random_next(&sweep->random) : -(uint64_t)each->reset;
    vec_each (input, &sweep->machine->inputs)
        sweep->values[input->value >> 1] = random_next(&sweep->random);
    aig_simulate(sweep->machine->graph, sweep->values);
    sweep->members.count = 0;
    vec_each (index, &sweep->order) {
        sweep->stand_ins[*index] = sweep->values[*index] & 1;
        vec_push(sweep->arena, &sweep->members, *index);
    }
    refine_onwards(sweep, QUIET_STEPS);
}

/* ---- Rounds of proof ----
 *
 * Every gate reads the stand-ins of its operands, which makes most pairs the same gate. */

typedef struct {
    uint32_t member;
    literal stand_in;    /* when the round began */
    literal own, wanted; /* in the round's graph */
} pair;

typedef struct proof_round {
    sweeper *sweep;
    arena *scratch;
    aig *graph;
    literal_vec leaves;
    literal
        *sources; /* by gate of the machine: for a leaf, its value at the position in question */
    VEC(pair) pairs;

    mapping cells;
    cone_solver *solver;
    size_t done;
    bool differs, has_split;
    uint64_t *patterns; /* by gate of the round's graph */
    unsigned pattern_count, batch;
} proof_round;

static literal add_leaf(proof_round *round)
{
    vec_push(round->scratch, &round->leaves,
             aig_current(round->graph, (uint32_t)round->leaves.count));
    return vec_last(&round->leaves);
}

static literal *add_position(proof_round *round, bool is_in_question)
{
    const sweeper *sweep = round->sweep;
    const aig *original = sweep->machine->graph;
    literal *images = arena_array(round->scratch, literal, original->gates.count);
    vec_each (index, &sweep->order) {
        gate read = original->gates.items[*index];
        literal stand_in = sweep->stand_ins[*index];
        if (is_in_question || stand_in == 2 * *index)
            images[*index] = !gate_is_leaf(read) ? image_of_gate(round->graph, images, read)
                             : is_in_question    ? round->sources[*index]
                                                 : add_leaf(round);
        literal wanted = image_of(images, stand_in);
        if (is_in_question && wanted != images[*index])
            vec_push(round->scratch, &round->pairs,
                     (pair){*index, stand_in, images[*index], wanted});
        images[*index] = wanted;
    }
    return images;
}

static void build_round(proof_round *round)
{
    const schematic *machine = round->sweep->machine;
    round->graph = aig_new(round->scratch);
    round->sources = arena_array(round->scratch, literal, machine->graph->gates.count);
    const literal *before = round->sweep->stage == STAGE_STEP ? add_position(round, false) : NULL;
    vec_each (each, &machine->latches)
        round->sources[each->value >> 1] = before ? image_of(before, each->next)
                                           : each->reset == RESET_FREE ? add_leaf(round)
                                                                       : (literal)each->reset;
    vec_each (input, &machine->inputs)
        round->sources[input->value >> 1] = add_leaf(round);
    add_position(round, true);

    literal_vec roots = {0};
    vec_each (each, &round->pairs) {
        vec_push(round->scratch, &roots, each->own);
        vec_push(round->scratch, &roots, each->wanted);
    }
    round->cells = map_gates(round->scratch, round->graph, &round->leaves, &roots);
    round->solver = cone_solver_new(round->scratch, &round->cells.network);
    round->patterns = arena_array(round->scratch, uint64_t, round->graph->gates.count);
}

static void compare_pair(void *argument)
{
    proof_round *round = argument;
    sat_literal own = mapped(&round->cells, round->pairs.items[round->done].own);
    sat_literal wanted = mapped(&round->cells, round->pairs.items[round->done].wanted);
    cone_solver_unfocus(round->solver);
    cone_solver_focus(round->solver, own);
    cone_solver_focus(round->solver, wanted);
    round->differs = false;
    for (sat_literal flip = 0; flip < 2 && !round->differs; flip++) {
        const sat_literal assumed[] = {own ^ flip, sat_not(wanted) ^ flip};
        round->differs = cone_solver_ask(round->solver,
                                         &(cone_question){.assumed = assumed, .assumed_count = 2});
    }
}

/* The first solution of a batch fills all patterns, with random values outside its focus. */
static void record_pattern(proof_round *round)
{
    const int8_t *values = cone_solver_values(round->solver);
    uint64_t mask = UINT64_MAX << round->pattern_count;
    for (size_t i = 0; i < round->leaves.count; i++) {
        uint64_t *pattern = &round->patterns[round->leaves.items[i] >> 1];
        const int8_t *value = &values[2 * (i + 1)];
        if (value[0] != value[1])
            *pattern = value[0] > 0 ? *pattern | mask : *pattern & ~mask;
        else if (!round->pattern_count)
            *pattern = random_next(&round->sweep->random);
    }
    round->pattern_count++;
    arena_budget(round->scratch)->effort += round->leaves.count / 16;
}

static void use_patterns(proof_round *round)
{
    sweeper *sweep = round->sweep;
    aig_simulate(round->graph, round->patterns);
    vec_each (index, &sweep->order)
        sweep->values[*index] = simulated(round->patterns, round->sources[*index]);
    aig_simulate(sweep->machine->graph, sweep->values);
    round->pattern_count = 0;
    refine_onwards(sweep, QUIET_STEPS_LATER);
}

static void test_pair(proof_round *round)
{
    const pair *tested = &round->pairs.items[round->done];
    literal *stand_in = &round->sweep->stand_ins[tested->member];
    if (*stand_in != tested->stand_in)
        return;
    bool is_settled =
        budget_try(arena_budget(round->scratch), EFFORT_PER_PAIR, compare_pair, round);
    if (!is_settled)
        *stand_in = 2 * tested->member;
    else if (round->differs)
        record_pattern(round);
    round->has_split |= !is_settled || round->differs;
}

static void close_round(void *resource)
{
    sweeper *sweep = resource;
    arena_close(sweep->round_arena);
    sweep->round_arena = NULL;
    sweep->round = NULL;
}

/* Whether every class holds at the first position, or at one that follows any where all do. */
static bool prove_classes(sweeper *sweep)
{
    if (!sweep->round) {
        close_round(sweep);
        sweep->round_arena = arena_open(arena_budget(sweep->arena));
        proof_round *begun = arena_new(sweep->round_arena, proof_round);
        *begun = (proof_round){sweep, sweep->round_arena, .batch = 1};
        build_round(begun);
        sweep->round = begun;
    }
    proof_round *round = sweep->round;
    for (; round->done < round->pairs.count; round->done++) {
        if (round->pattern_count == round->batch) {
            use_patterns(round);
            round->batch *= round->batch < PATTERNS ? 2 : 1;
        }
        test_pair(round);
    }
    if (round->pattern_count)
        use_patterns(round);
    bool all_hold = !round->has_split;
    close_round(sweep);
    return all_hold;
}

sweeper *sweeper_new(arena *arena, const schematic *machine)
{
    size_t gates = machine->graph->gates.count;
    sweeper *sweep = arena_new(arena, sweeper);
    *sweep = (sweeper){arena,
                       machine,
                       schematic_order(arena, machine, schematic_cone(arena, machine, false)),
                       .stand_ins = arena_array(arena, literal, gates),
                       .values = arena_array(arena, uint64_t, gates),
                       .following = arena_array(arena, uint64_t, machine->latches.count)};
    for (uint32_t index = 0; index < gates; index++)
        sweep->stand_ins[index] = 2 * index;
    arena_defer(arena, close_round, sweep);
    return sweep;
}

const literal *sweeper_finish(sweeper *sweep)
{
    if (sweep->stage == STAGE_GUESS) {
        guess(sweep);
        sweep->stage = STAGE_BASE;
    }
    /* Splitting a class keeps what was proved of the first position. */
    while (sweep->stage != STAGE_DONE)
        if (prove_classes(sweep))
            sweep->stage++;
    return sweep->stand_ins;
}
