#include "lang/scanner.h"

#include <limits.h>

#include "lang/spelling.h"

enum {
    SHORT_TEXT_BYTES = 256
};

typedef VEC(token) token_vec;

/* The spellings are interned first, so a name's number is its index among them. */
struct scanner {
    arena *arena;
    const lexicon *language;
    diagnostics *messages;
    name_table names;
    token_vec few; /* a short text is read into this, and then copied with no room to spare */
    index_vec operators[UCHAR_MAX + 1]; /* by their first byte */
};

scanner *scanner_new(arena *arena, const lexicon *language, diagnostics *messages)
{
    scanner *made = arena_new(arena, scanner);
    made->arena = made->names.arena = arena;
    made->language = language;
    made->messages = messages;
    for (uint32_t i = 0; i < language->spelling_count; i++) {
        const char *text = language->spellings[i].text;
        name_intern(&made->names, text, strlen(text));
        if (!is_letter(*text))
            vec_push(arena, &made->operators[(unsigned char)*text], i);
    }
    return made;
}

name_table *scanner_names(scanner *scanner)
{
    return &scanner->names;
}

static const name *longest_operator(const scanner *scanner, const char *at)
{
    const name *longest = NULL;
    vec_each (index, &scanner->operators[(unsigned char)*at]) {
        const name *candidate = scanner->names.by_id.items[*index];
        if ((!longest || candidate->length > longest->length) &&
            (candidate->length == 1 || strncmp(at, candidate->text, candidate->length) == 0))
            longest = candidate;
    }
    return longest;
}

/* Sets the kind and the text, which is NULL if no token starts at `at`. */
static void read_token(scanner *scanner, const char *at, token *read)
{
    const lexicon *language = scanner->language;
    const char *end = NULL;
    if (is_letter(*at)) {
        read->kind = TOKEN_NAME;
        end = skip_name(language, at);
    } else if (is_digit(*at)) {
        read->kind = TOKEN_NUMBER;
        end = at + language->number_length(at);
    } else if (skip_quoted(language, at) > at + 1) {
        read->kind = *at == '"' ? TOKEN_STRING : TOKEN_NUMBER;
        end = skip_quoted(language, at);
    }
    read->text =
        end ? name_intern(&scanner->names, at, (size_t)(end - at)) : longest_operator(scanner, at);
    if (read->text && read->text->id < language->spelling_count)
        read->kind = language->spellings[read->text->id].kind;
}

token *scan(scanner *scanner, arena *arena, const mapped_text *text)
{
    bool is_short = text->bytes.count < SHORT_TEXT_BYTES;
    token_vec many = {0}, *tokens = is_short ? &scanner->few : &many;
    struct arena *holder = is_short ? scanner->arena : arena;
    tokens->count = 0;
    size_t piece = 0;
    const char *start = text->bytes.items, *end = start;
    for (const char *at = skip_spaces(end); *at; at = skip_spaces(end)) {
        budget_spend(arena_budget(scanner->arena), 1);
        token read = {.follows_space = at > end};
        for (const char *space = end; space < at; space++)
            read.starts_line |= is_line_end(*space);
        read.place = mapped_origin(text, &piece, (size_t)(at - start));
        read_token(scanner, at, &read);
        if (!read.text)
            refuse_character(scanner->messages, at, read.place);
        end = at + read.text->length;
        read.place = span_join(read.place, mapped_origin(text, &piece, (size_t)(end - 1 - start)));
        vec_push(holder, tokens, read);
    }
    token last = {.kind = TOKEN_END, .text = name_intern(&scanner->names, "", 0)};
    last.place = tokens->count ? vec_last(tokens).place : text->pieces.items[0].origin;
    last.place.begin = last.place.end = tokens->count ? last.place.end : last.place.begin;
    vec_push(holder, tokens, last);
    return is_short ? arena_copy(arena, tokens->items, tokens->count * sizeof(token)) : many.items;
}

const char *tokens_text(arena *arena, const token *first, const token *end)
{
    text_buffer text = {0};
    text_append(arena, &text, "", 0);
    span written = {0};
    for (const token *each = first; each < end; each++) {
        span place = each->place;
        bool continues =
            each > first && place.source == written.source && place.begin <= written.end;
        if (text.count && !continues)
            text_append(arena, &text, " ", 1);
        /* The tokens from one macro call share its place, which may hold several lines. */
        for (uint32_t i = continues ? written.end : place.begin; i < place.end; i++) {
            const char *byte = &place.source->text[i];
            if (!is_space(*byte) || (text.count && vec_last(&text) != ' '))
                text_append(arena, &text, is_space(*byte) ? " " : byte, 1);
        }
        written = place;
    }
    return text.items;
}
