#include "lang/ks/tokens.h"

static const spelling SPELLINGS[] = {
    {"do", K_DO},          {"when", K_WHEN},       {"true", K_TRUE},    {"TRUE", K_TRUE},
    {"false", K_FALSE},    {"FALSE", K_FALSE},     {"(", K_OPEN},       {")", K_CLOSE},
    {"[", K_OPEN_BRACKET}, {"]", K_CLOSE_BRACKET}, {"{", K_OPEN_BRACE}, {"}", K_CLOSE_BRACE},
    {",", K_COMMA},        {";", K_SEMICOLON},     {":", K_COLON},      {".", K_DOT},
    {"..", K_DOTS},        {"?", K_QUESTION},      {"@", K_AT},         {":=", K_ASSIGN},
    {"!", K_NOT},          {"not", K_NOT},         {"~", K_NOT},        {"¬", K_NOT},
    {"|||", K_INTERLEAVE}, {"<->", K_IFF},         {"<=>", K_IFF},      {"↔", K_IFF},
    {"⇔", K_IFF},          {"≡", K_IFF},           {"->", K_ARROW},     {"=>", K_ARROW},
    {"→", K_ARROW},        {"⇒", K_ARROW},         {"⟹", K_ARROW},      {"||", K_OR},
    {"|", K_OR},           {"or", K_OR},           {"∨", K_OR},         {"∥", K_OR},
    {"\\/", K_OR},         {"&&", K_AND},          {"&", K_AND},        {"and", K_AND},
    {"∧", K_AND},          {"/\\", K_AND},         {"=", K_EQUAL},      {"==", K_EQUAL},
    {"!=", K_UNEQUAL},     {"≠", K_UNEQUAL},       {"<", K_LESS},       {"<=", K_AT_MOST},
    {"≤", K_AT_MOST},      {">=", K_AT_LEAST},     {"≥", K_AT_LEAST},   {">", K_GREATER},
    {"+", K_PLUS},         {"-", K_MINUS},         {"*", K_TIMES},      {"⊗", K_TIMES},
    {"/", K_DIVIDE},       {"%", K_MODULO},        {"mod", K_MODULO},   {"<>", K_TEMPORAL},
    {"^", K_TEMPORAL},     {"□", K_TEMPORAL},      {"◻", K_TEMPORAL},   {"☐", K_TEMPORAL},
    {"◇", K_TEMPORAL},     {"◊", K_TEMPORAL},      {"♢", K_TEMPORAL},   {"⋄", K_TEMPORAL},
    {"○", K_TEMPORAL},     {"◯", K_TEMPORAL},      {"∀", K_TEMPORAL},   {"∃", K_TEMPORAL},
    {"⊕", K_TEMPORAL},     {"↝", K_TEMPORAL},      {"⇝", K_TEMPORAL},   {"⟨", K_TEMPORAL},
    {"⟩", K_TEMPORAL},     {"⊤", K_TRUE},          {"⊥", K_FALSE},
};

static size_t number_length(const char *text)
{
    return strspn(text, "0123456789");
}

const lexicon KS_LEXICON = {
    .spellings = SPELLINGS,
    .spelling_count = sizeof SPELLINGS / sizeof *SPELLINGS,
    .name_extras = "'",
    .line_comment = "#",
    .number_length = number_length,
};
