#include "evidence/unfold.h"

#include <assert.h>
#include <string.h>

/* Past both, a longer trace would explain less than a loop that closes only on the cone. */
#include "base/stress.h"

enum {
    MOST_LAPS = UNLESS_STRESSED(4, 2),
    MOST_POSITIONS = UNLESS_STRESSED(256, 4),

    /* Where whole loops are wanted. */
    MOST_POSITIONS_IF_WANTED = 1 << 12,
    MOST_BITS_IF_WANTED = 1 << 22,
};

typedef struct {
    arena *scratch;
    blaster *blaster;
    aig *graph;
    bool *is_given;             /* by bit: the run has its value */
    literal *first, *following; /* by bit, for the others: its first value and its next one */
    numeral *codes;             /* by variable */
    const bool *current, *next; /* NULL `next` at the start, when `current` is being solved for */
} unfolder;

static bool value_of(unfolder *unfold, literal of);

static bool value_of_signal(unfolder *unfold, uint32_t signal)
{
    uint32_t bit = signal / 2;
    assert(unfold->current && (unfold->next || !(signal & 1)));
    if (signal & 1) {
        return unfold->is_given[bit] ? unfold->next[bit] : value_of(unfold, unfold->following[bit]);
    }
    bool is_known = unfold->next || unfold->is_given[bit];
    return is_known ? unfold->current[bit] : value_of(unfold, unfold->first[bit]);
}

static bool value_of(unfolder *unfold, literal of)
{
    if (aig_is_constant(of))
        return of;
    gate read = aig_gate(unfold->graph, of);
    if (aig_has_note(unfold->graph, of))
        return read.note ^ (of & 1);

    bool value =
        gate_is_leaf(read)
            ? value_of_signal(unfold, read.then)
            : value_of(unfold, value_of(unfold, read.condition) ? read.then : read.otherwise);
    aig_set_note(unfold->graph, of, value);
    return value ^ (of & 1);
}

static void choose_values(unfolder *unfold, uint32_t index)
{
    blaster *blaster = unfold->blaster;
    const rule *assigned = blaster->circuit->variables.items[index].assigned;
    phase start = assigned[PHASE_INVARIANT].value ? PHASE_INVARIANT : PHASE_INITIAL;
    numeral first = assigned[start].value ? blast_choice(blaster, index, start) : (numeral){0};
    numeral following = assigned[PHASE_STEP].value ? blast_choice(blaster, index, PHASE_STEP)
                                                   : unfold->codes[index];
    for (uint32_t i = 0; i < unfold->codes[index].width; i++) {
        uint32_t bit = blaster->first_bit[index] + i;
        unfold->first[bit] = numeral_digit(first, i);
        unfold->following[bit] = start == PHASE_INVARIANT
                                     ? aig_prime(unfold->graph, unfold->first[bit])
                                     : following.digits[i];
    }
}

static unfolder unfolder_new(arena *scratch, const netlist *of)
{
    blaster *blaster = of->blaster;
    size_t variables = blaster->circuit->variables.count;
    unfolder made = {.scratch = scratch,
                     .blaster = blaster,
                     .graph = blaster->graph,
                     .is_given = arena_array(scratch, bool, blaster->bit_count),
                     .first = arena_array(scratch, literal, blaster->bit_count),
                     .following = arena_array(scratch, literal, blaster->bit_count),
                     .codes = arena_array(scratch, numeral, variables)};
    for (uint32_t i = 0; i < variables; i++) {
        made.codes[i] = blast_variable(blaster, i, false);
        if (!of->holds[i] && !blaster_inlines(blaster, i))
            choose_values(&made, i);
    }
    for (uint32_t bit = 0; bit < blaster->bit_count; bit++)
        made.is_given[bit] = of->holds[blaster->owner[bit]];
    return made;
}

/* The position after `previous`, or the first one, that agrees with `given`. */
static bool *complete(unfolder *unfold, const bool *previous, const bool *given)
{
    uint32_t bits = unfold->blaster->bit_count;
    bool *completed = arena_copy(unfold->scratch, given, bits * sizeof *given);
    unfold->current = previous ? previous : given;
    unfold->next = previous ? given : NULL;
    budget_spend(arena_budget(unfold->scratch), bits + 1);
    aig_begin_traversal(unfold->graph);
    for (uint32_t bit = 0; bit < bits; bit++)
        if (!unfold->is_given[bit])
            completed[bit] =
                value_of(unfold, previous ? unfold->following[bit] : unfold->first[bit]);
    return completed;
}

static bool *complete_start(unfolder *unfold, const netlist *of, const bool *given)
{
    vec_each (bit, &of->starter_bits)
        unfold->is_given[*bit] = true;
    bool *completed = complete(unfold, NULL, given);
    vec_each (bit, &of->starter_bits)
        unfold->is_given[*bit] = false;
    return completed;
}

static uint64_t *decode_position(unfolder *unfold, arena *results, const bool *position)
{
    const circuit *circuit = unfold->blaster->circuit;
    uint64_t *valuation = arena_array(results, uint64_t, circuit->slot_count);
    unfold->current = unfold->next = position;
    aig_begin_traversal(unfold->graph);
    for (uint32_t i = 0; i < circuit->variables.count; i++) {
        const domain *of = circuit->variables.items[i].domain;
        uint64_t *slots = valuation + circuit->offsets.items[i];
        for (uint32_t place = 0; place < of->bits; place++)
            slots[place / 64] |= (uint64_t)value_of(unfold, unfold->codes[i].digits[place])
                                 << place % 64;
        if (of->type.kind == TYPE_SCALAR)
            *slots = (uint64_t)domain_value(of, *slots < of->size ? *slots : 0);
    }
    return valuation;
}

static size_t most_positions(const blaster *of)
{
    size_t affordable = MOST_BITS_IF_WANTED / (of->bit_count + 1);
    if (!of->circuit->wants_whole_loops || affordable < MOST_POSITIONS)
        return MOST_POSITIONS;
    return affordable < MOST_POSITIONS_IF_WANTED ? affordable : MOST_POSITIONS_IF_WANTED;
}

/* Adds laps until the state after one has begun a lap before. Returns whether that happened. */
static bool close_loop(unfolder *unfold, const bit_run *run, bit_run *whole)
{
    assert(whole->positions.count > run->loop);
    size_t length = run->positions.count - run->loop, most = most_positions(unfold->blaster);
    for (size_t laps = 1;; laps++) {
        for (size_t i = 0; i < length; i++) {
            bool *added =
                complete(unfold, vec_last(&whole->positions), run->positions.items[run->loop + i]);
            for (size_t lap = 0; !i && lap < laps; lap++) {
                whole->loop = run->loop + lap * length;
                if (!memcmp(added, whole->positions.items[whole->loop], unfold->blaster->bit_count))
                    return true;
            }
            if (!i && laps >= MOST_LAPS && (laps + 1) * length > most)
                return false;
            vec_push(unfold->scratch, &whole->positions, added);
        }
    }
}

trace *unfold_run(arena *results, const netlist *of, const bit_run *run)
{
    trace *made = arena_new(results, trace);
    unfolder unfold = unfolder_new(arena_open_scratch(arena_budget(results)), of);
    bit_run whole = {.loop = NO_LOOP};
    vec_each (given, &run->positions)
        vec_push(unfold.scratch, &whole.positions,
                 whole.positions.count ? complete(&unfold, vec_last(&whole.positions), *given)
                                       : complete_start(&unfold, of, *given));
    if (run->loop != NO_LOOP && !close_loop(&unfold, run, &whole)) {
        whole.positions.count = run->positions.count;
        whole.loop = run->loop;
        made->loop_is_partial = true;
    }
    made->loop = whole.loop;
    vec_each (position, &whole.positions)
        vec_push(results, &made->valuations, decode_position(&unfold, results, *position));
    arena_close(unfold.scratch);
    return made;
}
