/* What binds a name for a stretch of the model: quantifiers, choices and aliases. */
#include "lang/murphi/parser.h"

static const mu_binder *bind_name(mu_parser *parser, const token *word, const mu_type *type,
                                  mu_binder binder)
{
    mu_symbol *symbol = mu_declare(parser, word, MU_NAMES_BOUND, type);
    binder.symbol = symbol;
    symbol->binder = arena_copy(parser->arena, &binder, sizeof binder);
    if (binder.kind == MU_ALIAS && binder.from->kind == MU_CONSTANT) {
        symbol->kind = MU_NAMES_CONSTANT;
        symbol->value = binder.from->value;
    }
    return symbol->binder;
}

/* slots: NAME `:` reference */
const mu_binder *mu_parse_slots(mu_parser *parser)
{
    const token *word = cursor_expect(&parser->cursor, TOKEN_NAME);
    cursor_expect(&parser->cursor, M_COLON);
    const mu_node *multiset = mu_as_multiset(parser, mu_parse_expression(parser));
    mu_open_scope(parser);
    return bind_name(parser, word, multiset->type->index,
                     (mu_binder){.kind = MU_OVER_SLOTS, .from = multiset});
}

static void check_step(mu_parser *parser, const mu_binder *steps)
{
    const mu_node *from = steps->from, *to = steps->to, *by = steps->by;
    if (by->kind != MU_CONSTANT)
        return;
    if (by->value == 0)
        mu_refuse(parser, by->place, "a step of 0 never reaches the end");
    if (from->kind == MU_CONSTANT && to->kind == MU_CONSTANT && from->value != to->value &&
        (from->value < to->value) != (by->value > 0))
        mu_refuse(parser, by->place, "this step leads away from the end");
}

/* steps: expression `to` expression [`by` expression] */
static const mu_binder *parse_steps(mu_parser *parser, const token *word)
{
    mu_binder steps = {.kind = MU_OVER_STEPS};
    steps.from = mu_as_integer(parser, mu_parse_expression(parser), "the first value");
    cursor_expect(&parser->cursor, M_TO);
    steps.to = mu_as_integer(parser, mu_parse_expression(parser), "the last value");
    if (cursor_accept(&parser->cursor, M_BY)) {
        steps.by = mu_as_integer(parser, mu_parse_expression(parser), "the step");
        check_step(parser, &steps);
    } else {
        steps.by = mu_constant(parser, &MU_INTEGER, 1, steps.to->place);
    }
    return bind_name(parser, word, &MU_INTEGER, steps);
}

/* quantifier: NAME `:` type | NAME `:=` steps */
static const mu_binder *parse_quantifier(mu_parser *parser)
{
    const token *word = cursor_expect(&parser->cursor, TOKEN_NAME);
    mu_open_scope(parser);
    if (cursor_accept(&parser->cursor, M_ASSIGN))
        return parse_steps(parser, word);
    cursor_expect(&parser->cursor, M_COLON);
    const token *first = parser->cursor.next;
    const mu_type *type = mu_parse_type(parser);
    if (!mu_is_simple(type))
        mu_refuse(parser, cursor_since(&parser->cursor, first),
                  "a quantifier ranges over a simple type, not over records, arrays or multisets");
    return bind_name(parser, word, type, (mu_binder){.kind = MU_OVER_TYPE});
}

/* alias: NAME `:` expression */
static const mu_binder *parse_alias(mu_parser *parser)
{
    const token *word = cursor_expect(&parser->cursor, TOKEN_NAME);
    cursor_expect(&parser->cursor, M_COLON);
    const mu_node *meaning = mu_parse_expression(parser);
    mu_open_scope(parser);
    return bind_name(parser, word, meaning->type, (mu_binder){.kind = MU_ALIAS, .from = meaning});
}

/* binders: binder {[`;`] binder} [`;`] `do` */
static void parse_binders(mu_parser *parser, mu_binders *list,
                          const mu_binder *(*parse_one)(mu_parser *))
{
    do {
        vec_push(parser->arena, list, parse_one(parser));
        mu_skip_semicolons(parser);
    } while (cursor_at(&parser->cursor, TOKEN_NAME) && list->count < MU_MAX_NESTING);
    cursor_expect(&parser->cursor, M_DO);
}

void mu_parse_quantifiers(mu_parser *parser, mu_binders *list)
{
    parse_binders(parser, list, parse_quantifier);
}

void mu_parse_aliases(mu_parser *parser, mu_binders *list)
{
    parse_binders(parser, list, parse_alias);
}

const mu_node *mu_wrap(mu_parser *parser, mu_node_kind kind, mu_binders list, const mu_node *body,
                       span place)
{
    parser->model.is_for_cmurphi |= list.count > 1 && list.items[0]->kind != MU_ALIAS;
    while (list.count) {
        mu_close_scope(parser);
        body = mu_make(parser, (mu_node){.kind = kind,
                                         .type = body->type,
                                         .place = place,
                                         .operands = {body},
                                         .binder = vec_pop(&list)});
    }
    return body;
}
