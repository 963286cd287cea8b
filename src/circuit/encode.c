#include "circuit/encode.h"

#include "circuit/linear.h"
#include "circuit/tableau.h"

#define UNKNOWN UINT32_MAX
#define IN_PROGRESS (UINT32_MAX - 1)

typedef struct {
    arena *scratch;
    const netlist *bits;
    aig *source;
    schematic *made;
    tableau *observers; /* by objective */

    literal *definitions; /* by bit: what a conjunct of the step says its next value is */
    literal *next;        /* by bit, in the schematic */
    uint32_t *latch_of;   /* by bit: 1 + the index of its latch, or 0 */
    literal_vec images;   /* by gate of the source: 1 + its literal in the schematic, or 0 */
    literal is_first;     /* false until it is needed */
} encoder;

objective objective_of(blaster *blaster, const expr *condition, literal met)
{
    if (circuit_reads_step(blaster->circuit, arena_budget(blaster->arena), condition))
        return (objective){.on_step = met};
    return (objective){.in_state = met};
}

objective objective_for(blaster *blaster, const expr *condition, bool value)
{
    return objective_of(blaster, condition, blast_condition(blaster, condition) ^ !value);
}

/* ---- Next values ---- */

static literal translate(encoder *work, literal read);

/* A bit with no definition, or with one that leads back to it, takes its next value from an input.
 * The conjunct then stays a constraint. */
static literal next_value(encoder *work, uint32_t bit)
{
    literal *next = &work->next[bit], defined = UNKNOWN;
    if (*next == UNKNOWN && work->definitions[bit] != UNKNOWN) {
        *next = IN_PROGRESS;
        defined = translate(work, work->definitions[bit]);
    }
    if (*next >= IN_PROGRESS)
        *next = defined != UNKNOWN ? defined : schematic_add_input(work->made);
    return *next;
}

static literal translate(encoder *work, literal read)
{
    if (aig_is_constant(read))
        return read;
    vec_reserve(work->scratch, &work->images, work->source->gates.count);
    if (!work->images.items[read >> 1]) {
        gate of = aig_gate(work->source, read);
        literal image;
        if (gate_is_leaf(of)) {
            image = of.then & 1 ? next_value(work, of.then / 2)
                                : aig_current(work->made->graph, of.then / 2);
        } else {
            literal condition = translate(work, of.condition), then = translate(work, of.then);
            image = aig_ite(work->made->graph, condition, then, translate(work, of.otherwise));
        }
        work->images.items[read >> 1] = image + 1;
    }
    return (work->images.items[read >> 1] - 1) ^ (read & 1);
}

static bool is_next_leaf(const encoder *work, literal read)
{
    gate of = aig_gate(work->source, read);
    return gate_is_leaf(of) && of.reads_next;
}

static bool define(encoder *work, literal defined, literal value)
{
    if (!is_next_leaf(work, defined))
        return false;
    literal *definition = &work->definitions[aig_gate(work->source, defined).then / 2];
    if (*definition != UNKNOWN)
        return false;
    *definition = value ^ (defined & 1);
    return true;
}

/* An equation of two next values could define either, so those come last. */
static void find_definitions(encoder *work)
{
    for (int is_last = 0; is_last < 2; is_last++) {
        vec_each (conjunct, &work->bits->step) {
            gate read = aig_gate(work->source, *conjunct);
            if (!gate_is_xor(read)) {
                define(work, *conjunct, LITERAL_TRUE);
                continue;
            }
            literal left = read.condition, right = read.then ^ (*conjunct & 1);
            if (is_last == (is_next_leaf(work, left) && is_next_leaf(work, right)) &&
                !define(work, left, right))
                define(work, right, left);
        }
    }
}

/* ---- Parts ---- */

static void add_constraint(encoder *work, literal constraint)
{
    if (constraint != LITERAL_TRUE)
        vec_push(work->made->arena, &work->made->constraints, constraint);
}

static literal is_first(encoder *work)
{
    if (work->is_first == LITERAL_FALSE)
        work->is_first = schematic_add_latch(work->made, RESET_TRUE);
    return work->is_first;
}

static void add_inputs(encoder *work, const index_vec *bits)
{
    schematic *made = work->made;
    vec_each (bit, bits)
        vec_push(made->arena, &made->inputs, (port){*bit, aig_current(made->graph, *bit)});
}

static void add_latches(encoder *work, const index_vec *bits, const literal_vec *initial)
{
    schematic *made = work->made;
    vec_each (bit, bits) {
        literal value = aig_current(made->graph, *bit);
        vec_push(made->arena, &made->latches,
                 (latch){*bit, value, next_value(work, *bit), RESET_FREE});
        work->latch_of[*bit] = (uint32_t)made->latches.count;
    }
    vec_each (conjunct, initial) {
        gate read = aig_gate(work->source, *conjunct);
        uint32_t number =
            gate_is_leaf(read) && !aig_is_constant(*conjunct) ? work->latch_of[read.then / 2] : 0;
        if (number && made->latches.items[number - 1].reset == RESET_FREE) {
            made->latches.items[number - 1].reset = *conjunct & 1 ? RESET_FALSE : RESET_TRUE;
        } else {
            literal holds = translate(work, *conjunct);
            add_constraint(work, aig_implies(made->graph, is_first(work), holds));
        }
    }
}

static literal conjoin(encoder *work, const literal_vec *conjuncts, bool is_primed)
{
    literal all = LITERAL_TRUE;
    vec_each (each, conjuncts) {
        literal image = translate(work, is_primed ? aig_prime(work->source, *each) : *each);
        all = aig_and(work->made->graph, all, image);
    }
    return all;
}

static literal bad_in_state(encoder *work, objective wanted)
{
    literal bad = translate(work, wanted.in_state), at_start = translate(work, wanted.at_start);
    if (at_start == LITERAL_FALSE)
        return bad;
    return aig_or(work->made->graph, bad, aig_and(work->made->graph, is_first(work), at_start));
}

/* No later position holds the state after the last step to the facts. */
static literal bad_on_step(encoder *work, objective wanted)
{
    if (wanted.on_step == LITERAL_FALSE)
        return LITERAL_FALSE;
    literal bad = translate(work, wanted.on_step);
    return aig_and(work->made->graph, bad, conjoin(work, &work->bits->facts, true));
}

/* Compassion is met by its response, or by a promise that its premise has held for the last time.
 */
static void add_fairness(encoder *work, bool is_tight, literal_vec *justice)
{
    schematic *made = work->made;
    vec_each (fair, &work->bits->fairness) {
        literal response = translate(work, fair->response);
        if (fair->premise != LITERAL_TRUE) {
            literal premise = translate(work, fair->premise), promises = schematic_add_input(made);
            literal has_promised = schematic_add_latch(made, is_tight ? RESET_FREE : RESET_FALSE);
            vec_last(&made->latches).next = aig_or(made->graph, has_promised, promises);
            add_constraint(work, aig_not(aig_and(made->graph, has_promised, premise)));
            response = aig_or(made->graph, response, has_promised);
        }
        vec_push(made->arena, justice, response);
    }
}

/* ---- Observers ---- */

static tableau observe(encoder *work, objective wanted, uint32_t *bit_count)
{
    if (!wanted.refuted)
        return (tableau){0};
    netlist widened = *work->bits;
    widened.bit_count = *bit_count;
    tableau made = wanted.is_tight
                       ? tableau_refuting_tightly(work->scratch, &widened, wanted.refuted)
                       : tableau_refuting(work->scratch, &widened, wanted.refuted);
    *bit_count += (uint32_t)made.bits.count;
    return made;
}

static void add_observer(encoder *work, const tableau *observer, literal_vec *justice)
{
    add_latches(work, &observer->bits, &observer->initial);
    vec_each (condition, &observer->justice)
        vec_push(work->made->arena, justice, translate(work, *condition));
}

/* ---- Whole schematics ---- */

static encoder encoder_new(arena *arena, blaster *blaster, const bool *holds,
                           const objective *wanted, size_t count)
{
    encoder work = {.bits = netlist_new_functional(arena, blaster, holds),
                    .scratch = arena_open_scratch(arena_budget(arena)),
                    .source = blaster->graph};
    uint32_t bit_count = work.bits->bit_count;
    work.observers = arena_array(work.scratch, tableau, count);
    for (size_t i = 0; i < count; i++)
        work.observers[i] = observe(&work, wanted[i], &bit_count);
    work.made = schematic_new(arena, bit_count);
    work.definitions = arena_array(work.scratch, literal, bit_count);
    work.next = arena_array(work.scratch, literal, bit_count);
    work.latch_of = arena_array(work.scratch, uint32_t, bit_count);
    for (uint32_t bit = 0; bit < bit_count; bit++)
        work.definitions[bit] = work.next[bit] = UNKNOWN;
    find_definitions(&work);
    add_inputs(&work, &work.bits->input_bits);
    add_inputs(&work, &work.bits->starter_bits);
    add_latches(&work, &work.bits->state_bits, &work.bits->initial);
    vec_each (fact, &work.bits->facts)
        add_constraint(&work, translate(&work, *fact));
    return work;
}

/* A run may end in a bad state that has no step, so there the step is excused. That is needless
 * where no constraint could block it, and for what the bad state itself meets. */
static void constrain_steps(encoder *work, literal bad_state)
{
    aig *graph = work->made->graph;
    literal_vec implied = {0};
    map is_implied = {0};
    aig_begin_traversal(graph);
    aig_add_conjuncts(graph, bad_state, work->scratch, &implied);
    vec_each (each, &implied)
        map_insert(work->scratch, &is_implied, *each);
    bool may_block = work->bits->blaster->circuit->constraints[PHASE_STEP].count > 0;
    literal excused = LITERAL_TRUE;
    vec_each (conjunct, &work->bits->step) {
        literal image = translate(work, *conjunct);
        if (bad_state == LITERAL_FALSE || !may_block || map_find(&is_implied, image))
            add_constraint(work, image);
        else
            excused = aig_and(graph, excused, image);
    }
    add_constraint(work, aig_or(graph, bad_state, excused));
}

/* Being first only adds constraints, so any later position may claim it too. */
static void allow_return_to_start(encoder *work)
{
    vec_each (each, &work->made->latches)
        if (each->value == work->is_first)
            each->next = schematic_add_input(work->made);
}

/* Returns where such a prefix needs no step after its last position. */
static literal accept_prefixes(encoder *work, const formula *refuted)
{
    literal is_refuted = work->observers->owes_nothing;
    bool needs_step = linear_reads_steps(work->scratch, work->bits->blaster->circuit, refuted);
    work->made->bad = needs_step ? bad_on_step(work, (objective){.on_step = is_refuted})
                                 : translate(work, is_refuted);
    return needs_step ? LITERAL_FALSE : LITERAL_TRUE;
}

encoding encode_objective(arena *arena, blaster *blaster, const bool *holds, objective wanted)
{
    encoder work = encoder_new(arena, blaster, holds, &wanted, 1);
    schematic *made = work.made;
    literal in_state = bad_in_state(&work, wanted);
    made->bad = aig_or(made->graph, in_state, bad_on_step(&work, wanted));
    constrain_steps(&work, in_state);
    made->wants_lasso = wanted.is_lasso;
    if (wanted.is_lasso) {
        add_observer(&work, work.observers, &made->justice);
        vec_each (conjunct, &work.observers->step)
            add_constraint(&work, translate(&work, *conjunct));
        add_fairness(&work, wanted.is_tight, &made->justice);
        if (wanted.is_tight)
            allow_return_to_start(&work);
        if (wanted.may_be_prefix)
            in_state = accept_prefixes(&work, wanted.refuted);
    }
    arena_close(work.scratch);
    return (encoding){work.bits, made, .ends_in_state = in_state};
}

/* True for as long as `is_legal` has held at every position before. */
static literal add_history(schematic *to, literal is_legal)
{
    if (is_legal == LITERAL_TRUE)
        return is_legal;
    literal was_legal = schematic_add_latch(to, RESET_TRUE);
    vec_last(&to->latches).next = aig_and(to->graph, was_legal, is_legal);
    return was_legal;
}

/* A constraint would bind every question, so here steps may be illegal, and latches remember it. */
encoding encode_objectives(arena *arena, blaster *blaster, const bool *holds,
                           const objective *wanted, size_t count, encoded_question *answers)
{
    encoder work = encoder_new(arena, blaster, holds, wanted, count);
    aig *graph = work.made->graph;
    literal is_legal = conjoin(&work, &work.bits->step, false);
    literal was_legal = add_history(work.made, is_legal);
    literal_vec fairness = {0};
    add_fairness(&work, false, &fairness);
    for (size_t i = 0; i < count; i++) {
        literal on_step = aig_and(graph, is_legal, bad_on_step(&work, wanted[i]));
        literal bad = aig_or(graph, bad_in_state(&work, wanted[i]), on_step);
        answers[i] = (encoded_question){.bad = aig_and(graph, was_legal, bad)};
        if (!wanted[i].is_lasso)
            continue;
        add_observer(&work, &work.observers[i], &answers[i].justice);
        literal was_observed =
            add_history(work.made, conjoin(&work, &work.observers[i].step, false));
        vec_push(arena, &answers[i].justice, aig_and(graph, was_legal, was_observed));
        vec_each (condition, &fairness)
            vec_push(arena, &answers[i].justice, *condition);
    }
    arena_close(work.scratch);
    return (encoding){work.bits, work.made, .was_legal = was_legal};
}
