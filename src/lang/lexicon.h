/* What the preprocessor and the scanner need to know of a language. */
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <string.h>

/* The kinds of token that every language has. Its own follow, from TOKEN_FIRST_SPELLED. */
enum {
    TOKEN_END,
    TOKEN_NAME,
    TOKEN_NUMBER,
    TOKEN_STRING, /* with its quotes */
    TOKEN_FIRST_SPELLED,
};

/* A keyword or an operator. Several spellings may share a kind; messages use the first. */
typedef struct {
    const char *text;
    int kind;
} spelling;

typedef struct {
    const spelling *spellings;
    size_t spelling_count;
    const char *name_extras; /* what may continue a name, besides the characters of a word */

    /* The language's own comments, which are legal beside C's; NULL where it has none. */
    const char *line_comment, *comment_open, *comment_close;

    /* The length of the number at `text`, which starts with a digit. */
    size_t (*number_length)(const char *text);

    bool has_c_literals; /* a backslash escapes in strings, and 'c' is a number */
} lexicon;

/* Unlike <ctype.h>, these ignore the locale. A word is a name or a number as C sees it. */
static inline bool is_digit(char character)
{
    return character >= '0' && character <= '9';
}

static inline bool is_letter(char character)
{
    return (character >= 'a' && character <= 'z') || (character >= 'A' && character <= 'Z') ||
           character == '_';
}

static inline bool is_in_word(char character)
{
    return is_letter(character) || is_digit(character) || character == '$';
}

static inline bool is_line_end(char character)
{
    return character == '\n' || character == '\r';
}

static inline bool is_space(char character)
{
    return character == ' ' || (character >= '\t' && character <= '\r');
}

static inline bool is_name_extra(const lexicon *language, char character)
{
    for (const char *extra = language->name_extras; *extra; extra++)
        if (*extra == character)
            return true;
    return false;
}

/* These take a terminated text, and return where the thing that starts at `at` ends. */
static inline const char *skip_word(const char *at)
{
    while (is_in_word(*at))
        at++;
    return at;
}

static inline const char *skip_spaces(const char *at)
{
    while (is_space(*at))
        at++;
    return at;
}

/* A name stops before `->`, even in a language whose names may hold `-`. */
static inline const char *skip_name(const lexicon *language, const char *at)
{
    at = skip_word(at);
    while (is_name_extra(language, *at) && !(at[0] == '-' && at[1] == '>'))
        at = skip_word(at + 1);
    return at;
}

/* A quote that is not closed on its line stands alone. */
static inline const char *skip_string(const char *at)
{
    const char *end = at + 1 + strcspn(at + 1, "\"\r\n");
    return *end == '"' ? end + 1 : at + 1;
}

/* Past a string or a character in quotes, or else past one byte. */
static inline const char *skip_quoted(const lexicon *language, const char *at)
{
    if (!language->has_c_literals)
        return *at == '"' ? skip_string(at) : at + 1;
    if (*at != '"' && *at != '\'')
        return at + 1;
    const char *end = at + 1;
    while (*end && *end != *at && !is_line_end(*end)) {
        end += *end == '\\' && end[1] ? 2 : 1;
        if (*at == '\'')
            break;
    }
    return *end == *at && (*at == '"' || end > at + 1) ? end + 1 : at + 1;
}
