#include "engine/symbolic/turns.h"

#include "base/stress.h"

enum {
    LEAST_ALLOWANCE = UNLESS_STRESSED(1 << 15, 64)
};

static uint64_t allowance_of(const underdog *own)
{
    uint64_t earned = own->spent > 2 * own->refused ? own->spent : 2 * own->refused;
    return earned > LEAST_ALLOWANCE ? earned : LEAST_ALLOWANCE;
}

/* It goes first, since when it wins at all it often wins at once. */
bool underdog_is_due(const underdog *own, uint64_t favourite_spent, unsigned odds)
{
    uint64_t wanted = own->spent + (own->refused ? allowance_of(own) : 0);
    return odds * wanted <= favourite_spent;
}

bool underdog_run(underdog *own, space *space, job_function *job, void *argument)
{
    uint64_t before = space->budget->effort, allowance = allowance_of(own);
    bdd_frame frame = bdd_enter(space->bdds);
    bool ended = budget_try(space->budget, allowance, job, argument);
    bdd_leave(space->bdds, frame, BDD_FALSE);
    own->spent += space->budget->effort - before + 1;
    own->refused = ended ? 0 : allowance;
    return ended;
}
