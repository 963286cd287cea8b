#include "engine/search/dive.h"

enum {
    /* Steps. */
    SHORTEST_HABIT = 64,
    FIRST_STUBBORN = 1 << 13,
};

typedef enum {
    HABIT_TAKING_TURNS,
    HABIT_FAVOURITE_ACTORS,
    HABIT_FAVOURITE_STATEMENTS,
    HABIT_NONE,
    HABIT_COUNT,
} habit;

/* From 2^13 steps to 2^15, and again at each sixteenfold. */
bool diver_is_stubborn(const diver *of)
{
    return of->steps >= FIRST_STUBBORN &&
           (__builtin_clzll(FIRST_STUBBORN) - __builtin_clzll(of->steps)) % 4 < 2;
}

/* Every other round of habits is twice as long, every fourth four times, and so on. */
void diver_step(diver *of)
{
    of->steps++;
    if (diver_is_stubborn(of) || of->steps_left--)
        return;
    of->habits_had++;
    of->seed = random_next(&of->random);
    of->steps_left = (uint64_t)SHORTEST_HABIT << __builtin_ctzll(of->habits_had / HABIT_COUNT + 1);
}

uint64_t diver_liking(diver *of, const plan *by, lineage latest, lineage next)
{
    enum {
        TIE_BITS = 16
    };
    uint64_t chance = random_next(&of->random);
    habit now = (habit)(of->habits_had % HABIT_COUNT);
    if (now == HABIT_NONE || next == NO_LINEAGE)
        return chance;
    const command *chosen = by->ranked.items[next - 1];
    uint64_t liking =
        scramble(of->seed ^ (now == HABIT_FAVOURITE_ACTORS ? chosen->actor : chosen->place.begin));
    if (now == HABIT_TAKING_TURNS) {
        size_t actors = by->protocol->actors.count;
        liking = ((latest == NO_LINEAGE ? 0 : by->ranked.items[latest - 1]->actor) + actors -
                  chosen->actor) %
                 actors;
    }
    return liking << TIE_BITS | chance >> (64 - TIE_BITS);
}
