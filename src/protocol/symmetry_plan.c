#include "protocol/symmetry_plan.h"

typedef struct {
    arena *arena;
    const protocol_symmetry *symmetry;
    const bool *is_stored;
    uint32_t cell_count;
    symmetry_plan plan;
} planner;

static uint64_t weight_of(uint32_t shape, uint32_t role)
{
    return scramble(pair_key(shape + 1, role)) | 1;
}

/* Turns counts into empty slices with that much room after each. Returns the room in all. */
static uint32_t make_room(slice *part, uint32_t used)
{
    uint32_t end = used + part->count;
    *part = (slice){used, 0};
    return end;
}

static void sort_by_address(planner *work)
{
    symmetry_plan *plan = &work->plan;
    vec_each (index, &work->symmetry->indices)
        work->plan.surveys[index->address].indices.count++;
    vec_each (value, &work->symmetry->values)
        work->plan.surveys[value->address].values.count += work->is_stored[value->address];
    uint32_t indices = 0, values = 0;
    for (uint32_t address = 0; address < work->cell_count; address++) {
        work->plan.surveys[address].origin = work->plan.surveys[address].shape = address;
        indices = make_room(&work->plan.surveys[address].indices, indices);
        values = make_room(&work->plan.surveys[address].values, values);
    }
    vec_reserve(work->arena, &plan->indices, indices + 1);
    vec_reserve(work->arena, &plan->values, values + 1);
    vec_each (index, &work->symmetry->indices) {
        cell_survey *at = &work->plan.surveys[index->address];
        at->origin = at->shape -= index->member * index->stride;
        plan->indices.items[at->indices.first + at->indices.count++] =
            (plan_index){plan->sets.items[index->set].first + index->member, index->stride,
                         weight_of(index->stride, index->set + 1)};
    }
    vec_each (value, &work->symmetry->values) {
        slice *listed = &work->plan.surveys[value->address].values;
        if (work->is_stored[value->address])
            plan->values.items[listed->first + listed->count++] =
                (plan_value){value->address, value->first, plan->sets.items[value->set]};
    }
}

static void place_in_bags(planner *work)
{
    vec_each (bag, &work->symmetry->bags) {
        for (uint32_t offset = 0; offset < bag->slots * bag->stride; offset++) {
            cell_survey *at = &work->plan.surveys[bag->address + offset];
            at->shape -= offset - offset % bag->stride;
            if (!at->in || at->in->stride < bag->stride)
                at->in = bag;
        }
    }
}

bool symmetry_same_indices(const symmetry_plan *plan, uint32_t address, uint32_t other_address)
{
    slice first = plan->surveys[address].indices, second = plan->surveys[other_address].indices;
    if (first.count != second.count)
        return false;
    for (uint32_t i = 0; i < first.count; i++) {
        const plan_index *one = &plan->indices.items[first.first + i];
        const plan_index *other = &plan->indices.items[second.first + i];
        if (one->member != other->member || one->stride != other->stride)
            return false;
    }
    return true;
}

static bool is_trait(const planner *work, uint32_t address)
{
    const cell_survey *at = &work->plan.surveys[address];
    return work->is_stored[address] && !at->in && at->indices.count == 1 && !at->values.count;
}

static void list_traits(planner *work)
{
    symmetry_plan *plan = &work->plan;
    plan->parts = arena_array(work->arena, plan_part, work->cell_count);
    for (uint32_t address = 0; address < work->cell_count; address++) {
        const cell_survey *at = &work->plan.surveys[address];
        if (is_trait(work, address))
            plan->parts[address] =
                (plan_part){.weight = weight_of(at->shape, 0),
                            .member = plan->indices.items[at->indices.first].member};
    }
}

/* The cells have the indices of the first, and perhaps more that this leaves out of account. */
static void add_group(planner *work, slice addresses, uint32_t occupancy)
{
    symmetry_plan *plan = &work->plan;
    plan_group group = {
        {(uint32_t)plan->cells.count, 0}, work->plan.surveys[addresses.first].indices, occupancy};
    size_t mentions = group.indices.count;
    for (uint32_t address = addresses.first; addresses.count--; address++) {
        const cell_survey *at = &work->plan.surveys[address];
        if (!work->is_stored[address])
            continue;
        vec_push(work->arena, &plan->cells,
                 (plan_cell){address, at->values, weight_of(at->shape, 0)});
        group.cells.count++;
        mentions += at->values.count > 0;
    }
    if (!mentions || !group.cells.count)
        return;
    vec_push(work->arena, &plan->groups, group);
    for (uint32_t i = 0; i < group.cells.count; i++) {
        uint32_t *groups = plan->parts[plan->cells.items[group.cells.first + i].address].groups;
        groups[groups[0] != 0] = (uint32_t)plan->groups.count;
    }
}

static void list_groups(planner *work)
{
    for (uint32_t address = 0; address < work->cell_count; address++) {
        const cell_survey *at = &work->plan.surveys[address];
        if (at->in && (address - at->in->address) % at->in->stride == 0)
            add_group(work, (slice){address, at->in->stride},
                      work->is_stored[address] ? address : NO_CELL_ADDRESS);
        bool is_in_slot = at->in && symmetry_same_indices(&work->plan, address, at->in->address);
        if (!is_in_slot && work->is_stored[address] && !is_trait(work, address))
            add_group(work, (slice){address, 1}, NO_CELL_ADDRESS);
    }
}

symmetry_plan symmetry_plan_of(arena *arena, const protocol *of, const bool *is_stored)
{
    planner work = {.arena = arena,
                    .symmetry = &of->symmetry,
                    .is_stored = is_stored,
                    .cell_count = (uint32_t)of->program.cells.count};
    work.plan.surveys = arena_array(arena, cell_survey, work.cell_count);
    vec_reserve(arena, &work.plan.sets, of->symmetry.sizes.count + 1);
    vec_each (size, &of->symmetry.sizes) {
        vec_push(arena, &work.plan.sets, (slice){work.plan.member_count, *size});
        work.plan.member_count += *size;
    }
    sort_by_address(&work);
    place_in_bags(&work);
    list_traits(&work);
    list_groups(&work);
    return work.plan;
}
