/* Expressions with no operator outside brackets: names, constants, calls, sets and `case`. */
#include "lang/smv/parser.h"

typedef struct {
    smv_op op;
    size_t arguments; /* 0 if the token names no function */
} function;

#define ANY_NUMBER SIZE_MAX

static const function FUNCTIONS[SMV_KIND_COUNT] = {
    [SMV_NEXT] = {NODE_NEXT, 1},       [SMV_ABS] = {NODE_ABS, 1},
    [SMV_MIN] = {NODE_MIN, 2},         [SMV_MAX] = {NODE_MAX, 2},
    [SMV_BOOL] = {NODE_BOOL, 1},       [SMV_TOINT] = {NODE_TOINT, 1},
    [SMV_WORD1] = {NODE_WORD1, 1},     [SMV_SIZEOF] = {NODE_SIZEOF, 1},
    [SMV_SIGNED] = {NODE_SIGNED, 1},   [SMV_UNSIGNED] = {NODE_UNSIGNED, 1},
    [SMV_UWCONST] = {NODE_UWCONST, 2}, [SMV_SWCONST] = {NODE_SWCONST, 2},
    [SMV_EXTEND] = {NODE_EXTEND, 2},   [SMV_RESIZE] = {NODE_RESIZE, 2},
    [SMV_READ] = {NODE_READ, 2},       [SMV_WRITE] = {NODE_WRITE, 3},
    [PSL_SELECT] = {NODE_BITS, 3},     [SMV_COUNT] = {NODE_COUNT, ANY_NUMBER},
};

smv_node_list smv_parse_list(smv_parser *parser, smv_node *(*element)(smv_parser *parser))
{
    smv_node_list list = {0};
    do
        vec_push(parser->scratch, &list, element(parser));
    while (cursor_accept(&parser->cursor, SMV_COMMA));
    return list;
}

/* name := NAME | STRING */
smv_node *smv_parse_name(smv_parser *parser)
{
    token_cursor *cursor = &parser->cursor;
    if (smv_is_reserved(cursor->next))
        smv_refuse_reserved(parser);
    const token *word =
        cursor_at(cursor, TOKEN_STRING) ? cursor_take(cursor) : cursor_expect(cursor, TOKEN_NAME);
    return smv_node_new(parser, NODE_NAME, word, 0, NULL);
}

/* call := FUNCTION '(' expression { ',' expression } ')' */
static smv_node *call(smv_parser *parser, function called)
{
    token_cursor *cursor = &parser->cursor;
    const token *first = cursor_take(cursor), *opening = cursor_take(cursor);
    smv_node_list arguments = smv_parse_list(parser, smv_parse_expression);
    cursor_close(cursor, SMV_CLOSE, opening);
    if (called.arguments != ANY_NUMBER && arguments.count != called.arguments)
        refuse(cursor->messages, cursor_since(cursor, first), "`%s` takes %zu argument%s, not %zu",
               first->text->text, called.arguments, called.arguments == 1 ? "" : "s",
               arguments.count);
    return smv_node_new(parser, called.op, first, arguments.count, arguments.items);
}

/* bracketed := '(' expression ')' */
static smv_node *bracketed(smv_parser *parser)
{
    const token *opening = cursor_expect(&parser->cursor, SMV_OPEN);
    smv_node *inner = smv_parse_expression(parser);
    cursor_close(&parser->cursor, SMV_CLOSE, opening);
    return inner;
}

/* cast := ( 'signed' | 'unsigned' ) 'word' '[' expression ']' bracketed */
static smv_node *cast(smv_parser *parser)
{
    const token *first = parser->cursor.next;
    const smv_node *width = smv_parse_type(parser)->operands[0], *value = bracketed(parser);
    return smv_node_of(parser, first->kind == SMV_SIGNED ? NODE_TO_SIGNED : NODE_TO_UNSIGNED, first,
                       value, width);
}

/* constant_array := 'CONSTARRAY' '(' ( 'typeof' bracketed | type ) ',' expression ')' */
static smv_node *constant_array(smv_parser *parser)
{
    token_cursor *cursor = &parser->cursor;
    const token *first = cursor_take(cursor), *opening = cursor_expect(cursor, SMV_OPEN);
    const smv_node *shape =
        cursor_accept(cursor, SMV_TYPEOF) ? bracketed(parser) : smv_parse_type(parser);
    cursor_expect(cursor, SMV_COMMA);
    const smv_node *element = smv_parse_expression(parser);
    cursor_close(cursor, SMV_CLOSE, opening);
    return smv_node_of(parser, NODE_CONSTARRAY, first, shape, element);
}

/* case := 'case' arm { arm } 'esac'      arm := expression ':' expression ';' */
static smv_node *case_expression(smv_parser *parser)
{
    token_cursor *cursor = &parser->cursor;
    const token *first = cursor_take(cursor);
    smv_node_list parts = {0};
    do {
        token *arm = cursor->next;
        bool is_assignment = arm->kind == SMV_INITIAL || smv_starts_section(arm->kind);
        if (!is_assignment)
            vec_push(parser->scratch, &parts, smv_parse_expression(parser));
        if (is_assignment || cursor_at(cursor, SMV_BECOMES)) {
            cursor->next = arm;
            break;
        }
        cursor_expect(cursor, SMV_COLON);
        vec_push(parser->scratch, &parts, smv_parse_expression(parser));
        cursor_expect(cursor, SMV_SEMICOLON);
    } while (!cursor_at(cursor, SMV_ESAC) && !cursor_at(cursor, SMV_CLOSE));
    cursor_close(cursor, SMV_ESAC, first);
    return smv_node_new(parser, NODE_CASE, first, parts.count, parts.items);
}

/* set := '{' expression { ',' expression } '}' */
static smv_node *set(smv_parser *parser)
{
    const token *first = cursor_take(&parser->cursor);
    smv_node_list members = smv_parse_list(parser, smv_parse_expression);
    cursor_close(&parser->cursor, SMV_CLOSE_BRACE, first);
    return smv_node_new(parser, NODE_SET, first, members.count, members.items);
}

static _Noreturn void refuse_primary(smv_parser *parser)
{
    token_cursor *cursor = &parser->cursor;
    const token *found = cursor->next;
    if (found->kind == SMV_INITIAL && cursor_second(cursor) == SMV_OPEN) {
        diagnose(cursor->messages, SEVERITY_ERROR, found->place,
                 "init() can only stand on the left of `:=`");
        diagnose_hint(cursor->messages, "in INIT and in an initial value, write the plain name");
        refuse_diagnosed(cursor->messages);
    }
    if (smv_is_reserved(found) && !smv_starts_section(found->kind) && found->kind != SMV_ESAC)
        smv_refuse_reserved(parser);
    cursor_refuse(cursor, "an expression");
}

/* primary := name | 'self' | NUMBER | 'TRUE' | 'FALSE' | bracketed | call | cast | case | set
 *          | constant_array */
static smv_node *primary(smv_parser *parser)
{
    token_cursor *cursor = &parser->cursor;
    function called = FUNCTIONS[cursor->next->kind];
    if (called.arguments && cursor_second(cursor) == SMV_OPEN)
        return call(parser, called);
    switch (cursor->next->kind) {
    case TOKEN_NAME:
    case TOKEN_STRING:
        return smv_parse_name(parser);
    case SMV_SELF:
        return smv_node_new(parser, NODE_SELF, cursor_take(cursor), 0, NULL);
    case TOKEN_NUMBER:
        return smv_parse_number(parser);
    case SMV_TRUE:
    case SMV_FALSE: {
        const token *truth = cursor_take(cursor);
        smv_node *node = smv_node_new(parser, NODE_BOOLEAN, truth, 0, NULL);
        node->number = truth->kind == SMV_TRUE;
        return node;
    }
    case SMV_OPEN:
        return bracketed(parser);
    case SMV_CASE:
        return case_expression(parser);
    case SMV_OPEN_BRACE:
        return set(parser);
    case SMV_CONSTARRAY:
        return constant_array(parser);
    case SMV_SIGNED:
    case SMV_UNSIGNED:
        if (cursor_second(cursor) == SMV_WORD)
            return cast(parser);
        refuse_primary(parser);
    default:
        refuse_primary(parser);
    }
}

/* subscript := '[' expression [ ':' expression ] ']' */
static smv_node *subscript(smv_parser *parser, const token *first, const smv_node *owner)
{
    token_cursor *cursor = &parser->cursor;
    const token *opening = cursor_take(cursor);
    const smv_node *index = smv_parse_expression(parser);
    const smv_node *lowest = cursor_accept(cursor, SMV_COLON) ? smv_parse_expression(parser) : NULL;
    cursor_close(cursor, SMV_CLOSE_SQUARE, opening);
    smv_node *node = lowest ? smv_node_of(parser, NODE_BITS, first, owner, index, lowest)
                            : smv_node_of(parser, NODE_INDEX, first, owner, index);
    node->text = opening->text;
    return node;
}

/* selectors := { '.' ( name | NUMBER ) | subscript } */
static smv_node *selectors(smv_parser *parser, const token *first, smv_node *owner)
{
    token_cursor *cursor = &parser->cursor;
    uint32_t nesting = cursor->nesting;
    for (;; cursor_descend(cursor)) {
        if (cursor_accept(cursor, SMV_DOT)) {
            const name *member = cursor_at(cursor, TOKEN_NUMBER) ? cursor_take(cursor)->text
                                                                 : smv_parse_name(parser)->text;
            owner = smv_node_of(parser, NODE_MEMBER, first, owner);
            owner->text = member;
        } else if (cursor_at(cursor, SMV_OPEN_SQUARE) && !smv_at_repetition(parser)) {
            owner = subscript(parser, first, owner);
        } else {
            cursor->nesting = nesting;
            return owner;
        }
    }
}

/* path := ( name | 'self' ) selectors */
smv_node *smv_parse_path(smv_parser *parser)
{
    const token *first = parser->cursor.next;
    return selectors(parser, first,
                     first->kind == SMV_SELF ? primary(parser) : smv_parse_name(parser));
}

/* postfix := primary selectors */
smv_node *smv_parse_postfix(smv_parser *parser)
{
    const token *first = parser->cursor.next;
    return selectors(parser, first, primary(parser));
}
