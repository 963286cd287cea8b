/* What stands behind a `kripke_simulation`, and what a form does for it. */
#pragma once

#include "base/random.h"
#include "check/inspect/obstacles.h"
#include "check/model.h"
#include "check/saved_trace.h"

struct kripke_simulation {
    kripke_model *model;
    const simulation_calls *calls;
    outlet acted, viewed;
    random_source random;
    size_t length, position; /* the form moves them as it takes steps */
    bool wants_concrete;
    const char *condition; /* of the running call, or NULL */
    kripke_culprits culprits;

    arena *arena; /* for the form to keep the run in; NULL until the first call */
    void *inner;  /* the form's own; likewise */
};

/* The public calls, as kripke.h describes them. What they hand back lives in the arena of `acted`,
 * or for `view` of `viewed`. A condition is the language's reading of one, or NULL. */
struct simulation_calls {
    void *(*start)(kripke_simulation *simulation); /* makes `inner` */
    void (*recover)(void *inner);                  /* after a call was stopped; may be NULL */

    void (*list)(kripke_simulation *simulation, const void *condition, uint64_t first, size_t most,
                 kripke_choices *choices);
    void (*take)(kripke_simulation *simulation, const void *condition, uint64_t number);
    void (*random)(kripke_simulation *simulation, const void *condition, size_t steps);
    void (*replay)(kripke_simulation *simulation, const saved_trace *file);
    const kripke_trace *(*view)(kripke_simulation *simulation, size_t first, bool with_definitions);

    /* NULL for a form without time. */
    void (*delay)(kripke_simulation *simulation, const char *amount);
    bool (*is_concrete)(const kripke_simulation *simulation);

    /* NULL for a form without guards and statements. The first is called only in a state. */
    void (*find_obstacles)(kripke_simulation *simulation, obstacle_page *page);
    kripke_dissection (*dissect)(kripke_simulation *simulation, const void *condition,
                                 uint64_t number);
};

/* For a number that is not that of one of `total` steps. */
_Noreturn void refuse_step(kripke_simulation *simulation, double total);

/* For KRIPKE_NEXT_STEP at the end of the run. */
_Noreturn void refuse_next_step(kripke_simulation *simulation);

/* Warns that there are steps, but none that satisfies the condition. */
void warn_of_unmet_condition(kripke_simulation *simulation);

/* The language's reading of the running call's condition, or NULL. */
const void *simulation_read_condition(kripke_simulation *simulation);

/* Whether a view of the states from `first` to before `end` has the run's loop, if there is one. */
bool simulation_shows_loop(const kripke_simulation *simulation, size_t loop, size_t first,
                           size_t end);
