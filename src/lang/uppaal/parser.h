/* The recursive-descent parser of UPPAAL's language. */
#pragma once

#include "lang/cursor.h"
#include "lang/outline.h"
#include "lang/uppaal/syntax.h"
#include "lang/uppaal/uppaal.h"

enum {
    UPPAAL_MAX_NESTING = 20000
};

typedef struct {
    token_cursor cursor;
    arena *arena;
    scanner *scanner;
    model_syntax *model;
    word_binding words;
    bool has_loose_words; /* what `words` and the file's version come to */
    bool in_query;
    uint32_t loop_depth;
    map *template_changes, *function_changes; /* see `declaration.changed`; NULL outside one */
    map reference_masks; /* by a function's name, the arguments that it may change */
    map charts;          /* the names of the live sequence charts */
} xta_parser;

/* ---- parser.c ---- */

xta_parser *xta_parser_new(arena *arena, word_binding words, diagnostics *messages);
void xta_start(xta_parser *parser, token *tokens);

/* Blanks the comments of `text`, and starts on its tokens. Returns whether it has any. */
bool xta_start_text(xta_parser *parser, mapped_text *text);
void xta_expect_end(xta_parser *parser);

/* The file is for UPPAAL 4.0 or older. */
void xta_assume_loose_words(xta_parser *parser);
void xta_note_old_syntax(xta_parser *parser);

/* The kind of the token `distance` after the next. */
int xta_peek(const xta_parser *parser, size_t distance);

/* Around each rule that can contain itself; `cursor_ascend` ends it. */
void xta_descend(xta_parser *parser);

/* The tokens [first, end) on one line. Unlike the file's own text, it has no XML escapes. */
const char *xta_text(arena *arena, const token *first, const token *end);

/* ---- parse_expression.c ---- */

term *xta_new_term(xta_parser *parser, term_kind kind, span place);
const term *xta_expression(xta_parser *parser);
const term *xta_postfix(xta_parser *parser);
const term *xta_expression_list(xta_parser *parser);

/* A guard or invariant. */
const term *xta_condition(xta_parser *parser);
const term *xta_initialiser(xta_parser *parser);

/* ---- parse_declaration.c ---- */

declaration *xta_new_declaration(xta_parser *parser, declaration_kind kind, const token *named);
bool xta_at_declaration(const xta_parser *parser);

/* Of variables, types or a function. */
void xta_declaration(xta_parser *parser, declaration_vec *into);
const declaration *xta_binder(xta_parser *parser);

/* Without the brackets. */
void xta_parameters(xta_parser *parser, declaration_vec *into);

/* ---- parse_statement.c ---- */

statement *xta_block(xta_parser *parser);

/* ---- parse_system.c ---- */

/* The labels. */
void xta_selections(xta_parser *parser, edge_syntax *edge);
void xta_guard(xta_parser *parser, edge_syntax *edge);
void xta_synchronisation(xta_parser *parser, edge_syntax *edge);
void xta_update(xta_parser *parser, edge_syntax *edge);
void xta_invariant(xta_parser *parser, location_syntax *location);

/* Up to the end of the text or the system line. */
void xta_global_declarations(xta_parser *parser);

/* Global declarations, the system line, and what may follow that. */
void xta_system(xta_parser *parser);

/* ---- parse_xml.c ---- */

void xta_read_xml(xta_parser *parser, const source *file);

/* ---- outline.c ---- */

void xta_outline(const model_syntax *syntax, const network *system, outline *made);
