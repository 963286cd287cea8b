#include "lang/cursor.h"

static const char *kind_text(const token_cursor *cursor, int kind)
{
    for (size_t i = 0; i < cursor->language->spelling_count; i++)
        if (cursor->language->spellings[i].kind == kind)
            return arena_format(cursor->messages->arena, "`%s`",
                                cursor->language->spellings[i].text);
    if (kind == TOKEN_END)
        return "the end of the text";
    return kind == TOKEN_NUMBER ? "a number" : "a name";
}

/* Punctuation that is missing from the end of a line is shown there, not on the next line. */
static span place_of_lack(const token_cursor *cursor, int kind)
{
    span found = cursor->next->place;
    if (kind < TOKEN_FIRST_SPELLED || cursor->next == cursor->first)
        return found;
    span before = cursor->next[-1].place;
    if (before.source == found.source && span_position(before).line == span_position(found).line)
        return found;
    before.begin = before.end;
    return before;
}

static void diagnose_lack(token_cursor *cursor, const char *wanted, int kind)
{
    const token *found = cursor->next;
    span place = place_of_lack(cursor, kind);
    if (found->kind == TOKEN_END)
        diagnose(cursor->messages, SEVERITY_ERROR, place, "expected %s, but the text ends", wanted);
    else
        diagnose(cursor->messages, SEVERITY_ERROR, place, "expected %s, but found `%s`", wanted,
                 found->text->text);
    if (cursor->add_hint)
        cursor->add_hint(cursor, kind);
}

void cursor_refuse(token_cursor *cursor, const char *wanted)
{
    diagnose_lack(cursor, wanted, TOKEN_END);
    refuse_diagnosed(cursor->messages);
}

const token *cursor_expect(token_cursor *cursor, int kind)
{
    if (cursor_at(cursor, kind))
        return cursor_take(cursor);
    diagnose_lack(cursor, kind_text(cursor, kind), kind);
    refuse_diagnosed(cursor->messages);
}

void cursor_expect_word(token_cursor *cursor, const char *word)
{
    if (!cursor_accept_word(cursor, word))
        cursor_refuse(cursor, arena_format(cursor->messages->arena, "`%s`", word));
}

void cursor_close(token_cursor *cursor, int kind, const token *opening)
{
    if (cursor_accept(cursor, kind))
        return;
    diagnose_lack(cursor, kind_text(cursor, kind), kind);
    diagnose(cursor->messages, SEVERITY_NOTE, opening->place, "this `%s` is still open",
             opening->text->text);
    refuse_diagnosed(cursor->messages);
}

const token *cursor_skip_brackets(token_cursor *cursor, int opening_kind, int closing_kind)
{
    const token *opening = cursor_expect(cursor, opening_kind);
    for (size_t depth = 1; depth; cursor_take(cursor)) {
        if (cursor_at(cursor, TOKEN_END))
            cursor_close(cursor, closing_kind, opening);
        depth += cursor_at(cursor, opening_kind);
        depth -= cursor_at(cursor, closing_kind);
    }
    return opening + 1;
}

void cursor_descend_within(token_cursor *cursor, uint32_t most_levels)
{
    if (cursor->nesting >= most_levels)
        refuse(cursor->messages, cursor->next->place,
               "this is nested too deeply: the limit is %u levels", most_levels);
    cursor_descend(cursor);
}

void cursor_descend(token_cursor *cursor)
{
    if (++cursor->nesting > PARSE_MAX_NESTING)
        refuse(cursor->messages, cursor->next->place, "this is nested more than %d deep",
               PARSE_MAX_NESTING);
}

void *parse_infix(token_cursor *cursor, const infix_grammar *grammar, int lowest_level)
{
    cursor_descend(cursor);
    const token *first = cursor->next;
    void *left = grammar->operand(cursor);
    for (infix_rule rule; (rule = grammar->rule(cursor)).level >= lowest_level;) {
        cursor_take(cursor);
        left = grammar->combine(cursor, rule, first, left);
    }
    cursor_ascend(cursor);
    return left;
}
