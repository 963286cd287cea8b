#include "check/compare/formula.h"

#include <ctype.h>
#include <string.h>

#include "base/prose.h"
#include "engine/label/label.h"
#include "graph/transform.h"

typedef struct {
    prose text;
    graph_system *about;
    const char **labels; /* how each is written; NULL until it is needed */
    name_table stems;    /* the `a` of the actions `a[1]` and `a*b` */

    bool sees_no_action, is_total;
    const char *silent;   /* the actions that count as silent, as between `<` and `>` */
    const char *silently; /* true where the step is silent; in a terminal state, either */
} printer;

/* ---- Names ---- */

static bool is_identifier(const char *text)
{
    const char *end = text;
    while (isalnum((unsigned char)*end) || *end == '_')
        end++;
    return !*end && end > text && !isdigit((unsigned char)*text);
}

static const char *enclosed(arena *arena, const char *text)
{
    return is_identifier(text) ? text : arena_format(arena, "(%s)", text);
}

static const char *quoted(arena *arena, const char *text)
{
    char *made = arena_array(arena, char, 2 * strlen(text) + 3), *end = made;
    *end++ = '"';
    for (; *text; text++) {
        if (*text == '"' || *text == '\\')
            *end++ = '\\';
        *end++ = *text;
    }
    *end = '"';
    return made;
}

static void find_stems(printer *out)
{
    vec_each (action, &out->about->graph->actions.by_id) {
        const char *text = (*action)->text;
        for (const char *part = strpbrk(text, "[*") ? text : NULL; part; part = strchr(part, '*')) {
            part += *part == '*';
            name_intern(&out->stems, part, strcspn(part, "[*"));
        }
    }
}

/* In .ks, a bare name would also stand for the actions of which it is a stem. */
static const char *action_text(const printer *out, uint32_t action)
{
    const char *text = out->about->graph->actions.by_id.items[action]->text;
    bool is_bare = is_identifier(text) && !name_find(&out->stems, text, strlen(text));
    return is_bare ? text : quoted(out->text.arena, text);
}

typedef struct {
    graph_system *about;
    const char *text;
    const formula *read;
} reading;

static void read_text(void *argument)
{
    reading *job = argument;
    temporal_host host = graph_host(job->about);
    const source *text =
        source_from_text(job->about->vocabulary->arena, "<formula>", job->text, strlen(job->text));
    job->read = temporal_read(&host, (span){text, 0, text->length});
}

/* NULL, with nothing said, if it is refused. */
static const formula *try_to_read(graph_system *about, const char *text)
{
    budget *budget = arena_budget(about->vocabulary->arena);
    size_t said = about->messages->all.count;
    reading job = {about, text, NULL};
    stop_reason reason = budget_run(budget, UNLIMITED_EFFORT, read_text, &job);
    if (reason != STOP_NONE && reason != STOP_REFUSED)
        budget_stop(budget, reason);
    about->messages->all.count = said;
    return job.read;
}

/* A label that is named by its condition stays bare, so that its own model reads it too. */
static const char *label_text(printer *out, uint32_t label)
{
    if (out->labels[label])
        return out->labels[label];
    const char *name = out->about->graph->labels.items[label].name;
    const char *bare = enclosed(out->text.arena, name);
    const formula *read = try_to_read(out->about, bare);
    const expr *meant = vocabulary_add(out->about->vocabulary,
                                       (proposition){.kind = PROPOSITION_CONDITION, .text = name});
    return out->labels[label] =
               read && read->condition == meant ? bare : quoted(out->text.arena, name);
}

static const char *taken(arena *arena, const char *list, size_t count)
{
    return arena_format(arena, count > 1 ? "@{%s}" : "@%s", list);
}

static void name_silence(printer *out, const bool *is_hidden)
{
    arena *arena = out->text.arena;
    const graph *about = out->about->graph;
    const bool *is_taken = graph_actions_taken(arena, about);
    prose lists[2] = {{.arena = arena}, {.arena = arena}}; /* visible, and silent */
    size_t counts[2] = {0};
    for (uint32_t action = 0; action < about->actions.by_id.count; action++) {
        bool is_silent = action == SILENT_ACTION || (is_hidden && is_hidden[action]);
        if (is_taken[action] && (is_silent || is_hidden))
            prose_add(&lists[is_silent], "%s%s", counts[is_silent] ? ", " : "",
                      action_text(out, action));
        counts[is_silent] += is_taken[action];
    }
    out->sees_no_action = !counts[false];
    out->silent = out->sees_no_action ? "*" : prose_text(&lists[true]);
    out->silently =
        is_hidden && counts[false] < counts[true]
            ? arena_format(arena, "!%s", taken(arena, prose_text(&lists[false]), counts[false]))
            : taken(arena, prose_text(&lists[true]), counts[true]);
    out->is_total = true;
    for (uint32_t state = 0; state < about->state_count; state++)
        out->is_total &= about->first_edge[state] < about->first_edge[state + 1];
}

/* ---- Formulas ---- */

static void print(printer *out, const modal *shown, bool is_negated);

/* Operands of one connective need no brackets. */
static void print_operands(printer *out, const modal *shown, bool is_negated, bool is_conjunction)
{
    if (shown->op == MODAL_NOT) {
        print_operands(out, shown->left, !is_negated, is_conjunction);
    } else if (shown->op == (is_conjunction != is_negated ? MODAL_AND : MODAL_OR)) {
        print_operands(out, shown->left, is_negated, is_conjunction);
        prose_add(&out->text, is_conjunction ? " & " : " | ");
        print_operands(out, shown->right, is_negated, is_conjunction);
    } else {
        print(out, shown, is_negated);
    }
}

static void print_step(printer *out, const modal *shown, bool is_negated)
{
    bool is_silent = shown->number == SILENT_ACTION;
    if (is_silent && out->sees_no_action && out->is_total)
        prose_add(&out->text, is_negated ? "AX " : "EX ");
    else
        prose_add(&out->text, is_negated ? "[%s] " : "<%s> ",
                  is_silent ? out->silent : action_text(out, shown->number));
    print(out, shown->left, is_negated);
}

/* That the step is as `step` says, if that is not NULL, and that `meanwhile` holds. */
static void print_guard(printer *out, const char *step, const modal *meanwhile)
{
    if (!step) {
        print(out, meanwhile, false);
    } else if (meanwhile->op == MODAL_TRUE) {
        prose_add(&out->text, "%s", step);
    } else {
        prose_add(&out->text, "(%s & ", step);
        print_operands(out, meanwhile, false, true);
        prose_add(&out->text, ")");
    }
}

static void print_until(printer *out, const modal *shown, bool is_negated)
{
    if (out->sees_no_action && shown->left->op == MODAL_TRUE) {
        prose_add(&out->text, is_negated ? "AG " : "EF ");
        print(out, shown->right, is_negated);
        return;
    }
    prose_add(&out->text, is_negated ? "!E(" : "E(");
    print_guard(out, out->sees_no_action ? NULL : out->silently, shown->left);
    prose_add(&out->text, " U ");
    print(out, shown->right, false);
    prose_add(&out->text, ")");
}

static void print_divergence(printer *out, const modal *shown, bool is_negated)
{
    const char *step = out->silently;
    if (out->sees_no_action)
        step = out->is_total ? NULL : "<*> true";
    else if (*step == '!' && !out->is_total)
        step = arena_format(out->text.arena, "(%s & <*> true)", step);
    prose_add(&out->text, is_negated ? "!EG " : "EG ");
    print_guard(out, step, shown->left);
}

static void print(printer *out, const modal *shown, bool is_negated)
{
    switch (shown->op) {
    case MODAL_TRUE:
        prose_add(&out->text, is_negated ? "false" : "true");
        break;
    case MODAL_LABEL:
        prose_add(&out->text, "%s%s", is_negated ? "!" : "", label_text(out, shown->number));
        break;
    case MODAL_NOT:
        print(out, shown->left, !is_negated);
        break;
    case MODAL_AND:
    case MODAL_OR:
        prose_add(&out->text, "(");
        print_operands(out, shown, is_negated, (shown->op == MODAL_AND) != is_negated);
        prose_add(&out->text, ")");
        break;
    case MODAL_STEP:
        print_step(out, shown, is_negated);
        break;
    case MODAL_UNTIL:
        print_until(out, shown, is_negated);
        break;
    case MODAL_DIVERGES:
        print_divergence(out, shown, is_negated);
        break;
    case MODAL_EVENTUALLY:
        prose_add(&out->text, is_negated ? "AG " : "EF ");
        print(out, shown->left, is_negated);
        break;
    }
}

const char *formula_text(arena *arena, graph_system *about, const bool *is_hidden,
                         const char *const *conditions, const modal *told)
{
    printer out = {.text.arena = arena,
                   .about = about,
                   .stems.arena = arena,
                   .labels = arena_array(arena, const char *, about->graph->labels.count)};
    for (size_t i = 0; conditions && i < about->graph->labels.count; i++)
        if (conditions[i])
            out.labels[i] = enclosed(arena, conditions[i]);
    find_stems(&out);
    name_silence(&out, is_hidden);
    bool is_negated = told->op == MODAL_NOT;
    modal_op top = is_negated ? told->left->op : told->op;
    print_operands(&out, told, false, (top == MODAL_AND) != is_negated);
    return prose_text(&out.text);
}

/* ---- The check ---- */

static bool holds_on_side(const graph_system *about, const formula *asked, uint32_t left_count,
                          bool is_left)
{
    budget *budget = arena_budget(about->vocabulary->arena);
    arena *scratch = arena_open_scratch(budget);
    graph side = *about->graph;
    side.initial = (index_vec){0};
    vec_each (state, &about->graph->initial)
        if ((*state < left_count) == is_left)
            vec_push(scratch, &side.initial, *state);
    label_setting setting = {.graph = &side, .vocabulary = about->vocabulary};
    label_answer answer = label_check(labeller_new(scratch, &setting), scratch, asked, false);
    budget_require(budget, !answer.unknown, "a distinguishing formula cannot be checked");
    arena_close(scratch);
    return answer.holds;
}

void formula_confirm(graph_system *about, const char *text, uint32_t left_count, bool holds_on_left)
{
    budget *budget = arena_budget(about->vocabulary->arena);
    const formula *read = try_to_read(about, text);
    budget_require(budget, read, "a distinguishing formula cannot be read");
    budget_require(budget,
                   holds_on_side(about, read, left_count, holds_on_left) &&
                       !holds_on_side(about, read, left_count, !holds_on_left),
                   "a formula does not tell the models apart");
}
