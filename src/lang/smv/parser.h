/* The recursive-descent parser for SMV. Each function is named for its grammar rule. */
#pragma once

#include "lang/cursor.h"
#include "lang/smv/syntax.h"
#include "lang/smv/tokens.h"

typedef struct {
    token_cursor cursor;
    arena *arena;   /* for the tree */
    arena *scratch; /* for what is not needed after parsing */
    bool in_property, in_psl;
    bool in_ctl_until; /* directly inside E [ ] or A [ ], where U ends an operand */
} smv_parser;

smv_parser smv_parser_on(arena *arena, struct arena *scratch, token *tokens, diagnostics *messages);

/* parse_module.c */
smv_module_list smv_parse_modules(smv_parser *parser);
smv_node *smv_parse_type(smv_parser *parser);
smv_node *smv_parse_defined_value(smv_parser *parser);

/* A property on its own, whose keyword is optional. */
smv_item smv_parse_lone_property(smv_parser *parser);

/* parse_expression.c */
smv_node *smv_parse_expression(smv_parser *parser);
smv_node *smv_parse_range(smv_parser *parser);
smv_node *smv_parse_bound(smv_parser *parser);
smv_node *smv_parse_ctl_operator(smv_parser *parser, const infix_grammar *grammar, int level);

/* parse_temporal.c: the kind of the next token as an operator after an operand, as for `until`. */
int smv_infix_kind(const smv_parser *parser);

/* Takes `[]`, `<>` or a word such as `always` or `GF`, and returns its letters; or NULL. */
const char *smv_take_other_prefix(smv_parser *parser, bool allows_words);
smv_node *smv_apply_prefixes(smv_parser *parser, const char *letters, const token *first,
                             smv_node *operand);
smv_node *smv_quantify(smv_parser *parser, smv_op quantifier, const token *first,
                       const smv_node *path);

/* parse_primary.c */
smv_node *smv_parse_name(smv_parser *parser);
smv_node *smv_parse_path(smv_parser *parser);
smv_node *smv_parse_postfix(smv_parser *parser);

/* One or more of `element`, between commas. The list is in the scratch arena. */
smv_node_list smv_parse_list(smv_parser *parser, smv_node *(*element)(smv_parser *parser));

/* parse_number.c */
smv_node *smv_parse_number(smv_parser *parser);

/* parse_psl.c */
smv_node *smv_parse_psl(smv_parser *parser);

/* Whether `[*`, `[+]`, `[=` or `[->` comes next. */
bool smv_at_repetition(const smv_parser *parser);

/* parser.c: a node that runs from `first`, whose text it takes, to the latest token taken. */
smv_node *smv_node_new(smv_parser *parser, smv_op op, const token *first, size_t count,
                       const smv_node *const *operands);

#define smv_node_of(parser, op, first, ...)                                                        \
    smv_node_new(parser, op, first, sizeof((const smv_node *[]){__VA_ARGS__}) / sizeof(void *),    \
                 (const smv_node *[]){__VA_ARGS__})

/* Refuses the next token as a reserved word in the place of a name. */
_Noreturn void smv_refuse_reserved(smv_parser *parser);
