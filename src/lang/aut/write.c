#include <assert.h>
#include <inttypes.h>
#include <string.h>

#include "lang/aut/aut.h"
#include "lang/text.h"

enum {
    FLUSH_BYTES = 1 << 16,
    NUMBER_BYTES = 10,
    LINE_BYTES = 2 * NUMBER_BYTES + 8, /* but for the action */
};

typedef struct {
    arena *scratch;
    FILE *stream;
    text_buffer pending;
} writer;

static bool needs_escape(char byte)
{
    return (unsigned char)byte < ' ' || byte == '"';
}

/* What stands between the two states of a line. */
static text_buffer spell(arena *arena, const char *prefix, const char *text)
{
    text_buffer spelt = {0};
    text_append(arena, &spelt, ",\"", 2);
    text_append(arena, &spelt, prefix, strlen(prefix));
    for (; *text; text++) {
        if (*prefix && (needs_escape(*text) || *text == '%'))
            text_append(arena, &spelt, arena_format(arena, "%%%02X", (unsigned char)*text), 3);
        else
            text_append(arena, &spelt, text, 1);
    }
    text_append(arena, &spelt, "\",", 2);
    return spelt;
}

static text_buffer spell_action(arena *arena, const graph *of, uint32_t action)
{
    if (action == SILENT_ACTION)
        return spell(arena, "", of->silent_spelling ? of->silent_spelling : SILENT_ACTION_NAME);
    const char *text = of->actions.by_id.items[action]->text;
    bool is_plain = *text && strcmp(text, AUT_OTHER_SILENT_NAME) != 0 &&
                    strncmp(text, AUT_RESERVED, strlen(AUT_RESERVED)) != 0 &&
                    !strpbrk(text, "\r\n");
    return spell(arena, is_plain ? "" : AUT_ACTION, text);
}

static char *put_number(char *at, uint32_t number)
{
    char *end = at + 1;
    for (uint64_t bound = 10; number >= bound; bound *= 10)
        end++;
    for (char *digit = end; digit > at; number /= 10)
        *--digit = (char)('0' + number % 10);
    return end;
}

static void flush(writer *to)
{
    if (to->pending.count)
        (void)fwrite(to->pending.items, 1, to->pending.count, to->stream);
    to->pending.count = 0;
    budget_poll(arena_budget(to->scratch));
}

static void put_line(writer *to, uint32_t from, const text_buffer *action, uint32_t target)
{
    vec_reserve(to->scratch, &to->pending, to->pending.count + action->count + LINE_BYTES);
    assert(to->pending.items);
    char *at = to->pending.items + to->pending.count;
    *at++ = '(';
    at = put_number(at, from);
    at = put_number(mempcpy(at, action->items, action->count), target);
    *at++ = ')';
    *at++ = '\n';
    to->pending.count = (size_t)(at - to->pending.items);
    if (to->pending.count >= FLUSH_BYTES)
        flush(to);
}

static uint64_t count_holders(const graph *of, const graph_label *label)
{
    uint64_t count = 0;
    for (size_t i = 0; i < bits_words(of->state_count); i++) {
        uint64_t word = label->states[i];
        if (i == of->state_count / 64)
            word &= (UINT64_C(1) << of->state_count % 64) - 1;
        count += (uint64_t)__builtin_popcountll(word);
    }
    return count;
}

static void put_root(writer *to, const graph *of, const text_buffer *labels)
{
    uint32_t root = of->state_count;
    text_buffer initial = spell(to->scratch, "", AUT_INITIAL);
    vec_each (state, &of->initial)
        put_line(to, root, &initial, *state);
    if (!of->initial.count)
        put_line(to, root, &initial, root);
    for (size_t i = 0; i < of->labels.count; i++)
        if (!count_holders(of, &of->labels.items[i]))
            put_line(to, root, &labels[i], root);
}

bool aut_write(budget *budget, const graph *written, FILE *stream)
{
    writer to = {.scratch = arena_open_scratch(budget), .stream = stream};
    text_buffer *actions = arena_array(to.scratch, text_buffer, written->actions.by_id.count);
    for (uint32_t i = 0; i < written->actions.by_id.count; i++)
        actions[i] = spell_action(to.scratch, written, i);
    text_buffer *labels = arena_array(to.scratch, text_buffer, written->labels.count);
    uint64_t lines = graph_edge_count(written);
    bool has_root = written->initial.count != 1;
    for (size_t i = 0; i < written->labels.count; i++) {
        labels[i] = spell(to.scratch, AUT_LABEL, written->labels.items[i].name);
        uint64_t holders = count_holders(written, &written->labels.items[i]);
        has_root |= !holders;
        lines += holders ? holders : 1;
    }
    if (has_root)
        lines += written->initial.count ? written->initial.count : 1;

    (void)fprintf(stream, "des (%" PRIu32 ",%" PRIu64 ",%" PRIu32 ")\n",
                  has_root ? written->state_count : written->initial.items[0], lines,
                  written->state_count + has_root);
    for (uint32_t state = 0; state < written->state_count && !ferror(stream); state++) {
        for (size_t i = 0; i < written->labels.count; i++)
            if (bits_has(written->labels.items[i].states, state))
                put_line(&to, state, &labels[i], state);
        for (uint32_t i = written->first_edge[state]; i < written->first_edge[state + 1]; i++)
            put_line(&to, state, &actions[written->edges[i].action], written->edges[i].target);
    }
    if (has_root)
        put_root(&to, written, labels);
    flush(&to);
    arena_close(to.scratch);
    return !ferror(stream);
}
