#include <locale.h>
#include <stdlib.h>

#include "lang/uppaal/precedence.h"

static const infix_grammar GRAMMAR;

term *xta_new_term(xta_parser *parser, term_kind kind, span place)
{
    term *made = arena_new(parser->arena, term);
    made->kind = kind;
    made->place = place;
    return made;
}

static term *term_since(xta_parser *parser, term_kind kind, const token *first, const term *left)
{
    term *made = xta_new_term(parser, kind, cursor_since(&parser->cursor, first));
    made->left = left;
    return made;
}

/* ---- Which variables may change ---- */

static void note_change(xta_parser *parser, const term *target)
{
    while (target->kind == TERM_INDEX || target->kind == TERM_MEMBER)
        target = target->left;
    if (target->kind == TERM_CHOICE) {
        note_change(parser, target->left);
        note_change(parser, target->right);
    }
    if (target->kind != TERM_NAME)
        return;
    if (parser->template_changes)
        map_insert(parser->arena, parser->template_changes, target->name->id);
    if (parser->function_changes)
        map_insert(parser->arena, parser->function_changes, target->name->id);
}

static void note_changed_arguments(xta_parser *parser, const term *call)
{
    const name *called = call->left->name;
    const map_value *mask = called ? map_find(&parser->reference_masks, called->id) : NULL;
    for (size_t i = 0; mask && i < call->items.count; i++)
        if (mask->number >> i % 64 & 1)
            note_change(parser, call->items.items[i]);
}

/* ---- Operands ---- */

static void free_locale(void *locale)
{
    freelocale(locale);
}

/* The program around the library may have chosen a decimal comma. */
static double read_real(xta_parser *parser, const char *text)
{
    budget *spent = arena_budget(parser->arena);
    arena *scratch = arena_open_scratch(spent);
    locale_t plain = newlocale(LC_NUMERIC_MASK, "C", NULL);
    if (!plain)
        budget_stop(spent, STOP_MEMORY);
    arena_defer(scratch, free_locale, plain);
    double value = strtod_l(text, NULL, plain);
    arena_close(scratch);
    return value;
}

static term *number(xta_parser *parser, bool is_negated)
{
    const token *taken = cursor_take(&parser->cursor);
    const char *text = taken->text->text;
    bool is_real = strpbrk(text, ".eE");
    term *made = xta_new_term(parser, is_real ? TERM_REAL : TERM_INTEGER, taken->place);
    made->number = is_real ? read_real(parser, text) : (double)strtoull(text, NULL, 10);
    if (is_negated)
        made->number = -made->number;
    if (!is_real && (made->number > INT32_MAX || made->number < INT32_MIN))
        refuse(parser->cursor.messages, taken->place, "this number does not fit in 32 bits");
    return made;
}

/* primary: literal | name | `deadlock` | `(` expression `)` */
static term *primary(xta_parser *parser)
{
    token_cursor *cursor = &parser->cursor;
    const token *first = cursor->next;
    term *made = NULL;
    switch (first->kind) {
    case TOKEN_NUMBER:
        return number(parser, false);
    case T_TRUE:
    case T_FALSE:
        made = xta_new_term(parser, TERM_BOOLEAN, cursor_take(cursor)->place);
        made->number = first->kind == T_TRUE;
        return made;
    case TOKEN_STRING:
        return xta_new_term(parser, TERM_STRING, cursor_take(cursor)->place);
    case T_DEADLOCK:
        return xta_new_term(parser, TERM_DEADLOCK, cursor_take(cursor)->place);
    case TOKEN_NAME:
        made = xta_new_term(parser, TERM_NAME, cursor_take(cursor)->place);
        made->name = first->text;
        return made;
    case T_OPEN:
        cursor_take(cursor);
        made = parse_infix(cursor, &GRAMMAR, LEVEL_LOOSE_OR);
        cursor_close(cursor, T_CLOSE, first);
        made->is_bracketed = true;
        made->place = cursor_since(cursor, first);
        return made;
    default:
        cursor_refuse(cursor, "an expression");
    }
}

static term *step_by_one(xta_parser *parser, term *made, const token *sign)
{
    term *one = xta_new_term(parser, TERM_INTEGER, sign->place);
    one->number = 1;
    made->op = sign->kind == T_INCREMENT ? T_PLUS : T_MINUS;
    made->right = one;
    note_change(parser, made->left);
    return made;
}

static bool at_suffix(const xta_parser *parser)
{
    int kind = xta_peek(parser, 0);
    if (kind == T_DECREMENT) /* `-->` is two tokens, for the sake of `while (n-->0)` */
        return !parser->in_query || xta_peek(parser, 1) != T_GREATER;
    return kind == T_OPEN_BRACKET || kind == T_DOT || kind == T_OPEN || kind == T_PRIME ||
           kind == T_INCREMENT;
}

/* suffix: `[` expression `]` | `.` name | `(` arguments `)` | `'` | `++` | `--` */
static term *suffix(xta_parser *parser, const token *first, const term *left)
{
    token_cursor *cursor = &parser->cursor;
    const token *sign = cursor_take(cursor);
    term *made = term_since(parser, TERM_RATE, first, left);
    if (sign->kind == T_OPEN_BRACKET) {
        made->kind = TERM_INDEX;
        made->right = xta_expression(parser);
        cursor_close(cursor, T_CLOSE_BRACKET, sign);
    } else if (sign->kind == T_DOT) {
        made->kind = TERM_MEMBER;
        made->name = cursor_expect(cursor, TOKEN_NAME)->text;
    } else if (sign->kind == T_OPEN) {
        made->kind = TERM_CALL;
        for (bool more = !cursor_at(cursor, T_CLOSE); more; more = cursor_accept(cursor, T_COMMA))
            vec_push(parser->arena, &made->items, xta_expression(parser));
        cursor_close(cursor, T_CLOSE, sign);
        note_changed_arguments(parser, made);
    } else if (sign->kind != T_PRIME) {
        made->kind = TERM_POSTFIX;
        step_by_one(parser, made, sign);
    }
    made->place = cursor_since(cursor, first);
    return made;
}

/* postfix: primary suffix* */
static term *postfix(xta_parser *parser)
{
    const token *first = parser->cursor.next;
    term *made = primary(parser);
    while (at_suffix(parser))
        made = suffix(parser, first, made);
    return made;
}

const term *xta_postfix(xta_parser *parser)
{
    return postfix(parser);
}

static bool at_quantifier(const xta_parser *parser)
{
    int kind = xta_peek(parser, 0);
    if (kind != TOKEN_NAME)
        return kind == T_FORALL || kind == T_EXISTS;
    return xta_peek(parser, 1) == T_OPEN && xta_peek(parser, 3) == T_COLON &&
           (cursor_at_word(&parser->cursor, "sum") || cursor_at_word(&parser->cursor, "foreach"));
}

/* quantifier: (`forall` | `exists` | `sum`) `(` binder `)` expression */
static term *quantifier(xta_parser *parser)
{
    token_cursor *cursor = &parser->cursor;
    const token *first = cursor_take(cursor);
    const token *opening = cursor_expect(cursor, T_OPEN);
    const declaration *binder = xta_binder(parser);
    cursor_close(cursor, T_CLOSE, opening);
    term *made = term_since(parser, TERM_QUANTIFIER, first, xta_expression(parser));
    made->op = first->kind == TOKEN_NAME ? T_SUM : first->kind;
    made->binder = binder;
    return made;
}

static void *prefixed(token_cursor *cursor);

static term *negation_word(xta_parser *parser)
{
    token_cursor *cursor = &parser->cursor;
    const token *first = cursor_take(cursor);
    const term *operand =
        parser->has_loose_words ? parse_infix(cursor, &GRAMMAR, LEVEL_LOOSE_NOT) : prefixed(cursor);
    term *made = term_since(parser, TERM_UNARY, first, operand);
    made->op = T_NOT;
    made->is_word = true;
    if (xta_is_open_operation(operand))
        xta_warn_of_binding(parser, made);
    return made;
}

/* prefixed: (`!` | `not` | `-` | `+` | `++` | `--` | `spawn`) prefixed | quantifier | postfix */
static void *prefixed(token_cursor *cursor)
{
    xta_parser *parser = (xta_parser *)cursor;
    const token *first = cursor->next;
    term *made = NULL;
    xta_descend(parser);
    if (first->kind == T_MINUS && cursor_second(cursor) == TOKEN_NUMBER) {
        cursor_take(cursor);
        made = number(parser, true);
        made->place = cursor_since(cursor, first);
    } else if (first->kind == T_NOT || first->kind == T_MINUS || first->kind == T_PLUS) {
        cursor_take(cursor);
        made = term_since(parser, TERM_UNARY, first, prefixed(cursor));
        made->op = first->kind;
    } else if (first->kind == T_INCREMENT || first->kind == T_DECREMENT) {
        cursor_take(cursor);
        made = step_by_one(parser, term_since(parser, TERM_ASSIGN, first, prefixed(cursor)), first);
        made->is_bracketed = true; /* no word can come between its parts */
    } else if (first->kind == T_NOT_WORD) {
        made = negation_word(parser);
    } else if (cursor_second(cursor) == TOKEN_NAME &&
               cursor_accept_word(&parser->cursor, "spawn")) {
        made = term_since(parser, TERM_SPAWN, first, postfix(parser));
    } else {
        made = at_quantifier(parser) ? quantifier(parser) : postfix(parser);
    }
    cursor_ascend(cursor);
    return made;
}

/* ---- Infix operators ---- */

static void *combine(token_cursor *cursor, infix_rule rule, const token *first, void *left)
{
    xta_parser *parser = (xta_parser *)cursor;
    const token *sign = cursor->next - 1;
    term *made = term_since(parser, TERM_BINARY, first, left);
    made->op = rule.meaning;
    made->is_word = is_letter(sign->text->text[0]);
    if (rule.level == LEVEL_ASSIGN) {
        made->kind = TERM_ASSIGN;
        note_change(parser, left);
    } else if (rule.level == LEVEL_CHOICE) {
        made->kind = TERM_CHOICE;
        made->condition = left;
        made->left = xta_expression(parser);
        cursor_close(cursor, T_COLON, sign);
    }
    made->right = parse_right_operand(cursor, &GRAMMAR, rule);
    made->place = cursor_since(cursor, first);
    xta_check_grouping(parser, made, left);
    return made;
}

static const infix_grammar GRAMMAR = {xta_infix_rule, prefixed, combine};

const term *xta_expression(xta_parser *parser)
{
    return parse_infix(&parser->cursor, &GRAMMAR, LEVEL_LOOSE_OR);
}

/* expression_list: expression (`,` expression)* */
const term *xta_expression_list(xta_parser *parser)
{
    const token *first = parser->cursor.next;
    const term *head = xta_expression(parser);
    if (!cursor_at(&parser->cursor, T_COMMA))
        return head;
    term *list = xta_new_term(parser, TERM_LIST, head->place);
    vec_push(parser->arena, &list->items, head);
    while (cursor_accept(&parser->cursor, T_COMMA))
        vec_push(parser->arena, &list->items, xta_expression(parser));
    list->place = cursor_since(&parser->cursor, first);
    return list;
}

/* condition: expression (`,` expression)*, where the comma is UPPAAL 3's `&&` */
const term *xta_condition(xta_parser *parser)
{
    const token *first = parser->cursor.next;
    const term *all = xta_expression(parser);
    while (cursor_accept(&parser->cursor, T_COMMA)) {
        const term *next = xta_expression(parser);
        term *both = term_since(parser, TERM_BINARY, first, all);
        both->op = T_AND;
        both->right = next;
        all = both;
    }
    return all;
}

/* field_initialiser: (name `:`)? initialiser */
static const term *field_initialiser(xta_parser *parser)
{
    token_cursor *cursor = &parser->cursor;
    if (!cursor_at(cursor, TOKEN_NAME) || cursor_second(cursor) != T_COLON)
        return xta_initialiser(parser);
    const token *first = cursor_take(cursor);
    cursor_take(cursor);
    term *made = term_since(parser, TERM_FIELD, first, xta_initialiser(parser));
    made->name = first->text;
    return made;
}

/* initialiser: expression | `{` field_initialiser (`,` field_initialiser)* `}` */
const term *xta_initialiser(xta_parser *parser)
{
    token_cursor *cursor = &parser->cursor;
    const token *first = cursor->next;
    if (!cursor_accept(cursor, T_OPEN_BRACE))
        return xta_expression(parser);
    xta_descend(parser);
    term *made = xta_new_term(parser, TERM_BRACES, first->place);
    do
        vec_push(parser->arena, &made->items, field_initialiser(parser));
    while (cursor_accept(cursor, T_COMMA));
    cursor_close(cursor, T_CLOSE_BRACE, first);
    cursor_ascend(cursor);
    made->place = cursor_since(cursor, first);
    return made;
}
