/* Integer and word constants. */
#include <stdlib.h>

#include "expr/domain.h"
#include "lang/smv/parser.h"

enum {
    SLOT_BITS = 64,
    DECIMAL = 10,
    HEXADECIMAL = 16,
};

static smv_node *integer(smv_parser *parser, const token *number)
{
    token_cursor *cursor = &parser->cursor;
    if (cursor_at(cursor, SMV_DOT) && cursor_second(cursor) == TOKEN_NUMBER)
        refuse(cursor->messages, span_join(number->place, cursor->next[1].place),
               "real numbers belong to nuXmv; Kripke reads finite SMV");
    smv_node *node = smv_node_new(parser, NODE_INTEGER, number, 0, NULL);
    node->number = strtoll(number->text->text, NULL, DECIMAL);
    if (node->number > INTEGER_LIMIT)
        refuse(cursor->messages, number->place, "this integer is larger than the limit of 2^61");
    return node;
}

/* 0 for decimal digits. */
static uint32_t bits_per_digit(char base)
{
    if (base == 'd' || base == 'D')
        return 0;
    if (base == 'b' || base == 'B')
        return 1;
    return base == 'o' || base == 'O' ? 3 : 4;
}

/* Sets the word to word * base + digit, and says whether that still fits. */
static bool append_digit(smv_word *word, unsigned base, unsigned digit)
{
    __uint128_t carry = digit;
    uint32_t count = (word->width + SLOT_BITS - 1) / SLOT_BITS, used = word->width % SLOT_BITS;
    for (uint32_t i = 0; i < count; i++) {
        carry += (__uint128_t)word->slots[i] * base;
        word->slots[i] = (uint64_t)carry;
        carry >>= SLOT_BITS;
    }
    return !carry && (!used || !(word->slots[count - 1] >> used));
}

/* A signed decimal may be as large as 2^(width - 1), so that its negation can be written. */
static bool exceeds_signed_range(const smv_word *word)
{
    uint32_t top = word->width - 1;
    int ones = 0;
    for (uint32_t i = 0; i <= top / SLOT_BITS; i++)
        ones += __builtin_popcountll(word->slots[i]);
    return ones > 1 && (word->slots[top / SLOT_BITS] >> top % SLOT_BITS & 1);
}

static uint32_t word_width(smv_parser *parser, const token *number, const char *base)
{
    const char *digits = strchr(base, '_');
    uint64_t count = 0;
    for (const char *at = digits; *at; at++)
        count += *at != '_';
    if (!count)
        refuse(parser->cursor.messages, number->place, "this word constant has no digits");
    if (digits == base + 1 && !bits_per_digit(*base))
        refuse(parser->cursor.messages, number->place,
               "a decimal word constant needs its width, as in 0ud8_200");
    uint64_t width =
        digits == base + 1 ? count * bits_per_digit(*base) : strtoull(base + 1, NULL, DECIMAL);
    if (!width || width > SMV_MAX_WORD_WIDTH)
        refuse(parser->cursor.messages, number->place, "a word has from 1 to %d bits",
               SMV_MAX_WORD_WIDTH);
    return (uint32_t)width;
}

/* word := '0' [ 'u' | 's' ] BASE [ WIDTH ] '_' DIGITS */
static smv_node *word_constant(smv_parser *parser, const token *number)
{
    const char *text = number->text->text, *base = text + 1 + (text[1] == 'u' || text[1] == 's');
    uint32_t width = word_width(parser, number, base), bits = bits_per_digit(*base);
    smv_word *word =
        arena_allocate(parser->arena, 1, sizeof *word + (width / SLOT_BITS + 1) * sizeof(uint64_t));
    word->width = width;
    word->is_signed = text[1] == 's';
    unsigned radix = bits ? 1U << bits : DECIMAL;
    bool fits = true;
    for (const char *at = strchr(base, '_'); *at && fits; at++) {
        if (*at == '_')
            continue;
        budget_spend(arena_budget(parser->arena), 1);
        unsigned digit = (unsigned)strtoul((char[]){*at, '\0'}, NULL, HEXADECIMAL);
        if (digit >= radix)
            refuse(parser->cursor.messages, number->place, "`%c` is not a digit in base %u", *at,
                   radix);
        fits = append_digit(word, radix, digit);
    }
    if (!fits || (word->is_signed && !bits && exceeds_signed_range(word)))
        refuse(parser->cursor.messages, number->place, "this value does not fit in %s word[%u]",
               word->is_signed ? "a signed" : "an unsigned", width);
    smv_node *node = smv_node_new(parser, NODE_WORD, number, 0, NULL);
    node->word = word;
    return node;
}

smv_node *smv_parse_number(smv_parser *parser)
{
    const token *number = cursor_expect(&parser->cursor, TOKEN_NUMBER);
    return strchr(number->text->text, '_') ? word_constant(parser, number)
                                           : integer(parser, number);
}
