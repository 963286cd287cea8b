#include "lang/hoa/hoa.h"
#include "lang/text.h"

typedef struct {
    arena *arena;
    const vocabulary *words;
    text_buffer propositions, aliases, body;
    size_t proposition_count;
    map names; /* by condition: its number or alias */
} writer;

static void put(writer *out, text_buffer *to, const char *text)
{
    text_append(out->arena, to, text, strlen(text));
}

static void put_quoted(writer *out, text_buffer *to, const char *text)
{
    put(out, to, " \"");
    for (; *text; text++) {
        put(out, to, *text == '"' || *text == '\\' ? "\\" : "");
        text_append(out->arena, to, text, 1);
    }
    put(out, to, "\"");
}

static const char *name_of(writer *out, const expr *condition);

static const char *spelled_out(writer *out, const expr *condition)
{
    const char *parts[3] = {"", "", ""};
    for (size_t i = 0; i < 3 && condition->operands[i]; i++)
        parts[i] = name_of(out, condition->operands[i]);
    const char *p = parts[0], *q = parts[1];
    switch (condition->op) {
    case EXPR_NOT:
        return arena_format(out->arena, "!%s", p);
    case EXPR_AND:
    case EXPR_OR:
        return arena_format(out->arena, "%s %c %s", p, condition->op == EXPR_AND ? '&' : '|', q);
    case EXPR_IF:
        return arena_format(out->arena, "%s & %s | !%s & %s", p, q, p, parts[2]);
    case EXPR_XOR:
        return arena_format(out->arena, "%s & !%s | !%s & %s", p, q, p, q);
    default:
        return arena_format(out->arena, "%s & %s | !%s & !%s", p, q, p, q);
    }
}

static const char *name_of(writer *out, const expr *condition)
{
    if (condition->op == EXPR_CONSTANT)
        return condition->number ? "t" : "f";
    const map_value *known = map_find(&out->names, condition->id);
    if (known)
        return known->constant;
    const char *made;
    if (condition->op == EXPR_VARIABLE) {
        put_quoted(out, &out->propositions, out->words->propositions.items[condition->number].text);
        made = arena_format(out->arena, "%zu", out->proposition_count++);
    } else {
        made = arena_format(out->arena, "@c%u", condition->id);
        put(out, &out->aliases,
            arena_format(out->arena, "Alias: %s %s\n", made, spelled_out(out, condition)));
    }
    return map_insert(out->arena, &out->names, condition->id)->constant = made;
}

static void put_edge(writer *out, const automaton *of, const automaton_edge *edge)
{
    const char *separator = "[";
    for (size_t i = 0; i < of->atoms.count; i++) {
        if (!((edge->must | edge->must_not) >> i & 1))
            continue;
        put(out, &out->body, separator);
        put(out, &out->body, edge->must >> i & 1 ? "" : "!");
        put(out, &out->body, name_of(out, of->atoms.items[i]));
        separator = "&";
    }
    put(out, &out->body,
        arena_format(out->arena, "%s] %u", *separator == '[' ? "[t" : "", edge->target));
    separator = " {";
    for (uint32_t mark = 0; mark < of->mark_count; mark++) {
        if (edge->marks >> mark & 1) {
            put(out, &out->body, arena_format(out->arena, "%s%u", separator, mark));
            separator = " ";
        }
    }
    put(out, &out->body, edge->marks ? "}\n" : "\n");
}

static void put_acceptance(writer *out, text_buffer *to, uint32_t count)
{
    put(out, to,
        count > 1 ? arena_format(out->arena, "acc-name: generalized-Buchi %u\n", count)
        : count   ? "acc-name: Buchi\n"
                  : "acc-name: all\n");
    put(out, to, arena_format(out->arena, "Acceptance: %u%s", count, count ? "" : " t"));
    for (uint32_t mark = 0; mark < count; mark++)
        put(out, to, arena_format(out->arena, "%cInf(%u)", mark ? '&' : ' ', mark));
}

const char *hoa_write(arena *arena, const automaton *of, const vocabulary *words, const char *name)
{
    writer out = {.arena = arena, .words = words};
    put(&out, &out.propositions, "");
    put(&out, &out.aliases, "");
    put(&out, &out.body, "");
    vec_each (atom, &of->atoms)
        name_of(&out, *atom);
    for (size_t state = 0; state < of->states.count; state++) {
        put(&out, &out.body, arena_format(arena, "State: %zu", state));
        if (of->states.items[state].name)
            put_quoted(&out, &out.body, of->states.items[state].name);
        put(&out, &out.body, "\n");
        vec_each (edge, &of->states.items[state].edges)
            put_edge(&out, of, edge);
    }
    text_buffer head = {0};
    put(&out, &head, name ? "HOA: v1\nname:" : "HOA: v1");
    if (name)
        put_quoted(&out, &head, name);
    put(&out, &head, arena_format(arena, "\nStates: %zu\n", of->states.count));
    vec_each (state, &of->initial)
        put(&out, &head, arena_format(arena, "Start: %u\n", *state));
    put(&out, &head,
        arena_format(arena, "AP: %zu%s\n", out.proposition_count, out.propositions.items));
    put(&out, &head, out.aliases.items);
    put_acceptance(&out, &head, of->mark_count);
    put(&out, &head, "\nproperties: trans-labels explicit-labels trans-acc\n--BODY--\n");
    put(&out, &head, out.body.items);
    put(&out, &head, "--END--\n");
    return head.items;
}
