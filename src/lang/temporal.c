#include "lang/temporal.h"

#include "lang/temporal_syntax.h"

static const char prefix_letters[] = "!AEXFGYZOH";
static const formula_op prefix_ops[] = {
    FORMULA_NOT,      FORMULA_FORALL,    FORMULA_EXISTS,         FORMULA_NEXT, FORMULA_FINALLY,
    FORMULA_GLOBALLY, FORMULA_YESTERDAY, FORMULA_WEAK_YESTERDAY, FORMULA_ONCE, FORMULA_HISTORICALLY,
};

typedef struct {
    const temporal_host *host;
    expr_pool *exprs;
    span obstacle; /* where the host last gave up */
} reader;

typedef struct {
    const temporal_host *host;
    span text;
    const expr *read;
} offer;

static void read_offered(void *argument)
{
    offer *made = argument;
    made->read = made->host->read_condition(made->host->context, made->text);
}

/* The host's reading, or NULL if it lacks one of the connectives or finds some other fault. */
static const expr *offer_to_host(reader *in, span text)
{
    diagnostics *messages = in->host->messages;
    budget *budget = arena_budget(in->exprs->arena);
    size_t known = messages->all.count;
    offer made = {in->host, text, NULL};
    stop_reason stop = budget_run(budget, UNLIMITED_EFFORT, read_offered, &made);
    if (stop == STOP_NONE)
        return made.read;
    if (stop != STOP_REFUSED)
        budget_stop(budget, stop);
    in->obstacle = messages->all.count > known ? messages->all.items[known].place : (span){0};
    messages->all.count = known;
    return NULL;
}

static bool is_worth_offering(const reader *in, const phrase *offered)
{
    if (!offered->may_be_hosts || offered->kind == PHRASE_KNOWN || offered->kind == PHRASE_GROUP)
        return false;
    span at = in->obstacle;
    bool has_obstacle = at.source == offered->place.source && at.begin >= offered->place.begin &&
                        at.begin < offered->place.end;
    return offered->kind != PHRASE_INFIX || !has_obstacle;
}

static const formula *apply_letters(const reader *in, const char *letters, const formula *operand,
                                    span place)
{
    arena *arena = in->exprs->arena;
    const char *operand_text = letters[1] ? formula_quoted(arena, operand) : "";
    for (size_t i = strlen(letters); i-- > 0;) {
        formula_op op = prefix_ops[strchr(prefix_letters, letters[i]) - prefix_letters];
        operand = formula_new(in->exprs, op, operand, NULL, place);
        if (i)
            operand = formula_named(in->exprs, operand,
                                    arena_format(arena, "%.20s %s", letters + i, operand_text));
    }
    return operand;
}

static const formula *lower(reader *in, const phrase *read);

static const formula *lower_leads_to(reader *in, const phrase *read)
{
    arena *arena = in->exprs->arena;
    bool branches = read->op == FORMULA_FORALL;
    const char *finally = branches ? "AF" : "F";
    const formula *cause = lower(in, read->left), *goal = lower(in, read->right);
    const char *text = arena_format(arena, "%s %s", finally, formula_quoted(arena, goal));
    const formula *effect =
        formula_named(in->exprs, apply_letters(in, finally, goal, read->place), text);
    const formula *step = formula_new(in->exprs, FORMULA_IMPLIES, cause, effect, read->place);
    step = formula_named(in->exprs, step,
                         arena_format(arena, "%s -> %s", formula_quoted(arena, cause), text));
    return apply_letters(in, branches ? "AG" : "G", step, read->place);
}

static const formula *lower_modal(reader *in, const phrase *read)
{
    span place = read->place, label = place;
    label.end = read->left->place.begin;
    const formula *next = formula_new(in->exprs, FORMULA_NEXT, lower(in, read->left), NULL, place);
    formula_op link = read->op == FORMULA_EXISTS ? FORMULA_AND : FORMULA_IMPLIES;
    const formula *step =
        formula_new(in->exprs, link, formula_atom(in->exprs, read->condition, label), next, place);
    return formula_new(in->exprs, read->op, step, NULL, place);
}

static const formula *lower(reader *in, const phrase *read)
{
    const temporal_host *host = in->host;
    if (read->kind == PHRASE_TEXT)
        return formula_atom(in->exprs, host->read_condition(host->context, read->place),
                            read->place);
    const expr *whole = is_worth_offering(in, read) ? offer_to_host(in, read->place) : NULL;
    if (whole)
        return formula_atom(in->exprs, whole, read->place);
    switch (read->kind) {
    case PHRASE_KNOWN:
        return formula_atom(in->exprs, read->condition, read->place);
    case PHRASE_GROUP:
        return lower(in, read->left);
    case PHRASE_PREFIX:
        return apply_letters(in, read->letters, lower(in, read->left), read->place);
    case PHRASE_LEADS_TO:
        return lower_leads_to(in, read);
    case PHRASE_MODAL:
        return lower_modal(in, read);
    default: {
        const formula *left = lower(in, read->left);
        return (read->kind == PHRASE_SWAPPED ? formula_swapped : formula_new)(
            in->exprs, read->op, left, lower(in, read->right), read->place);
    }
    }
}

const formula *temporal_read(const temporal_host *host, span text)
{
    reader in = {.host = host, .exprs = host->vocabulary->exprs};
    arena *scratch = arena_open_scratch(arena_budget(in.exprs->arena));
    const formula *read = lower(&in, temporal_parse(scratch, host, text));
    arena_close(scratch);
    return read;
}

const char *temporal_logic_name(budget *budget, const formula *of)
{
    formula_traits traits = formula_traits_of(budget, of);
    if (!traits.has_quantifier)
        return "ltl";
    return traits.is_ctl ? "ctl" : "ctl*";
}
