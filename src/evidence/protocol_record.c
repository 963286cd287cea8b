#include "evidence/protocol_record.h"

void run_add_step(arena *arena, protocol_run *to, chain added)
{
    for (size_t i = 0; i < added.count; i++)
        vec_push(arena, &to->firings, added.firings[i]);
    vec_push(arena, &to->step_ends, (uint32_t)to->firings.count);
}

record *record_new(arena *arena, player *by, run_purpose purpose)
{
    const protocol *of = by->protocol;
    const vocabulary *words = of->vocabulary;
    const requirement *asked = purpose.asked;
    record *made = arena_new(arena, record);
    *made = (record){.arena = arena,
                     .player = by,
                     .purpose = purpose,
                     .is_read = arena_array(arena, bool, words->propositions.count + 1),
                     .values = arena_array(arena, bool, words->propositions.count + 1),
                     .valuations.arena = arena};
    if (!asked) {
        vec_each (label, &of->labels)
            vocabulary_mark(words, label->condition, made->is_read);
        return made;
    }
    if (asked->kind == REQUIRE_FORMULA)
        vocabulary_mark_formula(words, asked->formula, made->is_read);
    if (asked->kind == REQUIRE_NEVER)
        vec_each (atom, &asked->automaton->atoms)
            vocabulary_mark(words, *atom, made->is_read);
    if (asked->kind == REQUIRE_FORMULA || asked->kind == REQUIRE_NEVER ||
        asked->kind == REQUIRE_PROGRESS) {
        vec_each (fair, &of->fairness) {
            vocabulary_mark(words, fair->premise, made->is_read);
            vocabulary_mark(words, fair->response, made->is_read);
        }
    }
    return made;
}

const name *record_letter(record *of, uint32_t taken)
{
    mishap fault = player_observe(of->player, of->is_read, taken, of->values);
    if (!of->blind_spot.site)
        of->blind_spot = fault;
    return name_intern(&of->valuations, of->values,
                       of->player->protocol->vocabulary->propositions.count * sizeof(bool));
}

static void note_idle_actors(record *of)
{
    size_t count = of->player->protocol->actors.count, served = 0;
    while (served < count && of->is_served[served])
        served++;
    if (served == count)
        return;
    arena *scratch = arena_open_scratch(arena_budget(of->arena));
    const bool *is_owed = player_prospects(of->player, scratch).is_owed;
    for (size_t i = 0; i < count; i++)
        of->is_served[i] |= !is_owed[i];
    arena_close(scratch);
}

static void note_loop_state(record *of)
{
    for (uint32_t i = 0; i < of->player->protocol->actors.count; i++)
        of->has_progress |= player_point(of->player, i)->is_progress;
    if (of->purpose.weak_fairness)
        note_idle_actors(of);
}

static void note_loop_firings(record *of)
{
    const protocol_run *run = of->run;
    for (size_t i = run->step_ends.items[run->loop]; i < run->firings.count; i++) {
        const command *fired = run->firings.items[i].command;
        if (fired->actor != NO_ACTOR)
            of->is_served[fired->actor] = true;
    }
}

static void check_shape(const record *of, const protocol_run *run)
{
    record_require(of, run->step_ends.count && vec_last(&run->step_ends) == run->firings.count,
                   "a run is empty, or has firings past its end");
    for (size_t i = 1; i < run->step_ends.count; i++)
        record_require(of, run->step_ends.items[i - 1] < run->step_ends.items[i],
                       "a run has an empty step");
    record_require(of, run->ending != RUN_ENDS_IN_LOOP || run->loop < run->step_ends.count - 1,
                   "a run loops to a state that it lacks");
}

void record_run(record *of, const protocol_run *run)
{
    check_shape(of, run);
    bool has_loop = run->ending == RUN_ENDS_IN_LOOP;
    of->run = run;
    of->letters.count = of->fingerprints.count = 0;
    of->has_progress = false;
    of->first_alarm = SIZE_MAX;
    of->is_served = arena_array(of->arena, bool, of->player->protocol->actors.count);
    if (has_loop)
        note_loop_firings(of);

    player_reset(of->player);
    for (size_t i = 0; i < run->step_ends.count; i++) {
        chain step = run_step(run, i);
        if (i)
            vec_push(of->arena, &of->letters, record_letter(of, chain_action(step)));
        if (has_loop && i)
            vec_push(of->arena, &of->fingerprints, player_fingerprint(of->player));
        if (has_loop && i == run->loop + 1)
            of->loop_start = player_save(of->player, of->arena, of->loop_start);
        if (has_loop && i > run->loop)
            note_loop_state(of);
        step_fate fate = player_follow(of->player, step);
        record_require(of, fate != STEP_ILLEGAL, "a run has a step that the model forbids");
        record_require(of,
                       leads_somewhere(fate) ||
                           (run->ending == RUN_ENDS_IN_FAULT && i + 1 == run->step_ends.count),
                       fate == STEP_FAULTS ? "a run goes on past a run-time error"
                                           : "a step of a run ends too early");
        if (of->first_alarm == SIZE_MAX && player_alarm(of->player))
            of->first_alarm = i;
    }
    if (run->ending == RUN_ENDS_OPEN || run->ending == RUN_ENDS_STOPPED)
        vec_push(of->arena, &of->letters, record_letter(of, NO_ACTION_TAKEN));
}

static bool holds_at(const void *context, const expr *condition, size_t position)
{
    const record *of = context;
    return vocabulary_evaluate(condition, (const bool *)of->letters.items[position]->text);
}

lasso_word record_word(const record *of)
{
    size_t length = of->letters.count;
    return (lasso_word){length,
                        of->run->ending == RUN_ENDS_IN_LOOP   ? of->run->loop
                        : of->run->ending == RUN_ENDS_STOPPED ? length - 1
                                                              : NO_LOOP,
                        holds_at, of};
}
