/* The top level of a model, and templates as XTA and TA files write them. */
#include "lang/uppaal/parser.h"

typedef struct {
    xta_parser *parser;
    automaton_syntax *automaton;
    map numbers; /* of the locations, by their names' */
} process_reader;

/* selections: binder (`,` binder)* */
void xta_selections(xta_parser *parser, edge_syntax *edge)
{
    edge->select_text.first = parser->cursor.next;
    do
        vec_push(parser->arena, &edge->selections, xta_binder(parser));
    while (cursor_accept(&parser->cursor, T_COMMA));
    edge->select_text.end = parser->cursor.next;
}

void xta_guard(xta_parser *parser, edge_syntax *edge)
{
    edge->guard_text.first = parser->cursor.next;
    edge->guard = xta_condition(parser);
    edge->guard_text.end = parser->cursor.next;
}

/* synchronisation: postfix (`!` | `?`) */
void xta_synchronisation(xta_parser *parser, edge_syntax *edge)
{
    edge->sync_text.first = parser->cursor.next;
    edge->channel = xta_postfix(parser);
    edge->sends = cursor_accept(&parser->cursor, T_NOT);
    if (!edge->sends && !cursor_accept(&parser->cursor, T_QUESTION))
        cursor_refuse(&parser->cursor, "`!` or `?`");
    edge->sync_text.end = parser->cursor.next;
}

void xta_update(xta_parser *parser, edge_syntax *edge)
{
    edge->update_text.first = parser->cursor.next;
    edge->update = xta_expression_list(parser);
    edge->update_text.end = parser->cursor.next;
}

void xta_invariant(xta_parser *parser, location_syntax *location)
{
    location->invariant_text.first = parser->cursor.next;
    location->invariant = xta_condition(parser);
    location->invariant_text.end = parser->cursor.next;
}

/* state: name (`{` condition? (`;` expression (`:` expression)?)? `}`)? */
static void state(process_reader *reader, bool is_branch_point)
{
    xta_parser *parser = reader->parser;
    token_cursor *cursor = &parser->cursor;
    const token *named = cursor_expect(cursor, TOKEN_NAME);
    location_syntax made = {.name = named->text, .id = named->text->text, .place = named->place};
    made.is_branch_point = is_branch_point;
    const token *opening = cursor->next;
    if (!is_branch_point && cursor_accept(cursor, T_OPEN_BRACE)) {
        if (!cursor_at(cursor, T_SEMICOLON) && !cursor_at(cursor, T_CLOSE_BRACE))
            xta_invariant(parser, &made);
        if (cursor_accept(cursor, T_SEMICOLON) && xta_expression(parser) &&
            cursor_accept(cursor, T_COLON))
            xta_expression(parser);
        cursor_close(cursor, T_CLOSE_BRACE, opening);
    }
    if (map_find(&reader->numbers, named->text->id))
        refuse(cursor->messages, named->place, "there is already a location `%s`", made.id);
    map_insert(parser->arena, &reader->numbers, named->text->id)->number =
        reader->automaton->locations.count;
    vec_push(parser->arena, &reader->automaton->locations, made);
}

static void states(process_reader *reader, bool are_branch_points)
{
    do
        state(reader, are_branch_points);
    while (cursor_accept(&reader->parser->cursor, T_COMMA));
    cursor_expect(&reader->parser->cursor, T_SEMICOLON);
}

static uint32_t location_number(process_reader *reader)
{
    token_cursor *cursor = &reader->parser->cursor;
    const token *named = cursor_expect(cursor, TOKEN_NAME);
    const map_value *found = map_find(&reader->numbers, named->text->id);
    if (!found)
        refuse(cursor->messages, named->place, "there is no location `%s`", named->text->text);
    return (uint32_t)found->number;
}

/* flags: ((`commit` | `urgent`) name (`,` name)* `;`)* */
static void flags(process_reader *reader)
{
    token_cursor *cursor = &reader->parser->cursor;
    while (cursor_at_word(cursor, "commit") || cursor_at(cursor, T_URGENT)) {
        bool is_urgent = cursor_take(cursor)->kind == T_URGENT;
        do {
            uint32_t number = location_number(reader);
            location_syntax *flagged = &reader->automaton->locations.items[number];
            flagged->is_urgent |= is_urgent;
            flagged->is_committed |= !is_urgent;
        } while (cursor_accept(cursor, T_COMMA));
        cursor_expect(cursor, T_SEMICOLON);
    }
}

/* labels: (`select` selections `;`)? (`guard` condition `;`)? (`sync` synchronisation `;`)?
 *         (`assign` expression_list `;`)? (`probability` expression `;`)? */
static void labels(xta_parser *parser, edge_syntax *edge)
{
    token_cursor *cursor = &parser->cursor;
    while (!cursor_at(cursor, T_CLOSE_BRACE)) {
        if (!edge->selections.count && cursor_accept_word(cursor, "select"))
            xta_selections(parser, edge);
        else if (!edge->guard && cursor_accept_word(cursor, "guard"))
            xta_guard(parser, edge);
        else if (!edge->channel && cursor_accept_word(cursor, "sync"))
            xta_synchronisation(parser, edge);
        else if (!edge->update && cursor_accept_word(cursor, "assign"))
            xta_update(parser, edge);
        else if (cursor_accept_word(cursor, "probability"))
            xta_expression(parser);
        else
            cursor_refuse(cursor, "`}`, or one each of `select`, `guard`, `sync` and `assign`");
        cursor_expect(cursor, T_SEMICOLON);
    }
}

/* transition: name? (`->` | `-u->`) name `{` labels `}`; the source is by default the last one */
static void transition(process_reader *reader)
{
    xta_parser *parser = reader->parser;
    token_cursor *cursor = &parser->cursor;
    const token *first = cursor->next;
    bool has_source = cursor_at(cursor, TOKEN_NAME) || !reader->automaton->edges.count;
    edge_syntax made = {0};
    made.source = has_source ? location_number(reader) : vec_last(&reader->automaton->edges).source;
    if (cursor_accept(cursor, T_MINUS))
        cursor_expect_word(cursor, "u");
    cursor_expect(cursor, T_ARROW);
    made.target = location_number(reader);
    made.place = cursor_since(cursor, first);
    cursor_expect(cursor, T_OPEN_BRACE);
    labels(parser, &made);
    cursor_take(cursor);
    vec_push(parser->arena, &reader->automaton->edges, made);
}

/* body: declaration* `state` states (`branchpoint` states)? flags `init` name `;`
 *       (`trans` transition (`,` transition)* `;`)? */
static const automaton_syntax *process_body(xta_parser *parser)
{
    token_cursor *cursor = &parser->cursor;
    process_reader reader = {parser, arena_new(parser->arena, automaton_syntax), {0}};
    if (cursor_at(cursor, T_CLOSE_BRACE)) {
        reader.automaton->initial = NO_INITIAL_LOCATION;
        return reader.automaton;
    }
    while (!cursor_at_word(cursor, "state") && xta_at_declaration(parser))
        xta_declaration(parser, &reader.automaton->locals);
    cursor_expect_word(cursor, "state");
    states(&reader, false);
    if (cursor_accept_word(cursor, "branchpoint"))
        states(&reader, true);
    flags(&reader);
    cursor_expect_word(cursor, "init");
    reader.automaton->initial = location_number(&reader);
    cursor_expect(cursor, T_SEMICOLON);
    flags(&reader);
    if (cursor_accept_word(cursor, "trans")) {
        do
            transition(&reader);
        while (cursor_accept(cursor, T_COMMA));
        cursor_expect(cursor, T_SEMICOLON);
    }
    return reader.automaton;
}

/* Returns whether there are brackets. */
static bool optional_parameters(xta_parser *parser, declaration *owner)
{
    const token *opening = parser->cursor.next;
    if (!cursor_accept(&parser->cursor, T_OPEN))
        return false;
    xta_parameters(parser, &owner->parameters);
    cursor_close(&parser->cursor, T_CLOSE, opening);
    return true;
}

/* process: `process` name (`(` parameters `)`)? `{` body `}` */
static const declaration *process_rule(xta_parser *parser)
{
    token_cursor *cursor = &parser->cursor;
    cursor_take(cursor);
    declaration *made = xta_new_declaration(parser, DECLARE_TEMPLATE, cursor_take(cursor));
    parser->template_changes = arena_new(parser->arena, map);
    if (!optional_parameters(parser, made))
        xta_note_old_syntax(parser);
    const token *opening = cursor_expect(cursor, T_OPEN_BRACE);
    made->automaton = process_body(parser);
    cursor_close(cursor, T_CLOSE_BRACE, opening);
    parser->template_changes = NULL;
    return made;
}

/* instance: name (`(` parameters `)`)? `=` name `(` arguments `)` `;` */
static const declaration *instance(xta_parser *parser)
{
    token_cursor *cursor = &parser->cursor;
    declaration *made = xta_new_declaration(parser, DECLARE_INSTANCE, cursor_take(cursor));
    parser->template_changes = arena_new(parser->arena, map);
    optional_parameters(parser, made);
    parser->template_changes = NULL;
    cursor_expect(cursor, T_ASSIGN);
    made->value = xta_postfix(parser);
    if (made->value->kind != TERM_CALL || made->value->left->kind != TERM_NAME)
        refuse(cursor->messages, made->value->place,
               "expected a template and its arguments, as in `P(1)`: only a declaration, a "
               "function or an edge can give a variable a value");
    cursor_expect(cursor, T_SEMICOLON);
    return made;
}

/* ranking: postfix ((`,` | `<`) postfix)* `;` */
static void ranking_rule(xta_parser *parser, ranking *into, bool has_default)
{
    token_cursor *cursor = &parser->cursor;
    int32_t priority = 0;
    do {
        bool is_default = has_default && cursor_accept_word(cursor, "default");
        if (!is_default && !cursor_at(cursor, TOKEN_NAME))
            cursor_expect(cursor, TOKEN_NAME);
        vec_push(parser->arena, into,
                 (ranked_term){is_default ? NULL : xta_postfix(parser), priority});
        priority += cursor_at(cursor, T_LESS);
    } while (cursor_accept(cursor, T_COMMA) || cursor_accept(cursor, T_LESS));
    cursor_expect(cursor, T_SEMICOLON);
}

static bool at_priorities(const xta_parser *parser)
{
    return xta_peek(parser, 0) == T_CHAN && xta_peek(parser, 2) == TOKEN_NAME &&
           strcmp(parser->cursor.next[1].text->text, "priority") == 0;
}

/* priorities: `chan` `priority` ranking */
static const declaration *priorities(xta_parser *parser)
{
    cursor_take(&parser->cursor);
    declaration *made =
        xta_new_declaration(parser, DECLARE_PRIORITIES, cursor_take(&parser->cursor));
    ranking_rule(parser, &made->priorities, true);
    return made;
}

/* hook: (`before_update` | `after_update`) `{` expression_list `}` */
static const declaration *hook(xta_parser *parser, declaration_kind kind)
{
    token_cursor *cursor = &parser->cursor;
    declaration *made = xta_new_declaration(parser, kind, cursor_take(cursor));
    const token *opening = cursor_expect(cursor, T_OPEN_BRACE);
    made->value = xta_expression_list(parser);
    cursor_close(cursor, T_CLOSE_BRACE, opening);
    return made;
}

/* dynamic: `dynamic` name `(` parameters `)` `;`, which only announces a template */
static void dynamic_template(xta_parser *parser)
{
    cursor_take(&parser->cursor);
    declaration *made = xta_new_declaration(parser, DECLARE_TEMPLATE, cursor_take(&parser->cursor));
    optional_parameters(parser, made);
    vec_push(parser->arena, &parser->model->dynamic_templates, made->name);
    cursor_expect(&parser->cursor, T_SEMICOLON);
}

/* NULL if the next declaration is not one of those that only the top level has. */
static const declaration *global_declaration(xta_parser *parser)
{
    int second = xta_peek(parser, 1);
    if (cursor_at_word(&parser->cursor, "import") && second == TOKEN_STRING)
        refuse(parser->cursor.messages, parser->cursor.next->place,
               "Kripke does not load external functions: write them in the model instead");
    if (cursor_at_word(&parser->cursor, "process") && second == TOKEN_NAME)
        return process_rule(parser);
    if (cursor_at_word(&parser->cursor, "before_update"))
        return hook(parser, DECLARE_BEFORE_UPDATE);
    if (cursor_at_word(&parser->cursor, "after_update"))
        return hook(parser, DECLARE_AFTER_UPDATE);
    if (at_priorities(parser))
        return priorities(parser);
    if (xta_peek(parser, 0) == TOKEN_NAME && (second == T_ASSIGN || second == T_OPEN))
        return instance(parser);
    return NULL;
}

/* An instance of a sequence chart, which only a `sat:` query can use. */
static bool is_scenario(const xta_parser *parser, const declaration *checked)
{
    return checked->kind == DECLARE_INSTANCE &&
           map_find(&parser->charts, checked->value->left->name->id);
}

void xta_global_declarations(xta_parser *parser)
{
    declaration_vec *all = &parser->model->declarations;
    while (!cursor_at(&parser->cursor, TOKEN_END) && !cursor_at_word(&parser->cursor, "system")) {
        const declaration *special = global_declaration(parser);
        if (special) {
            if (!is_scenario(parser, special))
                vec_push(parser->arena, all, special);
        } else if (cursor_at_word(&parser->cursor, "dynamic") &&
                   xta_peek(parser, 1) == TOKEN_NAME) {
            dynamic_template(parser);
        } else if (xta_at_declaration(parser) || cursor_at(&parser->cursor, TOKEN_NAME)) {
            xta_declaration(parser, all);
        } else if (!cursor_accept(&parser->cursor, T_SEMICOLON)) {
            cursor_refuse(&parser->cursor, "a declaration");
        }
    }
}

static void keep_query(xta_parser *parser)
{
    const token *first = cursor_skip_brackets(&parser->cursor, T_OPEN_BRACE, T_CLOSE_BRACE);
    size_t count = (size_t)(parser->cursor.next - first);
    token *tokens = arena_copy(parser->arena, first, count * sizeof *first);
    tokens[count - 1].kind = TOKEN_END;
    vec_push(parser->arena, &parser->model->queries, (query_syntax){.tokens = tokens});
}

/* system: global_declaration* `system` ranking ((`progress` | `gantt` | `query`) `{` ... `}`)* */
void xta_system(xta_parser *parser)
{
    xta_global_declarations(parser);
    if (!cursor_accept_word(&parser->cursor, "system"))
        cursor_refuse(&parser->cursor, "the system line, such as `system P, Q;`");
    ranking_rule(parser, &parser->model->system, false);
    for (;;) {
        if (cursor_accept_word(&parser->cursor, "progress") ||
            cursor_accept_word(&parser->cursor, "gantt"))
            cursor_skip_brackets(&parser->cursor, T_OPEN_BRACE, T_CLOSE_BRACE);
        else if (cursor_accept_word(&parser->cursor, "query"))
            keep_query(parser);
        else
            break;
    }
    xta_expect_end(parser);
}
