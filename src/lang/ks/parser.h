/* The recursive-descent parser of .ks. A statement ends with its line, or at `;`. */
#pragma once

#include "lang/cursor.h"
#include "lang/ks/syntax.h"

enum {
    KS_MAX_NESTING = 2000
};

typedef struct {
    token_cursor cursor;
    arena *arena;
    scanner *scanner;
    map action_sets;      /* the names of those declared so far, so that `A ||H B` can be read */
    ks_mentions mentions; /* of the statement being read */
    bool in_automaton;
} ks_parser;

/* ---- parser.c ---- */

ks_parser *ks_parser_new(arena *arena, diagnostics *messages);

/* Starts on a stretch of a source. */
void ks_start(ks_parser *parser, span text);

/* Takes the next token if it is of this kind and on the line of the last. */
bool ks_accept_on_line(ks_parser *parser, int kind);

bool ks_at_system(const ks_parser *parser);

/* Around each rule that can contain itself; `cursor_ascend` ends it. */
void ks_descend(ks_parser *parser);

/* ---- parse_expression.c ---- */

const ks_term *ks_parse_name(ks_parser *parser);
const ks_term *ks_parse_expression(ks_parser *parser);
const ks_term *ks_parse_type(ks_parser *parser);

/* A name with its arguments, if it has any. */
const ks_term *ks_parse_call(ks_parser *parser);

/* A name, a number or a string, with its indices. `wanted` is such as "a state". */
const ks_term *ks_parse_reference(ks_parser *parser, const char *wanted);

/* References with commas between them, perhaps in braces. */
ks_terms ks_parse_references(ks_parser *parser, const char *wanted);

/* ---- parse_composition.c ---- */

const ks_composition *ks_parse_composition(ks_parser *parser);

/* ---- parse_arrows.c ---- */

void ks_parse_states(ks_parser *parser, ks_statement *made);
void ks_parse_arrows(ks_parser *parser, ks_statement *made);

/* Finds where the formula ends that comes next in the statement that began at `first`. */
ks_formula ks_skip_formula(ks_parser *parser, const token *first);

/* ---- parse_statement.c ---- */

/* Adds none for a lone `;`. */
void ks_parse_statement(ks_parser *parser, ks_block *into);
void ks_parse_block(ks_parser *parser, ks_block *into);

/* Refuses what is left on the line of the statement that began at `first`. */
void ks_end_statement(ks_parser *parser, const token *first);

/* ---- parse_file.c ---- */

ks_file *ks_parse_file(ks_parser *parser);
