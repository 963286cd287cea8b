/* What stands at the top level of a model. */
#include "lang/promela/parser.h"

/* ---- Labels ---- */

static uint64_t label_key(const name *named, uint32_t expansion)
{
    return pair_key(expansion, named->id);
}

/* A `goto` means the label of its own inline call, or else of the nearest around it, or any. */
static void resolve_gotos(pml_parser *parser)
{
    diagnostics *messages = parser->cursor.messages;
    const uint32_t anywhere = (uint32_t)parser->outer_expansions.count;
    map labels = {0};
    vec_each (each, &parser->owner->labels) {
        map_value *slot =
            map_insert(parser->arena, &labels, label_key((*each)->name, (*each)->expansion));
        if (slot->pointer)
            refuse(messages, (*each)->place, "there is another label `%s`", (*each)->name->text);
        slot->pointer = *each;
        map_insert(parser->arena, &labels, label_key((*each)->name, anywhere))->pointer = *each;
    }
    vec_each (pending, &parser->gotos) {
        const name *wanted = pending->name->text;
        uint32_t expansion = pending->expansion;
        while (expansion && !map_find(&labels, label_key(wanted, expansion)))
            expansion = parser->outer_expansions.items[expansion];
        const map_value *found = map_find(&labels, label_key(wanted, expansion));
        found = found ? found : map_find(&labels, label_key(wanted, anywhere));
        if (!found)
            refuse(messages, pending->name->place, "there is no label `%s`", wanted->text);
        pending->jump->destination = found->pointer;
        pending->jump->destination->is_jumped_to = true;
    }
    parser->gotos.count = 0;
}

static void resolve_remote_labels(pml_parser *parser)
{
    while (parser->remote_labels.count) {
        const term *reference = vec_pop(&parser->remote_labels);
        bool exists = false;
        vec_each (each, &reference->proctype->labels)
            if ((*each)->name == reference->label->text)
                exists = (*each)->is_watched = true;
        if (!exists)
            refuse(parser->cursor.messages, reference->label->place, "`%s` has no label `%s`",
                   reference->proctype->name, reference->label->text->text);
    }
}

/* ---- Processes ---- */

static proctype *new_body(pml_parser *parser, const char *name, span place)
{
    proctype *made = arena_new(parser->arena, proctype);
    *made = (proctype){.name = name, .place = place, .priority = 1};
    return made;
}

static proctype *new_proctype(pml_parser *parser, const token *named)
{
    proctype *made = new_body(parser, named->text->text, named->place);
    made->number = (uint32_t)parser->model->proctypes.count;
    vec_push(parser->arena, &parser->model->proctypes, made);
    return made;
}

static void read_body(pml_parser *parser, proctype *of)
{
    parser->owner = of;
    parser->has_statements = false;
    of->body = pml_block(parser);
    of->end_place = parser->cursor.next[-1].place;
    of->is_defined = true;
    resolve_gotos(parser);
    parser->owner = NULL;
}

static void read_priority(pml_parser *parser, proctype *of)
{
    if (!cursor_accept(&parser->cursor, P_PRIORITY))
        return;
    of->priority = pml_constant(parser, (interval){1, UINT8_MAX}, "a priority");
    parser->model->has_priorities = true;
}

static void activate(pml_parser *parser, const proctype *started, cell count)
{
    for (cell i = 0; i < count; i++)
        vec_push(parser->arena, &parser->model->initial, started);
    if (parser->model->initial.count > MOST_PROCESSES)
        refuse(parser->cursor.messages, started->place, "there are more than %d processes",
               MOST_PROCESSES);
}

/* proctype := [ 'active' [ '[' constant ']' ] ] ( 'proctype' | 'D_proctype' ) NAME parameters
 *             [ 'priority' constant ] [ 'provided' '(' expression ')' ] block */
static void read_proctype(pml_parser *parser)
{
    token_cursor *cursor = &parser->cursor;
    cell count = cursor_accept(cursor, P_ACTIVE);
    if (count && cursor_at(cursor, P_OPEN_BRACKET)) {
        const token *opening = pml_open(parser, P_OPEN_BRACKET);
        count = pml_constant(parser, (interval){0, MOST_PROCESSES}, "the number of processes");
        pml_close(parser, P_CLOSE_BRACKET, opening);
    }
    if (!cursor_accept(cursor, P_D_PROCTYPE))
        cursor_expect(cursor, P_PROCTYPE);
    proctype *read = pml_find(parser, cursor_expect(cursor, TOKEN_NAME)->text)->proctype;
    scope parameters = {.outer = parser->scope};
    parser->scope = &parameters;
    parser->owner = read;
    pml_parameters(parser);
    read_priority(parser, read);
    if (cursor_accept(cursor, P_PROVIDED)) {
        read->provided = pml_expression(parser);
        if (read->provided->runs)
            refuse(cursor->messages, read->provided->place, "`provided` cannot hold a `run`");
    }
    read_body(parser, read);
    parser->scope = parameters.outer;
    activate(parser, read, count);
}

/* init := 'init' [ 'priority' constant ] block */
static void read_init(pml_parser *parser)
{
    proctype *read = new_proctype(parser, cursor_take(&parser->cursor));
    read_priority(parser, read);
    read_body(parser, read);
    activate(parser, read, 1);
}

static void check_runs(pml_parser *parser)
{
    vec_each (run, &parser->model->runs) {
        size_t wanted = (*run)->proctype->parameters.count, given = (*run)->operands.count;
        /* The priority of a proctype is only for its `active` processes. */
        parser->model->sets_priorities |= (*run)->proctype->priority != 1;
        if (given != wanted)
            refuse(parser->cursor.messages, (*run)->place, "`%s` takes %zu value%s, but gets %zu",
                   (*run)->proctype->name, wanted, wanted == 1 ? "" : "s", given);
    }
}

/* ---- Claims ---- */

/* claim := 'ltl' [ NAME ] '{' formula '}' | ( 'never' [ NAME ] | 'trace' | 'notrace' ) block */
static void read_claim(pml_parser *parser)
{
    token_cursor *cursor = &parser->cursor;
    promela_syntax *model = parser->model;
    const token *keyword = cursor_take(cursor);
    claim read = {.place = keyword->place, .text = keyword->text->text};
    if (!cursor_at(cursor, P_OPEN_BRACE))
        read.name = cursor_take(cursor)->text->text;
    if (keyword->kind == P_LTL) {
        const token *opening = cursor_expect(cursor, P_OPEN_BRACE);
        parser->in_formula = true;
        read.formula = pml_expression(parser);
        parser->in_formula = false;
        read.text = pml_text_since(parser, opening + 1);
        while (cursor_accept(cursor, P_SEMICOLON))
            continue;
        cursor_close(cursor, P_CLOSE_BRACE, opening);
        vec_push(parser->arena, &model->claims, read);
        return;
    }
    read.never = new_body(parser, read.text, read.place);
    parser->in_claim = true;
    read_body(parser, read.never);
    parser->in_claim = false;
    if (keyword->kind == P_NEVER) {
        vec_push(parser->arena, &model->claims, read);
        return;
    }
    if (read.never->locals.variables.count)
        refuse(cursor->messages, keyword->place, "a `%s` has no variables of its own", read.text);
    if (model->trace)
        refuse(cursor->messages, keyword->place, "a model has only one `trace` or `notrace`");
    model->trace = read.never;
    model->trace_is_forbidden = keyword->kind == P_NOTRACE;
}

/* ---- The whole ---- */

/* A proctype may be named before it is defined. */
static void survey(pml_parser *parser)
{
    diagnostics *messages = parser->cursor.messages;
    for (const token *each = parser->cursor.first; each->kind != TOKEN_END; each++) {
        if (each->kind == P_EMBEDDED_C) {
            diagnose(messages, SEVERITY_ERROR, each->place,
                     "`%s` embeds C, which Kripke does not run", each->text->text);
            diagnose_hint(messages, "write it in Promela, with `d_step` or `inline`");
            refuse_diagnosed(messages);
        }
        if ((each->kind == P_PROCTYPE || each->kind == P_D_PROCTYPE) && each[1].kind == TOKEN_NAME)
            pml_declare(parser, each + 1, SYMBOL_PROCTYPE)->proctype =
                new_proctype(parser, each + 1);
    }
}

typedef VEC(token *) token_starts;

/* Claims are read last, since they may name whatever the model declares. */
static void unit(pml_parser *parser, token_starts *claims)
{
    token_cursor *cursor = &parser->cursor;
    switch (cursor->next->kind) {
    case P_SEMICOLON:
        cursor_take(cursor);
        break;
    case P_ACTIVE:
    case P_PROCTYPE:
    case P_D_PROCTYPE:
        read_proctype(parser);
        break;
    case P_INIT:
        read_init(parser);
        break;
    case P_TYPEDEF:
        pml_typedef(parser);
        break;
    case P_INLINE:
        pml_inline_definition(parser);
        break;
    case P_LTL:
    case P_NEVER:
    case P_TRACE:
    case P_NOTRACE:
        vec_push(parser->arena, claims, cursor->next);
        cursor_take(cursor);
        if (!cursor_accept(cursor, TOKEN_NAME))
            cursor_accept(cursor, P_DISCARD);
        cursor_skip_brackets(cursor, P_OPEN_BRACE, P_CLOSE_BRACE);
        break;
    default:
        if (!pml_at_declaration(parser))
            cursor_refuse(cursor, "a declaration, a proctype or a claim");
        pml_declaration(parser, NULL);
    }
}

void pml_model(pml_parser *parser)
{
    token_cursor *cursor = &parser->cursor;
    survey(parser);
    token_starts claims = {0};
    while (!cursor_at(cursor, TOKEN_END))
        unit(parser, &claims);
    span end = cursor->next->place;
    vec_each (start, &claims) {
        cursor->next = *start;
        read_claim(parser);
    }
    vec_each (each, &parser->model->proctypes)
        if (!(*each)->is_defined)
            refuse(cursor->messages, (*each)->place, "a proctype belongs at the top level");
    check_runs(parser);
    resolve_remote_labels(parser);
    if (!parser->model->initial.count) {
        diagnose(cursor->messages, SEVERITY_ERROR, end, "the model starts no process");
        diagnose_hint(cursor->messages, "it needs an `init` or an `active proctype`");
        refuse_diagnosed(cursor->messages);
    }
}

const term *pml_condition(pml_parser *parser)
{
    parser->remote_labels.count = 0;
    parser->in_formula = true;
    const term *read = pml_disjunction(parser);
    cursor_expect(&parser->cursor, TOKEN_END);
    if (read->is_temporal)
        refuse(parser->cursor.messages, read->place, "a condition has no temporal operators");
    resolve_remote_labels(parser);
    return read;
}
