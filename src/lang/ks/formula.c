/* Formulas: the shared reader does the logic, and hands each condition back. */
#include "lang/ks/translate.h"
#include "lang/temporal.h"

typedef struct {
    ks_model *model;
    const ks_scope *scope;
} host;

static const expr *read_condition(void *context, span text)
{
    const host *own = context;
    ks_model *model = own->model;
    token_cursor *cursor = &model->parser->cursor;
    ks_start(model->parser, text);
    const ks_term *read = ks_parse_expression(model->parser);
    if (!cursor_at(cursor, TOKEN_END))
        cursor_refuse(cursor, "an operator");
    const code *condition = ks_condition(model, own->scope, read);
    vocabulary *words = model->protocol->vocabulary;
    if (code_is_constant(condition))
        return expr_boolean(words->exprs, condition->low);
    /* Within a part of the system, the same text can mean something else. */
    const char *key = tokens_text(model->arena, cursor->first, cursor->next);
    if (own->scope->first != model->whole.first || own->scope->end != model->whole.end ||
        own->scope->locals != model->whole.locals)
        key = arena_format(model->arena, "%s (%zu)", key, words->propositions.count);
    return vocabulary_add(
        words, (proposition){.kind = PROPOSITION_CONDITION, .text = key, .condition = condition});
}

/* A system called `A` or `F` hides the operator only where one of its members follows. */
static bool has_member(span word)
{
    const char *at = word.source->text + word.end;
    for (int depth = 0; *at && (depth > 0 || *at == '(' || *at == '['); at++)
        depth += (*at == '(' || *at == '[') - (*at == ')' || *at == ']');
    return *at == '.';
}

static bool is_declared(void *context, span word)
{
    const host *own = context;
    const name *known = name_intern(scanner_names(own->model->parser->scanner),
                                    word.source->text + word.begin, word.end - word.begin);
    return (map_find(&own->model->systems, known->id) && has_member(word)) ||
           ks_is_observable(own->model, own->scope, known);
}

static index_vec find_actions(void *context, span text)
{
    const host *own = context;
    ks_model *model = own->model;
    ks_start(model->parser, text);
    ks_terms written = ks_parse_references(model->parser, "an action");
    ks_patterns patterns = ks_translate_patterns(model, own->scope, &written);
    index_vec found = {0};
    vec_each (pattern, &patterns) {
        index_vec matches = ks_matching_actions(model, pattern);
        vec_each (action, &matches)
            vec_push(model->arena, &found, *action);
    }
    return found;
}

const formula *ks_translate_formula(ks_model *model, const ks_scope *scope, ks_formula written)
{
    temporal_host reader = {.vocabulary = model->protocol->vocabulary,
                            .actions = &model->protocol->actions,
                            .messages = model->messages,
                            .context = &(host){model, scope},
                            .read_condition = read_condition,
                            .is_declared = is_declared,
                            .find_actions = find_actions};
    return temporal_read(model->host ? model->host : &reader, ks_expand(model, scope, written));
}
