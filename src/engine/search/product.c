#include "engine/search/product.h"

#include <string.h>

#include "base/components.h"
#include "engine/search/knots.h"

enum {
    ATOMS_PER_ENTRY = 16,
};

/* ---- Successors ---- */

static bool is_at_progress(const protocol *of, const cell *memory)
{
    vec_each (member, &of->actors)
        if (actor_point(member, memory)->is_progress)
            return true;
    return false;
}

static void note_enabled(const expander *from)
{
    const scout *own = from->client.context;
    const product *all = job_of(own)->inner;
    size_t owed = from->plan->protocol->partners_are_passive ? 1 : from->chain.count;
    for (size_t i = 0; all->is_fair && own->state != BEFORE_START && i < owed; i++)
        if (!from->chain.items[i].is_hurried)
            marks_add(own->private,
                      all->automaton_marks + from->chain.items[i].firing.command->actor);
}

static void note_step(expander *from)
{
    scout *own = from->client.context;
    const product *all = job_of(own)->inner;
    uint32_t *marks = scout_tags(own, from->successors.count - 1, true);
    for (size_t i = 0; i < from->chain.count; i++)
        marks_add(marks, all->automaton_marks + from->chain.items[i].firing.command->actor);
    note_enabled(from);
}

static void note_incident(expander *from, incident met)
{
    job_note_fault(from, met);
    if (met.fault)
        note_enabled(from);
}

static bool read_atoms(scout *own, const product *all, uint64_t *atoms)
{
    vm *machine = own->expander->machine;
    *atoms = 0;
    for (size_t i = 0; i < all->atom_entries.count; i++) {
        *atoms |= (uint64_t)vm_run(machine, all->atom_entries.items[i]) << i * ATOMS_PER_ENTRY;
        if (machine->fault) {
            job_sight_fault(own, machine->fault, SAW_OWN_ERROR);
            return false;
        }
    }
    return true;
}

/* The protocol's own steps, with the marks of fairness, and DROPPED_EDGE on those with progress. */
static void expand_protocol(scout *own, product *all, bool needs_detail)
{
    expander *with = own->expander;
    batch *out = &with->successors;
    size_t first = out->count;
    uint32_t words = own->sweep->task.tag_words, *enabled = own->private;
    memset(enabled, 0, words * sizeof *enabled);
    with->client.on_step = needs_detail ? note_step : NULL;
    expansion found = expander_expand(with, NO_LINEAGE);
    bool stutters = !found.has_step && !all->shuns_progress;
    if (stutters && !all->has_stuttered)
        all->has_stuttered = true;
    if (stutters)
        memcpy(batch_add(own->arena, out, NO_LINEAGE), own->key,
               own->sweep->states.words * sizeof(uint32_t));
    bool has_progress =
        all->shuns_progress && is_at_progress(with->plan->protocol, with->machine->memory);
    for (size_t i = first; i < out->count; i++) {
        out->lineages[i] = has_progress ? DROPPED_EDGE : NO_LINEAGE;
        uint32_t *marks = words ? scout_tags(own, i, !needs_detail || stutters) : NULL;
        /* An ample state does not show who else is enabled; the next full one does. */
        for (uint32_t word = 0; all->is_fair && !found.was_ample && word < words; word++)
            marks[word] |= all->all_marks[word] & ~enabled[word];
    }
}

static void follow_edge(scout *own, const product *all, const product_edge *taken, size_t successor)
{
    batch *out = &own->expander->successors;
    field_set(&own->sweep->plan->layout.spare, batch_row(out, successor), taken->edge.target);
    if (!all->shuns_progress)
        out->lineages[successor] = taken->is_kept ? NO_LINEAGE : DROPPED_EDGE;
    for (uint32_t mark = 0; mark < all->automaton_marks; mark++) {
        uint32_t *word = &scout_tags(own, successor, false)[mark / 32], bit = 1U << mark % 32;
        *word = taken->edge.marks >> mark & 1 ? *word | bit : *word & ~bit;
    }
}

static size_t duplicate(scout *own, size_t successor)
{
    batch *out = &own->expander->successors;
    uint32_t *row = batch_add(own->arena, out, out->lineages[successor]);
    memcpy(row, batch_row(out, successor), own->sweep->states.words * sizeof *row);
    uint32_t words = own->sweep->task.tag_words;
    if (words) {
        uint32_t *marks = scout_tags(own, out->count - 1, false);
        memcpy(marks, scout_tags(own, successor, false), words * sizeof *marks);
    }
    return out->count - 1;
}

static void expand(scout *own, lineage reached_by)
{
    (void)reached_by;
    product *all = job_of(own)->inner;
    const product_state *at = &all->states[field_get(&own->sweep->plan->layout.spare, own->key)];
    const batch *out = &own->expander->successors;
    size_t first = out->count, end = first;
    bool is_expanded = false;
    uint64_t atoms;
    if (!read_atoms(own, all, &atoms))
        return;
    vec_each (each, &at->edges) {
        if (!automaton_edge_allows(&each->edge, atoms))
            continue;
        if (each->is_fatal) {
            sweep_sight(own, SAW_BAD_PREFIX);
            continue;
        }
        if (!is_expanded) {
            expand_protocol(own, all, all->is_fair && at->keeps_any);
            end = out->count;
        }
        for (size_t i = first; i < end; i++)
            follow_edge(own, all, each, is_expanded ? duplicate(own, i) : i);
        is_expanded = true;
    }
}

static void start(scout *own)
{
    const product *all = job_of(own)->inner;
    batch *out = &own->expander->successors;
    own->expander->client.on_step = NULL;
    expander_start(own->expander);
    size_t count = out->count;
    for (size_t k = 0; k < all->automaton->initial.count; k++) {
        for (size_t i = 0; i < count; i++) {
            size_t copy = k ? duplicate(own, i) : i;
            field_set(&own->sweep->plan->layout.spare, batch_row(out, copy),
                      all->automaton->initial.items[k]);
        }
    }
    if (!all->automaton->initial.count)
        out->count = 0;
}

/* ---- Preparing ---- */

void product_study(product *all, arena *arena)
{
    const automaton *of = all->automaton;
    uint32_t count = (uint32_t)of->states.count;
    index_vec first = {0}, targets = {0};
    vec_push(arena, &first, 0);
    for (uint32_t state = 0; state < count; state++) {
        vec_each (edge, &of->states.items[state].edges)
            vec_push(arena, &targets, edge->target);
        vec_push(arena, &first, (uint32_t)targets.count);
    }
    uint32_t *component = arena_array(arena, uint32_t, count);
    find_components(arena_budget(arena), &(digraph){count, first.items, targets.items}, NULL, NULL,
                    component);
    uint64_t *marks_within = arena_array(arena, uint64_t, count);
    for (uint32_t state = 0; state < count; state++)
        vec_each (edge, &of->states.items[state].edges)
            marks_within[component[state]] |=
                component[edge->target] == component[state] ? edge->marks : 0;

    all->states = arena_array(arena, product_state, count);
    for (uint32_t state = 0; state < count; state++) {
        vec_each (edge, &of->states.items[state].edges) {
            product_edge made = {*edge,
                                 component[edge->target] == component[state] &&
                                     marks_within[component[state]] == automaton_all_marks(of),
                                 !all->shuns_progress && automaton_is_sink(of, edge->target)};
            made.is_kept &= !made.is_fatal;
            vec_push(arena, &all->states[state].edges, made);
            all->states[state].keeps_any |= made.is_kept;
            /* Where every kept edge has all marks, none need be stored. */
            if (made.is_kept && edge->marks != automaton_all_marks(of))
                all->automaton_marks = of->mark_count;
        }
    }
}

static void compile_atoms(product *all, plan *by)
{
    program *owner = &by->program;
    for (size_t first = 0; first < all->automaton->atoms.count; first += ATOMS_PER_ENTRY) {
        const code *bits = code_constant(owner, 0);
        for (size_t i = first; i < first + ATOMS_PER_ENTRY && i < all->automaton->atoms.count;
             i++) {
            const code *bit =
                code_if(owner, job_compile(by, all->automaton->atoms.items[i]),
                        code_constant(owner, 1 << (i - first)), code_constant(owner, 0));
            bits = code_binary(owner, CODE_BIT_OR, bits, bit, (span){0});
        }
        vec_push(by->arena, &all->atom_entries, vm_add(by->image, bits));
    }
}

sweep_task product_task(job *own, plan *by)
{
    product *all = own->inner;
    compile_atoms(all, by);
    size_t mark_count = all->automaton_marks + (all->is_fair ? by->protocol->actors.count : 0);
    uint32_t words = (uint32_t)(mark_count + 31) / 32;
    all->all_marks = arena_array(own->arena, uint32_t, words);
    for (size_t mark = 0; mark < mark_count; mark++)
        marks_add(all->all_marks, mark);
    return (sweep_task){.start = start,
                        .expand = expand,
                        .client = {.on_incident = note_incident, .keeps_idling = true},
                        .context = own,
                        .private_bytes = words * sizeof(uint32_t),
                        .sighting_count = PRODUCT_SIGHTINGS,
                        .keeps_edges = true,
                        .tag_words = words};
}
