#include "engine/prover/tracing.h"

#include "evidence/unfold.h"

static bool agree(const netlist *on, const bool *first, const bool *second)
{
    const index_vec *lists[] = {&on->state_bits, &on->input_bits};
    for (size_t i = 0; i < 2; i++)
        vec_each (bit, lists[i])
            if (*bit < on->blaster->bit_count && first[*bit] != second[*bit])
                return false;
    return true;
}

/* An observer may take longer to repeat than the circuit does. The same endless run then has a
 * shorter loop, or an earlier one. */
static void tighten_lasso(const netlist *on, bit_run *lasso)
{
    bool *const *positions = lasso->positions.items;
    size_t length = lasso->positions.count - lasso->loop;
    for (size_t period = 1; period < length; period++) {
        bool repeats = length % period == 0;
        for (size_t i = lasso->loop + period; repeats && i < lasso->positions.count; i++)
            repeats = agree(on, positions[i], positions[i - period]);
        if (repeats) {
            lasso->positions.count = lasso->loop + period;
            break;
        }
    }
    while (lasso->loop && agree(on, positions[lasso->loop - 1], vec_last(&lasso->positions))) {
        lasso->loop--;
        lasso->positions.count--;
    }
}

trace *trace_of_run(arena *results, const encoding *encoded, const schematic_run *found)
{
    arena *scratch = arena_open_scratch(arena_budget(results));
    const schematic *machine = encoded->machine;
    schematic_run whole = {.loop = found->loop};
    vec_each (position, &found->positions)
        vec_push(scratch, &whole.positions, *position);
    playback played = playback_new(scratch, machine, &whole);
    while (playback_advance(&played))
        continue;
    if (found->loop == NO_LOOP && !playback_value(&played, encoded->ends_in_state)) {
        vec_push(scratch, &whole.positions, arena_array(scratch, bool, machine->bit_count));
        playback_advance(&played);
    }
    bit_run run = {{whole.positions.items, whole.positions.count, 0}, found->loop};
    if (run.loop != NO_LOOP)
        tighten_lasso(encoded->bits, &run);
    trace *made = unfold_run(results, encoded->bits, &run);
    arena_close(scratch);
    return made;
}
