#include "lang/promela/parser.h"

#include "lang/spelling.h"

static void add_hint(token_cursor *cursor, int wanted)
{
    if (wanted == P_OPTION)
        diagnose_hint(cursor->messages, "each option of an `if` or a `do` begins with `::`");
    else if (cursor_at(cursor, P_ASSIGN) && wanted == P_CLOSE)
        diagnose_hint(cursor->messages, "`==` compares; `=` assigns, and is no expression");
    else if (wanted == TOKEN_NAME && is_letter(*cursor->next->text->text))
        diagnose_hint(cursor->messages, "`%s` is a keyword", cursor->next->text->text);
}

pml_parser *pml_parser_new(arena *arena, diagnostics *messages)
{
    pml_parser *parser = arena_new(arena, pml_parser);
    parser->cursor =
        (token_cursor){.language = &PROMELA_LEXICON, .messages = messages, .add_hint = add_hint};
    parser->arena = arena;
    parser->scanner = scanner_new(arena, &PROMELA_LEXICON, messages);
    parser->model = arena_new(arena, promela_syntax);
    parser->model->plain_mtype = arena_new(arena, mtype_names);
    vec_push(arena, &parser->outer_expansions, 0);
    return parser;
}

/* SPIN ignores the end of a comment that has ended already, as where comments are nested. */
static token *without_comment_ends(token *tokens)
{
    bool starts_line = false;
    for (token *read = tokens, *kept = tokens;; read++) {
        starts_line |= read->starts_line;
        if (read->kind == P_TIMES && read[1].kind == P_DIVIDE && !read[1].follows_space) {
            read++;
            continue;
        }
        *kept = *read;
        kept++->starts_line = starts_line;
        starts_line = false;
        if (read->kind == TOKEN_END)
            return tokens;
    }
}

void pml_start_text(pml_parser *parser, const mapped_text *text)
{
    parser->cursor.first = parser->cursor.next =
        without_comment_ends(scan(parser->scanner, parser->arena, text));
    parser->cursor.nesting = parser->brackets = 0;
    parser->scope = &parser->globals;
}

/* ---- Names ---- */

symbol *pml_find(const pml_parser *parser, const name *wanted)
{
    for (const scope *each = parser->scope; each; each = each->outer) {
        const map_value *found = map_find(&each->symbols, wanted->id);
        if (found)
            return found->pointer;
    }
    return NULL;
}

symbol *pml_declare(pml_parser *parser, const token *named, symbol_kind kind)
{
    diagnostics *messages = parser->cursor.messages;
    map_value *slot = map_insert(parser->arena, &parser->scope->symbols, named->text->id);
    if (slot->pointer) {
        const symbol *earlier = slot->pointer;
        diagnose(messages, SEVERITY_ERROR, named->place, "`%s` is declared twice",
                 named->text->text);
        diagnose(messages, SEVERITY_NOTE, earlier->name->place, "the other is here");
        refuse_diagnosed(messages);
    }
    symbol *made = arena_new(parser->arena, symbol);
    *made = (symbol){.kind = kind, .name = named};
    slot->pointer = made;
    vec_push(parser->arena, &parser->declared, made);
    return made;
}

void pml_refuse_unknown(pml_parser *parser, const token *named)
{
    diagnostics *messages = parser->cursor.messages;
    spelling_guess guess = {.typed = named->text->text};
    vec_each (known, &scanner_names(parser->scanner)->by_id)
        if (pml_find(parser, *known))
            spelling_consider(&guess, (*known)->text);
    diagnose(messages, SEVERITY_ERROR, named->place, "`%s` is not declared", guess.typed);
    if (parser->owner && map_find(&parser->owner->symbols, named->text->id))
        diagnose_hint(messages, "a declaration lasts only to the end of its braces or its inline");
    else if (guess.closest)
        diagnose_hint(messages, "did you mean `%s`?", guess.closest);
    refuse_diagnosed(messages);
}

/* ---- Tokens ---- */

static bool share_place(const token *first, const token *second)
{
    return first->place.source == second->place.source && first->place.begin == second->place.begin;
}

bool pml_at_line_break(const pml_parser *parser)
{
    return parser->owner && !parser->brackets && parser->cursor.next->starts_line;
}

const token *pml_open(pml_parser *parser, int kind)
{
    parser->brackets++;
    return cursor_expect(&parser->cursor, kind);
}

void pml_close(pml_parser *parser, int kind, const token *opening)
{
    cursor_close(&parser->cursor, kind, opening);
    parser->brackets--;
}

const char *pml_spelled(arena *arena, const token *first, const token *end)
{
    text_buffer text = {0};
    text_append(arena, &text, "", 0);
    for (const token *each = first; each < end; each++) {
        bool is_tight = each == first || !each->follows_space || each[-1].kind == P_OPEN ||
                        each[-1].kind == P_OPEN_BRACKET || each[-1].kind == P_DOT ||
                        each->kind == P_CLOSE || each->kind == P_OPEN_BRACKET ||
                        each->kind == P_CLOSE_BRACKET || each->kind == P_DOT ||
                        each->kind == P_COMMA || each->kind == P_SEMICOLON;
        text_append(arena, &text, " ", !is_tight);
        text_append(arena, &text, each->text->text, each->text->length);
    }
    return text.items;
}

const char *pml_text_since(const pml_parser *parser, const token *first)
{
    const token *end = parser->cursor.next;
    bool is_whole = !parser->expansion && !share_place(end - 1, end) &&
                    (first == parser->cursor.first || !share_place(first - 1, first));
    return (is_whole ? tokens_text : pml_spelled)(parser->arena, first, end);
}

/* ---- Terms ---- */

void pml_add_operand(pml_parser *parser, term *to, const term *added)
{
    vec_push(parser->arena, &to->operands, added);
    if (!added)
        return;
    bool is_logic = to->kind == TERM_NOT || to->kind == TERM_AND || to->kind == TERM_OR ||
                    to->kind == TERM_IFF || to->kind == TERM_TEMPORAL;
    if (added->is_temporal && !is_logic)
        refuse(parser->cursor.messages, added->place,
               "a temporal formula has no value to use here");
    to->is_temporal |= added->is_temporal;
    to->runs |= added->runs;
    if (to->depth <= added->depth)
        to->depth = added->depth + 1;
    if (to->depth > PARSE_MAX_NESTING)
        refuse(parser->cursor.messages, to->place, "this is nested more than %d deep",
               PARSE_MAX_NESTING);
}

term *pml_term(pml_parser *parser, term_kind kind, span place, const term *first,
               const term *second)
{
    budget_spend(arena_budget(parser->arena), 1);
    term *made = arena_new(parser->arena, term);
    *made = (term){.kind = kind, .place = place, .is_temporal = kind == TERM_TEMPORAL};
    if (first)
        pml_add_operand(parser, made, first);
    if (first && second)
        pml_add_operand(parser, made, second);
    return made;
}

const term *pml_binary(pml_parser *parser, code_op op, const term *left, const term *right,
                       span place)
{
    term *made = pml_term(parser, TERM_BINARY, place, left, right);
    made->op = op;
    return made;
}

const term *pml_number(pml_parser *parser, cell value, span place)
{
    term *made = pml_term(parser, TERM_CONSTANT, place, NULL, NULL);
    made->value = value;
    return made;
}
