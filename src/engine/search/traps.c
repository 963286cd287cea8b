/* What can be lost for good: a condition that can no longer be reached, or an actor that never
 * moves again. Either shows as a component with no way out that lacks a mark. Each condition has
 * one, and so has each actor, for a step in which it moves or is at an end. */
#include <string.h>

#include "base/bits.h"
#include "base/stress.h"
#include "engine/search/job.h"
#include "engine/search/knots.h"

enum {
    FIRST_CHECKPOINT = UNLESS_STRESSED(1 << 12, 4),
    CHECKPOINT_GROWTH = 8,
};

/* A member's own error is the sighting COMMON_SIGHTINGS plus its number. */
typedef struct {
    vm_entry *conditions; /* by member; NO_ENTRY where it asks about actors */
    bool watches_actors;
    uint64_t checkpoint;
} trapping;

static size_t mark_of_actor(const job *own, uint32_t number)
{
    return own->members.count + number;
}

static void note_step(expander *from)
{
    scout *own = from->client.context;
    uint32_t *marks = scout_tags(own, from->successors.count - 1, true);
    for (size_t i = 0; own->state != BEFORE_START && i < from->chain.count; i++)
        marks_add(marks, mark_of_actor(job_of(own), from->chain.items[i].firing.command->actor));
}

/* Nothing is known of what would follow a fault, so it has every mark. */
static void note_incident(expander *from, incident met)
{
    scout *own = from->client.context;
    job_note_fault(from, met);
    if (met.fault)
        memset(own->private, UINT8_MAX, own->sweep->task.private_bytes);
}

static void mark_state(scout *own, bool has_step)
{
    const job *whole = job_of(own);
    const trapping *all = whole->inner;
    vm *machine = own->expander->machine;
    for (size_t i = 0; i < whole->members.count; i++) {
        if (all->conditions[i] == NO_ENTRY)
            continue;
        if (vm_run(machine, all->conditions[i]) || machine->fault)
            marks_add(own->private, i);
        if (machine->fault)
            job_sight_fault(own, machine->fault, COMMON_SIGHTINGS + i);
    }
    const protocol *of = whole->campaign->protocol;
    for (uint32_t i = 0; all->watches_actors && i < of->actors.count; i++)
        if (!has_step || actor_may_stop(&of->actors.items[i], machine->memory))
            marks_add(own->private, mark_of_actor(whole, i));
}

static void expand(scout *own, lineage reached_by)
{
    (void)reached_by;
    batch *out = &own->expander->successors;
    size_t first = out->count;
    uint32_t *state_marks = own->private, words = own->sweep->task.tag_words;
    memset(state_marks, 0, words * sizeof *state_marks);
    mark_state(own, expander_expand(own->expander, NO_LINEAGE).has_step);
    bool has_tags = own->expander->client.on_step && out->count > first;
    if (out->count == first)
        memcpy(batch_add(own->arena, out, NO_LINEAGE), own->key,
               own->sweep->states.words * sizeof(uint32_t));
    for (size_t i = first; i < out->count; i++) {
        uint32_t *marks = scout_tags(own, i, !has_tags);
        for (uint32_t word = 0; word < words; word++)
            marks[word] |= state_marks[word];
        out->lineages[i] = NO_LINEAGE;
    }
}

static uint32_t *marks_of_open_members(const job *own, arena *arena)
{
    const trapping *all = own->inner;
    uint32_t *marks = arena_array(arena, uint32_t, own->sweep->task.tag_words);
    for (size_t i = 0; i < own->members.count; i++) {
        if (job_is_open(own, i) && all->conditions[i] != NO_ENTRY)
            marks_add(marks, i);
        else if (job_is_open(own, i))
            for (uint32_t number = 0; number < own->campaign->protocol->actors.count; number++)
                marks_add(marks, mark_of_actor(own, number));
    }
    return marks;
}

/* Whether an edge with the mark may be reached, by way of states that are not yet `seen`. */
static bool has_hope(const sweep *in, arena *scratch, uint32_t from, size_t mark, uint64_t *seen)
{
    index_vec pending = {0};
    vec_push(scratch, &pending, from);
    while (pending.count) {
        edge_span edges = sweep_edges(in, vec_pop(&pending));
        if (!edges.next)
            return true;
        for (const uint32_t *edge = edges.next; edge < edges.end; edge += 1 + in->task.tag_words) {
            if (marks_has(edge + 1, mark))
                return true;
            if (!bits_has(seen, *edge))
                vec_push(scratch, &pending, *edge);
            bits_add(seen, *edge);
        }
        budget_spend(arena_budget(scratch), 1);
    }
    return false;
}

/* The run towards a trap, up to the step that loses the mark for good. */
static protocol_run *run_to_loss(job *own, const knot *trap, size_t mark)
{
    if (own->campaign->options.no_runs)
        return NULL;
    arena *scratch = arena_open_scratch(arena_budget(own->arena));
    index_vec path = sweep_path_to(own->sweep, scratch, knot_entry(trap));
    uint64_t *seen = bits_new(scratch, roster_bound(tree_root(&own->sweep->states)));
    uint32_t lost = vec_pop(&path);
    while (path.count && !has_hope(own->sweep, scratch, vec_last(&path), mark, seen))
        lost = vec_pop(&path);
    arena_close(scratch);
    return job_run_to(own, lost, NULL, 0);
}

static void report_trap(job *own, const knot *found)
{
    const trapping *all = own->inner;
    uint32_t stuck = 0,
             actors = all->watches_actors ? (uint32_t)own->campaign->protocol->actors.count : 0;
    while (stuck < actors && marks_has(found->marks, mark_of_actor(own, stuck)))
        stuck++;
    for (size_t i = 0; i < own->members.count; i++) {
        bool is_about_actors = all->conditions[i] == NO_ENTRY;
        if (!job_is_open(own, i) ||
            (is_about_actors ? stuck == actors : marks_has(found->marks, i)))
            continue;
        protocol_run *run =
            run_to_loss(own, found, is_about_actors ? mark_of_actor(own, stuck) : i);
        if (run && is_about_actors)
            run->stuck_actor = stuck;
        job_report(own, i, (finding){VERDICT_FAILS, .run = run});
    }
}

static void seek_traps(job *own)
{
    for (bool has_found = true; has_found && job_has_open_member(own);) {
        arena *scratch = arena_open_scratch(arena_budget(own->arena));
        knot found = find_knot(own->sweep, scratch, KNOT_TRAP, marks_of_open_members(own, scratch));
        has_found = found.states.count;
        if (has_found)
            report_trap(own, &found);
        arena_close(scratch);
    }
}

static bool advance(job *own, uint64_t most_expanded)
{
    trapping *all = own->inner;
    while (job_has_open_member(own) && own->sweep->expanded < most_expanded) {
        bool is_complete = sweep_advance(
            own->sweep, all->checkpoint < most_expanded ? all->checkpoint : most_expanded);
        if (job_is_outgrown(own))
            break;
        if (is_complete || own->sweep->expanded >= all->checkpoint) {
            all->checkpoint *= CHECKPOINT_GROWTH;
            seek_traps(own);
        }
        for (size_t i = 0; is_complete && i < own->members.count; i++)
            if (job_is_open(own, i) && !job_report_own_error(own, i, COMMON_SIGHTINGS + i))
                job_conclude(own, i, VERDICT_HOLDS);
    }
    return !job_has_open_member(own);
}

static void begin(job *own)
{
    const campaign *whole = own->campaign;
    trapping *all = own->inner = arena_new(own->arena, trapping);
    all->checkpoint = FIRST_CHECKPOINT;
    code_vec observed = {0};
    bool renames = !whole->options.no_reductions;
    vec_each (member, &own->members) {
        const requirement *asked = whole->asked[*member];
        all->watches_actors |= asked->kind == REQUIRE_NO_STUCK;
        renames &= asked->kind == REQUIRE_RECOVERY && asked->is_symmetric;
        if (asked->kind == REQUIRE_RECOVERY)
            vec_push(own->arena, &observed, asked->condition);
    }
    plan *by = plan_new(own->arena, whole->dossier,
                        &(plan_request){.onlooker = {observed.items, observed.count},
                                        .keeps_all = whole->options.no_reductions,
                                        .renames = renames,
                                        .tier = whole->options.tier});
    all->conditions = arena_array(own->arena, vm_entry, own->members.count);
    for (size_t i = 0; i < own->members.count; i++) {
        const requirement *asked = whole->asked[own->members.items[i]];
        all->conditions[i] =
            asked->kind == REQUIRE_RECOVERY ? vm_add(by->image, asked->condition) : NO_ENTRY;
    }
    size_t mark_count =
        mark_of_actor(own, all->watches_actors ? (uint32_t)whole->protocol->actors.count : 0);
    uint32_t words = (uint32_t)(mark_count + 31) / 32;
    sweep_task task = {
        .start = job_start_plainly,
        .expand = expand,
        .client = {all->watches_actors ? note_step : NULL, note_incident, .keeps_idling = true},
        .context = own,
        .private_bytes = words * sizeof(uint32_t),
        .sighting_count = COMMON_SIGHTINGS + own->members.count,
        .keeps_edges = true,
        .tag_words = words};
    own->sweep = sweep_new(own->arena, by, task, &whole->options);
}

void job_for_traps(job *made)
{
    made->begin = begin;
    made->advance = advance;
}
