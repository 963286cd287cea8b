/* Each edge of a simulated state is a *challenge*, which keeps one answer until that is lost. */
#include "engine/equivalence/simulation.h"

typedef struct {
    uint32_t state, rival;     /* whether the rival simulates the state */
    const graph_edge *lost_by; /* an edge of the state with no answer; NULL while there is none */
    uint32_t first_dependant;  /* of the challenges that it answers */
} contest;

typedef struct {
    const graph_edge *edge, *answer;
    uint32_t contest, next_dependant;
} challenge;

struct game {
    arena *arena;
    const lts *system;
    bool is_ready;
    map numbers; /* of contests, from 1, by pair of states */
    VEC(contest) contests;
    VEC(challenge) challenges;
    size_t opened_count;
    index_vec newly_lost;
    uint32_t unmatched; /* the initial state that lost the game */
};

game *game_new(arena *arena, const lts *system, bool is_ready)
{
    return arena_copy(arena, &(game){.arena = arena, .system = system, .is_ready = is_ready},
                      sizeof(game));
}

/* An edge of `state` with an action that `other` cannot take, or NULL. */
static const graph_edge *find_unshared(const lts *system, uint32_t state, uint32_t other)
{
    const graph_edge *answer = system->edges + system->first_edge[other];
    const graph_edge *end = system->edges + system->first_edge[other + 1];
    lts_each_edge (edge, system, state) {
        while (answer < end && answer->action < edge->action)
            answer++;
        if (answer == end || answer->action != edge->action)
            return edge;
    }
    return NULL;
}

/* The contest of two different states, or NO_INDEX if it is lost, perhaps at a glance. */
static uint32_t find_open_contest(game *played, uint32_t state, uint32_t rival)
{
    const lts *system = played->system;
    budget_spend(arena_budget(played->arena), 1);
    if (lts_colour(system, state) != lts_colour(system, rival))
        return NO_INDEX;
    const map_value *known = map_find(&played->numbers, pair_key(state, rival));
    if (known)
        return played->contests.items[known->number - 1].lost_by ? NO_INDEX
                                                                 : (uint32_t)known->number - 1;
    if (find_unshared(system, state, rival) ||
        (played->is_ready && find_unshared(system, rival, state)))
        return NO_INDEX;
    if (played->challenges.count + lts_degree(system, state) >= NO_INDEX / 2)
        budget_stop(arena_budget(played->arena), STOP_MEMORY);
    vec_push(played->arena, &played->contests, (contest){state, rival, NULL, NO_INDEX});
    map_insert(played->arena, &played->numbers, pair_key(state, rival))->number =
        played->contests.count;
    return (uint32_t)played->contests.count - 1;
}

/* Moves on from the challenge's answer to the first that is not lost, or loses its contest. */
static void answer(game *played, uint32_t number)
{
    challenge *asked = &played->challenges.items[number];
    uint32_t rival = played->contests.items[asked->contest].rival;
    const graph_edge *end = played->system->edges + played->system->first_edge[rival + 1];
    for (; asked->answer < end && asked->answer->action == asked->edge->action; asked->answer++) {
        uint32_t next = find_open_contest(played, asked->edge->target, asked->answer->target);
        if (next != NO_INDEX) {
            asked->next_dependant = played->contests.items[next].first_dependant;
            played->contests.items[next].first_dependant = number;
            return;
        }
    }
    played->contests.items[asked->contest].lost_by = asked->edge;
    vec_push(played->arena, &played->newly_lost, asked->contest);
}

static void open_contest(game *played, uint32_t number)
{
    contest opened = played->contests.items[number];
    lts_each_edge (edge, played->system, opened.state) {
        edge_range answers = lts_edges_with(played->system, opened.rival, edge->action);
        const graph_edge *same = answers.begin;
        while (same < answers.end && same->target != edge->target)
            same++;
        if (same < answers.end)
            continue;
        vec_push(played->arena, &played->challenges,
                 (challenge){edge, answers.begin, number, NO_INDEX});
        answer(played, (uint32_t)played->challenges.count - 1);
        if (played->contests.items[number].lost_by)
            return;
    }
}

static void pass_on_loss(game *played, uint32_t lost)
{
    for (uint32_t number = played->contests.items[lost].first_dependant, next; number != NO_INDEX;
         number = next) {
        challenge *asked = &played->challenges.items[number];
        next = asked->next_dependant;
        if (!played->contests.items[asked->contest].lost_by)
            answer(played, number);
    }
}

static bool is_simulated(game *played, uint32_t state, uint32_t rival)
{
    uint32_t root = find_open_contest(played, state, rival);
    while (root != NO_INDEX && !played->contests.items[root].lost_by) {
        if (played->newly_lost.count)
            pass_on_loss(played, vec_pop(&played->newly_lost));
        else if (played->opened_count < played->contests.count)
            open_contest(played, (uint32_t)played->opened_count++);
        else
            return true;
    }
    return false;
}

bool game_is_won(game *played, const index_vec *own, const index_vec *others)
{
    arena_budget(played->arena)->progress.phase = "simulating";
    vec_each (state, own) {
        bool is_matched = states_have(others->items, others->count, *state);
        for (size_t i = 0; !is_matched && i < others->count; i++)
            is_matched = is_simulated(played, *state, others->items[i]);
        played->unmatched = *state;
        if (!is_matched)
            return false;
    }
    return true;
}

static const contest *find_contest(const game *played, uint32_t state, uint32_t rival)
{
    const map_value *known = map_find(&played->numbers, pair_key(state, rival));
    return known ? &played->contests.items[known->number - 1] : NULL;
}

static bool has_answer(const game *played, uint32_t rival, const graph_edge *edge)
{
    edge_range answers = lts_edges_with(played->system, rival, edge->action);
    for (const graph_edge *tried = answers.begin; tried < answers.end; tried++) {
        const contest *next = find_contest(played, edge->target, tried->target);
        if (tried->target == edge->target || (next && !next->lost_by))
            return true;
    }
    return false;
}

move_vec game_relation(const game *played)
{
    budget *budget = arena_budget(played->arena);
    move_vec pairs = {0};
    vec_each (each, &played->contests) {
        if (each->lost_by)
            continue;
        budget_spend(budget, 1 + lts_degree(played->system, each->state));
        lts_each_edge (edge, played->system, each->state)
            budget_require(budget, has_answer(played, each->rival, edge),
                           "a simulation has a step with no answer");
        vec_push(played->arena, &pairs, pair_key(each->state, each->rival));
    }
    return pairs;
}

const modal *game_tell_pair(explainer *with, uint32_t has, uint32_t lacks)
{
    const game *played = with->context;
    modal_pool *pool = &with->pool;
    const contest *lost = find_contest(played, has, lacks);
    const graph_edge *edge = lost ? lost->lost_by : find_unshared(played->system, has, lacks);
    if (!edge) {
        edge = find_unshared(played->system, lacks, has);
        budget_require(arena_budget(pool->arena), edge, "a simulation was lost for no reason");
        return modal_not(pool, modal_step(pool, edge->action, modal_true(pool)));
    }
    arena *scratch = arena_open_scratch(arena_budget(pool->arena));
    index_vec rivals = {0};
    edge_range answers = lts_edges_with(played->system, lacks, edge->action);
    for (const graph_edge *tried = answers.begin; tried < answers.end; tried++)
        vec_push(scratch, &rivals, tried->target);
    const modal *then = explain_state(with, edge->target, &rivals);
    arena_close(scratch);
    return modal_step(pool, edge->action, then);
}

const modal *game_tell_sides(explainer *with, const index_vec *own, const index_vec *others)
{
    (void)own;
    index_vec lack = *others;
    return explain_state(with, ((const game *)with->context)->unmatched, &lack);
}
