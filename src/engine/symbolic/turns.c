#include "engine/symbolic/turns.h"

/* A turn that is cut short is mostly wasted, so the favourite's are long. */
enum {
    FAVOURITE_LEAST = 1 << 21,
    FAVOURITE_GROWTH = 4,
    UNDERDOG_LEAST = 1 << 15,
    UNDERDOG_GROWTH = 2,
};

static uint64_t allowance_of(const contender *own, bool is_favourite)
{
    uint64_t least = is_favourite ? FAVOURITE_LEAST : UNDERDOG_LEAST;
    uint64_t earned = is_favourite ? FAVOURITE_GROWTH * own->spent : own->spent;
    uint64_t needed = (is_favourite ? FAVOURITE_GROWTH : UNDERDOG_GROWTH) * own->refused;
    earned = earned > needed ? earned : needed;
    return earned > least ? earned : least;
}

bool is_underdogs_turn(const contender *favourite, const contender *underdog, unsigned odds)
{
    uint64_t wanted = underdog->spent + (underdog->refused ? allowance_of(underdog, false) : 0);
    return odds * wanted < favourite->spent;
}

bool contender_run(space *space, contender *own, bool is_favourite, job_function *job, void *argument)
{
    uint64_t before = space->budget->effort, allowance = allowance_of(own, is_favourite);
    bool ended = space_try(space, allowance, job, argument);
    own->spent += space->budget->effort - before + 1;
    own->refused = ended ? 0 : allowance;
    return ended;
}
