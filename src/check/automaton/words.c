/* Words that an automaton is asked about, and words that show that it is not empty. */
#include "check/automaton/specimen.h"
#include "engine/label/label.h"
#include "evidence/lasso.h"
#include "graph/builder.h"
#include "lang/temporal_tokens.h"
#include "lang/text.h"

/* A letter has a value for each proposition. */
typedef struct {
    VEC(const bool *) letters;
    size_t loop;
} word;

static bool holds_at(const void *context, const expr *condition, size_t position)
{
    return vocabulary_evaluate(condition, ((const word *)context)->letters.items[position]);
}

static bool *blank_letter(const specimen *of)
{
    return arena_array(of->arena, bool, of->words->propositions.count);
}

static bool accepts_finite(const specimen *asked, const word *read)
{
    const automaton *by = asked->automaton->finite;
    size_t *reached = arena_array(asked->arena, size_t, by->states.count);
    index_vec now = by->initial;
    for (size_t i = 0; i < read->letters.count; i++) {
        budget_spend(arena_budget(asked->arena), 1 + now.count);
        uint64_t atoms = 0;
        for (size_t atom = 0; atom < by->atoms.count; atom++)
            atoms |= (uint64_t)holds_at(read, by->atoms.items[atom], i) << atom;
        index_vec next = {0};
        vec_each (state, &now) {
            vec_each (edge, &by->states.items[*state].edges) {
                if (!automaton_edge_allows(edge, atoms) || reached[edge->target] == i + 1)
                    continue;
                reached[edge->target] = i + 1;
                vec_push(asked->arena, &next, edge->target);
            }
        }
        now = next;
    }
    vec_each (state, &now)
        if (by->states.items[*state].is_final)
            return true;
    return false;
}

static bool accepts(const specimen *asked, const word *read)
{
    if (read->loop == NO_LOOP)
        return accepts_finite(asked, read);
    lasso_word lasso = {read->letters.count, read->loop, holds_at, read};
    return lasso_is_accepted(arena_budget(asked->arena), &lasso, asked->automaton);
}

/* ---- Reading ---- */

/* Without spaces, quotes or `@`, which do not tell names apart. */
static const char *bare(arena *arena, const char *text, size_t length)
{
    char *made = arena_string(arena, text, length), *end = made;
    for (const char *at = made; *at; at++)
        if (!strchr(" \t\r\n\"@", *at))
            *end++ = *at;
    *end = '\0';
    return made;
}

/* An action also makes true each set of actions that it is in. */
static bool is_named(arena *arena, const proposition *candidate, const char *name)
{
    const char *text = bare(arena, candidate->text, strlen(candidate->text));
    if (candidate->kind != PROPOSITION_TAKEN || *text != '{')
        return strcmp(text, name) == 0;
    const char *members = arena_format(arena, ",%.*s,", (int)strlen(text) - 2, text + 1);
    return strcmp(text, name) == 0 || strstr(members, arena_format(arena, ",%s,", name));
}

static void make_true(const specimen *of, bool *letter, const piece *first, const piece *end)
{
    if (first == end)
        refuse(of->messages, first->place, "expected a proposition");
    span place = span_join(first->place, end[-1].place);
    const char *name = bare(of->arena, place.source->text + place.begin, place.end - place.begin);
    bool is_known = false;
    for (size_t i = 0; i < of->words->propositions.count; i++)
        if (is_named(of->arena, &of->words->propositions.items[i], name))
            is_known = letter[i] = true;
    if (!is_known)
        diagnose(of->messages, SEVERITY_WARNING, place, "the automaton does not read `%s`", name);
}

/* letter := '{' [ proposition { ',' proposition } ] '}' | [ '@' ] ( NAME | STRING ) */
static const piece *read_letter(const specimen *of, const piece *at, word *into)
{
    bool *letter = blank_letter(of);
    vec_push(of->arena, &into->letters, letter);
    at += piece_is(at, "@");
    if (at->kind == PIECE_WORD || at->kind == PIECE_NUMBER || at->kind == PIECE_STRING)
        make_true(of, letter, at, at + 1);
    else if (!piece_is_among(at, " { ∅ "))
        refuse(of->messages, at->place, "expected a letter such as `{p, q}`, `{}` or `p`");
    for (const piece *first = at + 1, *end; at->partner && first < at->partner; first = end + 1) {
        for (end = first; end < at->partner && !piece_is(end, ",");)
            end = piece_after(end);
        make_true(of, letter, first, end);
    }
    at = piece_after(at);
    return at + piece_is_among(at, " ; , ");
}

/* word := { letter } [ '(' letter { letter } ')' [ '^' ] [ 'w' | 'ω' | 'omega' ] ] */
bool specimen_accepts(const specimen *asked, const source *text)
{
    span whole = {text, 0, text->length};
    const piece *at = temporal_scan(asked->arena, asked->messages, whole);
    word read = {.loop = NO_LOOP};
    at += piece_is(at, "ε");
    while (at->kind != PIECE_END && !piece_is(at, "("))
        at = read_letter(asked, at, &read);
    if (at->kind != PIECE_END) {
        read.loop = read.letters.count;
        const piece *closing = at++->partner;
        do
            at = read_letter(asked, at, &read);
        while (at < closing);
        at += 1 + piece_is(at + 1, "^");
        at += piece_is_among(at, " w ω omega ");
        if (at->kind != PIECE_END)
            refuse(asked->messages, at->place, "the loop of a word comes last");
    } else if (!asked->automaton->finite) {
        refuse_with_hint(asked->messages, whole,
                         "end the word with its loop, as in `{p} ({} {q})^w`",
                         "this automaton reads infinite words");
    }
    return accepts(asked, &read);
}

/* ---- Emptiness ---- */

typedef struct {
    const specimen *of;
    bool *values, *is_chosen; /* by proposition */
} guess;

/* A proposition that is still open and that the value of the condition rests on, or -1. */
static int64_t open_in(const guess *so_far, const expr *condition)
{
    budget_spend(arena_budget(so_far->of->arena), 1);
    if (condition->op == EXPR_VARIABLE)
        return so_far->is_chosen[condition->number] ? -1 : condition->number;
    int64_t open = -1;
    bool is_junction = condition->op == EXPR_AND || condition->op == EXPR_OR;
    for (size_t i = 0; i < 3 && condition->operands[i]; i++) {
        int64_t own = open_in(so_far, condition->operands[i]);
        if (own < 0 && is_junction &&
            vocabulary_evaluate(condition->operands[i], so_far->values) ==
                (condition->op == EXPR_OR))
            return -1;
        open = open < 0 ? own : open;
    }
    return open;
}

static bool satisfy(guess *so_far, const automaton_edge *edge)
{
    int64_t open = -1;
    for (uint64_t left = edge->must | edge->must_not; left; left &= left - 1) {
        const expr *atom = so_far->of->automaton->atoms.items[__builtin_ctzll(left)];
        int64_t own = open_in(so_far, atom);
        if (own < 0 &&
            vocabulary_evaluate(atom, so_far->values) != (bool)(edge->must & left & -left))
            return false;
        open = open < 0 ? own : open;
    }
    if (open < 0)
        return true;
    so_far->is_chosen[open] = true;
    if (satisfy(so_far, edge))
        return true;
    so_far->values[open] = true;
    if (satisfy(so_far, edge))
        return true;
    return so_far->is_chosen[open] = so_far->values[open] = false;
}

/* The blank letter, and one for each edge that can be taken. */
static name_table alphabet_of(const specimen *asked)
{
    name_table letters = {.arena = asked->arena};
    size_t size = asked->words->propositions.count;
    name_intern(&letters, blank_letter(asked), size);
    vec_each (state, &asked->automaton->states) {
        vec_each (edge, &state->edges) {
            guess found = {asked, blank_letter(asked), blank_letter(asked)};
            if (satisfy(&found, edge))
                name_intern(&letters, found.values, size);
        }
    }
    return letters;
}

static const char *word_text(const specimen *of, const word *shown)
{
    text_buffer text = {0};
    for (size_t i = 0; i < shown->letters.count; i++) {
        const char *letter = "";
        for (size_t j = 0; j < of->words->propositions.count; j++)
            if (shown->letters.items[i][j])
                letter = arena_format(of->arena, "%s%s%s", letter, *letter ? ", " : "",
                                      of->words->propositions.items[j].text);
        letter =
            arena_format(of->arena, "%s%s{%s}", i ? " " : "", i == shown->loop ? "(" : "", letter);
        text_append(of->arena, &text, letter, strlen(letter));
    }
    return arena_format(of->arena, "%s%s", text.count ? text.items : "ε",
                        shown->loop == NO_LOOP ? "" : ")^w");
}

/* The words are the paths of a graph that has one state, and an action for each letter. */
const char *specimen_witness(const specimen *asked)
{
    arena *arena = asked->arena;
    graph_builder builder = {.graph = graph_new(arena)};
    name_table letters = builder.graph->actions = alphabet_of(asked);
    vocabulary taken = *asked->words;
    taken.propositions.items = arena_array(arena, proposition, taken.propositions.count);
    for (uint32_t letter = 0; letter < letters.by_id.count; letter++) {
        graph_builder_add(&builder, 0, letter, 0);
        for (size_t i = 0; i < taken.propositions.count; i++) {
            taken.propositions.items[i].kind = PROPOSITION_TAKEN;
            if (letters.by_id.items[letter]->text[i])
                vec_push(arena, &taken.propositions.items[i].actions, letter);
        }
    }
    vec_push(arena, &builder.graph->initial, 0);
    label_setting setting = {graph_builder_finish(&builder, 1), .vocabulary = &taken};
    const graph_path *path =
        label_check_never(labeller_new(arena, &setting), arena, asked->automaton).path;
    if (!path)
        return NULL;
    word found = {.loop = path->loop};
    vec_each (edge, &path->edges)
        vec_push(arena, &found.letters, (const bool *)letters.by_id.items[*edge]->text);
    if (found.loop == NO_LOOP && !(asked->automaton->finite && accepts_finite(asked, &found))) {
        found.loop = asked->automaton->finite ? NO_LOOP : found.letters.count;
        vec_push(arena, &found.letters, blank_letter(asked));
    }
    budget_require(arena_budget(arena), accepts(asked, &found), "an automaton rejects its witness");
    return word_text(asked, &found);
}
