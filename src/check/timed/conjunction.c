/* The minimal form is that of Larsen, Larsson, Pettersson and Yi: clocks that keep a fixed distance
 * make a class, and between the leaders of classes a bound stays unless a detour implies it. */
#include "check/timed/conjunction.h"

#include <stdlib.h>

#include "base/prose.h"

typedef struct {
    zone zone;
    const char *const *names;
    index_vec leaders;
    uint32_t latest_detours[2]; /* leaders, as clock 0 is; by direction */
    prose text;
} writer;

static bound bound_between(const writer *by, uint32_t left, uint32_t right)
{
    return zone_row(by->zone, left)[right];
}

static bound detour(const writer *by, uint32_t left, uint32_t via, uint32_t right)
{
    bound first = bound_between(by, left, via), second = bound_between(by, via, right);
    return first == UNBOUNDED || second == UNBOUNDED ? UNBOUNDED : bound_add(first, second);
}

static bool implies(const writer *by, uint32_t left, uint32_t via, uint32_t right)
{
    return via != left && via != right &&
           detour(by, left, via, right) <= bound_between(by, left, right);
}

/* The detour that served for the bound before mostly serves again, which saves the search. */
static bool is_implied(writer *by, uint32_t left, uint32_t right)
{
    uint32_t *latest = &by->latest_detours[left < right];
    if (implies(by, left, *latest, right))
        return true;
    vec_each (via, &by->leaders) {
        if (implies(by, left, *via, right)) {
            *latest = *via;
            return true;
        }
    }
    return false;
}

/* UNBOUNDED if it need not be said. No clock is ever negative. */
static bound needed_bound(writer *by, uint32_t left, uint32_t right)
{
    bound direct = bound_between(by, left, right);
    if (direct == UNBOUNDED || (!left && direct == AT_MOST_ZERO))
        return UNBOUNDED;
    return is_implied(by, left, right) ? UNBOUNDED : direct;
}

static void begin_conjunct(writer *by)
{
    if (by->text.bytes.count)
        prose_add(&by->text, " && ");
}

static void write_comparison(writer *by, uint32_t left, uint32_t right, const char *sign,
                             int32_t constant)
{
    prose_add(&by->text, "%s", by->names[left]);
    if (right && !constant)
        prose_add(&by->text, " %s %s", sign, by->names[right]);
    else if (right)
        prose_add(&by->text, " - %s %s %d", by->names[right], sign, constant);
    else
        prose_add(&by->text, " %s %d", sign, constant);
}

static const char *less(bound limit)
{
    return bound_is_strict(limit) ? "<" : "<=";
}

static bool are_equal(const writer *by, uint32_t first, uint32_t second)
{
    return bound_between(by, first, second) == AT_MOST_ZERO &&
           bound_between(by, second, first) == AT_MOST_ZERO;
}

/* The clocks that equal this one make a chain, which the first of them writes. */
static void write_equalities(writer *by, uint32_t clock, uint32_t leader)
{
    for (uint32_t earlier = 1; earlier < clock; earlier++)
        if (are_equal(by, earlier, clock))
            return;
    int32_t lead = bound_constant(bound_between(by, leader, clock));
    if (leader && leader != clock) {
        begin_conjunct(by);
        write_comparison(by, lead > 0 ? leader : clock, lead > 0 ? clock : leader, "==", abs(lead));
    }
    prose chain = {.arena = by->text.arena};
    for (uint32_t later = clock + 1; later < by->zone.size; later++)
        if (are_equal(by, clock, later))
            prose_add(&chain, " == %s", by->names[later]);
    if (!leader)
        prose_add(&chain, " == %d", -lead);
    if (chain.bytes.count) {
        begin_conjunct(by);
        prose_add(&by->text, "%s%s", by->names[clock], prose_text(&chain));
    }
}

static void write_bounds(writer *by, uint32_t left, uint32_t right)
{
    bound above = needed_bound(by, left, right), below = needed_bound(by, right, left);
    if (above == UNBOUNDED && below == UNBOUNDED)
        return;

    /* A difference is turned so that its constants are positive, where they can be. */
    if (right && (above == UNBOUNDED   ? below >= 0
                  : below == UNBOUNDED ? above < 0
                                       : above <= AT_MOST_ZERO)) {
        uint32_t other = left;
        bound opposite = above;
        left = right;
        right = other;
        above = below;
        below = opposite;
    }
    begin_conjunct(by);
    if (above == UNBOUNDED)
        write_comparison(by, left, right,
                         bound_is_strict(below) ? ">" : ">=", -bound_constant(below));
    else if (below == UNBOUNDED)
        write_comparison(by, left, right, less(above), bound_constant(above));
    else
        prose_add(&by->text, "%d %s %s%s%s %s %d", -bound_constant(below), less(below),
                  by->names[left], right ? " - " : "", right ? by->names[right] : "", less(above),
                  bound_constant(above));
}

/* Returns the leader of each clock. */
static const uint32_t *find_leaders(writer *by, arena *scratch)
{
    uint32_t *leader_of = arena_array(scratch, uint32_t, by->zone.size);
    for (uint32_t clock = 0; clock < by->zone.size; clock++) {
        while (detour(by, clock, leader_of[clock], clock) != AT_MOST_ZERO)
            leader_of[clock]++;
        if (leader_of[clock] == clock)
            vec_push(scratch, &by->leaders, clock);
    }
    return leader_of;
}

const kripke_constraint *zone_constraints(arena *arena, zone of, size_t *count)
{
    struct arena *scratch = arena_open_scratch(arena_budget(arena));
    writer by = {.zone = of};
    const uint32_t *leader_of = find_leaders(&by, scratch);
    VEC(kripke_constraint) found = {0};
    for (uint32_t left = 0; left < of.size; left++) {
        budget_spend(arena_budget(arena), of.size);
        uint32_t next = left + 1;
        while (next < of.size && leader_of[next] != leader_of[left])
            next++;
        next = next < of.size ? next : leader_of[left];
        for (uint32_t right = 0; right < of.size; right++) {
            bool joins_leaders = leader_of[left] == left && leader_of[right] == right;
            bound limit = bound_between(&by, left, right);
            if (left != right && limit != UNBOUNDED &&
                (right == next || (joins_leaders && !is_implied(&by, left, right))))
                vec_push(arena, &found,
                         (kripke_constraint){left, right, bound_constant(limit),
                                             bound_is_strict(limit)});
        }
    }
    arena_close(scratch);
    *count = found.count;
    return found.items;
}

const char *zone_text(arena *arena, const stage *on, zone of)
{
    struct arena *scratch = arena_open_scratch(arena_budget(arena));
    writer by = {.zone = of, .names = on->network->clocks.items, .text.arena = scratch};
    const uint32_t *leader_of = find_leaders(&by, scratch);
    for (uint32_t clock = 1; clock < of.size; clock++) {
        if (leader_of[clock] == clock)
            write_bounds(&by, clock, 0);
        write_equalities(&by, clock, leader_of[clock]);
    }
    for (size_t i = 1; i < by.leaders.count; i++) {
        budget_spend(arena_budget(arena), by.leaders.count);
        for (size_t j = i + 1; j < by.leaders.count; j++)
            write_bounds(&by, by.leaders.items[i], by.leaders.items[j]);
    }
    const char *text =
        by.text.bytes.count ? arena_format(arena, "%s", prose_text(&by.text)) : "true";
    arena_close(scratch);
    return text;
}

const char *delays_text(arena *arena, delay_set of)
{
    prose text = {.arena = arena};
    for (size_t i = 0; i < of.count; i += 2) {
        cut low = of.items[i], high = i + 1 < of.count ? of.items[i + 1] : (cut){0};
        prose_add(&text, "%s", i ? " or " : "");
        if (high.at && mpq_equal(low.at, high.at))
            prose_add(&text, "%s", rational_text(arena, low.at));
        else
            prose_add(&text, "%c%s, %s%c", low.is_after ? '(' : '[', rational_text(arena, low.at),
                      high.at ? rational_text(arena, high.at) : "infinity",
                      high.is_after ? ']' : ')');
    }
    return prose_text(&text);
}
