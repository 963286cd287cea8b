#include "store/tree.h"

#include "base/stress.h"
#include "base/vec.h"

enum {
    LONGEST_UNCUT = UNLESS_STRESSED(3, 1), /* words */
    LONGEST_LEAF = UNLESS_STRESSED(6, 1),
    MOST_CHILDREN = UNLESS_STRESSED(4, 2),
    MOST_UNDER_ROOT = 2, /* nearly all the memory goes to the root */
};

_Static_assert((int)LONGEST_LEAF <= ROSTER_WIDEST, "a leaf fits in a roster");

state_tree tree_new(arena *arena, uint32_t bits, unsigned threads, bool has_notes)
{
    uint32_t words = bits ? (bits + 31) / 32 : 1;
    VEC(tree_node) nodes = {0};
    uint32_t first = 0, length = words;
    while (length > (first ? MOST_UNDER_ROOT : LONGEST_UNCUT)) {
        uint32_t longest = first ? MOST_CHILDREN : LONGEST_LEAF;
        uint32_t pieces = length <= longest ? 2 : (length + longest - 1) / longest;
        for (uint64_t i = 0; i < pieces; i++) {
            uint32_t begin = (uint32_t)(length * i / pieces);
            uint32_t end = (uint32_t)(length * (i + 1) / pieces);
            vec_push(
                arena, &nodes,
                (tree_node){roster_new(arena, 32 * (end - begin), threads, false), first + begin});
        }
        first += length;
        length = pieces;
    }
    vec_push(arena, &nodes,
             (tree_node){roster_new(arena, first ? 32 * length : bits, threads, has_notes), first});
    return (state_tree){words, first + length, nodes.items, (uint32_t)nodes.count};
}

static void fetch_node(const tree_node *node, const uint32_t *numbers, size_t spacing, size_t count,
                       uint32_t *rows, size_t stride)
{
    const roster parts = node->parts;
    for (size_t i = 0; i < count; i++)
        __builtin_prefetch(roster_place(&parts, numbers[i * spacing]));
    for (uint32_t word = 0, first = node->first; word < parts.width; word++)
        for (size_t i = 0; i < count; i++)
            rows[i * stride + first + word] = roster_word(
                roster_place(&parts, numbers[i * spacing]), word, parts.width, parts.bytes);
}

void tree_fetch(const state_tree *from, const uint32_t *numbers, size_t count, uint32_t *rows)
{
    uint32_t node = from->node_count - 1;
    fetch_node(&from->nodes[node], numbers, 1, count, rows, from->stride);
    while (node-- > 0)
        fetch_node(&from->nodes[node], rows + from->words + node, from->stride, count, rows,
                   from->stride);
}

bool tree_reserve(state_tree *of, unsigned thread, size_t count)
{
    bool has_room = true;
    for (uint32_t node = 0; node < of->node_count; node++)
        has_room &= roster_reserve(&of->nodes[node].parts, thread, count);
    return has_room;
}

static void add_parts(state_tree *to, uint32_t node, unsigned thread, uint32_t *rows,
                      const uint32_t *const *likes, size_t count)
{
    const uint32_t *keys[ROSTER_BATCH];
    uint32_t *wanted[ROSTER_BATCH], numbers[ROSTER_BATCH], fresh[ROSTER_BATCH];
    uint32_t first = to->nodes[node].first, end = first + to->nodes[node].parts.width;
    size_t own = to->words + node, changed = 0;
    for (size_t i = 0; i < count; i++) {
        uint32_t *row = rows + i * to->stride, difference = !likes[i];
        const uint32_t *like = likes[i] ? likes[i] : row;
        for (uint32_t word = first; word < end; word++)
            difference |= row[word] ^ like[word];
        row[own] = like[own];
        keys[changed] = row + first;
        wanted[changed] = row + own;
        changed += difference != 0;
    }
    roster_add(&to->nodes[node].parts, thread, keys, changed, numbers, fresh);
    for (size_t i = 0; i < changed; i++)
        *wanted[i] = numbers[i];
}

size_t tree_add(state_tree *to, unsigned thread, uint32_t *rows, const uint32_t *const *likes,
                size_t count, uint32_t *numbers, uint32_t *fresh)
{
    uint32_t root = to->node_count - 1;
    for (uint32_t node = 0; node < root; node++)
        add_parts(to, node, thread, rows, likes, count);
    const uint32_t *keys[ROSTER_BATCH];
    for (size_t i = 0; i < count; i++)
        keys[i] = rows + i * to->stride + to->nodes[root].first;
    return roster_add(&to->nodes[root].parts, thread, keys, count, numbers, fresh);
}
