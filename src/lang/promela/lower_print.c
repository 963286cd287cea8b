/* `printf` and `printm`. */
#include "lang/promela/lower.h"
#include "lang/promela/tokens.h"

static const code *emit(lowering *l, protocol_emit kind, const code *value, cell letter)
{
    return code_emit(l->program, kind, value, pml_int(l, letter), pml_int(l, 0));
}

/* Empties the buffer. */
static const code *print_text(lowering *l, text_buffer *text)
{
    if (!text->count)
        return NULL;
    vec_push(l->arena, &l->protocol->texts, text->items);
    *text = (text_buffer){0};
    return emit(l, EMIT_TEXT, pml_int(l, (int64_t)l->protocol->texts.count - 1), 0);
}

static const code *print_mtype(lowering *l, const term *printed)
{
    const mtype_names *names = printed->variable ? printed->variable->type.names : NULL;
    names = names ? names : l->model->plain_mtype;
    map_value *before = map_insert(l->arena, &l->texts, (uintptr_t)names);
    if (!before->number) {
        before->number = l->protocol->texts.count + 1;
        vec_each (name, names)
            vec_push(l->arena, &l->protocol->texts, *name);
    }
    int64_t first = (int64_t)before->number - 1;
    const code *effect = NULL, *value = pml_remember(l, pml_value(l, printed), &effect);
    const code *named = pml_within(l, value, (interval){1, (cell)names->count});
    const code *plain = emit(l, EMIT_NUMBER, value, 'd');
    return code_sequence(l->program, effect,
                         names->count
                             ? pml_if(l, pml_apply(l, CODE_EQUAL, named, value),
                                      emit(l, EMIT_TEXT, pml_plus(l, named, first - 1), 0), plain)
                             : plain);
}

const code *pml_print(lowering *l, const statement *print)
{
    const code *effect = NULL;
    text_buffer text = {0};
    size_t used = 0;
    for (const char *at = print->format + 1; at[1]; at++) {
        char shown = *at;
        const char *letter = at + 1 + strspn(at + 1, "-+ #.0123456789l");
        if (*at == '\\') {
            shown = pml_escaped(*++at);
        } else if (*at == '%' && at[1] == '%') {
            at++;
        } else if (*at == '%' && strchr("cdeiouxs", *letter) && used < print->terms.count) {
            const term *printed = print->terms.items[used++];
            pml_then(l, &effect, print_text(l, &text));
            pml_then(l, &effect,
                     *letter == 'e' ? print_mtype(l, printed)
                                    : emit(l, EMIT_NUMBER, pml_value(l, printed),
                                           strchr("coux", *letter) ? *letter : 'd'));
            at = letter;
            continue;
        }
        text_append(l->arena, &text, &shown, 1);
    }
    pml_then(l, &effect, print_text(l, &text));
    for (; used < print->terms.count; used++)
        pml_then(l, &effect, pml_value(l, print->terms.items[used]));
    return effect;
}
