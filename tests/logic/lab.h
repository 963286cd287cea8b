/* What the tests of formulas share: a language whose conditions are names, and random inputs. */
#pragma once

#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>
#include <string.h>

#include <cmocka.h>

#include "base/random.h"
#include "evidence/graph_check.h"
#include "lang/temporal.h"

typedef struct {
    arena *arena;
    budget *budget;
    random_source random;
    diagnostics messages;
    name_table actions; /* tau, a and b */
    temporal_host host;
    const char *declared; /* the names that the host owns, with spaces around each */
} lab;

/* Runs a trial once for each seed below `count`, or below $TRIALS, each in a new lab. */
void run_trials(void (*trial)(lab *in), unsigned count);

#define TRIAL(name, count)                                                                         \
    static void name##_trial(lab *in);                                                             \
    static void name(void **state)                                                                 \
    {                                                                                              \
        (void)state;                                                                               \
        run_trials(name##_trial, count);                                                           \
    }                                                                                              \
    static void name##_trial(lab *in)

static inline unsigned below(lab *in, unsigned bound)
{
    return (unsigned)random_below(&in->random, bound);
}

span lab_text(lab *in, const char *text);
const formula *lab_read(lab *in, const char *text);

typedef struct {
    bool past, quantifiers, actions;
    bool plain_past; /* past operators have no future ones right under them */
} features;

/* Over p, q and r, with about `size` operators. */
const char *random_formula(lab *in, unsigned size, features allowed);

/* Up to `most_states` states with the labels p, q and r, the actions of the lab, and two actors. */
graph *random_graph(lab *in, unsigned most_states, bool is_total);

/* The graph with up to two demands of fairness. */
graph_setting random_setting(lab *in, const graph *of, bool with_actions);
