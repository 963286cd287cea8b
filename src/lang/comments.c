#include "lang/comments.h"

typedef struct {
    const lexicon *language;
    const mapped_text *text;
    diagnostics *messages;
    bool in_directive;
} comment_finder;

static bool starts_with(const char *text, const char *start)
{
    return start && *text == *start && strncmp(text, start, strlen(start)) == 0;
}

static span place_of(const comment_finder *finder, const char *at, size_t length)
{
    size_t piece = 0, offset = (size_t)(at - finder->text->bytes.items);
    span first = mapped_origin(finder->text, &piece, offset);
    return span_join(first, mapped_origin(finder->text, &piece, offset + length - 1));
}

/* Each of these returns `at` if what it skips does not start there. */
static const char *skip_continuation(const char *at)
{
    if (*at != '\\')
        return at;
    const char *end = at + 1 + strspn(at + 1, " \t");
    if (!is_line_end(*end))
        return at;
    return end + (starts_with(end, "\r\n") ? 2 : 1);
}

static const char *skip_block_comment(const comment_finder *finder, const char *at,
                                      const char *open, const char *close)
{
    if (!starts_with(at, open))
        return at;
    const char *end = strstr(at + strlen(open), close);
    if (end)
        return end + strlen(close);
    diagnose(finder->messages, SEVERITY_WARNING, place_of(finder, at, strlen(open)),
             "this comment is never closed with `%s`, so it hides the rest of the file", close);
    return at + strlen(at);
}

/* A backslash that ends the comment continues a directive, but never the comment itself. */
static const char *skip_line_comment(const comment_finder *finder, const char *at)
{
    if (!starts_with(at, "//") && !starts_with(at, finder->language->line_comment))
        return at;
    const char *end = at + strcspn(at, "\r\n");
    return finder->in_directive && end[-1] == '\\' ? end - 1 : end;
}

static const char *skip_ignored(const comment_finder *finder, const char *at)
{
    const lexicon *language = finder->language;
    const char *end = skip_line_comment(finder, at);
    if (end == at)
        end = skip_block_comment(finder, at, "/*", "*/");
    if (end == at)
        end = skip_block_comment(finder, at, language->comment_open, language->comment_close);
    return end == at ? skip_continuation(at) : end;
}

static void require_text(const comment_finder *finder)
{
    const char *zero = memchr(finder->text->bytes.items, '\0', finder->text->bytes.count);
    if (!zero)
        return;
    refuse_with_hint(finder->messages, place_of(finder, zero, 1),
                     "if the file is UTF-16 with no byte-order mark, save it as UTF-8",
                     "a zero byte: this is not plain text");
}

void blank_comments_in(mapped_text *text, const lexicon *language, diagnostics *messages)
{
    comment_finder finder = {language, text, messages, false};
    require_text(&finder);
    char *blanked = text->bytes.items;
    bool starts_line = true;
    for (const char *at = blanked; *at;) {
        if (is_space(*at)) {
            starts_line |= is_line_end(*at);
            finder.in_directive &= !is_line_end(*at);
            at++;
            continue;
        }
        const char *end = is_letter(*at) ? at : skip_ignored(&finder, at);
        if (end > at) {
            memset(blanked + (at - blanked), ' ', (size_t)(end - at));
            at = end;
            continue;
        }
        finder.in_directive |= starts_line && *at == '#';
        starts_line = false;
        if (is_letter(*at))
            at = skip_name(language, at);
        else if (is_digit(*at))
            at = skip_word(at);
        else
            at = skip_quoted(language, at);
    }
}

char *blank_comments(arena *arena, const lexicon *language, const source *file,
                     diagnostics *messages)
{
    mapped_text text = mapped_source(arena, file);
    blank_comments_in(&text, language, messages);
    return text.bytes.items;
}
