/* A party whose effect could matter to another, or could fault, only notes in its seat's cell which
 * effect is due. The last command of the chain runs them all. A cell that one seat may write and
 * another may touch is put back after each effect, and gets its new value at the end. */
#include "lang/ks/joint.h"

typedef struct {
    uint32_t address;
    uint32_t first_seat; /* that touches it */
    bool is_written, is_contested;
    uint32_t before, after; /* scratch cells */
} touched_cell;

typedef struct {
    code_vec effects; /* the number in the seat's cell counts these from 1 */
    span place;
} seat;

typedef struct {
    ks_model *model;
    arena *scratch;
    seat *seats;
    uint32_t current;
    VEC(touched_cell) touched;
    map by_address, written_by_seat;
} deferral;

static const code *load(ks_model *model, uint32_t address)
{
    return code_load(model->program, ks_number(model, (cell)address),
                     model->program->cells.items[address].range);
}

static const code *store(ks_model *model, uint32_t address, const code *value)
{
    return code_store(model->program, ks_number(model, (cell)address), value);
}

static void append(ks_model *model, const code **to, const code *added)
{
    *to = code_sequence(model->program, *to, added);
}

static const code *if_then(ks_model *model, const code *condition, const code *then)
{
    return code_if(model->program, condition, then, ks_number(model, 0));
}

static const code *differ(ks_model *model, uint32_t first, uint32_t second)
{
    return code_binary(model->program, CODE_UNEQUAL, load(model, first), load(model, second),
                       (span){0});
}

/* All joint moves use the same cells. */
static uint32_t seat_cell(ks_model *model, uint32_t number)
{
    map_value *known = map_insert(model->arena, &model->seat_cells, number);
    if (!known->number) {
        known->number =
            program_add_cell(model->program, (cell_info){CELL_SCRATCH, 0, {0, KS_MOST_COMMANDS}}) +
            1;
        vec_push(model->arena, &model->protocol->carried, (uint32_t)known->number - 1);
    }
    return (uint32_t)known->number - 1;
}

static void note_access(void *context, interval addresses, bool writes)
{
    deferral *d = context;
    for (uint32_t address = (uint32_t)addresses.low; address <= (uint32_t)addresses.high;
         address++) {
        ks_spend(d->model, 1);
        if (d->model->program->cells.items[address].kind != CELL_STATE)
            continue;
        map_value *known = map_insert(d->scratch, &d->by_address, address);
        if (!known->number) {
            vec_push(d->scratch, &d->touched, (touched_cell){address, .first_seat = d->current});
            known->number = d->touched.count;
        }
        touched_cell *touched = &d->touched.items[known->number - 1];
        touched->is_written |= writes;
        touched->is_contested |= touched->first_seat != d->current;
        if (writes)
            map_insert(d->scratch, &d->written_by_seat, pair_key(d->current, address));
    }
}

/* Runs the one of `count` effects, numbered from `first`, that `due` names. */
static const code *dispatch(ks_model *model, const code *due, const code *const *effects,
                            size_t first, size_t count)
{
    if (count == 1)
        return first ? effects[first - 1] : ks_number(model, 0);
    size_t half = count / 2;
    const code *is_lower = code_binary(model->program, CODE_LESS, due,
                                       ks_number(model, (cell)(first + half)), (span){0});
    const code *lower = dispatch(model, due, effects, first, half);
    return code_if(model->program, is_lower, lower,
                   dispatch(model, due, effects, first + half, count - half));
}

static const char *cell_name(const ks_model *model, uint32_t address)
{
    vec_each (each, &model->variables)
        if (address - (*each)->address < (*each)->size)
            return (*each)->name;
    return "";
}

static const code *set_aside(ks_model *model, const touched_cell *changed, span place)
{
    const char *complaint =
        arena_format(model->arena, "two components change `%s` to different values in one step",
                     cell_name(model, changed->address));
    const code *clashes = code_and(model->program, differ(model, changed->after, changed->before),
                                   differ(model, changed->after, changed->address));
    const code *body =
        if_then(model, clashes, code_fail(model->program, code_error(place, complaint)));
    append(model, &body, store(model, changed->after, load(model, changed->address)));
    append(model, &body, store(model, changed->address, load(model, changed->before)));
    return if_then(model, differ(model, changed->address, changed->before), body);
}

static const code *run_all(deferral *d, uint32_t seat_count)
{
    ks_model *model = d->model;
    const code *body = NULL, *commit = NULL;
    VEC(touched_cell) contested = {0};
    vec_each (each, &d->touched) {
        if (!each->is_contested || !each->is_written)
            continue;
        cell_info copy = model->program->cells.items[each->address];
        copy.kind = CELL_SCRATCH;
        each->before = program_add_cell(model->program, copy);
        each->after = program_add_cell(model->program, copy);
        append(model, &body,
               store(model, each->after, store(model, each->before, load(model, each->address))));
        append(model, &commit, store(model, each->address, load(model, each->after)));
        vec_push(d->scratch, &contested, *each);
    }
    for (uint32_t i = seat_count; i-- > 0;) {
        const seat *own = &d->seats[i];
        ks_spend(model, contested.count);
        if (own->effects.count)
            append(model, &body,
                   dispatch(model, load(model, seat_cell(model, i)), own->effects.items, 0,
                            own->effects.count + 1));
        vec_each (each, &contested)
            if (map_find(&d->written_by_seat, pair_key(i, each->address)))
                append(model, &body, set_aside(model, each, own->place));
    }
    append(model, &body, commit);
    if (!body)
        return NULL;
    routine *all = arena_new(model->arena, routine);
    *all = (routine){.name = "joint step", .body = body, .result = ANY_CELL};
    return code_call(model->program, all, &body);
}

static bool must_wait(const ks_party *party)
{
    const code *effect = party->edge->effect;
    return effect && (party->edge->effect_shares || (effect->may_fault && party->command->next));
}

void ks_defer_effects(ks_joint *joint)
{
    ks_model *model = joint->model;
    deferral d = {model, joint->scratch,
                  .seats = arena_array(joint->scratch, seat, joint->seat_count)};
    vec_each (party, &joint->parties) {
        if (!must_wait(party))
            continue;
        seat *own = &d.seats[d.current = party->seat];
        own->place = party->edge->written->place;
        vec_push(d.scratch, &own->effects, party->edge->effect);
        ks_each_access(model, party->edge->effect, note_access, &d);
        party->command->effect =
            store(model, seat_cell(model, party->seat), ks_number(model, (cell)own->effects.count));
    }
    const code *clear = NULL, *finish = run_all(&d, joint->seat_count);
    for (uint32_t i = 0; i < joint->seat_count; i++)
        if (d.seats[i].effects.count)
            append(model, &clear, store(model, seat_cell(model, i), ks_number(model, 0)));
    vec_each (first, &joint->first) {
        command *opening = model->protocol->commands.items[(*first)->id];
        opening->effect = code_sequence(model->program, clear, opening->effect);
    }
    vec_each (party, &joint->parties)
        if (!party->command->next)
            append(model, &party->command->effect, finish);
}
