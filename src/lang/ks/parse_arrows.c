/* Transitions, and the extent of formulas. */
#include "lang/ks/parser.h"

static void mention(ks_parser *parser, ks_role role, const char *wanted)
{
    token_cursor *cursor = &parser->cursor;
    ks_mention made = {.role = role, .word = cursor->next};
    if (cursor_at(cursor, TOKEN_NAME) && cursor_second(cursor) != K_OPEN_BRACKET)
        cursor_take(cursor);
    else
        made.reference = ks_parse_reference(parser, wanted);
    vec_push(parser->arena, &parser->mentions, made);
}

/* labels: "{" [reference {"," reference}] "}" */
static void labels(ks_parser *parser)
{
    token_cursor *cursor = &parser->cursor;
    const token *opening = cursor_take(cursor);
    if (!cursor_at(cursor, K_CLOSE_BRACE)) {
        do
            mention(parser, KS_AS_LABEL, "a label");
        while (cursor_accept(cursor, K_COMMA));
    }
    cursor_close(cursor, K_CLOSE_BRACE, opening);
}

/* states: reference [labels] {"," states} */
static void states(ks_parser *parser)
{
    token_cursor *cursor = &parser->cursor;
    do {
        mention(parser, KS_AS_STATE, "a state");
        if (cursor_at(cursor, K_OPEN_BRACE) && !cursor->next->starts_line)
            labels(parser);
    } while (cursor_accept(cursor, K_COMMA));
}

static void keep_mentions(ks_parser *parser, ks_statement *made)
{
    size_t count = parser->mentions.count;
    made->mentions =
        (ks_mentions){arena_copy(parser->arena, parser->mentions.items, count * sizeof(ks_mention)),
                      count, count};
    parser->mentions.count = 0;
}

void ks_parse_states(ks_parser *parser, ks_statement *made)
{
    states(parser);
    keep_mentions(parser, made);
}

static void skip_dashes(token_cursor *cursor)
{
    while (cursor_at(cursor, K_MINUS))
        cursor_take(cursor);
}

/* arrow: "->" | "-" reference "->", with as many dashes as one likes */
static void arrow(ks_parser *parser)
{
    token_cursor *cursor = &parser->cursor;
    skip_dashes(cursor);
    if (cursor_accept(cursor, K_ARROW)) {
        vec_push(parser->arena, &parser->mentions, (ks_mention){.role = KS_AS_ARROW});
        return;
    }
    mention(parser, KS_AS_ARROW, "an action, as in `-coin->`");
    skip_dashes(cursor);
    if (!cursor_accept(cursor, K_ARROW))
        refuse_with_hint(cursor->messages, ks_mentioned(&vec_last(&parser->mentions)).place,
                         "write `a -action-> b`; a name has letters, digits and `_`, but no `-`",
                         "expected `->` after this action");
}

static bool assignment_follows(const token *at)
{
    if (at->kind != TOKEN_NAME)
        return false;
    size_t depth = 0;
    for (at++; at->kind != TOKEN_END && (depth || at->kind == K_OPEN_BRACKET); at++)
        depth += (size_t)((at->kind == K_OPEN_BRACKET) - (at->kind == K_CLOSE_BRACKET));
    return at->kind == K_ASSIGN;
}

/* effect: reference ":=" expression {";" effect} */
static void effect(ks_parser *parser, ks_statement *made)
{
    token_cursor *cursor = &parser->cursor;
    do {
        ks_assignment read = {.target = ks_parse_reference(parser, "a variable")};
        if (cursor_at(cursor, K_COMMA))
            break;
        cursor_expect(cursor, K_ASSIGN);
        read.value = ks_parse_expression(parser);
        vec_push(parser->arena, &made->effect, read);
    } while (cursor_at(cursor, K_SEMICOLON) && assignment_follows(cursor->next + 1) &&
             cursor_take(cursor));
    if (cursor_at(cursor, K_COMMA))
        refuse_with_hint(cursor->messages, cursor->next->place,
                         "write `x := 1; y := 2`; they run in that order, within one step",
                         "assignments are separated by `;`");
}

/* arrows: states {arrow states} ["when" expression] ["do" effect] */
void ks_parse_arrows(ks_parser *parser, ks_statement *made)
{
    token_cursor *cursor = &parser->cursor;
    const token *first = cursor->next;
    size_t arrow_count = 0;
    states(parser);
    for (; cursor_at(cursor, K_MINUS) || cursor_at(cursor, K_ARROW); arrow_count++) {
        arrow(parser);
        states(parser);
    }
    keep_mentions(parser, made);
    if ((cursor_at(cursor, K_WHEN) || cursor_at(cursor, K_DO)) && arrow_count != 1)
        refuse_with_hint(cursor->messages, cursor->next->place,
                         "write the transition by itself, as in `a -> b when x > 0 do x := 0`",
                         "`%s` must follow exactly one arrow", cursor->next->text->text);
    if (cursor_accept(cursor, K_WHEN)) {
        if (parser->in_automaton)
            made->formula = ks_skip_formula(parser, first);
        else
            made->value = ks_parse_expression(parser);
    }
    if (cursor_at(cursor, K_DO) && parser->in_automaton)
        refuse(cursor->messages, cursor->next->place,
               "an automaton only watches the system, so it has no `do`");
    if (cursor_accept(cursor, K_DO))
        effect(parser, made);
}

static bool is_infix(const token *checked)
{
    return checked->kind >= K_INTERLEAVE;
}

static uint32_t indentation(const token *of)
{
    span line = span_position(of->place).whole_line;
    return (uint32_t)strspn(line.source->text + line.begin, " \t");
}

/* A formula goes on in a line that is indented more, and across an operator or an open bracket. */
static bool ends_formula(const token *at, const token *first, int depth)
{
    if (at->kind == TOKEN_END || at->kind == K_SEMICOLON || at->kind == K_DO)
        return true;
    if (at->kind == K_CLOSE_BRACE && depth <= 0)
        return true;
    if (!at->starts_line || is_infix(at) || is_infix(at - 1))
        return false;
    bool closes = at->kind == K_CLOSE || at->kind == K_CLOSE_BRACKET;
    return !(closes && depth > 0) && indentation(at) <= indentation(first);
}

ks_formula ks_skip_formula(ks_parser *parser, const token *first)
{
    token_cursor *cursor = &parser->cursor;
    ks_formula skipped = {.first = cursor->next};
    for (int depth = 0; !ends_formula(cursor->next, first, depth);) {
        int kind = cursor_take(cursor)->kind;
        depth += kind == K_OPEN || kind == K_OPEN_BRACKET || kind == K_OPEN_BRACE;
        depth -= kind == K_CLOSE || kind == K_CLOSE_BRACKET || kind == K_CLOSE_BRACE;
    }
    skipped.end = cursor->next;
    if (skipped.first == skipped.end)
        refuse(cursor->messages, cursor->next[-1].place, "expected a formula after `%s`",
               cursor->next[-1].text->text);
    return skipped;
}
