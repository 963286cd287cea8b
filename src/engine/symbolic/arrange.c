/* FORCE (Aloul, Markov and Sakallah) finds the rough shape, and then each item in turn moves to its
 * best place. */
#include "engine/symbolic/arrange.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

enum {
    MOST_PULLS = 50,
    MOST_IDLE_PULLS = 5,
    MOST_PASSES = 8,
    MOST_VISITS = 1 << 23, /* to members of ties, while items move from one start */
    VISITS_PER_EFFORT = 16,
};

typedef struct {
    uint32_t item;
    float key;
} keyed;

typedef struct {
    budget *budget;
    uint32_t count;
    const tie_vec *ties;
    size_t memberships;
    uint32_t *row, *place; /* inverse to each other */
    float *lower, *upper;  /* by gap, where gap g lies before place g */
    keyed *keys;
} arranger;

static float cost_of_gap(float width)
{
    return width * width;
}

static void set_row(arranger *work, const uint32_t *row)
{
    for (uint32_t i = 0; i < work->count; i++)
        work->place[work->row[i] = row[i]] = i;
}

/* The ends of a tie in the row without `absent`, whose followers then move up. */
static void find_ends(const arranger *work, const tie *of, uint32_t absent, uint32_t *first,
                      uint32_t *last)
{
    *first = UINT32_MAX;
    *last = 0;
    vec_each (item, &of->items) {
        uint32_t place = work->place[*item];
        if (place == absent)
            continue;
        place -= place > absent;
        *first = place < *first ? place : *first;
        *last = place > *last ? place : *last;
    }
}

static double cost_of_row(arranger *work)
{
    budget_spend(work->budget, work->memberships / VISITS_PER_EFFORT + 1);
    memset(work->lower, 0, (work->count + 1) * sizeof *work->lower);
    vec_each (each, work->ties) {
        uint32_t first, last;
        find_ends(work, each, UINT32_MAX, &first, &last);
        work->lower[first + 1] += each->weight;
        work->lower[last + 1] -= each->weight;
    }
    double cost = 0;
    float width = 0;
    for (uint32_t gap = 0; gap < work->count; gap++)
        cost += cost_of_gap(width += work->lower[gap]);
    return cost;
}

/* ---- FORCE ---- */

static int by_key(const void *left, const void *right)
{
    const keyed *first = left, *second = right;
    if (first->key != second->key)
        return first->key < second->key ? -1 : 1;
    return first->item < second->item ? -1 : 1;
}

/* Moves each item to the mean of the centres of its ties. */
static void pull(arranger *work)
{
    static const float INERTIA = 1e-3F;
    float *weights = work->upper;
    for (uint32_t i = 0; i < work->count; i++) {
        weights[i] = INERTIA;
        work->keys[i] = (keyed){i, INERTIA * (float)work->place[i]};
    }
    vec_each (each, work->ties) {
        float centre = 0;
        vec_each (item, &each->items)
            centre += (float)work->place[*item];
        vec_each (item, &each->items) {
            work->keys[*item].key += each->weight * centre / (float)each->items.count;
            weights[*item] += each->weight;
        }
    }
    for (uint32_t i = 0; i < work->count; i++)
        work->keys[i].key /= weights[i];
    qsort(work->keys, work->count, sizeof *work->keys, by_key);
    for (uint32_t i = 0; i < work->count; i++)
        work->place[work->row[i] = work->keys[i].item] = i;
}

static void pull_together(arranger *work)
{
    double least = INFINITY;
    for (int pulls = 0, idle = 0; pulls < MOST_PULLS && idle < MOST_IDLE_PULLS; pulls++) {
        pull(work);
        double cost = cost_of_row(work);
        idle = cost < least ? 0 : idle + 1;
        least = cost < least ? cost : least;
    }
}

/* ---- Moving single items ---- */

static bool has_item(const tie *of, uint32_t wanted)
{
    bool has = false;
    vec_each (item, &of->items)
        has |= *item == wanted;
    return has;
}

/* The width of each gap of the other items, with this one below it, and with it above. */
static void measure_gaps(arranger *work, uint32_t item)
{
    memset(work->lower, 0, (work->count + 1) * sizeof *work->lower);
    memset(work->upper, 0, (work->count + 1) * sizeof *work->upper);
    vec_each (each, work->ties) {
        uint32_t first, last;
        find_ends(work, each, work->place[item], &first, &last);
        bool is_own = has_item(each, item);
        work->lower[first + 1] += each->weight;
        work->lower[is_own ? work->count : last + 1] -= each->weight;
        work->upper[is_own ? 0 : first + 1] += each->weight;
        work->upper[last + 1] -= each->weight;
    }
    for (uint32_t gap = 1; gap < work->count; gap++) {
        work->lower[gap] += work->lower[gap - 1];
        work->upper[gap] += work->upper[gap - 1];
    }
    budget_spend(work->budget, work->memberships / VISITS_PER_EFFORT + 1);
}

/* Returns whether it moved. */
static bool move_to_best_place(arranger *work, uint32_t item)
{
    static const double WORTHWHILE = 1e-3;
    measure_gaps(work, item);
    uint32_t from = work->place[item], to = 0;
    double cost = 0, least = 0, present = 0;
    for (uint32_t place = 1; place < work->count; place++) {
        cost += cost_of_gap(work->lower[place]) - cost_of_gap(work->upper[place - 1]);
        present = place == from ? cost : present;
        to = cost < least ? place : to;
        least = cost < least ? cost : least;
    }
    if (least > present - WORTHWHILE)
        return false;
    for (uint32_t place = from; place != to; place += from < to ? 1 : -1)
        work->place[work->row[place] = work->row[from < to ? place + 1 : place - 1]] = place;
    work->place[work->row[to] = item] = to;
    return true;
}

static void move_items(arranger *work)
{
    size_t moves_left = MOST_VISITS / (work->memberships + work->count + 1);
    bool has_moved = true;
    for (int pass = 0; pass < MOST_PASSES && has_moved; pass++) {
        has_moved = false;
        for (uint32_t item = 0; item < work->count && moves_left; item++, moves_left--)
            has_moved |= move_to_best_place(work, item);
    }
}

uint32_t *arrange(arena *arena, uint32_t count, const tie_vec *ties, uint32_t *const *starts,
                  size_t start_count)
{
    uint32_t *best = arena_copy(arena, starts[0], count * sizeof *best);
    arranger work = {.budget = arena_budget(arena),
                     .count = count,
                     .ties = ties,
                     .row = arena_array(arena, uint32_t, count),
                     .place = arena_array(arena, uint32_t, count),
                     .lower = arena_array(arena, float, count + 1),
                     .upper = arena_array(arena, float, count + 1),
                     .keys = arena_array(arena, keyed, count)};
    vec_each (each, ties)
        work.memberships += each->items.count;

    /* The author's order knows things that the ties do not, so another must be clearly better. */
    static const double CLEARLY_LESS = 0.9;
    double least = INFINITY;
    for (size_t attempt = 0; ties->count && attempt < 2 * start_count; attempt++) {
        set_row(&work, starts[attempt / 2]);
        if (attempt % 2)
            pull_together(&work);
        move_items(&work);
        double cost = cost_of_row(&work);
        if (cost < least * CLEARLY_LESS) {
            least = cost;
            memcpy(best, work.row, count * sizeof *best);
        }
    }
    return best;
}
