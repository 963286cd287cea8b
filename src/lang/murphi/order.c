/* A loop over a scalar set is symmetric if its rounds commute. This follows each rule through its
 * calls and aliases, lists what the body of each such loop touches, and compares the entries. */
#include "lang/murphi/order.h"

#include "lang/murphi/order_access.h"

enum {

    MOST_EFFORT = 4000000 /* beyond this, no set is taken to be symmetric */
};

/* What the statements since the start of a loop's body do, besides their accesses. */
typedef struct {
    uint32_t returns, other_returns; /* of the first constant that was returned, and of any else */
    cell returned;
    bool is_lazy; /* what it evaluates depends on earlier rounds */
    bool assumes, covers;
} body_notes;

typedef struct {
    arena *arena;
    mu_asymmetry *found;
    bool *minds_faults;
    path *meanings;  /* by symbol */
    bool *is_active; /* by the symbol of a function */
    VEC(access) accesses;
    uint32_t open_loops;
    uint64_t clock;
    body_notes notes;
    const mu_model *model;
    const mu_node *condition;
} order_check;

static void visit(order_check *check, const mu_node *node);

static void give_up(order_check *check, set_mask sets, span place, const char *reason)
{
    mu_break_symmetry(check->found, sets, place, reason);
}

/* ---- Paths ---- */

static path select_in(path whole, selector by)
{
    if (whole.length < LONGEST_PATH)
        whole.selectors[whole.length++] = by;
    whole.value = (selector){0};
    return whole;
}

static void touch(order_check *check, access_kind kind, cell constant, path touched, span place)
{
    if (check->open_loops && touched.root)
        vec_push(check->arena, &check->accesses, (access){kind, constant, touched, place});
}

static selector value_of(order_check *check, const mu_node *node);

/* Visits the indices on the way. */
static path path_of(order_check *check, const mu_node *node)
{
    if (node->kind == MU_VARIABLE)
        return node->symbol->kind == MU_NAMES_STATE ? (path){.root = node->symbol}
                                                    : check->meanings[node->symbol->id];
    if (node->kind == MU_FIELD)
        return select_in(path_of(check, node->operands[0]),
                         (selector){.constant = node->value, .is_constant = true});
    if (node->kind != MU_ELEMENT)
        return (path){.value = value_of(check, node)};
    path row = path_of(check, node->operands[0]);
    selector index = value_of(check, node->operands[1]);
    if (node->operands[0]->type->kind == MU_MULTISET) {
        index = path_of(check, node->operands[1]).selectors[0];
        index.is_occupied = true;
    }
    return select_in(row, index);
}

/* Visits the expression. A conversion maps different values to different ones. */
static selector value_of(order_check *check, const mu_node *node)
{
    if (node->kind == MU_CONSTANT)
        return (selector){.constant = node->value, .is_constant = true};
    if (node->kind == MU_CONVERT) {
        selector inner = value_of(check, node->operands[0]);
        inner.is_constant &= node->type->kind == MU_RANGE;
        return inner;
    }
    if (!mu_is_designator(node)) {
        visit(check, node);
        return (selector){0};
    }
    path read = path_of(check, node);
    touch(check, READS, 0, read, node->place);
    return read.value;
}

/* ---- Loops ---- */

/* Returns an access whose order matters, or NULL. Sets `*writes` if any outlives its round. */
static const access *find_conflict(order_check *check, size_t first, const mu_symbol *counter,
                                   uint64_t began, bool *writes)
{
    const access *all = check->accesses.items;
    for (size_t i = first; i < check->accesses.count; i++) {
        if (all[i].kind == READS || all[i].path.born > began)
            continue;
        *writes = true;
        budget_spend(arena_budget(check->arena), (check->accesses.count - first) / 8);
        for (size_t j = first; j < check->accesses.count; j++)
            if (interferes(&all[i], &all[j], counter))
                return &all[i];
    }
    return NULL;
}

static void visit_set_loop(order_check *check, const mu_node *loop)
{
    const mu_symbol *counter = loop->binder->symbol;
    set_mask sets = counter->type->sets;
    size_t first = check->accesses.count;
    uint64_t began = check->clock++;
    body_notes outer = check->notes, *notes = &check->notes;
    *notes = (body_notes){.returned = outer.returned, .returns = outer.returns > 0};
    check->open_loops++;
    visit(check, loop->operands[0]);
    check->open_loops--;
    bool writes = false, returns = notes->returns > (outer.returns > 0) || notes->other_returns;
    const access *conflict = find_conflict(check, first, counter, began, &writes);
    if (conflict)
        give_up(check, sets, conflict->place,
                "the result of this can depend on the order in which a loop visits its members");
    else if (notes->other_returns || notes->assumes ||
             ((writes || notes->covers) && (returns || loop->type)))
        give_up(check, sets, loop->place,
                "where this loop stops can depend on the order of its members");
    check->minds_faults[loop->id] |= loop->kind == MU_FOR && (returns || notes->is_lazy);
    notes->returns += outer.returns;
    notes->other_returns += outer.other_returns;
    notes->is_lazy |= outer.is_lazy;
    notes->assumes |= outer.assumes;
    notes->covers |= outer.covers;
    if (!check->open_loops)
        check->accesses.count = 0;
}

/* In `multiset[slot] = x & ...`, what is known of `x`: only such elements matter. */
static selector key_of(order_check *check, const mu_node *test, const mu_symbol *slot)
{
    while (test->kind == MU_AND)
        test = test->operands[0];
    for (size_t side = 0; test->kind == MU_BINARY && test->op == CODE_EQUAL && side < 2; side++) {
        const mu_node *element = test->operands[side];
        while (element->kind == MU_CONVERT)
            element = element->operands[0];
        if (element->kind == MU_ELEMENT && element->operands[1]->symbol == slot)
            return (selector){.counter = value_of(check, test->operands[!side]).counter};
    }
    return (selector){0};
}

/* Returns the path of the elements that a binder over slots looks at. */
static path bind_name(order_check *check, const mu_binder *binder, const mu_node *test)
{
    path *meaning = &check->meanings[binder->symbol->id];
    if (binder->kind == MU_ALIAS)
        return *meaning = path_of(check, binder->from);
    *meaning = (path){.value = {.counter = binder->symbol}};
    if (binder->kind == MU_OVER_SLOTS) {
        path multiset = path_of(check, binder->from);
        meaning->selectors[0] = test ? key_of(check, test, binder->symbol) : (selector){0};
        return select_in(multiset, meaning->selectors[0]);
    }
    visit(check, binder->from);
    visit(check, binder->to);
    visit(check, binder->by);
    return *meaning;
}

static void visit_bound(order_check *check, const mu_node *node)
{
    const mu_binder *binder = node->binder;
    path elements = bind_name(check, binder, node->operands[0]);
    if (binder->kind == MU_OVER_SLOTS) {
        touch(check, node->kind == MU_COUNT ? READS : REMOVES, 0, elements, node->place);
        if (node->operands[0]->has_effects)
            give_up(check, ~(set_mask)0, node->place,
                    "this has effects in the order of a multiset");
    }
    if (binder->kind == MU_OVER_TYPE && binder->symbol->type->sets)
        visit_set_loop(check, node);
    else
        visit(check, node->operands[0]);
}

/* ---- Statements ---- */

/* For `x := x + 1`, `x := x | y` and their like, it visits the other operand. Otherwise WRITES. */
static access_kind accumulation(order_check *check, const mu_node *target, const mu_node *value)
{
    value = value->kind == MU_CONVERT ? value->operands[0] : value;
    bool is_sum = value->kind == MU_BINARY && (value->op == CODE_ADD || value->op == CODE_SUBTRACT);
    if ((!is_sum && value->kind != MU_AND && value->kind != MU_OR) ||
        !mu_reads_alike(target, value->operands[0]) || value->has_effects)
        return WRITES;
    const mu_node *other = value->operands[1];
    interval amount = other->kind == MU_CONSTANT ? interval_of(other->value) : other->type->values;
    if (is_sum && amount.low < 0 && other->kind != MU_COUNT)
        return WRITES;
    visit(check, other);
    check->notes.is_lazy |= !is_sum;
    return (is_sum ? value->op == CODE_ADD : value->kind == MU_OR) ? RAISES : LOWERS;
}

static void visit_assignment(order_check *check, const mu_node *node)
{
    const mu_node *target = node->operands[0], *value = node->operands[1];
    path written = path_of(check, target);
    access_kind kind = value->kind == MU_CONSTANT && mu_is_simple(value->type)
                           ? SETS_CONSTANT
                           : accumulation(check, target, value);
    if (kind == WRITES)
        visit(check, value);
    touch(check, kind, kind == SETS_CONSTANT ? value->value : 0, written, node->place);
}

/* `assert MultisetCount(i: m, true) < k`, with an addition to `m` later in the same block, asks
 * only that `m` ends up with at most `k` elements. */
static bool only_asserts_room(const mu_node *const *statement, const mu_node *const *end)
{
    const mu_node *test = (*statement)->operands[0];
    if ((*statement)->kind != MU_ASSERT || test->kind != MU_BINARY || test->op != CODE_LESS ||
        test->operands[0]->kind != MU_COUNT || test->operands[1]->kind != MU_CONSTANT ||
        test->operands[0]->operands[0]->kind != MU_CONSTANT)
        return false;
    const mu_node *multiset = test->operands[0]->binder->from;
    if (test->operands[1]->value < (cell)mu_value_count(multiset->type->index))
        return false;
    while (++statement < end && (*statement)->kind == MU_ASSIGN)
        continue;
    return statement < end && (*statement)->kind == MU_ADD &&
           mu_reads_alike((*statement)->operands[0], multiset);
}

static void visit_body(order_check *check, const mu_body *body)
{
    vec_each (local, &body->locals)
        check->meanings[(*local)->id] = (path){.root = *local, .born = ++check->clock};
    visit(check, body->statements);
}

static void visit_call(order_check *check, const mu_node *call)
{
    const mu_function *called = call->symbol->function;
    path *given = arena_array(check->arena, path, call->items.count);
    for (size_t i = 0; i < call->items.count; i++) {
        given[i] = path_of(check, call->items.items[i]);
        if (!called->parameters.items[i]->is_writable && !check->model->is_for_cmurphi)
            touch(check, READS, 0, given[i], call->items.items[i]->place);
    }
    if (check->is_active[call->symbol->id]) {
        if (check->open_loops || called->has_set_loop)
            give_up(check, ~(set_mask)0, call->place, "this recursion may depend on their order");
        return;
    }
    if (!check->open_loops && !called->has_set_loop)
        return;
    for (size_t i = 0; i < call->items.count; i++)
        check->meanings[called->parameters.items[i]->id] = given[i];
    body_notes outer = check->notes;
    check->is_active[call->symbol->id] = true;
    visit_body(check, &called->body);
    check->is_active[call->symbol->id] = false;
    outer.is_lazy |= check->notes.is_lazy;
    outer.assumes |= check->notes.assumes;
    outer.covers |= check->notes.covers;
    check->notes = outer;
}

static void note_return(body_notes *notes, const mu_node *result)
{
    cell value = result ? result->value : 0;
    if ((result && result->kind != MU_CONSTANT) || (notes->returns && notes->returned != value)) {
        notes->other_returns++;
        return;
    }
    notes->returned = value;
    notes->returns++;
}

static void visit_change(order_check *check, const mu_node *node)
{
    const mu_node *target = node->operands[0];
    path changed = path_of(check, target);
    if (node->kind == MU_CLEAR)
        give_up(check, target->type->cleared_sets, node->place, "`clear` picks its first member");
    if (node->kind == MU_ADD)
        changed =
            select_in(changed, (selector){.counter = value_of(check, node->operands[1]).counter,
                                          .is_vacant = true});
    access_kind kind = node->kind == MU_UNDEFINE ? UNDEFINES : WRITES;
    touch(check, node->kind == MU_ADD ? ADDS : kind, 0, changed, node->place);
}

static void visit(order_check *check, const mu_node *node)
{
    if (!node)
        return;
    budget_spend(arena_budget(check->arena), 1);
    if (mu_is_designator(node)) {
        value_of(check, node);
    } else if (node->binder) {
        visit_bound(check, node);
    } else if (node->kind == MU_CALL) {
        visit_call(check, node);
    } else if (node->kind == MU_ASSIGN) {
        visit_assignment(check, node);
    } else if (node->kind == MU_CLEAR || node->kind == MU_UNDEFINE || node->kind == MU_ADD ||
               node->kind == MU_REMOVE) {
        visit_change(check, node);
    } else {
        for (size_t i = 0; i < 3; i++)
            visit(check, node->operands[i]);
        vec_each (item, &node->items)
            if (!only_asserts_room(item, node->items.items + node->items.count))
                visit(check, *item);
        check->notes.assumes |= node->kind == MU_ASSUME;
        check->notes.covers |= node->kind == MU_COVER;
        if (node->kind == MU_RETURN && check->open_loops)
            note_return(&check->notes, node->operands[0]);
    }
}

static void visit_all(void *argument)
{
    order_check *check = argument;
    visit(check, check->condition);
    for (size_t i = 0; !check->condition && i < check->model->rules.count; i++) {
        const mu_rule *rule = &check->model->rules.items[i];
        if (rule->kind == MU_STARTSTATE || rule->kind == MU_COVER_STATEMENT)
            continue;
        check->notes = (body_notes){0};
        vec_each (binder, &rule->binders)
            bind_name(check, *binder, NULL);
        visit(check, rule->condition);
        visit_body(check, &rule->body);
    }
}

void mu_check_order(budget *budget, const mu_model *model, const mu_node *condition,
                    mu_asymmetry *found, bool *minds_faults)
{
    if (!model->sets.count)
        return;
    arena *scratch = arena_open_scratch(budget);
    order_check check = {.arena = scratch,
                         .found = found,
                         .meanings = arena_array(scratch, path, model->symbol_count),
                         .is_active = arena_array(scratch, bool, model->symbol_count),
                         .model = model,
                         .condition = condition};
    check.minds_faults = minds_faults;
    if (!budget_try(budget, MOST_EFFORT, visit_all, &check))
        give_up(&check, ~(set_mask)0, (span){0}, "the model's calls are too many to follow");
    arena_close(scratch);
}
