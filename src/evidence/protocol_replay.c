/* Whether a run that the model allows also shows what it is meant to. */
#include "evidence/protocol_record.h"

static budget *budget_of(const record *of)
{
    return arena_budget(of->arena);
}

static bool ends(const record *of, run_ending ending)
{
    return of->run->ending == ending;
}

static void check_error(record *of, replayed_run *made)
{
    const requirement *asked = of->purpose.asked;
    if (ends(of, RUN_ENDS_IN_FAULT)) {
        made->fault = of->player->fault;
    } else if (ends(of, RUN_ENDS_OPEN)) {
        made->fault = of->blind_spot;
        if (asked && asked->condition)
            player_evaluate(of->player, asked->condition, &made->fault);
    }
    record_require(of, made->fault.site, "a run does not end in the run-time error that it claims");
}

static void check_deadlock(record *of)
{
    record_require(of, ends(of, RUN_ENDS_STOPPED) && player_is_deadlocked(of->player),
                   "a run does not end in a deadlock");
}

static void check_safety(record *of, replayed_run *made)
{
    if (ends(of, RUN_ENDS_STOPPED) && of->purpose.asked->forbids_deadlock) {
        check_deadlock(of);
        return;
    }
    if (of->first_alarm < made->run.step_ends.count - 1) {
        /* An engine that takes several steps at once may pass more than one alarm. */
        made->run.step_ends.count = of->first_alarm + 1;
        made->run.firings.count = vec_last(&made->run.step_ends);
        made->run.ending = RUN_ENDS_IN_FAULT;
        record_run(of, &made->run);
    }
    made->mark = player_alarm(of->player);
    made->fault = made->mark ? (mishap){0} : of->player->fault;
    record_require(of, ends(of, RUN_ENDS_IN_FAULT) && (made->mark || made->fault.site),
                   "a run does not end in a violation");
}

static void check_condition(record *of, bool value)
{
    mishap fault = {0};
    record_require(of,
                   (ends(of, RUN_ENDS_OPEN) || ends(of, RUN_ENDS_STOPPED)) &&
                       player_evaluate(of->player, of->purpose.asked->condition, &fault) == value &&
                       !fault.site,
                   value ? "a run does not end in its goal" : "a run does not end in a violation");
}

static void check_cover(record *of, replayed_run *made)
{
    if (of->purpose.asked->condition) {
        check_condition(of, true);
        return;
    }
    uint32_t wanted = of->purpose.asked->mark;
    vec_each (emitted, &of->player->emitted)
        if (emitted->kind == EMIT_MARK && (uint32_t)emitted->operands[0] == wanted)
            made->mark = &of->player->protocol->marks.items[wanted];
    record_require(of, ends(of, RUN_ENDS_IN_FAULT) && made->mark, "a run does not end in its goal");
}

static void check_stuck(record *of)
{
    uint32_t stuck = of->run->stuck_actor;
    record_require(of, ends(of, RUN_ENDS_OPEN) && stuck < of->player->protocol->actors.count,
                   "a run has the wrong shape for a process that is stuck");
    prospects ahead = player_prospects(of->player, of->arena);
    record_require(of,
                   player_is_waiting(of->player, stuck) && !ahead.can_move[stuck] && ahead.has_step,
                   "a process is not stuck at the end of a run");
}

/* ---- Infinite runs ---- */

static void check_fairness(record *of, const lasso_word *word)
{
    const protocol *model = of->player->protocol;
    if (ends(of, RUN_ENDS_STOPPED))
        record_require(of, !player_has_step(of->player), "a run stops where it could go on");
    record_require(of, lasso_is_fair(word, model->fairness.items, model->fairness.count),
                   "the loop of a run is not fair");
    for (size_t i = 0; of->purpose.weak_fairness && i < model->actors.count; i++)
        record_require(of, of->is_served[i] || ends(of, RUN_ENDS_STOPPED),
                       "the loop of a run is not weakly fair");
}

/* A prefix may doom a formula without showing it, as one does `G (p -> F false)`. The automaton can
 * tell, and the formula's own meaning must agree on at least one way of going on. */
static bool refutes(const record *of, const lasso_word *word, const formula *refuted)
{
    if (!lasso_satisfies(budget_of(of), word, refuted))
        return true;
    lasso_word stuttered = *word;
    stuttered.loop = word->length - 1;
    if (word->loop != NO_LOOP || lasso_satisfies(budget_of(of), &stuttered, refuted))
        return false;
    const automaton *violations = automaton_of_formula(of->arena, refuted, false);
    return violations && lasso_is_accepted(budget_of(of), word, violations);
}

/* One path cannot show more of a formula with quantifiers inside than its claims say. */
static bool explains_formula(const record *of, const lasso_word *word)
{
    const formula *asked = of->purpose.asked->formula;
    bool is_witness = of->purpose.verdict == VERDICT_HOLDS;
    bool is_quantified = asked->op == (is_witness ? FORMULA_EXISTS : FORMULA_FORALL);
    const formula *path = is_quantified ? asked->left : asked;
    if (!lasso_bears_out(word, of->run->claims.items, of->run->claims.count))
        return false;
    if (formula_traits_of(budget_of(of), path).has_quantifier)
        return true;
    return is_witness ? lasso_satisfies(budget_of(of), word, path) : refutes(of, word, path);
}

static bool explains(const record *of, const lasso_word *word)
{
    const requirement *asked = of->purpose.asked;
    return asked->kind == REQUIRE_NEVER ? lasso_is_accepted(budget_of(of), word, asked->automaton)
                                        : explains_formula(of, word);
}

/* The last position of a prefix lacks its step, so any that leaves there may complete it. */
static bool explains_with_some_step(record *of, const lasso_word *word)
{
    if (explains(of, word))
        return true;
    if (word->loop != NO_LOOP)
        return false;
    prospects ahead = player_prospects(of->player, of->arena);
    for (uint32_t action = 0; action < of->player->protocol->actions.by_id.count; action++) {
        const name *letter = ahead.has_action[action] ? record_letter(of, action) : NULL;
        if (!letter || letter == vec_last(&of->letters))
            continue;
        vec_last(&of->letters) = letter;
        if (explains(of, word))
            return true;
    }
    return false;
}

static void check_path(record *of, const lasso_word *word)
{
    record_require(of, !ends(of, RUN_ENDS_IN_FAULT) && !of->blind_spot.site,
                   "a run meets a run-time error that its verdict does not tell of");
    if (word->loop != NO_LOOP)
        check_fairness(of, word);
    if (of->purpose.asked->kind == REQUIRE_PROGRESS)
        record_require(of, ends(of, RUN_ENDS_IN_LOOP) && !of->has_progress,
                       "a run does not end in a loop without progress");
    else
        record_require(of, explains_with_some_step(of, word),
                       of->purpose.verdict == VERDICT_HOLDS
                           ? "a witness violates its property"
                           : "a counterexample satisfies its property");
}

/* ---- The whole ---- */

static void check_purpose(record *of, replayed_run *made)
{
    requirement_kind kind = of->purpose.asked->kind;
    verdict shown = kind == REQUIRE_COVER ? VERDICT_HOLDS : VERDICT_FAILS;
    record_require(of, of->purpose.verdict == shown || kind == REQUIRE_FORMULA,
                   "an engine gave a run that does not fit its verdict");
    switch (kind) {
    case REQUIRE_SAFETY:
        check_safety(of, made);
        break;
    case REQUIRE_NO_DEADLOCK:
        check_deadlock(of);
        break;
    case REQUIRE_INVARIANT:
    case REQUIRE_RECOVERY:
        check_condition(of, false);
        break;
    case REQUIRE_COVER:
        check_cover(of, made);
        break;
    case REQUIRE_NO_STUCK:
        check_stuck(of);
        break;
    default:
        check_path(of, &made->word);
    }
}

replayed_run protocol_replay(arena *arena, player *by, const protocol_run *run, run_purpose purpose)
{
    replayed_run *made = arena_new(arena, replayed_run);
    made->run = *run;
    record *seen = record_new(arena, by, purpose);
    record_run(seen, &made->run);
    made->loop_is_partial = run->ending == RUN_ENDS_IN_LOOP && !record_close_loop(seen, &made->run);
    made->word = record_word(seen);
    if (purpose.verdict == VERDICT_ERROR)
        check_error(seen, made);
    else
        check_purpose(seen, made);
    return *made;
}
