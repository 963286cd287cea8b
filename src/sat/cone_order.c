/* Which variable the cone solver decides next.
 *
 * Most questions meet no conflict, and a list of the focus that is roughly sorted serves them. From
 * its first conflict on, a question takes the most active variable from a heap (Moskewicz, Madigan,
 * Zhao, Zhang and Malik). */
#include "base/stress.h"
#include "sat/cone_state.h"

enum {
    AGE_CLASSES = 34
};

static const float ACTIVITY_GROWTH = 1.05F, MOST_ACTIVITY = UNLESS_STRESSED(1e30F, 10);

/* ---- The list ---- */

/* Old conflicts count alike, so a counting sort orders the focus well enough. */
static uint32_t age_class(const cone_solver *solver, uint32_t variable)
{
    uint32_t bumped = solver->standings[variable].bumped;
    if (!bumped)
        return variable < solver->network.first_defined;
    return 2 + (uint32_t)__builtin_clz((solver->conflicts - bumped) | 1);
}

static void list_focus(const cone_solver *solver, index_vec *members)
{
    members->count = 0;
    vec_each (variable, &solver->pinned)
        members->items[members->count++] = *variable;
    vec_each (variable, &solver->focused)
        if (solver->focus[*variable] == FOCUS_IN)
            members->items[members->count++] = *variable;
}

static void sort_focus(cone_solver *solver)
{
    uint32_t starts[AGE_CLASSES + 1] = {0};
    index_vec *members = &solver->pending;
    list_focus(solver, members);
    vec_each (variable, members)
        starts[age_class(solver, *variable) + 1]++;
    for (size_t i = 0; i < AGE_CLASSES; i++)
        starts[i + 1] += starts[i];
    for (size_t i = members->count; i--;)
        solver->sorted.items[starts[age_class(solver, members->items[i])]++] = members->items[i];
    solver->unseen = solver->sorted.count = members->count;
    solver->is_sorted = true;
    solver->budget->effort += members->count / 8;
}

static uint32_t next_in_list(cone_solver *solver)
{
    if (!solver->is_sorted)
        sort_focus(solver);
    size_t unseen = solver->unseen;
    while (unseen && solver->values[2 * (size_t)solver->sorted.items[unseen - 1]])
        unseen--;
    solver->unseen = unseen;
    return unseen ? solver->sorted.items[unseen - 1] : 0;
}

/* ---- The heap ---- */

static void put(cone_solver *solver, uint32_t variable, uint32_t place)
{
    solver->heap[place] = variable;
    solver->standings[variable].place = place;
}

static float activity_at(const cone_solver *solver, uint32_t place)
{
    return solver->standings[solver->heap[place]].activity;
}

static void sift_up(cone_solver *solver, uint32_t variable, uint32_t place)
{
    float activity = solver->standings[variable].activity;
    for (; place > 1 && activity_at(solver, place / 2) < activity; place /= 2)
        put(solver, solver->heap[place / 2], place);
    put(solver, variable, place);
}

/* The last variable mostly belongs at the bottom, so the gap sinks all the way first. */
static uint32_t pop_most_active(cone_solver *solver)
{
    uint32_t top = solver->heap[1], last = solver->heap[solver->heap_count--], gap = 1;
    for (uint32_t child = 2; child <= solver->heap_count; gap = child, child *= 2) {
        child += child < solver->heap_count &&
                 activity_at(solver, child + 1) > activity_at(solver, child);
        put(solver, solver->heap[child], gap);
    }
    sift_up(solver, last, gap);
    solver->standings[top].place = 0;
    return top;
}

static uint32_t next_in_heap(cone_solver *solver)
{
    while (solver->assigned < solver->full_trail) {
        solver->budget->effort++;
        uint32_t variable = pop_most_active(solver);
        if (!solver->values[2 * (size_t)variable])
            return variable;
    }
    return 0;
}

void order_release(cone_solver *solver, uint32_t variable)
{
    if (!solver->standings[variable].place)
        sift_up(solver, variable, ++solver->heap_count);
}

static void build_heap(cone_solver *solver)
{
    list_focus(solver, &solver->pending);
    vec_each (variable, &solver->pending)
        if (!solver->values[2 * (size_t)*variable])
            order_release(solver, *variable);
    solver->full_trail = solver->assigned + solver->heap_count;
    solver->has_heap = true;
    solver->is_sorted = false;
    solver->budget->effort += solver->pending.count / 8;
}

/* ---- Both ---- */

void order_rewind(cone_solver *solver)
{
    for (; solver->heap_count; solver->heap_count--)
        solver->standings[solver->heap[solver->heap_count]].place = 0;
    solver->has_heap = false;
    solver->unseen = solver->sorted.count;
}

uint32_t order_next(cone_solver *solver)
{
    return solver->has_heap ? next_in_heap(solver) : next_in_list(solver);
}

void order_favour(cone_solver *solver, const index_vec *involved)
{
    vec_each (variable, involved) {
        standing *raised = &solver->standings[*variable];
        raised->bumped = solver->conflicts;
        raised->activity += solver->bump;
        if (raised->place)
            sift_up(solver, *variable, raised->place);
    }
    if (!solver->has_heap)
        build_heap(solver);
    solver->bump *= ACTIVITY_GROWTH;
    if (solver->bump < MOST_ACTIVITY)
        return;
    for (uint32_t variable = 0; variable < solver->network.count; variable++)
        solver->standings[variable].activity /= MOST_ACTIVITY;
    solver->bump /= MOST_ACTIVITY;
}
