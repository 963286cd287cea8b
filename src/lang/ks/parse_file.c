/* Systems, and what belongs to each. */
#include "lang/ks/parser.h"

/* parameters: "(" NAME [":" type] {"," NAME [":" type]} ")" */
static void parameters(ks_parser *parser, ks_system *made)
{
    token_cursor *cursor = &parser->cursor;
    const token *opening = cursor_take(cursor);
    do {
        ks_parameter read = {.subject = ks_parse_name(parser)};
        if (cursor_accept(cursor, K_COLON))
            read.type = ks_parse_type(parser);
        vec_push(parser->arena, &made->parameters, read);
    } while (cursor_accept(cursor, K_COMMA));
    cursor_close(cursor, K_CLOSE, opening);
}

/* system: "system" NAME [parameters] (block | "=" composition) */
static ks_system *definition(ks_parser *parser)
{
    token_cursor *cursor = &parser->cursor;
    const token *first = cursor_take(cursor), *named = cursor_expect(cursor, TOKEN_NAME);
    ks_system *made = arena_new(parser->arena, ks_system);
    *made = (ks_system){.name = named->text, .place = named->place};
    if (cursor_at(cursor, K_OPEN))
        parameters(parser, made);
    if (cursor_at(cursor, K_EQUAL) && cursor_second(cursor) == K_OPEN_BRACE)
        cursor_take(cursor);
    if (cursor_accept(cursor, K_EQUAL))
        made->composition = ks_parse_composition(parser);
    else if (cursor_at(cursor, K_OPEN_BRACE))
        ks_parse_block(parser, &made->body);
    else
        cursor_refuse(cursor, "`{` and transitions, or `=` and a composition");
    ks_end_statement(parser, first);
    return made;
}

static void refuse_behaviour_in(ks_parser *parser, const ks_block *block)
{
    vec_each (each, block) {
        if ((*each)->kind == KS_ARROWS || (*each)->kind == KS_INIT)
            refuse_with_hint(parser->cursor.messages, (*each)->place,
                             "move it into the braces of a `system`",
                             "in a file with `system`, states cannot stand outside one");
        if ((*each)->kind == KS_FOR || (*each)->kind == KS_IF) {
            refuse_behaviour_in(parser, &(*each)->body);
            refuse_behaviour_in(parser, &(*each)->otherwise);
        }
    }
}

/* A declaration is the whole file's, and anything else belongs to the system before it. */
static void outer_statement(ks_parser *parser, ks_file *file)
{
    const ks_statement *only;
    ks_block read = {&only, .capacity = 1};
    ks_parse_statement(parser, &read);
    vec_each (each, &read) {
        ks_block *owner = (*each)->kind <= KS_ACTIONS ? &file->declarations
                          : file->systems.count       ? &vec_last(&file->systems)->body
                                                      : &file->common;
        vec_push(parser->arena, owner, *each);
    }
    if (file->systems.count)
        refuse_behaviour_in(parser, &read);
}

/* file: {system | statement} */
ks_file *ks_parse_file(ks_parser *parser)
{
    token_cursor *cursor = &parser->cursor;
    ks_file *file = arena_new(parser->arena, ks_file);
    while (!cursor_at(cursor, TOKEN_END)) {
        if (ks_at_system(parser))
            vec_push(parser->arena, &file->systems, definition(parser));
        else if (cursor_at(cursor, K_CLOSE_BRACE))
            refuse(cursor->messages, cursor->next->place, "this `}` closes nothing");
        else
            outer_statement(parser, file);
    }
    if (file->systems.count) {
        refuse_behaviour_in(parser, &file->common);
        return file;
    }
    ks_system whole = {.name = name_intern(scanner_names(parser->scanner), "Main", strlen("Main")),
                       .place = cursor->first->place,
                       .body = file->common,
                       .is_whole_file = true};
    vec_push(parser->arena, &file->systems, arena_copy(parser->arena, &whole, sizeof whole));
    file->common = (ks_block){0};
    return file;
}
