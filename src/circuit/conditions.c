#include "circuit/conditions.h"

static void add_parts(arena *arena, const formula *read, map *seen, atom_vec *conditions)
{
    if (!read || map_insert(arena, seen, (uintptr_t)read)->number++)
        return;
    if (read->condition) {
        vec_push(arena, conditions, read->condition);
        return;
    }
    add_parts(arena, read->left, seen, conditions);
    add_parts(arena, read->right, seen, conditions);
}

void add_conditions(arena *arena, const property *asked, map *seen, atom_vec *conditions)
{
    add_parts(arena, asked->formula, seen, conditions);
    add_parts(arena, asked->goal, seen, conditions);
}
