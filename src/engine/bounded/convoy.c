#include "engine/bounded/convoy.h"

#include "base/stress.h"
#include "engine/bounded/unroll.h"

/* Sharing saves the unrolling and little else, so a question may cost only a few times that. */
enum {
    LEAST_PATIENCE = UNLESS_STRESSED(300000, 300), /* effort */
    PATIENCE_ODDS = UNLESS_STRESSED(4, 0),
};

struct convoy {
    arena *arena;
    budget *budget;
    unroller *run;
    uint64_t most_steps, unrolling_effort;
    convoy_member *members;

    uint32_t position_count;
    index_vec travelling; /* those that came to the last position */
    size_t asked;         /* so many of them have had their turn there */
    bool is_reached;      /* the answer of the latest */
};

convoy *convoy_new(arena *arena, const cell_layout *cells, uint64_t most_steps)
{
    convoy *group = arena_new(arena, convoy);
    *group = (convoy){arena, arena_budget(arena), unroller_new(arena, cells, true), most_steps,
                      .members = arena_array(arena, convoy_member, cells->justice.count)};
    for (uint32_t member = 0; member < cells->justice.count; member++)
        vec_push(arena, &group->travelling, member);
    group->asked = group->travelling.count;
    return group;
}

static sat_literal target_of(const convoy *group, uint32_t member)
{
    return unrolled(group->run, group->position_count - 1,
                    group->run->cells->justice.items[member]);
}

/* All targets are unrolled first, so that each solution gives them a value. */
static void add_position(convoy *group)
{
    uint64_t before = group->budget->effort;
    unroll_constraints(group->run, group->position_count++);
    size_t kept = 0;
    vec_each (member, &group->travelling) {
        if (group->members[*member].status == CONVOY_UNDER_WAY) {
            target_of(group, *member);
            group->travelling.items[kept++] = *member;
        }
    }
    group->travelling.count = kept;
    group->asked = 0;
    group->budget->effort += group->run->cells->network.count / 16;
    group->unrolling_effort += group->budget->effort - before;
}

static void ask(void *argument)
{
    convoy *group = argument;
    sat_literal target = target_of(group, group->travelling.items[group->asked]);
    group->is_reached = target != SAT_FALSE && cadical_solve(group->run->solver, &target, 1);
}

static void share_solution(convoy *group)
{
    schematic_run found = unrolled_run(group->run, group->arena, group->position_count);
    for (size_t i = group->asked; i < group->travelling.count; i++) {
        uint32_t member = group->travelling.items[i];
        if (group->members[member].status == CONVOY_UNDER_WAY &&
            cadical_value(group->run->solver, target_of(group, member)))
            group->members[member] =
                (convoy_member){CONVOY_FOUND, group->position_count - 1, found};
    }
}

static void take_turn(convoy *group, uint32_t member)
{
    convoy_member *due = &group->members[member];
    if (due->status != CONVOY_UNDER_WAY)
        return;
    uint64_t patience = LEAST_PATIENCE + PATIENCE_ODDS * group->unrolling_effort;
    if (!budget_try(group->budget, patience, ask, group)) {
        due->status = CONVOY_LEFT_BEHIND;
    } else if (group->is_reached) {
        share_solution(group);
    } else {
        sat_literal missed = sat_not(target_of(group, member));
        cadical_clause(group->run->solver, missed);
        if (++due->least_steps > group->most_steps)
            due->status = CONVOY_AT_BOUND;
    }
}

const convoy_member *convoy_advance(convoy *group, size_t member, uint64_t effort)
{
    budget *budget = group->budget;
    const convoy_member *watched = &group->members[member];
    for (uint64_t first = budget->effort;
         watched->status == CONVOY_UNDER_WAY && budget->effort - first < effort;) {
        budget->progress =
            (progress){"looking for a short counterexample", watched->least_steps, 0};
        budget_spend(budget, 10);
        if (group->asked == group->travelling.count)
            add_position(group);
        take_turn(group, group->travelling.items[group->asked]);
        group->asked++;
    }
    return watched;
}
