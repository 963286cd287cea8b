#include "engine/symbolic/ctl_star.h"
#include "engine/symbolic/decide.h"
#include "engine/symbolic/explain.h"

/* Of `states`, the reachable ones with a fair path, and perhaps others. Fairness is costly, and
 * there is no need for it where none is reachable. */
static bdd fair_among(const inquest *work, ctl_labeller *labels, bdd states)
{
    symbolic_system *system = work->system;
    if (!system->has_fair_states && !system->is_unconstrained &&
        !system_search(system, work->scratch, states).is_reached)
        return BDD_FALSE;
    return bdd_and(system->bdds, states, label_fair_states(labels));
}

static void show(const inquest *work, explanation *told, const formula *read, bool value)
{
    explain(told, read, value);
    work->answer->trace = explanation_trace(told, work->results);
}

/* `AG p` needs no label of its own: a search from both ends finds a state without p. */
static bool refute_always(const inquest *work, ctl_labeller *labels, const formula *read,
                          const path_question *asked)
{
    bdd bad = fair_among(work, labels, label(labels, asked->goal, asked->operand_value));
    goal_search search = system_search(work->system, work->scratch, bad);
    if (!search.is_reached)
        return false;
    work->answer->verdict = VERDICT_FAILS;
    if (work->wishes.counterexample) {
        explanation told = {labels, .path = system_shortest_run(work->system, &search)};
        vec_push(work->scratch, &told.claims, (claim){read, asked->path_value, 0, 0});
        show(work, &told, asked->goal, asked->operand_value);
    }
    return true;
}

/* Whether `read` has `value` in some initial state with a fair path, which fails the property. */
static bool refute(const inquest *work, ctl_labeller *labels, const formula *read, bool value)
{
    symbolic_system *system = work->system;
    if (!read->condition && read->op == FORMULA_NOT)
        return refute(work, labels, read->left, !value);
    if (!read->condition && read->op == (value ? FORMULA_OR : FORMULA_AND))
        return refute(work, labels, read->left, value) || refute(work, labels, read->right, value);
    if (read->op == (value ? FORMULA_EXISTS : FORMULA_FORALL) &&
        !ctl_star_is_general(labels, read)) {
        path_question asked = path_question_of(read);
        if (!asked.is_next && !asked.is_universal && !asked.hold && !asked.bounds.present)
            return refute_always(work, labels, read, &asked);
    }
    bdd labelled = label(labels, read, value);
    bdd bad = fair_among(work, labels, bdd_and(system->bdds, system_initial(system), labelled));
    if (bad == BDD_FALSE)
        return false;
    work->answer->verdict = VERDICT_FAILS;
    if (work->wishes.counterexample) {
        explanation told = {labels, .path = path_new(work->scratch, system_relation(system), bad)};
        show(work, &told, read, value);
    }
    return true;
}

static void decide(const inquest *work, ctl_labeller *labels)
{
    symbolic_system *system = work->system;
    const formula *read = work->asked->formula;
    if (refute(work, labels, read, false))
        return;
    work->answer->verdict = VERDICT_HOLDS;
    if (!work->wishes.witness || !path_can_show(read, true))
        return;
    bdd fair = label_fair_states(labels);
    bdd origins = bdd_and(system->bdds, system_initial(system), fair);
    if (origins == BDD_FALSE)
        return;
    explanation told = {labels, .path = path_new(work->scratch, system_relation(system), origins)};
    show(work, &told, read, true);
}

void decide_ctl(const inquest *work)
{
    decide(work, ctl_labeller_new(work->scratch, work->system));
}

void decide_ctl_star(const inquest *work)
{
    ctl_labeller *labels = ctl_labeller_new(work->scratch, work->system);
    ctl_star_prepare(labels, work->asked->formula);
    inquest with_history = *work;
    with_history.system = labels->system;
    decide(&with_history, labels);
}
