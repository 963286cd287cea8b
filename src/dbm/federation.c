#include "dbm/dbm.h"

federation federation_of(arena *arena, zone only)
{
    federation made = {0};
    vec_push(arena, &made, zone_clone(arena, only));
    return made;
}

federation federation_clone(arena *arena, const federation *of)
{
    federation made = {0};
    vec_each (member, of)
        vec_push(arena, &made, zone_clone(arena, *member));
    return made;
}

static void drop_within(federation *from, zone outer)
{
    size_t kept = 0;
    vec_each (member, from)
        if (!zone_includes(outer, *member))
            from->items[kept++] = *member;
    from->count = kept;
}

void federation_add(arena *arena, federation *to, zone added)
{
    budget_spend(arena_budget(arena), to->count + 1);
    vec_each (member, to)
        if (zone_includes(*member, added))
            return;
    drop_within(to, added);
    vec_push(arena, to, added);
}

void federation_constrain(federation *of, constraint added)
{
    size_t kept = 0;
    vec_each (member, of)
        if (zone_constrain(*member, added))
            of->items[kept++] = *member;
    of->count = kept;
}

federation federation_intersection(arena *arena, const federation *first, const federation *second)
{
    federation both = {0};
    vec_each (one, first) {
        vec_each (other, second) {
            zone common = zone_clone(arena, *one);
            if (zone_intersect(common, *other))
                federation_add(arena, &both, common);
        }
    }
    return both;
}

/* Moves the part of `rest` that breaks the constraint to `outside`. Some of it meets that. */
static void cut_off(arena *arena, federation *outside, zone rest, constraint cut)
{
    if (cut.limit >= zone_row(rest, cut.left)[cut.right])
        return;
    zone piece = zone_clone(arena, rest);
    zone_constrain(piece, constraint_negated(cut));
    federation_add(arena, outside, piece);
    zone_constrain(rest, cut);
}

void federation_exclude(arena *arena, federation *from, const constraint *all, size_t count)
{
    federation outside = {0};
    vec_each (member, from) {
        if (!zone_constrain_all(zone_clone(arena, *member), all, count, NULL)) {
            federation_add(arena, &outside, *member);
            continue;
        }
        for (size_t k = 0; k < count; k++)
            cut_off(arena, &outside, *member, all[k]);
    }
    *from = outside;
}

/* Bounds on single clocks go first, as they mostly imply the others. */
static void list_bounds(arena *arena, constraint_vec *listed, zone of)
{
    listed->count = 0;
    for (uint32_t i = 1; i < of.size; i++)
        if (zone_row(of, i)[0] != UNBOUNDED)
            vec_push(arena, listed, (constraint){i, 0, zone_row(of, i)[0]});
    for (uint32_t i = 0; i < of.size; i++)
        for (uint32_t j = 1; j < of.size; j++)
            if (i != j && zone_row(of, i)[j] != UNBOUNDED)
                vec_push(arena, listed, (constraint){i, j, zone_row(of, i)[j]});
}

void federation_subtract(arena *arena, federation *from, const federation *removed)
{
    constraint_vec bounds = {0};
    vec_each (member, removed) {
        drop_within(from, *member);
        if (!from->count)
            return;
        list_bounds(arena, &bounds, *member);
        federation_exclude(arena, from, bounds.items, bounds.count);
    }
}
