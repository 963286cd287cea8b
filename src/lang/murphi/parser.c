#include "lang/murphi/parser.h"

#include "lang/spelling.h"

enum {
    LONGEST_QUOTE = 80
};

static void add_hint(token_cursor *cursor, int wanted)
{
    const token *found = cursor->next;
    if (wanted == TOKEN_NAME && found->kind != TOKEN_NAME && is_letter(found->text->text[0]))
        diagnose_hint(cursor->messages, "`%s` is a reserved word, in any letter case",
                      found->text->text);
    else if (wanted == M_ASSIGN && found->kind == M_EQUAL)
        diagnose_hint(cursor->messages, "`=` compares, and `:=` assigns");
    else if (wanted == M_COLON && (found->kind == M_EQUAL || found->kind == M_ASSIGN))
        diagnose_hint(cursor->messages, "a declaration reads `name: what it is;`");
}

mu_parser *mu_parser_new(arena *arena, diagnostics *messages)
{
    mu_parser *parser = arena_new(arena, mu_parser);
    parser->cursor =
        (token_cursor){.language = &MURPHI_LEXICON, .messages = messages, .add_hint = add_hint};
    parser->arena = arena;
    parser->scanner = scanner_new(arena, &MURPHI_LEXICON, messages);
    return parser;
}

void mu_start(mu_parser *parser, span text)
{
    while (parser->scope)
        mu_close_scope(parser);
    parser->cursor.nesting = 0;
    parser->cursor.first = parser->cursor.next =
        mu_scan(parser->scanner, parser->arena, text, parser->cursor.messages);
}

int mu_next_kind(const mu_parser *parser)
{
    const token *next = parser->cursor.next;
    return next->kind == TOKEN_NAME && !mu_find(parser, next->text) ? mu_dialect_word(next->text)
                                                                    : next->kind;
}

void mu_close(mu_parser *parser, int special, const token *opening)
{
    if (!cursor_accept(&parser->cursor, special))
        cursor_close(&parser->cursor, M_END, opening);
}

const char *mu_accept_string(mu_parser *parser)
{
    if (!cursor_at(&parser->cursor, TOKEN_STRING))
        return NULL;
    return mu_string_text(parser->arena, cursor_take(&parser->cursor));
}

void mu_descend(mu_parser *parser)
{
    cursor_descend_within(&parser->cursor, MU_MAX_NESTING);
}

void mu_refuse(mu_parser *parser, span place, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    const char *message = arena_vformat(parser->arena, format, arguments);
    va_end(arguments);
    refuse(parser->cursor.messages, place, "%s", message);
}

const char *mu_quote(arena *arena, span place)
{
    char text[LONGEST_QUOTE];
    size_t length = 0;
    const char *at = place.source->text + place.begin, *end = place.source->text + place.end;
    for (; at < end && length < sizeof text; at++)
        if (!is_space(*at) || (length && text[length - 1] != ' '))
            text[length++] = *(is_space(*at) ? " " : at);
    while (at < end && length && !is_in_word(text[length - 1]))
        length--;
    return at < end ? arena_format(arena, "%.*s ...", (int)length, text)
                    : arena_string(arena, text, length);
}

/* ---- Scopes ---- */

void mu_open_scope(mu_parser *parser)
{
    parser->scope++;
}

void mu_close_scope(mu_parser *parser)
{
    while (parser->visible.count && vec_last(&parser->visible)->scope == parser->scope) {
        const mu_symbol *gone = vec_pop(&parser->visible);
        parser->meanings.items[gone->name->id] = gone->hidden;
    }
    parser->scope--;
}

const mu_symbol *mu_find(const mu_parser *parser, const name *word)
{
    return word->id < parser->meanings.capacity ? parser->meanings.items[word->id] : NULL;
}

mu_symbol *mu_declare(mu_parser *parser, const token *word, mu_symbol_kind kind,
                      const mu_type *type)
{
    vec_reserve(parser->arena, &parser->meanings, word->text->id + 1);
    mu_symbol **meaning = &parser->meanings.items[word->text->id];
    if (*meaning && (*meaning)->scope == parser->scope) {
        diagnostics *messages = parser->cursor.messages;
        diagnose(messages, SEVERITY_ERROR, word->place, "`%s` is declared twice", word->text->text);
        diagnose(messages, SEVERITY_NOTE, (*meaning)->place, "it was first declared here");
        refuse_diagnosed(messages);
    }
    mu_symbol *made = arena_new(parser->arena, mu_symbol);
    *made = (mu_symbol){.kind = kind,
                        .id = parser->model.symbol_count++,
                        .name = word->text,
                        .place = word->place,
                        .type = type,
                        .is_writable = kind == MU_NAMES_STATE || kind == MU_NAMES_LOCAL,
                        .scope = parser->scope,
                        .hidden = *meaning};
    vec_push(parser->arena, &parser->visible, made);
    vec_push(parser->arena, &parser->declared, (mu_declared){made, parser->function});
    return *meaning = made;
}

void mu_refuse_undeclared(mu_parser *parser, const token *word)
{
    diagnostics *messages = parser->cursor.messages;
    diagnose(messages, SEVERITY_ERROR, word->place, "`%s` is not declared", word->text->text);
    spelling_guess guess = {.typed = word->text->text};
    vec_each (symbol, &parser->visible)
        spelling_consider(&guess, (*symbol)->name->text);
    if (guess.closest)
        diagnose_hint(messages, "did you mean `%s`?", guess.closest);
    refuse_diagnosed(messages);
}
