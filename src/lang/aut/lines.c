/* The lines of a .aut file. */
#include <inttypes.h>
#include <string.h>

#include "lang/aut/reader.h"
#include "lang/lexicon.h"
#include "lang/spelling.h"

enum {
    LEAST_LINE_BYTES = 7,       /* (0,a,0) */
    MOST_BARE_STATES = 1 << 24, /* beyond those that the transitions can name */
};

span aut_place(const aut_reader *from, const char *begin, const char *end)
{
    const char *start = from->line_start;
    const source *line =
        source_from_excerpt(from->messages->arena, from->path, start,
                            (size_t)(end - start) + strcspn(end, "\r\n"), from->line);
    uint32_t first = (uint32_t)(begin - start), last = (uint32_t)(end - start);
    return (span){line, first < line->length ? first : line->length,
                  last < line->length ? last : line->length};
}

static bool is_blank(char byte)
{
    return byte == ' ' || byte == '\t';
}

static bool ends_line(char byte)
{
    return byte == '\n' || byte == '\r' || !byte;
}

static const char *skip_blanks(const char *at)
{
    while (is_blank(*at))
        at++;
    return at;
}

static inline const char *skip_space(aut_reader *from, const char *at)
{
    for (; is_blank(*at) || *at == '\n' || *at == '\r'; at++) {
        if (*at == '\n' || (*at == '\r' && at[1] != '\n')) {
            from->line++;
            from->line_start = at + 1;
        }
    }
    return at;
}

static _Noreturn void refuse_unexpected(const aut_reader *from, const char *at, const char *wanted)
{
    bool is_over = at == from->end;
    span place = aut_place(from, at, at + !ends_line(*at));
    refuse_if_pasted(from->messages, place);
    refuse_with_hint(from->messages, place,
                     "the first line is `des (INITIAL, TRANSITIONS, STATES)`, and "
                     "each other is `(FROM, \"ACTION\", TO)`",
                     "expected %s%s", wanted, is_over ? ", but the file ends" : "");
}

static inline const char *expect(const aut_reader *from, const char *at, char mark,
                                 const char *wanted)
{
    if (*at != mark && *(at = skip_blanks(at)) != mark)
        refuse_unexpected(from, at, wanted);
    return at + 1;
}

/* A number past 2^32 comes out as some other such number. */
static inline const char *read_number(const aut_reader *from, const char *at, uint64_t *number)
{
    at = skip_blanks(at);
    if (!is_digit(*at))
        refuse_unexpected(from, at, "a number");
    uint64_t value = 0, seen = 0;
    for (; is_digit(*at); at++) {
        value = value * 10 + (uint64_t)(*at - '0');
        seen |= value;
    }
    *number = seen >> 32 ? seen : value;
    return at;
}

static _Noreturn void refuse_state(const aut_reader *from, span place)
{
    diagnose(from->messages, SEVERITY_ERROR, place, "there is no such state");
    diagnose_hint(from->messages, "the header gives %" PRIu64 " states, numbered from 0",
                  from->state_count);
    refuse_diagnosed(from->messages);
}

static inline const char *read_state(const aut_reader *from, const char *at, uint32_t *state)
{
    uint64_t number;
    const char *end = read_number(from, at, &number);
    if (number >= from->state_count)
        refuse_state(from, aut_place(from, skip_blanks(at), end));
    *state = (uint32_t)number;
    return end;
}

static const char *read_count(const aut_reader *from, const char *at, uint64_t *count, span *place)
{
    const char *end = read_number(from, at, count);
    *place = aut_place(from, skip_blanks(at), end);
    if (*count > GRAPH_MAX_COUNT)
        refuse(from->messages, *place, "this is more than the limit of %" PRIu32, GRAPH_MAX_COUNT);
    return end;
}

/* header: des ( INITIAL , TRANSITIONS , STATES ) */
static const char *read_header(aut_reader *from, const char *at)
{
    if (strncmp(at, "\xFF\xFE", 2) == 0 || strncmp(at, "\xFE\xFF", 2) == 0)
        refuse(from->messages, aut_place(from, at, at),
               "a pipe cannot be read as UTF-16; use UTF-8");
    if (strncmp(at, "des", 3) != 0)
        refuse_unexpected(from, at, "`des`");
    span initial_place, states_place;
    at = read_count(from, expect(from, at + 3, '(', "`(`"), &from->initial, &initial_place);
    at = read_count(from, expect(from, at, ',', "`,`"), &from->transition_count,
                    &from->transitions_place);
    at = read_count(from, expect(from, at, ',', "`,`"), &from->state_count, &states_place);
    at = expect(from, at, ')', "`)`");
    if (from->initial >= from->state_count)
        refuse_state(from, initial_place);
    uint64_t most = from->size_hint / LEAST_LINE_BYTES;
    most = from->size_hint && most < from->transition_count ? most : from->transition_count;
    if (from->state_count > 2 * most + MOST_BARE_STATES)
        refuse(from->messages, states_place,
               "there are far too few transitions to use this many states");
    graph_builder_reserve(&from->builder, from->size_hint ? most : 0);
    return at;
}

static inline const aut_meaning *meaning_of(aut_reader *from, const char *text, uint32_t length)
{
    uint64_t head = 0, middle = 0, tail = 0;
    if (length >= sizeof head) {
        memcpy(&head, text, sizeof head);
        memcpy(&middle, text + (length - sizeof middle) / 2, sizeof middle);
        memcpy(&tail, text + length - sizeof tail, sizeof tail);
    } else {
        for (uint32_t i = 0; i < length; i++)
            head = head << 8 | (unsigned char)text[i];
    }
    aut_meaning *slot = &from->recent[scramble(head + 3 * middle + 5 * tail) >> (64 - RECENT_BITS)];
    if (slot->length != length || memcmp(slot->text, text, length) != 0)
        *slot = aut_interpret(from, text, length);
    return slot;
}

/* An action may hold commas and quotes, so it runs up to the last comma of its line. */
static const char *find_last_comma(const aut_reader *from, const char *at)
{
    const char *end = at + strcspn(at, "\r\n");
    const char *comma = memrchr(at, ',', (size_t)(end - at));
    if (!comma)
        refuse_unexpected(from, end, "an action, a comma and a state");
    return comma;
}

static inline const char *read_action(aut_reader *from, const char *at, const aut_meaning **meant)
{
    const char *begin = skip_blanks(at), *comma = find_last_comma(from, begin), *end = comma;
    while (end > begin && is_blank(end[-1]))
        end--;
    if (*begin == '"') {
        if (end - begin < 2 || end[-1] != '"')
            refuse(from->messages, aut_place(from, begin, end), "this quotation is not closed");
        begin++;
        end--;
    } else if ((*begin & 0x80) && is_curly_quote(begin)) {
        refuse_character(from->messages, begin, aut_place(from, begin, end));
    }
    if (begin == end)
        refuse(from->messages, aut_place(from, at, comma + 1), "the action has no name");
    *meant = meaning_of(from, begin, (uint32_t)(end - begin));
    return comma + 1;
}

static void read_reserved(aut_reader *from, const char *begin, const char *end, uint32_t state,
                          aut_meaning meant, uint32_t target)
{
    graph *made = from->builder.graph;
    if (meant.kind == MEANS_LABEL) {
        if (state != target)
            refuse(from->messages, aut_place(from, begin, end),
                   "a label is a loop, from a state to itself");
        bits_add(made->labels.items[meant.number].states, state);
        return;
    }
    if (state != from->initial || state != from->state_count - 1)
        refuse(from->messages, aut_place(from, begin, end),
               "`%s` may leave only the header's initial state, which must be the last state",
               AUT_INITIAL);
    if (!from->root_place.source)
        from->root_place = aut_place(from, begin, end);
    if (target != state)
        vec_push(made->arena, &made->initial, target);
}

/* transition: ( FROM , ACTION , TO ) */
static inline const char *read_transition(aut_reader *from, const char *line)
{
    uint32_t state, target;
    const aut_meaning *meant;
    const char *at = read_state(from, expect(from, line, '(', "`(`"), &state);
    at = read_action(from, expect(from, at, ',', "`,`"), &meant);
    at = expect(from, read_state(from, at, &target), ')', "`)`");
    if (meant->kind == MEANS_ACTION)
        graph_builder_add(&from->builder, state, meant->number, target);
    else
        read_reserved(from, line, at, state, *meant, target);
    if (*at != '\n' && !ends_line(*(at = skip_blanks(at))))
        refuse_unexpected(from, at, "the end of the line");
    return at;
}

void aut_read_lines(aut_reader *from, const char *begin, const char *end)
{
    budget *budget = arena_budget(from->scratch);
    from->line_start = begin;
    from->end = end;
    const char *at = skip_space(from, begin);
    if (!from->state_count && at < end)
        at = read_header(from, at);
    for (; (at = skip_space(from, at)) < end; from->read_count++) {
        budget_spend(budget, 1);
        at = read_transition(from, at);
    }
}

/* The state that only points at the initial ones. */
static void drop_root(aut_reader *from)
{
    graph *made = from->builder.graph;
    uint32_t root = --made->state_count;
    bool is_used = made->first_edge[root] < made->first_edge[root + 1];
    for (uint32_t i = 0; i < graph_edge_count(made); i++)
        is_used |= made->edges[i].target == root;
    if (is_used)
        refuse(from->messages, from->root_place,
               "a state that `%s` leaves may have no ordinary transition", AUT_INITIAL);
    vec_each (label, &made->labels)
        bits_remove(label->states, root);
    uint64_t *is_listed = bits_new(from->scratch, root);
    size_t kept = 0;
    vec_each (state, &made->initial) {
        if (!bits_has(is_listed, *state))
            made->initial.items[kept++] = *state;
        bits_add(is_listed, *state);
    }
    made->initial.count = kept;
}

graph *aut_finish(aut_reader *from)
{
    if (!from->state_count)
        refuse_unexpected(from, from->end, "`des`");
    if (from->read_count != from->transition_count)
        refuse(from->messages, from->transitions_place,
               "the header gives %" PRIu64 " transitions, but the file has %" PRIu64,
               from->transition_count, from->read_count);
    graph *made = graph_builder_finish(&from->builder, (uint32_t)from->state_count);
    if (from->root_place.source)
        drop_root(from);
    else
        vec_push(made->arena, &made->initial, (uint32_t)from->initial);
    return made;
}
