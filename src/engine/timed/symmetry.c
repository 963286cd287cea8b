#include "engine/timed/symmetry.h"

#include <string.h>

#include "base/map.h"
#include "expr/code_interval.h"

/* ---- The sets ---- */

/* Renaming row by row is right only if no two rows cross. */
static bool rows_cross(arena *arena, const uint32_t *const *rows, size_t count, uint32_t size)
{
    map seen = {0};
    for (size_t row = 0; row < count; row++)
        for (uint32_t i = 0; i < size; i++)
            if (map_insert(arena, &seen, rows[row][i])->number++)
                return true;
    return false;
}

static int64_t width_of(const code *number)
{
    return (int64_t)number->high - number->low + 1;
}

/* How many channels the code may name, where each index picks by itself. */
static int64_t count_named(const code *number)
{
    const code *const *parts = number->operands;
    int64_t count = width_of(number);
    if (number->op == CODE_ADD || number->op == CODE_MULTIPLY)
        count = count_named(parts[0]) * count_named(parts[1]);
    else if (number->op == CODE_IF)
        count = count_named(parts[1]) + count_named(parts[2]);
    else if (number->op == CODE_CHECK && count_named(parts[0]) < width_of(parts[0]))
        count = 1;
    count = count < width_of(number) ? count : width_of(number);
    return count < INT32_MAX ? count : INT32_MAX;
}

/* A receiver that faults is taken to listen on all channels from the least that it may name to the
 * greatest. For `c[i][0]` that takes in the `c[i][1]` of every member but the last. */
static bool overhears(const edge *read)
{
    return read->channel && !read->sends &&
           (read->channel->may_fault || (read->guard && read->guard->may_fault)) &&
           count_named(read->channel) < width_of(read->channel);
}

static void name_members(arena *arena, member_set *set, const scalar_set *read)
{
    set->names = arena_array(arena, cell, read->size);
    set->span = NO_CELL;
    for (uint32_t i = 0; i < read->size; i++) {
        set->names[i] = member_name(read, i);
        set->span = interval_hull(set->span, interval_of(set->names[i]));
    }
    set->members = arena_array(arena, uint32_t, (size_t)(set->span.high - set->span.low) + 1);
    for (uint32_t i = 0; i < read->size; i++)
        set->members[set->names[i] - set->span.low] = i + 1;
}

/* Counted from 1; 0 if the value names none. */
static uint32_t member_named(const member_set *set, cell value)
{
    return interval_has(set->span, value) ? set->members[value - set->span.low] : 0;
}

static void add_set(arena *arena, symmetry *to, const scalar_set *read, const bool *is_kept)
{
    member_set made = {read->size, .first = to->members,
                       .is_holder = arena_array(arena, bool, to->plan->addresses.count)};
    name_members(arena, &made, read);
    vec_each (row, &read->cell_rows) {
        uint32_t *places = arena_array(arena, uint32_t, read->size);
        bool matters = false;
        for (uint32_t i = 0; i < read->size; i++) {
            places[i] = blueprint_place(to->plan, (*row)[i]);
            to->row_of[places[i]] = to->row_of[places[0]];
            matters |= is_kept[places[i]];
        }
        if (matters)
            vec_push(arena, &made.cells, places);
    }
    vec_each (row, &read->clock_rows)
        vec_push(arena, &made.clocks, *row);
    vec_each (address, &read->holders) {
        uint32_t place = blueprint_place(to->plan, *address);
        to->is_holder[place] = made.is_holder[place] = true;
        if (is_kept[place])
            vec_push(arena, &made.holders, place);
    }
    vec_push(arena, &to->sets, made);
    to->members += read->size;
}

const symmetry *symmetry_new(arena *arena, const blueprint *plan, const packing *packing,
                             const scalar_set_vec *sets)
{
    vec_each (each, &plan->network->processes)
        vec_each (step, &each->edges)
            if (overhears(step))
                return NULL;
    size_t places = plan->addresses.count;
    symmetry *made = arena_new(arena, symmetry);
    *made = (symmetry){plan, packing, .is_holder = arena_array(arena, bool, places),
                       .row_of = arena_array(arena, uint32_t, places)};
    bool *is_kept = arena_array(arena, bool, places);
    vec_each (field, &packing->fields)
        is_kept[field->place] = true;
    for (uint32_t i = 0; i < places; i++)
        made->row_of[i] = i;
    vec_each (each, sets)
        if (each->size > 1 && each->size <= MOST_MEMBERS &&
            !rows_cross(arena, each->cell_rows.items, each->cell_rows.count, each->size) &&
            !rows_cross(arena, each->clock_rows.items, each->clock_rows.count, each->size))
            add_set(arena, made, each, is_kept);
    return made->sets.count ? made : NULL;
}

/* ---- Sorting ---- */

/* What a holder in a row of `own` says of the member, whatever the names are. */
static cell describe_holder(const symmetry *by, const member_set *own, uint32_t member,
                            uint32_t place, cell value)
{
    vec_each (set, &by->sets)
        if (set->is_holder[place] && member_named(set, value))
            return INT32_MIN + (set == own && member_named(set, value) == member + 1);
    return value;
}

/* What the cells say of each member, in a way that does not depend on names. */
static void describe_members(const symmetry *by, const member_set *set, const cell *state,
                             uint64_t *keys)
{
    memset(keys, 0, set->size * sizeof *keys);
    vec_each (row, &set->cells) {
        for (uint32_t i = 0; i < set->size; i++) {
            uint32_t place = (*row)[i];
            cell value = by->is_holder[place] ? describe_holder(by, set, i, place, state[place])
                                              : state[place];
            keys[i] += scramble(pair_key(by->row_of[place], (uint32_t)value));
        }
    }
    vec_each (place, &set->holders)
        if (member_named(set, state[*place]))
            keys[member_named(set, state[*place]) - 1] += scramble(~(uint64_t)by->row_of[*place]);
}

/* Whether the first member's clocks were reset before the second's. */
static bool is_older(const member_set *set, const frame *in, zone of, uint32_t first,
                     uint32_t second)
{
    vec_each (row, &set->clocks) {
        uint32_t one = in->places[(*row)[first]], other = in->places[(*row)[second]];
        if (zone_row(of, one)[other] != zone_row(of, other)[one])
            return zone_row(of, one)[other] > zone_row(of, other)[one];
        if (of.bounds[one] != of.bounds[other])
            return of.bounds[one] < of.bounds[other];
    }
    return false;
}

/* By insertion, since a step disturbs few members, and age need not be a total order. */
bool symmetry_sort(const symmetry *by, const cell *state, const frame *in, zone of,
                   uint8_t *renaming)
{
    bool changes = false;
    vec_each (set, &by->sets) {
        uint64_t keys[MOST_MEMBERS];
        uint8_t *order = renaming + set->first;
        describe_members(by, set, state, keys);
        for (uint32_t member = 0; member < set->size; member++) {
            uint32_t place = member;
            for (; place; place--) {
                uint8_t other = order[place - 1];
                if (keys[member] != keys[other] ? keys[member] > keys[other]
                                                : !is_older(set, in, of, member, other))
                    break;
                order[place] = other;
                changes = true;
            }
            order[place] = (uint8_t)member;
        }
    }
    return changes;
}

static void rename_row(const member_set *set, const uint8_t *order, const uint32_t *row,
                       uint32_t *items)
{
    uint32_t old[MOST_MEMBERS];
    for (uint32_t i = 0; i < set->size; i++)
        old[i] = items[row[i]];
    for (uint32_t i = 0; i < set->size; i++)
        items[row[i]] = old[order[i]];
}

static cell renamed_value(const member_set *set, const uint8_t *order, cell value)
{
    uint32_t member = member_named(set, value);
    const uint8_t *place = member ? memchr(order, (int)member - 1, set->size) : NULL;
    return place ? set->names[place - order] : value;
}

void symmetry_rename(const symmetry *by, const uint8_t *renaming, cell *state, uint32_t *by_clock)
{
    vec_each (set, &by->sets) {
        const uint8_t *order = renaming + set->first;
        vec_each (row, &set->cells)
            rename_row(set, order, *row, (uint32_t *)state);
        vec_each (row, &set->clocks)
            rename_row(set, order, *row, by_clock);
        vec_each (place, &set->holders)
            state[*place] = renamed_value(set, order, state[*place]);
    }
}
