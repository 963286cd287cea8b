#include "engine/abstraction/tell.h"

#include <inttypes.h>
#include <string.h>

#include "base/prose.h"
#include "engine/abstraction/regions.h"

enum {
    FEW_VALUES = 3
};

/* What is known of a variable in one abstract state. */
typedef enum {
    VALUE_KNOWN,
    VALUE_MERGED,
    VALUE_HIDDEN,
} knowledge;

typedef struct {
    arena *arena;
    const quotient *quotient;
    evaluator *judge;
    knowledge *known;   /* by variable */
    const char **items; /* by term and then by variable; NULL where there is nothing to say */
} portrait;

static bool term_holds(const portrait *of, size_t term)
{
    evaluation found = evaluate(of->judge, of->quotient->term_values[term]);
    return !found.fault && found.slots[0];
}

static void add_value(const portrait *to, uint32_t variable, const expr *value)
{
    const abstraction *by = to->quotient->by;
    evaluation found = evaluate(to->judge, value);
    const char *name = abstraction_name(by, variable);
    const char *text =
        found.fault ? KRIPKE_NO_VALUE : abstraction_value(by, to->arena, variable, found.slots);
    to->items[by->terms.count + variable] =
        *name ? arena_format(to->arena, "%s = %s", name, text) : text;
}

static const char *negated(arena *arena, const char *name)
{
    return arena_format(arena, strpbrk(name, " <>=!&|") ? "!(%s)" : "!%s", name);
}

/* An atom is shown only where the values do not settle it. */
static const char *condition_item(const portrait *of, size_t index)
{
    const abstract_term *term = &of->quotient->by->terms.items[index];
    knowledge least = term->kind == TERM_PREDICATE ? VALUE_HIDDEN : VALUE_MERGED;
    if (term->kind == TERM_ATOM || term->kind == TERM_END) {
        least = VALUE_KNOWN;
        vec_each (read, &term->reads)
            least = of->known[*read] > least ? of->known[*read] : least;
    }
    if (term_holds(of, index))
        return least == VALUE_KNOWN ? NULL : term->name;
    return least == VALUE_HIDDEN && term->kind != TERM_END ? negated(of->arena, term->name) : NULL;
}

static const char **list_items(arena *arena, const quotient *of, const uint64_t *valuation)
{
    const abstraction *by = of->by;
    size_t count = by->circuit->variables.count;
    portrait made = {arena, of,
                     evaluator_new(arena, of->circuit->exprs, of->circuit->offsets.items),
                     arena_array(arena, knowledge, count),
                     arena_array(arena, const char *, by->terms.count + count)};
    evaluator_visit(made.judge, valuation, NULL);
    budget_spend(arena_budget(arena), by->terms.count + count);
    for (uint32_t i = 0; i < count; i++) {
        made.known[i] = by->is_hidden[i] ? VALUE_HIDDEN : VALUE_KNOWN;
        if (of->kept[i])
            add_value(&made, i, of->kept[i]);
    }
    bool *is_merged = arena_array(arena, bool, count);
    for (size_t i = 0; i < by->terms.count; i++) {
        const abstract_term *term = &by->terms.items[i];
        if (!of->term_values[i])
            continue;
        if (term->kind == TERM_CLASS && term_holds(&made, i)) {
            vec_each (read, &term->reads)
                is_merged[*read] = true;
        } else if (term->kind == TERM_REMAINDER && by->is_hidden[*term->reads.items]) {
            uint32_t own = *term->reads.items;
            made.known[own] = is_merged[own] ? VALUE_MERGED : VALUE_KNOWN;
            if (!is_merged[own])
                add_value(&made, own, of->term_values[i]);
        }
        if (term->name)
            made.items[i] = condition_item(&made, i);
    }
    return made.items;
}

const char *tell_state(arena *arena, const quotient *of, const uint64_t *valuation,
                       const uint64_t *before, size_t most)
{
    struct arena *scratch = arena_open_scratch(arena_budget(arena));
    size_t count = of->by->terms.count + of->by->circuit->variables.count, present = 0, shown = 0;
    const char **items = list_items(scratch, of, valuation);
    for (size_t i = 0; i < count; i++)
        present += items[i] != NULL;
    const char **old = before && present > FEW_VALUES ? list_items(scratch, of, before) : NULL;
    prose line = {.arena = scratch};
    for (size_t i = 0; i < count && shown <= most; i++) {
        if (!items[i] || (old && old[i] && strcmp(old[i], items[i]) == 0))
            continue;
        prose_add(&line, "%s%s", line.bytes.count ? ", " : "", ++shown > most ? "…" : items[i]);
    }
    const char *text = arena_format(arena, "%s", prose_text(&line));
    arena_close(scratch);
    return text;
}

/* ---- Runs ---- */

static const char *tell_step(arena *arena, quotient *of, evaluator *judge, const trace *run,
                             size_t position)
{
    const wording *words = &of->by->words;
    for (size_t i = 0; trace_successor(run, position) && i < words->step_count; i++)
        if (abstract_value(judge, run, position, quotient_condition(of, words->steps[i])))
            return words->step_text(words->context, arena, i);
    return NULL;
}

static const char *tell_break(arena *arena, const abstraction *by, const trace *abstract,
                              space *model, const retraced *found)
{
    if (found->never_starts)
        return "the model cannot start in its state 0";
    size_t next =
        found->position + 1 < abstract->valuations.count ? found->position + 1 : abstract->loop;
    const char *when = found->rounds
                           ? arena_format(arena, ", after %" PRIu64 " round%s of the loop",
                                          found->rounds, found->rounds == 1 ? "" : "s")
                           : "";
    const char *where = arena_format(arena, "it breaks at the step from state %zu to state %zu%s",
                                     found->position, next, when);
    if (found->able == BDD_FALSE)
        return arena_format(arena, "%s: no state that the model can be in by then has that step",
                            where);
    bdd either = bdd_or(model->bdds, found->reached, found->able);
    const char *sides[2];
    for (int i = 0; i < 2; i++) {
        bdd side = region_simplify(model, by, i ? found->able : found->reached, either);
        sides[i] =
            region_text(arena, model, by, bdd_and(model->bdds, side, found->states), found->states);
    }
    return arena_format(arena, "%s: the model then has `%s`, and that step needs `%s`", where,
                        sides[0], sides[1]);
}

const char *tell_spurious(arena *arena, quotient *of, const trace *abstract, space *model,
                          const retraced *found, kripke_abstract_account *account)
{
    size_t length = abstract->valuations.count;
    uint64_t *const *states = abstract->valuations.items;
    kripke_abstract_step *steps = arena_array(arena, kripke_abstract_step, length);
    evaluator *judge = evaluator_new(of->arena, of->circuit->exprs, of->circuit->offsets.items);
    for (size_t i = 0; i < length; i++)
        steps[i] = (kripke_abstract_step){
            tell_state(arena, of, states[i], i ? states[i - 1] : NULL, SIZE_MAX),
            tell_step(arena, of, judge, abstract, i)};
    account->run = steps;
    account->run_length = length;
    account->loop = abstract->loop;
    account->breaks_at = found->position;
    account->rounds = found->rounds;
    return tell_break(arena, of->by, abstract, model, found);
}
