#include "engine/symbolic/relation.h"

#include "base/sorting.h"
#include "base/stress.h"

enum {
    UNION_NODES = UNLESS_STRESSED(4000, 24),
};

/* ---- Sets of pairs, in ascending order ---- */

static index_vec sorted(index_vec pairs)
{
    sort_indices(pairs.items, pairs.count);
    return pairs;
}

static bool contains(const index_vec *pairs, uint32_t pair)
{
    return pairs->count && bsearch(&pair, pairs->items, pairs->count, sizeof pair, compare_indices);
}

static index_vec difference(arena *arena, const index_vec *pairs, const index_vec *removed)
{
    index_vec rest = {0};
    vec_each (pair, pairs)
        if (!contains(removed, *pair))
            vec_push(arena, &rest, *pair);
    return rest;
}

static index_vec united(arena *arena, const index_vec *first, const index_vec *second)
{
    index_vec all = difference(arena, first, second);
    vec_each (pair, second)
        vec_push(arena, &all, *pair);
    return sorted(all);
}

/* ---- From moves to parts ---- */

/* A part of one cluster, while such parts are being united. */
typedef struct {
    bdd *steps;
    index_vec written;
    uint64_t key;
    bool is_full;
} piece;

typedef VEC(piece) piece_vec;

static int by_key(const void *left, const void *right)
{
    const piece *first = left, *second = right;
    if (first->key != second->key)
        return first->key < second->key ? -1 : 1;
    return (first->steps > second->steps) - (first->steps < second->steps);
}

/* Pieces that write the same pairs come together, and those near them follow. */
static void sort_pieces(const bdd_manager *bdds, piece_vec *pieces)
{
    vec_each (each, pieces) {
        uint32_t top = bdd_pair_count(bdds), hash = 0;
        vec_each (pair, &each->written) {
            top = bdd_pair_position(bdds, *pair) < top ? bdd_pair_position(bdds, *pair) : top;
            hash += (uint32_t)scramble(*pair + 1);
        }
        each->key = pair_key(top, hash);
        each->is_full = false;
    }
    if (pieces->count)
        qsort(pieces->items, pieces->count, sizeof *pieces->items, by_key);
}

static bdd widened(space *space, arena *scratch, const piece *of, const piece *other)
{
    index_vec others = difference(scratch, &other->written, &of->written);
    return others.count ? bdd_and(space->bdds, *of->steps, unchanged(space, &others)) : *of->steps;
}

static bool unite(space *space, arena *scratch, piece *into, piece *other)
{
    bdd_manager *bdds = space->bdds;
    bdd_frame frame = bdd_enter(bdds);
    bdd first = widened(space, scratch, into, other), second = widened(space, scratch, other, into);
    bdd neither;
    bool fits = bdd_and_within(bdds, bdd_not(first), bdd_not(second), UNION_NODES, &neither) &&
                bdd_size(bdds, neither) <= UNION_NODES;
    if (fits) {
        *into->steps = bdd_not(neither);
        *other->steps = BDD_FALSE;
        into->written = united(scratch, &into->written, &other->written);
    }
    bdd_leave(bdds, frame, BDD_FALSE);
    return fits;
}

/* Unites neighbours in rounds: any that fit, or only those that write the same pairs. */
static void unite_pieces(space *space, arena *scratch, piece_vec *pieces, bool any)
{
    sort_pieces(space->bdds, pieces);
    for (size_t before = SIZE_MAX; pieces->count < before;) {
        before = pieces->count;
        size_t kept = 0;
        for (size_t i = 0; i < before; i++) {
            piece *into = &pieces->items[kept++], *other = &pieces->items[i + 1];
            *into = pieces->items[i];
            if (i + 1 == before || into->is_full || (!any && into->key != other->key))
                continue;
            bool fits = unite(space, scratch, into, other);
            into->is_full = !fits || other->is_full;
            i += fits;
        }
        pieces->count = kept;
    }
}

static void add_pieces(relation *of, const piece_vec *pieces, part_vec *parts)
{
    vec_each (each, pieces) {
        index_vec written = united(of->arena, &each->written, &(index_vec){0});
        vec_push(of->arena, parts, part_new(of->space, of->arena, each->steps, 1, written));
    }
}

/* Sets `fine`, and `coarse` unless it is NULL, to parts with the steps of the moves. */
static void make_parts(relation *of, const move_vec *moves, part_vec *fine, part_vec *coarse)
{
    space *space = of->space;
    arena *scratch = arena_open_scratch(space->budget);
    literal_vec literals = {0};
    vec_each (each, moves)
        vec_each (conjunct, &each->conjuncts)
            vec_push(scratch, &literals, *conjunct);
    bdd *conjuncts = space_translate(space, scratch, &literals)->items;

    piece_vec pieces = {0};
    vec_each (each, moves) {
        index_vec written = sorted(space_pairs(space, of->arena, &each->written));
        part *made = part_new(space, of->arena, conjuncts, each->conjuncts.count, written);
        for (size_t i = 0; i < each->conjuncts.count; i++)
            *conjuncts++ = BDD_FALSE;
        if (made && made->clusters->count == 1) {
            bdd *steps = bdd_roots(space->bdds, scratch, 1)->items;
            *steps = vec_pop(made->clusters);
            vec_push(scratch, &pieces, (piece){steps, .written = written});
        } else if (made) {
            vec_push(of->arena, fine, made);
            if (coarse)
                vec_push(of->arena, coarse, made);
        }
    }
    unite_pieces(space, scratch, &pieces, false);
    add_pieces(of, &pieces, fine);
    if (coarse) {
        unite_pieces(space, scratch, &pieces, true);
        add_pieces(of, &pieces, coarse);
    }
    arena_close(scratch);
}

static relation *empty_relation(space *space, arena *arena, index_vec pairs)
{
    relation *made = arena_new(arena, relation);
    *made = (relation){.space = space, .arena = arena, .pairs = pairs};
    made->events_are_exhaustive = true;
    made->guard = bdd_roots(space->bdds, arena, 1);
    made->guard->items[0] = BDD_TRUE;
    return made;
}

relation *relation_new(space *space, arena *arena, const index_vec *state_bits,
                       const move_vec *moves, const solo_set *solos)
{
    relation *made = empty_relation(space, arena, sorted(space_pairs(space, arena, state_bits)));
    if (solos->moves.count) {
        make_parts(made, moves, &made->parts, NULL);
        make_parts(made, &solos->moves, &made->events, NULL);
        made->guard->items[0] = space_conjoin(space, &solos->guards);
        made->events_are_exhaustive = false;
    } else if (moves->count > 1) {
        make_parts(made, moves, &made->events, &made->parts);
    } else {
        make_parts(made, moves, &made->parts, NULL);
    }
    return made;
}

static void take_free_pairs_as_inputs(relation *of)
{
    vec_each (each, &of->shortcuts)
        (*each)->as_inputs = of->free_pairs;
}

void relation_add_shortcuts(relation *to, const shortcut_set *added)
{
    to->free_pairs = sorted(space_pairs(to->space, to->arena, &added->free_bits));
    to->free_facts = space_translate(to->space, to->arena, &added->facts);
    make_parts(to, &added->moves, &to->shortcuts, NULL);
    take_free_pairs_as_inputs(to);
}

/* ---- Narrowing ---- */

/* `condition` on the steps that write only these pairs. */
static bdd adapt(space *space, bdd condition, const index_vec *written)
{
    arena *scratch = arena_open_scratch(space->budget);
    index_vec support = bdd_support(space->bdds, scratch, condition), kept = {0};
    bdd_plan *plan = bdd_plan_new(space->bdds, scratch);
    vec_each (variable, &support) {
        if (*variable & 1 && !contains(written, *variable / 2)) {
            vec_push(scratch, &kept, *variable / 2);
            bdd_plan_add(plan, *variable, BDD_QUANTIFY);
        }
    }
    if (kept.count)
        condition = bdd_product(space->bdds, condition, unchanged(space, &kept), plan);
    arena_close(scratch);
    return condition;
}

static part *narrow_part(const part *base, arena *arena, const bdd_vec *conditions,
                         const index_vec *added)
{
    space *space = base->space;
    bdd_frame frame = bdd_enter(space->bdds);
    struct arena *scratch = arena_open_scratch(space->budget);
    index_vec written = united(arena, &base->written, added);
    bdd_vec conjuncts = {0};
    bool is_possible = true;
    vec_each (condition, conditions) {
        vec_push(scratch, &conjuncts, adapt(space, *condition, &written));
        vec_each (cluster, base->clusters)
            is_possible =
                is_possible && bdd_intersects(space->bdds, *cluster, vec_last(&conjuncts));
    }
    vec_each (cluster, base->clusters)
        vec_push(scratch, &conjuncts, *cluster);
    part *made =
        is_possible ? part_new(space, arena, conjuncts.items, conjuncts.count, written) : NULL;
    arena_close(scratch);
    bdd_leave(space->bdds, frame, BDD_FALSE);
    return made;
}

static void narrow_parts(const part_vec *base, arena *arena, const bdd_vec *conditions,
                         const index_vec *added, part_vec *narrowed)
{
    vec_each (each, base) {
        part *made = narrow_part(*each, arena, conditions, added);
        if (made)
            vec_push(arena, narrowed, made);
    }
}

static bool leave_free_pairs_free(const relation *of, const bdd_vec *conditions)
{
    arena *scratch = arena_open_scratch(of->space->budget);
    bool are_free = true;
    vec_each (condition, conditions) {
        index_vec support = bdd_support(of->space->bdds, scratch, *condition);
        vec_each (variable, &support)
            are_free &= !(*variable & 1 && contains(&of->free_pairs, *variable / 2));
    }
    arena_close(scratch);
    return are_free;
}

relation *relation_narrow(const relation *base, arena *arena, const bdd_vec *conditions,
                          const index_vec *added)
{
    relation *made = empty_relation(base->space, arena, united(arena, added, &base->pairs));
    index_vec new_pairs = united(arena, added, &(index_vec){0});
    narrow_parts(&base->parts, arena, conditions, &new_pairs, &made->parts);
    if (added->count && base->events_are_exhaustive)
        narrow_parts(&base->events, arena, conditions, &new_pairs, &made->events);
    if (added->count && base->shortcuts.count && leave_free_pairs_free(base, conditions)) {
        made->free_pairs = base->free_pairs;
        made->free_facts = base->free_facts;
        narrow_parts(&base->shortcuts, arena, conditions, &new_pairs, &made->shortcuts);
        take_free_pairs_as_inputs(made);
    }
    return made;
}

/* ---- Use ---- */

bdd relation_step(const relation *of, direction way, bdd states)
{
    bdd_manager *bdds = of->space->bdds;
    bdd_frame frame = bdd_enter(bdds);
    bdd all = BDD_FALSE;
    vec_each (each, &of->parts) {
        bdd some = bdd_apply_chain(bdds, states, part_chain(*each, way));
        all = bdd_leave(bdds, frame, bdd_or(bdds, all, some));
    }
    return all;
}

static bool find_step_in(const part *of, bdd from, bdd to, bool *values)
{
    bdd_manager *bdds = of->space->bdds;
    bdd_frame frame = bdd_enter(bdds);
    arena *scratch = arena_open_scratch(of->space->budget);
    bdd_plan *priming = bdd_plan_new(bdds, scratch);
    vec_each (pair, &of->written)
        bdd_plan_add(priming, bdd_current(*pair), BDD_PRIME);
    bdd steps = bdd_product(bdds, to, from, priming);
    vec_each (cluster, of->clusters)
        steps = bdd_leave(bdds, frame, bdd_and(bdds, steps, *cluster));
    if (steps != BDD_FALSE)
        bdd_satisfy(bdds, steps, values);
    arena_close(scratch);
    bdd_leave(bdds, frame, BDD_FALSE);
    return steps != BDD_FALSE;
}

bool relation_find_step(const relation *of, bdd from, bdd to, bool *values)
{
    vec_each (each, &of->parts) {
        if (!find_step_in(*each, from, to, values))
            continue;
        vec_each (pair, &of->pairs)
            if (!contains(&(*each)->written, *pair))
                values[bdd_primed(*pair)] = values[bdd_current(*pair)];
        return true;
    }
    return false;
}

bdd relation_state(const relation *of, const bool *values)
{
    arena *scratch = arena_open_scratch(of->space->budget);
    index_vec variables = {0};
    vec_reserve(scratch, &variables, of->pairs.count);
    vec_each (pair, &of->pairs)
        variables.items[variables.count++] = bdd_current(*pair);
    bdd state = bdd_cube(of->space->bdds, &variables, values);
    arena_close(scratch);
    return state;
}
