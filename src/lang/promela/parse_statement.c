/* Sequences, compound statements and labels. */
#include "lang/promela/parser.h"

static statement *labelled(pml_parser *parser, sequence *steps);

static statement *nothing(pml_parser *parser, span place)
{
    statement *made = pml_statement_new(parser, DO_CONDITION, place, "skip");
    vec_push(parser->arena, &made->terms, pml_number(parser, 1, place));
    return made;
}

/* ---- Sequences ---- */

static bool at_end_of_sequence(const token_cursor *cursor)
{
    int kind = cursor->next->kind;
    return kind == P_CLOSE_BRACE || kind == P_OPTION || kind == P_FI || kind == P_OD ||
           kind == TOKEN_END;
}

static bool skip_separators(token_cursor *cursor)
{
    const token *first = cursor->next;
    while (cursor_accept(cursor, P_SEMICOLON) || cursor_accept(cursor, P_ARROW))
        continue;
    return cursor->next != first;
}

/* step := declaration | ( 'xr' | 'xs' ) reference { ',' reference } | labelled */
static void step(pml_parser *parser, sequence *steps)
{
    if (pml_at_declaration(parser)) {
        pml_declaration(parser, steps);
    } else if (cursor_accept(&parser->cursor, P_EXCLUSIVE)) {
        do
            pml_as_channel(parser, pml_primary(parser));
        while (cursor_accept(&parser->cursor, P_COMMA));
    } else {
        parser->has_statements = true;
        vec_push(parser->arena, steps, labelled(parser, steps));
    }
}

/* sequence := step { ( ';' | '->' | LINE_BREAK ) step } */
static sequence read_sequence(pml_parser *parser)
{
    token_cursor *cursor = &parser->cursor;
    sequence steps = {0};
    span place = cursor->next->place;
    if (at_end_of_sequence(cursor))
        cursor_refuse(cursor, "a statement");
    skip_separators(cursor);
    while (!at_end_of_sequence(cursor)) {
        step(parser, &steps);
        int last = cursor->next[-1].kind;
        bool is_closed = last == P_CLOSE_BRACE || last == P_FI || last == P_OD || last == P_ELSE;
        if (!skip_separators(cursor) && !is_closed && !pml_at_line_break(parser) &&
            !at_end_of_sequence(cursor))
            cursor_expect(cursor, P_SEMICOLON);
    }
    if (!steps.count)
        vec_push(parser->arena, &steps, nothing(parser, place));
    return steps;
}

sequence pml_block(pml_parser *parser)
{
    const token *opening = cursor_expect(&parser->cursor, P_OPEN_BRACE);
    scope inner = {.outer = parser->scope};
    parser->scope = &inner;
    sequence body = read_sequence(parser);
    parser->scope = inner.outer;
    cursor_close(&parser->cursor, P_CLOSE_BRACE, opening);
    return body;
}

/* ---- Compound statements ---- */

static statement *braced(pml_parser *parser, statement_kind kind)
{
    const token *first = parser->cursor.next;
    if (kind != DO_BLOCK)
        cursor_take(&parser->cursor);
    statement *made = pml_statement_new(parser, kind, first->place, first->text->text);
    vec_push(parser->arena, &made->parts, pml_block(parser));
    if (kind == DO_D_STEP)
        made->text = pml_text_since(parser, first);
    return made;
}

/* options := ( 'if' | 'do' ) '::' sequence { '::' sequence } ( 'fi' | 'od' ) */
static statement *options(pml_parser *parser, statement_kind kind, int closing)
{
    token_cursor *cursor = &parser->cursor;
    const token *opening = cursor_take(cursor);
    statement *made = pml_statement_new(parser, kind, opening->place, opening->text->text);
    parser->loop_depth += kind == DO_LOOP;
    cursor_expect(cursor, P_OPTION);
    bool has_else = false;
    do {
        vec_push(parser->arena, &made->parts, read_sequence(parser));
        const statement *guard = vec_last(&made->parts).items[0];
        if (has_else && guard->kind == DO_ELSE)
            refuse(cursor->messages, guard->place, "this `%s` already has an `else`", made->text);
        has_else |= guard->kind == DO_ELSE;
    } while (cursor_accept(cursor, P_OPTION));
    parser->loop_depth -= kind == DO_LOOP;
    cursor_close(cursor, closing, opening);
    return made;
}

/* It may append to `steps` what must come before the statement that it returns. */
static statement *unlabelled(pml_parser *parser, sequence *steps)
{
    switch (parser->cursor.next->kind) {
    case P_IF:
        return options(parser, DO_IF, P_FI);
    case P_DO:
        return options(parser, DO_LOOP, P_OD);
    case P_OPEN_BRACE:
        return braced(parser, DO_BLOCK);
    case P_ATOMIC:
        return braced(parser, DO_ATOMIC);
    case P_D_STEP:
        return braced(parser, DO_D_STEP);
    case P_FOR:
        return pml_for(parser, steps);
    case P_SELECT:
        return pml_select(parser, steps);
    default:
        return pml_simple_statement(parser);
    }
}

/* ---- Labels and escapes ---- */

static bool starts_with(const name *whole, const char *start)
{
    return strncmp(whole->text, start, strlen(start)) == 0;
}

static label *read_label(pml_parser *parser)
{
    token_cursor *cursor = &parser->cursor;
    if (!cursor_at(cursor, TOKEN_NAME) || cursor_second(cursor) != P_COLON)
        return NULL;
    const symbol *known = pml_find(parser, cursor->next->text);
    if (known && known->kind == SYMBOL_PROCTYPE && cursor->next[2].kind == TOKEN_NAME &&
        map_find(&known->proctype->symbols, cursor->next[2].text->id))
        return NULL;
    const token *named = cursor_take(cursor);
    cursor_take(cursor);
    label *made = arena_new(parser->arena, label);
    *made = (label){.name = named->text, .place = named->place, .expansion = parser->expansion};
    made->roles = (starts_with(made->name, "end") ? LABEL_END : 0) |
                  (starts_with(made->name, "progress") ? LABEL_PROGRESS : 0) |
                  (starts_with(made->name, "accept") ? LABEL_ACCEPT : 0);
    vec_push(parser->arena, &parser->owner->labels, made);
    return made;
}

/* escapable := unlabelled [ 'unless' labelled ] */
static statement *escapable(pml_parser *parser, sequence *steps)
{
    token_cursor *cursor = &parser->cursor;
    statement *main = unlabelled(parser, steps);
    while (cursor_at(cursor, P_UNLESS)) {
        statement *made =
            pml_statement_new(parser, DO_UNLESS, cursor_take(cursor)->place, "unless");
        sequence guarded = {0}, escape = {0};
        vec_push(parser->arena, &guarded, main);
        vec_push(parser->arena, &escape, unlabelled(parser, &escape));
        vec_push(parser->arena, &made->parts, guarded);
        vec_push(parser->arena, &made->parts, escape);
        main = made;
    }
    return main;
}

/* labelled := { NAME ':' } escapable */
static statement *labelled(pml_parser *parser, sequence *steps)
{
    token_cursor *cursor = &parser->cursor;
    cursor_descend(cursor);
    label *own = read_label(parser);
    size_t first = steps->count;
    statement *made = NULL;
    if (!own) {
        made = escapable(parser, steps);
    } else if (at_end_of_sequence(cursor) || cursor_at(cursor, P_SEMICOLON)) {
        made = nothing(parser, own->place);
    } else if (pml_at_declaration(parser)) {
        pml_declaration(parser, steps);
        made = steps->count > first ? vec_pop(steps) : nothing(parser, own->place);
    } else {
        made = labelled(parser, steps);
    }
    statement *holder = steps->count > first ? steps->items[first] : made;
    if (own)
        vec_push(parser->arena, &holder->labels, own);
    cursor_ascend(cursor);
    return made;
}
