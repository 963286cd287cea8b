/* An engine's loop need only close on the cells that can matter. Its steps go on for ever, so some
 * later state may well repeat in full, or an earlier one where the steps themselves repeat. */
#include "evidence/protocol_record.h"

enum {
    MOST_ROUNDS = 3, /* that are shown, unless they are short */
    SHORT_STEPS = 16,
    TRIAL_STEPS = 1024, /* for which a loop that does not close must still go on */
};

static size_t loop_length(const protocol_run *run)
{
    return run->step_ends.count - 1 - run->loop;
}

/* Counted from the start of the loop, and on past its end. */
static chain loop_step(const protocol_run *run, size_t number)
{
    return run_step(run, run->loop + 1 + number % loop_length(run));
}

/* The fewest steps of which the loop is a repetition. */
static size_t find_period(const protocol_run *run)
{
    size_t length = loop_length(run);
    for (size_t period = 1; period <= length / 2; period++) {
        bool repeats = length % period == 0;
        for (size_t i = period; repeats && i < length; i++)
            repeats = chains_are_equal(loop_step(run, i), loop_step(run, i - period));
        if (repeats)
            return period;
    }
    return length;
}

static void record_again(record *of, const protocol_run *run)
{
    record_run(of, run);
    record_require(of, player_is_at(of->player, of->loop_start),
                   "the loop of a run does not close");
}

/* The loop from step `first` to before step `end`, counted as `loop_step` does. */
static void move_loop(record *of, protocol_run *run, size_t first, size_t end)
{
    protocol_run moved = {.ending = RUN_ENDS_IN_LOOP, .loop = run->loop + first};
    for (size_t i = 0; i <= run->loop; i++)
        run_add_step(of->arena, &moved, run_step(run, i));
    for (size_t i = 0; i < end; i++)
        run_add_step(of->arena, &moved, loop_step(run, i));
    moved.claims = run->claims;
    *run = moved;
    record_again(of, run);
}

static bool close_loop(record *of, protocol_run *run)
{
    player *by = of->player;
    size_t length = loop_length(run), period = run->claims.count ? length : find_period(run);
    record_require(of, length > 0, "the loop of a run is empty");
    if (period == length && player_is_at(by, of->loop_start))
        return true;

    player_restore(by, of->loop_start);
    map positions = {0}; /* 1 more than the first with this state and this place in the period */
    size_t most_shown = MOST_ROUNDS * length + SHORT_STEPS;
    for (size_t i = 0; i < most_shown + TRIAL_STEPS; i++) {
        chain step = loop_step(run, i);
        record_require(
            of, record_letter(of, chain_action(step)) == of->letters.items[run->loop + i % length],
            "the loop of a run does not close on what the property reads");
        map_value *earlier =
            map_insert(of->arena, &positions, scramble(player_fingerprint(by) + i % period) >> 1);
        if (earlier->number) {
            if (i <= most_shown)
                move_loop(of, run, earlier->number - 1, i);
            return i <= most_shown;
        }
        earlier->number = i + 1;
        record_require(of, leads_somewhere(player_follow(by, step)),
                       "the loop of a run does not close");
    }
    return false;
}

/* The stem may end with steps that the loop ends with too, from the same states. */
static void start_loop_early(record *of, protocol_run *run)
{
    size_t loop = run->loop;
    const uint64_t *states = of->fingerprints.items;
    for (size_t last = run->step_ends.count - 1;
         run->loop && states[run->loop - 1] == states[last - 1] &&
         chains_are_equal(run_step(run, run->loop), run_step(run, last));
         last--) {
        run->loop--;
        run->step_ends.count--;
    }
    run->firings.count = vec_last(&run->step_ends);
    if (run->loop != loop)
        record_again(of, run);
}

bool record_close_loop(record *of, protocol_run *run)
{
    bool is_closed = close_loop(of, run);
    if (is_closed && !run->claims.count)
        start_loop_early(of, run);
    return is_closed;
}
