#include <string.h>

#include "engine/search/expander_parts.h"

enum {
    FIRST_CAPACITY = 64,
};

static void grow_batch(arena *arena, batch *grown)
{
    size_t old = grown->capacity, larger = old ? 2 * old : FIRST_CAPACITY;
    size_t row = grown->stride * sizeof(uint32_t), slack = KEY_CHUNK * sizeof(uint32_t);
    grown->rows =
        arena_resize(arena, grown->rows, old ? old * row + slack : 0, larger * row + slack);
    grown->lineages =
        arena_resize(arena, grown->lineages, old * sizeof(lineage), larger * sizeof(lineage));
    grown->capacity = larger;
}

uint32_t *batch_add(arena *arena, batch *to, lineage from)
{
    if (to->count == to->capacity)
        grow_batch(arena, to);
    to->lineages[to->count] = from;
    return batch_row(to, to->count++);
}

void stop_out_of_range(const expander *of)
{
    budget *own = arena_budget(of->arena);
    own->complaint = "a cell took a value outside its bounds";
    budget_stop(own, STOP_INTERNAL);
}

static void close_memo(void *resource)
{
    arena_close(((inner_expander *)resource)->memo_arena);
}

expander *expander_new(arena *arena, const plan *by, uint32_t stride, expander_client client)
{
    const protocol *of = by->protocol;
    size_t words = by->layout.words + KEY_CHUNK;
    expander *made = arena_new(arena, expander);
    *made = (expander){.plan = by,
                       .arena = arena,
                       .client = client,
                       .machine = vm_new(arena, by->image),
                       .successors.stride = stride,
                       .has_fired = arena_array(arena, bool, of->commands.count),
                       .inner = arena_new(arena, inner_expander)};
    inner_expander *inner = made->inner;
    inner->shadow =
        arena_copy(arena, made->machine->memory, of->program.cells.count * sizeof(cell));
    inner->visited = arena_array(arena, uint32_t, words);
    inner->last_key = arena_array(arena, uint32_t, words);
    inner->key = arena_array(arena, uint32_t, words);
    inner->memo_key = arena_array(arena, uint32_t, words);
    inner->loose_masks = arena_array(arena, uint32_t, by->loose.count);
    inner->stale = UINT64_MAX;
    arena_defer(arena, close_memo, inner);
    layout_pack(&by->layout, inner->shadow, inner->visited);
    if (by->renames && !client.is_literal)
        made->renamer = renamer_new(arena, by);
    return made;
}

/* States that come one after another are mostly siblings, and differ in few fields. */
void expander_visit(expander *of, const uint32_t *key)
{
    const layout *by = &of->plan->layout;
    inner_expander *inner = of->inner;
    cell *memory = of->machine->memory, *shadow = inner->shadow;
    const uint64_t *wakes = of->plan->wakes;
    uint64_t stale = 0;
    field_set(&by->spare, inner->visited, field_get(&by->spare, key));
    for (uint32_t word = 0; word < by->words; word++) {
        uint32_t bits = key[word], changes = layout_changes(by, word, bits ^ inner->visited[word]);
        inner->visited[word] = bits;
        for (; changes; changes &= changes - 1) {
            uint32_t number = layout_first_change(by, word, changes);
            field changed = by->fields.items[number];
            memory[changed.address] = shadow[changed.address] =
                (cell)((bits >> changed.shift & changed.mask) + (uint32_t)changed.low);
            stale |= wakes[number];
        }
    }
    inner->stale |= stale;
}

/* ---- The first commands of steps ---- */

/* The short way, for a command that is likely to make a whole step. */
static inline void fire_plain(expander *of, const planned *fired)
{
    inner_expander *inner = of->inner;
    vm *machine = of->machine;
    const planned *last = run_fused(of, fired, 0);
    batch *out = &of->successors;
    if (out->count == out->capacity)
        grow_batch(of->arena, out);
    bool has_changed =
        fold_and_restore(of, &fired->fused, inner->visited, batch_row(out, out->count));
    machine->effects.count = 0;
    if (!last || !last->ends_step) {
        follow_chains(of, fired);
        return;
    }
    if (of->renamer && has_changed)
        canonicalise(of, batch_row(out, out->count));
    inner->result.has_step = true;
    inner->result.has_move |= has_changed;
    out->lineages[out->count] = fired->lineage;
    out->count += has_changed || of->client.keeps_idling;
}

static inline void fire_all(expander *of, const bundle *from, uint32_t chosen)
{
    for (; chosen; chosen &= chosen - 1) {
        const planned *fired = from->commands[__builtin_ctz(chosen)];
        if (fired->is_plain && !of->client.on_step)
            fire_plain(of, fired);
        else
            follow_chains(of, fired);
    }
}

static inline uint32_t awake_in(const bundle *of, const uint64_t *sleepers)
{
    if (!sleepers)
        return of->all;
    const uint64_t *pair = sleepers + of->first_rank / 64;
    uint32_t shift = of->first_rank % 64;
    return of->all & ~(uint32_t)(pair[0] >> shift | pair[1] << 1 << (63 - shift));
}

static bool is_probe_over(const expander *of)
{
    const inner_expander *inner = of->inner;
    return inner->is_probing && (of->plan->protocol->idling_is_deadlock ? inner->result.has_move
                                                                        : inner->result.has_step);
}

static inline void expand_placed(expander *of, const uint64_t *sleepers)
{
    const plan *by = of->plan;
    const cell *memory = of->machine->memory;
    for (size_t i = 0; i < by->placed_actors.count && !is_probe_over(of); i++) {
        const arm *own = &by->arm_of[by->placed_actors.items[i]];
        const bundle_vec *bundles = &own->points[memory[own->address]].bundles;
        for (const bundle *each = bundles->items, *end = each + bundles->count; each < end;
             each++) {
            uint32_t awake = awake_in(each, sleepers);
            if (!awake)
                continue;
            verdicts found = test_bundle(of, each);
            if (found.faulting)
                report_faulty_guards(of, each, found.faulting);
            fire_all(of, each, found.holding & awake);
        }
    }
}

static inline void expand_loose(expander *of, const uint64_t *sleepers)
{
    enum {
        UNKNOWN = 1U << MOST_IN_BUNDLE
    };
    inner_expander *inner = of->inner;
    const bundle_vec *loose = &of->plan->loose;
    uint32_t *masks = inner->loose_masks;
    for (uint64_t stale = inner->stale; stale; stale &= stale - 1)
        for (size_t i = (size_t)__builtin_ctzll(stale); i < loose->count; i += 64)
            masks[i] = UNKNOWN;
    inner->stale = 0;
    for (size_t i = 0; i < loose->count && !is_probe_over(of); i++) {
        const bundle *each = &loose->items[i];
        uint32_t holding = masks[i], awake = holding ? awake_in(each, sleepers) : 0;
        if (!awake)
            continue;
        if (holding == UNKNOWN) {
            verdicts found = test_bundle(of, each);
            holding = found.holding;
            if (found.faulting)
                report_faulty_guards(of, each, found.faulting);
            else
                masks[i] = holding;
        }
        fire_all(of, each, holding & awake);
    }
}

static void expand_fully(expander *of, const uint64_t *sleepers)
{
    expand_placed(of, sleepers);
    if (of->plan->loose.count)
        expand_loose(of, sleepers);
}

/* The steps that were skipped still decide whether there is a deadlock. */
static void probe_sleepers(expander *of)
{
    size_t count = of->successors.count;
    of->inner->is_probing = true;
    if (!is_probe_over(of))
        expand_fully(of, NULL);
    of->inner->is_probing = false;
    of->successors.count = count;
}

static void expand_as_last_resort(expander *of)
{
    inner_expander *inner = of->inner;
    uint32_t address = of->plan->protocol->last_resort;
    size_t first = of->successors.count;
    of->machine->memory[address] = inner->shadow[address] = 1;
    inner->stale = UINT64_MAX;
    expand_fully(of, NULL);
    of->machine->memory[address] = inner->shadow[address] = 0;
    inner->stale = UINT64_MAX;
    for (size_t i = first; i < of->successors.count; i++)
        of->successors.lineages[i] = NO_LINEAGE;
}

expansion expander_expand(expander *of, lineage reached_by)
{
    const plan *by = of->plan;
    inner_expander *inner = of->inner;
    inner->result = (expansion){0};
    inner->lineage = reached_by;
    if (by->hurried_actors.count && expand_ample(of))
        return (expansion){true, true, true};
    bool sleeps = by->sleepers && reached_by != NO_LINEAGE;
    expand_fully(of, sleeps        ? by->sleepers + reached_by * by->sleep_words
                     : of->renamer ? renamer_find_twins(of->renamer, inner->visited)
                                   : NULL);
    if (sleeps && !(inner->result.has_move && inner->result.has_step))
        probe_sleepers(of);
    if (!inner->result.has_step && by->protocol->last_resort != NO_CELL_ADDRESS)
        expand_as_last_resort(of);
    return inner->result;
}

void expander_start(expander *of)
{
    const plan *by = of->plan;
    cell *initial = of->inner->shadow;
    for (size_t address = 0; address < by->program.cells.count; address++)
        of->machine->memory[address] = initial[address] = by->program.cells.items[address].initial;
    layout_pack(&by->layout, initial, of->inner->visited);
    of->inner->stale = UINT64_MAX;
    follow_start(of);
}
