#include "logic/duties.h"

enum {
    MOST_PRUNED = 2000
};

static const duties *intern(duty_pool *pool, const uint32_t *members, size_t count)
{
    arena *arena = pool->keys.arena;
    budget_spend(arena_budget(arena), 1 + count / 8);
    const name *key = name_intern(&pool->keys, members, count * sizeof *members);
    if (key->id == pool->all.count) {
        duties *made = arena_new(arena, duties);
        *made = (duties){key->id, (uint32_t)count, 0, (const void *)key->text};
        for (size_t i = 0; i < count; i++)
            made->signature |= UINT64_C(1) << members[i] % 64;
        vec_push(arena, &pool->all, made);
    }
    return pool->all.items[key->id];
}

const duties *duties_union(duty_pool *pool, const duties *first, const duties *second)
{
    if (first == second || !first->count || !second->count)
        return first->count ? first : second;
    map_value *known = map_insert(pool->keys.arena, &pool->unions, pair_key(first->id, second->id));
    if (known->constant)
        return known->constant;
    vec_reserve(pool->keys.arena, &pool->buffer, (size_t)first->count + second->count);
    size_t count = 0;
    for (size_t i = 0, j = 0; i < first->count || j < second->count;) {
        uint32_t one = i < first->count ? first->members[i] : UINT32_MAX;
        uint32_t other = j < second->count ? second->members[j] : UINT32_MAX;
        pool->buffer.items[count++] = one < other ? one : other;
        i += one <= other;
        j += other <= one;
    }
    return known->constant = intern(pool, pool->buffer.items, count);
}

const duties *duties_of(duty_pool *pool, const term *demanded)
{
    const map_value *known = map_find(&pool->closures, demanded->id);
    if (known)
        return known->constant;
    const duties *made = intern(pool, &demanded->id, demanded->op != TERM_TRUE);
    if (demanded->op == TERM_AND)
        made = duties_of(pool, demanded->left);
    if (demanded->op == TERM_AND || demanded->op == TERM_RELEASE)
        made = duties_union(pool, made, duties_of(pool, demanded->right));
    map_insert(pool->keys.arena, &pool->closures, demanded->id)->constant = made;
    return made;
}

bool duties_have(const duties *all, const term *member)
{
    for (size_t i = 0; i < all->count; i++)
        if (all->members[i] == member->id)
            return true;
    return false;
}

static bool is_subset(const duties *part, const duties *whole)
{
    if (part == whole)
        return true;
    if (part->signature & ~whole->signature)
        return false;
    size_t found = 0;
    for (size_t i = 0; i < whole->count && found < part->count; i++)
        found += whole->members[i] == part->members[found];
    return found == part->count;
}

static bool is_as_good(const way *one, const way *other)
{
    return !((one->must & ~other->must) | (one->must_not & ~other->must_not) |
             (one->put_off & ~other->put_off)) &&
           is_subset(one->next, other->next);
}

static void add_way(arena *arena, way_vec *ways, way added)
{
    bool is_pruned = ways->count <= MOST_PRUNED;
    budget_spend(arena_budget(arena), 1 + (is_pruned ? ways->count / 8 : 0));
    if (is_pruned) {
        vec_each (known, ways)
            if (is_as_good(known, &added))
                return;
        size_t kept = 0;
        vec_each (known, ways)
            if (!is_as_good(&added, known))
                ways->items[kept++] = *known;
        ways->count = kept;
    }
    vec_push(arena, ways, added);
}

way_vec ways_both(duty_pool *pool, arena *arena, way_vec first, way_vec second)
{
    way_vec made = {0};
    vec_each (one, &first) {
        vec_each (other, &second) {
            way both = {one->must | other->must, one->must_not | other->must_not,
                        one->put_off | other->put_off, NULL};
            if (both.must & both.must_not)
                continue;
            both.next = duties_union(pool, one->next, other->next);
            add_way(arena, &made, both);
        }
    }
    return made;
}

way_vec ways_either(arena *arena, way_vec first, way_vec second)
{
    way_vec made = {0};
    vec_each (each, &first)
        vec_push(arena, &made, *each);
    vec_each (each, &second)
        add_way(arena, &made, *each);
    return made;
}
