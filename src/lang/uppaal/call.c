/* Calls: what the arguments come to, and what a call does. */
#include "lang/uppaal/version.h"

void require_argument_count(translator *t, const term *call, const symbol *called)
{
    size_t wanted = called->syntax->parameters.count;
    if (call->items.count == wanted)
        return;
    diagnose(t->messages, SEVERITY_ERROR, call->place, "`%s` takes %zu argument%s, not %zu",
             called->name->text, wanted, wanted == 1 ? "" : "s", call->items.count);
    diagnose(t->messages, SEVERITY_NOTE, called->place, "it is declared here");
    refuse_diagnosed(t->messages);
}

static void require_shape(translator *t, const declaration *parameter, const data_type *of,
                          const operand *argument)
{
    if (of->kind != argument->type->kind)
        refuse_operand(t, argument, data_description(of));
    if (!data_same_shape(of, argument->type))
        refuse(t->messages, argument->place, "this is %s whose type is not that of `%s`",
               data_description(of), parameter->name->text);
    data_mix(of, argument->type);
}

/* The argument keeps its own ranges, so that nothing else is ever stored in its cells. */
operand referred_argument(translator *t, const declaration *parameter, const data_type *of,
                          operand argument)
{
    require_shape(t, parameter, of, &argument);
    if (!of->is_const && (argument.is_read_only || argument.storage < STORAGE_LOCAL))
        refuse(t->messages, argument.place,
               "`%s` is a reference, so it needs a variable that can be changed",
               parameter->name->text);
    if (!data_same_indices(of, argument.type))
        refuse(t->messages, argument.place, "the indices of this array are not those of `%s`",
               parameter->name->text);
    argument.value = NULL;
    argument.is_read_only = of->is_const;
    return argument;
}

bool is_passed_by_reference(const declaration *parameter, const data_type *of,
                            const operand *argument)
{
    if (of->size[SPACE_CLOCKS] || of->size[SPACE_CHANNELS])
        return true;
    return parameter->is_reference && (!of->is_const || argument->storage);
}

/* ---- Arguments ---- */

static slot pass(translator *t, call_plan *plan, const code *number)
{
    if (!code_is_constant(number))
        vec_push(t->arena, &plan->passed, number);
    return (slot){code_bounds(number), !code_is_constant(number)};
}

static void pass_addresses(translator *t, call_plan *plan, assumption *assumed, operand argument)
{
    assumed->type = argument.type;
    assumed->storage = argument.storage;
    for (space in = 0; in < SPACE_COUNT; in++) {
        if (argument.at[in]) {
            assumed->slots[in] = pass(t, plan, address_of(t, &argument, in));
            argument.before = NULL;
        }
    }
}

static void pass_value(translator *t, call_plan *plan, size_t number, const operand *argument)
{
    const declaration *parameter = plan->function->syntax->parameters.items[number];
    const data_type *of = plan->types[number];
    assumption *assumed = &plan->key->parameters[number];
    assumed->is_value = true;
    if (of->kind == DATA_REAL) {
        const code *effects = real_of(t, argument).before;
        assumed->slots[SPACE_CELLS] = pass(t, plan, then_code(t, effects, number_code(t, 0)));
    } else if (is_aggregate(of)) {
        require_shape(t, parameter, of, argument);
        pass_addresses(t, plan, assumed, *argument);
    } else {
        const code *value = converted(t, argument, of, "the argument for", parameter->name->text);
        if (may_change(parameter) || plan->function->operations > SPECIALISING_OPERATIONS) {
            vec_push(t->arena, &plan->passed, value);
            assumed->slots[SPACE_CELLS] = (slot){of->range, true};
        } else {
            assumed->slots[SPACE_CELLS] = pass(t, plan, value);
        }
    }
}

/* The types of a function's parameters are those that its declaration sees. */
static const data_type **parameter_types(translator *t, symbol *function)
{
    const declaration_vec *parameters = &function->syntax->parameters;
    if (function->parameter_types)
        return function->parameter_types;
    const data_type **types = arena_array(t->arena, const data_type *, parameters->count + 1);
    position_in_model outer = t->here;
    t->here.scope = scope_inside(t, function->outside);
    for (size_t i = 0; i < parameters->count; i++)
        types[i] = declared_type(t, parameters->items[i]);
    function->value.type = resolve_type(t, function->syntax->type);
    t->here = outer;
    return function->parameter_types = types;
}

static bool may_write(const operand *arguments, size_t count)
{
    for (size_t i = 0; i < count; i++) {
        const code *value = arguments[i].value, *before = arguments[i].before;
        if ((value && value->writes) || (before && before->writes))
            return true;
    }
    return false;
}

static call_plan plan_call(translator *t, symbol *function, const operand *arguments)
{
    size_t count = function->syntax->parameters.count;
    call_plan plan = {.function = function, .types = parameter_types(t, function)};
    plan.key_size = sizeof(version_key) + count * sizeof(assumption);
    plan.key = arena_allocate(t->arena, 1, plan.key_size);
    plan.key->function = function;
    plan.key->is_trial = t->here.is_trial;
    for (size_t i = 0; i < count; i++) {
        const declaration *parameter = function->syntax->parameters.items[i];
        const data_type *of = plan.types[i];
        operand argument = arguments[i];
        if (is_passed_by_reference(parameter, of, &argument)) {
            pass_addresses(t, &plan, &plan.key->parameters[i],
                           referred_argument(t, parameter, of, argument));
            continue;
        }
        /* The function makes the copy, which is too late if another argument changes the value. */
        if (is_aggregate(of) && may_write(arguments + i + 1, count - i - 1))
            argument = copy_of(t, parameter, of, &argument);
        pass_value(t, &plan, i, &argument);
    }
    return plan;
}

/* ---- Calls ---- */

/* Adds what the call does to the footprint. Returns whether its value is always the same. */
static bool account_for(translator *t, const call_plan *plan, const version *called,
                        const operand *arguments)
{
    footprint uses = called->uses;
    uses.oldest_read = uses.oldest_written = UINT32_MAX;
    uses.jumps = false;
    footprint_add(t, uses);
    bool is_constant = !uses.reads_state && uses.writes <= STORAGE_LOCAL;
    vec_each (passed, &plan->passed)
        is_constant &= code_is_constant(*passed);
    for (size_t i = 0; i < plan->function->syntax->parameters.count; i++) {
        const assumption *assumed = &plan->key->parameters[i];
        if (assumed->storage != STORAGE_LOCAL)
            continue;
        is_constant = false;
        if (!assumed->is_value && !plan->types[i]->is_const && assumed->type->size[SPACE_CELLS] &&
            may_change(plan->function->syntax->parameters.items[i]))
            note_write(t, &arguments[i]);
    }
    return is_constant;
}

operand call_function(translator *t, symbol *function, const operand *arguments, span place)
{
    call_plan plan = plan_call(t, function, arguments);
    version *called = version_for(t, &plan);
    const data_type *of = called->result.type;
    const code *run = called->folded;
    if (!run)
        run = code_call(t->program, &called->routine,
                        plan.passed.count ? plan.passed.items : &called->folded);
    if (run->depth > MOST_CODE_DEPTH)
        refuse(
            t->messages, place,
            "with the functions that it calls, this is nested too deeply: the limit is %d levels",
            MOST_CODE_DEPTH);
    bool is_constant = account_for(t, &plan, called, arguments);
    operand result = {.type = of, .place = place, .before = run, .real = NAN};
    if (of->kind == DATA_INTEGER) {
        result = integer_operand(of, is_constant ? folded_code(t, run) : run, place);
        if (code_is_constant(result.value) && !plan.passed.count)
            called->folded = result.value;
    } else if (is_aggregate(of)) {
        /* The next call overwrites the function's own copy. */
        operand left_behind = called->result;
        left_behind.before = run;
        result = copy_of(t, function->syntax, of, &left_behind);
        result.is_read_only = true;
    }
    result.name = function->name->text;
    return result;
}

static symbol *called_function(translator *t, const term *callee)
{
    if (callee->kind == TERM_MEMBER && names_process(t, callee->left))
        return process_function(t, callee);
    symbol *found =
        callee->kind == TERM_NAME ? scope_require(t, callee->name, callee->place) : NULL;
    if (!found || found->kind != SYMBOL_FUNCTION)
        refuse(t->messages, callee->place, "this is not a function");
    return found;
}

operand translate_call(translator *t, const term *call)
{
    operand result;
    if (call->left->kind == TERM_NAME && !scope_find(t, call->left->name) &&
        translate_builtin(t, call, &result))
        return result;
    symbol *function = called_function(t, call->left);
    require_argument_count(t, call, function);
    operand *arguments = arena_array(t->arena, operand, call->items.count);
    for (size_t i = 0; i < call->items.count; i++)
        arguments[i] = translate(t, call->items.items[i]);
    return call_function(t, function, arguments, call->place);
}

/* ---- Functions that nothing calls ---- */

static void try_function(translator *t, symbol *function)
{
    size_t count = function->syntax->parameters.count;
    const data_type **types = parameter_types(t, function);
    operand *arguments = arena_array(t->arena, operand, count);
    for (size_t i = 0; i < count; i++)
        arguments[i] =
            allocate_variable(t, types[i], STORAGE_SHARED, function->syntax->parameters.items[i]);
    call_function(t, function, arguments, function->place);
}

void check_unused_functions(translator *t)
{
    map translated = {0};
    vec_each (function, &t->functions)
        if ((*function)->operations)
            map_insert(t->arena, &translated, (uintptr_t)(*function)->syntax);
    network *in = t->network;
    size_t cells = t->program->cells.count, clocks = in->clocks.count;
    size_t channels = in->channels.count, named = in->variables.count;
    size_t variables = t->variables.count;
    t->here.is_trial = true;
    vec_each (function, &t->functions) {
        if (map_find(&translated, (uintptr_t)(*function)->syntax))
            continue;
        map_insert(t->arena, &translated, (uintptr_t)(*function)->syntax);
        try_function(t, *function);
    }
    t->here.is_trial = false;
    t->program->cells.count = cells;
    in->clocks.count = clocks;
    in->channels.count = channels;
    in->variables.count = named;
    t->variables.count = variables;
}
