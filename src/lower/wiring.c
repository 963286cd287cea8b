#include "lower/wiring.h"

typedef VEC(assignment) assignment_vec;

static const expr *variable_term(const wiring *of, expr_op op, uint32_t index)
{
    return expr_variable(of->pool, op, index, of->circuit->variables.items[index].domain);
}

static const expr *add_counter(wiring *of, const char *name, size_t most, bool is_input)
{
    const domain *range = domain_range(of->pool, 0, (int64_t)most);
    return variable_term(of, EXPR_VARIABLE,
                         circuit_add_variable(of->circuit, name, range, is_input, (span){0}));
}

wiring *wiring_new(arena *arena, transition_table *table)
{
    wiring *made = arena_new(arena, wiring);
    *made = (wiring){arena, table, table->circuit, .pool = table->circuit->exprs};
    made->junction = table->junctions.count > 1
                         ? add_counter(made, "_junction", table->junctions.count - 1, false)
                         : expr_scalar(made->pool, 0);
    made->visible = term_is(made->pool, made->junction, 0);
    return made;
}

const expr *wiring_choice(wiring *of)
{
    if (!of->choice)
        of->choice = add_counter(of, "_step", of->table->transitions.count, true);
    return of->choice;
}

const expr *wiring_hazard(wiring *of, const hazard *met)
{
    return term_and(of->pool, term_is(of->pool, of->junction, met->from), met->met.when);
}

static void constrain(wiring *of, phase when, const expr *condition)
{
    vec_push(of->arena, &of->circuit->constraints[when], (rule){.value = condition});
}

/* ---- Initial states ---- */

static bool starts_alike(const transition_table *table, uint32_t address)
{
    vec_each (start, &table->starts)
        if ((*start)[address] != table->starts.items[0][address])
            return false;
    return table->starts.count > 0;
}

static void wire_starts(wiring *of)
{
    const transition_table *table = of->table;
    index_vec varying = {0};
    for (uint32_t i = 0; i < of->circuit->variables.count; i++) {
        variable *each = &of->circuit->variables.items[i];
        const expr **first = &each->assigned[PHASE_INITIAL].value;
        if (each->is_input)
            continue;
        if (each->domain->type.kind == TYPE_BOOLEAN)
            *first = expr_boolean(of->pool, false);
        else if (i >= table->addresses.count)
            *first = expr_scalar(of->pool, 0);
        else if (starts_alike(table, table->addresses.items[i]))
            *first = expr_scalar(of->pool, table->starts.items[0][table->addresses.items[i]]);
        else
            vec_push(of->arena, &varying, i);
    }
    const expr *some = expr_boolean(of->pool, false);
    vec_each (start, &table->starts) {
        const expr *all = expr_boolean(of->pool, true);
        vec_each (index, &varying)
            all = term_and(of->pool, all,
                           term_is(of->pool, variable_term(of, EXPR_VARIABLE, *index),
                                   (*start)[table->addresses.items[*index]]));
        some = term_or(of->pool, some, all);
    }
    if (!expr_is(some, true))
        constrain(of, PHASE_INITIAL, some);
}

/* ---- Steps ---- */

/* The number after the last is for the step that stays where there is no other. */
static const expr *guard_of(const wiring *of, size_t number)
{
    const transition_table *table = of->table;
    if (number == table->transitions.count)
        return of->is_temporal ? term_unless(of->pool, of->visible, table->has_step)
                               : expr_boolean(of->pool, false);
    const transition *taken = &table->transitions.items[number];
    return term_and(of->pool, term_is(of->pool, of->junction, taken->from), taken->guard);
}

static assignment_vec assignments_of(const wiring *of, size_t number)
{
    assignment_vec all = {0};
    if (number == of->table->transitions.count)
        return all;
    const transition *taken = &of->table->transitions.items[number];
    vec_each (change, &taken->changes)
        vec_push(of->arena, &all,
                 (assignment){of->table->variables[change->address], change->value});
    if (taken->from != taken->to)
        vec_push(of->arena, &all,
                 (assignment){(uint32_t)of->junction->number, expr_scalar(of->pool, taken->to)});
    for (size_t i = 0; !taken->from != !taken->to && i < of->echoes.count; i++) {
        assignment echo = of->echoes.items[i];
        echo.value = taken->to ? echo.value : expr_boolean(of->pool, false);
        vec_push(of->arena, &all, echo);
    }
    return all;
}

/* A conjunction with a leaf for each variable, so that transitions share what they leave alone. */
static void set_leaf(const wiring *of, const expr **tree, uint32_t index, const expr *value)
{
    size_t node = of->circuit->variables.count + index;
    if (!of->circuit->variables.items[index].is_input)
        tree[node] = expr_binary(of->pool, EXPR_EQUAL, variable_term(of, EXPR_NEXT, index), value);
    for (node /= 2; node; node /= 2)
        tree[node] = expr_binary(of->pool, EXPR_AND, tree[2 * node], tree[2 * node + 1]);
}

static void wire_relation(wiring *of)
{
    size_t count = of->circuit->variables.count;
    const expr **tree = arena_array(of->arena, const expr *, 2 * count + 2);
    for (size_t i = 0; i < 2 * count + 2; i++)
        tree[i] = expr_boolean(of->pool, true);
    for (uint32_t i = 0; i < count; i++)
        set_leaf(of, tree, i, variable_term(of, EXPR_VARIABLE, i));
    const expr *some = expr_boolean(of->pool, false);
    for (size_t i = 0; i <= of->table->transitions.count; i++) {
        assignment_vec changes = assignments_of(of, i);
        vec_each (change, &changes)
            set_leaf(of, tree, change->variable, change->value);
        const expr *step = expr_binary(of->pool, EXPR_AND, guard_of(of, i), tree[1]);
        if (of->choice)
            step = term_and(of->pool, step, term_is(of->pool, of->choice, (int64_t)i));
        of->taken[i] = step;
        some = expr_binary(of->pool, EXPR_OR, some, step);
        vec_each (change, &changes)
            set_leaf(of, tree, change->variable,
                     variable_term(of, EXPR_VARIABLE, change->variable));
    }
    constrain(of, PHASE_STEP, some);
}

/* Only in a state that no run reaches can a value lie outside its domain. */
static const expr *confined(const wiring *of, const expr *value, const domain *to)
{
    if (to->type.kind == TYPE_BOOLEAN)
        return value;
    interval allowed = {(cell)to->type.low, (cell)to->type.high};
    return expr_if(of->pool, term_within(of->pool, value, allowed), value,
                   expr_scalar(of->pool, allowed.low));
}

static void wire_functions(wiring *of)
{
    const expr *choice = wiring_choice(of), *is_possible = expr_boolean(of->pool, false);
    variable *variables = of->circuit->variables.items;
    for (uint32_t i = 0; i < of->circuit->variables.count; i++)
        if (!variables[i].is_input)
            variables[i].assigned[PHASE_STEP].value = variable_term(of, EXPR_VARIABLE, i);
    for (size_t i = 0; i <= of->table->transitions.count; i++) {
        of->taken[i] = term_is(of->pool, choice, (int64_t)i);
        is_possible =
            term_or(of->pool, is_possible, term_and(of->pool, of->taken[i], guard_of(of, i)));
        assignment_vec changes = assignments_of(of, i);
        vec_each (change, &changes) {
            variable *changed = &variables[change->variable];
            const expr **next = &changed->assigned[PHASE_STEP].value;
            *next = expr_if(of->pool, of->taken[i], confined(of, change->value, changed->domain),
                            *next);
        }
    }
    constrain(of, PHASE_STEP, is_possible);
}

void wiring_finish(wiring *of, bool is_functional)
{
    of->taken = arena_array(of->arena, const expr *, of->table->transitions.count + 1);
    if (is_functional)
        wire_functions(of);
    else
        wire_relation(of);
    wire_starts(of);
}
