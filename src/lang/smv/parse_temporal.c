/* The spellings of CTL* that NuSMV lacks. Each is taken only where its grammar has no reading. */
#include "lang/smv/parser.h"

typedef struct {
    const char *text;
    int kind;
} word_meaning;

static const word_meaning INFIX_WORDS[] = {
    {"W", PSL_W},     {"unless", PSL_W},  {"weakuntil", PSL_W},     {"until", SMV_U},
    {"R", SMV_V},     {"release", SMV_V}, {"since", SMV_S},         {"and", SMV_AND},
    {"&&", SMV_AND},  {"or", SMV_OR},     {"implies", SMV_IMPLIES}, {"||", SMV_OR},
    {"iff", SMV_IFF}, {NULL, 0},
};

static const word_meaning PREFIX_WORDS[] = {
    {"always", 'G'},    {"globally", 'G'},     {"eventually", 'F'}, {"finally", 'F'}, {"once", 'O'},
    {"yesterday", 'Y'}, {"historically", 'H'}, {"not", '!'},        {NULL, 0},
};

static int meaning_among(const word_meaning *words, const token *word)
{
    while (words->text && strcmp(words->text, word->text->text) != 0)
        words++;
    return words->kind;
}

int smv_infix_kind(const smv_parser *parser)
{
    const token *next = parser->cursor.next;
    int kind = parser->in_property && !parser->in_psl ? meaning_among(INFIX_WORDS, next) : 0;
    return kind ? kind : next->kind;
}

/* What can begin an operand, yet cannot follow a name. */
static bool begins_only_operand(const token *word)
{
    int kind = word->kind;
    if (kind == TOKEN_NAME)
        return !meaning_among(INFIX_WORDS, word);
    bool is_prefix =
        kind >= SMV_EX && kind <= SMV_H && kind != SMV_BU && kind != SMV_U && kind != SMV_V;
    return is_prefix || kind == SMV_OPEN || kind == SMV_NOT || kind == SMV_TRUE ||
           kind == SMV_FALSE || kind == SMV_CASE || kind == TOKEN_NUMBER;
}

const char *smv_take_other_prefix(smv_parser *parser, bool allows_words)
{
    token_cursor *cursor = &parser->cursor;
    const token *first = cursor->next;
    if (!parser->in_property)
        return NULL;
    if ((first->kind == SMV_OPEN_SQUARE && cursor_second(cursor) == SMV_CLOSE_SQUARE) ||
        (first->kind == SMV_LESS && cursor_second(cursor) == SMV_GREATER)) {
        cursor->next += 2;
        return first->kind == SMV_LESS ? "F" : "G";
    }
    if (!allows_words || first->kind != TOKEN_NAME || !begins_only_operand(first + 1))
        return NULL;
    const char *text = first->text->text;
    int letter = meaning_among(PREFIX_WORDS, first);
    if (!letter && text[strspn(text, "AEXFG")])
        return NULL;
    cursor_take(cursor);
    return letter ? arena_format(parser->scratch, "%c", letter) : text;
}

smv_node *smv_quantify(smv_parser *parser, smv_op quantifier, const token *first,
                       const smv_node *path)
{
    smv_node *node = smv_node_of(parser, quantifier, first, path);
    node->has_ltl = !smv_is_future(path) || path->operands[0]->has_ltl ||
                    (smv_operand(path, 1) && path->operands[1]->has_ltl);
    return node;
}

smv_node *smv_apply_prefixes(smv_parser *parser, const char *letters, const token *first,
                             smv_node *operand)
{
    static const char LETTERS[] = "!AEXFGYOH";
    static const smv_op OPS[] = {NODE_NOT, NODE_FORALL, NODE_EXISTS, NODE_X, NODE_F,
                                 NODE_G,   NODE_Y,      NODE_O,      NODE_H};
    for (size_t i = strlen(letters); i-- > 0;) {
        smv_op op = OPS[strchr(LETTERS, letters[i]) - LETTERS];
        operand = op == NODE_FORALL || op == NODE_EXISTS ? smv_quantify(parser, op, first, operand)
                                                         : smv_node_of(parser, op, first, operand);
    }
    return operand;
}
