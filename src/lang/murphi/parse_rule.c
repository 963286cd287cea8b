/* Rules, properties, and the model as a whole. */
#include "lang/murphi/parser.h"

static void parse_items(mu_parser *parser);

static void add_rule(mu_parser *parser, mu_rule rule)
{
    vec_each (binder, &parser->around)
        vec_push(parser->arena, &rule.binders, *binder);
    vec_push(parser->arena, &parser->model.rules, rule);
}

/* A guard and a first statement begin alike, so this looks ahead for `==>`. */
static bool at_guard(const token *next)
{
    for (int quantifiers = 0;; next++) {
        int kind = next->kind;
        bool is_end = kind >= M_END && kind <= M_END_WHILE;
        if (kind == M_FIRES || kind == M_BEGIN || kind == M_RULE || kind == TOKEN_END)
            return kind == M_FIRES;
        if (!quantifiers && (is_end || kind == M_SEMICOLON || kind == M_ASSIGN))
            return false;
        quantifiers += (kind == M_FORALL || kind == M_EXISTS) - is_end;
    }
}

/* rule: `rule` [NUMBER] [STRING] [expression `==>`] body `end` | `startstate` [STRING] body `end`
 */
static void parse_rule(mu_parser *parser)
{
    token_cursor *cursor = &parser->cursor;
    const token *keyword = cursor_take(cursor);
    /* CMurphi's priority only orders the search. */
    if (cursor_at(cursor, TOKEN_NUMBER) && cursor_second(cursor) == TOKEN_STRING)
        cursor_take(cursor);
    mu_rule rule = {.kind = keyword->kind == M_RULE ? MU_RULE : MU_STARTSTATE,
                    .name = mu_accept_string(parser)};
    rule.place = cursor_since(cursor, keyword);
    if (rule.kind == MU_RULE && at_guard(cursor->next)) {
        rule.condition = mu_as_boolean(parser, mu_parse_expression(parser), "a guard");
        cursor_expect(cursor, M_FIRES);
    }
    rule.body = mu_parse_body(parser);
    mu_close(parser, rule.kind == MU_RULE ? M_END_RULE : M_END_STARTSTATE, keyword);
    add_rule(parser, rule);
}

/* group: (`ruleset` quantifiers | `alias` aliases | `choose` slots) `do` items `end` */
static void parse_group(mu_parser *parser, int ending)
{
    const token *keyword = cursor_take(&parser->cursor);
    size_t outer = parser->around.count;
    if (ending == M_END_RULESET) {
        mu_parse_quantifiers(parser, &parser->around);
    } else if (ending == M_END_ALIAS) {
        mu_parse_aliases(parser, &parser->around);
    } else {
        do
            vec_push(parser->arena, &parser->around, mu_parse_slots(parser));
        while (cursor_accept(&parser->cursor, M_SEMICOLON));
        cursor_expect(&parser->cursor, M_DO);
    }
    for (size_t i = outer; i < parser->around.count; i++) {
        const mu_binder *binder = parser->around.items[i];
        if (binder->kind != MU_OVER_STEPS)
            continue;
        mu_as_number(parser, binder->from, "the first value of a ruleset");
        mu_as_number(parser, binder->to, "the last value of a ruleset");
        mu_as_number(parser, binder->by, "the step of a ruleset");
    }
    mu_descend(parser);
    parse_items(parser);
    cursor_ascend(&parser->cursor);
    mu_close(parser, ending, keyword);
    for (; parser->around.count > outer; parser->around.count--)
        mu_close_scope(parser);
}

static void parse_property(mu_parser *parser, mu_rule_kind kind)
{
    const token *keyword = cursor_take(&parser->cursor);
    add_rule(parser, mu_parse_claim(parser, kind, keyword));
}

/* Whether there was one. */
static bool parse_item(mu_parser *parser)
{
    switch (mu_next_kind(parser)) {
    case M_RULE:
    case M_STARTSTATE:
        parse_rule(parser);
        return true;
    case M_RULESET:
        parse_group(parser, M_END_RULESET);
        return true;
    case M_ALIAS:
        parse_group(parser, M_END_ALIAS);
        return true;
    case M_CHOOSE:
        parse_group(parser, M_END_CHOOSE);
        return true;
    case M_INVARIANT:
    case M_ASSERT:
        parse_property(parser, MU_INVARIANT);
        return true;
    case M_ASSUME:
        parse_property(parser, MU_ASSUMPTION);
        return true;
    case M_COVER:
        parse_property(parser, MU_COVERAGE);
        return true;
    case M_LIVENESS:
        parse_property(parser, MU_LIVENESS);
        return true;
    default:
        return cursor_accept(&parser->cursor, M_SEMICOLON);
    }
}

static void parse_items(mu_parser *parser)
{
    while (parse_item(parser))
        continue;
}

static void parse_definition(mu_parser *parser, const char *text)
{
    const source *given = source_from_text(parser->arena, "-D", text, strlen(text));
    mu_start(parser, (span){given, 0, given->length});
    mu_definition made = {.name = cursor_expect(&parser->cursor, TOKEN_NAME)->text};
    cursor_expect(&parser->cursor, M_EQUAL);
    made.value = mu_parse_expression(parser);
    cursor_expect(&parser->cursor, TOKEN_END);
    if (made.value->kind != MU_CONSTANT)
        mu_refuse(parser, made.value->place, "this is no constant that fits in 32 bits");
    vec_push(parser->arena, &parser->definitions, made);
}

static void check_whole(mu_parser *parser)
{
    vec_each (given, &parser->definitions)
        if (!given->is_used)
            mu_refuse(parser, (span){0}, "the model has no constant `%s` for `-D` to set",
                      given->name->text);
    vec_each (rule, &parser->model.rules)
        if (rule->kind == MU_STARTSTATE)
            return;
    mu_refuse(parser, parser->cursor.next->place, "the model has no `startstate`");
}

/* model: {declarations | function | item} */
mu_parser *mu_parse_model(arena *arena, const source *text, const char *const *definitions,
                          size_t definition_count, diagnostics *messages)
{
    mu_parser *parser = mu_parser_new(arena, messages);
    token_cursor *cursor = &parser->cursor;
    for (size_t i = 0; i < definition_count; i++)
        parse_definition(parser, definitions[i]);
    mu_start(parser, (span){text, 0, text->length});
    while (!cursor_at(cursor, TOKEN_END)) {
        if (cursor_at(cursor, M_FUNCTION) || cursor_at(cursor, M_PROCEDURE))
            mu_parse_function(parser);
        else if (!mu_parse_declarations(parser, NULL) && !parse_item(parser))
            cursor_refuse(cursor, "a declaration, a rule or a property");
    }
    check_whole(parser);
    return parser;
}

const mu_node *mu_parse_condition_text(mu_parser *parser, span text)
{
    parser->names_members = true;
    mu_start(parser, text);
    const mu_node *condition = mu_parse_expression(parser);
    cursor_expect(&parser->cursor, TOKEN_END);
    return mu_as_boolean(parser, condition, "a condition");
}
