#include "lang/spelling.h"
#include "lang/temporal_syntax.h"

enum {
    LEVEL_LEADS_TO = 1,
    LEVEL_IFF,
    LEVEL_IMPLIES,
    LEVEL_OR,
    LEVEL_XOR,
    LEVEL_AND,
    LEVEL_UNTIL,
    MOST_PHRASES_DEEP = 100000,
};

typedef struct {
    const char *spellings;
    int level;
    phrase_kind kind;
    formula_op op;
} infix;

static const infix infixes[] = {
    {" --> ", LEVEL_LEADS_TO, PHRASE_LEADS_TO, FORMULA_FORALL},
    {" ~> ↝ ⇝ leadsto ", LEVEL_LEADS_TO, PHRASE_LEADS_TO, FORMULA_GLOBALLY},
    {" <-> <=> <--> <==> ↔ ⇔ ≡ iff equivalent ", LEVEL_IFF, PHRASE_INFIX, FORMULA_IFF},
    {" -> => ==> → ⇒ ⟹ implies imply ", LEVEL_IMPLIES, PHRASE_INFIX, FORMULA_IMPLIES},
    {" | || \\/ ∨ or ", LEVEL_OR, PHRASE_INFIX, FORMULA_OR},
    {" xor ⊕ ", LEVEL_XOR, PHRASE_INFIX, FORMULA_XOR},
    {" & && /\\ ∧ and ", LEVEL_AND, PHRASE_INFIX, FORMULA_AND},
    {" U until stronguntil ", LEVEL_UNTIL, PHRASE_INFIX, FORMULA_UNTIL},
    {" R V release releases ", LEVEL_UNTIL, PHRASE_INFIX, FORMULA_RELEASE},
    {" W weakuntil unless ", LEVEL_UNTIL, PHRASE_SWAPPED, FORMULA_RELEASE},
    {" M ", LEVEL_UNTIL, PHRASE_SWAPPED, FORMULA_UNTIL},
    {" S since ", LEVEL_UNTIL, PHRASE_INFIX, FORMULA_SINCE},
    {" T triggered ", LEVEL_UNTIL, PHRASE_INFIX, FORMULA_TRIGGERED},
};

static const struct {
    const char *spellings, *letter;
} prefixes[] = {
    {" ! ~ ¬ not ", "!"},
    {" ∀ ", "A"},
    {" ∃ ", "E"},
    {" ○ ◯ next ", "X"},
    {" <> ◇ ◊ ♢ ⋄ eventually finally ", "F"},
    {" [] □ ◻ ☐ always globally ", "G"},
    {" Y yesterday previously ", "Y"},
    {" Z ", "Z"},
    {" O once ", "O"},
    {" H historically ", "H"},
};

typedef struct {
    arena *arena;
    const temporal_host *host;
    const piece *next;
    const piece *loose; /* the `U` of `A[p U q]`, which ends the operand before it */
    uint32_t nesting;
} parser;

static const phrase *parse_formula(parser *in, int lowest_level);
static const phrase *parse_operand(parser *in);

static bool is_declared(const parser *in, const piece *word)
{
    return word->kind == PIECE_WORD && in->host->is_declared(in->host->context, word->place);
}

static const infix *infix_spelled(const piece *at)
{
    for (size_t i = 0; i < sizeof infixes / sizeof *infixes; i++)
        if (piece_is_among(at, infixes[i].spellings))
            return &infixes[i];
    return NULL;
}

static const char *prefix_spelled(const piece *at)
{
    for (size_t i = 0; i < sizeof prefixes / sizeof *prefixes; i++)
        if (piece_is_among(at, prefixes[i].spellings))
            return prefixes[i].letter;
    return at->kind == PIECE_WORD && !at->text[strspn(at->text, "AEXFG")] ? at->text : NULL;
}

bool temporal_is_operator(const char *word)
{
    piece spelled = {.kind = PIECE_WORD, .text = word};
    return infix_spelled(&spelled) || prefix_spelled(&spelled);
}

static bool is_closing(const piece *at)
{
    return at->kind == PIECE_END || at->kind == PIECE_CLOSE;
}

/* `<a>` or `<"text">`, as opposed to a comparison: its `>`, or NULL. */
static const piece *diamond_end(const piece *at)
{
    if (!piece_is_among(at, " < ⟨ "))
        return NULL;
    for (at++; !is_closing(at) && !piece_is_among(at, " < & && | || -> "); at = piece_after(at))
        if (piece_is_among(at, " > ⟩ "))
            return at;
    return NULL;
}

static bool begins_operand(const piece *at)
{
    if (at->kind == PIECE_SYMBOL)
        return prefix_spelled(at) || piece_is_among(at, " @ ⊤ ⊥ ") || diamond_end(at);
    return !is_closing(at);
}

/* The operator at a place where an operand has just ended, or NULL. */
static const infix *infix_at(const parser *in, const piece *at)
{
    const infix *found = infix_spelled(at);
    return found && is_declared(in, at) && !begins_operand(at + 1) ? NULL : found;
}

static bool ends_operand(const parser *in, const piece *at)
{
    return is_closing(at) || infix_at(in, at);
}

static _Noreturn void refuse_next(const parser *in, const char *wanted)
{
    if (in->next->kind == PIECE_END)
        refuse(in->host->messages, in->next->place, "expected %s, but the formula ends", wanted);
    refuse_if_pasted(in->host->messages, in->next->place);
    refuse(in->host->messages, in->next->place, "expected %s, but found `%s`", wanted,
           in->next->text);
}

static const phrase *finish(parser *in, const piece *first, phrase made)
{
    made.place = span_join(first->place, in->next[-1].place);
    return arena_copy(in->arena, &made, sizeof made);
}

static void descend(parser *in)
{
    budget_spend(arena_budget(in->arena), 1);
    if (++in->nesting > MOST_PHRASES_DEEP)
        refuse(in->host->messages, in->next->place, "this is nested more than %d deep",
               MOST_PHRASES_DEEP);
}

/* ---- The model's own expressions ---- */

/* `forall (i : T)`, which reaches as far to the right as the model's language can. */
static bool is_binder(const piece *at)
{
    return piece_is_among(at, " forall exists sum ") && piece_is(at + 1, "(") &&
           at[2].kind == PIECE_WORD && piece_is(at + 3, ":");
}

static bool ends_text(const parser *in, const piece *at, bool is_bound)
{
    if (is_closing(at))
        return true;
    bool follows_operand = at[-1].kind == PIECE_SYMBOL ? piece_is_among(at - 1, " ⊤ ⊥ ")
                                                       : !piece_is_among(at - 1, " mod div in ");
    if (at->kind == PIECE_WORD && !follows_operand && !piece_is(at - 1, "'"))
        return false;
    const infix *found = infix_at(in, at);
    return found && (!is_bound || found->level == LEVEL_UNTIL || found->level == LEVEL_LEADS_TO);
}

static const phrase *parse_text(parser *in)
{
    const piece *first = in->next;
    bool is_bound = false;
    do {
        is_bound |= is_binder(in->next);
        in->next = piece_after(in->next);
    } while (!ends_text(in, in->next, is_bound));
    phrase made = {.kind = PHRASE_TEXT, .may_be_hosts = true};
    if (in->next == first + 1 && !is_declared(in, first)) {
        vocabulary *words = in->host->vocabulary;
        bool is_true = piece_is_among(first, " true TRUE True ⊤ ");
        if (is_true || piece_is_among(first, " false FALSE False ⊥ "))
            made.condition = expr_boolean(words->exprs, is_true);
        if (piece_is(first, "deadlock")) {
            made.condition = vocabulary_add(
                words, (proposition){.kind = PROPOSITION_DEADLOCK, .text = "deadlock"});
            made.may_be_hosts = false;
        }
        made.kind = made.condition ? PHRASE_KNOWN : PHRASE_TEXT;
    }
    return finish(in, first, made);
}

/* Brackets such as those of `(a + b) > c`, `(a -> b : c)` and `f(a, b)` are the model's. */
static bool holds_formula(const parser *in, const piece *opening)
{
    if (!piece_is_among(opening, " ( [ ") || opening->partner == opening + 1 ||
        !ends_operand(in, piece_after(opening)))
        return false;
    for (const piece *at = opening + 1; at < opening->partner; at = piece_after(at)) {
        if (diamond_end(at))
            at = diamond_end(at);
        else if (piece_is_among(at, " : , "))
            return false;
    }
    return true;
}

/* ---- Operands ---- */

/* In `A[p & q U r]`, as CTL has it, the `U` binds last. */
static const piece *loose_operator(const parser *in, const piece *opening)
{
    if (!piece_is(opening, "[") || !piece_is_among(opening - 1, " A E ∀ ∃ "))
        return NULL;
    const piece *found = NULL;
    for (const piece *at = opening + 1; at < opening->partner; at = piece_after(at)) {
        const char *letters = is_declared(in, at) ? NULL : prefix_spelled(at);
        if (letters && !strchr("AE!", *letters) && !piece_is_among(at - 1, " A E ∀ ∃ "))
            return NULL;
        const infix *rule = at > opening + 1 && ends_text(in, at, false) ? infix_at(in, at) : NULL;
        if (rule && rule->level == LEVEL_UNTIL) {
            if (found)
                return NULL;
            found = at;
        }
    }
    return found;
}

static const phrase *parse_group(parser *in)
{
    const piece *opening = in->next++, *outer = in->loose;
    in->loose = loose_operator(in, opening);
    const phrase *inner = parse_formula(in, LEVEL_LEADS_TO);
    if (in->next == in->loose) {
        const infix *rule = infix_spelled(in->next++);
        phrase made = {.kind = rule->kind, .op = rule->op, .left = inner};
        made.right = parse_formula(in, LEVEL_LEADS_TO);
        inner = finish(in, opening + 1, made);
    }
    if (in->next != opening->partner)
        refuse_next(in, arena_format(in->arena, "an operator or `%s`", opening->partner->text));
    in->next++;
    in->loose = outer;
    return finish(
        in, opening,
        (phrase){.kind = PHRASE_GROUP, .left = inner, .may_be_hosts = inner->may_be_hosts});
}

/* '@' (name | name '(' … ')' | string | '{' … '}')  |  'enabled' '(' '@' … ')' */
static const phrase *parse_action(parser *in)
{
    const piece *first = in->next++;
    phrase made = {.kind = PHRASE_KNOWN};
    if (first->kind == PIECE_WORD) {
        made.condition =
            temporal_actions(in->host, PROPOSITION_ENABLED, in->next + 1, in->next->partner);
        in->next = piece_after(in->next);
        return finish(in, first, made);
    }
    if (in->next->kind == PIECE_SYMBOL || is_closing(in->next))
        refuse_next(in, "an action after `@`");
    do
        in->next = piece_after(in->next);
    while (piece_touches_next(in->next - 1) &&
           (piece_is_among(in->next, " ( [ . ") ||
            (piece_is(in->next - 1, ".") && !is_closing(in->next))));
    made.condition = temporal_actions(in->host, PROPOSITION_TAKEN, first + 1, in->next);
    return finish(in, first, made);
}

/* Read as `F` and then a box, `F[0, 3] p` would hold of every model. */
static void refuse_bounds(const parser *in, const piece *opening)
{
    const piece *before = opening - 1, *first = opening + 1;
    const infix *rule = infix_spelled(before);
    const char *letters = prefix_spelled(before);
    if (rule ? rule->level != LEVEL_UNTIL : !letters || *letters == '!')
        return;
    const name_table *actions = in->host->actions;
    if (first->kind == PIECE_NUMBER
            ? actions && name_find(actions, first->text, strlen(first->text))
            : !piece_is_among(first, " < <= ≤ = == >= ≥ > "))
        return;
    refuse_with_hint(in->host->messages, span_join(opening->place, opening->partner->place),
                     "count steps with `X`, as in `p | X (p | X p)`", "`%s` takes no bounds",
                     before->text);
}

/* '<' actions '>' operand  |  '[' actions ']' operand, where `*` is any action */
static const phrase *parse_modal(parser *in, const piece *closing)
{
    const piece *first = in->next;
    vocabulary *words = in->host->vocabulary;
    phrase made = {.kind = PHRASE_MODAL, .op = first->partner ? FORMULA_FORALL : FORMULA_EXISTS};
    if (piece_is(first + 1, "*") && closing == first + 2) {
        proposition stuck = {.kind = PROPOSITION_DEADLOCK, .text = "deadlock"};
        made.condition = expr_not(words->exprs, vocabulary_add(words, stuck));
    } else {
        made.condition = temporal_actions(in->host, PROPOSITION_TAKEN, first + 1, closing);
    }
    in->next = closing + 1;
    made.left = parse_operand(in);
    return finish(in, first, made);
}

/* A name of the model is an operator only before something that cannot continue an expression. */
static bool declared_is_prefix(const parser *in, const piece *word)
{
    const piece *after = word + 1;
    if (piece_is(after, "@"))
        return !piece_touches_next(word);
    if (piece_is(after, "<"))
        return diamond_end(after) && piece_touches_next(after) && !piece_touches_next(word);
    if (piece_is_among(after, " ( [ "))
        return holds_formula(in, after) || (piece_is(after, "(") && !piece_touches_next(word));
    if (after->kind == PIECE_WORD && infix_spelled(after))
        return is_declared(in, after) && ends_operand(in, after + 1);
    return begins_operand(after) && !piece_is_among(after, " mod div in ");
}

/* As in UPPAAL, these reach as far to the right as they can. */
static const phrase *parse_query(parser *in)
{
    const piece *first = in->next;
    phrase made = {.kind = PHRASE_PREFIX};
    made.letters = arena_format(in->arena, "%s%s", first->text, prefix_spelled(first + 1));
    in->next += 2;
    made.left = parse_formula(in, LEVEL_IFF);
    return finish(in, first, made);
}

static const phrase *parse_prefix(parser *in, const char *letters)
{
    const piece *first = in->next;
    if (piece_is_among(first, " A E ") && piece_is_among(first + 1, " [] <> "))
        return parse_query(in);
    in->next++;
    if (is_closing(in->next))
        refuse_next(in, arena_format(in->arena, "a formula after `%s`", first->text));
    phrase made = {.kind = PHRASE_PREFIX, .letters = letters, .left = parse_operand(in)};
    if (*letters == '!') {
        made.may_be_hosts = made.left->may_be_hosts && !piece_is(first, "¬");
    } else if (made.left->may_be_hosts && first[1].kind == PIECE_OPEN && is_declared(in, first)) {
        /* `F(p)` may be a call, and `A[i]` is an element. */
        made.may_be_hosts = true;
        if (piece_is(first + 1, "[") || first[2].kind == PIECE_NUMBER)
            made.kind = PHRASE_TEXT;
    }
    return finish(in, first, made);
}

static const phrase *parse_bare_operand(parser *in)
{
    const piece *at = in->next;
    if (is_closing(at) || (at->kind == PIECE_SYMBOL && infix_spelled(at)))
        refuse_next(in, "a formula");
    if (piece_is(at, "@") ||
        (piece_is(at, "enabled") && piece_is(at + 1, "(") && piece_is(at + 2, "@")))
        return parse_action(in);
    if (diamond_end(at))
        return parse_modal(in, diamond_end(at));
    if (holds_formula(in, at))
        return parse_group(in);
    if (piece_is(at, "[")) {
        refuse_bounds(in, at);
        return parse_modal(in, at->partner);
    }
    const char *letters = prefix_spelled(at);
    if (letters && (!is_declared(in, at) || declared_is_prefix(in, at)))
        return parse_prefix(in, letters);
    return parse_text(in);
}

static const phrase *parse_operand(parser *in)
{
    descend(in);
    const phrase *made = parse_bare_operand(in);
    in->nesting--;
    return made;
}

static const phrase *parse_formula(parser *in, int lowest_level)
{
    const piece *first = in->next;
    uint32_t nesting = in->nesting;
    const phrase *left = parse_operand(in);
    for (const infix *rule;
         in->next != in->loose && (rule = infix_at(in, in->next)) && rule->level >= lowest_level;) {
        descend(in);
        bool is_ascii = (unsigned char)*in->next++->text < 0x80;
        bool groups_right = rule->level == LEVEL_IMPLIES || rule->level == LEVEL_UNTIL;
        phrase made = {.kind = rule->kind, .op = rule->op, .left = left};
        made.right = parse_formula(in, rule->level + !groups_right);
        made.may_be_hosts = is_ascii && rule->level != LEVEL_UNTIL &&
                            rule->level != LEVEL_LEADS_TO && left->may_be_hosts &&
                            made.right->may_be_hosts;
        left = finish(in, first, made);
    }
    in->nesting = nesting;
    return left;
}

const phrase *temporal_parse(arena *arena, const temporal_host *host, span text)
{
    parser in = {arena, host, .next = temporal_scan(arena, host->messages, text)};
    const phrase *whole = parse_formula(&in, LEVEL_LEADS_TO);
    if (in.next->kind != PIECE_END)
        refuse_next(&in, "an operator");
    return whole;
}
