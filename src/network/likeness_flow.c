/* Where the values of a network go, and what in it depends on the order of its processes. */
#include "network/likeness_parts.h"

enum {
    LARGEST_SCALE = 1 << 15
};

/* ---- Links ---- */

bool is_link(const code *node)
{
    if (node->op != CODE_ADD && node->op != CODE_MULTIPLY)
        return node->op == CODE_CHECK;
    return !node->fault && code_is_constant(node->operands[1]) && node->operands[1]->low;
}

affine affine_of(const code *node)
{
    affine form = {node, 1, 0};
    for (; is_link(form.subject); form.subject = form.subject->operands[0]) {
        if (form.subject->op == CODE_CHECK)
            continue;
        int64_t scaled = form.scale * form.subject->operands[1]->low;
        if (form.subject->op == CODE_ADD)
            form.offset += scaled;
        else if (-LARGEST_SCALE <= scaled && scaled <= LARGEST_SCALE)
            form.scale = scaled;
        else
            break;
    }
    return form;
}

bool follow_links(const code *node, cell value, int64_t *result)
{
    *result = value;
    if (!is_link(node))
        return interval_has(code_bounds(node), value);
    if (!follow_links(node->operands[0], value, result))
        return false;
    if (node->op == CODE_CHECK)
        return interval_has(node->allowed, (cell)*result);
    cell constant = node->operands[1]->low;
    *result = node->op == CODE_ADD ? *result + constant : *result * constant;
    return true;
}

/* ---- Flows ---- */

static uint32_t leader_of(const flows *all, uint32_t element)
{
    uint32_t *leaders = all->leaders;
    for (; leaders[element] != element; element = leaders[element])
        leaders[element] = leaders[leaders[element]];
    return element;
}

uint32_t flow_of_cell(const flows *all, uint32_t address)
{
    return leader_of(all, address);
}

uint32_t flow_of_node(const flows *all, const code *node)
{
    return leader_of(all, (uint32_t)all->counts[THING_CELL] + node->id);
}

typedef struct {
    arena *arena;
    flows *flows;
    uint8_t *visits; /* by node: 1 once it is traced, and 2 once that was for its value */
} tracing;

/* Constants are shared, and belong to no flow. */
static void merge(tracing *work, uint32_t flow, const code *node)
{
    if (!code_is_constant(node))
        work->flows->leaders[flow_of_node(work->flows, node)] = leader_of(work->flows, flow);
}

static void trace(tracing *work, const code *node, bool is_used, const code *body);

static void trace_lookup(tracing *work, const code *number, thing_kind kind, const code *body)
{
    if (!code_is_constant(number))
        vec_push(work->arena, &work->flows->lookups, (lookup){number, kind});
    trace(work, number, true, body);
}

static void trace_access(tracing *work, const code *node, const code *body)
{
    const code *address = node->operands[0];
    affine form = affine_of(address);
    budget_spend(work->flows->budget, (uint64_t)((int64_t)address->high - address->low));
    each_yield (each, address, form, work->flows->counts[THING_CELL])
        merge(work, (uint32_t)each, node);
    trace_lookup(work, address, THING_CELL, body);
}

static void trace_into(tracing *work, uint32_t flow, const code *value, bool is_used,
                       const code *body)
{
    if (is_used)
        merge(work, flow, value);
    trace(work, value, is_used, body);
}

/* What a routine returns is in the flow of its `body`, which is NULL if nobody uses that. */
static void trace(tracing *work, const code *node, bool is_used, const code *body)
{
    uint8_t visit = 1 + (is_used || (body && node && node->returns));
    if (!node || code_is_constant(node) || work->visits[node->id] >= visit)
        return;
    work->visits[node->id] = visit;
    budget_spend(work->flows->budget, 1);
    work->flows->depends_on_order |= node->fault && is_gap(node->fault);
    const code *const *operands = node->operands;
    uint32_t own = flow_of_node(work->flows, node);
    switch (node->op) {
    case CODE_STORE:
        trace_into(work, own, operands[1], true, body);
        trace_access(work, node, body);
        return;
    case CODE_LOAD:
        trace_access(work, node, body);
        return;
    case CODE_CHECK:
        trace_into(work, own, operands[0], true, body);
        return;
    case CODE_IF:
    case CODE_SEQUENCE:
        trace(work, operands[0], node->op == CODE_IF, body);
        for (size_t i = 1; i < 3 && operands[i]; i++)
            trace_into(work, own, operands[i], is_used, body);
        return;
    case CODE_WHILE:
        trace(work, operands[0], true, body);
        trace(work, operands[1], false, body);
        return;
    case CODE_CALL:
        for (uint32_t i = 0; i < node->routine->parameter_count; i++)
            trace_into(work, node->routine->first_parameter + i, node->arguments[i], true, body);
        trace_into(work, own, node->routine->body, is_used, is_used ? node->routine->body : NULL);
        return;
    case CODE_RETURN:
        trace_into(work, body ? flow_of_node(work->flows, body) : own, operands[0], body, body);
        return;
    case CODE_EMIT:
        trace_lookup(work, operands[0], THING_CLOCK, body);
        if (node->number <= EMIT_AT_MOST)
            trace_lookup(work, operands[1], THING_CLOCK, body);
        break;
    case CODE_EQUAL:
    case CODE_UNEQUAL:
        if (!code_is_constant(operands[0]))
            merge(work, flow_of_node(work->flows, operands[0]), operands[1]);
        break;
    default:
        break;
    }
    for (size_t i = 0; i < 3; i++)
        trace(work, operands[i], true, body);
}

/* ---- Broadcasts ---- */

bool receives_broadcast(const network *of, const edge *read)
{
    if (!read->channel || read->sends)
        return false;
    affine form = affine_of(read->channel);
    each_yield (each, read->channel, form, of->channels.count)
        if (of->channels.items[each].is_broadcast)
            return true;
    return false;
}

/* What the updates of receivers do with one thing. */
typedef struct {
    uint32_t user; /* a process counted from 1, or MANY_USERS */
    bool is_written;
} usage;

#define MANY_USERS UINT32_MAX

typedef struct {
    flows *flows;
    usage *uses[THING_KINDS];
    uint32_t *visitors; /* by node */
    uint32_t user;
} audit;

static void note_use(audit *work, thing_kind kind, const code *number, uint32_t length, bool writes)
{
    const cell_info *cells = work->flows->network->program.cells.items;
    int64_t end = (int64_t)number->high + length, count = (int64_t)work->flows->counts[kind];
    for (int64_t each = number->low < 0 ? 0 : number->low; each < end && each < count; each++) {
        budget_spend(work->flows->budget, 1);
        usage *known = &work->uses[kind][each];
        known->user = known->user && known->user != work->user ? MANY_USERS : work->user;
        known->is_written |= writes && (kind != THING_CELL || cells[each].kind == CELL_STATE);
        work->flows->receivers_clash |= known->is_written && known->user == MANY_USERS;
    }
}

static void audit_code(audit *work, const code *node)
{
    if (!node || work->visitors[node->id] == work->user)
        return;
    work->visitors[node->id] = work->user;
    budget_spend(work->flows->budget, 1);
    if (node->op == CODE_LOAD || node->op == CODE_STORE)
        note_use(work, THING_CELL, node->operands[0], 1, node->op == CODE_STORE);
    for (size_t i = 0; i < 2 && (node->op == CODE_COPY || node->op == CODE_SAME); i++)
        note_use(work, THING_CELL, node->operands[i], node->number, !i && node->op == CODE_COPY);
    if (node->op == CODE_EMIT)
        note_use(work, THING_CLOCK, node->operands[0], 1, true);
    for (size_t i = 0; i < 3; i++)
        audit_code(work, node->operands[i]);
    if (node->op != CODE_CALL)
        return;
    audit_code(work, node->routine->body);
    for (uint32_t i = 0; i < node->routine->parameter_count; i++)
        audit_code(work, node->arguments[i]);
}

/* The receivers of a broadcast update in the order of the processes. */
static void audit_receivers(arena *scratch, flows *all)
{
    const network *of = all->network;
    audit work = {all,
                  {arena_array(scratch, usage, all->counts[THING_CELL]),
                   arena_array(scratch, usage, all->counts[THING_CLOCK])},
                  .visitors = arena_array(scratch, uint32_t, of->program.code_count)};
    vec_each (member, &of->processes) {
        work.user++;
        vec_each (step, &member->edges)
            if (receives_broadcast(of, step))
                audit_code(&work, step->update);
    }
}

flows *flows_new(arena *arena, const network *of)
{
    flows *made = arena_new(arena, flows);
    size_t elements = of->program.cells.count + of->program.code_count;
    *made = (flows){of,
                    arena_budget(arena),
                    {of->program.cells.count, of->clocks.count, of->channels.count},
                    .leaders = arena_array(arena, uint32_t, elements)};
    for (uint32_t i = 0; i < elements; i++)
        made->leaders[i] = i;
    struct arena *scratch = arena_open_scratch(made->budget);
    tracing work = {arena, made, arena_array(scratch, uint8_t, of->program.code_count)};
    vec_each (member, &of->processes) {
        /* Which of a false invariant, a fault and a gap is met first depends on the order. */
        vec_each (place, &member->locations) {
            made->depends_on_order |= place->invariant && place->invariant->may_fault;
            trace(&work, place->invariant, true, NULL);
        }
        vec_each (step, &member->edges) {
            trace(&work, step->guard, true, NULL);
            trace(&work, step->update, false, NULL);
            if (step->channel)
                trace_lookup(&work, step->channel, THING_CHANNEL, NULL);
        }
    }
    audit_receivers(scratch, made);
    arena_close(scratch);
    return made;
}
