/* Members are sorted by a colour that sums up what the state says of each. Where colours tie and
 * the members are not plainly interchangeable, they are refined by the colours of their neighbours,
 * and failing that one member is singled out (McKay's scheme, without its backtracking). Any
 * renaming is sound, so a collision of hashes costs only a state that might have been merged. */
#include "protocol/symmetry.h"

#define NO_MEMBER UINT32_MAX

typedef struct {
    uint32_t member;
    uint64_t role;
} mention;

/* What a group says in the latest state. One that mentions several members is a bond. */
typedef struct {
    uint64_t content; /* a hash of all else in it */
    mention *first, *end;
    uint32_t place_in_bonds;
    bool is_stale;
} bond;

struct sorter {
    symmetry_plan plan;
    cell *known;  /* by address: the state */
    bond *groups; /* as in the plan */
    index_vec stale, bonds;
    uint64_t *sums;                          /* by member: its colour before any refinement */
    uint64_t *colours, *identities, *echoes; /* by member */
    uint32_t *order;                         /* the members of each set, by colour */
    uint32_t *latest;
};

static void read_everything(sorter *made, arena *arena, const program *data);

sorter *sorter_new(arena *arena, const symmetry_plan *plan, const program *data)
{
    sorter *made = arena_new(arena, sorter);
    made->plan = *plan;
    uint32_t members = made->plan.member_count;
    made->sums = arena_array(arena, uint64_t, members);
    made->colours = arena_array(arena, uint64_t, members);
    made->identities = arena_array(arena, uint64_t, members);
    made->echoes = arena_array(arena, uint64_t, members);
    made->order = arena_array(arena, uint32_t, members);
    made->latest = arena_array(arena, uint32_t, members);
    for (uint32_t member = 0; member < members; member++)
        made->identities[member] = scramble(member + 1);
    read_everything(made, arena, data);
    return made;
}

const uint32_t *sorter_renaming(const sorter *sorter)
{
    return sorter->latest;
}

/* ---- Colours ---- */

static inline uint64_t blend(uint64_t value, uint64_t role)
{
    return (value ^ value >> 29) * role;
}

/* Returns what the cell holds, as far as no renaming changes that, and notes a member it names. */
static inline uint64_t read_cell(const symmetry_plan *plan, const plan_cell *read,
                                 const cell *memory, uint32_t owner, mention **next)
{
    cell held = memory[read->address];
    const plan_value *value = plan->values.items + read->values.first;
    for (const plan_value *end = value + read->values.count; value < end; value++) {
        uint32_t number = (uint32_t)held - (uint32_t)value->first;
        if (number >= value->members.count)
            continue;
        uint32_t member = value->members.first + number;
        if (member == owner)
            return (uint64_t)1 << 32;
        *(*next)++ = (mention){member, read->weight};
        return (uint32_t)value->first;
    }
    return (uint32_t)held;
}

static void read_group(const symmetry_plan *plan, const plan_group *group, const cell *memory,
                       bond *read)
{
    mention *next = read->first;
    if (group->occupancy == NO_CELL_ADDRESS || memory[group->occupancy]) {
        const plan_index *index = plan->indices.items + group->indices.first;
        for (const plan_index *end = index + group->indices.count; index < end; index++)
            *next++ = (mention){index->member, index->role};
        uint32_t owner = next > read->first ? read->first->member : NO_MEMBER;
        const plan_cell *each = plan->cells.items + group->cells.first;
        uint64_t content = each->weight >> 1;
        for (const plan_cell *end = each + group->cells.count; each < end; each++)
            content += read_cell(plan, each, memory, owner, &next) * each->weight;
        read->content = content;
    }
    read->end = next;
}

static void refresh_group(sorter *sorter, uint32_t number)
{
    bond *own = &sorter->groups[number];
    bool was_bond = own->end - own->first > 1;
    for (const mention *made = own->first; made < own->end; made++)
        sorter->sums[made->member] -= blend(own->content, made->role);
    read_group(&sorter->plan, &sorter->plan.groups.items[number], sorter->known, own);
    for (const mention *made = own->first; made < own->end; made++)
        sorter->sums[made->member] += blend(own->content, made->role);
    own->is_stale = false;

    index_vec *bonds = &sorter->bonds;
    bool is_bond = own->end - own->first > 1;
    if (is_bond && !was_bond) {
        own->place_in_bonds = (uint32_t)bonds->count;
        bonds->items[bonds->count++] = number;
    } else if (was_bond && !is_bond) {
        uint32_t moved = vec_pop(bonds);
        bonds->items[own->place_in_bonds] = moved;
        sorter->groups[moved].place_in_bonds = own->place_in_bonds;
    }
}

void sorter_notice(sorter *sorter, uint32_t address, cell value)
{
    const plan_part *part = &sorter->plan.parts[address];
    sorter->sums[part->member] +=
        ((uint64_t)value - (uint64_t)sorter->known[address]) * part->weight;
    sorter->known[address] = value;
    for (size_t i = 0; i < MOST_GROUPS_OF_A_CELL && part->groups[i]; i++) {
        bond *group = &sorter->groups[part->groups[i] - 1];
        sorter->stale.items[sorter->stale.count] = part->groups[i] - 1;
        sorter->stale.count += !group->is_stale;
        group->is_stale = true;
    }
}

static void read_everything(sorter *made, arena *arena, const program *data)
{
    size_t count = made->plan.groups.count;
    made->known = arena_array(arena, cell, data->cells.count);
    made->groups = arena_array(arena, bond, count);
    vec_reserve(arena, &made->stale, count + 1);
    vec_reserve(arena, &made->bonds, count + 1);
    for (size_t i = 0; i < count; i++) {
        const plan_group *group = &made->plan.groups.items[i];
        made->groups[i].first = made->groups[i].end =
            arena_array(arena, mention, group->indices.count + group->cells.count);
    }
    for (uint32_t address = 0; address < data->cells.count; address++)
        sorter_notice(made, address, data->cells.items[address].initial);
}

/* Sums up, in `echoes`, the bonds of each member with the marks of the others in them. */
static void echo(sorter *sorter, const uint64_t *marks)
{
    for (uint32_t member = 0; member < sorter->plan.member_count; member++)
        sorter->echoes[member] = 0;
    vec_each (number, &sorter->bonds) {
        const bond *each = &sorter->groups[*number];
        uint64_t whole = each->content;
        for (const mention *made = each->first; made < each->end; made++)
            whole += blend(marks[made->member], made->role);
        for (const mention *made = each->first; made < each->end; made++)
            sorter->echoes[made->member] +=
                blend(whole - blend(marks[made->member], made->role), made->role);
    }
}

/* ---- Order ---- */

/* By insertion, since a successor is mostly in the order of its source. Returns the ties. */
static uint32_t sort_members(sorter *sorter)
{
    const uint64_t *colours = sorter->colours;
    uint32_t *order = sorter->order, ties = 0;
    vec_each (set, &sorter->plan.sets) {
        for (uint32_t member = set->first; member < set->first + set->count; member++) {
            uint32_t at = member;
            for (; at > set->first && colours[order[at - 1]] > colours[member]; at--)
                order[at] = order[at - 1];
            order[at] = member;
            ties += at > set->first && colours[order[at - 1]] == colours[member];
        }
    }
    return ties;
}

/* A member that ties with one whose bonds lead elsewhere, so that their order matters. */
static uint32_t find_ambiguous(sorter *sorter)
{
    echo(sorter, sorter->identities);
    vec_each (set, &sorter->plan.sets) {
        for (uint32_t at = set->first + 1; at < set->first + set->count; at++) {
            uint32_t one = sorter->order[at - 1], other = sorter->order[at];
            if (sorter->colours[one] == sorter->colours[other] &&
                sorter->echoes[one] != sorter->echoes[other])
                return one;
        }
    }
    return NO_MEMBER;
}

static void break_ties(sorter *sorter, uint32_t ties)
{
    for (uint32_t round = 1; ties && round <= 2 * sorter->plan.member_count; round++) {
        uint32_t ambiguous = find_ambiguous(sorter);
        if (ambiguous == NO_MEMBER)
            return;
        echo(sorter, sorter->colours);
        for (uint32_t member = 0; member < sorter->plan.member_count; member++)
            sorter->colours[member] += sorter->echoes[member];
        uint32_t left = sort_members(sorter);
        if (left >= ties) {
            sorter->colours[ambiguous] += scramble(round);
            left = sort_members(sorter);
        }
        ties = left;
    }
}

bool sorter_sort(sorter *sorter)
{
    while (sorter->stale.count)
        refresh_group(sorter, vec_pop(&sorter->stale));
    for (uint32_t member = 0; member < sorter->plan.member_count; member++)
        sorter->colours[member] = sorter->sums[member];
    uint32_t ties = sort_members(sorter);
    if (sorter->bonds.count)
        break_ties(sorter, ties);
    bool moves = false;
    vec_each (set, &sorter->plan.sets) {
        for (uint32_t at = set->first; at < set->first + set->count; at++) {
            uint32_t member = sorter->order[at];
            sorter->latest[member] = at - set->first;
            moves |= at != member;
        }
    }
    return moves;
}
