/* Constants, types and variables. */
#include "lang/ks/translate.h"

static void add_name(ks_model *model, ks_scope *scope, ks_binding added, bool is_global)
{
    const ks_binding *earlier = ks_lookup(model, scope, added.name);
    if (earlier) {
        diagnose(model->messages, SEVERITY_ERROR, added.place, "`%s` is declared twice",
                 added.name->text);
        if (earlier->place.source)
            diagnose(model->messages, SEVERITY_NOTE, earlier->place, "it is also declared here");
        refuse_diagnosed(model->messages);
    }
    if (is_global)
        map_insert(model->arena, &model->globals, added.name->id)->constant =
            arena_copy(model->arena, &added, sizeof added);
    else
        ks_bind_declared(model, scope, added);
}

static bool lists_the_same(const ks_term *first, const ks_term *second)
{
    bool is_same = first->list.count == second->list.count;
    for (size_t i = 0; is_same && i < first->list.count; i++)
        is_same = first->list.items[i]->name == second->list.items[i]->name;
    return is_same;
}

/* Its symbols are names of the whole file, and the same list is the same type. */
static ks_type enumeration(ks_model *model, const ks_term *listed)
{
    if (!listed->list.count)
        refuse(model->messages, listed->place, "a type needs at least one value");
    vec_each (symbol, &listed->list)
        if ((*symbol)->kind != KS_NAME || !is_letter((*symbol)->name->text[0]))
            refuse_with_hint(model->messages, (*symbol)->place,
                             "for numbers, write a range such as `0..3`",
                             "the values in braces must be plain names");
    ks_scope file = {0};
    const ks_binding *earlier = ks_lookup(model, &file, listed->list.items[0]->name);
    if (earlier && earlier->value.type.symbols &&
        lists_the_same(earlier->value.type.symbols, listed))
        return earlier->value.type;
    ks_type made = {KS_SYMBOL, listed, {0, (cell)listed->list.count - 1}};
    for (size_t i = 0; i < listed->list.count; i++) {
        const ks_term *symbol = listed->list.items[i];
        add_name(model, &file,
                 (ks_binding){KS_CONSTANT, symbol->name, symbol->place,
                              .value = {ks_number(model, (cell)i), made}},
                 true);
    }
    return made;
}

static bool is_type(const ks_model *model, const ks_scope *scope, const ks_term *written)
{
    if (written->kind != KS_NAME)
        return written->kind == KS_RANGE || written->kind == KS_ENUMERATION;
    const ks_binding *found = ks_lookup(model, scope, written->name);
    const char *word = written->name->text;
    return found ? found->kind == KS_TYPE : !strcmp(word, "bool") || !strcmp(word, "boolean");
}

ks_type ks_translate_type(ks_model *model, const ks_scope *scope, const ks_term *type)
{
    if (!is_type(model, scope, type))
        refuse_with_hint(model->messages, type->place,
                         "a type is `bool`, a range such as `0..3`, names in braces such as "
                         "`{red, green}`, or a name that `type` has declared",
                         "this is not a type");
    if (type->kind == KS_ENUMERATION)
        return enumeration(model, type);
    if (type->kind == KS_RANGE)
        return (ks_type){.sort = KS_INTEGER,
                         .range = {ks_constant_in(model, scope, type->left, KS_ANY_INTEGER),
                                   ks_constant_in(model, scope, type->right, KS_ANY_INTEGER)}};
    const ks_binding *found = ks_lookup(model, scope, type->name);
    return found ? found->value.type : KS_BOOL;
}

const char *ks_value_text(arena *arena, ks_type type, cell value)
{
    if (type.sort == KS_TRUTH)
        return value ? "true" : "false";
    if (type.sort == KS_SYMBOL)
        return type.symbols->list.items[value]->name->text;
    return arena_format(arena, "%d", value);
}

static ks_type inhabited(const ks_model *model, ks_type type, span place)
{
    if (type.range.low > type.range.high)
        refuse(model->messages, place, "the range %d..%d is empty", type.range.low,
               type.range.high);
    return type;
}

/* A number n stands for 0..n-1. */
static ks_type dimension(ks_model *model, const ks_scope *scope, const ks_term *written)
{
    if (is_type(model, scope, written))
        return inhabited(model, ks_translate_type(model, scope, written), written->place);
    cell size = ks_constant_in(model, scope, written, KS_ANY_INTEGER);
    if (size < 1)
        refuse(model->messages, written->place, "an array cannot have %d elements", size);
    return (ks_type){.sort = KS_INTEGER, .range = {0, size - 1}};
}

static void lay_out(ks_model *model, const ks_scope *scope, const ks_term *declared,
                    ks_variable *made)
{
    made->dimension_count = declared->depth;
    ks_type *dimensions = arena_array(model->arena, ks_type, made->dimension_count);
    uint64_t size = 1;
    for (const ks_term *at = declared; at->kind == KS_INDEX && size <= KS_MOST_CELLS;
         at = at->left) {
        dimensions[at->depth - 1] = dimension(model, scope, at->right);
        size *= ks_value_count(dimensions[at->depth - 1]);
    }
    model->variable_cells += size;
    if (model->variable_cells > KS_MOST_CELLS)
        refuse(model->messages, declared->place,
               "with this, the variables have more than %d elements", KS_MOST_CELLS);
    made->dimensions = dimensions;
    made->size = (uint32_t)size;
    made->address = (uint32_t)model->program->cells.count;
}

/* Adds `count` cells, for the dimensions from `level` on. One value stands for all elements. */
static void add_cells(ks_model *model, const ks_scope *scope, const ks_variable *of,
                      const ks_term *value, uint32_t level, uint32_t count)
{
    if (value && value->kind == KS_LIST && level < of->dimension_count) {
        uint32_t length = (uint32_t)ks_value_count(of->dimensions[level]);
        if (value->list.count != length)
            refuse(model->messages, value->place, "`%s` needs %u values here, but this has %zu",
                   of->name, length, value->list.count);
        vec_each (element, &value->list)
            add_cells(model, scope, of, *element, level + 1, count / length);
        return;
    }
    cell initial = value ? ks_constant_in(model, scope, value, of->type) : of->type.range.low;
    for (uint32_t i = 0; i < count; i++)
        program_add_cell(model->program, (cell_info){CELL_STATE, initial, of->type.range});
}

static void declare_variables(ks_model *model, ks_scope *scope, const ks_statement *declared,
                              uint32_t owner)
{
    ks_type type =
        inhabited(model, ks_translate_type(model, scope, declared->type), declared->type->place);
    vec_each (each, &declared->list) {
        const ks_term *root = ks_root(*each);
        if (!is_letter(root->name->text[0]))
            refuse(model->messages, root->place, "the name of a variable begins with a letter");
        ks_variable *made = arena_new(model->arena, ks_variable);
        *made = (ks_variable){.name = root->name->text,
                              .type = type,
                              .whole = made,
                              .owner = owner,
                              .is_free = !declared->value};
        lay_out(model, scope, *each, made);
        add_cells(model, scope, made, declared->value, 0, made->size);
        vec_push(model->arena, &model->variables, made);
        add_name(model, scope, (ks_binding){KS_VARIABLE, root->name, root->place, .variable = made},
                 owner == NO_ACTOR);
    }
}

static ks_value constant_value(ks_model *model, const ks_scope *scope, const ks_statement *declared)
{
    ks_value own = ks_constant(model, scope, declared->value);
    const map_value *override = map_find(&model->overrides, declared->subject->name->id);
    if (!override)
        return own;
    if (own.type.sort == KS_INTEGER)
        own.type = KS_ANY_INTEGER;
    own.code = ks_number(model, ks_constant_in(model, scope, override->constant, own.type));
    return own;
}

void ks_declare(ks_model *model, ks_scope *scope, const ks_statement *declared, uint32_t owner)
{
    if (declared->kind == KS_VARIABLE) {
        declare_variables(model, scope, declared, owner);
        return;
    }
    ks_binding made = {declared->kind, declared->subject->name, declared->subject->place,
                       .actions = {0}};
    if (declared->kind == KS_CONSTANT)
        made.value = constant_value(model, scope, declared);
    else if (declared->kind == KS_TYPE)
        made.value.type = ks_translate_type(model, scope, declared->type);
    else
        made.actions = ks_translate_patterns(model, scope, &declared->list);
    add_name(model, scope, made, owner == NO_ACTOR);
}

static const char *show_symbol(arena *arena, const void *context, const cell *memory,
                               uint32_t address)
{
    return ks_value_text(arena, *(const ks_type *)context, memory[address]);
}

/* Shows the elements from `address` on, for the dimensions from `level` on. Returns their end. */
static uint32_t show_cells(ks_model *model, const ks_variable *shown, const char *text,
                           uint32_t level, uint32_t address)
{
    static const shown_type TYPES[] = {
        [KS_TRUTH] = SHOWN_BOOLEAN, [KS_INTEGER] = SHOWN_INTEGER, [KS_SYMBOL] = SHOWN_SYMBOL};
    ks_spend(model, 1);
    if (level == shown->dimension_count) {
        vec_push(model->arena, &model->protocol->variables,
                 (shown_cells){text, address, TYPES[shown->type.sort],
                               shown->type.sort == KS_SYMBOL ? show_symbol : NULL, &shown->type,
                               .is_plain = true});
        return address + 1;
    }
    ks_type indices = shown->dimensions[level];
    for (int64_t index = indices.range.low; index <= indices.range.high; index++) {
        const char *element = arena_format(model->arena, "%s[%s]", text,
                                           ks_value_text(model->arena, indices, (cell)index));
        address = show_cells(model, shown, element, level + 1, address);
    }
    return address;
}

void ks_show_variable(ks_model *model, const ks_variable *shown, const char *prefix)
{
    show_cells(model, shown, arena_format(model->arena, "%s%s", prefix, shown->name), 0,
               shown->address);
}
