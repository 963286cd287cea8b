/* The commands of the simulator. */
#pragma once

#include "cli/terminal.h"
#include "kripke.h"

typedef struct {
    kripke_simulation *simulation;
    screen out;
    bool lists_after_move, has_ended;
    char *condition;      /* of the latest listing in the current state, or NULL; owned */
    uint64_t next_listed; /* the first step that the listing has not shown */
} simulator;

/* Runs one line, which it may change. What goes wrong has been printed. */
kripke_status simulator_run(simulator *running, char *line);

kripke_status simulator_list(simulator *running);
kripke_status simulator_random(simulator *running, uint64_t steps, const char *condition);
kripke_status simulator_replay(simulator *running, const char *path, const char *property);
kripke_status simulator_save(simulator *running, const char *path);
