#include "engine/search/relay.h"

#include <string.h>

#include "base/stress.h"
#include "engine/search/job.h"
#include "engine/search/scout.h"
#include "engine/search/snapshot.h"
#include "store/shuttle.h"

enum {
    /* For each thread. Long keys have a shorter stretch, so that its mail stays in the cache. */
    MOST_STRETCH_STATES = UNLESS_STRESSED(1 << 13, 5),
    STRETCH_WORDS = 1 << 15,

    SOLO_LETTERS = UNLESS_STRESSED(64, 1),
};

/* Stores that grow one after the other would each keep all ranks waiting. */
static const double NEARLY_FULL = 0.96, FULL_ENOUGH = 0.9;

#define NO_RANK UINT32_MAX

typedef struct {
    uint32_t rank, state;
} whereabouts;

struct relay {
    sweep *sweep;
    fleet *fleet;
    uint64_t search, conduct;
    whereabouts *seen; /* by sighting, once the ranks have agreed on it */
    VEC(delivery) deliveries;
    uint64_t stretch, most_expanded; /* in states */
    fleet_tally tally;
};

relay *relay_new(sweep *of, uint64_t search)
{
    relay *made = arena_new(of->arena, relay);
    *made = (relay){
        of, of->fleet, checkpoint_name(of->fleet->checkpoints, snapshot_signature(of, search)),
        snapshot_conduct(of), .seen = arena_array(of->arena, whereabouts, of->task.sighting_count)};
    for (size_t i = 0; i < of->task.sighting_count; i++)
        made->seen[i].rank = NO_RANK;
    uint64_t fitting =
        fleet_is_spread(of->fleet) ? STRETCH_WORDS / of->states.words + 1 : UINT64_MAX;
    made->stretch = of->threads * (fitting < MOST_STRETCH_STATES ? fitting : MOST_STRETCH_STATES);
    vm_image_spread(of->plan->image, of->fleet->count);
    fleet_require_same_search(made->fleet, made->search + made->conduct);
    return made;
}

/* ---- Stretches ---- */

static void expand_stretch(void *argument)
{
    const relay *own = argument;
    sweep *of = own->sweep;
    uint64_t end = of->expanded + own->stretch;
    sweep_explore(of, end < own->most_expanded ? end : own->most_expanded);
}

static bool is_idle(const relay *own)
{
    sweep *of = own->sweep;
    for (unsigned thread = 0; thread < of->threads; thread++)
        for (unsigned rank = 0; of->scouts[thread]->mailbags && rank < own->fleet->count; rank++)
            if (of->scouts[thread]->mailbags[rank].words.count)
                return false;
    return frontier_is_empty(&of->frontier);
}

static bulletin report(void *context)
{
    const relay *own = context;
    sweep *of = own->sweep;
    return (bulletin){is_idle(own), of->has_news || of->expanded >= own->most_expanded,
                      .is_filling_up = roster_fullness(tree_root(&of->states)) > NEARLY_FULL};
}

static void post_mail(void *context, unsigned to)
{
    const relay *own = context;
    const sweep *of = own->sweep;
    for (unsigned thread = 0; thread < of->threads; thread++) {
        if (!of->scouts[thread]->mailbags)
            continue;
        mailbag *bag = &of->scouts[thread]->mailbags[to];
        fleet_post(own->fleet, to, bag->words.items, bag->words.count * sizeof *bag->words.items);
        bag->words.count = bag->latest = 0;
    }
}

static void store_deliveries(relay *own)
{
    sweep *of = own->sweep;
    size_t count = own->deliveries.count;
    if (!count)
        return;
    unsigned threads = count < SOLO_LETTERS ? 1 : of->threads;
    for (unsigned i = 0; i < threads; i++)
        of->scouts[i]->deliveries =
            (delivery_span){own->deliveries.items + count * i / threads,
                            own->deliveries.items + count * (i + 1) / threads};
    sweep_grow_store(of);
    sweep_run_scouts(of, threads, scout_store_deliveries);

    /* Some are left if the store must grow, or if a thread could not be had. */
    delivery_span *first = &of->scouts[0]->deliveries;
    for (unsigned i = 0; i < threads; i++) {
        delivery_span left = of->scouts[i]->deliveries;
        of->scouts[i]->deliveries = (delivery_span){0};
        for (*first = left; first->next != first->end; scout_store_deliveries(of->scouts[0]))
            sweep_grow_store(of);
    }
}

static void store_mail(void *context, const kripke_message *mail, bulletin agreed)
{
    relay *own = context;
    own->deliveries.count = 0;
    for (unsigned rank = 0; rank < own->fleet->count; rank++) {
        const void *end = (const char *)mail[rank].data + mail[rank].size;
        for (const letter *each = mail[rank].data; each != end;
             each = letter_after(each, own->sweep->states.words))
            vec_push(own->sweep->arena, &own->deliveries, (delivery){each, rank});
    }
    roster *root = tree_root(&own->sweep->states);
    if (agreed.is_filling_up && own->fleet->count > 1 && roster_fullness(root) > FULL_ENOUGH)
        roster_hasten(root);
    store_deliveries(own);
}

/* ---- Agreeing ---- */

static const uint32_t *fetch_key(relay *own, arena *arena, whereabouts at)
{
    size_t bytes = own->sweep->states.words * sizeof(uint32_t);
    bool is_own = at.rank == own->fleet->own;
    const kripke_message *all = fleet_gather(
        own->fleet, is_own ? sweep_visit(own->sweep, at.state) : NULL, is_own ? bytes : 0);
    return arena_copy(arena, all[at.rank].data, bytes);
}

/* The task learns more of a sighting than its state, so each rank has a look of its own. */
static void look_again(relay *own, whereabouts at)
{
    if (at.state == BEFORE_START)
        return;
    arena *scratch = arena_open_scratch(arena_budget(own->sweep->arena));
    sweep_expand_aside(own->sweep, fetch_key(own, scratch, at))->count = 0;
    arena_close(scratch);
}

/* Returns whether there is a new one. */
static bool agree_on_sightings(relay *own)
{
    sweep *of = own->sweep;
    size_t count = of->task.sighting_count;
    arena *scratch = arena_open_scratch(arena_budget(of->arena));
    index_vec news = {0};
    const kripke_message *all =
        fleet_gather(own->fleet, (const void *)of->sightings, count * sizeof *of->sightings);
    for (uint32_t i = 0; i < count; i++) {
        for (uint32_t rank = 0; rank < own->fleet->count && own->seen[i].rank == NO_RANK; rank++) {
            uint32_t state = ((const uint32_t *)all[rank].data)[i];
            if (state == NO_STATE)
                continue;
            own->seen[i] = (whereabouts){rank, state};
            of->sightings[i] = fleet_is_spread(own->fleet) && state != BEFORE_START ? i : state;
            vec_push(scratch, &news, i);
        }
    }
    vec_each (i, &news)
        look_again(own, own->seen[*i]);
    arena_close(scratch);
    return news.count;
}

static void agree_on_tally(relay *own)
{
    const sweep *of = own->sweep;
    fleet_tally mine = {roster_count(tree_root(&of->states)), .bytes_sent = own->fleet->bytes_sent};
    for (unsigned i = 0; i < of->threads; i++) {
        mine.steps += of->scouts[i]->steps;
        mine.depth = of->scouts[i]->depth > mine.depth ? of->scouts[i]->depth : mine.depth;
    }
    const kripke_message *all = fleet_gather(own->fleet, &mine, sizeof mine);
    fleet_tally *sum = &own->tally;
    *sum = (fleet_tally){0};
    for (unsigned rank = 0; rank < own->fleet->count; rank++) {
        const fleet_tally *each = all[rank].data;
        sum->states += each->states;
        sum->steps += each->steps;
        sum->bytes_sent += each->bytes_sent;
        sum->depth = each->depth > sum->depth ? each->depth : sum->depth;
        sum->most_states = each->states > sum->most_states ? each->states : sum->most_states;
    }
}

static void agree_on_commands_fired(relay *own)
{
    size_t count = own->sweep->plan->protocol->commands.count;
    bool *has_fired = sweep_fired(own->sweep);
    const kripke_message *all = fleet_gather(own->fleet, has_fired, count);
    for (unsigned rank = 0; rank < own->fleet->count; rank++)
        for (size_t i = 0; i < count; i++)
            has_fired[i] |= ((const bool *)all[rank].data)[i];
}

/* ---- Checkpoints ---- */

/* Each rank saves its own sightings, so that all are agreed on anew. */
static void write_snapshot(checkpoint_file *to, void *context)
{
    const relay *own = context;
    checkpoint_put_number(to, own->conduct);
    for (size_t i = 0; i < own->sweep->task.sighting_count; i++) {
        whereabouts seen = own->seen[i];
        checkpoint_put_number(to, seen.rank == NO_RANK           ? own->sweep->sightings[i]
                                  : seen.rank == own->fleet->own ? seen.state
                                                                 : NO_STATE);
    }
    snapshot_write(to, own->sweep);
}

static void read_snapshot(checkpoint_file *from, void *context)
{
    const relay *own = context;
    sweep *of = own->sweep;
    if (checkpoint_format(from) > 1 && checkpoint_get_number(from) != own->conduct)
        checkpoint_refuse(from,
                          "is from a build of Kripke that searches this model in another way");
    sweep_look_at_start(of);
    for (size_t i = 0; i < of->task.sighting_count; i++) {
        of->sightings[i] = (uint32_t)checkpoint_get_number(from);
        of->has_news |= of->sightings[i] != NO_STATE;
    }
    snapshot_read(from, of);
}

/* A sweep that has outgrown its protocol lacks some successors, and is about to be dropped. */
static void save(relay *own)
{
    if (!fleet_greatest(own->fleet, own->sweep->sightings[SAW_OUTGROWN] != NO_STATE))
        checkpoint_save(own->fleet->checkpoints, own->search, write_snapshot, own);
}

bool relay_advance(relay *own, uint64_t most_expanded)
{
    sweep *of = own->sweep;
    checkpoints *saved = own->fleet->checkpoints;
    own->most_expanded = fleet_is_spread(own->fleet) ? UINT64_MAX : most_expanded;
    if (!of->has_started && !checkpoint_load(saved, own->search, read_snapshot, own))
        sweep_start(of);
    shuttle by = {own->fleet, arena_budget(of->arena), own, report, expand_stretch, post_mail,
                  store_mail};
    for (;;) {
        bulletin agreed = shuttle_run(&by);
        bool is_complete = agreed.is_idle;
        agree_on_tally(own);
        stop_reason stop = agreed.stop;
        if (saved && (stop != STOP_NONE || (agreed.is_checkpoint_due && !is_complete)))
            save(own);
        if (stop != STOP_NONE)
            budget_stop(arena_budget(of->arena), stop);
        if (is_complete)
            agree_on_commands_fired(own);
        if (agree_on_sightings(own) || is_complete || of->expanded >= own->most_expanded)
            return is_complete;
        of->has_news = false;
    }
}

fleet_tally relay_tally(const relay *own)
{
    return own->tally;
}

/* ---- Looking back ---- */

/* One exchange for each step: the rank that has a state tells its key, and where it came from. */
key_vec relay_path_to(relay *own, arena *arena, uint32_t sighting)
{
    sweep *of = own->sweep;
    size_t bytes = of->states.words * sizeof(uint32_t);
    uint32_t *told = arena_allocate(arena, 1, sizeof(birth) + bytes);
    key_vec path = {0};
    whereabouts at =
        sighting == BEFORE_START ? (whereabouts){0, BEFORE_START} : own->seen[sighting];
    while (at.state != BEFORE_START) {
        bool is_own = at.rank == own->fleet->own;
        if (is_own) {
            if (path.count)
                at.state = sweep_parent_among(of, at.state, vec_last(&path));
            *(birth *)told = sweep_birth_of(of, at.state);
            memcpy((birth *)told + 1, sweep_visit(of, at.state), bytes);
        }
        const birth *born =
            fleet_gather(own->fleet, told, is_own ? sizeof(birth) + bytes : 0)[at.rank].data;
        vec_push(arena, &path, arena_copy(arena, born + 1, bytes));
        at = (whereabouts){born->rank, born->parent};
    }
    vec_reverse(&path, 0);
    return path;
}
