/* Why a run of a protocol ends, in plain words. */
#include <string.h>

#include "base/prose.h"
#include "check/model.h"
#include "check/protocol/inspect.h"
#include "check/telling.h"
#include "evidence/protocol_sight.h"

enum {
    MOST_AWAITED = 3 /* statements that are listed for one actor */
};

/* Not only its menu: the second party of a handshake waits too. */
static kripke_move waiting_move(arena *arena, const player *by, uint32_t number, span *place)
{
    const actor *waiter = &by->protocol->actors.items[number];
    const control_point *at = player_point(by, number);
    prose awaited = {.arena = arena};
    name_table texts = {.arena = arena};
    *place = (span){0};
    budget_spend(arena_budget(arena), by->protocol->commands.count / 16);
    vec_each (each, &by->protocol->commands) {
        const command *tried = *each;
        size_t count = texts.by_id.count;
        if (tried->actor != number || &waiter->points.items[tried->source] != at || !tried->text ||
            count > MOST_AWAITED ||
            name_intern(&texts, tried->text, strlen(tried->text))->id < count)
            continue;
        *place = count ? *place : tried->place;
        prose_add(&awaited, "%s%s", count ? "  or  " : "",
                  count < MOST_AWAITED ? tried->text : "...");
    }
    const char *text = texts.by_id.count ? prose_text(&awaited) : NULL;
    /* An actor that is one instance of a rule is named for it. */
    bool is_rule = text && waiter->address == NO_CELL_ADDRESS &&
                   strncmp(waiter->name, text, strlen(text)) == 0;
    return (kripke_move){.process = is_rule ? NULL : waiter->name,
                         .source = at->name,
                         .text = is_rule ? waiter->name : text,
                         .place = public_place(*place)};
}

/* An actor with one control point is nowhere in particular. */
static bool waits_somewhere(const player *by, uint32_t number)
{
    return by->protocol->actors.items[number].address != NO_CELL_ADDRESS &&
           player_is_waiting(by, number);
}

void note_waiting(const player *by, diagnostics *messages)
{
    for (uint32_t i = 0; i < by->protocol->actors.count; i++) {
        if (!waits_somewhere(by, i))
            continue;
        span place;
        kripke_move told = waiting_move(messages->arena, by, i, &place);
        diagnose(messages, SEVERITY_NOTE, place, "%s waits at %s", told.process, told.source);
    }
}

/* Of one actor or, for NO_ACTOR, of all. */
static void tell_waiting(reporter *by, uint32_t only, kripke_trace *told)
{
    VEC(kripke_move) waits = {0};
    for (uint32_t i = 0; i < by->player->protocol->actors.count; i++)
        if (only == NO_ACTOR ? waits_somewhere(by->player, i) : i == only)
            vec_push(by->arena, &waits, waiting_move(by->arena, by->player, i, &(span){0}));
    told->waiting = waits.items;
    told->waiting_count = waits.count;
}

static void tell_stop(reporter *by, const requirement *asked, kripke_trace *told)
{
    bool is_deadlock = player_is_deadlocked(by->player);
    told->ending = is_deadlock ? KRIPKE_ENDS_IN_DEADLOCK : KRIPKE_ENDS_IDLE;
    if (asked->kind == REQUIRE_FORMULA || asked->kind == REQUIRE_NEVER)
        told->explanation = "no step is possible, so this state repeats for ever";
    else if (is_deadlock && player_has_step(by->player))
        told->explanation = "this is a deadlock: no step changes the state";
    else if (is_deadlock)
        told->explanation = "this is a deadlock: no step is possible";
    tell_waiting(by, NO_ACTOR, told);
}

static void tell_open_end(reporter *by, const replayed_run *run, run_purpose purpose,
                          kripke_trace *told)
{
    requirement_kind kind = purpose.asked->kind;
    if (kind == REQUIRE_INVARIANT) {
        told->explanation = "the invariant is false here";
    } else if (kind == REQUIRE_COVER) {
        told->explanation = "the condition holds here";
    } else if (kind == REQUIRE_RECOVERY) {
        told->explanation = "no run from here comes to a state where the condition holds";
    } else if (kind == REQUIRE_NO_STUCK) {
        told->ending = KRIPKE_ENDS_STUCK;
        told->explanation =
            arena_format(by->arena, "from here on %s can never move, while others can",
                         by->player->protocol->actors.items[run->run.stuck_actor].name);
        tell_waiting(by, run->run.stuck_actor, told);
    } else if (purpose.verdict == VERDICT_FAILS && !told->claim_count) {
        told->explanation = "the property is broken by now, whatever follows";
    }
}

/* An actor that could move all through a loop, and never does; NULL if there is none. */
static const char *find_neglected(reporter *by, const protocol_run *run)
{
    const protocol *of = by->player->protocol;
    bool *is_served = arena_array(by->arena, bool, of->actors.count);
    for (size_t i = run->step_ends.items[run->loop]; i < run->firings.count; i++)
        is_served[run->firings.items[i].command->actor] = true;
    const char *neglected = "";
    for (size_t step = run->loop + 1; neglected && step < run->step_ends.count; step++) {
        arena *scratch = arena_open_scratch(arena_budget(by->arena));
        const bool *is_owed = player_prospects(by->player, scratch).is_owed;
        neglected = NULL;
        for (size_t i = of->actors.count; i-- > 0;) {
            is_served[i] |= !is_owed[i];
            neglected = is_served[i] ? neglected : of->actors.items[i].name;
        }
        arena_close(scratch);
        player_follow(by->player, run_step(run, step));
    }
    return neglected;
}

static void tell_loop(reporter *by, const replayed_run *run, run_purpose purpose,
                      kripke_trace *told)
{
    told->loop_is_partial = run->loop_is_partial;
    if (purpose.asked->kind == REQUIRE_PROGRESS)
        told->explanation = "the loop can go round for ever, and makes no progress";
    bool may_be_unfair = purpose.verdict == VERDICT_FAILS && !purpose.weak_fairness &&
                         by->player->protocol->actors.count > 1;
    const char *neglected = may_be_unfair ? find_neglected(by, &run->run) : NULL;
    if (neglected)
        told->hint = arena_format(by->arena,
                                  "%s could move all through the loop, and never does; "
                                  "`--weak-fairness` leaves such runs out",
                                  neglected);
}

const kripke_trace *report_run(arena *arena, player *by, const replayed_run *told,
                               run_purpose purpose)
{
    const protocol_run *run = &told->run;
    reporter *teller = reporter_new(arena, by);
    kripke_trace *made = report_steps(teller, run, 0, run->step_ends.count - 1,
                                      run->ending == RUN_ENDS_IN_LOOP ? run->loop : NO_LOOP,
                                      run->ending == RUN_ENDS_IN_FAULT);
    narrate_claims(arena, run->claims.items, run->claims.count, made);
    if (told->mark) {
        made->ending = told->mark->is_alarm ? KRIPKE_ENDS_IN_ERROR : KRIPKE_ENDS_OPEN;
        made->explanation = told->mark->text;
        made->end_place = public_place(told->mark->place);
    } else if (told->fault.site) {
        made->ending = KRIPKE_ENDS_IN_ERROR;
        made->explanation =
            arena_format(arena, "%s%s", run->ending == RUN_ENDS_OPEN ? "in the property: " : "",
                         narrate_mishap(arena, told->fault));
        made->end_place = public_place(told->fault.site->place);
    } else if (run->ending == RUN_ENDS_STOPPED) {
        tell_stop(teller, purpose.asked, made);
    } else if (run->ending == RUN_ENDS_IN_LOOP) {
        tell_loop(teller, told, purpose, made);
    } else {
        tell_open_end(teller, told, purpose, made);
    }
    legend names = protocol_legend(teller);
    return blame_protocol_trace(by, &names, told, purpose, made);
}
