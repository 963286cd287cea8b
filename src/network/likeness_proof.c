/* Proves that an exchange maps a network to itself.
 *
 * A *form* is a number for a piece of code or of the network, and pieces with the same form mean
 * the same. Under an exchange, code gets the form of code that does to exchanged states what it
 * does to plain ones, with each constant turned according to its role. So the exchange is a
 * symmetry if every edge and location then gets the form that some one had before. */
#include <stdlib.h>

#include "network/likeness_parts.h"

/* What a value is used as. The first three are the kinds of things. */
typedef enum {
    ROLE_NAME = THING_KINDS,
    ROLE_DATA,  /* which an exchange leaves alone */
    ROLE_INDEX, /* links on a name, that are known to pick things as the exchange moves them */
    ROLE_NONE,
} role;

/* A form is a list of numbers, and begins with an operation or one of these. */
enum {
    TAG_NOTHING = CODE_EMIT + 1,
    TAG_OFFSET,
    TAG_ALL,
    TAG_ANY,
    TAG_SUM,
    TAG_PREDICATE,
    TAG_QUERY,
    TAG_PROCESS,
    TAG_LOCATION,
    TAG_EDGE,
};

typedef struct {
    uint32_t turn, form;
    uint8_t role, result_role;
} memo;

struct likeness_prover {
    arena *arena;
    const exchange *tried;
    map forms; /* by the form of a list and one more number */
    map known; /* the forms of the network's own parts */
    bool is_learning;

    /* For the present exchange, whose number is `turn`. */
    uint32_t turn;
    memo *memos; /* by node */
    bool fits;
    role result_role; /* of the routine that is being read */
    index_vec terms;  /* a stack */
};

static uint32_t with(likeness_prover *by, uint32_t list, uint32_t number)
{
    budget_spend(by->tried->flows->budget, 1);
    map_value *found = map_insert(by->arena, &by->forms, pair_key(list, number));
    found->number = found->number ? found->number : by->forms.count;
    return (uint32_t)found->number;
}

static uint32_t list_of(likeness_prover *by, const uint32_t *numbers, size_t count)
{
    uint32_t list = NO_FORM;
    for (size_t i = 0; i < count; i++)
        list = with(by, list, numbers[i]);
    return list;
}

#define FORM(by, ...)                                                                              \
    list_of(by, (uint32_t[]){__VA_ARGS__}, sizeof((uint32_t[]){__VA_ARGS__}) / sizeof(uint32_t))

static int compare_forms(const void *first, const void *second)
{
    uint32_t one = *(const uint32_t *)first, other = *(const uint32_t *)second;
    return (one > other) - (one < other);
}

/* Takes the terms from `first` on off the stack, for an operation that ignores their order. */
static uint32_t with_terms(likeness_prover *by, uint32_t list, size_t first)
{
    qsort(by->terms.items + first, by->terms.count - first, sizeof(uint32_t), compare_forms);
    for (size_t i = first; i < by->terms.count; i++)
        list = with(by, list, by->terms.items[i]);
    by->terms.count = first;
    return list;
}

/* ---- Values ---- */

static uint32_t form_of(likeness_prover *by, const code *node, role used);

static bool is_arithmetic(const code *node)
{
    return node->op >= CODE_ADD && node->op <= CODE_AT_MOST;
}

/* A wrong answer makes the proof fail, since each load and store is checked. */
static role natural_role(const likeness_prover *by, const code *node)
{
    const flows *data = by->tried->flows;
    if (code_is_constant(node) || is_arithmetic(node))
        return ROLE_DATA;
    if (node->op == CODE_CHECK)
        return natural_role(by, node->operands[0]);

    /* The nodes of a query are in no flow. */
    uint32_t address = node->op == CODE_LOAD ? (uint32_t)node->operands[0]->low : UINT32_MAX;
    uint32_t flow =
        address < data->counts[THING_CELL] ? flow_of_cell(data, address) : flow_of_node(data, node);
    return by->tried->carries_names[flow] ? ROLE_NAME : ROLE_DATA;
}

static int64_t image_of(const likeness_prover *by, thing_kind kind, int64_t thing)
{
    bool exists = thing >= 0 && thing < (int64_t)by->tried->flows->counts[kind];
    return exists ? by->tried->images[kind][thing] : thing;
}

static cell turned_name(const exchange *tried, cell value)
{
    return value == tried->names[0]   ? tried->names[1]
           : value == tried->names[1] ? tried->names[0]
                                      : value;
}

static bool keeps_names(const exchange *tried, interval values)
{
    return interval_has(values, tried->names[0]) == interval_has(values, tried->names[1]);
}

/* Whether exchanging the name picks the image of the thing that it picked. */
static bool picks_images(likeness_prover *by, const code *number, affine form, thing_kind kind)
{
    int64_t first, second;
    bool picks = follow_links(number, by->tried->names[0], &first);
    if (picks != follow_links(number, by->tried->names[1], &second) ||
        (picks && image_of(by, kind, first) != second))
        return false;
    each_yield (each, number, form, by->tried->flows->counts[kind])
        if (image_of(by, kind, each) != each && !(picks && (each == first || each == second)))
            return false;
    return true;
}

/* How far the exchange moves the `length` things from any that `number` yields: all alike. */
static int64_t shift_of(likeness_prover *by, const code *number, affine form, thing_kind kind,
                        uint32_t length)
{
    int64_t shift = 0;
    bool is_first = true;
    each_yield (each, number, form, by->tried->flows->counts[kind]) {
        for (int64_t thing = each; thing < each + length; thing++, is_first = false) {
            by->fits &= is_first || image_of(by, kind, thing) - thing == shift;
            shift = image_of(by, kind, thing) - thing;
        }
    }
    return shift;
}

static uint32_t form_of_lookup(likeness_prover *by, const code *number, thing_kind kind,
                               uint32_t length)
{
    affine form = affine_of(number);
    budget_spend(by->tried->flows->budget,
                 (uint64_t)((int64_t)number->high - number->low + 1) * length);
    bool is_named = natural_role(by, form.subject) == ROLE_NAME;
    by->fits &= !is_named || (length == 1 && picks_images(by, number, form, kind));
    int64_t offset = is_named ? 0 : shift_of(by, number, form, kind, length);
    if (code_is_constant(number))
        return FORM(by, CODE_CONSTANT, (uint32_t)(number->low + offset));
    if (is_link(number) && number->op == CODE_ADD) {
        offset += number->operands[1]->low;
        number = number->operands[0];
    }
    uint32_t rest = form_of(by, number, is_named ? ROLE_INDEX : ROLE_DATA);
    return FORM(by, TAG_OFFSET, (uint32_t)offset, rest);
}

/* The form of an address of `length` cells, whose values have the role. */
static uint32_t form_of_address(likeness_prover *by, const code *address, uint32_t length,
                                role held)
{
    affine form = affine_of(address);
    size_t count = by->tried->flows->counts[THING_CELL];
    each_yield (each, address, form, count)
        for (int64_t at = each; at < each + length && at < (int64_t)count; at++)
            by->fits &= is_holder(by->tried, (uint32_t)at) == (held == ROLE_NAME);
    return form_of_lookup(by, address, THING_CELL, length);
}

/* ---- Operations that ignore the order of their terms ---- */

static bool is_truth(const code *node)
{
    return node->low >= 0 && node->high <= 1;
}

static bool is_number(const code *node, cell value)
{
    return code_is_constant(node) && node->low == value;
}

/* TAG_ALL, TAG_ANY, TAG_SUM or TAG_NOTHING. */
static uint32_t junction_of(const code *node)
{
    if (!code_is_pure(node))
        return TAG_NOTHING;
    if (node->op == CODE_ADD && !code_is_constant(node->operands[1]))
        return TAG_SUM;
    if (node->op != CODE_IF || !is_truth(node) || !is_truth(node->operands[0]))
        return TAG_NOTHING;
    return is_number(node->operands[2], 0)   ? TAG_ALL
           : is_number(node->operands[1], 1) ? TAG_ANY
                                             : TAG_NOTHING;
}

static void push_terms(likeness_prover *by, const code *node, uint32_t junction)
{
    budget_spend(by->tried->flows->budget, 1);
    if (junction_of(node) != junction) {
        vec_push(by->arena, &by->terms, form_of(by, node, ROLE_DATA));
        return;
    }
    push_terms(by, node->operands[0], junction);
    push_terms(by, node->operands[junction == TAG_ANY ? 2 : 1], junction);
}

/* ---- Code ---- */

/* A name may be tested for equality, or against a number that has both names on one side. */
static role role_of_operands(likeness_prover *by, const code *node, role used)
{
    const code *left = node->operands[0], *right = node->operands[1];
    if (used == ROLE_INDEX)
        return ROLE_INDEX;
    by->fits &= used != ROLE_NAME;
    if (natural_role(by, left) != ROLE_NAME && natural_role(by, right) != ROLE_NAME)
        return ROLE_DATA;
    if (node->op == CODE_LESS || node->op == CODE_AT_MOST) {
        cell limit = code_is_constant(left) ? left->low : right->low;
        by->fits &= (code_is_constant(left) || code_is_constant(right)) &&
                    keeps_names(by->tried, (interval){INT32_MIN, limit}) &&
                    keeps_names(by->tried, (interval){limit, INT32_MAX});
    } else {
        by->fits &= node->op == CODE_EQUAL || node->op == CODE_UNEQUAL;
    }
    return ROLE_NAME;
}

static uint32_t form_of_arithmetic(likeness_prover *by, const code *node, role used)
{
    role both = role_of_operands(by, node, used);
    uint32_t left = form_of(by, node->operands[0], both);
    uint32_t right = form_of(by, node->operands[1], both);
    bool turns =
        (node->op == CODE_EQUAL || node->op == CODE_UNEQUAL) && code_is_pure(node) && left > right;
    return FORM(by, node->op, turns ? right : left, turns ? left : right);
}

static uint32_t form_of_call(likeness_prover *by, const code *node, role used)
{
    const routine *called = node->routine;
    role outer = by->result_role;
    by->result_role = used;
    uint32_t body = form_of(by, called->body, used);
    by->result_role = outer;
    uint32_t form = FORM(by, CODE_CALL, body);
    for (uint32_t i = 0; i < called->parameter_count; i++) {
        uint32_t parameter = called->first_parameter + i;
        uint32_t argument = form_of(by, node->arguments[i],
                                    is_holder(by->tried, parameter) ? ROLE_NAME : ROLE_DATA);
        form = with(by, with(by, form, by->tried->images[THING_CELL][parameter]), argument);
    }
    return form;
}

/* Fills in the forms of the operands of a node that is neither arithmetic nor a call. */
static void read_operands(likeness_prover *by, const code *node, role used, uint32_t *forms)
{
    const code *const *operands = node->operands;
    role own = used == ROLE_NONE ? natural_role(by, node) : used;
    switch (node->op) {
    case CODE_STORE:
        forms[1] = form_of(by, operands[1], own);
        forms[0] = form_of_address(by, operands[0], 1, own);
        return;
    case CODE_LOAD:
        forms[0] = form_of_address(by, operands[0], 1, own);
        return;
    case CODE_CHECK:
        by->fits &= own != ROLE_NAME || keeps_names(by->tried, node->allowed);
        forms[0] = form_of(by, operands[0], own);
        forms[1] = (uint32_t)node->allowed.low;
        forms[2] = (uint32_t)node->allowed.high;
        return;
    case CODE_IF:
    case CODE_SEQUENCE:
        forms[0] = form_of(by, operands[0], node->op == CODE_IF ? ROLE_DATA : ROLE_NONE);
        forms[1] = form_of(by, operands[1], used);
        forms[2] = form_of(by, operands[2], used);
        return;
    case CODE_RETURN:
        forms[0] = form_of(by, operands[0], by->result_role);
        return;
    case CODE_FAULT:
        return;
    case CODE_WHILE:
        forms[0] = form_of(by, operands[0], ROLE_DATA);
        forms[1] = form_of(by, operands[1], ROLE_NONE);
        by->fits &= used != ROLE_NAME || turned_name(by->tried, 0) == 0;
        return;
    case CODE_EMIT:
        forms[0] = form_of_lookup(by, operands[0], THING_CLOCK, 1);
        forms[1] = node->number <= EMIT_AT_MOST ? form_of_lookup(by, operands[1], THING_CLOCK, 1)
                                                : form_of(by, operands[1], ROLE_DATA);
        forms[2] = form_of(by, operands[2], ROLE_DATA);
        break;
    default:
        for (size_t i = 0; i < 2; i++)
            forms[i] = form_of_address(by, operands[i], node->number, ROLE_DATA);
    }
    by->fits &= used != ROLE_NAME;
}

static uint32_t form_of_node(likeness_prover *by, const code *node, role used)
{
    uint32_t junction = junction_of(node);
    if (junction != TAG_NOTHING) {
        size_t first = by->terms.count;
        by->fits &= used != ROLE_NAME;
        push_terms(by, node, junction);
        return with_terms(by, FORM(by, junction), first);
    }
    if (is_arithmetic(node))
        return form_of_arithmetic(by, node, used);
    if (node->op == CODE_CALL)
        return form_of_call(by, node, used);
    uint32_t forms[3] = {0};
    read_operands(by, node, used, forms);
    uint32_t detail = node->fault ? node->fault->kind : node->number;
    return FORM(by, node->op, detail, forms[0], forms[1], forms[2]);
}

static uint32_t form_of(likeness_prover *by, const code *node, role used)
{
    if (!node || !by->fits)
        return FORM(by, TAG_NOTHING);
    if (code_is_constant(node))
        return FORM(by, CODE_CONSTANT,
                    (uint32_t)(used == ROLE_NAME ? turned_name(by->tried, node->low) : node->low));
    used = used == ROLE_INDEX && !is_link(node) ? ROLE_NAME : used;
    memo *known = &by->memos[node->id];
    role result_role = node->returns ? by->result_role : ROLE_NONE;
    if (known->turn != by->turn || known->role != used || known->result_role != result_role)
        *known = (memo){by->turn, form_of_node(by, node, used), used, result_role};
    return known->form;
}

/* ---- Queries ---- */

static void begin_turn(likeness_prover *by)
{
    by->turn++;
    by->fits = true;
    by->result_role = ROLE_DATA;
    by->terms.count = 0;
}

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
        return with_terms(by, form, first);
    }
    form = with(by, form, form_of_predicate(by, read->left, ignores_order));
    return with(by, form, form_of_predicate(by, read->right, ignores_order));
}

uint32_t query_form(likeness_prover *by, const query *read)
{
    begin_turn(by);
    uint32_t form = FORM(by, TAG_QUERY, read->kind);
    form = with(by, form, form_of_predicate(by, read->p, !may_fault(read->p)));
    form = with(by, form, form_of_predicate(by, read->q, !may_fault(read->q)));
    const uint32_t *clocks = by->tried->images[THING_CLOCK];
    vec_each (each, &read->measures) {
        form = with(by, form, form_of(by, each->value, ROLE_DATA));
        form = with(by, with(by, form, clocks[each->clock]), clocks[each->minus]);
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
        form = with(by, form, by->tried->images[THING_CELL][selected->address]);
    expect(by, form);
}

/* A process is known by the cell that holds its location. */
static void read_process(likeness_prover *by, const process *read)
{
    const flows *data = by->tried->flows;
    uint32_t address = by->tried->images[THING_CELL][read->address];
    by->fits &= !is_holder(by->tried, read->address);
    expect(by, FORM(by, TAG_PROCESS, address, (uint32_t)read->priority));
    for (uint32_t i = 0; i < read->locations.count && by->fits; i++) {
        const location *at = &read->locations.items[i];
        uint32_t invariant = form_of(by, at->invariant, ROLE_DATA);
        expect(by, FORM(by, TAG_LOCATION, address, i, at->is_urgent, at->is_committed, invariant));
    }
    for (size_t i = 0; i < read->edges.count && by->fits; i++) {
        by->fits = !(address != read->address && data->receivers_clash &&
                     receives_broadcast(data->network, &read->edges.items[i]));
        read_edge(by, address, &read->edges.items[i]);
    }
}

/* Those that move go first, since most guesses fail there. */
static bool read_processes(likeness_prover *by)
{
    begin_turn(by);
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
