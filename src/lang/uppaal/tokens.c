#include "lang/uppaal/tokens.h"

static const spelling SPELLINGS[] = {
    {"and", T_AND_WORD},
    {"bool", T_BOOL},
    {"broadcast", T_BROADCAST},
    {"chan", T_CHAN},
    {"clock", T_CLOCK},
    {"const", T_CONST},
    {"deadlock", T_DEADLOCK},
    {"do", T_DO},
    {"else", T_ELSE},
    {"exists", T_EXISTS},
    {"false", T_FALSE},
    {"for", T_FOR},
    {"forall", T_FORALL},
    {"if", T_IF},
    {"imply", T_IMPLY},
    {"int", T_INT},
    {"meta", T_META},
    {"not", T_NOT_WORD},
    {"or", T_OR_WORD},
    {"return", T_RETURN},
    {"struct", T_STRUCT},
    {"true", T_TRUE},
    {"typedef", T_TYPEDEF},
    {"urgent", T_URGENT},
    {"void", T_VOID},
    {"while", T_WHILE},
    {"(", T_OPEN},
    {")", T_CLOSE},
    {"[", T_OPEN_BRACKET},
    {"]", T_CLOSE_BRACKET},
    {"{", T_OPEN_BRACE},
    {"}", T_CLOSE_BRACE},
    {",", T_COMMA},
    {";", T_SEMICOLON},
    {":", T_COLON},
    {".", T_DOT},
    {"?", T_QUESTION},
    {"'", T_PRIME},
    {"#", T_HASH},
    {"->", T_ARROW},
    {"!", T_NOT},
    {"&&", T_AND},
    {"||", T_OR},
    {"++", T_INCREMENT},
    {"--", T_DECREMENT},
    {"**", T_POWER},
    {"<?", T_MINIMUM},
    {">?", T_MAXIMUM},
    {"<", T_LESS},
    {"<=", T_AT_MOST},
    {"=<", T_AT_MOST},
    {"==", T_EQUAL},
    {"!=", T_UNEQUAL},
    {">=", T_AT_LEAST},
    {">", T_GREATER},
    {"=", T_ASSIGN},
    {":=", T_ASSIGN},
    {"+", T_PLUS},
    {"-", T_MINUS},
    {"*", T_TIMES},
    {"/", T_DIVIDE},
    {"%", T_REMAINDER},
    {"&", T_BIT_AND},
    {"|", T_BIT_OR},
    {"^", T_BIT_XOR},
    {"<<", T_SHIFT_LEFT},
    {">>", T_SHIFT_RIGHT},
    {"+=", T_PLUS_ASSIGN},
    {"-=", T_MINUS_ASSIGN},
    {"*=", T_TIMES_ASSIGN},
    {"/=", T_DIVIDE_ASSIGN},
    {"%=", T_REMAINDER_ASSIGN},
    {"&=", T_BIT_AND_ASSIGN},
    {"|=", T_BIT_OR_ASSIGN},
    {"^=", T_BIT_XOR_ASSIGN},
    {"<<=", T_SHIFT_LEFT_ASSIGN},
    {">>=", T_SHIFT_RIGHT_ASSIGN},
};

static const char *skip_digits(const char *at)
{
    while (is_digit(*at))
        at++;
    return at;
}

static size_t number_length(const char *text)
{
    const char *end = skip_digits(text);
    if (*end == '.' && is_digit(end[1]))
        end = skip_digits(end + 1);
    if (*end == 'e' || *end == 'E') {
        const char *exponent = end + 1 + (end[1] == '+' || end[1] == '-');
        if (is_digit(*exponent))
            end = skip_digits(exponent);
    }
    return (size_t)(end - text);
}

const lexicon UPPAAL_LEXICON = {
    .spellings = SPELLINGS,
    .spelling_count = sizeof SPELLINGS / sizeof *SPELLINGS,
    .name_extras = "#",
    .number_length = number_length,
};
