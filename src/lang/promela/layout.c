/* The cells of variables, channels and processes, and their initial values. */
#include "lang/promela/estimate.h"
#include "lang/promela/lower.h"

interval pml_range(const lowering *l, scalar_type of, interval values)
{
    cell channels = (cell)l->cast->channel_count;
    if (of.is_channel) /* in SPIN it is a byte, and some models keep other bytes in it */
        return (interval){0, l->cast->expects_any_channel && channels < UINT8_MAX ? UINT8_MAX
                                                                                  : channels};
    return interval_is_empty(values) ? interval_of(0) : values;
}

uint32_t pml_address(const lowering *l, const variable *of)
{
    return (of->owner && l->self ? l->self->addresses : l->addresses)[of->number];
}

bool pml_is_constant(const lowering *l, const variable *checked)
{
    return l->program->cells.items[pml_address(l, checked)].kind == CELL_CONSTANT;
}

static uint32_t add_cells(lowering *l, uint64_t count, interval range, span place)
{
    uint32_t first = (uint32_t)l->program->cells.count;
    if (first + count > MOST_CELLS)
        refuse(l->messages, place, "a state has more than %d values", MOST_CELLS);
    budget_spend(arena_budget(l->arena), count);
    for (uint64_t i = 0; i < count; i++)
        program_add_cell(l->program,
                         (cell_info){CELL_STATE, interval_has(range, 0) ? 0 : range.low, range});
    return first;
}

/* Of a variable of `l->self`, or with no process a global. */
static cell first_channel(const lowering *l, const variable *of)
{
    return (cell)(of->first_channel + (l->self ? l->self->role->first_channel : 1));
}

static const code *initial_value(lowering *l, const variable *whole, uint32_t element)
{
    const term *initial = pml_initial_term(whole, element);
    if (initial)
        return pml_wrap(l, whole->type, pml_value(l, initial), initial->place);
    return pml_int(l, whole->shape ? first_channel(l, whole) + (cell)element : 0);
}

const code *pml_initialise(lowering *l, const variable *whole, bool is_zero)
{
    bool is_uniform = whole->initial.count <= 1 && !whole->shape;
    const code *effect = NULL;
    for (uint32_t i = 0; i < (is_uniform ? 1 : whole->size); i++) {
        const code *value = initial_value(l, whole, i);
        if (!is_zero || !pml_is_false(value))
            pml_then(l, &effect,
                     pml_fill(l, pml_address(l, whole) + i, is_uniform ? whole->size : 1, value));
    }
    return effect;
}

static void add_bank(lowering *l, const variable *declared)
{
    const channel_shape *shape = declared->shape;
    bank made = {declared, l->self, .first = first_channel(l, declared)};
    made.lengths = add_cells(l, shape->capacity ? declared->size : 0,
                             (interval){0, (cell)shape->capacity}, declared->place);
    made.fields = (uint32_t)l->program->cells.count;
    vec_each (field, &shape->fields)
        add_cells(l, (uint64_t)declared->size * shape->capacity,
                  pml_range(l, field->type, field->values), declared->place);
    vec_push(l->arena, &l->banks, made);
}

static void add_banks(lowering *l, const frame *declared, const process *owner)
{
    l->self = owner;
    vec_each (each, &declared->variables)
        if ((*each)->shape)
            add_bank(l, *each);
    l->self = NULL;
}

static void make_constant(lowering *l, uint32_t address, cell value)
{
    l->program->cells.items[address] = (cell_info){CELL_CONSTANT, value, interval_of(value)};
}

/* Writes the initial values to `values`, unless one of them is not a constant. */
static bool fold_initial_values(lowering *l, const variable *whole, cell *values)
{
    const code *value = NULL;
    for (uint32_t i = 0; i < whole->size; i++) {
        if (i == 0 || whole->initial.count > 1 || whole->shape)
            value = initial_value(l, whole, i);
        if (!code_is_constant(value))
            return false;
        values[i] = value->low;
    }
    return true;
}

/* Returns the code that initialises it. That of a process which is there from the start is also
 * added to `*at_start`, unless the initial values of the cells do the job. */
static const code *add_variable(lowering *l, const variable *whole, const code **at_start)
{
    uint32_t first =
        add_cells(l, whole->size, pml_range(l, whole->type, whole->values), whole->place);
    (l->self ? l->self->addresses : l->addresses)[whole->number] = first;
    if (whole->is_parameter || whole->starts_late)
        return NULL;
    cell *values = arena_array(l->arena, cell, whole->size);
    bool is_known = fold_initial_values(l, whole, values);
    for (uint32_t i = 0; is_known && i < whole->size; i++)
        if (!whole->is_written)
            make_constant(l, first + i, values[i]);
        else if (at_start)
            l->program->cells.items[first + i].initial = values[i];
    if (is_known && (!whole->is_written || !whole->owner))
        return NULL;
    const code *effect = pml_initialise(l, whole, true);
    if (!is_known && at_start)
        pml_then(l, at_start, effect);
    return effect;
}

static void fix_arguments(lowering *l)
{
    const term_vec *parameters = &l->self->type->parameters;
    for (size_t i = 0; i < parameters->count; i++) {
        const variable *parameter = parameters->items[i]->variable;
        interval given = l->self->role->arguments[i];
        if (!parameter->is_written && parameter->size == 1 && interval_is_single(given))
            make_constant(l, pml_address(l, parameter), given.low);
    }
}

static void add_process(lowering *l, process *made, const code **at_start)
{
    const proctype *type = made->type;
    l->self = made;
    made->addresses = arena_array(l->arena, uint32_t, type->locals.variables.count);
    vec_each (local, &type->locals.variables)
        if ((*local)->is_parameter)
            add_variable(l, *local, at_start);
    fix_arguments(l);
    vec_each (local, &type->locals.variables)
        if (!(*local)->is_parameter)
            pml_then(l, &made->start, add_variable(l, *local, at_start));

    index_vec *locals = &l->protocol->actors.items[made->actor].locals;
    vec_each (local, &type->locals.variables)
        for (uint32_t i = 0; !pml_is_constant(l, *local) && i < (*local)->size; i++)
            vec_push(l->arena, locals, pml_address(l, *local) + i);
    l->self = NULL;
}

static void add_actor(lowering *l, const role *played)
{
    const proctype *type = played->type;
    bool is_initial = l->processes.count < l->model->initial.count;
    process made = {played, type, .actor = (uint32_t)l->processes.count};
    made.control = add_cells(l, 1, (interval){0, (cell)type->flow->points.count}, type->place);
    l->program->cells.items[made.control].initial = is_initial;
    if (l->model->sets_priorities) {
        made.priority = add_cells(l, 1, (interval){0, UINT8_MAX}, type->place);
        l->program->cells.items[made.priority].initial = is_initial ? type->priority : 0;
    }
    vec_push(l->arena, &l->processes, made);
    vec_push(l->arena, &l->protocol->actors,
             (actor){.name = arena_format(l->arena, "%s(%u)", type->name, played->pid),
                     .address = made.control});
}

static void add_process_count(lowering *l)
{
    const cell initial = (cell)l->model->initial.count;
    interval counts = interval_of(initial);
    bool can_run = false;
    vec_each (each, &l->cast->roles) {
        cell pid = (cell)(*each)->pid;
        counts = interval_hull(counts, (interval){pid + !(*each)->type->flow->can_end, pid + 1});
        can_run |= (*each)->type->flow->can_run;
    }
    l->process_count = add_cells(l, 1, counts, (span){0});
    l->program->cells.items[l->process_count].initial = initial;
    if (!can_run && !vec_last(&l->model->initial)->flow->can_end)
        make_constant(l, l->process_count, initial);
    if (l->model->reads_last)
        l->last_mover = add_cells(l, 1, (interval){0, counts.high - 1}, (span){0});
}

void pml_lay_out(lowering *l)
{
    const code *at_start = NULL;
    add_process_count(l);
    const proctype *trace = l->model->trace;
    if (trace) {
        l->trace_point =
            add_cells(l, 1, (interval){0, (cell)trace->flow->points.count}, trace->place);
        l->program->cells.items[l->trace_point].initial = 1;
    }
    vec_each (played, &l->cast->roles)
        add_actor(l, *played);
    add_banks(l, &l->model->globals, NULL);
    vec_each (each, &l->processes)
        add_banks(l, &each->type->locals, each);
    l->addresses = arena_array(l->arena, uint32_t, l->model->globals.variables.count);
    vec_each (global, &l->model->globals.variables)
        add_variable(l, *global, &at_start);
    vec_each (each, &l->processes)
        add_process(l, each, each->actor < l->model->initial.count ? &at_start : NULL);
    if (at_start)
        vec_push(
            l->arena, &l->protocol->start,
            protocol_add_command(l->protocol, (command){.actor = NO_ACTOR, .effect = at_start}));
}
