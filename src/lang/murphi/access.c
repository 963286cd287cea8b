/* Reads and writes cells, and keeps track of which can be undefined.
 *
 * A cell that is known to be undefined need not really hold that value, as long as every read of it
 * folds. So a local is blanked, and a state cell gets room for undefined, only where a read or the
 * end of a start state can see it. */
#include "lang/murphi/lower.h"

enum {
    WIDEST_SCANNED = 256,
    MOST_COPIED_SINGLY = 12,
    MOST_STARTED_SINGLY = 1 << 14,
};

static void allow_undefined(mu_lowering *work, uint32_t leaf)
{
    work->is_stale |= work->cells.items[leaf].is_trusted && !work->knows->may_be_undefined[leaf];
    work->knows->may_be_undefined[leaf] = true;
}

static interval values_in(mu_lowering *work, interval span)
{
    const mu_cell *first = &work->cells.items[span.low];
    if (span.high - span.low >= WIDEST_SCANNED) {
        bool is_defined = mu_is_state(work, span.low) && !work->is_starting &&
                          !work->knows->may_be_undefined[first->leaf];
        work->cells.items[first->leaf].is_trusted |= is_defined;
        return is_defined ? first->type->values : first->usual;
    }
    interval values = NO_CELL;
    for (cell address = span.low; address <= span.high; address++)
        if (work->cells.items[address].leaf == first->leaf)
            values = interval_hull(values, mu_known(work, (uint32_t)address));
    return values;
}

static void note_read(mu_lowering *work, interval span, interval values)
{
    const mu_cell *read = &work->cells.items[span.low];
    if (values.low >= read->type->values.low)
        return;
    if (mu_is_state(work, span.low))
        allow_undefined(work, read->leaf);
    else
        work->cells.items[read->leaf].needs_blank = true;
}

static void note_write(mu_lowering *work, interval span, interval values)
{
    const mu_cell *written = &work->cells.items[span.low];
    if (mu_is_state(work, span.low) && values.low < written->type->values.low)
        allow_undefined(work, written->leaf);
    if (interval_is_single(span))
        mu_learn(work, (uint32_t)span.low, values);
    else
        mu_blur(work, span, values);
}

static interval shifted(interval span, uint32_t offset)
{
    return (interval){span.low + (cell)offset, span.high + (cell)offset};
}

const code *mu_load(mu_lowering *work, mu_place from)
{
    interval values = values_in(work, from.span);
    if (interval_is_single(values))
        return mu_then(work, from.address, mu_number(work, values.low));
    note_read(work, from.span, values);
    return code_load(work->program, from.address, values);
}

void mu_expose(mu_lowering *work, mu_place read, uint32_t size)
{
    mu_spend(work, size / 16);
    for (uint32_t i = 0; i < size; i++)
        note_read(work, shifted(read.span, i), values_in(work, shifted(read.span, i)));
}

const code *mu_store(mu_lowering *work, mu_place to, const code *value)
{
    if (value->is_dead_end)
        return mu_then(work, to.address, value);
    if (interval_is_single(to.span) && value->low == value->high) {
        interval held = mu_known(work, (uint32_t)to.span.low);
        if (held.low == value->low && held.high == value->low)
            return mu_then(work, to.address, value);
    }
    note_write(work, to.span, code_bounds(value));
    return code_store(work->program, to.address, value);
}

const code *mu_copy(mu_lowering *work, mu_place to, mu_place from, uint32_t size)
{
    mu_spend(work, size / 16);
    uint32_t most = work->is_starting ? MOST_STARTED_SINGLY : MOST_COPIED_SINGLY;
    if (size && (!interval_is_single(from.span) || size > most)) {
        for (uint32_t i = 0; i < size; i++) {
            interval values = values_in(work, shifted(from.span, i));
            note_read(work, shifted(from.span, i), values);
            note_write(work, shifted(to.span, i), values);
        }
        return code_block(work->program, CODE_COPY, to.address, from.address, size);
    }
    const code *copy = NULL;
    to = mu_pin_place(work, to, &copy);
    from = mu_pin_place(work, from, &copy);
    code_list stores = {0};
    for (uint32_t i = 0; i < size; i++)
        vec_push(work->arena, &stores,
                 mu_store(work, mu_offset(work, to, i), mu_load(work, mu_offset(work, from, i))));
    return mu_then(work, copy, mu_join(work, stores, code_sequence, mu_number(work, 0)));
}

/* ---- What code touches ---- */

typedef struct {
    mu_lowering *work;
    mu_access_listener *listener;
    void *context;
    uint64_t fuel;
} access_search;

static void report(const access_search *search, const code *address, uint32_t size, bool writes,
                   const code *value)
{
    if (!address->is_dead_end)
        search->listener(search->work,
                         (mu_access){{address->low, address->high + (cell)size - 1}, writes, value},
                         search->context);
}

static void visit(access_search *search, const code *node)
{
    mu_lowering *work = search->work;
    if (!node || !(node->reads || node->writes) || work->visits.items[node->id] == work->search ||
        !search->fuel)
        return;
    search->fuel--;
    work->visits.items[node->id] = work->search;
    mu_spend(work, node->id % 16 == 0);
    for (size_t i = 0; i < 3; i++)
        visit(search, node->operands[i]);
    if (node->op == CODE_LOAD) {
        report(search, node->operands[0], 1, false, NULL);
    } else if (node->op == CODE_STORE) {
        report(search, node->operands[0], 1, true, node->operands[1]);
    } else if (node->op == CODE_COPY || node->op == CODE_SAME) {
        report(search, node->operands[0], node->number, node->op == CODE_COPY, NULL);
        report(search, node->operands[1], node->number, false, NULL);
    } else if (node->op == CODE_CALL) {
        for (uint32_t i = 0; i < node->routine->parameter_count; i++)
            visit(search, node->arguments[i]);
        visit(search, node->routine->body);
    }
}

bool mu_list_accesses(mu_lowering *work, const code *searched, uint64_t most_nodes,
                      mu_access_listener *listener, void *context)
{
    vec_reserve(work->arena, &work->visits, work->program->code_count);
    work->search++;
    access_search search = {work, listener, context, most_nodes};
    visit(&search, searched);
    return search.fuel > 0;
}

static void note_state_write(mu_lowering *work, mu_access access, void *found)
{
    *(bool *)found |= access.writes && mu_is_state(work, access.cells.low);
}

bool mu_writes_state(mu_lowering *work, const code *searched)
{
    bool found = false;
    if (searched->writes)
        mu_list_accesses(work, searched, UINT64_MAX, note_state_write, &found);
    return found;
}
