#include "lang/uppaal/parser.h"

static statement *statement_rule(xta_parser *parser);

static statement *new_statement(xta_parser *parser, statement_kind kind)
{
    statement *made = arena_new(parser->arena, statement);
    made->kind = kind;
    made->place = parser->cursor.next->place;
    return made;
}

/* Takes the keyword. */
static statement *begin_statement(xta_parser *parser, statement_kind kind)
{
    statement *made = new_statement(parser, kind);
    cursor_take(&parser->cursor);
    return made;
}

static const term *bracketed(xta_parser *parser)
{
    const token *opening = cursor_expect(&parser->cursor, T_OPEN);
    const term *inside = xta_expression_list(parser);
    cursor_close(&parser->cursor, T_CLOSE, opening);
    return inside;
}

/* NULL if `end` comes at once. */
static const term *terms_until(xta_parser *parser, int end)
{
    const term *read = cursor_at(&parser->cursor, end) ? NULL : xta_expression_list(parser);
    cursor_expect(&parser->cursor, end);
    return read;
}

static statement *loop_body(xta_parser *parser)
{
    parser->loop_depth++;
    statement *body = statement_rule(parser);
    parser->loop_depth--;
    return body;
}

/* if: `if` `(` expression_list `)` statement (`else` statement)? */
static statement *if_rule(xta_parser *parser)
{
    statement *made = begin_statement(parser, STATEMENT_IF);
    made->value = bracketed(parser);
    made->body = statement_rule(parser);
    if (cursor_accept(&parser->cursor, T_ELSE))
        made->otherwise = statement_rule(parser);
    made->leaves_round =
        made->body->leaves_round || (made->otherwise && made->otherwise->leaves_round);
    return made;
}

/* for: `for` `(` (binder | expression_list? `;` expression_list? `;` expression_list?) `)`
 *      statement */
static statement *for_rule(xta_parser *parser)
{
    token_cursor *cursor = &parser->cursor;
    statement *made = begin_statement(parser, STATEMENT_LOOP);
    const token *opening = cursor_expect(cursor, T_OPEN);
    if (cursor_second(cursor) == T_COLON) {
        made->kind = STATEMENT_EACH;
        vec_push(parser->arena, &made->declared, xta_binder(parser));
        cursor_close(cursor, T_CLOSE, opening);
    } else {
        if (xta_at_declaration(parser))
            xta_declaration(parser, &made->declared);
        else
            made->start = terms_until(parser, T_SEMICOLON);
        made->value = terms_until(parser, T_SEMICOLON);
        made->step = terms_until(parser, T_CLOSE);
    }
    made->body = loop_body(parser);
    return made;
}

/* while: `while` `(` expression_list `)` statement */
static statement *while_rule(xta_parser *parser)
{
    statement *made = begin_statement(parser, STATEMENT_LOOP);
    made->value = bracketed(parser);
    made->body = loop_body(parser);
    return made;
}

/* do: `do` statement `while` `(` expression_list `)` `;` */
static statement *do_rule(xta_parser *parser)
{
    statement *made = begin_statement(parser, STATEMENT_DO);
    made->body = loop_body(parser);
    cursor_expect(&parser->cursor, T_WHILE);
    made->value = bracketed(parser);
    cursor_expect(&parser->cursor, T_SEMICOLON);
    return made;
}

/* jump: (`break` | `continue`) `;` */
static statement *jump(xta_parser *parser, statement_kind kind)
{
    statement *made = begin_statement(parser, kind);
    if (!parser->loop_depth)
        refuse(parser->cursor.messages, made->place, "this is not inside a loop");
    made->leaves_round = true;
    cursor_expect(&parser->cursor, T_SEMICOLON);
    return made;
}

/* simple: jump | declaration | (`return` | `assert`)? expression_list? `;` */
static statement *simple(xta_parser *parser)
{
    token_cursor *cursor = &parser->cursor;
    if (cursor_at_word(cursor, "break"))
        return jump(parser, STATEMENT_BREAK);
    if (cursor_at_word(cursor, "continue"))
        return jump(parser, STATEMENT_CONTINUE);
    if (cursor_at_word(cursor, "switch") && cursor_second(cursor) == T_OPEN)
        refuse(cursor->messages, cursor->next->place, "UPPAAL has no `switch`: use `if`");
    statement *made = new_statement(parser, STATEMENT_EXPRESSION);
    if (cursor_accept(cursor, T_RETURN)) {
        made->kind = STATEMENT_RETURN;
    } else if (cursor_accept_word(cursor, "assert")) {
        made->kind = STATEMENT_ASSERT;
        made->value = xta_expression(parser);
        cursor_expect(cursor, T_SEMICOLON);
        return made;
    } else if (xta_at_declaration(parser) && !cursor_at_word(cursor, "spawn")) {
        made->kind = STATEMENT_DECLARATIONS;
        xta_declaration(parser, &made->declared);
        return made;
    }
    made->value = terms_until(parser, T_SEMICOLON);
    return made;
}

static statement *any_statement(xta_parser *parser)
{
    switch (xta_peek(parser, 0)) {
    case T_OPEN_BRACE:
        return xta_block(parser);
    case T_IF:
        return if_rule(parser);
    case T_FOR:
        return for_rule(parser);
    case T_WHILE:
        return while_rule(parser);
    case T_DO:
        return do_rule(parser);
    default:
        return simple(parser);
    }
}

static statement *statement_rule(xta_parser *parser)
{
    xta_descend(parser);
    const token *first = parser->cursor.next;
    statement *made = any_statement(parser);
    made->size = (size_t)(parser->cursor.next - first);
    cursor_ascend(&parser->cursor);
    return made;
}

/* block: `{` statement* `}` */
statement *xta_block(xta_parser *parser)
{
    token_cursor *cursor = &parser->cursor;
    statement *made = new_statement(parser, STATEMENT_BLOCK);
    const token *opening = cursor_expect(cursor, T_OPEN_BRACE);
    while (!cursor_at(cursor, T_CLOSE_BRACE) && !cursor_at(cursor, TOKEN_END)) {
        vec_push(parser->arena, &made->items, statement_rule(parser));
        made->leaves_round |= vec_last(&made->items)->leaves_round;
    }
    cursor_close(cursor, T_CLOSE_BRACE, opening);
    return made;
}
