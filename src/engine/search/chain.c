/* Follows chains of commands depth first, on the machine's memory, undoing each on the way back. */
#include <string.h>

#include "base/stress.h"
#include "engine/search/undo.h"

enum {
    FIRINGS_WITHOUT_MEMO = UNLESS_STRESSED(128, 3), /* in one step */
    ROUNDS = UNLESS_STRESSED(32, 2),
    PROMISED_ROUNDS = UNLESS_STRESSED(256, 2),
};

/* How a command comes into a chain. */
typedef enum {
    AS_FIRST,
    AS_NEXT,
    AS_HURRIED,
} entrance;

static bool fire(expander *of, const planned *fired, entrance how);

/* ---- Links ---- */

static void push_link(expander *of, const command *fired, uint32_t choice, entrance how)
{
    if (of->chain.count == of->chain.capacity)
        vec_reserve(of->arena, &of->chain, of->chain.count + 1);
    /* Field by field: reading back a whole link that was just written would stall. */
    chain_link *link = &of->chain.items[of->chain.count++];
    bool is_first = link == of->chain.items;
    link->firing.command = fired;
    link->firing.choice = choice;
    link->begins_step = how != AS_NEXT;
    link->is_hurried = how == AS_HURRIED || (!is_first && link[-1].is_hurried);
    link->action = is_first || link[-1].action == SILENT_ACTION ? fired->action : link[-1].action;
}

/* Whether the latest command of the chain counts as enabled. */
static bool meet_fault(expander *of, const code_fault *fault)
{
    if (fault->kind == FAULT_VETO) {
        of->inner->result.has_move |= fault->is_move;
        return false;
    }
    if (vec_last(&of->chain).is_hurried) {
        of->inner->is_hindered = true;
    } else {
        of->inner->result.has_step = of->inner->result.has_move = true;
        of->client.on_incident(of, (incident){.fault = fault});
    }
    return true;
}

static bool fire_faulty(expander *of, const bundle *tested, uint32_t faulting, entrance how)
{
    for (uint32_t left = faulting; left; left &= left - 1) {
        const command *origin = tested->commands[__builtin_ctz(left)]->origin;
        bool holds;
        push_link(of, origin, 0, how);
        meet_fault(of, test_alone(of, origin, &holds));
        of->has_fired[origin->id] = true;
        of->chain.count--;
    }
    return faulting;
}

static bool fire_bundles(expander *of, const bundle_vec *bundles, entrance how)
{
    bool is_enabled = false;
    vec_each (each, bundles) {
        verdicts found = test_bundle(of, each);
        if (found.faulting)
            is_enabled |= fire_faulty(of, each, found.faulting, how);
        for (uint32_t left = found.holding; left; left &= left - 1)
            is_enabled |= fire(of, each->commands[__builtin_ctz(left)], how);
    }
    return is_enabled;
}

static bool offer(expander *of, const planned_menu *next, entrance how)
{
    bool is_enabled = false;
    vec_each (each, &next->arms) {
        uint32_t point = each->address == NO_CELL_ADDRESS
                             ? 0
                             : (uint32_t)of->machine->memory[each->address] - each->first;
        if (point < each->count && each->points[point].bundles.count)
            is_enabled |= fire_bundles(of, &each->points[point].bundles, how);
    }
    return is_enabled;
}

/* ---- The ends of steps ---- */

static void emit(expander *of, const uint32_t *key, bool is_start)
{
    inner_expander *inner = of->inner;
    uint32_t words = of->plan->layout.words, difference = is_start;
    for (uint32_t word = 0; word < words; word++)
        difference |= key[word] ^ inner->visited[word];
    inner->result.has_step = true;
    inner->result.has_move |= difference != 0;
    if (inner->is_probing || (!difference && !of->client.keeps_idling))
        return;
    uint32_t *row = batch_add(of->arena, &of->successors, inner->lineage);
    copy_key(row, key, words);
    if (of->renamer && difference)
        canonicalise(of, row);
    if (of->client.on_step)
        of->client.on_step(of);
}

static bool is_starting(const expander *of)
{
    return !of->chain.count || of->chain.items[0].firing.command->actor == NO_ACTOR;
}

static const planned_point *independent_point(expander *of, uint32_t mover)
{
    const arm *own = &of->plan->arm_of[mover];
    if (!own->points)
        return NULL;
    const planned_point *point = &own->points[of->machine->memory[own->address]];
    bool is_independent = point->standing.kind == POINT_INDEPENDENT ||
                          (point->standing.kind == POINT_PROMISED &&
                           vm_run(of->machine, point->promise) && !of->machine->fault);
    return is_independent ? point : NULL;
}

static const planned *sole_command(expander *of, const planned_point *at)
{
    const planned *sole = NULL;
    vec_each (each, &at->bundles) {
        verdicts found = test_bundle(of, each);
        if (found.faulting || (found.holding && (sole || found.holding & (found.holding - 1))))
            return NULL;
        if (found.holding)
            sole = each->commands[__builtin_ctz(found.holding)];
    }
    return sole;
}

/* Lets the actor go on at once, if it is independent and has no choice. */
static bool hurry_actor(expander *of, uint32_t mover)
{
    inner_expander *inner = of->inner;
    const planned_point *point = independent_point(of, mover);
    const planned *sole =
        point && (!point->standing.is_head || inner->pace.rounds) ? sole_command(of, point) : NULL;
    if (!sole)
        return false;
    pace before = inner->pace;
    bool was_hindered = inner->is_hindered;
    /* What may branch must not go round, or the branches would multiply. */
    inner->pace.rounds =
        sole->next || sole->choice_count > 1 ? 0 : before.rounds - point->standing.is_head;
    if (point->standing.kind == POINT_PROMISED)
        inner->pace.candidate = 0;
    inner->is_hindered = false;
    bool has_gone_on = fire(of, sole, AS_HURRIED) && !inner->is_hindered;
    inner->is_hindered = was_hindered;
    inner->pace = before;
    return has_gone_on;
}

static void end_step(expander *of)
{
    inner_expander *inner = of->inner;
    const plan *by = of->plan;
    if (!by->hurried_actors.count || is_starting(of) || inner->is_probing) {
        emit(of, inner->key, is_starting(of));
        return;
    }
    /* With promises, one actor's step may free any other. */
    const index_vec *candidates = by->has_promises ? &by->hurried_actors : &inner->movers;
    pace before = inner->pace;
    while (inner->pace.candidate < candidates->count &&
           !hurry_actor(of, candidates->items[inner->pace.candidate])) {
        inner->pace.candidate++;
        if (!by->has_promises)
            inner->pace.rounds = inner->full_rounds;
    }
    if (inner->pace.candidate == candidates->count)
        emit(of, inner->key, false);
    inner->pace = before;
}

/* ---- Long steps ----
 *
 * Once a step has grown, it remembers where it has been: its branches may meet, or go round. */

typedef enum {
    MEMO_OPEN,
    MEMO_WENT_ON,
    MEMO_ENDED,
} memo_outcome;

static uint32_t remember(expander *of, const planned_menu *next)
{
    inner_expander *inner = of->inner;
    if (!inner->memo_arena) {
        inner->memo_arena = arena_open(arena_budget(of->arena));
        inner->memo = (name_table){.arena = inner->memo_arena};
        inner->memo_outcomes = (index_vec){0};
    }
    const chain_link *last = &vec_last(&of->chain);
    uint64_t deed = scramble(pair_key(1, last->action)); /* and who has had a part in it */
    vec_each (mover, &inner->movers)
        deed += scramble(pair_key(2, *mover));
    uint64_t context[] = {(uintptr_t)next | last->is_hurried, deed};
    uint32_t words = of->plan->layout.words;
    _Static_assert(sizeof context <= KEY_CHUNK * sizeof(uint32_t), "it fits in a key's slack");
    memcpy(inner->memo_key, inner->key, words * sizeof(uint32_t));
    memcpy(inner->memo_key + words, context, sizeof context);
    return name_intern(&inner->memo, inner->memo_key, words * sizeof(uint32_t) + sizeof context)
        ->id;
}

typedef struct {
    expander *expander;
    const planned_menu *next;
    bool is_enabled;
} descent;

static void offer_below(void *argument)
{
    descent *own = argument;
    own->is_enabled = offer(own->expander, own->next, AS_NEXT);
}

static bool offer_once(expander *of, const planned_menu *next)
{
    inner_expander *inner = of->inner;
    budget_spend(arena_budget(of->arena), 2);
    uint32_t place = remember(of, next);
    if (place == inner->memo_outcomes.count) {
        vec_push(inner->memo_arena, &inner->memo_outcomes, MEMO_OPEN);
        descent below = {of, next, false};
        budget_descend(arena_budget(of->arena), ++inner->depth, offer_below, &below);
        inner->depth--;
        inner->memo_outcomes.items[place] = below.is_enabled ? MEMO_WENT_ON : MEMO_ENDED;
    } else if (vec_last(&of->chain).is_hurried) {
        inner->is_hindered |= inner->memo_outcomes.items[place] != MEMO_ENDED;
    } else if (inner->memo_outcomes.items[place] == MEMO_OPEN && !is_starting(of)) {
        emit(of, inner->visited, false);
    }
    return inner->memo_outcomes.items[place] != MEMO_ENDED;
}

/* ---- One command ---- */

/* After a command that needs no other. */
static void go_on_freely(expander *of, const planned *fired)
{
    inner_expander *inner = of->inner;
    uint32_t resort = of->plan->protocol->last_resort;
    bool is_last_resort = resort != NO_CELL_ADDRESS && inner->shadow[resort];
    if (is_last_resort)
        of->machine->memory[resort] = inner->shadow[resort] = 0;
    bool goes_on =
        fired->next && (inner->fired > FIRINGS_WITHOUT_MEMO ? offer_once(of, fired->next)
                                                            : offer(of, fired->next, AS_NEXT));
    if (!goes_on)
        end_step(of);
    if (is_last_resort)
        of->machine->memory[resort] = inner->shadow[resort] = 1;
}

static bool is_new_mover(const expander *of, uint32_t mover)
{
    if ((!of->plan->hurried_actors.count && !of->client.on_step) || mover == NO_ACTOR)
        return false;
    vec_each (earlier, &of->inner->movers)
        if (*earlier == mover)
            return false;
    return true;
}

static bool has_hurried_mover(const expander *of)
{
    vec_each (mover, &of->inner->movers) {
        const arm *own = &of->plan->arm_of[*mover];
        if (own->points &&
            standing_hurries(own->points[of->machine->memory[own->address]].standing))
            return true;
    }
    return false;
}

typedef enum {
    SHORT_WAY_FAILED, /* and nothing has changed */
    SHORT_WAY_COMMITTED,
    SHORT_WAY_ENDED, /* the step, and nothing has changed */
} short_way;

/* Runs the fused effect, and sets `*fired` to its last command. */
static short_way try_short_way(expander *of, const planned **fired)
{
    inner_expander *inner = of->inner;
    const planned_effect *fused = &(*fired)->fused;
    size_t undo_count = inner->undo.count, effect_count = of->machine->effects.count;
    const planned *last = run_fused(of, *fired, effect_count);
    of->machine->effects.count = effect_count;
    if (last && last->ends_step && fused->is_narrow && !has_hurried_mover(of)) {
        fold_and_restore(of, fused, inner->key, inner->last_key);
        emit(of, inner->last_key, false);
        return SHORT_WAY_ENDED;
    }
    commit(of, fused);
    if (!last) {
        roll_back(of, undo_count);
        return SHORT_WAY_FAILED;
    }
    *fired = last;
    return SHORT_WAY_COMMITTED;
}

/* The command is on the chain, and its guard holds. */
static bool run_effect(expander *of, const planned *fired)
{
    inner_expander *inner = of->inner;
    vm *machine = of->machine;
    size_t undo_count = inner->undo.count, effect_count = machine->effects.count,
           mover_count = inner->movers.count;
    const code_fault *fault = NULL;
    bool may_fuse =
        fired->fused.entry != NO_ENTRY && !of->client.on_step && !fired->origin->parameters.count;
    short_way tried = may_fuse ? try_short_way(of, &fired) : SHORT_WAY_FAILED;
    if (tried == SHORT_WAY_ENDED)
        return true;
    if (tried == SHORT_WAY_FAILED && fired->alone.entry != NO_ENTRY) {
        vm_run(machine, fired->alone.entry);
        fault = machine->fault;
        commit(of, &fired->alone);
    }
    if (is_new_mover(of, fired->origin->actor))
        vec_push(of->arena, &inner->movers, fired->origin->actor);
    inner->fired++;

    bool is_enabled = true;
    if (fault)
        is_enabled = meet_fault(of, fault);
    else if (fired->origin->needs_next)
        is_enabled = fired->next && offer(of, fired->next, AS_NEXT);
    else
        go_on_freely(of, fired);

    for (size_t i = effect_count; is_enabled && i < machine->effects.count; i++)
        if (machine->effects.items[i].kind == EMIT_MARK)
            of->client.on_incident(
                of, (incident){.mark = (uint32_t)machine->effects.items[i].operands[0]});
    machine->effects.count = effect_count;
    inner->movers.count = mover_count;
    roll_back(of, undo_count);
    return is_enabled;
}

/* Sets the parameters to those of the first choice from this one on that is worth a try. */
static uint32_t seek_choice(expander *of, const planned *fired, uint32_t choice)
{
    cell *memory = of->machine->memory;
    budget_spend(arena_budget(of->arena), 1);
    firing_choose(of->plan->protocol, (firing){fired->origin, choice}, memory);
    if (fired->seek == NO_ENTRY)
        return choice;
    uint32_t last = vec_last(&fired->origin->parameters).address, first = (uint32_t)memory[last];
    vm_run(of->machine, fired->seek);
    return choice + ((uint32_t)memory[last] - first);
}

static bool fire_choices(expander *of, const planned *fired)
{
    bool is_enabled = false;
    for (uint32_t choice = 0; choice < fired->choice_count; choice++) {
        vec_last(&of->chain).firing.choice = choice = seek_choice(of, fired, choice);
        bool holds = fired->guard == NO_ENTRY || vm_run(of->machine, fired->guard);
        if (fired->guard != NO_ENTRY && of->machine->fault)
            is_enabled |= meet_fault(of, of->machine->fault);
        else if (holds)
            is_enabled |= run_effect(of, fired);
    }
    return is_enabled;
}

static bool fire(expander *of, const planned *fired, entrance how)
{
    push_link(of, fired->origin, 0, how);
    bool is_enabled =
        fired->origin->parameters.count ? fire_choices(of, fired) : run_effect(of, fired);
    of->chain.count--;
    of->has_fired[fired->origin->id] |= is_enabled;
    return is_enabled;
}

/* ---- Beginnings ---- */

static void prepare(expander *of, uint32_t rounds)
{
    inner_expander *inner = of->inner;
    copy_key(inner->key, inner->visited, of->plan->layout.words);
    inner->full_rounds = rounds;
    inner->pace = (pace){0, rounds};
    budget_spend(arena_budget(of->arena), inner->fired);
    inner->fired = 0;
    if (inner->memo_arena) {
        arena_close(inner->memo_arena);
        inner->memo_arena = NULL;
    }
}

bool follow_chains(expander *of, const planned *first)
{
    prepare(of, of->plan->has_promises ? PROMISED_ROUNDS : ROUNDS);
    of->inner->lineage = first->lineage;
    return fire(of, first, AS_FIRST);
}

bool report_faulty_guards(expander *of, const bundle *tested, uint32_t faulting)
{
    return fire_faulty(of, tested, faulting, AS_FIRST);
}

bool follow_start(expander *of)
{
    prepare(of, 0);
    of->inner->lineage = NO_LINEAGE;
    if (of->plan->start)
        return offer(of, of->plan->start, AS_FIRST);
    emit(of, of->inner->key, true);
    return true;
}

/* Such a step passes no head, so no cycle is made of them alone. Its successors inherit the
 * lineage, since it only finishes the step before. */
bool expand_ample(expander *of)
{
    inner_expander *inner = of->inner;
    size_t count = of->successors.count;
    vec_each (mover, &of->plan->hurried_actors) {
        const planned_point *point = independent_point(of, *mover);
        if (!point || point->standing.is_head)
            continue;
        prepare(of, 0);
        inner->is_hindered = false;
        if (fire_bundles(of, &point->bundles, AS_HURRIED) && !inner->is_hindered)
            return true;
        of->successors.count = count;
        inner->result = (expansion){0};
    }
    return false;
}
