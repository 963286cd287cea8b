#include "evidence/timed_stage.h"

static staged_query stage_query(arena *arena, blueprint *plan, const query *of)
{
    staged_query made = {.query = of,
                         .p = of->p ? probe_new(arena, plan, of->p) : NULL,
                         .q = of->q ? probe_new(arena, plan, of->q) : NULL};
    vec_each (each, &of->measures)
        if (each->value)
            vec_push(arena, &made.measures, vm_add(plan->image, each->value));
    made.target = of->kind == QUERY_LEADS_TO ? made.q : made.p;
    made.value =
        of->kind != QUERY_INVARIANTLY && of->kind != QUERY_EVENTUALLY && of->kind != QUERY_LEADS_TO;
    return made;
}

stage *stage_new(arena *arena, const network *of, const query *queries, size_t count)
{
    blueprint *plan = blueprint_new(arena, of, TIER_INTERPRETED);
    staged_query *staged = arena_array(arena, staged_query, count);
    for (size_t i = 0; i < count; i++)
        staged[i] = stage_query(arena, plan, &queries[i]);
    stage *made = arena_new(arena, stage);
    *made = (stage){.network = of,
                    .composer = composer_new(arena, plan),
                    .queries = staged,
                    .state_bytes = plan->addresses.count * sizeof(cell),
                    .clock_count = (uint32_t)of->clocks.count};
    made->initial = arena_copy(arena, made->composer->arrival.state, made->state_bytes);
    return made;
}

composer *stage_visit(const stage *on, const cell *state)
{
    composer_visit(on->composer, state);
    composer_find_sojourn(on->composer);
    composer_find_actions(on->composer);
    return on->composer;
}

const arrival *stage_fire(const stage *on, action_id id)
{
    return composer_fire(on->composer, composer_action(on->composer, id));
}
