/* Constants, named types, variables, functions and procedures. */
#include "lang/murphi/parser.h"

void mu_skip_semicolons(mu_parser *parser)
{
    while (cursor_accept(&parser->cursor, M_SEMICOLON))
        continue;
}

/* names: NAME {`,` NAME} `:` */
mu_words mu_parse_names(mu_parser *parser)
{
    mu_words words = {0};
    do
        vec_push(parser->arena, &words, cursor_expect(&parser->cursor, TOKEN_NAME));
    while (cursor_accept(&parser->cursor, M_COMMA));
    cursor_expect(&parser->cursor, M_COLON);
    return words;
}

static void parse_constants(mu_parser *parser, mu_words words)
{
    const mu_node *written = mu_parse_expression(parser);
    if (written->kind != MU_CONSTANT)
        mu_refuse(parser, written->place, "`%s` is no constant that fits in 32 bits",
                  mu_quote(parser->arena, written->place));
    vec_each (word, &words) {
        const mu_node *value = written;
        vec_each (given, &parser->definitions) {
            if (given->name != (*word)->text || parser->scope)
                continue;
            if (given->value->type != written->type)
                mu_refuse(parser, (*word)->place, "`-D` must give `%s` a value that is %s",
                          given->name->text, mu_type_text(parser->arena, written->type));
            given->is_used = true;
            value = given->value;
        }
        mu_declare(parser, *word, MU_NAMES_CONSTANT, value->type)->value = value->value;
    }
}

static void parse_variables(mu_parser *parser, mu_words words, mu_symbols *locals)
{
    const mu_type *type = mu_parse_type(parser);
    mu_model *model = &parser->model;
    vec_each (word, &words) {
        mu_symbol *made = mu_declare(parser, *word, locals ? MU_NAMES_LOCAL : MU_NAMES_STATE, type);
        vec_push(parser->arena, locals ? locals : &model->variables, made);
        if (locals)
            continue;
        made->value = (cell)model->state_size;
        model->state_size += type->size;
        if (model->state_size > MU_MOST_CELLS)
            mu_refuse(parser, made->place, "the state is too large: the limit is %d simple values",
                      MU_MOST_CELLS);
    }
}

/* Rumur needs no semicolon after a declaration, and `cover` or the like may come next. */
static bool at_declaration(const mu_parser *parser)
{
    int second = cursor_second(&parser->cursor);
    return cursor_at(&parser->cursor, TOKEN_NAME) &&
           (second == M_COLON || second == M_COMMA ||
            (mu_next_kind(parser) == TOKEN_NAME && !mu_find(parser, parser->cursor.next->text)));
}

/* declarations: (`const` {names expression `;`} | (`type` | `var`) {names type `;`}) */
bool mu_parse_declarations(mu_parser *parser, mu_symbols *locals)
{
    int section = parser->cursor.next->kind;
    if (section != M_CONST && section != M_TYPE && section != M_VAR)
        return false;
    cursor_take(&parser->cursor);
    while (at_declaration(parser)) {
        mu_words words = mu_parse_names(parser);
        if (section == M_CONST) {
            parse_constants(parser, words);
        } else if (section == M_VAR) {
            parse_variables(parser, words, locals);
        } else {
            const mu_type *type = mu_parse_named_type(parser, words.items[0]->text->text);
            vec_each (word, &words)
                mu_declare(parser, *word, MU_NAMES_TYPE, type);
        }
        mu_skip_semicolons(parser);
    }
    return true;
}

/* body: [{declarations} `begin`] statements */
mu_body mu_parse_body(mu_parser *parser)
{
    mu_body body = {0};
    mu_open_scope(parser);
    while (mu_parse_declarations(parser, &body.locals))
        continue;
    cursor_accept(&parser->cursor, M_BEGIN);
    body.statements = mu_parse_statements(parser);
    mu_close_scope(parser);
    return body;
}

/* parameters: `(` {[`var`] names type [`;`]} `)` */
static void parse_parameters(mu_parser *parser, mu_function *of)
{
    token_cursor *cursor = &parser->cursor;
    const token *opening = cursor_expect(cursor, M_OPEN);
    while (cursor_at(cursor, M_VAR) || cursor_at(cursor, TOKEN_NAME)) {
        bool is_variable = cursor_accept(cursor, M_VAR);
        mu_words words = mu_parse_names(parser);
        const mu_type *type = mu_parse_type(parser);
        vec_each (word, &words) {
            mu_symbol *made = arena_new(parser->arena, mu_symbol);
            *made = (mu_symbol){.name = (*word)->text,
                                .place = (*word)->place,
                                .type = type,
                                .is_writable = is_variable};
            vec_push(parser->arena, &of->parameters, made);
        }
        mu_skip_semicolons(parser);
    }
    cursor_close(cursor, M_CLOSE, opening);
}

/* function: (`function` | `procedure`) NAME parameters [`:` type] `;` body `end` */
void mu_parse_function(mu_parser *parser)
{
    const token *keyword = cursor_take(&parser->cursor);
    const token *word = cursor_expect(&parser->cursor, TOKEN_NAME);
    mu_function *made = arena_new(parser->arena, mu_function);
    mu_declare(parser, word, MU_NAMES_FUNCTION, NULL)->function = made;
    mu_open_scope(parser);
    parse_parameters(parser, made);
    if (cursor_accept(&parser->cursor, M_COLON))
        made->result = mu_parse_type(parser);
    mu_skip_semicolons(parser);
    /* Only now, since a parameter may have the name of a type that the heading uses. */
    vec_each (parameter, &made->parameters) {
        token named = {.text = (*parameter)->name, .place = (*parameter)->place};
        mu_symbol *declared = mu_declare(parser, &named, MU_NAMES_PARAMETER, (*parameter)->type);
        declared->is_writable = (*parameter)->is_writable;
        *parameter = declared;
    }
    parser->function = made;
    made->body = mu_parse_body(parser);
    parser->function = NULL;
    mu_close_scope(parser);
    if (!cursor_accept(&parser->cursor, M_END_PROCEDURE))
        mu_close(parser, M_END_FUNCTION, keyword);
}
