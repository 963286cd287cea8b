#include "lang/ks/write.h"

#include <ctype.h>
#include <inttypes.h>
#include <string.h>

#include "lang/ks/tokens.h"

static bool is_plain(const char *text)
{
    const char *end = text;
    while (is_letter(*end) || is_digit(*end))
        end++;
    if (*end || !is_letter(*text))
        return false;
    for (size_t i = 0; i < KS_LEXICON.spelling_count; i++)
        if (strcmp(text, KS_LEXICON.spellings[i].text) == 0)
            return false;
    return strcmp(text, "system") != 0;
}

/* A text in quotes has no escapes. */
const char *ks_spelled(arena *arena, const char *text)
{
    if (is_plain(text))
        return text;
    char *quoted = arena_format(arena, "\"%s\"", text);
    for (char *at = quoted + 1; at[1]; at++)
        *at = (char)(*at == '"' ? '\'' : *at == '\\' || iscntrl((unsigned char)*at) ? ' ' : *at);
    return quoted;
}

static const char **name_states(arena *arena, const graph *of)
{
    const char **names = arena_array(arena, const char *, of->state_count);
    name_table taken = {.arena = arena};
    for (uint32_t state = 0; state < of->state_count; state++) {
        budget_spend(arena_budget(arena), 1);
        const char *text = of->describe ? of->describe(of, arena, state) : "";
        text = *text ? text : arena_format(arena, "s%" PRIu32, state);
        names[state] = ks_spelled(arena, text);
        while (name_intern(&taken, names[state], strlen(names[state]))->id < state) {
            text = arena_format(arena, "%s #%" PRIu32, text, state);
            names[state] = ks_spelled(arena, text);
        }
    }
    return names;
}

static void write_labels(arena *arena, const graph *of, const char *const *names, FILE *stream)
{
    vec_each (label, &of->labels) {
        const char *text = ks_spelled(arena, label->name);
        bool is_used = false;
        budget_spend(arena_budget(arena), of->state_count);
        for (uint32_t state = 0; state < of->state_count; state++) {
            if (bits_has(label->states, state)) {
                fprintf(stream, "%s {%s}\n", names[state], text);
                is_used = true;
            }
        }
        if (!is_used)
            fprintf(stream, "label %s = false\n", text);
    }
}

void ks_write(budget *budget, const graph *written, FILE *stream)
{
    arena *scratch = arena_open_scratch(budget);
    const char **names = name_states(scratch, written);
    const char **arrows = arena_array(scratch, const char *, written->actions.by_id.count);
    vec_each (action, &written->actions.by_id)
        arrows[(*action)->id] =
            (*action)->id == SILENT_ACTION
                ? "->"
                : arena_format(scratch, "-%s->", ks_spelled(scratch, (*action)->text));
    if (!written->initial.count)
        fputs("init none\ninitially false\n", stream);
    vec_each (state, &written->initial)
        fprintf(stream, "init %s\n", names[*state]);
    for (uint32_t state = 0; state < written->state_count; state++) {
        for (uint32_t i = written->first_edge[state]; i < written->first_edge[state + 1]; i++) {
            budget_spend(budget, 1);
            graph_edge edge = written->edges[i];
            fprintf(stream, "%s %s %s\n", names[state], arrows[edge.action], names[edge.target]);
        }
    }
    write_labels(scratch, written, names, stream);
    arena_close(scratch);
}
