/* Conditions on the states of a graph. */
#include <string.h>

#include "check/graph/form.h"
#include "graph/transform.h"
#include "lang/spelling.h"

/* The name that a stretch of text gives: itself or, if it is one string, what that quotes. */
static const char *name_in(arena *arena, span text)
{
    const char *begin = text.source->text + text.begin;
    size_t length = text.end - text.begin, kept = 0;
    char *plain = arena_allocate(arena, 1, length + 1);
    size_t at = 1;
    for (; *begin == '"' && at < length && begin[at] != '"'; at++) {
        at += begin[at] == '\\' && (begin[at + 1] == '"' || begin[at + 1] == '\\');
        plain[kept++] = begin[at];
    }
    return *begin == '"' && at + 1 == length ? plain : arena_string(arena, begin, length);
}

static _Noreturn void refuse_unknown(const graph_system *system, const char *typed, span place)
{
    diagnose(system->messages, SEVERITY_ERROR, place, "the model has no label `%s`", typed);
    spelling_guess guess = {.typed = typed};
    vec_each (label, &system->graph->labels)
        spelling_consider(&guess, label->name);
    if (name_find(&system->graph->actions, typed, strlen(typed)))
        diagnose_hint(system->messages, "that is an action: `@%s` says that it is taken", typed);
    else if (guess.closest)
        diagnose_hint(system->messages, "did you mean `%s`?", guess.closest);
    refuse_diagnosed(system->messages);
}

static const expr *read_label(void *context, span text)
{
    const graph_system *system = context;
    const char *typed = name_in(system->messages->arena, text);
    const graph_label *found = graph_find_label(system->graph, typed);
    if (!found)
        refuse_unknown(system, typed, text);
    return vocabulary_add(system->vocabulary,
                          (proposition){.kind = PROPOSITION_CONDITION, .text = found->name});
}

/* A label that is named like a constant is written in quotes. */
static bool is_label(void *context, span word)
{
    const graph_system *system = context;
    const char *typed = name_in(system->messages->arena, word);
    return strcmp(typed, "true") != 0 && strcmp(typed, "false") != 0 &&
           graph_find_label(system->graph, typed);
}

temporal_host graph_host(graph_system *of)
{
    return (temporal_host){.vocabulary = of->vocabulary,
                           .actions = &of->graph->actions,
                           .messages = of->messages,
                           .context = of,
                           .read_condition = read_label,
                           .is_declared = is_label};
}

static bool names_action(const proposition *said, uint32_t action)
{
    vec_each (named, &said->actions)
        if (*named == action)
            return true;
    return false;
}

static bool is_true(const graph *in, const proposition *said, uint32_t state, uint32_t action)
{
    switch (said->kind) {
    case PROPOSITION_CONDITION:
        return bits_has(graph_find_label(in, said->text)->states, state);
    case PROPOSITION_TAKEN:
        return names_action(said, action);
    case PROPOSITION_DEADLOCK:
        return in->first_edge[state] == in->first_edge[state + 1];
    default:
        for (uint32_t i = in->first_edge[state]; i < in->first_edge[state + 1]; i++)
            if (names_action(said, in->edges[i].action))
                return true;
        return false;
    }
}

bool graph_satisfies(const graph_system *of, const expr *condition, uint32_t state, uint32_t action,
                     bool *values)
{
    for (size_t i = 0; i < of->vocabulary->propositions.count; i++)
        values[i] = is_true(of->graph, &of->vocabulary->propositions.items[i], state, action);
    return vocabulary_evaluate(condition, values);
}
