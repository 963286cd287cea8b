/* The operands of expressions. */
#include <stdlib.h>

#include "lang/promela/parser.h"

static const term *number(pml_parser *parser, const token *read)
{
    const char *text = read->text->text;
    if (*text == '\'')
        return pml_number(parser, (unsigned char)(text[1] == '\\' ? pml_escaped(text[2]) : text[1]),
                          read->place);
    unsigned long long value = strtoull(text, NULL, 10);
    if (value > UINT32_MAX)
        refuse(parser->cursor.messages, read->place, "this number does not fit in 32 bits");
    return pml_number(parser, (cell)(uint32_t)value, read->place);
}

/* bracketed := '(' expression [ '->' expression ':' expression ] ')' */
static const term *bracketed(pml_parser *parser)
{
    token_cursor *cursor = &parser->cursor;
    const token *opening = pml_open(parser, P_OPEN);
    const term *inner = pml_expression(parser);
    if (cursor_accept(cursor, P_ARROW) || cursor_accept(cursor, P_SEMICOLON)) {
        term *choice =
            pml_term(parser, TERM_CONDITIONAL, opening->place, inner, pml_expression(parser));
        cursor_expect(cursor, P_COLON);
        pml_add_operand(parser, choice, pml_expression(parser));
        inner = choice;
    }
    pml_close(parser, P_CLOSE, opening);
    return inner;
}

static const term *channel_test(pml_parser *parser, const token *keyword)
{
    const term *channel = pml_as_channel(parser, bracketed(parser));
    span place = cursor_since(&parser->cursor, keyword);
    int kind = keyword->kind;
    const term *test = pml_term(parser, kind == P_FULL || kind == P_NFULL ? TERM_FULL : TERM_LENGTH,
                                place, channel, NULL);
    if (kind == P_NEMPTY)
        test = pml_term(parser, TERM_NOT, place, test, NULL);
    return kind == P_LEN || kind == P_FULL ? test : pml_term(parser, TERM_NOT, place, test, NULL);
}

/* run := 'run' NAME '(' [ argument { ',' argument } ] ')' [ 'priority' NUMBER ] */
static const term *run(pml_parser *parser, const token *keyword)
{
    token_cursor *cursor = &parser->cursor;
    if (!parser->owner || parser->in_claim)
        refuse(cursor->messages, keyword->place, "only a process can `run` another");
    const token *named = cursor_expect(cursor, TOKEN_NAME);
    const map_value *found = map_find(&parser->globals.symbols, named->text->id);
    const symbol *started = found ? found->pointer : NULL;
    if (!started)
        pml_refuse_unknown(parser, named);
    if (started->kind != SYMBOL_PROCTYPE)
        refuse(cursor->messages, named->place, "`%s` is not a proctype", named->text->text);
    term_vec arguments = {0};
    const token *opening = pml_open(parser, P_OPEN);
    if (!cursor_at(cursor, P_CLOSE))
        do
            pml_argument(parser, &arguments, pml_expression);
        while (cursor_accept(cursor, P_COMMA));
    pml_close(parser, P_CLOSE, opening);
    term *made = pml_term(parser, TERM_RUN, cursor_since(cursor, keyword), NULL, NULL);
    vec_each (argument, &arguments)
        pml_add_operand(parser, made, *argument);
    if (made->runs)
        refuse(cursor->messages, made->place, "the arguments of a `run` cannot hold another");
    made->runs = true;
    made->proctype = started->proctype;
    if (cursor_accept(cursor, P_PRIORITY)) {
        made->value = pml_constant(parser, (interval){1, UINT8_MAX}, "a priority");
        parser->model->has_priorities = parser->model->sets_priorities = true;
    }
    vec_push(parser->arena, &parser->model->runs, made);
    return made;
}

static void note_spying(pml_parser *parser)
{
    if (parser->owner && !parser->in_claim)
        parser->model->spies = true;
}

/* remote := PROCTYPE [ '[' expression ']' ] ( '@' LABEL | ':' reference ) */
static const term *remote(pml_parser *parser, const token *named, proctype *watched)
{
    token_cursor *cursor = &parser->cursor;
    note_spying(parser);
    term *made = pml_term(parser, TERM_REMOTE, named->place, NULL, NULL);
    made->proctype = watched;
    const term *pid = NULL;
    if (cursor_at(cursor, P_OPEN_BRACKET)) {
        const token *opening = pml_open(parser, P_OPEN_BRACKET);
        pid = pml_expression(parser);
        pml_close(parser, P_CLOSE_BRACKET, opening);
    }
    pml_add_operand(parser, made, pid);
    if (cursor_accept(cursor, P_AT)) {
        made->kind = TERM_AT_LABEL;
        made->label = cursor_expect(cursor, TOKEN_NAME);
        vec_push(parser->arena, &parser->remote_labels, made);
    } else if (cursor_accept(cursor, P_COLON)) {
        const token *local = cursor_expect(cursor, TOKEN_NAME);
        const map_value *found = map_find(&watched->symbols, local->text->id);
        if (!found)
            refuse(cursor->messages, local->place, "`%s` has no variable `%s`%s", watched->name,
                   local->text->text, watched->is_defined ? "" : " so far");
        pml_add_operand(parser, made, pml_reference(parser, found->pointer));
    } else {
        cursor_refuse(cursor, "`@` and a label, or `:` and a variable");
    }
    made->place = cursor_since(cursor, named);
    return made;
}

/* poll := reference ( '?' | '??' ) '[' receive_arguments ']' */
static const term *poll(pml_parser *parser, const term *channel)
{
    term *made = pml_term(parser, TERM_POLL, channel->place, pml_as_channel(parser, channel), NULL);
    made->is_random = cursor_take(&parser->cursor)->kind == P_RANDOM_RECEIVE;
    const token *opening = pml_open(parser, P_OPEN_BRACKET);
    term_vec arguments = {0};
    pml_receive_arguments(parser, &arguments);
    vec_each (argument, &arguments)
        pml_add_operand(parser, made, *argument);
    pml_close(parser, P_CLOSE_BRACKET, opening);
    return made;
}

static const term *own_pid(pml_parser *parser, const token *keyword)
{
    if (!parser->owner || parser->in_claim)
        refuse(parser->cursor.messages, keyword->place, "`%s` has a value only in a process",
               keyword->text->text);
    return pml_term(parser, TERM_PID, keyword->place, NULL, NULL);
}

static const term *named_operand(pml_parser *parser, const token *named)
{
    token_cursor *cursor = &parser->cursor;
    const symbol *meant = pml_find(parser, named->text);
    if (!meant && strcmp(named->text->text, "accept_") == 0 && (!parser->owner || parser->in_claim))
        return pml_term(parser, TERM_ACCEPTING, named->place, NULL, NULL);
    if (!meant && strcmp(named->text->text, "_priority") == 0)
        return pml_term(parser, TERM_PRIORITY, named->place, own_pid(parser, named), NULL);
    if (!meant)
        pml_refuse_unknown(parser, named);
    if (meant->kind == SYMBOL_CONSTANT)
        return pml_number(parser, meant->value, named->place);
    if (meant->kind == SYMBOL_PROCTYPE)
        return remote(parser, named, meant->proctype);
    if (meant->kind != SYMBOL_DATA)
        refuse(cursor->messages, named->place, "`%s` is %s, and has no value", named->text->text,
               meant->kind == SYMBOL_INLINE ? "an inline" : "a type");
    const term *read = pml_reference(parser, meant);
    bool polls = (cursor_at(cursor, P_RECEIVE) || cursor_at(cursor, P_RANDOM_RECEIVE)) &&
                 cursor_second(cursor) == P_OPEN_BRACKET;
    return polls ? poll(parser, read) : read;
}

static const term *about_process(pml_parser *parser, term_kind kind, const token *keyword)
{
    note_spying(parser);
    const term *pid = bracketed(parser);
    return pml_term(parser, kind, cursor_since(&parser->cursor, keyword), pid, NULL);
}

const term *pml_primary(pml_parser *parser)
{
    token_cursor *cursor = &parser->cursor;
    if (cursor_at(cursor, P_OPEN))
        return bracketed(parser);
    token *before = cursor->next;
    const token *first = cursor_take(cursor);
    switch (first->kind) {
    case TOKEN_NUMBER:
        return number(parser, first);
    case TOKEN_NAME:
        return named_operand(parser, first);
    case P_TRUE:
    case P_FALSE:
        return pml_number(parser, first->kind == P_TRUE, first->place);
    case P_LEN:
    case P_EMPTY:
    case P_NEMPTY:
    case P_FULL:
    case P_NFULL:
        return channel_test(parser, first);
    case P_RUN:
        return run(parser, first);
    case P_TIMEOUT:
        return pml_term(parser, TERM_TIMEOUT, first->place, NULL, NULL);
    case P_PROCESS_COUNT:
        return pml_term(parser, TERM_PROCESS_COUNT, first->place, NULL, NULL);
    case P_OWN_PID:
        return own_pid(parser, first);
    case P_LAST:
        parser->model->reads_last = true;
        return pml_term(parser, TERM_LAST, first->place, NULL, NULL);
    case P_NO_PROGRESS:
        note_spying(parser);
        return pml_term(parser, TERM_NO_PROGRESS, first->place, NULL, NULL);
    case P_ENABLED:
        return about_process(parser, TERM_ENABLED, first);
    case P_GET_PRIORITY:
        return about_process(parser, TERM_PRIORITY, first);
    case P_PC_VALUE:
        return about_process(parser, TERM_PC_VALUE, first);
    case P_DISCARD:
        refuse(cursor->messages, first->place, "`_` can be written, but not read");
    default:
        cursor->next = before;
        cursor_refuse(cursor, "an expression");
    }
}
