#include <ctype.h>
#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

#include "graph/builder.h"
#include "lang/aut/aut.h"

enum {
    LEAST_LINE_BYTES = 7,       /* (0,a,0) */
    MOST_BARE_STATES = 1 << 24, /* beyond those that the transitions can name */
    RECENT_BITS = 10,
};

typedef enum {
    MEANS_ACTION,
    MEANS_LABEL,
    MEANS_INITIAL,
} meaning_kind;

/* What the middle of a line stands for. */
typedef struct {
    const char *text;
    uint32_t length;
    meaning_kind kind;
    uint32_t number; /* of the action or label */
} meaning;

typedef struct {
    const source *source;
    diagnostics *messages;
    arena *scratch;
    graph_builder builder;
    uint64_t initial, transition_count, state_count; /* as the header says */
    span initial_place, transitions_place;
    name_table labels;
    span root_place;                  /* the first line that gives an initial state */
    meaning recent[1 << RECENT_BITS]; /* most files have few actions, and repeat them */
} reader;

static span place_of(const reader *from, const char *begin, const char *end)
{
    const char *text = from->source->text;
    return (span){from->source, (uint32_t)(begin - text), (uint32_t)(end - text)};
}

static bool is_blank(char byte)
{
    return byte == ' ' || byte == '\t';
}

static bool is_digit(char byte)
{
    return (unsigned)(byte - '0') < 10;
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

static const char *skip_space(const char *at)
{
    while (is_blank(*at) || *at == '\n' || *at == '\r')
        at++;
    return at;
}

static _Noreturn void refuse_unexpected(const reader *from, const char *at, const char *wanted)
{
    bool is_over = at == from->source->text + from->source->length;
    diagnose(from->messages, SEVERITY_ERROR, place_of(from, at, at + !is_over), "expected %s%s",
             wanted, is_over ? ", but the file ends" : "");
    diagnose_hint(from->messages, "the first line is `des (INITIAL, TRANSITIONS, STATES)`, and "
                                  "each other is `(FROM, \"ACTION\", TO)`");
    refuse_diagnosed(from->messages);
}

static inline const char *expect(const reader *from, const char *at, char mark, const char *wanted)
{
    if (*at != mark && *(at = skip_blanks(at)) != mark)
        refuse_unexpected(from, at, wanted);
    return at + 1;
}

/* A number past 2^32 comes out as some other such number. */
static inline const char *read_number(const reader *from, const char *at, uint64_t *number)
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

static _Noreturn void refuse_state(const reader *from, span place)
{
    diagnose(from->messages, SEVERITY_ERROR, place, "there is no such state");
    diagnose_hint(from->messages, "the header gives %" PRIu64 " states, numbered from 0",
                  from->state_count);
    refuse_diagnosed(from->messages);
}

static inline const char *read_state(const reader *from, const char *at, uint32_t *state)
{
    uint64_t number;
    const char *end = read_number(from, at, &number);
    if (number >= from->state_count)
        refuse_state(from, place_of(from, skip_blanks(at), end));
    *state = (uint32_t)number;
    return end;
}

static const char *read_count(const reader *from, const char *at, uint64_t *count, span *place)
{
    const char *end = read_number(from, at, count);
    *place = place_of(from, skip_blanks(at), end);
    if (*count > GRAPH_MAX_COUNT)
        refuse(from->messages, *place, "this is more than the limit of %" PRIu32, GRAPH_MAX_COUNT);
    return end;
}

/* header: des ( INITIAL , TRANSITIONS , STATES ) */
static const char *read_header(reader *from)
{
    const char *at = skip_space(from->source->text);
    if (strncmp(at, "\xFF\xFE", 2) == 0 || strncmp(at, "\xFE\xFF", 2) == 0)
        refuse(from->messages, place_of(from, at, at), "this file is UTF-16; save it as UTF-8");
    if (strncmp(at, "des", 3) != 0)
        refuse_unexpected(from, at, "`des`");
    span states_place;
    at = read_count(from, expect(from, at + 3, '(', "`(`"), &from->initial, &from->initial_place);
    at = read_count(from, expect(from, at, ',', "`,`"), &from->transition_count,
                    &from->transitions_place);
    at = read_count(from, expect(from, at, ',', "`,`"), &from->state_count, &states_place);
    at = expect(from, at, ')', "`)`");
    if (from->initial >= from->state_count)
        refuse_state(from, from->initial_place);
    if (from->state_count > (uint64_t)from->source->length + MOST_BARE_STATES)
        refuse(from->messages, states_place, "the file is far too short to use this many states");
    return at;
}

static bool has_prefix(const char *text, size_t length, const char *prefix)
{
    return length >= strlen(prefix) && memcmp(text, prefix, strlen(prefix)) == 0;
}

static bool is_word(const char *text, size_t length, const char *word)
{
    return length == strlen(word) && has_prefix(text, length, word);
}

static const name *intern_unescaped(const reader *from, name_table *table, const char *text,
                                    const char *end)
{
    char *plain = arena_allocate(from->scratch, 1, (size_t)(end - text) + 1);
    size_t length = 0;
    for (; text < end; text++) {
        char digits[3] = {0};
        if (*text == '%' && end - text > 2)
            memcpy(digits, text + 1, 2);
        bool is_escape = isxdigit((unsigned char)digits[0]) && isxdigit((unsigned char)digits[1]) &&
                         strcmp(digits, "00") != 0;
        plain[length++] = (char)(is_escape ? strtol(digits, NULL, 16) : *text);
        text += is_escape ? 2 : 0;
    }
    return name_intern(table, plain, length);
}

static uint32_t find_label(reader *from, const char *text, const char *end)
{
    graph *made = from->builder.graph;
    const name *found = intern_unescaped(from, &from->labels, text, end);
    if (found->id == made->labels.count)
        vec_push(made->arena, &made->labels,
                 (graph_label){arena_string(made->arena, found->text, found->length),
                               bits_new(made->arena, from->state_count)});
    return found->id;
}

static meaning interpret(reader *from, const char *text, uint32_t length)
{
    graph *made = from->builder.graph;
    meaning meant = {text, length, MEANS_ACTION, SILENT_ACTION};
    const char *end = text + length;
    if (is_word(text, length, AUT_OTHER_SILENT_NAME)) {
        made->silent_spelling = AUT_OTHER_SILENT_NAME;
    } else if (!has_prefix(text, length, AUT_RESERVED)) {
        meant.number = name_intern(&made->actions, text, length)->id;
    } else if (has_prefix(text, length, AUT_ACTION)) {
        meant.number = intern_unescaped(from, &made->actions, text + strlen(AUT_ACTION), end)->id;
    } else if (has_prefix(text, length, AUT_LABEL)) {
        meant.kind = MEANS_LABEL;
        meant.number = find_label(from, text + strlen(AUT_LABEL), end);
    } else if (is_word(text, length, AUT_INITIAL)) {
        meant.kind = MEANS_INITIAL;
    } else {
        refuse(from->messages, place_of(from, text, end),
               "of the actions that begin with `%s`, there are only `%sNAME`, `%sNAME` and `%s`",
               AUT_RESERVED, AUT_LABEL, AUT_ACTION, AUT_INITIAL);
    }
    return meant;
}

static inline const meaning *meaning_of(reader *from, const char *text, uint32_t length)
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
    meaning *slot = &from->recent[scramble(head + 3 * middle + 5 * tail) >> (64 - RECENT_BITS)];
    if (slot->length != length || memcmp(slot->text, text, length) != 0)
        *slot = interpret(from, text, length);
    return slot;
}

/* An action may hold commas and quotes, so it runs up to the last comma of its line. */
static const char *find_last_comma(const reader *from, const char *at)
{
    const char *end = at + strcspn(at, "\r\n");
    const char *comma = memrchr(at, ',', (size_t)(end - at));
    if (!comma)
        refuse_unexpected(from, end, "an action, a comma and a state");
    return comma;
}

static inline const char *read_action(reader *from, const char *at, const meaning **meant)
{
    const char *begin = skip_blanks(at), *comma = find_last_comma(from, begin), *end = comma;
    while (end > begin && is_blank(end[-1]))
        end--;
    if (*begin == '"') {
        if (end - begin < 2 || end[-1] != '"')
            refuse(from->messages, place_of(from, begin, end), "this quotation is not closed");
        begin++;
        end--;
    }
    if (begin == end)
        refuse(from->messages, place_of(from, at, comma + 1), "the action has no name");
    *meant = meaning_of(from, begin, (uint32_t)(end - begin));
    return comma + 1;
}

static void read_reserved(reader *from, span line, uint32_t state, meaning meant, uint32_t target)
{
    graph *made = from->builder.graph;
    if (meant.kind == MEANS_LABEL) {
        if (state != target)
            refuse(from->messages, line, "a label is a loop, from a state to itself");
        bits_add(made->labels.items[meant.number].states, state);
        return;
    }
    if (state != from->initial || state != from->state_count - 1)
        refuse(from->messages, line,
               "`%s` may leave only the header's initial state, which must be the last state",
               AUT_INITIAL);
    if (!from->root_place.source)
        from->root_place = line;
    if (target != state)
        vec_push(made->arena, &made->initial, target);
}

/* transition: ( FROM , ACTION , TO ) */
static inline const char *read_transition(reader *from, const char *line)
{
    uint32_t state, target;
    const meaning *meant;
    const char *at = read_state(from, expect(from, line, '(', "`(`"), &state);
    at = read_action(from, expect(from, at, ',', "`,`"), &meant);
    at = expect(from, read_state(from, at, &target), ')', "`)`");
    if (meant->kind == MEANS_ACTION)
        graph_builder_add(&from->builder, state, meant->number, target);
    else
        read_reserved(from, place_of(from, line, at), state, *meant, target);
    if (*at != '\n' && !ends_line(*(at = skip_blanks(at))))
        refuse_unexpected(from, at, "the end of the line");
    return at;
}

/* The state that only points at the initial ones. */
static void drop_root(reader *from)
{
    graph *made = from->builder.graph;
    uint32_t root = (uint32_t)--from->state_count;
    for (size_t i = 0; i < from->builder.edges.count; i++)
        if (from->builder.sources.items[i] == root || from->builder.edges.items[i].target == root)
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

graph *aut_read(arena *arena, const source *text, diagnostics *messages)
{
    budget *budget = arena_budget(arena);
    struct arena *scratch = arena_open_scratch(budget);
    reader *from = arena_new(scratch, reader);
    from->source = text;
    from->messages = messages;
    from->scratch = from->labels.arena = scratch;
    graph *made = from->builder.graph = graph_new(arena);

    const char *at = read_header(from), *end = text->text + text->length;
    uint64_t most = text->length / LEAST_LINE_BYTES, count = 0;
    graph_builder_reserve(&from->builder,
                          from->transition_count < most ? from->transition_count : most);
    for (; (at = skip_space(at)) < end; count++) {
        budget_spend(budget, 1);
        at = read_transition(from, at);
    }
    if (count != from->transition_count)
        refuse(messages, from->transitions_place,
               "the header gives %" PRIu64 " transitions, but the file has %" PRIu64,
               from->transition_count, count);
    if (from->root_place.source)
        drop_root(from);
    else
        vec_push(arena, &made->initial, (uint32_t)from->initial);
    graph_builder_finish(&from->builder, (uint32_t)from->state_count);
    arena_close(scratch);
    return made;
}
