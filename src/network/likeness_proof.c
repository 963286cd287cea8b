/* Proves that an exchange maps a network or a query to itself: every edge and location must get the
 * form that some one had before, and a query the form that it had. */
#include "network/likeness_form.h"

/* ---- Queries ---- */

static bool may_fault(const predicate *read)
{
    return read && (read->op == PREDICATE_GUARD ? read->guard->may_fault || read->guard->loops
                                                : may_fault(read->left) || may_fault(read->right));
}

static uint32_t form_of_predicate(likeness_prover *by, const predicate *read, bool ignores_order);

static void push_parts(likeness_prover *by, const predicate *read, predicate_op op)
{
    if (read->op != op) {
        vec_push(by->arena, &by->terms, form_of_predicate(by, read, true));
        return;
    }
    push_parts(by, read->left, op);
    push_parts(by, read->right, op);
}

static uint32_t form_of_predicate(likeness_prover *by, const predicate *read, bool ignores_order)
{
    if (!read || read->op == PREDICATE_GUARD)
        return form_of(by, read ? read->guard : NULL, ROLE_DATA);
    uint32_t form = FORM(by, TAG_PREDICATE, read->op);
    if (ignores_order && read->op >= PREDICATE_AND) {
        size_t first = by->terms.count;
        push_parts(by, read, read->op);
        return form_with_terms(by, form, first);
    }
    form = form_with(by, form, form_of_predicate(by, read->left, ignores_order));
    return form_with(by, form, form_of_predicate(by, read->right, ignores_order));
}

uint32_t query_form(likeness_prover *by, const query *read)
{
    prover_begin_turn(by);
    uint32_t form = FORM(by, TAG_QUERY, read->kind);
    form = form_with(by, form, form_of_predicate(by, read->p, !may_fault(read->p)));
    form = form_with(by, form, form_of_predicate(by, read->q, !may_fault(read->q)));
    const uint32_t *clocks = by->tried->images[THING_CLOCK];
    vec_each (each, &read->measures) {
        form = form_with(by, form, form_of(by, each->value, ROLE_DATA));
        form = form_with(by, form_with(by, form, clocks[each->clock]), clocks[each->minus]);
    }
    return by->fits ? form : NO_FORM;
}

/* ---- The network ---- */

static void expect(likeness_prover *by, uint32_t form)
{
    if (by->is_learning)
        map_insert(by->arena, &by->known, form);
    by->fits &= map_find(&by->known, form) != NULL;
}

static void read_edge(likeness_prover *by, uint32_t address, const edge *step)
{
    uint32_t guard = form_of(by, step->guard, ROLE_DATA);
    uint32_t update = form_of(by, step->update, ROLE_NONE);
    uint32_t used = step->channel ? form_of_lookup(by, step->channel, THING_CHANNEL, 1) : NO_FORM;
    uint32_t form =
        FORM(by, TAG_EDGE, address, step->source, step->target, guard, update, used, step->sends);
    vec_each (selected, &step->selections)
        form = form_with(by, form, by->tried->images[THING_CELL][selected->address]);
    expect(by, form);
}

/* A process is known by the cell that holds its location. */
static void read_process(likeness_prover *by, const process *read)
{
    const flows *data = by->tried->flows;
    uint32_t address = by->tried->images[THING_CELL][read->address];
    bool must_keep_its_turn = data->receivers_clash && address != read->address;
    by->fits &= !is_holder(by->tried, read->address);
    expect(by, FORM(by, TAG_PROCESS, address, (uint32_t)read->priority));
    for (uint32_t i = 0; i < read->locations.count && by->fits; i++) {
        const location *at = &read->locations.items[i];
        uint32_t invariant = form_of(by, at->invariant, ROLE_DATA);
        expect(by, FORM(by, TAG_LOCATION, address, i, at->is_urgent, at->is_committed, invariant));
    }
    for (size_t i = 0; i < read->edges.count && by->fits; i++) {
        by->fits &=
            !(must_keep_its_turn && receives_broadcast(data->network, &read->edges.items[i]));
        read_edge(by, address, &read->edges.items[i]);
    }
}

/* Those that move go first, since most guesses fail there. */
static bool read_processes(likeness_prover *by)
{
    prover_begin_turn(by);
    const uint32_t *images = by->tried->images[THING_CELL];
    for (int stays = 0; stays < 2; stays++)
        vec_each (each, &by->tried->flows->network->processes)
            if (by->fits && (images[each->address] == each->address) == stays)
                read_process(by, each);
    return by->fits;
}

static bool are_like_cells(const exchange *tried, uint32_t first, uint32_t second)
{
    const cell_info *cells = tried->flows->network->program.cells.items;
    cell_info one = cells[first], other = cells[second];
    return one.kind == other.kind && one.range.low == other.range.low &&
           one.range.high == other.range.high &&
           (one.kind != CELL_CONSTANT || one.initial == other.initial) &&
           is_holder(tried, first) == is_holder(tried, second);
}

static bool are_like_channels(const network *of, uint32_t first, uint32_t second)
{
    channel one = of->channels.items[first], other = of->channels.items[second];
    return one.is_urgent == other.is_urgent && one.is_broadcast == other.is_broadcast &&
           one.priority == other.priority;
}

static bool can_hold_names(const exchange *tried)
{
    const program *data = &tried->flows->network->program;
    budget_spend(tried->flows->budget, data->cells.count / 4);
    for (uint32_t address = 0; address < data->cells.count; address++) {
        cell_info info = data->cells.items[address];
        if (is_holder(tried, address) &&
            (info.kind == CELL_CONSTANT || !interval_has(info.range, tried->names[0]) ||
             !interval_has(info.range, tried->names[1])))
            return false;
    }
    return true;
}

bool keeps_network(likeness_prover *by, const family_member *first, const family_member *second)
{
    const index_vec *ones = first->things, *others = second->things;
    bool fits = by->tried->images[THING_CLOCK][0] == 0;
    for (size_t i = 0; i < ones[THING_CELL].count; i++)
        fits &= are_like_cells(by->tried, ones[THING_CELL].items[i], others[THING_CELL].items[i]);
    for (size_t i = 0; i < ones[THING_CHANNEL].count; i++)
        fits &= are_like_channels(by->tried->flows->network, ones[THING_CHANNEL].items[i],
                                  others[THING_CHANNEL].items[i]);
    return fits && read_processes(by) && can_hold_names(by->tried);
}

likeness_prover *likeness_prover_new(arena *arena, const exchange *tried)
{
    likeness_prover *made = arena_new(arena, likeness_prover);
    *made = (likeness_prover){
        arena, tried, .is_learning = true,
        .memos = arena_array(arena, memo, tried->flows->network->program.code_count)};
    read_processes(made);
    made->is_learning = false;
    return made;
}
