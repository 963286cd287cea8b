/* Gathers processes into families, and parts those by what queries say of their members. */
#include "network/likeness_parts.h"

enum {
    SEARCH_EFFORT = 1 << 22,
    QUERY_EFFORT = 1 << 22,
    MOST_NODES = 1 << 20,
    MOST_MISSES = 3, /* in a row, before a process is taken to have no more kin */
};

typedef struct {
    VEC(family_member) members;
    index_vec name_flows;
    index_vec holders;
    map verdicts; /* by query: for each member, the first that the query cannot tell it from */
} family;

struct likeness {
    arena *arena;
    const network *network;
    exchange exchange;
    guesser *guesser;
    likeness_prover *prover;
    VEC(family) families;
    bool *is_taken[THING_KINDS]; /* by a family, as a member's or a holder */
};

/* ---- Trying an exchange ---- */

/* Puts it in force, or with `is_on` false takes it back. */
static void set_exchange(likeness *own, const family_member *first, const family_member *second,
                         const index_vec *name_flows, bool is_on)
{
    exchange *tried = &own->exchange;
    for (thing_kind kind = 0; kind < THING_KINDS; kind++) {
        for (size_t i = 0; i < first->things[kind].count; i++) {
            uint32_t one = first->things[kind].items[i], other = second->things[kind].items[i];
            tried->images[kind][one] = is_on ? other : one;
            tried->images[kind][other] = is_on ? one : other;
        }
    }
    vec_each (flow, name_flows)
        tried->carries_names[*flow] = is_on;
    tried->names[0] = is_on ? first->name : 0;
    tried->names[1] = is_on ? second->name : 0;
}

typedef struct {
    likeness *likeness;
    const family_member *first, *second;
    const index_vec *name_flows;
    const query *query; /* or NULL, for the network */
    uint32_t form;      /* that the query has */
    bool is_kept;
} trial;

static void judge(void *argument)
{
    trial *held = argument;
    likeness_prover *by = held->likeness->prover;
    held->is_kept = held->query ? query_form(by, held->query) == held->form
                                : keeps_network(by, held->first, held->second);
}

static bool is_kept(trial held)
{
    budget *budget = arena_budget(held.likeness->arena);
    set_exchange(held.likeness, held.first, held.second, held.name_flows, true);
    stop_reason reason = budget_run(budget, UNLIMITED_EFFORT, judge, &held);
    set_exchange(held.likeness, held.first, held.second, held.name_flows, false);
    if (reason != STOP_NONE)
        budget_stop(budget, reason);
    return held.is_kept;
}

/* ---- Families ---- */

static bool have_same_shape(const process *first, const process *second)
{
    return first->edges.count == second->edges.count &&
           first->locations.count == second->locations.count;
}

static bool is_same_member(const family_member *first, const family_member *second)
{
    for (thing_kind kind = 0; kind < THING_KINDS; kind++) {
        if (first->things[kind].count != second->things[kind].count)
            return false;
        for (size_t i = 0; i < first->things[kind].count; i++)
            if (first->things[kind].items[i] != second->things[kind].items[i])
                return false;
    }
    return first->name == second->name;
}

static bool admit(likeness *own, family *to, uint32_t leader, uint32_t other)
{
    for (int reads_guards = 0; reads_guards < 2; reads_guards++) {
        exchange_guess guess = guess_exchange(own->guesser, leader, other, reads_guards);
        const family_member *pair = guess.members;
        if ((to->members.count && !is_same_member(to->members.items, pair)) ||
            !is_kept((trial){own, pair, pair + 1, .name_flows = &guess.name_flows}))
            continue;
        for (size_t i = to->members.count > 0; i < 2; i++)
            vec_push(own->arena, &to->members, pair[i]);
        vec_each (flow, &guess.name_flows)
            vec_push(own->arena, &to->name_flows, *flow);
        return true;
    }
    return false;
}

static void find_holders(likeness *own, family *of)
{
    const program *data = &own->network->program;
    const family_member *leader = of->members.items;
    budget_spend(arena_budget(own->arena), data->cells.count / 4);
    set_exchange(own, leader, leader, &of->name_flows, true);
    for (uint32_t address = 0; address < data->cells.count; address++)
        if (data->cells.items[address].kind == CELL_STATE && is_holder(&own->exchange, address))
            vec_push(own->arena, &of->holders, address);
    set_exchange(own, leader, leader, &of->name_flows, false);
}

/* Renaming goes family by family and row by row, so no two may have anything in common. */
static bool stands_apart(const likeness *own, const family *made, arena *scratch)
{
    map seen = {0};
    vec_each (member, &made->members) {
        for (thing_kind kind = 0; kind < THING_KINDS; kind++)
            vec_each (thing, &member->things[kind])
                if (own->is_taken[kind][*thing] ||
                    map_insert(scratch, &seen, pair_key(kind, *thing))->number++)
                    return false;
        int64_t distance = (int64_t)member->name - made->members.items->name;
        if (made->name_flows.count &&
            (distance <= -MOST_MEMBERS || distance >= MOST_MEMBERS ||
             map_insert(scratch, &seen, pair_key(THING_KINDS, (uint32_t)member->name))->number++))
            return false;
    }
    vec_each (holder, &made->holders)
        if (own->is_taken[THING_CELL][*holder])
            return false;
    return true;
}

/* Each member was admitted with the holders of its own guess, and now has those of all. */
static void found_family(likeness *own, family *made)
{
    find_holders(own, made);
    arena *scratch = arena_open_scratch(arena_budget(own->arena));
    bool is_sound = stands_apart(own, made, scratch);
    arena_close(scratch);
    const family_member *members = made->members.items;
    for (size_t i = 1; i < made->members.count && is_sound; i++)
        is_sound = is_kept((trial){own, members, members + i, .name_flows = &made->name_flows});
    if (!is_sound)
        return;
    vec_each (member, &made->members)
        for (thing_kind kind = 0; kind < THING_KINDS; kind++)
            vec_each (thing, &member->things[kind])
                own->is_taken[kind][*thing] = true;
    vec_each (holder, &made->holders)
        own->is_taken[THING_CELL][*holder] = true;
    vec_push(own->arena, &own->families, *made);
}

static void prepare(likeness *own)
{
    const program *data = &own->network->program;
    exchange *tried = &own->exchange;
    tried->flows = flows_new(own->arena, own->network);
    tried->carries_names = arena_array(own->arena, bool, data->cells.count + data->code_count);
    for (thing_kind kind = 0; kind < THING_KINDS; kind++) {
        size_t count = tried->flows->counts[kind];
        own->is_taken[kind] = arena_array(own->arena, bool, count);
        tried->images[kind] = arena_array(own->arena, uint32_t, count);
        for (uint32_t i = 0; i < count; i++)
            tried->images[kind][i] = i;
    }
    own->guesser = guesser_new(own->arena, tried->flows);
    own->prover = likeness_prover_new(own->arena, tried);
}

static bool is_free(const likeness *own, const process *read)
{
    return !own->families.count || !own->is_taken[THING_CELL][read->address];
}

static void find_families(void *argument)
{
    likeness *own = argument;
    const process *all = own->network->processes.items;
    size_t count = own->network->processes.count;
    for (uint32_t leader = 0; leader < count; leader++) {
        family made = {0};
        int misses = is_free(own, &all[leader]) ? 0 : MOST_MISSES;
        for (uint32_t other = leader + 1;
             other < count && misses < MOST_MISSES && made.members.count < MOST_MEMBERS; other++) {
            budget_spend(arena_budget(own->arena), 1);
            if (!have_same_shape(&all[leader], &all[other]) || !is_free(own, &all[other]))
                continue;
            if (!own->prover)
                prepare(own);
            if (own->exchange.flows->depends_on_order)
                return;
            misses = admit(own, &made, leader, other) ? 0 : misses + 1;
        }
        if (made.members.count)
            found_family(own, &made);
    }
}

likeness *likeness_find(arena *arena, const network *of)
{
    if (of->program.code_count + of->program.cells.count > MOST_NODES)
        return NULL;
    likeness *made = arena_new(arena, likeness);
    *made = (likeness){.arena = arena, .network = of};
    budget_try(arena_budget(arena), SEARCH_EFFORT, find_families, made);
    return made->families.count ? made : NULL;
}

/* ---- Queries ---- */

typedef struct {
    likeness *likeness;
    const family *family;
    const query *query;
    uint32_t *firsts;
} hearing;

static void sort_members(void *argument)
{
    const hearing *held = argument;
    const family_member *members = held->family->members.items;
    trial each = {held->likeness, .name_flows = &held->family->name_flows, .query = held->query,
                  .form = query_form(held->likeness->prover, held->query)};
    for (uint32_t i = 1; i < held->family->members.count && each.form != NO_FORM; i++) {
        for (uint32_t first = i; first-- && held->firsts[i] == i;) {
            each.first = &members[first];
            each.second = &members[i];
            if (held->firsts[first] == first && is_kept(each))
                held->firsts[i] = first;
        }
    }
}

static const uint32_t *verdict_of(likeness *own, family *of, const query *read)
{
    const map_value *known = map_find(&of->verdicts, (uintptr_t)read);
    if (known)
        return known->constant;
    hearing held = {own, of, read, arena_array(own->arena, uint32_t, of->members.count)};
    for (uint32_t i = 0; i < of->members.count; i++)
        held.firsts[i] = i;
    budget_try(arena_budget(own->arena), QUERY_EFFORT, sort_members, &held);
    map_insert(own->arena, &of->verdicts, (uintptr_t)read)->constant = held.firsts;
    return held.firsts;
}

static const uint32_t *row_of(arena *arena, const family *of, const index_vec *chosen,
                              thing_kind kind, size_t index)
{
    uint32_t *row = arena_array(arena, uint32_t, chosen->count);
    for (size_t i = 0; i < chosen->count; i++)
        row[i] = of->members.items[chosen->items[i]].things[kind].items[index];
    return row;
}

static scalar_set set_of(const likeness *own, const family *of, const index_vec *chosen)
{
    cell *names = arena_array(own->arena, cell, chosen->count);
    for (size_t i = 0; i < chosen->count; i++)
        names[i] = of->members.items[chosen->items[i]].name;
    scalar_set made = {(uint32_t)chosen->count, .holders = of->holders, .names = names};
    const index_vec *things = of->members.items->things;
    for (size_t i = 0; i < things[THING_CELL].count; i++)
        if (own->network->program.cells.items[things[THING_CELL].items[i]].kind == CELL_STATE)
            vec_push(own->arena, &made.cell_rows, row_of(own->arena, of, chosen, THING_CELL, i));
    for (size_t i = 0; i < things[THING_CLOCK].count; i++)
        vec_push(own->arena, &made.clock_rows, row_of(own->arena, of, chosen, THING_CLOCK, i));
    return made;
}

scalar_set_vec likeness_sets(likeness *found, const query *const *queries, size_t count)
{
    scalar_set_vec sets = {0};
    vec_each (each, &found->families) {
        /* Members stay together while every query gives them the same verdict. */
        uint32_t parts[MOST_MEMBERS] = {0}, size = (uint32_t)each->members.count;
        for (size_t k = 0; k < count; k++) {
            const uint32_t *firsts = verdict_of(found, each, queries[k]);
            for (uint32_t i = size; i--;) {
                uint32_t first = 0;
                while (parts[first] != parts[i] || firsts[first] != firsts[i])
                    first++;
                parts[i] = first;
            }
        }
        for (uint32_t first = 0; first < size; first++) {
            index_vec chosen = {0};
            for (uint32_t i = first; i < size; i++)
                if (parts[i] == first)
                    vec_push(found->arena, &chosen, i);
            if (chosen.count > 1)
                vec_push(found->arena, &sets, set_of(found, each, &chosen));
        }
    }
    return sets;
}
