/* Rudell's exchange of neighbouring variables, in place.
 *
 * Only the upper variable gains nodes, and only while it is swapped. So no variable keeps a unique
 * table: a small one is built for the one swap, and stays in the processor's cache. */
#include "bdd/swap.h"

#include <string.h>

enum {
    MAX_INTERACTION_LEVELS = 1 << 13
};

static void add_reference(workshop *shop, bdd f)
{
    shop->bdds->nodes[f >> 1].scratch++;
}

static void free_node(workshop *shop, uint32_t index)
{
    shop->bdds->nodes[index].low = shop->first_free;
    shop->first_free = index;
    shop->free_count++;
}

static void note_levels(workshop *shop, uint32_t index, uint32_t stamp, uint64_t *read)
{
    for (bdd_node *node = &shop->bdds->nodes[index]; index && node->scratch != stamp;
         index = node->high >> 1, node = &shop->bdds->nodes[index]) {
        node->scratch = stamp;
        shop->visits++;
        read[node->level / 64] |= UINT64_C(1) << node->level % 64;
        note_levels(shop, node->low >> 1, stamp, read);
    }
}

/* Every diagram is part of one that no node refers to, so those say which variables meet. Going
 * from the top down, they are the nodes that no earlier traversal has stamped. */
static void find_interactions(workshop *shop)
{
    bdd_manager *bdds = shop->bdds;
    size_t words = shop->row_words = bdds->levels / 64 + 1;
    shop->interactions = arena_array(shop->arena, uint64_t, words * bdds->levels);
    uint64_t *read = arena_array(shop->arena, uint64_t, words);
    vec_each (variable, &bdds->variable_at) {
        vec_each (index, &shop->nodes_of[*variable]) {
            if (bdds->nodes[*index].scratch)
                continue;
            memset(read, 0, words * sizeof *read);
            note_levels(shop, *index, *index, read);
            for (size_t word = 0; word < words; word++) {
                for (uint64_t rest = read[word]; rest; rest &= rest - 1) {
                    uint64_t *row =
                        &shop->interactions[(word * 64 + __builtin_ctzll(rest)) * words];
                    for (size_t i = 0; i < words; i++)
                        row[i] |= read[i];
                }
            }
        }
    }
    for (uint32_t index = 0; (index = next_in_use(bdds, index));)
        bdds->nodes[index].scratch = 0;
}

workshop workshop_open(bdd_manager *bdds, arena *scratch)
{
    workshop shop = {.bdds = bdds, .arena = scratch, .size = bdds->live};
    shop.nodes_of = arena_array(scratch, index_vec, bdds->levels);
    for (uint32_t index = bdds->capacity - 1; index; index--) {
        bdd_node *node = &bdds->nodes[index];
        if (!is_in_use(bdds, index)) {
            free_node(&shop, index);
            continue;
        }
        node->level = bdds->variable_at.items[node->level];
        node->scratch = 0;
        vec_push(scratch, &shop.nodes_of[node->level], index);
    }
    if (bdds->levels <= MAX_INTERACTION_LEVELS)
        find_interactions(&shop);

    for (uint32_t index = 0; (index = next_in_use(bdds, index));) {
        add_reference(&shop, bdds->nodes[index].low);
        add_reference(&shop, bdds->nodes[index].high);
    }
    for (const bdd *kept = bdds->stack.items; kept < bdds->stack_top; kept++)
        add_reference(&shop, *kept);
    for (root_set *set = bdds->root_sets.next; set != &bdds->root_sets; set = set->next)
        vec_each (root, &set->roots)
            add_reference(&shop, *root);
    return shop;
}

void workshop_close(workshop *shop)
{
    bdd_manager *bdds = shop->bdds;
    memset(bdds->in_use, 0, bdds->capacity / 8);
    bdds->in_use[0] = 1;
    bdds->nodes[0].scratch = 0;
    for (uint32_t variable = 0; variable < bdds->levels; variable++) {
        vec_each (index, &shop->nodes_of[variable]) {
            bdds->nodes[*index].level = bdds->level_of.items[variable];
            bdds->nodes[*index].scratch = 0;
            bdds->in_use[*index / 64] |= UINT64_C(1) << *index % 64;
        }
    }
    bdds->live = shop->size;
    unload_plan(bdds);
    clear_cache(bdds);
    index_live_nodes(bdds);
}

static void reserve_nodes(workshop *shop, size_t wanted)
{
    while (shop->free_count < wanted) {
        uint32_t old_capacity = shop->bdds->capacity;
        grow_nodes(shop->bdds);
        for (uint32_t index = shop->bdds->capacity - 1; index >= old_capacity; index--)
            free_node(shop, index);
    }
}

/* The unique table of the variable that moves down. */
typedef struct {
    bdd_node *nodes;
    uint32_t *places;
    uint32_t shift, last;
    uint32_t variable;
    index_vec *members;
} level_table;

static inline uint32_t first_place(const level_table *table, bdd low, bdd high)
{
    return (uint32_t)(hash_triple(low, high, 0) >> table->shift);
}

static level_table open_table(workshop *shop, uint32_t variable, size_t newcomers)
{
    index_vec *members = &shop->nodes_of[variable];
    uint32_t bits = 65 - (uint32_t)__builtin_clzll(members->count + newcomers);
    size_t size = (size_t)1 << bits;
    vec_reserve(shop->arena, members, members->count + newcomers);
    vec_reserve(shop->arena, &shop->table, size);
    memset(shop->table.items, 0, size * sizeof *shop->table.items);
    level_table table = {shop->bdds->nodes,  shop->table.items, 64 - bits,
                         (uint32_t)size - 1, variable,          members};
    vec_each (index, members) {
        uint32_t place = first_place(&table, table.nodes[*index].low, table.nodes[*index].high);
        while (table.places[place])
            place = (place + 1) & table.last;
        table.places[place] = *index;
    }
    return table;
}

/* The node of the table's variable with these branches, with one more reference. */
static inline bdd refer_to(workshop *shop, const level_table *table, bdd low, bdd high)
{
    bdd_node *nodes = table->nodes;
    if (low == high) {
        nodes[low >> 1].scratch++;
        return low;
    }
    bdd negated = low & 1;
    low ^= negated;
    high ^= negated;
    uint32_t place = first_place(table, low, high), index;
    for (; (index = table->places[place]); place = (place + 1) & table->last) {
        if (nodes[index].low == low && nodes[index].high == high) {
            nodes[index].scratch++;
            return index << 1 | negated;
        }
    }
    index = table->places[place] = shop->first_free;
    shop->first_free = nodes[index].low;
    shop->free_count--;
    nodes[index] = (bdd_node){table->variable, low, high, 1};
    nodes[low >> 1].scratch++;
    nodes[high >> 1].scratch++;
    table->members->items[table->members->count++] = index;
    return index << 1 | negated;
}

/* Moves the nodes of `upper` that have a child of `lower` to `shop->moving`. */
static void find_moving_nodes(workshop *shop, uint32_t upper, uint32_t lower)
{
    const bdd_node *nodes = shop->bdds->nodes;
    index_vec *members = &shop->nodes_of[upper];
    vec_reserve(shop->arena, &shop->moving, members->count + 1);
    size_t staying = 0, moving = 0;
    for (size_t i = 0, count = members->count; i < count; i++) {
        uint32_t index = members->items[i];
        size_t moves = nodes[nodes[index].low >> 1].level == lower;
        moves |= nodes[nodes[index].high >> 1].level == lower;
        members->items[staying] = shop->moving.items[moving] = index;
        staying += !moves;
        moving += moves;
    }
    shop->visits += members->count;
    members->count = staying;
    shop->moving.count = moving;
}

/* What a dead node referred to is still referred to by the nodes that replaced it. */
static void free_dead_nodes(workshop *shop, index_vec *members)
{
    bdd_node *nodes = shop->bdds->nodes;
    size_t alive = 0;
    vec_each (index, members) {
        if (nodes[*index].scratch) {
            members->items[alive++] = *index;
            continue;
        }
        nodes[nodes[*index].low >> 1].scratch--;
        nodes[nodes[*index].high >> 1].scratch--;
        free_node(shop, *index);
    }
    members->count = alive;
}

static void rewrite_moving_nodes(workshop *shop, uint32_t upper, uint32_t lower)
{
    bdd_manager *bdds = shop->bdds;
    index_vec *uppers = &shop->nodes_of[upper], *lowers = &shop->nodes_of[lower];
    size_t moving = shop->moving.count, before = uppers->count + lowers->count;
    shop->visits += before + 4 * moving;
    reserve_nodes(shop, 2 * moving);
    level_table table = open_table(shop, upper, 2 * moving);
    vec_each (index, &shop->moving) {
        bdd_node *node = &bdds->nodes[*index];
        branches low = branches_at(bdds, node->low, lower);
        branches high = branches_at(bdds, node->high, lower);
        bdds->nodes[node->low >> 1].scratch--;
        bdds->nodes[node->high >> 1].scratch--;
        node->level = lower;
        node->low = refer_to(shop, &table, low.low, high.low);
        node->high = refer_to(shop, &table, low.high, high.high);
    }
    free_dead_nodes(shop, lowers);
    shop->size += uppers->count + lowers->count - before;
    vec_reserve(shop->arena, lowers, lowers->count + moving);
    memcpy(lowers->items + lowers->count, shop->moving.items, moving * sizeof *lowers->items);
    lowers->count += moving;
}

void swap_levels(workshop *shop, uint32_t level)
{
    bdd_manager *bdds = shop->bdds;
    uint32_t upper = bdds->variable_at.items[level], lower = bdds->variable_at.items[level + 1];
    shop->visits++;
    if (variables_interact(shop, upper, lower)) {
        find_moving_nodes(shop, upper, lower);
        if (shop->moving.count)
            rewrite_moving_nodes(shop, upper, lower);
    }
    bdds->variable_at.items[level] = lower;
    bdds->variable_at.items[level + 1] = upper;
    bdds->level_of.items[lower] = level;
    bdds->level_of.items[upper] = level + 1;
}
