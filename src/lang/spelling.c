#include "lang/spelling.h"

#include <string.h>
#include <strings.h>

enum {
    LONGEST_COMPARED = 64,
    LETTERS_PER_SLIP = 3,
    MOST_SLIPS = 2,
};

static size_t least(size_t first, size_t second)
{
    return first < second ? first : second;
}

/* The fewest insertions, deletions, changes and swaps of neighbours, ignoring letter case. */
static size_t edit_distance(const char *from, size_t rows, const char *to, size_t columns)
{
    unsigned char cost[LONGEST_COMPARED + 1][LONGEST_COMPARED + 1];
    for (size_t i = 0; i <= rows; i++) {
        for (size_t j = 0; j <= columns; j++) {
            size_t best = i + j;
            if (i && j) {
                best = cost[i - 1][j - 1] + (strncasecmp(&from[i - 1], &to[j - 1], 1) != 0);
                best = least(best, least(cost[i - 1][j], cost[i][j - 1]) + 1);
            }
            if (i > 1 && j > 1 && from[i - 1] == to[j - 2] && from[i - 2] == to[j - 1])
                best = least(best, cost[i - 2][j - 2] + 1U);
            cost[i][j] = (unsigned char)best;
        }
    }
    return cost[rows][columns];
}

void spelling_consider(spelling_guess *guess, const char *candidate)
{
    size_t typed = strlen(guess->typed), length = strlen(candidate);
    size_t allowed = least(typed / LETTERS_PER_SLIP, MOST_SLIPS);
    if (typed > LONGEST_COMPARED || length > LONGEST_COMPARED || length > typed + allowed ||
        typed > length + allowed)
        return;
    size_t distance = edit_distance(guess->typed, typed, candidate, length);
    if (distance <= allowed && (!guess->closest || distance < guess->distance)) {
        guess->closest = candidate;
        guess->distance = distance;
    }
}

/* What word processors, slides and web pages put into pasted text. */
static const struct {
    const char *bytes, *name, *meant;
} LOOKALIKES[] = {
    {"\u00A0", "a non-breaking space (U+00A0)", "an ordinary space"},
    {"\xA0", "a non-breaking space (byte 0xA0)", "an ordinary space"},
    {"\u202F", "a narrow non-breaking space (U+202F)", "an ordinary space"},
    {"\u2009", "a thin space (U+2009)", "an ordinary space"},
    {"\u3000", "a full-width space (U+3000)", "an ordinary space"},
    {"\u200B", "a zero-width space (U+200B)", "an ordinary space"},
    {"\uFEFF", "a byte-order mark (U+FEFF)", "an ordinary space"},
    {"\u2018", "a curly quote (U+2018)", "a straight quote"},
    {"\u2019", "a curly quote (U+2019)", "a straight quote"},
    {"\u201C", "a curly quote (U+201C)", "a straight quote"},
    {"\u201D", "a curly quote (U+201D)", "a straight quote"},
    {"\u2013", "an en dash (U+2013)", "`-` or `--`"},
    {"\u2014", "an em dash (U+2014)", "`-` or `--`"},
    {"\u2212", "a typographic minus (U+2212)", "`-`"},
    {"\u2026", "an ellipsis (U+2026)", "`..`"},
    {"\uFF1B", "a full-width semicolon (U+FF1B)", "`;`"},
    {"\uFF1A", "a full-width colon (U+FF1A)", "`:`"},
};

/* The length of the UTF-8 sequence at `at`, or 0 if there is none. */
static int sequence_length(const char *at)
{
    int length = __builtin_clz(~((unsigned)(unsigned char)*at << 24));
    for (int i = 1; i < length; i++)
        if (((unsigned char)at[i] & 0xC0) != 0x80)
            return 0;
    return length >= 2 && length <= 4 ? length : 0;
}

void refuse_character(diagnostics *messages, const char *at, span place)
{
    for (size_t i = 0; i < sizeof LOOKALIKES / sizeof *LOOKALIKES; i++) {
        if (strncmp(at, LOOKALIKES[i].bytes, strlen(LOOKALIKES[i].bytes)) == 0) {
            diagnose(messages, SEVERITY_ERROR, place, "%s cannot stand here", LOOKALIKES[i].name);
            diagnose_hint(messages, "replace it with %s", LOOKALIKES[i].meant);
            refuse_diagnosed(messages);
        }
    }
    if (*at == '"')
        refuse(messages, place, "this quote is not closed on its line");
    int length = *at > ' ' && *at <= '~' ? 1 : sequence_length(at);
    if (length)
        refuse(messages, place, "the character `%.*s` cannot stand here", length, at);
    refuse(messages, place, "the byte 0x%02X cannot stand here", (unsigned char)*at);
}
