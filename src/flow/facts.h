/* What is known of a few cells at one point of a run, beyond what holds of them always. Forgetting
 * is always sound, so there is room for only so much, and a copy is cheap. */
#pragma once

#include "expr/code_interval.h"

enum {
    MOST_FACTS = 48
};

typedef struct {
    cell address;
    interval values;
    bool is_written; /* for certain, earlier in this step */
    bool is_scratch; /* such as a loop's counter; these are forgotten last */
} fact;

typedef struct {
    bool is_reached;
    uint32_t count;
    fact items[MOST_FACTS]; /* the oldest first */
} facts;

static inline void facts_clear(facts *known, bool is_reached)
{
    known->is_reached = is_reached;
    known->count = 0;
}

void facts_copy(facts *to, const facts *from);

/* NULL if nothing is known. */
const fact *facts_find(const facts *known, cell address);

/* Replaces what was known of its cell. */
void facts_learn(facts *known, fact learnt);

/* One of these cells may have been given one of these values. */
void facts_blur(facts *known, interval addresses, interval values);

/* Keeps what also holds in `other`. */
void facts_join(facts *known, const facts *other);

/* A join in which every bound that moves goes all the way. Whether anything changed. */
bool facts_widen(facts *known, const facts *other);
