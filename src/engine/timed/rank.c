#include "engine/timed/rank.h"

typedef struct {
    index_vec *targets; /* by location */
    bool *is_met;
    uint32_t *ranks, unranked;
} numbering;

static void number_from(numbering *work, uint32_t at)
{
    if (work->is_met[at])
        return;
    work->is_met[at] = true;
    vec_each (target, &work->targets[at])
        number_from(work, *target);
    work->ranks[at] = --work->unranked;
}

const ranking *ranking_new(arena *arena, const location_limits *model)
{
    const network *of = model->plan->network;
    ranking *made = arena_new(arena, ranking);
    *made = (ranking){model, arena_array(arena, uint32_t *, of->processes.count)};
    for (size_t i = 0; i < of->processes.count; i++) {
        const process *read = &of->processes.items[i];
        uint32_t count = (uint32_t)read->locations.count;
        numbering work = {arena_array(arena, index_vec, count), arena_array(arena, bool, count),
                          arena_array(arena, uint32_t, count), count};
        vec_each (each, &read->edges)
            vec_push(arena, &work.targets[each->source], each->target);
        number_from(&work, (uint32_t)of->program.cells.items[read->address].initial);
        made->by_location[i] = work.ranks;
    }
    return made;
}

uint16_t rank_of(const ranking *by, const cell *state)
{
    uint64_t rank = 0;
    for (size_t i = 0; i < by->model->plan->network->processes.count; i++)
        rank += by->by_location[i][state[by->model->location_places[i]]];
    return rank < RANK_COUNT ? (uint16_t)rank : RANK_COUNT - 1;
}
