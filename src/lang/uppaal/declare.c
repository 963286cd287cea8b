/* Declarations of variables, constants, types and functions. */
#include "lang/uppaal/translate.h"

/* One expression of an initialiser, and the part of the variable that it is for. */
typedef struct {
    operand part, value;
} initial_part;

typedef VEC(initial_part) initial_parts;

/* ---- Values that are known when the model is read ---- */

static void note_unknown_start(translator *t, const operand *target)
{
    if (!t->here.is_trial)
        t->gap = arena_format(t->arena,
                              "the initial value of `%s` is beyond what symbolic queries can hold",
                              target->name);
}

static void preset_cell(translator *t, const operand *target, cell value)
{
    cell_info *info = &t->program->cells.items[target->at[SPACE_CELLS]->low];
    info->initial = value;
    if (info->kind == CELL_CONSTANT)
        info->range = interval_of(value);
}

static void require_fixed(translator *t, const operand *value, const char *constant)
{
    if (value->varies)
        refuse(t->messages, value->place, "`%s` is constant, but this depends on a variable",
               constant);
}

static cell known_value(translator *t, const operand *target, const operand *value)
{
    const code *run = converted(t, value, target->type, "the value of", target->name);
    const cell *known = run_now(t, run, 0, value->place);
    if (!known)
        note_unknown_start(t, target);
    return known ? *known : default_value(target->type->range);
}

static void preset(translator *t, const operand *target, const operand *value);

/* `cells` are those of `value`. */
static void preset_parts(translator *t, const operand *target, const operand *value,
                         const cell *cells)
{
    if (!is_aggregate(target->type)) {
        operand known = *value;
        known.before = NULL;
        if (target->type->kind == DATA_INTEGER)
            known = integer_operand(value->type, number_code(t, *cells), value->place);
        preset(t, target, &known);
        return;
    }
    for (size_t i = 0; i < part_count(target->type); i++) {
        operand into = part_of(t, target, i), from = part_of(t, value, i);
        preset_parts(t, &into, &from, cells);
        cells += into.type->size[SPACE_CELLS];
    }
}

static void preset_aggregate(translator *t, const operand *target, const operand *value)
{
    if (!data_same_shape(target->type, value->type))
        refuse(t->messages, value->place, "this is %s whose type is not that of `%s`",
               data_description(value->type), target->name);
    data_mix(target->type, value->type);
    uint32_t count = value->type->size[SPACE_CELLS];
    const code *address = count ? address_of(t, value, SPACE_CELLS) : number_code(t, 0);
    const cell *cells = run_now(t, address, count, value->place);
    if (cells)
        preset_parts(t, target, value, cells);
    else
        note_unknown_start(t, target);
}

static void preset(translator *t, const operand *target, const operand *value)
{
    data_kind kind = target->type->kind;
    if (target->storage == STORAGE_CONSTANT)
        require_fixed(t, value, target->name);
    if (kind == DATA_INTEGER) {
        preset_cell(t, target, known_value(t, target, value));
    } else if (kind == DATA_REAL) {
        double real = real_of(t, value).real;
        t->reals.items[target->at[SPACE_REALS]->low] =
            target->storage == STORAGE_CONSTANT ? real : NAN;
    } else if (kind == DATA_CLOCK) {
        if (real_of(t, value).real != 0)
            note_unknown_start(t, target);
    } else if (kind == DATA_CHANNEL) {
        refuse(t->messages, value->place, "a channel has no value");
    } else {
        preset_aggregate(t, target, value);
    }
}

static storage state_storage(const translator *t)
{
    return t->here.prefix ? STORAGE_OWN : STORAGE_SHARED;
}

void declare_with_value(translator *t, const declaration *declared, const data_type *of,
                        const operand *value, bool is_constant)
{
    if (is_constant && of->kind == DATA_INTEGER) {
        operand target = {.type = of, .name = declared->name->text};
        require_fixed(t, value, target.name);
        bind_constant(t, declared, of, known_value(t, &target, value));
        return;
    }
    operand variable =
        allocate_variable(t, of, is_constant ? STORAGE_CONSTANT : state_storage(t), declared);
    preset(t, &variable, value);
    bind_value(t, declared, variable);
}

/* ---- Initialisers ---- */

static const term *item_for(translator *t, const data_type *of, const term *braces, size_t number)
{
    const term *item = braces->items.items[number];
    if (item->kind != TERM_FIELD)
        return item;
    if (of->kind == DATA_RECORD && item->name == of->fields.items[number].name)
        return item->left;
    if (of->kind == DATA_RECORD)
        vec_each (named, &braces->items)
            if ((*named)->kind == TERM_FIELD && (*named)->name == of->fields.items[number].name)
                return (*named)->left;
    refuse(t->messages, item->place, "these names are not those of a record's fields");
}

static void gather(translator *t, const operand *part, const term *written, initial_parts *into)
{
    const data_type *of = part->type;
    if (written->kind != TERM_BRACES || !is_aggregate(of)) {
        operand value = t->here.function ? translate(t, written)
                                         : translate_pure(t, written, "an initial value");
        vec_push(t->arena, into, (initial_part){*part, value});
        return;
    }
    if (written->items.count != part_count(of))
        refuse(t->messages, written->place, "expected %zu value%s here, but there are %zu",
               part_count(of), part_count(of) == 1 ? "" : "s", written->items.count);
    scalars_mix(of->set, NULL);
    for (size_t i = 0; i < part_count(of); i++) {
        operand inner = part_of(t, part, i);
        gather(t, &inner, item_for(t, of, written, i), into);
    }
}

/* Whether some integer in it cannot be 0. A scalar in it takes a member that nothing chose. */
static bool lacks_zero(const data_type *of, bool breaks_scalars)
{
    if (of->kind == DATA_ARRAY)
        return lacks_zero(of->element, breaks_scalars);
    bool lacks = of->kind == DATA_INTEGER && !interval_has(of->range, 0);
    vec_each (each, &of->fields)
        lacks |= lacks_zero(each->type, breaks_scalars);
    if (breaks_scalars)
        scalars_mix(of->set, NULL);
    return lacks;
}

static const term *initialiser_of(translator *t, const declaration *declared, const data_type *of)
{
    if (of->is_const && t->here.scope == t->globals) {
        for (size_t i = t->redefinitions.count; i-- > 0;) {
            if (t->redefinitions.items[i].name == declared->name)
                return t->redefinitions.items[i].value;
        }
    }
    if (of->is_const && !declared->value)
        refuse(t->messages, declared->place, "the constant `%s` needs a value",
               declared->name->text);
    return declared->value;
}

static void declare_in_state(translator *t, const declaration *declared, const data_type *of)
{
    const term *written = initialiser_of(t, declared, of);
    if (written && written->kind != TERM_BRACES) {
        operand value = translate_pure(t, written, "an initial value");
        declare_with_value(t, declared, of, &value, of->is_const);
        return;
    }
    operand variable =
        allocate_variable(t, of, of->is_const ? STORAGE_CONSTANT : state_storage(t), declared);
    initial_parts parts = {0};
    if (written)
        gather(t, &variable, written, &parts);
    else if (lacks_zero(of, false))
        diagnose(t->messages, SEVERITY_WARNING, declared->place,
                 "`%s` has no initial value and cannot be 0, so it starts as near to 0 as it can",
                 declared->name->text);
    vec_each (each, &parts)
        preset(t, &each->part, &each->value);
    bind_value(t, declared, variable);
}

/* ---- Local variables ---- */

static const code *set_defaults(translator *t, const operand *variable, const declaration *declared)
{
    const data_type *of = variable->type;
    lacks_zero(of, true);
    if (of->kind == DATA_INTEGER)
        return code_store(t->program, variable->at[SPACE_CELLS],
                          number_code(t, default_value(of->range)));
    if (!of->size[SPACE_CELLS])
        return NULL;
    operand defaults = allocate_variable(t, of, STORAGE_CONSTANT, declared);
    return code_block(t->program, CODE_COPY, variable->at[SPACE_CELLS], defaults.at[SPACE_CELLS],
                      of->size[SPACE_CELLS]);
}

static bool is_known_part(translator *t, const initial_part *checked)
{
    const data_type *of = checked->part.type;
    if (of->kind == DATA_REAL)
        return !isnan(real_of(t, &checked->value).real) && !effects_of(t, &checked->value);
    return of->kind == DATA_INTEGER &&
           code_is_constant(converted(t, &checked->value, of, "the value of", checked->part.name));
}

/* A local that never changes and starts with constants costs nothing when the function runs. */
static void freeze(translator *t, operand *variable, initial_parts *parts)
{
    for (uint32_t i = 0; i < variable->type->size[SPACE_CELLS]; i++)
        t->program->cells.items[variable->at[SPACE_CELLS]->low + i].kind = CELL_CONSTANT;
    variable->storage = STORAGE_CONSTANT;
    vec_each (each, parts) {
        each->part.storage = STORAGE_CONSTANT;
        preset(t, &each->part, &each->value);
    }
}

/* Once a function has many versions, they share their variables. Otherwise each would need its own
 * version of every function that it passes one to, and so on down. */
static operand local_variable(translator *t, const declaration *declared, const data_type *of)
{
    const symbol *function = t->here.function->function;
    if (function->operations <= SPECIALISING_OPERATIONS || t->here.is_trial || of->is_const ||
        !may_change(declared))
        return allocate_variable(t, of, STORAGE_LOCAL, declared);
    map_value *kept = map_insert(t->arena, &t->shared_locals, (uintptr_t)declared);
    const operand *earlier = kept->constant;
    if (earlier && data_is_same(of, earlier->type)) {
        operand again = *earlier;
        again.birth = t->births;
        return again;
    }
    operand made = allocate_variable(t, of, STORAGE_LOCAL, declared);
    kept->constant = arena_copy(t->arena, &made, sizeof made);
    return made;
}

static const code *declare_local(translator *t, const declaration *declared, const data_type *of)
{
    const term *written = initialiser_of(t, declared, of);
    operand variable = local_variable(t, declared, of);
    initial_parts parts = {0};
    code_vec steps = {0};
    if (written)
        gather(t, &variable, written, &parts);
    else
        vec_push(t->arena, &steps, set_defaults(t, &variable, declared));
    bool is_fixed = written && (of->is_const || !may_change(declared));
    vec_each (each, &parts)
        is_fixed = is_fixed && is_known_part(t, each);
    if (is_fixed) {
        freeze(t, &variable, &parts);
    } else {
        vec_each (each, &parts)
            vec_push(t->arena, &steps, store_code(t, each->part, each->value));
    }
    variable.is_read_only = of->is_const;
    bind_value(t, declared, variable);
    return sequence_of(t, steps.items, steps.count);
}

const code *translate_declaration(translator *t, const declaration *declared)
{
    if (declared->kind == DECLARE_FUNCTION) {
        view outside = current_view(t);
        symbol *function =
            scope_add(t, t->here.scope, SYMBOL_FUNCTION, declared->name, declared->place);
        function->syntax = declared;
        function->outside = outside;
        vec_push(t->arena, &t->functions, function);
        return NULL;
    }
    const data_type *of = declared_type(t, declared);
    if (declared->kind == DECLARE_TYPE)
        scope_add(t, t->here.scope, SYMBOL_TYPE, declared->name, declared->place)->value.type = of;
    else if (t->here.function)
        return declare_local(t, declared, of);
    else
        declare_in_state(t, declared, of);
    return NULL;
}
