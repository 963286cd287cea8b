#include "lang/promela/cast.h"

#include <limits.h>

enum {
    MISSES_FORGIVEN = 1, /* before a parameter is a variable in all processes of its type */
    ROLE_MISSES = UINT16_MAX,
};

static role *find_role(const cast *of, const proctype *type, uint32_t pid)
{
    const map_value *found = map_find(&of->by_place, pair_key(type->number, pid));
    return found ? found->pointer : NULL;
}

role *pml_role(cast *of, const proctype *type, uint32_t pid)
{
    role *made = find_role(of, type, pid);
    if (made)
        return made;
    made = arena_new(of->arena, role);
    *made = (role){type, pid, arena_array(of->arena, interval, type->parameters.count),
                   of->channel_count + 1};
    for (size_t i = 0; i < type->parameters.count; i++)
        made->arguments[i] =
            pid == of->roles.count && pid < of->model->initial.count ? interval_of(0) : NO_CELL;
    of->channel_count += type->locals.channel_count;
    vec_push(of->arena, &of->roles, made);
    map_insert(of->arena, &of->by_place, pair_key(type->number, pid))->pointer = made;
    return made;
}

cast *pml_cast_new(arena *arena, const promela_syntax *model)
{
    cast *made = arena_new(arena, cast);
    *made = (cast){arena, model, .channel_count = model->globals.channel_count};
    for (uint32_t pid = 0; pid < model->initial.count; pid++)
        pml_role(made, model->initial.items[pid], pid);
    pml_forecast(made);
    return made;
}

/* How often this has gone wrong before. */
static uint64_t count_miss(cast *of, const proctype *type, uint32_t parameter)
{
    return map_insert(of->arena, &of->misses, pair_key(type->number, parameter))->number++;
}

/* It gets the arguments that the others of its type have. */
static void add_alike(cast *grown, const proctype *type, uint32_t pid)
{
    if (find_role(grown, type, pid))
        return;
    interval *arguments = pml_role(grown, type, pid)->arguments;
    vec_each (other, &grown->roles)
        for (size_t i = 0; (*other)->type == type && i < type->parameters.count; i++)
            arguments[i] = interval_hull(arguments[i], (*other)->arguments[i]);
}

/* Each miss adds twice as many pids as the one before. */
static void add_roles(cast *grown, const proctype *type, uint32_t pid)
{
    bool is_lower = false;
    vec_each (other, &grown->roles)
        is_lower |= (*other)->type == type && (*other)->pid > pid;
    if (is_lower && !grown->expects_deaths) {
        grown->expects_deaths = true;
        pml_forecast(grown);
        if (find_role(grown, type, pid))
            return;
    }
    uint64_t misses = count_miss(grown, type, ROLE_MISSES);
    uint32_t count = misses < CHAR_BIT ? 1U << misses : MOST_PROCESSES;
    for (; count && pid > 0 && pid < MOST_PROCESSES; count--)
        add_alike(grown, type, is_lower ? pid-- : pid++);
}

void pml_cast_grow(cast *grown, doubt proved)
{
    grown->expects_any_channel |= proved.kind == DOUBT_CHANNEL;
    if (proved.kind == DOUBT_ROLE)
        add_roles(grown, proved.type, proved.pid);
    if (proved.kind != DOUBT_ARGUMENT)
        return;
    bool is_common = count_miss(grown, proved.type, proved.parameter) >= MISSES_FORGIVEN;
    vec_each (each, &grown->roles)
        if ((*each)->type == proved.type && (is_common || (*each)->pid == proved.pid))
            (*each)->arguments[proved.parameter] = ANY_CELL;
}
