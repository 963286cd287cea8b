#include "engine/equivalence/modal.h"

static const modal *make(modal_pool *pool, modal_op op, uint32_t number, const modal *left,
                         const modal *right)
{
    size_t size = 1 + (left ? left->size : 0) + (right ? right->size : 0);
    if (size > pool->most_size)
        budget_stop(arena_budget(pool->arena), STOP_ALLOWANCE);
    uint32_t shape[] = {op, number, left ? left->id : 0, right ? right->id : 0};
    pool->shapes.arena = pool->arena;
    uint32_t id = name_intern(&pool->shapes, shape, sizeof shape)->id;
    if (id == pool->by_id.count) {
        modal made = {op, number, left, right, size, id};
        vec_push(pool->arena, &pool->by_id, arena_copy(pool->arena, &made, sizeof made));
        vec_push(pool->arena, &pool->holders, NULL);
    }
    return pool->by_id.items[id];
}

static bool is_false(const modal *checked)
{
    return checked->op == MODAL_NOT && checked->left->op == MODAL_TRUE;
}

const modal *modal_true(modal_pool *pool)
{
    return make(pool, MODAL_TRUE, 0, NULL, NULL);
}

const modal *modal_not(modal_pool *pool, const modal *operand)
{
    return operand->op == MODAL_NOT ? operand->left : make(pool, MODAL_NOT, 0, operand, NULL);
}

const modal *modal_and(modal_pool *pool, const modal *left, const modal *right)
{
    if (left->op == MODAL_TRUE || left == right)
        return right;
    return right->op == MODAL_TRUE ? left : make(pool, MODAL_AND, 0, left, right);
}

const modal *modal_or(modal_pool *pool, const modal *left, const modal *right)
{
    return is_false(left) ? right : make(pool, MODAL_OR, 0, left, right);
}

const modal *modal_step(modal_pool *pool, uint32_t action, const modal *then)
{
    return make(pool, MODAL_STEP, action, then, NULL);
}

const modal *modal_until(modal_pool *pool, const modal *meanwhile, const modal *goal)
{
    if (goal == meanwhile || (goal->op == MODAL_UNTIL && goal->left == meanwhile))
        return goal;
    return make(pool, MODAL_UNTIL, 0, meanwhile, goal);
}

const modal *modal_diverges(modal_pool *pool, const modal *meanwhile)
{
    return make(pool, MODAL_DIVERGES, 0, meanwhile, NULL);
}

const modal *modal_eventually(modal_pool *pool, const modal *goal)
{
    return make(pool, MODAL_EVENTUALLY, 0, goal->op == MODAL_UNTIL ? goal->right : goal, NULL);
}

static bool has_label(const modal_pool *pool, uint32_t colour, uint32_t label)
{
    return bits_has(pool->labelled->labels.items[label].states, pool->examples[colour]);
}

const modal *modal_of_colour(modal_pool *pool, uint32_t colour, const index_vec *others)
{
    arena *scratch = arena_open_scratch(arena_budget(pool->arena));
    size_t count = others ? others->count : pool->system->colour_count;
    bool *is_excluded = arena_array(scratch, bool, count);
    const modal *made = modal_true(pool);
    for (uint32_t label = 0; label < pool->labelled->labels.count; label++) {
        budget_spend(arena_budget(scratch), count);
        bool value = has_label(pool, colour, label), excludes = false;
        for (uint32_t i = 0; i < count; i++)
            if (!is_excluded[i] && has_label(pool, others ? others->items[i] : i, label) != value)
                excludes = is_excluded[i] = true;
        if (excludes) {
            const modal *atom = make(pool, MODAL_LABEL, label, NULL, NULL);
            made = modal_and(pool, made, value ? atom : modal_not(pool, atom));
        }
    }
    arena_close(scratch);
    return made;
}

static const modal *after_unseen_steps(modal_pool *pool, uint32_t state, const modal *goal)
{
    const modal *unchanged = modal_of_colour(pool, lts_colour(pool->system, state), NULL);
    const modal *inner = goal->op == MODAL_UNTIL && goal->left == unchanged ? goal->right : NULL;
    if (inner && (inner == unchanged || (inner->op == MODAL_AND && inner->left == unchanged)))
        return goal;
    return modal_until(pool, unchanged, modal_and(pool, unchanged, goal));
}

const modal *modal_weak_step(modal_pool *pool, uint32_t state, const graph_edge *taken,
                             const modal *then)
{
    const modal *after = after_unseen_steps(pool, taken->target, then);
    if (lts_is_unseen(pool->system, state, taken))
        return after;
    return after_unseen_steps(pool, state, modal_step(pool, taken->action, after));
}
