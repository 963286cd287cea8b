/* Names, and the loops that bind them. */
#include "lang/ks/translate.h"

typedef struct ks_index {
    map by_name;
    const ks_binding *outer; /* of the first */
} ks_index;

const ks_binding *ks_find_local(const ks_model *model, const ks_binding *locals, const name *wanted)
{
    for (const ks_binding *each = locals; each;
         each = each->index ? each->index->outer : each->outer) {
        ks_spend(model, 1);
        const map_value *listed = each->index ? map_find(&each->index->by_name, wanted->id) : NULL;
        const ks_binding *found = listed ? listed->constant : each;
        if (found->name == wanted && found->position <= each->position)
            return found;
    }
    return NULL;
}

const ks_binding *ks_lookup(const ks_model *model, const ks_scope *scope, const name *wanted)
{
    const ks_binding *local = ks_find_local(model, scope->locals, wanted);
    if (local)
        return local;
    const map_value *global = map_find(&model->globals, wanted->id);
    return global ? global->constant : NULL;
}

void ks_bind(ks_model *model, ks_scope *scope, ks_binding added)
{
    added.outer = scope->locals;
    added.index = NULL;
    scope->locals = arena_copy(model->arena, &added, sizeof added);
}

void ks_bind_declared(ks_model *model, ks_scope *scope, ks_binding added)
{
    const ks_binding *last = added.outer = scope->locals;
    if (last && last->index && last->position + 1 == last->index->by_name.count)
        added.index = last->index;
    else
        added.index = arena_copy(model->arena, &(ks_index){.outer = last}, sizeof(ks_index));
    added.position = added.index->by_name.count;
    scope->locals = arena_copy(model->arena, &added, sizeof added);
    map_insert(model->arena, &added.index->by_name, added.name->id)->constant = scope->locals;
}

void ks_consider_names(const ks_model *model, const ks_scope *scope, spelling_guess *guess)
{
    for (const ks_binding *each = scope->locals; each; each = each->outer)
        spelling_consider(guess, each->name->text);
    vec_each (word, &scanner_names(model->parser->scanner)->by_id)
        if (map_find(&model->globals, (*word)->id))
            spelling_consider(guess, (*word)->text);
}

void ks_refuse_guessing(const ks_model *model, span place, const char *message,
                        const spelling_guess *guess, const char *other_hint)
{
    const char *gap = strstr(message, "%s");
    refuse_with_hint(model->messages, place,
                     guess->closest
                         ? arena_format(model->arena, "did you mean `%s`?", guess->closest)
                         : other_hint,
                     "%.*s%s%s", (int)(gap - message), message, guess->typed, gap + 2);
}

ks_loop ks_loop_over(ks_model *model, const ks_scope *scope, const name *counter,
                     const ks_term *type)
{
    ks_type values = ks_translate_type(model, scope, type);
    model->repeats += ks_value_count(values);
    if (model->repeats > KS_MOST_REPEATS)
        refuse(model->messages, type->place,
               "with this, the loops of the file repeat more than %d times", KS_MOST_REPEATS);
    return (ks_loop){.outer = *scope, .counter = counter, .type = values, .next = values.range.low};
}

bool ks_loop_next(ks_model *model, ks_loop *loop)
{
    if (loop->next > loop->type.range.high)
        return false;
    ks_spend(model, 1);
    loop->inner = loop->outer;
    ks_value value = {ks_number(model, (cell)loop->next++), loop->type};
    ks_bind(model, &loop->inner,
            (ks_binding){.kind = KS_CONSTANT, .name = loop->counter, .value = value});
    return true;
}

void ks_unroll(ks_model *model, const ks_block *block, ks_scope *scope, ks_visitor *visit,
               void *context)
{
    vec_each (each, block) {
        const ks_statement *next = *each;
        ks_spend(model, 1);
        if (next->kind == KS_FOR) {
            ks_loop loop = ks_loop_over(model, scope, next->subject->name, next->type);
            while (ks_loop_next(model, &loop))
                ks_unroll(model, &next->body, &loop.inner, visit, context);
        } else if (next->kind == KS_IF) {
            bool holds = ks_constant_in(model, scope, next->value, KS_BOOL);
            ks_unroll(model, holds ? &next->body : &next->otherwise, scope, visit, context);
        } else {
            visit(context, next, scope);
        }
    }
}
