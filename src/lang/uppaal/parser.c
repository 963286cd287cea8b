#include "lang/uppaal/parser.h"

#include "lang/comments.h"

static void add_hint(token_cursor *cursor, int wanted)
{
    const token *found = cursor->next;
    bool is_keyword = found->kind >= TOKEN_FIRST_SPELLED && is_letter(found->text->text[0]);
    if (wanted == TOKEN_NAME && is_keyword)
        diagnose_hint(cursor->messages, "`%s` is a reserved word", found->text->text);
}

xta_parser *xta_parser_new(arena *arena, word_binding words, diagnostics *messages)
{
    xta_parser *parser = arena_new(arena, xta_parser);
    parser->cursor =
        (token_cursor){.language = &UPPAAL_LEXICON, .messages = messages, .add_hint = add_hint};
    parser->arena = arena;
    parser->scanner = scanner_new(arena, &UPPAAL_LEXICON, messages);
    parser->model = arena_new(arena, model_syntax);
    parser->words = words;
    parser->has_loose_words = words == WORDS_LOOSE;
    return parser;
}

void xta_start(xta_parser *parser, token *tokens)
{
    parser->cursor.first = parser->cursor.next = tokens;
    parser->cursor.nesting = 0;
}

bool xta_start_text(xta_parser *parser, mapped_text *text)
{
    blank_comments_in(text, &UPPAAL_LEXICON, parser->cursor.messages);
    xta_start(parser, scan(parser->scanner, parser->arena, text));
    return !cursor_at(&parser->cursor, TOKEN_END);
}

void xta_expect_end(xta_parser *parser)
{
    cursor_expect(&parser->cursor, TOKEN_END);
}

void xta_assume_loose_words(xta_parser *parser)
{
    parser->has_loose_words = parser->words != WORDS_TIGHT;
}

void xta_note_old_syntax(xta_parser *parser)
{
    parser->model->is_old = true;
    xta_assume_loose_words(parser);
}

int xta_peek(const xta_parser *parser, size_t distance)
{
    const token *at = parser->cursor.next;
    for (; distance && at->kind != TOKEN_END; distance--)
        at++;
    return at->kind;
}

void xta_descend(xta_parser *parser)
{
    cursor_descend_within(&parser->cursor, UPPAAL_MAX_NESTING);
}

const char *xta_text(arena *arena, const token *first, const token *end)
{
    text_buffer text = {0};
    text_append(arena, &text, "", 0);
    for (const token *each = first; each < end; each++) {
        if (each > first && each->follows_space)
            text_append(arena, &text, " ", 1);
        text_append(arena, &text, each->text->text, each->text->length);
    }
    return text.items;
}
