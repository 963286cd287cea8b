#include "lang/spelling.h"
#include "lang/temporal_tokens.h"
#include "lang/text.h"

const char *temporal_unquoted(arena *arena, const char *quoted)
{
    char *plain = arena_string(arena, quoted, strlen(quoted)), *end = plain;
    for (const char *at = quoted + 1; at[1]; at++) {
        at += at[0] == '\\' && (at[1] == '"' || at[1] == '\\');
        *end++ = *at;
    }
    *end = '\0';
    return plain;
}

/* This is no error, since a formula that tells two systems apart may name an action of only one. */
static void warn_of_unknown(const temporal_host *host, const char *action, span place)
{
    spelling_guess guess = {.typed = action};
    vec_each (known, &host->actions->by_id)
        spelling_consider(&guess, (*known)->text);
    diagnose(host->messages, SEVERITY_WARNING, place,
             "the model has no action `%s`, so it is never taken", action);
    if (guess.closest)
        diagnose_hint(host->messages, "did you mean `%s`?", guess.closest);
}

/* `send` stands for `send(1)` and `send(2)`. Returns whether there is any such. */
static bool add_family(const temporal_host *host, const char *stem, index_vec *actions)
{
    size_t before = actions->count, length = strlen(stem);
    vec_each (known, &host->actions->by_id)
        if (strncmp((*known)->text, stem, length) == 0 && (*known)->text[length] == '(')
            vec_push(host->vocabulary->arena, actions, (*known)->id);
    return actions->count > before;
}

/* Returns whether the host knows of any. */
static bool add_hosts(const temporal_host *host, const piece *first, const piece *end,
                      index_vec *actions)
{
    const piece *rest = first + 1;
    while (rest < end && piece_is(rest, "["))
        rest = piece_after(rest);
    if (!host->find_actions || first->kind != PIECE_WORD || rest != end)
        return false;
    index_vec found = host->find_actions(host->context, span_join(first->place, end[-1].place));
    vec_each (action, &found)
        vec_push(host->vocabulary->arena, actions, *action);
    return found.count > 0;
}

/* One action: a string, or the text of its pieces as it stands. */
static void add_action(const temporal_host *host, const piece *first, const piece *end,
                       index_vec *actions)
{
    arena *arena = host->vocabulary->arena;
    if (first == end)
        refuse(host->messages, first->place, "expected the name of an action");
    span place = span_join(first->place, end[-1].place);
    const char *action =
        first->kind == PIECE_STRING && first + 1 == end
            ? temporal_unquoted(arena, first->text)
            : arena_string(arena, place.source->text + place.begin, place.end - place.begin);
    if (!host->actions)
        return;
    const name *known = name_find(host->actions, action, strlen(action));
    if (known)
        vec_push(arena, actions, known->id);
    else if (!add_family(host, action, actions))
        warn_of_unknown(host, action, place);
}

const expr *temporal_actions(const temporal_host *host, proposition_kind kind, const piece *first,
                             const piece *end)
{
    arena *arena = host->vocabulary->arena;
    if (first < end && piece_is(first, "@"))
        first++;
    bool is_bare = !piece_is(first - 1, "@");
    if (piece_is(first, "{") && piece_after(first) == end) {
        first++;
        end--;
    }
    proposition made = {.kind = kind};
    text_buffer list = {0};
    size_t count = 0;
    for (const piece *at = first;; first = ++at) {
        first += piece_is(first, "@");
        while (at < end && !piece_is(at, ","))
            at = piece_after(at);
        if (!is_bare || !add_hosts(host, first, at, &made.actions))
            add_action(host, first, at, &made.actions);
        span place = span_join(first->place, at[-1].place);
        text_append(arena, &list, ", ", count++ ? 2 : 0);
        text_append(arena, &list, place.source->text + place.begin, place.end - place.begin);
        if (at >= end)
            break;
    }
    made.text = arena_format(arena, count > 1 ? "@{%s}" : "@%s", list.items);
    if (kind == PROPOSITION_ENABLED)
        made.text = arena_format(arena, "enabled(%s)", made.text);
    return vocabulary_add(host->vocabulary, made);
}
