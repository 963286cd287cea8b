/* Statements. */
#include "lang/ks/parser.h"
#include "lang/spelling.h"

typedef void statement_rule(ks_parser *parser, ks_statement *made);

/* const: "const" NAME "=" expression */
static void constant(ks_parser *parser, ks_statement *made)
{
    made->subject = ks_parse_name(parser);
    cursor_expect(&parser->cursor, K_EQUAL);
    made->value = ks_parse_expression(parser);
}

/* type: "type" NAME "=" type */
static void type_name(ks_parser *parser, ks_statement *made)
{
    made->subject = ks_parse_name(parser);
    cursor_expect(&parser->cursor, K_EQUAL);
    made->type = ks_parse_type(parser);
}

/* var: "var" references ":" type ["=" expression] */
static void variable(ks_parser *parser, ks_statement *made)
{
    token_cursor *cursor = &parser->cursor;
    if (!cursor_at(cursor, TOKEN_NAME))
        cursor_refuse(cursor, "the name of a variable");
    made->list = ks_parse_references(parser, "the name of a variable");
    if (!cursor_accept(cursor, K_COLON))
        refuse_with_hint(cursor->messages, vec_last(&made->list)->place,
                         "write `var x : 0..3 = 0`, `var b : bool` or `var c : {red, green}`",
                         "a variable needs a type");
    bool is_named = cursor_at(cursor, TOKEN_NAME) && cursor_second(cursor) == K_EQUAL;
    made->type = is_named ? ks_parse_name(parser) : ks_parse_type(parser);
    if (cursor_accept(cursor, K_EQUAL) || cursor_accept(cursor, K_ASSIGN))
        made->value = ks_parse_expression(parser);
}

/* actions: "actions" NAME "=" references */
static void action_set(ks_parser *parser, ks_statement *made)
{
    made->subject = ks_parse_name(parser);
    cursor_expect(&parser->cursor, K_EQUAL);
    made->list = ks_parse_references(parser, "an action");
    map_insert(parser->arena, &parser->action_sets, made->subject->name->id);
}

/* init: ("init" | "accept") states */
static void marked_states(ks_parser *parser, ks_statement *made)
{
    ks_parse_states(parser, made);
    if (parser->cursor.next->kind >= K_EQUAL && parser->cursor.next->kind <= K_GREATER)
        refuse_with_hint(parser->cursor.messages, parser->cursor.next->place,
                         "for a condition on variables, write `initially x = 0`",
                         "only states can be listed here");
}

static void initially(ks_parser *parser, ks_statement *made)
{
    made->value = ks_parse_expression(parser);
}

/* label: "label" reference "=" expression */
static void label(ks_parser *parser, ks_statement *made)
{
    made->subject = ks_parse_reference(parser, "the name of a label");
    if (!cursor_accept(&parser->cursor, K_EQUAL))
        refuse_with_hint(parser->cursor.messages, made->subject->place,
                         "write `label full = n > 2`; to label a state, write `s0 {p, q}`",
                         "expected `=` and a condition after this label");
    made->value = ks_parse_expression(parser);
}

/* term: ("merge" | "predicate") reference "=" expression */
static void abstract_term(ks_parser *parser, ks_statement *made)
{
    made->subject = ks_parse_reference(parser, "a name");
    if (!cursor_accept(&parser->cursor, K_EQUAL))
        refuse_with_hint(parser->cursor.messages, made->subject->place,
                         "write `merge waiting = wait[1..20]` or `predicate small = x < 3`",
                         "expected `=` and a condition after this name");
    made->value = ks_parse_expression(parser);
}

/* hide: "hide" references */
static void hidden_variables(ks_parser *parser, ks_statement *made)
{
    made->list = ks_parse_references(parser, "a variable");
    if (cursor_at_word(&parser->cursor, "in"))
        refuse_with_hint(parser->cursor.messages, parser->cursor.next->place,
                         "write `system Quiet = hide a in S`",
                         "only a composition can hide actions");
}

/* check: "check" [NAME ":"] formula */
static void check(ks_parser *parser, ks_statement *made)
{
    const token *first = parser->cursor.next - 1;
    if (cursor_second(&parser->cursor) == K_COLON) {
        made->subject = ks_parse_name(parser);
        cursor_take(&parser->cursor);
    }
    made->formula = ks_skip_formula(parser, first);
}

/* fair: "fair" (("unconditional" | "strong" | "weak") references | formula) */
static void fair(ks_parser *parser, ks_statement *made)
{
    const token *first = parser->cursor.next - 1;
    made->kind = cursor_accept_word(&parser->cursor, "unconditional") ? KS_FAIR_UNCONDITIONAL
                 : cursor_accept_word(&parser->cursor, "strong")      ? KS_FAIR_STRONG
                 : cursor_accept_word(&parser->cursor, "weak")        ? KS_FAIR_WEAK
                                                                      : KS_FAIR_FORMULA;
    if (made->kind == KS_FAIR_FORMULA)
        made->formula = ks_skip_formula(parser, first);
    else
        made->list = ks_parse_references(parser, "an action");
}

/* block: "{" {statement} "}" */
void ks_parse_block(ks_parser *parser, ks_block *into)
{
    token_cursor *cursor = &parser->cursor;
    const token *opening = cursor_expect(cursor, K_OPEN_BRACE);
    while (!cursor_at(cursor, K_CLOSE_BRACE) && !cursor_at(cursor, TOKEN_END) &&
           !ks_at_system(parser))
        ks_parse_statement(parser, into);
    cursor_close(cursor, K_CLOSE_BRACE, opening);
}

/* body: block | ":" statement */
static void body(ks_parser *parser, ks_block *into)
{
    ks_descend(parser);
    if (cursor_accept(&parser->cursor, K_COLON) && !cursor_at(&parser->cursor, K_OPEN_BRACE))
        ks_parse_statement(parser, into);
    else
        ks_parse_block(parser, into);
    cursor_ascend(&parser->cursor);
    vec_each (inner, into)
        if ((*inner)->kind <= KS_ACTIONS)
            refuse(parser->cursor.messages, (*inner)->place,
                   "a declaration cannot stand inside `for`, `if` or an automaton");
}

/* never: "never" ("finite" | "buchi") NAME block */
static void never(ks_parser *parser, ks_statement *made)
{
    if (cursor_accept_word(&parser->cursor, "buchi"))
        made->kind = KS_NEVER_BUCHI;
    else if (!cursor_accept_word(&parser->cursor, "finite"))
        cursor_refuse(&parser->cursor, "`finite` (for bad prefixes) or `buchi` (for bad runs)");
    made->subject = ks_parse_name(parser);
    parser->in_automaton = true;
    body(parser, &made->body);
    parser->in_automaton = false;
}

/* for: "for" NAME "in" type body */
static void loop(ks_parser *parser, ks_statement *made)
{
    made->subject = ks_parse_name(parser);
    cursor_expect_word(&parser->cursor, "in");
    made->type = ks_parse_type(parser);
    body(parser, &made->body);
}

/* if: "if" expression body ["else" (if | body)] */
static void branch(ks_parser *parser, ks_statement *made)
{
    made->value = ks_parse_expression(parser);
    body(parser, &made->body);
    if (!cursor_accept_word(&parser->cursor, "else"))
        return;
    ks_descend(parser);
    if (cursor_at_word(&parser->cursor, "if"))
        ks_parse_statement(parser, &made->otherwise);
    else
        body(parser, &made->otherwise);
    cursor_ascend(&parser->cursor);
}

typedef struct {
    const char *word;
    ks_statement_kind kind;
    statement_rule *rule;
} keyword;

static const keyword KEYWORDS[] = {
    {"const", KS_CONSTANT, constant},
    {"type", KS_TYPE, type_name},
    {"var", KS_VARIABLE, variable},
    {"actions", KS_ACTIONS, action_set},
    {"init", KS_INIT, marked_states},
    {"accept", KS_ACCEPT, marked_states},
    {"initially", KS_INITIALLY, initially},
    {"label", KS_LABEL, label},
    {"merge", KS_MERGE, abstract_term},
    {"predicate", KS_PREDICATE, abstract_term},
    {"hide", KS_HIDE, hidden_variables},
    {"check", KS_CHECK, check},
    {"fair", KS_FAIR_FORMULA, fair},
    {"never", KS_NEVER_FINITE, never},
    {"for", KS_FOR, loop},
    {"if", KS_IF, branch},
};

enum {
    KEYWORD_COUNT = sizeof KEYWORDS / sizeof *KEYWORDS
};

/* A keyword that is followed as a state is, names one. */
static const keyword *keyword_at(const token *at)
{
    if (at->kind != TOKEN_NAME)
        return NULL;
    int next = at[1].kind;
    if (next == K_ARROW || next == K_MINUS || next == K_COMMA || next == K_OPEN_BRACE ||
        (next == K_OPEN_BRACKET && !at[1].follows_space && at[2].kind != K_CLOSE_BRACKET))
        return NULL;
    for (size_t i = 0; i < KEYWORD_COUNT; i++)
        if (token_is_word(at, KEYWORDS[i].word))
            return &KEYWORDS[i];
    return NULL;
}

void ks_end_statement(ks_parser *parser, const token *first)
{
    token_cursor *cursor = &parser->cursor;
    if (cursor_accept(cursor, K_SEMICOLON) || cursor->next[-1].kind == K_SEMICOLON ||
        cursor_at(cursor, TOKEN_END) || cursor_at(cursor, K_CLOSE_BRACE) ||
        cursor->next->starts_line)
        return;
    if (cursor->next == first + 1 && cursor_at(cursor, K_COLON))
        refuse_with_hint(cursor->messages, cursor->next->place,
                         "labels go in braces, as in `s0 {p, q}`", "`:` cannot follow a state");
    if (cursor->next == first + 1 && first->kind == TOKEN_NAME) {
        spelling_guess guess = {.typed = first->text->text};
        spelling_consider(&guess, "system");
        for (size_t i = 0; i < KEYWORD_COUNT; i++)
            spelling_consider(&guess, KEYWORDS[i].word);
        refuse_with_hint(cursor->messages, first->place,
                         guess.closest
                             ? arena_format(parser->arena, "did you mean `%s`?", guess.closest)
                             : "a line is a transition such as `a -> b`, or begins with a word "
                               "such as `system`, `init`, `var` or `check`",
                         "`%s` begins no statement", guess.typed);
    }
    const char *hint = cursor_at_word(cursor, "if") ? "a guard begins with `when`"
                       : cursor_at(cursor, K_WHEN)  ? "`when` comes before `do`"
                       : cursor_at(cursor, K_ASSIGN) || cursor_second(cursor) == K_ASSIGN
                           ? "assignments come after `do`, as in `a -> b do x := 1; y := 2`"
                           : NULL;
    refuse_with_hint(cursor->messages, cursor->next->place, hint,
                     "expected the end of the line, but found `%s`", cursor->next->text->text);
}

void ks_parse_statement(ks_parser *parser, ks_block *into)
{
    token_cursor *cursor = &parser->cursor;
    if (cursor_accept(cursor, K_SEMICOLON))
        return;
    budget_spend(arena_budget(parser->arena), 1);
    const token *first = cursor->next;
    const keyword *found = keyword_at(first);
    ks_statement *made = arena_new(parser->arena, ks_statement);
    made->kind = found ? found->kind : KS_ARROWS;
    if (parser->in_automaton ? made->kind > KS_IF : made->kind == KS_ACCEPT)
        refuse(cursor->messages, first->place, "`%s` %s in an automaton", first->text->text,
               parser->in_automaton ? "cannot stand" : "can only stand");
    if (found) {
        cursor_take(cursor);
        found->rule(parser, made);
    } else {
        ks_parse_arrows(parser, made);
    }
    made->place = cursor_since(cursor, first);
    vec_push(parser->arena, into, made);
    ks_end_statement(parser, first);
}
