/* `put`, whose output traces show. */
#include "lang/murphi/lower.h"

enum {
    MOST_PRINTED_VALUES = 256 /* a type with more is printed as a number, or cut short */
};

static const code *print_numbered(mu_lowering *work, const code *number)
{
    const code *nothing = mu_number(work, 0);
    return code_emit(work->program, EMIT_TEXT, number, nothing, nothing);
}

static const code *print_text(mu_lowering *work, const char *text)
{
    vec_push(work->arena, &work->protocol->texts, text);
    return print_numbered(work, mu_number(work, (cell)work->protocol->texts.count - 1));
}

static const code *print_simple(mu_lowering *work, const mu_type *type, const code *value)
{
    const code *setup = NULL;
    value = mu_pin(work, value, &setup);
    if (type->kind == MU_RANGE || value->high >= MOST_PRINTED_VALUES) {
        const code *number =
            code_emit(work->program, EMIT_NUMBER, value, mu_number(work, 'd'), mu_number(work, 0));
        return mu_then(work, setup,
                       code_if(work->program, mu_apply(work, CODE_LESS, value, type->values.low),
                               print_text(work, "undefined"), number));
    }
    cell first = (cell)work->protocol->texts.count;
    for (cell each = value->low; each <= value->high; each++)
        vec_push(work->arena, &work->protocol->texts, mu_value_text(work->arena, type, &each));
    return mu_then(work, setup,
                   print_numbered(work, mu_apply(work, CODE_ADD, value, first - value->low)));
}

/* Its simple values in a row, in brackets. */
static const code *print_whole(mu_lowering *work, const mu_type *type, mu_place place)
{
    const code *printed = print_text(work, "[");
    for (uint32_t i = 0; i < type->size && i < MOST_PRINTED_VALUES; i++) {
        const mu_type *simple = work->cells.items[(uint32_t)place.span.low + i].type;
        if (i)
            printed = mu_then(work, printed, print_text(work, ", "));
        printed = mu_then(work, printed,
                          print_simple(work, simple, mu_load(work, mu_offset(work, place, i))));
    }
    return mu_then(work, printed,
                   print_text(work, type->size > MOST_PRINTED_VALUES ? ", ...]" : "]"));
}

const code *mu_lower_put(mu_lowering *work, const mu_node *node)
{
    const mu_node *shown = node->operands[0];
    if (!shown)
        return work->is_condition ? NULL : print_text(work, node->text);
    const code *setup = NULL;
    mu_binding value = mu_bind_alias(work, shown, &setup);
    if (work->is_condition)
        return setup;
    if (!mu_is_simple(shown->type))
        return mu_then(work, setup, print_whole(work, shown->type, value.place));
    return mu_then(work, setup,
                   print_simple(work, shown->type,
                                value.constant ? value.constant : mu_load(work, value.place)));
}
