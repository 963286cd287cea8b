#include "evidence/protocol_sight.h"

typedef struct {
    const player *player;
    snapshot left;
    prospects found;
} lookout;

static bool note_step(void *context, chain step, step_fate fate, mishap fault)
{
    (void)fault;
    lookout *by = context;
    by->found.has_step = true;
    by->found.has_change |= fate == STEP_FAULTS || !player_is_at(by->player, by->left);
    by->found.has_action[chain_action(step)] = true;
    for (size_t i = 0; i < step.count; i++) {
        by->found.can_move[step.firings[i].command->actor] = true;
        by->found.is_owed[step.firings[i].command->actor] |=
            i == 0 || !by->player->protocol->partners_are_passive;
    }
    return true;
}

prospects player_prospects(player *of, arena *arena)
{
    lookout by = {.player = of,
                  .left = player_save(of, arena, NULL),
                  .found = {arena_array(arena, bool, of->protocol->actions.by_id.count),
                            arena_array(arena, bool, of->protocol->actors.count),
                            arena_array(arena, bool, of->protocol->actors.count)}};
    of->has_dropped_move = false;
    player_visit_steps(of, (step_visitor){.visit = note_step, .context = &by});
    by.found.has_change |= of->has_dropped_move;
    return by.found;
}

bool player_is_waiting(const player *of, uint32_t actor)
{
    return !actor_may_stop(&of->protocol->actors.items[actor], of->memory);
}

bool player_is_deadlocked(player *of)
{
    bool has_waiting = false;
    for (uint32_t i = 0; i < of->protocol->actors.count; i++)
        has_waiting |= player_is_waiting(of, i);
    if (!has_waiting || !of->protocol->idling_is_deadlock)
        return has_waiting && !player_has_step(of);
    arena *scratch = arena_open_scratch(arena_budget(of->arena));
    bool has_change = player_prospects(of, scratch).has_change;
    arena_close(scratch);
    return !has_change;
}

static bool has_enabled_action(player *of, const index_vec *actions)
{
    arena *scratch = arena_open_scratch(arena_budget(of->arena));
    const bool *has_action = player_prospects(of, scratch).has_action;
    bool is_enabled = false;
    vec_each (action, actions)
        is_enabled |= has_action[*action];
    arena_close(scratch);
    return is_enabled;
}

static bool is_true(player *of, const proposition *asked, uint32_t taken, mishap *fault)
{
    switch (asked->kind) {
    case PROPOSITION_CONDITION:
        return player_evaluate(of, asked->condition, fault);
    case PROPOSITION_TAKEN:
        vec_each (action, &asked->actions)
            if (*action == taken)
                return true;
        return false;
    case PROPOSITION_ENABLED:
        return has_enabled_action(of, &asked->actions);
    default:
        return !player_has_step(of);
    }
}

mishap player_observe(player *of, const bool *is_read, uint32_t taken, bool *values)
{
    const vocabulary *words = of->protocol->vocabulary;
    mishap fault = {0};
    for (size_t i = 0; i < words->propositions.count; i++)
        values[i] = is_read[i] && is_true(of, &words->propositions.items[i], taken, &fault);
    return fault;
}

typedef struct {
    arena *arena;
    steps_ahead found;
} lister;

static bool list_step(void *context, chain step, step_fate fate, mishap fault)
{
    lister *by = context;
    if (fate == STEP_FAULTS && fault.site->kind == FAULT_OUTGROWN)
        by->found.outgrown = fault.site;
    if (step.count)
        step.firings = arena_copy(by->arena, step.firings, step.count * sizeof *step.firings);
    vec_push(by->arena, &by->found.chains, step);
    by->found.has_step = true;
    return !by->found.outgrown;
}

steps_ahead player_list_steps(player *of, arena *arena, const expr *condition)
{
    lister by = {.arena = arena};
    player_visit_steps(of, (step_visitor){.visit = list_step, .context = &by});
    if (!condition || by.found.outgrown)
        return by.found;

    const vocabulary *words = of->protocol->vocabulary;
    bool *is_read = arena_array(arena, bool, words->propositions.count);
    bool *values = arena_array(arena, bool, words->propositions.count);
    vocabulary_mark(words, condition, is_read);
    snapshot left = player_save(of, arena, NULL);
    bool had_started = of->has_started;
    size_t kept = 0;
    vec_each (step, &by.found.chains) {
        if (player_follow(of, *step) != STEP_FAULTS &&
            !player_observe(of, is_read, chain_action(*step), values).site &&
            vocabulary_evaluate(condition, values))
            by.found.chains.items[kept++] = *step;
        player_restore(of, left);
        of->has_started = had_started;
    }
    by.found.chains.count = kept;
    return by.found;
}
