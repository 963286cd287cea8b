#include "evidence/replay.h"

#include "circuit/cone.h"
#include "circuit/linear.h"
#include "evidence/lasso.h"

static void require(const referee *referee, bool condition, const char *complaint)
{
    budget_require(arena_budget(referee->arena), condition, complaint);
}

static ruling rule_on_position(referee *referee, const trace *run, size_t position)
{
    const uint64_t *from = position ? run->valuations.items[position - 1] : NULL;
    ruling made = referee_rule(referee, from, run->valuations.items[position]);
    require(referee, made.kind != RULING_ILLEGAL,
            position ? "a trace takes a step that the model forbids"
                     : "a trace does not start in an initial state");
    return made;
}

static void replay_states(referee *referee, const trace *run)
{
    require(referee, run->valuations.count > 0, "a trace is empty");
    for (size_t i = 0; i < run->valuations.count; i++)
        require(referee, rule_on_position(referee, run, i).kind == RULING_LEGAL,
                "a trace meets a run-time error that the search for them missed");
}

void replay_run(referee *referee, const trace *run)
{
    require(referee, run->loop == NO_LOOP, "a trace that should be finite has a loop");
    replay_states(referee, run);
}

ruling replay_fault(referee *referee, trace *run)
{
    for (size_t i = 0;; i++) {
        require(referee, i < run->valuations.count, "the trace of a run-time error has none");
        ruling made = rule_on_position(referee, run, i);
        if (made.kind == RULING_FAULT) {
            run->valuations.count = i + 1;
            run->loop = NO_LOOP;
            return made;
        }
    }
}

static evaluation evaluate_at(referee *referee, const trace *run, size_t position,
                              const expr *condition)
{
    const uint64_t *next = trace_successor(run, position);
    require(referee, next || !referee_reads_step(referee, condition),
            "a trace lacks the step that a condition reads");
    evaluator_visit(referee->evaluator, run->valuations.items[position], next);
    return evaluate(referee->evaluator, condition);
}

static bool has_value(evaluation found, bool value)
{
    return !found.fault && found.slots[0] == value;
}

/* In the last state of a finite run, or on its last step if the condition needs one. */
static evaluation evaluate_at_end(referee *referee, const trace *run, const expr *condition)
{
    size_t last = run->valuations.count - 1;
    return evaluate_at(referee, run, last - (last && referee_reads_step(referee, condition)),
                       condition);
}

typedef struct {
    referee *referee;
    const trace *run;
} refereed_run;

static bool holds_at(const void *context, const expr *condition, size_t position)
{
    const refereed_run *read = context;
    evaluation found = evaluate_at(read->referee, read->run, position, condition);
    require(read->referee, !found.fault, "a condition faults on a trace that it explains");
    return found.slots[0];
}

static lasso_word word_of(const refereed_run *read)
{
    return (lasso_word){read->run->valuations.count, read->run->loop, holds_at, read};
}

static ruling rule_on_closing_step(referee *referee, const property *asked, const trace *run)
{
    const uint64_t *from = vec_last(&run->valuations), *to = run->valuations.items[run->loop];
    if (!run->loop_is_partial)
        return referee_rule(referee, from, to);
    cone *closed = cone_new(referee->arena, referee->circuit);
    cone_add_property(closed, asked);
    return referee_rule_partly(referee, from, to, closed->holds);
}

static void replay_loop(referee *referee, const property *asked, const trace *run)
{
    require(referee, run->loop < run->valuations.count, "a trace loops to a state that it lacks");
    require(referee, rule_on_closing_step(referee, asked, run).kind == RULING_LEGAL,
            "the loop of a trace does not close");
    lasso_word word = word_of(&(refereed_run){referee, run});
    require(
        referee,
        lasso_is_fair(&word, referee->circuit->fairness.items, referee->circuit->fairness.count),
        "the loop of a trace is not fair");
}

static void replay_claims(referee *referee, const trace *run)
{
    lasso_word word = word_of(&(refereed_run){referee, run});
    require(referee, lasso_bears_out(&word, run->claims.items, run->claims.count),
            "a trace makes a claim that is untrue");
    budget *budget = arena_budget(referee->arena);
    vec_each (each, &run->claims)
        if (run->loop != NO_LOOP && !formula_traits_of(budget, each->formula).has_quantifier)
            require(referee,
                    lasso_satisfies_at(budget, &word, each->formula, each->first) == each->value,
                    "a lasso does not bear out its path formula");
}

static void replay_violation(referee *referee, const trace *run, const expr *condition)
{
    require(referee, condition && run->loop == NO_LOOP, "a counterexample has the wrong shape");
    require(referee, has_value(evaluate_at_end(referee, run, condition), false),
            "a counterexample does not end in a violation");
}

static void replay_linear(referee *referee, const trace *run, const formula *refuted)
{
    bool is_finite = run->loop == NO_LOOP;
    require(referee, !is_finite || circuit_is_unconstrained(referee->circuit),
            "a counterexample lacks its loop");
    if (is_finite && refuted->op == FORMULA_GLOBALLY && !refuted->bounds.present &&
        refuted->left->condition) {
        replay_violation(referee, run, refuted->left->condition);
        return;
    }
    refereed_run read = {referee, run};
    lasso_word word = word_of(&read);
    word.length -= is_finite && linear_reads_steps(referee->arena, referee->circuit, refuted);
    require(referee, word.length && !lasso_satisfies(arena_budget(referee->arena), &word, refuted),
            is_finite ? "a counterexample lacks its loop"
                      : "a counterexample satisfies its property");
}

static void replay_acceptance(referee *referee, const trace *run, const automaton *by)
{
    lasso_word word = word_of(&(refereed_run){referee, run});
    require(referee,
            run->loop != NO_LOOP && lasso_is_accepted(arena_budget(referee->arena), &word, by),
            "an automaton does not accept its counterexample");
}

static const fault_site *find_fault(referee *referee, const trace *run, const formula *read,
                                    map *seen)
{
    if (!read || map_insert(referee->arena, seen, (uintptr_t)read)->number++)
        return NULL;
    if (!read->condition) {
        const fault_site *site = find_fault(referee, run, read->left, seen);
        return site ? site : find_fault(referee, run, read->right, seen);
    }
    if (run->valuations.count == 1 && referee_reads_step(referee, read->condition))
        return NULL;
    return evaluate_at_end(referee, run, read->condition).fault;
}

static const fault_site *replay_error(referee *referee, const property *asked, const trace *run)
{
    replay_run(referee, run);
    map seen = {0};
    const fault_site *site = find_fault(referee, run, asked->formula, &seen);
    site = site ? site : find_fault(referee, run, asked->goal, &seen);
    require(referee, site, "a property does not fault where its trace says");
    return site;
}

const fault_site *replay_outcome(referee *referee, const property *asked, const outcome *answer)
{
    const trace *run = answer->trace;
    if (answer->verdict == VERDICT_ERROR)
        return replay_error(referee, asked, run);
    replay_states(referee, run);
    if (run->loop != NO_LOOP)
        replay_loop(referee, asked, run);
    replay_claims(referee, run);
    if (answer->verdict == VERDICT_FAILS && asked->logic == LOGIC_INVARIANT)
        replay_violation(referee, run, asked->formula->condition);
    else if (answer->verdict == VERDICT_FAILS && asked->logic == LOGIC_LTL)
        replay_linear(referee, run, asked->formula);
    else if (answer->verdict == VERDICT_FAILS && asked->logic == LOGIC_NEVER)
        replay_acceptance(referee, run, asked->automaton);
    return NULL;
}
