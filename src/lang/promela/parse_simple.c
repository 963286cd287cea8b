/* Statements that hold no others. */
#include "lang/promela/parser.h"

statement *pml_statement_new(pml_parser *parser, statement_kind kind, span place, const char *text)
{
    statement *made = arena_new(parser->arena, statement);
    *made = (statement){.kind = kind, .place = place, .text = text};
    if (!parser->in_claim && (kind == DO_ASSIGN || kind == DO_SEND || kind == DO_RECEIVE))
        vec_push(parser->arena, &parser->model->transfers, made);
    return made;
}

statement *pml_assignment(pml_parser *parser, const term *target, const term *value, span place,
                          const char *text)
{
    bool sets_priority = target->kind == TERM_PRIORITY;
    parser->model->has_priorities |= sets_priority;
    parser->model->sets_priorities |= sets_priority;
    statement *made =
        pml_statement_new(parser, sets_priority ? DO_SET_PRIORITY : DO_ASSIGN, place, text);
    vec_push(parser->arena, &made->terms,
             sets_priority ? target->operands.items[0] : pml_as_target(parser, target));
    vec_push(parser->arena, &made->terms, value);
    return made;
}

/* A statement of the tokens from `first` on. */
static statement *finished(pml_parser *parser, statement_kind kind, const token *first,
                           term_vec terms)
{
    statement *made = pml_statement_new(parser, kind, cursor_since(&parser->cursor, first),
                                        pml_text_since(parser, first));
    made->terms = terms;
    return made;
}

static statement *jump(pml_parser *parser, const token *first)
{
    if (first->kind == P_BREAK) {
        if (!parser->loop_depth)
            refuse(parser->cursor.messages, first->place, "there is no loop for this `break`");
        return finished(parser, DO_BREAK, first, (term_vec){0});
    }
    const token *named = cursor_expect(&parser->cursor, TOKEN_NAME);
    statement *made = finished(parser, DO_GOTO, first, (term_vec){0});
    vec_push(parser->arena, &parser->gotos, (pending_goto){made, named, parser->expansion});
    return made;
}

/* call := 'printf' '(' STRING { ',' expression } ')' | 'printm' '(' expression ')'
 *       | 'set_priority' '(' expression ',' expression ')' */
static statement *call(pml_parser *parser, const token *first)
{
    token_cursor *cursor = &parser->cursor;
    const token *opening = pml_open(parser, P_OPEN);
    const char *format = "\"%e\"";
    term_vec terms = {0};
    if (first->kind != P_PRINTF)
        vec_push(parser->arena, &terms, pml_expression(parser));
    else if (cursor_at(cursor, TOKEN_STRING))
        format = cursor_take(cursor)->text->text;
    else
        cursor_refuse(cursor, "a text in quotes");
    while (first->kind == P_PRINTF && cursor_accept(cursor, P_COMMA))
        pml_argument(parser, &terms, pml_expression);
    if (first->kind == P_SET_PRIORITY) {
        cursor_expect(cursor, P_COMMA);
        vec_push(parser->arena, &terms, pml_expression(parser));
        parser->model->has_priorities = parser->model->sets_priorities = true;
    }
    pml_close(parser, P_CLOSE, opening);
    statement *made =
        finished(parser, first->kind == P_SET_PRIORITY ? DO_SET_PRIORITY : DO_PRINT, first, terms);
    made->format = format;
    return made;
}

/* transfer := channel ( '!' | '!!' ) send_arguments
 *           | channel ( '?' | '??' ) ( receive_arguments | '<' receive_arguments '>' ) */
static statement *transfer(pml_parser *parser, const token *first, const term *channel)
{
    token_cursor *cursor = &parser->cursor;
    term_vec terms = {0};
    vec_push(parser->arena, &terms, pml_as_channel(parser, channel));
    int kind = cursor_take(cursor)->kind;
    bool sends = kind == P_NOT || kind == P_SORTED_SEND;
    bool keeps_message = !sends && cursor_accept(cursor, P_LESS);
    (sends && !parser->in_claim ? pml_send_arguments : pml_receive_arguments)(parser, &terms);
    if (keeps_message)
        cursor_expect(cursor, P_GREATER);
    for (size_t i = 0; i < terms.count; i++) {
        if (terms.items[i]->runs)
            refuse(cursor->messages, terms.items[i]->place, "a message cannot hold a `run`");
        if (i && !sends && !parser->in_claim && takes_field(terms.items[i]))
            pml_as_target(parser, terms.items[i]);
    }
    statement *made = finished(parser, sends ? DO_SEND : DO_RECEIVE, first, terms);
    made->is_sorted = kind == P_SORTED_SEND;
    made->is_random = kind == P_RANDOM_RECEIVE;
    made->keeps_message = keeps_message;
    return made;
}

static bool at_inline(const pml_parser *parser)
{
    const token *next = parser->cursor.next;
    const symbol *found = next->kind == TOKEN_NAME ? pml_find(parser, next->text) : NULL;
    return found && found->kind == SYMBOL_INLINE;
}

static statement *assign(pml_parser *parser, const token *first, const term *target,
                         const term *value)
{
    return pml_assignment(parser, target, value, cursor_since(&parser->cursor, first),
                          pml_text_since(parser, first));
}

/* What begins with an expression: a condition, an assignment, a send or a receive. */
static statement *operation(pml_parser *parser)
{
    token_cursor *cursor = &parser->cursor;
    const token *first = cursor->next;
    const term *left = cursor_at(cursor, P_DISCARD) && cursor_second(cursor) == P_ASSIGN
                           ? pml_term(parser, TERM_DISCARD, cursor_take(cursor)->place, NULL, NULL)
                           : pml_expression(parser);
    int kind = cursor->next->kind;
    if (cursor_accept(cursor, P_ASSIGN))
        return at_inline(parser) ? pml_inline_call(parser, left)
                                 : assign(parser, first, left, pml_expression(parser));
    if (cursor_accept(cursor, P_INCREMENT) || cursor_accept(cursor, P_DECREMENT)) {
        const term *change = pml_number(parser, kind == P_INCREMENT ? 1 : -1, left->place);
        return assign(parser, first, left, pml_binary(parser, CODE_ADD, left, change, left->place));
    }
    if (kind == P_RECEIVE || kind == P_RANDOM_RECEIVE ||
        ((kind == P_NOT || kind == P_SORTED_SEND) && !pml_at_line_break(parser)))
        return transfer(parser, first, left);
    term_vec terms = {0};
    vec_push(parser->arena, &terms, left);
    return finished(parser, DO_CONDITION, first, terms);
}

statement *pml_simple_statement(pml_parser *parser)
{
    token_cursor *cursor = &parser->cursor;
    const token *first = cursor->next;
    term_vec terms = {0};
    switch (first->kind) {
    case P_GOTO:
    case P_BREAK:
        return jump(parser, cursor_take(cursor));
    case P_ELSE:
        return finished(parser, DO_ELSE, cursor_take(cursor), terms);
    case P_PRINTF:
    case P_PRINTM:
    case P_SET_PRIORITY:
        return call(parser, cursor_take(cursor));
    case P_ASSERT:
        cursor_take(cursor);
        vec_push(parser->arena, &terms, pml_expression(parser));
        return finished(parser, DO_ASSERT, first, terms);
    case P_RETURN:
        if (!parser->result)
            refuse(cursor->messages, first->place,
                   "`return` belongs in an inline whose value is assigned");
        cursor_take(cursor);
        return assign(parser, first, parser->result, pml_expression(parser));
    default:
        return at_inline(parser) ? pml_inline_call(parser, NULL) : operation(parser);
    }
}
