/* Modules, their sections, and types. */
#include "lang/smv/parser.h"

/* arguments := [ '(' [ element { ',' element } ] ')' ] */
static smv_node_list arguments(smv_parser *parser, smv_node *(*element)(smv_parser *parser))
{
    token_cursor *cursor = &parser->cursor;
    const token *opening = cursor->next;
    smv_node_list list = {0};
    if (cursor_accept(cursor, SMV_OPEN)) {
        if (!cursor_at(cursor, SMV_CLOSE))
            list = smv_parse_list(parser, element);
        cursor_close(cursor, SMV_CLOSE, opening);
    }
    return list;
}

/* instance_type := name arguments */
static smv_node *instance_type(smv_parser *parser, smv_op op)
{
    const token *first = parser->cursor.next;
    smv_parse_name(parser);
    smv_node_list given = arguments(parser, smv_parse_expression);
    return smv_node_new(parser, op, first, given.count, given.items);
}

/* word_type := [ 'signed' | 'unsigned' ] 'word' '[' expression ']' */
static smv_node *word_type(smv_parser *parser)
{
    token_cursor *cursor = &parser->cursor;
    const token *first = cursor_take(cursor);
    if (first->kind != SMV_WORD)
        cursor_expect(cursor, SMV_WORD);
    const token *opening = cursor_expect(cursor, SMV_OPEN_SQUARE);
    const smv_node *width = smv_parse_expression(parser);
    cursor_close(cursor, SMV_CLOSE_SQUARE, opening);
    return smv_node_of(parser, first->kind == SMV_SIGNED ? NODE_TYPE_SIGNED : NODE_TYPE_UNSIGNED,
                       first, width);
}

/* enumerated := path | bound */
static smv_node *enumerated(smv_parser *parser)
{
    int kind = parser->cursor.next->kind;
    if (kind == SMV_TRUE || kind == SMV_FALSE)
        refuse(parser->cursor.messages, parser->cursor.next->place,
               "an enumeration cannot hold TRUE or FALSE: that type is written `boolean`");
    if (kind != TOKEN_NUMBER && kind != SMV_MINUS && kind != SMV_PLUS)
        return smv_parse_path(parser);
    if (kind != TOKEN_NUMBER && cursor_second(&parser->cursor) != TOKEN_NUMBER)
        cursor_refuse(&parser->cursor, "a name or an integer");
    return smv_parse_bound(parser);
}

/* enumeration := '{' enumerated { ',' enumerated } '}' */
static smv_node *enumeration(smv_parser *parser)
{
    const token *first = cursor_take(&parser->cursor);
    smv_node_list values = smv_parse_list(parser, enumerated);
    cursor_close(&parser->cursor, SMV_CLOSE_BRACE, first);
    return smv_node_new(parser, NODE_TYPE_ENUMERATION, first, values.count, values.items);
}

/* array_type := 'array' ( range | word_type ) 'of' type */
static smv_node *array_type(smv_parser *parser)
{
    token_cursor *cursor = &parser->cursor;
    const token *first = cursor_take(cursor);
    if (cursor_at(cursor, SMV_OF))
        cursor_refuse(cursor, "the array's bounds, such as 0..3");
    const smv_node *indices =
        cursor_at(cursor, SMV_WORD) ? word_type(parser) : smv_parse_range(parser);
    cursor_expect(cursor, SMV_OF);
    cursor_descend(cursor);
    const smv_node *element = smv_parse_type(parser);
    cursor_ascend(cursor);
    return smv_node_of(parser, NODE_TYPE_ARRAY, first, indices, element);
}

/* A name starts a range only if an operator follows it. */
static bool at_instance_type(const token_cursor *cursor)
{
    int after = cursor_second(cursor);
    return (cursor_at(cursor, TOKEN_NAME) || cursor_at(cursor, TOKEN_STRING)) &&
           (after == SMV_OPEN || after == SMV_SEMICOLON || after == TOKEN_NAME ||
            smv_starts_section(after));
}

/* type := 'boolean' | word_type | enumeration | array_type | [ 'process' ] instance_type | range */
smv_node *smv_parse_type(smv_parser *parser)
{
    token_cursor *cursor = &parser->cursor;
    switch (cursor->next->kind) {
    case SMV_BOOLEAN:
        return smv_node_new(parser, NODE_TYPE_BOOLEAN, cursor_take(cursor), 0, NULL);
    case SMV_WORD:
    case SMV_SIGNED:
    case SMV_UNSIGNED:
        return word_type(parser);
    case SMV_OPEN_BRACE:
        return enumeration(parser);
    case SMV_ARRAY:
        return array_type(parser);
    case SMV_PROCESS:
        cursor_take(cursor);
        return instance_type(parser, NODE_TYPE_PROCESS);
    case SMV_BOOL:
        refuse(cursor->messages, cursor->next->place, "this type is written `boolean`");
    default:
        return at_instance_type(cursor) ? instance_type(parser, NODE_TYPE_INSTANCE)
                                        : smv_parse_range(parser);
    }
}

/* defined_value := expression | '[' defined_value { ',' defined_value } ']' */
smv_node *smv_parse_defined_value(smv_parser *parser)
{
    token_cursor *cursor = &parser->cursor;
    const token *first = cursor->next;
    if (!cursor_accept(cursor, SMV_OPEN_SQUARE))
        return smv_parse_expression(parser);
    cursor_descend(cursor);
    smv_node_list elements = smv_parse_list(parser, smv_parse_defined_value);
    cursor_ascend(cursor);
    cursor_close(cursor, SMV_CLOSE_SQUARE, first);
    return smv_node_new(parser, NODE_ARRAY, first, elements.count, elements.items);
}

/* declaration := path ':' type      definition := path ':=' defined_value */
static smv_item declaration(smv_parser *parser, smv_item_kind kind)
{
    smv_item item = {.kind = kind, .subject = smv_parse_path(parser)};
    item.place = item.subject->place;
    cursor_expect(&parser->cursor, kind == ITEM_DEFINE ? SMV_BECOMES : SMV_COLON);
    item.body = kind == ITEM_DEFINE ? smv_parse_defined_value(parser) : smv_parse_type(parser);
    return item;
}

/* assignment := ( path | ( 'init' | 'next' ) '(' path ')' ) ':=' expression */
static smv_item assignment(smv_parser *parser)
{
    token_cursor *cursor = &parser->cursor;
    const token *first = cursor->next;
    smv_item item = {.kind = ITEM_ASSIGN_INVARIANT};
    if (cursor_accept(cursor, SMV_INITIAL) || cursor_accept(cursor, SMV_NEXT)) {
        item.kind = first->kind == SMV_NEXT ? ITEM_ASSIGN_NEXT : ITEM_ASSIGN_INITIAL;
        const token *opening = cursor_expect(cursor, SMV_OPEN);
        item.subject = smv_parse_path(parser);
        cursor_close(cursor, SMV_CLOSE, opening);
    } else {
        item.subject = smv_parse_path(parser);
    }
    item.place = cursor_since(cursor, first);
    cursor_expect(cursor, SMV_BECOMES);
    item.body = smv_parse_expression(parser);
    return item;
}

/* entries := { ( declaration | definition | assignment ) ';' } */
static void entries(smv_parser *parser, smv_item_kind kind, smv_item_list *items)
{
    token_cursor *cursor = &parser->cursor;
    while (!smv_starts_section(cursor->next->kind)) {
        bool assigns = kind == ITEM_ASSIGN_INVARIANT;
        vec_push(parser->arena, items, assigns ? assignment(parser) : declaration(parser, kind));
        cursor_expect(cursor, SMV_SEMICOLON);
    }
    if (cursor_second(cursor) == SMV_COLON || cursor_second(cursor) == SMV_BECOMES)
        smv_refuse_reserved(parser);
}

/* constants := [ path { ',' path } ] ';' */
static void constants(smv_parser *parser, smv_item_list *items)
{
    if (cursor_accept(&parser->cursor, SMV_SEMICOLON))
        return;
    smv_node_list names = smv_parse_list(parser, smv_parse_path);
    vec_each (each, &names)
        vec_push(parser->arena, items,
                 (smv_item){.kind = ITEM_CONSTANT, .place = (*each)->place, .subject = *each});
    cursor_expect(&parser->cursor, SMV_SEMICOLON);
}

/* pair := OPENING expression ',' expression CLOSING */
static void pair(smv_parser *parser, int opening_kind, int closing_kind, const smv_node **first,
                 const smv_node **second)
{
    const token *opening = cursor_expect(&parser->cursor, opening_kind);
    *first = smv_parse_expression(parser);
    cursor_expect(&parser->cursor, SMV_COMMA);
    *second = smv_parse_expression(parser);
    cursor_close(&parser->cursor, closing_kind, opening);
}

/* constraint := expression | '(' expression ',' expression ')' */
static smv_item constraint(smv_parser *parser, smv_item_kind kind, bool is_pair)
{
    const token *first = parser->cursor.next;
    smv_item item = {.kind = kind};
    if (is_pair)
        pair(parser, SMV_OPEN, SMV_CLOSE, &item.second, &item.body);
    else
        item.body = smv_parse_expression(parser);
    item.place = cursor_since(&parser->cursor, first);
    return item;
}

/* property := [ 'NAME' path ':=' ] ( expression | ( 'MIN' | 'MAX' ) pair ) [ 'IN' path ] */
static smv_item property(smv_parser *parser, smv_item_kind kind)
{
    token_cursor *cursor = &parser->cursor;
    smv_item item = {.kind = kind};
    if (cursor_accept(cursor, SMV_NAME)) {
        const token *start = cursor->next;
        item.subject = smv_parse_path(parser);
        item.name = tokens_text(parser->arena, start, cursor->next);
        cursor_expect(cursor, SMV_BECOMES);
    }
    const token *first = cursor->next;
    if (kind == ITEM_MINIMUM) {
        if (!cursor_accept(cursor, SMV_MINIMUM) && !cursor_accept(cursor, SMV_MAXIMUM))
            cursor_refuse(cursor, "`MIN` or `MAX`");
        item.kind = first->kind == SMV_MINIMUM ? ITEM_MINIMUM : ITEM_MAXIMUM;
        pair(parser, SMV_OPEN_SQUARE, SMV_CLOSE_SQUARE, &item.body, &item.second);
    } else {
        parser->in_psl = kind == ITEM_PSL;
        if (parser->in_psl)
            smv_reserve_psl_words(cursor->next);
        parser->in_property = true;
        item.body = smv_parse_expression(parser);
        parser->in_property = parser->in_psl = false;
    }
    item.place = cursor_since(cursor, first);
    item.text = tokens_text(parser->arena, first, cursor->next);
    if (cursor_accept(cursor, SMV_IN_INSTANCE))
        item.instance = smv_parse_path(parser);
    return item;
}

/* The kind of item that follows each section's keyword, or the first of its kinds. */
static const smv_item_kind SECTIONS[SMV_KIND_COUNT] = {
    [SMV_VAR] = ITEM_VAR,
    [SMV_IVAR] = ITEM_IVAR,
    [SMV_FROZENVAR] = ITEM_FROZENVAR,
    [SMV_DEFINE] = ITEM_DEFINE,
    [SMV_CONSTANTS] = ITEM_CONSTANT,
    [SMV_ISA] = ITEM_ISA,
    [SMV_ASSIGN] = ITEM_ASSIGN_INVARIANT,
    [SMV_INIT] = ITEM_INIT,
    [SMV_INVAR] = ITEM_INVAR,
    [SMV_TRANS] = ITEM_TRANS,
    [SMV_JUSTICE] = ITEM_FAIRNESS,
    [SMV_COMPASSION] = ITEM_FAIRNESS,
    [SMV_CTLSPEC] = ITEM_CTL,
    [SMV_CTLSTARSPEC] = ITEM_CTL_STAR,
    [SMV_LTLSPEC] = ITEM_LTL,
    [SMV_PSLSPEC] = ITEM_PSL,
    [SMV_INVARSPEC] = ITEM_INVARIANT,
    [SMV_COMPUTE] = ITEM_MINIMUM,
};

/* section := KEYWORD ( entries | constants | name | ( constraint | property ) [ ';' ] ) */
static void section(smv_parser *parser, smv_item_list *items)
{
    token_cursor *cursor = &parser->cursor;
    if (!smv_starts_section(cursor->next->kind))
        cursor_refuse(cursor, "a section such as VAR, ASSIGN or SPEC");
    int keyword = cursor_take(cursor)->kind;
    smv_item_kind kind = SECTIONS[keyword];
    if (kind == ITEM_CONSTANT) {
        constants(parser, items);
    } else if (kind == ITEM_ISA) {
        const smv_node *base = smv_parse_name(parser);
        vec_push(parser->arena, items, (smv_item){kind, base->place, .subject = base});
    } else if (kind < ITEM_INIT) {
        entries(parser, kind, items);
    } else {
        vec_push(parser->arena, items,
                 kind < ITEM_CTL ? constraint(parser, kind, keyword == SMV_COMPASSION)
                                 : property(parser, kind));
        cursor_accept(cursor, SMV_SEMICOLON);
    }
}

/* modules := module { module }      module := 'MODULE' name arguments { section } */
smv_module_list smv_parse_modules(smv_parser *parser)
{
    token_cursor *cursor = &parser->cursor;
    smv_module_list modules = {0};
    do {
        cursor_expect(cursor, SMV_MODULE);
        smv_module module = {.name = smv_parse_name(parser)};
        smv_node_list parameters = arguments(parser, smv_parse_name);
        vec_each (parameter, &parameters)
            vec_push(parser->arena, &module.parameters, *parameter);
        while (!cursor_at(cursor, SMV_MODULE) && !cursor_at(cursor, TOKEN_END))
            section(parser, &module.items);
        vec_push(parser->arena, &modules, module);
    } while (!cursor_at(cursor, TOKEN_END));
    return modules;
}

smv_item smv_parse_lone_property(smv_parser *parser)
{
    token_cursor *cursor = &parser->cursor;
    smv_item_kind kind = SECTIONS[cursor->next->kind];
    bool has_keyword = kind >= ITEM_CTL;
    if (has_keyword)
        cursor_take(cursor);
    else
        kind = cursor_at(cursor, SMV_MINIMUM) || cursor_at(cursor, SMV_MAXIMUM) ? ITEM_MINIMUM
                                                                                : ITEM_INVARIANT;
    smv_item item = property(parser, kind);
    if (!has_keyword && kind == ITEM_INVARIANT && (item.body->has_ctl || item.body->has_ltl))
        item.kind = !item.body->has_ctl ? ITEM_LTL : item.body->has_ltl ? ITEM_CTL_STAR : ITEM_CTL;
    cursor_accept(cursor, SMV_SEMICOLON);
    cursor_expect(cursor, TOKEN_END);
    return item;
}
