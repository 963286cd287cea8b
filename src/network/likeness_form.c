#include "network/likeness_form.h"

#include "base/sorting.h"

void prover_begin_turn(likeness_prover *by)
{
    by->turn++;
    by->fits = true;
    by->result_role = ROLE_DATA;
    by->terms.count = 0;
}

/* ---- Lists ---- */

uint32_t form_with(likeness_prover *by, uint32_t list, uint32_t number)
{
    budget_spend(by->tried->flows->budget, 1);
    map_value *found = map_insert(by->arena, &by->forms, pair_key(list, number));
    found->number = found->number ? found->number : by->forms.count;
    return (uint32_t)found->number;
}

uint32_t form_of_list(likeness_prover *by, const uint32_t *numbers, size_t count)
{
    uint32_t list = NO_FORM;
    for (size_t i = 0; i < count; i++)
        list = form_with(by, list, numbers[i]);
    return list;
}

uint32_t form_with_terms(likeness_prover *by, uint32_t list, size_t first)
{
    sort_indices(by->terms.items + first, by->terms.count - first);
    for (size_t i = first; i < by->terms.count; i++)
        list = form_with(by, list, by->terms.items[i]);
    by->terms.count = first;
    return list;
}

/* ---- Values ---- */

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

/* A name picks the images by itself. Any other number has to be shifted to reach them. */
uint32_t form_of_lookup(likeness_prover *by, const code *number, thing_kind kind, uint32_t length)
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
        form =
            form_with(by, form_with(by, form, by->tried->images[THING_CELL][parameter]), argument);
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
    default: /* CODE_COPY and CODE_SAME */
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
        return form_with_terms(by, FORM(by, junction), first);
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

uint32_t form_of(likeness_prover *by, const code *node, role used)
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
