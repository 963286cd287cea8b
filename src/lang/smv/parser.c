/* What the rules of the parser share: building nodes, and hints for mistakes of syntax. */
#include "lang/smv/parser.h"

#include "lang/spelling.h"

smv_node *smv_node_new(smv_parser *parser, smv_op op, const token *first, size_t count,
                       const smv_node *const *operands)
{
    smv_node *node = arena_allocate(parser->arena, 1, sizeof *node + count * sizeof(void *));
    node->op = op;
    node->place = cursor_since(&parser->cursor, first);
    node->text = first->text;
    node->count = count;
    node->has_ctl = op == NODE_EXISTS || op == NODE_FORALL;
    node->has_ltl =
        op >= NODE_X && op <= NODE_PSL_OCCURS && op != NODE_PSL_FORALL && op != NODE_PSL_FORANY;
    for (size_t i = 0; i < count; i++) {
        node->operands[i] = operands[i];
        node->has_ctl |= operands[i] && operands[i]->has_ctl;
        node->has_ltl |= operands[i] && operands[i]->has_ltl;
    }
    return node;
}

void smv_refuse_reserved(smv_parser *parser)
{
    const token *word = parser->cursor.next;
    diagnose(parser->cursor.messages, SEVERITY_ERROR, word->place,
             "`%s` is a reserved word, so it cannot be a name", word->text->text);
    diagnose_hint(parser->cursor.messages, "rename it, for instance to `%s_`", word->text->text);
    refuse_diagnosed(parser->cursor.messages);
}

static const char *keyword_like(const token *word)
{
    spelling_guess guess = {.typed = word->text->text};
    for (size_t i = 0; word->kind == TOKEN_NAME && i < SMV_LEXICON.spelling_count; i++) {
        int kind = SMV_LEXICON.spellings[i].kind;
        if (smv_starts_section(kind) || kind == SMV_CASE || kind == SMV_ESAC || kind == SMV_ARRAY)
            spelling_consider(&guess, SMV_LEXICON.spellings[i].text);
    }
    return guess.closest;
}

static const char *hint_for_operator(int found, int wanted)
{
    switch (found) {
    case PSL_EQUAL:
        return "equality is written `=`";
    case PSL_AND:
        return "`and` is written `&`";
    case PSL_OR:
        return "`or` is written `|`";
    case SMV_PERCENT:
        return "the remainder is written `mod`";
    case SMV_EQUAL:
        return wanted == SMV_BECOMES ? "assignments and definitions are written with `:=`" : NULL;
    case SMV_COLON:
        return wanted == SMV_BECOMES ? "variables are declared under VAR" : NULL;
    case SMV_BECOMES:
        return "`:=` belongs under ASSIGN or DEFINE, after a `;`; a comparison is written `=`";
    default:
        return NULL;
    }
}

static void add_hint(token_cursor *cursor, int wanted)
{
    const token *found = cursor->next, *before = found - (found > cursor->first);
    const char *hint = hint_for_operator(found->kind, wanted);
    const char *keyword = keyword_like(before) ? keyword_like(before) : keyword_like(found);
    if (hint)
        diagnose_hint(cursor->messages, "%s", hint);
    else if (keyword)
        diagnose_hint(cursor->messages, "did you mean `%s`?", keyword);
    else if (before->kind == TOKEN_NAME && strstr(before->text->text, "--"))
        diagnose_hint(cursor->messages, "`%s` is one name: put a space before a comment",
                      before->text->text);
    else if (before->kind == TOKEN_NAME && found->kind == SMV_OPEN && !found->follows_space)
        diagnose_hint(cursor->messages, "`%s` is not a function or an operator",
                      before->text->text);
}

smv_parser smv_parser_on(arena *arena, struct arena *scratch, token *tokens, diagnostics *messages)
{
    return (smv_parser){.arena = arena,
                        .scratch = scratch,
                        .cursor = {.language = &SMV_LEXICON,
                                   .messages = messages,
                                   .first = tokens,
                                   .next = tokens,
                                   .add_hint = add_hint}};
}
