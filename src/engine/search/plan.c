#include "engine/search/plan.h"

#include <stdlib.h>

#include "engine/search/effects.h"

enum {
    LOOSE_BUNDLE = 8,    /* commands */
    HEAVY_BUNDLE = 1500, /* nodes; a compiler is slow on long functions */
};

typedef struct {
    plan *plan;
    arena *arena;
    planned **planned; /* by command */
    VEC(planned *) unlinked;
    map menus;
} planner;

const code *plan_enclose(plan *in, const code *inner)
{
    if (!inner || !inner->returns)
        return inner;
    routine around = {.name = "", .body = inner, .result = ANY_CELL};
    return code_call(&in->program, arena_copy(in->arena, &around, sizeof around), NULL);
}

/* ---- Commands ---- */

static const code *seeking(plan *in, const command *guarded)
{
    program *owner = &in->program;
    uint32_t address = vec_last(&guarded->parameters).address;
    interval range = owner->cells.items[address].range;
    const code *place = code_constant(owner, (cell)address), *last = code_load(owner, place, range);
    const code *is_below =
        code_binary(owner, CODE_LESS, last, code_constant(owner, range.high), (span){0});
    const code *next = code_binary(owner, CODE_ADD, last, code_constant(owner, 1), (span){0});
    const code *goes_on =
        code_and(owner, is_below, code_not(owner, plan_enclose(in, guarded->guard)));
    return code_while(owner, goes_on, code_store(owner, place, next));
}

static planned *plan_command(planner *with, const command *origin)
{
    if (with->planned[origin->id])
        return with->planned[origin->id];
    plan *in = with->plan;
    planned *made = with->planned[origin->id] = arena_new(with->arena, planned);
    made->origin = origin;
    made->choice_count = command_choice_count(in->protocol, origin);
    made->guard = made->seek = NO_ENTRY;
    if (origin->parameters.count && origin->guard) {
        made->guard = vm_add(in->image, origin->guard);
        made->seek = vm_add(in->image, seeking(in, origin));
    }
    if (origin->next)
        vec_push(with->arena, &with->unlinked, made);
    return made;
}

/* ---- Bundles ---- */

static const code *guard_bit(plan *in, const command *guarded, uint32_t bit)
{
    const code *set = code_constant(&in->program, (cell)bit);
    if (!guarded->guard || guarded->parameters.count)
        return set;
    return code_if(&in->program, plan_enclose(in, guarded->guard), set,
                   code_constant(&in->program, 0));
}

/* Takes as many of the commands as suit one bundle. */
static bundle make_bundle(planner *with, const command *const *commands, size_t most)
{
    plan *in = with->plan;
    const planned **members = arena_array(with->arena, const planned *, most);
    const code *bits = code_constant(&in->program, 0);
    uint32_t count = 0;
    for (size_t weight = 0; count < most && weight < HEAVY_BUNDLE; count++) {
        members[count] = plan_command(with, commands[count]);
        bits = code_binary(&in->program, CODE_BIT_OR, bits,
                           guard_bit(in, commands[count], 1U << count), (span){0});
        weight += code_size(commands[count]->guard, HEAVY_BUNDLE);
    }
    uint32_t all = (1U << count) - 1;
    bool is_sure = code_is_constant(bits) && (uint32_t)bits->low == all;
    return (bundle){
        .guards = is_sure ? NO_ENTRY : vm_add(in->image, bits), .all = all, .commands = members};
}

static bundle_vec make_bundles(planner *with, const menu *commands, size_t most_in_one)
{
    bundle_vec made = {0};
    for (size_t done = 0; done < commands->count;
         done += (size_t)__builtin_popcount(vec_last(&made).all)) {
        size_t left = commands->count - done;
        vec_push(
            with->arena, &made,
            make_bundle(with, commands->items + done, left < most_in_one ? left : most_in_one));
    }
    return made;
}

static void rank_bundles(planner *with, bundle_vec *bundles)
{
    menu *ranked = &with->plan->ranked;
    vec_each (each, bundles) {
        each->first_rank = (uint32_t)ranked->count;
        for (int i = 0; i < __builtin_popcount(each->all); i++) {
            vec_push(with->arena, ranked, each->commands[i]->origin);
            if (ranked->count <= UINT16_MAX && !with->plan->renames)
                with->planned[vec_last(ranked)->id]->lineage = (lineage)ranked->count;
        }
    }
}

/* ---- Menus ---- */

typedef struct {
    uint64_t key;
    size_t place;
    const command *command;
} keyed_command;

static int by_key(const void *first, const void *second)
{
    const keyed_command *left = first, *right = second;
    if (left->key != right->key)
        return left->key < right->key ? -1 : 1;
    return (left->place > right->place) - (left->place < right->place);
}

static keyed_command *sorted(planner *with, const menu *commands,
                             uint64_t (*key_of)(const plan *, const command *))
{
    keyed_command *all = arena_array(with->arena, keyed_command, commands->count);
    for (size_t i = 0; i < commands->count; i++)
        all[i] = (keyed_command){key_of(with->plan, commands->items[i]), i, commands->items[i]};
    qsort(all, commands->count, sizeof *all, by_key);
    return all;
}

static uint64_t source_key(const plan *in, const command *keyed)
{
    uint32_t control = control_cell(in->protocol, keyed);
    return pair_key(control, control == NO_CELL_ADDRESS ? 0 : keyed->source);
}

static bool is_same_menu(const menu *first, const menu *second)
{
    for (size_t i = 0; i < first->count && i < second->count; i++)
        if (first->items[i] != second->items[i])
            return false;
    return first->count == second->count;
}

/* The commands have one source. Inside an atomic sequence they are mostly its whole menu. */
static bundle_vec bundles_at_source(planner *with, const menu *commands)
{
    const plan *in = with->plan;
    const command *first = commands->items[0];
    if (control_cell(in->protocol, first) != NO_CELL_ADDRESS &&
        is_same_menu(commands,
                     &in->protocol->actors.items[first->actor].points.items[first->source].menu))
        return in->arm_of[first->actor].points[first->source].bundles;
    return make_bundles(with, commands, MOST_IN_BUNDLE);
}

static arm make_arm(planner *with, const keyed_command *first, const keyed_command *end)
{
    arm made = {.address = (uint32_t)(first->key >> 32), .first = (uint32_t)first->key};
    made.count = (uint32_t)end[-1].key - made.first + 1;
    made.points = arena_array(with->arena, planned_point, made.count);
    while (first < end) {
        menu here = {0};
        uint64_t key = first->key;
        for (; first < end && first->key == key; first++)
            vec_push(with->arena, &here, first->command);
        made.points[(uint32_t)key - made.first].bundles = bundles_at_source(with, &here);
    }
    return made;
}

static const planned_menu *plan_menu(planner *with, const menu *commands)
{
    const map_value *known = map_find(&with->menus, (uintptr_t)commands);
    if (known)
        return known->constant;
    planned_menu *made = arena_new(with->arena, planned_menu);
    const keyed_command *first = sorted(with, commands, source_key), *end = first + commands->count;
    for (const keyed_command *next = first; first < end; first = next) {
        while (next < end && next->key >> 32 == first->key >> 32)
            next++;
        vec_push(with->arena, &made->arms, make_arm(with, first, next));
    }
    map_insert(with->arena, &with->menus, (uintptr_t)commands)->constant = made;
    return made;
}

/* ---- Actors ---- */

static void judge_points(plan *in, const plan_request *request)
{
    const protocol *of = in->protocol;
    point_standing **standings =
        request->hurries && !of->idling_is_deadlock && !in->renames
            ? find_independence(in->arena, in->dossier, &in->needs, &request->onlooker)
            : NULL;
    in->arm_of = arena_array(in->arena, arm, of->actors.count);
    for (uint32_t i = 0; i < of->actors.count; i++) {
        const actor *member = &of->actors.items[i];
        if (member->address == NO_CELL_ADDRESS)
            continue;
        planned_point *points = arena_array(in->arena, planned_point, member->points.count);
        in->arm_of[i] = (arm){member->address, 0, (uint32_t)member->points.count, points};
        vec_push(in->arena, &in->placed_actors, i);
        bool is_hurried = false;
        for (size_t point = 0; standings && point < member->points.count; point++) {
            points[point].standing = standings[i][point];
            is_hurried |= standings[i][point].kind != POINT_DEPENDENT;
            if (standings[i][point].kind == POINT_PROMISED) {
                points[point].promise =
                    vm_add(in->image, member->points.items[point].independent_when);
                in->has_promises = true;
            }
        }
        if (is_hurried)
            vec_push(in->arena, &in->hurried_actors, i);
    }
}

/* Guards that begin with the same cell tend to go stale together. */
static uint64_t first_read_key(const plan *in, const command *keyed)
{
    const footprint *print = &in->dossier->footprints[keyed->id];
    return print->uses.count ? (uint64_t)print->uses.items[0].addresses.low : 0;
}

static void plan_loose_commands(planner *with, bool keeps_order)
{
    plan *in = with->plan;
    menu loose = {0};
    vec_each (member, &in->protocol->actors)
        if (member->address == NO_CELL_ADDRESS && member->points.count)
            vec_each (each, &member->points.items[0].menu)
                vec_push(with->arena, &loose, *each);
    const keyed_command *order = sorted(with, &loose, first_read_key);
    for (size_t i = 0; i < loose.count && !keeps_order; i++)
        loose.items[i] = order[i].command;
    in->loose = make_bundles(with, &loose, LOOSE_BUNDLE);
    rank_bundles(with, &in->loose);

    in->wakes = arena_array(with->arena, uint64_t, in->layout.fields.count);
    for (size_t i = 0; i < in->loose.count; i++) {
        const bundle *each = &in->loose.items[i];
        for (int member = 0; member < __builtin_popcount(each->all); member++)
            ranges_each(address, &in->dossier->footprints[each->commands[member]->origin->id]
                                      .guard_reads) if (in->layout.field_of[address] != NO_FIELD)
                in->wakes[in->layout.field_of[address]] |= UINT64_C(1) << i % 64;
    }
}

plan *plan_new(arena *arena, const dossier *of, const plan_request *request)
{
    const protocol *whole = of->protocol;
    plan *made = arena_new(arena, plan);
    *made = (plan){.arena = arena,
                   .dossier = of,
                   .protocol = whole,
                   .program = whole->program,
                   .tidy = NO_ENTRY};
    made->program.arena = arena;
    made->image = vm_image_new(arena, &made->program, request->tier);
    made->renames = request->renames && whole->symmetry.sizes.count;
    if (made->renames && whole->symmetry.tidy)
        made->tidy = vm_add(made->image, whole->symmetry.tidy);
    made->needs = needs_find(arena, of, request->onlooker.observed,
                             request->onlooker.observed_count, request->keeps_all);
    made->layout = layout_new(arena, &whole->program, of->values, made->needs.is_stored,
                              request->spare_values);
    judge_points(made, request);
    made->is_exact = made->needs.keeps_all && !made->hurried_actors.count && !made->renames;

    planner with = {.plan = made,
                    .arena = arena,
                    .planned = arena_array(arena, planned *, whole->commands.count)};
    vec_each (number, &made->placed_actors) {
        const actor *member = &whole->actors.items[*number];
        for (size_t point = 0; point < member->points.count; point++) {
            bundle_vec *bundles = &made->arm_of[*number].points[point].bundles;
            *bundles = make_bundles(&with, &member->points.items[point].menu, MOST_IN_BUNDLE);
            rank_bundles(&with, bundles);
        }
    }
    plan_loose_commands(&with, request->keeps_order);
    if (whole->start.count)
        made->start = plan_menu(&with, &whole->start);
    while (with.unlinked.count) {
        planned *linked = vec_pop(&with.unlinked);
        linked->next = plan_menu(&with, linked->origin->next);
    }
    compile_effects(made, with.planned, !request->keeps_all);
    return made;
}
