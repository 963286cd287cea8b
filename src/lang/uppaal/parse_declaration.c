#include "lang/uppaal/parser.h"

declaration *xta_new_declaration(xta_parser *parser, declaration_kind kind, const token *named)
{
    declaration *made = arena_new(parser->arena, declaration);
    made->kind = kind;
    made->name = named->text;
    made->place = named->place;
    made->changed = parser->function_changes ? parser->function_changes : parser->template_changes;
    return made;
}

static declaration *named_declaration(xta_parser *parser, declaration_kind kind)
{
    return xta_new_declaration(parser, kind, cursor_expect(&parser->cursor, TOKEN_NAME));
}

static bool is_type_keyword(int kind)
{
    return kind == T_INT || kind == T_BOOL || kind == T_CLOCK || kind == T_CHAN || kind == T_VOID ||
           kind == T_STRUCT;
}

static bool at_scalar(const xta_parser *parser)
{
    return cursor_at_word(&parser->cursor, "scalar") && xta_peek(parser, 1) == T_OPEN_BRACKET;
}

static bool at_hybrid(const xta_parser *parser)
{
    return cursor_at_word(&parser->cursor, "hybrid") && xta_peek(parser, 1) == T_CLOCK;
}

/* At a type that is more than a name. */
static bool at_spelled_type(const xta_parser *parser)
{
    int kind = xta_peek(parser, 0);
    return is_type_keyword(kind) || kind == T_CONST || kind == T_META || kind == T_URGENT ||
           kind == T_BROADCAST || at_scalar(parser) || at_hybrid(parser);
}

bool xta_at_declaration(const xta_parser *parser)
{
    return xta_peek(parser, 0) == T_TYPEDEF || at_spelled_type(parser) ||
           (xta_peek(parser, 0) == TOKEN_NAME && xta_peek(parser, 1) == TOKEN_NAME);
}

static void prefixes(xta_parser *parser, type_syntax *made)
{
    for (;; cursor_take(&parser->cursor)) {
        int kind = xta_peek(parser, 0);
        if (kind == T_CONST)
            made->is_const = true;
        else if (kind == T_META)
            made->is_meta = true;
        else if (kind == T_URGENT)
            made->is_urgent = true;
        else if (kind == T_BROADCAST)
            made->is_broadcast = true;
        else if (at_hybrid(parser))
            made->is_hybrid = true;
        else
            return;
    }
}

static const type_syntax *type_rule(xta_parser *parser);

/* declarator: name (`[` (expression | type) `]`)* */
static declaration *declarator(xta_parser *parser, declaration_kind kind, const type_syntax *base)
{
    token_cursor *cursor = &parser->cursor;
    declaration *made = named_declaration(parser, kind);
    made->type = base;
    while (cursor_at(cursor, T_OPEN_BRACKET)) {
        const token *opening = cursor_take(cursor);
        dimension read = {0};
        if (at_spelled_type(parser))
            read.type = type_rule(parser);
        else
            read.size = xta_expression(parser);
        vec_push(parser->arena, &made->dimensions, read);
        cursor_close(cursor, T_CLOSE_BRACKET, opening);
    }
    return made;
}

/* fields: `{` (type declarator (`,` declarator)* `;`)+ `}` */
static void fields(xta_parser *parser, type_syntax *record)
{
    token_cursor *cursor = &parser->cursor;
    const token *opening = cursor_expect(cursor, T_OPEN_BRACE);
    do {
        const type_syntax *base = type_rule(parser);
        do
            vec_push(parser->arena, &record->fields, declarator(parser, DECLARE_VARIABLE, base));
        while (cursor_accept(cursor, T_COMMA));
        cursor_expect(cursor, T_SEMICOLON);
    } while (!cursor_at(cursor, T_CLOSE_BRACE) && !cursor_at(cursor, TOKEN_END));
    cursor_close(cursor, T_CLOSE_BRACE, opening);
}

/* type: prefix* (name | keyword | `int` `[` expression `,` expression `]`
 *                | `scalar` `[` expression `]` | `struct` fields) */
static const type_syntax *type_rule(xta_parser *parser)
{
    token_cursor *cursor = &parser->cursor;
    const token *first = cursor->next;
    type_syntax *made = arena_new(parser->arena, type_syntax);
    xta_descend(parser);
    prefixes(parser, made);
    made->base = cursor->next->kind;
    if (made->base != TOKEN_NAME && !is_type_keyword(made->base))
        cursor_refuse(cursor, "a type");
    bool is_scalar = at_scalar(parser);
    made->name = cursor_take(cursor)->text;
    if (made->base == T_STRUCT) {
        fields(parser, made);
    } else if (is_scalar || (made->base == T_INT && cursor_at(cursor, T_OPEN_BRACKET))) {
        const token *opening = cursor_take(cursor);
        if (!is_scalar) {
            made->low = xta_expression(parser);
            cursor_expect(cursor, T_COMMA);
        }
        made->high = xta_expression(parser);
        cursor_close(cursor, T_CLOSE_BRACKET, opening);
    }
    cursor_ascend(cursor);
    made->place = cursor_since(cursor, first);
    return made;
}

/* binder: name `:` type */
const declaration *xta_binder(xta_parser *parser)
{
    declaration *made = named_declaration(parser, DECLARE_VARIABLE);
    cursor_expect(&parser->cursor, T_COLON);
    made->type = type_rule(parser);
    return made;
}

/* UPPAAL 3 writes `const` without a type. */
static const type_syntax *old_constant_type(xta_parser *parser)
{
    type_syntax *made = arena_new(parser->arena, type_syntax);
    made->base = T_INT;
    made->is_const = true;
    made->place = cursor_take(&parser->cursor)->place;
    xta_note_old_syntax(parser);
    return made;
}

static bool ends_parameter(int kind)
{
    return kind == T_COMMA || kind == T_SEMICOLON || kind == T_CLOSE || kind == TOKEN_END;
}

/* parameters: (type `&`? declarator), with commas between. UPPAAL 3 has groups of one type, with
 * semicolons between. */
void xta_parameters(xta_parser *parser, declaration_vec *into)
{
    token_cursor *cursor = &parser->cursor;
    const type_syntax *base = NULL;
    if (cursor_at(cursor, T_CLOSE) || cursor_at(cursor, TOKEN_END))
        return;
    for (;;) {
        bool continues_group = base && !parser->function_changes && cursor_at(cursor, TOKEN_NAME) &&
                               ends_parameter(cursor_second(cursor));
        if (continues_group)
            xta_note_old_syntax(parser);
        else if (cursor_at(cursor, T_CONST) && cursor_second(cursor) == TOKEN_NAME &&
                 ends_parameter(xta_peek(parser, 2)))
            base = old_constant_type(parser);
        else
            base = type_rule(parser);
        bool is_reference = cursor_accept(cursor, T_BIT_AND);
        declaration *made = declarator(parser, DECLARE_VARIABLE, base);
        made->is_reference = is_reference;
        vec_push(parser->arena, into, made);
        if (!parser->function_changes && cursor_accept(cursor, T_SEMICOLON))
            xta_note_old_syntax(parser);
        else if (!cursor_accept(cursor, T_COMMA))
            return;
    }
}

/* function: name `(` parameters `)` block */
static const declaration *function(xta_parser *parser, const type_syntax *result)
{
    token_cursor *cursor = &parser->cursor;
    declaration *made = named_declaration(parser, DECLARE_FUNCTION);
    if (parser->function_changes)
        refuse(cursor->messages, made->place, "a function cannot be declared inside another");
    made->type = result;
    parser->function_changes = arena_new(parser->arena, map);
    const token *opening = cursor_take(cursor);
    xta_parameters(parser, &made->parameters);
    cursor_close(cursor, T_CLOSE, opening);
    map_value *mask = map_insert(parser->arena, &parser->reference_masks, made->name->id);
    for (size_t i = 0; i < made->parameters.count; i++) {
        const declaration *parameter = made->parameters.items[i];
        if (parameter->is_reference && !parameter->type->is_const)
            mask->number |= (uint64_t)1 << i % 64;
    }
    made->body = xta_block(parser);
    parser->function_changes = NULL;
    return made;
}

/* As `const N 5;` and `const T[2] {1, 2};`, but not `const T N = 5;` or `const scalar[2] s`. */
static bool at_old_constant(const xta_parser *parser)
{
    if (xta_peek(parser, 0) != T_CONST || xta_peek(parser, 1) != TOKEN_NAME)
        return false;
    int third = xta_peek(parser, 2), fourth = xta_peek(parser, 3);
    if (third == T_OPEN_BRACKET)
        return strcmp(parser->cursor.next[1].text->text, "scalar") != 0;
    if (third == TOKEN_NAME)
        return fourth != T_ASSIGN && fourth != T_OPEN && fourth != T_OPEN_BRACKET &&
               (parser->model->is_old || (fourth != T_SEMICOLON && fourth != T_COMMA));
    return third == TOKEN_NUMBER || third == T_MINUS || third == T_OPEN;
}

/* declaration: type function
 *            | `typedef`? type declarator (`=` initialiser)? (`,` ...)* `;` */
void xta_declaration(xta_parser *parser, declaration_vec *into)
{
    token_cursor *cursor = &parser->cursor;
    declaration_kind kind = cursor_accept(cursor, T_TYPEDEF) ? DECLARE_TYPE : DECLARE_VARIABLE;
    bool is_old = kind == DECLARE_VARIABLE && at_old_constant(parser);
    const type_syntax *base = is_old ? old_constant_type(parser) : type_rule(parser);
    if (kind == DECLARE_VARIABLE && !is_old && cursor_second(cursor) == T_OPEN) {
        vec_push(parser->arena, into, function(parser, base));
        return;
    }
    do {
        declaration *made = declarator(parser, kind, base);
        if (is_old || (kind == DECLARE_VARIABLE && cursor_accept(cursor, T_ASSIGN)))
            made->value = xta_initialiser(parser);
        vec_push(parser->arena, into, made);
    } while (cursor_accept(cursor, T_COMMA));
    cursor_expect(cursor, T_SEMICOLON);
}
