/* Rewrites a formula: the counters of loops become their values, an action becomes the list of
 * those that it stands for, and a quantifier over temporal formulas becomes their conjunction. */
#include "lang/ks/translate.h"
#include "lang/temporal.h"

typedef struct {
    ks_model *model;
    text_buffer text;
    bool is_for_people; /* so on one line, with only the counters replaced */
    token *end;
} writer;

static void write_text(writer *to, const char *text)
{
    ks_spend(to->model, 1);
    text_append(to->model->arena, &to->text, text, strlen(text));
}

/* Lines and columns are kept, for messages. */
static void write_gap(writer *to, const token *after)
{
    if (to->is_for_people && after->follows_space)
        write_text(to, " ");
    for (uint32_t i = after[-1].place.end; !to->is_for_people && i < after->place.begin; i++) {
        const char *byte = &after->place.source->text[i];
        text_append(to->model->arena, &to->text, is_space(*byte) ? byte : " ", 1);
    }
}

static int depth_change(const token *of)
{
    return (of->kind == K_OPEN || of->kind == K_OPEN_BRACKET || of->kind == K_OPEN_BRACE) -
           (of->kind == K_CLOSE || of->kind == K_CLOSE_BRACKET || of->kind == K_CLOSE_BRACE);
}

static token *closing_bracket(token *at, token *end)
{
    for (int depth = 0; at < end && (depth += depth_change(at)) >= 0;)
        at++;
    return at;
}

/* Where no operand has just ended, `<` and `[` neither compare nor index. */
static bool opens_modality(const token *at)
{
    if (at->kind != K_LESS && at->kind != K_OPEN_BRACKET)
        return false;
    int before = at[-1].kind;
    return before >= K_NOT || before == K_COLON || before == K_OPEN;
}

static bool is_temporal(const writer *in, const ks_scope *scope, const token *at)
{
    if (at->kind != TOKEN_NAME)
        return at->kind == K_AT || at->kind == K_TEMPORAL || opens_modality(at) ||
               (at->kind == K_OPEN_BRACKET && at[1].kind == K_CLOSE_BRACKET) ||
               ((at->kind == K_NOT || at->kind == K_MINUS) &&
                (at[1].kind == K_GREATER || at[1].kind == K_ARROW));
    return (temporal_is_operator(at->text->text) || token_is_word(at, "deadlock")) &&
           !ks_is_observable(in->model, scope, at->text);
}

static bool is_binder(const writer *in, const token *at)
{
    return at + 2 < in->end && at[1].kind == TOKEN_NAME && token_is_word(at + 2, "in") &&
           (token_is_word(at, "forall") || token_is_word(at, "exists") ||
            token_is_word(at, "count"));
}

static void write_tokens(writer *to, const ks_scope *scope, token *first, token *end);

static token_cursor *cursor_from(const writer *in, token *at)
{
    token_cursor *cursor = &in->model->parser->cursor;
    cursor->first = cursor->next = at;
    cursor->nesting = 0;
    return cursor;
}

static void write_cases(writer *to, const ks_scope *scope, token *first, token *end)
{
    ks_model *model = to->model;
    token_cursor *cursor = cursor_from(to, first + 3);
    ks_loop loop = ks_loop_over(model, scope, first[1].text, ks_parse_type(model->parser));
    cursor_expect(cursor, K_COLON);
    token *body = cursor->next;
    bool is_all = token_is_word(first, "forall"), is_first = true;
    for (; ks_loop_next(model, &loop); is_first = false) {
        write_text(to, is_first ? "(" : is_all ? " && (" : " || (");
        write_tokens(to, &loop.inner, body, end);
        write_text(to, ")");
    }
    if (is_first)
        write_text(to, is_all ? "true" : "false");
}

/* It reaches as far to the right as it can. Returns where it ends. */
static token *write_quantifier(writer *to, const ks_scope *scope, token *first, token *end)
{
    if (++to->model->depth > KS_MOST_DEPTH)
        refuse(to->model->messages, first->place, "quantifiers are nested more than %d deep",
               KS_MOST_DEPTH);
    end = closing_bracket(first, end);
    bool is_plain = true, needs_brackets = !to->is_for_people;
    for (const token *at = first; at < end && needs_brackets && is_plain; at++)
        is_plain = token_is_word(first, "count") || !is_temporal(to, scope, at);
    if (to->text.count && vec_last(&to->text) == '(' && end->kind == K_CLOSE)
        needs_brackets = false;
    write_text(to, needs_brackets ? "(" : "");
    if (is_plain) {
        ks_scope inner = *scope;
        ks_bind(to->model, &inner, (ks_binding){.kind = KS_TYPE, .name = first[1].text});
        write_text(to, first->text->text);
        write_gap(to, first + 1);
        write_tokens(to, &inner, first + 1, end);
    } else {
        write_cases(to, scope, first, end);
    }
    write_text(to, needs_brackets ? ")" : "");
    to->model->depth--;
    return end;
}

const char *ks_action_text(ks_model *model, const char *action)
{
    const char *rest = skip_word(action);
    bool is_plain = is_letter(*action) && (!*rest || *rest == '[') && !strpbrk(rest, "* ,");
    return is_plain ? action : arena_format(model->arena, "\"%s\"", action);
}

/* Returns where the actions after `@` end. */
static token *write_actions(writer *to, const ks_scope *scope, token *first)
{
    ks_model *model = to->model;
    token_cursor *cursor = cursor_from(to, first);
    ks_terms written = {0};
    if (first->kind == K_OPEN_BRACE)
        written = ks_parse_references(model->parser, "an action");
    else
        vec_push(model->arena, &written, ks_parse_reference(model->parser, "an action"));
    ks_patterns patterns = ks_translate_patterns(model, scope, &written);
    VEC(const char *) names = {0};
    vec_each (pattern, &patterns) {
        index_vec matches = ks_matching_actions(model, pattern);
        if (!matches.count)
            vec_push(model->arena, &names, pattern->text);
        vec_each (action, &matches)
            vec_push(model->arena, &names, model->protocol->actions.by_id.items[*action]->text);
    }
    write_text(to, names.count == 1 ? "" : "{");
    vec_each (each, &names) {
        write_text(to, each == names.items ? "" : ", ");
        write_text(to, ks_action_text(model, *each));
    }
    write_text(to, names.count == 1 ? "" : "}");
    return cursor->next;
}

static const char *token_text(const writer *in, const ks_scope *scope, const token *of,
                              bool is_first)
{
    if (of->kind != TOKEN_NAME || (!is_first && (of[-1].kind == K_DOT || of[-1].kind == K_AT)))
        return of->text->text;
    const ks_binding *local = scope->locals;
    while (local && local->name != of->text)
        local = local->outer;
    if (!local || local->kind != KS_CONSTANT)
        return of->text->text;
    return ks_value_text(in->model->arena, local->value.type, local->value.code->low);
}

static void write_tokens(writer *to, const ks_scope *scope, token *first, token *end)
{
    for (token *at = first; at < end;) {
        if (at > first)
            write_gap(to, at);
        if (is_binder(to, at)) {
            at = write_quantifier(to, scope, at, end);
            continue;
        }
        write_text(to, token_text(to, scope, at, at == first));
        at++;
        if (at[-1].kind == K_AT && at < end && at->kind != TOKEN_STRING && !to->is_for_people)
            at = write_actions(to, scope, at);
    }
}

span ks_expand(ks_model *model, const ks_scope *scope, ks_formula written)
{
    span place = span_join(written.first->place, written.end[-1].place);
    writer to = {.model = model, .end = written.end};
    write_tokens(&to, scope, written.first, written.end);
    size_t length = to.text.count;
    const char *text = length ? to.text.items : "";
    if (length == place.end - place.begin &&
        memcmp(text, place.source->text + place.begin, length) == 0)
        return place;
    if (length > SOURCE_MAX_BYTES / 2)
        refuse(model->messages, place, "this formula is too long once it is written out");

    /* A text of its own, in which it begins at the same line and column. */
    position at = span_position(place);
    size_t lines = at.line - 1, lead = place.begin - at.whole_line.begin;
    char *padded = arena_allocate(model->arena, lines + lead + length, 1);
    memset(padded, '\n', lines);
    memcpy(padded + lines, place.source->text + at.whole_line.begin, lead);
    memcpy(padded + lines + lead, text, length);
    const source *made =
        source_from_text(model->arena, place.source->path, padded, lines + lead + length);
    return (span){made, (uint32_t)(lines + lead), made->length};
}

const char *ks_formula_text(ks_model *model, const ks_scope *scope, ks_formula written)
{
    writer to = {.model = model, .is_for_people = true, .end = written.end};
    write_tokens(&to, scope, written.first, written.end);
    return to.text.items;
}
