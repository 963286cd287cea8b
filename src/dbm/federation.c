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

void federation_add(arena *arena, federation *to, zone added)
{
    budget_spend(arena_budget(arena), to->count + 1);
    vec_each (member, to)
        if (zone_includes(*member, added))
            return;
    size_t kept = 0;
    vec_each (member, to)
        if (!zone_includes(added, *member))
            to->items[kept++] = *member;
    to->count = kept;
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
static void subtract_zone(arena *arena, federation *from, zone removed)
{
    federation outside = {0};
    vec_each (member, from) {
        if (zone_includes(removed, *member))
            continue;
        if (!zone_intersect(zone_clone(arena, *member), removed)) {
            federation_add(arena, &outside, *member);
            continue;
        }
        for (uint32_t i = 1; i < removed.size; i++)
            cut_off(arena, &outside, *member, (constraint){i, 0, zone_row(removed, i)[0]});
        for (uint32_t i = 0; i < removed.size; i++)
            for (uint32_t j = 1; j < removed.size; j++)
                cut_off(arena, &outside, *member, (constraint){i, j, zone_row(removed, i)[j]});
    }
    *from = outside;
}

void federation_subtract(arena *arena, federation *from, const federation *removed)
{
    vec_each (member, removed)
        if (from->count)
            subtract_zone(arena, from, *member);
}
