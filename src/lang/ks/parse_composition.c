/* Systems that are made of others. */
#include "lang/ks/parser.h"

static ks_composition *new_composition(ks_parser *parser, ks_composition_kind kind)
{
    ks_composition *made = arena_new(parser->arena, ks_composition);
    made->kind = kind;
    made->place = parser->cursor.next->place;
    return made;
}

static bool at_operator(const ks_parser *parser)
{
    int kind = parser->cursor.next->kind;
    return kind == K_INTERLEAVE || kind == K_OR || kind == K_TIMES;
}

/* operator: "|||" | "*" | "||" ["{" references "}" | SET] */
static ks_composition *composer(ks_parser *parser)
{
    token_cursor *cursor = &parser->cursor;
    ks_composition *made = new_composition(parser, KS_HANDSHAKE);
    if (cursor_accept(cursor, K_INTERLEAVE)) {
        made->kind = KS_INTERLEAVING;
    } else if (cursor_take(cursor)->kind == K_TIMES) {
        made->kind = KS_PRODUCT;
    } else if (cursor_at(cursor, K_OPEN_BRACE)) {
        made->kind = KS_HANDSHAKE_ON;
        made->actions = ks_parse_references(parser, "an action");
    } else if (map_find(&parser->action_sets, cursor->next->text->id)) {
        made->kind = KS_HANDSHAKE_ON;
        vec_push(parser->arena, &made->actions, ks_parse_name(parser));
    }
    return made;
}

static const ks_composition *operand(ks_parser *parser);

/* member: "for" NAME "in" type ":" member | operand */
static const ks_composition *member(ks_parser *parser)
{
    if (!cursor_at_word(&parser->cursor, "for"))
        return operand(parser);
    ks_descend(parser);
    ks_composition *made = new_composition(parser, KS_FAMILY);
    cursor_take(&parser->cursor);
    made->subject = ks_parse_name(parser);
    cursor_expect_word(&parser->cursor, "in");
    made->type = ks_parse_type(parser);
    cursor_expect(&parser->cursor, K_COLON);
    vec_push(parser->arena, &made->operands, member(parser));
    cursor_ascend(&parser->cursor);
    return made;
}

/* pairwise: "pairwise" "(" (member | composition) {"," (member | composition)} ")" */
static const ks_composition *pairwise(ks_parser *parser)
{
    token_cursor *cursor = &parser->cursor;
    ks_composition *made = new_composition(parser, KS_PAIRWISE);
    cursor_take(cursor);
    const token *opening = cursor_expect(cursor, K_OPEN);
    do
        vec_push(parser->arena, &made->operands,
                 cursor_at_word(cursor, "for") ? member(parser) : ks_parse_composition(parser));
    while (cursor_accept(cursor, K_COMMA));
    cursor_close(cursor, K_CLOSE, opening);
    return made;
}

/* relabelling: ("hide" references | "rename" renaming {"," renaming}) "in" composition
 * renaming: reference "->" reference */
static const ks_composition *relabelling(ks_parser *parser, ks_composition_kind kind)
{
    token_cursor *cursor = &parser->cursor;
    ks_composition *made = new_composition(parser, kind);
    cursor_take(cursor);
    if (kind == KS_HIDING) {
        made->actions = ks_parse_references(parser, "an action");
    } else {
        do {
            vec_push(parser->arena, &made->actions, ks_parse_reference(parser, "an action"));
            cursor_expect(cursor, K_ARROW);
            vec_push(parser->arena, &made->new_names, ks_parse_reference(parser, "its new name"));
        } while (cursor_accept(cursor, K_COMMA));
    }
    cursor_expect_word(cursor, "in");
    vec_push(parser->arena, &made->operands, ks_parse_composition(parser));
    return made;
}

static const ks_composition *plain_operand(ks_parser *parser)
{
    token_cursor *cursor = &parser->cursor;
    const token *first = cursor->next;
    if (cursor_accept(cursor, K_OPEN)) {
        const ks_composition *inner = ks_parse_composition(parser);
        cursor_close(cursor, K_CLOSE, first);
        return inner;
    }
    if (at_operator(parser)) {
        ks_composition *made = composer(parser);
        if (!cursor_at_word(cursor, "for"))
            cursor_refuse(cursor, "`for`, as in `||| for i in 1..3: P(i)`");
        vec_push(parser->arena, &made->operands, member(parser));
        return made;
    }
    if (token_is_word(first, "for"))
        refuse_with_hint(cursor->messages, first->place,
                         "put an operator in front, as in `(||| for i in 1..3: P(i))`",
                         "this does not say how the systems are composed");
    if (token_is_word(first, "pairwise"))
        return pairwise(parser);
    if (token_is_word(first, "hide"))
        return relabelling(parser, KS_HIDING);
    if (token_is_word(first, "rename"))
        return relabelling(parser, KS_RENAMING);
    if (first->kind != TOKEN_NAME)
        cursor_refuse(cursor, "a system");
    ks_composition *made = new_composition(parser, KS_INSTANCE);
    made->subject = ks_parse_call(parser);
    return made;
}

/* operand: call | "(" composition ")" | operator member | pairwise | relabelling */
static const ks_composition *operand(ks_parser *parser)
{
    ks_descend(parser);
    const ks_composition *read = plain_operand(parser);
    cursor_ascend(&parser->cursor);
    return read;
}

/* composition: operand {operator operand}, with one operator throughout */
const ks_composition *ks_parse_composition(ks_parser *parser)
{
    token_cursor *cursor = &parser->cursor;
    const ks_composition *left = operand(parser);
    ks_composition *whole = NULL;
    const char *spelled = NULL;
    while (at_operator(parser)) {
        const token *first = cursor->next;
        ks_composition *next = composer(parser);
        const char *text = tokens_text(parser->arena, first, cursor->next);
        if (!whole) {
            whole = next;
            spelled = text;
            vec_push(parser->arena, &whole->operands, left);
        } else if (strcmp(text, spelled) != 0)
            refuse_with_hint(cursor->messages, cursor_since(cursor, first),
                             "add parentheses, as in `(A ||| B) || C`",
                             "it is not clear whether `%s` or `%s` comes first", spelled, text);
        vec_push(parser->arena, &whole->operands, operand(parser));
    }
    return whole ? whole : left;
}
