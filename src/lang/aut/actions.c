/* What the middle of a line stands for. */
#include <ctype.h>
#include <stdlib.h>
#include <string.h>

#include "lang/aut/reader.h"

static bool has_prefix(const char *text, size_t length, const char *prefix)
{
    return length >= strlen(prefix) && memcmp(text, prefix, strlen(prefix)) == 0;
}

static bool is_word(const char *text, size_t length, const char *word)
{
    return length == strlen(word) && has_prefix(text, length, word);
}

static const name *intern_unescaped(const aut_reader *from, name_table *table, const char *text,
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

static uint32_t find_label(aut_reader *from, const char *text, const char *end)
{
    graph *made = from->builder.graph;
    const name *found = intern_unescaped(from, &from->labels, text, end);
    if (found->id == made->labels.count)
        vec_push(made->arena, &made->labels,
                 (graph_label){arena_string(made->arena, found->text, found->length),
                               bits_new(made->arena, from->state_count)});
    return found->id;
}

static aut_meaning interpret(aut_reader *from, const char *text, uint32_t length)
{
    graph *made = from->builder.graph;
    aut_meaning meant = {text, length, MEANS_ACTION, SILENT_ACTION};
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
        refuse(from->messages, aut_place(from, text, end),
               "of the actions that begin with `%s`, there are only `%sNAME`, `%sNAME` and `%s`",
               AUT_RESERVED, AUT_LABEL, AUT_ACTION, AUT_INITIAL);
    }
    return meant;
}

aut_meaning aut_interpret(aut_reader *from, const char *text, uint32_t length)
{
    const name *spelling = name_intern(&from->spellings, text, length);
    if (spelling->id == from->meanings.count) {
        vec_push(from->scratch, &from->meanings, interpret(from, text, length));
        vec_last(&from->meanings).text = spelling->text;
    }
    return from->meanings.items[spelling->id];
}
