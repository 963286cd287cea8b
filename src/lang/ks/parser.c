#include "lang/ks/parser.h"

#include "lang/comments.h"

static void add_hint(token_cursor *cursor, int wanted)
{
    const token *found = cursor->next;
    if (wanted == K_ASSIGN)
        diagnose_hint(cursor->messages, "an assignment is written as in `x := x + 1`");
    else if (found->kind == K_ASSIGN)
        diagnose_hint(cursor->messages, "`:=` is for assignments, after `do`; elsewhere write `=`");
    else if (found->kind >= TOKEN_FIRST_SPELLED && is_letter(found->text->text[0]))
        diagnose_hint(cursor->messages, "`%s` is a reserved word", found->text->text);
}

ks_parser *ks_parser_new(arena *arena, diagnostics *messages)
{
    ks_parser *parser = arena_new(arena, ks_parser);
    parser->cursor =
        (token_cursor){.language = &KS_LEXICON, .messages = messages, .add_hint = add_hint};
    parser->arena = arena;
    parser->scanner = scanner_new(arena, &KS_LEXICON, messages);
    return parser;
}

void ks_start(ks_parser *parser, span text)
{
    mapped_text copy = {0};
    mapped_append(parser->arena, &copy, text.source->text + text.begin, text.end - text.begin, text,
                  true);
    blank_comments_in(&copy, &KS_LEXICON, parser->cursor.messages);
    parser->cursor.first = parser->cursor.next = scan(parser->scanner, parser->arena, &copy);
    parser->cursor.nesting = 0;
}

bool ks_accept_on_line(ks_parser *parser, int kind)
{
    token_cursor *cursor = &parser->cursor;
    return cursor_at(cursor, kind) && !cursor->next->starts_line && cursor_take(cursor);
}

bool ks_at_system(const ks_parser *parser)
{
    return cursor_at_word(&parser->cursor, "system") &&
           cursor_second(&parser->cursor) == TOKEN_NAME;
}

void ks_descend(ks_parser *parser)
{
    cursor_descend_within(&parser->cursor, KS_MAX_NESTING);
}
