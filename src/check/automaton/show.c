#include "check/automaton/specimen.h"
#include "check/picture/dot.h"
#include "lang/text.h"

enum {
    MOST_DRAWN_ARROWS = 5 * KRIPKE_FEW_STATES
};

/* The edges of a state that differ only in their conditions. */
typedef struct {
    uint32_t target;
    uint64_t marks;
    text_buffer condition;
} arrow;

typedef VEC(arrow) arrow_vec;

static void put(const specimen *shown, text_buffer *to, const char *text)
{
    budget_spend(arena_budget(shown->arena), 1);
    text_append(shown->arena, to, text, strlen(text));
}

static void put_condition(const specimen *shown, text_buffer *to, const expr *condition)
{
    if (condition->op == EXPR_CONSTANT) {
        put(shown, to, condition->number ? "true" : "false");
    } else if (condition->op == EXPR_VARIABLE) {
        const char *text = shown->words->propositions.items[condition->number].text;
        put(shown, to, strpbrk(text, " !&|<=>?") ? arena_format(shown->arena, "(%s)", text) : text);
    } else if (condition->op == EXPR_NOT) {
        put(shown, to, "!");
        put_condition(shown, to, condition->operands[0]);
    } else {
        static const char *const SYMBOLS[] = {[EXPR_AND] = " & ",
                                              [EXPR_OR] = " | ",
                                              [EXPR_XOR] = " xor ",
                                              [EXPR_EQUAL] = " <-> ",
                                              [EXPR_IF] = " ? "};
        for (size_t i = 0; i < 3 && condition->operands[i]; i++) {
            put(shown, to, i == 0 ? "(" : i == 1 ? SYMBOLS[condition->op] : " : ");
            put_condition(shown, to, condition->operands[i]);
        }
        put(shown, to, ")");
    }
}

static const automaton *as_written(const specimen *shown)
{
    return shown->automaton->finite ? shown->automaton->finite : shown->automaton;
}

static void put_cube(const specimen *shown, text_buffer *to, const automaton_edge *edge)
{
    uint64_t left = edge->must | edge->must_not;
    put(shown, to, left ? "" : "true");
    for (; left; left &= left - 1) {
        int atom = __builtin_ctzll(left);
        put(shown, to, edge->must >> atom & 1 ? "" : "!");
        put_condition(shown, to, shown->automaton->atoms.items[atom]);
        put(shown, to, left & (left - 1) ? " & " : "");
    }
}

static arrow_vec arrows_from(const specimen *shown, size_t state)
{
    arrow_vec arrows = {0};
    name_table keys = {.arena = shown->arena};
    vec_each (edge, &as_written(shown)->states.items[state].edges) {
        uint64_t key[] = {edge->target, edge->marks};
        uint32_t number = name_intern(&keys, key, sizeof key)->id;
        if (number >= arrows.count)
            vec_push(shown->arena, &arrows, (arrow){edge->target, .marks = edge->marks});
        text_buffer *condition = &arrows.items[number].condition;
        put(shown, condition, condition->count ? " | " : "");
        put_cube(shown, condition, edge);
    }
    return arrows;
}

/* Whether acceptance can be shown on the states, as the textbooks do. */
static bool accepts_by_state(const automaton *of)
{
    vec_each (state, &of->states)
        vec_each (edge, &state->edges)
            if (edge->marks != state->edges.items[0].marks)
                return false;
    return of->mark_count <= 1;
}

static bool is_accepting(const specimen *shown, size_t number)
{
    const automaton_state *state = &as_written(shown)->states.items[number];
    if (shown->automaton->finite)
        return state->is_final;
    return state->edges.count &&
           state->edges.items[0].marks == automaton_all_marks(shown->automaton);
}

static const char *state_name(const specimen *shown, size_t state)
{
    const char *name = as_written(shown)->states.items[state].name;
    return name ? name : arena_format(shown->arena, "q%zu", state);
}

static const char *arrow_text(const specimen *shown, arrow *drawn, bool with_marks)
{
    uint64_t left = with_marks ? drawn->marks : 0;
    for (const char *before = "  {"; left; left &= left - 1, before = ", ")
        put(shown, &drawn->condition,
            arena_format(shown->arena, "%s%d%s", before, __builtin_ctzll(left),
                         left & (left - 1) ? "" : "}"));
    return drawn->condition.items;
}

static const char *acceptance_text(const specimen *shown, bool by_state)
{
    uint32_t count = shown->automaton->mark_count;
    if (shown->automaton->finite)
        return "it accepts the finite words that can end in an accepting state";
    if (by_state)
        return "a run accepts if it visits accepting states infinitely often";
    return count == 1
               ? "a run accepts if it meets the mark {0} infinitely often"
               : arena_format(shown->arena,
                              "a run accepts if it meets each of the %u marks infinitely often",
                              count);
}

const char *specimen_text(const specimen *shown)
{
    const automaton *of = as_written(shown);
    bool by_state = accepts_by_state(of);
    text_buffer text = {0};
    put(shown, &text, arena_format(shown->arena, "// %s\n", acceptance_text(shown, by_state)));
    vec_each (state, &of->initial)
        put(shown, &text, arena_format(shown->arena, "init %s\n", state_name(shown, *state)));
    for (size_t state = 0; by_state && state < of->states.count; state++)
        if (is_accepting(shown, state))
            put(shown, &text, arena_format(shown->arena, "accept %s\n", state_name(shown, state)));
    for (size_t state = 0; state < of->states.count; state++) {
        arrow_vec arrows = arrows_from(shown, state);
        vec_each (each, &arrows)
            put(shown, &text,
                arena_format(shown->arena, "%s -> %s when %s\n", state_name(shown, state),
                             state_name(shown, each->target), arrow_text(shown, each, !by_state)));
    }
    return text.items;
}

const char *specimen_dot(const specimen *shown)
{
    arena *arena = shown->arena;
    const automaton *of = as_written(shown);
    bool by_state = accepts_by_state(of);
    const char *caption = arena_format(arena, "%s%s%s", shown->name ? shown->name : "",
                                       shown->name ? "\n" : "", acceptance_text(shown, by_state));
    text_buffer text = {0};
    put(shown, &text,
        arena_format(arena, "digraph automaton {\n  rankdir=LR; label=%s;\n",
                     dot_quoted(arena, caption)));
    for (size_t i = 0; i < of->initial.count; i++)
        put(shown, &text,
            arena_format(arena, "  start%zu [shape=point, style=invis]; start%zu -> %u;\n", i, i,
                         of->initial.items[i]));
    size_t arrow_count = 0;
    for (size_t state = 0; state < of->states.count; state++) {
        put(shown, &text,
            arena_format(arena, "  %zu [label=%s, shape=%s];\n", state,
                         dot_quoted(arena, state_name(shown, state)),
                         by_state && is_accepting(shown, state) ? "doublecircle" : "circle"));
        arrow_vec arrows = arrows_from(shown, state);
        arrow_count += arrows.count;
        if (arrow_count > MOST_DRAWN_ARROWS || state >= KRIPKE_FEW_STATES)
            refuse(shown->messages, (span){0},
                   "a picture has at most %d states and %d arrows; text and HOA have no limit",
                   KRIPKE_FEW_STATES, MOST_DRAWN_ARROWS);
        vec_each (each, &arrows)
            put(shown, &text,
                arena_format(arena, "  %zu -> %u [label=%s];\n", state, each->target,
                             dot_quoted(arena, arrow_text(shown, each, !by_state))));
    }
    put(shown, &text, "}\n");
    return text.items;
}
