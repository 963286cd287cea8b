/* What stands for other statements: `for`, `select` and inlines. */
#include "lang/promela/parser.h"

enum {
    MOST_TOKENS_ADDED = 1 << 22, /* by all inlines */
    MOST_SELECTED_AT_ONCE = 32,  /* as in SPIN, a wider `select` counts up step by step */
};

/* A variable that runs through values, with the texts that traces show. */
typedef struct {
    const term *counter, *low, *high;
    const char *counter_text, *low_text, *high_text;
    span place;
} counting;

static const term *read_with_text(pml_parser *parser, const char **text)
{
    const token *first = parser->cursor.next;
    const term *read = pml_expression(parser);
    *text = pml_text_since(parser, first);
    return read;
}

/* bounds := ':' expression '..' expression */
static void read_bounds(pml_parser *parser, counting *range)
{
    cursor_expect(&parser->cursor, P_COLON);
    range->low = read_with_text(parser, &range->low_text);
    cursor_expect(&parser->cursor, P_RANGE);
    range->high = read_with_text(parser, &range->high_text);
}

static statement *set_counter(pml_parser *parser, const counting *range, const term *value,
                              const char *text)
{
    return pml_assignment(parser, range->counter, value, range->place,
                          arena_format(parser->arena, "%s = %s", range->counter_text, text));
}

/* Sets the counter in `steps`, and returns `do :: counter op high -> body; counter++ :: exit od`.
 */
static statement *count_up(pml_parser *parser, const counting *range, code_op op, sequence body,
                           sequence *steps)
{
    arena *owner = parser->arena;
    span place = range->place;
    vec_push(owner, steps, set_counter(parser, range, range->low, range->low_text));
    statement *test =
        pml_statement_new(parser, DO_CONDITION, place,
                          arena_format(owner, "%s %s %s", range->counter_text,
                                       op == CODE_LESS ? "<" : "<=", range->high_text));
    vec_push(owner, &test->terms, pml_binary(parser, op, range->counter, range->high, place));
    sequence again = {0}, exit = {0};
    vec_push(owner, &again, test);
    vec_each (each, &body)
        vec_push(owner, &again, *each);
    const term *raised =
        pml_binary(parser, CODE_ADD, range->counter, pml_number(parser, 1, place), place);
    vec_push(owner, &again,
             pml_assignment(parser, range->counter, raised, place,
                            arena_format(owner, "%s++", range->counter_text)));
    if (body.count)
        vec_push(owner, &exit, pml_statement_new(parser, DO_ELSE, place, "else"));
    vec_push(owner, &exit, pml_statement_new(parser, DO_BREAK, place, "break"));
    statement *loop = pml_statement_new(parser, DO_LOOP, place, "do");
    vec_push(owner, &loop->parts, again);
    vec_push(owner, &loop->parts, exit);
    return loop;
}

/* Each round takes a message from the channel and puts it back. */
static void visit_messages(pml_parser *parser, const token *keyword, const term_vec *message,
                           counting *range, sequence *body)
{
    const char *channel_text = NULL;
    const term *channel = pml_as_channel(parser, read_with_text(parser, &channel_text));
    for (statement_kind kind = DO_RECEIVE; kind >= DO_SEND; kind--) {
        const char *text = arena_format(parser->arena, "%s%c%s", channel_text,
                                        kind == DO_SEND ? '!' : '?', range->counter_text);
        statement *transfer = pml_statement_new(parser, kind, range->place, text);
        vec_push(parser->arena, &transfer->terms, channel);
        vec_each (field, message)
            vec_push(parser->arena, &transfer->terms, pml_as_target(parser, *field));
        vec_push(parser->arena, body, transfer);
    }
    term_vec counter = {0};
    pml_scalars_of(parser, pml_hidden_counter(parser, keyword), &counter);
    range->counter = counter.items[0];
    range->counter_text = "for";
    range->high = pml_term(parser, TERM_LENGTH, range->place, channel, NULL);
    range->high_text = arena_format(parser->arena, "len(%s)", channel_text);
}

/* The length of the array that the text up to `)` names, which is then taken; or 0. */
static uint32_t whole_array(pml_parser *parser)
{
    token *next = parser->cursor.next;
    const symbol *named = next->kind == TOKEN_NAME ? pml_find(parser, next->text) : NULL;
    while (named && named->kind == SYMBOL_DATA) {
        next++;
        for (size_t depth = 0; next->kind != TOKEN_END && (depth || next->kind == P_OPEN_BRACKET);
             next++) {
            depth += next->kind == P_OPEN_BRACKET;
            depth -= next->kind == P_CLOSE_BRACKET;
        }
        if (next->kind == P_CLOSE && next[-1].kind == TOKEN_NAME && named->length) {
            parser->cursor.next = next;
            return named->length;
        }
        const record_type *record = next->kind == P_DOT ? named->record : NULL;
        named = NULL;
        next++;
        for (size_t i = 0; record && i < record->members.count; i++)
            if (record->members.items[i]->name->text == next->text)
                named = record->members.items[i];
    }
    return 0;
}

/* for := 'for' '(' reference ( bounds | 'in' ARRAY | 'in' channel ) ')' block */
statement *pml_for(pml_parser *parser, sequence *steps)
{
    token_cursor *cursor = &parser->cursor;
    const token *keyword = cursor_take(cursor), *opening = pml_open(parser, P_OPEN);
    term_vec counted = {0};
    pml_argument(parser, &counted, pml_primary);
    counting range = {.counter = counted.items[0],
                      .counter_text = pml_text_since(parser, opening + 1),
                      .place = cursor_since(cursor, keyword)};
    sequence body = {0};
    code_op op = CODE_AT_MOST;
    if (cursor_at_word(cursor, "in")) {
        cursor_take(cursor);
        op = CODE_LESS;
        range.low = pml_number(parser, 0, range.place);
        range.low_text = "0";
        uint32_t length = whole_array(parser);
        range.high = pml_number(parser, (cell)length, range.place);
        range.high_text = arena_format(parser->arena, "%u", length);
        if (!length)
            visit_messages(parser, keyword, &counted, &range, &body);
    } else {
        read_bounds(parser, &range);
    }
    if (counted.count > 1 && !body.count)
        refuse(cursor->messages, range.counter->place, "a record cannot count");
    pml_close(parser, P_CLOSE, opening);
    parser->loop_depth++;
    sequence written = pml_block(parser);
    parser->loop_depth--;
    vec_each (each, &written)
        vec_push(parser->arena, &body, *each);
    return count_up(parser, &range, op, body, steps);
}

/* select := 'select' '(' reference bounds ')' */
statement *pml_select(pml_parser *parser, sequence *steps)
{
    const token *keyword = cursor_take(&parser->cursor), *opening = pml_open(parser, P_OPEN);
    counting range = {0};
    range.counter = read_with_text(parser, &range.counter_text);
    read_bounds(parser, &range);
    pml_close(parser, P_CLOSE, opening);
    range.place = cursor_since(&parser->cursor, keyword);
    int64_t low = range.low->value, high = range.high->value;
    if (range.low->kind != TERM_CONSTANT || range.high->kind != TERM_CONSTANT || high < low ||
        high - low > MOST_SELECTED_AT_ONCE)
        return count_up(parser, &range, CODE_LESS, (sequence){0}, steps);
    statement *choice = pml_statement_new(parser, DO_IF, range.place, "select");
    for (int64_t value = low; value <= high; value++) {
        sequence option = {0};
        vec_push(parser->arena, &option,
                 set_counter(parser, &range, pml_number(parser, (cell)value, range.place),
                             arena_format(parser->arena, "%d", (cell)value)));
        vec_push(parser->arena, &choice->parts, option);
    }
    return choice;
}

/* ---- Inlines ---- */

/* inline := 'inline' NAME '(' [ NAME { ',' NAME } ] ')' '{' ... '}' */
void pml_inline_definition(pml_parser *parser)
{
    token_cursor *cursor = &parser->cursor;
    cursor_take(cursor);
    symbol *made = pml_declare(parser, cursor_expect(cursor, TOKEN_NAME), SYMBOL_INLINE);
    const token *opening = cursor_expect(cursor, P_OPEN);
    if (!cursor_at(cursor, P_CLOSE))
        do
            vec_push(parser->arena, &made->parameters, cursor_expect(cursor, TOKEN_NAME)->text);
        while (cursor_accept(cursor, P_COMMA));
    cursor_close(cursor, P_CLOSE, opening);
    made->body = cursor->next;
    cursor_skip_brackets(cursor, P_OPEN_BRACE, P_CLOSE_BRACE);
    made->body_end = cursor->next;
}

typedef VEC(const token *) token_marks;

/* The opening bracket, each comma between two arguments, and the closing bracket. */
static token_marks mark_arguments(pml_parser *parser)
{
    token_cursor *cursor = &parser->cursor;
    token_marks marks = {0};
    vec_push(parser->arena, &marks, cursor_expect(cursor, P_OPEN));
    if (cursor_accept(cursor, P_CLOSE))
        return marks;
    for (size_t depth = 1; depth;) {
        if (cursor_at(cursor, TOKEN_END))
            cursor_close(cursor, P_CLOSE, marks.items[0]);
        const token *next = cursor_take(cursor);
        depth += next->kind == P_OPEN;
        depth -= next->kind == P_CLOSE;
        if (!depth || (depth == 1 && next->kind == P_COMMA))
            vec_push(parser->arena, &marks, next);
    }
    return marks;
}

/* As in SPIN, an argument is put in as text, without brackets. */
static token *substitute(pml_parser *parser, const symbol *called, token_marks marks)
{
    VEC(token) result = {0};
    for (const token *each = called->body; each < called->body_end; each++) {
        size_t i = 0;
        while (i < called->parameters.count && called->parameters.items[i] != each->text)
            i++;
        bool is_parameter = i < called->parameters.count;
        const token *first = is_parameter ? marks.items[i] + 1 : each;
        for (const token *put = first; put < (is_parameter ? marks.items[i + 1] : each + 1);
             put++) {
            if (++parser->tokens_added > MOST_TOKENS_ADDED)
                refuse(parser->cursor.messages, marks.items[0]->place,
                       "the inlines grow to more than %d words and signs", MOST_TOKENS_ADDED);
            vec_push(parser->arena, &result,
                     (token){.kind = put->kind,
                             .follows_space = (put == first ? each : put)->follows_space,
                             .starts_line = put == first && each->starts_line,
                             .text = put->text,
                             .place = each->place});
        }
    }
    token end = called->body_end[-1];
    end.kind = TOKEN_END;
    vec_push(parser->arena, &result, end);
    return result.items;
}

statement *pml_inline_call(pml_parser *parser, const term *result)
{
    token_cursor *cursor = &parser->cursor;
    const token *named = cursor_take(cursor);
    symbol *called = pml_find(parser, named->text);
    token_marks marks = mark_arguments(parser);
    size_t wanted = called->parameters.count;
    if (marks.count - 1 != wanted)
        refuse(cursor->messages, named->place, "`%s` takes %zu argument%s, but gets %zu",
               named->text->text, wanted, wanted == 1 ? "" : "s", marks.count - 1);
    if (called->is_expanding)
        refuse(cursor->messages, named->place, "an inline cannot call itself");

    token_cursor outer = *cursor;
    const term *outer_result = parser->result;
    cursor->first = cursor->next = substitute(parser, called, marks);
    vec_push(parser->arena, &parser->outer_expansions, parser->expansion);
    parser->expansion = (uint32_t)parser->outer_expansions.count - 1;
    parser->result = result ? result : outer_result;
    called->is_expanding = true;
    statement *made = pml_statement_new(parser, DO_BLOCK, named->place, named->text->text);
    vec_push(parser->arena, &made->parts, pml_block(parser));
    called->is_expanding = false;
    parser->result = outer_result;
    parser->expansion = parser->outer_expansions.items[parser->expansion];
    *cursor = outer;
    return made;
}
