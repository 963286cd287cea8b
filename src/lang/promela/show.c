/* Variables and channels, as traces show them. */
#include "lang/promela/lower.h"

typedef struct {
    const lowering *lowering;
    const process *owner; /* or NULL */
    scalar_type type;
    const bank *bank; /* to show the messages of a channel */
} shown_as;

/* Such as "node[2].link". */
static const char *element_name(arena *arena, const variable *whole, uint32_t element)
{
    const char *text = "", *rest = whole->name;
    uint32_t stride = whole->size;
    vec_each (length, &whole->lengths) {
        const char *bracket = strchr(rest, '[');
        stride /= *length;
        text = arena_format(arena, "%s%.*s[%u]", text, (int)(bracket - rest), rest,
                            element / stride % *length);
        rest = bracket + 2;
    }
    return *text ? arena_format(arena, "%s%s", text, rest) : rest;
}

static const char *full_name(arena *arena, const lowering *l, const process *owner,
                             const variable *whole, uint32_t element)
{
    const char *own = element_name(arena, whole, element);
    if (whole->namesakes)
        own = arena_format(arena, "%s#%u", own, whole->namesakes + 1);
    return owner ? arena_format(arena, "%s.%s", l->protocol->actors.items[owner->actor].name, own)
                 : own;
}

static const char *value_text(arena *arena, const lowering *l, scalar_type of, cell value)
{
    if (of.is_boolean && value <= 1)
        return value ? "true" : "false";
    if (of.names && value > 0 && (size_t)value <= of.names->count)
        return of.names->items[value - 1];
    for (size_t i = l->banks.count;
         of.is_channel && (uint32_t)value <= l->cast->channel_count && i-- > 0;) {
        const bank *holder = &l->banks.items[i];
        if (holder->first <= value)
            return full_name(arena, l, holder->owner, holder->declared,
                             (uint32_t)(value - holder->first));
    }
    return arena_format(arena, "%d", value);
}

static const char *messages_text(arena *arena, const shown_as *shown, const cell *memory,
                                 uint32_t address)
{
    const channel_shape *shape = shown->bank->declared->shape;
    const cell *slots =
        memory + shown->bank->fields + (size_t)(address - shown->bank->lengths) * shape->capacity;
    size_t stride = (size_t)shown->bank->declared->size * shape->capacity;
    text_buffer text = {0};
    text_append(arena, &text, "[", 1);
    for (size_t i = 0; i < (size_t)memory[address]; i++)
        for (size_t j = 0; j < shape->fields.count; j++) {
            const char *field = value_text(arena, shown->lowering, shape->fields.items[j].type,
                                           slots[j * stride + i]);
            text_append(arena, &text, j ? "," : "; ", j ? 1 : i ? 2 : 0);
            text_append(arena, &text, field, strlen(field));
        }
    text_append(arena, &text, "]", 1);
    return text.items;
}

static const char *show(arena *arena, const void *context, const cell *memory, uint32_t address)
{
    const shown_as *shown = context;
    if (shown->owner && memory[shown->owner->control] == ABSENT_POINT)
        return NULL;
    return shown->bank ? messages_text(arena, shown, memory, address)
                       : value_text(arena, shown->lowering, shown->type, memory[address]);
}

static void add_shown(lowering *l, const variable *whole, uint32_t first, shown_as how)
{
    shown_type kind = SHOWN_INTEGER;
    if (how.type.is_boolean && whole->values.high <= 1)
        kind = SHOWN_BOOLEAN;
    else if (how.type.is_boolean || how.type.names || how.type.is_channel)
        kind = SHOWN_SYMBOL;
    const shown_as *context = arena_copy(l->arena, &how, sizeof how);
    for (uint32_t i = 0; i < whole->size; i++) {
        const char *name = full_name(l->arena, l, how.owner, whole, i);
        if (how.bank && whole->is_written) /* the variable has the plain name */
            name = arena_format(l->arena, "%s.messages", name);
        vec_push(l->arena, &l->protocol->variables,
                 (shown_cells){name, first + i, kind, show, context, .is_plain = !how.bank});
    }
}

static void show_frame(lowering *l, const frame *shown, const process *owner)
{
    l->self = owner;
    vec_each (each, &shown->variables)
        if (!pml_is_constant(l, *each) || (*each)->is_parameter)
            add_shown(l, *each, pml_address(l, *each), (shown_as){l, owner, (*each)->type, NULL});
    vec_each (each, &l->banks)
        if (each->owner == owner && each->declared->shape->capacity)
            add_shown(l, each->declared, each->lengths,
                      (shown_as){l, owner, each->declared->type, each});
    l->self = NULL;
}

void pml_show_variables(lowering *l)
{
    show_frame(l, &l->model->globals, NULL);
    vec_each (each, &l->processes)
        show_frame(l, &each->type->locals, each);
}
