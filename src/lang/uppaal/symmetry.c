/* Scalar sets whose members the model cannot tell apart. */
#include "lang/uppaal/translate.h"

void break_family_symmetry(translator *t)
{
    vec_each (parameter, &vec_last(&t->families)->parameters)
        scalars_mix((*parameter)->set, NULL);
}

/* ---- Loops ---- */

/* The rounds of a loop commute if each variable that they change is only ever used through an
 * element that the loop's own name selects, at one depth, and nothing else can change or end. */
typedef struct {
    translator *t;
    const name *counter;
    map depths; /* by the name of a changed variable, how many indices come before the counter */
    bool is_collecting, commutes;
} loop_check;

/* Of an access such as `a[j][i].f`, the steps before the first `[counter]`; -1 if none is. */
static int64_t counter_depth(const loop_check *check, const term *access, const term **root)
{
    int64_t depth = -1;
    for (; access->kind == TERM_INDEX || access->kind == TERM_MEMBER; access = access->left) {
        depth += depth >= 0;
        if (access->kind == TERM_INDEX && access->right->kind == TERM_NAME &&
            access->right->name == check->counter)
            depth = 0;
    }
    *root = access;
    return depth;
}

static void check_term(loop_check *check, const term *checked);

static void check_access(loop_check *check, const term *access, bool is_changed)
{
    const term *root = NULL;
    int64_t depth = counter_depth(check, access, &root);
    if (root->kind != TERM_NAME || (is_changed && depth < 0)) {
        check->commutes = false;
        return;
    }
    const map_value *known = map_find(&check->depths, root->name->id);
    if (known && (int64_t)known->number != depth)
        check->commutes = false;
    if (is_changed && check->is_collecting)
        map_insert(check->t->arena, &check->depths, root->name->id)->number = (uint64_t)depth;
    for (; access != root; access = access->left)
        check_term(check, access->right);
}

static void check_term(loop_check *check, const term *checked)
{
    if (!checked)
        return;
    descend_into(check->t, checked->place);
    term_kind kind = checked->kind;
    if (kind == TERM_CALL || kind == TERM_QUANTIFIER || kind == TERM_SPAWN) {
        check->commutes = false;
    } else if (kind == TERM_NAME || kind == TERM_INDEX || kind == TERM_MEMBER) {
        check_access(check, checked, false);
    } else if (kind == TERM_ASSIGN || kind == TERM_POSTFIX) {
        check_access(check, checked->left, true);
        check_term(check, checked->right);
    } else {
        check_term(check, checked->condition);
        check_term(check, checked->left);
        check_term(check, checked->right);
        vec_each (item, &checked->items)
            check_term(check, *item);
    }
    check->t->here.depth--;
}

static void check_statement(loop_check *check, const statement *checked)
{
    if (!checked)
        return;
    statement_kind kind = checked->kind;
    bool is_inner_loop =
        kind == STATEMENT_EACH && checked->declared.items[0]->name != check->counter;
    if (kind != STATEMENT_BLOCK && kind != STATEMENT_EXPRESSION && kind != STATEMENT_IF &&
        !is_inner_loop)
        check->commutes = false;
    check_term(check, checked->value);
    check_statement(check, checked->body);
    check_statement(check, checked->otherwise);
    vec_each (item, &checked->items)
        check_statement(check, *item);
}

/* A reference could be a second name for a variable. */
static bool sees_references(const translator *t)
{
    const symbol *function = t->here.function->function;
    vec_each (parameter, &function->syntax->parameters)
        if ((*parameter)->is_reference || (*parameter)->type->base == T_CLOCK)
            return true;
    return function->outside.scope->has_references;
}

void check_loop_symmetry(translator *t, const statement *loop, const data_type *over)
{
    loop_check check = {t, loop->declared.items[0]->name, {0}, true, !sees_references(t)};
    check_statement(&check, loop->body);
    check.is_collecting = false;
    check_statement(&check, loop->body);
    if (!check.commutes)
        over->set->is_broken = true;
}

/* ---- Rows ---- */

typedef struct {
    translator *t;
    const scalar_type *set;
    scalar_set made;
} row_finder;

static void add_row(row_finder *finder, space in, const uint32_t *row)
{
    if (in == SPACE_CELLS)
        vec_push(finder->t->arena, &finder->made.cell_rows, row);
    else
        vec_push(finder->t->arena, &finder->made.clock_rows, row);
}

/* For each of the `count` numbers from `first`, the row that goes on in steps of `stride`. */
static void add_rows(row_finder *finder, space in, uint32_t first, uint32_t count, uint32_t stride)
{
    for (uint32_t start = first; start < first + count; start++) {
        uint32_t *row = arena_array(finder->t->arena, uint32_t, finder->set->size);
        for (uint32_t i = 0; i < finder->set->size; i++)
            row[i] = start + i * stride;
        add_row(finder, in, row);
    }
}

static void find_array_rows(row_finder *finder, const data_type *of, uint32_t cells,
                            uint32_t clocks)
{
    if (of->kind == DATA_INTEGER && of->set == finder->set)
        vec_push(finder->t->arena, &finder->made.holders, cells);
    if (of->kind == DATA_ARRAY && of->set == finder->set) {
        const uint32_t *size = of->element->size;
        add_rows(finder, SPACE_CELLS, cells, size[SPACE_CELLS], size[SPACE_CELLS]);
        add_rows(finder, SPACE_CLOCKS, clocks, size[SPACE_CLOCKS], size[SPACE_CLOCKS]);
    }
    for (size_t i = 0; i < part_count(of); i++) {
        const data_type *part = of->kind == DATA_ARRAY ? of->element : of->fields.items[i].type;
        find_array_rows(finder, part, cells, clocks);
        cells += part->size[SPACE_CELLS];
        clocks += part->size[SPACE_CLOCKS];
    }
}

/* Its state cells, the location first, or its clocks. */
static index_vec numbers_of(translator *t, uint32_t process_number, space in)
{
    index_vec numbers = {0};
    if (in == SPACE_CELLS)
        vec_push(t->arena, &numbers, t->network->processes.items[process_number].address);
    const member *owner = &t->members.items[process_number];
    for (uint32_t i = owner->first_variable; i < owner->end_variable; i++)
        for (uint32_t k = 0; k < t->variables.items[i].type->size[in]; k++)
            vec_push(t->arena, &numbers, t->variables.items[i].at[in] + k);
    return numbers;
}

static void add_process_rows(row_finder *finder, space in, uint32_t first, uint32_t stride)
{
    translator *t = finder->t;
    size_t count = numbers_of(t, first, in).count, size = finder->set->size;
    uint32_t *rows = arena_array(t->arena, uint32_t, count * size);
    for (uint32_t i = 0; i < size; i++) {
        index_vec numbers = numbers_of(t, first + i * stride, in);
        budget_require(arena_budget(t->arena), numbers.count == count,
                       "the processes over a scalar set differ");
        for (size_t k = 0; k < count; k++)
            rows[k * size + i] = numbers.items[k];
    }
    for (size_t k = 0; k < count; k++)
        add_row(finder, in, rows + k * size);
}

static void find_family_rows(row_finder *finder, const family *of)
{
    uint32_t stride = of->count;
    vec_each (parameter, &of->parameters) {
        stride /= (uint32_t)range_size((*parameter)->range);
        for (uint32_t i = 0; (*parameter)->set == finder->set && i < of->count; i++) {
            if (i / stride % finder->set->size == 0) {
                add_process_rows(finder, SPACE_CELLS, of->first + i, stride);
                add_process_rows(finder, SPACE_CLOCKS, of->first + i, stride);
            }
        }
    }
}

void publish_scalar_sets(translator *t)
{
    t->network->scalar_sets.count = 0;
    vec_each (set, &t->sets) {
        if ((*set)->is_broken || (*set)->size < 2)
            continue;
        row_finder finder = {t, *set, {.size = (*set)->size}};
        vec_each (variable, &t->variables)
            find_array_rows(&finder, variable->type, variable->at[SPACE_CELLS],
                            variable->at[SPACE_CLOCKS]);
        vec_each (each, &t->families)
            find_family_rows(&finder, *each);
        if (finder.made.cell_rows.count || finder.made.clock_rows.count ||
            finder.made.holders.count)
            vec_push(t->arena, &t->network->scalar_sets, finder.made);
    }
}
