/* What the parts of the Promela parser share. */
#pragma once

#include "lang/cursor.h"
#include "lang/outline.h"
#include "lang/promela/syntax.h"
#include "lang/promela/tokens.h"

#define BYTE_TYPE ((scalar_type){.range = {0, UINT8_MAX}})

typedef struct symbol symbol;

typedef struct {
    const char *name;
    VEC(const symbol *) members;
    map by_name;
    frame fields; /* patterns for the variables of each record, with names such as ".seen[]" */
} record_type;

typedef enum {
    SYMBOL_DATA,
    SYMBOL_CONSTANT,
    SYMBOL_RECORD_TYPE,
    SYMBOL_INLINE,
    SYMBOL_PROCTYPE,
} symbol_kind;

struct symbol {
    symbol_kind kind;
    const token *name;

    /* Data, and the members of records. */
    uint32_t length;           /* 0 unless it is an array */
    const record_type *record; /* NULL for a scalar */
    const frame *frame;
    uint32_t first; /* of its variables in the frame */

    cell value;
    proctype *proctype;

    VEC(const name *) parameters;
    const token *body, *body_end; /* with the braces */
    bool is_expanding;
};

typedef struct scope {
    map symbols;
    struct scope *outer;
} scope;

typedef struct {
    statement *jump;
    const token *name;
    uint32_t expansion;
} pending_goto;

typedef struct {
    token_cursor cursor;
    arena *arena;
    scanner *scanner;
    promela_syntax *model;
    scope globals, *scope;
    VEC(const symbol *) declared; /* in any scope */
    map mtypes;                   /* by the name after `mtype:` */
    term_vec remote_labels;
    size_t tokens_added;

    proctype *owner; /* of the body being read, or NULL */
    bool in_claim, in_formula;
    bool has_statements; /* so far, in this body */
    uint32_t brackets;   /* open around the next token, within its statement */
    uint32_t loop_depth;
    VEC(pending_goto) gotos;
    uint32_t expansion;
    index_vec outer_expansions; /* by expansion */
    const term *result;         /* what `return` assigns to, or NULL */
} pml_parser;

/* ---- parser.c ---- */

pml_parser *pml_parser_new(arena *arena, diagnostics *messages);
void pml_start_text(pml_parser *parser, const mapped_text *text);

symbol *pml_find(const pml_parser *parser, const name *wanted);
symbol *pml_declare(pml_parser *parser, const token *named, symbol_kind kind);
_Noreturn void pml_refuse_unknown(pml_parser *parser, const token *named);

/* Whether the end of a line stands for a `;` before the next token. */
bool pml_at_line_break(const pml_parser *parser);

/* Takes a bracket; up to `pml_close`, the ends of lines mean nothing. */
const token *pml_open(pml_parser *parser, int kind);
void pml_close(pml_parser *parser, int kind, const token *opening);

/* From `first` to the latest token taken: as written, or expanded if it is a part of a macro. */
const char *pml_text_since(const pml_parser *parser, const token *first);

/* With macros expanded. */
const char *pml_spelled(arena *arena, const token *first, const token *end);

/* Each takes the operands up to the first that is NULL. */
term *pml_term(pml_parser *parser, term_kind kind, span place, const term *first,
               const term *second);
const term *pml_binary(pml_parser *parser, code_op op, const term *left, const term *right,
                       span place);
const term *pml_number(pml_parser *parser, cell value, span place);
void pml_add_operand(pml_parser *parser, term *to, const term *added);

/* ---- parse_expression.c ---- */

const term *pml_expression(pml_parser *parser);

/* These stop before an implication, and before a comparison. */
const term *pml_disjunction(pml_parser *parser);
const term *pml_sum(pml_parser *parser);

/* `what` is such as "the size of an array". */
cell pml_require_constant(pml_parser *parser, const term *read, interval allowed, const char *what);

static inline cell pml_constant(pml_parser *parser, interval allowed, const char *what)
{
    return pml_require_constant(parser, pml_expression(parser), allowed, what);
}

/* ---- parse_primary.c ---- */

const term *pml_primary(pml_parser *parser);

/* ---- parse_reference.c ---- */

/* A variable, an element or a field that is a scalar. `named` has been taken. */
const term *pml_reference(pml_parser *parser, const symbol *named);

/* Appends a reference to each scalar of a variable. */
void pml_scalars_of(pml_parser *parser, const symbol *whole, term_vec *to);

/* Appends an expression, or each scalar of a record. */
void pml_argument(pml_parser *parser, term_vec *to, const term *(*read)(pml_parser *parser));

/* These append the fields of a message. */
void pml_send_arguments(pml_parser *parser, term_vec *to);
void pml_receive_arguments(pml_parser *parser, term_vec *to);

/* These refuse what is not one, and note the use. */
const term *pml_as_channel(pml_parser *parser, const term *used);
const term *pml_as_target(pml_parser *parser, const term *used);

/* ---- parse_declaration.c ---- */

bool pml_at_declaration(const pml_parser *parser);

/* Within a body, it appends to `steps` what must run each time that the declaration is passed. */
void pml_declaration(pml_parser *parser, sequence *steps);

void pml_parameters(pml_parser *parser);
void pml_typedef(pml_parser *parser);
const symbol *pml_hidden_counter(pml_parser *parser, const token *at);

/* ---- parse_simple.c ---- */

statement *pml_statement_new(pml_parser *parser, statement_kind kind, span place, const char *text);
statement *pml_assignment(pml_parser *parser, const term *target, const term *value, span place,
                          const char *text);

/* Or the call of an inline. */
statement *pml_simple_statement(pml_parser *parser);

/* ---- parse_statement.c ---- */

/* `{ ... }`, with a scope of its own. */
sequence pml_block(pml_parser *parser);

/* ---- parse_shorthand.c ---- */

statement *pml_for(pml_parser *parser, sequence *steps);
statement *pml_select(pml_parser *parser, sequence *steps);
void pml_inline_definition(pml_parser *parser);

/* `result` is NULL, or what the value of the inline is assigned to. */
statement *pml_inline_call(pml_parser *parser, const term *result);

/* ---- parse_model.c ---- */

void pml_model(pml_parser *parser);

/* The whole text, as a condition on the model's states. */
const term *pml_condition(pml_parser *parser);

/* ---- outline.c ---- */

void pml_outline(const pml_parser *parser, outline *made);
